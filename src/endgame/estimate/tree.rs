//! A region's game, grown only where that can change its thermograph.
//!
//! The [`Reader`] gives the stops of any position. Where they are equal the position is a number.
//! Any other starts as a switch between them. Each round then works out, from the root down, up to
//! which tax each wall matters, and adds the one move whose own stops allow it to beat that wall.
//! Kos follow the model of the exact solver: no outside threats.

use super::candidate::Candidate;
use super::reader::{POINT, Reader, Turn};
use crate::board::{ByColour, Colour};
use crate::cgt::{Thermograph, Wall};
use crate::endgame::budget::Halt;
use crate::endgame::exact::local::State;
use crate::endgame::exact::walls::{WallId, Walls};
use rustc_hash::FxHashMap;

/// A tax above the temperature of any region.
const CEILING: i32 = 256;
/// Sweeps after which the walls of a ko are left as they are.
const MAX_SWEEPS: usize = 40;
const HAIR: f32 = 1e-3;

#[derive(Clone, Copy)]
pub struct Edge {
    pub cell: u8,
    pub to: usize,
    /// Black's lead in what the move settles, less its stone.
    pub gain: i32,
}

pub struct Node {
    state: State,
    /// After a ko capture: who is banned, from which cell, and the same position without the ban.
    pub ban: Option<(Colour, u8, usize)>,
    /// In whole points, and in the reader's units.
    pub stops: [i32; 2],
    fine: [i32; 2],
    /// Whose stop is only known to be large enough for the other to answer.
    unread: Option<Colour>,
    pub is_number: bool,
    pub walls: [WallId; 2],
    pub edges: ByColour<Vec<Edge>>,
    candidates: ByColour<Option<Vec<Candidate>>>,
    /// By first player, the highest tax at which the wall matters in this round.
    demand: [f32; 2],
}

pub struct Tree {
    pub nodes: Vec<Node>,
    pub table: Walls,
    index: FxHashMap<(State, Option<(Colour, u8)>), usize>,
    zero: WallId,
    pub root: usize,
    /// Whether mere threats are added too. One may gain a fraction that no stop shows.
    pub takes_threats: bool,
}

impl Tree {
    /// The root alone, and Black's lead in what is left out of it as settled.
    pub fn new(reader: &mut Reader, state: &State) -> Result<(Self, i32), Halt> {
        let mut table = Walls::new(CEILING);
        let zero = table.intern(&Wall::upright(0.into()))?;
        let mut tree = Self {
            nodes: Vec::new(),
            table,
            index: FxHashMap::default(),
            zero,
            root: 0,
            takes_threats: false,
        };
        let lead;
        (tree.root, lead) = tree.node(reader, state, Colour::Black, None, CEILING as f32)?;
        Ok((tree, lead))
    }

    /// Grows until nothing can change the root's walls.
    pub fn grow(&mut self, reader: &mut Reader, most_nodes: usize) -> Result<(), Halt> {
        loop {
            self.sweep()?;
            self.nodes.iter_mut().for_each(|node| node.demand = [-1.0; 2]);
            let mut wanted = Vec::new();
            self.want(self.root, Colour::Black, CEILING as f32, &mut wanted)?;
            let mut has_grown = false;
            for (at, colour) in wanted {
                has_grown |= self.admit(reader, at, colour, false)?;
            }
            if !has_grown {
                return Ok(());
            }
            if self.nodes.len() > most_nodes {
                return Err(Halt::Size);
            }
        }
    }

    /// Adds a move at the root for each colour that may be as good as the best, and says whether
    /// there was any. It changes no value, but in a sum one of them may be the only right move.
    pub fn broaden(&mut self, reader: &mut Reader) -> Result<bool, Halt> {
        if self.nodes[self.root].is_number {
            return Ok(false);
        }
        let mut admit = |colour| self.admit(reader, self.root, colour, true);
        Ok(admit(Colour::Black)? | admit(Colour::White)?)
    }

