//! Pictures, charts and the report.

use chutes::{Board, Chart, Game, Grid, Heat, PlotOptions, Rules, ShowOptions};
use proptest::prelude::*;
use roxmltree::Document;

use crate::games::{any_game, game, is_short, nearly_unwinnable, seeded};
use crate::running::{fed, run, stdout};

pub const CHARTS: [Chart; 5] =
    [Chart::Turns, Chart::Cumulative, Chart::Chutes, Chart::Ladders, Chart::Effects];

fn board_svg(game: &Game, heat: Option<Heat>) -> String {
    let mut options = ShowOptions::default();
    options.heat = heat;
    chutes::show_board(game, &options).unwrap().svg().to_owned()
}

fn assert_all_are_drawn(game: &Game, players: usize, games: Option<u64>) {
    let charts = CHARTS.map(|chart| {
        let mut options = PlotOptions::new(chart);
        (options.players, options.games, options.seed) = (Some(players), games, Some(1));
        chutes::plot(game, &options).unwrap().svg().to_owned()
    });
    let boards = [None, Some(Heat::Landings), Some(Heat::TurnsLeft), Some(Heat::After(3))]
        .map(|heat| board_svg(game, heat));
    for svg in charts.iter().chain(&boards) {
        let document = Document::parse(svg).unwrap();
        let values = document
            .descendants()
            .flat_map(|node| node.attributes())
            .map(|attribute| attribute.value());
        assert!(
            !svg.contains("NaN") && values.into_iter().all(|value| !value.contains("inf")),
            "{svg}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn any_game_can_be_drawn(game in any_game().prop_filter("long", is_short), players in 1..4_usize) {
        assert_all_are_drawn(&game, players, Some(20));
    }
}

#[test]
fn extreme_games_can_be_drawn() {
    for game in
        [nearly_unwinnable(250), game(30, [], "3"), game(7, [(4, 2)], "2"), game(1, [], "d6")]
    {
        assert_all_are_drawn(&game, 2, None);
        assert!(!chutes::report(&game, &Default::default()).unwrap().contains("NaN"));
    }
}

#[test]
fn squares_wind_up_from_the_bottom_left_under_red_and_green_arrows() {
    let svg = board_svg(&Game::builtin("mini").unwrap(), None);
    let document = Document::parse(&svg).unwrap();
    let spot = |number: &str| {
        let label = document
            .descendants()
            .find(|node| node.has_tag_name("text") && node.text().unwrap().trim() == number)
            .unwrap();
        ["x", "y"].map(|axis| label.attribute(axis).unwrap().parse::<f64>().unwrap())
    };
    let [first, sixth, seventh, twelfth] = ["1", "6", "7", "12"].map(spot);
    assert!(
        first[0] < sixth[0]
            && first[1] == sixth[1]
            && seventh[0] == sixth[0]
            && seventh[1] < sixth[1]
            && twelfth[0] == first[0]
    );
    for (kind, strongest_channel) in [("chute", 0), ("ladder", 1)] {
        let arrows: Vec<_> =
            document.descendants().filter(|node| node.attribute("class") == Some(kind)).collect();
        assert_eq!(arrows.len(), 4 + 1, "four on the board and one in the legend");
        let shaft = arrows[0].first_element_child().unwrap();
        let channel = |index: &usize| &shaft.attribute("stroke").unwrap()[1 + 2 * index..][..2];
        assert_eq!(
            (shaft.attribute("stroke-width"), (0..3).max_by_key(channel)),
            (Some("2"), Some(strongest_channel))
        );
    }
}

#[test]
fn the_heat_map_after_one_turn_shows_six_sixths() {
    assert_eq!(
        board_svg(&Game::builtin("blank").unwrap(), Some(Heat::After(1))).matches("16.7%").count(),
        6 + 1,
        "and the legend"
    );
}

#[test]
fn a_png_draws_its_text_with_its_own_font() {
    let named = |name| {
        Game::new(Board::new(name, Grid::new(2, 2).unwrap(), []).unwrap(), Rules::default())
            .unwrap()
    };
    let [one, other] = ["A", "Ж"].map(|name| {
        chutes::show_board(&named(name), &ShowOptions::default()).unwrap().to_png().unwrap()
    });
    assert!(one.starts_with(b"\x89PNG") && one != other);
}

/// The words of each `text` element, in order.
pub fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name("text"));
    elements.map(|node| node.text().unwrap_or_default().trim().to_owned()).collect()
}

