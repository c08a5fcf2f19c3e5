//! Simulated figures beside the exact ones, with their 95% margins.

use super::analysis::threshold_name;
use super::histogram::{self, quantile_table};
use super::jumps::{Feature, KINDS, MOST_ROWS, foremost, heading, with_note};
use super::race;
use crate::analysis::{Rounds, WayOfPlay};
use crate::board::JumpKind;
use crate::crosscheck::{Simulation, Study};
use crate::plain_text::{counted, grouped, listed};
use crate::simulation::SimulatedRace;
use crate::summary::Summary;
use crate::text::numbers::{MISSING, figure, percent, rounded, whole};
use crate::text::{Block, Described, Document, Table, game};

/// The normal quantile for a 95% interval.
const Z: f64 = 1.959_964;

/// For a game with choices.
pub fn how_choices_are_made(play: Option<WayOfPlay>) -> &'static str {
    match play {
        Some(WayOfPlay::ToWin) => "One player alone plays the quickest way, and two play to win.",
        _ => "Every choice is the quickest.",
    }
}

impl Described for Simulation {
    fn document(&self) -> Document {
        Document::default()
            .section("lead", lead(self))
            .section("game", game::summary(&self.game))
            .section("tables", race(self))
            .section("tables", turns(self))
            .only_in_text(histogram::simulated(self).map(Block::Table))
            .section("tables", jumps(self))
            .section("verdict", verdict(self))
    }
}

fn turns_mean_cells(simulation: &Simulation) -> [String; 2] {
    let finished = simulation.games - simulation.unfinished;
    let margin = std_dev_if_finished(simulation).and_then(|std_dev| margin(std_dev, finished));
    mean_cells(simulation.turns.mean, margin, simulation.analysis.turns.mean_if_finished)
}

fn row(name: &str, [simulated, exact]: [String; 2]) -> [String; 3] {
    [name.to_owned(), simulated, exact]
}

/// Where a study's simulated figures came from, or why there are none.
pub fn source(study: &Study) -> Option<String> {
    match &study.simulation {
        Some(seen) => {
            Some(format!("Simulated: {}, seed {}.", counted(seen.games, "game"), seen.seed))
        }
        None if study.is_too_long_to_simulate => {
            Some("Games here are too long to simulate.".into())
        }
        None => None,
    }
}

fn race_headline(simulation: &Simulation, race: &SimulatedRace) -> String {
    let all = format!("{} of {} players", counted(simulation.games, "race"), race.wins.len());
    let won = grouped(simulation.games - race.unfinished);
    match (race.rounds.mean.map(|rounds| figure(rounds, 2)), race.unfinished) {
        (None, _) => format!("None of {all} was won."),
        (Some(rounds), 0) => format!("{all} took {rounds} rounds on average until someone won."),
        (Some(rounds), _) => format!("{won} of {all} were won, in {rounds} rounds on average."),
    }
}

pub fn lead(simulation: &Simulation) -> Vec<Block> {
    let races = simulation.race.as_ref().filter(|race| race.wins.len() > 1);
    let games = counted(simulation.games, if races.is_some() { "one-player game" } else { "game" });
    let [mean, exact] = turns_mean_cells(simulation);
    let mut blocks = vec![Block::Lead(match (simulation.turns.mean, simulation.unfinished) {
        (None, _) => format!("None of {games} finished."),
        (_, 0) => format!("{games} took {mean} turns on average; the exact mean is {exact}."),
        (_, unfinished) => format!(
            "{} of {games} finished, in {mean} turns on average.",
            grouped(simulation.games - unfinished)
        ),
    })];
    if let Some(race) = races {
        blocks.insert(0, Block::Lead(race_headline(simulation, race)));
    }
    let players = races.map_or(1, |race| race.wins.len());
    let in_minutes = |minutes| match race::minutes_until_won(players, &minutes) {
        Some(sentence) => sentence + " That is in these games, and is not exact.",
        None => "Too few games ended to give a length in minutes.".into(),
    };
    blocks.splice(1..1, simulation.minutes.map(in_minutes).map(Block::Text));
    blocks.extend(game::if_meant_for_several(&simulation.game, players).map(Block::Text));
    if simulation.analysis.best_play.is_some() {
        blocks.push(Block::Text(how_choices_are_made(simulation.play).into()));
    }
    if let Some(turns) = simulation.max_turns {
        let limit = counted(turns, "turn");
        blocks.push(Block::Text(format!("A game may last {limit} at most. But for the share unfinished, the exact figures are of games played to the end. The verdict allows for that.")));
    }
    blocks.push(Block::Text(format!(
        "Seed {}. Each ± is a 95% confidence interval.",
        simulation.seed
    )));
    blocks
}

