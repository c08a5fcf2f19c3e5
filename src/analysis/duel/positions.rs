//! A node for each position of two pieces, and for each point within a roll where more than one thing
//! can happen.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::limits;
use crate::markov::{Edge, StochasticGame, View};
use crate::order::Order;
use crate::progress::Stage;
use crate::rules::{Crowd, Event, Meeting, State, Step, as_double};

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The mover's piece as the roll began, and then the other.
    pub position: [State; 2],
    /// What the die did, once it has been rolled.
    pub rolled: Option<Event>,
    /// The mover's state now.
    pub state: State,
}

impl Node {
    pub fn roll(&self) -> Option<u32> {
        self.rolled.and_then(Event::roll)
    }
}

/// With its share of the nodes within rolls, and their values.
const BYTES_A_MOVE: f64 = 60.0;
/// A position takes as much memory as so many moves. That tells where most have only a turn to miss.
const MOVES_A_POSITION: usize = 3;

pub(super) struct Positions {
    /// From 1. The positions come first, by the mover's row and then the other's.
    pub nodes: Vec<Node>,
    /// Each state's place among those that a piece can rest in. The first `side` are between turns.
    rows: Vec<usize>,
    side: usize,
    within_rolls: FxHashMap<([State; 2], Option<u32>, State), usize>,
    /// See [`Graph::past_certain_steps`](crate::rules::Graph::past_certain_steps).
    pub ends: Vec<State>,
}

impl Positions {
    pub fn new(crowd: &Crowd, stage: Stage) -> Result<(Self, StochasticGame)> {
        let graph = &crowd.graph;
        limits::DUEL_SQUARES.check(graph.goal())?;
        let states = crowd.all_resting_states();
        let side = states.partition_point(|&state| graph.is_between_turns(state));
        let steps = states.iter().flat_map(|&state| graph.options(state)).map(<[_]>::len);
        let moves = steps.sum::<usize>() + MOVES_A_POSITION * states.len();
        limits::DUEL_MOVES.check_estimate(moves as f64 * side as f64)?;
        stage.reserve(BYTES_A_MOVE * (moves * side) as f64)?;

        let mut rows = vec![0; graph.len()];
        let mut nodes =
            vec![Node { position: [graph.goal(); 2], rolled: None, state: graph.goal() }];
        for (row, &mover) in states.iter().enumerate() {
            rows[mover] = row;
            for &other in &states[..side] {
                let position = [mover, other];
                nodes.push(Node { position, rolled: None, state: crowd.roller(&position, 0) });
            }
        }
        // In this order a node comes after all that it leads to by moving either piece forward,
        // or by missing a turn.
        let mut order: Vec<usize> = (1..nodes.len()).collect();
        order.order_by_key(|&number| {
            let position = nodes[number].position;
            let [one, other] = position.map(|state| graph.square(state));
            let owed: u32 =
                position.iter().map(|&state| u32::from(graph.moment(state).piece().owed)).sum();
            (Reverse((one.max(other), one.min(other))), owed)
        });
        let ends = graph.past_certain_steps();
        let mut positions = Self { nodes, rows, side, within_rolls: FxHashMap::default(), ends };
        let mut game = StochasticGame::new();
        for numbers in order.chunks(side) {
            for &number in numbers {
                positions.add(crowd, number, &mut game);
            }
            limits::DUEL_MOVES.check(game.edge_count())?;
            stage.check()?;
        }
        Ok((positions, game))
    }

    /// Adds a node to the game, after the rest of its roll.
    fn add(&mut self, crowd: &Crowd, number: usize, game: &mut StochasticGame) {
        let graph = &crowd.graph;
        let node = self.nodes[number];
        for step in graph.options(node.state).flatten() {
            let next = self.after(node, step);
            let key = (next.position, next.roll(), next.state);
            if !graph.is_resting(next.state) && !self.within_rolls.contains_key(&key) {
                self.within_rolls.insert(key, self.nodes.len());
                self.nodes.push(next);
                self.add(crowd, self.nodes.len() - 1, game);
            }
        }
        let positions = &*self;
        let options = graph.options(node.state).map(|steps| {
            let total = Step::total_weight(steps);
            steps.iter().map(move |step| Edge {
                chance: as_double(step.weight, total),
                to: positions.follow(crowd, node, step).0,
            })
        });
        game.push(number, options);
    }

    pub fn number(&self, [mover, other]: [State; 2]) -> usize {
        1 + self.rows[mover] * self.side + self.rows[other]
    }

    /// The node of a choice, in a roll from this position.
    pub fn number_within(&self, position: [State; 2], roll: Option<u32>, state: State) -> usize {
        match roll {
            None => self.number(position),
            Some(_) => self.within_rolls[&(position, roll, state)],
        }
    }

    /// The mover's piece after a step, before it meets anyone.
    fn after(&self, node: Node, step: &Step) -> Node {
        Node { rolled: node.rolled.or(Some(step.event)), state: self.ends[step.next()], ..node }
    }

    /// Where a step leads, and the meeting there if there is one.
    pub fn follow(&self, crowd: &Crowd, node: Node, step: &Step) -> (View, Option<Meeting>) {
        let graph = &crowd.graph;
        let next = self.after(node, step);
        if next.state == graph.goal() {
            return (View::WON, None);
        }
        if !graph.is_resting(next.state) {
            let number = self.number_within(next.position, next.roll(), next.state);
            return (View::of_mover(number), None);
        }
        let [mover, other] = node.position;
        let rolled = next.rolled.filter(|_| graph.square(next.state) == graph.square(other));
        let meeting = rolled.and_then(|rolled| crowd.meeting(mover, rolled, next.state));
        let mut pieces = node.position;
        crowd.settle(&mut pieces, 0, next.state, meeting);
        if graph.is_between_turns(pieces[0]) {
            (View::of_mover(self.number([pieces[1], pieces[0]])).other(), meeting)
        } else {
            (View::of_mover(self.number(pieces)), meeting)
        }
    }
}