    /// Adds a move at the root, whatever it promises.
    pub fn insist(&mut self, reader: &mut Reader, colour: Colour, cell: u8) -> Result<(), Halt> {
        let (state, tax) = (self.nodes[self.root].state, self.temperature(self.root));
        let played =
            (state.empty() >> cell & 1 != 0).then(|| reader.field.play(&state, colour, cell));
        let Some(played) = played.flatten() else { return Ok(()) };
        let candidates = &mut self.nodes[self.root].candidates[colour];
        candidates.iter_mut().for_each(|list| list.retain(|candidate| candidate.cell != cell));
        self.add(reader, self.root, colour, &Candidate::new(&state, colour, cell, &played), tax)
    }

    pub fn has_ko(&self) -> bool {
        self.nodes.iter().any(|node| node.ban.is_some())
    }

    /// The node of a position that `next` is likely to start in, under a tax, and Black's lead in
    /// what is left out of it as settled.
    fn node(
        &mut self,
        reader: &mut Reader,
        state: &State,
        next: Colour,
        ko: Option<u8>,
        tax: f32,
    ) -> Result<(usize, i32), Halt> {
        let (pruned, lead) = reader.pruned(state, next)?;
        let ko = ko.filter(|cell| pruned.open() >> cell & 1 != 0);
        let key = (pruned, ko.map(|cell| (next, cell)));
        if let Some(&at) = self.index.get(&key) {
            return Ok((at, lead));
        }
        let guess = next.sign() * POINT * reader.field.local.count(&pruned);
        let mut own = reader.stop(&pruned, Turn::of(next, None), guess)?;
        let enough = (2.0 * tax + 2.0) as i32 * POINT - own;
        let other = reader.stop_up_to(
            &pruned,
            Turn::of(!next, None),
            enough.min(4 * POINT - own),
            enough,
        )?;
        let mut ban = None;
        if let Some(cell) = ko {
            own = reader.stop(&pruned, Turn::of(next, ko), own)?;
            ban = Some((next, cell, self.node(reader, &pruned, next, None, tax)?.0));
        }
        let fine = Colour::BOTH.map(|first| first.sign() * if first == next { own } else { other });
        let stops = fine.map(whole);
        self.index.insert(key, self.nodes.len());
        self.nodes.push(Node {
            state: pruned,
            ban,
            stops,
            fine,
            unread: (other >= enough).then_some(!next),
            is_number: pruned.open() == 0,
            walls: [self.zero.plus((stops[0] + stops[1]).div_euclid(2)); 2],
            edges: ByColour::default(),
            candidates: ByColour::default(),
            demand: [-1.0; 2],
        });
        Ok((self.nodes.len() - 1, lead))
    }

    /// Recomputes every wall.
    pub fn sweep(&mut self) -> Result<(), Halt> {
        let (mut order, mut seen) = (Vec::new(), vec![None; self.nodes.len()]);
        let has_cycle = self.sort(self.root, &mut seen, &mut order);
        for &at in order.iter().filter(|_| has_cycle) {
            let node = &mut self.nodes[at];
            node.walls = [self.zero.plus((node.stops[0] + node.stops[1]).div_euclid(2)); 2];
        }
        for _ in 0..if has_cycle { MAX_SWEEPS } else { 1 } {
            let mut has_changed = false;
            for &at in &order {
                let Node { ban, stops, .. } = self.nodes[at];
                let walls = match ban {
                    Some((banned, ..)) => [self.scaffold(at, banned)?; 2],
                    None => {
                        let scaffolds = self.scaffolds(at)?;
                        self.table.raise(scaffolds, || (stops[0] + stops[1]).div_euclid(2))?
                    }
                };
                has_changed |= std::mem::replace(&mut self.nodes[at].walls, walls) != walls;
            }
            if !has_changed {
                break;
            }
        }
        Ok(())
    }

