//! Turns a definition's statements into [`Rules`].

use super::board::Board;
use super::gait::{Gait, kind};
use super::text::Statement;
use super::words::{Line, Read, Words};
use super::{BadDefinition, Definition};
use crate::game::Options;
use crate::tabletop::cells::{CellSet, set_of};
use crate::tabletop::position::{Kind, MAX_HEAP, MAX_KINDS, MAX_PILES, Piece, Position, Side};
use crate::tabletop::race::{self, Race};
use crate::tabletop::rules::{Drawing, Flip, Goal, KindRules, Placing, Royal, Rules, Stuck};
use crate::tabletop::tables::Tables;

/// Limits on the ways of moving, and on the routes that they come to, for all pieces together.
const MAX_GAITS: usize = 100;
const MAX_ROUTES: usize = 500_000;
const MAX_VALUE: i32 = 5000;

pub fn compile(definition: &Definition) -> Read<Rules> {
    let all = |keyword: &'static str| {
        definition.statements.iter().filter(move |statement| statement.head.keyword() == keyword)
    };
    let whole = |cause: &str| BadDefinition { line: definition.name_line, cause: cause.into() };
    let diagram = all("board").next().ok_or_else(|| whole("the game has no `board`"))?;
    let mut board = Board::from_diagram(diagram)?;
    all("lines").try_for_each(|lines| board.add_lines(&lines.head))?;
    all("zone").try_for_each(|zone| board.add_zone(&zone.head))?;
    let mut kinds = Vec::new();
    for piece in all("piece") {
        if kinds.len() == MAX_KINDS {
            return Err(piece.head.error(format!("a game may have at most {MAX_KINDS} pieces")));
        }
        kinds.push(read_kind(&piece.head, board.grid.area().into())?);
    }
    if kinds.is_empty() {
        return Err(whole("the game has no `piece`"));
    }
    let letters = kinds.iter().map(|kind| kind.letter).collect();
    let mut compiler = Compiler { rules: bare_rules(&board, kinds), board, letters, routes: 0 };
    compiler.set_up()?;
    // Pieces are placed before they are piled, a goal may need the shapes, and a race its goal.
    let mut statements = Vec::from_iter(&definition.statements);
    statements.sort_by_key(|statement| match statement.head.keyword() {
        "pile" | "win" | "royal" => 1,
        "race" => 2,
        _ => 0,
    });
    statements.into_iter().try_for_each(|statement| compiler.take(statement))?;
    let mut rules = compiler.finish();
    if let (Some(code), Some(statement)) = (definition.code, all("code").next()) {
        rules.code = Some(code);
        code.fit(&mut rules).map_err(|need| statement.head.error(format!("this code {need}")))?;
        let defaults = Options::new(code.settings());
        code.configure(&mut rules, &defaults).map_err(|cause| statement.head.error(cause))?;
    }
    rules.check_position(&rules.start).map_err(|cause| diagram.head.error(cause))?;
    if rules.all_moves(&rules.start).is_empty() {
        return Err(diagram
            .head
            .error("the first player, whose letters are capitals, has no move"));
    }
    Ok(rules)
}

/// Reads `piece LETTER [NAME [GLYPHS]]`.
fn read_kind(line: &Line, area: usize) -> Read<KindRules> {
    let mut words = line.rest();
    let letter = words.word("a letter")?.parse().ok().filter(char::is_ascii_alphabetic);
    let letter = letter.ok_or_else(|| words.expected("one letter from A to Z"))?;
    let name = words.optional().unwrap_or("piece").to_owned();
    let glyphs = match words.optional().map(|word| word.chars().collect::<Vec<_>>()).as_deref() {
        None => None,
        Some(&[both]) => Some([both, both]),
        Some(&[first, second]) => Some([first, second]),
        Some(_) => return Err(words.expected("one character for the piece, or one for each side")),
    };
    words.end()?;
    let (letter, worth) = (letter.to_ascii_uppercase(), [vec![0; area], vec![0; area]]);
    Ok(KindRules { letter, name, glyphs, points: 1, value: UNSTATED, mobility: UNSTATED, worth })
}

/// In place of a value or a mobility that the definition leaves to us.
const UNSTATED: i32 = i32::MIN;

