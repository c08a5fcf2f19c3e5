//! The search for boards.

use std::collections::HashSet;
use std::time::Duration;

use approx::{assert_abs_diff_eq, assert_relative_eq};
use chutes::{Board, Design, DesignOptions, Game, Goal, Jump, JumpKind, Scope, Setup};

use crate::games::{analysis, analysis_with, game, with_rules};
use crate::running::{fed, run};

fn design(
    base: &Game,
    goal: Goal,
    scope: Scope,
    change: impl FnOnce(&mut DesignOptions),
) -> Design {
    let mut options = DesignOptions::new(goal, scope);
    (options.seed, options.time_limit) = (1, Duration::from_secs(600));
    change(&mut options);
    chutes::design(base, &options).unwrap()
}

fn assert_printable(design: &Design) {
    let (board, mut taken) = (design.game.board(), HashSet::new());
    assert!(
        board.jumps().iter().all(|jump| taken.insert(jump.from) && taken.insert(jump.to)),
        "a square is shared"
    );
    for Jump { from, to, .. } in design.edits.iter().filter_map(|edit| edit.added) {
        let [from, to] = [from, to].map(|square| square.number() - 1);
        assert!(
            from / board.grid().columns() != to / board.grid().columns()
                && from.abs_diff(to) >= 3
                && from.abs_diff(to) * 10 <= board.grid().squares() * 7
        );
    }
}

#[test]
fn a_board_from_nothing_meets_both_targets_and_is_fixed_by_its_seed() {
    let find = || {
        design(
            &game(64, [], "d6"),
            Goal::Mean(23.5),
            Scope::Kinds { chutes: 6, ladders: 7 },
            |options| options.finish_by = Some((50, 0.95)),
        )
    };
    let found = find();
    let exact = analysis_with(&found.game, |options| options.at_most = vec![50]);
    assert_abs_diff_eq!(exact.turns.mean.unwrap(), 23.5, epsilon = 0.01);
    assert!(found.meets_target && exact.turns.at_most[&50] >= 0.95);
    assert_eq!((exact.chutes.len(), exact.ladders.len()), (6, 7));
    assert_printable(&found);
    assert_eq!(find().game.board(), found.game.board());
}

#[test]
fn two_edits_change_no_more_than_two_jumps() {
    let classic = Game::builtin("classic").unwrap();
    let found = design(&classic, Goal::Mean(30.0), Scope::Edits(2), |_| {});
    assert_abs_diff_eq!(analysis(&found.game).turns.mean.unwrap(), 30.0, epsilon = 0.01);
    let missing = |one: &Board, other: &Board| {
        one.jumps().iter().filter(|jump| !other.jumps().contains(jump)).count()
    };
    assert!(
        missing(classic.board(), found.game.board()) <= 2
            && missing(found.game.board(), classic.board()) <= 2
    );
    assert_printable(&found);
}

#[test]
fn a_target_gets_no_more_edits_than_it_needs() {
    let classic = Game::builtin("classic").unwrap();
    for most in [1, 2] {
        let found = design(&classic, Goal::Mean(39.0), Scope::Edits(most), |options| {
            options.tolerance = 0.5
        });
        assert!(found.meets_target && found.edits.is_empty(), "the mean is 39.225 already");
    }
    let jumps = [(3, 11), (14, 6), (17, 2), (25, 9)];
    let base = game(30, jumps, "d6");
    let one_edit_away = analysis(&game(30, jumps[..3].to_vec(), "d6")).turns.mean.unwrap();
    let found = design(&base, Goal::Mean(one_edit_away), Scope::Edits(4), |_| {});
    assert!(found.meets_target && found.edits.len() == 1, "{:?}", found.edits);
}

#[test]
fn rounds_and_house_rules_apply_and_traps_are_removed() {
    let mut setup = Setup::builtin("blank").unwrap();
    setup.set_grid("6x6".parse().unwrap());
    (setup.rules_mut().die, setup.rules_mut().roll_again) = ("2d3".parse().unwrap(), vec![6]);
    let found = design(&setup.build().unwrap(), Goal::Mean(8.0), Scope::Jumps(5), |options| {
        options.players = 3
    });
    let exact = analysis_with(&found.game, |options| options.players = Some(3));
    assert_abs_diff_eq!(exact.race.unwrap().rounds.mean.unwrap(), 8.0, epsilon = 0.01);
    assert!(exact.traps.is_empty(), "square 35 traps on the blank board");
}

