//! `check` and `design --count`. The games come from a plain simulator, written out here.

use std::collections::HashMap;
use std::fs;

use chutes::{CheckedFile, Game, Progress, Verdict};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::requests::ask;
use crate::running::{Run, fed, run, run_in, words};

/// The last jump ends where another starts.
const JUMPS: [(i32, i32); 7] = [(1, 12), (5, 17), (14, 3), (19, 27), (26, 9), (29, 15), (22, 14)];
const GOAL: i32 = 30;

fn board() -> Game {
    Game::from_json(&json!({"board": {"squares": GOAL, "jumps": JUMPS}}).to_string()).unwrap()
}

/// Each game's turns, and its uses of each of `JUMPS`, from a program with this slip.
fn played(slip: &str, games: usize, seed: u64) -> Vec<(i32, [u32; 7])> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let sign = |name: &str| slip.strip_prefix(name).map_or(0, |by| by.parse().unwrap());
    let is_kept = |&(_, (from, to)): &(usize, (i32, i32))| {
        slip != format!("without={from}")
            && slip != if to < from { "no-chutes" } else { "no-ladders" }
    };
    let shifted = |(place, (from, to))| (from + sign("shift"), (place, to + sign("shift")));
    let mut jumps: HashMap<i32, (usize, i32)> =
        JUMPS.into_iter().enumerate().filter(is_kept).map(shifted).collect();
    jumps.retain(|from, _| (1..GOAL).contains(from));
    let (low, high) = slip.trim_start_matches("die=").split_once("..").unwrap_or(("1", "6"));
    let die = low.parse::<i32>().unwrap()..=high.parse().unwrap();
    let mut game = || {
        let (mut square, mut turns, mut uses) = (sign("start="), sign("count"), [0; 7]);
        while square < GOAL {
            turns += 1;
            let roll = match slip {
                "die=rounded" => random.random_range(1.0..6.0_f64).round() as i32,
                _ => random.random_range(die.clone()),
            };
            square = match square + roll {
                past if past > GOAL && slip == "overshoot=win" => GOAL,
                past if past > GOAL && slip == "overshoot=bounce" => 2 * GOAL - past,
                landing if landing > GOAL || roll == 0 => continue,
                landing => landing,
            };
            while let Some(&(place, to)) = jumps.get(&square) {
                uses[place] += 1;
                square = to;
                if slip != "chain=follow" {
                    break;
                }
            }
        }
        (turns, uses)
    };
    (0..games).map(|_| game()).collect()
}

fn lines(turns: impl IntoIterator<Item = i32>) -> String {
    turns.into_iter().map(|turns| format!("{turns}\n")).collect()
}

fn turns_of(slip: &str, games: usize, seed: u64) -> Vec<i32> {
    played(slip, games, seed).into_iter().map(|game| game.0).collect()
}

fn with_columns(slip: &str, games: usize, seed: u64) -> String {
    let names =
        JUMPS.map(|(from, to)| format!("{}_{from}", if to < from { "snake" } else { "ladder" }));
    let row = |(turns, uses): (i32, [u32; 7])| {
        format!("{turns},{}\n", uses.map(|uses| uses.to_string()).join(","))
    };
    let rows: String = played(slip, games, seed).into_iter().map(row).collect();
    format!("turns,{}\n{rows}", names.join(","))
}

fn check_all(texts: impl IntoIterator<Item = String>) -> Vec<CheckedFile> {
    let files: Vec<_> = texts.into_iter().map(|text| ("f".to_owned(), Ok(text.into()))).collect();
    chutes::check(&board(), files, &Progress::default()).unwrap().files
}

fn checked(text: String) -> CheckedFile {
    check_all([text]).remove(0)
}

fn suspects(file: &CheckedFile) -> Vec<String> {
    file.suspects.iter().map(ToString::to_string).collect()
}

#[test]
fn every_slip_is_named_first() {
    let slips = "overshoot=win overshoot=bounce count+1 count-1 start=1 die=0..5 die=1..5 die=0..6 \
        die=1..7 die=rounded shift+1 shift-1 no-chutes no-ladders chain=follow without=1 without=5 \
        without=14 without=19 without=22 without=26 without=29";
    let slips: Vec<&str> = slips.split(' ').collect();
    let one_game = [("games".to_owned(), Ok(b"9".to_vec()))];
    let tried = chutes::check(&board(), one_game, &Progress::default()).unwrap().slips;
    assert_eq!(json!(tried), json!(slips));
    let files = check_all(slips.iter().map(|slip| with_columns(slip, 10_000, 1)));
    for (slip, file) in slips.iter().zip(files) {
        assert_eq!((file.verdict, file.alike), (Some(Verdict::Differs), 1), "{slip}");
        assert_eq!(suspects(&file)[0], *slip);
    }
}

#[test]
fn right_games_agree_however_few_they_are() {
    let texts = |seed: u64| {
        let games = [1, 3, 30, 1_000][seed as usize % 4];
        [lines(turns_of("", games, seed)), with_columns("", games, seed)]
    };
    for file in check_all((0..100).flat_map(texts)) {
        assert_eq!((file.verdict, file.suspects.len()), (Some(Verdict::Agrees), 0), "{file:?}");
    }
}

#[test]
fn it_says_what_it_cannot_tell() {
    let open = |text: String| checked(text).not_ruled_out.len();
    assert!(open(lines(turns_of("", 5, 2))) > 10);
    assert_eq!(open(with_columns("", 20_000, 2)), 0);

    let plain = run("simulate --board blank --size 30 --games 2000 --seed 1 --format json").stdout;
    let histogram: Vec<(i32, usize)> = serde_json::from_value(
        serde_json::from_str::<Value>(&plain).unwrap()["turns"]["histogram"].take(),
    )
    .unwrap();
    let games = lines(histogram.into_iter().flat_map(|(turns, games)| vec![turns; games]));
    // With no jump near the goal, bouncing and staying both leave one winning roll in six.
    let said = fed("check - --board blank --size 30 --format json", &games).stdout;
    let file = &serde_json::from_str::<Value>(&said).unwrap()["files"][0];
    assert!(file["not_ruled_out"].as_array().unwrap().contains(&json!("overshoot=bounce")));

    // On a board with one chute, two slips are the same program.
    let said = fed("check - --size 30 --board blank --jump 28:2", &games).stdout;
    assert!(said.contains("Several slips fit about equally well"), "{said}");
    assert!(said.contains("(no-chutes)") && said.contains("(without=28)"), "{said}");
}

