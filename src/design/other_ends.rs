//! What a new jump would do to the mean, wherever its other end is put.

use super::edit::{Edit, game_after};
use super::pricing::Pricing;
use crate::analysis::{Method, Solved, work_through};
use crate::board::{Jump, Square};
use crate::error::{ErrorKind, Result};
use crate::limits;
use crate::progress::Progress;
use crate::rules::{Chaining, Game};

/// The end of a jump that stays where it is, on the board.
#[derive(Clone, Copy)]
pub(crate) enum End {
    From(Square),
    To(Square),
}

/// One player's mean for each square from 0. It is `None` where the jump is not allowed, or a game
/// might never end.
pub(crate) fn means_by_other_end(
    game: &Game,
    fixed: End,
    progress: &Progress,
) -> Result<Vec<Option<f64>>> {
    let board = game.board();
    limits::DESIGN_SQUARES.check(board.goal().index())?;
    let pricing = Pricing::new(game, progress)?;
    // A price does not follow the new jump on into another.
    let has_true_prices = pricing.is_exact && game.rules().chain == Chaining::Once;
    let mean = |&other: &Square| {
        let jump = match fixed {
            End::From(from) => Jump { from, to: other },
            End::To(to) => Jump { from: other, to },
        };
        let changed = game_after(game, &[Edit { removed: None, added: Some(jump) }]);
        let Some(changed) = changed.ok().filter(|_| board.feature(jump.from).is_none()) else {
            return Ok(None);
        };
        if let Some(price) = pricing.mean_with(jump).filter(|&price| has_true_prices && price < 1e6)
        {
            return Ok(Some(price));
        }
        match Solved::new(&changed, Method::Sparse, &progress.silenced()) {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            solved => Ok(solved.ok().and_then(|solved| solved.mean())),
        }
    };
    let squares: Vec<Square> = board.squares().collect();
    work_through(&squares, false, progress.stage("Trying each square"), mean)
}
