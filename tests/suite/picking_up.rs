//! A game that is picked up is the same game.

use serde_json::{Value, json};

use crate::requests::ask;
use crate::running::{self, fed, run, stdout};

/// The flags of the command that `play` prints, if it is left after these rolls.
fn flags_after(flags: &str, rolls: &[u32]) -> String {
    let typed: String = rolls.iter().map(|roll| format!("{roll}\n")).collect();
    let told = fed(&format!("play {flags}"), &(typed + "q\n")).stdout;
    told.lines().last().unwrap().strip_prefix("  chutes play ").expect(&told).to_owned()
}

fn scripted(flags: &str, rolls: &[u32]) -> Value {
    let rolls: Vec<String> = rolls.iter().map(u32::to_string).collect();
    running::json(&format!("play {flags} --rolls {}", rolls.join(",")))
}

#[test]
fn the_command_keeps_the_flags_and_the_turns_that_are_owed() {
    let flags = "--names 'Mary Ann,Bo' --board blank --special '3:miss 3' --seed 4";
    assert_eq!(
        flags_after(flags, &[3]),
        "--names 'Mary Ann,Bo' --board blank --special '3:miss 3' --at 3,0 --owed 3,0 --next 2"
    );
}

/// Wherever the game is left, the rolls that follow must do what they did in the whole game.
#[test]
fn the_rest_of_the_game_is_the_same() {
    let board = "--board blank --size 60 --jump 9:20 --special '3:miss 2' --special 5:again \
                 --special '14:wait 2' --roll-again 6";
    let rolls = [3, 5, 3, 6, 6, 6, 4, 6, 2, 2, 6, 6, 1, 2, 3];
    for rules in ["--players 3 --three-in-a-row undo", "--players 2 --three-in-a-row void"] {
        let flags = format!("{board} {rules}");
        let whole = scripted(&flags, &rolls);
        let moves = |game: &Value| -> Vec<Value> {
            let each = game["moves"].as_array().unwrap().iter();
            each.map(|step| json!([step["player"], step["from"], step["to"]])).collect()
        };
        let mut all_flags = String::new();
        for played in 1..rolls.len() {
            let picking_up = flags_after(&flags, &rolls[..played]);
            let rest = scripted(&picking_up, &rolls[played..]);
            assert_eq!((&rest["board"], &rest["rules"]), (&whole["board"], &whole["rules"]));
            assert_eq!(moves(&rest), moves(&whole)[played..], "{picking_up}");
            all_flags += &picking_up;
        }
        for needed in ["--owed", "--next", "--mid-turn 0", "--mid-turn 2"] {
            assert!(all_flags.contains(needed), "{needed}");
        }
        assert_eq!(all_flags.contains("--turn-began"), rules.ends_with("undo"));
    }
}

#[test]
fn a_request_picks_up_with_the_same_chances() {
    let game = json!({"board": "blank", "size": 30, "special": {"1": "miss 2"}, "rules": {"roll_again": [6]}});
    let scene = |mut request: Value| {
        request["command"] = "play".into();
        request["game"] = game.clone();
        request["scene"] = true.into();
        ask(request)["scene"].take()
    };
    let played = scene(json!({"players": 2, "rolls": [1, 6]}));
    let picked_up =
        scene(json!({"at": played["positions"], "owed": [2, 0], "next": 2, "mid_turn": 0}));
    assert_eq!((&picked_up["seat"], &picked_up["chances"]), (&json!(2), &played["chances"]));
}

#[test]
fn a_position_that_cannot_be_is_refused() {
    for (flags, reason) in [
        ("--at 5,7 --owed 1,0", "no piece on 5 can have 1 turn to miss"),
        ("--at 5,7 --owed 0", "each of 2 pieces"),
        ("--at 5,7 --next 3", "no seat 3"),
        ("--at 5,7 --next 0", "no seat 0"),
        ("--at 7 --mid-turn 0", "middle of a turn"),
        ("--at 7 --roll-again 6 --mid-turn 256", "256 rolls"),
    ] {
        let refused = run(&format!("play --auto {flags}"));
        assert!(refused.status == 2 && refused.stderr.contains(reason), "{}", refused.stderr);
    }
}

/// Each wins with chance 1/2 a turn, so one who misses a turn is as one who moves second: 1/3.
#[test]
fn the_odds_allow_for_turns_that_are_owed() {
    let game = "--board blank --size 2 --die 1,2 --special '1:miss 2'";
    for (owed, chance) in [("0,0", 2.0 / 3.0), ("1,0", 1.0 / 3.0), ("2,0", 1.0 / 6.0)] {
        let odds = running::json(&format!("odds {game} --at 1,1 --owed {owed}"));
        assert!((odds["win_probability"][0].as_f64().unwrap() - chance).abs() < 1e-12, "{odds}");
    }
}

#[test]
fn a_piece_that_is_held_is_not_about_to_roll() {
    assert!(run("odds --board goose --at 31,10").stdout.contains("square 31 and held there"));
}

#[test]
fn turns_that_pass_before_the_first_roll_are_told() {
    let told = stdout("play --board goose --at 19,40 --owed 1,0 --rolls 3");
    assert_eq!(told.matches("Player 1, turn 1: misses this turn on 19").count(), 1, "{told}");
}

#[test]
fn the_odds_say_who_has_turns_to_miss() {
    let unsaid = run("odds --board goose --at 20,19");
    assert!(unsaid.stderr.contains("no turn left to miss; if it has, give --owed"));
    let warned = |action: &str| {
        run(&format!("odds --board tiny --special '4:{action}' --at 3,4")).stderr.replace('\n', " ")
    };
    assert!(warned("1/2 miss 2").contains("if it has, give --owed"));
    assert!(warned("to 7 and miss 2").contains("if it has, give 7 and --owed"));
    assert_eq!(warned("1/2 to 7 and miss 2"), "");
    let said = run("odds --board goose --at 20,19 --owed 0,1 --players 2");
    assert_eq!(said.stderr, "");
    let words = said.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words.contains("Square Turns to miss Wins 1 20 0 ") && words.contains(" 2 19 1 "),
        "{words}"
    );
}

#[test]
fn the_command_does_not_doubt_its_own_position() {
    for (flags, rolls) in
        [("--names A,B --ladder-chance 0", &[4][..]), ("--names A,B --special 3:miss", &[3, 2])]
    {
        let picking_up = flags_after(flags, rolls);
        assert_eq!(run(&format!("play {picking_up} --rolls 1")).stderr, "", "{picking_up}");
    }
}
