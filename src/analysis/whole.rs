//! Every figure of a game at once.

use std::fmt;

use serde::Serialize;

use super::best_play::never_rested_on;
use super::exact::Effort;
use super::range::{RangeLog, too_slow_to_follow};
use super::turns::WideFigures;
use super::{
    AnalysisOptions, BestPlay, Fractions, GameChain, JumpStats, MeanLength, Method, Minutes, Race,
    Solved, SpecialStats, SquareStats, Turns,
};
use crate::board::{JumpKind, Square};
use crate::error::Result;
use crate::limits;
use crate::markov::HittingTime;
use crate::message::Phrase;
use crate::parallel;
use crate::rules::Game;
use crate::summary::Summary;
use crate::warning::Warning;

/// The rolls of a game of fewest turns, then fewest rolls.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ShortestGame {
    /// In the order rolled. Each is a number, or the code of another [`Roll`](crate::Roll).
    #[serde(serialize_with = "crate::board::as_rolls")]
    pub rolls: Vec<u32>,
}

/// The answer of [`analyze`]. Outside [`Analysis::race`], every figure is for one player.
///
/// A figure beyond the range of a double is infinity or zero, and one that could not be worked out
/// is NaN or `None`. Each comes with a warning.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The game that was analysed.
    #[serde(flatten)]
    pub game: Game,
    /// The method that ran.
    pub method: Method,
    /// The chance that a game ends.
    pub finish_probability: f64,
    /// The squares where a game can begin a turn and never reach the goal.
    pub traps: Vec<Square>,
    /// How many turns a game takes.
    pub turns: Turns,
    /// How many rolls a game takes.
    pub rolls: MeanLength,
    /// `None` if no game ends.
    pub shortest_game: Option<ShortestGame>,
    /// The chutes, by number.
    pub chutes: Vec<JumpStats>,
    /// The ladders, by number.
    pub ladders: Vec<JumpStats>,
    /// The special squares, in order.
    pub special: Vec<SpecialStats>,
    /// What choosing well is worth, if there are choices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_play: Option<BestPlay>,
    /// Each square, from 0.
    pub squares: Vec<SquareStats>,
    /// The game between [`AnalysisOptions::players`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
    /// All players' turns in minutes, at [`AnalysisOptions::seconds_per_turn`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minutes: Option<Minutes>,
    /// The main figures as fractions, if [`AnalysisOptions::exact`] is set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<Fractions>,
    /// The game's warnings, and any about these figures.
    pub warnings: Vec<Warning>,
    #[serde(skip)]
    pub(crate) length: HittingTime,
    #[serde(skip)]
    pub(crate) wide: WideFigures,
    /// Whether the effects were worked out, so that one that is missing is infinite.
    #[serde(skip)]
    pub(crate) has_effects: bool,
    /// In a game with choices: the squares where no choice of them leaves a piece, in order.
    #[serde(skip)]
    pub(crate) never_rested_on: Vec<Square>,
}

impl Analysis {
    pub(crate) fn jumps(&self, kind: JumpKind) -> &[JumpStats] {
        match kind {
            JumpKind::Chute => &self.chutes,
            JumpKind::Ladder => &self.ladders,
        }
    }

    /// Every figure but the fractions.
    pub(crate) fn of(solved: &Solved, options: &AnalysisOptions) -> Result<Self> {
        let joint = solved.joint_race(options.players.unwrap_or(1), limits::JOINT_STEPS.most)?;
        Self::with_race(solved, options, joint)
    }

