//! The board to print, and PDF.

use std::collections::HashMap;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use chutes::{ErrorKind, Game, PaperSize, Picture, ShowOptions};
use proptest::prelude::*;
use roxmltree::Document;
use serde_json::{Value, json};

use crate::games::{any_game, game, seeded};
use crate::pictures::texts;
use crate::requests::ask;
use crate::running::{fed, run, stdout};

fn printed(game: &Game, paper: PaperSize) -> chutes::Result<Picture> {
    let mut options = ShowOptions::default();
    options.print = Some(paper);
    chutes::show_board(game, &options)
}

fn artwork(game: Value) -> Value {
    ask(json!({"command": "artwork", "game": game}))["result"].take()
}

fn numbers<const N: usize>(list: &Value) -> [f64; N] {
    std::array::from_fn(|place| list[place].as_f64().unwrap())
}

fn route(art: &Value, from: &str) -> Vec<[f64; 2]> {
    art["routes"][from].as_array().unwrap().iter().map(numbers).collect()
}

fn assert_jumps_join_their_squares(game: &Game) {
    let art = artwork(json!(game));
    let is_in = |[x, y]: [f64; 2], [left, top, width, height]: [f64; 4]| {
        (left..=left + width).contains(&x) && (top..=top + height).contains(&y)
    };
    let whole = [0.0, 0.0, art["width"].as_f64().unwrap(), art["height"].as_f64().unwrap()];
    for jump in game.board().jumps() {
        let spots = route(&art, &jump.from.to_string());
        let [from, to] =
            [jump.from, jump.to].map(|square| numbers(&art["squares"][square.number() as usize]));
        assert!(is_in(spots[0], from) && is_in(spots[spots.len() - 1], to), "{jump}");
        assert!(spots.iter().all(|&spot| is_in(spot, whole)), "{jump}");
    }
    let svg = art["svg"].as_str().unwrap();
    assert_eq!(svg.matches("class=\"jump\"").count(), game.board().jumps().len());
    assert!(!svg.contains("NaN") && !svg.contains(" id="));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_game_prints_with_every_number_and_every_jump(game in any_game()) {
        assert_jumps_join_their_squares(&game);
        let words = texts(printed(&game, PaperSize::A4).unwrap().svg());
        for square in 1..=game.board().goal().number() {
            prop_assert!(words.contains(&square.to_string()));
        }
    }
}

#[test]
fn the_artwork_copes_with_any_shape() {
    let scattered = (1..=5_000).map(|index| (index * 9, index * 7_919 % 5_000 * 9 + 4));
    assert_jumps_join_their_squares(&game(50_000, scattered, "d6"));
    for size in ["1x30", "30x1", "23"] {
        let changed = json!({"board": "blank", "size": size, "jumps": [[2, 21], [20, 0], [9, 8]]});
        let game = ask(json!({"command": "game", "game": changed}))["result"].take();
        let game = json!({"board": game["board"], "rules": game["rules"]});
        assert_jumps_join_their_squares(&Game::from_json(&game.to_string()).unwrap());
    }
}

#[test]
fn jumps_in_one_column_do_not_lie_along_each_other() {
    // Straight, the whole of the short one would be under the long one.
    let art = artwork(json!({"board": "blank", "jumps": [[5, 85], [25, 65]]}));
    let [long, short] = ["5", "25"].map(|from| route(&art, from));
    let is_under = |spot: &&[f64; 2]| {
        long.iter().any(|over| (over[0] - spot[0]).hypot(over[1] - spot[1]) < 24.0)
    };
    assert!(short.iter().filter(is_under).count() < short.len() / 4);
}

#[test]
fn moving_a_jump_leaves_the_far_ones_alone() {
    let before = artwork(json!({"board": "classic"}));
    let after = artwork(json!({"board": "classic", "without": [16], "jumps": [[16, 7]]}));
    for from in ["51", "64", "71", "80", "93", "95", "98"] {
        assert_eq!(route(&before, from), route(&after, from), "{from}");
    }
}

