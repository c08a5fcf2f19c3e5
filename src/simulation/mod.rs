//! Many games, played by rolling the die under the rules.
//!
//! Nothing here imports `markov` or `analysis`: a simulator that did would check nothing.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod dice;
mod figures;
mod general;
mod pairs;
mod races;
mod table;
mod tally;

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

pub(crate) use figures::games_in;
pub use figures::{SimulatedJump, SimulatedRace, SimulatedTurns};
pub(crate) use tally::{Histogram, Tally};

use crate::error::Result;
use crate::progress::Progress;
use crate::rules::Game;
use dice::{LANES, Unit};
use table::Table;

/// The units that one thread takes at a time, which is as many as the vector kernel holds.
const UNITS_PER_BATCH: u64 = 8;
/// Races draw on streams of their own.
const FIRST_RACE_STREAM: u64 = 1 << 63;

/// Plays some units into its counts, and reports how many more games have ended.
type Kernel<'a, T> = dyn Fn(&[Unit], &mut T, &dyn Fn(u64)) + Sync + 'a;

/// A number of games, ready to be played on the current rayon pool.
pub(crate) struct Simulator<'a> {
    game: &'a Game,
    table: Table,
    games: u64,
    seed: u64,
    max_turns: Option<u64>,
    progress: &'a Progress,
}

impl<'a> Simulator<'a> {
    pub fn new(
        game: &'a Game,
        games: u64,
        seed: u64,
        max_turns: Option<u64>,
        progress: &'a Progress,
    ) -> Result<Self> {
        Ok(Self { game, table: Table::new(game)?, games, seed, max_turns, progress })
    }

    /// One-player games, on the quickest kernel that fits them. `portable` rules out the vector one.
    pub fn solo(&self, portable: bool) -> Tally {
        let run = |play: &Kernel<Tally>| {
            self.in_batches(
                "Playing games",
                0,
                || Tally::new(self.game.board().jumps().len()),
                play,
                Tally::merged,
            )
        };
        let has_no_limit = self.max_turns.is_none();
        if has_no_limit && !portable {
            #[cfg(target_arch = "x86_64")]
            if let Some(kernel) = avx512::VectorKernel::new(self.game, &self.table) {
                return run(&|units, tally, report| kernel.play(units, tally, report));
            }
        }
        let pairs = pairs::PairKernel::new(&self.table).filter(|_| has_no_limit);
        run(&|units, tally, report| {
            for unit in units {
                let mut games = general::Games::new(
                    &self.table,
                    unit,
                    self.max_turns.unwrap_or(u64::MAX),
                    tally,
                );
                pairs.iter().for_each(|pairs| pairs.head_start(&mut games, report));
                games.finish(report);
            }
        })
    }

    /// As many races, counted by their total turns.
    pub fn races(&self, players: usize) -> Histogram {
        let play = |units: &[Unit], histogram: &mut Histogram, report: &dyn Fn(u64)| {
            for &unit in units {
                races::play(
                    &self.table,
                    unit,
                    players,
                    self.max_turns.unwrap_or(u64::MAX),
                    histogram,
                    report,
                );
            }
        };
        let merged = |mut all: Histogram, more: Histogram| {
            all.absorb(&more);
            all
        };
        self.in_batches("Playing races", FIRST_RACE_STREAM, Histogram::default, &play, merged)
    }

    fn in_batches<T: Send>(
        &self,
        stage: &str,
        first_stream: u64,
        empty: impl Fn() -> T + Sync + Send,
        play: &Kernel<T>,
        merged: impl Fn(T, T) -> T + Sync + Send,
    ) -> T {
        if self.table.starts_trapped {
            return empty();
        }
        // Long lanes waste less while the last game ends; short ones keep every thread busy.
        let unit_games = (self.games / 512).clamp(4, 16_384) * LANES as u64;
        let unit_count = self.games.div_ceil(unit_games);
        let unit = |index: u64| {
            Unit::new(
                self.seed,
                first_stream + index,
                unit_games.min(self.games - index * unit_games),
            )
        };
        let ended = AtomicU64::new(0);
        let report = |more: u64| {
            let ended = ended.fetch_add(more, Ordering::Relaxed) + more;
            self.progress.report(stage, ended as f64 / self.games as f64);
        };
        let play_batch = |mut counts: T, batch: u64| {
            let first = batch * UNITS_PER_BATCH;
            let units: Vec<Unit> =
                (first..unit_count.min(first + UNITS_PER_BATCH)).map(unit).collect();
            play(&units, &mut counts, &report);
            counts
        };
        (0..unit_count.div_ceil(UNITS_PER_BATCH))
            .into_par_iter()
            .fold(&empty, play_batch)
            .reduce(&empty, merged)
    }
}
