//! A reviewed game as SVG charts over its moves: the temperature, the score and the points lost.
//!
//! Each move has a strip with its number in `data-move` and its figures as a tooltip. A review that
//! is not yet whole leaves room for the moves to come.

use super::escape;
use crate::board::Colour;
use crate::review::{Review, Verdict, action_name, lead_text};

const WIDTH: f32 = 760.0;
const HEIGHT: f32 = 200.0;
const LEFT: f32 = 52.0;
const RIGHT: f32 = WIDTH - 14.0;
const TOP: f32 = 30.0;
const FLOOR: f32 = HEIGHT - 24.0;
/// Black's and White's, as in thermographs.
const INKS: [&str; 2] = ["#2b6fd6", "#d9480f"];
const HEAT: &str = "#c2255c";
const COUPON: &str = "#2f9e44";

/// The ambient temperature, over the cost of passing that it is taken from, and any top coupon.
pub fn temperature(review: &Review) -> String {
    let heights = review.moves.iter().flat_map(|it| [Some(1.15 * it.temperature), it.top_coupon]);
    let mut chart = Chart::new(review, "Temperature", heights.flatten(), |tick| tick.to_string());
    let shown = review.moves.iter().filter(|it| it.cost_of_passing <= chart.high);
    let dots: String =
        shown.map(|it| format!("M{}h0", chart.at(it.number, it.cost_of_passing))).collect();
    chart.body += &format!(
        "<path d=\"{dots}\" stroke=\"currentColor\" stroke-width=\"3\" stroke-linecap=\"round\" \
         opacity=\"0.25\"/>\n"
    );
    let mut keys = vec![("ambient", HEAT), ("cost of passing (dots)", "currentColor")];
    if review.moves.iter().any(|it| it.top_coupon.is_some()) {
        chart.line(|it| it.top_coupon.unwrap_or(0.0), COUPON);
        keys.push(("top coupon", COUPON));
    }
    chart.line(|it| it.temperature, HEAT);
    chart.finish(&keys)
}

/// The expected result after each move.
pub fn score(review: &Review) -> String {
    let heights = review.moves.iter().map(|it| it.score).chain([-2.0, 2.0]);
    let mut chart = Chart::new(review, "Score", heights, |tick| match tick {
        0.0 => "0".into(),
        ..0.0 => format!("W+{}", -tick),
        _ => format!("B+{tick}"),
    });
    for colour in Colour::BOTH {
        let sign = colour.sign() as f32;
        let edge = chart.points(|it| sign * (sign * it.score).max(0.0));
        let (first, last) = (chart.at(1, 0.0), chart.at(review.moves.len().max(1), 0.0));
        let ink = INKS[colour as usize];
        chart.body += &format!(
            "<polygon points=\"{first} {edge} {last}\" fill=\"{ink}\" opacity=\"0.25\"/>\n"
        );
    }
    chart.line(|it| it.score, "currentColor");
    chart.finish(&[("Black leads", INKS[0]), ("White leads", INKS[1])])
}

/// What each move lost: Black's above the line and White's below.
pub fn losses(review: &Review) -> String {
    let height = |it: &Verdict| it.lost * it.colour.sign() as f32;
    let heights = review.moves.iter().map(height).chain([-1.0, 1.0]);
    let mut chart = Chart::new(review, "Points lost", heights, |tick| tick.abs().to_string());
    let width = (1.4 * chart.pitch()).min(12.0);
    for (colour, ink) in Colour::BOTH.into_iter().zip(INKS) {
        let own = review.moves.iter().filter(|it| it.colour == colour && it.lost > 0.0);
        let bar =
            |it: &Verdict| format!("M{}V{:.1}", chart.at(it.number, 0.0), chart.y(height(it)));
        let bars: String = own.map(bar).collect();
        chart.body +=
            &format!("<path d=\"{bars}\" stroke=\"{ink}\" stroke-width=\"{width:.1}\"/>\n");
    }
    chart.finish(&[("by Black", INKS[0]), ("by White", INKS[1])])
}

/// A round step of 1 or more that parts `span` into at most about `count`.
fn step(span: f32, count: f32) -> f32 {
    let rough = (span / count).max(1.0);
    let power = 10f32.powf(rough.log10().floor());
    [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough).unwrap_or(10.0) * power
}

struct Chart<'a> {
    review: &'a Review,
    title: &'a str,
    low: f32,
    high: f32,
    body: String,
}

