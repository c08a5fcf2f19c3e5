//! One roll of a game in progress, and the turns that then pass.

use rand::rngs::Xoshiro256PlusPlus;

use super::{Loss, Move, Pass, Play, Question, Regret};
use crate::board::{Jump, JumpKind};
use crate::error::{Error, Result};
use crate::rules::{State, Step, pick};

/// Among more pieces that meet, looking for a draw costs thousands of rolls. So after the early rolls
/// of their game it is done only now and then.
const FEW_PIECES: usize = 4;
const EARLY_ROLLS: usize = 500;
const ROLLS_PER_LOOK: usize = 2000;

impl Play {
    /// Rolls the die for the player whose turn it is.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Request`](crate::ErrorKind::Request) once the game is over.
    pub fn roll(&mut self) -> Result<Move> {
        self.play_as_advised(None)
    }

    /// Plays a roll that was made elsewhere. Where there is a choice of dice, it is a roll of the advised one.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Request`](crate::ErrorKind::Request) if the die lacks it, or the game is over.
    pub fn play_roll(&mut self, roll: u32) -> Result<Move> {
        self.play_as_advised(Some(roll))
    }

    fn play_as_advised(&mut self, roll: Option<u32>) -> Result<Move> {
        self.decide(None, roll, None)?;
        Ok(self.moves[self.moves.len() - 1])
    }

    /// The state from which the next roll is made.
    pub(super) fn roller(&self) -> State {
        self.crowd.roller(&self.states, self.seat)
    }

    /// The best die for the next roll, if there is a choice.
    pub(crate) fn best_die(&self) -> Option<usize> {
        self.crowd.die(&self.states, self.seat)
    }

    /// Plays one roll. Whatever is `None` goes to best play, or to the seed. If `climbs` has too few
    /// answers, the game is left as it is, and the next ladder is asked about.
    pub(super) fn decide(
        &mut self,
        die: Option<usize>,
        roll: Option<u32>,
        climbs: Option<&[bool]>,
    ) -> Result<Option<Question>> {
        let crowd = self.crowd.clone();
        let graph = &crowd.graph;
        let mut dice = self.dice.clone();
        let mut luck = self.luck.clone();
        let from = self.roller();
        let chosen = self.checked_die(die)?;
        let roll = self.checked_roll(chosen, roll, &mut dice)?;
        let is_rolled = |step: &&Step| step.event.roll() == Some(roll);
        let Some(first) = graph.option(from, chosen).iter().find(is_rolled) else {
            return Err(Error::request("the game is over"));
        };

        let mut regrets = Vec::from_iter(self.regret(None, from, chosen));
        let mut events = vec![first.event];
        let mut answers = Vec::new();
        let mut used = Vec::new();
        let mut end = first.next();
        while !graph.is_resting(end) {
            used.extend(graph.feature_used(end, crowd.game.board()));
            let mut choice = None;
            if let Some(best) = self.best_option(Some(roll), end).map(|option| option == 0)
                && let Some(ladder) = crowd.game.board().jump_from(graph.square(end))
            {
                let answer = climbs.map_or(Some(&best), |climbs| climbs.get(answers.len()));
                let Some(&answer) = answer else {
                    return Ok(Some(Question { ladder, roll, best }));
                };
                answers.push(answer);
                choice = Some(usize::from(!answer));
            }
            regrets.extend(self.regret(Some(roll), end, choice));
            let step = pick(graph.option(end, choice), &mut luck);
            events.push(step.event);
            end = step.next();
        }

        self.dice = dice;
        self.luck = luck;
        // Only a choice against the advice can lead out of a draw, so only then is it looked at again.
        if !regrets.is_empty() && !self.is_beyond_help {
            self.is_stuck = false;
        }
        self.regrets = regrets;
        self.events = events;
        self.answers.extend(answers);
        let meeting = crowd.meeting(from, first.event, end);
        let met = crowd.settle(&mut self.states, self.seat, end, meeting);
        self.meeting = meeting.filter(|_| met != 0);
        let is_blocked = self.meeting.is_some_and(|meeting| meeting.others.is_none());
        for feature in used.into_iter().filter(|_| !is_blocked) {
            self.uses[feature] += 1;
            let board = crowd.game.board();
            match board.jump_from(board.features()[feature]).map(Jump::kind) {
                Some(JumpKind::Ladder) => self.jumps_by_seat[self.seat].ladders += 1,
                Some(JumpKind::Chute) => self.jumps_by_seat[self.seat].chutes += 1,
                None => {}
            }
        }
        self.turns += u64::from(graph.is_between_turns(from));
        let played = Move {
            player: self.seat + 1,
            turn: self.turns,
            roll,
            from: graph.square(from),
            landed: self
                .events
                .iter()
                .rev()
                .find_map(|event| event.landing())
                .filter(|_| !is_blocked),
            to: graph.square(self.states[self.seat]),
            die: chosen,
            met,
        };
        self.moves.push(played);

        self.end_roll();
        self.pass_turns()?;
        Ok(None)
    }

