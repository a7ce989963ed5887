//! What the search knows of the states that it has seen. It grows up to a limit, and then the
//! entries that took least work give way.

use super::graph::Nodes;

/// The tag of a proof that holds under any terms.
pub const ANY_TERMS: u8 = 0xff;

const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 1 << 8;

#[derive(Clone, Copy, Default)]
pub struct ProofProgress {
    /// The zone of the proof, or of the refutations so far.
    pub zone: Nodes,
    /// The moves that are not yet refuted. In a proof with a `span`, a hash of the path.
    pub open: Nodes,
    /// The estimated work to prove that the mover wins, and loses.
    pub to_win: f32,
    pub to_lose: f32,
    /// The nodes spent on it.
    pub work: u32,
    pub winner: Option<bool>,
    /// The move that wins.
    pub best: u8,
    /// How far back on the path the proof's repetitions go.
    pub span: u8,
    pub is_general: bool,
}

const _: () = assert!(size_of::<ProofProgress>() == 32, "two to a cache line");

pub struct Table {
    /// Keys with a tag for their lowest byte; zero where a place is free.
    labels: Vec<[u64; WAYS]>,
    entries: Vec<[ProofProgress; WAYS]>,
    filled: usize,
    most_buckets: usize,
}

impl Table {
    pub fn new(bytes: usize) -> Self {
        // While it doubles, the old half is still there.
        let buckets = 2 * bytes / 3 / (WAYS * (size_of::<ProofProgress>() + size_of::<u64>()));
        Self::with_buckets(FIRST_BUCKETS, 1 << buckets.max(FIRST_BUCKETS).ilog2())
    }

    fn with_buckets(buckets: usize, most_buckets: usize) -> Self {
        let entries = vec![[ProofProgress::default(); WAYS]; buckets];
        Self { labels: vec![[0; WAYS]; buckets], entries, filled: 0, most_buckets }
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> usize {
        (key >> 32) as usize & (self.labels.len() - 1)
    }

    /// A general proof if there is one, or else the entry with this tag.
    #[inline(always)]
    pub fn get(&self, key: u64, tag: u8) -> Option<&ProofProgress> {
        let bucket = self.bucket(key);
        let way = |tag| self.labels[bucket].iter().position(|&label| label == labelled(key, tag));
        way(ANY_TERMS).or_else(|| way(tag)).map(|way| &self.entries[bucket][way])
    }

    #[inline(always)]
    pub fn put(&mut self, key: u64, tag: u8, entry: ProofProgress) {
        if 2 * self.filled > WAYS * self.labels.len() && self.labels.len() < self.most_buckets {
            self.grow();
        }
        let is_general = entry.winner.is_some() && entry.is_general;
        let label = labelled(key, if is_general { ANY_TERMS } else { tag });
        self.replace(labelled(key, tag), label, entry);
    }

    #[inline(always)]
    fn replace(&mut self, old: u64, new: u64, entry: ProofProgress) {
        let bucket = self.bucket(new);
        let (labels, entries) = (&mut self.labels[bucket], &mut self.entries[bucket]);
        let way = labels.iter().position(|&label| label == old || label == new || label == 0);
        let way = way.or_else(|| (0..WAYS).min_by_key(|&way| entries[way].work)).unwrap_or(0);
        self.filled += usize::from(labels[way] == 0);
        (labels[way], entries[way]) = (new, entry);
    }

    #[cold]
    fn grow(&mut self) {
        let larger = Self::with_buckets(2 * self.labels.len(), self.most_buckets);
        let old = std::mem::replace(self, larger);
        for (&label, &entry) in old.labels.as_flattened().iter().zip(old.entries.as_flattened()) {
            if label != 0 {
                self.replace(label, label, entry);
            }
        }
    }
}

#[inline(always)]
fn labelled(key: u64, tag: u8) -> u64 {
    key & !0xff | u64::from(tag)
}
