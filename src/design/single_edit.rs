//! The best single edit, out of all of them.

use super::candidates::Family;
use super::edit::Edit;
use super::judge::distance;
use super::placement::{Room, ShapeRules};
use super::pricing::Pricing;
use super::request::Goal;
use super::task::Task;
use crate::board::Jump;
use crate::error::Result;
use crate::order::Order;
use crate::parallel;

/// How many edits are solved in full between looks at the clock.
const BATCH: usize = 16;

/// Improves on the task's best board, and says whether the search was complete.
pub(super) fn search(task: &mut Task) -> Result<bool> {
    let ranked = ranked_edits(task)?;
    for (index, batch) in ranked.chunks(BATCH).enumerate() {
        if index > 0 && (task.clock.is_up() || task.is_settled()) {
            return Ok(false);
        }
        let judged = parallel::map(batch, |&(_, edit, _)| task.figures(&[edit]));
        for (&(_, edit, _), figures) in batch.iter().zip(judged) {
            if let Some(figures) = figures {
                task.offer(&[edit], figures, None);
            }
        }
        task.clock.tick((index * BATCH) as f64 / ranked.len() as f64);
    }
    Ok(!task.progress.is_cancelled())
}

/// Prices rank the edits. Each comes with its likely miss, and whether its price is exact.
fn ranked_edits(task: &Task) -> Result<Vec<(f64, Edit, bool)>> {
    let Task { base, options, before, .. } = *task;
    let pricing = Pricing::new(base, &task.progress)?;
    let scale = before.map_or(1.0, |figures| figures.mean / pricing.mean());
    // On a board with a trap, the lowest prices belong to the edits that remove it.
    let goal = before.map_or(Goal::Shortest, |_| options.goal);
    let promise = |mean: Option<f64>| match mean {
        Some(mean) => distance(mean * scale, goal),
        None if goal == Goal::Longest => f64::MIN,
        None => f64::MAX,
    };
    let shape_rules = ShapeRules::for_edits(base, options.free);
    let mut ranked = Vec::new();
    let mut is_exact = !options.follows_turns();
    for removed in [None].into_iter().chain(base.board().jumps().iter().copied().map(Some)) {
        if task.clock.is_up() && removed.is_some() {
            is_exact = false;
            break;
        }
        let opened = Edit { removed, added: None };
        let without = task.repriced(pricing.clone(), Edit::default(), opened, &[opened])?;
        let room = Room::beside(base, &[], removed, shape_rules);
        let family = Family { pricing: &without, room, removed, kind: None };
        for from in family.room.starts() {
            for to in base.board().squares() {
                if let Some((edit, mean)) = family.edit(Jump { from, to }) {
                    ranked.push((promise(mean), edit, without.is_exact && mean.is_some()));
                }
            }
        }
        if let Some((edit, mean)) = family.removal() {
            ranked.push((promise(Some(mean)), edit, without.is_exact));
        }
    }
    ranked.order_by(|a, b| a.0.total_cmp(&b.0));
    // Where the prices are exact, only the first few need a full solve.
    let mut sure = 0;
    ranked.retain(|&(.., is_sure)| {
        sure += usize::from(is_sure);
        !is_exact || !is_sure || sure <= BATCH
    });
    Ok(ranked)
}
