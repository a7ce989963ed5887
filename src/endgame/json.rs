//! An analysis as JSON, as `docs/endgames.md` describes it.

use super::exact::{Kos, Value};
use super::{Analysis, Certainty, Entry, Play};
use crate::board::{Colour, Point, Points};
use crate::cgt::{Rational, Side, Thermograph};
use crate::game::Game;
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
        let certainty = self.certainty();
        let show = |value: Option<Rational>| value.map(|value| certainty.show(value));
        let mut play = match &self.play {
            Ok(play) => self.play_json(play),
            Err(halt) => {
                json!({"value": null, "best": [], "certainty": null, "reason": halt.to_string()})
            }
        };
        play["vetoed"] = self.vetoed.map(|choice| self.game.action_name(choice.action)).into();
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
            "net_score": self.net_lead.map(|lead| format!("{lead:.2}")),
            "temperature": show(self.temperature()),
            "ambient_temperature": self.ambient.map(|ambient| format!("{ambient:.2}")),
            "count": show(self.count),
            "forecast": show(self.forecast),
            "coupons": texts(self.game.stack().iter()),
            "play": play,
        })
    }

    fn region(&self, entry: &Entry, value: &Value) -> Json {
        let show = |number| value.certainty.show(number);
        let komaster = value.komaster().map(|both| {
            by_colour(|colour| {
                let (mean, temperature) = (both[colour].mean(), both[colour].temperature());
                json!({"mean": mean.to_string(), "temperature": temperature.to_string()})
            })
        });
        json!({
            "letter": entry.letter,
            "points": self.vertices(entry.region.points),
            "mean": show(value.thermograph.mean()),
            "temperature": show(value.thermograph.temperature()),
            "swing": value.swing().map(show),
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
                Kos::Hyperactive(_) => "hyperactive",
                Kos::Unknown => "unknown",
            },
            "komaster": komaster,
            "worth_playing_at": self.worth_playing_at(value).map(|coupon| coupon.to_string()),
            "thermograph": walls(&value.thermograph, value.certainty),
            "certainty": value.certainty.name(),
        })
    }

    fn play_json(&self, play: &Play) -> Json {
        let name = |action| self.game.action_name(action);
        let alternatives = play.alternatives.iter().map(
            |other| json!({"action": name(other.action), "loss": play.certainty.show(other.loss)}),
        );
        let line = play.line.iter().map(|step| {
            let top = step.top.map(|coupon| coupon.to_string());
            json!({"colour": step.colour.letter(), "action": name(step.action), "top_coupon": top})
        });
        json!({
            "value": play.value.ok().map(|value| play.certainty.show(value)),
            "best": play.best.iter().map(|&action| name(action)).collect::<Vec<_>>(),
            "certainty": play.value.ok().map(|_| play.certainty.name()),
            "reason": play.value.err().map(|halt| halt.to_string()),
            "safe": play.safe.map(name),
            "bounds": play.bounds.map(|bounds| texts(bounds.iter())),
            "alternatives": alternatives.collect::<Vec<_>>(),
            "line": line.collect::<Vec<_>>(),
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
