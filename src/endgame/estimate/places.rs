//! Finds the places of a real board in which there is something to play, and spends the net's
//! evaluations on their [trees](NetTree).
//!
//! While a threat waits for its answer the net thinks of nothing else. So the urgent places are read
//! first, one after the other, and all the rest on the quiet board that their play leaves.

use super::net_tree::{NetTree, surroundings};
use super::net_view::{Look, Lookout};
use crate::board::{Colour, Point, Points};
use crate::endgame::{Budget, Halt};

/// How many moves of the expected line are followed to find a quiet board, and how many while the
/// turn is worth more than any quiet move of an endgame.
const LINE: [usize; 2] = [6, 14];
const FIGHT: f32 = 8.0;
const MOST_PLACES: usize = 24;
/// Reading that is worth less than this is not done, however much effort is left.
const FUTILE: f32 = 0.004;

pub struct Places {
    /// The urgent ones first.
    pub trees: Vec<NetTree>,
    pub urgent: usize,
    pub quiet: Look,
}

impl Places {
    /// The urgent places alone. The expected line starts with `first`.
    pub fn new(
        lookout: &Lookout,
        root: &Look,
        mover: Colour,
        first: Option<Point>,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let (all, mut looks, mut line) =
            (root.spot.position.size().all(), vec![root.clone()], Vec::new());
        for colour in [mover, !mover].into_iter().cycle().take(LINE[1]) {
            if line.len() >= LINE[0] && looks.iter().any(|look| look.turn() < FIGHT) {
                break;
            }
            let look = &looks[line.len()];
            let likeliest = look.moves(colour, all).first().filter(|it| it.1 > 0.05).map(|it| it.0);
            let wanted = first.filter(|&at| line.is_empty() && look.prior(colour, at) >= 0.0);
            let Some(point) = wanted.or(likeliest).filter(|_| !budget.is_over()) else { break };
            let turn = looks.iter().map(Look::turn).fold(4.0, f32::min).max(0.0);
            let mean = look.leads[colour] + colour.sign() as f32 * turn / 2.0;
            looks.push(lookout.look(look.spot.after(colour, point), mean, turn));
            line.push((colour, point));
        }
        let mut turns: Vec<f32> = looks.iter().map(Look::turn).collect();
        turns.sort_by(f32::total_cmp);
        let ambient = turns[usize::from(turns.len() > 3 && turns[1] < FIGHT)].max(0.0);
        let end = looks.iter().position(|look| !NetTree::is_urgent(look, ambient)).unwrap_or(0);
        let (mut trees, mut start) = (Vec::new(), 0);
        while start < end {
            let (colour, seed) = line[start];
            let mut near = surroundings(&looks[start].spot.position, seed);
            let is_local = |&next: &usize| {
                let (colour, point) = line[next];
                let has_risen =
                    looks[next].prior(colour, point) > 5.0 * looks[start].prior(colour, point);
                let is_local =
                    near.contains(point) || has_risen && looks[next].turn() > looks[start].turn();
                near |= surroundings(&looks[next].spot.position, point);
                is_local
            };
            let next = start + 1 + (start + 1..end).take_while(is_local).count();
            let mut tree = NetTree::new(&looks[start], &looks[next], seed)?;
            tree.insist(lookout, colour, seed)?;
            tree.open(lookout)?;
            trees.push(tree);
            start = next;
        }
        Ok(Self { urgent: trees.len(), trees, quiet: looks.swap_remove(end) })
    }

