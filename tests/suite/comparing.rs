//! `compare` must not mislead.

use chutes::{Game, Variant};
use serde_json::json;

use crate::requests::ask;
use crate::running::{self, run_in, stdout, words};

fn row<'a>(table: &'a str, start: &str) -> &'a str {
    table.lines().find(|line| line.trim_start_matches(['|', ' ']).starts_with(start)).unwrap()
}

#[test]
fn long_values_that_differ_have_labels_that_differ() {
    let same = "1,1,1,1,1,1,1,1,1,1,1,1,1";
    for (dice, labels) in [
        ([format!("2,{same}"), format!("3,{same}")], ["2,1,", "3,1,"]),
        (
            [format!("{same},2"), format!("{same},3")],
            ["…1,1,1,1,1,1,1,1,1,1,1,2", "…1,1,1,1,1,1,1,1,1,1,1,3"],
        ),
        ([format!("{same},2,{same}"), format!("{same},3,{same}")], ["… (1)", "… (2)"]),
    ] {
        let table = stdout(&format!("compare --board mini --vary die {} {}", dice[0], dice[1]));
        for (row, label) in table.lines().skip(1).zip(labels) {
            assert!(row.contains(label), "{table}");
        }
    }
}

/// With 2 or 3 on four squares, a piece is stuck on 3 unless it rolls 2 and then 2.
#[test]
fn a_game_that_may_not_end_says_so_and_is_not_marked() {
    let line = "compare --board blank --size 4 --vary die 2,3 d4 --players 2";
    for format in ["text", "markdown"] {
        let table = stdout(&format!("{line} --format {format}"));
        let endless = row(&table, "2,3");
        assert!(endless.contains("may not end") && !endless.contains("est"), "{table}");
        assert!(row(&table, "d4").contains("shortest, fairest"), "{table}");
    }
    // From 2 it waits for another 2, so half of all pieces are stuck, and both in a quarter of games.
    assert!(row(&stdout(line), "2,3").contains("25.00%"));
    let csv = stdout(&format!("{line} --format csv"));
    assert!(row(&csv, "die").ends_with("marks,error,never_ends,all_finish_minutes,play"), "{csv}");
    assert!(csv.contains("may not end,,0.25,,\n"), "{csv}");
    for dice in [json!(["2,3", "d4"]), json!(["2,3", "d1..d8"])] {
        let game = json!({"board": "blank", "size": 4});
        let request = json!({"command": "compare", "game": game, "vary": [["die", dice]], "players": 2, "words": true});
        assert!(ask(request)["svg"].as_str().unwrap().contains("25.00%"));
    }
}

#[test]
fn a_game_that_can_be_drawn_is_not_the_fairest() {
    let table = stdout("compare --vary board goose mini --players 2");
    let goose = row(&table, "goose");
    assert!(goose.contains("22.64%") && goose.ends_with("may not end"), "{table}");
    assert!(row(&table, "mini").ends_with("shortest, fairest"), "{table}");
}

#[test]
fn varying_on_meet_takes_two_players() {
    let line = "compare --board mini --vary on-meet share bump";
    let compared = running::json(line);
    assert_eq!(compared, running::json(&format!("{line} --players 2")));
    let race = |place: usize| &compared["variants"][place]["race"];
    assert_ne!(race(0)["total_turns"]["mean"], race(1)["total_turns"]["mean"]);
}

#[test]
fn a_die_that_varies_joins_those_that_are_given() {
    let compared = running::json("compare --board mini --vary or-die d4 d8 --or-die d12");
    for (place, die) in ["d4", "d8"].into_iter().enumerate() {
        let mean = |flags: &str| {
            let analysis = running::json(&format!("analyze --board mini --or-die {die} {flags}"));
            analysis["turns"]["mean"].as_f64().unwrap()
        };
        let varied = compared["variants"][place]["turns"]["mean"].as_f64().unwrap();
        assert!((varied - mean("--or-die d12")).abs() < 1e-9);
        assert!((varied - mean("")).abs() > 1e-3);
    }
}

#[test]
fn a_row_names_the_dice_that_were_given_too() {
    let compared = running::json("compare --board mini --vary or-die none d4 --or-die d12");
    let named = |place: usize| &compared["variants"][place]["values"]["or-die"];
    assert_eq!([named(0), named(1)], ["d12", "d12;d4"]);
}