#[test]
fn a_slip_that_is_not_known_gets_no_suspect() {
    let right = turns_of("", 10_000, 3);
    let unknown: [fn(i32) -> i32; 4] =
        [|turns| 2 * turns, |turns| turns.min(60), |turns| turns + turns % 2, |_| 17];
    for file in check_all(unknown.map(|change| lines(right.iter().copied().map(change)))) {
        assert_eq!((file.verdict, suspects(&file)), (Some(Verdict::Differs), vec![]));
    }
    // One stray game is no reason to blame a slip under which it could happen.
    for stray in [2, 900] {
        let file = checked(lines(right.iter().copied().chain([stray])));
        assert_eq!((file.verdict, suspects(&file)), (Some(Verdict::Differs), vec![]), "{stray}");
    }
}

#[test]
fn an_impossible_game_is_named_with_its_row() {
    let Run { status, stdout, .. } = fed("check -", "game,turns\n1,31\n\n2,6\n3,54\n4,5\n");
    let said = stdout.replace('\n', " ");
    assert_eq!(status, 3);
    assert!(said.contains("Game 2, in row 4, is impossible: it took 6 turns"), "{said}");
    assert!(said.contains("at least 7. In all, 2 games"), "{said}");
}

#[test]
fn games_are_read_as_people_write_them() {
    let turns = turns_of("", 40, 4);
    let each = |row: &dyn Fn(usize, i32) -> String| -> String {
        turns.iter().zip(1..).map(|(&turns, game)| row(game, turns)).collect()
    };
    let joined = |joint: &str| turns.iter().map(i32::to_string).collect::<Vec<_>>().join(joint);
    let wrapped = |start: &dyn Fn(usize) -> String| {
        each(&|game, turns| {
            format!("{} {turns}", if game % 15 == 1 { start(game) } else { "".into() })
        })
    };
    let pupil = |game: usize| format!("Pupil{}", "a".repeat(game));
    let forms = [
        format!("\u{feff}Turns\r\n{}\r\n", joined("\r\n")),
        format!("Seed 42, 40 games\n{}\nMean: 17.2\n", joined("\n")),
        format!("{}\n17.25\n", joined("\n")),
        format!("0\n{}\n", joined("\n")),
        format!(",0\n{}", each(&|game, turns| format!("{},{turns}\n", game - 1))),
        format!(",length\n{}", each(&|game, turns| format!("{},{turns}.0\n", game * 7 % 41))),
        format!("\"\",\"x\"\n{}", each(&|game, turns| format!("\"{game}\",{turns}\n"))),
        format!("\"x\"\n{}", each(&|game, turns| format!("\"{game}\" {turns}\n"))),
        format!(
            "\"\";\"rolls\";\"time\"\n{}",
            each(&|game, turns| format!("\"{game}\";{turns};0,5\n"))
        ),
        format!(
            "   chutes  moves\n{}",
            each(&|game, turns| format!("{game:2} {:5} {turns:5}\n", game % 3))
        ),
        format!(
            "# seed turns\n{}",
            each(&|_, turns| format!("7.0e+00 {:.18e}\n", f64::from(turns)))
        ),
        format!(
            "My games\t\n\t\nGame\tSpins\n{}Total\t690\n",
            each(&|game, turns| format!("{game}\t{turns}\n"))
        ),
        format!("turns,missed_turns,path\n{}", each(&|_, turns| format!("{turns},0,\"[4, 9]\"\n"))),
        format!(
            "| game | turns |\n|---|---|\n{}",
            each(&|game, turns| format!("| {game} | {turns} |\n"))
        ),
        each(&|game, turns| format!("{game},{turns}\n")),
        each(&|game, turns| format!("({game}, {turns})\n")),
        each(&|game, turns| format!("Game {game}: won in {turns} turns.\n"))
            + "Mean of 40 games: 17\n",
        each(&|game, turns| format!("Game {game}: {turns} turns, {} chutes\n", game % 3)),
        each(&|game, turns| format!("Game {game} chutes={} turns={turns}\n", game % 3)),
        each(&|game, turns| format!("{{\"game\": {game}, \"turns\": {turns}}}\n")),
        each(&|_, turns| format!("[1] {turns}\n")),
        each(&|game, turns| format!("[1] \"Game {game} took {turns} turns\"\n")),
        format!("Results: [{}]\nmean 17.2\n", joined(", ")),
        format!("[np.int64({})]", joined("), np.int64(")),
        format!("c({}L)", joined("L, ")),
        format!("[{}]", wrapped(&|_| "\n".into())),
        wrapped(&|game| format!("\n [{game}]")),
        each(&|game, turns| format!("[[{game}]]\n[1] {turns}\n\n")),
        each(&|game, turns| format!("Game {game}: turns={turns} (won)\n")),
        each(&|game, turns| format!("{turns},{}\n", if game == 3 { "\"odd" } else { "fine" })),
        format!("Turns: {}", joined(" ")),
        format!("turns,snake_14\n{}", each(&|_, turns| format!("{turns},\n"))),
        joined(","),
        format!("40 games of Snakes and Ladders\n{}\n17 turns on average", joined("\n")),
        format!("{}\n{}", joined("\n"), turns.iter().sum::<i32>()),
        each(&|game, turns| format!("Game {game},{turns}\n")) + "Longest,61",
        format!(
            "Game #  Turns  Chutes\n{}",
            each(&|game, turns| format!("{game} {turns} {}\n", game % 3))
        ),
        each(&|game, turns| format!("Chutes: {} Turns: {turns} Result: won\n", game % 3)),
        format!(
            "{:#}",
            turns.iter().map(|turns| json!({"seed": 7, "turns": turns})).collect::<Value>()
        ),
        format!("turns\n{}", joined(" ")),
        each(&|game, turns| {
            format!("Game {game}: {turns} turns, {} snakes, square 30\n", game % 3)
        }),
        each(&|game, turns| format!("Game {game}: {turns} turns (snakes={})\n", game % 3)),
        each(&|game, turns| format!("Game {game}: {turns} turns seed=42\n")),
        format!("n_rolls,max_turns\n{}", each(&|_, turns| format!("{turns},1000\n"))),
        format!("rolls,turns_missed\n{}", each(&|game, turns| format!("{turns},{}\n", game % 3))),
        each(&|game, turns| format!("Game {game} finished in {turns} turns\n")),
        each(&|game, turns| format!("Game {game}: {turns} moves, last roll {}\n", 1 + game % 6)),
        format!("dice_roll_total,moves\n{}", each(&|_, turns| format!("{},{turns}\n", 3 * turns))),
        format!(
            "game  turns  chutes\n----  -----  ------\n{}",
            each(&|game, turns| format!("{game} {turns} {}\n", game % 3))
        ),
        each(&|game, turns| format!("{}{turns}\n", if game % 20 == 1 { "turns\n" } else { "" })),
        format!("game,turns,snakes\n{}", each(&|game, turns| format!("{game},{turns},2,\n"))),
        format!("\"turns\",\"x\"\n{}", each(&|game, turns| format!("\"{game}\",{turns},2\n"))),
        format!("game,turns (max 1000)\n{}", each(&|game, turns| format!("{game},{turns}\n"))),
        format!("My turns\n{}", each(&|game, turns| format!("{game},{turns}\n"))),
        each(&|game, turns| format!("{},{turns}\n", 1 + (game - 1) * 100)),
        each(&|game, turns| format!("{},{turns}\n", 1 + (game - 1) * game)),
        format!("trial,length\n{}", each(&|game, turns| format!("{},{turns}\n", game * 3 - 2))),
        format!("game,count\n{}", each(&|game, turns| format!("{game},{turns}\n"))),
        each(&|game, turns| format!("Game {game}: {turns},000000 turns, 0,25 seconds\n")),
        each(&|_, turns| format!("Turns: {turns},0\n")),
        format!("die,turns,chutes\n{}", each(&|_, turns| format!("spinner,{turns},4\n"))),
        format!("game,turns\n{}", each(&|game, turns| format!("{game},{game},{turns}\n"))),
        format!("game,turns,path\n{}", each(&|game, turns| format!("{game},{turns},[4, 9]\n"))),
        format!("turns,snakes\n{}", each(&|game, turns| format!("{game},{turns},2\n"))),
        format!("label,turns\n{}", each(&|_, turns| format!("seed=1,{turns}\n"))),
        format!("game turns time\n{}", each(&|game, turns| format!("{game} {turns} 8,67\n"))),
        each(&|game, turns| format!("Game {game}: {turns} turns, 8,67s\n")),
        each(&|_, turns| format!("{}\n", json!({"turns": turns, "uses": [0, 2, 2]}))),
        format!("[{},0]", joined(",0,\n")),
        joined(",0; ") + ",0",
        format!("[{},0]", joined(",0, ")),
        each(&|_, turns| format!("{turns} rolls, 1 turns missed\n")),
        each(&|_, turns| format!("moves = {turns}, max turns = 1000\n")),
        each(&|_, turns| format!("Turns taken: {turns}, Snakes hit: 3\n")),
        each(&|_, turns| format!("Finished: {turns} turns\n")),
        each(&|game, turns| format!("{}: {turns} turns\n", pupil(game))) + "Total: 690 turns",
        each(&|game, turns| format!("{},{turns}\n", pupil(game)))
            + "Games played,40\nMin,7\nMax,61",
        format!(
            "Class 5B,2026\nName,Turns\n{}",
            each(&|game, turns| format!("{},{turns}\n", pupil(game)))
        ),
        each(&|game, turns| {
            format!(
                "{{'name': '{}', 'turns': {turns}, 'path': {:?}}}\n",
                pupil(game),
                vec![1; game]
            )
        }),
        format!("[[{}]]", joined("]\n [")),
        wrapped(&|game| format!("\n## [{game}]")),
        each(&|game, turns| format!("{turns},{}", if game == 38 { "\n" } else { " " })),
        each(&|_, turns| format!("Game over. Turns: {turns}, Moves: 3\n")),
        each(&|game, turns| format!("{{\"Game {game}\": {turns}}}\n")),
        format!(
            "{{'limits': {{'turns': 99}}}}\n{}",
            each(&|_, turns| format!("{{'turns': {turns}}}\n"))
        ),
        format!(
            "Id,Length,Rolls\nGame,Turns,Sixes\n{}",
            each(&|game, turns| format!("{game},{turns},3\n"))
        ),
        format!("{}, \n17\n", joined(", ")),
        format!("turns = [{}];", joined("; ")),
        format!("results = [{}];", each(&|game, turns| format!("{game} {turns}; "))),
        format!("results = [\n{}];", each(&|game, turns| format!("{game}, {turns};\n"))),
        format!("[{}]", each(&|game, turns| format!("{game} {turns}\n"))),
        each(&|game, turns| format!("{game} {turns}, ")),
        format!("[{}]", each(&|game, turns| format!("{game}, {turns}\n"))),
        format!("[{}]", each(&|game, turns| format!("{turns},{}", [" \n", "", ""][game % 3]))),
        format!("[{}]\n[{}]", joined(", "), "Done. ".repeat(12)),
        format!("roll_count,moves\n{}", each(&|_, turns| format!("{turns},{}\n", turns - 1))),
    ];
    let mean = f64::from(turns.iter().sum::<i32>()) / 40.0;
    for (form, file) in forms.iter().zip(check_all(forms.clone())) {
        assert_eq!((file.error, file.games, file.mean), (None, 40, Some(mean)), "{form}");
    }
    let utf16: Vec<u8> = forms[0].encode_utf16().flat_map(u16::to_le_bytes).collect();
    let file = chutes::check(&board(), [(String::new(), Ok(utf16))], &Progress::default());
    assert_eq!(file.unwrap().files[0].mean, Some(mean));
}

