//! The solver's slow and obvious twin: every position of a closed fight is listed, and the winners
//! are worked out backwards. It knows no shapes and leaves out no move.

use rustc_hash::FxHashMap;
use yose::internals::board::{Colour, Point, Points, Position};
use yose::internals::go::immortal_stones;
use yose::internals::life::{Group, Status};

/// The ko threats of whoever has them.
const THREATS: usize = 4;

/// A board, who is to move, and the point of a ko.
type Node = (Position, Colour, Option<Point>);

pub struct Minimax {
    defender: Colour,
    nodes: Vec<Node>,
    /// Where each stone leads, and whether it retakes a ko.
    moves: Vec<Vec<(usize, bool)>>,
    passes: Vec<usize>,
    is_captured: Vec<bool>,
    /// Whether the group is unconditionally alive, with the attacker to move.
    is_safe: Vec<bool>,
}

impl Minimax {
    /// For play on the points of `region`. The group is lost with its largest chain.
    pub fn new(position: &Position, group: &Group, region: Points) -> Self {
        let (defender, main) = (group.colour, group.stones.components().max_by_key(Points::len));
        let nodes = vec![(*position, !defender, None), (*position, defender, None)];
        let mut index: FxHashMap<Node, usize> = nodes.iter().copied().zip(0..).collect();
        let (moves, passes, is_captured, is_safe) = Default::default();
        let mut game = Self { defender, nodes, moves, passes, is_captured, is_safe };
        while let Some(&(board, mover, ko)) = game.nodes.get(game.moves.len()) {
            let mut number = |node| {
                *index.entry(node).or_insert_with(|| {
                    game.nodes.push(node);
                    game.nodes.len() - 1
                })
            };
            let is_captured = !main.unwrap().is_within(board.stones(defender));
            let open = if is_captured { Points::EMPTY } else { region & board.empty() };
            let after = |point| Some((number(play(&board, mover, point)?), Some(point) == ko));
            game.moves.push(open.iter().filter_map(after).collect());
            game.passes.push(number((board, !mover, None)));
            game.is_captured.push(is_captured);
            let has_eyes = open.len() >= 2 && mover != defender && ko.is_none();
            game.is_safe.push(has_eyes && immortal_stones(&board, defender).meets(main.unwrap()));
        }
        game
    }

    /// With the attacker first, and with the defender.
    pub fn statuses(&self) -> [Status; 2] {
        let (attacker, defender) = (!self.defender, self.defender);
        let dies = self.reaches(attacker, &self.is_captured, defender);
        let may_die = self.reaches(attacker, &self.is_captured, attacker);
        let lives = self.reaches(defender, &self.is_safe, attacker);
        [0, 1].map(|first| match (dies[first], may_die[first], lives[first]) {
            (true, ..) => Status::Dead,
            (_, true, _) => Status::Ko,
            (.., true) => Status::Alive,
            _ => Status::Seki,
        })
    }

    /// The nodes from which `seeker` can force a `goal`, when `master` has the ko threats.
    fn reaches(&self, seeker: Colour, goal: &[bool], master: Colour) -> Vec<bool> {
        // By the threats that are left, then by whether the last move was a pass.
        let mut wins: Vec<[Vec<bool>; 2]> = Vec::new();
        for threats in 0..=THREATS {
            wins.push([goal.to_vec(), goal.to_vec()]);
            let mut has_changed = true;
            while std::mem::take(&mut has_changed) {
                for (node, has_passed) in (0..goal.len()).rev().flat_map(|it| [(it, 0), (it, 1)]) {
                    if wins[threats][has_passed][node] || self.is_captured[node] {
                        continue;
                    }
                    let (&(_, mover, ko), after) = (&self.nodes[node], self.passes[node]);
                    let pass = match has_passed {
                        _ if ko.is_some() => wins[threats][0][after],
                        0 => wins[threats][1][after],
                        // After two passes the defender has no threats, and with none it is over.
                        _ => master == self.defender && threats > 0 && wins[0][0][after],
                    };
                    let has_threat = mover == master && threats > 0;
                    let stones = self.moves[node].iter().filter(|it| has_threat || !it.1);
                    let stones = stones.map(|it| wins[threats - usize::from(it.1)][0][it.0]);
                    let mut all = stones.chain([pass]);
                    if if mover == seeker { all.any(|win| win) } else { all.all(|win| win) } {
                        (wins[threats][has_passed][node], has_changed) = (true, true);
                    }
                }
            }
        }
        wins[THREATS][0].clone()
    }
}

fn play(board: &Position, colour: Colour, point: Point) -> Option<Node> {
    let mut next = *board;
    let removed = next.play(colour, point).ok().filter(|it| it.suicided.is_empty())?;
    let takes_ko = removed.captured.len() == 1
        && next.chain(point).len() == 1
        && next.liberties(Points::single(point)).len() == 1;
    Some((next, !colour, removed.captured.first().filter(|_| takes_ko)))
}
