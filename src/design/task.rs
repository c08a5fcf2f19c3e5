//! What both searches work with: the request, the time, and the best board so far.

use super::clock::Clock;
use super::edit::{Edit, game_after, jumps_after};
use super::judge::Figures;
use super::pricing::Pricing;
use super::request::DesignOptions;
use crate::board::{Board, Jump};
use crate::error::Result;
use crate::progress::Progress;
use crate::rules::Game;

pub(super) struct Task<'a> {
    /// The board to start from.
    pub base: &'a Game,
    /// Those of its chain.
    pub edges: usize,
    pub before: Option<Figures>,
    pub options: &'a DesignOptions,
    pub others: Others<'a>,
    pub clock: Clock,
    /// Stops a solve once the time is up.
    pub progress: Progress,
    pub best: Option<Best>,
}

/// What the other boards of a set ask of this one.
#[derive(Clone, Copy, Default)]
pub(super) struct Others<'a> {
    /// Those that it has already, which the search keeps away from.
    pub taken: &'a [Board],
    /// Its share of the base's jumps to replace, or a later board might have to replace half.
    /// The target comes before this.
    pub to_replace: usize,
}

pub(super) struct Best {
    /// Those that change something.
    pub edits: Vec<Edit>,
    pub figures: Figures,
    rank: (bool, usize, usize, f64),
}

impl Task<'_> {
    pub fn figures(&self, edits: &[Edit]) -> Option<Figures> {
        Figures::of(self.base, edits, self.options, &self.progress)
    }

    /// Keeps this board if it is the best so far, and says whether it was. Of boards that meet a
    /// mean, the better has less to replace, then fewer jumps that no piece comes to, and then the
    /// lower `tie_break`.
    pub fn offer(&mut self, edits: &[Edit], figures: Figures, tie_break: Option<f64>) -> bool {
        let meets = figures.meets(self.options);
        let miss = figures.miss(self.options);
        let rank = if meets && self.options.target().is_some() {
            (false, self.still_to_replace(edits), figures.unreached, tie_break.unwrap_or(miss))
        } else {
            (!meets, 0, 0, miss)
        };
        let is_better =
            self.best.as_ref().is_none_or(|best| rank < best.rank) && self.likeness(edits) == 0;
        if is_better {
            let edits = edits.iter().copied().filter(|&edit| edit != Edit::default()).collect();
            self.best = Some(Best { edits, figures, rank });
        }
        is_better
    }

    pub fn likeness(&self, edits: &[Edit]) -> usize {
        match self.others.taken {
            [] => 0,
            taken => likeness(&jumps_after(self.base.board(), edits), taken),
        }
    }

    /// How many more of the base's jumps this board should replace, for the sake of its set.
    pub fn still_to_replace(&self, edits: &[Edit]) -> usize {
        let replaces = |edit: &&Edit| {
            edit.removed.is_some() && edit.added.is_some() && edit.removed != edit.added
        };
        self.others.to_replace.saturating_sub(edits.iter().filter(replaces).count())
    }

    pub fn is_met(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.figures.meets(self.options))
    }

    /// Whether there is no need to look further.
    pub fn is_settled(&self) -> bool {
        self.options.target().is_some() && self.is_met()
    }

    /// The prices after going from the edit `old` to `new`, which makes `edits`.
    pub fn repriced(
        &self,
        mut pricing: Pricing,
        old: Edit,
        new: Edit,
        edits: &[Edit],
    ) -> Result<Pricing> {
        let cleared = |jump: Jump| Jump { to: jump.from, ..jump };
        let changes = [old.added.map(cleared), old.removed, new.removed.map(cleared), new.added];
        if changes.iter().flatten().all(|jump| pricing.redirect(jump.from, jump.to)) {
            return Ok(pricing);
        }
        Pricing::new(&game_after(self.base, edits)?, &self.progress)
    }
}

/// 0 if neither a board with these jumps nor any of `others` has more than half of its jumps in the
/// other. It grows with each jump too many.
pub(super) fn likeness(jumps: &[Jump], others: &[Board]) -> usize {
    let excess = |other: &Board| match [jumps.len(), other.jumps().len()] {
        [0, 0] => 1,
        [ours, theirs] => (2 * shared(jumps, other)).saturating_sub(ours.min(theirs)),
    };
    others.iter().map(excess).sum()
}

fn shared(jumps: &[Jump], other: &Board) -> usize {
    jumps.iter().filter(|jump| other.jumps().binary_search(jump).is_ok()).count()
}