#[test]
fn the_page_tells_the_rules_in_force_and_the_words_of_the_squares() {
    let told = |arguments: &str| texts(&stdout(&format!("show --print a3 {arguments}"))).join(" ");
    let goose = told("--board goose");
    for words in ["START", "FINISH", "Inn", "Miss a turn", "roll 2 dice", "9 lands on 26 or 53"] {
        assert!(goose.contains(words), "{words} in {goose}");
    }
    let house = told("--roll-again 6 --chute-chance 1/3 --special '7:1/2 to 30, 1/3 miss'");
    for words in [
        "If you roll 6, roll again.",
        "on 2 or less, slide down",
        "on 1–3, go to 30; on 4–5, miss a turn",
    ] {
        assert!(house.contains(words), "{words} in {house}");
    }
    assert!(!told("--board blank").contains("ladder"));
    for (rule, words) in [("--enter-on 6", "to enter"), ("--opening 6:22", "6 lands on 22")] {
        assert!(told(rule).contains(words), "{rule}");
        assert!(!told(&format!("--start 1 {rule}")).contains(words), "{rule}");
    }
}

#[test]
fn a_printed_board_has_each_rule_in_the_words_of_the_summary() {
    let house = json!({"board": "mini", "jumps": [[2, 9]], "rules": {
        "start": 0, "or_die": "d4", "enter_on": "1", "overshoot": "win", "roll_again": "6",
        "three_in_a_row": "undo", "opening": "1:3", "optional_ladders": true,
        "ladder_chance": "1/4", "chute_chance": "0", "on_meet": "swap"}});
    for game in chutes::builtin_names().map(|name| json!({"board": name})).chain([house]) {
        let page = ask(json!({"command": "show", "game": game, "print": "a3"}));
        let page = texts(page["result"].as_str().unwrap()).join(" ").to_lowercase();
        let summary = ask(json!({"command": "game", "game": game}));
        let summary = summary["result"]["rules_sentence"].as_str().unwrap();
        for rule in summary["Rules: ".len()..].trim_end_matches('.').split("; ") {
            // The summary cuts a long deck short.
            let rule = rule.trim_end_matches('…');
            assert!(page.contains(&rule.replace("chute", "snake")), "{rule} in {page}");
        }
    }
}

#[test]
fn the_rule_for_meeting_names_the_squares_where_it_does_not_hold() {
    let told = |flags: &str| texts(&stdout(&format!("show --print a3 {flags}"))).join(" ");
    // A piece in the well or the prison needs another to stay there with it.
    assert!(told("--board goose").contains("where you rolled from, except on 31 or 52."));
    assert!(told("--on-meet block").contains("where you rolled from."));
    assert!(told("--on-meet swap --jump 30:0").contains("rolled from, except on the start."));
}

#[test]
fn a_label_too_long_for_its_square_is_told_in_full_below() {
    let label = "The very long and winding road that leads to the old mill by the stream, and then on up the hill to the farm where the geese are kept";
    let board =
        format!("format = 2\nsquares = 144\njumps = [[3, 9]]\n[labels]\n\"5,8\" = \"{label}\"");
    let words = texts(&fed("show --print a4 --board -", &board).stdout).join(" ");
    assert!(words.contains(&format!("Squares 5, 8: {label}")), "{words}");
}

#[test]
fn squares_too_small_to_play_on_are_refused_with_a_way_out() {
    let refusal = |squares| printed(&game(squares, [], "d6"), PaperSize::A4).unwrap_err();
    assert!(printed(&game(400, [], "d6"), PaperSize::Letter).is_ok());
    assert!(refusal(900).to_string().ends_with("print it on a3"));
    assert!(printed(&game(900, [], "d6"), PaperSize::A3).is_ok());
    assert!(refusal(10_000).to_string().contains("no paper is large enough"));
    assert_eq!(refusal(10_000).kind(), ErrorKind::Limit);
    assert_eq!(run("show --print a4 --heat landings").status, 2);
}

/// Every stream of a PDF, unpacked if need be.
fn streams(pdf: &[u8]) -> Vec<String> {
    let starts = (0..pdf.len()).filter(|&at| pdf[at..].starts_with(b">>\nstream\n"));
    let unpacked = |at: usize| {
        let rest = &pdf[at + ">>\nstream\n".len()..];
        let mut bytes = Vec::new();
        let is_packed = flate2::read::ZlibDecoder::new(rest).read_to_end(&mut bytes).is_ok();
        let text = String::from_utf8_lossy(if is_packed { &bytes } else { rest });
        text.split("endstream").next().unwrap().to_owned()
    };
    starts.map(unpacked).collect()
}