fn with_two_dice(name: &str) -> Game {
    let mut setup = Setup::builtin(name).unwrap();
    setup.rules_mut().die = "2d6".parse().unwrap();
    setup.build().unwrap()
}

#[test]
fn more_edits_also_remove_a_trap() {
    let base = with_two_dice("classic");
    let [one, two] = [1, 2].map(|count| design(&base, Goal::Shortest, Scope::Edits(count), |_| {}));
    assert!(two.mean <= one.mean, "{} and {}", one.mean, two.mean);
}

#[test]
fn a_trap_at_the_top_of_a_ladder_is_freed_and_then_removed() {
    // Two dice never roll the 1 that square 41 needs.
    let base = with_two_dice("mini");
    let found = design(&base, Goal::Mean(15.0), Scope::Edits(2), |options| options.tolerance = 1.0);
    assert_abs_diff_eq!(analysis(&found.game).turns.mean.unwrap(), 15.0, epsilon = 1.0);
    assert_printable(&found);
}

#[test]
fn the_best_single_edit_is_the_best_of_all() {
    for roll_again in [vec![], vec![6]] {
        let (old, mut rules) = ([(3, 11), (14, 6), (17, 2)], chutes::Rules::default());
        rules.roll_again = roll_again;
        let mut means = Vec::new();
        for removed in [None].into_iter().chain(old.map(Some)) {
            let kept: Vec<(u32, u32)> =
                old.into_iter().filter(|&jump| Some(jump) != removed).collect();
            let is_legal = |&(from, to): &(u32, u32)| {
                let is_unchained =
                    kept.iter().all(|other| from != other.0 && from != other.1 && to != other.0);
                from != to && is_unchained && removed.is_none_or(|old| old.0 == from || old.1 == to)
            };
            let additions = (1..20)
                .flat_map(|from| (0..=20).map(move |to| (from, to)))
                .filter(is_legal)
                .map(Some)
                .chain([None]);
            means.extend(additions.filter_map(|added| {
                analysis(&with_rules(20, kept.iter().copied().chain(added), rules.clone()).unwrap())
                    .turns
                    .mean
            }));
        }
        let base = with_rules(20, old, rules).unwrap();
        let best = |goal| {
            design(&base, goal, Scope::Edits(1), |options| {
                (options.free, options.tolerance) = (true, 0.0)
            })
            .mean
        };
        let least = |key: fn(f64) -> f64| {
            means.iter().copied().min_by(|&a, &b| key(a).total_cmp(&key(b))).unwrap()
        };
        assert_relative_eq!(best(Goal::Shortest), least(|mean| mean), max_relative = 1e-12);
        assert_relative_eq!(best(Goal::Longest), least(|mean| -mean), max_relative = 1e-12);
        assert_relative_eq!(best(Goal::Mean(1e20)), least(|mean| -mean), max_relative = 1e-12);
        assert_relative_eq!(
            best(Goal::Mean(11.0)),
            least(|mean| (mean - 11.0).abs()),
            max_relative = 1e-12
        );
    }
}

#[test]
fn a_free_search_gets_very_close_with_no_chained_jumps() {
    let found = design(&game(36, [], "d6"), Goal::Mean(20.123456), Scope::Jumps(8), |options| {
        (options.free, options.tolerance) = (true, 1e-5)
    });
    assert_abs_diff_eq!(analysis(&found.game).turns.mean.unwrap(), 20.123456, epsilon = 1e-5);
    let board = found.game.board();
    assert!(
        board.jumps().len() == 8
            && board.jumps().iter().all(|jump| board.destination(jump.to) == jump.to)
    );
}

