//! Splits a definition into statements, takes its heading, and merges it with the game it is `like`.

use super::words::{Line, Read};
use super::{BadDefinition, CODES, Definition};
use crate::tabletop::texts;
use crate::text::excerpt;

/// A line, with the lines that belong to it: a board's rows, or a piece's moves.
#[derive(Clone, Debug)]
pub struct Statement {
    pub head: Line,
    pub body: Vec<Line>,
}

const HEADING: &[&str] =
    &["format", "name", "like", "without", "aliases", "class", "about", "note"];
/// The statements that stand once, and those that may be repeated.
const SINGLE: &[&str] = &[
    "board",
    "draw",
    "placing",
    "royal",
    "flank",
    "flip",
    "lose",
    "stuck",
    "limit",
    "deadline",
    "draws",
    "komi",
    "perpetual-check",
    "perpetual-chase",
    "notation",
    "territory",
    "race",
    "small",
    "code",
];
const REPEATED: &[&str] =
    &["lines", "zone", "piece", "also", "place", "pile", "hand", "run", "shape", "win"];
const OF_A_PIECE: &[&str] =
    &["step", "slide", "hop", "jump", "leap", "bend", "value", "mobility", "bonus", "points"];

const MAX_NAME: usize = 40;

impl Statement {
    /// The name of the zone or piece that it defines or extends.
    fn subject(&self) -> Option<String> {
        let named = ["zone", "piece", "also"].contains(&self.head.keyword());
        self.head.words.get(1).filter(|_| named).map(|name| name.to_ascii_uppercase())
    }

    fn is_like(&self, other: &Self) -> bool {
        self.head.keyword() == other.head.keyword() && self.subject() == other.subject()
    }

    /// Whether this statement of a variant does away with one of the game that it is like.
    fn replaces(&self, old: &Self) -> bool {
        match (self.head.keyword(), old.head.keyword()) {
            ("also" | "place", _) => false,
            ("board", "place" | "pile") => true,
            ("piece", "also") => self.subject() == old.subject(),
            _ => self.is_like(old),
        }
    }
}

pub fn read(text: &str) -> Read<Definition> {
    if text.len() > Definition::MAX_BYTES {
        let line =
            1 + text.bytes().take(Definition::MAX_BYTES).filter(|&byte| byte == b'\n').count();
        let cause = format!("a definition may have at most {} KiB", Definition::MAX_BYTES >> 10);
        return Err(BadDefinition { line, cause });
    }
    let own = split(text)?;
    let mut definition = Definition::default();
    let mut statements = Vec::new();
    for (index, statement) in own.iter().enumerate() {
        let head = &statement.head;
        let may_repeat = REPEATED.contains(&head.keyword())
            && !matches!(head.keyword(), "zone" | "piece")
            || matches!(head.keyword(), "aliases" | "note" | "without");
        if let Some(twin) = own[..index].iter().find(|old| !may_repeat && old.is_like(statement)) {
            return Err(head.error(format!("this was already stated on line {}", twin.head.number)));
        }
        if head.keyword() == "like" {
            statements = inherited(head)?;
        } else if HEADING.contains(&head.keyword()) {
            take_heading(&mut definition, head)?;
        }
    }
    if definition.name.is_empty() {
        return Err(own[0].head.error("the game has no `name`"));
    }
    for statement in own {
        merge(&mut statements, statement)?;
    }
    if let Some(code) = statements.iter().find(|statement| statement.head.keyword() == "code") {
        let mut words = code.head.rest();
        definition.code = Some(words.choice(CODES)?);
        words.end()?;
    }
    Ok(Definition { statements, ..definition })
}

fn split(text: &str) -> Read<Vec<Statement>> {
    let mut statements: Vec<Statement> = Vec::new();
    for (index, text) in text.lines().enumerate() {
        let Some(mut line) = words_of(index + 1, text) else { continue };
        let keyword = line.keyword().to_ascii_lowercase();
        if statements.is_empty() && keyword != "format" {
            return Err(line.error(format!("expected `format {}` first", Definition::FORMAT)));
        }
        if [HEADING, SINGLE, REPEATED].iter().any(|list| list.contains(&keyword.as_str())) {
            line.words[0] = keyword;
            if line.keyword() == "format" {
                check_format(&line)?;
            }
            statements.push(Statement { head: line, body: Vec::new() });
            continue;
        }
        let last = statements.last_mut().expect("the format comes first");
        let is_row =
            line.words.len() == 1 || line.words.iter().all(|word| word.chars().count() == 1);
        let of_a_piece = OF_A_PIECE.contains(&keyword.as_str());
        match last.head.keyword() {
            "piece" | "also" if of_a_piece => line.words[0] = keyword,
            _ if of_a_piece => {
                return Err(line.error(format!("`{keyword}` belongs under a `piece`")));
            }
            "board" if is_row => {}
            under => {
                let known = [OF_A_PIECE, REPEATED, SINGLE, HEADING];
                let known = known[usize::from(!matches!(under, "piece" | "also"))..].concat();
                let (found, known) = (excerpt(line.keyword()), known.join(", "));
                return Err(line.error(format!("unknown word `{found}`; expected one of {known}")));
            }
        }
        last.body.push(line);
    }
    if statements.is_empty() {
        return Err(BadDefinition { line: 1, cause: "the definition is empty".into() });
    }
    Ok(statements)
}

