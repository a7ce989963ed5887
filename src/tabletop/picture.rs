//! A position as text: its points, its lines, and the pieces as letters or Chinese characters.

use super::cells::{Cell, CellSet};
use super::position::{Phase, Piece, Position, Side, Sort};
use super::rules::{Drawing, Rules};

/// The columns from one file to the next.
const PITCH: usize = 4;

/// Whether a terminal gives the character two columns.
fn is_wide(mark: char) -> bool {
    mark >= '\u{2e80}'
}

impl Rules {
    fn mark(&self, piece: Piece, chinese: bool) -> char {
        let has = |side| self.stock(&self.start, side, piece.kind()) > 0;
        let shared = self.flip.is_some() || Side::BOTH.into_iter().all(has);
        let glyphs = self.about(piece.kind()).glyphs.filter(|[one, other]| one != other || !shared);
        glyphs.filter(|_| chinese).map_or(self.letter(piece), |glyphs| glyphs[piece.side().index()])
    }

    /// The board with the first player at the bottom, and under it what else there is to know.
    pub(super) fn picture(&self, position: &Position, chinese: bool) -> String {
        let mut canvas = self.blank_canvas();
        for cell in (self.points | self.pits).cells() {
            let (row, column) = self.spot(cell);
            let mark = match position.at(cell) {
                Some(piece) => self.mark(piece, chinese),
                None if self.pits.has(cell) => '#',
                None if self.marked.has(cell) => '*',
                None if self.drawing == Drawing::Squares => '.',
                None => '+',
            };
            let mut text = if is_wide(mark) { vec![mark, '\0'] } else { vec![mark] };
            if position.at(cell).is_some() && self.height(position, cell) > 1 {
                text.extend(self.height(position, cell).to_string().chars());
            }
            canvas[row][column..column + text.len()].copy_from_slice(&text);
        }
        let files = (0..self.grid.width).map(|file| format!("{:PITCH$}", char::from(b'a' + file)));
        let files = format!("    {}", files.collect::<String>());
        let mut lines = vec![files.clone()];
        for (index, row) in canvas.iter().enumerate() {
            let row: String = row.iter().filter(|&&mark| mark != '\0').collect();
            if index % 2 == 0 {
                lines.push(format!("{:2}  {row}", usize::from(self.grid.height) - index / 2));
            } else if self.drawing != Drawing::Squares {
                lines.push(format!("    {row}"));
            }
        }
        lines.push(files);
        lines.extend(self.captions(position, chinese));
        // An empty line would end a GTP reply.
        let lines = lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty());
        lines.collect::<Vec<_>>().join("\n")
    }

    fn spot(&self, cell: Cell) -> (usize, usize) {
        let row = 2 * usize::from(self.grid.height - 1 - self.grid.rank(cell));
        (row, PITCH * usize::from(self.grid.file(cell)))
    }

    /// The lines of the board, as far as they are straight or diagonal.
    fn blank_canvas(&self) -> Vec<Vec<char>> {
        let (width, height) = (usize::from(self.grid.width), usize::from(self.grid.height));
        let mut canvas = vec![vec![' '; PITCH * width]; 2 * height - 1];
        let lines = self.lines.iter().filter(|_| self.drawing != Drawing::Squares);
        for pair in lines.flat_map(|line| line.windows(2)) {
            let (top, bottom) = (pair[0].max(pair[1]), pair[0].min(pair[1]));
            let (files, ranks) = self.grid.offset(top, bottom);
            let (stroke, down, across, strokes) = match (files, -ranks) {
                (_, 0) => ('-', 0, -1, -files * PITCH as i32),
                (0, ranks) => ('|', 1, 0, 2 * ranks),
                (_, ranks) if files == ranks => ('\\', 1, 2, 2 * ranks),
                (_, ranks) if files == -ranks => ('/', 1, -2, 2 * ranks),
                _ => continue,
            };
            let (row, column) = self.spot(top);
            for step in 1..strokes as isize {
                let place = &mut canvas[row + down * step as usize]
                    [column.wrapping_add_signed(across * step)];
                *place = if matches!((*place, stroke), ('/', '\\') | ('\\', '/')) {
                    'X'
                } else {
                    stroke
                };
            }
        }
        if self.drawing == Drawing::River && height % 2 == 0 {
            canvas[height - 1][1..PITCH * (width - 1)].fill('~');
        }
        canvas
    }

    fn captions(&self, position: &Position, chinese: bool) -> Vec<String> {
        let mut captions = Vec::new();
        for (side, seat) in Side::BOTH.into_iter().zip(["B", "W"]) {
            let pieces = self.all_kinds().map(|kind| Piece::new(side, kind));
            let owned = pieces.filter(|piece| {
                [&self.start, position]
                    .iter()
                    .any(|position| self.stock(position, side, piece.kind()) > 0)
            });
            let named = owned.map(|piece| {
                let name =
                    format!("{} {}", self.mark(piece, chinese), self.about(piece.kind()).name);
                match position.in_hand(piece) {
                    0 => name,
                    held => format!("{name} ({held} in hand)"),
                }
            });
            captions.push(format!("{seat}: {}", named.collect::<Vec<_>>().join(", ")));
        }
        let on_board = |cell: Cell| position.at(cell).map(|_| self.grid.name(cell));
        if self.has_secrets() {
            let known: Vec<_> = position.aside.into_iter().filter_map(on_board).collect();
            captions.extend((!known.is_empty()).then(|| format!("True: {}", known.join(", "))));
        }
        let [one, other] = position.note;
        captions.extend(on_board(position.frozen).map(|name| format!("Frozen: {name}")));
        captions.extend(match position.phase {
            Phase::Roll => {
                Some(format!("Declared: {}{}", self.grid.name(one), self.grid.name(other)))
            }
            Phase::Remove => Some(format!("Pieces to remove, as in xc3: {one}")),
            Phase::Rescue => Some("A lost piece may return, as in R@a1; or pass".into()),
            Phase::Choose => Some("Choose the true piece, as in true:e1".into()),
            Phase::Move if self.tagged == Some(Sort::Walk) => Some(match one {
                0 => "Choose the steps, as in b2c3/4".into(),
                steps => format!("Steps: {steps}"),
            }),
            Phase::Move => self.in_check(position, position.mover).then(|| "Check".into()),
        });
        captions.extend(self.has_count().then(|| format!("Count: B {:+}", self.count(position))));
        captions
    }
}
