//! Where labelled positions come from. Each *story* is one line of play, some of whose positions
//! the teacher judges.

use crate::games::{Game, Games};
use crate::sheet::{Sheet, Source};
use yose::internals::board::{Colour, Point, Position, Size};
use yose::internals::eval::net::{Evaluator, Judgement, Scene, Symmetry};
use yose::internals::go::{Rules, free_handicap};
use yose::internals::random::Random;

/// One position in so many of a professional game is labelled.
const RECORD_STEP: usize = 16;
/// The first moves of a game, and their own step. A net is slow to learn what their stones are worth.
const OPENING: (usize, usize) = (10, 4);
const RULES: [(&str, f32); 5] = [
    ("chinese", 0.45),
    ("japanese", 0.35),
    ("tromp-taylor", 0.12),
    ("aga", 0.04),
    ("new-zealand", 0.04),
];

pub struct Teller<'a> {
    pub teacher: Evaluator,
    pub student: Option<Evaluator>,
    pub games: &'a Games,
    pub random: Random,
    pub sheet: Sheet,
}

impl<'a> Teller<'a> {
    /// Adds one story to the sheet.
    pub fn tell(&mut self, size: Size) {
        let Games { large, small, .. } = self.games;
        let records: Vec<&Game> = small.iter().filter(|game| game.size == size).collect();
        let any = &large[self.random.below(large.len())];
        let roll = self.random.fraction();
        if size == any.size {
            match roll {
                ..0.6 => self.follow(any),
                ..0.78 => self.finish(any),
                ..0.88 => self.cut_out(any, size),
                _ => self.start(size),
            }
        } else if roll < 0.25 && !records.is_empty() {
            let record = records[self.random.below(records.len())];
            if roll < 0.1 { self.follow(record) } else { self.finish(record) }
        } else if roll < 0.6 {
            self.cut_out(any, size);
        } else {
            self.start(size);
        }
    }

    /// Labels about `positions` of the games kept out. Returns how often the teacher's first choice
    /// was played, and in how many.
    pub fn examine(&mut self, positions: usize) -> (usize, usize) {
        let games = &self.games.kept_out;
        let all: usize = games.iter().map(|game| game.moves.len()).sum();
        let (step, mut seen, mut agreed) = ((all / positions.max(1)).max(1), 0, 0);
        for game in games {
            let empty = Position::new(game.size);
            let mut scene = Scene::new(empty, Colour::Black, Rules::JAPANESE, game.komi);
            for &point in &game.moves {
                if scene.position().at(point).is_some() {
                    break;
                }
                if seen % step == 0 {
                    let policy = self.label(&scene, Source::Record(point)).policy;
                    let played = policy[game.size.reading_order(point)];
                    agreed += usize::from(policy.iter().all(|&other| other <= played));
                }
                seen += 1;
                scene.play(Some(point));
            }
        }
        (agreed, self.sheet.len())
    }

    /// A professional game, with detours of a few bad moves such as a search looks at.
    fn follow(&mut self, game: &Game) {
        let mut scene = self.scene(Position::new(game.size), Colour::Black);
        if self.chance(0.3) {
            self.label_bare(&scene);
        }
        for (turn, &point) in game.moves.iter().enumerate() {
            if scene.position().at(point).is_some() {
                return;
            }
            if self.random.below(if turn < OPENING.0 { OPENING.1 } else { RECORD_STEP }) == 0 {
                if self.chance(0.18) {
                    self.label_bare(&scene);
                } else if self.chance(0.65) {
                    let label = self.label(&scene, Source::Record(point));
                    self.rebalance(&mut scene, &label);
                } else {
                    let mut detour = scene.clone();
                    detour.area_komi += self.komi_shift(game.size);
                    for _ in 0..=self.random.below(4) {
                        let heat = 1.0 + 1.5 * self.random.fraction();
                        let judgement = self.glance(&detour);
                        detour.play(self.draw(&judgement, game.size, heat));
                    }
                    self.label(&detour, Source::Alone);
                }
            }
            scene.play(Some(point));
        }
    }

    /// The end of a professional game, played on to the last neutral point and the passes.
    fn finish(&mut self, game: &Game) {
        let moves = game.moves.len() - self.random.below(game.moves.len() / 5);
        let mut scene = self.scene(Position::new(game.size), Colour::Black);
        replay(&mut scene, &game.moves[..moves]);
        self.play_on(scene, 140);
    }

    /// A corner of a professional game: as a small board of its own, or on an empty one as in a
    /// textbook.
    fn cut_out(&mut self, game: &Game, size: Size) {
        let mut whole = self.scene(Position::new(game.size), Colour::Black);
        let moves = game.moves.len() - self.random.below(game.moves.len() * 2 / 3);
        replay(&mut whole, &game.moves[..moves]);
        let is_textbook = size == game.size;
        let mut reach = |side| if is_textbook { 6 + self.random.below(6) } else { side };
        let (width, height) = (reach(size.width()), reach(size.height()));
        let mut position = Position::new(size);
        for point in size.points().filter(|point| point.column() < width && point.row() < height) {
            position.put(point, whole.position().at(point));
        }
        position.fill(position.breathless(), None);
        let scene = self.scene(position, whole.to_move);
        self.play_on(scene, if is_textbook { 12 } else { 40 });
    }

