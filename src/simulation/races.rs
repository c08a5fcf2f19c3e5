//! Races of any number of pieces, which take turns on the table of a lone piece until one wins.

use rand::rngs::Xoshiro256PlusPlus;

use super::dice::{Dice, LANES, OwnDice, Rolls, STEPS, Unit};
use super::move_table::{Effect, Ending, Move, MoveTable};
use super::report::{Report, STEPS_PER_REPORT};
use super::tally::Tally;
use crate::board::Square;
use crate::error::Result;
use crate::limits::Limit;
use crate::rules::{Crowd, State};

pub(super) struct Races<'a> {
    table: MoveTable,
    crowd: &'a Crowd,
    players: usize,
    max_rounds: u64,
    /// A race of more turns than this allows ends the whole job.
    limit: Option<Limit>,
    /// Looking for a draw costs far more than a round, and finding it late changes no count.
    first_look: u64,
    /// The crowd knows these two as well, but asking it at every roll takes as long as the roll.
    has_hold: bool,
    squares: Vec<Square>,
}

impl<'a> Races<'a> {
    pub fn new(crowd: &'a Crowd, players: usize, max_rounds: u64, limit: Option<Limit>) -> Self {
        let Crowd { game, graph, .. } = crowd;
        Self {
            table: MoveTable::of_one_piece(game, graph),
            crowd,
            players,
            max_rounds,
            limit,
            first_look: 64 + 8 * u64::from(crowd.distance(graph.start()).unwrap_or(0)),
            has_hold: game.board().has_hold(),
            squares: graph.states().map(|state| graph.square(state)).collect(),
        }
    }

    /// Plays a unit's races, and returns how many rolls they took. Those that are won are counted by
    /// their total turns, which give both the round and the winner's seat.
    pub fn play(&self, unit: &Unit, tally: &mut Tally, report: Report) -> Result<u64> {
        let mut roller = Roller {
            table: &self.table,
            own_dice: if let Dice::Own(dice) = &self.table.dice { Some(dice) } else { None },
            generator: unit.generator(),
            rolls: [0; STEPS * LANES],
            rolled: 0,
            unreported: 0,
            report,
        };
        let interacts = self.crowd.game.interacts(self.players);
        let mut states = vec![0; self.players];
        let mut last_moves = vec![None; self.players];
        for _ in 0..unit.games {
            let total_turns = if interacts {
                self.race_in_crowd(&mut states, &mut roller)
            } else {
                self.race_apart(&mut last_moves, &mut roller)
            };
            if let Some(turns) = total_turns? {
                tally.turns.add(turns, 1);
            }
            roller.unreported += 1;
        }
        report(roller.unreported)?;
        Ok(roller.rolled)
    }

    /// A piece is its last move, or `None` once it is trapped. Its turns still count.
    // Inlined beside the other kind of race, this loop runs short of registers.
    #[inline(never)]
    fn race_apart(&self, pieces: &mut [Option<Move>], roller: &mut Roller) -> Result<Option<u64>> {
        let MoveTable { moves, effects, .. } = &self.table;
        pieces.fill(Some(self.table.start_move()));
        let mut free = pieces.len();
        let mut turns = 0;
        for _ in 0..self.max_rounds {
            for piece in pieces.iter_mut() {
                turns += 1;
                while let Some(last_move) = piece {
                    let cell = roller.cell(last_move.next_cell(0, moves.len() - 1))?;
                    *last_move = moves[cell];
                    if last_move.only_ends_turn() {
                        break;
                    }
                    match effects[cell].ending {
                        Ending::Turn => break,
                        Ending::GoesOn => {}
                        Ending::Won => return Ok(Some(turns)),
                        Ending::Trapped => {
                            *piece = None;
                            free -= 1;
                        }
                    }
                }
            }
            if free == 0 {
                break;
            }
        }
        Ok(None)
    }

    fn race_in_crowd(&self, pieces: &mut [State], roller: &mut Roller) -> Result<Option<u64>> {
        pieces.fill(self.table.start);
        let crowd = self.crowd;
        let goal = crowd.graph.goal();
        let mut next_look = self.first_look;
        let mut turns = 0;
        for round in 1..=self.max_rounds {
            let mut any_is_free = false;
            for seat in 0..pieces.len() {
                turns += 1;
                any_is_free |= self.turn_in_crowd(pieces, seat, roller)?;
                if pieces[seat] == goal {
                    return Ok(Some(turns));
                }
            }
            if !any_is_free || (round == next_look && crowd.is_drawn(pieces, 0)?) {
                break;
            }
            if round == next_look {
                next_look *= 2;
                self.limit.map_or(Ok(()), |limit| limit.check_estimate(turns as f64))?;
            }
        }
        Ok(None)
    }

    /// Says whether the piece is free to move, now or later. A trapped piece rolls on, since it may
    /// still meet another.
    #[inline]
    fn turn_in_crowd(
        &self,
        pieces: &mut [State],
        seat: usize,
        roller: &mut Roller,
    ) -> Result<bool> {
        let crowd = self.crowd;
        let graph = &*crowd.graph;
        let mut is_free = false;
        loop {
            let from = if self.has_hold { crowd.roller(pieces, seat) } else { pieces[seat] };
            let first = roller.roll(from)?;
            let mut end = first.next as State;
            while first.ending == Ending::GoesOn && !graph.is_resting(end) {
                end = roller.roll(end)?.next as State;
            }
            is_free |= end != from || !graph.passes(from);
            // Most rolls end on an empty square, and need not ask what a meeting would do.
            if pieces.iter().any(|&piece| self.squares[piece] == self.squares[end]) {
                let event = graph.steps(from)[usize::from(first.step)].event;
                crowd.settle(pieces, seat, end, crowd.meeting(from, event, end));
            } else {
                pieces[seat] = end;
                if first.ending == Ending::Turn {
                    return Ok(is_free);
                }
            }
            if graph.is_between_turns(pieces[seat]) {
                return Ok(is_free);
            }
        }
    }
}

/// Rolls for one piece at a time, and reports now and then.
struct Roller<'a> {
    table: &'a MoveTable,
    own_dice: Option<&'a OwnDice>,
    generator: Xoshiro256PlusPlus,
    rolls: Rolls,
    rolled: u64,
    /// The races that have ended since the last report.
    unreported: u64,
    report: Report<'a>,
}

impl Roller<'_> {
    #[inline(always)]
    fn roll(&mut self, state: State) -> Result<Effect> {
        let cell = self.cell(self.table.rows[state] as usize)?;
        Ok(self.table.effects[cell])
    }

    #[inline(always)]
    fn cell(&mut self, row: usize) -> Result<usize> {
        let place = self.rolled as usize % self.rolls.len();
        if place == 0 {
            self.refill()?;
        }
        self.rolled += 1;
        let column = match self.own_dice {
            None => self.rolls[place],
            Some(dice) => dice.roll(row, &mut self.generator),
        };
        Ok(row + usize::from(column))
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        self.table.dice.roll_ahead(&mut self.generator, &mut self.rolls);
        if self.rolled > 0 && self.rolled.is_multiple_of(STEPS_PER_REPORT) {
            (self.report)(std::mem::take(&mut self.unreported))?;
        }
        Ok(())
    }
}
