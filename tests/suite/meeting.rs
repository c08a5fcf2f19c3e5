//! Pieces that meet: the joint solver against the oracle, the race formulas and the simulator.

use approx::{assert_abs_diff_eq, assert_relative_eq};
use chutes::{Game, OnMeet, Play, Progress, Race, SimulationOptions, Square, WayOfPlay};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::games::{analysis_with, any_game, any_plain_game, is_short, seeded};
use crate::oracle::{Oracle, Piece, can_follow, chooses_by_square};
use crate::running::{json, run, stdout};

fn race(game: &Game, players: usize) -> Race {
    analysis_with(game, |options| options.players = Some(players)).race.unwrap()
}

fn is_small(game: &Game) -> bool {
    // No figure tells the oracle which die a freed piece takes.
    let has_hold = game.board().special_squares().any(|special| special.1.to_string() == "hold");
    (!has_hold || game.rules().or_die.is_empty())
        && game.board().goal().number() <= 10
        && is_short(game)
        && can_follow(game)
        && chooses_by_square(game)
}

fn any_meeting_game() -> impl Strategy<Value = Game> {
    let rules = select(vec![OnMeet::Share, OnMeet::Bump, OnMeet::Swap, OnMeet::Block]);
    (any_game().prop_filter("large", is_small), rules).prop_map(|(game, on_meet)| {
        let mut rules = game.rules().clone();
        rules.on_meet = on_meet;
        Game::new(game.board().clone(), rules).unwrap()
    })
}

/// The chance of a win on each turn, until next to nothing is left or nothing more is won.
fn wins_by_turn(oracle: &mut Oracle) -> Option<Vec<f64>> {
    let mut wins = Vec::new();
    while wins.len() < 1500 {
        wins.extend((0..60).map(|_| oracle.turn()));
        if wins[wins.len() - 30..].iter().sum::<f64>() < 1e-14 {
            return Some(wins);
        }
    }
    None
}

