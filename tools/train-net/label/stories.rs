//! Where labelled positions come from. Each *story* is one line of play, some of whose positions
//! the teacher judges.
//!
//! | Positions | Why |
//! |---|---|
//! | One in sixteen of a professional game, and more of its opening and its endgame | Sound play |
//! | The same after one to three careless moves, or played on for up to 36 | What a search looks at |
//! | The ends of those games, played on to the passes | Neutral points, forced connections, passing |
//! | The same while liberties are filled heedlessly | Large groups short of liberties, snapbacks |
//! | An attack, with throw-ins, on a large group whose owner mostly ignores it | Cuts, false eyes, large groups that look alive |
//! | A corner of one, as a small board or on an empty 19×19 | Textbook diagrams |
//! | Small groups shut in at random, and the fights for them | Eye spaces, sekis, bent fours, capturing races |
//! | The student's own games, from empty boards and handicaps | Its own mistakes |
//! | Some of all those again with no history, each colour to move and a shifted komi | Diagrams; the worth of a move |
//! | Drills: what follows the 6% of positions in which the student is furthest from a teacher that is sure | Where it fails |
//!
//! The further the student is from the teacher in a position, the more copies of it are written.

use crate::games::{Game, Games};
use crate::nets::Opinion;
use crate::problems::{compose, pick};
use crate::school::{School, bare, charge};
use crate::sheet::Source;
use crate::targets::{cramped_group, scarce_liberty};
use yose::internals::board::{Colour, Points, Position, Size};
use yose::internals::go::{Rules, Scoring, Tax, free_handicap};
use yose::internals::net::NetPosition;

/// One position in so many of a professional game is labelled.
const RECORD_STEP: usize = 16;
/// The first moves of a game, and their own step. A net is slow to learn what their stones are worth.
const OPENING: (usize, usize) = (10, 8);
/// The last moves of a game that was counted, and their own step.
const ENDING: (usize, usize) = (90, 6);
/// The most moves of a siege, and how many of the last are labelled.
const SIEGE: (usize, usize) = (16, 3);
/// The mean ownership above which a group looks safe.
const SAFE: f32 = 0.96;
const RULES: [(Rules, f32); 4] = [
    (Rules::CHINESE, 0.42),
    (Rules::JAPANESE, 0.45),
    (Rules::TROMP_TAYLOR, 0.1),
    (Rules::NEW_ZEALAND, 0.03),
];

/// How a story goes on.
#[derive(Clone, Copy)]
struct Plot {
    turns: usize,
    /// One position in so many is labelled.
    step: usize,
    /// Where moves are played, while the policy has any liking for it.
    stage: Points,
    /// The share of moves that only take a liberty from a chain that has few.
    squeezes: f32,
}

impl Plot {
    fn new(size: Size, turns: usize) -> Self {
        Self { turns, step: 2 + size.area() / 200, stage: size.all(), squeezes: 0.0 }
    }
}

pub struct Teller<'a> {
    pub school: School,
    pub games: &'a Games,
}

