//! The JSON requests behind the page and Python, against the command line and closed forms.

use approx::assert_relative_eq;
use chutes::{Board, Game, Jump, Method, Progress, Solved};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::games::{any_rich_game, seeded};
use crate::running::{json as printed, stdout};

pub fn ask(request: Value) -> Value {
    let line = chutes::answer(&request.to_string(), &Progress::default());
    assert!(!line.contains('\n'));
    serde_json::from_str(&line).unwrap()
}

fn result(request: Value) -> Value {
    let mut answer = ask(request);
    assert!(answer["error"].is_null(), "{answer}");
    answer["result"].take()
}

fn refusal(request: Value) -> String {
    ask(request)["error"]["message"].as_str().unwrap().to_owned()
}

#[test]
fn each_command_answers_as_the_command_line_does() {
    let without = Game::builtin("mini").unwrap().board().jumps()[0].from;
    let game = json!({
        "board": "mini", "without": [without], "jumps": [[without, 30]], "special": {"38,41": "miss"},
        "rules": {"roll_again": [6], "or_die": ["d4"], "opening": {"2": [3, 9]}, "ladder_chance": 0.5},
    });
    let flags = format!(
        "--board mini --without {without} --jump {without}:30 --special 38,41:miss --roll-again 6 --or-die d4 --opening 2:3,9 --ladder-chance 1/2"
    );
    let with_game = |mut request: Value| {
        request["game"] = game.clone();
        result(request)
    };
    for (request, line) in [
        (
            json!({"command": "analyze", "players": 2, "at_most": [5, "1e30"], "seconds_per_turn": 9}),
            "analyze --players 2 --at-most 5 --at-most 1e30 --seconds-per-turn 9",
        ),
        (
            json!({"command": "simulate", "games": 500, "seed": "18446744073709551615"}),
            "simulate --games 500 --seed 18446744073709551615",
        ),
        (json!({"command": "odds", "at": [3, 20]}), "odds --at 3,20"),
        (
            json!({"command": "play", "at": [3, 20], "seed": 4, "rolls": [1], "auto": true}),
            "play --at 3,20 --seed 4 --rolls 1 --auto",
        ),
        (
            json!({"command": "compare", "vary": [["die", ["d6..d8"]], ["players", [1, 2]]]}),
            "compare --vary die d6..d8 --vary players 1 2",
        ),
    ] {
        assert_eq!(with_game(request), printed(&format!("{line} {flags}")), "{line}");
    }
    for (request, line) in [
        (json!({"command": "export", "what": "squares"}), "export squares"),
        (json!({"command": "explain", "format": "latex"}), "explain --format latex"),
        (json!({"command": "plot", "chart": "turns", "seed": 1}), "plot turns --seed 1"),
        (json!({"command": "show", "heat": "after:3"}), "show --heat after:3 -o -"),
        (json!({"command": "report", "seed": 1, "games": 100}), "report --seed 1 --games 100"),
    ] {
        assert_eq!(with_game(request), stdout(&format!("{line} {flags}")), "{line}");
    }
}

#[test]
fn a_link_opens_as_a_chat_program_sends_it() {
    let link =
        ask(json!({"command": "link", "game": {"board": "mini"}, "players": 3}))["result"].clone();
    let link = link.as_str().unwrap();
    let (first, second) = link.split_at(40);
    for sent in [
        format!("http://localhost/#{link}."),
        format!("(<http://localhost/#{link}>)"),
        format!("#{first}\r\n> {second}"),
        format!("#{first}%20{second}"),
    ] {
        let opened = &ask(json!({"command": "open_link", "link": sent}))["result"];
        assert_eq!(
            (&opened["board"]["name"], &opened["players"]),
            (&json!("mini"), &json!(3)),
            "{sent}"
        );
    }
}