fn by_seat(wins: &[f64], players: usize) -> Vec<f64> {
    (0..players).map(|seat| wins[seat..].iter().step_by(players).sum()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { max_local_rejects: 1_000_000, ..seeded(80) })]

    #[test]
    fn a_race_matches_the_brute_force_joint_chain(game in any_meeting_game(), players in 2..4_usize) {
        let mut oracle = Oracle::new(&game, vec![Piece::on(game.rules().start.number()); players], u32::MAX);
        let wins = wins_by_turn(&mut oracle);
        prop_assume!(wins.is_some());
        let wins = wins.unwrap();
        let exact = race(&game, players);
        prop_assume!(exact.play != Some(WayOfPlay::ToWin));
        assert_abs_diff_eq!(exact.win_probability[..], by_seat(&wins, players)[..], epsilon = 1e-9);
        assert_abs_diff_eq!(exact.draw_probability, 1.0 - wins.iter().sum::<f64>(), epsilon = 1e-9);
        for (level, turn) in exact.total_turns.quantiles.iter() {
            let reached = (1..=wins.len()).find(|&turn| wins[..turn].iter().sum::<f64>() >= level - 1e-12);
            assert_eq!(turn, reached.map(|turn| turn as f64));
        }
        assert_eq!(exact.total_turns.mean.is_none(), exact.draw_probability > 0.0);
        if let Some(mean) = exact.total_turns.mean {
            let mean_of = |length: &dyn Fn(usize) -> usize| (1..).zip(&wins).map(|(turn, chance)| length(turn) as f64 * chance).sum::<f64>();
            assert_relative_eq!(mean, mean_of(&|turn| turn), max_relative = 1e-9);
            assert_relative_eq!(exact.rounds.mean.unwrap(), mean_of(&|turn| turn.div_ceil(players)), max_relative = 1e-9);
            assert_relative_eq!(exact.meetings, oracle.meetings, max_relative = 1e-9, epsilon = 1e-12);
            for jump in exact.chutes.iter().chain(&exact.ladders) {
                let uses = oracle.uses.get(&jump.jump.from.number()).copied().unwrap_or(0.0);
                assert_relative_eq!(jump.expected_uses, uses, max_relative = 1e-9, epsilon = 1e-12);
            }
        }
    }

    #[test]
    fn odds_match_it_from_any_squares(game in any_meeting_game(), at in prop::collection::vec(0..4_u32, 2..4)) {
        let wins = wins_by_turn(&mut Oracle::new(&game, at.iter().map(|&square| Piece::on(square)).collect(), u32::MAX));
        prop_assume!(wins.is_some());
        let wins = by_seat(&wins.unwrap(), at.len());
        let odds = chutes::odds(&game, &at.into_iter().map(Square::new).collect::<Vec<_>>(), &Progress::default()).unwrap();
        prop_assume!(odds.play != Some(WayOfPlay::ToWin));
        assert_abs_diff_eq!(odds.win_probability[..], wins[..], epsilon = 1e-9);
        assert_abs_diff_eq!(odds.draw_probability, 1.0 - wins.iter().sum::<f64>(), epsilon = 1e-9);
    }

    /// A `hold` square that no roll can reach sends a game through the joint solver and changes nothing.
    #[test]
    fn under_share_the_joint_solver_equals_the_race_formulas(game in any_plain_game().prop_filter("slow", |game| is_short(game) && can_follow(game)), players in 2..4_usize) {
        // Only a ring leads to the `hold` square that calls for the joint solver.
        prop_assume!(game.rules().overshoot != chutes::Overshoot::Wrap);
        let jumps = game.board().jumps().iter().map(|jump| (jump.from.number() + 30, jump.to.number() + 30));
        let mut rules = game.rules().clone();
        rules.start = Square::new(rules.start.number() + 30);
        let apart = crate::games::with_rules(game.board().goal().number() + 30, jumps, rules.clone()).unwrap();
        let board = apart.board().clone().with_special([(Square::new(1), "hold".parse().unwrap())]).unwrap();
        let joint = race(&Game::new(board, rules).unwrap(), players);
        let formulas = race(&apart, players);
        assert_abs_diff_eq!(joint.win_probability[..], formulas.win_probability[..], epsilon = 1e-9);
        assert_abs_diff_eq!(joint.draw_probability, formulas.draw_probability, epsilon = 1e-9);
        assert_relative_eq!(joint.total_turns.mean.unwrap_or(0.0), formulas.total_turns.mean.unwrap_or(0.0), max_relative = 1e-9);
        assert_eq!(joint.rounds.quantiles.iter().collect::<Vec<_>>(), formulas.rounds.quantiles.iter().collect::<Vec<_>>());
        for (joint, formulas) in joint.chutes.iter().chain(&joint.ladders).zip(formulas.chutes.iter().chain(&formulas.ladders)) {
            assert_relative_eq!(joint.expected_uses, formulas.expected_uses, max_relative = 1e-9, epsilon = 1e-13);
        }
    }

    #[test]
    fn simulated_races_agree(game in any_meeting_game(), players in 2..5_usize, max_turns in prop::option::weighted(0.3, 1..30_u64)) {
        let mut options = SimulationOptions::default();
        (options.seed, options.games, options.players, options.max_turns) = (1, 3000, Some(players), max_turns);
        let simulation = chutes::simulate(&game, &options).unwrap();
        prop_assume!(simulation.analysis.race.is_some());
        assert!(simulation.check.agrees, "{:#?}", simulation.check);
    }
}

/// The pieces nearly always roll 2, so in some late rounds almost no game can end.
#[test]
fn a_nearly_periodic_race_gets_no_tail_that_it_lacks() {
    let mean = |hold: &str| {
        let board = "--board blank --size 42 --start 31 --jump 39:41 --jump 40:33";
        let rules = "--die 1:1,2:70000 --overshoot win --players 2";
        json(&format!("analyze {board} {rules} {hold}"))["race"]["total_turns"]["mean"].as_f64()
    };
    // No piece reaches the `hold` square, which only sends the game through the joint solver.
    assert_relative_eq!(mean("--special 1:hold").unwrap(), mean("").unwrap(), max_relative = 1e-9);
}

#[test]
fn play_follows_each_rule_and_tells_of_it() {
    for (rule, squares, words) in [
        ("bump", [5, 0], "bumps B back"),
        ("swap", [5, 2], "swaps B to 2"),
        ("block", [2, 5], "5 is taken by B"),
    ] {
        let mut setup = chutes::Setup::builtin("blank").unwrap();
        setup.rules_mut().on_meet = rule.parse().unwrap();
        let mut play = Play::new(&setup.build().unwrap(), 2, 0).unwrap();
        let met = [2, 5, 3].map(|roll| play.play_roll(roll).unwrap().met());
        assert_eq!(
            (play.positions(), met),
            (squares.map(Square::new).to_vec(), [vec![], vec![], vec![2]])
        );
        assert!(
            stdout(&format!("play --board blank --on-meet {rule} --names A,B --rolls 2,5,3"))
                .replace('\n', " ")
                .contains(words)
        );
    }
    let blocked = json("play --on-meet block --players 2 --rolls 4,4");
    assert_eq!(
        (&blocked["moves"][1]["landed"], &blocked["ladder_tally"][1]),
        (&json!(null), &json!(1))
    );
}

