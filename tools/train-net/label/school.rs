//! Has the teacher judge positions, and drills the student on those that it gets most wrong.

use crate::class::Desk;
use crate::nets::{Asked, Opinion, Question, Reply};
use crate::sheet::{Sheet, Source};
use std::cell::RefCell;
use std::rc::Rc;
use yose::internals::board::{Point, Size};
use yose::internals::net::NetPosition;
use yose::internals::random::Random;

/// The share of positions that also get a label with the other colour to move.
const PAIRED: f32 = 0.12;
/// The stones up to which a large board's pair is [appraised](School::appraise).
const EARLY_STONES: usize = 8;
/// The share of positions, those with the greatest [`surprise`], that start a drill.
const DRILLED: f32 = 0.06;
/// How many moves deep a drill follows a mistake that lasts.
const DRILL_DEPTH: u32 = 3;
/// The [`surprise`] that earns a position each copy on the sheet, and the most copies. A misread
/// group is rare and costs the game, but at one copy it would weigh no more than any other position.
const COPIES: (f32, f32) = (1.2, 6.0);

/// What the lines of play on one board share.
pub struct Records {
    pub sheet: Sheet,
    /// The surprise that a share of [`DRILLED`] of recent positions have passed.
    bar: f32,
}

impl Records {
    pub fn new(sheet: Sheet) -> Self {
        Self { sheet, bar: 5.0 }
    }
}

/// The nets and the sheet, as one line of play uses them.
pub struct School {
    desk: Rc<Desk>,
    records: Rc<RefCell<Records>>,
    pub random: Random,
}

impl School {
    pub fn new(desk: Rc<Desk>, records: Rc<RefCell<Records>>, random: Random) -> Self {
        Self { desk, records, random }
    }

    /// Labels a position, and some near it if the student misjudges it badly.
    pub async fn teach(&mut self, scene: &NetPosition, played: Option<Point>) -> Opinion {
        let is_paired = self.chance(PAIRED);
        let reply = self.record(scene, Asked::Both, Source { played, is_paired }).await;
        let is_hard = self.is_hard(scene, &reply);
        self.records.borrow_mut().bar *= 1.0 + 0.05 * (f32::from(is_hard) - DRILLED);
        let label = reply.teacher.clone();
        if is_hard {
            self.drill(scene.clone(), reply).await;
        }
        label
    }

    fn is_hard(&self, scene: &NetPosition, reply: &Reply) -> bool {
        surprise(scene, &reply.teacher, &reply.student) > self.records.borrow().bar
    }

    /// Labels what follows the first choice of each, and goes on while they still differ.
    async fn drill(&mut self, mut scene: NetPosition, mut reply: Reply) {
        for _ in 0..DRILL_DEPTH {
            let right = self.draw(&reply.teacher, scene.size(), 0.2);
            let mut chosen = self.draw(&reply.student, scene.size(), 0.2);
            if chosen == right {
                chosen = self.draw(&reply.student, scene.size(), 2.0);
            }
            let mut astray = scene.clone();
            astray.play(chosen);
            if chosen != right && astray.passes < 2 {
                let is_paired = self.chance(0.5);
                self.label(&astray, Source { played: None, is_paired }).await;
            }
            scene.play(right);
            if scene.passes >= 2 {
                return;
            }
            reply = self.record(&scene, Asked::Both, Source::default()).await;
            if !self.is_hard(&scene, &reply) {
                return;
            }
        }
    }

    /// Adds the teacher's opinion to the sheet, and that of the pair if there is to be one.
    pub async fn label(&mut self, scene: &NetPosition, source: Source) {
        self.record(scene, Asked::Teacher, source).await;
    }

    async fn record(&mut self, scene: &NetPosition, asked: Asked, mut source: Source) -> Reply {
        let is_early = scene.position().occupied().len() <= EARLY_STONES;
        if source.is_paired && is_early && scene.size().area() > 150 {
            self.appraise(scene).await;
            source.is_paired = false;
        }
        let reply = self.ask(scene, if source.is_paired { Asked::Both } else { asked }).await;
        let mut pair = None;
        if source.is_paired {
            let handed = self.handed_over(scene, reply.student.lead).await;
            pair = Some(self.ask(&handed, Asked::Teacher).await);
        }
        let copies = if asked == Asked::Both { self.copies(scene, &reply) } else { 1 };
        (0..copies).for_each(|_| self.add(&reply, source, pair.as_ref()));
        reply
    }

