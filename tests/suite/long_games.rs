//! Games too long to step through, against closed forms.

use approx::assert_relative_eq;
use chutes::{Analysis, Game, Progress, Square, Style};
use serde_json::json;

use crate::games::{analysis, analysis_with, game, nearly_unwinnable};
use crate::requests::ask;
use crate::running::{json, stdout};

/// The piece moves once in `wait` turns, so a game is the sum of `stages` geometric waits.
fn waiting_game(stages: u32, wait: f64) -> Game {
    game(stages, [], &format!("0:{},1:1", wait - 1.0))
}

fn assert_quantiles(exact: &Analysis, survival: impl Fn(f64) -> f64) {
    for (level, turns) in exact.turns.quantiles.iter() {
        assert_relative_eq!(survival(turns.unwrap()), 1.0 - level, max_relative = 1e-9);
    }
}

#[test]
fn a_geometric_game_has_the_closed_form_race() {
    let (wait, chance) = (1e12, 1e-12_f64);
    let exact = analysis_with(&waiting_game(1, wait), |options| {
        (options.players, options.at_least) = (Some(3), vec![100 * wait as u128])
    });
    let survival = |turns: f64| (turns * (-chance).ln_1p()).exp();
    assert_quantiles(&exact, survival);
    assert_relative_eq!(
        exact.turns.at_most[&10],
        10.0 * chance,
        max_relative = 1e-10,
        epsilon = 0.0
    );
    assert_relative_eq!(
        *exact.turns.at_least.values().next().unwrap(),
        survival(100.0 * wait),
        max_relative = 1e-9,
        epsilon = 0.0
    );
    let race = exact.race.unwrap();
    assert_relative_eq!(race.total_turns.mean.unwrap(), wait, max_relative = 1e-11);
    assert_relative_eq!(race.rounds.mean.unwrap(), wait / 3.0, max_relative = 1e-11);
    assert_relative_eq!(race.total_turns.median.unwrap(), wait * 2_f64.ln(), max_relative = 1e-9);
    assert_relative_eq!(race.win_probability[..], [1.0 / 3.0; 3][..], max_relative = 1e-11);
}

#[test]
fn a_chain_that_never_settles_has_the_erlang_figures() {
    let wait = 1e13;
    let two_stages = waiting_game(2, wait);
    let exact = analysis_with(&two_stages, |options| options.players = Some(2));
    assert_quantiles(&exact, |turns| (1.0 + turns / wait) * (-turns / wait).exp());
    // The peak is so flat that the first turn to tie with it is 1.4 millionths earlier.
    assert_relative_eq!(
        exact.turns.mode.unwrap(),
        wait * (1.0 - 2e-12_f64.sqrt()),
        max_relative = 1e-8
    );
    assert_relative_eq!(
        exact.race.unwrap().rounds.mean.unwrap(),
        1.25 * wait,
        max_relative = 1e-10
    );
    let odds =
        chutes::odds(&two_stages, &[Square::new(0), Square::new(1)], &Progress::default()).unwrap();
    assert_relative_eq!(odds.win_probability[..], [0.25, 0.75][..], max_relative = 1e-10);
}

#[test]
fn a_long_periodic_game_keeps_its_phase() {
    // A piece goes 0, 1, 0, 1, …, and only from 1 can a rare 3 win; from 0 it also leads to 1.
    let wait = 1e12;
    let periodic = game(4, [(2, 0), (3, 1)], &format!("1:{},3:1", wait - 1.0));
    let exact = analysis_with(&periodic, |options| options.players = Some(2));
    assert_relative_eq!(exact.turns.mean.unwrap(), 2.0 * wait, max_relative = 1e-12);
    assert_quantiles(&exact, |turns| (-turns / 2.0 / wait).exp());
    assert!(exact.turns.quantiles.iter().all(|(_, turns)| turns.unwrap() % 2.0 == 0.0));
    assert_eq!(exact.turns.mode, Some(2.0));
    let race = exact.race.unwrap();
    assert_relative_eq!(race.win_probability[..], [0.5, 0.5][..], max_relative = 1e-10);
    assert_relative_eq!(race.rounds.mean.unwrap(), wait, max_relative = 1e-10);
}

