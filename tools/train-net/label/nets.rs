//! The teacher and the student, which answer a batch of questions at a time: here on the processor,
//! or through `tutor.py` on a GPU.
//!
//! The tutor reads four `u32`: the board's width and height, and the numbers of positions for the
//! teacher and for the student. Then come their [inputs]. It answers each with `f32`s: the logits of
//! the policy and of the optimistic policy, the ownership, the win rate, the lead and the deviation.

use crate::hints::{HINTS, Hinter};
use crate::sheet::inputs;
use std::io::{self, Read, Write};
use yose::internals::board::{Points, Size};
use yose::internals::net::{
    Choices, Evaluator, NetOutput, NetPosition, Request, Symmetry, softmax,
};

/// What a net makes of a position, for the player to move. Lists are in reading order.
#[derive(Clone, Default)]
pub struct Opinion {
    /// Probabilities, or -1 where a move is illegal. The pass comes last.
    pub policy: Vec<f32>,
    pub optimistic: Vec<f32>,
    pub ownership: Vec<f32>,
    pub winrate: f32,
    pub lead: f32,
    /// Of the final score.
    pub deviation: f32,
}

impl Opinion {
    /// Leaves the moves off the `stage` a share of their liking.
    pub fn prefer(&mut self, size: Size, stage: Points, share: f32) {
        for (point, liking) in size.points().zip(&mut self.policy) {
            *liking *= if stage.contains(point) { 1.0 } else { share };
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asked {
    Teacher,
    Student,
    Both,
}

pub struct Question {
    pub position: NetPosition,
    pub asked: Asked,
    /// Whether the expert, if there is one, speaks for the teacher.
    pub is_for_expert: bool,
}

/// The opinion of a net that was not asked is empty.
#[derive(Default)]
pub struct Reply {
    /// The student's. They may be left out unless the teacher was asked.
    pub inputs: Vec<u8>,
    /// The teacher's, for each point. The tutor gives none.
    pub hints: Vec<[i8; HINTS]>,
    pub teacher: Opinion,
    pub student: Opinion,
}

/// Where the nets run.
pub enum Place {
    Here {
        hinter: Hinter,
        /// A stronger and slower net than the teacher.
        expert: Option<Box<Evaluator>>,
    },
    /// At the other end of the standard input and output.
    Tutor,
}

pub struct Nets {
    pub teacher: Evaluator,
    pub student: Evaluator,
    pub place: Place,
}

impl Nets {
    /// How many a reply has for each point.
    pub fn hints(&self) -> usize {
        match self.place {
            Place::Here { .. } => HINTS,
            Place::Tutor => 0,
        }
    }

    pub fn answer(&mut self, size: Size, questions: &[Question]) -> io::Result<Vec<Reply>> {
        let Self { teacher, student, place: Place::Here { hinter, expert } } = self else {
            return self.ask_the_tutor(size, questions);
        };
        let reply = |Question { position, asked, is_for_expert }: &Question| {
            let (choices, mut reply) = (position.choices(), Reply::default());
            if *asked != Asked::Student {
                let (output, channels) = teacher.judge_openly(position, &choices);
                reply.teacher = opinion(output, teacher, position, &choices);
                reply.hints = hinter.hints(&channels);
                reply.inputs = inputs(&student.features(position, &choices));
            }
            if let Some(expert) = expert.as_mut().filter(|_| *is_for_expert) {
                let output = expert.judge(position, &choices, Symmetry::PLAIN);
                reply.teacher = opinion(output, expert, position, &choices);
            }
            if *asked != Asked::Teacher {
                let output = student.judge(position, &choices, Symmetry::PLAIN);
                reply.student = opinion(output, student, position, &choices);
            }
            reply
        };
        Ok(questions.iter().map(reply).collect())
    }

    fn ask_the_tutor(&mut self, size: Size, questions: &[Question]) -> io::Result<Vec<Reply>> {
        let choices: Vec<Choices> = questions.iter().map(|each| each.position.choices()).collect();
        let cases = || questions.iter().zip(&choices).enumerate();
        let mut replies: Vec<Reply> = cases()
            .map(|(_, (question, choices))| self.student.features(&question.position, choices))
            .map(|features| Reply { inputs: inputs(&features), ..Reply::default() })
            .collect();
        let all_but = |asked| cases().filter(move |(_, (question, _))| question.asked != asked);
        let (taught, tried) = (all_but(Asked::Student), all_but(Asked::Teacher));
        let header = [size.width(), size.height(), taught.clone().count(), tried.clone().count()];
        let mut request = header.map(|number| (number as u32).to_le_bytes()).concat();
        for (_, (question, choices)) in taught.clone() {
            request.extend(inputs(&self.teacher.features(&question.position, choices)));
        }
        tried.clone().for_each(|(index, _)| request.extend(&replies[index].inputs));
        io::stdout().write_all(&request)?;
        io::stdout().flush()?;
        let each = 3 * size.area() + 5;
        let mut numbers = vec![0f32; each * (header[2] + header[3])];
        io::stdin().read_exact(bytemuck::cast_slice_mut(&mut numbers))?;
        let mut rows = numbers.chunks(each);
        for ((index, (_, choices)), row) in taught.zip(&mut rows) {
            replies[index].teacher = tutored(size, choices.legal, row);
        }
        for ((index, (_, choices)), row) in tried.zip(rows) {
            replies[index].student = tutored(size, choices.legal, row);
        }
        Ok(replies)
    }
}

/// From the `output` that the net has just given.
fn opinion(output: NetOutput, net: &Evaluator, scene: &NetPosition, choices: &Choices) -> Opinion {
    let request = Request { position: scene, choices, symmetry: Symmetry::PLAIN, optimism: 1.0 };
    Opinion {
        optimistic: net.reread(&request).policy,
        winrate: output.winrate(),
        lead: output.lead,
        deviation: (output.score_square - output.score.powi(2)).max(0.0).sqrt(),
        policy: output.policy,
        ownership: output.ownership,
    }
}

fn tutored(size: Size, legal: Points, row: &[f32]) -> Opinion {
    let (policies, rest) = row.split_at(2 * size.area() + 2);
    let (ownership, values) = rest.split_at(size.area());
    let is_legal: Vec<bool> = size.points().map(|at| legal.contains(at)).chain([true]).collect();
    let chances = |logits: &[f32]| {
        let masked = |(&logit, &is_legal)| if is_legal { logit } else { f32::NEG_INFINITY };
        let mut policy: Vec<f32> = logits.iter().zip(&is_legal).map(masked).collect();
        softmax(&mut policy);
        policy
    };
    Opinion {
        policy: chances(&policies[..=size.area()]),
        optimistic: chances(&policies[size.area() + 1..]),
        ownership: ownership.to_vec(),
        winrate: values[0],
        lead: values[1],
        deviation: values[2],
    }
}
