//! `yose slide`: the shortest solution of a sliding-block puzzle.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Failure, Shared, print};
use crate::engine::settings::Settings;
use crate::solve::sliding::{Puzzle, Slide};

#[derive(clap::Args)]
#[group(id = "slide")]
#[command(after_help = "\
Draw each block with one letter, empty cells with dots and walls with #:

    A B B C
    A B B C
    D E E F
    D G H F
    I . . J

The largest block must reach the bottom in the middle, unless a second drawing, after a blank
line, shows where blocks must end up.")]
pub struct Args {
    /// The puzzle, or - for standard input
    file: PathBuf,
    /// Count each step of one cell as a move [default: a block may go any distance in one move]
    #[arg(long)]
    steps: bool,
    /// Draw the puzzle after each move
    #[arg(long)]
    show: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn ways(slide: &Slide) -> Vec<String> {
    slide.path.iter().map(|way| format!("{way:?}").to_lowercase()).collect()
}

pub fn run(args: &Args, shared: &Shared) -> Result<(), Failure> {
    let in_file = |cause: &dyn std::fmt::Display| Failure::in_file(&args.file, cause);
    let memory = shared.settings(Settings::default())?.resources.memory_mb << 20;
    let text = crate::files::read_text(&args.file).map_err(|cause| in_file(&cause))?;
    let puzzle: Puzzle = text.parse().map_err(|cause| in_file(&cause))?;
    let slides = puzzle.solve(args.steps, memory).map_err(|cause| in_file(&cause))?;
    if args.json {
        let as_json = |slide: &Slide| json!({"block": slide.label, "row": slide.from.0, "column": slide.from.1, "path": ways(slide)});
        return print(
            json!({"moves": slides.len(), "solution": slides.iter().map(as_json).collect::<Value>()}),
        );
    }
    print(format!("{} move{}", slides.len(), if slides.len() == 1 { "" } else { "s" }))?;
    for (number, slide @ Slide { label, from: (row, column), .. }) in (1..).zip(&slides) {
        print(format!(
            "{number:3}. {label} (row {row}, column {column}) {}",
            ways(slide).join(", ")
        ))?;
        if args.show {
            print(slide.rows.iter().map(|row| ["     ", row, "\n"].concat()).collect::<String>())?;
        }
    }
    Ok(())
}
