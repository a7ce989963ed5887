//! Reads and checks a query, so that one that is queued can always be searched.

use std::num::NonZeroU32;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::endgame::Request;
use super::fields::{Fault, Fields, fault};
use super::overrides;
use crate::board::{Colour, Point, Position, Size};
use crate::engine::catalogue::Variant;
use crate::engine::record::{self, Event, Record, Try};
use crate::engine::settings::{Settings, Viewpoint};
use crate::game::{Action, Game, Seat};
use crate::go::Spelling;
use crate::net::HumanProfile;
use crate::search::{Limits, Restriction};
use crate::text::{excerpt, plain};

/// A search for this many visits is taken to be pondering: if it reports as it goes, and if not.
const ENDLESS: [u64; 2] = [1_000_000, 10_000_000];

/// What holds where a query is silent.
pub struct Defaults {
    pub variant: Variant,
    pub settings: Settings,
}

pub struct Query {
    pub id: String,
    record: Record,
    /// How many of the record's events come before its moves.
    set_up: usize,
    /// Each turn to analyse, with its priority.
    pub turns: Vec<(usize, i64)>,
    pub limits: Limits,
    pub first_report: Option<Duration>,
    pub report_every: Option<Duration>,
    pub view: Viewpoint,
    pub human_profile: Option<HumanProfile>,
    pub line_length: usize,
    pub includes_ownership: bool,
    pub includes_deviations: bool,
    pub includes_move_ownership: bool,
    pub includes_move_deviations: bool,
    pub includes_policy: bool,
    pub includes_line_visits: bool,
    pub endgame: Option<Request>,
    pub warnings: Vec<Fault>,
}

impl Query {
    pub fn parse(fields: Fields, defaults: &Defaults) -> Result<Self, Fault> {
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
        let (settings, warnings) = overrides::settings(fields, &defaults.settings)?;
        let seconds = |field| {
            let seconds = fields.within::<f64>(field, 0.001..=1e6)?;
            Ok(seconds.map(|seconds| Duration::from_secs_f64(seconds.max(0.01))))
        };
        let includes_deviations = fields.flag("includeOwnershipStdev")?;
        let includes_move_ownership = fields.flag("includeMovesOwnership")?;
        let includes_move_deviations = fields.flag("includeMovesOwnershipStdev")?;
        let limits = Limits {
            restrictions: restrictions(fields, &*game)?,
            outlasts_proof: true,
            maps_moves: includes_deviations || includes_move_ownership || includes_move_deviations,
            ..settings.limits(None)
        };
        Ok(Self {
            id: fields.required("id")?,
            record,
            set_up,
            turns: turns(fields, moves.len())?,
            limits,
            first_report: seconds("firstReportDuringSearchAfter")?,
            report_every: seconds("reportDuringSearchEvery")?,
            view: settings.view.unwrap_or(Viewpoint::Of(Colour::Black)),
            human_profile: settings.human.profile,
            line_length: fields.within("analysisPVLen", 1..=1000)?.unwrap_or(15) + 1,
            includes_ownership: fields.flag("includeOwnership")?,
            includes_deviations,
            includes_move_ownership,
            includes_move_deviations,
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
    let mut komi = fields.within::<f64>("komi", -150.0..=150.0)?;
    if komi.is_some_and(|komi| (2.0 * komi).fract() != 0.0) {
        return Err(fault("komi")("must be whole or end in .5"));
    }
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
        // As in KataGo each is played, so that stones left with no liberty come off.
        position.put(point, None);
        position.play(colour(player).map_err(&bad)?, point).expect("the point is empty");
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
    if turns.iter().any(|&turn| turn > moves) {
        return Err(fault("analyzeTurns")(format!("expected turns from 0 to {moves}")));
    }
    fields.either("priority", "priorities")?;
    let priority = fields.optional("priority")?.unwrap_or(0);
    let priorities = fields.optional::<Vec<i64>>("priorities")?;
    let is_listed = !fields.0["analyzeTurns"].is_null();
    if priorities.as_ref().is_some_and(|all| !is_listed || all.len() != turns.len()) {
        return Err(fault("priorities")("must be as long as analyzeTurns"));
    }
    let priorities = priorities.unwrap_or(vec![priority; turns.len()]);
    let mut turns: Vec<_> = turns.into_iter().zip(priorities).collect();
    turns.sort_by_key(|turn| turn.0);
    turns.dedup_by_key(|turn| turn.0);
    Ok(turns)
}

fn restrictions(fields: Fields, game: &dyn Game) -> Result<Vec<Restriction>, Fault> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct MoveList {
        player: String,
        moves: Vec<String>,
        until_depth: NonZeroU32,
    }
    fields.either("allowMoves", "avoidMoves")?;
    let mut restrictions = Vec::new();
    for (field, allow) in [("avoidMoves", false), ("allowMoves", true)] {
        for entry in fields.optional::<Vec<MoveList>>(field)?.iter().flatten() {
            let actions: Result<_, _> = entry.moves.iter().map(|name| action(game, name)).collect();
            restrictions.push(Restriction {
                seat: Seat::from(colour(&entry.player).map_err(fault(field))?),
                actions: actions.map_err(fault(field))?,
                allow,
                depth: entry.until_depth.get(),
            });
        }
    }
    Ok(restrictions)
}