#[test]
fn a_message_has_its_option_its_square_and_its_line() {
    let error = |game| ask(json!({"command": "game", "game": game}))["error"].clone();
    let unsized_file = error(json!({"board": {"text": "4,25\n13,46"}}));
    assert_eq!((&unsized_file["option"], &unsized_file["square"]), (&json!("size"), &json!(46)));
    assert_eq!(
        (&unsized_file["choices"][0], &unsized_file["hint"][1]),
        (&json!("6x8"), &json!({"option": "size"}))
    );
    assert_eq!(error(json!({"rules": {"roll_again": [7]}}))["option"], "roll_again");
    assert_eq!(error(json!({"board": {"text": "size: 9\n4,4"}}))["line"], 2);
    let notices = &ask(json!({"command": "game", "game": {"jumps": [[5, 0]]}}))["notices"];
    assert_eq!(notices[0]["square"], 5);
}

#[test]
fn a_refusal_names_the_key_at_fault() {
    for (request, key) in [
        (json!({"command": "odds", "at": [5, 500]}), "at"),
        (json!({"command": "odds", "at": []}), "at"),
        (json!({"command": "placements", "to": 500}), "to"),
        (json!({"command": "game", "game": {"special": {"500": "miss"}}}), "special"),
        (json!({"command": "game", "game": {"jumps": [[2, 500]]}}), "jumps"),
        (json!({"command": "odds", "at": [5, 6], "names": ["Red"]}), "names"),
        (json!({"command": "play", "rolls": [9]}), "rolls"),
        (json!({"command": "play", "turn_began": 1}), "turn_began"),
        (json!({"command": "compare", "vary": [["dye", [1]]]}), "vary"),
        (json!({"command": "game", "game": {"label": {"2": 3}}}), "label"),
    ] {
        assert_eq!(ask(request)["error"]["option"], key);
    }
}

#[test]
fn a_number_is_the_same_however_json_writes_it() {
    let game = |keys: Value| result(json!({"command": "game", "game": keys}));
    assert_eq!(
        game(json!({"size": 120.0, "rules": {"die": [[1.0], [2.0]], "ladder_chance": 1e-6}})),
        game(json!({"size": 120, "rules": {"die": "1,2", "ladder_chance": "1/1000000"}}))
    );
}

#[test]
fn a_table_can_say_whose_it_is() {
    let request =
        json!({"command": "export", "what": "jumps", "game": {"board": "mini"}, "words": true});
    let text = ask(request)["text"].to_string();
    assert!(text.contains("mini: 42 squares") && text.contains("one player alone"), "{text}");
}

#[test]
fn a_message_names_a_rule_as_a_part() {
    for (rules, key) in [
        (json!({"roll_again": [7]}), "roll_again"),
        (json!({"roll_again": [1, 2, 3, 4, 5, 6]}), "three_in_a_row"),
        (json!({"three_in_a_row": "void"}), "roll_again"),
        (json!({"start": 2, "enter_on": [6]}), "enter_on"),
        (json!({"opening": {"5": [9]}, "enter_on": [6]}), "enter_on"),
    ] {
        let answer = ask(json!({"command": "game", "game": {"rules": rules}}));
        let message = answer.get("error").unwrap_or(&answer["notices"][0]);
        let mut parts =
            ["parts", "hint"].iter().filter_map(|key| message[key].as_array()).flatten();
        assert!(parts.any(|part| part["option"] == key), "{message}");
    }
}

