//! The reflections and rotations of a board, and of what a search has found on it.

use crate::board::{Point, Position, Size};
use crate::game::Action;
use crate::search::{Candidate, Owners, Report};

/// A reflection or a rotation of the board, or neither.
#[derive(Clone, Copy)]
pub struct Mirror {
    size: Size,
    flips_columns: bool,
    flips_rows: bool,
    transposes: bool,
}

impl Mirror {
    /// Those that leave the position as it is, starting with the one that changes nothing.
    pub fn keeping(position: &Position) -> impl Iterator<Item = Self> {
        let size = position.size();
        let all = (0..if size.width() == size.height() { 8 } else { 4 }).map(move |bits| {
            let [flips_columns, flips_rows, transposes] = [1, 2, 4].map(|bit| bits & bit != 0);
            Self { size, flips_columns, flips_rows, transposes }
        });
        all.filter(|mirror| {
            position.occupied().iter().all(|at| position.at(mirror.point(at)) == position.at(at))
        })
    }

    fn point(self, point: Point) -> Point {
        let flip = |flips, place, side: usize| if flips { side - 1 - place } else { place };
        let column = flip(self.flips_columns, point.column(), self.size.width());
        let row = flip(self.flips_rows, point.row(), self.size.height());
        if self.transposes { Point::new(row, column) } else { Point::new(column, row) }
    }

    pub fn action(self, action: Action) -> Action {
        action.point().map_or(action, |point| self.point(point).into())
    }

    /// For each place in reading order, the place whose image it is.
    pub(super) fn sources(self) -> Vec<usize> {
        let mut sources = vec![0; self.size.area()];
        for (place, point) in self.size.points().enumerate() {
            sources[self.size.reading_order(self.point(point))] = place;
        }
        sources
    }

    pub(super) fn candidate(self, choice: &Candidate) -> Candidate {
        Candidate {
            action: self.action(choice.action),
            line: choice.line.iter().map(|step| (self.action(step.0), step.1)).collect(),
            image_of: choice.image_of.map(|action| self.action(action)),
            ..*choice
        }
    }

    pub(super) fn owners(self, owners: &Owners) -> Owners {
        let sources = self.sources();
        owners.rearranged(|place| sources[place])
    }

    pub fn report(self, report: &Report) -> Report {
        let by_move = report.owners_by_move.iter();
        Report {
            candidates: report.candidates.iter().map(|choice| self.candidate(choice)).collect(),
            ownership: self
                .sources()
                .iter()
                .filter_map(|&at| report.ownership.get(at))
                .copied()
                .collect(),
            owners_by_move: by_move
                .map(|(&action, it)| (self.action(action), self.owners(it)))
                .collect(),
            ..*report
        }
    }
}
