//! One position in the tree. Any thread may update any field at any time, without a lock.

use crate::game::{Action, Seat};
use bytemuck::Zeroable;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicI64, AtomicU16, AtomicU32, AtomicU64};

/// The unit of the fixed-point sums, which lose no update and no precision as they grow.
const ONE: f32 = 65_536.0;
/// Leads are clamped to this, so that no komi can overflow a sum.
const WIDEST_LEAD: f32 = 30_000.0;
/// The links of a node whose children one thread is listing.
const CLAIMED: u64 = 1;

/// What selection reads. Values are those of the seat that moved here.
#[derive(Zeroable)]
pub struct Node {
    /// The [`Children`], stored once (Release) after they are filled in.
    links: AtomicU64,
    utility: AtomicI64,
    /// Raised on the way down, so that a visit in flight counts as a loss.
    visits: AtomicU32,
    prior: AtomicU32,
    action: AtomicU16,
    proof: AtomicU16,
}
const _: () = assert!(size_of::<Node>() == 32, "two nodes to a cache line");

/// A node's children: neighbours in the arena, likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Children {
    pub first: u32,
    pub count: u16,
    pub mover: Seat,
    pub complete: bool,
}

impl Children {
    pub fn range(self) -> Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.count)
    }
}

/// A seat's certain win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    pub winner: Seat,
    /// How far off it is, so that the winner can make progress.
    pub plies: u8,
}

impl Node {
    pub fn reset(&self, action: Action, prior: f32) {
        self.links.store(0, Relaxed);
        self.utility.store(0, Relaxed);
        self.visits.store(0, Relaxed);
        self.prior.store(prior.to_bits(), Relaxed);
        self.action.store(action.0, Relaxed);
        self.proof.store(0, Relaxed);
    }

    /// Takes over the results of `other`, and its links into the arena that it lives in.
    pub fn inherit(&self, other: &Self) {
        self.links.store(other.links.load(Relaxed), Relaxed);
        self.utility.store(other.utility.load(Relaxed), Relaxed);
        self.visits.store(other.visits(), Relaxed);
        self.proof.store(other.proof.load(Relaxed), Relaxed);
    }

    #[inline]
    pub fn action(&self) -> Action {
        Action(self.action.load(Relaxed))
    }

    #[inline]
    pub fn prior(&self) -> f32 {
        f32::from_bits(self.prior.load(Relaxed))
    }

    #[inline]
    pub fn visits(&self) -> u32 {
        self.visits.load(Relaxed)
    }

    /// Counts a visit, and returns the number before it.
    #[inline]
    pub fn enter(&self) -> u32 {
        self.visits.fetch_add(1, Relaxed)
    }

    #[inline]
    pub fn utility_sum(&self) -> f32 {
        self.utility.load(Relaxed) as f32 / ONE
    }

    #[inline]
    pub fn add_utility(&self, utility: f32) {
        self.utility.fetch_add((utility * ONE) as i64, Relaxed);
    }

    #[inline]
    pub fn children(&self) -> Option<Children> {
        let links = self.links.load(Acquire);
        (links > CLAIMED).then_some(Children {
            first: (links >> 32) as u32,
            count: (links >> 16) as u16,
            mover: Seat((links >> 8) as u8),
            complete: links & 1 != 0,
        })
    }

    /// Whether this thread is the one to list the children.
    pub fn claim(&self) -> bool {
        self.links.compare_exchange(0, CLAIMED, Relaxed, Relaxed).is_ok()
    }

    pub fn link(&self, children: Option<Children>) {
        let pack = |Children { first, count, mover, complete }| {
            u64::from(first) << 32
                | u64::from(count) << 16
                | u64::from(mover.0) << 8
                | u64::from(complete)
        };
        self.links.store(children.map_or(0, pack), Release);
    }

    #[inline]
    pub fn proof(&self) -> Option<Proof> {
        let [winner, plies] = self.proof.load(Relaxed).to_le_bytes();
        winner.checked_sub(1).map(|winner| Proof { winner: Seat(winner), plies })
    }

    pub fn prove(&self, proof: Proof) {
        self.proof.store(u16::from_le_bytes([proof.winner.0 + 1, proof.plies]), Relaxed);
    }
}

/// A node's all-moves-as-first record: a weight and a mean utility. Every visit to the parent
/// writes many of these, so they lie apart from the nodes. Updates may race and lose one sample.
#[derive(Zeroable)]
pub struct Rave(AtomicU64);

impl Rave {
    #[inline]
    pub fn get(&self) -> (f32, f32) {
        let bits = self.0.load(Relaxed);
        (f32::from_bits(bits as u32), f32::from_bits((bits >> 32) as u32))
    }

    #[inline]
    pub fn set(&self, (weight, mean): (f32, f32)) {
        self.0.store(u64::from(weight.to_bits()) | u64::from(mean.to_bits()) << 32, Relaxed);
    }

    #[inline]
    pub fn add(&self, evidence: f32, utility: f32) {
        /// Beyond this weight the mean is a moving one, which an `f32` can still follow.
        const MOST: f32 = 100_000.0;
        let (weight, mean) = self.get();
        let weight = (weight + evidence).clamp(f32::MIN_POSITIVE, MOST);
        self.set((weight, mean + (utility - mean) * (evidence / weight)));
    }
}

/// The sums that only reports read: the payoffs and leads of the seat that moved to a node.
#[derive(Zeroable)]
pub struct Tally {
    wins: AtomicI64,
    leads: AtomicI64,
}

impl Tally {
    #[inline]
    pub fn add(&self, win: f32, lead: f32) {
        self.wins.fetch_add((win * ONE) as i64, Relaxed);
        self.leads.fetch_add((lead.clamp(-WIDEST_LEAD, WIDEST_LEAD) * ONE) as i64, Relaxed);
    }

    /// The mean payoff and lead over `visits`.
    pub fn means(&self, visits: u32) -> (f32, f32) {
        let mean = |sum: &AtomicI64| sum.load(Relaxed) as f32 / ONE / visits.max(1) as f32;
        (mean(&self.wins).min(1.0), mean(&self.leads))
    }

    /// Becomes a copy of `other`, or empty.
    pub fn set(&self, other: Option<&Self>) {
        self.wins.store(other.map_or(0, |other| other.wins.load(Relaxed)), Relaxed);
        self.leads.store(other.map_or(0, |other| other.leads.load(Relaxed)), Relaxed);
    }
}