#[test]
fn it_says_how_many_play_and_how_they_choose() {
    let on_one_line = |line: &str| stdout(line).replace('\n', " ");
    let four = on_one_line("compare --board mini --vary die d4 d6 --players 4");
    assert!(four.contains("In all of them: 4 players;"), "{four}");
    let mixed = "compare --board mini --or-die d4 --vary players 2 3";
    let text = on_one_line(mixed);
    assert!(text.contains("With players 2: Both play to win"), "{text}");
    assert!(text.contains("With players 3: All play the quickest way"), "{text}");
    let csv = stdout(&format!("{mixed} --format csv"));
    let ways: Vec<&str> = csv.lines().filter_map(|row| row.rsplit(',').next()).collect();
    assert_eq!(ways, ["play", "to win", "quickest"]);
    let timed = on_one_line(&format!("{mixed} --seconds-per-turn 10"));
    assert!(timed.contains("All home is by quickest play."), "{timed}");
}

#[test]
fn a_table_in_csv_has_its_notes_beside_it() {
    let notes = |flags: &str| {
        let told =
            crate::running::run(&format!("compare --board mini {flags} --format csv")).stderr;
        told.replace('\n', " ")
    };
    assert!(notes("--vary die d4 d6 --on-meet bump").contains("These figures are for one alone."));
    assert!(notes("--vary on-meet share bump").contains("In all of them: 2 players; mini"));
}

#[test]
fn a_sweep_of_whole_numbers_has_no_tick_between_them() {
    let vary = json!([["size", ["20..22"]], ["die", ["d2..d4"]]]);
    let request =
        json!({"command": "compare", "game": {"board": "blank"}, "vary": vary, "words": true});
    let texts = crate::pictures::texts(ask(request)["svg"].as_str().unwrap());
    let ticks: Vec<f64> = texts.iter().flat_map(|text| text.parse()).collect();
    assert_eq!(ticks[..3], [2.0, 3.0, 4.0]);
}

#[test]
fn it_names_the_boards_and_the_rules_that_all_have() {
    let on_one_line = |line: &str| stdout(&format!("compare {line}")).replace('\n', " ");
    assert!(
        on_one_line("--board mini --vary without 1 9")
            .contains("In all of them: mini (changed): 42")
    );
    let two = on_one_line("--vary board mini classic --special 19:miss --overshoot win");
    assert!(two.contains("a roll past the goal wins"), "{two}");
    assert!(two.contains("Played on mini (changed) and classic (changed)."), "{two}");
    assert!(on_one_line("--vary players 2 33").contains("In all of those solved: 2 players"));
}

#[test]
fn a_rule_or_a_warning_that_holds_for_some_rows_names_them() {
    let line =
        "compare --board mini --vary roll-again none 5 6 --vary die d6 d8 --three-in-a-row restart";
    let compared = run_in(std::path::Path::new("."), &words(line), b"");
    let text = compared.stdout.replace('\n', " ");
    assert!(text.contains("With roll-again 5: a third 5 in one turn ends it"), "{text}");
    assert!(text.contains("With roll-again 6: a third 6 in one turn ends it"), "{text}");
    assert!(compared.stderr.contains("with roll-again none: --three-in-a-row does nothing"));

    let line = "compare --vary board classic goose mini hi-ho --vary roll-again 2..4 --three-in-a-row undo";
    let text = stdout(line).replace('\n', " ");
    assert!(text.contains("On hi-ho: spin") && text.contains("With roll-again 4: a"), "{text}");

    let line =
        "compare --vary three-in-a-row play void undo --vary die d6 d8 --vary roll-again none 6";
    let warning = run_in(std::path::Path::new("."), &words(line), b"").stderr;
    assert!(warning.contains("with three-in-a-row void and undo, roll-again none:"), "{warning}");
}

#[test]
fn it_names_the_rules_that_come_with_a_board_and_a_board_that_is_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), &words(line), b"");
    run("export board --board mini --overshoot win --roll-again 6 -o win.toml");
    let compared = run("compare --vary board mini win.toml tiny --vary die d6 d8");
    let text = compared.stdout.replace('\n', " ");
    assert!(text.contains("On mini and tiny: a roll past the goal stays put."), "{text}");
    assert!(
        text.contains("On win.toml: a roll past the goal wins; if you roll 6, roll again."),
        "{text}"
    );
    assert!(!run("compare --vary board mini classic").stdout.contains("On mini"));

    // Its start on 50 is refused, which makes the other no rule of its own.
    assert!(!run("compare --vary board mini classic --vary start 0 50").stdout.contains("On mini"));

    assert_eq!(compared.stderr, "");
    let unused = run("compare --board win.toml --vary board mini tiny");
    assert!(unused.stderr.contains("--board has no effect"));
}

