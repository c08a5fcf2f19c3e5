//! Each player's chance from a game in progress.

use serde::Serialize;

use super::range::too_slow_to_follow;
use super::{Joint, Method, RaceSums, Solved, WayOfPlay};
use crate::board::{Action, Behaviour, Board, Chance, Jump, Square, Then};
use crate::error::{Error, Result};
use crate::limits;
use crate::markov::HittingTime;
use crate::message::Phrase;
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
    /// The turns that each has still to miss, if they were given.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub owed: Vec<u32>,
    /// Each player's chance to win, in the same order; NaN, with a warning, if not known.
    pub win_probability: Vec<f64>,
    /// The chance of a game that no one can win any more.
    pub draw_probability: f64,
    /// The rounds still to play.
    pub rounds: MeanLength,
    /// How the players choose; `None` if there are no choices.
    pub play: Option<WayOfPlay>,
    /// The die that the first player rolls, where there is a choice: 0 for the first die, and so on.
    pub best_die: Option<usize>,
    /// The game's warnings, and any about these figures.
    pub warnings: Vec<Warning>,
    /// The chance that was asked for, if the first square was chosen to give it.
    #[serde(skip)]
    pub(crate) head_start: Option<f64>,
    /// What the words call each player. Empty if they go by their numbers.
    #[serde(skip)]
    pub(crate) names: Vec<String>,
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
///
/// # Errors
///
/// As [`Solved::new`] and [`Solved::odds`].
pub fn odds(game: &Game, at: &[Square], progress: &Progress) -> Result<Odds> {
    check_squares(game, at)?;
    Solved::new(game, Method::Auto, progress)?.odds(at)
}

/// Refuses squares that are not those of a game in progress.
pub(crate) fn check_squares(game: &Game, at: &[Square]) -> Result<()> {
    if at.is_empty() {
        let fault = Phrase::default().option("at").text(" needs a square for each player");
        return Err(Error::request(fault).about("at"));
    }
    limits::PLAYERS.check(at.len()).map_err(|error| error.about("at"))?;
    for &square in at {
        game.check_square(square).map_err(|error| error.about("at").on_square(square))?;
        if square == game.board().goal() {
            let fault = format!("a piece on square {square}, the goal, has already won");
            return Err(Error::request(fault).about("at"));
        }
    }
    Ok(())
}

/// In a real game a piece would have gone on from the start of a jump, or from a square that moves it.
/// On one that costs turns it may still have some to miss, which `owed` would tell.
pub(crate) fn unclear_squares(game: &Game, at: &[Square], owed: &[u32]) -> Vec<Warning> {
    let warning = |&square: &Square| {
        let doubt = doubt_about(game.board(), square, !owed.is_empty())?;
        Some(Warning::new(doubt).about("at").on_square(square))
    };
    // The game itself leaves a piece on the start, and on a jump that was declined or failed.
    let is_clear = |square: Square| {
        let may_fail = |jump: Jump| game.rules().chance_of(jump.kind()) != Chance::CERTAIN;
        square == game.rules().start
            || game.optional_ladder(square).is_some()
            || game.board().jump_from(square).is_some_and(may_fail)
    };
    Warning::first_few(at.iter().filter(|&&square| !is_clear(square)).filter_map(warning))
}

fn doubt_about(board: &Board, square: Square, knows_owed: bool) -> Option<Phrase> {
    let taken = |place: &str, how: &str| {
        format!("a piece on {square} is {place}, and is taken {how}; if it has, give ")
    };
    let unused = |place: &str, to: Square| {
        Phrase::from(format!("{}{to}", taken(place, "not to have used it")))
    };
    if let Some(jump) = board.jump_from(square) {
        return Some(unused(&format!("at the start of {}", jump.named()), jump.to));
    }
    let special = board.special(square)?;
    let Behaviour::OnArrival(lottery) = &special.0 else { return None };
    let place = format!("on the action `{special}`");
    let may_owe = |action: Action| !knows_owed && matches!(action.then(), Then::Miss(_));
    let Some(to) = lottery.certain_action().and_then(|action| action.destination(square)) else {
        let doubt = Phrase::from(taken(&place, "to have no turn left to miss")).option("owed");
        let owes_here = |action: Action| may_owe(action) && action.destination(square).is_none();
        return special.actions().any(owes_here).then_some(doubt);
    };
    let doubt = unused(&place, to);
    Some(if special.actions().any(may_owe) { doubt.text(" and ").option("owed") } else { doubt })
}

