//! A reviewed game as SVG charts over its moves: the temperature, the score and the points lost.
//!
//! Each move has a strip with its number in `data-move` and its figures as a tooltip. A review that
//! is not yet whole leaves room for the moves to come.

use super::escape;
use crate::board::Colour;
use crate::review::{Review, ReviewedMove, action_name};

/// The widths of a chart for a desktop, and for a phone or a side panel.
pub const WIDE: f32 = 760.0;
pub const NARROW: f32 = 380.0;
const HEIGHT: f32 = 200.0;
const LEFT: f32 = 44.0;
const RIGHT_MARGIN: f32 = 12.0;
const TOP: f32 = 30.0;
const FLOOR: f32 = HEIGHT - 24.0;
/// Black's and White's, as in thermographs.
const INKS: [&str; 2] = ["#2b6fd6", "#d9480f"];
const HEAT: &str = "#c2255c";
const COUPON: &str = "#2f9e44";

/// The score, the losses and the temperature.
pub fn all(review: &Review, width: f32) -> [String; 3] {
    [score, losses, temperature].map(|draw| draw(review, width))
}

/// The ambient temperature, over the cost of passing that it is taken from, and any top coupon.
fn temperature(review: &Review, width: f32) -> String {
    let heights = review.moves.iter().flat_map(|it| [Some(1.15 * it.temperature), it.top_coupon]);
    let mut chart =
        Chart::new((review, width), "Temperature", heights.flatten(), |tick| tick.to_string());
    let shown = review.moves.iter().filter(|it| it.cost_of_passing <= chart.high);
    let dots: String =
        shown.map(|it| format!("M{}h0", chart.at(it.number, it.cost_of_passing))).collect();
    chart.body += &format!(
        "<path d=\"{dots}\" stroke=\"currentColor\" stroke-width=\"3\" stroke-linecap=\"round\" \
         opacity=\"0.25\"/>\n"
    );
    let mut keys = vec![("ambient", HEAT), ("cost of passing", "currentColor")];
    if review.moves.iter().any(|it| it.top_coupon.is_some()) {
        chart.line(|it| it.top_coupon.unwrap_or(0.0), COUPON);
        keys.push(("top coupon", COUPON));
    }
    chart.line(|it| it.temperature, HEAT);
    chart.finish(&keys)
}

/// The expected result after each move.
fn score(review: &Review, width: f32) -> String {
    let heights = review.moves.iter().map(|it| it.score.0).chain([-2.0, 2.0]);
    let mut chart = Chart::new((review, width), "Score", heights, |tick| match tick {
        0.0 => "0".into(),
        ..0.0 => format!("W+{}", -tick),
        _ => format!("B+{tick}"),
    });
    for colour in Colour::BOTH {
        let sign = colour.sign() as f32;
        let edge = chart.points(|it| sign * it.score.seen_by(colour).max(0.0));
        let start = review.numbers.start;
        let (first, last) = (
            chart.at(start, 0.0),
            chart.at(review.moves.last().map_or(start, |it| it.number), 0.0),
        );
        let ink = INKS[colour as usize];
        chart.body += &format!(
            "<polygon points=\"{first} {edge} {last}\" fill=\"{ink}\" opacity=\"0.25\"/>\n"
        );
    }
    chart.line(|it| it.score.0, "currentColor");
    chart.finish(&[("Black leads", INKS[0]), ("White leads", INKS[1])])
}