#[test]
fn a_value_never_stands_under_another_setting() {
    let variant = |names: &[&str]| {
        let values = names.iter().map(|&name| (name.into(), "x".into())).collect();
        Variant::new(values, Game::builtin("tiny").unwrap(), None)
    };
    for other in [&["die", "board"][..], &["board"], &["board", "die", "start"]] {
        let variants = [variant(&["board", "die"]), variant(other)];
        let refusal = chutes::compare(&variants, None, &Default::default()).unwrap_err();
        assert!(refusal.to_string().contains("variant 2"), "{refusal}");
    }
}

#[test]
fn a_file_among_a_requests_boards_keeps_its_notices_and_its_start() {
    let text = "from,to\n97,back to start\n";
    let boards = json!({"ours": {"board": {"text": text, "file": "ours.csv"}}});
    let vary = json!([["board", ["ours"]], ["start", [96]], ["die", ["d2"]]]);
    let answer = ask(json!({"command": "compare", "boards": boards, "vary": vary}));
    assert!(answer["warnings"].to_string().contains("gives no size"), "{answer}");
    // Two turns on average to pass 97, and two more from 98.
    let mean = answer["result"]["variants"][0]["turns"]["mean"].as_f64().unwrap();
    approx::assert_relative_eq!(mean, 4.0, max_relative = 1e-12);
}

#[test]
fn what_varies_overrides_the_words_and_paint_of_a_requests_boards() {
    let mean = |board: serde_json::Value, name: &str, value: &str| {
        let vary = json!([["board", ["ours"]], ["die", ["d1"]], [name, [value]]]);
        let answer = ask(json!({"command": "compare", "boards": {"ours": board}, "vary": vary}));
        answer["result"]["variants"][0]["turns"]["mean"].as_f64()
    };
    let with_words = json!({"board": "blank", "size": 5, "word_list": ["a", "b", "c", "d"]});
    assert_eq!(mean(with_words, "jump", "1:4"), Some(2.0));
    let with_a_home = json!({"board": "blank", "size": 30, "label": {"30": "Home"}});
    assert_eq!(mean(with_a_home, "size", "20"), Some(20.0));
    let painted = json!({"board": "blank", "size": 8, "paint": {"red": [5]}});
    assert_eq!(mean(painted, "paint", "blue:5"), Some(8.0));
}

#[test]
fn a_size_that_varies_serves_a_requests_file_that_has_none() {
    // The first is refused alone, and the second has 100 squares with a notice.
    for (text, mean) in [("from,to\n4,25\n", 99.0), ("from,to\n4,95\n", 29.0)] {
        let boards = json!({"ours": {"board": {"text": text, "file": "ours.csv"}}});
        let vary = json!([["board", ["ours"]], ["die", ["d1"]], ["size", [120]]]);
        let answer = ask(json!({"command": "compare", "boards": boards, "vary": vary}));
        assert_eq!(answer["result"]["variants"][0]["turns"]["mean"], mean, "{answer}");
        assert_eq!(answer["warnings"], json!([]));
    }
}

#[test]
fn a_range_of_decimals_steps_by_its_last_place() {
    let rows = |values: &str| {
        let line = format!("compare --board tiny --vary chute-chance {values} --format csv");
        crate::running::stdout(&line)
    };
    assert_eq!(rows("0.09..0.11"), rows("0.09 0.10 0.11"));
    assert_eq!(rows("0.8..1"), rows("0.8 0.9 1.0"));
    assert_eq!(rows("0.1..0.08"), rows("0.10 0.09 0.08"));
}

#[test]
fn values_that_commas_part_are_said_to_be_one() {
    let remarks =
        |values| running::run(&format!("compare --board mini --vary die {values}")).stderr;
    assert!(remarks("1,2,3").contains("`1,2,3` is taken as one value of die"));
    assert_eq!(remarks("1,2,3 d6"), "");
}

#[test]
fn a_flag_that_also_varies_is_said_to_have_no_effect() {
    let remarks = |flags: &str| running::run(&format!("compare --board mini {flags}")).stderr;
    assert!(remarks("--vary players 2 3 --players 4").contains("--players has no effect"));
    assert_eq!(remarks("--vary die d4 d6 --players 4"), "");
}