impl Solved {
    /// Each player's chance to win from these squares. The first listed moves next.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Request`](crate::ErrorKind::Request) for no squares or one that is not before
    /// the goal, [`ErrorKind::Limit`](crate::ErrorKind::Limit) for too many, and
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn odds(&self, at: &[Square]) -> Result<Odds> {
        self.odds_owing(at, &[])
    }

    /// `owed` is empty, or has the turns that each player has still to miss.
    pub(crate) fn odds_owing(&self, at: &[Square], owed: &[u32]) -> Result<Odds> {
        let game = self.game();
        check_squares(game, at)?;
        let states = self.base.graph.states_owing(at, owed)?;
        let (win_probability, draw_probability, rounds) =
            self.ending_from(&states, Joint::EXACT, limits::JOINT_STEPS.most)?;
        let mut warnings = game.warnings().to_vec();
        warnings.extend(unclear_squares(game, at, owed));
        if win_probability[0].is_nan() {
            warnings.push(too_slow_to_follow());
        }
        Ok(Odds {
            game: game.clone(),
            at: at.to_vec(),
            owed: owed.to_vec(),
            win_probability,
            draw_probability,
            rounds: MeanLength { mean: rounds },
            play: self.way_of_play(self.duel(at.len())?),
            best_die: self.crowd(at.len())?.die(&states, 0),
            warnings,
            head_start: None,
            names: Vec::new(),
        })
    }

    /// The chances of each seat and of a draw, and the mean rounds. `tolerance` and `most_steps` are
    /// for a joint chain.
    pub(super) fn ending_from(
        &self,
        states: &[State],
        tolerance: f64,
        most_steps: u64,
    ) -> Result<(Vec<f64>, f64, Option<f64>)> {
        let players = states.len();
        if !self.is_joint(players)? {
            let sums = KnownLengths::default().race(self, states)?;
            let always_ends = states.iter().any(|&state| self.base.graph.always_finishes(state));
            let rounds = Some(sums.rounds).filter(|mean| always_ends && !mean.is_nan());
            return Ok((sums.wins, sums.draw, rounds));
        }
        let stage = self.progress.stage("Following every position");
        let sums = match self.duel(players)? {
            Some(duel) => match duel.ending([states[0], states[1]], &self.progress)? {
                Some((wins, rounds)) => return Ok((wins.into(), 0.0, Some(rounds))),
                None => duel.follow([states[0], states[1]], tolerance, stage)?,
            },
            None => Joint::new(self, self.crowd(players)?, states, most_steps)?
                .solve(states, tolerance, stage)?,
        };
        Ok((sums.wins, sums.draw, Some(sums.rounds).filter(|_| sums.draw == 0.0)))
    }
}

/// For races from one position after another: it keeps the distributions that are still in use.
#[derive(Default)]
pub(crate) struct KnownLengths(Vec<(State, HittingTime)>);

impl KnownLengths {
    pub fn race(&mut self, solved: &Solved, states: &[State]) -> Result<RaceSums> {
        self.0.retain(|(state, _)| states.contains(state));
        let mut seats = Vec::new();
        for &state in states {
            let place = self.0.iter().position(|known| known.0 == state).unwrap_or(self.0.len());
            if place == self.0.len() {
                self.0.push((state, solved.length_from(state, 0.0)?));
            }
            seats.push(place);
        }
        let lengths: Vec<&HittingTime> = self.0.iter().map(|known| &known.1).collect();
        RaceSums::new(&lengths, &seats, solved.progress.stage("Running the race"))
    }
}
