//! Several players, and minutes.

use super::histogram::quantile_table;
use super::jumps;
use crate::analysis::{Analysis, Minutes, Odds, Race, WayOfPlay};
use crate::board::JumpKind;
use crate::plain_text::counted;
use crate::rules::{OnMeet, verb};
use crate::summary::Summary;
use crate::text::numbers::{compact, figure, percent, signed, so_many};
use crate::text::{Block, Described, Document, Table, game};

pub const ALONE: &str = "For one player alone on the board:";

/// What follows a length, since several players could also play on until all are home.
pub fn until_a_win(players: usize) -> &'static str {
    if players > 1 { " until someone wins" } else { "" }
}

/// How long a race's uses are counted.
pub(crate) fn until_it_ends(race: &Race) -> &'static str {
    if race.draw_probability > 0.0 {
        "until someone wins or no one can"
    } else {
        "until someone wins"
    }
}

/// Rounded up, so that "within" stays true.
pub fn duration(minutes: f64) -> String {
    let (amount, unit) = match minutes {
        ..1.0 => (minutes * 60.0, "second"),
        ..180.0 => (minutes, "minute"),
        ..4320.0 => (minutes / 60.0, "hour"),
        ..1e6 => (minutes / 1440.0, "day"),
        _ => (minutes / 525_960.0, "year"),
    };
    so_many((amount * (1.0 - 1e-12)).ceil(), unit)
}

/// `ending` follows "Half of games". `told` puts a length into words.
fn half_within(ending: &str, lengths: &Summary, told: &dyn Fn(f64) -> String) -> Option<String> {
    let late = lengths.quantiles.get(0.95);
    let late = late.map_or(String::new(), |late| format!(", and 19 in 20 within {}", told(late)));
    Some(format!("Half of games {ending} within {}{late}.", told(lengths.median?)))
}

pub(super) fn half_are_won(
    players: usize,
    lengths: &Summary,
    told: &dyn Fn(f64) -> String,
) -> Option<String> {
    half_within(if players > 1 { "are won" } else { "end" }, lengths, told)
}

/// "At 10 seconds a turn".
pub(super) fn at_a_pace(seconds: f64) -> String {
    format!("At {} {} a turn", compact(seconds), if seconds == 1.0 { "second" } else { "seconds" })
}

pub(super) fn minutes_until_won(players: usize, minutes: &Minutes) -> Option<String> {
    let sentence = half_are_won(players, &minutes.first_win, &duration)?;
    Some(format!("{}, {}", at_a_pace(minutes.seconds_each), sentence.to_lowercase()))
}

/// For a game that has no median, the largest share of games that does have a time.
pub(super) fn minutes_of_a_few(minutes: &Minutes) -> Option<String> {
    let known = minutes.quantiles.iter().filter_map(|(share, time)| Some((share, time?)));
    let (share, time) = known.last().filter(|_| minutes.median.is_none())?;
    let pace = at_a_pace(minutes.seconds_each);
    Some(format!("{pace}, {} of games end within {}.", percent(share, 0), duration(time)))
}

/// `None` where that is the same game, as for one player.
pub(crate) fn minutes_until_all_are_home(minutes: &Minutes) -> Option<String> {
    let all = minutes.all_finish.filter(|all| all.quantiles != minutes.first_win.quantiles)?;
    half_within("have everyone home", &all, &duration)
}

fn until_all_are_home(race: &Race, minutes: Option<&Minutes>) -> Option<Block> {
    let all = race.all_finish.filter(|_| race.win_probability.len() > 1)?;
    let means = all.rounds.mean.zip(all.total_turns.mean).map(|(rounds, turns)| {
        format!(
            "Until everyone is home, it takes {} rounds on average, or {} turns in all.",
            figure(rounds, 2),
            figure(turns, 2)
        )
    });
    let sentences: Vec<String> =
        means.into_iter().chain(minutes.and_then(minutes_until_all_are_home)).collect();
    (!sentences.is_empty()).then(|| Block::Text(sentences.join(" ") + way_home(race.play)))
}

/// There is nothing left to win after the first is home.
pub(super) fn way_home(play: Option<WayOfPlay>) -> &'static str {
    if play == Some(WayOfPlay::ToWin) { " That is by quickest play." } else { "" }
}

fn no_winner(chances: &[f64]) -> Block {
    if chances.len() == 1 {
        return Block::Text("The piece can be trapped, and then never finishes.".into());
    }
    let sum = chances.iter().sum::<f64>().min(1.0 - 1e-12);
    Block::Text(format!(
        "The chances sum to {}, not 100%, because every piece can be trapped.",
        percent(sum, 2)
    ))
}

fn draw(chance: f64) -> Block {
    Block::Text(format!(
        "The chance of a draw, in which no one ever wins, is {}.",
        percent(chance, 2)
    ))
}