#[test]
fn rolls_that_are_counted_as_turns_are_named_as_that() {
    let mut rules = board().rules().clone();
    rules.roll_again = vec![6];
    let game = Game::new(board().board().clone(), rules).unwrap();
    let file = (String::new(), Ok(lines(turns_of("", 10_000, 4)).into_bytes()));
    let check = chutes::check(&game, [file], &Progress::default()).unwrap();
    assert_eq!(suspects(&check.files[0])[0], "no-roll-again");
    assert!(check.to_text(chutes::Style::Plain).contains("for one player alone"));
}

#[test]
fn the_number_of_games_is_not_a_game() {
    let games = lines(turns_of("", 1000, 4));
    for file in check_all([format!("1000\n{games}"), format!("{games}1000\n")]) {
        assert_eq!((file.games, file.verdict), (1000, Some(Verdict::Agrees)));
    }
}

#[test]
fn figures_below_an_empty_row_are_not_games_but_more_games_are() {
    let games = lines((0..20).map(|game| 10 + game * 7 % 20));
    let count = |below: &str| checked(format!("Turns\n{games}\n{below}")).games;
    for figures in ["10\n29\n", "29\n\n10\n", "19.5\n10\n29\n6\n", "20\n390\n", "19\n"] {
        assert_eq!(count(figures), 20, "{figures}");
    }
    assert_eq!(count("19\n14\n31\n"), 23);
    assert_eq!(count(&format!("{games}\n10\n29\n")), 40);
    assert_eq!(count(&games), 40);
    assert_eq!(checked(games.replace('\n', "\n\n") + "10\n").games, 21);
    let numbered: String = (1..=20).map(|game| format!("{game},{}\n", 10 + game * 3 % 7)).collect();
    assert_eq!(checked(numbered + "\n21,10\n").games, 21);
    let named: String = games.lines().map(|turns| format!("Pupil,{turns}\n")).collect();
    let count = |below: &str| checked(format!("Name,Turns\n{named}{below}")).games;
    assert_eq!(count("Highest,29\nLowest,10\n"), 20);
    assert_eq!(count(",\nTop,29\nBottom,10\n"), 20);
    assert_eq!(count(",\nLate,14\nLater,25\n"), 22);
    assert_eq!(count(",\nLate,29\n"), 21);
}

