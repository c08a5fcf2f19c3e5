//! The game graph: every moment of one piece's game, numbered, with the steps between them.
//!
//! A state has *options*: none at the goal, one where all is chance, and several where the player
//! chooses. An option is a chance over weighted *steps*, and each step has its event. The chain,
//! the simulator, `play` and the PRISM model read nothing else of the rules.

use std::ops::Range;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;

use super::moment::Branch;
use super::reach::{sources, spread};
use super::{Event, Game, Moment, Piece};
use crate::board::{Board, Square};
use crate::error::{Error, Result};
use crate::limits;
use crate::order::Order;
use crate::plain_text::counted;

/// A moment's number. State `s`, up to the goal, is a piece that begins a turn on square `s`.
pub(crate) type State = usize;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub weight: u64,
    pub event: Event,
    next: u32,
}

impl Step {
    /// A step's chance is its weight over this.
    pub fn total_weight(steps: &[Self]) -> u64 {
        steps.iter().map(|step| step.weight).sum()
    }

    #[inline]
    pub fn next(&self) -> State {
        self.next as State
    }
}

/// Picks one of a chance's steps by its weight. A certain step takes nothing from the generator.
pub(crate) fn pick<'a>(steps: &'a [Step], generator: &mut Xoshiro256PlusPlus) -> &'a Step {
    let total = Step::total_weight(steps);
    let mut ticket = if steps.len() > 1 { generator.random_range(0..total) } else { 0 };
    for step in steps {
        if ticket < step.weight {
            return step;
        }
        ticket -= step.weight;
    }
    unreachable!("a state before the goal has a step, and every ticket belongs to one")
}

/// It is explored from every square, and not only from the start.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    moments: Vec<Moment>,
    /// The states that are not numbered by their squares.
    numbers: FxHashMap<Moment, State>,
    start: State,
    goal: State,
    /// Where each state's options begin, and where each option's steps do. Each has an end mark.
    first_options: Vec<u32>,
    first_steps: Vec<u32>,
    steps: Vec<Step>,
    /// For each state, the option that is taken. Traps are those of these choices.
    chosen: Vec<u8>,
    /// For each use, the state that would follow on a plain square.
    insteads: FxHashMap<State, State>,
    can_finish: Vec<bool>,
    can_be_trapped: Vec<bool>,
}

impl Graph {
    /// Every choice is at first the first option: the first die, and climbing.
    pub fn new(game: &Game) -> Result<Self> {
        let squares = game.board().squares();
        let mut graph = Self {
            moments: squares.map(|square| Moment::Resting(Piece::on(square))).collect(),
            numbers: FxHashMap::default(),
            start: game.rules().start.index(),
            goal: game.board().goal().index(),
            first_options: vec![0],
            first_steps: vec![0],
            steps: Vec::new(),
            chosen: Vec::new(),
            insteads: FxHashMap::default(),
            can_finish: Vec::new(),
            can_be_trapped: Vec::new(),
        };
        let faces: usize = game.rules().dice().map(|die| die.faces().len()).sum();
        let mut resting = graph.len();
        let mut state = 0;
        while state < graph.len() {
            limits::MOVES.check((resting * faces).max(graph.steps.len() / 2))?;
            let known = graph.len();
            graph.explore(game, state);
            resting += graph.moments[known..].iter().filter(|new| new.is_resting()).count();
            state += 1;
        }
        if game.may_have_endless_turns() {
            graph.refuse_endless_turns()?;
        }
        graph.choose(vec![0; graph.len()]);
        Ok(graph)
    }

    fn explore(&mut self, game: &Game, state: State) {
        let moment = self.moments[state];
        for option in 0..game.options(moment) {
            match moment {
                // A large die has most of the steps, and they are not worth listing twice.
                Moment::Resting(piece) if !game.must_pass(piece) => {
                    for branch in game.rolls(piece, option) {
                        self.push_step(game, branch);
                    }
                }
                _ => {
                    for branch in game.branches(moment, option) {
                        self.push_step(game, branch);
                    }
                }
            }
            self.first_steps.push(self.steps.len() as u32);
        }
        self.first_options.push(self.first_steps.len() as u32 - 1);
        if let Some(instead) = game.instead(moment) {
            let instead = self.number(game, instead);
            self.insteads.insert(state, instead);
        }
        for side in game.side_moments(moment) {
            self.number(game, side);
        }
    }

    #[inline(always)]
    fn push_step(&mut self, game: &Game, branch: Branch) {
        let next = self.number(game, branch.next) as u32;
        self.steps.push(Step { weight: branch.weight, event: branch.event, next });
    }

    #[inline(always)]
    fn number(&mut self, game: &Game, moment: Moment) -> State {
        self.find(moment).unwrap_or_else(|| self.add(game, moment))
    }