    /// Lists the nodes after those that they lead to, and says whether a cycle prevents that.
    fn sort(&self, at: usize, is_done: &mut [Option<bool>], order: &mut Vec<usize>) -> bool {
        let node = &self.nodes[at];
        if node.is_number || is_done[at].is_some() {
            return is_done[at] == Some(false);
        }
        is_done[at] = Some(false);
        let next =
            node.edges.0.iter().flatten().map(|edge| edge.to).chain(node.ban.map(|ban| ban.2));
        let has_cycle = next.filter(|&to| self.sort(to, is_done, order)).count() > 0;
        is_done[at] = Some(true);
        order.push(at);
        has_cycle
    }

    fn scaffolds(&mut self, at: usize) -> Result<[WallId; 2], Halt> {
        Ok([self.scaffold(at, Colour::Black)?, self.scaffold(at, Colour::White)?])
    }

    /// The results of a colour's best move, taxed; for a banned player, of waiting too.
    fn scaffold(&mut self, at: usize, colour: Colour) -> Result<WallId, Halt> {
        let node = &self.nodes[at];
        let mut results = node.edges[colour]
            .iter()
            .map(|edge| self.nodes[edge.to].walls[!colour as usize].plus(edge.gain));
        let first = results.next();
        let waited = node.ban.map(|ban| self.nodes[ban.2].walls[!colour as usize]);
        if let (None, Some(waited)) = (first, waited) {
            return Ok(waited);
        }
        let mut best = first.unwrap_or(self.zero.plus(node.stops[colour as usize]));
        for result in results {
            best = self.table.best(best, result, colour)?;
        }
        let taxed = self.table.taxed(best, colour)?;
        waited.map_or(Ok(taxed), |waited| self.table.best(taxed, waited, colour))
    }

    pub fn thermograph(&mut self, at: usize) -> Result<Thermograph, Halt> {
        let Node { stops, is_number, .. } = self.nodes[at];
        let rest = (stops[0] + stops[1]).div_euclid(2);
        if is_number {
            return Ok(Thermograph::of_number(rest.into()));
        }
        let scaffolds = self.scaffolds(at)?;
        self.table.thermograph(scaffolds, rest)
    }

    pub fn temperature(&self, at: usize) -> f32 {
        let tops = self.nodes[at].walls.map(|wall| self.table.bends(wall).last().unwrap_or(0.0));
        tops[0].max(tops[1])
    }

    /// Notes that the wall of `first` matters up to `tax`, and so all that it rests on.
    fn want(
        &mut self,
        at: usize,
        first: Colour,
        tax: f32,
        wanted: &mut Vec<(usize, Colour)>,
    ) -> Result<(), Halt> {
        let node = &self.nodes[at];
        if node.is_number {
            return Ok(());
        }
        if let Some((.., plain)) = node.ban {
            self.want_moves(at, first, tax, wanted)?;
            return self.want(plain, !first, tax, wanted);
        }
        // A position may turn out cooler than its stops suggest, if it is a ko.
        let temperature = self.temperature(at);
        let has_ko = node.fine.iter().any(|stop| stop % POINT != 0);
        if tax * if has_ko { 1.5 } else { 1.0 } + HAIR < temperature {
            return self.want_moves(at, first, tax, wanted);
        }
        Colour::BOTH
            .into_iter()
            .try_for_each(|colour| self.want_moves(at, colour, temperature.max(0.01), wanted))
    }

    fn want_moves(
        &mut self,
        at: usize,
        colour: Colour,
        tax: f32,
        wanted: &mut Vec<(usize, Colour)>,
    ) -> Result<(), Halt> {
        let demand = &mut self.nodes[at].demand[colour as usize];
        if *demand + HAIR >= tax {
            return Ok(());
        }
        if std::mem::replace(demand, tax) < 0.0 {
            wanted.push((at, colour));
        }
        let (scaffold, sign) = (self.scaffold(at, colour)?, colour.sign());
        for index in 0..self.nodes[at].edges[colour].len() {
            let Edge { to, gain, .. } = self.nodes[at].edges[colour][index];
            let results = [!colour, colour]
                .map(|first| sign * (self.nodes[to].fine[first as usize] + POINT * gain));
            if self.nodes[to].ban.is_some() || self.promise(scaffold, colour, results, tax) > -HAIR
            {
                self.want(to, !colour, tax, wanted)?;
            }
        }
        Ok(())
    }