#[test]
fn nearly_periodic_races_are_summed_over_whole_periods() {
    // The piece circles 99 squares, and only a rare 2 from the last of them wins.
    let circling =
        analysis_with(&game(100, [(99, 0)], "1:100000,2:1"), |options| options.players = Some(1));
    assert_relative_eq!(
        circling.race.unwrap().rounds.mean.unwrap(),
        circling.turns.mean.unwrap(),
        max_relative = 1e-9
    );
    // Laps of 4 and 6 turns, each with the same tiny chance, win in the ratio 6 to 4.
    let two_loops = game(30, [(4, 0), (5, 30), (29, 23)], "1:1000000000000,2:1");
    let odds =
        chutes::odds(&two_loops, &[Square::new(0), Square::new(23)], &Progress::default()).unwrap();
    assert_relative_eq!(odds.win_probability[..], [0.6, 0.4][..], max_relative = 1e-9);
}

#[test]
fn a_race_that_cannot_be_summed_is_left_out_with_a_warning() {
    let exact = analysis_with(&game(600, [(599, 0)], "1:1000000000,2:1"), |options| {
        options.players = Some(2)
    });
    let race = exact.race.unwrap();
    assert!(race.win_probability[0].is_nan() && race.rounds.mean.is_none());
    assert!(
        exact.warnings.iter().any(|warning| warning.to_string().contains("too long to follow"))
    );
    let compared = json(
        "compare --board blank --size 600 --jump 599:0 --die 1:1000000000,2:1 --vary players 2",
    );
    assert!(compared["variants"][0]["warnings"].to_string().contains("too long to follow"));
}

#[test]
fn two_hard_halves_do_not_pass_for_one() {
    // A coin sends the piece into a stretch that needs 60 twos in a row, or one that needs 61.
    let stretch = |first: u32, twos: u32| (0..twos).map(move |step| (first + 2 * step + 1, first));
    let jumps =
        [(1, 10), (2, 200), (130, 322)].into_iter().chain(stretch(10, 60)).chain(stretch(200, 61));
    let (quick, slow) = (2_f64.powi(61), 2_f64.powi(62));
    assert_quantiles(&analysis(&game(322, jumps, "d2")), |turns| {
        ((-turns / quick).exp() + (-turns / slow).exp()) / 2.0
    });
}

#[test]
fn a_one_faced_die_leaves_nothing_to_chance() {
    let exact = analysis_with(&game(30, [], "3:1"), |options| {
        (options.players, options.at_least) = (Some(3), vec![10, 11])
    });
    assert_eq!(
        (exact.turns.min, exact.turns.max, exact.turns.mode),
        (Some(10), Some(10), Some(10.0))
    );
    assert_eq!(exact.turns.at_least.values().collect::<Vec<_>>(), [&1.0, &0.0]);
    let race = exact.race.unwrap();
    assert_eq!((race.win_probability, race.total_turns.mean), (vec![1.0, 0.0, 0.0], Some(28.0)));
    assert!(exact.warnings.is_empty());
}

#[test]
fn the_longest_game_counts_turns_and_not_rolls() {
    let mut rules = chutes::Rules::default();
    (rules.die, rules.roll_again) = ("1,6".parse().unwrap(), vec![6]);
    // A six may be rolled for ever near the goal, but each turn ends with a 1.
    assert_eq!(analysis(&crate::games::with_rules(20, [], rules).unwrap()).turns.max, Some(20));
}

#[test]
fn a_mean_beyond_a_double_is_reported_as_such() {
    // n twos in a row take 2^(n + 1) − 2 turns, and 2^1101 is 2.7166e331.
    let exact = analysis(&game(2200, (0..1100).map(|step| (2 * step + 1, 0)), "d2"));
    assert_eq!((exact.finish_probability, exact.turns.mean), (1.0, Some(f64::INFINITY)));
    assert_relative_eq!(exact.chutes[0].share.unwrap(), 0.5, max_relative = 1e-12);
    assert_relative_eq!(exact.chutes[1099].use_probability, 0.5, max_relative = 1e-12);
    let text = exact.to_text(Style::Plain);
    assert!(
        text.starts_with("A game takes about 2.72e331 turns") && !text.contains("cannot"),
        "{text}"
    );
    assert!(
        exact
            .warnings
            .iter()
            .any(|warning| warning.to_string().contains("the mean is about 2.72e331"))
    );
}

