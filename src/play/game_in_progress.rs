//! The pieces, whose turn it is, and the moves so far.

use std::fmt;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Move, Pass, Position};
use crate::analysis::{Duel, Value, Values, best_graph_and_values, check_squares};
use crate::board::{JumpKind, Square};
use crate::error::Result;
use crate::limits;
use crate::progress::Progress;
use crate::rules::{Crowd, Event, Game, Meeting, State};

/// A game in progress or over, for one player or several. A clone goes on by itself, with the same
/// rolls to come. Two players choose so as to win, and any other number play the quickest way.
/// Turns with no roll pass by themselves.
///
/// ```
/// let game = chutes::Game::builtin("classic")?;
/// let mut play = chutes::Play::new(&game, 1, 0)?;
/// for roll in [1, 6, 6, 1, 4, 6, 3] {
///     play.play_roll(roll)?;
/// }
/// assert_eq!((play.winner(), play.turns()), (Some(1), 7));
/// # Ok::<(), chutes::Error>(())
/// ```
#[derive(Clone)]
pub struct Play {
    pub(crate) crowd: Arc<Crowd>,
    /// What each state is worth, if there are choices.
    pub(super) values: Option<Arc<Values>>,
    /// If two players play to win.
    pub(crate) duel: Option<Arc<Duel>>,
    seed: u64,
    pub(super) dice: Xoshiro256PlusPlus,
    /// For every chance but the die's, so that those do not depend on who rolls it.
    pub(super) luck: Xoshiro256PlusPlus,
    /// Each seat's piece.
    pub(crate) states: Vec<State>,
    pub(crate) began_in: Vec<State>,
    /// The seat to roll, from 0.
    pub(super) seat: usize,
    pub(super) turns: u64,
    pub(super) is_stuck: bool,
    /// Whether it is stuck whatever anyone chooses.
    pub(super) is_beyond_help: bool,
    pub(super) moves: Vec<Move>,
    pub(super) passes: Vec<Pass>,
    /// What happened in the last move, with its meeting and its worse choices.
    pub(crate) events: Vec<Event>,
    pub(crate) meeting: Option<Meeting>,
    pub(crate) regrets: Vec<Regret>,
    /// For each of the board's features.
    pub(super) uses: Vec<u64>,
    /// Whether each ladder that could be declined was climbed, so that the game can be told again.
    pub(crate) answers: Vec<bool>,
    pub(crate) jumps_by_seat: Vec<JumpsTaken>,
}

/// A choice that was not the best.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Regret {
    pub loss: Loss,
    pub is_of_a_die: bool,
}

/// What the best choice is worth, and what the one that was taken is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Loss {
    Alone {
        best: Value,
        taken: Value,
    },
    /// Chances of winning, with any draw counted as half a win.
    InADuel {
        best: f64,
        taken: f64,
        can_be_drawn: bool,
    },
}

#[derive(Clone, Copy, Default)]
pub(crate) struct JumpsTaken {
    pub ladders: u64,
    pub chutes: u64,
}

impl Play {
    /// Puts the pieces on the start. The seed fixes what [`Play::roll`] will roll.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Request`](crate::ErrorKind::Request) for no players, and
    /// [`ErrorKind::Limit`](crate::ErrorKind::Limit) for too many, or too large a game.
    pub fn new(game: &Game, players: usize, seed: u64) -> Result<Self> {
        limits::check_players(players)?;
        let start = Position { at: vec![game.rules().start; players], ..Position::default() };
        Self::begin_at(game, &start, seed, &Progress::default())
    }

    pub(crate) fn begin_at(
        game: &Game,
        position: &Position,
        seed: u64,
        progress: &Progress,
    ) -> Result<Self> {
        let at = &position.at;
        check_squares(game, at)?;
        let seat = position.seat()?;
        let (graph, values) = best_graph_and_values(game, progress)?;
        let states = position.states(&graph)?;
        // A turn that is under way has been begun.
        let turns = u64::from(!graph.is_between_turns(states[seat]));
        let graph = Arc::new(graph);
        let duel = Duel::new(game, &graph, at.len(), progress)?.map(Arc::new);
        let crowd = match &duel {
            Some(duel) => Arc::clone(&duel.crowd),
            None => Arc::new(Crowd::new(game, graph)),
        };
        let mut play = Self {
            began_in: states.clone(),
            states,
            crowd,
            duel,
            values: values.map(Arc::new),
            seed,
            dice: Xoshiro256PlusPlus::seed_from_u64(seed),
            luck: Xoshiro256PlusPlus::seed_from_u64(!seed),
            seat,
            turns,
            is_stuck: false,
            is_beyond_help: false,
            moves: Vec::new(),
            passes: Vec::new(),
            events: Vec::new(),
            meeting: None,
            regrets: Vec::new(),
            uses: vec![0; game.board().features().len()],
            answers: Vec::new(),
            jumps_by_seat: vec![JumpsTaken::default(); at.len()],
        };
        play.pass_turns()?;
        Ok(play)
    }

