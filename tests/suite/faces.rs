//! Spinners, cards, doubles, rings, a move and more, ranges, and format 3.

use chutes::{Die, Export, Game, Play, Progress, Roll, Setup};
use proptest::prelude::*;
use serde_json::json;

use crate::games::{any_rich_game, seeded};
use crate::requests::ask;
use crate::running::{fed, json, run, stdout};

fn read(text: &str) -> Game {
    Setup::read(text.as_bytes(), "board.toml").unwrap().build().unwrap()
}

fn written(game: &Game) -> String {
    chutes::export(game, Export::Board, &Progress::default()).unwrap()
}

/// What was printed, on one line.
fn said(line: &str) -> String {
    stdout(line).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// From Dave Rusin's "Analysis of CandyLand". It is 39.16108695367654.
#[test]
fn the_mean_of_candy_land_is_rusins_fraction() {
    let fraction = "\
        8510019589490569464391080866961119313817832281542112178514933708962872277155137003629118070213\
        4592105978444355274796416728813090502234082713012105143335237058223704797492635000525593595263/\
        2173080537717717179828093958428497620958740477680447849390518719676720484473817661353157677132\
        194901659005721111507530070237798581304539064518217727998877873988212783989568261314165080690";
    assert_eq!(
        json("analyze --board candy-land --exact --at-most 4 --at-least 4")["exact"]["mean"],
        fraction
    );
}

/// This file is never edited: every later release must read all of it.
#[test]
fn the_pinned_format_3_file_is_read_whole() {
    let text = include_str!("format-3.toml");
    let game = read(text);
    assert!(game.warnings().is_empty());
    assert_eq!(written(&game), text);
    let link = ask(json!({"command": "link", "game": game}));
    let opened = ask(json!({"command": "open_link", "link": link["result"]}));
    assert_eq!(opened["result"]["board"], json!(game.board()));
    assert_eq!(opened["result"]["rules"], json!(game.rules()));
}

#[test]
fn only_a_game_that_needs_format_3_is_written_so() {
    for (flags, format) in [
        ("--die 2d6 --roll-again 12", 1),
        ("--special '10..13:forward 2'", 2),
        ("--paint red:5", 3),
        ("--overshoot wrap", 3),
        ("--die '1,back 2:0'", 3),
        ("--or-die 1,miss", 3),
        ("--die 2d6 --enter-on doubles", 3),
        ("--die 2d6 --special '5:wait doubles'", 3),
        ("--special '5:1/2 back 2 and miss'", 3),
    ] {
        let file = stdout(&format!("export board {flags}"));
        assert!(file.starts_with(&format!("format = {format}\n")), "{flags}");
    }
}

#[test]
fn a_range_stands_for_its_squares_wherever_they_are_listed() {
    let flags = "--board blank --size 20 --opening 1:2..4 --special 5..9:miss --paint red:1,3..4";
    let listed = read(
        "squares = 20\n[rules]\nopening = { 1 = [2, 3, 4] }\n[special]\n\"5,6,7,8,9\" = \"miss\"\n\
         [paint]\nred = [1, 3, 4]",
    );
    let same = |board: &serde_json::Value, rules: &serde_json::Value| {
        assert_eq!(board["special"], json!(listed.board())["special"]);
        assert_eq!(board["paint"], json!({"red": [1, 3, 4]}));
        assert_eq!(*rules, json!(listed.rules()));
    };
    let by_flags = json(&format!("play --rolls none {flags}"));
    same(&by_flags["board"], &by_flags["rules"]);
    let in_a_file = read(
        "squares = 20\nspecial = [\"5..7: miss\"]\nmiss_turn = [\"8..9\"]\n\
         [rules]\nopening = { 1 = [\"2..4\"] }\n[paint]\nred = [1, \"3..4\"]",
    );
    same(&json!(in_a_file.board()), &json!(in_a_file.rules()));
    assert_eq!(json("odds --at 2..3"), json("odds --at 2,3"));
    assert_eq!(
        stdout("export board --board goose --without 5..6"),
        stdout("export board --board goose --without 5,6")
    );
}

#[test]
fn what_makes_no_sense_is_named() {
    for (flags, words) in [
        ("--die '1,back 0'", "back 0"),
        ("--die '1,sideways 2'", "sideways 2"),
        ("--die '1,next mauve'", "mauve"),
        ("--die 1,doubles", "not a face"),
        ("--die '1,miss 101'", "miss 101"),
        ("--or-die '1,to 101'", "to 101"),
        ("--die 3d6 --roll-again doubles", "two dice"),
        ("--die 2d6 --roll-again 3+3", "3+3"),
        ("--die 2d1 --roll-again doubles", "never end"),
        ("--die 2,miss --roll-again 2,miss --special '99:wait 2'", "for ever"),
        ("--roll-again 'back 2'", "back 2"),
        ("--die '1,back 2' --roll-again 536870914", "536870914"),
        ("--die '1,back 2' --opening 536870914:5", "opening"),
        ("--opening 5:9,12,9", "names square 9 twice"),
        ("--special '5:wait next red'", "next red"),
        ("--special '5:miss and again'", "not an action"),
        ("--special '5:forward 1 and back 2'", "not an action"),
        ("--special 12..10:miss", "10..12"),
        ("--special 1..4000000000:miss", "limit"),
        ("--paint red:0", "square 0"),
        ("--paint red:101", "square 101"),
        ("--paint red:5 --paint blue:5", "only the goal"),
        ("--board blank --size 6 --overshoot wrap --die 1,2 --special 1,3,5:repeat", "for ever"),
    ] {
        let refused = run(&format!("analyze {flags}"));
        let reason = refused.stderr.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(refused.status != 0 && reason.contains(words), "{flags}: {reason}");
    }
    // The same squares are no ring for a roll of 1.
    stdout("analyze --board blank --size 6 --overshoot wrap --die 1 --special 1,3,5:repeat");
}

#[test]
fn two_dice_are_told_apart_only_where_doubles_matter() {
    let game = "play --board blank --die 2d6";
    let record = json(&format!("{game} --roll-again doubles --rolls 3+3,4+2,2,7"));
    assert_eq!((&record["move_log"], &record["turns"]), (&json!([6, 12, 14, 21]), &json!(2)));
    assert_eq!(record["moves"][0]["roll"], "3+3");
    assert_eq!(record["moves"][1]["roll"], "2+4");
    assert!(run(&format!("{game} --roll-again doubles --rolls 6")).stderr.contains("3+3"));
    assert_eq!(json(&format!("{game} --rolls 3+3"))["moves"][0]["roll"], 6);
    assert_eq!(run(&format!("{game} --rolls 1+7")).status, 2);

    let doubled = read("squares = 30\n[rules]\ndie = \"2d6\"\nroll_again = [\"doubles\"]");
    assert_eq!(doubled.rules().die.probability(6), 5.0 / 36.0);
    assert_eq!(doubled.rules().die.probability(Roll::Doubles.code()), 6.0 / 36.0);
    let mut rules = doubled.rules().clone();
    rules.roll_again.clear();
    let plain = Game::new(doubled.board().clone(), rules).unwrap();
    assert_eq!(plain.rules().die, "2d6".parse().unwrap());
}

#[test]
fn a_game_is_told_in_the_words_of_its_faces() {
    let cards = said("play --board candy-land --rolls 'next tan,to 43,next yellow,to 9'");
    assert!(cards.contains("drew “next tan”, from 0 to 5, then up a ladder to 59"), "{cards}");
    assert!(cards.contains("from 59 back to 43") && cards.contains("waits on 48"), "{cards}");
    let ring = said(
        "play --board blank --size 9 --overshoot wrap --die 4,miss --special '3:back 1 and again' --rolls 4,4,4,miss",
    );
    assert!(
        ring.contains("past 9 and round to 3, and must go back 1 to 2 and roll again"),
        "{ring}"
    );
    assert!(ring.contains("spun “miss”, so stays on 2 and must miss a turn"), "{ring}");
    assert!(fed("play --board candy-land", "q\n").stdout.contains("to draw (or type a card,"));
    let typed = fed("play --board hi-ho --or-die d2", "a 4\nback 2 a\nto 5 a\nq\n").stdout;
    assert!(typed.contains("from 4 back to 2") && typed.contains("has no “to 5”"), "{typed}");
}

#[test]
fn pictures_name_each_colour_so_that_they_read_in_grey() {
    let game = json!({"board": "tiny", "paint": {"red": [1, 9], "skyblue": [4]}});
    let artwork = ask(json!({"command": "artwork", "game": game}));
    let svg = artwork["result"]["svg"].as_str().unwrap();
    assert!(svg.contains("#ff8080") && svg.contains("skyblue"), "{svg}");
    assert!(
        stdout("show --board tiny --paint red:1 --paint rosybrown:4")
            .contains("re red, ro rosybrown.")
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_game_survives_its_file_its_json_and_its_own_rolls(game in any_rich_game()) {
        for again in [read(&written(&game)), Game::from_json(&json!(game).to_string()).unwrap()] {
            assert_eq!((again.board(), again.rules()), (game.board(), game.rules()));
        }
        let mut play = Play::new(&game, 1, 3).unwrap();
        let mut replay = play.clone();
        for _ in 0..20 {
            let Ok(played) = play.roll() else { break };
            let told: Roll = Roll::of(played.roll).to_string().parse().unwrap();
            assert_eq!(replay.play_roll(told.code()).unwrap(), played);
        }
    }
}

#[test]
fn a_weight_that_could_have_a_decimal_comma_is_refused() {
    for (die, weight) in [
        ("1:0,5,2:0,5", "0,5"),
        ("1:0,25, 2:0,75", "0,25"),
        ("1:33,3,2:66,7", "33,3"),
        ("1:0,2,3:0,8", "0,2"),
        ("1:0,7,back 1:0,3", "0,7"),
        ("1,2,3,4,5,6:1,25", "1,25"),
        ("1:2,5,2:1,3:1,4:1", "2,5"),
        ("1:1,1,2,3,4,5,6", "1,1"),
    ] {
        let doubt = format!("`{weight}` could be one weight");
        for refused in [
            run(&format!("analyze --die '{die}'")),
            run(&format!("analyze --or-die '{die}'")),
            fed("analyze --board -", &format!("squares = 9\n[rules]\ndie = \"{die}\"")),
        ] {
            assert!(refused.stderr.contains(&doubt), "{die}: {}", refused.stderr);
            assert_eq!(refused.stdout, "");
        }
    }
}

#[test]
fn a_number_after_a_weight_is_a_face_in_a_run_or_after_a_space() {
    for (typed, meant) in [
        ("1:0,2,3,4", "2,3,4"),
        ("1:2,2,3:2,4", "1,1,2,3,3,4"),
        ("4:2, 1,2,3", "1,2,3,4,4"),
        ("1:2, 5, 3", "1,1,3,5"),
        ("1:0.5,3,2:0.5,4", "1,2,3,3,4,4"),
    ] {
        let die: Die = typed.parse().unwrap();
        assert_eq!(die, meant.parse().unwrap());
        assert_eq!(die, die.to_string().parse().unwrap());
    }
}

#[test]
fn a_stored_die_that_could_have_a_decimal_comma_keeps_its_faces() {
    let rules = "die = \"1:2,5,3\"\nor_die = [\"d4\", \"2:3,7\"]";
    let game = read(&format!("format = 2\nsquares = 20\n[rules]\n{rules}"));
    assert_eq!(game.rules().die, "1,1,3,5".parse().unwrap());
    assert_eq!(game.rules().or_die[1], "2,2,2,7".parse().unwrap());
    assert!(game.warnings()[0].to_string().contains("`2,5` is read as a weight and then a face"));
    assert_eq!(read(&written(&game)).warnings(), []);
}

#[test]
fn two_dice_are_played_in_either_order() {
    let game = r#"{"board": "mini", "rules": {"die": "2d6", "roll_again": "doubles"}}"#;
    let game = chutes::Game::from_json(game).unwrap();
    for roll in [chutes::Roll::Pair(2, 5), chutes::Roll::Pair(5, 2)] {
        let played = chutes::Play::new(&game, 1, 1).unwrap().play_roll(roll.code()).unwrap();
        assert_eq!(played.to.number(), 7);
    }
}
