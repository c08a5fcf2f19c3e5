//! Cuts a number of games into units, and plays those on every thread.

use std::cell::Cell;
use std::sync::Arc;

use rayon::prelude::*;

use super::dice::{LANES, Unit};
use super::each::{Log, PlayedGame};
use super::games::MOST_GAMES_IN_A_LANE;
use super::lanes::VectorKernel;
use super::move_table::MoveTable;
use super::pairs::Pairs;
use super::races::Races;
use super::report::{Pace, Report, STEPS_PER_REPORT};
use super::table_kernel::TableKernel;
use super::tally::{Histogram, Tally};
use super::two_pieces;
use crate::error::{Error, Result};
use crate::limits;
use crate::progress::Progress;
use crate::rules::{Crowd, Game, Graph};

/// The units that one thread takes at a time, which is as many as the vector kernel holds.
const UNITS_PER_BATCH: u64 = 8;
/// Races draw on streams of their own.
const FIRST_RACE_STREAM: u64 = 1 << 63;
/// A trial has a stream too. It ends after so many races, or so many reports: a second or two.
const TRIAL_STREAM: u64 = 1 << 62;
const TRIAL_RACES: u64 = 32;
const TRIAL_REPORTS: u64 = 16;

type Kernel<'a> = dyn Fn(&[Unit], &mut Tally, Report) -> Result<()> + Sync + 'a;
/// Plays the units' races, and returns about how many rolls they took.
type RaceKernel<'a> = Box<dyn Fn(&[Unit], &mut Tally, Report) -> Result<u64> + Sync + 'a>;

/// A number of games, ready to be played on the current rayon pool.
pub(crate) struct Simulator<'a> {
    pub game: &'a Game,
    pub graph: &'a Arc<Graph>,
    pub games: u64,
    pub seed: u64,
    pub max_turns: Option<u64>,
    /// Roughly how long one game is. It only paces the progress that is reported.
    pub usual_rolls: f64,
    pub progress: &'a Progress,
}