/// The common rules, on a board with no pieces.
fn bare_rules(board: &Board, kinds: Vec<KindRules>) -> Rules {
    let grid = board.grid;
    let through = |cell| {
        let lines = board.lines.iter().map(|line| set_of(line.iter().copied())).enumerate();
        lines.filter(|(_, line)| line.has(cell)).collect()
    };
    let around =
        |cell| set_of((0..9).filter_map(|at| grid.shifted(cell, (at % 3 - 1, at / 3 - 1))));
    Rules {
        grid,
        points: board.points,
        pits: board.pits,
        lines: board.lines.clone(),
        neighbours: board.neighbours.clone(),
        surroundings: (0..grid.area()).map(around).collect(),
        lines_through: (0..grid.area()).map(through).collect(),
        above: (0..grid.area()).map(|cell| set_of(grid.walk(cell, (0, 1)))).collect(),
        piles: 0,
        tables: Tables::new(kinds.len(), grid.area().into()),
        kinds,
        start: Position::EMPTY,
        royal: None,
        placing: None,
        placed_kind: None,
        runs: Vec::new(),
        flanks: false,
        flip: None,
        shapes: Vec::new(),
        goals: Vec::new(),
        too_few: None,
        stuck: Stuck::Loses,
        limit: 120,
        deadline: None,
        draws_count: false,
        komi: 0.0,
        perpetual_check_loses: false,
        perpetual_chase_loses: false,
        drawing: Drawing::Lines,
        xiangqi_notation: false,
        territory: 0,
        race: None,
        small: false,
        code: None,
        tagged: None,
        marked: 0,
    }
}

struct Compiler<'a> {
    board: Board<'a>,
    letters: Vec<char>,
    rules: Rules,
    routes: usize,
}

