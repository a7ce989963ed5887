//! The options of the analyze commands, and the `info` lines that they stream.

use std::fmt::Write;
use std::time::Duration;

use super::Fault;
use super::words::{self, Usage};
use crate::engine::Engine;
use crate::engine::record::spoken_name;
use crate::engine::settings::{Viewpoint, flag};
use crate::game::{Action, Game, Seat};
use crate::search::{Candidate, Report, Restriction};
use crate::text::excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    LeelaZero,
    KataGo,
}

pub struct Request {
    dialect: Dialect,
    pub seat: Seat,
    pub interval: Option<Duration>,
    pub restrictions: Vec<Restriction>,
    /// Whether the figures are for the opponent of `seat`.
    is_turned: bool,
    min_moves: usize,
    max_moves: usize,
    /// Those of the [`SWITCHES`] that are on.
    switches: Vec<&'static str>,
}

/// What else a client may ask to be shown.
const SWITCHES: [&str; 8] = [
    "ownership",
    "ownershipStdev",
    "movesOwnership",
    "movesOwnershipStdev",
    "rootInfo",
    "pvVisits",
    "pvEdgeVisits",
    "noResultValue",
];

impl Request {
    pub fn parse(engine: &Engine, dialect: Dialect, words: &[&str]) -> Result<Self, Fault> {
        let mut words = words.iter().copied().peekable();
        let seat = words.next_if(|word| engine.seat(word).is_some());
        let seat = seat.map_or(Ok(engine.seat_to_move()), |word| words::seat(engine, word))?;
        let interval = words.next_if(|word| word.parse::<f64>().is_ok());
        let mut request = Self {
            dialect,
            seat,
            interval: interval.map_or(Ok(None), centiseconds)?,
            restrictions: Vec::new(),
            is_turned: engine.settings.view == Some(Viewpoint::Of(!seat.colour())),
            min_moves: 0,
            max_moves: usize::MAX,
            switches: Vec::new(),
        };
        while let Some(key) = words.next() {
            let mut value = || words.next().ok_or(Usage);
            match key {
                "interval" => request.interval = centiseconds(value()?)?,
                "minmoves" => request.min_moves = words::whole(value()?)?,
                "maxmoves" => request.max_moves = words::whole::<usize>(value()?)?.max(1),
                "avoid" | "allow" => request.restrictions.push(Restriction {
                    seat: words::seat(engine, value()?)?,
                    actions: actions(engine.game(), value()?)?,
                    allow: key == "allow",
                    depth: words::whole(value()?)?,
                }),
                _ => {
                    let switch = SWITCHES.into_iter().find(|&switch| switch == key);
                    let switch = switch
                        .ok_or_else(|| format!("unknown color or option {:?}", excerpt(key)))?;
                    request.switches.retain(|&other| other != switch);
                    request.switches.extend(flag(value()?)?.then_some(switch));
                }
            }
        }
        Ok(request)
    }

    fn shows(&self, switch: &str) -> bool {
        self.switches.contains(&switch)
    }

    /// Whether the search must keep the ownership below each move.
    pub fn maps_moves(&self) -> bool {
        ["ownershipStdev", "movesOwnership", "movesOwnershipStdev"].iter().any(|it| self.shows(it))
    }

    /// Adds a figure for each point, if there are any and they were asked for.
    fn write_map(
        &self,
        line: &mut String,
        switch: &str,
        figures: impl Iterator<Item = f32>,
    ) -> std::fmt::Result {
        let mut figures = figures.peekable();
        if self.shows(switch) && figures.peek().is_some() {
            write!(line, "{switch} ")?;
            figures.try_for_each(|figure| write!(line, "{figure:.3} "))?;
        }
        Ok(())
    }

    /// One report, unless it has no move to show.
    pub fn line(&self, game: &dyn Game, report: &Report) -> Option<String> {
        let mut line = String::new();
        for (order, candidate) in self.shown(report).enumerate() {
            self.write_candidate(&mut line, game, report, candidate, order).ok()?;
        }
        if line.is_empty() {
            return None;
        }
        if self.shows("rootInfo") {
            let Report { visits, weight, score_stdev, .. } = report;
            let (utility, selfplay) = (self.lead(report.utility), self.lead(report.selfplay_score));
            let (winrate, score) = (self.share(report.winrate), self.lead(report.score));
            write!(line, "rootInfo visits {visits} utility {utility:.4} winrate {winrate:.4} ")
                .ok()?;
            write!(line, "scoreMean {score:.2} scoreStdev {score_stdev:.2} ").ok()?;
            write!(line, "scoreLead {score:.2} scoreSelfplay {selfplay:.2} weight {weight:.2} ")
                .ok()?;
        }
        self.write_map(&mut line, "ownership", report.ownership.iter().map(|&it| self.lead(it)))
            .ok()?;
        self.write_map(&mut line, "ownershipStdev", report.owners().deviations()).ok()?;
        line.pop();
        Some(line)
    }

