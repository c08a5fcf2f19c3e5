//! Two players with choices: against the oracle's rules, the joint solver and the simulator.

use std::collections::BTreeMap;

use approx::{assert_abs_diff_eq, assert_relative_eq};
use chutes::{
    Game, Method, Odds, OnMeet, Play, Progress, Race, SimulationOptions, Solved, Square, WayOfPlay,
};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::games::{any_game, seeded};
use crate::oracle::{Oracle, Piece};
use crate::oracle_roll::Policy;
use crate::running::{fed, json, stdout};

/// The mover's square, and then the other's.
type Position = [u32; 2];

fn solved(game: &Game) -> Solved {
    Solved::new(game, Method::Sparse, &Progress::default()).unwrap()
}

fn race(game: &Game) -> Race {
    solved(game).race(2).unwrap()
}

fn any_small_game() -> impl Strategy<Value = Game> {
    let rules = select(vec![OnMeet::Share, OnMeet::Bump, OnMeet::Swap, OnMeet::Block]);
    let is_small = |game: &Game| {
        let die = &game.rules().die;
        game.board().goal().number() <= 8
            && die.faces().iter().all(|face| die.probability(face.roll) > 0.1)
            && solved(game).mean().is_none_or(|mean| mean < 30.0)
    };
    (any_game().prop_filter("large", is_small), rules).prop_map(|(game, on_meet)| {
        let mut rules = game.rules().clone();
        rules.on_meet = on_meet;
        Game::new(game.board().clone(), rules).unwrap()
    })
}

/// Two of the dice let a player wait, so that some games are best left drawn.
fn any_game_of_choices() -> impl Strategy<Value = Game> {
    (any_small_game(), select(vec!["d2", "0,0,3", "0", "2"])).prop_filter_map(
        "the rules make no sense",
        |(game, die)| {
            let mut rules = game.rules().clone();
            rules.or_die = vec![die.parse().unwrap()];
            Game::new(game.board().clone(), rules).ok().filter(|game| Play::new(game, 1, 0).is_ok())
        },
    )
}

fn has_one_roll_a_turn(game: &Game) -> bool {
    let mut actions = game.board().special_squares().map(|(_, special)| special.to_string());
    game.rules().roll_again.is_empty()
        && !actions.any(|action| action.contains("miss") || action.contains("again"))
}

/// What one way of playing a turn leads to, by the oracle.
struct Turn {
    won: f64,
    onward: Vec<(Position, f64)>,
}

impl Turn {
    /// `value` is the chance of winning less that of losing, for the one who moves next.
    fn worth(&self, value: impl Fn(Position) -> f64) -> f64 {
        self.won - self.onward.iter().map(|&(next, chance)| chance * value(next)).sum::<f64>()
    }
}

/// With each die, and then the same for each set of ladders that could be declined.
fn every_way(oracle: &mut Oracle, position: Position) -> Vec<Turn> {
    let game = oracle.rolls.game;
    let may_decline = |jump: &&chutes::Jump| game.rules().optional_ladders && jump.to > jump.from;
    let mut sets = vec![Vec::new()];
    for ladder in game.board().jumps().iter().filter(may_decline) {
        sets.extend(sets.clone().into_iter().map(|set| [set, vec![ladder.from.number()]].concat()));
    }
    let mut turns = Vec::new();
    for declined in sets {
        for die in 0..2 {
            let dice = vec![die; game.board().goal().number() as usize];
            oracle.restart(
                position.map(Piece::on).to_vec(),
                Policy { dice, declined: declined.clone() },
            );
            let won = oracle.turn();
            let going_on = oracle.spread.iter().filter(|(next, _)| next.pieces.len() == 2);
            let onward = going_on
                .map(|(next, &chance)| ([0, 1].map(|seat| next.pieces[seat].square), chance));
            turns.push(Turn { won, onward: onward.collect() });
        }
    }
    turns
}

/// The value to the first of two players who move by these turns, from each position. `None` if
/// games are too long to follow.
fn played_out(turns: [BTreeMap<Position, &Turn>; 2]) -> Option<BTreeMap<Position, f64>> {
    let mut values: BTreeMap<Position, f64> =
        turns[0].keys().map(|&position| (position, 0.0)).collect();
    for _ in 0..40 {
        let before = values.clone();
        for turns in [&turns[1], &turns[0]].repeat(12) {
            values = turns
                .iter()
                .map(|(&position, turn)| (position, turn.worth(|next| values[&next])))
                .collect();
        }
        if values.iter().all(|(position, value)| (value - before[position]).abs() < 1e-13) {
            return Some(values);
        }
    }
    None
}

