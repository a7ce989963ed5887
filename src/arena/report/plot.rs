//! The report's pictures, as SVG: figures with error bars, and Elo as the games came in.

use super::text::signed;
use crate::arena::summary::Estimate;
use crate::draw::escape;

const WIDTH: f64 = 720.0;

/// Values laid along a stretch of pixels, between round ends.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
    pixels: [f64; 2],
}

impl Axis {
    /// An axis that holds 0 and the finite `values`.
    fn new(values: &[f64], least_span: f64, pixels: [f64; 2]) -> Self {
        let finite = || values.iter().copied().filter(|value| value.is_finite());
        let (low, high) = (finite().fold(0.0, f64::min), finite().fold(0.0, f64::max));
        let rough = (high - low).max(least_span) / 6.0;
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|m| m * power >= rough).unwrap_or(10.0) * power;
        let low = (low / step).floor() * step;
        Self { low, high: ((high / step).ceil() * step).max(low + step), step, pixels }
    }

    /// What lies beyond an end is drawn at it.
    fn place(&self, value: f64) -> f64 {
        let part = ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0);
        self.pixels[0] + part * (self.pixels[1] - self.pixels[0])
    }

    fn ticks(&self) -> impl Iterator<Item = f64> + '_ {
        let count = ((self.high - self.low) / self.step).round() as u32;
        (0..=count).map(|tick| self.low + f64::from(tick) * self.step)
    }
}

fn line(class: &str, [x1, y1, x2, y2]: [f64; 4]) -> String {
    format!(r#"<line class="{class}" x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}"/>"#)
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escape(text))
}

fn dot(x: f64, y: f64) -> String {
    format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="4"/>"#)
}

fn picture(height: f64, title: &str, body: &str) -> String {
    let title = escape(title);
    format!(r#"<svg viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{title}">{body}</svg>"#)
}

/// One figure with its error bar on each row, and a marked line at `par`.
pub fn bars(rows: &[(&str, Estimate)], par: f64, caption: &str) -> String {
    let ends: Vec<f64> = rows.iter().flat_map(|(_, it)| [it.low, it.high]).collect();
    let (axis, bottom) =
        (Axis::new(&ends, 20.0, [200.0, WIDTH - 24.0]), 28.0 * rows.len() as f64 + 8.0);
    let mut body = String::new();
    for tick in axis.ticks() {
        let x = axis.place(tick);
        body += &line("grid", [x, 0.0, x, bottom]);
        body += &label(x, bottom + 16.0, "middle", &format!("{tick:.0}"));
    }
    body += &line("par", [axis.place(par), 0.0, axis.place(par), bottom]);
    for (row, (name, it)) in rows.iter().enumerate() {
        let y = 28.0 * row as f64 + 18.0;
        let cut = if name.chars().count() > 24 { "…" } else { "" };
        body += &label(188.0, y + 4.0, "end", &format!("{name:.24}{cut}"));
        body += &line("mark", [axis.place(it.low), y, axis.place(it.high), y]);
        body += &dot(axis.place(it.value), y);
    }
    body += &label((200.0 + WIDTH - 24.0) / 2.0, bottom + 36.0, "middle", caption);
    picture(bottom + 44.0, caption, &body)
}

/// An Elo difference after each number of games, inside its interval.
pub fn curve(points: &[(u64, Estimate)], caption: &str) -> String {
    let Some(&(games, last)) = points.last() else { return String::new() };
    // The first few games swing wildly, and may leave the picture.
    let settled = &points[points.len() / 8..];
    let ends: Vec<f64> = settled.iter().flat_map(|(_, it)| [it.low, it.value, it.high]).collect();
    let up = Axis::new(&ends, 20.0, [250.0, 30.0]);
    let along = Axis::new(&[games as f64], 6.0, [56.0, WIDTH - 24.0]);
    let mut body = label(56.0, 16.0, "start", caption);
    for tick in up.ticks() {
        let (y, class) = (up.place(tick), if tick == 0.0 { "par" } else { "grid" });
        body += &line(class, [56.0, y, WIDTH - 24.0, y]);
        body += &label(48.0, y + 4.0, "end", &signed(tick, 0));
    }
    for tick in along.ticks() {
        body += &label(along.place(tick), 268.0, "middle", &format!("{tick:.0}"));
    }
    body += &label(WIDTH / 2.0 + 16.0, 288.0, "middle", "games");
    let at =
        |games: u64, elo: f64| format!("{:.1},{:.1} ", along.place(games as f64), up.place(elo));
    let upper = points.iter().map(|(games, it)| at(*games, it.high));
    let band: String = upper.chain(points.iter().rev().map(|(n, it)| at(*n, it.low))).collect();
    let shown = points.iter().filter(|(_, it)| (up.low..=up.high).contains(&it.value));
    let middle: String = shown.map(|(games, it)| at(*games, it.value)).collect();
    body += &format!(r#"<polygon points="{band}"/><polyline class="mark" points="{middle}"/>"#);
    let x = along.place(games as f64);
    body += &line("mark", [x, up.place(last.low), x, up.place(last.high)]);
    if last.value.is_finite() {
        body += &dot(x, up.place(last.value));
    }
    picture(296.0, caption, &body)
}
