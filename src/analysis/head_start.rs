//! The square on which one player should begin, to have a given chance.

use super::jobs::work_through;
use super::range::too_slow_to_follow;
use super::{Joint, Method, Odds, Solved, within_limits};
use crate::board::Square;
use crate::error::{Error, Result};
use crate::limits;
use crate::progress::Progress;
use crate::rules::{Game, State};

/// Every square is first tried to within this. Any looser, and too many would be tried again.
const ROUGH: f64 = 1e-4;
/// Squares that miss by amounts this close are equally good.
const TIE: f64 = 1e-9;

/// The odds with the first seat on the square that brings its chance nearest to `chance`, and the
/// others on the start. Only squares with no jump and no action are tried. Of equals, it takes the lowest.
///
/// ```
/// use chutes::{Game, Progress, Square};
///
/// let odds = chutes::head_start(&Game::builtin("mini")?, 2, 0.66, &Progress::default())?;
/// assert_eq!(odds.at, [Square::new(22), Square::new(0)]);
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::Request`](crate::ErrorKind::Request) for fewer than two players or a chance that is
/// not from 0 to 1, and as [`odds`](crate::odds).
pub fn head_start(game: &Game, players: usize, chance: f64, progress: &Progress) -> Result<Odds> {
    limits::check_players(players)?;
    if players == 1 {
        return Err(Error::request("a head start needs at least two players").about("players"));
    }
    if !(0.0..=1.0).contains(&chance) {
        let fault =
            format!("a head start is a chance from 0 to 1, such as 0.66 or 66%, not {chance}");
        return Err(Error::request(fault).about("head_start"));
    }
    let mut solved = Solved::new(game, Method::Sparse, progress)?;
    solved.duel(players)?;
    // Each square's solve is only a part of the work.
    solved.progress = progress.silenced();
    let start = game.rules().start;
    let plain = (0..game.board().goal().index())
        .filter(|&square| game.board().feature(Square::from_index(square)).is_none());
    let others = vec![start.index(); players - 1];
    let positions: Vec<Vec<State>> =
        plain.map(|square| [&[square], &others[..]].concat()).collect();

    let rough = solved.rough_chances(&positions, progress)?;
    let close = nearest(&positions, &rough, chance, 2.0 * ROUGH);
    // A duel's chances are exact already.
    let exact = match solved.duel(players)? {
        Some(_) => solved.rough_chances(&close, progress)?,
        None => solved.first_seat_chances(&close, Joint::EXACT, progress)?,
    };
    let Some(best) = nearest(&close, &exact, chance, TIE).into_iter().next() else {
        return Err(Error::limit(too_slow_to_follow().to_string()));
    };
    solved.progress = progress.clone();
    let at: Vec<Square> = best.into_iter().map(Square::from_index).collect();
    Ok(Odds { head_start: Some(chance), ..solved.odds(&at)? })
}

/// The positions whose chances are within `slack` of being the nearest to `wanted`.
fn nearest(positions: &[Vec<State>], chances: &[f64], wanted: f64, slack: f64) -> Vec<Vec<State>> {
    let miss = |chance: &f64| (chance - wanted).abs();
    let least = chances.iter().map(miss).fold(1.0, f64::min);
    let near = positions.iter().zip(chances).filter(|(_, chance)| miss(chance) <= least + slack);
    near.map(|(position, _)| position.clone()).collect()
}

impl Solved {
    /// From one solve for all positions, where there is such a thing.
    fn rough_chances(&self, positions: &[Vec<State>], progress: &Progress) -> Result<Vec<f64>> {
        let players = positions[0].len();
        if let Some(duel) = self.duel(players)? {
            let chance =
                |pieces: &Vec<State>| Ok(duel.chances([pieces[0], pieces[1]], progress)?[0]);
            return positions.iter().map(chance).collect();
        }
        if !self.game().interacts(players)
            && let Some(wins) = self.many_odds(positions)?
        {
            return Ok(wins.iter().map(|wins| wins[0]).collect());
        }
        self.first_seat_chances(positions, ROUGH, progress)
    }

    fn first_seat_chances(
        &self,
        positions: &[Vec<State>],
        tolerance: f64,
        progress: &Progress,
    ) -> Result<Vec<f64>> {
        let steps_each = limits::HEAD_START_STEPS.most / positions.len().max(1) as u64;
        let one_game =
            self.length(0.0)?.listed_turns() as u64 * self.base.chain.weights.edge_count() as u64;
        if one_game > steps_each {
            return Err(limits::HEAD_START_STEPS.refusal());
        }
        // A joint chain uses every core by itself, and several at once might not fit in memory.
        let is_large =
            |pieces: &Vec<State>| pieces.len() > 2 && self.game().interacts(pieces.len());
        let stage = progress.stage("Trying each square");
        work_through(positions, positions.first().is_some_and(is_large), stage, |pieces| {
            let ending = within_limits(self.ending_from(pieces, tolerance, steps_each))?;
            ending.map(|(wins, ..)| wins[0]).ok_or_else(|| limits::HEAD_START_STEPS.refusal())
        })
    }
}