proptest! {
    #![proptest_config(ProptestConfig { max_local_rejects: 1_000_000, ..seeded(30) })]

    #[test]
    fn no_other_way_of_playing_does_better_against_ours(
        game in any_game_of_choices().prop_filter("long turns", has_one_roll_a_turn),
        other_dice in prop::array::uniform4(any::<u64>()),
    ) {
        let solved = solved(&game);
        let squares = || 0..game.board().goal().number();
        let positions = squares().flat_map(|mover| squares().map(move |other| [mover, other]));
        let odds: BTreeMap<Position, Odds> = positions.map(|at| (at, solved.odds(&at.map(Square::new)).unwrap())).collect();
        let value = |at: Position| odds[&at].win_probability[0] - odds[&at].win_probability[1];
        let mut oracle = Oracle::new(&game, Vec::new(), u32::MAX);
        let ways: BTreeMap<Position, Vec<Turn>> = odds.keys().map(|&at| (at, every_way(&mut oracle, at))).collect();
        for (&at, ways) in &ways {
            let best = ways.iter().map(|turn| turn.worth(value)).fold(-1.0, f64::max);
            assert_abs_diff_eq!(best, value(at), epsilon = 2e-9);
        }

        // No single turn does better. Nor must any plan for the whole game, such as waiting for ever.
        if !game.rules().optional_ladders {
            let by = |die: &dyn Fn(Position) -> usize| ways.iter().map(|(&at, ways)| (at, &ways[die(at)])).collect();
            for dice in other_dice.into_iter().chain([0, u64::MAX]) {
                let theirs = by(&|[mover, other]| (dice >> (8 * mover + other) & 1) as usize);
                let ours = by(&|at| odds[&at].best_die.unwrap_or(0));
                for (at, theirs) in played_out([theirs, ours]).into_iter().flatten() {
                    assert!(theirs <= value(at) + 1e-9, "{theirs} from {at:?}");
                }
            }
        }
    }

    #[test]
    fn a_choice_between_like_dice_changes_no_figure(game in any_small_game()) {
        let mut rules = game.rules().clone();
        prop_assume!(rules.or_die.is_empty());
        rules.optional_ladders = false;
        let plain = race(&Game::new(game.board().clone(), rules.clone()).unwrap());
        rules.or_die.push(rules.die.clone());
        let chosen = race(&Game::new(game.board().clone(), rules).unwrap());
        prop_assume!(chosen.play == Some(WayOfPlay::ToWin));
        let figures = |race: &Race| {
            let uses = race.chutes.iter().chain(&race.ladders).map(|jump| jump.expected_uses);
            let others = [race.draw_probability, race.meetings, race.total_turns.mean.unwrap_or(0.0)];
            uses.chain(others).chain(race.win_probability.clone()).collect::<Vec<f64>>()
        };
        assert_relative_eq!(figures(&chosen)[..], figures(&plain)[..], max_relative = 2e-9, epsilon = 1e-12);
        assert_eq!(chosen.total_turns.quantiles, plain.total_turns.quantiles);
        assert_abs_diff_eq!(chosen.best_against_random.unwrap()[..], plain.win_probability[..], epsilon = 1e-9);
    }

    /// `odds` works back from the end, and a race forward from the start.
    #[test]
    fn the_odds_at_the_start_are_those_of_the_race(game in any_game_of_choices()) {
        let race = race(&game);
        let odds = solved(&game).odds(&[game.rules().start; 2]).unwrap();
        assert_abs_diff_eq!(odds.win_probability[..], race.win_probability[..], epsilon = 1e-9);
        let [backward, forward] = [odds.rounds.mean, race.rounds.mean].map(|mean| mean.unwrap_or(0.0));
        assert_relative_eq!(backward, forward, max_relative = 2e-9);
    }

    #[test]
    fn the_simulator_agrees_and_every_played_game_ends(game in any_game_of_choices()) {
        let mut options = SimulationOptions::default();
        (options.seed, options.games, options.players) = (1, 2000, Some(2));
        let simulation = chutes::simulate(&game, &options).unwrap();
        assert!(simulation.check.agrees, "{:#?}", simulation.check);
        let mut play = Play::new(&game, 2, 1).unwrap();
        play.play_out(|_| {}).unwrap();
        assert!(play.winner().is_some() || simulation.analysis.race.unwrap().draw_probability > 0.0);
    }
}

/// The figures are from a solver that shares no code with this one.
#[test]
fn races_match_an_independent_solver() {
    let cases = [
        (
            "squares = 30\njumps = [[3, 16], [8, 14], [15, 2], [17, 4], [18, 5], [19, 6], [27, 12]]",
            "--ladder-chance 3/4 --on-meet block --optional-ladders",
            [0.5117989691308504, 0.5570100633978828, 0.5352144229281868],
        ),
        (
            "squares = 12\njumps = [[2, 8], [10, 3]]",
            "--die d4 --or-die 1,2 --roll-again 4 --three-in-a-row undo --on-meet bump --special 5:miss --special 7:again",
            [0.5260222720446927, 0.7140459721675916, 0.6757442804533351],
        ),
    ];
    for (board, rules, expected) in cases {
        let run = fed(&format!("analyze --board - --players 2 --format json {rules}"), board);
        let race = serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap()["race"].take();
        let skill = &race["best_against_random"];
        let figures = [&race["win_probability"][0], &skill[0], &skill[1]]
            .map(|figure| figure.as_f64().unwrap());
        assert_abs_diff_eq!(figures[..], expected[..], epsilon = 1e-9);
    }
}

