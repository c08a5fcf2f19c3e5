//! The rules between pieces: what a meeting does, and company on a `hold` square.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use super::reach::{sources, spread};
use super::roll_paths::{RollPaths, as_double};
use super::{Event, Game, Graph, Moment, OnMeet, Outcome, Piece, Plan, State, Step, Tactics};
use crate::board::Square;
use crate::order::Order;

/// What a roll does if it ends where others stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Meeting {
    /// Where the others would have to stand.
    pub square: Square,
    pub mover: State,
    /// Where each of the others goes. With `None` they stay, and the roll's uses are cancelled.
    pub others: Option<State>,
}

/// One way in which a roll, or a pass, can come out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RollEnd {
    pub first: Step,
    /// Where the piece rests if it meets no one.
    pub end: State,
    pub chance: f64,
    pub meeting: Option<Meeting>,
}

/// A game for several pieces. Each piece is a resting state of the one-piece graph.
#[derive(Debug)]
pub(crate) struct Crowd {
    pub game: Game,
    pub graph: Arc<Graph>,
    /// For two players who play to win. Without them, each makes the graph's choices.
    pub tactics: Option<Tactics>,
    ends: Vec<OnceLock<Vec<RollEnd>>>,
    distances: OnceLock<Vec<Option<u32>>>,
    at_random: OnceLock<Box<Self>>,
}

impl Game {
    /// Whether the pieces of so many players change each other's games.
    pub(crate) fn interacts(&self, players: usize) -> bool {
        players > 1 && (self.rules().on_meet != OnMeet::Share || self.board().has_hold())
    }
}

impl Crowd {
    pub fn new(game: &Game, graph: Arc<Graph>) -> Self {
        Self {
            game: game.clone(),
            tactics: None,
            ends: vec![OnceLock::new(); graph.len()],
            distances: OnceLock::new(),
            at_random: OnceLock::new(),
            graph,
        }
    }

    /// The same game, in which every choice may be made.
    pub(super) fn choosing_at_random(&self) -> &Self {
        let graph = || Arc::new(self.graph.choosing_at_random());
        self.at_random.get_or_init(|| Box::new(Self::new(&self.game, graph())))
    }

    /// The state that this one becomes beside another piece, if that makes a difference.
    pub fn with_company(&self, state: State) -> Option<State> {
        let piece = self.graph.moment(state).piece();
        if !self.game.board().is_hold(piece.square) {
            return None;
        }
        self.graph.find(Moment::Resting(Piece { has_company: true, ..piece }))
    }

    /// The state from which this seat rolls or passes.
    pub fn roller(&self, pieces: &[State], seat: usize) -> State {
        let state = pieces[seat];
        let is_beside =
            |_: &State| self.others_on(self.graph.square(state), pieces, seat).next().is_some();
        self.with_company(state).filter(is_beside).unwrap_or(state)
    }

