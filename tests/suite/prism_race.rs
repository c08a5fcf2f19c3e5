//! The PRISM model of a race, followed from its text alone, against the race that `analyze` solves.

use std::collections::BTreeMap;

use approx::assert_abs_diff_eq;

use crate::running::{json, stdout};

/// The seat, and then `p1`, `p2` and so on.
type Position = Vec<i64>;

/// From the loosest to the tightest, and each before any that it holds.
const OPERATORS: [&str; 6] = ["|", "&", ">=", "<", "=", "+"];

/// At the first of these marks that no bracket holds.
fn split<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let is_outside = |before: &str| before.matches('(').count() == before.matches(')').count();
    let (place, _) = text.match_indices(mark).find(|found| is_outside(&text[..found.0]))?;
    Some((&text[..place], &text[place + mark.len()..]))
}

fn place_of(name: &str) -> usize {
    if name == "seat" { 0 } else { name.strip_prefix('p').unwrap().parse().unwrap() }
}

/// Truth is 1.
fn value(expression: &str, position: &Position) -> i64 {
    let text = expression.trim();
    if let Some((condition, rest)) = split(text, "?") {
        let (then, otherwise) = split(rest, ":").unwrap();
        return value(if value(condition, position) == 1 { then } else { otherwise }, position);
    }
    for operator in OPERATORS {
        let Some((left, right)) = split(text, operator) else { continue };
        let [left, right] = [left, right].map(|side| value(side, position));
        return match operator {
            "|" => left | right,
            "&" => left & right,
            ">=" => (left >= right).into(),
            "<" => (left < right).into(),
            "=" => (left == right).into(),
            _ => left + right,
        };
    }
    match text.split_at(1) {
        ("!", rest) => 1 - value(rest, position),
        ("(", rest) => value(rest.strip_suffix(')').unwrap(), position),
        _ => text.parse().unwrap_or_else(|_| position[place_of(text)]),
    }
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

/// Each position that can follow, with its chance.
fn steps(model: &str, position: &Position) -> Vec<(f64, Position)> {
    let commands = model.lines().filter_map(|line| line.strip_prefix("  [] ")?.split_once(" -> "));
    let enabled: Vec<_> = commands.filter(|(guard, _)| value(guard, position) == 1).collect();
    let [(_, updates)] = enabled[..] else { panic!("{position:?} enables {enabled:?}") };
    let step = |update: &str| {
        let (chance, assignments) = update.split_once(":(").unwrap();
        let (parts, out_of) = chance.split_once('/').unwrap_or((chance, "1"));
        let mut next = position.clone();
        let mut rest = format!("({assignments}&");
        while let Some((assignment, later)) = split(&rest, "&") {
            let (name, expression) = assignment[1..assignment.len() - 1].split_once("'=").unwrap();
            next[place_of(name)] = value(expression, position);
            rest = later.to_owned();
        }
        (parts.parse::<f64>().unwrap() / out_of.parse::<f64>().unwrap(), next)
    };
    updates.trim_end_matches(';').split(" + ").map(step).collect()
}

/// Each seat's chance of winning, and the mean turns in all.
fn followed(model: &str, players: usize) -> (Vec<f64>, f64) {
    let start = between(between(model, "  p1 : ", "\n"), "init ", ";").parse().unwrap();
    let mut chances = BTreeMap::from([([vec![1], vec![start; players]].concat(), 1.0)]);
    let is_done = between(model, "label \"done\" = ", ";");
    let begins_a_turn = between(model, "rewards \"turns\"\n", " : 1;");
    let mut known = BTreeMap::new();
    let mut wins = vec![0.0; players];
    let mut turns = 0.0;
    while chances.values().sum::<f64>() > 1e-12 {
        for (position, chance) in std::mem::take(&mut chances) {
            if value(is_done, &position) == 1 {
                for (seat, wins) in (1..).zip(&mut wins) {
                    let has_won = between(model, &format!("label \"won_{seat}\" = "), ";");
                    *wins += chance * value(has_won, &position) as f64;
                }
                continue;
            }
            turns += chance * value(begins_a_turn, &position) as f64;
            for (part, next) in known.entry(position).or_insert_with_key(|at| steps(model, at)) {
                *chances.entry(next.clone()).or_default() += chance * *part;
            }
        }
    }
    (wins, turns)
}

#[test]
fn the_model_of_a_race_has_its_chances_and_its_length() {
    for (players, rules) in [
        (2, "--on-meet bump"),
        (3, "--on-meet bump --special 4:miss --roll-again 3"),
        (3, "--on-meet swap --special '4:1/2 miss' --ladder-chance 2/3"),
        (3, "--on-meet block --overshoot bounce"),
        (2, "--on-meet swap --special 4:hold"),
        (2, "--on-meet bump --or-die 1,4 --optional-ladders --special 4:miss"),
    ] {
        let board = "--board blank --size 8 --jump 2:5 --jump 6:1 --die d3";
        let game = format!("{board} {rules} --players {players}");
        let (wins, turns) = followed(&stdout(&format!("export prism {game}")), players);
        let race = &json(&format!("analyze {game}"))["race"];
        for (seat, chance) in wins.into_iter().enumerate() {
            let solved = race["win_probability"][seat].as_f64().unwrap();
            assert_abs_diff_eq!(chance, solved, epsilon = 1e-8);
        }
        assert_abs_diff_eq!(turns, race["total_turns"]["mean"].as_f64().unwrap(), epsilon = 1e-7);
    }
}
