//! Boards as people write them.

use std::fs;
use std::path::Path;

use chutes::{Export, Game, Jump, Progress, Setup};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::games::{any_game, seeded};
use crate::running::ROOT;

/// With 100 squares, if the text gives no size.
pub fn read(text: &str) -> chutes::Result<Game> {
    let mut setup = Setup::read(text.as_bytes(), "board.txt")?;
    setup.build().or_else(|error| {
        if !error.to_string().contains("no size is given") {
            return Err(error);
        }
        setup.set_grid("100".parse()?);
        setup.build()
    })
}

const TWO_JUMPS: [Jump; 2] = [Jump::new(4, 25), Jump::new(27, 5)];

#[test]
fn every_form_gives_the_same_jumps() {
    let forms = [
        "jumps = [[4, 25], [27, 5]]",
        "[Ladders]\n4 = 25\n[SLIDES]\n27 = '5'",
        "[[ladders]]\nbottom = 4\ntop = 25\n[[snakes]]\ntop = 27\nbottom = 5",
        "[board]\nsize = '10x10'\njumps = { 4 = 25, 27 = 5 }",
        r#"[{"Source": 4, "Destination": 25, "type": "Ladder"}, {"source": "27", "destination": 5.0}]"#,
        r#"{"snakesAndLadders": [["ladder", 4, 25], ["snake", 27, 5]], /* a note */}"#,
        "{\"from\": 4, \"to\": 25}\n{\"from\": 27, \"to\": 5}",
        "```json\n{\"4\": 25, \"27\": 5}\n```",
        "---\nname: Our board\nladders:\n  - from: 4\n    to: 25\nchutes:\n  - 27 -> 5",
        "name: Our board\nladders: [[4, 25]]\nsnakes: {27: 5}",
        "- [4, 25]\n- [27, 5]",
        "4-25\n27 - 5",
        "4-25, 27-5",
        "10x10\nLadders: 4 to 25; Snakes: 27 to 5",
        "Ladders\n1. 4 to 25\nSnakes\n1) 27 to 5",
        "Square,Goes to\n4,25\n27,5",
        "#define SIZE 100\nint jumps[][2] = {{4, 25}, {27, 5}, {4, 25}};",
        "jumps = [4 25; 27 5];",
        "jumps <- rbind(c(4, 25), c(27, 5))",
        "ladders = {4: 25}\nsnakes = {27: 5}\ncolor = (255, 0, 0)",
        "4: 25\n27:5",
        "id,from,to\n1,4,25\n#2,6,30\n3,27,5 # the big one, at the top",
        "colour,from,to\n#00ff00,4,25\n#ff0000,27,5",
        "from,to,\"long\nnote\"\n4,25,\n27,5,",
        "\"Our\nboard\"\nfrom,to\n4,25\n27,5",
        "0,1\n4,25\n27,5",
        "ladder top,ladder bottom,snake head,snake tail\n25,4,,\n,,27,5",
        "\"\",\"V1\",\"V2\"\n\"3\",4,25\n\"9\",27,5",
        "   from  to\n0     4  25\n7    27   5",
        r#"{"columns": ["to", "from"], "index": [0, 1], "data": [[25, 4], [5, 27]]}"#,
        r#"{"0": {"from": 4, "to": 25}, "1": {"from": 27, "to": 5}}"#,
        r#"{"schema": {"fields": []}, "data": [{"index": 0, "from": 4, "to": 25}, {"index": 1, "from": 27, "to": 5}]}"#,
        r#"{"jumps": [[4.000, 250e-1], [27, 5]], "theme": "jungle", "players": [1, 2]}"#,
        "ladders:\n  - [4, 25]\nsnakes:\n  - !snake [27, 5]",
        "<board><ladders><ladder><from>4</from><to>25</to></ladder></ladders><snake head='27' tail='5'/></board>",
        "<jumps>\n<jump from='4' to='25'/><!-- 6 30 -->\n<jump from='27' to='5'/></jumps>",
        "4→25 # up\n// down\n27 => 5",
        "Our board 2024\n\nLadder from 4 to 25\nsnake: 27 to 5\n\nThat is all",
        "Ladders: 1\n4 25\nThe snakes:\n1\n27 5",
        "2\nLadders\n4\t25\nSnakes\n27\t5",
        "1. 4 -> 25\n2. 27 -> 5",
        "Ladder #1: 4 -> 25\nSnake #1: 27 -> 5",
        "first,4,25\nsecond,27,5",
        "4,0;25,0\n27,0;5,0",
        "４，２５\n2.7E+01,5.0",
        "\u{200f}4,25 # up\n27,5\u{200e}",
        "Ladders\nwood,4,25\nwood,4,25\nrope,4,25\nSnakes\n27,5",
        "Leiter;4;25\nSchlange;27;5",
        "sep=;\nsize;100\nEnd square;Start square;Note\n25;4;\"one; \"\"two\"\"\nthree\"\n5;27;",
        "\"from\" \"to\"\n\"1\" 4 25\n\"2\" 27 5",
        "to,from,\n25,4,1\n5,27,2",
        "# from,to\n4,25\n27,5",
        "| kind | top | bottom |\n|---|---|---|\n| L | 25 | 4 |\n| S | 27 | 5 |",
        "Ladders:\nfrom,to\n4,25\nSnakes:\nfrom,to\n27,5",
        "(4, 25)\n(27, 5)",
        "const SNAKE_MAP = new Map([[27, 5]]);\nconst LADDER_MAP = new Map([[4, 25]]);",
        "const JUMPS: &[(u32, u32)] = &[(4, 25), (27, 5)];",
        "int[][] moves = new int[][] {{4, 25}, {27, 5}};",
        "std::map<int, int> portals = {{4, 25}, {27, 5}};",
        "self.pieces = [Ladder(4, 25), Snake(start=27, end=5)]",
        "BOARD_SIZE = 100\nsnakes: dict[int, int] = {27: 5}\nladders = {4 => 25}",
    ];
    for form in forms {
        assert_eq!(
            read(form).unwrap_or_else(|error| panic!("{form}: {error}")).board().jumps(),
            TWO_JUMPS,
            "{form}"
        );
    }
}