fn blank_squares(arguments: &str) -> Vec<u32> {
    let svg = stdout(&format!("show --heat turns-left -o - {arguments}"));
    let document = Document::parse(&svg).unwrap();
    let values = document.descendants().filter(|node| node.attribute("class") == Some("value"));
    let blank = values.filter(|node| node.text().unwrap_or_default().trim().is_empty());
    blank.map(|node| node.attribute("data-square").unwrap().parse().unwrap()).collect()
}

#[test]
fn turns_left_is_blank_where_no_turn_begins() {
    assert_eq!(blank_squares("--board mini"), [1, 9, 16, 20, 30, 33, 35, 40, 42]);
    assert_eq!(blank_squares("--board tiny --ladder-chance 1/2"), [8, 9], "a ladder may fail");
    assert_eq!(blank_squares("--board tiny --jump 5:2"), [5, 8, 9], "a chute ends on 2");
    assert_eq!(blank_squares("--board blank --size 6 --die 2,4"), [1, 3, 5, 6]);
}

#[test]
fn effects_run_from_the_most_added_to_the_most_saved() {
    let words = texts(&stdout("plot effects"));
    let signed = words.iter().filter(|word| word.starts_with(['+', '-']) && word.contains('.'));
    let effects: Vec<f64> =
        signed.map(|word| word.split(' ').next().unwrap().parse().unwrap()).collect();
    assert_eq!(effects.len(), 19);
    assert!(effects.is_sorted_by(|one, other| one >= other), "{effects:?}");
}

#[test]
fn the_chart_of_effects_is_the_same_for_any_players() {
    let line = "plot effects --board mini --on-meet bump --or-die d4";
    for players in [2, 8] {
        assert_eq!(stdout(&format!("{line} --players {players}")), stdout(line));
    }
}

#[test]
fn a_title_replaces_the_usual_one() {
    for line in
        ["plot chutes --games 0", "show -o -", "show --heat landings -o -", "show --print a4"]
    {
        let words = texts(&stdout(&format!("{line} --title 'Year 3 <&>'")));
        assert_eq!(words[0], "Year 3 <&>", "{line}");
    }
    assert!(stdout("show --title Ours").starts_with("Ours\n"));
}

#[test]
fn the_built_in_font_has_the_letters_that_the_docs_promise() {
    let mut options = ShowOptions::default();
    options.title = Some("Rắn và thang, được İlan və Əə Әә Ғғ Ққ Ңң Өө Ұұ Үү Һһ Іі Φιδάκι".into());
    let picture = chutes::show_board(&Game::builtin("goose").unwrap(), &options).unwrap();
    let pdf = String::from_utf8_lossy(&picture.to_pdf().unwrap()).into_owned();
    assert_eq!(pdf.matches("/FontFile").count(), 2);
}

#[test]
fn names_stay_text_everywhere() {
    let board = r#"name = "=1+1 <script>alert(1)</script> \u001b[31m\u009b\u202e\nendmodule"
        description = "<img src=x>"
        squares = 12
        jumps = [[3, 9]]"#;
    let lines = [
        "analyze",
        "analyze --format json",
        "simulate",
        "show",
        "show -o -",
        "show --print a4",
        "plot turns",
        "report",
        "export board",
        "export prism",
        "export jumps",
        "play --auto --names '\x1b[2J,<b>'",
    ];
    for line in lines {
        let run = fed(&format!("{line} --board -"), board);
        let all = format!("{}{}", run.stdout, run.stderr);
        assert!(
            run.status == 0
                && all.contains("=1+1")
                && !all.contains(['\x1b', '\u{9b}', '\u{202e}']),
            "{line}"
        );
        let is_markup = run.stdout.starts_with('<');
        assert!(
            !is_markup || !(run.stdout.contains("<script>alert") || run.stdout.contains("<img")),
            "{line}"
        );
        assert!(
            run.stdout.lines().all(|row| !row.starts_with("=1") || !line.starts_with("export")),
            "{line}"
        );
        assert_eq!(
            run.stdout.matches("\nendmodule").count(),
            usize::from(line == "export prism"),
            "{line}"
        );
    }
}