pub fn turns(simulation: &Simulation) -> Vec<Block> {
    let seen = &simulation.turns;
    let exact = &simulation.analysis.turns;
    let games = simulation.games;
    let count = |turns: Option<f64>| turns.map_or(MISSING.into(), whole);
    let integer = |turns: Option<u64>| turns.map_or(MISSING.into(), grouped);
    let fewest = |min: u64| format!("{} ({})", grouped(min), counted(seen.min_count, "game"));
    let (some, all) =
        if simulation.unfinished > 0 { (", if finished", ", of all games") } else { ("", "") };
    let mut rows = vec![
        row(&format!("Mean{some}"), turns_mean_cells(simulation)),
        row(&format!("Standard deviation{some}"), mean_cells(seen.std_dev, None, exact.std_dev)),
        row(&format!("Median{all}"), [count(seen.median), count(exact.median)]),
        row("Mode", [integer(seen.mode), count(exact.mode)]),
        row("Fewest", [seen.min.map_or(MISSING.into(), fewest), integer(exact.min)]),
        row("Most", [integer(seen.max), exact.max.map_or("no limit".into(), grouped)]),
    ];
    for (side, seen, exact) in
        [("fewer", &seen.at_most, &exact.at_most), ("more", &seen.at_least, &exact.at_least)]
    {
        for ((&turns, &share), &exact) in seen.iter().zip(exact.values()) {
            let [simulated, exact] = share_cells(share, games, exact);
            let simulated = if share.is_nan() { MISSING.into() } else { simulated };
            rows.push([threshold_name(turns, side), simulated, exact]);
        }
    }
    if simulation.unfinished > 0 {
        let alone = Rounds::Independent(&simulation.analysis.length, 1);
        let chance = alone.unfinished(simulation.max_turns);
        let share = simulation.unfinished as f64 / games as f64;
        rows.push(row("Unfinished", share_cells(share, games, chance)));
    }
    let quantiles =
        quantile_table(&[("simulated turns", seen.quantiles), ("exact turns", exact.quantiles)]);
    vec![
        Block::Table(Table::new(["Turns", "Simulated", "Exact"], rows)),
        Block::Gap,
        Block::Table(quantiles),
        Block::Gap,
    ]
}

/// `seen` has the uses, the games with any, and the share.
fn feature_row(seen: (u64, u64, Option<f64>), exact: &Feature, games: u64) -> Vec<String> {
    let (uses, games_used, share) = seen;
    let mean = exact.uses;
    // Once a jump is taken, its further uses are geometric, which gives their variance.
    let std_dev = (mean * (2.0 * mean / exact.use_probability - 1.0 - mean)).sqrt();
    let mut row = vec![exact.label.clone(), grouped(uses)];
    row.extend(mean_cells(Some(uses as f64 / games as f64), margin(std_dev, games), Some(mean)));
    row.extend(share_cells(games_used as f64 / games as f64, games, exact.use_probability));
    row.extend(
        [share, exact.share].map(|share| share.map_or(MISSING.into(), |share| percent(share, 1))),
    );
    row
}

