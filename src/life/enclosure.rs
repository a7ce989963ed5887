//! The part of the board on which a group's life is read, and what is assumed of the rest.
//!
//! Play is confined to the points that the group can reach about as soon as its enemy, with the
//! stones of both colours there that are not plainly alive. Every point outside counts as a stone
//! that cannot be captured: the defender's where a friend or the open board is, else the attacker's.

use super::{Group, Survey, surroundings};
use crate::board::{ByColour, Colour, Points, Position, Size};
use crate::go::immortal_stones;

/// No enclosed group has room further off than this many steps.
const FARTHEST: usize = 7;

/// How much is doubted of the wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// Only its stones that are short of liberties can be taken.
    Narrow = 0,
    /// It can also be cut, and left through a gap.
    Wide = 1,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enclosure {
    pub defender: Colour,
    /// The group lives if it keeps any of these points.
    pub target: Points,
    /// Whether it must keep all of them instead.
    pub needs_all: bool,
    pub inside: Points,
    /// The rest of the board.
    pub held: ByColour<Points>,
    /// Whether the group has ground that no wall bounds, so that a proof would mean nothing.
    pub is_open: bool,
}

/// The points within each number of steps of some stones.
struct Distances([Points; FARTHEST + 2]);

impl Distances {
    fn from(stones: Points, through: Points) -> Self {
        let mut near = [stones; FARTHEST + 2];
        for steps in 1..near.len() {
            near[steps] = near[steps - 1] | near[steps - 1].neighbours() & through;
        }
        Self(near)
    }

    fn nearer_than(&self, other: &Self) -> Points {
        self.0.iter().zip(other.0).fold(Points::EMPTY, |all, (&own, other)| all | (own - other))
    }
}

impl Enclosure {
    /// Around `group`. The survey's firm stones live, unless they are short of liberties.
    pub fn around(survey: &Survey, group: &Group, width: Width) -> Self {
        let (position, firm) = (&survey.position, survey.firm);
        let (size, empty, defender) = (position.size(), position.empty(), group.colour);
        let (firm, extra) = (firm - group.stones, width as usize);
        let weak = weak_walls(position, group, firm, width);
        let (friends, walls) =
            (firm & position.stones(defender), firm & position.stones(!defender));
        let (to_wall, to_friend) = (Distances::from(walls, empty), Distances::from(friends, empty));
        let loose = (position.occupied() - firm) | weak;
        let edge = size.all() - size.inland(2);

        let (mut inside, mut front) = (group.stones, group.stones);
        for steps in 1..=FARTHEST {
            let joining = if steps <= 3 { loose } else { loose & position.stones(defender) };
            let met = (front.dilate() & joining).flood(joining) - inside;
            let next = front.neighbours() & empty;
            let is_ahead = next - to_wall.0[steps] - to_friend.0[steps];
            // Along the edge the enemy must block in turn, so a wall is no nearer than its stones.
            let contested = match steps {
                ..=2 => next,
                3 if width == Width::Wide => next,
                3 => next & edge,
                4 if width == Width::Wide => next & edge,
                _ if steps > 4 + extra => Points::EMPTY,
                _ => (next & edge) - to_wall.0[steps - 2],
            };
            let own = if width == Width::Wide && steps == 1 {
                met
            } else {
                met & position.stones(defender)
            };
            front = (is_ahead | contested | own.neighbours() & empty) - inside;
            inside |= met | front;
        }
        inside |= weak;
        // The enemy's stones in play need room to run and to be chased.
        inside |= position.liberties(weak | inside & position.stones(!defender)).dilate() & empty;
        // To hold a first-line point under the wall would give the attacker a descent for nothing.
        let under_wall = empty & size.on_line(0) & to_wall.0[2];
        for _ in 0..=extra {
            inside |= inside.neighbours() & under_wall;
        }
        for pocket in (size.all() - inside - firm).components() {
            let most = if pocket.neighbours().meets(firm) { 8 + 4 * extra } else { 30 };
            if pocket.len() <= most && pocket.neighbours().meets(inside) {
                inside |= pocket;
            }
        }

        let (outside, rim) = (size.all() - inside, (inside.neighbours() & empty) - inside);
        let mut exits = (friends | to_friend.nearer_than(&to_wall)) & outside;
        exits = (exits | survey.ground[defender] & outside) - survey.ground[!defender];
        let is_open = width == Width::Narrow && !(rim - edge - exits - to_wall.0[4]).is_empty();
        if width == Width::Wide {
            exits |= (rim & size.inland(1)) - to_wall.0[3];
        }
        let mut held = ByColour([outside - exits; 2]);
        held[defender] = exits;
        let has_exit = exits.neighbours().meets(inside);
        let target = if has_exit { group.backbone() } else { group.stones };
        Self { defender, target, needs_all: false, inside, held, is_open }
    }

    /// The stones that are taken to live.
    pub fn walls(&self, position: &Position) -> Points {
        let bordering = self.inside.neighbours() - self.inside;
        let of = |colour| (bordering & position.stones(colour)).flood(position.stones(colour));
        of(Colour::Black) | of(Colour::White)
    }

    /// Whether nothing is assumed: all around it stand stones that can never be captured.
    pub fn is_sealed(&self, position: &Position) -> bool {
        let safe = |colour| immortal_stones(position, colour) & self.held[colour];
        (self.inside.neighbours() & (position.size().all() - self.inside))
            .is_within(safe(Colour::Black) | safe(Colour::White))
    }

    /// Whether the group could close a ring round some of the wall, which makes false eyes true.
    pub fn surrounds_a_wall(&self, size: Size) -> bool {
        let outside = size.all() - self.inside;
        let mut reached = outside & size.on_line(0);
        loop {
            reached = reached.flood(outside);
            let grown = surroundings(size, reached) & outside;
            if grown == reached {
                return reached != outside;
            }
            reached = grown;
        }
    }
}

/// The firm chains near a group that may yet be captured.
fn weak_walls(position: &Position, group: &Group, firm: Points, width: Width) -> Points {
    let (own, extra) = (position.liberties(group.stones), width as usize);
    let walls = firm & position.stones(!group.colour);
    let near = ((group.stones | own).neighbours() & walls).flood(walls);
    let is_weak = |chain: &Points| {
        let liberties = position.liberties(*chain);
        liberties.len() <= 2 + extra || liberties.len() <= 4 && (liberties - own).len() <= 1 + extra
    };
    let weak = near.components().filter(is_weak).fold(Points::EMPTY, |all, chain| all | chain);
    let friends = firm & position.stones(group.colour);
    let friends =
        ((group.stones | own.dilate()).neighbours() & friends).flood(friends).components();
    let short = friends.filter(|&chain| position.liberties(chain).len() <= 2 + extra);
    let weak = short.fold(weak, |all, chain| all | chain);
    let in_colour = Colour::BOTH.into_iter().filter(|&colour| weak.meets(position.stones(colour)));
    in_colour.fold(weak, |weak, colour| weak - immortal_stones(position, colour))
}