#[test]
fn chances_below_a_double_are_reported_as_such() {
    // 500 sixes in a row: 6^-500 is 8.40e-390.
    let exact = analysis_with(&game(3000, [], "d6"), |options| options.at_least = vec![100_000]);
    let said: Vec<String> = exact.warnings.iter().map(ToString::to_string).collect();
    assert!(
        said.iter().any(|warning| warning.contains("fewest turns is about 8.40e-390")),
        "{said:?}"
    );
    assert!(
        said.iter().any(|warning| warning.contains("100000 turns or more is below 1e-307")),
        "{said:?}"
    );
}

#[test]
fn an_endless_simulation_is_refused_and_a_cut_off_one_agrees() {
    let (hard, mut options) = (nearly_unwinnable(100), chutes::SimulationOptions::default());
    let refusal = chutes::simulate(&hard, &options).unwrap_err().to_string();
    assert!(refusal.contains("3.39e12") && refusal.contains("the max_turns option"), "{refusal}");
    (options.max_turns, options.seed) = (Some(50), 1);
    let simulation = chutes::simulate(&hard, &options).unwrap();
    assert!(simulation.check.agrees && simulation.unfinished == 10_000);
}

#[test]
fn a_level_that_the_chance_only_tends_to_is_no_quantile() {
    // From 2, a 2 wins, a 1 is trapped on 3, and a 0 waits: P(turns ≤ t) = (1 − 3⁻ᵗ) / 2.
    let flags = "analyze --board blank --size 4 --start 2 --special '3:wait 2' --players 2";
    let neared = json(&format!("{flags} --die 0,1,2"));
    assert_eq!(neared["turns"]["quantiles"]["0.25"], 1);
    assert!(neared["turns"]["median"].is_null());
    // One of two finishes with chance 3/4, and both with 1/4.
    assert!(neared["race"]["rounds"]["quantiles"]["0.75"].is_null());
    assert!(neared["race"]["all_finish"]["rounds"]["quantiles"]["0.25"].is_null());
    // What is left soon underflows.
    assert!(json(&format!("{flags} --die 0:1,1:200,2:200"))["turns"]["median"].is_null());
    // With no 0, half of games end on their first turn.
    let reached = json(&format!("{flags} --die 1,2"));
    assert_eq!(reached["turns"]["median"], 1);
    assert_eq!(reached["race"]["total_turns"]["quantiles"]["0.75"], 2);
    assert_eq!(reached["race"]["all_finish"]["total_turns"]["quantiles"]["0.25"], 2);
    // Half of these games end, and all of those within 147 turns, though few take so long.
    let fork = "--die 1,2 --overshoot win --jump 1:4 --special '2:wait 1' --special '3:back 1'";
    let long = json(&format!("analyze --board blank --size 150 {fork}"));
    assert!(long["turns"]["median"].as_u64().is_some_and(|median| median <= 147));

    // A `hold` square that no one comes to gives the same game to the joint solver.
    let meeting = |die: &str| json(&format!("{flags} --die {die} --special 1:hold"))["race"].take();
    assert!(meeting("0,1,2")["rounds"]["quantiles"]["0.75"].is_null());
    // These games can end only in odd rounds, so they have no geometric tail.
    assert!(meeting("1,2,miss")["rounds"]["quantiles"]["0.75"].is_null());
    assert_eq!(meeting("1,2")["rounds"]["quantiles"]["0.75"], 1);
}

#[test]
fn pieces_that_meet_have_quantiles_however_long_their_game() {
    // They never leave square 0 but to win, so a round ends the game with chance 2e-15.
    let flags = "--board blank --size 2 --die 2:1,0:999999999999999 --on-meet bump --players 2";
    let rounds = json(&format!("analyze {flags}"))["race"]["rounds"].take();
    for level in [0.5, 0.75, 0.99_f64] {
        let quantile = rounds["quantiles"][level.to_string()].as_f64().unwrap();
        assert_relative_eq!(quantile, -(1.0 - level).ln() / 2e-15, max_relative = 1e-9);
    }
}

