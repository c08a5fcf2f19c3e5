//! What the second release added to the two promises. It may be added to, and never changed.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::requests::ask;

/// Each key's path. Keys that are numbers or the user's own are left out.
fn paths(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    match value {
        Value::Object(entries) => {
            let is_named = |key: &str| key.starts_with(char::is_alphabetic);
            // Every result has the same board and rules, which `game` pins.
            let is_shared = |key: &str| {
                ["board", "rules"].contains(&key)
                    && path.ends_with(".result")
                    && !path.starts_with("game")
                    && !path.starts_with("about")
            };
            for (key, value) in entries.iter().filter(|entry| is_named(entry.0)) {
                let path = format!("{path}.{key}");
                let is_blocks = path.contains(".sections.") || path.ends_with(".closing");
                if !is_shared(key) && !is_blocks {
                    paths(value, &path, found);
                }
                found.insert(path);
            }
        }
        Value::Array(items) => {
            items.iter().for_each(|item| paths(item, &format!("{path}[]"), found))
        }
        _ => {}
    }
}

#[test]
fn the_keys_of_every_answer() {
    let game = json!({"board": "tiny", "special": {"1": "miss"}, "rules": {"or_die": ["d3"], "optional_ladders": true, "on_meet": "bump"}});
    let mut found = BTreeSet::new();
    for mut request in [
        json!({"command": "analyze", "players": 2, "seconds_per_turn": 5, "exact": true, "words": true}),
        json!({"command": "simulate", "players": 2, "games": 50, "seed": 1, "each": true, "words": true}),
        json!({"command": "odds", "at": [0, 1], "words": true}),
        json!({"command": "play", "players": 2, "seed": 1, "auto": true, "scene": true, "words": true}),
        json!({"command": "compare", "vary": [["die", ["d2", "d0"]]], "players": 2, "seconds_per_turn": 5, "words": true}),
        json!({"command": "design", "shortest": true, "edits": 1, "free": true, "seconds": 600, "words": true}),
        json!({"command": "explain", "words": true}),
        json!({"command": "game"}),
        json!({"command": "glance", "players": 2, "seconds_per_turn": 5}),
        json!({"command": "placements", "to": 1}),
        json!({"command": "heat", "heat": "landings"}),
        json!({"command": "artwork"}),
        json!({"command": "matrix"}),
        json!({"command": "about"}),
        json!({"command": "import", "text": "3 -> 92", "words": true}),
    ] {
        let command = request["command"].as_str().unwrap().to_owned();
        if !["about", "import"].contains(&command.as_str()) {
            request["game"] = game.clone();
        }
        let answer = ask(request);
        assert!(answer["error"].is_null(), "{command}: {answer}");
        paths(&answer, &command, &mut found);
    }
    insta::assert_snapshot!(found.into_iter().collect::<Vec<_>>().join("\n"));
}

#[test]
fn squares_that_are_written_out_are_bounded_only_by_their_file() {
    let squares: Vec<u32> = (1..1000).collect();
    let openings: String = (1..=110).map(|roll| format!("{roll} = {squares:?}\n")).collect();
    let file =
        format!("format = 2\nsquares = 1000\n[rules]\ndie = 'd110'\n[rules.opening]\n{openings}");
    let game = chutes::Setup::read(file.as_bytes(), "old.toml").unwrap().build().unwrap();
    assert_eq!(game.rules().opening.values().flatten().count(), 110 * 999);
}

#[test]
fn no_board_file_is_written_that_could_not_be_opened() {
    let words = ["What is the capital of the country to the north?"];
    let game = json!({"board": "blank", "size": 50_000, "word_list": words});
    let answer = ask(json!({"command": "export", "what": "board", "game": game}));
    assert!(answer["error"]["message"].as_str().unwrap().contains("could not be opened again"));

    let game = json!({"board": {"squares": 20, "labels": {"5": "word ".repeat(500_000)}}});
    let design = json!({"command": "design", "game": game, "edits": 1, "mean": 10, "tolerance": 5, "count": 1});
    let answer = ask(design);
    assert!(answer["error"]["message"].as_str().unwrap().contains("could not be opened again"));
}
