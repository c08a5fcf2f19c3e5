//! `play`, from the library and through its input.

use approx::assert_relative_eq;
use chutes::{Commentary, Game, JumpKind, Play, Setup, Square, Style};
use serde_json::json;

use crate::requests::ask;
use crate::running::{fed, json, run, stdout};

#[test]
fn the_watcher_sees_every_move_of_the_same_game() {
    let (game, mut seen) = (Game::builtin("classic").unwrap(), Vec::new());
    let play = chutes::play_solo_with(&game, 5, |played| seen.push(*played)).unwrap();
    assert_eq!(seen, chutes::play_solo(&game, 5).unwrap().moves());
    assert_eq!(
        seen.iter().map(|played| played.roll).collect::<Vec<_>>(),
        game.rules().die.rolls(5).take(seen.len()).collect::<Vec<_>>()
    );
    let slides =
        seen.iter().filter(|played| played.landed.is_some_and(|landed| played.to < landed)).count();
    assert_eq!(play.tally(JumpKind::Chute).iter().sum::<u64>(), slides as u64);
    assert_eq!(seen.last().unwrap().to, Square::new(100));
}

#[test]
fn a_trapped_game_stops_and_an_endless_one_is_refused() {
    let trapped = crate::games::game(7, [], "2");
    assert!(chutes::play_solo(&trapped, 1).unwrap().is_stuck());
    assert!(
        chutes::play_solo(&crate::games::nearly_unwinnable(250), 1)
            .unwrap_err()
            .to_string()
            .contains("1,000,000 rolls")
    );
}