    /// How this seat plays its next roll.
    pub fn plan(&self, pieces: &[State], seat: usize) -> Plan<'_> {
        self.tactics
            .as_ref()
            .map_or(Plan::default(), |tactics| tactics.plan([pieces[seat], pieces[1 - seat]]))
    }

    /// The die that this seat rolls next, if there is a choice.
    pub fn die(&self, pieces: &[State], seat: usize) -> Option<usize> {
        let roller = self.roller(pieces, seat);
        self.plan(pieces, seat).option(None, roller).or(self.graph.choice(roller))
    }

    fn others_on(
        &self,
        square: Square,
        pieces: &[State],
        mover: usize,
    ) -> impl Iterator<Item = usize> {
        (0..pieces.len())
            .filter(move |&seat| seat != mover && self.graph.square(pieces[seat]) == square)
    }

    /// What would come of a meeting, for a roll from `from` that begins with `first` and rests on
    /// `end`. `None` if it meets no one, whoever stands there.
    pub fn meeting(&self, from: State, first: Event, end: State) -> Option<Meeting> {
        let Event::Rolled(roll, outcome) = first else { return None };
        let piece = self.graph.moment(from).piece();
        let square = self.graph.square(end);
        let has_come = square != piece.square && outcome != Outcome::ThirdInARow;
        if !has_come || end == self.graph.goal() || self.game.board().is_hold(square) {
            return None;
        }
        let is_safe = square == Square::OFF_BOARD || square == self.game.rules().start;
        let (mover, others) = match self.game.rules().on_meet {
            OnMeet::Share => return None,
            OnMeet::Bump | OnMeet::Swap if is_safe => return None,
            OnMeet::Bump => (end, Some(self.graph.start())),
            OnMeet::Swap => (end, Some(piece.square.index())),
            OnMeet::Block => (self.graph.find(self.game.blocked(piece, roll))?, None),
        };
        Some(Meeting { square, mover, others })
    }

    /// Puts a seat's piece on `end`, or plays the meeting there. Returns a bit for each seat met.
    pub fn settle(
        &self,
        pieces: &mut [State],
        seat: usize,
        end: State,
        meeting: Option<Meeting>,
    ) -> u32 {
        pieces[seat] = end;
        let Some(meeting) = meeting else { return 0 };
        let met =
            self.others_on(meeting.square, pieces, seat).fold(0, |met, other| met | 1 << other);
        if met != 0 {
            pieces[seat] = meeting.mover;
            for (_, piece) in
                pieces.iter_mut().enumerate().filter(|(other, _)| met >> other & 1 == 1)
            {
                *piece = meeting.others.unwrap_or(*piece);
            }
        }
        met
    }

    /// Every way in which a roll from a resting state can come out, those nearest the goal first.
    pub fn ends(&self, from: State) -> &[RollEnd] {
        self.ends[from].get_or_init(|| {
            let steps = self.graph.steps(from);
            let total = Step::total_weight(steps);
            let mut ends = Vec::new();
            for &first in steps {
                for (end, chance) in RollPaths::after(&self.graph, &first).ends(as_double) {
                    let chance = chance * as_double(first.weight, total);
                    let meeting = self.meeting(from, first.event, end);
                    ends.push(RollEnd { first, end, chance, meeting });
                }
            }
            ends.order_by_key(|roll| self.distance(roll.end).unwrap_or(u32::MAX));
            ends
        })
    }

    /// Every state but the goal that a piece can rest in, in a game from these. Those between turns
    /// come first, by square.
    pub fn resting_states(&self, pieces: &[State]) -> Vec<State> {
        let graph = &self.graph;
        let onward = |state: State| {
            let mut next = Vec::new();
            for roller in [state].into_iter().chain(self.with_company(state)) {
                for roll in self.ends(roller) {
                    next.push(roll.end);
                    next.extend(roll.meeting.map(|meeting| meeting.mover));
                    next.extend(roll.meeting.and_then(|meeting| meeting.others));
                }
            }
            next.into_iter()
        };
        let is_reached = spread(graph.len(), pieces.iter().copied(), onward);
        self.all_resting_states().into_iter().filter(|&state| is_reached[state]).collect()
    }

    /// The same from any squares, by any choices.
    pub fn all_resting_states(&self) -> Vec<State> {
        let graph = &self.graph;
        let rests = |&state: &State| matches!(graph.moment(state), Moment::Resting(piece) if !piece.has_company);
        let mut states: Vec<State> =
            graph.states().filter(rests).filter(|&state| state != graph.goal()).collect();
        states.order_by_key(|&state| (!graph.is_between_turns(state), graph.square(state)));
        states
    }

    /// The fewest steps from a piece's square to the goal, whatever its turn so far and its company.
    /// With `None`, no piece there can get to the goal by its own rolls.
    pub fn distance(&self, state: State) -> Option<u32> {
        let graph = &self.graph;
        let distances = self.distances.get_or_init(|| {
            // All the resting states of a square count as one.
            let node = |state: State| {
                if graph.is_resting(state) { graph.square(state).index() } else { state }
            };
            let sources = sources(graph.len(), |state| {
                graph.steps(state).iter().map(|step| node(step.next()))
            });
            let mut distances = vec![None; graph.len()];
            let mut waiting = VecDeque::from([(graph.goal(), 0)]);
            while let Some((state, distance)) = waiting.pop_front() {
                if distances[state].is_none() {
                    distances[state] = Some(distance);
                    waiting.extend(sources.of(state).map(|source| (node(source), distance + 1)));
                }
            }
            distances
        });
        distances[graph.square(state).index()]
    }
}
