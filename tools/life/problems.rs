//! First moves of problems from books.

use serde_json::Value;
use std::error::Error;
use std::fs;
use std::path::Path;
use std::sync::Arc;
use yose::internals::board::{Colour, Point, Points, Position, Size};
use yose::internals::life::{Budget, Certainty, Survey};
use yose::internals::net::Net;

pub fn measure(
    folder: &Path,
    every: usize,
    budget: &Budget,
    net: &Arc<Net>,
) -> Result<(), Box<dyn Error>> {
    let mut paths =
        fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|end| end == "json"));
    paths.sort();
    let (mut count, mut right, mut proved) = (0, 0, 0);
    for path in paths.iter().step_by(every) {
        let problem = read(&serde_json::from_slice(&fs::read(path)?)?);
        let (position, first, answers) =
            problem.ok_or(format!("{} is no problem", path.display()))?;
        let report = Survey::new(&position, Some(net)).report(None, first, budget)?;
        let certainty = report.groups.first().map(|reading| reading.outcome(first).certainty);
        count += 1;
        proved += u32::from(certainty.is_some_and(|it| it != Certainty::Estimated));
        match report.best().first() {
            Some(&best) if answers.contains(best) => right += 1,
            _ => println!(
                "{}: {:?}, {certainty:?}; the book has {answers:?}",
                path.display(),
                report.best()
            ),
        }
    }
    println!("{right} of {count} first moves are the book's, and {proved} results are proved");
    Ok(())
}

/// The position, who is to move, and the right moves.
fn read(problem: &Value) -> Option<(Position, Colour, Points)> {
    let size: Size = problem["SZ"].as_str()?.parse().ok()?;
    let point = |name: &Value| {
        let &[column, row] = name.as_str()?.as_bytes() else { return None };
        let place = |letter: u8| Some(usize::from(letter.checked_sub(b'a')?));
        let (column, row) = (place(column)?, size.height().checked_sub(place(row)? + 1)?);
        (column < size.width()).then(|| Point::new(column, row))
    };
    let mut position = Position::new(size);
    for (key, colour) in [("AB", Colour::Black), ("AW", Colour::White)] {
        position
            .fill(problem[key].as_array()?.iter().map(point).collect::<Option<_>>()?, Some(colour));
    }
    let answers = problem["SOL"].as_array()?;
    let first = Colour::parse(answers.first()?[0].as_str()?)?;
    Some((position, first, answers.iter().filter_map(|answer| point(&answer[1])).collect()))
}