/// Each piece rolls 1 and bumps the other, for ever.
#[test]
fn a_draw_stops_play_and_the_simulator() {
    let game = "--board blank --size 5 --die 1:1 --on-meet bump --players 2";
    assert_eq!(json(&format!("analyze {game}"))["race"]["draw_probability"], 1.0);
    assert_eq!(json(&format!("simulate {game} --games 50"))["race"]["unfinished"], 50);
    let record = json(&format!("play {game} --auto"));
    assert_eq!((&record["winner"], &record["turns"]), (&json!(null), &json!(0)));
}

/// Every turn wins by the same chance, so the turns in all are geometric.
#[test]
fn a_very_long_game_is_summed_by_its_tail() {
    let race = &json(
        "analyze --board blank --size 1 --die 0:99999,1:1 --on-meet block --players 2",
    )["race"];
    assert_relative_eq!(race["total_turns"]["mean"].as_f64().unwrap(), 1e5, max_relative = 1e-9);
    assert_eq!(race["total_turns"]["median"], (0.5_f64.ln() / (-1e-5_f64).ln_1p()).ceil());
}

#[test]
fn nothing_treats_pieces_that_meet_as_independent() {
    for command in ["analyze", "plot turns -o never.svg", "report -o never.html"] {
        let refused = run(&format!("{command} --players 6 --on-meet bump"));
        assert!(refused.status == 1 && refused.stderr.contains("`simulate`"), "{}", refused.stderr);
    }
    let unchecked = run("simulate --players 32 --on-meet bump --games 20 --seed 1");
    assert!(
        unchecked.status == 0
            && unchecked.stdout.replace('\n', " ").contains("the races were not checked")
    );
    assert!(
        run("design --edits 1 --shortest --players 2 --on-meet swap").stderr.contains("joint game")
    );
    assert!(stdout("export prism --board goose --players 2").contains("label \"won_2\""));
}

#[test]
fn every_figure_for_one_player_says_if_the_game_is_for_several() {
    let says_so = |line: &str| {
        let run = run(line);
        (run.stdout + &run.stderr).replace('\n', " ").contains("meant for several")
    };
    for command in ["analyze", "simulate --games 50", "compare --vary die d3 d4"] {
        assert!(says_so(&format!("{command} --board tiny --on-meet bump")), "{command}");
        assert!(
            !says_so(&format!("{command} --board tiny --on-meet bump --players 2")),
            "{command}"
        );
        assert!(!says_so(&format!("{command} --board tiny")), "{command}");
    }
    assert!(says_so("design --board tiny --on-meet bump --edits 1 --shortest --free"));
}

/// Only a 1 wins, and a 2 rolls again, so a turn wins by 1/2; the player to roll wins by 2/3.
#[test]
fn the_odds_shown_within_a_turn_are_exact() {
    let text = stdout(
        "play --board blank --size 1 --die d3 --roll-again 2 --on-meet bump --names A,B --rolls 2",
    );
    assert_eq!(text.matches("A 66.7%, B 33.3%").count(), 2, "{text}");
}

#[test]
fn races_that_would_go_on_for_hours_are_refused_after_a_trial() {
    let crowded = "simulate --board tiny --on-meet bump --players 30 --seed 1";
    let refused = run(crowded);
    assert!(refused.status == 1 && refused.stderr.contains("--max-turns"), "{}", refused.stderr);
    assert_eq!(run(&format!("{crowded} --max-turns 5 --games 20")).status, 0);
}

/// A lone piece is home in two turns, but these four bump each other for thousands of rounds.
#[test]
fn play_gives_up_on_chances_that_prove_costly() {
    let board = "--board blank --size 8 --jump 3:7 --special 4:hold --overshoot win";
    let rules = "--on-meet bump --players 4 --die 2:0.00001,3:1";
    assert!(stdout(&format!("play {board} {rules} --rolls 3")).contains("too long to show"));
}
