//! Judgements already made, shared by a search's threads and kept from move to move.

use super::NetOutput;
use crate::board::Size;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

type Slot = Option<(u64, Arc<NetOutput>)>;

/// Each key has one slot, and the latest judgement takes it.
pub struct Cache {
    slots: Vec<Mutex<Slot>>,
}

impl Cache {
    /// One that fills at most so many bytes with judgements of this board.
    pub fn new(bytes: usize, size: Size) -> Self {
        let each = size_of::<Mutex<Slot>>() + size_of::<NetOutput>() + 8 * size.area() + 80;
        Self { slots: (0..(bytes / each).clamp(1, 1 << 17)).map(|_| Mutex::default()).collect() }
    }

    fn slot(&self, key: u64) -> MutexGuard<'_, Slot> {
        let slot = &self.slots[(key % self.slots.len() as u64) as usize];
        slot.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The judgement under `key`, made by `judge` if it is not there. No lock is held meanwhile.
    pub fn get_or(&self, key: u64, judge: impl FnOnce() -> NetOutput) -> Arc<NetOutput> {
        if let Some((_, known)) = self.slot(key).as_ref().filter(|slot| slot.0 == key) {
            return Arc::clone(known);
        }
        let made = Arc::new(judge());
        *self.slot(key) = Some((key, Arc::clone(&made)));
        made
    }
}
