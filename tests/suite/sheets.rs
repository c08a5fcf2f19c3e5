//! Sheets and typed lists as teachers make them: titles, notes, labels, and tables anywhere.

use chutes::{Game, Jump, Setup, Square};

use crate::readers::read;

const JUMPS: [Jump; 3] = [Jump::new(4, 25), Jump::new(13, 46), Jump::new(27, 5)];

/// The same three jumps, laid out in different ways.
const LAYOUTS: [&str; 17] = [
    "From,To\n4,25\n13,46\n27,5",
    "Kind;Start;End;Length\nLadder;4;25;21\nLadder;13;46;33\nSnake;27;5;-22",
    "From To\n4 25\n13 46\n27 5",
    ",,\n,From,To\n,4,25\n\n,13,46\n\n,27,5",
    "Ladders\n4 to 25\n13 to 46\n\nSnakes (go down)\n27 to 5",
    "Ladders: 4 -> 25, 13 -> 46\nSnakes: 27 -> 5",
    "Ladders,,,Snakes,\n4,25,,27,5\n13,46,,,",
    ",Snakes,,,Ladders\nHead,Tail,,Foot,Top\n27,5,,4,25\n,,,13,46",
    "No,From,To,No,From,To\n1,4,25,1,27,5\n2,13,46,,,",
    "Ladder bottom\tLadder top\tSnake head\tSnake tail\n4\t25\t27\t5\n13\t46",
    "Square,Ladder to,Snake to\n4,25,\n13,46,\n27,,5",
    "Ladders,,,,\nFrom,To,,,\n4,25,,Snakes,\n13,46,,From,To\n,,,27,5",
    ",,,From,To\nFrom,To,,4,25\n27,5,,13,46",
    "Ladders      Snakes\n4 -> 25      27 -> 5\n13 -> 46",
    "From,To,,Notes\n4,25,,Laminate it\n13,46,,\n27,5,,",
    "Bottom of ladder,Top of ladder,,Head of the snake,Tail of the snake\n4,25,,27,5\n13,46,,,",
    "Square,Type,To\n1,Start,\n4,Ladder,25\n13,Ladder,46\n27,Snake,5\n48,Finish,",
];

fn read_as_it_stands(text: &str) -> chutes::Result<Game> {
    Setup::read(text.as_bytes(), "board.csv")?.build()
}