pub(super) fn how_they_play(play: Option<WayOfPlay>, players: usize) -> Option<&'static str> {
    Some(match (play?, players) {
        (_, 1) => return None,
        (WayOfPlay::ToWin, _) => {
            "Both play to win, so a choice may depend on where the other piece is."
        }
        (WayOfPlay::Quickest, 2) => {
            "Both play the quickest way, as if alone, since this game is too large or too long to find how to play to win."
        }
        (WayOfPlay::Quickest, _) => "All play the quickest way, as if each were alone.",
    })
}

/// How the players choose, and how much that matters. Empty in a game without choices.
pub(super) fn way_of_play(race: &Race) -> Vec<Block> {
    let way = how_they_play(race.play, race.win_probability.len());
    let way = way.map(|words| Block::Text(words.into()));
    way.into_iter().chain(race.best_against_random.map(skill)).collect()
}

fn skill([first, second]: [f64; 2]) -> Block {
    Block::Text(format!(
        "Against a player who chooses at random, one who chooses well wins {} of games from the first seat, and {} from the second.",
        percent(first, 1),
        percent(second, 1)
    ))
}

/// What meeting does to the game.
fn against_sharing(race: &Race, rule: OnMeet) -> Vec<Block> {
    if rule == OnMeet::Share {
        return Vec::new();
    }
    let until =
        if race.draw_probability > 0.0 { format!(", {}", until_it_ends(race)) } else { "".into() };
    let mut sentences =
        vec![format!("Pieces meet {} times a game{until}.", figure(race.meetings, 2))];
    if let Some(shared) = &race.if_shared {
        if let Some((turns, if_shared)) = race.total_turns.mean.zip(shared.total_turns.mean) {
            // The game with sharing is solved only to the digits that are shown.
            let difference = signed((100.0 * (turns - if_shared)).round() / 100.0, 2);
            let if_shared = figure(if_shared, 2);
            sentences.push(format!(
                "If they shared squares it would take {if_shared} turns in all, \
                 so {rule} makes a difference of {difference}."
            ));
        }
        if race.draw_probability + shared.draw_probability > 0.0 {
            sentences.push(format!(
                "If they shared squares, the chance of a draw would be {}.",
                percent(shared.draw_probability, 2)
            ));
        }
    }
    vec![Block::Text(sentences.join(" "))]
}

fn seat_table(race: &Race) -> Table {
    let wins = &race.win_probability;
    let row = |seat: usize| [(seat + 1).to_string(), percent(wins[seat], 2)];
    let mut table = Table::new(["Seat", "Wins"], (0..wins.len()).map(row));
    if let Some(shared) = &race.if_shared {
        table.add_column("If sharing", &|seat| percent(shared.win_probability[seat], 2));
    }
    table.with_bars(1, wins.clone(), None)
}

/// Each jump's uses by all players together.
fn jump_tables(race: &Race) -> Vec<Block> {
    let mut blocks = Vec::new();
    for kind in JumpKind::BOTH {
        let all = race.jumps(kind);
        if all.first().is_none_or(|first| first.expected_uses.is_nan()) {
            continue;
        }
        let places = jumps::foremost(all, jumps::MOST_ROWS, |jump| jump.expected_uses);
        let shown = || places.iter().map(|&place| all[place]);
        let rows = shown()
            .map(|jump| [jumps::label(jump.number, jump.jump), figure(jump.expected_uses, 4)]);
        let table = Table::new([jumps::heading(Some(kind)), "Uses by all players"], rows);
        let bars = shown().map(|jump| jump.expected_uses);
        blocks.extend(jumps::with_note(table.with_bars(1, bars, Some(kind)), all.len()));
    }
    blocks
}