    /// By how much a move with these results could beat a scaffold, at any tax up to `ceiling`.
    fn promise(&self, scaffold: WallId, mover: Colour, results: [i32; 2], ceiling: f32) -> f32 {
        // A ko that the other player has to win may be worth up to a point to the mover.
        let [answered, free] = results.map(|result| -(-result).div_euclid(POINT));
        let lead = |tax: f32| {
            let tax = tax.clamp(0.0, ceiling);
            (answered as f32).min(free as f32 - tax)
                - mover.sign() as f32 * self.table.at(scaffold, tax)
        };
        let taxes = self.table.bends(scaffold).chain([ceiling, (free - answered) as f32]);
        taxes.map(lead).fold(f32::MIN, f32::max)
    }

    /// Adds the most promising move of a colour, if any may beat those that it has, or else, if
    /// `takes_ties`, equal them.
    fn admit(
        &mut self,
        reader: &mut Reader,
        at: usize,
        colour: Colour,
        takes_ties: bool,
    ) -> Result<bool, Halt> {
        let (scaffold, sign) = (self.scaffold(at, colour)?, colour.sign());
        let node = &mut self.nodes[at];
        if node.unread == Some(colour) {
            let stop = &mut node.fine[colour as usize];
            *stop = sign * reader.stop(&node.state, Turn::of(colour, None), sign * *stop)?;
            (node.stops, node.unread) = (node.fine.map(whole), None);
            return Ok(true);
        }
        let (tax, stop) = (node.demand[colour as usize], sign * node.fine[colour as usize]);
        let all = || Candidate::all(reader, &node.state, colour, node.ban.map(|ban| ban.1));
        let mut candidates = node.candidates[colour].take().unwrap_or_else(all);
        let is_first = node.edges[colour].is_empty() && node.ban.is_none();
        let edge = if takes_ties { -HAIR } else { HAIR };
        let bar = sign as f32 * self.table.at(scaffold, tax) + edge;
        let target = if is_first { stop } else { POINT * bar.floor() as i32 + 1 };
        let second = sign * self.nodes[at].fine[!colour as usize];
        let mut best = None;
        for (index, candidate) in candidates.iter_mut().enumerate() {
            let Some(results) = candidate.read(reader, target, tax)? else { continue };
            let may_help =
                candidate.ko.is_some() || self.promise(scaffold, colour, results, tax) > edge;
            if !is_first && !may_help {
                continue;
            }
            let is_idle = candidate.is_idle(reader, second)?;
            let rank = (
                !is_idle,
                3 * results[0] + results[1].min(results[0] + 2 * POINT * tax.ceil() as i32),
            );
            if (is_first || !is_idle || self.takes_threats)
                && best.is_none_or(|(most, _)| rank > most)
            {
                best = Some((rank, index));
            }
        }
        let chosen = best.map(|(_, index)| candidates.remove(index));
        self.nodes[at].candidates[colour] = Some(candidates);
        chosen.map_or(Ok(false), |chosen| self.add(reader, at, colour, &chosen, tax).map(|()| true))
    }

    fn add(
        &mut self,
        reader: &mut Reader,
        at: usize,
        colour: Colour,
        chosen: &Candidate,
        tax: f32,
    ) -> Result<(), Halt> {
        let (to, lead) = self.node(reader, &chosen.state, !colour, chosen.ko, tax)?;
        let gain = colour.sign() * whole(chosen.gain) + lead;
        self.nodes[at].edges[colour].push(Edge { cell: chosen.cell, to, gain });
        Ok(())
    }
}

fn whole(fine: i32) -> i32 {
    (fine + POINT / 2).div_euclid(POINT)
}
