//! Reads and checks a query, so that one that is queued can always be searched.

use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::endgame::Request;
use crate::board::{Colour, Point, Position, Size};
use crate::engine::catalogue::Variant;
use crate::engine::record::{self, Event, Record, Try};
use crate::engine::settings::{Parameter, PlayoutCaps, Settings, Viewpoint};
use crate::game::{Action, Game, Seat};
use crate::go::Spelling;
use crate::search::{Limits, Restriction};
use crate::text::excerpt;

/// A search for this many visits is taken to be pondering: if it reports as it goes, and if not.
const ENDLESS: [u64; 2] = [1_000_000, 10_000_000];

/// The fields that Yose or KataGo reads. Any other is probably misspelt.
const FIELDS: &str = "id boardXSize boardYSize moves initialStones initialPlayer rules komi \
    whiteHandicapBonus analyzeTurns maxVisits priority priorities avoidMoves allowMoves \
    includeOwnership includePolicy includePVVisits analysisPVLen reportDuringSearchEvery \
    overrideSettings includeEndgame endgameTime endgameRegion endgameAlive endgameDead \
    includeOwnershipStdev includeMovesOwnership includeMovesOwnershipStdev includeNoResultValue \
    rootPolicyTemperature rootFpuReductionMax firstReportDuringSearchAfter";

/// What holds where a query is silent.
pub struct Defaults {
    pub variant: Variant,
    pub settings: Settings,
}

/// What is wrong with a field.
pub struct Fault {
    pub field: &'static str,
    pub text: String,
}

fn fault<E: ToString>(field: &'static str) -> impl Fn(E) -> Fault {
    move |cause| Fault { field, text: cause.to_string() }
}

#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a Value);

impl<'a> Fields<'a> {
    /// The fields that no query has.
    pub fn unknown(self) -> impl Iterator<Item = &'a String> {
        let names = self.0.as_object().into_iter().flat_map(Map::keys);
        names.filter(|name| !FIELDS.split(' ').any(|known| known == name.as_str()))
    }

    pub fn optional<T: DeserializeOwned>(self, field: &'static str) -> Result<Option<T>, Fault> {
        Option::deserialize(&self.0[field]).map_err(fault(field))
    }

    pub fn required<T: DeserializeOwned>(self, field: &'static str) -> Result<T, Fault> {
        self.optional(field)?.ok_or_else(|| fault(field)("the field is required"))
    }

    fn flag(self, field: &'static str) -> Result<bool, Fault> {
        Ok(self.optional(field)?.unwrap_or(false))
    }
}

pub struct Query {
    pub id: String,
    record: Record,
    /// How many of the record's events come before its moves.
    set_up: usize,
    /// Each turn to analyse, with its priority.
    pub turns: Vec<(usize, i64)>,
    pub limits: Limits,
    pub report_every: Option<Duration>,
    pub view: Viewpoint,
    pub line_length: usize,
    pub includes_ownership: bool,
    pub includes_policy: bool,
    pub includes_line_visits: bool,
    pub endgame: Option<Request>,
    pub warnings: Vec<Fault>,
}

impl Query {
    pub fn parse(fields: Fields, defaults: &Defaults) -> Result<Self, Fault> {
        let warnings = Vec::new();
        let mut record = Record::new(variant(fields, defaults)?);
        let mut game = record.variant.start().map_err(fault("boardXSize"))?;
        let moves: Vec<(String, String)> = fields.required("moves")?;
        record.events = set_up(fields, &mut *game, moves.first())?;
        let set_up = record.events.len();
        for (number, (player, vertex)) in moves.iter().enumerate() {
            let tried = play(&mut *game, player, vertex).map_err(|cause| {
                fault("moves")(format!("Illegal move {number}: {}: {cause}", excerpt(vertex)))
            })?;
            record.events.push(Event::Try(tried));
        }
        let settings = settings(fields, defaults)?;
        let every = fields.optional::<f64>("reportDuringSearchEvery")?;
        Ok(Self {
            id: fields.required("id")?,
            record,
            set_up,
            turns: turns(fields, moves.len())?,
            limits: Limits {
                restrictions: restrictions(fields, &*game)?,
                outlasts_proof: true,
                ..settings.limits(None)
            },
            report_every: every.map(|every| Duration::from_secs_f64(every.clamp(0.01, 1e6))),
            view: settings.view.unwrap_or(Viewpoint::Of(Colour::Black)),
            line_length: fields
                .optional::<u16>("analysisPVLen")?
                .map_or(16, |n| usize::from(n) + 1),
            includes_ownership: fields.flag("includeOwnership")?,
            includes_policy: fields.flag("includePolicy")?,
            includes_line_visits: fields.flag("includePVVisits")?,
            endgame: Request::parse(fields)?,
            warnings,
        })
    }

