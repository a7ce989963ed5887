//! What a record's first nodes say of its game: the variant, the board, the komi and the rules.
//!
//! Every command reads a record through here, so all fill its gaps alike.

use super::{Error, FORMAT, values};
use crate::board::{Point, Size};
use crate::engine::catalogue::Variant;
use crate::go::{BadRules, Rules, fixed_handicap};
use crate::sgf::{Node, Tree};
use crate::text::excerpt;

/// Without `RU`, a game with this komi or more was most likely counted by area.
const LEAST_AREA_KOMI: f64 = 7.0;
/// How else an `RU` may start, and the rules that it then means.
const OTHER_NAMES: [(&str, &str); 9] = [
    ("日本", "japanese"),
    ("中国", "chinese"),
    ("中國", "chinese"),
    ("한국", "korean"),
    ("应氏", "ing"),
    ("應氏", "ing"),
    ("area", "chinese"),
    ("territory", "japanese"),
    ("american", "aga"),
];

pub struct Heading {
    /// The properties that describe the game, which some files spread over their first nodes.
    pub header: Node,
    pub variant: Variant,
    /// Whether the record is one of ours that names its variant.
    pub names_variant: bool,
    /// The komi that the file gives.
    komi: Option<f64>,
    /// What `HA` claims.
    pub handicap: usize,
    /// Where the file was not taken at its word, for the user to read.
    pub notes: Vec<String>,
}

impl Heading {
    /// A file that names no variant is a game of `base`.
    pub fn read(tree: &Tree, base: &Variant) -> Result<Self, Error> {
        let header = header(tree);
        let own = own_variant(&header)?;
        let handicap = header.get("HA").or_else(|| header.get("HD"));
        let handicap = handicap.and_then(|text| values::leading_number(&text)).unwrap_or(0.0);
        let mut heading = Self {
            header,
            names_variant: own.is_some(),
            variant: own.unwrap_or_else(|| base.clone()),
            komi: None,
            handicap: handicap as usize,
            notes: Vec::new(),
        };
        heading.komi = heading.read_komi()?;
        heading.notes.extend(heading.given("DUM").map(|points| {
            format!("Tygem's DUM of {} may be a reverse komi, and is not counted", excerpt(&points))
        }));
        if heading.names_variant {
            // Its `KM` is only for other programs.
            heading.notes.clear();
        } else {
            heading.follow_plain_record()?;
        }
        Ok(heading)
    }

    fn given(&self, name: &str) -> Option<String> {
        given(&self.header, name)
    }

    fn is_by(&self, program: &str) -> bool {
        self.header.values("AP").any(|name| name.starts_with(program))
    }

    fn read_komi(&mut self) -> Result<Option<f64>, Error> {
        // Our own files say where a komi that looks like stones or hundredths is meant as it stands.
        let mut options = self.header.values("YO");
        if let Some(exact) = options.find_map(|option| option.strip_prefix("komi=")?.parse().ok()) {
            return Ok(Some(exact));
        }
        drop(options);
        let name = if self.given("KM").is_some() { "KM" } else { "KO" };
        let Some(text) = self.given(name) else { return Ok(None) };
        let said = format!("{name}[{}]", excerpt(&text));
        let Some((komi, unit)) = values::komi_and_unit(&text) else {
            // Editors fill the field with words such as "none" and "?".
            return match name == "KM" && text.contains(|letter: char| letter.is_ascii_digit()) {
                true => Err(Error::Content(format!("{said} is not a komi, such as 6.5"))),
                false => Ok(None),
            };
        };
        let is_even = self.handicap == 0 && self.header.get("AB").is_none();
        if komi == 0.0 && is_even && self.is_by("foxwq") {
            let rules = self.given("RU").unwrap_or_default().to_lowercase();
            let is_chinese =
                rules == "cn" || rules_named(&rules).is_some_and(|it| it.starts_with("chinese"));
            let komi = if is_chinese { 7.5 } else { 6.5 };
            self.notes.push(format!(
                "{said} is read as a komi of {komi}, as Fox means it in an even game"
            ));
            return Ok(Some(komi));
        }
        self.notes.extend(
            unit.map(|unit| format!("{said} is read as a komi of {komi}, as it is in {unit}")),
        );
        Ok(Some(komi))
    }