#[test]
fn bad_requests_are_refused_by_name() {
    for (request, cause) in [
        (json!([]), "must be an object"),
        (json!({}), "command is needed"),
        (json!({"command": "analyse"}), "command must be analyze, "),
        (json!({"command": "analyze", "player": 2}), "unknown field `player`"),
        (json!({"command": "analyze", "players": -1}), "players: a whole number"),
        (json!({"command": "analyze", "players": 1e30}), "players: a smaller number"),
        (json!({"command": "analyze", "game": {"board": "/etc/passwd"}}), "no board named"),
        (json!({"command": "game", "game": {"rules": {"dice": "d4"}}}), "did you mean `die`?"),
        (json!({"command": "game", "game": {"jumps": [[1, 2, 3]]}}), "must be a pair"),
        (
            json!({"command": "game", "game": {"board": {"squares": 9, "labels": {"10": "Inn"}}}}),
            "past the goal",
        ),
        (
            json!({"command": "game", "game": {"board": {"text": "size = 9", "labels": {"3": "Inn"}}}}),
            "unknown field `labels`",
        ),
        (json!({"command": "game", "game": {"rules": {"die": [[1, 2], [2, 3]]}}}), "not a die"),
        (json!({"command": "game", "game": {"board": ["mini"]}}), "not a list"),
        (json!({"command": "game", "game": "mini"}), r#"such as {"board": "mini"}"#),
        (json!({"command": "play", "steps": [{"die": 3}]}), "there is no die 3"),
        (json!({"command": "play", "at": [1, 2], "players": 3}), "2 squares for 3 players"),
        (
            json!({"command": "design", "mean": 9, "shortest": true, "edits": 1}),
            "exactly one of mean",
        ),
        (json!({"command": "compare", "vary": [["die", []]]}), "no values"),
        (json!({"command": "placements", "from": 101}), "past the goal"),
        (json!({"command": "import", "base64": "*"}), "base64 is damaged"),
    ] {
        let message = refusal(request);
        assert!(message.contains(cause), "{message}");
    }
    assert!(chutes::answer(&"[".repeat(100_000), &Progress::default()).contains("not JSON"));
}

#[test]
fn a_key_that_is_given_twice_is_refused_at_any_depth() {
    for (keys, repeated) in [
        (r#""players": 2, "players": 3"#, "players"),
        (r#""players": 2, "players": null"#, "players"),
        (r#""game": {"jumps": [[2, 5]], "jumps": [[3, 7]]}"#, "jumps"),
        (r#""game": {"special": {"5": "miss", "5": "again"}}"#, "5"),
    ] {
        let request = format!(r#"{{"command": "analyze", {keys}}}"#);
        let answer = chutes::answer(&request, &Progress::default());
        assert!(answer.contains(&format!("the key `{repeated}` is given twice")), "{answer}");
    }
}

/// On 2×2 a game ends by 1/6 each turn, and a round of two players by 11/36.
#[test]
fn a_glance_has_the_geometric_curve() {
    let glance =
        result(json!({"command": "glance", "game": {"board": {"squares": 4}}, "players": 2}));
    assert_relative_eq!(glance["mean"].as_f64().unwrap(), 36.0 / 11.0, max_relative = 1e-12);
    assert_eq!(
        glance["sentences"][0],
        "With 2 players, a game takes 3.27 rounds on average until someone wins."
    );
    let curve = glance["curve"].as_array().unwrap();
    assert!(curve.last().unwrap()["by"].as_f64().unwrap() > 0.995);
    for (point, before) in curve.iter().zip(0..) {
        let expected = (25.0_f64 / 36.0).powi(before) * 11.0 / 36.0;
        assert_relative_eq!(point["on"].as_f64().unwrap(), expected, max_relative = 1e-9);
    }
}

#[test]
fn a_glance_tells_its_traps_and_its_choices() {
    let said = |rules: Value| {
        let game = json!({"board": "blank", "rules": rules});
        result(json!({"command": "glance", "game": game}))["sentences"].to_string()
    };
    assert!(said(json!({"die": "2d6"})).contains("From square 99 the goal cannot be reached"));
    assert!(said(json!({"or_die": ["d3"]})).contains("for quickest play"));
    assert!(!said(json!({})).contains("quickest"));
}

#[test]
fn a_scene_walks_bounces_slides_and_asks() {
    let game = json!({"board": {"squares": 10, "jumps": [[8, 2], [3, 7]]}, "rules": {"overshoot": "bounce", "optional_ladders": true}});
    let scene = |steps: Value| {
        ask(json!({"command": "play", "game": game, "at": [7], "steps": steps, "scene": true}))["scene"].take()
    };
    let stops = [(8, "step"), (9, "step"), (10, "step"), (9, "step"), (8, "step"), (2, "jump")];
    assert_eq!(
        scene(json!([{"roll": 5}]))["path"],
        json!(stops.map(|(square, by)| json!({"square": square, "by": by})))
    );
    let asked = scene(json!([{"roll": 5}, {"roll": 1, "climbs": []}]));
    assert_eq!((&asked["positions"], &asked["question"]["to"]), (&json!([2]), &json!(7)));
    for (climbs, end) in [(true, 7), (false, 3)] {
        assert_eq!(
            scene(json!([{"roll": 5}, {"roll": 1, "climbs": [climbs]}]))["positions"],
            json!([end])
        );
    }
}

/// Written by the first release that had links. It must open for good.
const PINNED_LINK: &str = include_str!("link-1.txt");

#[test]
fn the_pinned_link_opens_whole() {
    let opened = result(
        json!({"command": "open_link", "link": format!("file:///chutes.html#{PINNED_LINK}")}),
    );
    let file = printed("play --rolls none --board tests/suite/format-2.toml");
    assert_eq!(
        opened,
        json!({"board": file["board"], "rules": file["rules"], "players": 3, "seconds_per_turn": 7.5})
    );
}

#[test]
fn a_link_that_is_cut_or_changed_never_opens_as_another_board() {
    let link = result(json!({"command": "link"})).as_str().unwrap().to_owned();
    let classic = result(json!({"command": "open_link", "link": link}));
    assert_eq!(classic["board"]["jumps"].as_array().unwrap().len(), 19);
    for place in 0..link.len() {
        assert!(
            refusal(json!({"command": "open_link", "link": link[..place]})).contains("damaged"),
            "{place}"
        );
        let changed = format!("{}A{}", &link[..place], &link[place + 1..]);
        let answer = ask(json!({"command": "open_link", "link": changed}));
        assert!(answer["error"].is_object() || answer["result"] == classic, "{place}");
    }
    assert!(
        refusal(json!({"command": "open_link", "link": link.replace("v=1", "v=2")}))
            .contains("later release")
    );
    assert!(
        refusal(json!({"command": "open_link", "link": "x".repeat(500_001)})).contains("limit")
    );
}

#[test]
fn a_link_keeps_any_words() {
    for words in [
        "",
        " padded ",
        "<b>&\"'\\",
        "two\nlines\t\u{7f}\u{202e}",
        "12",
        "to 5",
        "ladder 3 9",
        "蛇🐍",
    ] {
        let board = json!({"name": words, "description": words, "squares": 7, "columns": 3, "labels": {"0": words, "7": words}});
        let game = result(json!({"command": "game", "game": {"board": board}}));
        let link = result(json!({"command": "link", "game": {"board": board}}));
        assert_eq!(result(json!({"command": "open_link", "link": link}))["board"], game["board"]);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_game_comes_back_from_its_json_its_rule_texts_and_its_link(game in any_rich_game()) {
        let written = json!(game);
        assert_eq!(json!(Game::from_json(&written.to_string()).unwrap()), written);
        let texts = result(json!({"command": "game", "game": written}))["rule_texts"].take();
        assert_eq!(json!(Game::from_json(&json!({"board": written["board"], "rules": texts}).to_string()).unwrap()), written);
        let link = result(json!({"command": "link", "game": written}));
        let opened = result(json!({"command": "open_link", "link": link}));
        assert_eq!((&opened["board"], &opened["rules"]), (&written["board"], &written["rules"]));
    }

    #[test]
    fn placements_are_the_means_of_the_changed_boards(game in any_rich_game(), fixed in 1..4_u32, is_start: bool) {
        let board = game.board();
        prop_assume!(fixed < board.goal().number());
        let end = if is_start { "from" } else { "to" };
        let means = result(json!({"command": "placements", "game": game, end: fixed}))["means"].take();
        for (mean, other) in means.as_array().unwrap().iter().zip(0..) {
            let jump = if is_start { Jump::new(fixed, other) } else { Jump::new(other, fixed) };
            let special = board.special_squares().map(|(square, special)| (square, special.clone()));
            let changed = Board::new("", board.grid(), board.jumps().iter().copied().chain([jump]))
                .and_then(|changed| Game::new(crate::games::painted_like(changed.with_special(special)?, board), game.rules().clone()));
            let expected = changed.ok().filter(|_| !board.jumps().contains(&jump))
                .and_then(|changed| Solved::new(&changed, Method::Sparse, &Progress::default()).ok()?.mean());
            assert_eq!(mean.is_null(), expected.is_none(), "{jump}");
            assert_relative_eq!(mean.as_f64().unwrap_or(0.0), expected.unwrap_or(0.0), max_relative = 1e-7);
        }
    }
}

#[test]
fn other_dice_of_one_face_survive_a_board_file() {
    let link = result(json!({"command": "link", "game": {"rules": {"or_die": ["2", "3"]}}}));
    assert_eq!(
        result(json!({"command": "open_link", "link": link}))["rules"]["or_die"],
        json!(["2", "3"])
    );
}

#[test]
fn words_after_a_link_are_no_part_of_it() {
    let link = result(json!({"command": "link", "game": {"board": "mini"}}));
    let opening = |rest: &str| json!({"command": "open_link", "link": link.as_str().unwrap().to_owned() + rest});
    for (rest, players) in [
        (" have fun", json!(null)),
        (". A b c d", json!(null)),
        ("&players=2\n\nSent from my phone at 10:45", json!(2)),
        ("&pla\nyers=\n12. Enjoy!", json!(12)),
        ("&players=1\n2&seconds_per_turn=5", json!(12)),
    ] {
        let opened = result(opening(rest));
        assert_eq!((&opened["board"]["name"], &opened["players"]), (&json!("mini"), &players));
    }
    for rest in [
        "&players=2\n1",
        "&players=1\n2.Enjoy",
        "&seconds_per_turn=10\n10:45 am",
        "&players=2, 3 is too many",
    ] {
        assert!(refusal(opening(rest)).contains("could be one number"), "{rest}");
    }
    assert!(refusal(opening("\n&\npla")).contains("damaged"));
}

#[test]
fn fractions_name_their_squares() {
    let game = json!({"board": "tiny", "special": {"5": "miss"}});
    let exact = result(json!({"command": "analyze", "game": game, "exact": true}))["exact"].take();
    assert_eq!(["ladders", "special", "chutes"].map(|kind| &exact[kind][0]["square"]), [2, 5, 8]);
}

#[test]
fn a_chance_may_be_written_as_a_program_or_a_person_writes_it() {
    let with = |chance: f64| {
        let mut answer =
            ask(json!({"command": "game", "game": {"rules": {"chute_chance": chance}}}));
        answer["result"]["rules"]["chute_chance"].take()
    };
    assert_eq!([1.0 / 3.0, 0.1 + 0.2, 299.0 / 300.0].map(with), ["1/3", "3/10", "299/300"]);
    assert_eq!([0.333, 0.666666666666667].map(with), ["333/1000", "2/3"]);
    assert_eq!(with(1e-15), "1/1000000000000000");
    // A chute that can fail must not become one that cannot.
    assert_eq!(with(1.0 - f64::EPSILON / 2.0), Value::Null);

    let start = |chance: Value| result(json!({"command": "odds", "head_start": chance}));
    assert_eq!(start(json!("66%")), start(json!(0.66)));
    assert!(result(json!({"command": "odds", "at": [0], "head_start": null})).is_object());
}

#[test]
fn a_comparison_uses_its_boards_and_names_every_value() {
    let unused = json!({"command": "compare", "vary": [["die", ["d4", "d6"]]], "boards": {"ours": {"board": "mini"}}});
    assert!(refusal(unused).contains("board does not vary"));
    let unused = json!({"command": "compare", "vary": [["board", ["mini"]]], "game": {"board": {"squares": 9}}});
    assert_eq!(ask(unused)["notices"][0]["option"], "board");
    let vary = json!([["roll_again", [[]]], ["enter_on", [[]]]]);
    let compared = result(json!({"command": "compare", "vary": vary}));
    assert_eq!(compared["variants"][0]["values"], json!({"roll_again": "none", "enter_on": "any"}));
}

#[test]
fn a_glance_says_which_figures_are_not_those_of_the_race() {
    let said = |game: Value| {
        let glance =
            json!({"command": "glance", "game": game, "players": 2, "seconds_per_turn": 9});
        result(glance)["sentences"].to_string()
    };
    assert!(said(json!({"board": "goose"})).contains("cannot be reached by a piece alone."));
    let choosing = said(json!({"board": "mini", "rules": {"or_die": ["d3"]}}));
    assert!(choosing.contains("minutes. That is by quickest play."), "{choosing}");
}