/// What each move lost: Black's above the line and White's below. Mistakes are in full colour.
fn losses(review: &Review, width: f32) -> String {
    let height = |it: &ReviewedMove| it.lost * it.colour.sign() as f32;
    let heights = review.moves.iter().map(height).chain([-1.0, 1.0]);
    let mut chart =
        Chart::new((review, width), "Points lost", heights, |tick| tick.abs().to_string());
    let thickness = (1.4 * chart.pitch()).min(12.0);
    for (colour, ink) in Colour::BOTH.into_iter().zip(INKS) {
        for (is_mistake, opacity) in [(false, 0.35), (true, 1.0)] {
            let own = review.moves.iter().filter(|it| it.colour == colour && it.lost > 0.0);
            let bar = |it: &ReviewedMove| {
                format!("M{}V{:.1}", chart.at(it.number, 0.0), chart.y(height(it)))
            };
            let bars: String = own.filter(|it| it.is_mistake() == is_mistake).map(bar).collect();
            chart.body += &format!(
                "<path d=\"{bars}\" stroke=\"{ink}\" stroke-width=\"{thickness:.1}\" \
                 opacity=\"{opacity}\"/>\n"
            );
        }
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
    width: f32,
    title: &'a str,
    low: f32,
    high: f32,
    body: String,
}

impl<'a> Chart<'a> {
    /// The axes for 0 and `heights`, with the endgame shaded.
    fn new(
        (review, width): (&'a Review, f32),
        title: &'a str,
        heights: impl Iterator<Item = f32>,
        label: impl Fn(f32) -> String,
    ) -> Self {
        let (low, high) = heights.fold((0f32, 1f32), |(low, high), it| (low.min(it), high.max(it)));
        let rise = step(high - low, 5.0);
        let (low, high) = ((low / rise).floor(), (high / rise).ceil());
        let mut chart =
            Self { review, width, title, low: low * rise, high: high * rise, body: String::new() };
        let right = chart.right();
        if let Some(first) = review.endgame().first() {
            let x = chart.x(first.number) - chart.pitch() / 2.0;
            let (width, height) = (right - x, FLOOR - TOP);
            chart.body += &format!(
                "<rect x=\"{x:.1}\" y=\"{TOP}\" width=\"{width:.1}\" height=\"{height}\" \
                 opacity=\"0.06\"/>\n"
            );
            if width > 60.0 {
                chart.text(
                    right - 4.0,
                    TOP + 13.0,
                    "text-anchor=\"end\" opacity=\"0.6\"",
                    "endgame",
                );
            }
        }
        for tick in (0..=(high - low).min(20.0) as u32).map(|tick| (low + tick as f32) * rise) {
            let (y, opacity) = (chart.y(tick), if tick == 0.0 { 0.7 } else { 0.15 });
            chart.body += &format!(
                "<path d=\"M{LEFT} {y:.1}H{right}\" stroke=\"currentColor\" opacity=\"{opacity}\"/>"
            );
            chart.text(LEFT - 6.0, y + 4.0, "text-anchor=\"end\"", &label(tick));
        }
        let stride = step(review.numbers.len() as f32, width / 55.0) as usize;
        for number in review.numbers.clone().filter(|number| number % stride == 0) {
            chart.text(
                chart.x(number),
                FLOOR + 16.0,
                "text-anchor=\"middle\"",
                &number.to_string(),
            );
        }
        chart
    }

    fn right(&self) -> f32 {
        self.width - RIGHT_MARGIN
    }

    /// The width of one move.
    fn pitch(&self) -> f32 {
        (self.right() - LEFT) / self.review.numbers.len().max(1) as f32
    }

    fn x(&self, number: usize) -> f32 {
        LEFT + ((number - self.review.numbers.start) as f32 + 0.5) * self.pitch()
    }

    fn y(&self, value: f32) -> f32 {
        FLOOR - (value - self.low) / (self.high - self.low) * (FLOOR - TOP)
    }

    fn at(&self, number: usize, value: f32) -> String {
        format!("{:.1},{:.1}", self.x(number), self.y(value))
    }

    fn points(&self, value: impl Fn(&ReviewedMove) -> f32) -> String {
        let points = self.review.moves.iter().map(|it| self.at(it.number, value(it)));
        points.collect::<Vec<_>>().join(" ")
    }

    fn line(&mut self, value: impl Fn(&ReviewedMove) -> f32, ink: &str) {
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
            |(name, ink): &(&str, &str)| format!("<tspan dx=\"10\" fill=\"{ink}\">{name}</tspan>");
        let keys: String = keys.iter().map(key).collect();
        let (pitch, height) = (self.pitch(), FLOOR - TOP);
        let strip = |it: &ReviewedMove| {
            format!(
                "<rect data-move=\"{}\" x=\"{:.1}\" y=\"{TOP}\" width=\"{pitch:.1}\" \
                 height=\"{height}\"><title>{}</title></rect>\n",
                it.number,
                self.x(it.number) - pitch / 2.0,
                tooltip(it)
            )
        };
        let strips: String = self.review.moves.iter().map(strip).collect();
        let right = self.right();
        let Self { width, title, body, .. } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" viewBox=\"0 0 {width} {HEIGHT}\" \
             width=\"{width}\" height=\"{HEIGHT}\" role=\"img\" aria-label=\"{title}, move by move\" \
             font-family=\"sans-serif\" font-size=\"11\" fill=\"currentColor\">\n\
             <text x=\"4\" y=\"18\" font-size=\"13\" font-weight=\"bold\">{title}</text>\n\
             <text x=\"{right}\" y=\"18\" text-anchor=\"end\">{keys}</text>\n\
             {body}<g fill-opacity=\"0\">\n{strips}</g>\n</svg>\n"
        )
    }
}

fn tooltip(it: &ReviewedMove) -> String {
    let ReviewedMove { number, colour, temperature, .. } = it;
    let (played, score) = (action_name(it.played), it.score);
    let loss = it.better.first().filter(|_| it.is_clear());
    let loss = loss.map(|&better| format!(", lost {} to {}", it.loss_text(), action_name(better)));
    let loss = loss.unwrap_or_default();
    format!("{number}. {colour} {played}: {score}, temperature {temperature:.1}{loss}")
}
