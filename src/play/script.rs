//! How a game is played by a front end.

use serde::{Deserialize, Serialize};

use super::Play;
use crate::board::{Jump, Roll, as_roll};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::warning::Warning;

/// What a player has decided so far. The rest goes to the seed and to best play.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attempt {
    pub die: Option<usize>,
    pub roll: Option<Roll>,
    /// An answer for each ladder that may be declined. With `None`, the player is not asked.
    pub climbs: Option<Vec<bool>>,
}

/// A ladder that the player must climb or decline before the roll can be played.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Question {
    #[serde(flatten)]
    pub ladder: Jump,
    #[serde(serialize_with = "as_roll")]
    pub roll: u32,
    /// Whether best play climbs it.
    pub best: bool,
}

impl Play {
    /// Plays the roll, or leaves the game as it is and says what must be decided first.
    pub(crate) fn attempt(&mut self, attempt: &Attempt) -> Result<Option<Question>> {
        self.decide(attempt.die, attempt.roll.map(Roll::code), attempt.climbs.as_deref())
    }

    /// Plays rolls that were made elsewhere, and warns of any that are left when the game ends.
    pub(crate) fn play_rolls(&mut self, rolls: &[u32]) -> Result<Option<Warning>> {
        let mut spare = 0;
        for &roll in rolls {
            if self.is_over() && self.game().rules().dice().any(|die| die.face_for(roll).is_ok()) {
                spare += 1;
            } else {
                self.play_roll(roll)?;
            }
        }
        Ok((spare > 0)
            .then(|| Warning::new(format!("play ended with {spare} of the rolls unplayed"))))
    }

    /// Plays the moves of `played` from this, its start, and shows `watch` the game after each.
    pub(crate) fn replay<E: From<Error>>(
        mut self,
        played: &Play,
        mut watch: impl FnMut(&Self) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        for step in played.moves() {
            self.decide(step.die, Some(step.roll), Some(&played.answers[self.answers.len()..]))?;
            watch(&self)?;
        }
        Ok(())
    }

    /// Plays the first turn to its end, even in a trap, and gives the rolls that it leaves.
    pub(crate) fn play_first_turn<'a>(&mut self, mut rolls: &'a [u32]) -> Result<&'a [u32]> {
        while self.turns() == u64::from(self.is_mid_turn())
            && !self.crowd.graph.passes(self.roller())
        {
            match rolls.split_off_first() {
                Some(&roll) => self.play_roll(roll)?,
                None => self.roll_unattended()?,
            };
        }
        Ok(rolls)
    }

    /// Rolls until so many turns have been played in all, or the game is won or drawn.
    pub(crate) fn play_until(&mut self, turns: u64, progress: &Progress) -> Result<()> {
        while self.can_be_played_out() && (self.turns() < turns || self.is_mid_turn()) {
            progress.stage("Playing").check()?;
            self.roll_unattended()?;
        }
        Ok(())
    }
}