impl Compiler<'_> {
    fn set_up(&mut self) -> Read<()> {
        for &(letter, cell, row) in &self.board.letters {
            let unknown = || row.error(format!("`{letter}` is neither `.`, `-`, `*` nor a piece"));
            self.rules.start.put(cell, self.rules.piece_of(letter).ok_or_else(unknown)?);
        }
        Ok(())
    }

    fn take(&mut self, Statement { head, body }: &Statement) -> Read<()> {
        let (rules, words) = (&mut self.rules, &mut head.rest());
        match head.keyword() {
            "piece" | "also" => {
                let kind = kind(words, &self.letters)?;
                if head.keyword() == "also" {
                    words.end()?;
                }
                return body.iter().try_for_each(|line| self.describe(kind, line));
            }
            "shape" => return self.board.add_shapes(head, &mut rules.shapes),
            "place" => self.place(words)?,
            "pile" => self.pile(words)?,
            "hand" => self.hand(words)?,
            "royal" => self.royal(words)?,
            "win" => self.goal(words)?,
            "placing" => {
                rules.placing = Some(words.choice(&[
                    ("in-turn", Placing::InTurn),
                    ("at-once", Placing::AtOnce),
                    ("or-moving", Placing::OrMoving),
                ])?);
            }
            "run" => {
                let own = words.number(1..=15)?;
                words.choice(&[("takes", ())])?;
                rules.runs.push((own, words.number(1..=15)?));
            }
            "flank" => rules.flanks = words.choice(&[("takes", true)])?,
            "flip" => {
                let flips =
                    [("beside-target", Flip::BesideTarget), ("beside-path", Flip::BesidePath)];
                rules.flip = Some(words.choice(&flips)?);
            }
            "lose" => {
                words.choice(&[("pieces", ())])?;
                rules.too_few = Some(words.number(0..=MAX_HEAP.into())?);
            }
            "stuck" => {
                let ends =
                    [("loses", Stuck::Loses), ("draws", Stuck::Draws), ("counts", Stuck::Counts)];
                rules.stuck = words.choice(&ends)?;
            }
            "limit" => rules.limit = words.number(1..=1000)?,
            "deadline" => rules.deadline = Some(words.number(1..=1000)?),
            "draws" => rules.draws_count = words.choice(&[("count", true), ("stand", false)])?,
            "komi" => rules.komi = words.number(-1000.0..=1000.0)?,
            "perpetual-check" => {
                rules.perpetual_check_loses = words.choice(&[("loses", true), ("draws", false)])?;
            }
            "perpetual-chase" => {
                rules.perpetual_chase_loses = words.choice(&[("loses", true), ("draws", false)])?;
            }
            "draw" => {
                rules.drawing = words.choice(&[
                    ("lines", Drawing::Lines),
                    ("river", Drawing::River),
                    ("squares", Drawing::Squares),
                ])?;
            }
            "notation" => {
                rules.xiangqi_notation = words.choice(&[("xiangqi", true), ("plain", false)])?
            }
            "territory" => rules.territory = words.number(0..=100)?,
            "race" => {
                let worth = words.number(0..=100)?;
                let goal = rules.goals.iter().find_map(|goal| match *goal {
                    Goal::AllIn(zones) | Goal::AloneIn(zones) => Some(zones),
                    _ => None,
                });
                let fits = |zones: &[_; 2]| {
                    zones.iter().all(|&it| CellSet::cells(it).count() <= race::MOST)
                };
                let (size, most) = ((rules.kinds.len(), rules.grid.area()), race::MOST);
                let reach = |piece, cell| rules.tables.reach(piece, cell);
                rules.race = goal.filter(fits).map(|goal| Race::new(size, reach, goal, worth));
                // A variant with another goal need not know how its parent's player is guided.
                if rules.race.is_none() && !head.inherited {
                    let need = "a race needs `win all-in` or `alone-in`";
                    return Err(words.error(format!("{need}, of up to {most} points")));
                }
            }
            "small" => rules.small = true,
            // The board's own statements, and the code, are read elsewhere.
            _ => return Ok(()),
        }
        words.end()
    }

    /// Takes one line under a `piece` or an `also`.
    fn describe(&mut self, kind: Kind, line: &Line) -> Read<()> {
        let (about, mut words) = (&mut self.rules.kinds[usize::from(kind)], line.rest());
        match line.keyword() {
            "value" => about.value = words.number(0..=MAX_VALUE)?,
            "mobility" => about.mobility = words.number(0..=100)?,
            "points" => about.points = words.number(0..=1000)?,
            "bonus" => {
                let bonus = words.number(-MAX_VALUE..=MAX_VALUE)?;
                for (worth, zone) in about.worth.iter_mut().zip(self.board.zone(&mut words)?) {
                    for cell in zone.cells().map(usize::from) {
                        worth[cell] = (worth[cell] + bonus).clamp(-MAX_VALUE, MAX_VALUE);
                    }
                }
            }
            _ => return self.add_gait(kind, line),
        }
        words.end()
    }

    fn add_gait(&mut self, kind: Kind, line: &Line) -> Read<()> {
        let gait = Gait::read(line, &self.board, &self.letters)?;
        let terms = self.rules.tables.add_terms(gait.terms);
        if usize::from(terms) == MAX_GAITS {
            return Err(line.error(format!("a game may have at most {MAX_GAITS} ways of moving")));
        }
        let before = self.routes;
        for (side, from) in
            self.board.points.cells().flat_map(|from| Side::BOTH.map(|side| (side, from)))
        {
            let strands = gait.strands(&self.board, side, from, terms);
            self.routes += strands.iter().map(Vec::len).sum::<usize>();
            if self.routes > MAX_ROUTES {
                return Err(line.error(format!("the moves come to more than {MAX_ROUTES} routes")));
            }
            self.rules.tables.add(Piece::new(side, kind), &strands);
        }
        if self.routes == before {
            return Err(
                line.error("this move fits nowhere: check the board's `lines` and the zones")
            );
        }
        Ok(())
    }

    fn place(&mut self, words: &mut Words) -> Read<()> {
        let (kind, zone) = (kind(words, &self.letters)?, self.board.zone(words)?);
        for side in Side::BOTH {
            for cell in zone[side.index()].cells() {
                if self.rules.start.at(cell).is_some() {
                    return Err(
                        words.error(format!("{} is already taken", self.board.grid.name(cell)))
                    );
                }
                self.rules.start.put(cell, Piece::new(side, kind));
            }
        }
        Ok(())
    }

    fn pile(&mut self, words: &mut Words) -> Read<()> {
        let (height, rules) = (words.number(2..=MAX_HEAP)?, &mut self.rules);
        for cell in self.board.cells(words)?.cells() {
            if rules.start.at(cell).is_none() || rules.piles.has(cell) {
                let name = rules.grid.name(cell);
                return Err(words.error(format!("{name} must hold a piece, and be piled once")));
            }
            if rules.piles.count_ones() as usize == MAX_PILES {
                return Err(words.error(format!("a game may have at most {MAX_PILES} piles")));
            }
            rules.piles |= set_of([cell]);
            let pile = rules.pile(cell).expect("it was just added");
            rules.start.buried[pile..].rotate_right(1);
            rules.start.buried[pile] = height - 1;
        }
        Ok(())
    }

    fn hand(&mut self, words: &mut Words) -> Read<()> {
        let letters = words.word("the letters of pieces")?.chars();
        let pieces: Option<Vec<_>> = letters.map(|letter| self.rules.piece_of(letter)).collect();
        let pieces = pieces.ok_or_else(|| words.expected("the letters of pieces"))?;
        let count = words.number(1..=MAX_HEAP)?;
        pieces.into_iter().for_each(|piece| self.rules.start.set_hand(piece, count));
        self.rules.placing.get_or_insert(Placing::InTurn);
        Ok(())
    }

    fn royal(&mut self, words: &mut Words) -> Read<()> {
        let mut royal = Royal { kind: kind(words, &self.letters)?, check: false, no_facing: false };
        while words.peek().is_some() {
            let check = words.choice(&[("check", true), ("no-facing", false)])?;
            *if check { &mut royal.check } else { &mut royal.no_facing } = true;
        }
        if Side::BOTH.iter().any(|&side| self.rules.start.pieces(side, royal.kind) == 0) {
            return Err(words.error("each side must start with its royal piece on the board"));
        }
        self.rules.royal = Some(royal);
        Ok(())
    }

    fn goal(&mut self, words: &mut Words) -> Read<()> {
        let goal = if words.peek().is_some_and(|word| word.len() == 1) {
            let kind = kind(words, &self.letters)?;
            words.choice(&[("in", ())])?;
            Goal::Reach(kind, self.board.zone(words)?)
        } else {
            let in_zone: Option<fn(_) -> _> = words.choice(&[
                ("all-in", Some(Goal::AllIn as fn(_) -> _)),
                ("alone-in", Some(Goal::AloneIn)),
                ("capture-in", Some(Goal::CaptureIn)),
                ("shape", None),
            ])?;
            match in_zone {
                Some(goal) => goal(self.board.zone(words)?),
                None if self.rules.shapes.is_empty() => {
                    return Err(words.error("the game has no `shape`"));
                }
                None => Goal::Shape,
            }
        };
        self.rules.goals.push(goal);
        Ok(())
    }

    /// Fills in what follows from all the statements together.
    fn finish(self) -> Rules {
        let mut rules = self.rules;
        if rules.deadline.is_some() {
            rules.limit = Rules::NO_LIMIT;
        }
        let held = |&kind: &Kind| {
            Side::BOTH.iter().any(|&side| rules.start.in_hand(Piece::new(side, kind)) > 0)
        };
        if let [kind] = rules.all_kinds().filter(held).collect::<Vec<_>>()[..] {
            rules.placed_kind = Some(kind);
        }
        for kind in rules.all_kinds() {
            // A guess for definitions that state no values: a piece is worth what it reaches.
            let reach = |cell| rules.tables.reach(Piece::new(Side::First, kind), cell).count_ones();
            let reach =
                rules.points.cells().map(reach).sum::<u32>() / rules.points.count_ones().max(1);
            let royal = rules.royal.is_some_and(|royal| royal.kind == kind);
            let about = &mut rules.kinds[usize::from(kind)];
            if about.value == UNSTATED {
                about.value = if royal { 0 } else { 60 + 45 * reach as i32 };
                if about.mobility == UNSTATED && !royal {
                    about.mobility = 5;
                }
            }
            about.mobility = about.mobility.max(0);
            about.worth.iter_mut().flatten().for_each(|worth| *worth += about.value);
        }
        rules
    }
}
