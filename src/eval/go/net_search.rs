//! What the graph search needs at the root of a game of Go: the playout doubling advantage, one
//! move for all its mirror images, and the net's own priors to show.

use super::mirror::Mirror;
use super::net_state::{NetEvaluator, NetState};
use super::setup::Setup;
use crate::board::Colour;
use crate::game::Action;
use crate::search::graph::{Goal, GraphSearch, Root, State};
use crate::search::{Candidate, Limits, NetOptions, Report};
use rustc_hash::FxHashMap;

/// KataGo's figures for catching up, on 19×19: what a stone is worth, the even komi, the deficit
/// that needs no advantage, the doublings for each point beyond it, and the most that a net has learnt.
const STONE: f32 = 14.5;
const EVEN_KOMI: f32 = 7.0;
const SMALL_DEFICIT: f32 = 4.0;
const DOUBLINGS_PER_POINT: f32 = 0.045;
const MOST_DOUBLINGS: f32 = 2.75;
/// The advantage rises in these steps until the net sees this chance of winning. KataGo keeps that
/// chance between 5% and 25%.
const DOUBLING_STEP: f32 = 0.5;
const HOPE: f32 = 0.1;

/// A batch is chosen blind to its own results. A search of fewer playouts than this is better
/// served by choosing each well than by finishing sooner.
const FEWEST_BATCHED: u64 = 200;

/// Black's playout doubling advantage for a search.
pub fn advantage(net: &NetEvaluator, setup: &Setup, options: &NetOptions) -> f32 {
    let go = &setup.go;
    if !net.service.net().takes_an_advantage() {
        return 0.0;
    } else if options.advantage != 0.0 {
        return options.advantage * options.advantaged.unwrap_or(go.to_move()).sign() as f32;
    } else if options.catches_up != Some(Colour::White)
        || go.handicap() < 2
        || setup.is_for_points()
    {
        return 0.0;
    }
    // A point is more on a smaller board.
    let scale = (361.0 / go.size().area() as f32).powf(0.75);
    let deficit = STONE * (go.handicap() - 1) as f32 + EVEN_KOMI - go.white_bonus() as f32;
    let most = (DOUBLINGS_PER_POINT * (deficit * scale - SMALL_DEFICIT)).clamp(0.0, MOST_DOUBLINGS);
    let has_hope = |doublings: &f32| {
        let value = NetState::new(net, setup, options, -doublings).evaluate().value;
        if go.to_move() == Colour::White { value } else { -value }.winrate() >= HOPE
    };
    let steps = (0..).map(|step| step as f32 * DOUBLING_STEP);
    -steps.take_while(|&doublings| doublings < most).find(has_hope).unwrap_or(most)
}

/// Searches from `state` among the actions to which `class` gives one, or all if there are none.
pub fn run(
    search: &mut GraphSearch,
    (setup, mut state): (&Setup, NetState),
    class: &dyn Fn(Action) -> Option<u8>,
    limits: &Limits,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let (priors, mut evaluation) = (FxHashMap::from_iter(state.policy()), state.evaluate());
    let (options, seat) = (&mut evaluation.options, setup.go.to_move().into());
    if options.iter().any(|option| class(option.0).is_some() && limits.permits(seat, option.0)) {
        options.retain(|option| class(option.0).is_some());
    }
    let keeps_options =
        |mirror: &Mirror| priors.keys().all(|&it| priors.contains_key(&mirror.action(it)));
    let mirrors = Mirror::keeping(setup.go.position()).filter(keeps_options);
    let mirrors = Vec::from_iter(mirrors.take(if limits.restrictions.is_empty() { 8 } else { 1 }));
    let images = Images { mirrors, priors };
    images.merge(options);
    let is_long = limits.playouts.is_none_or(|playouts| playouts >= FEWEST_BATCHED);
    let root = Root {
        evaluation,
        goal: if setup.is_for_points() { Goal::Points } else { Goal::Win },
        batch: if is_long { state.batch() } else { 1 },
        state,
        class: &|action| class(action).unwrap_or_default(),
    };
    let report = search.run(&root, limits, &mut |report| progress(&images.unfold(report.clone())));
    images.unfold(report)
}

/// The symmetries of the root, and the net's prior for each of its actions.
struct Images {
    mirrors: Vec<Mirror>,
    priors: FxHashMap<Action, f32>,
}

impl Images {
    /// The other actions that are as good as `action` by symmetry, each with a mirror that gives it.
    fn of(&self, action: Action) -> Vec<(Action, Mirror)> {
        let images = self.mirrors.iter().map(|&mirror| (mirror.action(action), mirror));
        let mut images = Vec::from_iter(images.filter(|image| image.0 != action));
        images.sort_by_key(|image| image.0);
        images.dedup_by_key(|image| image.0);
        images
    }

    /// Leaves one option of each set of images, with the weight of all.
    fn merge(&self, options: &mut Vec<(Action, f32)>) {
        options.retain_mut(|(action, weight)| {
            let images = self.of(*action);
            *weight += images.iter().map(|image| self.priors[&image.0]).sum::<f32>();
            images.iter().all(|image| image.0 < *action)
        });
    }

    /// Follows each candidate with its images, and gives all of them the net's priors.
    fn unfold(&self, mut report: Report) -> Report {
        for searched in std::mem::take(&mut report.candidates) {
            let action = searched.action;
            report.candidates.push(Candidate { prior: self.priors[&action], ..searched });
            let original = report.candidates.len() - 1;
            for (image, mirror) in self.of(action) {
                let (prior, image_of) = (self.priors[&image], Some(action));
                let mirrored = mirror.candidate(&report.candidates[original]);
                report.candidates.push(Candidate { prior, image_of, ..mirrored });
                let owners = report.owners_by_move.get(&action).map(|owners| mirror.owners(owners));
                report.owners_by_move.extend(owners.map(|owners| (image, owners)));
            }
        }
        let sources = Vec::from_iter(self.mirrors.iter().map(|mirror| mirror.sources()));
        let mean = |place: usize| {
            sources.iter().map(|from| report.ownership[from[place]]).sum::<f32>()
                / sources.len() as f32
        };
        Report { ownership: (0..report.ownership.len()).map(mean).collect(), ..report }
    }
}
