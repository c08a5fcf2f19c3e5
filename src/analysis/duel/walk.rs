//! The chain that fixed choices leave, followed a turn at a time.

use super::Duel;
use crate::analysis::joint::{Flows, JointSums, NEGLIGIBLE, Walk, sum_rounds};
use crate::error::Result;
use crate::limits;
use crate::markov::{StochasticGame, View};
use crate::progress::Stage;
use crate::rules::{State, Step, as_double};

struct DuelWalk<'a> {
    duel: &'a Duel,
    chain: StochasticGame,
    /// Nodes, each with a feature and its mean uses on leaving that node.
    uses: Vec<(usize, usize, f64)>,
    /// Nodes, each with the chance of a meeting on leaving it.
    meetings: Vec<(usize, f64)>,
    /// For each node, the mass that begins the next turn there.
    mass: Vec<f64>,
    /// The most passes over the nodes that a turn has needed. Every later turn gets as many, so all are alike.
    passes: usize,
}

impl Duel {
    /// The game from this position.
    pub fn follow(&self, position: [State; 2], tolerance: f64, stage: Stage) -> Result<JointSums> {
        let mut walk = DuelWalk::new(self);
        walk.mass[self.positions.number(position)] = 1.0;
        sum_rounds(walk, tolerance, stage)
    }
}

impl<'a> DuelWalk<'a> {
    fn new(duel: &'a Duel) -> Self {
        let Duel { crowd, positions, game, strategy, .. } = duel;
        let graph = &crowd.graph;
        let mut uses = Vec::new();
        let mut meetings = Vec::new();
        // A block cancels a roll's uses. For each node within a roll, the chance that none does.
        let mut unblocked = vec![1.0; game.len()];
        for number in game.nodes() {
            let node = positions.nodes[number];
            let steps = graph.option(node.state, Some(strategy.choices[number].into()));
            let total = Step::total_weight(steps);
            let mut all_kept = 0.0;
            for step in steps {
                let chance = as_double(step.weight, total);
                let (to, meeting) = positions.follow(crowd, node, step);
                let is_blocked = meeting.is_some_and(|meeting| meeting.others.is_none());
                let kept = if is_blocked { 0.0 } else { chance * unblocked[to.node()] };
                all_kept += kept;
                meetings.extend(meeting.map(|_| (number, chance)));
                let mut state = step.next();
                while state != positions.ends[state] {
                    let feature = graph.feature_used(state, crowd.game.board());
                    uses.extend(feature.map(|feature| (number, feature, kept)));
                    state = graph.steps(state)[0].next();
                }
            }
            if node.rolled.is_some() {
                unblocked[number] = all_kept;
            }
        }
        let chain = game.with_choices(&strategy.choices);
        Self { duel, chain, uses, meetings, mass: vec![0.0; game.len()], passes: 0 }
    }

    fn is_drawn(&self, node: usize) -> bool {
        !self.duel.strategy.can_end[node] && self.duel.positions.nodes[node].rolled.is_none()
    }
}

impl Walk for DuelWalk<'_> {
    fn players(&self) -> usize {
        2
    }

    fn most_rounds(&self) -> f64 {
        // A step here costs about ten of those on an array.
        let steps = 20.0 * (self.passes.max(1) * self.chain.edge_count()) as f64;
        limits::JOINT_STEPS.most as f64 / steps
    }

    fn begin(&mut self) -> Flows {
        let mut flows = Flows::none(self.duel.crowd.game.board().features().len());
        for node in 1..self.mass.len() {
            if self.is_drawn(node) {
                flows.drawn += std::mem::take(&mut self.mass[node]);
            }
        }
        flows
    }

    fn play_turn(&mut self, stage: Stage) -> Result<Flows> {
        // For each node: the mass on which the mover is still to play, and that on which the other is.
        let mut views: Vec<[f64; 2]> = self.mass.iter().map(|&mass| [mass, 0.0]).collect();
        let mut played = vec![0.0; views.len()];
        let mut drawn = 0.0;
        let at_first: f64 = self.mass.iter().sum();
        for pass in 1.. {
            for node in self.chain.nodes().rev() {
                let mass = std::mem::take(&mut views[node][0]);
                if mass == 0.0 || self.is_drawn(node) {
                    drawn += mass;
                    continue;
                }
                played[node] += mass;
                for edge in self.chain.options(node).next().unwrap_or_default() {
                    views.as_flattened_mut()[edge.to.index()] += mass * edge.chance;
                }
            }
            self.passes = self.passes.max(pass);
            if pass == self.passes
                && views[1..].iter().map(|view| view[0]).sum::<f64>() <= NEGLIGIBLE * at_first
            {
                break;
            }
            stage.check()?;
        }
        self.mass = views.iter().map(|view| view[1]).collect();
        let mut flows = self.begin();
        flows.won = views[View::WON.node()][0];
        flows.drawn += drawn;
        flows.meetings = self.meetings.iter().map(|&(node, chance)| played[node] * chance).sum();
        for &(node, feature, uses) in &self.uses {
            flows.counts[feature] += played[node] * uses;
        }
        Ok(flows)
    }

    fn between_turns(&mut self) -> &mut [f64] {
        &mut self.mass
    }

    fn uses(&self, flows: &Flows) -> Vec<f64> {
        flows.counts.iter().copied().collect()
    }
}