#[test]
fn squares_in_other_digits_are_refused_as_such() {
    for (text, cause) in [("from,to\n٤,٢٥", "digits 0 to 9"), ("from,to\n27,5\n४,२५", "`४` is not")]
    {
        let refusal = read(text).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn kinds_in_another_language_cannot_all_be_ladders() {
    let refusal = read("Schlange;5;27\nSchlange;9;30\nLeiter;4;25").unwrap_err().to_string();
    assert!(refusal.contains("all of them go up"), "{refusal}");
    assert!(read("Anna,4,25\nAnna,98,5\nBen,8,30").is_ok());
    assert_eq!(read("Leiter;5;27\nLeiter;9;30\nLeiter;4;25").unwrap().board().jumps().len(), 3);
}

#[test]
fn arrays_say_by_their_last_entry_where_they_begin() {
    for form in [
        "[1, 5, 3, 4, 5, 6, 3, 8]",
        "{1: null, 2: 5, 3: null, 4: null, 5: null, 6: null, 7: 3, 8: null}",
        "b <- c(0, 1, 5, 3, 4, 5, 6, 3, 8)",
        "1 5 3 4 5\n6 3 8",
        "{1: 1, 2: 5, 3: 3, 4: 4, 5: 5, 6: 6, 7: 3, 8: 8}",
        "0\n1\n5\n3\n4\n5\n6\n3\n8",
    ] {
        let game = read(form).unwrap();
        assert_eq!(
            (game.board().goal().number(), game.board().jumps()),
            (8, &[Jump::new(2, 5), Jump::new(7, 3)][..]),
            "{form}"
        );
    }
}

#[test]
fn a_record_for_each_square_gives_the_size_too() {
    for form in [
        "square,to\n1,\n2,5\n3,\n4,\n5,\n6,\n7,3\n8,",
        "Square,Type,Goes to\n1,start,\n2,ladder,5\n3,normal,0\n4,,\n5,,\n6,,\n7,snake,3\n8,finish,",
        ",square,snake,ladder\n0,1,,\n1,2,,5.0\n2,3,,\n3,4,,\n4,5,,\n5,6,,\n6,7,3.0,\n7,8,,",
        "<b><tile id='1'/><tile id='2' to='5'/><tile id='3'/><tile id='4'/><tile id='5'/><tile id='6'/><tile id='7' to='3'/><tile id='8'/></b>",
        "grid_size = 8\nend = 8\njumps = [[2, 5], [7, 3]]",
        "nrow = 2\nncol = 4\njumps = [[2, 5], [7, 3]]",
        "winning square: 8\n2 -> 5\n7 -> 3",
    ] {
        let game = read(form).unwrap_or_else(|error| panic!("{form}: {error}"));
        assert_eq!(
            (game.board().goal().number(), game.board().jumps()),
            (8, &[Jump::new(2, 5), Jump::new(7, 3)][..]),
            "{form}"
        );
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_line_and_cause() {
    let refusals = [
        ("4,25\n4,30", 2, "square 4"),
        ("from,to,note\n4,25,\"big\n13,46,x\n27,5,y", 2, "never closed"),
        ("from,to,note\n4,25,\"big\n13,46,x\n27,5,\"y", 2, "never closed"),
        ("from,to,enabled\n4,25,true\n27,5,false", 2, "enabled"),
        ("from,to,size\n4,25,64", 2, "`size`"),
        ("size: 64\n25 from 4", 2, "no jumps"),
        ("size: 64\nfour to twenty", 2, "no jumps"),
        ("size: 64\n4 25\nRoll a six to start", 3, "put # before a note"),
        ("Extra ladder 6 to 30\nfrom,to\n4,25", 1, "could be a jump"),
        ("jumps = [[4, 25]]\nlength = 48", 2, "`length`"),
        ("jumps = [[4, 25]]\nbonus = [[6, 30]]", 2, "`bonus`"),
        ("jumps = [[4, 25]]\nnum_dice = 2", 2, "`num_dice`"),
        ("jumps = [[4, 25]]\n[rules]\nlose_on_13 = true", 3, "`lose_on_13`"),
        ("jumps = [[4, 25]]\n[options]\nsize = 48", 2, "`options`"),
        ("squares = 100\ntiles = 48\njumps = [[4, 25]]", 2, "keep one"),
        ("square,bonus\n1,\n2,5\n3,\n4,\n5,\n6,", 1, "could be a header"),
        ("<board>\n<snake from='4' to='25'/></board>", 2, "goes up"),
        ("<board>\n<snake from='27' to='5'></board>", 2, "not valid XML"),
        ("Ladders:\n25 4", 2, "goes down"),
        ("Snakes:\nladder 4 25", 2, "among the chutes"),
        ("4 25\n100 3", 2, "goal"),
        ("0 25", 1, "square 0"),
        ("7 7", 1, "ends where it starts"),
        ("4 25\n27\n30 2", 2, "half a jump"),
        ("{4: 25,\n27}", 2, "half a jump"),
        ("n/a,25\n27,5", 1, "n/a"),
        ("from,to\n#REF!,25\n27,5", 2, "#REF!"),
        ("4 -> 2S\n27 -> 5", 1, "2S"),
        ("4 25\n27 -22", 2, "offset"),
        ("4.5 25", 1, "whole number"),
        ("size: 2000\n1.000;25", 2, "thousands"),
        ("to 25 from 4\nto 5 from 27", 1, "no jumps"),
        ("2 1\n4 25\n13 46\n27 5", 1, "give counts"),
        ("ladder_starts = [4, 13]\nladder_ends = [25, 46]", 1, "parallel"),
        ("{'ladders': {'starts': [4, 13], 'ends': [25, 46]}}", 1, "parallel"),
        ("ladders = dict(zip([4, 13], [25, 46]))", 1, "`zip`"),
        ("snakes = {27: 5}\nladder_size = (20, 60)", 2, "ladder_size"),
        ("#define SIZE 20\nint jumps[][2] = {{4, 25}};", 2, "goal, 20"),
        ("4,25,21\n27,5,22", 1, "3 numbers"),
        ("# to,from\n25,4", 1, "header"),
        ("top,bottom\n25,4", 2, "chute or a ladder"),
        ("form,to\n4,25", 1, "`from`"),
        ("\"\",\"start\"\n\"1\",4", 1, "could be a header"),
        ("ladders,snakes\n4,27\n13,43", 1, "column for each kind"),
        ("Laders:\n4 25", 1, "`ladders`"),
        ("[rules]\novershot = 'win'", 2, "`overshoot`"),
        ("squares = 30\n[rules]\ndie = 6", 3, "d6"),
        ("squares = 100\nladers = []\nformat = 4", 3, "format 4"),
        ("squares = 90\nrows = 10\ncolumns = 10", 1, "90 squares"),
        ("snake_offsets = {27: 22, 43: 25}", 1, "offsets"),
        ("snakes = [27, 43, 66]\nladders = [4, 13, 33]", 1, "parallel"),
        ("ladders = [[[3, 0], [4, 2]]]", 1, "coordinates"),
        ("squares = 100\ntokens = [[4, 25]]", 2, "tokens"),
        ("int b[9] = {1, 5, 3, 4, 5, 6, 3, 8};", 1, "9 entries"),
        ("size = 9\nboard = [1, 5, 3, 4, 5, 6, 3, 8]", 2, "8 squares"),
        ("[0, 5, 0, 0, 0, 0, 3, 8]", 1, "0 for no jump"),
        ("from,to\n4,25\nfrom,to\n7,15", 4, "several boards"),
        ("Board 1\n4,25\n\nBoard 2\n27,5", 4, "not a known heading"),
        ("board,from,to\na,4,25\nb,27,5", 3, "several boards"),
        ("easy,4,25\neasy,27,5\nhard,50,69\nhard,95,56", 4, "several boards"),
        ("board1 = {4: 25}\nboard2 = {27: 5}", 2, "several boards"),
        ("snakes = {27: 5}\nsnakes = {43: 18}", 2, "several boards"),
        ("[{\"snakes\": [[27, 5]]},\n{\"snakes\": [[43, 18]]}]", 2, "several boards"),
    ];
    for (text, line, cause) in refusals {
        let error = read(text).err().unwrap_or_else(|| panic!("{text} was read"));
        assert!(
            error.line() == Some(line)
                && error.to_string().starts_with("board.txt, line")
                && error.to_string().contains(cause),
            "{text}: {error}"
        );
    }
    let refusal = |bytes: &[u8], name| Setup::read(bytes, name).unwrap_err().to_string();
    assert!(refusal(b"PK\x03\x04\x14\x00", "a.xlsx").contains("workbook cannot be read"));
    assert!(
        refusal(b"snakes:\n  27: 5\n---\nsnakes:\n  43: 18\n", "a.yaml").contains("several boards")
    );
    assert!(refusal(b"# nothing\n", "a.txt").contains("empty"));
}

#[test]
fn what_is_odd_gets_a_warning() {
    let warnings = [
        ("4 95", "the size option"),
        ("size: 50\n4 25\n25 30", "square 25"),
        ("size: 50\n4 0", "square 0"),
        ("size: 50\n4 25\n4 25", "line 3: the ladder 4→25 is given again"),
        ("squares = 50\nauthor = 'x'", "line 2: the key `author` is ignored"),
        ("size: 50\nplayers: 4\n4 25", "line 2: the key `players` is ignored"),
        ("size: 50\n4-25\nPlayers: 4", "line 3: the key `Players` is ignored"),
        ("size: 50\nOur board\n4,25", "line 2: `Our board` is taken as a title"),
    ];
    for (text, cause) in warnings {
        let game = read(text).unwrap();
        assert!(
            matches!(game.warnings(), [only] if only.to_string().contains(cause)),
            "{text}: {:?}",
            game.warnings()
        );
    }
    assert_eq!(read("4 95").unwrap().board().goal().number(), 100);
}

#[test]
fn line_ends_and_encodings_do_not_matter() {
    for end in ["\n", "\r\n", "\r"] {
        let text =
            ["name: Café", "size: 30", "Ladders:", "4 – 25", "Snakes:", "27 to 5", ""].join(end);
        let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
            format!("{mark}{text}").encode_utf16().flat_map(bytes).collect()
        };
        let windows = text.chars().map(|c| if c == '–' { 0x96 } else { c as u8 }).collect();
        let saved: [Vec<u8>; 5] = [
            text.clone().into(),
            format!("\u{feff}{text}").into(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            windows,
        ];
        for bytes in saved {
            let game = Setup::read(&bytes, "-").unwrap().build().unwrap();
            assert_eq!((game.board().name(), game.board().jumps()), ("Café", &TWO_JUMPS[..]));
        }
    }
}

fn samples() -> Vec<Vec<u8>> {
    let files = |folder: &str| {
        fs::read_dir(Path::new(ROOT).join("tests/inputs").join(folder))
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let mut paths: Vec<_> = ["", "saved", "code", "sheets"]
        .into_iter()
        .flat_map(files)
        .filter(|path| path.is_file())
        .collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

/// Random bytes, a soup of the readers' own tokens, or a sample with some of either spliced in.
fn any_file() -> impl Strategy<Value = Vec<u8>> {
    let tokens = "[ ] { } ( ) , ; : = - -> # // /* \" ' \\ . | & * < ``` é → 0 1 4 25 100 4294967295 99999999999 1e9 to from top kind size rows name rules die start snakes ladder board";
    let token =
        select(tokens.split(' ').chain(["\n", "\n", " ", "\t", "\n  ", "\r"]).collect::<Vec<_>>());
    let soup = move |most| {
        prop::collection::vec(token.clone(), 0..most)
            .prop_map(|tokens| tokens.concat().into_bytes())
    };
    let splices = prop::collection::vec(
        (
            any::<Index>(),
            0..6_usize,
            prop_oneof![soup(3), prop::collection::vec(any::<u8>(), 0..2)],
        ),
        1..4,
    );
    let damaged = (select(samples()), splices).prop_map(|(mut bytes, splices)| {
        for (place, cut, new) in splices {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..(start + cut).min(bytes.len()), new);
        }
        bytes
    });
    prop_oneof![1 => prop::collection::vec(any::<u8>(), 0..60), 3 => soup(24), 4 => damaged]
}

fn assert_round_trips(game: &Game) {
    let toml = chutes::export(game, Export::Board, &Progress::default()).unwrap();
    for name in ["board.toml", "-"] {
        let again = Setup::read(toml.as_bytes(), name).unwrap().build().unwrap();
        assert_eq!((again.board(), again.rules()), (game.board(), game.rules()), "{toml}");
    }
}

proptest! {
    #![proptest_config(seeded(8000))]

    #[test]
    fn no_bytes_make_a_reader_panic(bytes in any_file()) {
        for name in ["a.txt", "a.toml", "a.json", "a.yaml"] {
            match Setup::read(&bytes, name).and_then(|setup| setup.build()) {
                Ok(game) => assert_round_trips(&game),
                Err(error) => assert!(error.to_string().starts_with(name) && !error.to_string().contains(char::is_control), "{error}"),
            }
        }
        if let Ok(import) = chutes::import(&bytes, "a.c", None) {
            assert_round_trips(&import.game);
            assert!(!import.to_text(chutes::Style::Plain).contains(|c: char| c.is_control() && c != '\n'));
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_exported_board_is_the_same_game(game in any_game(), name in any::<String>(), odd in "[\\x00-\\x9f\u{feff}\u{202e}\"\\\\]{0,6}") {
        let board = chutes::Board::new(name + &odd, game.board().grid(), game.board().jumps().to_vec()).unwrap();
        let board = crate::games::painted_like(board, game.board());
        assert_round_trips(&Game::new(board, game.rules().clone()).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_die_that_is_read_is_saved_as_the_same_die(spec in "( ?[1-6] ?(: ?[0-9]{0,2} ?(\\. ?[0-9]{0,2})? ?(/ ?[1-9])?)?,){0,2}[1-6]|[ 0-3]{0,2}[dD][ 0-9]{1,3}") {
        if let Ok(die) = spec.parse::<chutes::Die>() {
            assert_eq!(die.to_string().parse::<chutes::Die>().unwrap(), die);
        }
    }
}

#[test]
fn a_warning_gives_its_line_as_data() {
    let text = b"size = 30\nladders = [[4, 25]]\nauthor = \"A\"\n";
    let game = chutes::Setup::read(text, "a.toml").unwrap().build().unwrap();
    let warning = &game.warnings()[0];
    assert_eq!((warning.line(), warning.square(), warning.option()), (Some(3), None, None));
}