#[test]
fn a_chart_with_a_title_of_its_own_says_how_many_play() {
    let chart =
        |flags: &str| crate::running::stdout(&format!("plot --games 0 --players 3 {flags}"));
    assert!(chart("turns --title Hello").contains("How many rounds 3 players take."));
    assert!(chart("cumulative --die 2d6").contains("With 3 players, the chance that a game never"));
}

#[test]
fn a_jump_that_the_game_needs_is_among_the_largest_effects() {
    let chutes = (5..50).map(|half| format!("--jump {}:{} ", 2 * half, 2 * half - 1));
    let wall = "--special '103..108:back 6' --jump 101:110";
    let flags = format!("--board blank --size 120 {} {wall}", String::from_iter(chutes));
    let drawn = texts(&stdout(&format!("plot effects -o - {flags}")));
    assert!(drawn.contains(&"ladder 101→110".into()), "{drawn:?}");
}

#[test]
fn a_heat_map_shows_the_pieces_that_fall_off_and_no_false_certainty() {
    let shown = |flags: &str| stdout(&format!("show --board blank --size 12 {flags}"));
    let falls = "--start 5 --jump 6:0 --jump 7:0 --jump 8:0 --heat after:1";
    assert!(shown(falls).contains("Off the board: 50.0%"));
    assert!(!shown("--start 5 --heat turns-left").contains("Off the board"));
    assert!(shown("--heat after:50").contains(">99.9%"));
    assert!(shown("--die 6 --heat after:2").contains("100%"));
}

#[test]
fn the_reports_slider_has_square_zero_if_pieces_come_back_to_it() {
    // No piece can be on 25 before its fifth turn.
    let report = stdout("report --board blank --size 30 --special '25:to 0' --games 0");
    let (_, slider) = report.split_once(r#"<figure id="positions">"#).unwrap();
    assert!(slider.contains(r#"data-square="0""#));
}

#[test]
fn a_map_of_landings_says_if_it_stops_at_a_trap() {
    let says_so = |die| stdout(&format!("show --heat landings --die {die}")).contains("or trapped");
    assert!(says_so("2d6") && !says_so("d6"));
    // The odd squares would trap, but no piece comes to one.
    assert!(!says_so("2,4,6 --board blank --size 20"));
    // Every roll from here is past the goal.
    assert!(!stdout("report --die 2d6 --start 99 --games 0").contains("most landed on"));
}

#[test]
fn the_shares_of_a_race_are_its_own() {
    // From numpy, weighting each turn by the chance that no other player has won. Alone they are 5.0% and 14.5%.
    let drawn = texts(&stdout("plot ladders --players 4"));
    assert!(["8.7%", "7.3%"].iter().all(|share| drawn.contains(&share.to_string())), "{drawn:?}");
}

#[test]
fn a_chart_warns_of_a_flag_that_it_does_not_use() {
    for (flags, unused) in [
        ("chutes --players 2 --games 50", "--games"),
        ("cumulative --bins 5", "--bins"),
        ("turns --games 0 --bins 5", "--bins"),
        ("effects --players 3", "--players"),
    ] {
        let said = run(&format!("plot {flags} --board tiny")).stderr;
        assert_eq!(said, format!("warning: {unused} has no effect on this chart\n"));
    }
    assert_eq!(run("plot turns --games 50 --bins 5 --players 2 --board tiny").stderr, "");
}

#[test]
fn a_comparison_is_drawn_in_the_unit_of_its_table() {
    let drawn = |flags: &str| {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("chart.svg");
        stdout(&format!("compare {flags} -o '{}'", file.display()));
        texts(&std::fs::read_to_string(file).unwrap())
    };
    // Every game lasts ten rounds, so the fourth player's last turn would be the 40th.
    let races = drawn("--board blank --size 10 --die 1 --vary players 2 4");
    assert!(races.contains(&"40".into()), "{races:?}");
    let bars = drawn("--vary without 1 4 9 21 28 36 51");
    for words in ["Mean turns of one player alone", "28", "The mean length, varying without"] {
        assert!(bars.contains(&words.into()), "{words}: {bars:?}");
    }
}
