//! The simulator against the solver, and against itself on other kernels and threads.

use chutes::{Game, SimulationOptions};
use proptest::prelude::*;

use crate::games::{any_game, game, is_short, seeded};
use crate::running::json;

fn simulate(game: &Game, change: impl FnOnce(&mut SimulationOptions)) -> chutes::Simulation {
    let mut options = SimulationOptions::default();
    options.seed = 1;
    change(&mut options);
    chutes::simulate(game, &options).unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_simulator_agrees_with_the_solver(
        game in any_game().prop_filter("long", |game| is_short(game) && crate::oracle::can_follow(game)),
        players in prop::option::of(1..5_usize),
        max_turns in prop::option::weighted(0.3, 1..30_u64),
    ) {
        let simulation = simulate(&game, |options| (options.players, options.max_turns) = (players, max_turns));
        assert!(simulation.check.agrees, "{:#?}", simulation.check);
        assert!(simulation.turns.max.zip(max_turns).is_none_or(|(max, limit)| max <= limit));
        assert_eq!(simulation.turns.histogram.iter().map(|count| count.1).sum::<u64>() + simulation.unfinished, 10_000);
    }
}

/// Between them these have every way of rolling, and both ways of racing pieces that meet.
#[test]
fn each_kind_of_table_agrees_with_the_solver() {
    for flags in [
        "--ladder-chance 1/2 --or-die d4",
        "--chute-chance 0.9 --players 3",
        "--chute-chance 0.997 --or-die d7 --players 2",
        "--board goose --players 2",
        "--board mini --special 7:hold --on-meet block --players 3",
        "--board mini --on-meet bump --optional-ladders --ladder-chance 2/3 --players 2",
        "--on-meet swap --roll-again 6 --chute-chance 0.997 --players 2",
        "--board blank --size 260 --jump 9:200 --on-meet bump --ladder-chance 1/2 --players 2",
    ] {
        let seen = json(&format!("simulate --seed 1 --games 20000 {flags}"));
        let is_checked = !seen["warnings"].to_string().contains("not checked");
        assert!(is_checked && seen["check"]["agrees"] == true, "{flags}: {}", seen["check"]);
    }
}

/// Each roll is a 1, so the turns are the squares and the misses, less the second rolls.
#[test]
fn missed_turns_and_second_rolls_are_counted_alike_by_both_kernels() {
    let game = "--board blank --size 9 --die 1:1 --special '2:miss 100' --special 4,5:again";
    for kernel in ["", "--portable"] {
        let seen = json(&format!("simulate --games 100 {game} {kernel}"));
        assert_eq!(seen["turns"]["histogram"], serde_json::json!([[9 + 100 - 2, 100]]));
    }
}

#[test]
fn games_do_not_depend_on_the_threads_or_on_being_portable() {
    let game = Game::builtin("classic").unwrap();
    let on = |threads, portable| {
        let seen = simulate(&game, |options| {
            options.games = 100_003;
            options.threads = Some(threads);
            options.portable = portable;
        });
        seen.to_json()
    };
    assert_eq!(on(1, true), on(3, false));
}

#[test]
fn races_do_not_depend_on_the_threads() {
    let game = Game::builtin("mini").unwrap();
    let on = |threads| {
        simulate(&game, |options| (options.players, options.threads) = (Some(16), Some(threads)))
            .to_json()
    };
    assert_eq!(on(1), on(5));
}

#[test]
fn a_game_that_ends_on_its_last_allowed_turn_has_finished() {
    let trapped = game(30, [(27, 30), (3, 0)], "3");
    assert_eq!(simulate(&trapped, |_| {}).unfinished, 10_000, "trapped from the start");
    let nine_turns = game(30, [(27, 30)], "3");
    let cut_at = |turns| simulate(&nine_turns, |options| options.max_turns = Some(turns));
    assert_eq!((cut_at(9).unfinished, cut_at(9).ladders[0].uses), (0, 10_000));
    assert_eq!((cut_at(8).unfinished, cut_at(8).ladders[0].uses), (10_000, 0));
}

#[test]
fn progress_is_reported_up_to_the_whole() {
    let (sender, receiver) = std::sync::mpsc::channel();
    let progress =
        chutes::Progress::new(move |stage, done| _ = sender.send((stage.to_owned(), done)));
    simulate(&Game::builtin("classic").unwrap(), |options| options.progress = progress);
    let reports: Vec<f64> = receiver
        .try_iter()
        .filter(|report| report.0 == "Playing games")
        .map(|report| report.1)
        .collect();
    assert!(reports.contains(&1.0) && reports.iter().any(|&done| done < 0.5));
}

#[test]
fn progress_moves_within_one_long_game() {
    let (sender, receiver) = std::sync::mpsc::channel();
    let progress =
        chutes::Progress::new(move |stage, done| _ = sender.send((stage.to_owned(), done)));
    // It can only win by a 1, which comes once in thirty million rolls.
    simulate(&game(1, [], "1:1,2:29999999"), |options| {
        (options.games, options.progress) = (1, progress)
    });
    let reports: Vec<f64> = receiver
        .try_iter()
        .filter(|report| report.0 == "Playing games")
        .map(|report| report.1)
        .collect();
    assert!(reports.is_sorted() && reports[0] > 0.0 && reports[0] < 0.1, "{reports:?}");
}

#[test]
fn minutes_are_of_all_players_turns_until_someone_wins() {
    // With a `d1` the first of three players wins on the thirteenth turn.
    let line = "simulate --board blank --size 5 --die d1 --seconds-per-turn 30 --games 10";
    assert_eq!(json(line)["minutes"]["median"], 2.5);
    assert_eq!(json(&format!("{line} --players 3"))["minutes"]["mean"], 6.5);
    let text = crate::running::stdout(&format!("{line} --players 3"));
    assert!(text.contains("half of games are won within 7 minutes"), "{text}");
}
