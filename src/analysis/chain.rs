//! A game's states as a Markov network.
//!
//! A roll is an edge. Taking a jump is a visit to an instant node of its own, so a jump's expected
//! uses are that node's expected visits, and its chance of use is the chance of a visit. Nodes
//! are in the order of their squares, which leaves only the chutes and the like running backward.

use crate::markov::{Exits, Group, Member, Network, Scalar};
use crate::rules::{Chaining, Game, Piece, State, States};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Node {
    /// A piece taking the jump from this state's square.
    Jumping(State),
    /// A piece in this state, about to roll.
    Rolling(State),
}

pub(crate) struct Chain {
    pub weights: Network<u64>,
    /// By state: its rolling node, and its jumping node.
    rolling: Vec<Option<u32>>,
    jumping: Vec<Option<u32>>,
}

impl Chain {
    /// The chain that stops as soon as a piece can no longer finish.
    pub fn until_trapped(game: &Game, states: &States) -> Self {
        Self::new(game, states, |state| states.can_finish(state), |_, _| true)
    }

    /// The chain that follows a piece even within a trap.
    pub fn everywhere(game: &Game, states: &States) -> Self {
        Self::new(game, states, |_| true, |_, _| true)
    }

    /// A move that is not `allowed`, or that leads to a state not `included`, goes to the trap.
    pub fn new(
        game: &Game,
        states: &States,
        included: impl Fn(State) -> bool,
        allowed: impl Fn(State, State) -> bool,
    ) -> Self {
        let nodes = nodes_in_order(game, states, included);
        let mut chain = Self {
            weights: Network::new(),
            rolling: vec![None; states.len()],
            jumping: vec![None; states.len()],
        };
        for (&node, index) in nodes.iter().zip(0..) {
            match node {
                Node::Rolling(state) => chain.rolling[state] = Some(index),
                Node::Jumping(state) => chain.jumping[state] = Some(index),
            }
        }
        let die = &game.rules().die;
        let mut edges = Vec::new();
        for node in nodes {
            let mut exits = Exits::default();
            let mut lead = |to: Option<Node>, weight: u64| match to.and_then(|to| chain.index(to)) {
                Some(index) => edges.push((index, weight)),
                None if to == Some(Node::Rolling(states.goal())) => exits.goal += weight,
                None => exits.trap += weight,
            };
            match node {
                Node::Jumping(state) => lead(after_jump(game, states, state), 1),
                Node::Rolling(state) => {
                    for (transition, face) in states.transitions(state).iter().zip(die.faces()) {
                        let to = transition
                            .boarded
                            .map_or(Node::Rolling(transition.next), Node::Jumping);
                        lead(allowed(state, transition.next).then_some(to), face.weight);
                    }
                    exits.turns =
                        if states.piece(state).begins_turn() { die.total_weight() } else { 0 };
                }
            }
            chain.weights.push(edges.drain(..), exits);
        }
        chain
    }

    fn index(&self, node: Node) -> Option<u32> {
        match node {
            Node::Rolling(state) => self.rolling[state],
            Node::Jumping(state) => self.jumping[state],
        }
    }

    /// The node of a piece about to roll. The goal has none, nor has a state that was left out.
    pub fn node(&self, state: State) -> Option<usize> {
        self.rolling[state].map(|index| index as usize)
    }

    /// For each of the board's jumps, its nodes and where each would lead without the jump.
    pub fn jump_groups(&self, game: &Game, states: &States) -> Vec<Group> {
        let mut groups = vec![Group::new(); game.board().jumps().len()];
        for (state, node) in self.jumping.iter().enumerate() {
            if let Some((node, jump)) =
                node.zip(game.board().jump_index(states.piece(state).square))
            {
                groups[jump].push(Member { state: node as usize, instead: self.node(state) });
            }
        }
        groups.iter_mut().for_each(|group| group.sort_by_key(|member| member.state));
        groups
    }

    /// The expected landings on each square, given the flow through each node.
    pub fn landings<T: Scalar>(
        &self,
        game: &Game,
        states: &States,
        flow: &[T],
        weight: impl Fn(u64) -> T,
    ) -> Vec<T> {
        let weights: Vec<T> =
            game.rules().die.faces().iter().map(|face| weight(face.weight)).collect();
        let mut landings = vec![T::zero(); states.goal() + 1];
        for state in 0..states.len() {
            let Some(node) = self.node(state) else { continue };
            for (transition, &weight) in states.transitions(state).iter().zip(&weights) {
                if let Some(square) = transition.landed {
                    landings[square.index()] += flow[node] * weight;
                }
            }
        }
        landings
    }
}

fn after_jump(game: &Game, states: &States, boarded: State) -> Option<Node> {
    let piece = states.piece(boarded);
    let square = game.board().destination(piece.square);
    let state = states.find(Piece { square, ..piece })?;
    let goes_on =
        game.rules().chain == Chaining::Follow && game.board().destination(square) != square;
    Some(if goes_on { Node::Jumping(state) } else { Node::Rolling(state) })
}

fn nodes_in_order(game: &Game, states: &States, included: impl Fn(State) -> bool) -> Vec<Node> {
    let rolling = (0..states.len()).filter(|&state| state != states.goal() && included(state));
    let mut nodes: Vec<Node> = rolling.clone().map(Node::Rolling).collect();
    let mut is_boarded = vec![false; states.len()];
    for transition in rolling.flat_map(|state| states.transitions(state)) {
        let mut node = transition.boarded.map(Node::Jumping);
        while let Some(Node::Jumping(state)) = node {
            if std::mem::replace(&mut is_boarded[state], true) {
                break;
            }
            nodes.push(Node::Jumping(state));
            node = after_jump(game, states, state);
        }
    }
    nodes.sort_by_key(|&node| {
        let (Node::Rolling(state) | Node::Jumping(state)) = node;
        (states.piece(state).square, node)
    });
    nodes
}