#[test]
fn a_table_beside_the_games_is_not_more_games() {
    let row = |game: i32| {
        let tally = if game < 10 { format!("{},{}", 10 * game + 10, game % 3) } else { ",".into() };
        format!("{},{},,{tally}\n", game + 1, 10 + game * 7 % 20)
    };
    let rows: String = (0..28).map(row).collect();
    for turns in ["Turns", "Number of turns", "Length"] {
        let sheet = format!("Game,{turns},,Turns,Frequency\n{rows}");
        assert_eq!(checked(sheet.replace(',', ", ")).games, 28, "{turns}");
        assert_eq!(checked(sheet).games, 28, "{turns}");
    }
}

#[test]
fn a_small_class_has_its_total_left_out_and_a_pupil_named_max_kept() {
    let file = checked("Name,Turns\nAmy,12\nBen,20\nMax,13\nTotal,45\nAverage,15\n".into());
    assert_eq!((file.games, file.mean), (3, Some(15.0)));
    assert_eq!(
        checked("Name,Turns\nAmy,9 turns\nBen,12\nCy,14\nDi,11\nEd,20 Turns".into()).games,
        5
    );
    assert_eq!(checked("| Name | Turns |\n|--|--|\n| Max | 22 |\n| Min-jun | 9 |".into()).games, 2);
    let summed_up = "Name,Turns\nAmy,12\nBen,20\nCy,13\nClass average,15\nNumber of pupils,3";
    assert_eq!(checked(summed_up.into()).games, 3);
    assert_eq!(checked("Mean,16.5,,22\n,,,9\n,,,15\n,,,20".into()).games, 4);
    assert_eq!(
        checked("{'turns': 9}\n{'turns': 22, 'snake_14': 1}\n{'turns': 15}".into()).games,
        3
    );
    assert_eq!(checked("Turns,Name\n12,Amy\n20,Ben\n9,Cy\n41,Total\n41,Total".into()).games, 3);
    assert_eq!(checked("Name,Tally,Turns\nAmy,IIII,14\nBen,II,12\nCy,I,11".into()).games, 3);
    let file =
        checked(r#"[{"turns": 12, "finished": true}, {"turns": 50, "finished": false}]"#.into());
    assert_eq!((file.games, file.mean), (2, Some(12.0)));
}

#[test]
fn games_whose_turns_were_never_counted_are_impossible_and_not_totals() {
    let file = checked(format!("turns\n{}", lines([0; 40])));
    assert_eq!((file.error, file.games, file.verdict), (None, 40, Some(Verdict::Differs)));
    assert_eq!(file.impossible.map(|first| (first.row, first.count)), Some((2, 40)));
}

#[test]
fn games_are_read_as_r_and_spreadsheets_write_them() {
    let clean = checked(with_columns("", 2_000, 5));
    for blank in [",", ",NA"] {
        let file = checked(with_columns("", 2_000, 5).replace(",0", blank));
        assert_eq!(json!(file), json!(clean), "{blank}");
        let counted = checked(with_columns("", 2_000, 5).replace(",0", blank) + "2000\n");
        assert_eq!((counted.games, counted.mean), (2_000, clean.mean), "{blank}");
    }
    for text in [
        "[1] \"Turns\"\n[1] 12 15 9\n[4] 20 34\n[1] 18\nGames: 5\n",
        "throws,ladders\n12,14\n15,16\n9,12\n20,23\n34,39\n",
        "turns,snake_14\n12,\n15,\n9,1\n20,2\n34,1\n",
        "turns,snake_16\n12,\n15,\n9,1\n20,\n34,\n",
        "turns,snake_14,snake_26\n12,,1\n15,1,\n9,,\n20,,\n34,1,1\n",
    ] {
        let file = checked(text.into());
        assert_eq!((file.games, file.mean), (5, Some(18.0)), "{text}");
    }
}

#[test]
fn a_part_of_a_frame_and_a_list_with_its_quartiles_are_games() {
    let turns = || (0..60).map(|game| 20 + game * 7 % 11);
    let tail: String = turns().zip(500..).map(|(turns, row)| format!("{row},{turns}\n")).collect();
    let list: String = turns().map(|turns| format!("{turns} ")).collect();
    for text in [format!(",steps\n{tail}"), format!("{list}\n22 25 28\n")] {
        assert_eq!(checked(text).games, 60);
    }
}

#[test]
fn what_is_not_a_list_of_games_is_refused_with_its_cause() {
    let rows = |row: &dyn Fn(i32) -> String| (0..30).map(row).collect::<String>();
    let cases = [
        (String::new(), "no games"),
        ("turns,chute_1,chute_2\n".into(), "no games"),
        ("Games: 10000\nMean: 39.2\nShortest: 7\n".into(), "no games"),
        ("turns\n12\nNA\n15\n".into(), "line 3: `NA`"),
        ("turns\n12\n-\n15\n".into(), "line 3: `-`"),
        ("12\n13.5\n15\n20\n".into(), "line 2: `13.5`"),
        ("12\n-1\n15\n20\n".into(), "line 2: `-1`"),
        ("[23 45 12 ... 67 19 30]".into(), "some left out"),
        ("  game turns\n1 1 12\n2 2 15\n# ℹ 9,998 more rows\n".into(), "some left out"),
        ("[1] 12 15 9\n[4] 20 31\n[1] 2 1 0\n[4] 3 3\n".into(), "several lists"),
        ("[1] 12 15 9\n[4] 20 31 17\n[1] 22 14 10\n".into(), "several lists"),
        ("amy = [26, 41, 18, 55]\nben = [72, 14, 29, 38, 47]\n".into(), "several lists"),
        ("snakes = [93 17; 90 28; 78 41];\n".into(), "could be in"),
        ("[[1, 34], [2, 45], [3, 12]]".into(), "could be in"),
        (
            "Week 1,Week 2\n".to_owned()
                + &rows(&|game| {
                    format!("{},{}\n", 9 + game % 7, if game % 3 == 0 { "" } else { "20" })
                }),
            "could be in `Week 1` or `Week 2`",
        ),
        (
            "Turns,,Best\n".to_owned()
                + &rows(&|game| format!("{},{},9\n", 9 + game * 3 % 7, 9 + game * 2 % 5)),
            "could be in `Turns` or column 2",
        ),
        ("[(1, 34), (2, 45), (3, 12)]".into(), "could be in"),
        ("turns,chutes\n12,3\nNA,4\n15,1\n".into(), "line 3: `NA,4`"),
        ("game,turns_missed\n1,12\n2,9\n3,15\n".into(), "is not a game's length"),
        ("from,to\n1,38\n4,14\n9,31\n16,6\n21,42\n".into(), "could be in `from` or `to`"),
        ("Land on,Move to\n1,38\n4,14\n9,31\n47,26\n16,6\n".into(), "could be in"),
        (",end\n1,38\n4,14\n9,31\n47,26\n6,2\n".into(), "could be in"),
        ("game,extra_rolls\n1,12\n2,9\n3,15\n".into(), "is not a game's length"),
        ("1 -> 38\n4 -> 14\n9 -> 31\n16 -> 6\n21 -> 42\n".into(), "could be in"),
        ("Average turns\n42\n39\n35\n".into(), "is not a game's length"),
        ("length,last_roll\n12,3\n9,4\n15,1\n".into(), "`length` or `last_roll`"),
        (
            format!("[{}]\n[{}]", rows(&|_| "112, ".into()), rows(&|_| "3, ".into())),
            "several lists",
        ),
        (r#"{"turns":{"0":34,"1":22,"2":19}}"#.into(), "no games"),
        ("throws,moves\n12,13\n9,11\n15,15\n".into(), "`throws` or `moves`"),
        (
            format!("{}[1] 7 8 9\n[4] 10 11\n", rows(&|row| format!("[1] {}\n", 20 + row % 7))),
            "several lists",
        ),
        ("game,turns,snakes,ms\n1,32,8,0,128\n2,97,12,0,388\n".into(), "more cells"),
        ("game,turns\nGame 1,26,0\nGame 2,9,0\n".into(), "more cells"),
        ("game,throws\n1,26,0\n2,9,0\n".into(), "more cells"),
        ("Spiel,Züge\n1,26,0\n2,9,0\n".into(), "could be in"),
        ("turns\n26,00\n9,00\n16,00\n".into(), "more cells"),
        ("turns\n7 8 9\n14 39 89\n10 11 12\n85 111 161\n".into(), "more cells"),
        ("Average number of turns: 35,81\n".into(), "no games"),
        ("Run 1: 33,89 turns\nRun 2: 36,76 turns\n".into(), "no games"),
        ("turns;finished\n26;WAHR\n9;WAHR\n".into(), "`WAHR`"),
        ("[1] 12 15 9\n[4] 20 31\n [ erreichte getOption(\"max.print\") ]".into(), "some left out"),
        (
            format!(
                "turns,count\n{}",
                rows(&|row| format!("{},{}\n", 7 + row * 7 % 99, 1 + row % 3))
            ),
            "tally",
        ),
        (
            format!(",count\n{}", rows(&|row| format!("{},{}\n", 7 + row * 7 % 99, 20 - row / 2))),
            "tally",
        ),
        (
            format!(",0\n{}", rows(&|row| format!("{},{}\n", 7 + row * 7 % 99, 1 + row % 4))),
            "tally",
        ),
        (
            "Columns 1 through 9\n23 24 25 28 32 12 43 24 19\nColumns 10 through 11\n12 43\n"
                .into(),
            "line 2",
        ),
        ("23 24 25 28 32 12 43 24 19\n30 41 17\n".into(), "one game to a line"),
        (",turns\ncount,1000\nmin,7\nmedian,15\nmax,61\n".into(), "no games"),
        ("Row Labels,Count of Turns\n9,12\n11,30\n12,25\n".into(), "tally"),
        ("Turns,Pupils\n1 to 10,5\n11 to 20,14\n21 to 30,8\n".into(), "tally"),
        ("Turns,Tally\n14,III\n9,I\n20,II\n".into(), "tally"),
        ("turns,percent\n14,3.5%\n9,1.2%\n20,4%\n".into(), "tally"),
        ("Wins: 1000\nSnakes: 4012\nLadders: 3301\n".into(), "no games"),
        ("a,b\n12,3\n9,4\n15,1\n".into(), "`a` or `b`"),
        (
            format!("turns,count\n{}", rows(&|row| format!("{},{}\n", 7 + 2 * row, row % 4))),
            "tally",
        ),
        (
            format!("game,turn,square\n{}", rows(&|row| format!("{},{},9\n", row / 10, row % 10))),
            "log",
        ),
        (format!("game,roll\n{}", rows(&|row| format!("{},{}\n", row / 10, row * row % 7))), "log"),
        (
            (0..80)
                .map(|row| format!("{},{}\n", 7 + row * 7 % 81, 1 + row * row % 9))
                .fold("turns,count\n".to_owned(), |text, row| text + &row),
            "tally",
        ),
        (rows(&|row| format!("Roll: {}, Position: {}\n", 1 + row * row % 6, row * 7 % 30)), "log"),
        (rows(&|row| format!("{} {}\n", 9 + row % 4, 7 + row)), "tally"),
        (
            format!("turns,count\n{}", rows(&|row| format!("{},{}\n", 7 + row * 7 % 30, 40 - row))),
            "tally",
        ),
        (
            format!(
                "Game number Turns Chutes\n{}",
                rows(&|row| format!("{row} {} 2\n", 9 + row % 4))
            ),
            "could be in",
        ),
        (
            (1..400)
                .map(|game| format!("Game {game}{}: 12 turns\n", if game > 99 { "th" } else { "" }))
                .collect(),
            "line 1: 99 rows are unlike the games",
        ),
    ];
    for ((text, cause), file) in cases.iter().zip(check_all(cases.clone().map(|case| case.0))) {
        let error = file.error.map(|error| error.to_string()).unwrap_or_default();
        assert!(error.contains(cause) && file.verdict.is_none(), "{text}: {error}");
    }
}

#[test]
fn our_own_games_agree_under_any_rules() {
    let folder = tempfile::tempdir().unwrap();
    for (game, limit) in [
        ("--board goose", ""),
        ("--board hi-ho", ""),
        ("--board mini --or-die d4 --optional-ladders --roll-again 6", ""),
        ("--board mini --die 2d6", ""),
        ("--board classic", "--max-turns 30"),
    ] {
        let run = |line: String| run_in(folder.path(), &words(&line), b"");
        run(format!("simulate {game} {limit} --seed 1 --each games.csv"));
        let Run { status, stdout, stderr } = run(format!("check games.csv {game}"));
        assert!(
            status == 0 && stdout.contains("These 10,000 games agree"),
            "{game}: {stdout}{stderr}"
        );
    }
}

#[test]
fn figures_of_games_that_were_cut_off_say_so() {
    let folder = tempfile::tempdir().unwrap();
    let said = |line: &str| run_in(folder.path(), &words(line), b"").stdout.replace('\n', " ");
    said("simulate --board mini --die 1,6 --max-turns 30 --seed 1 --each cut.csv");
    let rows = std::fs::read_to_string(folder.path().join("cut.csv")).unwrap();
    let unfinished = rows.lines().filter(|row| row.split(',').nth(2) == Some("0")).count();
    let note = format!("{:03} games that did not finish within 30 turns.", unfinished % 1000);
    for asked in ["", "cut.csv", "--format json", "--format csv"] {
        assert!(said(&format!("check cut.csv {asked}")).contains(&note), "{asked}");
    }
    assert!(said("check cut.csv").contains("The mean of the games that finished within 30 turns"));
    assert!(said("check cut.csv").contains("% finished within 30 turns, where the exact chance"));
}

#[test]
fn a_few_games_that_were_cut_off_do_not_hide_a_lost_jump() {
    let cut_off = |slip: &str| {
        let table = with_columns(slip, 2000, 5);
        let (header, rows) = table.split_once('\n').unwrap();
        let row = |row: &str| {
            let (turns, uses) = row.split_once(',').unwrap();
            // The least that a game can have counted when it is cut off is nothing.
            let is_cut = turns.parse::<u32>().unwrap() > 40;
            if is_cut { format!("0,40{}\n", ",0".repeat(7)) } else { format!("1,{turns},{uses}\n") }
        };
        checked(format!("finished,{header}\n{}", rows.lines().map(row).collect::<String>()))
    };
    let right = cut_off("");
    assert!(right.notes[0].contains("did not finish within 40 turns"), "{:?}", right.notes);
    assert_eq!((right.verdict, right.jump_columns.len()), (Some(Verdict::Agrees), 7));
    assert!(right.not_ruled_out.iter().all(|slip| !slip.to_string().starts_with("without")));
    assert_eq!(suspects(&cut_off("without=22")), ["without=22"]);
}

#[test]
fn columns_of_games_that_were_cut_off_do_not_rank_the_suspects() {
    let folder = tempfile::tempdir().unwrap();
    let said = |line: &str| run_in(folder.path(), &words(line), b"").stdout;
    said("simulate --overshoot bounce --max-turns 30 --seed 1 --each cut.csv");
    let check: Value = serde_json::from_str(&said("check cut.csv --format json")).unwrap();
    let file = &check["files"][0];
    let alike = &file["suspects"].as_array().unwrap()[..file["alike"].as_u64().unwrap() as usize];
    assert!(alike.contains(&json!("overshoot=bounce")), "{alike:?}");
}

#[test]
fn columns_for_fewer_chutes_than_the_board_has_never_agree() {
    let file = |slip: &str| {
        let rows = turns_of(slip, 500, 3).into_iter().map(|turns| format!("{turns},0,1,0\n"));
        checked(format!("turns,chute_1,chute_2,chute_3\n{}", rows.collect::<String>()))
    };
    let refusal = file("").error.unwrap().to_string();
    assert!(refusal.contains("columns for 3 chutes, and the board has 4"), "{refusal}");
    assert_eq!(file("no-chutes").verdict, Some(Verdict::Differs));
}

#[test]
fn a_verdict_on_a_game_with_choices_says_whose_play_it_expects() {
    let said = fed("check - --board mini --or-die d3", &"90\n".repeat(20)).stdout;
    assert!(said.contains("if its choices are not the quickest"), "{said}");
    assert!(said.contains("These figures are for quickest play."), "{said}");
}

#[test]
fn many_files_give_a_row_each_and_one_bad_file_stops_nothing() {
    let game = "--board blank --size 42 --jump 1:23 --jump 9:27 --jump 16:6 --jump 20:31 --jump 30:18 \
        --jump 33:41 --jump 35:24 --jump 40:26";
    let check_as = |names: &str, format: &str| {
        let files: Vec<String> =
            names.split(' ').map(|name| format!("tests/inputs/games/{name}")).collect();
        run(&format!("check {} {game} --format {format}", files.join(" ")))
    };
    let check = |names: &str| check_as(names, "csv");
    let names = "right.csv none.csv past-the-goal.csv die-from-zero.csv one-too-many.txt";
    let text = check_as(names, "text").stdout;
    assert!(text.starts_with("Of 5 files, 1 agrees, 3 differ and 1 could not be read."), "{text}");
    let row = text.lines().find(|row| row.contains("die-from-zero.csv")).unwrap();
    assert!(row.ends_with("differs: die=0..5") && text.contains("die=0..5: the program"), "{text}");

    let all = check(names);
    let rows: Vec<csv::StringRecord> = csv::Reader::from_reader(all.stdout.as_bytes())
        .into_records()
        .map(Result::unwrap)
        .collect();
    let verdicts: Vec<[&str; 3]> = rows.iter().map(|row| [&row[1], &row[3], &row[4]]).collect();
    let differs = |slip| ["4000", "differs", slip];
    let expected = [
        ["4000", "agrees", ""],
        ["", "", ""],
        differs("overshoot=win"),
        differs("die=0..5"),
        differs("count+1"),
    ];
    assert_eq!((all.status, &verdicts[..]), (3, &expected[..]));
    assert!(rows[1][7].contains("cannot read"));
    assert_eq!([check("right.csv right.txt").status, check("right.csv none.csv").status], [0, 1]);
}

#[test]
fn a_request_and_the_command_line_give_the_same_verdict_and_chart() {
    let folder = tempfile::tempdir().unwrap();
    let text = lines(turns_of("overshoot=win", 5_000, 5));
    let game = json!({"board": {"squares": GOAL, "jumps": JUMPS, "name": "ours"}});
    let file = ask(json!({"command": "export", "what": "board", "game": game}))["result"].take();
    fs::write(folder.path().join("ours.toml"), file.as_str().unwrap()).unwrap();
    fs::write(folder.path().join("a<b.svg"), &text).unwrap();
    let run = |more: &str| {
        run_in(folder.path(), &words(&format!("check 'a<b.svg' --board ours.toml {more}")), b"")
    };
    assert!(run("-o 'a<b.svg'").stderr.contains("would be lost"));
    let printed: Value = serde_json::from_str(&run("-o chart.svg --format json").stdout).unwrap();
    let files = json!([{"file": "a<b.svg", "text": text}]);
    let answer = ask(json!({"command": "check", "game": game, "files": files, "words": true}));
    assert_eq!(answer["result"], printed);
    let chart = fs::read_to_string(folder.path().join("chart.svg")).unwrap();
    assert_eq!(answer["svg"], chart);
    assert!(
        ["the right game", "overshoot=win", "a&lt;b"].iter().all(|words| chart.contains(words))
    );
}

#[test]
fn a_set_has_different_boards_and_a_true_key_and_spares_an_earlier_set() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), &words(line), b"");
    // Separate searches of so small a board often end alike.
    let design = "design --size 20 --chutes 2 --ladders 2 --mean 10 --count 20 --seconds 600";
    assert_eq!(run(&format!("{design} --seed 1 -o sets/a")).status, 0);
    let read = |name: &str| fs::read_to_string(folder.path().join("sets").join(name)).unwrap();
    let key = read("a/key.csv");
    assert!(key.starts_with("file,mean,median,min,") && key.lines().count() == 21);
    let mut boards: Vec<Vec<Value>> = Vec::new();
    for (row, number) in key.lines().skip(1).zip(1..) {
        let cells: Vec<&str> = row.split(',').collect();
        assert_eq!(cells[0], format!("board-{number:02}.toml"));
        let line = format!("analyze --board sets/a/{} --format json --method sparse", cells[0]);
        let analysis: Value = serde_json::from_str(&run(&line).stdout).unwrap();
        let figures =
            ["mean", "median", "min"].map(|name| analysis["turns"][name].as_f64().unwrap());
        assert!((figures[0] - 10.0).abs() <= 0.01);
        assert!(
            figures
                .iter()
                .zip(&cells[1..])
                .all(|(a, b)| (a - b.parse::<f64>().unwrap()).abs() < 1e-9)
        );
        let jumps = analysis["board"]["jumps"].as_array().unwrap().clone();
        assert!(
            boards
                .iter()
                .all(|other| other.iter().filter(|jump| jumps.contains(jump)).count() <= 2)
        );
        boards.push(jumps);
    }

    let again = run(&format!("{design} --seed 2 -o sets/a"));
    assert!(again.status == 1 && again.stderr.contains("is there already"), "{}", again.stderr);
    let mut alone = crate::running::command();
    alone.current_dir(folder.path()).env("RAYON_NUM_THREADS", "1");
    alone.args(words(&format!("{design} --seed 1 -o sets/b"))).assert().success();
    assert_eq!(
        [read("a/key.csv"), read("a/board-20.toml")],
        [key.clone(), read("b/board-20.toml")]
    );
    assert_eq!(read("b/key.csv"), key);
    assert_eq!(run(design).status, 2);
}

