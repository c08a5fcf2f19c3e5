//! The best single edit, out of all of them.

use super::Clock;
use super::candidates::Family;
use super::edit::{Edit, game_after};
use super::judge::{Best, Figures};
use super::placement::{Room, ShapeRules};
use super::pricing::Pricing;
use super::request::{DesignOptions, Goal};
use crate::error::Result;
use crate::order::Order;
use crate::parallel;
use crate::rules::Game;

/// How many edits are solved in full between looks at the clock.
const BATCH: usize = 16;

/// Improves on `best`, and says whether the search was complete.
pub(super) fn search(
    base: &Game,
    options: &DesignOptions,
    unchanged: Option<Figures>,
    clock: &Clock,
    best: &mut Option<Best>,
) -> Result<bool> {
    let progress = &clock.until_up();
    let pricing = Pricing::new(base, progress)?;
    let shape_rules = ShapeRules::for_edits(base, options.free);
    let mut edits = Vec::new();
    let mut is_exact = !options.follows_turns();
    for removed in [None].into_iter().chain(base.board().jumps().iter().copied().map(Some)) {
        if clock.is_up() && removed.is_some() {
            is_exact = false;
            break;
        }
        let mut without = pricing.clone();
        if removed.is_some_and(|jump| !without.redirect(jump.from, jump.from)) {
            without =
                Pricing::new(&game_after(base, &[Edit { removed, added: None }], "")?, progress)?;
        }
        let room = Room::new(
            base,
            base.board().jumps().iter().copied().filter(|&jump| Some(jump) != removed),
            shape_rules,
        );
        let family = Family { pricing: &without, room, removed, kind: None };
        edits.extend(
            family
                .all(base.board().goal())
                .map(|(edit, mean)| (edit, mean, without.is_exact && mean.is_some())),
        );
    }
    // Prices rank the edits. Where they are exact, only the first few need a full solve.
    let scale = unchanged.map_or(1.0, |figures| figures.mean / pricing.mean());
    // On a board with a trap, the lowest prices belong to the edits that remove it.
    let goal = unchanged.map_or(Goal::Shortest, |_| options.goal);
    let promise = |mean: Option<f64>| match (mean, goal) {
        (Some(mean), goal) => {
            Figures { mean: mean * scale, ..Figures::alone(mean, options) }.distance(goal)
        }
        (None, Goal::Longest) => f64::MIN,
        (None, _) => f64::MAX,
    };
    let mut ranked: Vec<(f64, Edit, bool)> = edits
        .into_iter()
        .map(|(edit, mean, is_sure)| (promise(mean), edit, is_sure && is_exact))
        .collect();
    ranked.order_by(|a, b| a.0.total_cmp(&b.0));
    let mut sure = 0;
    ranked.retain(|&(.., is_sure)| {
        sure += usize::from(is_sure);
        !is_sure || sure <= BATCH
    });
    for (index, batch) in ranked.chunks(BATCH).enumerate() {
        if index > 0 && (clock.is_up() || Best::settles(best, options)) {
            return Ok(false);
        }
        let judged: Vec<Option<Figures>> =
            parallel::map(batch, |&(_, edit, _)| Figures::of(base, &[edit], options, progress));
        for (&(_, edit, _), figures) in batch.iter().zip(judged) {
            if let Some(figures) = figures {
                Best::offer(best, &[edit], figures, None, options);
            }
        }
        clock.tick((index * BATCH) as f64 / ranked.len() as f64);
    }
    Ok(!progress.is_cancelled())
}