/// The words of a line, without its comment. Outside prose, a list may have spaces after its commas.
fn words_of(number: usize, text: &str) -> Option<Line> {
    let first = text.split_whitespace().next()?;
    let prose = ["about", "note"].iter().any(|keyword| keyword.eq_ignore_ascii_case(first));
    let text = if prose { text.to_owned() } else { text.split('#').next()?.replace('，', ",") };
    let mut words: Vec<String> = Vec::new();
    for word in text.split(|letter: char| letter.is_whitespace() || letter.is_control()) {
        match words.last_mut() {
            _ if word.is_empty() => {}
            Some(last) if !prose && (last.ends_with(',') || word.starts_with(',')) => {
                last.push_str(word)
            }
            _ => words.push(word.to_owned()),
        }
    }
    (!words.is_empty()).then_some(Line { number, inherited: false, words })
}

fn check_format(line: &Line) -> Read<()> {
    let mut words = line.rest();
    match words.number(0..=u32::from(u16::MAX))? {
        Definition::FORMAT => words.end(),
        other => Err(line.error(format!(
            "this version of Yose reads format {}, not {other}",
            Definition::FORMAT
        ))),
    }
}

fn take_heading(definition: &mut Definition, line: &Line) -> Read<()> {
    let mut words = line.rest();
    let check = |name: &str| {
        let fit = |letter: char| letter.is_alphanumeric() || "-_+".contains(letter);
        let fits = (1..=MAX_NAME).contains(&name.chars().count()) && name.chars().all(fit);
        let rule = format!("a name has up to {MAX_NAME} letters, digits, `-`, `_` or `+`");
        if fits { Ok(name.to_owned()) } else { Err(line.error(rule)) }
    };
    match line.keyword() {
        "name" => {
            (definition.name, definition.name_line) = (check(words.word("a name")?)?, line.number);
            words.end()?;
        }
        "aliases" => {
            for name in line.words[1..].iter().flat_map(|word| word.split(',')) {
                definition.aliases.push(check(name)?);
            }
        }
        "class" => {
            definition.class = Some(words.choice(&[("A", 'A'), ("B", 'B')])?);
            words.end()?;
        }
        "about" => definition.about = line.words[1..].join(" "),
        "note" => definition.notes.push(line.words[1..].join(" ")),
        _ => {}
    }
    Ok(())
}

/// The statements of the game that `like` names.
fn inherited(like: &Line) -> Read<Vec<Statement>> {
    let mut words = like.rest();
    let text = texts::text_of(words.word("the name of a built-in board game")?);
    let text = text.ok_or_else(|| words.expected("the name of a built-in board game"))?;
    words.end()?;
    let mut statements = Definition::trusted(text).statements;
    for statement in &mut statements {
        for line in statement.body.iter_mut().chain([&mut statement.head]) {
            (line.number, line.inherited) = (like.number, true);
        }
    }
    Ok(statements)
}

/// Adds a statement, in the place of the inherited one that it replaces.
fn merge(statements: &mut Vec<Statement>, new: Statement) -> Read<()> {
    if new.head.keyword() == "without" {
        let mut words = new.head.rest();
        while let Some(keyword) = words.optional() {
            let before = statements.len();
            statements.retain(|old| !(old.head.inherited && old.head.keyword() == keyword));
            if statements.len() == before {
                return Err(words.expected("the keyword of an inherited statement"));
            }
        }
    } else if !HEADING.contains(&new.head.keyword()) {
        let goes = |old: &Statement| old.head.inherited && new.replaces(old);
        let place = statements.iter().take_while(|old| !goes(old)).count();
        statements.retain(|old| !goes(old));
        statements.insert(place, new);
    }
    Ok(())
}
