//! Questions about the whole table: everyone home, playing to win, and a head start.

use approx::assert_relative_eq;
use serde_json::json;

use crate::running::{json, run, stdout};

/// One player is home on each turn by 1/2, so the longer of two games has the mean 2 + 2 − 4/3, and
/// their sum is at most n with chance 1 − (n + 1)/2ⁿ.
#[test]
fn everyone_home_has_its_closed_forms() {
    let analysis =
        json("analyze --board blank --size 1 --die 0,1 --players 2 --seconds-per-turn 30");
    let all = &analysis["race"]["all_finish"];
    assert_relative_eq!(all["rounds"]["mean"].as_f64().unwrap(), 8.0 / 3.0, max_relative = 1e-12);
    assert_eq!(
        all["total_turns"]["quantiles"],
        json!({"0.05": 2, "0.25": 2, "0.5": 3, "0.75": 5, "0.9": 7, "0.95": 8, "0.99": 11})
    );
    assert_eq!(analysis["minutes"]["all_finish"]["mean"], 2.0);
}

/// One game in 100 takes 102 turns and the rest take one, so two take 2 turns with chance 0.9801.
#[test]
fn everyone_home_counts_a_rare_delay_far_past_the_mean() {
    let game = "--board blank --size 2 --die 1:1,2:99 --special '1:miss 100' --overshoot win";
    let all = json(&format!("analyze {game} --players 2"))["race"]["all_finish"].take();
    assert_eq!(["0.95", "0.99"].map(|level| &all["total_turns"]["quantiles"][level]), [2, 103]);
}

/// With a chance h a turn, the longer of two games has the mean 2/h − 1/(2h − h²).
#[test]
fn everyone_home_is_summed_by_its_tail_in_a_very_long_game() {
    let analysis =
        json("analyze --board blank --size 1 --die 0:999999999,1:1 --players 2 --method sparse");
    let all = &analysis["race"]["all_finish"];
    let mean = 2e9 - 1.0 / (2e-9 - 1e-18);
    assert_relative_eq!(all["rounds"]["mean"].as_f64().unwrap(), mean, max_relative = 1e-9);
    assert!(all["total_turns"]["median"].is_null());
    assert!(analysis["warnings"].to_string().contains("until everyone is home"));
}

#[test]
fn everyone_home_is_told_only_where_players_do_not_interact() {
    let game = "analyze --board tiny --players 2";
    assert!(stdout(game).replace('\n', " ").contains("Until everyone is home"));
    assert!(json(&format!("{game} --on-meet bump"))["race"]["all_finish"].is_null());
}

#[test]
fn a_head_start_is_the_nearest_of_all_plain_squares() {
    let board = "--board blank --size 7 --die d3 --special 3:miss";
    for (rules, others) in [("", "0"), ("--or-die 0,4", "0"), ("--on-meet bump", "0,0")] {
        let chance_from = |square: u32| {
            let odds = json(&format!("odds {board} {rules} --at {square},{others}"));
            (square, odds["win_probability"][0].as_f64().unwrap())
        };
        let chances = [0, 1, 2, 4, 5, 6].map(chance_from);
        let players = 1 + others.split(',').count();
        for wanted in [0.0, 0.6, 1.0] {
            // Rounding must not part squares that are equally good.
            let miss = |chance: f64| ((chance - wanted).abs() * 1e8).round() as u64;
            let nearest = chances.iter().min_by_key(|(_, chance)| miss(*chance)).unwrap();
            let found =
                json(&format!("odds {board} {rules} --players {players} --head-start {wanted}"));
            assert_eq!(found["at"][0], nearest.0, "{rules} {wanted}");
        }
    }
    for bad in ["--head-start 66", "--head-start 0.5 --players 1", "--head-start 0.5 --at 1,2"] {
        assert_eq!(run(&format!("odds {bad}")).status, 2, "{bad}");
    }
}

#[test]
fn a_piece_on_the_start_is_not_taken_to_have_arrived_there() {
    let warnings = |flags: &str| run(&format!("odds --board tiny {flags}")).stderr;
    assert_eq!(warnings("--start 2 --head-start 0.7"), "");
    assert!(warnings("--at 2,0").contains("not to have used it"));
}

/// Each of three players takes the classic board's mean turns to get home, at six turns a minute.
#[test]
fn compare_and_design_give_the_minutes_until_everyone_is_home() {
    let minutes = 3.0 * 39.225_122_308 / 6.0;
    let pace = "--players 3 --seconds-per-turn 10";
    let table = stdout(&format!("compare --vary die d6 d8 {pace}"));
    assert!(table.contains("All home") && table.contains(&format!(" {minutes:.1}")), "{table}");
    let said = run(&format!("design --edits 1 --deadline 60 {pace}")).stderr;
    assert!(said.contains(&format!("everyone is home, it takes {minutes:.2} minutes")), "{said}");
}
