//! One worker's engines, kept running between its games.

use super::inventory::Inventory;
use super::seats::{Contestant, Surroundings};
use super::{Error, Plan};

/// How many engines may wait for a game, unless a table seats more. Each may hold much memory.
const MOST_IDLE: usize = 4;

pub struct EnginePool<'a> {
    plan: &'a Plan,
    around: &'a Surroundings,
    /// What a new process must be made of, once that is known.
    pub inventory: Option<&'a Inventory>,
    /// By their numbers in the plan, the longest idle first.
    idle: Vec<(usize, Box<dyn Contestant>)>,
}

impl<'a> EnginePool<'a> {
    pub fn new(plan: &'a Plan, around: &'a Surroundings) -> Self {
        Self { plan, around, inventory: None, idle: Vec::new() }
    }

    /// A process of this engine that has played before, if one is idle.
    pub fn reuse(&mut self, engine: usize) -> Option<Box<dyn Contestant>> {
        let place = self.idle.iter().position(|idle| idle.0 == engine)?;
        Some(self.idle.remove(place).1)
    }

    pub fn start(&self, engine: usize, seed: u32) -> Result<Box<dyn Contestant>, Error> {
        self.inventory.map_or(Ok(()), |inventory| inventory.check(engine))?;
        self.plan.engines[engine].start(seed, self.around)
    }

    pub fn put_back(&mut self, engine: usize, contestant: Box<dyn Contestant>) {
        if self.plan.engines[engine].starts_with_seed() {
            return contestant.quit();
        }
        self.idle.push((engine, contestant));
        let seats: usize = self.plan.sides.iter().map(Vec::len).sum();
        if self.idle.len() > MOST_IDLE.max(seats + 1) {
            self.idle.remove(0).1.quit();
        }
    }
}

impl Drop for EnginePool<'_> {
    fn drop(&mut self) {
        self.idle.drain(..).for_each(|(_, contestant)| contestant.quit());
    }
}