    /// A game from the empty board, a handicap or a few scattered stones.
    fn start(&mut self, size: Size) {
        let (mut position, mut to_move) = (Position::new(size), Colour::Black);
        if self.chance(if size.area() > 150 { 0.5 } else { 0.15 }) {
            let stones = free_handicap(size, 2 + self.random.below((size.area() / 20).clamp(1, 8)));
            position.fill(stones.into_iter().flatten().collect(), Some(Colour::Black));
            to_move = Colour::White;
        }
        let mut scene = self.scene(position, to_move);
        for _ in 0..self.random.below(4) * usize::from(self.chance(0.4)) {
            let legal: Vec<Point> = scene.choices().legal.iter().collect();
            scene.play(Some(legal[self.random.below(legal.len())]));
        }
        let turns = if size.area() > 150 && self.chance(0.5) { 60 } else { 2 * size.area() };
        self.play_on(scene, turns);
    }

    /// The student plays both sides, and the teacher judges some positions and all near the end.
    fn play_on(&mut self, mut scene: Scene, turns: usize) {
        let step = if self.student.is_some() { 2 + scene.size().area() / 150 } else { 1 };
        let heat = 0.6 + 0.5 * self.random.fraction();
        let mut is_due = true;
        for _ in 0..turns {
            let judgement = if is_due || self.random.below(step) == 0 {
                let label = self.label(&scene, Source::Alone);
                self.rebalance(&mut scene, &label);
                label
            } else {
                self.glance(&scene)
            };
            if self.random.below(7 * step) == 0 {
                self.label_bare(&scene);
            }
            let heat = if self.chance(0.06) { 2.5 } else { heat };
            let point = self.draw(&judgement, scene.size(), heat);
            // A search tries passes at any time, and must learn what they lose.
            scene.play(point.filter(|_| !self.chance(0.015)));
            if scene.passes >= 2 {
                scene.resume();
                self.label(&scene, Source::Alone);
                return;
            }
            is_due = scene.passes > 0;
        }
    }

    fn scene(&mut self, position: Position, to_move: Colour) -> Scene {
        let rules = RULES[self.random.weighted(RULES.iter().map(|rules| rules.1))].0;
        let usual = [7.5, 7.5, 6.5, 6.5, 7.0, 5.5, 0.5, 0.0];
        let komi = usual[self.random.below(usual.len())];
        Scene::new(position, to_move, rules.parse().expect("the rules have this name"), komi)
    }

    /// Often moves the komi so that the game is close again, where a win rate has most to teach.
    fn rebalance(&mut self, scene: &mut Scene, label: &Judgement) {
        if label.lead.abs() > 3.0 && self.chance(0.3) {
            let noise = 8.0 * (self.random.fraction() - 0.5);
            let shift = label.lead * scene.to_move.sign() as f32 + noise;
            let limit = 10.0 + scene.size().area() as f32 / 4.0;
            scene.area_komi =
                ((2.0 * (scene.area_komi + shift)).round() / 2.0).clamp(-limit, limit);
        }
    }

    /// Labels the board alone, as diagrams, surveys and temperatures ask about it: with no history
    /// and each colour to move. Its komi is off, or a net would learn that every komi is fair.
    fn label_bare(&mut self, scene: &Scene) {
        let komi = scene.area_komi + self.komi_shift(scene.size());
        for (to_move, source) in
            [(Colour::Black, Source::FirstOfPair), (Colour::White, Source::SecondOfPair)]
        {
            let mut bare = Scene::new(*scene.position(), to_move, scene.rules, 0.0);
            bare.area_komi = komi;
            self.label(&bare, source);
        }
    }

    fn komi_shift(&mut self, size: Size) -> f32 {
        let reach = 1.6 * (size.area() as f32).sqrt();
        (reach * (self.random.fraction() - self.random.fraction())).round()
    }

    fn label(&mut self, scene: &Scene, source: Source) -> Judgement {
        let (choices, symmetry) = (scene.choices(), Symmetry::new(self.random.bits()));
        let judgement = self.teacher.judge(scene, &choices, symmetry);
        let mut features = self.teacher.features(scene, &choices);
        features.add_own(scene, &choices, self.random.bits());
        self.sheet.add(&features, &judgement, source);
        judgement
    }

    fn glance(&mut self, scene: &Scene) -> Judgement {
        let player = self.student.as_mut().unwrap_or(&mut self.teacher);
        player.judge(scene, &scene.choices(), Symmetry::new(self.random.bits()))
    }

    fn draw(&mut self, judgement: &Judgement, size: Size, heat: f32) -> Option<Point> {
        let weights: Vec<f32> =
            judgement.policy.iter().map(|p| p.max(0.0).powf(heat.recip())).collect();
        size.points().nth(self.random.weighted(weights.iter().copied()))
    }

    fn chance(&mut self, odds: f32) -> bool {
        self.random.fraction() < odds
    }
}

/// Plays a record's moves, as far as they fit.
fn replay(scene: &mut Scene, moves: &[Point]) {
    for &point in moves {
        if scene.position().at(point).is_some() {
            return;
        }
        scene.play(Some(point));
    }
}
