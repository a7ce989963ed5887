//! Coupon Go (Berlekamp): instead of placing a stone, a player may take the top coupon of a stack.
//!
//! Taking a coupon lifts every ko ban, and there is no passing until the stack is empty. The count
//! is territory, prisoners and coupons. So that nobody has to judge life and death, two passes
//! start a clean-up in which stones cost nothing, and two more end the game.

mod stack;

pub use stack::Stack;

use crate::board::{ByColour, Colour, Point, Points, Position};
use crate::cgt::Rational;
use crate::game::{
    Action, BadAction, BadOption, Game, Options, Refusal, Seat, Setting, Standing, Tried, Turn,
    View,
};
use crate::go::{Compensation, Go, Rules, Scoring};
use serde_json::json;

#[derive(Clone, Debug)]
pub struct Coupon {
    /// A coupon stands in its moves as a pass.
    go: Go,
    /// The stack as it was before any coupon was taken.
    full_stack: Stack,
    stack: Stack,
    taken: ByColour<Vec<Rational>>,
    /// Black's stones less White's that were played in the clean-up, once that has begun.
    free_stones: Option<i32>,
    /// Whether the komi is only the default, which is meant for the empty board.
    default_komi: bool,
    /// Those of the game that this one [continues](Self::continuing).
    former_rules: Rules,
}

impl Coupon {
    /// Taking the top coupon.
    pub const TAKE: Action = Action(Point::LIMIT as u16);
    pub const KOMI: Setting = Setting {
        name: "komi",
        default: "10",
        help: "the points that White adds; unless chosen, 0 in a set position",
    };
    pub const COUPONS: Setting = Setting {
        name: "coupons",
        default: "20..0.5",
        help: "the stack: a list as 3,2.5,1, a range as 20..0.5 or 20..1:1, or none",
    };
    pub const RULES: Rules = Rules {
        scoring: Scoring::Territory,
        compensation: Compensation::None,
        agreed_dead: false,
        ..Rules::CHINESE
    };

    pub fn new(position: Position, to_move: Colour, stack: Stack, komi: f64) -> Self {
        Self::continuing(Go::from_position(position, to_move, Self::RULES, komi), stack)
    }

    /// Goes on from a game of Go, with its komi, prisoners and ko bans. Passes have ended it for
    /// good only where they leave no dead stones to agree on.
    pub fn continuing(mut go: Go, stack: Stack) -> Self {
        let former_rules = std::mem::replace(&mut go.rules, Self::RULES);
        if former_rules.agreed_dead {
            go.give_turn(go.to_move().into());
        }
        let (full_stack, taken) = (stack.clone(), ByColour::default());
        Self { go, full_stack, stack, taken, free_stones: None, default_komi: false, former_rules }
    }

    pub fn from_options(options: &Options) -> Result<Self, BadOption> {
        let (position, komi) = (Position::new(options.get("size")?), options.number("komi")?);
        let game = Self::new(position, Colour::Black, options.get("coupons")?, komi);
        Ok(Self { default_komi: !options.is_chosen("komi"), ..game })
    }

    pub fn go(&self) -> &Go {
        &self.go
    }

    /// The game of Go that this one continues, by its own rules, unless coupons have come into it.
    pub fn as_go(&self) -> Option<Go> {
        let has_coupons = !self.stack.is_empty() || self.taken.0.iter().any(|own| !own.is_empty());
        let has_free_stones = self.is_cleaning_up() && self.former_rules.scoring != Scoring::Area;
        (self.former_rules != Self::RULES && !has_coupons && !has_free_stones).then(|| {
            let mut go = self.go.clone();
            go.rules = self.former_rules;
            go
        })
    }

    /// The coupons that are left.
    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// Replaces the coupons that are left. Any at all reopen a game that passes had ended.
    pub fn restack(&mut self, stack: Stack) {
        if !stack.is_empty() && (self.go.passes() > 0 || self.is_cleaning_up()) {
            self.go.lift_bans();
            self.free_stones = None;
        }
        (self.full_stack, self.stack) = (stack.clone(), stack);
    }

    /// The coupons that `colour` has taken, in order.
    pub fn taken(&self, colour: Colour) -> &[Rational] {
        &self.taken[colour]
    }

    /// Whether two passes have started the clean-up.
    pub fn is_cleaning_up(&self) -> bool {
        self.free_stones.is_some()
    }

    /// Black's stones less White's that were played in the clean-up.
    pub fn free_stones(&self) -> i32 {
        self.free_stones.unwrap_or(0)
    }

    /// Black's lead in all that [`Go::count`] leaves out: coupons, and stones of the clean-up.
    pub fn bonus(&self) -> f64 {
        let total = |colour| self.taken[colour].iter().map(|coupon| coupon.to_f64()).sum::<f64>();
        total(Colour::Black) - total(Colour::White) + f64::from(self.free_stones())
    }

    /// Black's lead in the coupons that have been taken.
    pub fn coupon_lead(&self) -> f64 {
        self.bonus() - f64::from(self.free_stones())
    }