impl Teller<'_> {
    /// Adds one story after another to the sheet.
    pub async fn tell(mut self, size: Size) {
        let Games { large, small, .. } = self.games;
        let records: Vec<&Game> = small.iter().filter(|game| game.size == size).collect();
        loop {
            let random = &mut self.school.random;
            let any = &large[random.below(large.len())];
            let (roll, record) = (random.fraction(), records.get(random.below(records.len())));
            match (size == any.size, roll, record) {
                (true, ..0.18, _) => self.follow(any).await,
                (true, ..0.255, _) => self.branch(any).await,
                (true, ..0.3, _) => self.finish(any).await,
                (true, ..0.33, _) => self.squeeze(any).await,
                (true, ..0.355, _) => self.cut_out(any, size).await,
                (true, ..0.385, _) => self.problem(size).await,
                (true, ..0.98, _) => self.besiege(any).await,
                (false, ..0.01, Some(record)) => self.follow(record).await,
                (false, ..0.08, Some(record)) => self.branch(record).await,
                (false, ..0.1, Some(record)) => self.squeeze(record).await,
                (false, ..0.28, _) => self.cut_out(any, size).await,
                (false, ..0.7, _) => self.problem(size).await,
                _ => self.start(size).await,
            }
        }
    }

    /// Labels one position in `step` of a game that is kept out, with both colours to move.
    pub async fn examine(mut self, game: &Game, step: usize) {
        for (turn, &point) in game.moves.iter().enumerate() {
            if self.school.random.below(step) == 0 {
                let scene = game.after(turn, Rules::JAPANESE, game.komi);
                self.school.label(&scene, Source { played: Some(point), is_paired: true }).await;
            }
        }
    }

    /// A professional game, with detours of a few moves such as a search looks at.
    async fn follow(&mut self, game: &Game) {
        let mut scene = self.scene(Position::new(game.size), Colour::Black);
        if self.school.chance(0.15) {
            self.label_bare(&scene).await;
        }
        for (turn, &point) in game.moves.iter().enumerate() {
            let step = match turn {
                _ if turn < OPENING.0 => OPENING.1,
                _ if game.is_counted && turn + ENDING.0 >= game.moves.len() => ENDING.1,
                _ => RECORD_STEP,
            };
            match (self.school.random.below(step), self.school.random.fraction()) {
                (0, ..0.06) => self.label_bare(&scene).await,
                (0, ..0.62) => {
                    let label = self.school.teach(&scene, Some(point)).await;
                    self.rebalance(&mut scene, &label);
                }
                (0, _) => self.detour(scene.clone()).await,
                _ => {}
            }
            scene.play(Some(point));
        }
    }

    async fn detour(&mut self, mut scene: NetPosition) {
        if self.school.chance(0.4) {
            scene.area_komi += self.komi_shift(scene.size());
        }
        for _ in 0..=self.school.random.below(3) {
            let (heat, opinion) =
                (1.0 + self.school.random.fraction(), self.school.glance(&scene).await);
            scene.play(self.school.draw(&opinion, scene.size(), heat));
        }
        if scene.passes < 2 {
            self.school.teach(&scene, None).await;
        }
    }

    /// A professional game up to a move among the last `share` of it.
    fn late(&mut self, game: &Game, share: f32) -> NetPosition {
        let undone = self.school.random.fraction() * share * game.moves.len() as f32;
        game.after(game.moves.len() - undone as usize, self.rules(), self.komi())
    }

    /// A professional game from any move, played on as a search would expect.
    async fn branch(&mut self, game: &Game) {
        let scene = self.late(game, 1.0);
        self.play_on(scene, Plot::new(game.size, 36)).await;
    }

    /// The end of a professional game, played on to the last neutral point and the passes.
    async fn finish(&mut self, game: &Game) {
        let scene = self.late(game, 0.1);
        self.play_on(scene, Plot::new(game.size, 140)).await;
    }

    /// The same, while liberties are filled with no regard for what that threatens.
    async fn squeeze(&mut self, game: &Game) {
        let (scene, squeezes) = (self.late(game, 0.1), 0.3 + 0.5 * self.school.random.fraction());
        self.play_on(scene, Plot { squeezes, step: 2, ..Plot::new(game.size, 44) }).await;
    }

    /// An attack on a large group whose owner mostly plays elsewhere. In games such groups nearly
    /// always live, so a net would learn that they must. The attacker also throws stones in at
    /// random, since the student does not try what it is blind to. The teacher is called at the
    /// student's first doubts, and once the group is dead it judges the positions that led there.
    async fn besiege(&mut self, game: &Game) {
        let mut scene = self.late(game, 0.3);
        let (size, attacker) = (game.size, scene.to_move);
        let mut view = self.school.glance(&scene).await;
        let Some(group) = cramped_group(&scene, &view, &mut self.school.random) else { return };
        let safety = |scene: &NetPosition, view: &Opinion| {
            let held: f32 = group.iter().map(|at| view.ownership[size.reading_order(at)]).sum();
            held / group.len() as f32 * if scene.to_move == attacker { -1.0 } else { 1.0 }
        };
        if safety(&scene, &view) < SAFE {
            return;
        }
        let (stage, mut seen) = (group.dilate_square().dilate(), Vec::new());
        for _ in 0..SIEGE.0 {
            match (scene.to_move == attacker, self.school.random.fraction()) {
                (false, ..0.7) => view.prefer(size, size.all() - stage, 0.0),
                _ => view.prefer(size, stage, 0.005),
            }
            let throws_in = scene.to_move == attacker && self.school.chance(0.35);
            let inside = throws_in.then(|| group.dilate_square() & scene.choices().legal);
            let point = match inside.filter(|inside| !inside.is_empty()) {
                Some(inside) => Some(pick(inside, &mut self.school.random)),
                None => self.school.draw(&view, size, 0.8),
            };
            scene.play(point);
            if scene.passes >= 2 {
                return;
            }
            view = self.school.glance(&scene).await;
            match scene.to_move != attacker && safety(&scene, &view) < SAFE {
                true => view = self.school.teach(&scene, None).await,
                false => seen.push(scene.clone()),
            }
            if safety(&scene, &view) < 0.0 {
                for scene in seen.split_off(seen.len().saturating_sub(SIEGE.1)) {
                    self.school.teach(&scene, None).await;
                }
                return;
            }
        }
    }

    /// A corner of a professional game: as a small board of its own, or on an empty one as in a
    /// textbook.
    async fn cut_out(&mut self, game: &Game, size: Size) {
        let (whole, is_textbook) = (self.late(game, 0.67), size == game.size);
        let mut reach = |side| if is_textbook { 6 + self.school.random.below(6) } else { side };
        let (width, height) = (reach(size.width()), reach(size.height()));
        let mut position = Position::new(size);
        for point in size.points().filter(|point| point.column() < width && point.row() < height) {
            position.put(point, whole.position().at(point));
        }
        position.fill(position.breathless(), None);
        let scene = self.scene(position, whole.to_move);
        self.play_on(scene, Plot::new(size, if is_textbook { 12 } else { 40 })).await;
    }

    /// Small groups that are shut in, and the fight for them.
    async fn problem(&mut self, size: Size) {
        let lone = size.area() > 150 && self.school.chance(0.25);
        let (position, stage) = compose(size, lone, &mut self.school.random);
        let mover = Colour::BOTH[self.school.random.below(2)];
        let scene = self.scene(position, mover);
        let turns = if lone { 12 } else { 16 + size.area() / 12 };
        self.play_on(scene, Plot { turns, step: 2, stage, squeezes: 0.12 }).await;
    }

    /// A game from the empty board, a handicap or a few scattered stones.
    async fn start(&mut self, size: Size) {
        let (mut position, mut to_move) = (Position::new(size), Colour::Black);
        if self.school.chance(if size.area() > 150 { 0.4 } else { 0.15 }) {
            let count = 2 + self.school.random.below((size.area() / 20).clamp(1, 8));
            position.fill(
                free_handicap(size, count).into_iter().flatten().collect(),
                Some(Colour::Black),
            );
            to_move = Colour::White;
        }
        let mut scene = self.scene(position, to_move);
        for _ in 0..self.school.random.below(4) * usize::from(self.school.chance(0.4)) {
            scene.play(Some(pick(scene.choices().legal, &mut self.school.random)));
        }
        let turns = if size.area() > 150 && self.school.chance(0.4) { 60 } else { 2 * size.area() };
        self.play_on(scene, Plot::new(size, turns)).await;
    }

    /// The student plays both sides, and the teacher judges some positions and all near the end.
    async fn play_on(&mut self, mut scene: NetPosition, plot: Plot) {
        let heat = 0.6 + 0.5 * self.school.random.fraction();
        let first = self.school.glance(&scene).await;
        self.rebalance(&mut scene, &first);
        let mut is_due = true;
        for _ in 0..plot.turns {
            let mut opinion = if is_due || self.school.random.below(plot.step) == 0 {
                let label = self.school.teach(&scene, None).await;
                self.rebalance(&mut scene, &label);
                label
            } else {
                self.school.glance(&scene).await
            };
            if self.school.random.below(20 * plot.step) == 0 {
                self.label_bare(&scene).await;
            }
            opinion.prefer(scene.size(), plot.stage, 0.02);
            let heat = if self.school.chance(0.06) { 2.5 } else { heat };
            let squeezing = self
                .school
                .chance(plot.squeezes)
                .then(|| scarce_liberty(&scene, plot.stage, &mut self.school.random));
            let point =
                squeezing.flatten().or_else(|| self.school.draw(&opinion, scene.size(), heat));
            // A search tries passes at any time, and must learn what they lose.
            scene.play(point.filter(|_| !self.school.chance(0.02)));
            if scene.passes >= 2 {
                scene.resume();
                self.school.teach(&scene, None).await;
                return;
            }
            is_due = scene.passes > 0;
        }
    }

    fn scene(&mut self, position: Position, to_move: Colour) -> NetPosition {
        NetPosition::new(position, to_move, self.rules(), self.komi())
    }

    fn rules(&mut self) -> Rules {
        let random = &mut self.school.random;
        let mut rules = RULES[random.weighted(RULES.iter().map(|rules| rules.1))].0;
        // Mixtures, or a net would take one rule for the others that it comes with.
        if random.below(5) == 0 {
            rules.tax = [Tax::None, Tax::Seki, Tax::All][random.below(3)];
            rules.button = rules.scoring == Scoring::Area && random.below(3) == 0;
        }
        rules
    }

    fn komi(&mut self) -> f32 {
        let usual = [7.5, 7.5, 6.5, 6.5, 7.0, 6.0, 5.5, 0.5];
        usual[self.school.random.below(usual.len())]
    }

    /// Often moves the komi so that the game is close again, where a win rate has most to teach.
    fn rebalance(&mut self, scene: &mut NetPosition, label: &Opinion) {
        if label.lead.abs() > 3.0 && self.school.chance(0.45) {
            let noise = 4.0 * (self.school.random.fraction() - self.school.random.fraction());
            charge(scene, label.lead + noise);
        }
    }

    /// Labels the board alone with each colour to move. Its komi is off, or a net would learn that
    /// every komi is fair.
    async fn label_bare(&mut self, scene: &NetPosition) {
        let mut scene = bare(scene);
        scene.area_komi += self.komi_shift(scene.size());
        self.school.label(&scene, Source { played: None, is_paired: true }).await;
    }

    fn komi_shift(&mut self, size: Size) -> f32 {
        let (reach, random) = (1.6 * (size.area() as f32).sqrt(), &mut self.school.random);
        (reach * (random.fraction() - random.fraction())).round()
    }
}
