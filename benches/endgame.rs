//! How the cost of an exact analysis grows: `cargo bench --bench endgame [-- open|large|stack|board]`.
//!
//! Each figure is the whole of what `yose endgame` does, on two threads and within 1 GB.

use std::time::{Duration, Instant};
use yose::internals::board::{Colour, Point, Position, Size};
use yose::internals::endgame::exact::Layout;
use yose::internals::endgame::sample::Recipe;
use yose::internals::endgame::{Analysis, Budget, Certainty, thread_pool};
use yose::internals::go::variants::coupon::Coupon;
use yose::internals::random::Random;

const SEEDS: u64 = 5;

fn analyse(position: &Position, coupons: &str) -> (Analysis, f64) {
    let game = Coupon::new(*position, Colour::Black, coupons.parse().unwrap(), 0.0);
    let (start, budget) = (Instant::now(), Budget::new(Duration::from_secs(120), 1024));
    let analysis =
        thread_pool(2).unwrap().install(|| Analysis::new(&game, Layout::of(position), &budget));
    (analysis, start.elapsed().as_secs_f64())
}

/// An empty rectangle with Black's wall on its left and White's on its right, each reaching half
/// way along below it, and above it too unless it is on the edge. In a corner, Black's wall is
/// below it and White's on its right.
fn open_region(width: usize, height: usize, place: &str) -> Position {
    let size = Size::square(15);
    let (left, top) = match place {
        "centre" => (7 - width / 2, 12),
        "edge" => (7 - width / 2, 15),
        _ => (0, 15),
    };
    let mut position = Position::new(size);
    for point in size.points() {
        let (column, row) = (point.column(), point.row());
        let is_open = (left..left + width).contains(&column) && (top - height..top).contains(&row);
        let is_white = column >= if place == "corner" { width.max(4) } else { 7 };
        let is_white = is_white || place == "corner" && row >= top - height;
        position.put(point, (!is_open).then_some(Colour::BOTH[usize::from(is_white)]));
    }
    [0, 2, 12, 14].into_iter().for_each(|column| position.put(Point::new(column, 0), None));
    position
}

fn open_regions(shapes: &[(usize, usize)]) {
    println!(
        "{:>6} {:>7} {:>8}  mean, temperature and grade; result and grade",
        "points", "place", "seconds"
    );
    let places = ["centre", "edge", "corner"];
    for &(width, height) in shapes {
        for place in places {
            let (analysis, seconds) = analyse(&open_region(width, height, place), "none");
            let json = analysis.json();
            let (region, play) = (&json["regions"][0], &json["play"]);
            let facts = [
                &region["mean"],
                &region["temperature"],
                &region["certainty"],
                &play["value"],
                &play["certainty"],
            ];
            let facts = facts.map(|fact| fact.as_str().unwrap_or("none"));
            println!("{:6} {place:>7} {seconds:8.3}  {}", width * height, facts.join(" "));
        }
    }
}

fn sums(recipe: Recipe, counts: &[usize], coupons: &str) {
    println!(
        "{:>7} {:>8} {:>8} {:>6} {:>6} {:>6} {:>6}",
        "regions", "median s", "worst s", "valued", "proved", "points", "moves"
    );
    for &windows in counts {
        let position = |seed| Recipe { windows, ..recipe }.position(&mut Random::new(seed));
        let mut runs: Vec<_> = (0..SEEDS).map(|seed| analyse(&position(seed), coupons)).collect();
        runs.sort_by(|a, b| a.1.total_cmp(&b.1));
        let plays = || runs.iter().flat_map(|run| &run.0.play).filter(|play| play.value.is_ok());
        let proved = plays().filter(|play| play.certainty == Certainty::Exact).count();
        let points: usize =
            runs.iter().flat_map(|run| &run.0.entries).map(|entry| entry.region.points.len()).sum();
        let moves = plays()
            .flat_map(|play| &play.line)
            .filter(|step| step.action.point().is_some())
            .count();
        let (median, worst, valued) =
            (runs[runs.len() / 2].1, runs[runs.len() - 1].1, plays().count());
        let (points, moves) = (points / runs.len(), moves / valued.max(1));
        println!("{windows:7} {median:8.3} {worst:8.3} {valued:6} {proved:6} {points:6} {moves:6}");
    }
}

fn main() {
    let names: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |name: &str| names.is_empty() || names.iter().any(|word| word == name);
    let size = Size::square(19);
    if wanted("open") {
        println!("One empty rectangle");
        open_regions(&[(3, 2), (3, 3), (5, 2), (4, 3)]);
    }
    if wanted("large") {
        open_regions(&[(5, 3)]);
    }
    if wanted("stack") {
        println!("Hot regions in windows of 3x3 beside the standard stack; {SEEDS} boards each");
        let recipe = Recipe {
            size,
            widths: &[3],
            height: 3,
            windows: 0,
            emptiness: 0.4,
            hot: true,
            kos: false,
        };
        sums(recipe, &[3, 6, 9, 12], "20..0.5");
        println!("The same, with regions whose values hang on kos left in");
        sums(Recipe { kos: true, ..recipe }, &[3, 6, 12], "20..0.5");
    }
    if wanted("board") {
        println!("Hot regions in windows of 3x2 and 2x2, without coupons; {SEEDS} boards each");
        let recipe = Recipe {
            size,
            widths: &[3, 2],
            height: 2,
            windows: 0,
            emptiness: 0.75,
            hot: true,
            kos: false,
        };
        sums(recipe, &[5, 15, 25], "none");
    }
}