    fn share(&self, share: f32) -> f32 {
        if self.is_turned { 1.0 - share } else { share }.clamp(0.0, 1.0)
    }

    fn lead(&self, lead: f32) -> f32 {
        if self.is_turned { 0.0 - lead } else { lead }
    }

    /// Sabaki graphs the best value of any candidate, so one that leads by a few lucky visits is
    /// held back until it has more.
    fn shown<'a>(&self, report: &'a Report) -> impl Iterator<Item = &'a Candidate> {
        let least = self.min_moves.max(1);
        let is_sound = |candidate: &Candidate| {
            let best = &report.candidates[0];
            let is_lucky = candidate.winrate > best.winrate && candidate.visits * 10 < best.visits;
            candidate.visits > 0 && !is_lucky
        };
        let ranked = report.candidates.iter().enumerate();
        let shown = ranked.filter(move |(rank, candidate)| *rank < least || is_sound(candidate));
        shown.map(|(_, candidate)| candidate).take(self.max_moves)
    }

    fn write_candidate(
        &self,
        line: &mut String,
        game: &dyn Game,
        report: &Report,
        candidate: &Candidate,
        order: usize,
    ) -> std::fmt::Result {
        let name = |action| spoken_name(game, action).replace(' ', "_");
        let Candidate { action, visits, prior, .. } = *candidate;
        let [winrate, lcb] = [candidate.winrate, candidate.lcb].map(|share| self.share(share));
        let score = self.lead(candidate.score);
        write!(line, "info move {} visits {visits} ", name(action))?;
        if self.dialect == Dialect::KataGo {
            let Candidate { weight, no_result, score_stdev, .. } = candidate;
            let [utility, utility_lcb, selfplay] =
                [candidate.utility, candidate.utility_lcb, candidate.selfplay_score]
                    .map(|it| self.lead(it));
            write!(line, "winrate {winrate:.4} scoreMean {score:.2} scoreStdev {score_stdev:.2} ")?;
            write!(line, "scoreLead {score:.2} scoreSelfplay {selfplay:.2} ")?;
            if self.shows("noResultValue") {
                write!(line, "noResultValue {no_result:.4} ")?;
            }
            write!(line, "prior {prior:.6} lcb {lcb:.4} edgeVisits {visits} ")?;
            write!(line, "utility {utility:.4} utilityLcb {utility_lcb:.4} weight {weight:.2} ")?;
            if let Some(original) = candidate.image_of {
                write!(line, "isSymmetryOf {} ", name(original))?;
            }
        } else {
            let [winrate, prior, lcb] = [winrate, prior, lcb].map(|x| (x * 1e4).round() as u32);
            write!(line, "winrate {winrate} scoreMean {score:.2} prior {prior} lcb {lcb} ")?;
        }
        let first = [(action, visits)];
        let steps = if candidate.line.is_empty() { &first[..] } else { &candidate.line };
        write!(line, "order {order} pv ")?;
        steps.iter().try_for_each(|step| write!(line, "{} ", name(step.0)))?;
        for switch in ["pvVisits", "pvEdgeVisits"].into_iter().filter(|it| self.shows(it)) {
            write!(line, "{switch} ")?;
            steps.iter().try_for_each(|step| write!(line, "{} ", step.1))?;
        }
        if let Some(owners) = report.owners_by_move.get(&action) {
            self.write_map(line, "movesOwnership", owners.means().map(|it| self.lead(it)))?;
            self.write_map(line, "movesOwnershipStdev", owners.deviations())?;
        }
        Ok(())
    }
}

/// An interval, where 0 means that none is asked for.
fn centiseconds(word: &str) -> Result<Option<Duration>, Fault> {
    let count = words::number(word)?;
    if count < 0.0 {
        return Err("syntax error: the interval is negative".into());
    }
    Ok((count > 0.0).then(|| Duration::from_secs_f64(count.clamp(1.0, 1e9) / 100.0)))
}

fn actions(game: &dyn Game, list: &str) -> Result<Vec<Action>, Fault> {
    let names = list.split(',').filter(|name| !name.is_empty() && *name != "resign");
    Ok(names.map(|name| game.parse_action(&name.replace('_', " "))).collect::<Result<_, _>>()?)
}