#[test]
fn a_pdf_is_the_size_of_its_paper_and_holds_fonts_and_no_image() {
    let mini = Game::builtin("mini").unwrap();
    for (paper, points) in
        [(PaperSize::A4, [595, 842]), (PaperSize::A3, [842, 1191]), (PaperSize::Letter, [612, 792])]
    {
        let pdf = printed(&mini, paper).unwrap().to_pdf().unwrap();
        let text = String::from_utf8_lossy(&pdf);
        let sides = text.split("/MediaBox [0 0 ").nth(1).unwrap().split([' ', ']']).take(2);
        let sides: Vec<i32> =
            sides.map(|side| side.parse::<f64>().unwrap().round() as i32).collect();
        assert_eq!(sides, points);
        assert!(text.matches("/FontFile2").count() == 2 && !text.contains("/Image"));
        let streams = streams(&pdf);
        let glyphs: usize = texts(printed(&mini, paper).unwrap().svg()).concat().chars().count();
        assert_eq!(streams[0].matches(" Tj").count(), glyphs);
        assert!(streams.iter().any(|map| map.contains("beginbfchar") && map.contains("<2019>")));
    }
}

#[test]
fn a_diagram_holds_each_word_once_for_a_search_or_a_copy() {
    let letters = |label: &str| {
        let keys = json!({"board": "tiny", "label": {"5": label}});
        let game = Game::from_json(&keys.to_string()).unwrap();
        let pdf = chutes::show_board(&game, &Default::default()).unwrap().to_pdf().unwrap();
        streams(&pdf)[0].matches(" Tj").count()
    };
    assert_eq!(letters("cattle") - letters("cat"), 3);
    // The ladder from 1 to 38 passes over 19.
    let words = texts(&stdout("show --heat landings -o -"));
    assert_eq!(words.iter().filter(|word| *word == "19").count(), 1);
}

#[test]
fn a_png_to_print_has_300_dots_an_inch() {
    let png =
        printed(&Game::builtin("tiny").unwrap(), PaperSize::Letter).unwrap().to_png().unwrap();
    let number = |at: usize| u32::from_be_bytes(png[at..at + 4].try_into().unwrap());
    assert_eq!([number(16), number(20)], [2550, 3300]);
    assert_eq!((&png[37..41], number(41)), (&b"pHYs"[..], 11_811));
}

#[test]
fn a_png_for_the_screen_prints_at_the_size_of_its_svg() {
    let picture = chutes::show_board(&Game::builtin("tiny").unwrap(), &Default::default()).unwrap();
    let document = Document::parse(picture.svg()).unwrap();
    let units: f64 = document.root_element().attribute("width").unwrap().parse().unwrap();
    let png = picture.to_png().unwrap();
    let number = |at: usize| f64::from(u32::from_be_bytes(png[at..at + 4].try_into().unwrap()));
    assert_eq!(&png[37..41], b"pHYs");
    // An SVG has 96 units to the inch.
    approx::assert_relative_eq!(
        number(16) / number(41),
        units / 96.0 * 0.0254,
        max_relative = 1e-3
    );
}

#[test]
fn the_squares_make_a_chequer_in_grey() {
    let art = artwork(json!({"board": "blank"}));
    let document = Document::parse(art["svg"].as_str().unwrap()).unwrap();
    let cells =
        document.descendants().find(|node| node.attribute("class") == Some("cells")).unwrap();
    let mut greys = HashMap::new();
    for path in
        cells.children().filter(|node| node.attribute("d").is_some_and(|data| data.ends_with('z')))
    {
        let channel = |at: usize| {
            f64::from(u8::from_str_radix(&path.attribute("fill").unwrap()[at..at + 2], 16).unwrap())
        };
        let grey = 0.299 * channel(1) + 0.587 * channel(3) + 0.114 * channel(5);
        let corners =
            path.attribute("d").unwrap().split('M').filter_map(|shape| shape.split_once('h'));
        greys.extend(corners.map(|(corner, _)| (corner.to_owned(), grey)));
    }
    let grey = |square: usize| {
        let [left, top] = numbers(&art["squares"][square]);
        greys[&format!("{left} {top}")]
    };
    assert!((1..100).all(|square| (grey(square) - grey(square + 1)).abs() > 25.0));
}

#[test]
fn an_svg_from_elsewhere_is_converted_or_refused_and_names_no_file() {
    let convert = |inside: &str, size: &str| {
        let svg = format!("<svg xmlns='http://www.w3.org/2000/svg' {size}>{inside}</svg>");
        ["png", "pdf"]
            .map(|format| ask(json!({"command": "convert", "svg": svg, "format": format})))
    };
    let small = "width='9' height='9'";
    for inside in
        ["<image href='docs/classic.svg'/>", "<g filter='blur(9)'/>", "<g>", &"<g>".repeat(100_000)]
    {
        assert!(convert(inside, small).iter().all(|answer| answer["error"]["kind"] == "request"));
    }
    let odd = "<path d='M0 0L1e30 1Q' stroke='red' stroke-dasharray='0 0'/><text font-size='0'>蛇</text><text/>";
    for size in [small, "width='1e20' height='1e-9'", "width='1' height='1e9'"] {
        assert!(
            convert(odd, size)
                .iter()
                .all(|answer| answer["result"].is_string() || answer["error"].is_object())
        );
    }
}

