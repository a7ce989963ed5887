//! An analysis as JSON, as `docs/endgames.md` describes it.

use super::exact::{Export, Kos, Value};
use super::{Analysis, Certainty, Play, Step, ValuedRegion};
use crate::board::{Colour, Point, Points};
use crate::cgt::{Rational, Side, Thermograph};
use serde_json::{Value as Json, json};

const VERSION: u32 = 1;

impl Analysis {
    pub fn json(&self) -> Json {
        let regions = self
            .entries
            .iter()
            .filter_map(|entry| Some(self.region(entry, entry.value.as_ref().ok()?)));
        let unsolved = self.entries.iter().filter_map(|entry| {
            let (reason, points) =
                (entry.value.as_ref().err()?, self.vertices(entry.region.points));
            Some(json!({"letter": entry.letter, "points": points, "reason": reason.to_string()}))
        });
        let groups = self.groups.iter().map(|reading| {
            let results = by_colour(|first| reading.outcome(first).status.name().into());
            json!({"stones": self.vertices(reading.group.stones), "results": results})
        });
        let certainty = self.certainty();
        let show = |value: Option<Rational>| value.map(|value| certainty.show(value));
        let mut play = match &self.play {
            Ok(play) => self.play_json(play),
            Err(halt) => {
                json!({"value": null, "best": [], "certainty": null, "reason": halt.to_string()})
            }
        };
        play["net_choice"] = self.dissent.choice.map(|action| self.action_name(action)).into();
        play["to_move"] = self.game.go().to_move().letter().into();
        json!({
            "version": VERSION,
            "regions": regions.collect::<Vec<_>>(),
            "unsolved": unsolved.collect::<Vec<_>>(),
            "assumed_alive": self.vertices(self.layout.assumed),
            "assumed_dead": self.vertices(self.dead),
            "certainty": certainty.name(),
            "scoring": if self.is_by_area() { "area" } else { "territory" },
            "is_open": self.is_open,
            "net": self.net.as_ref().map(|net| net.name()),
            "net_score": self.net_lead.map(|lead| format!("{:.2}", lead.0)),
            "net_disagrees": self.dissent.score,
            "groups": groups.collect::<Vec<_>>(),
            "labels": Json::from_iter(self.labels.iter().map(|(letter, at)| (letter.to_string(), at.to_string()))),
            "temperature": show(self.temperature()),
            "ambient_temperature": self.ambient.map(|ambient| format!("{ambient:.2}")),
            "count": show(self.count),
            "forecast": show(self.forecast),
            "coupons": texts(self.game.stack().iter()),
            "play": play,
        })
    }

    fn region(&self, entry: &ValuedRegion, value: &Value) -> Json {
        let show = |number| value.certainty.show(number);
        let komaster = value.komaster.as_ref().map(|both| {
            by_colour(|colour| {
                let (mean, temperature) = (both[colour].mean(), both[colour].temperature());
                json!({"mean": show(mean), "temperature": show(temperature)})
            })
        });
        let export = |export: &Export| {
            let winner = export.ko_winner.map(Colour::letter);
            json!({"game": export.game, "chilled": export.chilled, "ko_winner": winner})
        };
        json!({
            "letter": entry.letter,
            "points": self.vertices(entry.region.points),
            "mean": show(value.thermograph.mean()),
            "temperature": show(value.thermograph.temperature()),
            "swing": entry.swing().map(show),
            "words": entry.tradition.map(|it| by_colour(|mover| it.name(mover).into())),
            "outcomes": entry.tradition.map(|it| it.outcomes.0.map(show)),
            "follow_ups": by_colour(|first| {
                json!(value.follow_ups[first].map(|it| json!({"action": it.point.to_string(), "temperature": show(it.gain)})))
            }),
            "exports": value.exports.iter().map(export).collect::<Vec<_>>(),
            "stops": Colour::BOTH.map(|first| show(value.stop(first))),
            "kind": value.kind(),
            "best": by_colour(|colour| json!(texts(value.best[colour].iter()))),
            "lines": by_colour(|first| {
                let step = |(colour, point): &(Colour, Point)| json!({"colour": colour.letter(), "action": point.to_string()});
                value.lines[first].iter().map(step).collect()
            }),
            "range": value.range.map(|range| json!({"mean": range.mean.map(show), "temperature": range.temperature.map(show)})),
            "chilled": value.chilled,
            "kos": match value.kos {
                Kos::Harmless => "harmless",
                Kos::Placid => "placid",
                Kos::Hyperactive => "hyperactive",
                Kos::Unknown => "unknown",
            },
            "komaster": komaster,
            "worth_playing_at": self.worth_playing_at(value).map(|coupon| coupon.to_string()),
            "thermograph": walls(&value.thermograph, value.certainty),
            "certainty": value.certainty.name(),
        })
    }

    fn play_json(&self, play: &Play) -> Json {
        let name = |action| self.action_name(action);
        let alternatives = play.alternatives.iter().map(
            |other| json!({"action": name(other.action), "loss": play.certainty.show(other.loss)}),
        );
        let step = |step: &Step| {
            let top = step.top.map(|coupon| coupon.to_string());
            json!({"colour": step.colour.letter(), "action": name(step.action), "top_coupon": top})
        };
        let trial = play.trial.as_ref().map(|trial| {
            let (loss, line) = (trial.certainty.show(trial.loss), Vec::from_iter(trial.line.iter().map(step)));
            json!({"action": name(trial.action), "loss": loss, "certainty": trial.certainty.name(), "line": line})
        });
        json!({
            "value": play.value.ok().map(|value| play.certainty.show(value)),
            "best": play.best.iter().map(|&action| name(action)).collect::<Vec<_>>(),
            "certainty": play.value.ok().map(|_| play.certainty.name()),
            "reason": play.value.err().map(|halt| halt.to_string()),
            "safe": play.safe.map(name),
            "bounds": play.bounds.map(|bounds| texts(bounds.iter())),
            "alternatives": alternatives.collect::<Vec<_>>(),
            "range": play.range.map(|range| range.map(|end| play.certainty.show(end))),
            "tried": trial,
            "line": play.line.iter().map(step).collect::<Vec<_>>(),
            "line_is_whole": play.line_is_whole,
        })
    }

    fn vertices(&self, points: Points) -> Vec<String> {
        texts(points.iter())
    }
}

fn texts(items: impl Iterator<Item = impl ToString>) -> Vec<String> {
    items.map(|item| item.to_string()).collect()
}

fn by_colour(of: impl Fn(Colour) -> Json) -> Json {
    json!({"B": of(Colour::Black), "W": of(Colour::White)})
}

fn walls(thermograph: &Thermograph, certainty: Certainty) -> Json {
    by_colour(|first| {
        let corners = thermograph.wall(Side::BOTH[first as usize]).corners().ok();
        let show = |(tax, value)| [certainty.show(tax), certainty.show(value)];
        json!(corners.map(|corners| corners.into_iter().map(show).collect::<Vec<_>>()))
    })
}