    /// The score in its two parts, as in `board W+6.5, coupons B+10`. The board's includes komi.
    pub fn score_in_parts(&self) -> String {
        let name = |lead: f64| match (lead * 1e6).round() / 1e6 {
            0.0 => "even".to_owned(),
            lead => format!("{}+{}", if lead > 0.0 { "B" } else { "W" }, lead.abs()),
        };
        let coupons = self.coupon_lead();
        format!("board {}, coupons {}", name(self.standing().score - coupons), name(coupons))
    }

    fn restart(&mut self, position: Position, to_move: Colour) {
        let is_set = self.default_komi && !position.occupied().is_empty();
        let komi = if is_set { 0.0 } else { self.go.komi };
        let fresh = Self::new(position, to_move, self.full_stack.clone(), komi);
        *self = Self { default_komi: self.default_komi, ..fresh };
    }

    /// Does what this game adds to an action that Go has just taken.
    fn follow(&mut self, colour: Colour, action: Action) {
        match (action.point(), &mut self.free_stones) {
            (Some(_), Some(free)) => *free += colour.sign(),
            (None, None) => {
                if let Some(coupon) = self.stack.take() {
                    self.taken[colour].push(coupon);
                    self.go.lift_bans();
                } else if self.go.passes() == 2 {
                    self.free_stones = Some(0);
                    self.go.lift_bans();
                }
            }
            _ => {}
        }
    }

    /// The action as Go knows it.
    fn in_go(&self, action: Action) -> Result<Action, Refusal> {
        match action {
            Self::TAKE if self.stack.is_empty() => {
                Err(Refusal::Illegal("no coupon is left".into()))
            }
            Self::TAKE => Ok(Action::PASS),
            _ => Ok(action),
        }
    }
}

impl Game for Coupon {
    fn turn(&self) -> Turn {
        self.go.turn()
    }

    fn actions(&self, seat: Seat) -> Vec<Action> {
        let is_take = |action| action == Action::PASS && !self.stack.is_empty();
        let actions = self.go.actions(seat).into_iter();
        actions.map(|action| if is_take(action) { Self::TAKE } else { action }).collect()
    }

    fn attempt(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        if self.turn().mover().ok_or(Refusal::Over)? != seat {
            return Err(Refusal::OutOfTurn);
        }
        if action == Action::PASS && !self.stack.is_empty() {
            return Err(Refusal::Illegal("there is no passing while coupons remain".into()));
        }
        let action = self.in_go(action)?;
        self.go.attempt(seat, action).inspect(|_| self.follow(seat.colour(), action))
    }

    fn force(&mut self, seat: Seat, action: Action) -> Result<Tried, Refusal> {
        let action = self.in_go(action)?;
        self.go.force(seat, action).inspect(|_| self.follow(seat.colour(), action))
    }

    fn give_turn(&mut self, seat: Seat) -> bool {
        self.go.give_turn(seat)
    }

    fn place(&mut self, position: &Position, to_move: Seat) -> bool {
        let fits = to_move.index() < 2;
        if fits {
            self.restart(*position, to_move.colour());
        }
        fits
    }

    fn standing(&self) -> Standing {
        self.standing_without(Points::EMPTY)
    }

    fn standing_without(&self, dead: Points) -> Standing {
        let dead = if self.turn() == Turn::Over { Points::EMPTY } else { dead };
        let score = self.go.count(dead) + self.bonus();
        // Tenths of a point leave binary dust, which must not break a tie.
        Standing::by_score(if score.abs() < 1e-9 { 0.0 } else { score })
    }

    /// While coupons remain, `pass` takes one, so that any client or record can hold a game.
    fn parse_action(&self, text: &str) -> Result<Action, BadAction> {
        let is = |word: &str| text.eq_ignore_ascii_case(word);
        if is("coupon") || is("pass") && !self.stack.is_empty() {
            Ok(Self::TAKE)
        } else {
            self.go.parse_action(text)
        }
    }

    fn action_name(&self, action: Action) -> String {
        if action == Self::TAKE { "coupon".into() } else { self.go.action_name(action) }
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let mut view = View { score: Some(self.standing().score), ..self.go.view(viewer) };
        let numbers = |coupons: &[Rational]| coupons.iter().map(|c| c.to_f64()).collect::<Vec<_>>();
        let [black, white] = self.taken.0.each_ref().map(|taken| numbers(taken));
        view.details.extend([
            ("coupons".to_owned(), json!(numbers(&self.stack.iter().collect::<Vec<_>>()))),
            ("coupons_taken".to_owned(), json!({"B": black, "W": white})),
            ("clean_up".to_owned(), json!(self.is_cleaning_up())),
        ]);
        view
    }

    fn base(&self) -> Option<&dyn Game> {
        Some(&self.go)
    }

    fn base_mut(&mut self) -> Option<&mut dyn Game> {
        Some(&mut self.go)
    }
}