#[test]
fn the_shortest_board_of_one_free_jump_is_a_ladder_to_the_goal() {
    let found =
        design(&game(30, [], "d6"), Goal::Shortest, Scope::Jumps(1), |options| options.free = true);
    assert!(
        matches!(found.game.board().jumps(), [only] if only.kind() == JumpKind::Ladder && only.to.number() == 30)
    );
}

#[test]
fn a_miss_still_writes_the_best_board_and_exits_with_3() {
    let missed = run("design --board mini --edits 1 --mean 2");
    assert!(
        missed.status == 3
            && missed.stderr.contains("The target of 2 is ")
            && missed.stderr.contains("away, outside the tolerance"),
        "{}",
        missed.stderr
    );
    assert_eq!(fed("analyze --board -", &missed.stdout).status, 0);
}

#[test]
fn a_search_that_hold_squares_defeat_names_them_and_not_the_time() {
    // No two edits keep a piece off both the well and the prison.
    let refusal = run("design --board goose --edits 2 --mean 20 --seconds 0.1 --seed 1").stderr;
    assert!(refusal.contains("--without") && !refusal.contains("--seconds"), "{refusal}");
}

#[test]
fn jumps_span_three_squares_unless_there_is_no_room() {
    for seed in 1..=3 {
        let scope = Scope::Kinds { chutes: 4, ladders: 4 };
        assert_printable(&design(&game(36, [], "d6"), Goal::Mean(10.0), scope, |options| {
            (options.players, options.seed) = (4, seed)
        }));
    }
    // On 2×2 no jump may span more than two.
    assert_eq!(
        design(&game(4, [], "d6"), Goal::Longest, Scope::Jumps(1), |_| {})
            .game
            .board()
            .jumps()
            .len(),
        1
    );
}

#[test]
fn a_race_meets_a_mean_and_a_tail_together() {
    let found = design(
        &game(400, [], "d6"),
        Goal::Mean(80.0),
        Scope::Kinds { chutes: 30, ladders: 30 },
        |options| (options.players, options.finish_by) = (4, Some((150, 0.95))),
    );
    let race = analysis_with(&found.game, |options| options.players = Some(4)).race.unwrap();
    assert_abs_diff_eq!(race.rounds.mean.unwrap(), 80.0, epsilon = 0.01);
    assert!(race.rounds.quantiles.get(0.95).unwrap() <= 150.0);
    assert_printable(&found);
}

#[test]
fn minutes_are_those_of_all_players_turns() {
    let timing = "--seconds-per-turn 12 --players 3";
    let found = run(&format!("design --edits 2 --minutes 10 --seed 1 --seconds 600 {timing}"));
    let analysis: serde_json::Value = serde_json::from_str(
        &fed(&format!("analyze --board - --format json {timing}"), &found.stdout).stdout,
    )
    .unwrap();
    assert_abs_diff_eq!(analysis["minutes"]["mean"].as_f64().unwrap(), 10.0, epsilon = 0.01);
    for bad in
        ["--minutes 10", "--minutes 0.1 --seconds-per-turn 12", "--minutes 9 --seconds-per-turn 0"]
    {
        assert_eq!(run(&format!("design --edits 1 {bad}")).status, 2, "{bad}");
    }
}

#[test]
fn a_deadline_is_met_by_a_new_board_and_by_the_fewest_edits() {
    // At 10 seconds a turn, 190 seconds are six rounds and one more turn of the first of three seats.
    let goal = |chance: f64| Goal::Deadline { minutes: 190.0 / 60.0, chance };
    let timing =
        |options: &mut DesignOptions| (options.players, options.seconds_per_turn) = (3, Some(10.0));
    let chance_of = |found: &Design| {
        let by = analysis_with(&found.game, |options| options.at_most = vec![6, 7]).turns.at_most;
        1.0 - (1.0 - by[&7]) * (1.0 - by[&6]).powi(2)
    };
    let blank = game(25, [], "d6");
    let new = design(&blank, goal(0.8), Scope::Jumps(3), timing);
    assert!(new.meets_target && (0.8..=0.82).contains(&chance_of(&new)), "{}", chance_of(&new));
    assert_relative_eq!(new.deadline_chance.unwrap(), chance_of(&new), max_relative = 1e-12);
    assert!(design(&game(6, [], "d6"), goal(0.9), Scope::Edits(3), timing).edits.is_empty());

    let mut rules = blank.rules().clone();
    rules.overshoot = "win".parse().unwrap();
    let slow = with_rules(25, [(2, 24), (9, 1), (21, 5)], rules).unwrap();
    let edited = design(&slow, goal(0.9), Scope::Edits(3), timing);
    assert!(edited.edits.len() == 1 && chance_of(&edited) >= 0.9, "{:?}", edited.edits);
    for bad in
        ["15", "15:1 --seconds-per-turn 10", "0.1 --seconds-per-turn 10", "x --seconds-per-turn 10"]
    {
        assert_eq!(run(&format!("design --edits 1 --deadline {bad}")).status, 2, "{bad}");
    }
}