#[test]
fn a_share_that_the_games_cut_off_leave_in_doubt_is_not_given() {
    let turns = |limit: &str| {
        let thresholds = "--at-most 10 --at-most 11 --at-least 11 --at-least 12 --at-least 2000";
        json(&format!("simulate --board mini --games 1000 --seed 1 {thresholds} {limit}"))["turns"]
            .take()
    };
    let cut = turns("--max-turns 10");
    assert!(cut["at_most"]["11"].is_null() && cut["at_least"]["12"].is_null());
    let shares =
        [&cut["at_most"]["10"], &cut["at_least"]["11"]].map(|share| share.as_f64().unwrap());
    assert_relative_eq!(shares[0] + shares[1], 1.0);
    let text = stdout("simulate --max-turns 20 --seed 1");
    let simulated = |label: &str| {
        let row = text.lines().find(|row| row.starts_with(label)).unwrap();
        row.split_whitespace().nth(1).unwrap()
    };
    assert!(simulated("11–20").ends_with('%') && simulated("21–30") == "–", "{text}");
    // With this limit every game ends.
    assert!(turns("--max-turns 1000")["at_least"]["2000"].as_f64() == Some(0.0));
}

#[test]
fn a_comparison_makes_up_no_figure_past_a_doubles_range() {
    // Each chute to 1 takes half of the pieces that have come so far, or more.
    let chutes: String = (10..5990).step_by(2).map(|from| format!("--jump {from}:1 ")).collect();
    let line =
        format!("compare --board blank --size 6000 --die d2 {chutes}--vary overshoot stay win");
    assert!(!stdout(&line).contains("shortest"));
    assert!(json(&line)["variants"][0]["warnings"].to_string().contains("beyond the range"));

    // No one wins if all six are trapped, which is far rarer than a double's last digit.
    let rare = "--board blank --size 30 --die 2d6 --jump 29:3 --special '28:1/10000 to 29'";
    let alone = 1.0 - json(&format!("analyze {rare}"))["finish_probability"].as_f64().unwrap();
    let text = stdout(&format!("compare {rare} --vary players 1 6"));
    assert!(text.contains(&format!("{:.2e}", alone.powi(6))), "{text}");
}

#[test]
fn a_rare_race_that_is_very_long_counts_for_its_jumps() {
    // Each player wins at once with chance 5/6. The others take the chute at one steady rate.
    let game = "--board blank --size 40 --die 1,2:5 --opening 2:40 --jump 3:1";
    let all = json(&format!("analyze {game} --special '4..39:9/10 to 1' --players 18"));
    let rate = |uses: &serde_json::Value, turns: &str| {
        uses["chutes"][0]["expected_uses"].as_f64().unwrap() / uses[turns]["mean"].as_f64().unwrap()
    };
    assert_relative_eq!(
        rate(&all["race"], "total_turns"),
        rate(&all, "turns"),
        max_relative = 1e-4
    );
}

/// A piece wins at once, or by a chance p gets stuck. If both do, the race takes four turns and a
/// geometric wait. That is one race in 1e10, and nearly all of the variance.
#[test]
fn a_rare_long_race_counts_in_the_spread() {
    let (stuck, wait) = (1e-5, 1e6_f64);
    let game = json!({"board": "blank", "size": 3, "rules": {"die": "d1"},
        "special": {"1": "99999/100000 to 3", "2": "999999/1000000 back 1"}});
    let answer = ask(json!({"command": "compare", "game": game, "vary": [["players", [2]]]}));
    let turns = &answer["result"]["variants"][0]["race"]["total_turns"];
    let second_wins = stuck * (1.0 - stuck);
    let beyond_one = second_wins + stuck * stuck * (3.0 + wait);
    let square = second_wins + stuck * stuck * ((3.0 + wait).powi(2) + wait * (wait - 1.0));
    assert_relative_eq!(turns["mean"].as_f64().unwrap(), 1.0 + beyond_one, max_relative = 1e-12);
    let spread = (square - beyond_one * beyond_one).sqrt();
    assert_relative_eq!(turns["std_dev"].as_f64().unwrap(), spread, max_relative = 1e-9);
}

#[test]
fn a_geometric_race_has_its_spread_whether_or_not_pieces_meet() {
    let flags = "--board blank --size 1 --die 0:9999999,1:1 --players 3 --vary on-meet share block";
    let compared = json(&format!("compare {flags}"));
    for variant in [0, 1] {
        let spread = compared["variants"][variant]["race"]["total_turns"]["std_dev"].as_f64();
        assert_relative_eq!(spread.unwrap(), (1e7_f64 * (1e7 - 1.0)).sqrt(), max_relative = 1e-8);
    }
}
