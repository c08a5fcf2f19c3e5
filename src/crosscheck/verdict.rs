//! Tests simulated games against the exact figures.

use serde::Serialize;

use super::bounds;
use super::fit::{Fit, even_curve};
use crate::analysis::{Analysis, JumpStats, Rounds, SpecialStats};
use crate::board::Square;
use crate::simulation::{SimulatedJump, SimulatedRace, SimulatedSpecial, SimulatedTurns, games_in};

const FALSE_ALARM_RATE: f64 = 0.001;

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
    fn add(&mut self, name: impl Into<String>, Fit { seen, exact, p_value }: Fit) {
        if !exact.is_nan() && !p_value.is_nan() {
            self.tests.push(Comparison { name: name.into(), simulated: seen, exact, p_value });
        }
    }

    /// The chance that a game is not over in time, where there is a limit.
    fn cut_off(&self, rounds: Rounds) -> f64 {
        let chance = self.max_turns.map_or(0.0, |limit| rounds.unfinished(Some(limit)));
        if chance.is_nan() { 1.0 } else { chance }
    }

    pub fn turns(&mut self, turns: &SimulatedTurns) {
        let Self { exact, games, max_turns, .. } = *self;
        let finished = games_in(&turns.histogram);
        let in_time =
            max_turns.map_or(exact.finish_probability, |turns| exact.length.at(turns as f64).by);
        if in_time < 1.0 || finished < games {
            self.add("games finished", Fit::of_share(finished, games, in_time, 0.0));
        }
        let curve = even_curve(Rounds::Independent(&exact.length, 1), max_turns);
        self.add("histogram of turns", Fit::of_largest_gap(&turns.histogram, games, &curve).1);
        let Some((shortest, seen)) = turns.min.zip(turns.mean) else { return };
        if exact.turns.min.is_none_or(|min| shortest < min) {
            let exact = exact.turns.min.map_or(f64::INFINITY, |min| min as f64);
            self.add("fewest turns", Fit { seen: shortest as f64, exact, p_value: 0.0 });
        }
        let rounded = Fit::of_mean(&turns.histogram, &curve, in_time);
        match exact.turns.mean_if_finished.filter(|_| max_turns.is_none()) {
            Some(exact) => self.add("mean turns", Fit { seen, exact, ..rounded }),
            None => self.add("mean turns", rounded),
        }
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
        let fit = Fit::of_share(games_used, self.games, chance, cut_off);
        self.add(format!("{name}: games used"), fit);
        let feature = self.exact.game.board().feature(square);
        let is_memoryless = feature.is_some_and(|feature| self.is_memoryless[feature]);
        if is_memoryless && cut_off < 1e-15 && games_used > 0 {
            let last = chance / mean_uses;
            let so_many = bounds::binomial_at_most(games_used - 1, uses - 1, last);
            let p_value =
                bounds::two_sided(bounds::binomial_at_least(games_used, uses, last), so_many);
            let fit = Fit { seen: uses as f64 / games_used as f64, exact: 1.0 / last, p_value };
            self.add(format!("{name}: uses in a game that uses it"), fit);
        }
    }

    pub fn race(&mut self, race: &SimulatedRace) {
        let Some(exact) = &self.exact.race else { return };
        let rounds = Rounds::of(self.exact);
        let cut_off = self.cut_off(rounds);
        for (seat, (&wins, &chance)) in race.wins.iter().zip(&exact.win_probability).enumerate() {
            let fit = Fit::of_share(wins, self.games, chance, cut_off);
            self.add(format!("seat {} wins", seat + 1), fit);
        }
        let curve = even_curve(rounds, self.max_turns);
        let (_, fit) = Fit::of_largest_gap(&race.round_counts, self.games, &curve);
        self.add("histogram of rounds", fit);
    }
}
