//! A search's report as the protocol's JSON.

use serde_json::{Value, json};

use super::queue::Job;
use super::root::Root;
use crate::board::Size;
use crate::engine::record::spoken_name;
use crate::engine::settings::Viewpoint;
use crate::game::{Action, Known};
use crate::net::NetOutput;
use crate::search::{Candidate, Report};

/// A figure without the false digits that widening it would show.
fn figure(value: f32) -> f64 {
    value.to_string().parse().unwrap_or_default()
}

/// A figure for each point, to four places.
fn map(values: impl Iterator<Item = f32>) -> Value {
    values.map(|value| figure((value * 1e4).round() / 1e4 + 0.0)).collect()
}

/// Where an action stands in a policy.
fn place(size: Size, action: Action) -> usize {
    action.point().map_or(size.area(), |point| size.reading_order(point))
}

/// The replies about one position.
pub struct Replies<'a> {
    pub job: &'a Job,
    pub known: &'a Known,
    pub root: Root,
}

impl Replies<'_> {
    /// 1 if figures are wanted for the player to move, and -1 if for the other.
    fn sign(&self) -> f32 {
        if self.job.query.view == Viewpoint::Of(!self.known.seat().colour()) { -1.0 } else { 1.0 }
    }

    fn share(&self, share: f32) -> f64 {
        figure(if self.sign() < 0.0 { 1.0 - share } else { share })
    }

    fn lead(&self, lead: f32) -> f64 {
        figure(self.sign() * lead + 0.0)
    }

    /// The figures that a move and the position both have.
    fn values(&self, of: &Candidate) -> Value {
        json!({
            "visits": of.visits,
            "weight": figure(of.weight),
            "winrate": self.share(of.winrate),
            "utility": self.lead(of.utility),
            "scoreLead": self.lead(of.score),
            "scoreMean": self.lead(of.score),
            "scoreSelfplay": self.lead(of.selfplay_score),
            "scoreStdev": figure(of.score_stdev),
        })
    }

    fn move_info(&self, report: &Report, candidate: &Candidate, order: usize) -> Value {
        let (query, game) = (&self.job.query, self.known.game());
        let Candidate { action, visits, .. } = *candidate;
        let mut info = self.values(candidate);
        let first = [(action, visits)];
        let line = if candidate.line.is_empty() { &first[..] } else { &candidate.line };
        let steps = line.iter().take(query.line_length);
        // The order follows this value, even where a move leads on fewer visits.
        let selection = report.candidates.iter().skip_while(|other| other.action != action);
        info["move"] = spoken_name(game, action).into();
        info["order"] = order.into();
        info["playSelectionValue"] = selection.map(|other| other.visits).max().into();
        info["prior"] = figure(candidate.prior).into();
        info["lcb"] = self.share(candidate.lcb).into();
        info["utilityLcb"] = self.lead(candidate.utility_lcb).into();
        info["edgeVisits"] = visits.into();
        info["edgeWeight"] = info["weight"].clone();
        if let Some(original) = candidate.image_of {
            info["isSymmetryOf"] = spoken_name(game, original).into();
        }
        info["pv"] = steps.clone().map(|step| spoken_name(game, step.0)).collect();
        if query.includes_line_visits {
            info["pvVisits"] = steps.map(|step| step.1).collect();
            info["pvEdgeVisits"] = info["pvVisits"].clone();
        }
        if let Some(human) = &self.root.human {
            let chance = human.policy[place(game.view(None).size, action)];
            info["humanPrior"] = figure(chance.max(0.0)).into();
        }
        if let Some(owners) = report.owners_by_move.get(&action) {
            if query.includes_move_ownership {
                info["ownership"] = map(owners.means().map(|mean| self.sign() * mean));
            }
            if query.includes_move_deviations {
                info["ownershipStdev"] = map(owners.deviations());
            }
        }
        info
    }

    fn root_info(&self, report: &Report) -> Value {
        let Report { visits, weight, winrate, utility, score, selfplay_score, score_stdev, .. } =
            *report;
        let plain = Candidate::new(Action::PASS, visits, winrate, score);
        let mut info =
            self.values(&Candidate { weight, utility, selfplay_score, score_stdev, ..plain });
        info["currentPlayer"] = self.known.seat().colour().letter().into();
        for (name, hash) in &self.root.hashes {
            info[name] = hash.clone();
        }
        // As in KataGo, what a net does not say is negative.
        let said = |value: Option<f32>| figure(value.unwrap_or(-1.0));
        let stdev = |of: &NetOutput| figure((of.score_square - of.score.powi(2)).max(0.0).sqrt());
        for (net, output) in [("raw", &self.root.raw), ("human", &self.root.human)] {
            let Some(output) = output else { continue };
            info[format!("{net}Winrate")] = self.share(output.winrate()).into();
            info[format!("{net}StWrError")] = (said(output.winloss_error) / 2.0).into();
            info[format!("{net}StScoreError")] = said(output.score_error).into();
        }
        if let Some(raw) = &self.root.raw {
            info["rawLead"] = self.lead(raw.lead).into();
            info["rawScoreSelfplay"] = self.lead(raw.score).into();
            info["rawScoreSelfplayStdev"] = stdev(raw).into();
            info["rawNoResultProb"] = figure(raw.no_result).into();
            info["rawVarTimeLeft"] = said(raw.variance_time).into();
        }
        if let Some(human) = &self.root.human {
            info["humanScoreMean"] = self.lead(human.score).into();
            info["humanScoreStdev"] = stdev(human).into();
        }
        info
    }

    pub fn reply(&self, report: &Report, is_during_search: bool) -> Value {
        let (query, game, seat) = (&self.job.query, self.known.game(), self.known.seat());
        // Where nothing is allowed, the search looks at everything.
        let allowed = report.candidates.iter().filter(|it| query.limits.permits(seat, it.action));
        let shown = allowed.enumerate().filter(|(order, it)| *order == 0 || it.visits > 0);
        let infos = shown.enumerate().map(|(order, (_, it))| self.move_info(report, it, order));
        let mut reply = json!({
            "id": query.id,
            "turnNumber": self.job.turn,
            "isDuringSearch": is_during_search,
            "rootInfo": self.root_info(report),
            "moveInfos": infos.collect::<Value>(),
        });
        if query.includes_ownership && !report.ownership.is_empty() {
            reply["ownership"] = map(report.ownership.iter().map(|owner| self.sign() * owner));
        }
        if query.includes_deviations && !report.owners_by_move.is_empty() {
            reply["ownershipStdev"] = map(report.owners().deviations());
        }
        if let Some(policy) = &self.root.policy {
            let size = game.view(Some(seat)).size;
            let mut shares = vec![-1.0; size.area() + 1];
            let legal = game.actions(seat).into_iter().map(|action| (action, 0.0));
            for (action, share) in legal.chain(policy.iter().copied()) {
                shares[place(size, action)] = figure(share);
            }
            reply["policy"] = shares.into();
            if let Some(human) = &self.root.human {
                reply["humanPolicy"] = human.policy.iter().map(|&share| figure(share)).collect();
            }
        }
        reply
    }
}