#[test]
fn every_new_jump_can_be_come_to() {
    for rules in ["--die 2d6", "--start 4 --roll-again 6", "--enter-on 6", "--start 6 --free"] {
        for seed in 1..=5 {
            let asked = "--size 6x6 --ladders 3 --chutes 3 --mean 16 --seconds 600";
            let file = run(&format!("design {asked} {rules} --seed {seed}")).stdout;
            let found = analysis(&Setup::read(file.as_bytes(), "a.toml").unwrap().build().unwrap());
            let mut jumps = found.chutes.iter().chain(&found.ladders);
            assert!(jumps.all(|jump| jump.expected_uses > 0.0), "{rules}, seed {seed}: {file}");
        }
    }
}

#[test]
fn a_design_keeps_its_boards_name_and_description_unless_those_are_built_in() {
    let mine = "name = 'Ours'\ndescription = 'For class 3'\nsquares = 36\n";
    for scope in ["--edits 1", "--chutes 1 --ladders 1"] {
        let found =
            fed(&format!("design --board - {scope} --mean 14 --tolerance 1 --seed 1"), mine).stdout;
        assert!(found.contains("description = \"For class 3\""), "{found}");
        let name = if scope == "--edits 1" { "Ours (changed)" } else { "Ours" };
        assert!(found.contains(&format!("name = \"{name}\"")), "{found}");
    }
    let new = run("design --size 36 --jumps 2 --mean 14 --tolerance 1 --seed 1").stdout;
    assert!(new.contains("name = \"designed\""), "{new}");
    let found = run("design --board mini --edits 1 --shortest").stdout;
    assert!(found.contains("ladders") && !found.contains("description"), "{found}");
}

#[test]
fn a_built_in_description_goes_with_a_rule_that_the_board_sets() {
    let is_described =
        |flags: &str| run(&format!("export board {flags}")).stdout.contains("description");
    assert!(is_described("--board hi-ho --roll-again 4") && is_described("--board tiny --die d3"));
    assert!(!is_described("--board hi-ho --die d6") && !is_described("--board textbook --start 0"));
}

#[test]
fn a_tolerance_with_no_mean_to_meet_is_pointed_out() {
    let said = |goal: &str| {
        run(&format!("design --board mini --edits 1 --tolerance 5 --seed 1 {goal}")).stderr
    };
    for goal in ["--shortest", "--deadline 60 --seconds-per-turn 1"] {
        assert!(said(goal).contains("--tolerance has no effect"), "{goal}");
    }
    assert!(!said("--mean 10").contains("no effect"));
}

#[test]
fn a_design_says_what_else_stood_in_its_way() {
    let repair = run("design --board blank --size 12 --die 2d2 --free --edits 1 --shortest").stderr;
    assert!(repair.contains("can be trapped on square 11"), "{repair}");
    let is_told = |deadline: &str| {
        let line = "design --size 36 --jumps 2 --seconds-per-turn 60 --finish-by 1:0.99 --seed 1";
        let remarks = run(&format!("{line} --seconds 0.5 --deadline {deadline}")).stderr;
        remarks.contains("too slow for that")
    };
    // Two ladders cannot give a win in two turns 19 times in 20, and any board is over in 10,000.
    assert!(is_told("10000") && !is_told("2"));
}
