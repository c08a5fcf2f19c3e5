//! The distribution of turns in a dozen rows, as quantiles, and as a curve.

use serde_json::{Value, json};

use crate::analysis::{Analysis, Rounds, round_for};
use crate::crosscheck::Simulation;
use crate::markov::HittingTime;
use crate::simulation::games_in;
use crate::summary::Quantiles;
use crate::text::Table;
use crate::text::numbers::{MISSING, compact, figure, percent, round_step, rounded, whole};

const MOST_ROWS: f64 = 14.0;

/// How many of the counted games were over by `round`.
pub fn games_by(counts: &[(u64, u64)], round: f64) -> f64 {
    games_in(&counts[..counts.partition_point(|count| count.0 as f64 <= round)]) as f64
}

/// Whether a picture of the distribution would show anything.
pub fn is_visible(length: &HittingTime) -> bool {
    length.at(round_for(length, 1, 0.5)).by > 1e-6 * length.at(0.0).later
}

struct Row {
    label: String,
    /// The row counts the turns after this one, up to that one.
    after: f64,
    up_to: f64,
    chance: f64,
}

fn rows(analysis: &Analysis) -> Vec<Row> {
    let length = &analysis.length;
    let low = round_for(length, 1, 0.001);
    let high = round_for(length, 1, 0.99);
    let width = round_step(((high - low + 1.0) / MOST_ROWS).max(1.0));
    let first = (low / width).ceil().max(1.0);
    let last = (high / width).ceil().max(1.0);
    let mut rows = Vec::new();
    let mut after = 0.0;
    let mut before = 0.0;
    for index in 0..=(last - first) as usize {
        let up_to = (first + index as f64) * width;
        let from = analysis.turns.min.map_or(0.0, |min| min as f64).max(after + 1.0);
        let label = match from < up_to {
            _ if up_to >= 1e7 => format!("to {}", compact(up_to)),
            true => format!("{}–{}", compact(from), compact(up_to)),
            false => compact(up_to),
        };
        let by = length.at(up_to).by;
        rows.push(Row { label, after, up_to, chance: by - before });
        after = up_to;
        before = by;
    }
    if analysis.turns.max.is_none_or(|max| max as f64 > after) {
        rows.push(Row {
            label: format!("over {}", compact(after)),
            after,
            up_to: f64::INFINITY,
            chance: length.at(after).later,
        });
    }
    rows.retain(|row| !row.chance.is_nan());
    rows
}

fn share(chance: f64) -> String {
    rounded(100.0 * chance.max(0.0), 2) + "%"
}

pub fn exact(analysis: &Analysis) -> Option<Table> {
    let rows = is_visible(&analysis.length).then(|| rows(analysis))?;
    let cells = rows.iter().map(|row| [row.label.clone(), share(row.chance)]);
    let mut table = Table::new(["Turns", "Chance"], cells);
    if !analysis.traps.is_empty() {
        table.rows.push(vec!["never".into(), share(analysis.length.never)]);
    }
    Some(table.with_bars(1, rows.iter().map(|row| row.chance), None))
}

pub fn simulated(simulation: &Simulation) -> Option<Table> {
    let analysis = &simulation.analysis;
    let histogram = &simulation.turns.histogram;
    let rows = (is_visible(&analysis.length) && !histogram.is_empty()).then(|| rows(analysis))?;
    let seen = |row: &Row| {
        (games_by(histogram, row.up_to) - games_by(histogram, row.after)) / simulation.games as f64
    };
    let last_known = simulation.last_known_round(simulation.unfinished);
    let known = |row: &Row| (row.up_to <= last_known).then(|| seen(row));
    let cells = |row: &Row| {
        [row.label.clone(), known(row).map_or(MISSING.into(), share), share(row.chance)]
    };
    let table = Table::new(["Turns", "Simulated", "Exact"], rows.iter().map(cells));
    Some(table.with_bars(2, rows.iter().map(|row| known(row).unwrap_or(0.0)), None))
}

/// A row for each of `rows`, or a column for each where the numbers are long.
pub fn quantile_table(rows: &[(&str, Quantiles)]) -> Table {
    let mut lines = vec![vec!["Share of games".to_owned()]];
    lines[0].extend(rows[0].1.iter().map(|(level, _)| percent(level, 0)));
    for &(name, quantiles) in rows {
        let is_whole =
            quantiles.iter().all(|(_, value)| value.is_none_or(|value| value.fract() == 0.0));
        let cell = |value: f64| if is_whole { whole(value) } else { figure(value, 1) };
        let mut line = vec![name.to_owned()];
        line.extend(quantiles.iter().map(|(_, value)| value.map_or(MISSING.into(), cell)));
        lines.push(line);
    }
    if lines.iter().flat_map(|line| &line[1..]).any(|cell| cell.chars().count() > 6) {
        lines = (0..lines[0].len())
            .map(|column| lines.iter().map(|line| line[column].clone()).collect())
            .collect();
    }
    Table::new(lines.remove(0), lines)
}

/// From rounds with the chance of a win by each, adds the chance on each round between them.
pub(super) fn curve(won_by: &[(f64, f64)]) -> Value {
    let point = |pair: &[(f64, f64)]| {
        let on = (pair[1].1 - pair[0].1).max(0.0) / (pair[1].0 - pair[0].0);
        json!({ "round": pair[1].0, "on": on, "by": pair[1].1 })
    };
    won_by.windows(2).map(point).collect()
}

impl Simulation {
    /// Games that were cut off say nothing of later rounds.
    fn last_known_round(&self, unfinished: u64) -> f64 {
        self.max_turns.filter(|_| unfinished > 0).map_or(f64::INFINITY, |limit| limit as f64)
    }

    /// The games that were played, on the rounds of the exact curve.
    pub(crate) fn curve(&self) -> Value {
        let (counts, unfinished) = match &self.race {
            Some(race) => (&race.round_counts, race.unfinished),
            None => (&self.turns.histogram, self.unfinished),
        };
        let mut rounds = Rounds::of(&self.analysis).curve();
        rounds.retain(|&(round, _)| round <= self.last_known_round(unfinished));
        let share = |(round, _): (f64, f64)| (round, games_by(counts, round) / self.games as f64);
        curve(&rounds.into_iter().map(share).collect::<Vec<_>>())
    }
}
