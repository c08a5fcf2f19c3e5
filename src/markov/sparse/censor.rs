//! Eliminates all but some states.

use super::EliminationPlan;
use super::elimination::Front;
use crate::error::Result;
use crate::markov::{Network, Scalar};

/// A second plan is made only if the first takes more steps than this for each edge.
const WORTH_REPLANNING: f64 = 200.0;
/// A step costs about so many times more from first to last, since the rows are then short.
const FORWARD_STEP: f64 = 4.0;

/// The chain as seen only in its kept states. Chances and mean turns from them are unchanged.
/// `report` hears what part is done.
pub(super) fn censor<T: Scalar>(
    network: &Network<T>,
    keep: Vec<bool>,
    report: impl FnMut(f64) -> Result<()>,
) -> Result<Network<T>> {
    let plan = EliminationPlan::keeping(network, keep);
    if plan.steps > WORTH_REPLANNING * network.edge_count() as f64 {
        // Going back from the kept states, every chute from them is updated at the end of every
        // chute before them. Going forward to them, it only ever leads to the next few squares.
        let first = plan.keep.iter().take_while(|&&is_kept| is_kept).count();
        let count = plan.keep[first..].iter().take_while(|&&is_kept| !is_kept).count();
        let turned = network.reversed_within(first..first + count);
        let forward = EliminationPlan::keeping(&turned, plan.keep.clone());
        if FORWARD_STEP * forward.steps < plan.steps {
            return follow(&turned, &forward, report);
        }
    }
    follow(network, &plan, report)
}

fn follow<T: Scalar>(
    network: &Network<T>,
    plan: &EliminationPlan,
    mut report: impl FnMut(f64) -> Result<()>,
) -> Result<Network<T>> {
    let mut front = Front::new(network, plan);
    for state in (0..network.len()).rev().filter(|&state| !plan.keep[state]) {
        front.eliminate(state);
        if let Some(part) = plan.part_done(state) {
            report(part)?;
        }
    }
    Ok(front.into_remainder())
}
