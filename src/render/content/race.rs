//! Several players, and minutes.

use super::analysis::quantile_table;
use super::{Block, Table};
use crate::analysis::{Analysis, Odds};
use crate::plain_text::counted;
use crate::render::numbers::{figure, percent, so_many};
use crate::summary::Summary;

/// Rounded up, so that "within" stays true.
fn duration(minutes: f64) -> String {
    let (amount, unit) = match minutes {
        ..1.0 => (minutes * 60.0, "second"),
        ..180.0 => (minutes, "minute"),
        ..4320.0 => (minutes / 60.0, "hour"),
        ..1e6 => (minutes / 1440.0, "day"),
        _ => (minutes / 525_960.0, "year"),
    };
    so_many((amount * (1.0 - 1e-12)).ceil(), unit)
}

fn minutes_sentence(minutes: &Summary) -> Option<String> {
    let late = minutes
        .quantiles
        .get(0.95)
        .map_or(String::new(), |late| format!(", and 19 in 20 within {}", duration(late)));
    Some(format!("Half of games end within {}{late}.", duration(minutes.median?)))
}

fn no_winner(chances: &[f64]) -> Block {
    let sum = chances.iter().sum::<f64>().min(1.0 - 1e-12);
    Block::Text(format!(
        "The chances sum to {}, not 100%, because every piece can be trapped.",
        percent(sum, 2)
    ))
}

/// Empty unless players or minutes were asked about.
pub fn blocks(analysis: &Analysis) -> Vec<Block> {
    let mut blocks: Vec<Block> =
        analysis.minutes.as_ref().and_then(minutes_sentence).map(Block::Lead).into_iter().collect();
    let mut quantiles = Vec::new();
    if let Some(race) = &analysis.race {
        let players = counted(race.win_probability.len() as u64, "player");
        let means = race.rounds.mean.zip(race.total_turns.mean).filter(|means| means.1.is_finite());
        blocks.insert(
            0,
            Block::Lead(match means {
                Some((rounds, turns)) => format!(
                    "With {players}, a game takes {} rounds on average, or {} turns in all.",
                    figure(rounds, 2),
                    figure(turns, 2)
                ),
                None if analysis.traps.is_empty() => {
                    format!("With {players}, games are too long to follow.")
                }
                None => format!("With {players}, a game may never end."),
            }),
        );
        let seats = race
            .win_probability
            .iter()
            .zip(1..)
            .map(|(&chance, seat): (&f64, u32)| [seat.to_string(), percent(chance, 2)]);
        blocks.extend([
            Block::Gap,
            Block::Table(Table::new(["Seat", "Wins"], seats).with_bars(
                1,
                race.win_probability.iter().copied(),
                None,
            )),
        ]);
        blocks.extend((!analysis.traps.is_empty()).then(|| no_winner(&race.win_probability)));
        quantiles.extend([
            ("end within rounds", race.rounds.quantiles),
            ("or turns in all", race.total_turns.quantiles),
        ]);
    }
    quantiles.extend(analysis.minutes.map(|minutes| {
        (
            if analysis.race.is_some() { "or minutes" } else { "end within minutes" },
            minutes.quantiles,
        )
    }));
    if !quantiles.is_empty() {
        blocks.extend([Block::Gap, Block::Table(quantile_table(&quantiles))]);
    }
    blocks
}

pub fn odds(odds: &Odds) -> Vec<Block> {
    let chances = &odds.win_probability;
    let row = |place: usize| {
        [(place + 1).to_string(), odds.at[place].to_string(), percent(chances[place], 2)]
    };
    let table = Table::new(["Player", "Square", "Wins"], (0..chances.len()).map(row)).with_bars(
        2,
        chances.iter().copied(),
        None,
    );
    let length = match odds.rounds.mean {
        _ if chances[0].is_nan() => Block::Text("Games from here are too long to follow.".into()),
        Some(rounds) => Block::Text(format!("{} rounds are left on average.", figure(rounds, 2))),
        None => no_winner(chances),
    };
    let lead = format!(
        "Player 1, on square {} and about to roll, wins with chance {}.",
        odds.at[0],
        percent(chances[0], 2)
    );
    vec![Block::Lead(lead), length, Block::Gap, Block::Table(table)]
}