/// The piece on 19 wins on its next roll of the d6, so the only hope is an 8, one time in four.
const GAMBLE: &str = "--board blank --size 20 --overshoot win --or-die 0,0,0,8";

#[test]
fn a_player_who_is_behind_gambles() {
    let odds = json(&format!("odds {GAMBLE} --at 12,19"));
    assert_eq!((&odds["play"], &odds["best_die"]), (&json!("to win"), &json!(1)));
    assert_abs_diff_eq!(odds["win_probability"][0].as_f64().unwrap(), 0.25, epsilon = 1e-12);
    assert_eq!(json(&format!("play {GAMBLE} --at 12,19 --auto"))["moves"][0]["die"], 1);
    let told = fed(&format!("play {GAMBLE} --at 12,19"), "a 6\nq\n").stdout;
    assert!(told.contains("cut the chance of winning from 25.00% to 0%"), "{told}");
    let model = stdout(&format!("export prism {GAMBLE} --players 2"));
    let against_19 = model.lines().find(|line| line.contains("p1=12 ") && line.contains("p2<20"));
    assert!(against_19.unwrap().contains("1/4:(p1'=20)"), "{model}");
}

#[test]
fn three_players_and_two_on_a_large_board_play_the_quickest_way() {
    assert_eq!(json(&format!("odds {GAMBLE} --at 12,19,19"))["play"], "quickest");
    let large = "odds --board blank --size 501 --overshoot win --or-die d4 --at 495,495";
    assert_eq!(json(large)["play"], "quickest");
    assert!(stdout(large).contains("the quickest way"));
    for command in ["simulate --games 10", "play --auto"] {
        let way = |rest: &str| json(&format!("{command} --seed 1 {rest}"))["play"].clone();
        assert_eq!(way(&format!("{GAMBLE} --players 2")), "to win");
        assert_eq!(way(&format!("{GAMBLE} --players 3")), "quickest");
        assert_eq!(way("--board blank --size 501 --or-die d4 --players 2"), "quickest");
        assert!(way("--players 2").is_null());
    }
}

#[test]
fn figures_by_quickest_play_say_so_beside_those_of_play_to_win() {
    let flags = "--board mini --or-die d4 --players 2";
    let text = stdout(&format!("analyze {flags}")).replace('\n', " ");
    assert!(text.contains("in all. That is by quickest play."), "{text}");
    assert!(text.contains("One player's figures are for quickest play"), "{text}");
    assert!(!stdout(&format!("plot chutes {flags} --seed 1")).contains("Simulated"));
}

/// Both pieces owe turns in most positions, and those must still fit within the limits.
#[test]
fn long_missed_turns_are_played_to_win() {
    let game = "--board blank --size 20 --or-die d3 --special '5,9,15:miss 100'";
    assert_eq!(json(&format!("odds {game} --at 0,0"))["play"], "to win");
}

#[test]
fn a_player_who_is_far_behind_still_has_a_chance() {
    let odds = json("odds --board blank --or-die d4 --overshoot win --at 10,80");
    let chance = odds["win_probability"][0].as_f64().unwrap();
    // Fifteen sixes win if the other has rolled fourteen ones, whichever dice that player chooses.
    assert!(chance > 6_f64.powi(-29) && chance < 1e-9, "{chance}");
}

/// Whoever steps out first is bumped, so both are advised to wait for ever.
#[test]
fn people_may_play_on_from_a_draw_that_comes_only_of_the_advice() {
    let play = "play --board blank --size 9 --players 2 --on-meet bump --die 1 --or-die 0";
    assert!(stdout(&format!("{play} --auto")).contains("If everyone follows the advice"));
    let only_the_first_moves = "a 1\nb 0\n".repeat(9);
    let text = fed(play, &only_the_first_moves).stdout;
    assert!(text.contains("Player 1 wins in 9 turns!"), "{text}");
    let held = "play --board blank --size 9 --special 2,5:hold --or-die d2 --at 2,5";
    assert!(fed(held, "").stdout.contains("No one can win. Stopped after 0"));
    // Two dice never show 1, and a piece that cannot move bumps no one.
    let dead = "play --board blank --size 9 --jump 2:4 --die 2d2 --on-meet bump --optional-ladders --at 8,8";
    assert!(fed(dead, "").stdout.contains("No one can win. Stopped after 0"));
}

#[test]
fn dice_that_begin_alike_have_different_names() {
    let faces = "1,2,3,4,5,6,back 1,miss";
    let text = stdout(&format!("analyze --board mini --die '{faces},to 0' --or-die '{faces},12'"));
    assert!(text.contains("Use the spinner no. 2"), "{text}");
}
