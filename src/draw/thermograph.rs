//! Thermographs as the books draw them: the tax rises up the page, and values grow to the left, so
//! that Left's wall is on the left.

use super::escape;
use crate::cgt::{Error, Rational, Side, Thermograph};

/// A thermograph measured for drawing.
pub struct Figure {
    /// The corners of each wall as (tax, value), up to the top of the picture.
    walls: [Vec<(f64, f64)>; 2],
    /// The taxes and the values worth a label, the most important first.
    taxes: Vec<Rational>,
    values: Vec<Rational>,
    /// The greatest and the least value.
    edges: [f64; 2],
    top: f64,
    /// Whether SVG shows decimals, as fractions would claim too much.
    pub is_rough: bool,
}

impl Figure {
    pub fn new(thermograph: &Thermograph) -> Result<Self, Error> {
        let (mean, temperature) = (thermograph.mean(), thermograph.temperature());
        let top = if temperature > Rational::ZERO { 1.3 * temperature.to_f64() } else { 1.0 };
        let mut taxes = vec![Rational::ZERO, temperature];
        let mut values = vec![thermograph.stop(Side::Left), thermograph.stop(Side::Right), mean];
        let mut walls = [Vec::new(), Vec::new()];
        for (side, wall) in Side::BOTH.into_iter().zip(&mut walls) {
            for (tax, value) in thermograph.wall(side).corners()? {
                wall.push((tax.to_f64(), value.minus(mean)?.to_f64()));
                taxes.push(tax);
                values.push(value);
            }
            wall.extend([(temperature.to_f64(), 0.0), (top, 0.0)]);
        }
        let across = || walls.iter().flatten().map(|corner| corner.1);
        let edges = [across().fold(0.0, f64::max), across().fold(0.0, f64::min)];
        Ok(Self { walls, taxes, values, edges, top, is_rough: false })
    }

    /// Where a value lies. Floats measure from the mean, which keeps huge means exact enough.
    fn offset(&self, value: Rational) -> f64 {
        let mean = self.values[2];
        value.minus(mean).map_or(value.to_f64() - mean.to_f64(), Rational::to_f64)
    }

    fn wall_at(&self, side: usize, tax: f64) -> f64 {
        let piece = self.walls[side].windows(2).find(|two| two[0].0 <= tax && tax < two[1].0);
        piece.map_or(0.0, |two| {
            let ((low, from), (high, to)) = (two[0], two[1]);
            from + (to - from) * (tax - low) / (high - low)
        })
    }

    /// The picture in plain characters.
    pub fn text(&self) -> String {
        const MARGIN: usize = 3;
        let temperature = self.taxes[1].to_f64();
        let rows: usize = if temperature > 0.0 { 8 } else { 0 };
        let step = if rows > 0 { temperature / rows as f64 } else { 0.5 };
        let column =
            |offset: f64| MARGIN + ((self.edges[0] - offset) / step * 2.0).round() as usize;
        let width = column(self.edges[1]) + MARGIN + 1;
        let row_of = |tax: &Rational| (tax.to_f64() / step).round() as usize;
        let label = |row| self.taxes.iter().find(|tax| row_of(tax) == row).map(Rational::to_string);
        let gutter = (0..=rows).filter_map(label).map(|text| text.len()).max().unwrap_or(1);
        let mut lines = Vec::new();
        for row in (1..=rows + 2).rev() {
            let mut cells = vec![' '; width];
            for side in 0..2 {
                let [here, below] =
                    [0.0, 0.5].map(|down| self.wall_at(side, (row as f64 - down) * step));
                let stroke = match (here - below) / step {
                    ..-0.2 => '/',
                    0.2.. => '\\',
                    _ => '|',
                };
                cells[column(here)] = if row == rows { '+' } else { stroke };
            }
            let tax = if row > rows + 1 { "t".into() } else { label(row).unwrap_or_default() };
            lines.push(format!("{tax:>gutter$} :{}", String::from_iter(cells).trim_end()));
        }
        let mut axis = vec!['-'; width];
        let mut names = vec![' '; width + 48];
        for &value in &self.values {
            let (at, name) = (column(self.offset(value)), value.to_string());
            let start = at.saturating_sub((name.len() - 1) / 2).max(1);
            if names[start - 1..=start + name.len()].iter().all(|&cell| cell == ' ') {
                names.splice(start..start + name.len(), name.chars());
                axis[at] = '+';
            }
        }
        lines.push(format!("{:>gutter$} +{}", 0, String::from_iter(axis)));
        lines.push(format!("{:gutter$}  {}", "", String::from_iter(names).trim_end()));
        lines.join("\n")
    }