    fn copies(&mut self, scene: &NetPosition, reply: &Reply) -> usize {
        let due = surprise(scene, &reply.teacher, &reply.student) / COPIES.0;
        (due.clamp(1.0, COPIES.1) + self.random.fraction()) as usize
    }

    fn add(&self, reply: &Reply, source: Source, pair: Option<&Reply>) {
        let sheet = &mut self.records.borrow_mut().sheet;
        sheet.add(reply, source);
        pair.inspect(|pair| sheet.add(pair, Source::default()));
    }

    /// Has the expert label a pair, each at its fair komi. In the opening a net's lead is a point
    /// out within three points of that, and always alike, so that the errors never average out.
    async fn appraise(&mut self, scene: &NetPosition) {
        let mut fair = bare(scene);
        let first = self.at_fair_komi(&mut fair).await;
        fair.to_move = !fair.to_move;
        let second = self.at_fair_komi(&mut fair).await;
        self.add(&first, Source { played: None, is_paired: true }, Some(&second));
    }

    async fn at_fair_komi(&mut self, scene: &mut NetPosition) -> Reply {
        for _ in 0..2 {
            let lead = self.ask(scene, Asked::Teacher).await.teacher.lead;
            charge(scene, lead);
        }
        let position = scene.clone();
        self.desk.ask(Question { position, asked: Asked::Teacher, is_for_expert: true }).await
    }

    async fn ask(&self, scene: &NetPosition, asked: Asked) -> Reply {
        self.desk.ask(Question { position: scene.clone(), asked, is_for_expert: false }).await
    }

    /// The board with the other colour to move, who pays in komi what the student takes the turn to
    /// be worth. A teacher shrinks a large lead, so at one komi its two leads would lie too close.
    async fn handed_over(&mut self, scene: &NetPosition, lead: f32) -> NetPosition {
        let mut handed = bare(scene);
        handed.to_move = !scene.to_move;
        let turn = lead + self.glance(&handed).await.lead;
        charge(&mut handed, turn.round());
        handed
    }

    /// The student's opinion, which costs far less.
    pub async fn glance(&mut self, scene: &NetPosition) -> Opinion {
        self.ask(scene, Asked::Student).await.student
    }

    /// A move by a policy, which is flatter with more `heat` than 1.
    pub fn draw(&mut self, opinion: &Opinion, size: Size, heat: f32) -> Option<Point> {
        let weights: Vec<f32> =
            opinion.policy.iter().map(|p| p.max(0.0).powf(heat.recip())).collect();
        size.points().nth(self.random.weighted(weights.iter().copied()))
    }

    pub fn chance(&mut self, odds: f32) -> bool {
        self.random.fraction() < odds
    }
}

/// The board with no history, as diagrams, surveys and temperatures ask about it.
pub fn bare(scene: &NetPosition) -> NetPosition {
    let mut bare = NetPosition::new(*scene.position(), scene.to_move, scene.rules, 0.0);
    (bare.area_komi, bare.rules.button) = (scene.area_komi, scene.has_button());
    bare
}

/// Moves the komi against the player to move, as far as a teacher knows such a komi.
pub fn charge(scene: &mut NetPosition, points: f32) {
    let komi = scene.area_komi + points * scene.to_move.sign() as f32;
    let limit = 10.0 + scene.size().area() as f32 / 3.0;
    scene.area_komi = ((2.0 * komi).round() / 2.0).clamp(-limit, limit);
}

/// About how many points the student has wrong where the teacher is sure. Where the teacher too is
/// in doubt, the position is merely hard, and more like it would teach little.
fn surprise(scene: &NetPosition, label: &Opinion, answer: &Opinion) -> f32 {
    let stones = scene.position().occupied().iter().map(|at| scene.size().reading_order(at));
    let misread = |at: usize| {
        let (due, found) = (label.ownership[at], answer.ownership[at]);
        due * due * ((due - found).abs() - 0.4).max(0.0)
    };
    let miscounted = (label.lead - answer.lead).abs() / (1.0 + 0.25 * label.deviation);
    let policies = label.policy.iter().zip(&answer.policy);
    let overlooked: f32 = policies
        .map(|(due, found)| if *due > 0.3 { due * (due / found.max(1e-4)).ln() } else { 0.0 })
        .sum();
    stones.map(misread).sum::<f32>().sqrt() + miscounted + overlooked.max(0.0) / 2.0
}
