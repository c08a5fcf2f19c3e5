//! Where a game stands between two rolls: all that is needed to pick it up again.

use crate::board::Square;
use crate::error::{Error, Result};
use crate::plain_text::counted;
use crate::rules::{Graph, Moment, Piece, State};

/// The fields have the names of the options that give them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Position {
    /// Each seat's square.
    pub at: Vec<Square>,
    /// The turns that each seat has still to miss. It is empty if none has any.
    pub owed: Vec<u32>,
    /// The seat to roll, from 1, if that is not the first.
    pub next: Option<usize>,
    /// If that seat's turn is under way: its rolls that count towards three in a row.
    pub mid_turn: Option<u32>,
    /// Where that turn began, if a rule could send the piece back there.
    pub turn_began: Option<Square>,
}

impl Position {
    /// The seat to roll, from 0.
    pub(super) fn seat(&self) -> Result<usize> {
        let players = self.at.len();
        match self.next.unwrap_or(1) {
            seat if (1..=players).contains(&seat) => Ok(seat - 1),
            seat => Err(Error::request(format!(
                "there is no seat {seat}; the seats count from 1 to {players}"
            ))
            .about("next")),
        }
    }

    /// Refuses a piece that the rules could not have left so.
    pub(super) fn states(&self, graph: &Graph) -> Result<Vec<State>> {
        let mut states = graph.states_owing(&self.at, &self.owed)?;
        if self.mid_turn.is_none() && self.turn_began.is_none() {
            return Ok(states);
        }
        let mover = &mut states[self.seat()?];
        let piece = graph.moment(*mover).piece();
        let run = self.mid_turn.unwrap_or(0);
        let under_way = |run| Piece { is_mid_turn: true, run, began: self.turn_began, ..piece };
        let found =
            u8::try_from(run).ok().and_then(|run| graph.find(Moment::Resting(under_way(run))));
        *mover = found.ok_or_else(|| {
            let began = self.turn_began.map(|square| format!(" that began on {square}"));
            Error::request(format!(
                "under these rules no piece on {} is in the middle of a turn{}, with {} counted towards three in a row",
                piece.square,
                began.unwrap_or_default(),
                counted(run.into(), "roll")
            ))
            .about(if self.mid_turn.is_some() { "mid_turn" } else { "turn_began" })
        })?;
        Ok(states)
    }
}
