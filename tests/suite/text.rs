//! What people read.

use crate::running::{command, run, stdout};

const PAGES: [(&str, &str); 12] = [
    ("analyze", "analyze"),
    (
        "analyze_family",
        "analyze --board mini --players 3 --seconds-per-turn 10 --roll-again 6 --three-in-a-row undo",
    ),
    ("analyze_trapped", "analyze --board mini --die 2d6 --players 2"),
    ("analyze_unwinnable", "analyze --board blank --size 7 --die 2"),
    ("analyze_exact", "analyze --board blank --size 10 --jump 9:1 --exact"),
    ("simulate", "simulate --board mini --seed 1 --players 2"),
    ("play", "play --seed 1 --rolls 1,6,6,1,4,6,5,1,2"),
    (
        "play_special",
        "play --board blank --size 20 --players 2 --seed 1 --enter-on 1,6 --special 6:hold \
         --special '7:wait 2' --special '9:back 1 and miss' --special '10:1/2 to 16' \
         --special 12:repeat --rolls 3,6,1,5,1,3,2,2,2",
    ),
    (
        "show_special",
        "show --board blank --size 20 --special 3:again --special '4:forward 3 and again' \
         --special '5:back 2 and miss' --special '6:1/2 to 16' --special '8:wait 6' \
         --special '9:wait 1,2,3' --special '10:to 2' --special 11:repeat --special 12:hold",
    ),
    ("odds", "odds --at 65,81"),
    ("show", "show --board textbook"),
    ("boards", "boards"),
];

#[test]
fn pages_are_as_reviewed() {
    for (name, line) in PAGES {
        insta::assert_snapshot!(name, stdout(line));
    }
}

#[test]
fn every_page_fits_eighty_columns_and_has_no_colour_in_a_pipe() {
    let more = [
        "show --board blank --size 20x20 --jump 399:120",
        "show --heat after:3",
        "analyze --exact --players 16",
        "simulate --games 3e6",
        "design --help",
    ];
    for line in PAGES.map(|page| page.1).into_iter().chain(more) {
        let text = stdout(line);
        assert!(
            text.lines().all(|row| row.chars().count() <= 80) && !text.contains('\x1b'),
            "{line}:\n{text}"
        );
    }
}

#[test]
fn no_color_wins_over_forced_colour() {
    let is_coloured = |no_color| {
        command()
            .arg("analyze")
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color)
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert!(is_coloured("") && !is_coloured("1"));
}

#[test]
fn every_output_states_the_rules_in_force() {
    for line in [
        "analyze",
        "simulate",
        "odds --at 1,2",
        "play --rolls 1",
        "show",
        "show -o -",
        "plot turns",
        "report",
        "export prism",
        "export matrix",
    ] {
        let run = run(&format!("{line} --overshoot bounce"));
        assert!((run.stdout + &run.stderr).contains("a roll past 100 bounces back"), "{line}");
    }
}

#[test]
fn every_figure_says_whose_it_is() {
    const ALONE: &str = "one player alone";
    const UNTIL: &str = "until someone wins";
    for (line, phrases) in [
        ("analyze --players 3", &[UNTIL, ALONE][..]),
        (
            "simulate --games 50 --players 3",
            &["50 races of 3 players", "50 one-player games", UNTIL, ALONE],
        ),
        ("odds --at 1,2,3", &[UNTIL]),
        ("compare --vary players 2 3", &[UNTIL]),
        ("design --players 3 --mean 3 --edits 1 --seed 1", &[UNTIL]),
        ("show --heat landings", &[ALONE]),
        ("show --heat turns-left -o -", &[ALONE]),
        ("show --heat after:2 -o -", &[ALONE]),
        ("plot turns --games 0 --players 3", &[UNTIL]),
        ("plot cumulative --games 0 --players 3", &["someone has won"]),
        ("plot chutes --games 0", &[ALONE]),
        ("plot chutes --players 3", &[UNTIL]),
        ("plot chutes --games 0 --players 2 --on-meet bump", &[UNTIL]),
        ("plot effects --games 0 --players 3", &[ALONE]),
        ("show --heat after:2 --or-die d3 -o -", &["leaves out the goal", "quickest."]),
        ("show --heat turns-left --special 4:miss", &["no turn to miss"]),
        (
            "simulate --games 50 --max-turns 4 --seed 1",
            &["Mean, if finished", "Median, of all games"],
        ),
        ("explain", &[ALONE]),
        ("export squares", &[ALONE]),
        ("export prism", &[ALONE]),
    ] {
        let run = run(&format!("{line} --board tiny"));
        let said = (run.stdout + &run.stderr).replace('\n', " ");
        assert!(phrases.iter().all(|phrase| said.contains(phrase)), "{line}:\n{said}");
    }
}

#[test]
fn no_one_is_said_to_roll_a_spinner_or_a_card() {
    for (line, phrase) in [
        ("analyze --board hi-ho", "as by spinning"),
        ("analyze --board hi-ho --roll-again 4", "some spins grant another"),
        ("analyze --board hi-ho --or-die d6", "always uses the spinner"),
        ("analyze --board candy-land", "as by drawing"),
        ("odds --board candy-land --at 3,4", "about to draw"),
    ] {
        let said = stdout(line).replace('\n', " ");
        assert!(said.contains(phrase) && !said.contains("rolling"), "{line}:\n{said}");
    }
}
