//! Outputs already computed, within a limit on their memory.
//!
//! Each shard has two generations. What is used again moves to the young one, and when that holds
//! half of the shard's bytes the old one is dropped. Memory is taken only as entries come.

use super::NetOutput;
use rustc_hash::FxHashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const SHARDS: usize = 16;
/// What an entry takes beside its output: its place in a table, and the allocator's headers.
const ENTRY_BYTES: usize = 112;

#[derive(Default)]
struct Shard {
    young: FxHashMap<u64, Arc<NetOutput>>,
    old: FxHashMap<u64, Arc<NetOutput>>,
    young_bytes: usize,
}

impl Shard {
    fn insert(&mut self, key: u64, output: Arc<NetOutput>, limit: usize) {
        let floats = output.policy.capacity() + output.ownership.capacity();
        self.young_bytes += ENTRY_BYTES + size_of::<NetOutput>() + floats * size_of::<f32>();
        self.young.insert(key, output);
        if self.young_bytes >= limit / SHARDS / 2 {
            (self.old, self.young_bytes) = (std::mem::take(&mut self.young), 0);
        }
    }
}

pub struct Cache {
    shards: [Mutex<Shard>; SHARDS],
    limit: AtomicUsize,
}

impl Cache {
    pub fn new(bytes: usize) -> Self {
        Self { shards: Default::default(), limit: bytes.into() }
    }

    pub fn set_limit(&self, bytes: usize) {
        self.limit.store(bytes, Relaxed);
    }

    pub fn clear(&self) {
        (0..SHARDS as u64).for_each(|key| *self.shard(key) = Shard::default());
    }

    fn shard(&self, key: u64) -> MutexGuard<'_, Shard> {
        self.shards[key as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: u64) -> Option<Arc<NetOutput>> {
        let mut shard = self.shard(key);
        if let Some(known) = shard.young.get(&key) {
            return Some(Arc::clone(known));
        }
        let aged = shard.old.remove(&key)?;
        shard.insert(key, Arc::clone(&aged), self.limit.load(Relaxed));
        Some(aged)
    }

    pub fn put(&self, key: u64, output: NetOutput) -> Arc<NetOutput> {
        let output = Arc::new(output);
        self.shard(key).insert(key, Arc::clone(&output), self.limit.load(Relaxed));
        output
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_used_stays_and_the_rest_makes_room() {
        let (cache, mut computed) = (Cache::new(1 << 20), 0);
        let mut ask = |key| {
            cache.get(key).unwrap_or_else(|| {
                computed += 1;
                cache.put(key, NetOutput { policy: vec![0.0; 1000], ..NetOutput::default() })
            })
        };
        let first = Arc::downgrade(&ask(1));
        for key in 2..2000 {
            ask(key);
            ask(0);
        }
        assert_eq!(computed, 2000);
        assert!(first.upgrade().is_none());
    }
}
