//! One try as it is told: its name, what each seat hears of it, and what a page needs to put it
//! into words.

use serde_json::{Value, json};

use crate::game::{Action, Game, Seat, Tried};
use crate::go::variants::cards::{Cards, Phase, Step};
use crate::go::variants::coupon::Coupon;
use crate::tabletop::{Man, Scene, Tabletop};

#[derive(Default)]
struct Details {
    chinese: Option<String>,
    coupon: Option<f64>,
    /// In a board game the piece that moves, those that leave the board, and how many change side.
    piece: Option<String>,
    taken: Vec<String>,
    turned: usize,
    is_swap: bool,
    /// The face of a die of which the rules ask only whether it is even.
    face: Option<u64>,
    /// Whether it drew a card that could not be used.
    is_wasted: bool,
}

pub struct News {
    pub seat: Seat,
    action: Action,
    name: String,
    /// Why the try failed, as its mover is told.
    pub refusal: Option<&'static str>,
    /// What each seat hears, where that is not the action.
    heard: Vec<Option<String>>,
    details: Details,
}

/// How many pieces of the same seat and name as `like` are on the board or in hand.
fn stock(scene: &Scene, like: &Man) -> usize {
    let men = scene.men.iter().map(|placed| &placed.1).chain(&scene.in_hand);
    men.filter(|man| (man.seat, man.letter) == (like.seat, like.letter))
        .map(|man| usize::from(man.count))
        .sum()
}

impl News {
    /// What can be said of an action before it is tried.
    pub fn of(game: &dyn Game, seat: Seat, action: Action) -> Self {
        let top = game.part::<Coupon>().and_then(|game| game.stack().top());
        let coupon = top.filter(|_| action.point().is_none()).map(|top| top.to_f64());
        let mut details = Details { coupon, ..Details::default() };
        if let Some(game) = game.part::<Tabletop>() {
            let (gesture, scene) = (game.gesture(action), game.scene(None));
            let mover = scene.men.into_iter().find(|man| Some(man.0) == gesture.from);
            details.piece = mover.map(|man| man.1.name).or(gesture.choice);
            details.chinese = game.chinese_name(action);
        }
        let name = game.action_name(action);
        Self { seat, action, name, refusal: None, heard: Vec::new(), details }
    }

    /// Adds what came of it. `luck` decides what chance has left open.
    pub fn follow(&mut self, game: &dyn Game, tried: Tried, before: Option<Scene>, luck: u64) {
        if let Tried::Rebuffed(why) = tried {
            self.refusal = Some(why);
            self.name += " refused";
        }
        let heard =
            |seat| game.observation(Seat(seat as u8)).or(self.refusal.map(|_| "refused".into()));
        self.heard = (0..game.seats().len()).map(heard).collect();
        if let Some(cards) = game.part::<Cards>() {
            self.details.is_wasted = matches!(Step::of(self.action), Some(Step::Drawn(_)))
                && !matches!(cards.phase, Phase::Shape { .. } | Phase::Remove { .. });
        }
        if let Some((game, before)) = game.part::<Tabletop>().zip(before) {
            self.compare(game, &before);
            let is_odd = self.name == "odd";
            self.details.face =
                (self.seat == Seat::CHANCE).then(|| 2 * (luck % 3) + 2 - u64::from(is_odd));
        }
    }

    fn compare(&mut self, game: &Tabletop, before: &Scene) {
        let (after, gesture) = (game.scene(None), game.gesture(self.action));
        let owner = |scene: &Scene, point| {
            scene.men.iter().find(|man| man.0 == point).map(|man| man.1.seat)
        };
        let bystanders =
            before.men.iter().filter(|man| ![gesture.from, gesture.to].contains(&Some(man.0)));
        let is_turned = |man: &&(_, Man)| {
            self.seat != Seat::CHANCE && owner(&after, man.0).is_some_and(|seat| seat != man.1.seat)
        };
        self.details.turned = bystanders.filter(is_turned).count();
        self.details.is_swap = !after.frozen.is_empty();
        let mut kinds: Vec<_> =
            before.men.iter().map(|man| &man.1).filter(|man| man.seat != self.seat).collect();
        kinds.sort_by_key(|man| (man.seat, man.letter));
        kinds.dedup_by_key(|man| (man.seat, man.letter));
        let lost = |man: &Man| {
            vec![man.name.clone(); stock(before, man).saturating_sub(stock(&after, man))]
        };
        self.details.taken = kinds.into_iter().flat_map(lost).skip(self.details.turned).collect();
    }

    /// What `viewer` hears, or with none all of it.
    pub fn heard_by(&self, viewer: Option<Seat>) -> &str {
        viewer.and_then(|seat| self.heard[seat.index()].as_deref()).unwrap_or(&self.name)
    }

    pub fn for_viewer(&self, game: &dyn Game, viewer: Option<Seat>) -> Value {
        let Details { chinese, coupon, piece, taken, turned, is_swap, face, is_wasted } =
            &self.details;
        let mut news = json!({
            "seat": game.seat_name(self.seat),
            "text": self.heard_by(viewer),
            "chinese": chinese.as_ref().filter(|_| viewer.is_none()),
            "coupon": coupon,
        });
        // Nothing is hidden on the board of a board game, so only the refusal is anyone's secret.
        for (name, value) in [
            ("refusal", json!(self.refusal.filter(|_| viewer.is_none_or(|own| own == self.seat)))),
            ("piece", json!(piece)),
            ("taken", json!((!taken.is_empty()).then_some(taken))),
            ("turned", json!((*turned > 0).then_some(turned))),
            ("swap", json!(is_swap.then_some(true))),
            ("face", json!(face)),
            ("wasted", json!(is_wasted.then_some(true))),
        ] {
            if !value.is_null() {
                news[name] = value;
            }
        }
        news
    }
}