#[test]
fn the_key_of_a_set_has_the_chance_of_finishing_in_time() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), &words(line), b"").stdout;
    run(
        "design --size 20 --chutes 2 --ladders 2 --mean 10 --finish-by 12:0.6 --count 2 --seed 1 -o set",
    );
    let key = fs::read_to_string(folder.path().join("set/key.csv")).unwrap();
    let rows: Vec<Vec<&str>> = key.lines().map(|row| row.split(',').collect()).collect();
    let column = rows[0].iter().position(|&name| name == "finish_chance").unwrap();
    let table = run(&format!("export distribution --board set/{}", rows[2][0]));
    let by_12 = table.lines().find(|row| row.starts_with("12,")).unwrap().split(',').nth(2);
    let [stated, exact] =
        [rows[2][column], by_12.unwrap()].map(|cell| cell.parse::<f64>().unwrap());
    assert!((stated - exact).abs() < 1e-9 && exact >= 0.6, "{stated} and {exact}");
}

/// Only squares 0 and 1 lead to 2 or 3, and each leads to both with the same chance.
#[test]
fn the_key_names_both_of_two_ladders_that_tie() {
    let folder = tempfile::tempdir().unwrap();
    let board = "--board blank --size 20 --jump 2:12 --jump 3:13";
    let line = format!("design {board} --free --edits 1 --mean 9 --tolerance 5 --count 1 -o set");
    assert_eq!(run_in(folder.path(), &words(&line), b"").status, 0);
    let key = fs::read_to_string(folder.path().join("set/key.csv")).unwrap();
    assert!(key.contains(",2 or 3,"), "{key}");
}

