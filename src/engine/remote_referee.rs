//! The engine as one player of a game with secrets, whose referee is someone else. Its game is then
//! redacted for its seat and moves on by observations alone, so the true board is never here.

use super::Engine;
use crate::game::{BadAction, Game, Refusal, Seat};

/// The seat that the engine holds, and each try's mover and observation since.
#[derive(Clone, Debug)]
pub(super) struct RemoteReferee {
    pub seat: Seat,
    heard: Vec<(Seat, String)>,
}

impl RemoteReferee {
    /// Brings a game from where the engine sat down to what it knows now.
    pub fn retell(&self, game: &mut dyn Game) -> Result<(), BadAction> {
        game.redact(self.seat);
        self.heard.iter().try_for_each(|(mover, observation)| game.hear(*mover, observation))
    }
}

impl Engine {
    /// Takes `seat` until the next game starts, and forgets all that it cannot know.
    pub fn sit(&mut self, seat: Seat) -> Result<(), &'static str> {
        if !self.game.has_secrets() {
            return Err("this game hides nothing");
        }
        match &self.remote_referee {
            Some(held) if held.seat != seat => return Err("the engine holds another seat"),
            Some(_) => {}
            None => self.remote_referee = Some(RemoteReferee { seat, heard: Vec::new() }),
        }
        self.game.redact(seat);
        Ok(())
    }

    /// Takes the referee's word on a try by `mover`.
    pub fn observe(&mut self, mover: Seat, observation: &str) -> Result<(), BadAction> {
        let remote_referee =
            self.remote_referee.as_mut().ok_or(BadAction("the engine holds no seat".into()))?;
        self.game.hear(mover, observation)?;
        remote_referee.heard.push((mover, observation.to_owned()));
        Ok(())
    }

    /// Refuses what only a referee can do.
    pub(super) fn check_is_referee(&self) -> Result<(), Refusal> {
        let why = "the engine holds one seat, and learns of tries by observations";
        self.remote_referee.as_ref().map_or(Ok(()), |_| Err(Refusal::Illegal(why.into())))
    }
}