    /// The game after `turn` moves.
    pub fn record_at(&self, turn: usize) -> Record {
        let events = self.record.events[..self.set_up + turn].to_vec();
        Record { events, ..Record::new(self.record.variant.clone()) }
    }

    pub fn is_endless(&self) -> bool {
        let endless = ENDLESS[usize::from(self.report_every.is_none())];
        self.limits.playouts.is_some_and(|playouts| playouts >= endless)
            && self.limits.time.is_none_or(|time| time.most > Duration::from_secs(60))
    }
}

fn variant(fields: Fields, defaults: &Defaults) -> Result<Variant, Fault> {
    let side = |field| {
        let side =
            Some(fields.required(field)?).filter(|side| (Size::MIN..=Size::MAX).contains(side));
        side.ok_or_else(|| fault(field)(format!("must be from {} to {}", Size::MIN, Size::MAX)))
    };
    let size = format!("{}x{}", side("boardXSize")?, side("boardYSize")?);
    let mut variant = defaults.variant.clone();
    let options = &mut variant.options;
    options.set("size", &size).map_err(fault("boardXSize"))?;
    let mut komi = fields.optional::<f64>("komi")?;
    if options.offers("rules") {
        let mut rules = match &fields.0["rules"] {
            Value::Null => options.get("rules").map_err(fault("rules"))?,
            asked => Spelling::from_json(asked).map_err(fault("rules"))?,
        };
        if let Some(bonus) = fields.optional::<Value>("whiteHandicapBonus")? {
            let field = "whiteHandicapBonus";
            rules.amend(field, &plain(&bonus)).map_err(fault(field))?;
        }
        options.set("rules", &rules.word()).map_err(fault("rules"))?;
        komi = komi.or(rules.komi).or((!options.is_chosen("komi")).then(|| rules.komi_or_usual()));
    }
    if let Some(komi) = komi.filter(|_| options.offers("komi")) {
        options.set("komi", &komi.to_string()).map_err(fault("komi"))?;
    }
    Ok(variant)
}

/// A value as text, without the quotes of a string.
fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn colour(text: &str) -> Result<Colour, String> {
    Colour::parse(text).ok_or_else(|| format!("the player {:?} is not B or W", excerpt(text)))
}

/// Reads a vertex, `pass`, or KataGo's `(x,y)` from the top left.
fn action(game: &dyn Game, text: &str) -> Result<Action, String> {
    let pair = || {
        let size = game.view(None).size;
        let (x, y) = text.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
        let x = x.trim().parse().ok().filter(|&x| x < size.width())?;
        Some(Point::new(x, (size.height() - 1).checked_sub(y.trim().parse().ok()?)?).to_string())
    };
    let pair = text.starts_with('(').then(pair).flatten();
    game.parse_action(pair.as_deref().unwrap_or(text)).map_err(|bad| bad.0)
}

/// Makes a move. A record is its own authority on ko, but one stone's suicide is no move at all.
fn play(game: &mut dyn Game, player: &str, vertex: &str) -> Result<Try, String> {
    let seat = record::seat_named(game, colour(player)?.letter()).ok_or("no such player")?;
    let action = action(game, vertex)?;
    let before = action.point().map(|_| record::stones(game, None));
    game.force(seat, action)
        .map_err(|refusal| refusal.to_string().replace("illegal move: ", ""))?;
    if before.is_some_and(|before| record::stones(game, None) == before) {
        return Err("it is suicide".into());
    }
    Ok(Try::new(seat, action))
}