    /// Numbers a new moment, and with it the rest of its roll. Numbers break ties between equally
    /// short games, so they go by the rolls and not by the length of a roll.
    fn add(&mut self, game: &Game, first: Moment) -> State {
        let state = self.len();
        let mut waiting = vec![first];
        while let Some(moment) = waiting.pop() {
            if self.find(moment).is_some() {
                continue;
            }
            self.numbers.insert(moment, self.len());
            self.moments.push(moment);
            if !moment.is_resting() {
                for option in 0..game.options(moment) {
                    waiting.extend(game.branches(moment, option).iter().map(|branch| branch.next));
                }
                waiting.extend(game.instead(moment));
            }
        }
        state
    }

    /// A turn can end from a state if every option there has a step to one from which it can.
    fn refuse_endless_turns(&self) -> Result<()> {
        let sources = sources(self.len(), |state| self.options(state).flatten().map(Step::next));
        let mut can_end: Vec<bool> =
            self.states().map(|state| self.is_between_turns(state)).collect();
        let mut waiting: Vec<usize> = self.states().filter(|&state| can_end[state]).collect();
        while let Some(state) = waiting.pop() {
            for source in sources.of(state) {
                let leads_out = |steps: &[Step]| steps.iter().any(|step| can_end[step.next()]);
                if !can_end[source] && self.options(source).all(leads_out) {
                    can_end[source] = true;
                    waiting.push(source);
                }
            }
        }
        match self.states().find(|&state| !can_end[state]) {
            None => Ok(()),
            Some(state) => Err(Error::rules(format!(
                "from square {}, a turn can go on for ever, since every roll leads to another; \
                 remove an `again` square or a roll-again roll",
                self.square(state)
            ))),
        }
    }

    /// Takes this option in each state from now on.
    pub fn choose(&mut self, chosen: Vec<u8>) {
        self.chosen = chosen;
        // With a large die, half of all steps overshoot and stay put.
        let onward = |state: State| {
            self.steps(state).iter().map(Step::next).filter(move |&next| next != state)
        };
        let sources = sources(self.len(), onward);
        self.can_finish = sources.leading_to([self.goal]);
        let trapped = self.states().filter(|&state| !self.can_finish[state]);
        self.can_be_trapped = sources.leading_to(trapped);
    }

    /// With each state's options run together into one chance.
    pub(super) fn choosing_at_random(&self) -> Self {
        let first_step = |&option: &u32| self.first_steps[option as usize];
        let mut graph = self.clone();
        graph.first_steps = self.first_options.iter().map(first_step).collect();
        graph.first_options = (0..=self.len() as u32).collect();
        graph.choose(vec![0; self.len()]);
        graph
    }

    #[inline(always)]
    pub fn find(&self, moment: Moment) -> Option<State> {
        match moment {
            Moment::Resting(piece) if piece == Piece::on(piece.square) => {
                Some(piece.square.index())
            }
            _ => self.numbers.get(&moment).copied(),
        }
    }

    /// Pieces between turns, each with the turns that it has still to miss. `owed` may be empty.
    pub fn states_owing(&self, at: &[Square], owed: &[u32]) -> Result<Vec<State>> {
        let refusal = |reason: String| Error::request(reason).about("owed");
        if !owed.is_empty() && owed.len() != at.len() {
            let pieces = counted(at.len() as u64, "piece");
            return Err(refusal(format!(
                "the turns that are owed need a number for each of {pieces}"
            )));
        }
        let state = |(seat, &square): (usize, &Square)| {
            let turns = owed.get(seat).copied().unwrap_or(0);
            let owing = |owed| self.find(Moment::Resting(Piece { owed, ..Piece::on(square) }));
            u8::try_from(turns).ok().and_then(owing).ok_or_else(|| {
                let turns = counted(turns.into(), "turn");
                let fault = format!("no piece on {square} can have {turns} to miss");
                refusal(fault)
                    .with_hint("no square or roll of this game leaves it so many")
                    .on_square(square)
            })
        };
        at.iter().enumerate().map(state).collect()
    }

    pub fn len(&self) -> usize {
        self.moments.len()
    }

    pub fn states(&self) -> Range<State> {
        0..self.len()
    }

    pub fn start(&self) -> State {
        self.start
    }

    pub fn goal(&self) -> State {
        self.goal
    }

    pub fn moment(&self, state: State) -> Moment {
        self.moments[state]
    }

    pub fn square(&self, state: State) -> Square {
        self.moments[state].piece().square
    }

    pub fn pieces(&self, states: &[State]) -> Vec<Piece> {
        states.iter().map(|&state| self.moments[state].piece()).collect()
    }

    /// Whether a roll that leads here is over.
    pub fn is_resting(&self, state: State) -> bool {
        self.moments[state].is_resting()
    }

    /// Whether a step that leads here ends a turn, and so a step from here begins one.
    pub fn is_between_turns(&self, state: State) -> bool {
        matches!(self.moments[state], Moment::Resting(piece) if !piece.is_mid_turn)
    }