impl Simulator<'_> {
    /// One-player games. `portable` rules out the vector kernel.
    pub fn solo(&self, portable: bool) -> Result<Tally> {
        let empty = Tally::new(self.game.board().features().len());
        if !self.graph.can_finish(self.graph.start()) {
            return Ok(empty);
        }
        let table = MoveTable::of_one_piece(self.game, self.graph);
        let may_use_vectors = !portable && self.max_turns.is_none();
        let vectors = may_use_vectors.then(|| VectorKernel::new(self.game, self.graph, &table));
        let vectors = vectors.flatten();
        let may_use_pairs = vectors.is_none() && self.max_turns.is_none();
        let pairs = may_use_pairs.then(|| Pairs::new(&table, empty.jumps.len())).flatten();
        let kernel = TableKernel { pairs: pairs.as_ref(), ..self.table_kernel(&table) };
        self.in_batches("Playing games", 0, empty, &|units, tally, report| match &vectors {
            Some(vectors) => vectors.play(units, tally, report),
            None => kernel.play(units, tally, None, report).map(drop),
        })
    }

    /// About how many rolls a race takes, going by a few. If none of them ends, it takes more.
    pub fn rolls_per_race(&self, crowd: &Crowd, players: usize) -> Result<f64> {
        if crowd.is_drawn(&vec![self.graph.start(); players], 0)? {
            return Ok(0.0);
        }
        let ended = Cell::new(0);
        let reports = Cell::new(0);
        let report = |more: u64| {
            ended.set(ended.get() + more);
            reports.set(reports.get() + 1);
            if reports.get() == TRIAL_REPORTS {
                return Err(Error::cancelled());
            }
            self.progress
                .stage("Trying a few races")
                .report(reports.get() as f64 / TRIAL_REPORTS as f64)
        };
        let unit = Unit::new(self.seed, TRIAL_STREAM, TRIAL_RACES.min(self.games));
        let rolls = match self.race_kernel(crowd, players)?(&[unit], &mut Tally::new(0), &report) {
            _ if reports.get() == TRIAL_REPORTS => TRIAL_REPORTS * STEPS_PER_REPORT,
            rolls => rolls?,
        };
        Ok(rolls as f64 / ended.get().max(1) as f64)
    }

    /// As many races, counted by their total turns.
    pub fn races(&self, crowd: &Crowd, players: usize) -> Result<Histogram> {
        if crowd.is_drawn(&vec![self.graph.start(); players], 0)? {
            return Ok(Histogram::default());
        }
        let kernel = self.race_kernel(crowd, players)?;
        let play = |units: &[Unit], tally: &mut Tally, report: Report| {
            kernel(units, tally, report).map(drop)
        };
        Ok(self.in_batches("Playing races", FIRST_RACE_STREAM, Tally::new(0), &play)?.turns)
    }

    /// Plays the games of [`Simulator::solo`] on one thread, and shows `reader` each for as long as it
    /// asks for more.
    pub fn each_game(&self, mut reader: impl FnMut(PlayedGame) -> bool) -> Result<()> {
        let features = self.game.board().features().len();
        let table = MoveTable::of_one_piece(self.game, self.graph);
        let mut kernel = self.table_kernel(&table);
        // A piece that is trapped from the start takes no turn.
        if !self.graph.can_finish(self.graph.start()) {
            kernel.max_turns = 0;
        }
        let pace = Pace::new(self.games, self.usual_rolls);
        let report = |more| self.progress.stage("Writing the games").report(pace.part_done(more));
        let mut wants_more = true;
        for index in 0..self.unit_count() {
            let mut read = |played: PlayedGame| wants_more = wants_more && reader(played);
            let log = Some(Log::new(features, &mut read));
            kernel.play(&[self.unit(0, index)], &mut Tally::new(features), log, &report)?;
            if !wants_more {
                break;
            }
        }
        Ok(())
    }

    fn table_kernel<'a>(&self, table: &'a MoveTable) -> TableKernel<'a> {
        TableKernel {
            table,
            pairs: None,
            max_turns: self.max_turns.unwrap_or(u64::MAX),
            limit: None,
        }
    }

    fn race_kernel<'a>(&self, crowd: &'a Crowd, players: usize) -> Result<RaceKernel<'a>> {
        let interacts = self.game.interacts(players);
        let limit = (interacts && self.max_turns.is_none()).then_some(limits::RACE_TURNS);
        let max_rounds = self.max_turns.unwrap_or(u64::MAX);
        if players == 2
            && (interacts || crowd.tactics.is_some())
            && let Some(table) = two_pieces::table(crowd, self.progress.stage("Playing races"))?
        {
            let max_turns = max_rounds.saturating_mul(2);
            return Ok(Box::new(move |units, tally, report| {
                let kernel = TableKernel { table: &table, pairs: None, max_turns, limit };
                kernel.play(units, tally, None, report)
            }));
        }
        let races = Races::new(crowd, players, max_rounds, limit);
        Ok(Box::new(move |units, tally, report| {
            units.iter().map(|unit| races.play(unit, tally, report)).sum()
        }))
    }

    /// Long lanes waste less while the last game ends; short ones keep every thread busy.
    fn unit_games(&self) -> u64 {
        (self.games / 512).clamp(4, MOST_GAMES_IN_A_LANE.into()) * LANES as u64
    }

    fn unit_count(&self) -> u64 {
        self.games.div_ceil(self.unit_games())
    }

    fn unit(&self, first_stream: u64, index: u64) -> Unit {
        let games = self.unit_games().min(self.games - index * self.unit_games());
        Unit::new(self.seed, first_stream + index, games)
    }

    fn in_batches(
        &self,
        stage: &'static str,
        first_stream: u64,
        empty: Tally,
        play: &Kernel,
    ) -> Result<Tally> {
        let unit_count = self.unit_count();
        let unit = |index: u64| self.unit(first_stream, index);
        let pace = Pace::new(self.games, self.usual_rolls);
        let report = |more: u64| self.progress.stage(stage).report(pace.part_done(more));
        let play_batch = |mut counts: Tally, batch: u64| {
            let first = batch * UNITS_PER_BATCH;
            let units: Vec<Unit> =
                (first..unit_count.min(first + UNITS_PER_BATCH)).map(unit).collect();
            play(&units, &mut counts, &report)?;
            Ok(counts)
        };
        let join = |mut all: Tally, more: Tally| {
            all.absorb(&more);
            Ok(all)
        };
        (0..unit_count.div_ceil(UNITS_PER_BATCH))
            .into_par_iter()
            .try_fold(|| empty.clone(), play_batch)
            .try_reduce(|| empty.clone(), join)
    }
}