/// The events that `initialStones` and `initialPlayer` ask for, which are also made in `game`.
fn set_up(
    fields: Fields,
    game: &mut dyn Game,
    first_move: Option<&(String, String)>,
) -> Result<Vec<Event>, Fault> {
    let bad = fault::<String>("initialStones");
    let mut position = Position::new(game.view(None).size);
    for (player, vertex) in
        fields.optional::<Vec<(String, String)>>("initialStones")?.iter().flatten()
    {
        let point = action(game, vertex).map_err(&bad)?.point();
        let point = point.ok_or_else(|| bad(format!("{:?} is not a point", excerpt(vertex))))?;
        position.put(point, Some(colour(player).map_err(&bad)?));
    }
    if let Some(stone) = position.breathless().first() {
        return Err(bad(format!("the chain at {stone} has no liberty")));
    }
    let black = position.stones(Colour::Black);
    let mut events = Vec::new();
    if black.len() >= 2 && black == position.occupied() {
        events.push(Event::handicap(black));
    } else if !position.occupied().is_empty() {
        events.push(Event::set_up(&position, Colour::Black.into()));
    }
    let first = match fields.optional::<String>("initialPlayer")? {
        Some(player) => Some(colour(&player).map_err(fault("initialPlayer"))?),
        None => first_move.and_then(|(player, _)| Colour::parse(player)),
    };
    events.extend(first.map(|colour| Event::Turn(colour.into())));
    events.iter().try_for_each(|event| event.apply(game).map(drop)).map_err(bad)?;
    Ok(events)
}

fn turns(fields: Fields, moves: usize) -> Result<Vec<(usize, i64)>, Fault> {
    let turns = fields.optional::<Vec<usize>>("analyzeTurns")?.unwrap_or(vec![moves]);
    if turns.is_empty() || turns.iter().any(|&turn| turn > moves) {
        return Err(fault("analyzeTurns")(format!("expected one or more turns from 0 to {moves}")));
    }
    let priority = fields.optional("priority")?.unwrap_or(0);
    let priorities = fields.optional::<Vec<i64>>("priorities")?;
    let priorities = priorities.unwrap_or(vec![priority; turns.len()]);
    if priorities.len() != turns.len() {
        return Err(fault("priorities")("must be as long as analyzeTurns"));
    }
    let mut turns: Vec<_> = turns.into_iter().zip(priorities).collect();
    turns.sort_by_key(|turn| turn.0);
    turns.dedup_by_key(|turn| turn.0);
    Ok(turns)
}

fn settings(fields: Fields, defaults: &Defaults) -> Result<Settings, Fault> {
    let (mut settings, mut caps) = (defaults.settings.clone(), PlayoutCaps::default());
    for (name, value) in fields.optional::<Map<_, _>>("overrideSettings")?.iter().flatten() {
        let Some(parameter) = Parameter::named(name) else { continue };
        let set = parameter.apply(&mut settings, &mut caps, &plain(value));
        set.map_err(|cause| fault("overrideSettings")(format!("{name}: {cause}")))?;
    }
    if let Some(visits) = fields.optional::<f64>("maxVisits")? {
        let visits = Some(visits as u64).filter(|&visits| visits >= 1);
        caps.visits = Some(visits.ok_or_else(|| fault("maxVisits")("must be 1 or more"))?);
        settings.playouts = caps.lower();
    }
    Ok(settings)
}

fn restrictions(fields: Fields, game: &dyn Game) -> Result<Vec<Restriction>, Fault> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Entry {
        player: String,
        moves: Vec<String>,
        until_depth: u32,
    }
    let mut restrictions = Vec::new();
    for (field, allow) in [("avoidMoves", false), ("allowMoves", true)] {
        for entry in fields.optional::<Vec<Entry>>(field)?.iter().flatten() {
            let actions: Result<_, _> = entry.moves.iter().map(|name| action(game, name)).collect();
            restrictions.push(Restriction {
                seat: Seat::from(colour(&entry.player).map_err(fault(field))?),
                actions: actions.map_err(fault(field))?,
                allow,
                depth: entry.until_depth,
            });
        }
    }
    Ok(restrictions)
}
