//! What holds on every board under every mix of rules.

use approx::{assert_abs_diff_eq, assert_relative_eq};
use chutes::{Play, Progress, Square};
use proptest::prelude::*;

use crate::games::{analysis, analysis_with, any_game, is_short, seeded, without};
use crate::oracle::{Oracle, can_follow};

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn matrix_rows_sum_to_one_and_match_the_oracle(game in any_game().prop_filter("slow", can_follow)) {
        let matrix = chutes::transition_matrix(&game).unwrap();
        for (from, row) in matrix.row_iter().enumerate() {
            assert_abs_diff_eq!(row.sum(), 1.0, epsilon = 1e-13);
            let mut oracle = Oracle::new(&game, Square::new(from as u32), u32::MAX);
            oracle.turn();
            for (to, &chance) in row.iter().enumerate() {
                assert_abs_diff_eq!(chance, oracle.chance_of(|square, _| square == to as u32), epsilon = 1e-13);
            }
        }
    }

    #[test]
    fn the_distribution_has_the_solved_mean_and_spread(game in any_game().prop_filter("long", is_short)) {
        let exact = analysis(&game);
        let moment = |power: i32| (0..).zip(&exact.turns.distribution).map(|(turns, chance)| f64::from(turns).powi(power) * chance).sum::<f64>();
        assert_abs_diff_eq!(moment(0) + exact.turns.tail, exact.finish_probability, epsilon = 1e-12);
        assert_abs_diff_eq!(moment(1), exact.turns.mean_if_finished.unwrap_or(0.0) * exact.finish_probability, epsilon = 1e-6);
        if let Some(spread) = exact.turns.std_dev {
            assert_relative_eq!(moment(2), spread * spread + moment(1) * moment(1), max_relative = 1e-6);
        }
        assert_eq!(exact.traps.is_empty(), exact.turns.mean.is_some());
        for jump in exact.chutes.iter().chain(&exact.ladders) {
            assert!((0.0..=1.0).contains(&jump.use_probability) && jump.use_probability <= jump.expected_uses);
        }
    }

    #[test]
    fn every_figure_matches_the_oracle(game in any_game().prop_filter("slow", |game| can_follow(game) && is_short(game))) {
        let exact = analysis(&game);
        let watched = exact.chutes.iter().chain(&exact.ladders).next();
        let mut oracle = Oracle::new(&game, game.rules().start, watched.map_or(u32::MAX, |stats| stats.jump.from.number()));
        let chances: Vec<f64> = exact.turns.distribution[1..].iter().map(|_| oracle.turn()).collect();
        for (ours, theirs) in exact.turns.distribution[1..].iter().zip(&chances) {
            assert_relative_eq!(ours, theirs, max_relative = 1e-11, epsilon = 1e-35);
        }
        if let Some(min) = exact.turns.min.filter(|&min| min as usize <= chances.len()) {
            assert!(chances[..min as usize - 1].iter().all(|&chance| chance == 0.0));
            assert_relative_eq!(exact.turns.min_probability.unwrap(), chances[min as usize - 1], max_relative = 1e-11, epsilon = 1e-35);
        }
        if let Some(rolls) = exact.rolls.mean {
            assert_relative_eq!(rolls, oracle.rolls, max_relative = 1e-6);
            for stats in &exact.squares {
                assert_abs_diff_eq!(stats.expected_landings, oracle.landings.get(&stats.square.number()).copied().unwrap_or(0.0), epsilon = 1e-6);
            }
            if let Some(stats) = watched {
                assert_abs_diff_eq!(stats.expected_uses, oracle.uses, epsilon = 1e-6);
                assert_abs_diff_eq!(stats.use_probability, oracle.chance_of(|_, used| used), epsilon = 1e-9);
            }
        }
    }

    #[test]
    fn effects_equal_solving_each_board_afresh(game in any_game()) {
        let exact = analysis(&game);
        for stats in exact.chutes.iter().chain(&exact.ladders) {
            match exact.turns.mean.zip(analysis(&without(&game, stats.jump)).turns.mean) {
                Some((with, without)) => assert_abs_diff_eq!(stats.effect.unwrap(), with - without, epsilon = 1e-12 * with.max(without)),
                None => assert_eq!(stats.effect, None),
            }
        }
    }

    #[test]
    fn the_shortest_game_can_be_played(game in any_game()) {
        let exact = analysis(&game);
        let mut play = Play::new(&game, 1, 0).unwrap();
        exact.shortest_game.iter().flat_map(|shortest| &shortest.rolls).for_each(|&roll| _ = play.play_roll(roll).unwrap());
        assert_eq!(play.winner().map(|_| play.turns()), exact.turns.min);
        assert_eq!(exact.turns.min.is_none(), play.is_stuck());
    }

    #[test]
    fn odds_from_the_start_are_the_race(game in any_game().prop_filter("long", is_short), players in 1..5_usize) {
        let exact = analysis_with(&game, |options| options.players = Some(players));
        let odds = chutes::odds(&game, &vec![game.rules().start; players], &Progress::default()).unwrap();
        let race = exact.race.unwrap();
        assert_relative_eq!(odds.win_probability[..], race.win_probability[..], max_relative = 1e-12);
        let someone_wins = 1.0 - (1.0 - exact.finish_probability).powi(players as i32);
        assert_abs_diff_eq!(race.win_probability.iter().sum::<f64>(), someone_wins, epsilon = 1e-12);
    }
}