    /// Reads a move in the place that it belongs to, which may be a new one. Unless it `insists`, a
    /// move near a known place is left to that place's own reading.
    pub fn seed(
        &mut self,
        lookout: &Lookout,
        colour: Colour,
        point: Point,
        insists: bool,
    ) -> Result<(), Halt> {
        let is_home = |tree: &NetTree| {
            tree.nearby().contains(point) || tree.first_moves(!colour).contains(point)
        };
        if let Some(tree) = self.trees.iter_mut().find(|tree| is_home(tree)) {
            return if insists { tree.insist(lookout, colour, point) } else { Ok(()) };
        }
        if self.quiet.prior(colour, point) < 0.0 {
            // The urgent play has taken the point.
            return self.trees[..self.urgent]
                .first_mut()
                .map_or(Ok(()), |tree| tree.insist(lookout, colour, point));
        }
        let mut new = NetTree::new(&self.quiet, &self.quiet, point)?;
        new.insist(lookout, colour, point)?;
        let stake = new.stake();
        let is_same = |tree: &&mut NetTree| {
            let theirs = tree.stake();
            2 * (theirs & stake).len() >= theirs.len().min(stake.len()).max(3)
        };
        match self.trees[self.urgent..].iter_mut().find(is_same) {
            Some(tree) => tree.absorb(new),
            None => {
                new.keep_off(self.first_moves());
                new.open(lookout)?;
                self.trees.push(new);
                Ok(())
            }
        }
    }

    fn first_moves(&self) -> Points {
        self.trees.iter().fold(Points::EMPTY, |all, tree| all | first_moves(tree))
    }

    /// Opens places by the policy of both colours, until the net has been asked so often in all.
    pub fn discover(
        &mut self,
        lookout: &Lookout,
        evaluations: u64,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let (quiet, all) = (self.quiet.clone(), self.quiet.spot.position.size().all());
        let doubt = |point: Point| -> f32 {
            (Points::single(point).dilate() & all).iter().map(|at| 1.0 - quiet.hold(at).abs()).sum()
        };
        let mut seeds = Vec::new();
        for colour in Colour::BOTH {
            seeds.extend(
                quiet.moves(colour, all).into_iter().map(|(at, prior)| (prior, colour, at)),
            );
        }
        seeds.retain(|seed| seed.0 > 0.02 || seed.0 > 1e-5 && doubt(seed.2) > 0.8);
        seeds.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (prior, colour, point) in seeds {
            if lookout.evaluations() >= evaluations
                || self.trees.len() >= MOST_PLACES
                || budget.is_over()
            {
                break;
            }
            self.seed(lookout, colour, point, prior > 0.1)?;
        }
        let taken = self.first_moves();
        self.trees.iter_mut().for_each(|tree| tree.keep_off(taken - first_moves(tree)));
        Ok(())
    }

    /// Reads on where that tells most, with each place's tasks weighed by its `importance`.
    pub fn deepen(
        &mut self,
        lookout: &Lookout,
        evaluations: u64,
        importance: impl Fn(usize, &NetTree) -> f32,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let weighed = |at: usize, tree: &NetTree| {
            tree.task().map(|task| (task.worth * importance(at, tree), task))
        };
        let mut tasks: Vec<_> =
            self.trees.iter().enumerate().map(|(at, tree)| weighed(at, tree)).collect();
        while lookout.evaluations() < evaluations && !budget.is_over() {
            let known = tasks.iter().enumerate().filter_map(|(at, task)| Some((at, (*task)?)));
            let best = known.filter(|it| it.1.0 > FUTILE).max_by(|a, b| a.1.0.total_cmp(&b.1.0));
            let Some((at, (_, task))) = best else { break };
            self.trees[at].read(lookout, task)?;
            tasks[at] = weighed(at, &self.trees[at]);
        }
        Ok(())
    }

    /// The points of each place. Where two want a point, a move comes before what it threatens, and
    /// then the hotter place first.
    pub fn extents(&self) -> Vec<Points> {
        let mut order: Vec<usize> = (0..self.trees.len()).collect();
        order.sort_by(|&a, &b| self.trees[b].temperature().total_cmp(&self.trees[a].temperature()));
        let claims = |tree: &NetTree| {
            let (lines, changed) = tree.extent();
            [first_moves(tree) & lines, first_moves(tree), lines, changed]
        };
        let claims: Vec<_> = self.trees.iter().map(claims).collect();
        let (mut extents, mut taken) = (vec![Points::EMPTY; order.len()], Points::EMPTY);
        for (rank, &at) in (0..4).flat_map(|rank| order.iter().map(move |at| (rank, at))) {
            extents[at] |= claims[at][rank] - taken;
            taken |= extents[at];
        }
        extents
    }
}

fn first_moves(tree: &NetTree) -> Points {
    tree.first_moves(Colour::Black) | tree.first_moves(Colour::White)
}
