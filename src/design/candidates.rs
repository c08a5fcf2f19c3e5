//! The edits that could be made next, with their prices.

use rand::{Rng, RngExt};

use super::edit::Edit;
use super::placement::Room;
use super::pricing::Pricing;
use crate::board::{Jump, JumpKind, Square};

/// One family of edits: every new jump, or every change to one old jump.
pub(super) struct Family<'a> {
    /// Of the board without `removed`.
    pub pricing: &'a Pricing,
    pub room: Room,
    pub removed: Option<Jump>,
    pub kind: Option<JumpKind>,
}

impl Family<'_> {
    fn allows(&self, jump: Jump) -> bool {
        let keeps_one_end = |old: Jump| (old.from == jump.from) != (old.to == jump.to);
        self.kind.is_none_or(|kind| jump.kind() == kind)
            && self.removed.is_none_or(keeps_one_end)
            && self.room.allows(jump)
    }

    /// The edit that adds this jump, if it belongs here, with the mean that it gives if known.
    pub fn edit(&self, jump: Jump) -> Option<(Edit, Option<f64>)> {
        self.allows(jump).then(|| {
            (Edit { removed: self.removed, added: Some(jump) }, self.pricing.mean_with(jump))
        })
    }

    pub fn removal(&self) -> Option<(Edit, f64)> {
        self.removed.map(|_| (Edit { removed: self.removed, added: None }, self.pricing.mean()))
    }

    /// Those of so many random edits that belong here and have a price.
    pub fn sample(&self, goal: Square, tries: usize, random: &mut impl Rng) -> Vec<(Edit, f64)> {
        let edit = |_| {
            let mut jump = random_jump(goal, random);
            match self.removed {
                Some(old) if random.random() => jump.from = old.from,
                Some(old) => jump.to = old.to,
                None => {}
            }
            let (edit, price) = self.edit(jump)?;
            Some((edit, price?))
        };
        (0..tries).filter_map(edit).collect()
    }

    /// The `count` edits whose means are nearest to `aim`, nearest first.
    pub fn nearest(&self, aim: f64, count: usize) -> Vec<(Edit, f64)> {
        let wanted = aim - self.pricing.mean();
        let mut nearest = Vec::from_iter(self.removal());
        let mut reach = 1e100;
        for from in self.room.starts() {
            // Nearly all fail this test, which needs no division and vectorises.
            let is_near = |(change, escape): (f64, f64), reach: f64| {
                (change - wanted * escape).abs() < reach * escape
            };
            if !self.pricing.changes(from).fold(false, |any, change| any | is_near(change, reach)) {
                continue;
            }
            for (to, change) in self.pricing.changes(from).enumerate() {
                if is_near(change, reach)
                    && let Some((edit, Some(mean))) =
                        self.edit(Jump { from, to: Square::from_index(to) })
                {
                    let place = nearest
                        .partition_point(|known| (known.1 - aim).abs() <= (mean - aim).abs());
                    nearest.insert(place, (edit, mean));
                    nearest.truncate(count);
                    if nearest.len() == count {
                        reach = (nearest[count - 1].1 - aim).abs();
                    }
                }
            }
        }
        nearest
    }
}

/// Short jumps are the likelier, since a board needs more of them.
pub(super) fn random_jump(goal: Square, random: &mut impl Rng) -> Jump {
    let from = random.random_range(1..=goal.number());
    let anywhere = random.random_range(1..=goal.number());
    let to =
        f64::from(from) + (f64::from(anywhere) - f64::from(from)) * random.random::<f64>().sqrt();
    Jump::new(from, to.round() as u32)
}