/// Empty unless players or minutes were asked about.
pub fn blocks(analysis: &Analysis) -> Vec<Block> {
    let seats = analysis.race.as_ref().map_or(1, |race| race.win_probability.len());
    let in_minutes = analysis.minutes.and_then(|minutes| minutes_until_won(seats, &minutes));
    let mut blocks = Vec::from_iter(in_minutes.map(Block::Lead));
    let mut quantiles = Vec::new();
    if let Some(race) = &analysis.race {
        let players = counted(seats as u64, "player");
        let means = race.rounds.mean.zip(race.total_turns.mean).filter(|means| means.1.is_finite());
        let game = match means {
            Some((rounds, turns)) => format!(
                "a game takes {} rounds on average{}, or {} turns in all",
                figure(rounds, 2),
                until_a_win(seats),
                figure(turns, 2)
            ),
            None if race.joint.is_some() => "a game can end in a draw".into(),
            None if analysis.traps.is_empty() => "games are too long to follow".into(),
            None => "a game may never end".into(),
        };
        blocks.insert(0, Block::Lead(format!("With {players}, {game}.")));
        blocks.extend(until_all_are_home(race, analysis.minutes.as_ref()));
        if race.joint.is_some() {
            blocks.extend((race.draw_probability > 0.0).then(|| draw(race.draw_probability)));
            blocks.extend(against_sharing(race, analysis.game.rules().on_meet));
        }
        blocks.extend(way_of_play(race));
        blocks.extend([Block::Gap, Block::Table(seat_table(race))]);
        if race.joint.is_none() && !analysis.traps.is_empty() {
            blocks.push(no_winner(&race.win_probability));
        }
        quantiles.push(("are won within rounds", race.rounds.quantiles));
        quantiles.push(("or turns in all", race.total_turns.quantiles));
    }
    // With no sentence before it, a table of minutes would stand ahead of the answer.
    if let Some(minutes) = analysis.minutes.filter(|_| !blocks.is_empty()) {
        let name = if analysis.race.is_some() { "or minutes" } else { "end within minutes" };
        quantiles.push((name, minutes.quantiles));
    }
    if !quantiles.is_empty() {
        blocks.extend([Block::Gap, Block::Table(quantile_table(&quantiles)), Block::Gap]);
    }
    let uses = analysis.race.as_ref().map_or(Vec::new(), jump_tables);
    if let Some(race) = analysis.race.as_ref().filter(|_| seats > 1 && !uses.is_empty()) {
        blocks.push(Block::Text(format!("Uses in a game, {}:", until_it_ends(race))));
    }
    blocks.extend(uses);
    blocks
}

impl Described for Odds {
    fn document(&self) -> Document {
        Document::of(odds(self)).section("game", game::summary(&self.game))
    }
}

fn odds(odds: &Odds) -> Vec<Block> {
    let chances = &odds.win_probability;
    let name_or = |unnamed: &'static str| odds.names.first().map_or(unnamed, String::as_str);
    let square = odds.at[0];
    let plays_to_win = odds.play == Some(WayOfPlay::ToWin);
    let mut blocks = Vec::new();
    if let Some(wanted) = odds.head_start {
        blocks.push(Block::Lead(format!(
            "For a chance as near as can be to {}, {} should begin on square {square}.",
            percent(wanted, 2),
            name_or("player 1")
        )));
        let start = odds.game.rules().start;
        blocks.extend(odds.game.board().feature(start).map(|_| {
            Block::Text(format!(
                "That is of the squares with no jump and no action, so the start, square {start}, was not tried."
            ))
        }));
    }
    let is_held = odds.game.board().is_hold(square) && !odds.at[1..].contains(&square);
    let next = match odds.owed.first() {
        _ if is_held => "held there".into(),
        None | Some(0) => {
            format!("about to {}", verb(odds.game.rules().die_at(odds.best_die.unwrap_or(0))))
        }
        Some(&turns) => format!("with {} to miss", counted(turns.into(), "turn")),
    };
    blocks.push(Block::Lead(format!(
        "{}, on square {square} and {next}, wins with chance {}.",
        name_or("Player 1"),
        percent(chances[0], 2)
    )));
    blocks.push(match odds.rounds.mean {
        _ if chances[0].is_nan() => Block::Text("Games from here are too long to follow.".into()),
        Some(rounds) => {
            let until = until_a_win(chances.len());
            Block::Text(format!("{} rounds are left on average{until}.", figure(rounds, 2)))
        }
        None if odds.game.interacts(chances.len()) || plays_to_win => draw(odds.draw_probability),
        None => no_winner(chances),
    });
    blocks.extend(how_they_play(odds.play, chances.len()).map(|words| Block::Text(words.into())));
    blocks.extend(game::if_meant_for_several(&odds.game, chances.len()).map(Block::Text));
    if let Some(die) = odds.best_die {
        let aim = if plays_to_win { "best" } else { "quickest" };
        let die = game::die_name(odds.game.rules(), die);
        blocks
            .push(Block::Text(format!("The {aim} die for {} is the {die}.", name_or("player 1"))));
    }
    let row = |place: usize| {
        let player = odds.names.get(place).cloned().unwrap_or_else(|| (place + 1).to_string());
        [player, odds.at[place].to_string()]
    };
    let mut table = Table::new(["Player", "Square"], (0..chances.len()).map(row));
    if odds.owed.iter().any(|&turns| turns > 0) {
        table.add_column("Turns to miss", &|place| odds.owed[place].to_string());
    }
    let wins_column = table.headers.len();
    table.add_column("Wins", &|place| percent(chances[place], 2));
    blocks.extend([Block::Gap, Block::Table(table.with_bars(wins_column, chances.clone(), None))]);
    blocks
}
