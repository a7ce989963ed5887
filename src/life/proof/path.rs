//! The states that lead to the present one.
//!
//! A line that repeats is won by whoever wins when nothing more happens. A proof that rests on that
//! is only reused after the same states, as in Kishimoto and Müller's "A General Solution to the
//! Graph History Interaction Problem" (2004).

pub struct Path {
    /// The running sum of their hashes, from zero.
    sums: Vec<u64>,
    /// How many of the hashes end in each byte.
    counts: [u8; 256],
}

impl Path {
    pub fn new() -> Self {
        Self { sums: vec![0], counts: [0; 256] }
    }

    #[inline(always)]
    pub fn depth(&self) -> usize {
        self.sums.len() - 1
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, tag: u8) {
        let hash = key ^ u64::from(tag);
        self.sums.push(self.sums[self.depth()].wrapping_add(hash));
        self.counts[usize::from(hash as u8)] += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        let hash = self.context(1).expect("a state was pushed");
        self.sums.pop();
        self.counts[usize::from(hash as u8)] -= 1;
    }

    /// How many plies ago the state with this key and tag stood on the board.
    #[inline(always)]
    pub fn find(&self, key: u64, tag: u8) -> Option<u8> {
        let hash = key ^ u64::from(tag);
        if self.counts[usize::from(hash as u8)] == 0 {
            return None;
        }
        let mut hashes = self.sums.windows(2).rev().map(|sums| sums[1].wrapping_sub(sums[0]));
        hashes.position(|earlier| earlier == hash).map(|back| back as u8 + 1)
    }

    /// A hash of the last so many states, if there are as many.
    #[inline(always)]
    pub fn context(&self, span: u8) -> Option<u64> {
        let start = self.depth().checked_sub(span.into())?;
        Some(self.sums[self.depth()].wrapping_sub(self.sums[start]))
    }
}