#[test]
fn a_third_six_undoes_the_turn_but_not_its_tallies() {
    let mut setup = Setup::builtin("classic").unwrap();
    (setup.rules_mut().roll_again, setup.rules_mut().three_in_a_row) =
        (vec![6], "undo".parse().unwrap());
    let game = setup.build().unwrap();
    let mut play = Play::new(&game, 2, 0).unwrap();
    let moves = [3, 2, 6, 6, 6, 1]
        .map(|roll| play.play_roll(roll).unwrap())
        .map(|played| (played.player, played.turn, played.to.number()));
    assert_eq!(moves, [(1, 1, 3), (2, 2, 2), (1, 3, 31), (1, 3, 37), (1, 3, 3), (2, 4, 3)]);
    assert_eq!(play.tally(JumpKind::Ladder), [0, 0, 1, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn typed_rolls_are_played_and_nonsense_is_not() {
    let run = fed("play --format json", "1\n9\nwhat\n6\nq\n6\n");
    let record: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(
        (run.status, &record["move_log"], &record["winner"]),
        (0, &json!([38, 44]), &json!(null))
    );
    assert!(run.stderr.contains("never rolls 9") && run.stderr.contains("Press Enter to roll"));
}

#[test]
fn enter_rolls_until_the_input_ends() {
    let run = fed("play --seed 1", "\n\n\n");
    assert_eq!((run.status, run.stdout.matches("rolled").count()), (0, 3));
    assert!(run.stdout.contains("Stopped after 3 moves.\nTo go on") && !run.stdout.contains('│'));
}

#[test]
fn a_scripted_roll_that_the_die_lacks_is_bad_usage() {
    for script in ["1,7", "1,6,6,1,4,6,3,7"] {
        let run = run(&format!("play --rolls {script}"));
        assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    }
    assert_eq!(
        json("play --rolls 1,6,6,1,4,6,5")["moves"][6],
        json!({"player": 1, "turn": 7, "roll": 5, "from": 97, "landed": null, "to": 97, "die": null, "met": []})
    );
}

#[test]
fn the_odds_shown_within_a_turn_are_exact() {
    // Only a 1 wins, and a 2 rolls again, so a turn wins by 1/2; the player to roll wins by 2/3.
    let text =
        stdout("play --board blank --size 1 --die d3 --roll-again 2 --names A,B --rolls 2,3");
    let odds: Vec<&str> =
        text.lines().filter(|line| line.contains("Chance to win")).map(str::trim).collect();
    assert_eq!(
        odds,
        [
            "Chance to win: A 66.7%, B 33.3%.",
            "Chance to win: A 66.7%, B 33.3%.",
            "Chance to win: A 33.3%, B 66.7%."
        ]
    );
}

#[test]
fn a_lone_player_is_certain_to_win() {
    assert_eq!(json("odds --at 5")["win_probability"], json!([1.0]));
}

#[test]
fn luck_is_judged_among_the_games_that_end() {
    // Half of games are held on 1 for ever. The rest end by 1/2 each turn from the second, so only
    // an eighth of them take more than four.
    let game = "--board blank --size 4 --die d2 --special 1:hold";
    assert!(stdout(&format!("play {game} --rolls 2,1,2,1")).contains("a long way round"));
}

#[test]
fn minutes_are_given_though_most_games_never_end() {
    // The piece is home after one turn with chance 1/3, and is otherwise held for ever.
    let text =
        stdout("analyze --board blank --size 3 --die d3 --special 1,2:hold --seconds-per-turn 60");
    assert!(text.starts_with("This game cannot always be finished"), "{text}");
    assert!(text.contains("At 60 seconds a turn, 25% of games end within 1 minute."), "{text}");
}

#[test]
fn minutes_that_are_unknown_do_not_stand_before_the_answer() {
    let text = stdout("analyze --die 6:1 --seconds-per-turn 10");
    assert!(text.starts_with("This game cannot be finished."), "{text}");
}

#[test]
fn luck_and_minutes_follow_from_the_distribution() {
    // On 2×2 a game ends by 1/6 each turn, so (5/6)² of games take more than two.
    assert!(
        stdout("play --board blank --size 2x2 --rolls 1,3")
            .ends_with("That was quick! 69 games in 100 take longer.\n")
    );
    let minutes =
        &json("analyze --board blank --size 2x2 --players 3 --seconds-per-turn 30")["minutes"];
    assert_relative_eq!(minutes["mean"].as_f64().unwrap(), 3.0, max_relative = 1e-12);
    assert_eq!(minutes["median"], 2);
}

#[test]
fn a_child_is_told_of_their_own_turns_and_is_not_scolded() {
    let text = stdout("play --names Red,Blue --rolls 2,3,5");
    assert!(["Red, turn 1:", "Blue, turn 1:", "Red, turn 2:"].iter().all(|go| text.contains(go)));
    let slow = stdout(&format!("play --board blank --size 2x2 --rolls {}4", "6,".repeat(20)));
    assert!(slow.ends_with("Well done!\n") && !slow.contains('%'), "{slow}");
    let seven = fed("play", "7\n");
    assert!(seven.stderr.is_empty() && seven.stdout.contains("Type a number from 1 to 6"));
}

#[test]
fn a_game_is_picked_up_where_it_stands() {
    let moves = json("play --at 12,94 --rolls 4,6")["moves"].take();
    assert_eq!([&moves[0]["from"], &moves[0]["to"], &moves[1]["to"]], [12, 6, 100]);
    // The published chance of the first player from 65 and 81.
    assert!(stdout("play --at 65,81 --rolls none").contains("Player 1 61.2%"));
    for bad in ["--at 100", "--at 101", "--at 1,2 --players 3", "--at 1,2 --names Red"] {
        assert_eq!(run(&format!("play {bad}")).status, 2, "{bad}");
    }
}

/// A game that is told whole gets its chances by stepping back from the goal, and `odds` by stepping on.
#[test]
fn the_chances_of_a_whole_game_are_those_of_odds() {
    for flags in ["--seed 2", "--seed 3 --die 2,4 --jump 40:97 --jump 30:33"] {
        let line = format!("play --auto --names A,B,C {flags}");
        let text = stdout(&line);
        let told = text.lines().filter_map(|line| line.strip_prefix("  Chance to win: "));
        let moves = json(&line)["moves"].take();
        let game = Game::from_json(
            &json!({"board": json(&line)["board"], "rules": json(&line)["rules"]}).to_string(),
        )
        .unwrap();
        let mut at = [Square::new(0); 3];
        assert!(told.clone().count() > 8, "{text}");
        for (index, (played, told)) in moves.as_array().unwrap().iter().zip(told).enumerate() {
            at[index % 3] = Square::new(played["to"].as_u64().unwrap() as u32);
            let mut in_order = at;
            in_order.rotate_left((index + 1) % 3);
            let mut wins =
                chutes::odds(&game, &in_order, &Default::default()).unwrap().win_probability;
            wins.rotate_right((index + 1) % 3);
            for (part, chance) in told.split(", ").zip(wins) {
                let shown: f64 = part[2..].trim_matches(['<', '>', '%', '.']).parse().unwrap();
                assert!((shown - 100.0 * chance).abs() <= 0.1, "{told}: {chance}");
            }
        }
    }
}

#[test]
fn a_certain_win_is_told_as_certain() {
    let text = stdout("play --board blank --size 10 --die 1 --names A,B --auto");
    assert_eq!(text.matches("Chance to win: A 100%, B 0%.").count(), 19, "{text}");
}

/// The moves of a game of `goose`, on one line.
fn goose(flags: &str) -> String {
    stdout(&format!("play --board goose --seed 1 {flags}")).replace('\n', " ")
}

#[test]
fn the_narration_tells_of_a_square_that_cannot_act_and_of_an_extra_roll_once() {
    let told = |flags: &str| stdout(&format!("play --board blank {flags}")).replace('\n', " ");
    let stuck = told("--special 94,98:repeat --at 90 --rolls 4");
    assert!(stuck.contains("as far again to 98, and cannot move as far again."), "{stuck}");
    let again = told("--special 5:again --rolls 5");
    assert_eq!(again.to_lowercase().matches("roll again.").count(), 1, "{again}");
}

#[test]
fn a_piped_board_leaves_no_way_to_answer() {
    let board = "size: 30\n4 -> 14";
    assert!(fed("play --board -", board).stderr.contains("both a file and the rolls"));
    assert!(fed("play --board - --rolls 4", board).stdout.contains("up a ladder to 14"));
}

#[test]
fn the_narration_tells_each_bounce_and_each_label() {
    // 53 + 6 is the goose on 59. Six more is two past 63, which leaves the piece on 61.
    let bounce = goose("--at 53 --rolls 6");
    assert!(bounce.contains("to 59, then as far again past 63 and back to 61."), "{bounce}");
    // 61 + 6 bounces to the goose on 59, and the piece keeps going backwards.
    let backwards = goose("--at 61 --rolls 6");
    assert!(backwards.contains("and back to 59, then as far again back to 53."), "{backwards}");
    let bridge = goose("--rolls 6");
    assert!(bridge.contains("from 0 to 6 (Bridge), then up a ladder to 12."), "{bridge}");
}

#[test]
fn a_missed_turn_is_told_unless_a_block_cancels_it() {
    let free = goose("--at 12,20 --rolls 7");
    assert!(free.contains("to 19 (Inn), and must miss a turn."), "{free}");
    let blocked = goose("--at 12,19 --rolls 7");
    assert!(blocked.contains("to 19 (Inn). But 19 is taken"), "{blocked}");
}

#[test]
fn a_game_that_could_not_be_shorter_is_not_called_long() {
    let line = "play --board blank --size 2 --die 2,3 --overshoot win --auto --seed 1";
    assert!(stdout(line).contains("about as long as most games"));
}

#[test]
fn a_card_is_not_called_a_roll() {
    let run = crate::running::fed("play --board candy-land --seed 1", "x\nq\n");
    assert!(run.stdout.contains("That is not a card."), "{}", run.stdout);
}

#[test]
fn a_win_that_is_nearly_certain_is_not_told_as_certain() {
    let text = stdout("play --at 99,2 --without 98 --overshoot bounce --die 1:9,2 --names A,B");
    assert!(text.contains("A >99.9%, B <0.1%."), "{text}");
}

/// Each piece is trapped on square 2 or wins, as likely: A wins 1/2, B 1/4, and no one the rest.
#[test]
fn the_chance_that_every_piece_is_trapped_is_told() {
    let text = stdout("play --board blank --size 3 --die 2,3 --names A,B");
    assert!(text.contains("A 50.0%, B 25.0%; a draw 25.0%."), "{text}");
}

#[test]
fn a_commentary_gives_the_figures_of_the_game_that_it_is_handed() {
    let begun = |board| Play::new(&Game::builtin(board).unwrap(), 1, 1).unwrap();
    let of = |play: &Play| Commentary::new(play, &[], Style::Plain, &Default::default()).unwrap();
    assert!(of(&begun("mini")).opening(&begun("classic")).contains("left: 39.2."));
    let won = chutes::play_solo(&Game::builtin("tiny").unwrap(), 1).unwrap();
    assert_eq!(of(&begun("classic")).closing(&won), of(&won).closing(&won));
}

#[test]
fn a_scene_says_why_it_has_no_chances() {
    let game = json!({"board": "classic", "rules": {"on_meet": "bump"}});
    let answer = ask(json!({"command": "play", "game": game, "players": 4, "scene": true}));
    assert!(answer["scene"]["chances"].is_null());
    assert!(answer["scene"]["outlook"].as_str().unwrap().contains("take too long"));
}

#[test]
fn the_telling_is_true_of_its_own_game() {
    let told = |flags: &str, input: &str| {
        let run = fed(&format!("play --board blank --size 12 {flags}"), input);
        (run.stdout + &run.stderr).split_whitespace().collect::<Vec<_>>().join(" ")
    };
    // Five games in six are held for ever.
    let lucky = told("--start 6 --special 7..11:hold --rolls 6", "");
    assert!(lucky.contains("Games that never end are left out"), "{lucky}");
    let owing = told("--special 3:hold --players 2 --at 3,3 --die 1,miss --rolls miss,miss", "");
    assert!(owing.contains("misses this turn") && !owing.contains("stuck"), "{owing}");
    let declined = told("--optional-ladders --jump 3:9 --players 3", "3\nn\nq\n");
    assert!(declined.contains("For a piece alone, that choice"), "{declined}");
    assert!(told("--die 5,6 --or-die d4", "q\n").contains("as in `a 5`"));
    let swapping = told("--start 8 --overshoot bounce --on-meet swap --players 2", "q\n");
    assert!(swapping.contains("except on the start"), "{swapping}");
}

#[test]
fn the_board_of_a_game_says_what_its_colour_marks_mean() {
    let play = Play::new(&Game::builtin("candy-land").unwrap(), 1, 1).unwrap();
    let commentary = Commentary::new(&play, &[], Style::Plain, &Default::default()).unwrap();
    assert!(commentary.board(&play).contains("b blue, g green, r red"));
}

#[test]
fn the_narration_tells_of_a_wait_and_of_lots_and_promises_no_roll_that_a_miss_ends() {
    let told = |flags: &str| stdout(&format!("play {flags}")).replace('\n', " ");
    assert!(told("--special '3:wait 6' --rolls 3").contains("must wait there for the roll 6"));
    assert!(goose("--rolls 9").contains("lots are drawn"));
    assert!(!told("--opening 3:20 --rolls 3").contains("lots"));
    let chained = "--special '2:forward 3 and miss' --special 5:again --chain follow --rolls 2";
    assert!(!told(chained).contains("roll again"));
    assert!(fed("play --board candy-land", "blue\nq\n").stdout.contains("like “next blue”"));
}

#[test]
fn a_miss_that_is_to_roll_again_is_warned_of() {
    let warning = run("analyze --board mini --die 1,2,3,miss --roll-again miss").stderr;
    assert!(warning.contains("it does nothing in --roll-again"), "{warning}");
}