fn feature_table(simulation: &Simulation, kind: Option<JumpKind>) -> Vec<Block> {
    const HEADERS: [(&str, &str); 7] = [
        ("Uses", "All uses, simulated"),
        ("A game", "Uses a game, simulated"),
        ("exact", "Uses a game, exact"),
        ("Used in", "Used in, simulated"),
        ("exact", "Used in, exact"),
        ("Share", "Share, simulated"),
        ("exact", "Share, exact"),
    ];
    // Special squares have no shares.
    let (columns, spare_columns) = if kind.is_some() { (8, vec![7, 6, 1]) } else { (6, vec![1]) };
    let all = Feature::all(&simulation.analysis, kind);
    let row = |place: usize| {
        let seen = match kind.map(|kind| &simulation.jumps(kind)[place]) {
            Some(jump) => (jump.uses, jump.games_used, jump.share),
            None => (simulation.special[place].uses, simulation.special[place].games_used, None),
        };
        feature_row(seen, &all[place], simulation.games)[..columns].to_vec()
    };
    let headers = [(heading(kind), heading(kind))].into_iter().chain(HEADERS).take(columns);
    let (short, long): (Vec<&str>, _) =
        headers.map(|(short, long)| (short, long.to_owned())).unzip();
    let table = Table::new(short, foremost(&all, MOST_ROWS, Feature::rank).into_iter().map(row));
    with_note(Table { long_headers: Some(long), spare_columns, ..table }, all.len())
}

pub fn jumps(simulation: &Simulation) -> Vec<Block> {
    let mut blocks = Vec::new();
    for kind in KINDS {
        blocks.extend(feature_table(simulation, kind));
    }
    if simulation.race.is_some() && !blocks.is_empty() {
        blocks.insert(0, Block::Text("Uses by one player alone:".into()));
    }
    blocks
}

pub fn race(simulation: &Simulation) -> Vec<Block> {
    let Some(seen) = &simulation.race else { return Vec::new() };
    let exact = simulation.analysis.race.as_ref();
    let games = simulation.games;
    let share = |count: u64, chance: f64| share_cells(count as f64 / games as f64, games, chance);
    let mut rows = Vec::new();
    for (seat, &wins) in seen.wins.iter().enumerate() {
        let chance = exact.map_or(f64::NAN, |exact| exact.win_probability[seat]);
        rows.push(row(&format!("Seat {} wins", seat + 1), share(wins, chance)));
    }
    let if_won = if seen.unfinished > 0 { ", if won" } else { "" };
    if seen.unfinished > 0 {
        let none = exact.map_or(f64::NAN, |_| {
            Rounds::of(&simulation.analysis).unfinished(simulation.max_turns)
        });
        rows.push(row("Unfinished", share(seen.unfinished, none)));
    }
    for (name, seen, exact) in [
        ("rounds", seen.rounds, exact.map(|exact| exact.rounds)),
        ("turns in all", seen.total_turns, exact.map(|exact| exact.total_turns)),
    ] {
        let means = mean_cells(seen.mean, None, exact.and_then(|exact| exact.mean));
        rows.push(row(&format!("Mean {name}{if_won}"), means));
        for (label, level) in
            [(format!("Median {name}"), 0.5), (format!("95th percentile of {name}"), 0.95)]
        {
            let cell = |lengths: Option<Summary>| lengths?.quantiles.get(level).map(whole);
            rows.push(row(
                &label,
                [Some(seen), exact].map(|lengths| cell(lengths).unwrap_or(MISSING.into())),
            ));
        }
    }
    let title = format!("Races of {}", counted(seen.wins.len() as u64, "player"));
    let mut blocks =
        vec![Block::Table(Table::new([title.as_str(), "Simulated", "Exact"], rows)), Block::Gap];
    if seen.wins.len() > 1 {
        blocks.insert(1, Block::Note("A race lasts until someone wins.".into()));
        blocks.push(Block::Text(race::ALONE.into()));
    }
    blocks
}