#[test]
fn different_parts_of_one_font_have_different_names() {
    let name = |letters: &str| {
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><text>{letters}</text></svg>"
        );
        let answer = ask(json!({"command": "convert", "svg": svg, "format": "pdf"}));
        let pdf = BASE64_STANDARD.decode(answer["result"].as_str().unwrap()).unwrap();
        let pdf = String::from_utf8_lossy(&pdf).into_owned();
        pdf.lines().find(|line| line.contains("/BaseFont")).unwrap().to_owned()
    };
    assert_ne!(name("A"), name("B"));
}

#[test]
fn the_page_settles_what_happens_where_two_rules_apply() {
    let told = |flags: &str| texts(&stdout(&format!("show --print a3 {flags}"))).join(" ");
    for (one, other, words) in [
        ("--jump 2:30", "--start 2", "does not count as landing"),
        ("--special 2:miss", "--start 2", "does not count as landing"),
        ("--chute-chance 1/2", "--on-meet swap", "ignores its new square"),
        ("--start 1", "--on-meet bump", "ignores its new square"),
        ("--special '14:wait 6'", "--jump 2:16", "unless you must wait there"),
        ("--special '14:wait 6' --special 2:miss", "--on-meet swap", "however you came to it"),
        ("--die 1,6,miss", "--enter-on 6", "“Miss” costs no turns"),
        ("--roll-again 6 --three-in-a-row undo", "--on-meet block", "you may share that square"),
        ("--special 2:repeat", "--jump 3:16", "is not being sent"),
        ("--special 2:repeat", "--die '1,2,back 2'", "to below square 1"),
        ("--special 7,37,67,97:repeat --die 1,30", "--overshoot bounce", "to below square 1"),
        ("--die d101", "--overshoot bounce", "would bounce below 1"),
        ("--special 5:miss", "--roll-again 6", "you lose any extra roll"),
        ("--special 5:again", "--roll-again 6", "more than one extra roll"),
        ("--die 2d6", "--roll-again 6", "the total of the dice"),
        ("--enter-on 6 --special '14:to 0'", "--start 2", "roll 6 to come back"),
        (
            "--special '5:back 3 and miss 2' --special 2:miss",
            "--chain follow",
            "the greater counts",
        ),
        (
            "--special '2:forward 3 and again' --special 5:miss",
            "--chain follow",
            "you lose any extra",
        ),
        ("--special '2:forward 3 and again' --special 5:again", "--chain follow", "than one extra"),
        ("--die 1,2,miss", "--on-meet swap", "no more turns to miss"),
        ("--special 5:miss", "--on-meet block", "no square costs you a turn"),
        ("--special 5:repeat", "--die '1,2,to 5'", "only after moving so many squares"),
    ] {
        assert!(told(&format!("{one} {other}")).contains(words), "{words}");
        assert!(!told(one).contains(words) && !told(other).contains(words), "{words}");
    }
    assert!(told("--enter-on 6").contains("is also your move"));
    assert!(!told("--special 5:repeat --die '1,2,back 2' --overshoot bounce").contains("below"));
}

#[test]
fn a_board_to_print_has_square_zero_if_only_a_face_leads_there() {
    let has_zero = |flags: &str| {
        texts(&stdout(&format!("show --print a4 --board textbook {flags}"))).contains(&"0".into())
    };
    assert!(has_zero("--die '1,2,to 0'") && has_zero("--die '1,2,back 1'") && !has_zero(""));
}

#[test]
fn a_diagram_has_the_word_for_start_where_pieces_begin() {
    let drawn = |label: &str| stdout(&format!("show -o - --start 2 --label {label}:Départ"));
    assert_eq!(drawn("0"), drawn("2"));
}

#[test]
fn a_board_to_print_warns_of_its_traps() {
    let warnings = |flags: &str| crate::running::run(&format!("show --print a4 {flags}")).stderr;
    assert!(warnings("--die 2d6").contains("a piece on square 99 can never finish"));
    assert_eq!(warnings("--die 2d6 --on-meet block"), warnings("--die 2d6"));
    assert_eq!(warnings("--die 2d6 --on-meet bump") + &warnings("--die 2d6 --or-die d6"), "");
}