    /// Rolls until someone wins or no one can, showing `watch` the game after each move.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Limit`](crate::ErrorKind::Limit) if the game is still going after a million
    /// rolls.
    pub fn play_out(&mut self, mut watch: impl FnMut(&Self)) -> Result<()> {
        while self.can_be_played_out() {
            self.roll_unattended()?;
            watch(self);
        }
        Ok(())
    }

    /// No one is there to stop a game that goes on and on, so a limit does.
    pub(super) fn roll_unattended(&mut self) -> Result<Move> {
        limits::PLAYED_ROLLS.check(self.moves.len() + 1)?;
        self.roll()
    }

    /// The game that is being played.
    pub fn game(&self) -> &Game {
        &self.crowd.game
    }

    /// The seed that gives these rolls again.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Each seat's square.
    pub fn positions(&self) -> Vec<Square> {
        self.states.iter().map(|&state| self.crowd.graph.square(state)).collect()
    }

    /// The seat that rolls next, from 1.
    pub fn seat(&self) -> usize {
        self.seat + 1
    }

    /// The seat that won, from 1.
    pub fn winner(&self) -> Option<usize> {
        self.moves
            .last()
            .filter(|last| last.to == self.game().board().goal())
            .map(|last| last.player)
    }

    /// Whether no one can win any more, if all choose as [`Play::roll`] does.
    pub fn is_stuck(&self) -> bool {
        self.is_stuck
    }

    /// The pieces, from the one that rolls next.
    pub(crate) fn in_turn_order(&self) -> Vec<State> {
        let mut states = self.states.clone();
        states.rotate_left(self.seat);
        states
    }

    /// Whether rolling as advised can still bring a win.
    pub(super) fn can_be_played_out(&self) -> bool {
        self.winner().is_none() && !self.is_stuck
    }

    /// People need not follow the advice, so a draw ends their game only if no choice could help.
    pub(crate) fn is_over(&self) -> bool {
        self.winner().is_some() || self.is_beyond_help
    }

    /// The round of a turn, which is also how many turns its player has had.
    pub(crate) fn round_of(&self, turn: u64) -> u64 {
        turn.div_ceil(self.states.len() as u64)
    }

    /// Whether the next roll belongs to the same turn as the last.
    pub(crate) fn is_mid_turn(&self) -> bool {
        let state = self.states[self.seat];
        !self.crowd.graph.is_between_turns(state) && !self.crowd.graph.passes(self.roller())
    }

    /// The turns begun so far, by all players.
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// Every roll so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The turns that have passed without a roll.
    pub fn passes(&self) -> &[Pass] {
        &self.passes
    }

    /// The uses of each special square, in order.
    pub fn special_tally(&self) -> Vec<u64> {
        self.game().board().special_features().map(|(feature, ..)| self.uses[feature]).collect()
    }

    /// The times that each jump of one kind has been taken, in the order of their numbers.
    pub fn tally(&self, kind: JumpKind) -> Vec<u64> {
        self.game().board().jumps_of(kind).map(|(index, _)| self.uses[index]).collect()
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Play")
            .field("seed", &self.seed)
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}

/// Plays one player's game silently, until the piece wins or is trapped.
///
/// ```
/// let game = chutes::Game::builtin("classic")?;
/// let play = chutes::play_solo(&game, 7)?;
/// assert!(play.turns() >= 7);
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
///
/// As [`Play::new`] and [`Play::play_out`].
pub fn play_solo(game: &Game, seed: u64) -> Result<Play> {
    play_solo_with(game, seed, |_| {})
}

/// As [`play_solo`], showing `watch` each move as it is made.
///
/// ```
/// let game = chutes::Game::builtin("mini")?;
/// chutes::play_solo_with(&game, 7, |step| println!("rolled {}, now on {}", step.roll, step.to))?;
/// # Ok::<(), chutes::Error>(())
/// ```
///
/// # Errors
///
/// As [`Play::new`] and [`Play::play_out`].
pub fn play_solo_with(game: &Game, seed: u64, mut watch: impl FnMut(&Move)) -> Result<Play> {
    let mut play = Play::new(game, 1, seed)?;
    play.play_out(|play| watch(&play.moves[play.moves.len() - 1]))?;
    Ok(play)
}