impl<'a> Chart<'a> {
    /// The axes for 0 and `heights`, with the endgame shaded.
    fn new(
        review: &'a Review,
        title: &'a str,
        heights: impl Iterator<Item = f32>,
        label: impl Fn(f32) -> String,
    ) -> Self {
        let (low, high) = heights.fold((0f32, 1f32), |(low, high), it| (low.min(it), high.max(it)));
        let rise = step(high - low, 5.0);
        let (low, high) = ((low / rise).floor(), (high / rise).ceil());
        let mut chart =
            Self { review, title, low: low * rise, high: high * rise, body: String::new() };
        if let Some(first) = review.endgame().first() {
            let x = chart.x(first.number) - chart.pitch() / 2.0;
            let (width, height) = (RIGHT - x, FLOOR - TOP);
            chart.body += &format!(
                "<rect x=\"{x:.1}\" y=\"{TOP}\" width=\"{width:.1}\" height=\"{height}\" \
                 opacity=\"0.06\"/>\n"
            );
            if width > 60.0 {
                chart.text(
                    RIGHT - 4.0,
                    TOP + 13.0,
                    "text-anchor=\"end\" opacity=\"0.6\"",
                    "endgame",
                );
            }
        }
        for tick in (0..=(high - low).min(20.0) as u32).map(|tick| (low + tick as f32) * rise) {
            let (y, opacity) = (chart.y(tick), if tick == 0.0 { 0.7 } else { 0.15 });
            chart.body += &format!(
                "<path d=\"M{LEFT} {y:.1}H{RIGHT}\" stroke=\"currentColor\" opacity=\"{opacity}\"/>"
            );
            chart.text(LEFT - 6.0, y + 4.0, "text-anchor=\"end\"", &label(tick));
        }
        let stride = step(review.length as f32, 14.0) as usize;
        for number in (stride..=review.length).step_by(stride) {
            chart.text(
                chart.x(number),
                FLOOR + 16.0,
                "text-anchor=\"middle\"",
                &number.to_string(),
            );
        }
        chart
    }

    /// The width of one move.
    fn pitch(&self) -> f32 {
        (RIGHT - LEFT) / self.review.length.max(1) as f32
    }

    fn x(&self, number: usize) -> f32 {
        LEFT + (number as f32 - 0.5) * self.pitch()
    }

    fn y(&self, value: f32) -> f32 {
        FLOOR - (value - self.low) / (self.high - self.low) * (FLOOR - TOP)
    }

    fn at(&self, number: usize, value: f32) -> String {
        format!("{:.1},{:.1}", self.x(number), self.y(value))
    }

    fn points(&self, value: impl Fn(&Verdict) -> f32) -> String {
        let points = self.review.moves.iter().map(|it| self.at(it.number, value(it)));
        points.collect::<Vec<_>>().join(" ")
    }

    fn line(&mut self, value: impl Fn(&Verdict) -> f32, ink: &str) {
        self.body += &format!(
            "<polyline points=\"{}\" fill=\"none\" stroke=\"{ink}\" stroke-width=\"2\" \
             stroke-linejoin=\"round\"/>\n",
            self.points(value)
        );
    }

    fn text(&mut self, x: f32, y: f32, style: &str, text: &str) {
        self.body += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{}</text>\n", escape(text));
    }

    fn finish(self, keys: &[(&str, &str)]) -> String {
        let key =
            |(name, ink): &(&str, &str)| format!("<tspan dx=\"14\" fill=\"{ink}\">{name}</tspan>");
        let keys: String = keys.iter().map(key).collect();
        let (pitch, height) = (self.pitch(), FLOOR - TOP);
        let strip = |it: &Verdict| {
            format!(
                "<rect data-move=\"{}\" x=\"{:.1}\" y=\"{TOP}\" width=\"{pitch:.1}\" \
                 height=\"{height}\"><title>{}</title></rect>\n",
                it.number,
                self.x(it.number) - pitch / 2.0,
                tooltip(it)
            )
        };
        let strips: String = self.review.moves.iter().map(strip).collect();
        let Self { title, body, .. } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" viewBox=\"0 0 {WIDTH} {HEIGHT}\" \
             width=\"{WIDTH}\" height=\"{HEIGHT}\" role=\"img\" aria-label=\"{title}, move by move\" \
             font-family=\"sans-serif\" font-size=\"11\" fill=\"currentColor\">\n\
             <text x=\"{LEFT}\" y=\"18\" font-size=\"13\" font-weight=\"bold\">{title}</text>\n\
             <text x=\"{RIGHT}\" y=\"18\" text-anchor=\"end\">{keys}</text>\n\
             {body}<g fill-opacity=\"0\">\n{strips}</g>\n</svg>\n"
        )
    }
}

fn tooltip(verdict: &Verdict) -> String {
    let Verdict { number, colour, temperature, lost, .. } = verdict;
    let (played, score) = (action_name(verdict.played), lead_text(verdict.score));
    let loss = verdict.better.first().map(|&it| format!(", lost {lost:.1} to {}", action_name(it)));
    let loss = loss.unwrap_or_default();
    format!("{number}. {colour} {played}: {score}, temperature {temperature:.1}{loss}")
}
