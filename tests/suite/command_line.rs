//! Exit statuses, messages, help and files.

use std::process::{Command, Stdio};

use crate::running::{fed, json, run, stdout, words};

#[test]
fn bad_input_is_refused_with_its_status_and_cause() {
    let refusals = [
        ("analyze --board clasic", 1, "did you mean `classic`"),
        ("analyze --board missing.csv", 1, "missing.csv"),
        ("analyze --jump 5:150", 1, "past the goal, 100"),
        ("analyze --jump 5:150", 1, "with --size"),
        ("analyze --size 50", 1, "not fit a board of 50 squares"),
        ("analyze --start x", 2, "number of a square"),
        ("analyze --roll-again six", 2, "like 6 or 1,6"),
        ("analyze --jump 16:20", 1, "square 16"),
        ("analyze --without 17", 1, "square 17"),
        ("analyze --start 100", 1, "before the goal"),
        ("analyze --die 1:-1,2:3", 1, "negative"),
        ("analyze --die 1:0,2:0", 1, "all zero"),
        ("analyze --die 1:1/0", 1, "zero"),
        ("analyze --die d0", 1, "at least one side"),
        ("analyze --die banana", 1, "not a die"),
        ("analyze --die d2 --roll-again 1,2", 1, "never end"),
        ("analyze --enter-on 7", 1, "never rolls"),
        ("analyze --size tenxten", 2, "10x10"),
        ("analyze --overshoot loop", 2, "bounce"),
        ("analyze --players 0", 2, "at least one player"),
        ("analyze --seconds-per-turn nan", 2, "positive"),
        ("simulate --games 0", 2, "at least one game"),
        ("simulate --games 1.5", 2, "whole number"),
        ("simulate --games 10.000", 2, "10000 or 10"),
        ("analyze --at-most 1.000", 2, "1000 or 1"),
        ("design --jumps 5 --finish-by 1.000:0.9", 2, "like 50:0.95"),
        ("analyze --die 2d6 --roll-again 6,6", 2, "named twice"),
        ("analyze --die 2d6 --enter-on 6,6", 2, "named twice"),
        ("analyze --die 2d6 --special '7:wait 6,6'", 1, "named twice"),
        ("odds --at 5,101", 2, "101"),
        ("odds --at 5,100", 2, "already won"),
        ("play --players 3 --names A,B", 2, "2 names"),
        ("show -o board.gif", 2, ".svg, .png or .pdf"),
        ("show --style lines", 2, "--style is for a picture"),
        ("show --font src/draw/picture/font/DejaVuSans.ttf", 2, "--font is for a picture"),
        ("show --heat warm", 2, "turns-left"),
        ("export board -o board.csv", 2, ".toml"),
        ("report -o no-such-folder/report.html", 1, "no folder"),
        ("design --jumps 51 --mean 40", 2, "room for 50"),
        ("design --jumps 5 --mean 0.5", 2, "at least 1 turn"),
        ("design --board classic --jumps 5 --mean 30", 2, "--edits"),
    ];
    for (line, status, cause) in refusals {
        let run = run(line);
        assert!(
            run.status == status && run.stdout.is_empty() && run.stderr.contains(cause),
            "{line}: {} {}",
            run.status,
            run.stderr
        );
    }
}

#[test]
fn words_that_could_be_taken_two_ways_are_spelt_out() {
    assert!(run("analyze --special '7:wait 2'").stdout.contains("7: roll 2 to leave"));
    assert!(run("analyze --die 1:6").stderr.contains("always rolls 1; for 6 sides, write d6"));
    assert!(run("analyze --die 6").stderr.contains("always rolls 6; for 6 sides, write d6"));
}

#[test]
fn flags_override_the_board_and_removals_come_first() {
    let moved = json("analyze --jump 48:26 --jump 16:6 --without 47 --without 16");
    assert_eq!(moved["turns"]["mean"], json("analyze --board classic-48")["turns"]["mean"]);
    assert_eq!(json("analyze --board textbook --start 0")["rules"]["start"], 0);
    assert_eq!(json("simulate --games 1_000")["games"], json("simulate --games 1e3")["games"]);
    let weighted = json("analyze --die 1:0.5,2:1/4,2:1/4,3:1,4:0");
    assert_eq!(weighted["turns"]["mean"], json("analyze --die 1,2,3,3")["turns"]["mean"]);
}

#[test]
fn the_seed_that_is_shown_gives_the_same_games() {
    let first = json("simulate --games 100");
    assert_eq!(json(&format!("simulate --games 100 --seed {}", first["seed"])), first);
}

#[test]
fn version_and_completions_work() {
    assert_eq!(stdout("--version"), format!("chutes {}\n", env!("CARGO_PKG_VERSION")));
    assert!(stdout("completions bash").contains("--three-in-a-row"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chutes"));
    let mut child = command
        .args(words("export matrix --board blank --size 400"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_closed_pipe_does_not_lose_the_chart_of_a_comparison() {
    let folder = tempfile::tempdir().unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_chutes"));
    command.current_dir(folder.path()).args(words("compare --vary die d4 d6 -o chart.svg"));
    assert!(command.stdout(writer).status().unwrap().success());
    assert!(folder.path().join("chart.svg").exists());
}

#[test]
fn each_commands_help_opens_as_the_list_of_commands_describes_it() {
    let list = stdout("--help");
    for command in ["analyze", "simulate", "serve", "show", "plot", "report", "export"] {
        let help = stdout(&format!("{command} --help"));
        let opening: Vec<&str> = help.split(' ').take(4).collect();
        let listed = list.lines().find(|line| line.trim_start().starts_with(command)).unwrap();
        assert!(listed.contains(&opening.join(" ")), "{help}");
    }
}

#[test]
fn a_smaller_size_lists_all_that_it_would_cut_off() {
    let board = "size: 30\n3 -> 25\n20 -> 4\n9 -> 2\n22: miss a turn";
    let refusal = fed("analyze --board - --size 20", board).stderr;
    assert!(refusal.trim_end().ends_with("--without 3,20,22"), "{refusal}");
    assert_eq!(fed("analyze --board - --size 20 --without 3,20,22", board).status, 0);
}

#[test]
fn a_sentence_says_what_it_is_limited_to() {
    for (line, said) in [
        (
            "analyze --board blank --size 12 --or-die 4,5 --overshoot win",
            "quickest play, the longest",
        ),
        ("analyze --board tiny --players 2 --exact", "lowest terms, for one player alone"),
        ("plot chutes --board mini --die 2d6 --players 2 --games 0 -o -", "wins or no one can"),
        ("odds --head-start 1/2 --start 1", "so the start, square 1, was"),
    ] {
        assert!(stdout(line).contains(said), "{line}");
    }
}
