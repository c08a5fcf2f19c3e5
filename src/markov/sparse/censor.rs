//! Eliminates all but some states.

use super::EliminationPlan;
use super::elimination::Front;
use crate::error::Result;
use crate::markov::{Network, Scalar};

/// A second plan is made only if the first takes more steps than this for each edge.
const WORTH_REPLANNING: f64 = 200.0;
/// A step costs about so many times more from first to last, since the rows are then short.
const FORWARD_STEP: f64 = 2.0;

/// The chain as seen only in its kept states. Chances and mean turns from them are unchanged.
/// `report` hears what part is done.
pub(super) fn censor<T: Scalar>(
    network: &Network<T>,
    keep: Vec<bool>,
    report: impl FnMut(f64) -> Result<()>,
) -> Result<Network<T>> {
    let plan = EliminationPlan::keeping(network, keep);
    if plan.steps > WORTH_REPLANNING * network.edge_count() as f64 {
        let (turned, forward) = forward_plan(network, &plan.keep);
        if FORWARD_STEP * forward.steps < plan.steps {
            return follow(&turned, &forward, report);
        }
    }
    follow(network, &plan, report)
}

/// Going back from the kept states, every chute from them is updated at the end of every chute
/// before them. Going forward to them, it only ever leads to the next few squares.
fn forward_plan<T: Scalar>(network: &Network<T>, keep: &[bool]) -> (Network<T>, EliminationPlan) {
    let first = keep.iter().take_while(|&&is_kept| is_kept).count();
    let count = keep[first..].iter().take_while(|&&is_kept| !is_kept).count();
    let turned = network.reversed_within(first..first + count);
    let plan = EliminationPlan::keeping(&turned, keep.to_vec());
    (turned, plan)
}

fn follow<T: Scalar>(
    network: &Network<T>,
    plan: &EliminationPlan,
    mut report: impl FnMut(f64) -> Result<()>,
) -> Result<Network<T>> {
    let mut front = Front::new(network, plan);
    for state in plan.order() {
        front.eliminate(state);
        if let Some(part) = plan.part_done(state) {
            report(part)?;
        }
    }
    Ok(front.into_remainder())
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;
    use nalgebra::DMatrix;

    use super::*;
    use crate::markov::Exits;

    /// For each state, its chances of each state and of the goal, then the turns that it costs.
    fn chances(network: &Network<f64>) -> DMatrix<f64> {
        let states = network.len();
        let mut rows = DMatrix::zeros(states, states + 2);
        for state in 0..states {
            for &(to, weight) in network.edges(state) {
                rows[(state, to as usize)] += weight / network.weight(state);
            }
            rows[(state, states)] = network.exits(state).goal / network.weight(state);
            rows[(state, states + 1)] = network.exits(state).turns / network.weight(state);
        }
        rows
    }

    #[test]
    fn either_order_leaves_the_schur_complement() {
        // A track with a chute from every third state, and two last states that nothing leads to.
        let mut network = Network::new();
        for state in 0..42_u32 {
            let onward = (state + 1..state + 4).filter(|&to| to < 40).map(|to| (to, 1.0));
            let chute = (state % 3 == 2).then_some((state * 7 % 11, 0.5));
            let goal = if state >= 37 { 1.0 } else { 0.0 };
            network.push(onward.chain(chute), Exits { goal, trap: 0.0, turns: 3.0 });
        }
        let keep: Vec<bool> = (0..42).map(|state| matches!(state, 0 | 25..35 | 41)).collect();
        let (kept, gone): (Vec<usize>, Vec<usize>) = (0..42).partition(|&state| keep[state]);
        let outer = [&kept[..], &[42, 43]].concat();
        let whole = chances(&network);
        let block =
            |rows: &[usize], columns: &[usize]| whole.select_rows(rows).select_columns(columns);
        let stay = DMatrix::identity(gone.len(), gone.len()) - block(&gone, &gone);
        let expected = block(&kept, &outer)
            + block(&kept, &gone) * stay.try_inverse().unwrap() * block(&gone, &outer);

        let backward = (network.clone(), EliminationPlan::keeping(&network, keep.clone()));
        for (network, plan) in [backward, forward_plan(&network, &keep)] {
            let remainder = follow(&network, &plan, |_| Ok(())).unwrap();
            assert_relative_eq!(
                chances(&remainder),
                expected,
                max_relative = 1e-12,
                epsilon = 1e-15
            );
        }
    }
}
