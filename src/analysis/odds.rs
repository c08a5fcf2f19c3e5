//! Each player's chance from a game in progress.

use serde::Serialize;

use super::model::Model;
use super::race::RaceSums;
use super::too_slow_to_follow;
use crate::board::Square;
use crate::error::{Error, Result};
use crate::limits;
use crate::markov::Length;
use crate::progress::Progress;
use crate::rules::{Game, State};
use crate::warning::Warning;

/// The answer of [`odds`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The game that was asked about.
    #[serde(flatten)]
    pub game: Game,
    /// Each player's square, as given.
    pub at: Vec<Square>,
    /// Each player's chance to win, in the same order; NaN, with a warning, if not known.
    pub win_probability: Vec<f64>,
    /// The rounds still to play.
    pub rounds: MeanLength,
    /// The game's warnings, and any about these figures.
    pub warnings: Vec<Warning>,
}

/// A quantity of which only the mean is given.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct MeanLength {
    /// `None` if a game may never end.
    pub mean: Option<f64>,
}

/// Each player's exact chance to win from these squares. The first listed moves next.
///
/// ```
/// use chutes::{Game, Progress, Square};
///
/// let at = [Square::new(65), Square::new(81)];
/// let odds = chutes::odds(&Game::builtin("classic")?, &at, &Progress::default())?;
/// assert!((odds.win_probability[0] - 0.6116).abs() < 1e-4);
/// # Ok::<(), chutes::Error>(())
/// ```
pub fn odds(game: &Game, at: &[Square], progress: &Progress) -> Result<Odds> {
    limits::check_players(at.len())?;
    for &square in at {
        game.check_square(square)?;
        if square == game.board().goal() {
            return Err(Error::request(format!(
                "a piece on square {square}, the goal, has already won"
            )));
        }
    }
    let mut forecast = Forecast::new(Model::new(game, progress)?);
    let states: Vec<State> = at.iter().map(|square| square.index()).collect();
    let sums = forecast.race(&states);
    let always_ends =
        states.iter().any(|&state| forecast.model.layout.states.always_finishes(state));
    let mut warnings = game.warnings().to_vec();
    warnings.extend(sums.rounds.is_nan().then(too_slow_to_follow));
    let rounds =
        MeanLength { mean: Some(sums.rounds).filter(|mean| always_ends && !mean.is_nan()) };
    Ok(Odds { game: game.clone(), at: at.to_vec(), win_probability: sums.wins, rounds, warnings })
}

/// Races from one position after another, keeping the distributions that are still in use.
pub(crate) struct Forecast<'a> {
    pub model: Model<'a>,
    known: Vec<(State, Length)>,
}

impl<'a> Forecast<'a> {
    pub fn new(model: Model<'a>) -> Self {
        Self { model, known: Vec::new() }
    }

    pub fn race(&mut self, states: &[State]) -> RaceSums {
        self.known.retain(|(state, _)| states.contains(state));
        let mut place = |&state: &State| {
            self.known.iter().position(|known| known.0 == state).unwrap_or_else(|| {
                self.known.push((state, self.model.length_from(state, 0.0)));
                self.known.len() - 1
            })
        };
        let seats: Vec<usize> = states.iter().map(&mut place).collect();
        RaceSums::new(&self.known.iter().map(|known| &known.1).collect::<Vec<_>>(), &seats)
    }
}