#[test]
fn any_title_and_any_note_go_with_any_layout() {
    let titles = [
        "Miss Smith's class",
        "Year Six",
        "Class 3-4",
        "12-03",
        "2026-03-12",
        "12/03/2026",
        "\"Roll and read, week 2\"",
        "From start to finish",
        "Snakes and Ladders\nWeek: 2",
        "Roll a six (or two dice!)",
        "Времена года",
        "2026-2027",
        "Reading group: 3",
        "Autumn: 2026",
        "Snakes and Ladders (2026)",
        "Counting: 1-20",
    ];
    let notes = [
        "Print 2 copies on A3",
        "30 copies for Monday",
        "Updated,12/03/2026",
        "Notes:\nMade 12-03 by class 4\n12/03/2026",
        "Note: snakes on 27 and 43 are green",
    ];
    for layout in LAYOUTS {
        for (title, note) in titles.into_iter().zip(notes.into_iter().cycle()) {
            let text = format!("{title}\n{layout}\n\n{note}\n");
            let game = read(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(game.board().jumps(), JUMPS, "{text}");
            let first_words = title.trim_matches('"').lines().next().unwrap();
            assert!(game.warnings()[0].to_string().contains(first_words), "{text}");
        }
    }
}

#[test]
fn a_setting_that_is_not_known_is_no_title_and_no_note() {
    let lines = [
        "Number of dice: 2",
        "Spinner: 1-4",
        "Start at: 1",
        "Offset: 1",
        "Begin on: square 1",
        "Würfel: 2",
    ];
    for line in lines {
        for text in [format!("{line}\nFrom,To\n4,95"), format!("From,To\n4,95\n\n{line}")] {
            let refusal = read(&text).err().unwrap_or_else(|| panic!("{text} was read"));
            assert!(refusal.to_string().contains("could be a setting"), "{text}: {refusal}");
        }
    }
}

#[test]
fn a_title_names_a_board_that_has_no_name() {
    let name = |top: &str| {
        read(&format!("size: 100\n{top}\nFrom,To\n4,95")).unwrap().board().name().to_owned()
    };
    assert_eq!(name("2026-03-12\nYear Six\nWeek two"), "Year Six");
    assert_eq!(name("\"Roll and read, week 2\""), "Roll and read, week 2");
    assert_eq!(name("Year Six\nname: Zoo"), "Zoo");
    assert_eq!(name("Miss Smith's class, Room 4"), "Miss Smith's class, Room 4");
    assert_eq!(name("rules_text,Roll and move."), "board");
}

#[test]
fn a_message_that_could_be_a_rule_is_not_taken_as_a_label() {
    assert!(read("From,To,Message\n4,95,Well done").is_ok());
    let error = read("From,To,Message\n4,95,miss a turn").unwrap_err();
    assert!(error.to_string().contains("Message"), "{error}");
}

#[test]
fn a_damaged_row_is_refused_wherever_it_stands() {
    let rows = [
        ("From,To\n4,25", "#REF!,20", "spreadsheet's error"),
        ("From,To\n4,25", "Jan-38,", "is a date"),
        ("From,To\n4,25", "13,forty-six", "forty-six"),
        ("Ladders\n4-25", "Jan-38", "is a date"),
        ("Ladders\n4-25", "30-Apr", "is a date"),
        ("Ladders\n4 to 25", "13 to 4b", "4b"),
        ("Ladders\n4 to 25", "Snak 27 to 5", "`snake`"),
        ("From,To\n4,25", "Bonus squares\n7,12", "Bonus squares"),
        ("From,To\n4,25", "Hard version\nFrom,To\n27,5", "Hard version"),
        ("Ladders\n4 to 25", "Special squares\n7, 12", "7, 12"),
        ("Square,Action,Turns\n5,miss,2", "9,Wait,2", "`miss 2`"),
        ("Square,Action\n12,miss a turn", "8,Start singing", "not an action"),
        ("From,To,Action\n4,25,Climb!", "27,5,then miss a turn", "both a jump and the action"),
        ("Kindness: 4 to 25", "Snakes\n27 to 5", "could be a jump"),
        ("Rockets: 4-25, 13-46", "Snakes: 27-5", "could be a jump"),
        ("size: 48\n4,25", "9,Wait,2", "`miss 2`"),
        ("Kindness: 4 to 25", "From,To\n27,5", "could be a jump"),
        ("Snakes\n27 to 5\n", "Climb from 4 to 25", "a jump"),
        ("Snakes\n27 to 5\n", "Good deeds\nKindness 4-25\nHelping 13-46", "could be a jump"),
    ];
    for (above, row, cause) in rows {
        for gap in ["\n", "\n\n"] {
            let text = format!("{above}{gap}{row}");
            let refusal = read(&text).err().unwrap_or_else(|| panic!("{text} was read"));
            assert!(refusal.to_string().contains(cause), "{text}: {refusal}");
        }
    }
    assert!(
        read("Ladders,,,Snakes,\nFrom,To,,From,To\n4,25,,27,5\n13,46,,43,18\nTotal,71,,70,23")
            .is_err()
    );
    for (text, name, cause) in [
        ("3 40\n5 97", "snakes.txt", "goes up"),
        ("3 40\n5 97", "my-snakes-2.txt", "goes up"),
        ("Snakes (tail first)\nFrom,To\n3,40\n5,97", "a.csv", "goes up"),
        ("Laders\n4-25\nSnakes\n97-5", "a.txt", "did you mean `ladders`"),
        ("Number of dice,2\nFrom,To\n4,95", "a.csv", "could be a setting"),
        ("1\n97 5\n1\n4 25", "a.txt", "a second count"),
        ("roll_again = [4]\nFrom,To\n4,95", "a.csv", "a roll of 4 or square 4"),
    ] {
        let refusal = Setup::read(text.as_bytes(), name).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{text}: {refusal}");
    }
    assert!(read("Ladders,,,Bonus,\nFrom,To,,From,To\n4,25,,12,7").is_err());
}

#[test]
fn the_size_comes_from_a_setting_then_the_title_then_the_top_row() {
    let sizes = [
        ("Our 6 x 8 board\nFrom,To\n4,25", 48),
        ("A 48-square race (6 by 8)\n4,25", 48),
        ("Our 6x8 board\nSize 50\nFrom,To\n4,25", 50),
        ("From,To,,Size,6x6\n4,25,,,", 36),
        ("From,To\n4,25\n\nSquares,30", 30),
        ("Title: Big board, 120 squares\nFrom,To\n4,95", 120),
        ("Goal: practise counting to 1,000 squares\nFrom,To\n4,95\n\nPlayers,4", 1000),
        ("From,To\n4,91", 100),
        ("12/03/2026\nFrom,To\n4,91", 100),
        ("Room 120\nFrom,To\n4,91", 100),
        ("Poster 60 x 90 cm\nThe 2x 5x tables\nFrom,To\n4,91", 100),
        ("Poster 18 x 24 in\nor 18\" x 24\"\nFrom,To\n98,46", 100),
        ("Square,Action\n95,miss a turn", 100),
        ("Snakes and Ladders: 6x8\nFrom,To\n4,25", 48),
        ("Square,Action\n1,\n2,go to 5\n3,\n4,\n5,\n6,\n7,", 7),
    ];
    for (text, squares) in sizes {
        let game = read_as_it_stands(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(game.board().goal().number(), squares, "{text}");
    }
    let doubts = [
        ("From,To\n4,90", 90),
        ("From,To\n4,101", 101),
        ("Board: 120\nFrom,To\n4,95", 95),
        ("Dimension 12\nFrom,To\n4,95", 95),
        ("Race to 120\nFrom,To\n4,95", 95),
        ("From,To\n4,95\n\nThe last square is 144", 95),
        ("Paper 8.5x11\nFrom,To\n4,25", 25),
        ("Year 5 Squares and Cubes\nFrom,To\n4,25", 25),
        ("# 12x12\nladders = [[4, 95]]", 95),
        ("6x8 or 7x7\nFrom,To\n4,25", 25),
        ("From,To\n4,95\n\nFor the 12x12 mat", 95),
        ("Square,Word\n1,a\n2,b\n3,c\n4,d\n5,e\n6,f", 6),
    ];
    for (text, highest) in doubts {
        let refusal = read_as_it_stands(text).unwrap_err();
        assert_eq!(
            (refusal.option(), refusal.square()),
            (Some("size"), Some(Square::new(highest))),
            "{text}"
        );
    }
}

#[test]
fn a_size_that_a_title_gives_is_told() {
    let game = read_as_it_stands("name: Practice 6x8\nFrom,To\n4,25").unwrap();
    assert!(game.warnings()[0].to_string().contains("48 squares, by its title"));
}

#[test]
fn records_for_each_square_need_no_jump_among_them() {
    for key in ["id", "square"] {
        let action = |square| if square == 5 { r#", "action": "miss a turn""# } else { "" };
        let record = |square| format!(r#"{{"{key}": {square}{}}}"#, action(square));
        let records: Vec<String> = (1..=12).map(record).collect();
        let text = format!(r#"{{"tiles": [{}]}}"#, records.join(","));
        let game = Setup::read(text.as_bytes(), "board.json").unwrap().build().unwrap();
        let special: Vec<Square> = game.board().special_squares().map(|one| one.0).collect();
        assert_eq!((game.board().goal().number(), &special[..]), (12, &[Square::new(5)][..]));
    }
}

#[test]
fn a_label_is_kept_as_it_was_written() {
    for (text, label) in [
        ("From,To,Message\n4,25,\n7,,Have a rest", "Have a rest"),
        ("Square,Question\n7,Who is king?", "Who is king?"),
        ("Square,Label\n7,\"\"\"Hi\"\"\"", "\"Hi\""),
        ("Square,Label\n7,first\n7,second", "first"),
    ] {
        assert!(read(text).unwrap().board().labels().eq([(Square::new(7), label)]), "{text}");
    }
}

#[test]
fn labels_come_from_a_column_and_stay_words() {
    let game = read("Square,To,Word\n4,25,\"Up, up!\"\n7,,Miss a turn\n9,,3 mice\n11,,\n\nSpecial squares\nSquare,Action\n8,miss a turn").unwrap();
    let labels: Vec<(u32, &str)> =
        game.board().labels().map(|(square, label)| (square.number(), label)).collect();
    assert_eq!(labels, [(4, "Up, up!"), (7, "Miss a turn"), (9, "3 mice")]);
    let special: Vec<u32> =
        game.board().special_squares().map(|special| special.0.number()).collect();
    assert_eq!((game.board().jumps(), &special[..]), (&JUMPS[..1], &[8][..]));
    assert_eq!(read("Word,Square\nadd,4\nsum,13\ntotal,17").unwrap().board().labels().len(), 3);
}

#[test]
fn import_lists_an_unknown_key_and_guesses_around_no_slip() {
    let import = |text: &str, name: &str| chutes::import(text.as_bytes(), name, None);
    let taken = import("squares = 48\njumps = [[4, 25]]\nstart_at = 1", "a.toml").unwrap();
    assert_eq!((taken.game.board().jumps(), taken.skipped.len()), (&JUMPS[..1], 1));
    assert!(taken.skipped[0].0 == 3 && taken.skipped[0].1.contains("start_at"));
    for (name, text, cause) in [
        (
            "a.toml",
            "squares = 48\njumps = [[4, 25], [27, 5]]\n[rules]\ndie = \"d6",
            "not valid TOML",
        ),
        ("a.toml", "squares = 48\njumps = [[4, 25]]\nbonus = [[6, 30]]", "`bonus`"),
        ("a.json", r#"{"size": 101, "jumps": [[4, 25], [27, 5]]}"#, "square 0"),
        ("a.json", r#"{"sise": 12, "jumps": [[4, 95], [27, 5]]}"#, "`size`"),
        ("a.json", r#"{"N": 12, "jumps": [[4, 95], [27, 5]]}"#, "144"),
        ("a.csv", "From,To\n4,95\n13,46\n27,5\n#REF!,20", "#REF!"),
        ("a.txt", "4 -> 95\n13 -> 46\n27 -> 5\n43 -> 1B", "1B"),
    ] {
        let refusal = import(text, name).err().unwrap_or_else(|| panic!("{text} was read"));
        assert!(refusal.to_string().contains(cause), "{text}: {refusal}");
    }
}

#[test]
fn a_blank_for_the_pupils_name_does_not_name_the_board() {
    for blank in ["Name: ______", "Name:,,Date:", "Name: ..........  Date: .........."] {
        for above in [format!("Fractions Race\n{blank}"), format!("{blank}\nFractions Race")] {
            let game = read_as_it_stands(&format!("{above}\nsize: 48\n{}", LAYOUTS[0])).unwrap();
            assert_eq!(game.board().name(), "Fractions Race", "{above}");
        }
    }
}

#[test]
fn a_squares_name_may_be_its_action() {
    let rows = "size: 48\nSquare,Name,To\n4,Ladder,25\n8,Miss a turn,\n27,Back to start,1";
    let game = read_as_it_stands(rows).unwrap();
    assert_eq!(game.board().jumps(), [Jump::new(4, 25), Jump::new(27, 1)]);
    let special: Vec<_> = game.board().special_squares().collect();
    assert_eq!(special, [(Square::new(8), &"miss".parse().unwrap())]);
    let told = read_as_it_stands("size: 48\nSquare,Name,Action\n8,Miss a turn,miss 2").unwrap();
    assert_eq!(told.board().special_squares().next().unwrap().1.to_string(), "miss 2");
}