    fn checked_die(&self, given: Option<usize>) -> Result<Option<usize>> {
        let dice = self.game().rules().dice().count();
        match given {
            Some(place) if place >= dice => Err(Error::request(format!(
                "there is no die {place}; the dice count from 0 to {}",
                dice - 1
            ))),
            _ => Ok(self.best_die().map(|best| given.unwrap_or(best))),
        }
    }

    fn checked_roll(
        &self,
        chosen: Option<usize>,
        given: Option<u32>,
        dice: &mut Xoshiro256PlusPlus,
    ) -> Result<u32> {
        let rules = self.crowd.game.rules();
        let die = rules.die_at(chosen.unwrap_or(0));
        let roll = given.unwrap_or_else(|| die.roll(dice));
        let square = self.crowd.graph.square(self.states[self.seat]);
        let roll = die.face_for(roll).map_err(|error| match chosen {
            Some(_) => error.within(&format!("with the die that is chosen on square {square}")),
            None => error,
        })?;
        if self.winner().is_some() {
            return Err(Error::request("the game is over"));
        }
        Ok(roll)
    }

    /// In this state of the next roll, if there is a choice.
    fn best_option(&self, roll: Option<u32>, state: State) -> Option<usize> {
        self.crowd
            .plan(&self.states, self.seat)
            .option(roll, state)
            .or(self.crowd.graph.choice(state))
    }

    fn regret(&self, roll: Option<u32>, state: State, choice: Option<usize>) -> Option<Regret> {
        let graph = &self.crowd.graph;
        let (best, taken) =
            self.best_option(roll, state).zip(choice).filter(|(best, taken)| best != taken)?;
        let loss = if let Some(duel) = &self.duel {
            let position = [self.states[self.seat], self.states[1 - self.seat]];
            let worth = |option| duel.worth(position, roll, state, option);
            Loss::InADuel {
                best: worth(best),
                taken: worth(taken),
                can_be_drawn: duel.can_be_drawn(),
            }
        } else {
            let values = self.values.as_ref()?;
            let value = |option| values.of_option(graph, state, graph.option(state, Some(option)));
            Loss::Alone { best: value(best), taken: value(taken) }
        };
        Some(Regret { loss, is_of_a_die: roll.is_none() })
    }

    fn end_roll(&mut self) {
        if self.crowd.graph.is_between_turns(self.states[self.seat]) {
            self.seat = (self.seat + 1) % self.states.len();
        }
    }

    /// For a draw. One that is found late is still a draw, unless no one can roll meanwhile.
    fn is_time_to_look(&self) -> bool {
        let seats = 0..self.states.len();
        let passes = |seat| self.crowd.graph.passes(self.crowd.roller(&self.states, seat));
        seats.len() <= FEW_PIECES
            || !self.game().interacts(seats.len())
            || self.moves.len() < EARLY_ROLLS
            || self.moves.len().is_multiple_of(ROLLS_PER_LOOK)
            || seats.into_iter().all(passes)
    }

    /// Passes turns until someone is to roll, or the game is over.
    pub(super) fn pass_turns(&mut self) -> Result<()> {
        while !self.is_over() {
            self.is_stuck = self.is_stuck
                || (self.is_time_to_look() && self.crowd.is_drawn(&self.states, self.seat)?);
            self.is_beyond_help =
                self.is_stuck && !self.crowd.may_escape_a_draw(&self.states, self.seat);
            let graph = &self.crowd.graph;
            let state = self.roller();
            if self.is_beyond_help || !graph.passes(state) {
                break;
            }
            if graph.is_between_turns(state) {
                self.turns += 1;
                self.passes.push(Pass { player: self.seat + 1, turn: self.turns });
            }
            self.states[self.seat] = graph.steps(state)[0].next();
            self.end_roll();
        }
        Ok(())
    }
}