pub fn verdict(simulation: &Simulation) -> [Block; 2] {
    let check = &simulation.check;
    let tests = counted(check.tests.len() as u64, "test");
    let odds = grouped(check.false_alarm_rate.recip().round() as u64);
    let is_unchecked = simulation.race.is_some() && simulation.analysis.race.is_none();
    let unchecked = if is_unchecked {
        " That is for one player alone: the races were not checked."
    } else {
        ""
    };
    let rate = format!("Right figures fail at most 1 run in {odds}.{unchecked}");
    if check.agrees {
        return [
            Block::Lead("Verdict: the games agree with the exact figures.".into()),
            Block::Text(format!("They pass {tests}. {rate}")),
        ];
    }
    let failed = listed(
        check.failures().take(4).map(|test| format!("{} (p = {:.1e})", test.name, test.p_value)),
        "and",
    );
    [
        Block::Lead("Verdict: the games DO NOT agree with the exact figures.".into()),
        Block::Text(format!("Of {tests}, they fail {failed}. {rate}")),
    ]
}

/// Enough to show two digits of the margin.
fn decimals_for(margin: f64) -> usize {
    if margin > 0.0 { (1.0 - margin.log10().floor()).clamp(1.0, 6.0) as usize } else { 2 }
}

/// The 95% margin of a mean of whole numbers with this exact standard deviation. A sample's own
/// deviation is too often small in a short run. The half step covers counts that are nearly all 0.
fn margin(std_dev: f64, games: u64) -> Option<f64> {
    let games = games as f64;
    (std_dev > 0.0 && games > 0.0)
        .then(|| (Z + 0.25 / games.sqrt()) * std_dev / games.sqrt() + 0.5 / games)
}

/// A mean with its margin, and the exact value to as many decimals.
fn mean_cells(mean: Option<f64>, margin: Option<f64>, exact: Option<f64>) -> [String; 2] {
    let decimals = decimals_for(margin.unwrap_or(0.0));
    let show = |value: Option<f64>| value.map_or(MISSING.into(), |value| figure(value, decimals));
    let margin = margin
        .filter(|_| mean.is_some())
        .map_or(String::new(), |margin| format!(" ±{}", figure(margin, decimals)));
    [show(mean) + &margin, show(exact)]
}

/// The exact standard deviation of the games that finish in time, if that is known.
fn std_dev_if_finished(simulation: &Simulation) -> Option<f64> {
    let exact = &simulation.analysis.turns;
    let listed = exact.distribution.len() as u64;
    let limit = simulation.max_turns.filter(|&limit| limit < listed);
    if limit.is_none()
        && (exact.std_dev.is_some() || exact.tail > 1e-6 * simulation.analysis.finish_probability)
    {
        return exact.std_dev;
    }
    let chances = &exact.distribution[..limit.map_or(listed, |limit| limit + 1) as usize];
    let mean_of = |value: &dyn Fn(f64) -> f64| {
        chances.iter().zip(0..).map(|(chance, turns)| chance * value(f64::from(turns))).sum::<f64>()
            / chances.iter().sum::<f64>()
    };
    let mean = mean_of(&|turns| turns);
    Some(mean_of(&|turns| (turns - mean).powi(2)).sqrt())
}

/// The margin is the wider side of Wilson's interval, which holds for rare events too.
fn share_cells(share: f64, games: u64, exact: f64) -> [String; 2] {
    let pull = Z * Z / games as f64;
    let margin = ((share - 0.5).abs() * pull
        + (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt())
        / (1.0 + pull);
    let decimals = decimals_for(50.0 * Z / (games as f64).sqrt());
    [
        format!("{}% ±{}", rounded(100.0 * share, decimals), rounded(100.0 * margin, decimals)),
        percent(exact, decimals),
    ]
}