#[test]
fn a_set_of_edited_boards_shares_out_the_changes() {
    // One edit would meet the target, but two boards must differ in four of the eight jumps.
    let request = json!({"command": "design", "game": {"board": "mini"}, "edits": 2, "mean": 13,
        "tolerance": 0.5, "count": 3, "seed": 1, "seconds": 600});
    let answer = crate::requests::ask(request);
    let jumps =
        |place: usize| answer["result"]["boards"][place]["board"]["jumps"].as_array().unwrap();
    for (one, other) in [(0, 1), (0, 2), (1, 2)] {
        assert!(jumps(one).iter().filter(|jump| jumps(other).contains(jump)).count() <= 4);
    }
}

#[test]
fn a_set_may_add_jumps_where_replacing_them_would_miss_the_target() {
    let folder = tempfile::tempdir().unwrap();
    let line =
        "design --board blank --jump 10:40 --edits 1 --mean 25 --tolerance 0.5 --count 3 -o set";
    assert_eq!(run_in(folder.path(), &words(line), b"").status, 0);
}

#[test]
fn a_set_that_falls_short_says_how_many_were_found() {
    // One edit leaves 18 of the 19 jumps, so there can be only one such board.
    let folder = tempfile::tempdir().unwrap();
    let line = "design --edits 1 --mean 30 --tolerance 1 --count 3 --seconds 600 -o set";
    let Run { status, stderr, .. } = run_in(folder.path(), &words(line), b"");
    assert!(status == 3 && stderr.contains("Found only 1 of the 3 boards"), "{stderr}");
    assert!(stderr.replace('\n', " ").contains("allow at least 5 edits"), "{stderr}");
    assert_eq!(fs::read_dir(folder.path().join("set")).unwrap().count(), 2);
}

