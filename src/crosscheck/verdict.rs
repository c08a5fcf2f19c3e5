//! Tests simulated games against the exact figures.

use serde::Serialize;

use super::bounds;
use crate::analysis::{Analysis, JumpStats, Rounds, SpecialStats, chance_of_an_end};
use crate::board::Square;
use crate::markov::{HittingTime, Point};
use crate::simulation::{SimulatedJump, SimulatedRace, SimulatedSpecial, games_in};

const FALSE_ALARM_RATE: f64 = 0.001;
/// Lengths are compared at no more than this many turns.
const MOST_CHECKPOINTS: f64 = 4096.0;

/// One comparison of a simulated figure with its exact value.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// What was compared.
    pub name: String,
    /// The simulated figure.
    pub simulated: f64,
    /// Its exact value.
    pub exact: f64,
    /// An upper bound on the chance of so large a difference, before allowing for the other tests.
    pub p_value: f64,
}

/// Whether the simulated games agree with the exact figures.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CrossCheck {
    /// True if no p-value is below `false_alarm_rate` over the number of tests.
    pub agrees: bool,
    /// The most that the chance of a false alarm can be, for any number of games.
    pub false_alarm_rate: f64,
    /// Every comparison that was made.
    pub tests: Vec<Comparison>,
}

impl CrossCheck {
    pub(crate) fn failures(&self) -> impl Iterator<Item = &Comparison> {
        self.tests
            .iter()
            .filter(|test| test.p_value < self.false_alarm_rate / self.tests.len() as f64)
    }
}

pub(super) struct Examiner<'a> {
    pub exact: &'a Analysis,
    pub games: u64,
    pub max_turns: Option<u64>,
    /// For each feature, whether each use is the game's last by the same chance.
    pub is_memoryless: Vec<bool>,
    pub tests: Vec<Comparison>,
}

impl Examiner<'_> {
    pub fn verdict(self) -> CrossCheck {
        let check =
            CrossCheck { agrees: true, false_alarm_rate: FALSE_ALARM_RATE, tests: self.tests };
        let agrees = check.failures().next().is_none();
        CrossCheck { agrees, ..check }
    }

    /// A figure that could not be worked out has no test.
    fn add(&mut self, name: impl Into<String>, simulated: f64, exact: f64, p_value: f64) {
        if !exact.is_nan() && !p_value.is_nan() {
            self.tests.push(Comparison { name: name.into(), simulated, exact, p_value });
        }
    }

    /// Up to `cut_off` of the exact chance may belong to games that were cut off first.
    fn share(&mut self, name: String, count: u64, chance: f64, cut_off: f64) {
        let p_value = bounds::binomial(count, self.games, chance - cut_off, chance);
        self.add(name, count as f64 / self.games as f64, chance, p_value);
    }

    /// The chance that a game is not over in time, where there is a limit.
    fn cut_off(&self, rounds: Rounds) -> f64 {
        let chance = self.max_turns.map_or(0.0, |limit| rounds.unfinished(Some(limit)));
        if chance.is_nan() { 1.0 } else { chance }
    }

    pub fn turns(&mut self, histogram: &[(u64, u64)]) {
        let exact = self.exact;
        let finished = games_in(histogram);
        let in_time = self
            .max_turns
            .map_or(exact.finish_probability, |turns| exact.length.at(turns as f64).by);
        if in_time < 1.0 || finished < self.games {
            self.share("games finished".into(), finished, in_time, 0.0);
        }
        let checkpoints = Checkpoints::new(&exact.length, self.max_turns);
        let ended = |&(turn, point): &(f64, Point)| (turn, chance_of_an_end(point.by, 1));
        let ended: Vec<(f64, f64)> = checkpoints.points.iter().map(ended).collect();
        self.distribution("histogram of turns", histogram, &ended);
        let Some(&(shortest, _)) = histogram.first() else { return };
        if exact.turns.min.is_none_or(|min| shortest < min) {
            let fewest = exact.turns.min.map_or(f64::INFINITY, |min| min as f64);
            self.add("fewest turns", shortest as f64, fewest, 0.0);
        }
        let mean_of = |length: &dyn Fn(u64) -> f64| {
            histogram.iter().map(|&(turns, games)| length(turns) * games as f64).sum::<f64>()
                / finished as f64
        };
        let rounded_mean = mean_of(&|turns| checkpoints.rounded(turns));
        let chances = checkpoints.chances(in_time);
        let p_value = bounds::mean(rounded_mean, finished, &chances);
        match exact.turns.mean_if_finished.filter(|_| self.max_turns.is_none()) {
            Some(mean) => self.add("mean turns", mean_of(&|turns| turns as f64), mean, p_value),
            None => {
                let sum: f64 = chances.iter().map(|(turns, chance)| turns * chance).sum();
                self.add("mean turns", rounded_mean, sum / in_time, p_value);
            }
        }
    }

    /// Compares the share finished by each checkpoint, and reports the largest gap.
    fn distribution(&mut self, name: &str, counts: &[(u64, u64)], exact: &[(f64, f64)]) {
        let mut counts = counts.iter().peekable();
        let mut so_far = 0;
        let mut worst = (0.0, 0.0);
        for &(turn, chance) in exact {
            while let Some((_, games)) = counts.next_if(|count| count.0 as f64 <= turn) {
                so_far += games;
            }
            let pair = (so_far as f64 / self.games as f64, chance);
            if (pair.0 - pair.1).abs() > f64::abs(worst.0 - worst.1) {
                worst = pair;
            }
        }
        let (seen, chance) = worst;
        self.add(name, seen, chance, bounds::largest_gap((seen - chance).abs(), self.games));
    }

    pub fn jumps(&mut self, simulated: &[SimulatedJump], exact: &[JumpStats]) {
        for (seen, exact) in simulated.iter().zip(exact) {
            let name = format!("{} {}", seen.jump.kind(), seen.number);
            let expected = [exact.expected_uses, exact.use_probability];
            self.feature(&name, seen.jump.from, [seen.uses, seen.games_used], expected);
        }
    }

    pub fn special(&mut self, simulated: &[SimulatedSpecial], exact: &[SpecialStats]) {
        for (seen, exact) in simulated.iter().zip(exact) {
            let name = format!("square {}", seen.square);
            let expected = [exact.expected_uses, exact.use_probability];
            self.feature(&name, seen.square, [seen.uses, seen.games_used], expected);
        }
    }

    fn feature(
        &mut self,
        name: &str,
        square: Square,
        [uses, games_used]: [u64; 2],
        [mean_uses, chance]: [f64; 2],
    ) {
        let cut_off = self.cut_off(Rounds::Independent(&self.exact.length, 1));
        self.share(format!("{name}: games used"), games_used, chance, cut_off);
        let feature = self.exact.game.board().feature(square);
        let is_memoryless = feature.is_some_and(|feature| self.is_memoryless[feature]);
        if is_memoryless && cut_off < 1e-15 && games_used > 0 {
            let last = chance / mean_uses;
            let so_many = bounds::binomial_at_most(games_used - 1, uses - 1, last);
            let p_value =
                bounds::two_sided(bounds::binomial_at_least(games_used, uses, last), so_many);
            let name = format!("{name}: uses in a game that uses it");
            self.add(name, uses as f64 / games_used as f64, 1.0 / last, p_value);
        }
    }

    pub fn race(&mut self, race: &SimulatedRace) {
        let Some(exact) = &self.exact.race else { return };
        let rounds = Rounds::of(self.exact);
        let cut_off = self.cut_off(rounds);
        for (seat, (&wins, &chance)) in race.wins.iter().zip(&exact.win_probability).enumerate() {
            self.share(format!("seat {} wins", seat + 1), wins, chance, cut_off);
        }
        let end = match rounds {
            Rounds::Independent(length, _) => last_worth_checking(length),
            Rounds::Joint(_) => rounds.round_for(1.0 - 1e-9),
        };
        let (_, checkpoints) = evenly_to(end, self.max_turns);
        self.distribution("histogram of rounds", &race.round_counts, &rounds.won_by(&checkpoints));
    }
}

