//! The floating-point figures against the fractions.

use approx::{assert_abs_diff_eq, assert_relative_eq};
use chutes::{Analysis, Game};
use dashu_ratio::RBig;
use proptest::prelude::*;

use crate::games::{
    analysis, analysis_with, any_game, any_hard_game, game, nearly_unwinnable, seeded, without,
};

fn with_fractions(game: &Game) -> Analysis {
    analysis_with(game, |options| (options.exact, options.at_least) = (true, vec![30]))
}

fn assert_close(float: Option<f64>, fraction: Option<&String>) {
    let exact = fraction.map(|text| text.parse::<RBig>().unwrap());
    assert_eq!(exact.as_ref().map(RBig::to_string).as_ref(), fraction, "not in lowest terms");
    assert_eq!(float.is_some(), exact.is_some());
    assert_relative_eq!(
        float.unwrap_or(0.0),
        exact.map_or(0.0, |exact| exact.to_f64().value()),
        max_relative = 1e-12,
        epsilon = 0.0
    );
}

fn assert_floats_match_fractions(game: &Game) {
    let analysis = with_fractions(game);
    let (turns, exact) = (&analysis.turns, analysis.exact.as_ref().unwrap());
    assert_close(Some(analysis.finish_probability), Some(&exact.finish_probability));
    assert_close(turns.mean, exact.mean.as_ref());
    assert_close(turns.std_dev.map(|spread| spread * spread), exact.variance.as_ref());
    assert_close(turns.min_probability, exact.min_probability.as_ref());
    assert_close(Some(turns.at_most[&10]), exact.at_most.get(&10));
    assert_close(Some(turns.at_least[&30]), exact.at_least.get(&30));
    for (stats, exact) in analysis
        .chutes
        .iter()
        .chain(&analysis.ladders)
        .zip(exact.chutes.iter().chain(&exact.ladders))
    {
        assert_close(Some(stats.expected_uses), Some(&exact.expected_uses));
        assert_close(Some(stats.use_probability), Some(&exact.use_probability));
    }
    assert!(turns.distribution.iter().all(|chance| (0.0..=1.0).contains(chance)));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn on_random_games(game in any_game()) {
        assert_floats_match_fractions(&game);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn on_nearly_unwinnable_games(game in any_hard_game()) {
        assert_floats_match_fractions(&game);
    }
}

#[test]
fn where_games_are_all_about_equally_long() {
    assert_floats_match_fractions(&game(1000, [], "d6"));
    assert_floats_match_fractions(&game(60, [], "1:1000000000,2:1"));
}

#[test]
fn effects_keep_their_bound_where_a_rank_one_update_would_cancel() {
    let hard = nearly_unwinnable(250);
    let mean =
        |game: &Game| with_fractions(game).exact.unwrap().mean.unwrap().parse::<RBig>().unwrap();
    let (with, exact) = (mean(&hard), analysis(&hard));
    for stats in exact.chutes.iter().step_by(67) {
        let effect = (&with - mean(&without(&hard, stats.jump.from))).to_f64().value();
        assert_abs_diff_eq!(
            stats.effect.unwrap(),
            effect,
            epsilon = 1e-12 * exact.turns.mean.unwrap()
        );
    }
}

/// Enough long jumps that the elimination batches its updates.
#[test]
fn a_board_with_a_wide_front_agrees_with_a_dense_inverse() {
    let wide = game(701, (1..350).map(|index| (2 * index, 2 * (index * 151 % 350) + 1)), "d6");
    let mean_and_visits = |game: &Game| {
        let transient = chutes::transition_matrix(game).unwrap().remove_row(701).remove_column(701);
        let visits = (chutes::DMatrix::identity(701, 701) - transient).try_inverse().unwrap();
        (visits.row(0).sum(), visits)
    };
    let ((mean, visits), exact) = (mean_and_visits(&wide), analysis(&wide));
    for (stats, row) in exact.squares.iter().zip(visits.row_iter()) {
        assert_relative_eq!(stats.turns_left.unwrap(), row.sum(), max_relative = 1e-10);
    }
    for stats in exact.chutes.iter().chain(&exact.ladders) {
        let [from, to] = [stats.jump.from, stats.jump.to].map(|square| square.number() as usize);
        let uses = |start: usize| {
            visits.row(start).columns_range(from.saturating_sub(6)..from).sum() / 6.0
        };
        assert_relative_eq!(stats.expected_uses, uses(0), max_relative = 1e-10);
        assert_relative_eq!(
            stats.use_probability,
            uses(0) / (1.0 + uses(to)),
            max_relative = 1e-10
        );
    }
    let chute = exact.chutes[40];
    assert_abs_diff_eq!(
        chute.effect.unwrap(),
        mean - mean_and_visits(&without(&wide, chute.jump.from)).0,
        epsilon = 1e-10 * mean
    );
}

/// Seventeen sixes fall one short of 103, and eighteen rolls fall short only with six fives or more.
#[test]
fn a_nearly_certain_length_keeps_the_digits_of_its_spread() {
    let five: f64 = 1.0 / 1_000_001.0;
    let ways = [(6, 18_564.0), (7, 31_824.0), (8, 43_758.0), (9, 48_620.0)];
    let late: f64 = ways
        .iter()
        .map(|&(fives, ways)| ways * five.powi(fives) * (1.0 - five).powi(18 - fives))
        .sum();
    for method in ["matrix", "sparse"] {
        let line = format!(
            "analyze --board blank --size 103 --die 6:1000000,5:1 --overshoot win --method {method}"
        );
        let spread = crate::running::json(&line)["turns"]["std_dev"].as_f64().unwrap();
        assert!((spread / late.sqrt() - 1.0).abs() < 1e-12, "{spread}");
    }
}

/// With more faces than squares, each turn wins by one face in all, wherever the piece stands.
#[test]
fn a_large_die_gives_the_geometric_distribution() {
    for (rules, each_turn) in [("", 1.0 / 200.0), ("--roll-again 200", 1.0 / 199.0_f64)] {
        let line = format!(
            "analyze --board blank --size 150 --die d200 --jump 90:20 --method sparse {rules}"
        );
        let analysis = crate::running::json(&line);
        for turn in [1, 2, 50, 3000] {
            let chance = analysis["turns"]["distribution"][turn].as_f64().unwrap();
            assert!(
                (chance / each_turn / (1.0 - each_turn).powi(turn as i32 - 1) - 1.0).abs() < 1e-11
            );
        }
    }
}

#[test]
fn a_jump_that_is_all_but_out_of_reach_has_its_true_uses() {
    let analysis = crate::running::json(
        "analyze --board blank --die d1 --start 10 --special '11:1/2 to 10' \
         --special '12..89:999/1000 to 100' --jump 90:5 --jump 7:9",
    );
    // The piece must stay on its way 78 times, with one chance in 1,000 each.
    let uses = analysis["ladders"][0]["expected_uses"].as_f64().unwrap();
    assert_relative_eq!(uses, 1e-234, max_relative = 1e-12, epsilon = 0.0);
}

#[test]
fn a_turn_of_hundreds_of_rolls_has_its_true_chance() {
    let analysis = crate::running::json(
        "analyze --board blank --size 501 --die 0:9,2:1 --roll-again 2 --at-most 1 \
         --special '6:1/2 to 4' --jump 400:1 --jump 3:501",
    );
    // It takes 201 twos in a row, and one more for each time that square 6 sends the piece back.
    let expected = 1e-201 * 0.5 / (1.0 - 0.5 * 0.1);
    let chance = analysis["turns"]["at_most"]["1"].as_f64().unwrap();
    assert_relative_eq!(chance, expected, max_relative = 1e-12, epsilon = 0.0);
}