#[test]
fn a_workbook_is_read_with_its_own_row_numbers() {
    // Its third game, of 6 turns, is under a header.
    let said = run("check tests/inputs/workbooks/games.xlsx");
    let saved = fed("check -", "Game,Turns\n1,31\n2,18\n3,6\n4,44\n");
    assert!(said.status == 3 && said.stdout.contains("6 turns"), "{}{}", said.stdout, said.stderr);
    assert_eq!(said.stdout, saved.stdout);
}

#[test]
fn a_board_that_is_too_quick_for_its_deadline_says_so() {
    let design =
        "design --size 12 --chutes 0 --ladders 1 --deadline 30 --seconds-per-turn 10 --seconds 1";
    for flags in ["-o board.toml", "--count 2 -o set"] {
        let folder = tempfile::tempdir().unwrap();
        let told = run_in(folder.path(), &words(&format!("{design} {flags}")), b"").stderr;
        assert!(told.contains("That is quicker than it need be"), "{told}");
    }
}

#[test]
fn a_set_says_that_its_players_play_the_quickest_way() {
    let folder = tempfile::tempdir().unwrap();
    let line = "design --size 20 --chutes 2 --ladders 2 --mean 5 --tolerance 1 --players 2 \
                --or-die d3 --count 2 --seed 1 -o set";
    let told = run_in(folder.path(), &words(line), b"").stderr;
    assert!(told.contains("These figures are for quickest play"), "{told}");
}

#[test]
fn a_share_says_which_games_it_is_of() {
    let said = |flags: &str| fed(&format!("check - {flags}"), &"4\n".repeat(200)).stdout;
    assert!(said("--board tiny").contains("The mean of the games is 4"));
    // A piece on square 8 is trapped.
    let trapped = said("--board tiny --without 8 --die 2,3").replace('\n', " ");
    assert!(
        trapped.contains("Of the games that finished, 100") && !trapped.contains("Of the games,")
    );
}