    /// `joint` is the race, if its players interact.
    pub(crate) fn with_race(
        solved: &Solved,
        options: &AnalysisOptions,
        joint: Option<Race>,
    ) -> Result<Self> {
        let has_effects = options.all_effects || solved.has_quick_effects();
        let (length, (usages, wide)) = parallel::join(
            || solved.length(options.horizon()),
            || (solved.usages(has_effects), WideFigures::new(solved)),
        );
        let length = length?;
        let usages = usages?;
        let wide = wide?;
        let mut log = RangeLog::default();
        let turns = Turns::new(solved, &wide, &length, options, &mut log);
        let whole_race = |players| solved.whole_race(joint, &length, players);
        let race = options.players.map(whole_race).transpose()?;
        let all_finish = race.as_ref().and_then(|race| race.all_finish);
        let alone = Summary::new(turns.mean, turns.quantiles);
        let all_turns = race.as_ref().map_or(alone, |race| race.total_turns);
        let minutes = |seconds| Minutes::new(all_turns, all_finish, seconds);
        let lacks_race = race.as_ref().is_some_and(|race| !race.is_known());
        let is_cut_short = lacks_race || !length.is_known();
        let finish = log.narrow("the chance of finishing", wide.finish_probability);
        let mut analysis = Self {
            game: solved.game().clone(),
            method: solved.method(),
            finish_probability: finish.min(1.0),
            traps: solved.traps(),
            rolls: MeanLength {
                mean: solved.mean().map(|_| solved.rolls_until_stopped().to_f64()),
            },
            shortest_game: solved.extremes().shortest_rolls().map(|rolls| ShortestGame { rolls }),
            chutes: solved.jump_stats(&usages, JumpKind::Chute, &mut log),
            ladders: solved.jump_stats(&usages, JumpKind::Ladder, &mut log),
            special: solved.special_stats(&usages, &mut log),
            best_play: BestPlay::new(&solved.base.graph, &solved.progress)?,
            has_effects,
            never_rested_on: never_rested_on(&solved.base.graph),
            squares: solved.square_stats(&mut log),
            minutes: options.seconds_per_turn.map(minutes),
            exact: None,
            warnings: solved.game().warnings().to_vec(),
            turns,
            race,
            length,
            wide,
        };
        analysis.warnings.extend(log.into_warnings());
        if !has_effects {
            let cause = "the effects are left out, since each needs quickest play afresh on this large board";
            let hint = Phrase::default().option("all_effects").text(" of analyze works them out");
            analysis.warnings.push(Warning::new(cause).with_hint(hint));
        }
        if is_cut_short {
            analysis.warnings.push(too_slow_to_follow());
        } else if all_finish.is_some_and(|all| all.is_cut_short) {
            analysis.warnings.push(Warning::new(
                "games are too long for the quantiles of the turns until everyone is home, so those are left out",
            ));
        }
        Ok(analysis)
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Analysis");
        fields.field("finish_probability", &self.finish_probability).field("turns", &self.turns);
        fields.field("chutes", &self.chutes).field("ladders", &self.ladders).finish_non_exhaustive()
    }
}

/// The exact statistics of a game.
///
/// ```
/// use chutes::{AnalysisOptions, Game};
///
/// let analysis = chutes::analyze(&Game::builtin("classic")?, &AnalysisOptions::default())?;
/// assert!((analysis.turns.mean.unwrap() - 39.225122).abs() < 1e-6);
/// assert_eq!((analysis.turns.min, analysis.turns.median), (Some(7), Some(32.0)));
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::Request`](crate::ErrorKind::Request) for a senseless option,
/// [`ErrorKind::Limit`](crate::ErrorKind::Limit) for too large a job, and
/// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
pub fn analyze(game: &Game, options: &AnalysisOptions) -> Result<Analysis> {
    options.check()?;
    let base = GameChain::new(game, &options.progress)?;
    // Fractions that would take too long are refused before any work is done.
    let effort = if options.exact { Some(Effort::estimate(&base, options)?) } else { None };
    let solved = Solved::of(base, options.method, &options.progress)?;
    let mut analysis = Analysis::of(&solved, options)?;
    if let Some(effort) = effort {
        analysis.exact = Some(solved.fractions(options, effort)?);
    }
    Ok(analysis)
}
