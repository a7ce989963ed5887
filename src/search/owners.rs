//! Who got each point in the evaluations below one move.

/// Sums over those evaluations, for each point in reading order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Owners {
    count: f64,
    /// Of the ownership, and of its square.
    sums: Vec<[f64; 2]>,
}

impl Owners {
    /// Adds one evaluation.
    pub(super) fn add(&mut self, weight: f32, ownership: impl ExactSizeIterator<Item = f32>) {
        let sums = |owner: f32| [weight * owner, weight * owner * owner].map(f64::from);
        self.add_sums(weight.into(), ownership.map(sums));
    }

    /// The same means, counting for `weight` beside others.
    pub(super) fn weighing(mut self, weight: f32) -> Self {
        let factor = f64::from(weight) / self.count;
        self.sums.iter_mut().flatten().for_each(|sum| *sum *= factor);
        Self { count: weight.into(), ..self }
    }

    /// With each point's figures taken from the place that `source` gives.
    pub fn rearranged(&self, source: impl Fn(usize) -> usize) -> Self {
        Self { sums: (0..self.sums.len()).map(|at| self.sums[source(at)]).collect(), ..*self }
    }

    pub fn absorb(&mut self, other: &Self) {
        self.add_sums(other.count, other.sums.iter().copied());
    }

    fn add_sums(&mut self, count: f64, more: impl ExactSizeIterator<Item = [f64; 2]>) {
        self.count += count;
        self.sums.resize(more.len(), [0.0; 2]);
        for (sums, [sum, squares]) in self.sums.iter_mut().zip(more) {
            *sums = [sums[0] + sum, sums[1] + squares];
        }
    }

    /// From 1 (the searching seat's) to -1.
    pub fn means(&self) -> impl Iterator<Item = f32> {
        self.sums.iter().map(|[sum, _]| (sum / self.count) as f32)
    }

    pub fn deviations(&self) -> impl Iterator<Item = f32> {
        let variances = self.sums.iter().map(|[sum, squares]| squares - sum * sum / self.count);
        variances.map(|variance| (variance / self.count).max(0.0).sqrt() as f32)
    }
}
