//! The transposition table, which all threads share without a lock.
//!
//! A slot holds its data, and its key XORed with its data (Hyatt and Mann, 2002). A slot that two
//! threads wrote at once then fails the key check, and counts as empty.

use crate::game::Action;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Lower,
    Upper,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchedPosition {
    pub action: Option<Action>,
    pub value: i16,
    pub depth: u8,
    pub bound: Bound,
}

type Slot = [AtomicU64; 2];

pub struct Table {
    /// Each bucket has a slot for the deepest result, and one for the latest.
    buckets: Box<[[Slot; 2]]>,
    /// The number of the present search, modulo 256.
    age: u8,
}

impl Table {
    /// The system hands out zeroed pages as they are touched, so a short search uses little of this.
    pub fn new(bytes: usize) -> Self {
        let buckets = (bytes / size_of::<[Slot; 2]>()).max(1);
        Self { buckets: bytemuck::zeroed_slice_box(buckets), age: 0 }
    }

    pub fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    fn bucket(&self, key: u64) -> &[Slot; 2] {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<SearchedPosition> {
        self.bucket(key).iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            (check.load(Relaxed) ^ data == key).then(|| unpack(data))
        })
    }

    #[inline]
    pub fn put(&self, key: u64, entry: SearchedPosition) {
        let [deepest, latest] = self.bucket(key);
        let old = deepest[1].load(Relaxed);
        let is_same = deepest[0].load(Relaxed) ^ old == key;
        let is_stale = (old >> 56) as u8 != self.age;
        let slot =
            if is_same || is_stale || entry.depth >= unpack(old).depth { deepest } else { latest };
        let data = pack(entry) | u64::from(self.age) << 56;
        slot[0].store(key ^ data, Relaxed);
        slot[1].store(data, Relaxed);
    }
}

fn pack(SearchedPosition { action, value, depth, bound }: SearchedPosition) -> u64 {
    let action = action.map_or(0, |action| 1 << 42 | u64::from(action.0));
    action | u64::from(value as u16) << 16 | u64::from(depth) << 32 | (bound as u64) << 40
}

fn unpack(data: u64) -> SearchedPosition {
    SearchedPosition {
        action: (data >> 42 & 1 == 1).then_some(Action(data as u16)),
        value: (data >> 16) as i16,
        depth: (data >> 32) as u8,
        bound: [Bound::Lower, Bound::Upper, Bound::Exact, Bound::Exact][(data >> 40 & 3) as usize],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deep_result_outlives_shallow_ones_until_the_next_search() {
        let entry = |depth| SearchedPosition {
            action: Some(Action::PASS),
            value: -7,
            depth,
            bound: Bound::Upper,
        };
        let mut table = Table::new(0);
        table.begin_search();
        for (key, depth) in [(1, 9), (2, 3), (3, 2)] {
            table.put(key, entry(depth));
        }
        assert_eq!([1, 2, 3].map(|key| table.get(key)), [Some(entry(9)), None, Some(entry(2))]);
        table.begin_search();
        table.put(4, entry(1));
        assert_eq!([1, 4].map(|key| table.get(key)), [None, Some(entry(1))]);
    }
}