    /// Gives the variant the size, komi and rules of an ordinary record.
    fn follow_plain_record(&mut self) -> Result<(), Error> {
        let is_go = |game: &String| game.parse() == Ok(1) || game.eq_ignore_ascii_case("go");
        if let Some(game) = self.given("GM").filter(|game| !is_go(game)) {
            let game = excerpt(&game);
            return Err(Error::Content(format!("GM[{game}] is not a game of Go, which is GM[1]")));
        }
        let size = self.given("SZ").map_or(Ok(Size::square(19)), |text| text.parse());
        let size = size.map_err(|bad| Error::Content(format!("SZ: {bad}")))?;
        let is_plain = self.variant.entry.name == "go";
        let named = self.given("RU").filter(|_| is_plain);
        let rules = named.as_deref().and_then(rules_named);
        let unknown = named.filter(|_| rules.is_none());
        let komi = self.komi.map(|komi| komi.to_string());

        let options = &mut self.variant.options;
        options.forget_record();
        for (name, value) in [("size", Some(size.to_string())), ("komi", komi), ("rules", rules)] {
            if let Some(value) = value.filter(|_| options.offers(name)) {
                options.follow_record(name, &value)?;
            }
        }
        if let Some(Err(bad @ BadRules::Unsupported { .. })) =
            unknown.as_deref().map(str::parse::<Rules>)
            && !options.is_chosen("rules")
        {
            return Err(Error::Content(format!("RU: {bad}; choose other rules with --rules")));
        }
        if is_plain {
            options.assume("komi", "0");
            let is_area = options.number("komi")? >= LEAST_AREA_KOMI;
            options.assume("rules", if is_area { "chinese" } else { "japanese" });
        }
        self.notes.extend(unknown.map(|text| {
            let (text, taken) = (excerpt(&text), options.text("rules"));
            format!("RU[{text}] names no rules that Yose knows, so {taken} rules are used")
        }));
        let board = self.variant.start()?.view(None).size;
        if board != size && self.variant.options.offers("komi") {
            return Err(Error::Content(format!(
                "SZ: the size is {size}, and this game needs {board}"
            )));
        }
        Ok(())
    }

    /// Where the stones of `HA` stand if the file does not say.
    pub fn implied_handicap(&self, size: Size) -> Vec<Point> {
        let stones = fixed_handicap(size, self.handicap).unwrap_or_default();
        // Older Fox files name only GNU Go as their writer, and have an empty `GN`.
        let is_fox = self.is_by("foxwq")
            || self.is_by("GNU Go:3.8")
                && self.header.get("GN").is_some_and(|name| name.is_empty());
        let year = self.given("DT").and_then(|date| date.get(..4)?.parse::<u32>().ok());
        // Until 2018 its two side stones stood at the top and the bottom.
        let is_turned = is_fox
            && size == Size::square(19)
            && matches!(self.handicap, 6 | 7)
            && year.is_some_and(|year| year < 2018);
        let turn = |stone: Point| Point::new(stone.row(), stone.column());
        stones.into_iter().map(|stone| if is_turned { turn(stone) } else { stone }).collect()
    }

    /// Whether Yose wrote the record, with a node for each event and `HA` for every handicap.
    pub fn is_ours(&self) -> bool {
        self.names_variant || self.is_by("Yose")
    }
}

fn header(tree: &Tree) -> Node {
    let mut header = tree[Tree::ROOT].clone();
    let has_move = |node: &Node| ["B", "W", "YA"].iter().any(|name| node.get(name).is_some());
    let nodes = tree.main_line().map(|id| &tree[id]).take(8);
    for node in nodes.take_while(|node| !has_move(node)).skip(1) {
        for property in node.properties.iter().filter(|property| property.name != "C") {
            if header.get(&property.name).is_none() {
                header.properties.push(property.clone());
            }
        }
    }
    header
}

fn given(header: &Node, name: &str) -> Option<String> {
    header.values(name).map(|text| text.trim().to_owned()).find(|text| !text.is_empty())
}

/// The variant that a record of ours names.
fn own_variant(header: &Node) -> Result<Option<Variant>, Error> {
    let Some(name) = given(header, "YV") else { return Ok(None) };
    if let Some(format) = given(header, "YF").filter(|format| format.parse() != Ok(FORMAT)) {
        return Err(Error::Content(format!(
            "the record has format YF[{}], and this version of Yose reads format {FORMAT}",
            excerpt(&format)
        )));
    }
    let mut variant = Variant::named(&name)?;
    for option in header.values("YO") {
        let (name, value) = option.split_once('=').unwrap_or((&option, ""));
        variant.options.follow_record(name, value)?;
    }
    Ok(Some(variant))
}

/// The rules that `RU` names, also by its first words as in "New Zealand rules (1989)".
fn rules_named(text: &str) -> Option<String> {
    let ends = text.match_indices(|letter: char| !letter.is_alphabetic()).map(|gap| gap.0).take(8);
    let starts: Vec<&str> = ends.chain([text.len()]).map(|end| &text[..end]).collect();
    let lower = text.to_lowercase();
    let other = OTHER_NAMES.iter().find(|(word, _)| lower.starts_with(word)).map(|named| named.1);
    let mut names = starts.iter().rev().copied().chain(other);
    let rules = names.find_map(|name| name.parse::<Rules>().ok())?;
    Some(if starts[0].eq_ignore_ascii_case("korean") { "korean".into() } else { rules.word() })
}
