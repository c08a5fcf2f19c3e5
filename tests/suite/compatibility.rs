//! The two promises. What these tests pin may be added to, and never changed.

use std::collections::BTreeSet;

use chutes::{Chaining, Jump, Overshoot, Setup, ThreeInARow};
use serde_json::Value;

use crate::running::{json, stdout};

fn paths(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    match value {
        Value::Object(entries) => {
            entries.iter().for_each(|(key, value)| paths(value, &format!("{path}.{key}"), found))
        }
        Value::Array(items) if items.first().is_some_and(Value::is_object) => {
            paths(&items[0], &format!("{path}[]"), found)
        }
        _ => _ = found.insert(path.to_owned()),
    }
}

#[test]
fn json_keys() {
    let lines = [
        "analyze --players 2 --seconds-per-turn 5 --exact",
        "simulate --players 2",
        "play --rolls 1",
        "odds --at 1,2",
        "boards",
    ];
    let mut found = BTreeSet::new();
    lines.iter().for_each(|line| paths(&json(line), line.split(' ').next().unwrap(), &mut found));
    insta::assert_snapshot!(found.into_iter().collect::<Vec<_>>().join("\n"));
}

#[test]
fn seeded_outputs() {
    let games = [
        "",
        "--games 200000",
        "--die 2d6 --overshoot win",
        "--die 1:1,2:70000,3:99999",
        "--roll-again 6 --max-turns 20",
        "--players 3",
    ];
    let simulated = games.map(|flags| {
        let seen = json(&format!("simulate --seed 1 {flags}"));
        format!(
            "simulate {flags}: {} {} {} {}",
            seen["turns"]["mean"],
            seen["turns"]["max"],
            seen["ladders"][8]["games_used"],
            seen["race"]["wins"]
        )
    });
    insta::assert_snapshot!(format!(
        "{}\nplay: {}",
        simulated.join("\n"),
        json("play --auto --seed 1")["move_log"]
    ));
}

#[test]
fn a_format_1_board_file_opens_whole_and_is_written_the_same() {
    let text = include_str!("format-1.toml");
    let game = Setup::read(text.as_bytes(), "format-1.toml").unwrap().build().unwrap();
    let (board, rules) = (game.board(), game.rules());
    assert_eq!((board.name(), board.description()), ("Every \"key\"", Some("Line one\nline two")));
    assert_eq!((board.grid().squares(), board.grid().rows(), board.grid().columns()), (29, 5, 6));
    assert_eq!(
        board.jumps(),
        [Jump::new(3, 22), Jump::new(17, 4), Jump::new(22, 26), Jump::new(27, 2)]
    );
    assert_eq!(
        (rules.start.number(), rules.die.probability(6), &rules.roll_again, &rules.enter_on),
        (0, 0.5, &vec![6], &vec![1, 6])
    );
    assert_eq!(
        (rules.overshoot, rules.chain, rules.three_in_a_row),
        (Overshoot::Bounce, Chaining::Follow, ThreeInARow::Undo)
    );
    assert!(game.warnings().is_empty());
    assert_eq!(stdout("export board --board tests/suite/format-1.toml"), text);
}
