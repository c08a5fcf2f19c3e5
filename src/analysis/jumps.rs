//! The figures for each jump and each special square.

use num_traits::Zero;
use serde::Serialize;

use super::Solved;
use super::range::RangeLog;
use super::solved::Usage;
use crate::board::{Jump, JumpKind, Special, Square};
use crate::error::Result;
use crate::markov::{Scalar, Wide};
use crate::once::get_or_try;

/// An effect is right to within this part of the larger of its two means.
pub(crate) const EFFECT_ACCURACY: f64 = 1e-12;

/// The exact figures for one chute or ladder. They count up to the moment a piece is trapped.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct JumpStats {
    /// Its number among its kind, from 1, by starting square.
    pub number: usize,
    /// Where it starts and ends.
    #[serde(flatten)]
    pub jump: Jump,
    /// The mean times it is taken in a game.
    pub expected_uses: f64,
    /// The chance that it is taken at least once.
    pub use_probability: f64,
    /// Its part of all uses of its kind; `None` if that kind is never used.
    pub share: Option<f64>,
    /// The mean turns with it, minus the mean turns without it; `None` if either is infinite.
    pub effect: Option<f64>,
    /// For a ladder that may be declined, whether best play climbs it on a turn's first roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worth_taking: Option<bool>,
}

/// The exact figures for one special square, counted as those of a jump are.
///
/// A use is an arrival on which an action happens, a move on from a `repeat` square, a roll that a
/// `wait` square refuses, or a piece being caught on a `hold` square.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SpecialStats {
    /// The square.
    pub square: Square,
    /// What it does.
    pub action: Special,
    /// The mean uses in a game.
    pub expected_uses: f64,
    /// The chance of at least one.
    pub use_probability: f64,
    /// The mean turns with it, minus the mean turns without it; `None` if either is infinite.
    pub effect: Option<f64>,
}

impl Solved {
    /// The figures for the jumps of one kind, by number.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn jumps(&self, kind: JumpKind) -> Result<Vec<JumpStats>> {
        Ok(self.jump_stats(self.all_usages()?, kind, &mut RangeLog::default()))
    }

    /// The figures for the special squares, in order.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn special_squares(&self) -> Result<Vec<SpecialStats>> {
        Ok(self.special_stats(self.all_usages()?, &mut RangeLog::default()))
    }

    fn all_usages(&self) -> Result<&Vec<Usage>> {
        get_or_try(&self.known_usages, || self.usages(true))
    }

    pub(super) fn jump_stats(
        &self,
        usages: &[Usage],
        kind: JumpKind,
        log: &mut RangeLog,
    ) -> Vec<JumpStats> {
        let jumps = || self.game().board().jumps_of(kind);
        let all_uses = Wide::total(jumps().map(|(feature, _)| usages[feature].uses));
        let stats = |((feature, jump), number): ((usize, Jump), usize)| {
            let (expected_uses, use_probability, effect) =
                self.narrowed(usages[feature], "a jump", log);
            let share = (!all_uses.is_zero())
                .then(|| log.narrow("a jump's share", usages[feature].uses / all_uses).min(1.0));
            let worth_taking = self.base.graph.climbs(jump.from);
            JumpStats { number, jump, expected_uses, use_probability, share, effect, worth_taking }
        };
        jumps().zip(1..).map(stats).collect()
    }

    pub(super) fn special_stats(&self, usages: &[Usage], log: &mut RangeLog) -> Vec<SpecialStats> {
        let stats = |(feature, square, action): (usize, Square, &Special)| {
            let (expected_uses, use_probability, effect) =
                self.narrowed(usages[feature], "a special square", log);
            SpecialStats { square, action: action.clone(), expected_uses, use_probability, effect }
        };
        self.game().board().special_features().map(stats).collect()
    }

    /// The expected uses, the chance of use and the effect.
    fn narrowed(&self, usage: Usage, name: &str, log: &mut RangeLog) -> (f64, f64, Option<f64>) {
        let uses = log.narrow(&format!("{name}'s expected uses"), usage.uses);
        // Rounding must not leave a chance above 1, or above the uses.
        let chance =
            log.narrow(&format!("{name}'s chance of use"), usage.chance).min(1.0).min(uses);
        let means = self.wide_mean().zip(usage.mean_without);
        (uses, chance, means.map(|(with, without)| difference(with, without, log)))
    }
}

fn difference(with: Wide, without: Wide, log: &mut RangeLog) -> f64 {
    let (larger, smaller, sign) =
        if with >= without { (with, without, 1.0) } else { (without, with, -1.0) };
    let part = 1.0 - (smaller / larger).to_f64();
    // What is left below this is rounding, and would give a jump of no effect a sign.
    if part < EFFECT_ACCURACY / 100.0 {
        0.0
    } else {
        sign * log.narrow("a jump's effect", larger * Wide::from(part))
    }
}