/// The turn after which next to no game ends, or the last that is known.
fn last_worth_checking(length: &HittingTime) -> f64 {
    let nearly_all = 1e-12 * length.at(0.0).later;
    length.first_turn(|point| point.later <= nearly_all).unwrap_or(length.listed_turns() as f64)
}

/// A stride, and turns that far apart up to `end` or the limit.
fn evenly_to(end: f64, max_turns: Option<u64>) -> (f64, Vec<f64>) {
    let end = end.min(max_turns.map_or(f64::MAX, |turns| turns as f64)).max(1.0);
    let stride = (end / MOST_CHECKPOINTS).max(1.0).log2().ceil().exp2();
    let turns =
        (1..=(end / stride).ceil() as u32).map(|index| (f64::from(index) * stride).min(end));
    (stride, turns.collect())
}

/// The exact distribution at evenly spaced turns, up to the limit or to where next to none is left.
pub(crate) struct Checkpoints {
    stride: f64,
    points: Vec<(f64, Point)>,
}

impl Checkpoints {
    pub fn new(length: &HittingTime, max_turns: Option<u64>) -> Self {
        let (stride, turns) = evenly_to(last_worth_checking(length), max_turns);
        let mut reader = length.reader();
        Self { stride, points: turns.into_iter().map(|turn| (turn, reader.at(turn))).collect() }
    }

    /// The first checkpoint at or after this one, or the last.
    pub fn rounded(&self, turns: u64) -> f64 {
        ((turns as f64 / self.stride).ceil() * self.stride)
            .min(self.points[self.points.len() - 1].0)
    }

    /// The chance of each rounded length, for a game that finishes with chance `in_time`.
    pub fn chances(&self, in_time: f64) -> Vec<(f64, f64)> {
        let mut chances = Vec::new();
        let mut before = 0.0;
        for (place, &(turn, point)) in self.points.iter().enumerate() {
            let by = if place + 1 == self.points.len() { in_time } else { point.by };
            chances.push((turn, (by - before).max(0.0)));
            before = by;
        }
        chances
    }
}
