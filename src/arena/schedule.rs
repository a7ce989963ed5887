//! Who plays which game: arithmetic on a game's number, so that a match of any length takes no
//! memory, and every machine that plays a shard agrees on it.
//!
//! A *table* is a choice of entrants. In each *round* every table plays one *set*, which is a game
//! for each rotation of the sides: with two sides, a colour-swapped pair.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Error;

const MOST_TABLES: usize = 5000;
const MOST_GAMES: u64 = 100_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// Everyone meets everyone
    #[default]
    RoundRobin,
    /// The first engine meets each of the others
    Gauntlet,
}

/// One of several equal parts of a schedule, counted from 1. It holds whole sets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Whether it holds the item at `place`, counted from 0.
    pub fn holds(self, place: u64) -> bool {
        place % self.count + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (index, count) = text.split_once('/')?;
            let (index, count) = (index.trim().parse().ok()?, count.trim().parse::<u32>().ok()?);
            Some(Self { index, count: count.into() })
        };
        let valid = |shard: &Self| (1..=shard.count).contains(&shard.index);
        read().filter(valid).ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}

#[derive(Clone, Debug)]
pub struct Schedule {
    pub sides: usize,
    pub tables: Vec<Vec<usize>>,
    /// At each table.
    games: u64,
    shard: Shard,
    /// Whether the sides stay as the table has them.
    pub has_fixed_sides: bool,
}

/// One game of a schedule.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    /// From 1. Adding games to a match renumbers none.
    pub number: u64,
    pub round: u64,
    /// Games with the same deal have the same opening and luck: a round's, unless sides are fixed.
    pub deal: u64,
    pub set: u64,
    pub table: usize,
    /// The entrant on each side.
    pub lineup: Vec<usize>,
}

impl Schedule {
    pub fn new(
        entrants: usize,
        sides: usize,
        format: Format,
        games: u64,
        shard: Shard,
    ) -> Result<Self, Error> {
        if entrants < 2 || sides < 2 {
            return Err(Error::new("a match needs at least two engines, and a game of two sides"));
        }
        let mut tables = Vec::new();
        if entrants < sides {
            // The first entrant plays alone, and the others fill the table.
            let guests = (1..entrants).cycle();
            tables.push([0].into_iter().chain(guests).take(sides).collect());
        } else {
            let mut table: Vec<usize> = (0..sides).collect();
            while format == Format::RoundRobin || table[0] == 0 {
                tables.push(table.clone());
                if tables.len() > MOST_TABLES {
                    return Err(Error(format!("more than {MOST_TABLES} meetings of engines")));
                }
                let has_room = |&place: &usize| table[place] < entrants - sides + place;
                let Some(place) = (0..sides).rfind(has_room) else { break };
                let next = table[place] + 1;
                table.splice(place.., next..next + sides - place);
            }
        }
        if games == 0 || games > MOST_GAMES / tables.len() as u64 {
            return Err(Error(format!("games: a match has from 1 to {MOST_GAMES} games")));
        }
        Ok(Self { sides, tables, games, shard, has_fixed_sides: false })
    }

    /// The game with this number, if this shard has it.
    pub fn fixture(&self, number: u64) -> Option<Fixture> {
        let (sides, tables) = (self.sides as u64, self.tables.len() as u64);
        let (set, rotation) = (number.checked_sub(1)? / sides, (number - 1) % sides);
        let (round, table) = (set / tables, (set % tables) as usize);
        let is_ours = set % self.shard.count == self.shard.index - 1;
        (is_ours && round * sides + rotation < self.games).then(|| {
            let mut lineup = self.tables[table].clone();
            let (turns, deal) = if self.has_fixed_sides {
                (0, round * sides + rotation)
            } else {
                (rotation, round)
            };
            lineup.rotate_right(turns as usize);
            Fixture { number, round, deal, set, table, lineup }
        })
    }

    /// The games of this shard, in order.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send + '_ {
        let sides = self.sides as u64;
        let sets = self.shard.index - 1..self.games.div_ceil(sides) * self.tables.len() as u64;
        sets.step_by(self.shard.count as usize)
            .flat_map(move |set| set * sides + 1..=(set + 1) * sides)
            .filter_map(|number| self.fixture(number))
    }

    /// How many games this shard has.
    pub fn length(&self) -> u64 {
        let (sides, tables) = (self.sides as u64, self.tables.len() as u64);
        let Shard { index, count } = self.shard;
        let sets_in = |rounds: u64| (rounds * tables + count - index) / count;
        let (whole, last) = (self.games / sides, self.games % sides);
        sets_in(whole) * sides + (sets_in(whole + 1) - sets_in(whole)) * last
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lineups(entrants: usize, sides: usize, format: Format, games: u64) -> Vec<Vec<usize>> {
        let schedule = Schedule::new(entrants, sides, format, games, Shard::WHOLE).unwrap();
        schedule.fixtures().map(|fixture| fixture.lineup).collect()
    }

    #[test]
    fn everyone_takes_every_side() {
        let all = lineups(3, 2, Format::RoundRobin, 2);
        assert_eq!(all, [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]]);
        assert_eq!(lineups(3, 2, Format::Gauntlet, 2), all[..4]);
        assert_eq!(lineups(2, 3, Format::RoundRobin, 3), [[0, 1, 1], [1, 0, 1], [1, 1, 0]]);
        assert_eq!(lineups(5, 3, Format::RoundRobin, 3).len(), 30);
    }

    #[test]
    fn shards_divide_the_schedule_exactly() {
        for (entrants, sides, games, count) in
            [(2, 2, 7, 3), (4, 2, 5, 4), (4, 3, 8, 5), (2, 2, 1, 9)]
        {
            let schedule = |shard| Schedule::new(entrants, sides, Format::RoundRobin, games, shard);
            let mut all = Vec::new();
            for index in 1..=count {
                let part = schedule(Shard { index, count }).unwrap();
                assert_eq!(part.fixtures().count() as u64, part.length());
                all.extend(part.fixtures());
            }
            all.sort_by_key(|fixture| fixture.number);
            let whole = schedule(Shard::WHOLE).unwrap();
            assert_eq!(all, whole.fixtures().collect::<Vec<_>>());
            assert_eq!(whole.length(), games * whole.tables.len() as u64);
        }
    }
}