    /// The place among the board's features of the jump or action that is used in this state.
    pub fn feature_used(&self, state: State, board: &Board) -> Option<usize> {
        board.feature(self.moments[state].used()?)
    }

    /// The places of one square's states, in a list that is sorted by square.
    pub fn places_on(&self, square: Square, sorted: &[State]) -> Range<usize> {
        sorted.partition_point(|&state| self.square(state) < square)
            ..sorted.partition_point(|&state| self.square(state) <= square)
    }

    /// Whether a turn can have more than one roll.
    pub fn has_long_turns(&self) -> bool {
        self.moments.iter().any(|moment| moment.piece().is_mid_turn)
    }

    pub fn has_one_roll_a_turn(&self) -> bool {
        let mut resting = self.states().filter(|&state| self.is_resting(state));
        resting.all(|state| self.is_between_turns(state) && !self.passes(state))
    }

    /// Whether a piece that rests here does not roll.
    pub fn passes(&self, state: State) -> bool {
        matches!(self.steps(state), [only] if only.event == Event::Passed)
    }

    /// Where a lone piece can be between turns: the squares, and then wherever it owes turns.
    pub fn turn_states(&self) -> Vec<State> {
        let owes = |&state: &State| matches!(self.moments[state], Moment::Resting(piece) if piece.owed > 0 && !piece.has_company);
        let mut owing: Vec<State> = self.states().filter(owes).collect();
        owing.order_by_key(|&state| (self.square(state), self.moments[state].piece().owed));
        (0..=self.goal).chain(owing).collect()
    }

    fn option_range(&self, state: State) -> Range<usize> {
        self.first_options[state] as usize..self.first_options[state + 1] as usize
    }

    #[inline]
    fn steps_of(&self, option: usize) -> &[Step] {
        &self.steps[self.first_steps[option] as usize..self.first_steps[option + 1] as usize]
    }

    pub fn options(&self, state: State) -> impl ExactSizeIterator<Item = &[Step]> {
        self.option_range(state).map(|option| self.steps_of(option))
    }

    /// The steps of the option that is taken. A roll has one for each face of the die, in order.
    #[inline]
    pub fn steps(&self, state: State) -> &[Step] {
        self.option(state, None)
    }

    /// The steps of one option, which is by default the one that is taken.
    pub fn option(&self, state: State, option: Option<usize>) -> &[Step] {
        let option = option.unwrap_or(self.chosen[state].into());
        self.option_range(state).nth(option).map_or(&[], |option| self.steps_of(option))
    }

    /// The option that is taken, if there is a choice.
    pub fn choice(&self, state: State) -> Option<usize> {
        (self.option_range(state).len() > 1).then(|| self.chosen[state].into())
    }

    pub fn has_choices(&self) -> bool {
        self.states().any(|state| self.choice(state).is_some())
    }

    /// Whether the ladder from this square is climbed on a turn's first roll, if that is a choice.
    pub fn climbs(&self, square: Square) -> Option<bool> {
        Some(self.choice(self.find(Moment::Arriving(Piece::on(square)))?)? == 0)
    }

    /// The steps of all options.
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    pub fn instead(&self, state: State) -> Option<State> {
        self.insteads.get(&state).copied()
    }

    /// For each state, the first from there on at which the piece rests or more than one thing can
    /// happen.
    pub fn past_certain_steps(&self) -> Vec<State> {
        let mut ends: Vec<Option<State>> = vec![None; self.len()];
        let mut path = Vec::new();
        for mut state in self.states() {
            let end = loop {
                if let Some(end) = ends[state] {
                    break end;
                }
                path.push(state);
                match self.steps(state) {
                    [only] if !self.is_resting(state) && self.options(state).len() == 1 => {
                        state = only.next();
                    }
                    _ => break state,
                }
            };
            for passed in path.drain(..) {
                ends[passed] = Some(end);
            }
        }
        ends.into_iter().flatten().collect()
    }

    /// Whether some run of rolls leads from here to the goal. If none does, this is a trap.
    pub fn can_finish(&self, state: State) -> bool {
        self.can_finish[state]
    }

    /// Whether every game from here ends, with probability 1.
    pub fn always_finishes(&self, state: State) -> bool {
        !self.can_be_trapped[state]
    }

    /// For each state, whether a game from the start can get there.
    pub fn reachable(&self) -> Vec<bool> {
        spread(self.len(), [self.start], |state| self.steps(state).iter().map(Step::next))
    }

    /// The squares where a game from the start can begin a turn and never finish.
    pub fn traps(&self) -> Vec<Square> {
        if self.always_finishes(self.start) {
            return Vec::new();
        }
        let reachable = self.reachable();
        let traps = (0..self.goal).filter(|&state| reachable[state] && !self.can_finish(state));
        traps.map(Square::from_index).collect()
    }
}
