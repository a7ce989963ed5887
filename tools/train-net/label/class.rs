//! Runs many lines of play side by side on one board, so that their questions make a batch. Each is
//! a future that waits at its desk for the reply.

use crate::nets::{Nets, Question, Reply};
use crate::school::{Records, School};
use crate::sheet::Sheet;
use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};
use yose::internals::board::Size;
use yose::internals::random::Random;

#[derive(Default)]
pub struct Desk {
    question: Cell<Option<Question>>,
    reply: Cell<Option<Reply>>,
}

impl Desk {
    pub async fn ask(&self, question: Question) -> Reply {
        self.question.set(Some(question));
        poll_fn(|_| self.reply.take().map_or(Poll::Pending, Poll::Ready)).await
    }
}

type Line<'a> = Pin<Box<dyn Future<Output = ()> + 'a>>;

pub struct Class<'a> {
    pub size: Size,
    pub records: Rc<RefCell<Records>>,
    random: Random,
    lines: Vec<(Rc<Desk>, Line<'a>)>,
}

impl<'a> Class<'a> {
    pub fn new(size: Size, nets: &Nets, seed: u64) -> Self {
        let records = Rc::new(RefCell::new(Records::new(Sheet::new(size, nets.hints()))));
        Self { size, records, random: Random::new(seed), lines: Vec::new() }
    }

    pub fn add<F: Future<Output = ()> + 'a>(&mut self, line: impl FnOnce(School) -> F) {
        let desk = Rc::<Desk>::default();
        let school = School::new(desk.clone(), self.records.clone(), self.random.fork());
        self.lines.push((desk, Box::pin(line(school))));
    }

    pub fn is_over(&self) -> bool {
        self.lines.is_empty()
    }

    /// Takes each line on to its next question, and answers them all.
    pub fn advance(&mut self, nets: &mut Nets) -> io::Result<()> {
        let mut context = Context::from_waker(Waker::noop());
        self.lines.retain_mut(|(_, line)| line.as_mut().poll(&mut context).is_pending());
        let waiting = |(desk, _): &(Rc<Desk>, _)| desk.question.take().expect("it has asked");
        let questions: Vec<Question> = self.lines.iter().map(waiting).collect();
        for ((desk, _), reply) in self.lines.iter().zip(nets.answer(self.size, &questions)?) {
            desk.reply.set(Some(reply));
        }
        Ok(())
    }
}