    /// The picture as SVG. `sides` names Left and Right. Its `data-axes` gives the left, right, top
    /// and floor of the plot, and the height of a tax of 1.
    pub fn svg(&self, title: &str, sides: [&str; 2]) -> String {
        const LEFT: f64 = 62.0;
        const RIGHT: f64 = 344.0;
        const TOP: f64 = 40.0;
        const FLOOR: f64 = 226.0;
        let spread = self.edges[0] - self.edges[1];
        // One scale for both axes keeps a gote wall at 45 degrees.
        let scale = ((FLOOR - TOP) / self.top).min((RIGHT - LEFT - 40.0) / spread.max(1e-300));
        let middle = (self.edges[0] + self.edges[1]) / 2.0;
        let x = |offset: f64| (LEFT + RIGHT) / 2.0 - (offset - middle) * scale;
        let y = |tax: f64| FLOOR - tax * scale;
        let path = |corners: &mut dyn Iterator<Item = &(f64, f64)>| {
            let points = corners.map(|&(tax, value)| format!("{:.1},{:.1}", x(value), y(tax)));
            points.collect::<Vec<_>>().join(" ")
        };
        let title = escape(title);
        let mut parts = vec![format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 360 280\" width=\"360\" \
             height=\"280\" data-axes=\"{LEFT} {RIGHT} {TOP} {FLOOR} {scale:.3}\" \
             role=\"img\" font-family=\"sans-serif\" font-size=\"12\" \
             fill=\"currentColor\" text-anchor=\"middle\">\n<title>Thermograph of {title}</title>\n\
             <rect class=\"paper\" width=\"360\" height=\"280\" fill=\"#fff\"/>\n\
             <text x=\"180\" y=\"20\" font-size=\"14\">{title}</text>"
        )];
        let mut placed: Vec<f64> = Vec::new();
        for &tax in &self.taxes {
            let at = y(tax.to_f64());
            if placed.iter().all(|other| (other - at).abs() > 12.0) {
                placed.push(at);
                let (opacity, name) = (if placed.len() == 1 { 1.0 } else { 0.15 }, self.short(tax));
                parts.push(format!(
                    "<path d=\"M{LEFT} {at:.1}H{RIGHT}\" stroke=\"currentColor\" \
                     opacity=\"{opacity}\"/><text x=\"{}\" y=\"{:.1}\" text-anchor=\"end\">{name}</text>",
                    LEFT - 6.0,
                    at + 4.0
                ));
            }
        }
        let mut placed: Vec<(f64, f64)> = Vec::new();
        for &value in &self.values {
            let (at, name) = (x(self.offset(value)), self.short(value));
            let reach = 3.6 * name.len() as f64 + 2.0;
            if placed.iter().all(|other| (other.0 - at).abs() > other.1 + reach) {
                placed.push((at, reach));
                parts.push(format!(
                    "<path d=\"M{at:.1} {TOP}V{}\" stroke=\"currentColor\" opacity=\"0.15\"/>\
                     <text x=\"{at:.1}\" y=\"{}\">{name}</text>",
                    FLOOR + 4.0,
                    FLOOR + 18.0
                ));
            }
        }
        let [left, right] = self.walls.each_ref().map(|wall| &wall[..wall.len() - 1]);
        let outline = path(&mut left.iter().chain(right.iter().rev()));
        parts.push(format!("<polygon points=\"{outline}\" opacity=\"0.07\"/>"));
        let keys = [(LEFT + 20.0, "start"), (RIGHT - 20.0, "end")];
        for (side, (wall, ink)) in [(left, "#2b6fd6"), (right, "#d9480f")].into_iter().enumerate() {
            let (points, name, (at, anchor)) =
                (path(&mut wall.iter()), escape(sides[side]), keys[side]);
            parts.push(format!(
                "<polyline points=\"{points}\" fill=\"none\" stroke=\"{ink}\" stroke-width=\"2.5\" \
                 stroke-linejoin=\"round\"/><text x=\"{at}\" y=\"270\" fill=\"{ink}\" \
                 text-anchor=\"{anchor}\">{name} starts</text>"
            ));
        }
        let (mast, foot, height) = (x(0.0), y(self.taxes[1].to_f64()), (TOP + FLOOR) / 2.0);
        parts.push(format!(
            "<path d=\"M{mast:.1} {foot:.1}V{TOP}m-4 7l4 -7l4 7\" fill=\"none\" \
             stroke=\"currentColor\" stroke-width=\"2.5\"/>\n\
             <text x=\"{}\" y=\"270\" opacity=\"0.6\">value</text>\n\
             <text transform=\"translate(14 {height}) rotate(-90)\" opacity=\"0.6\">temperature</text>\n</svg>\n",
            (LEFT + RIGHT) / 2.0
        ));
        parts.join("\n")
    }

    /// A label that fits the margin.
    fn short(&self, value: Rational) -> String {
        let exact = value.to_string();
        if value.denominator() == 1 || (exact.len() <= 7 && !self.is_rough) {
            exact
        } else {
            format!("{}{:.2}", if self.is_rough { "" } else { "≈" }, value.to_f64())
        }
    }
}
