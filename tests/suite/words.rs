//! A teacher's own words on a board, and the kit that is printed from them.

use std::f64::consts::TAU;
use std::fs;

use approx::assert_abs_diff_eq;
use base64::prelude::{BASE64_STANDARD, Engine};
use chutes::{Font, Game, PaperSize, Picture, PictureStyle, ShowOptions};
use roxmltree::{Document, Node};
use serde_json::{Value, json};
use unicode_bidi::{Level, ParagraphBidiInfo};
use usvg::Rect;

use crate::pictures::texts;
use crate::requests::ask;
use crate::running::{ROOT, fed, run, run_in, stdout, words};

const REGULAR: &[u8] = include_bytes!("../../src/draw/picture/font/DejaVuSans.ttf");
const BOLD: &[u8] = include_bytes!("../../src/draw/picture/font/DejaVuSans-Bold.ttf");

fn game(keys: Value) -> Game {
    Game::from_json(&keys.to_string()).unwrap()
}

#[test]
fn the_goals_label_goes_with_the_goal() {
    let file = "squares = 30\n[labels]\n20 = 'fish'\n30 = 'Home!'";
    let resized = |size: u32, label: Value| {
        let game = game(json!({"board": {"text": file}, "size": size, "label": label}));
        (json!(game)["board"]["labels"].clone(), json!(game.warnings()).to_string())
    };
    assert_eq!(resized(40, json!({})), (json!({"20": "fish", "40": "Home!"}), "[]".into()));
    assert_eq!(resized(40, json!({"30": "cat", "40": ""})).0, json!({"20": "fish", "30": "cat"}));
    let (labels, warnings) = resized(20, json!({}));
    assert_eq!(labels, json!({"20": "Home!"}));
    assert!(warnings.contains("`fish` on square 20, which is now the goal"), "{warnings}");
}

fn on_a4(game: &Game, change: impl FnOnce(&mut ShowOptions)) -> chutes::Result<Picture> {
    let mut options = ShowOptions::default();
    options.print = Some(PaperSize::A4);
    change(&mut options);
    chutes::show_board(game, &options)
}

fn of_class<'a>(document: &'a Document, class: &str) -> Vec<Node<'a, 'a>> {
    document.descendants().filter(|node| node.attribute("class") == Some(class)).collect()
}

/// The labels of three free squares, or the refusal.
fn listed(file: &str, bytes: &[u8]) -> Result<Vec<String>, String> {
    let list = json!({"file": file, "base64": BASE64_STANDARD.encode(bytes)});
    let keys = json!({"board": "blank", "size": 4, "rules": {"die": "d2"}, "word_list": list});
    let game = Game::from_json(&keys.to_string()).map_err(|error| error.to_string())?;
    Ok(game.board().labels().map(|label| label.1.to_owned()).collect())
}

#[test]
fn words_go_in_order_on_the_plain_squares_and_start_again() {
    let game =
        game(json!({"board": "blank", "size": 9, "jumps": [[2, 8]], "special": {"5": "miss"},
        "label": {"6": "Shop: open", "0": "Départ"}, "word_list": ["a", " ", "b", "c"]}));
    let labels =
        json!({"0": "Départ", "1": "a", "3": "b", "4": "c", "6": "Shop: open", "7": "a", "8": "b"});
    assert_eq!(json!(game)["board"]["labels"], labels);
}

#[test]
fn a_list_is_read_as_people_save_it() {
    let utf16 = "\u{feff}café crème\r\nyes, please\r\ngarçon\r\n".encode_utf16();
    let utf16: Vec<u8> = utf16.flat_map(u16::to_le_bytes).collect();
    for (file, bytes) in [
        ("a.txt", "café crème\n\n  yes, please \ngarçon".as_bytes()),
        ("a.txt", b"caf\xe9 cr\xe8me\r\nyes, please\r\ngar\xe7on\r\n"),
        ("a.txt", &utf16),
        ("a.txt", "```text\ncafé crème\nyes, please\ngarçon\n```\n".as_bytes()),
        ("a.txt", "1\tcafé crème\n2\tyes, please\n3\tgarçon\n".as_bytes()),
        ("a.csv", "\u{feff}Word\r\ncafé crème\r\n\"yes, please\"\r\ngarçon\r\n".as_bytes()),
        ("a.csv", ",mot\n0,café crème\n1,\"yes, please\"\n2,garçon\n".as_bytes()),
        ("a.csv", "sep=,\nNo,Mot\n1,café crème\n2,\"yes, please\"\n,garçon\n3,\n".as_bytes()),
        ("a.txt", "1. café crème\n2.\n3. yes, please\n4. garçon\n5.".as_bytes()),
        ("a.txt", "• café crème\n• yes, please\n• garçon\n•\t".as_bytes()),
        ("a.txt", "Unit 3\n1. café crème\n2. yes, please\n1) garçon".as_bytes()),
        ("a.txt", "\u{f0b7}\tcafé crème\n•\tyes, please\n- garçon".as_bytes()),
        ("a.txt", "१. café crème\n२. yes, please\n३. garçon".as_bytes()),
        ("a.txt", "\u{200f}١- café crème\n\u{200f}\n٢- yes, please\n٣- garçon".as_bytes()),
        ("a.txt", "1、café crème\n２．yes, please\n（3）garçon".as_bytes()),
        ("a.txt", "1. café crème\n2.yes, please\n(3)garçon".as_bytes()),
        ("a.txt", "1.- café crème\n2.-\tyes, please\n（3）、garçon".as_bytes()),
        ("a.txt", "•café crème\n• yes, please\n• garçon".as_bytes()),
        ("a.txt", "・café crème\n・yes, please\n・garçon".as_bytes()),
        ("a.csv", "๑,café crème\n๒,\"yes, please\"\n๓,garçon".as_bytes()),
        ("a.CSV", ";café crème;\n;yes, please;\n;;\n;garçon;\n".as_bytes()),
    ] {
        assert_eq!(listed(file, bytes).unwrap(), ["café crème", "yes, please", "garçon"], "{file}");
    }
    let workbook = fs::read(format!("{ROOT}/tests/inputs/workbooks/words.xlsx")).unwrap();
    assert_eq!(listed("a.xlsx", &workbook).unwrap(), ["café crème", "yes, please", "7"]);
}

#[test]
fn a_greek_question_keeps_its_mark() {
    let phrases = ["Ναι, τι κάνεις;", "Καλημέρα, Νίκο", "2 + 2;"];
    assert_eq!(listed("a.csv", phrases.join("\n").as_bytes()).unwrap(), phrases);
    assert_eq!(listed("a.csv", "π;\nρ;\nσ;".as_bytes()).unwrap(), ["π", "ρ", "σ"]);
    assert_eq!(
        listed("a.csv", "1,Ναι\n2,Πού;\n3,Πώς;".as_bytes()).unwrap(),
        ["Ναι", "Πού;", "Πώς;"]
    );
    assert_eq!(listed("a.csv", "1;Ναι\n2;Όχι\n3;Ίσως".as_bytes()).unwrap(), ["Ναι", "Όχι", "Ίσως"]);
}

#[test]
fn a_sum_keeps_the_marks_round_it_in_a_list_and_in_a_table() {
    let sum = "\u{200e}12 - 5\u{200e} כמה";
    assert_eq!(listed("a.txt", format!("{sum}\na\nb").as_bytes()).unwrap()[0], sum);
    let game = crate::readers::read(&format!("label,square\n{sum},4")).unwrap();
    assert_eq!(json!(game)["board"]["labels"]["4"], sum);
}

#[test]
fn a_cell_with_a_line_break_is_one_label() {
    for file in ["a.txt", "a.csv"] {
        let labels = listed(file, b"Hello\r\n\"What is\nyour name?\"\r\nBye\r\n").unwrap();
        let spaced: Vec<String> = labels.iter().map(|label| label.replace('\n', " ")).collect();
        assert_eq!(spaced, ["Hello", "What is your name?", "Bye"]);
    }
}

#[test]
fn a_question_on_a_square_is_asked_whole() {
    let question = "What did you do last weekend? Tell your partner three things that you did.";
    let told = run(&format!("play --board mini --label '2:{question}' --rolls 2")).stdout;
    assert!(told.replace('\n', " ").contains(question), "{told}");
}

#[test]
fn a_square_gives_its_chances_under_rules_of_ones_own() {
    let keys = json!({"board": "tiny", "special": {"5": "1/2 back 1"}, "rules_text": "Lance."});
    let said = texts(on_a4(&game(keys), |_| {}).unwrap().svg()).join(" ");
    assert!(said.contains("1/2 back 1"), "{said}");
}

#[test]
fn under_rules_of_ones_own_a_label_never_hides_how_far_to_go() {
    let special = json!({"2": "to start", "3": "forward 2 and again", "5": "back 4",
        "7": "1/2 to 1", "9": "back 3 and miss"});
    let label = json!({"2": "loup", "3": "chat", "5": "٨ ÷ ٢", "7": "vache", "9": "12 ÷ 3"});
    let keys = json!({"board": "blank", "size": 12, "special": special, "label": label, "rules_text": "Lis."});
    let said = texts(on_a4(&game(keys), |_| {}).unwrap().svg());
    for signs in ["→START", "+2 ⚂", "−4", "1/2 →1", "−3 Zz"] {
        assert!(said.iter().any(|line| line == signs), "{signs}: {said:?}");
    }
}

#[test]
fn a_title_or_a_header_is_left_out_with_a_notice() {
    let notices = |text: &str| {
        let keys = json!({"board": "blank", "word_list": {"text": text}});
        let game = Game::from_json(&keys.to_string()).unwrap();
        game.warnings().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    };
    assert!(notices("word\nwork\nworld").contains("`word` is taken as the list's title or header"));
    assert!(notices("Unit 3\n- cat\n- dog").contains("`Unit 3`"));
    for title in ["3. Klasse", "3- and 4-letter words"] {
        assert!(notices(&format!("{title}\n1. cat\n2. dog")).contains(&format!("`{title}`")));
    }
    assert_eq!(notices("- cat\n- dog"), "");
    assert_eq!(
        listed("a.csv", b",Pets\n,\n,a\n,b\n,c\n,d").unwrap_err().matches("4 words").count(),
        1
    );
    for text in ["Week 3\n\ncat\ndog\nhen\nowl", "Week 3\n\nWord\ncat\ndog\nhen"] {
        assert!(notices(text).contains("`Week 3`"));
        assert_eq!(notices(text).contains("`Word`"), text.contains("Word"));
    }
    assert_eq!(notices("Cat\n\nDog\nHen\n\nOwl\nAnt"), "");
    assert_eq!(notices("cat\n\ndog\nhen\nowl\nant"), "");
    assert_eq!(listed("a.csv", b"No,Sum\n1,3+4\n2,5+2\n3,9").unwrap(), ["3+4", "5+2", "9"]);
    assert_eq!(listed("a.csv", b"1,word\n2,work\n3,worm").unwrap(), ["word", "work", "worm"]);
}

#[test]
fn a_sum_may_follow_a_bracketed_number_with_no_space() {
    for text in ["（1）3+4=\n（2）-2+5=\n（3）(1+2)×3=", "1)3+4=\n2) -2+5=\n3) (1+2)×3="] {
        assert_eq!(listed("a.txt", text.as_bytes()).unwrap(), ["3+4=", "-2+5=", "(1+2)×3="]);
    }
}

#[test]
fn words_after_an_unspaced_mark_need_not_begin_with_a_letter() {
    for text in ["1、____是猫\n2．《西游记》\n3、🍎", "・____是猫\n・《西游记》\n•🍎"]
    {
        assert_eq!(listed("a.txt", text.as_bytes()).unwrap(), ["____是猫", "《西游记》", "🍎"]);
    }
    assert_eq!(listed("a.txt", "・1時\n・2時\n・ねこ".as_bytes()).unwrap(), ["1時", "2時", "ねこ"]);
}

#[test]
fn what_only_looks_like_a_mark_is_kept() {
    for list in [
        ["(1+2)×3", "(2+2)×3", "(3+2)×3"],
        ["(1)(4)", "(2)(4)", "(3)(4)"],
        ["(1)²", "(2)²", "(3)²"],
        ["1 cat", "2 dogs", "3 fish"],
        ["1. Mai", "3. Oktober", "9. November"],
        ["5. Mai", "6. Mai", "7. Mai"],
        ["1", "2", "3"],
        ["1.5 kg", "2.5 kg", "3.5 kg"],
        ["1-way", "2-way", "3-way"],
        ["1.º", "2.º", "3.º"],
        ["1.er piso", "2.do piso", "3.er piso"],
        ["1.Klasse", "2.Klasse", "3.Klasse"],
        ["1. Mai", "2. Mai", "3. Mai"],
        ["1．5", "2．5", "3．7"],
        ["•", "••", "•••"],
        ["1- 1 =", "1- 0 =", "2- 1 ="],
        ["-ing", "-ed", "-ly"],
        ["- 1", "+ 10", "- 0,5"],
        ["· 2", "· 3", ": 2"],
        ["-", "*", "?"],
        ["\"Run, said Tom.", "\"Stop, said Ann.", "Why?"],
        ["cat", "- ing", "\"Hi,\" he said"],
    ] {
        assert_eq!(listed("a.txt", list.join("\n").as_bytes()).unwrap(), list);
    }
}

#[test]
fn pasted_words_are_printed_without_their_unseen_marks_and_each_in_its_direction() {
    let game =
        game(json!({"board": "tiny", "label": {"4": "\u{202b}שלום\u{202c}", "5": "a\u{b}b"},
        "rules_text": "Unit 3: ارم النرد وتقدم.\nRead it."}));
    let picture = on_a4(&game, |_| {}).unwrap();
    let document = Document::parse(picture.svg()).unwrap();
    let direction = |words: &str| {
        let says_it = |node: &Node| node.text().is_some_and(|text| text.trim() == words);
        document.descendants().find(says_it).unwrap().attribute("direction")
    };
    let lines = ["שלום", "a b", "Unit 3: ارم النرد وتقدم.", "Read it."];
    assert_eq!(lines.map(direction), [Some("rtl"), None, Some("rtl"), None]);
}

/// Whether each line of a picture that holds these words is set from the right.
fn from_the_right(picture: &Picture, words: &str) -> Vec<bool> {
    let document = Document::parse(picture.svg()).unwrap();
    let says_it = |node: &Node| node.has_tag_name("text") && node.text().unwrap().contains(words);
    document.descendants().filter(says_it).map(|line| line.has_attribute("direction")).collect()
}

#[test]
fn words_in_two_scripts_go_the_way_of_their_sentence() {
    for (label, is_from_the_right) in [
        ("ما معنى butterfly؟", true),
        ("שלום means hello", false),
        ("קרא elephant", true),
        ("Say שלום", false),
        ("I see a כלב גדול", false),
        ("פתור: x + y =", true),
        ("פתור: 2A + 3B =", true),
        ("احسب: a × b =", true),
        ("١٢ − ٣ =", true),
        ("12 − 3 =", false),
    ] {
        let picture =
            on_a4(&game(json!({"board": "tiny", "label": {"4": label}})), |_| {}).unwrap();
        let last_word = label.rsplit(' ').next().unwrap();
        assert_eq!(from_the_right(&picture, last_word), [is_from_the_right], "{label}");
    }
    let mut options = ShowOptions::default();
    options.title =
        Some("لعبة السلم والثعبان لمراجعة مفردات كتاب Family and Friends للصف 3".into());
    for print in [None, Some(PaperSize::A4)] {
        options.print = print;
        let picture = chutes::show_board(&game(json!({"board": "tiny"})), &options).unwrap();
        assert_eq!(from_the_right(&picture, "Friends"), [true]);
    }
}

/// What a label's lines show of a sum, each line from its left, by Unicode's algorithm.
fn sum_as_shown(label: &str) -> Vec<String> {
    let keys = json!({"board": "blank", "size": 100, "label": {"4": label}, "rules_text": "."});
    let picture = on_a4(&game(keys), |_| {}).unwrap();
    let document = Document::parse(picture.svg()).unwrap();
    let shown = |line: Node| {
        let text = line.text().unwrap();
        let order = ParagraphBidiInfo::new(text, Some(Level::rtl()));
        order.reorder_line(0..text.len()).replace(|c: char| !c.is_ascii_graphic(), "")
    };
    document.descendants().filter(|line| line.has_attribute("direction")).map(shown).collect()
}

#[test]
fn a_sum_among_hebrew_words_keeps_its_order() {
    let wrapped = sum_as_shown("פתור את 2x + 31 - 4 + 15 = 70");
    assert!(wrapped.iter().filter(|line| !line.is_empty()).count() > 1, "{wrapped:?}");
    assert_eq!(wrapped.concat(), "2x+31-4+15=70");
    assert_eq!(sum_as_shown("כמה זה \u{2066}12 - 5 =\u{2069}").concat(), "12-5=");
    assert_eq!(sum_as_shown("\u{202a}כמה 12?\u{202c}").concat(), "?12");
}

#[test]
fn a_name_from_the_right_leaves_the_sentence_around_it_alone() {
    let name = "\u{202b}לוח של כיתה ב בבית הספר שלנו\u{202c}";
    let game = game(json!({"board": {"name": name, "squares": 9}}));
    let mut options = ShowOptions::default();
    options.title = Some("Title".into());
    let picture = chutes::show_board(&game, &options).unwrap();
    assert_eq!(from_the_right(&picture, "שלנו\u{200e}: 9 squares"), [false]);
    assert_eq!(from_the_right(&on_a4(&game, |_| {}).unwrap(), "לוח"), [true]);
    assert!(!on_a4(&game, |_| {}).unwrap().svg().contains("202b"));
}

#[test]
fn a_label_too_long_for_a_diagram_is_told_beneath_it() {
    let word = "достопримечательность";
    let game = game(json!({"board": "mini", "label": {"3": word, "4": "cat", "5": word}}));
    let picture = chutes::show_board(&game, &ShowOptions::default()).unwrap();
    assert!(picture.svg().contains(&format!("3, 5: {word}")) && !picture.svg().contains("4: cat"));

    let sentence = "Say what you had for breakfast, and then ask the player on your left!";
    let shown = stdout(&format!("show --board tiny --label '4:{sentence}' --label 5:cat"));
    assert!(shown.replace('\n', " ").contains(&format!("4: {sentence} │ 5: cat")), "{shown}");
}

#[test]
fn another_scripts_comma_does_not_make_one_player_of_two() {
    for names in ["小明，小红", "محمد،علي", "Ana;Ben"] {
        let line = &format!("play --auto --names {names}");
        assert!(run(line).stderr.contains("part the names with `,`"), "{line}");
    }
    assert!(run("play --auto --names Ana,Ben,").stderr.contains("a name is empty"));
}

#[test]
fn a_list_that_cannot_be_used_says_why() {
    for (file, text, cause) in [
        ("a.txt", "a\nb\nc\nd\ne", "has 5 words, but the board has 3 free squares"),
        ("a.txt", "\n \n", "no words"),
        ("a.csv", "dog,chien\ncat,chat", "`dog` and `chien` stand in different columns"),
        ("a.csv", "dog,chien\ncat,chat\nfish", "different columns"),
        ("a.txt", "1. cat\t3. hen\n2. dog\t4. cow", "different columns"),
        ("a.csv", "\"dog\ncat", "never closed"),
        ("a.csv", "1,000\n2,000\n3,500", "one number or two columns"),
        ("a.csv", "0,50 €\n1,20 €\n0,99 €", "`0,50 €` could be one number or two columns"),
        ("a.csv", "Masse\n1,5 kg\n2,5 kg", "one number or two columns"),
        ("a.txt", "cat, dog, bird", "one phrase or several"),
        ("a.txt", "{\\rtf1 cat}", "rich text"),
    ] {
        let refusal = listed(file, text.as_bytes()).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let dates = fs::read(format!("{ROOT}/tests/inputs/workbooks/times.xlsx")).unwrap();
    assert!(listed("a.xlsx", &dates).unwrap_err().contains("save the sheet as CSV"));
    let prices = fs::read(format!("{ROOT}/tests/inputs/workbooks/prices.xlsx")).unwrap();
    assert!(listed("a.xlsx", &prices).unwrap_err().contains("a cell holds `1`, and may show"));
    assert!(run("show --label 5:a --label 5:b").stderr.contains("is its second"));
    assert!(
        run("design --jumps 2 --mean 30 --word-list README.md").stderr.contains("once the board")
    );
    assert!(run("show --label 101:a").stderr.contains("past the goal"));
}

#[test]
fn printed_rules_that_a_flag_has_outdated_are_pointed_out() {
    let folder = tempfile::tempdir().unwrap();
    let remarks = |line: &str| run_in(folder.path(), &words(line), b"").stderr;
    remarks("export board --board mini --rules-text 'Roll one die.' -o own.toml");
    let printing = |flags| remarks(&format!("show --board own.toml --print a4 -o a.svg {flags}"));
    for flags in ["--die d4", "--special 7:repeat"] {
        assert!(printing(flags).contains("keeps its own words for its rules"), "{flags}");
    }
    for flags in
        ["", "--die d6", "--die d4 --rules-text ''", "--die d4 --rules-text 'Roll one die.'"]
    {
        assert_eq!(printing(flags), "", "{flags}");
    }
    for saving in ["export board", "design --edits 1 --shortest"] {
        let remarks = remarks(&format!("{saving} --board own.toml --die d4"));
        assert!(remarks.contains("keeps its own words for its rules"), "{saving}");
    }
    assert!(remarks("show --rules-text Spin. -o a.svg").contains("only on a board to print"));
    assert_eq!(remarks("show --board own.toml -o a.svg"), "");
}

#[test]
fn a_label_that_outlives_what_its_square_did_is_pointed_out() {
    let board = "squares = 30\nchutes = [[27, 1]]\n[labels]\n27 = 'Told a lie'\n9 = 'cat'";
    let kept = |line: &str| {
        let remarks = fed(&format!("{line} --board -"), board).stderr;
        [9, 27].map(|square| remarks.contains(&format!("square {square} keeps its label")))
    };
    assert_eq!(kept("export board --without 27"), [false, true]);
    assert_eq!(kept("show --print a4 -o - --without 27 --special 9,27:miss"), [false, true]);
    assert_eq!(kept("export board --jump 27:1"), [false, false]);
    assert_eq!(kept("export board --without 27 --label '27:Told a lie'"), [false, false]);
    // With a `d1`, the shortest game has a ladder on the first square that is landed on.
    assert_eq!(kept("design --edits 1 --shortest --free --die d1 --start 26"), [false, true]);
    assert_eq!(kept("analyze --without 27"), [false, false]);
}

#[test]
fn a_board_that_is_full_of_words_says_how_to_replace_them() {
    let folder = tempfile::tempdir().unwrap();
    let said = |line: &str| run_in(folder.path(), &words(line), b"");
    fs::write(folder.path().join("old.txt"), "cat\ndog\n").unwrap();
    fs::write(folder.path().join("new.txt"), "hen\ncow\n").unwrap();
    said("export board --board mini --word-list old.txt -o full.toml");
    let again = "export board --board full.toml --word-list new.txt";
    assert!(said(again).stderr.contains("give squares 1..41 an empty --label"));
    let board = said(&format!("{again} --label 1..41:")).stdout;
    assert!(board.contains("hen") && !board.contains("cat"), "{board}");
}

#[test]
fn the_rules_quote_a_word_for_the_start() {
    let board = game(json!({"board": "mini", "label": {"0": "Go!"}}));
    assert!(on_a4(&board, |_| {}).unwrap().svg().contains("“Go!”."));
}

#[test]
fn no_answer_is_written_over_the_list() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.csv"), "cat\n").unwrap();
    let run = run_in(folder.path(), &words("export jumps --word-list a.csv -o a.csv"), b"");
    assert!(run.stderr.contains("would be lost"), "{}", run.stderr);
    assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap(), "cat\n");
}

#[test]
fn the_start_is_marked_where_it_has_a_word_too() {
    let keys =
        json!({"board": "textbook", "label": {"0": "Départ", "1": "chat"}, "rules_text": "Lis."});
    let said = texts(on_a4(&game(keys), |_| {}).unwrap().svg());
    assert!(["Départ", "chat"].iter().all(|word| said.iter().any(|text| text == word)), "{said:?}");
}

#[test]
fn a_board_in_its_own_language_has_no_english_and_is_kept_whole() {
    let game = game(json!({"board": "tiny", "special": {"5": "miss"},
        "label": {"0": "Départ", "5": "Passe", "9": "Arrivée"}, "rules_text": "Lance.\n\nAvance !"}));
    let picture =
        on_a4(&game, |options| (options.title, options.pieces) = (Some("Jeu".into()), true));
    let picture = picture.unwrap();
    let mut said = [texts(picture.svg()), texts(picture.pieces_svg().unwrap())].concat();
    said.retain(|words| words.contains(char::is_alphabetic));
    said.sort();
    assert_eq!(said, ["Arrivée", "Avance !", "Départ", "Jeu", "Lance.", "Passe", "Zz"]);
    let file = chutes::export(&game, chutes::Export::Board, &Default::default()).unwrap();
    assert!(file.starts_with("format = 3"));
    assert_eq!(
        chutes::Setup::read(file.as_bytes(), "a.toml").unwrap().build().unwrap().board(),
        game.board()
    );
}

/// The picture as usvg sets its text. Ours is set without it.
fn set_by_usvg(svg: &str) -> usvg::Tree {
    let mut options = usvg::Options::default();
    for font in [REGULAR, BOLD] {
        options.fontdb_mut().load_font_data(font.to_vec());
    }
    usvg::Tree::from_str(svg, &options).unwrap()
}

/// The left, top, right and bottom of all that is drawn, in the SVG's units.
fn ink_of_png(svg: &str) -> [f32; 4] {
    let answer = ask(json!({"command": "convert", "svg": svg, "format": "png"}));
    let file = BASE64_STANDARD.decode(answer["result"].as_str().unwrap()).unwrap();
    let image = resvg::tiny_skia::Pixmap::decode_png(&file).unwrap();
    let mut ink = [u32::MAX, u32::MAX, 0, 0];
    for (_, place) in image.pixels().iter().zip(0..).filter(|(pixel, _)| pixel.alpha() > 0) {
        let (x, y) = (place % image.width(), place / image.width());
        ink = [ink[0].min(x), ink[1].min(y), ink[2].max(x + 1), ink[3].max(y + 1)];
    }
    ink.map(|pixels| pixels as f32 / 2.0)
}

#[test]
fn text_is_set_where_another_renderer_sets_it() {
    // Kerning, marks above and below, a run of spaces, and a sign of the markup.
    for words in ["AVATAR To.", "Q\u{303}q\u{323} Ỡ", " gyp \n  sy ", "Жук &amp; ω"] {
        for style in ["", "text-anchor='middle' font-weight='bold'", "text-anchor='end'"] {
            let svg = format!(
                "<svg xmlns='http://www.w3.org/2000/svg' width='500' height='90'>\
                 <g font-family='DejaVu Sans' font-size='30' {style}>\
                 <text x='300' y='50' transform='scale(0.8 1)'>{words}</text></g></svg>"
            );
            let mut lines = Vec::new();
            drawn_lines(set_by_usvg(&svg).root(), &mut lines);
            let ink = lines[0].ink;
            let expected = [ink.left(), ink.top(), ink.right(), ink.bottom()];
            assert_abs_diff_eq!(ink_of_png(&svg)[..], expected[..], epsilon = 0.6);
        }
    }
}

/// A line as a renderer draws it, which owes nothing to our guesses at widths.
struct Drawn {
    words: String,
    ink: Rect,
    points: f32,
}

fn drawn_lines(group: &usvg::Group, lines: &mut Vec<Drawn>) {
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => drawn_lines(inner, lines),
            usvg::Node::Text(text) => lines.push(Drawn {
                words: text.chunks()[0].text().to_owned(),
                ink: text.flattened().bounding_box().transform(text.abs_transform()).unwrap(),
                points: 0.75
                    * text.chunks()[0].spans()[0].font_size().get()
                    * text.abs_transform().sy,
            }),
            _ => {}
        }
    }
}

/// The lines of one square's words, and the square itself, on the paper.
fn on_paper(svg: &str) -> (Vec<Drawn>, Vec<(Rect, Vec<Drawn>)>) {
    let tree = set_by_usvg(&svg.replace("data-square=\"", "id=\"on-"));
    let document = Document::parse(svg).unwrap();
    let cells = of_class(&document, "cells")[0].children().filter_map(|node| node.attribute("d"));
    let cells = cells.filter(|data| data.ends_with('z')).flat_map(|data| data.split('M').skip(1));
    let mut cells: Vec<Vec<f32>> = cells
        .map(|cell| cell.split([' ', 'h', 'v']).take(4).map(|n| n.parse().unwrap()).collect())
        .collect();
    // From the bottom left, and back along every other row.
    let foot = cells.iter().map(|cell| cell[1]).fold(0.0, f32::max);
    cells.sort_by_key(|cell| {
        let row = ((foot - cell[1]) / cell[3]).round() as i32;
        (row, if row % 2 == 0 { cell[0] as i32 } else { -cell[0] as i32 })
    });
    let mut squares = Vec::new();
    for (cell, square) in cells.iter().zip(1..) {
        if let Some(usvg::Node::Group(group)) = tree.node_by_id(&format!("on-{square}")) {
            let mut lines = Vec::new();
            drawn_lines(group, &mut lines);
            let place = Rect::from_xywh(cell[0], cell[1], cell[2], cell[3]).unwrap();
            squares.push((place.transform(group.abs_transform()).unwrap(), lines));
        }
    }
    let mut all = Vec::new();
    drawn_lines(tree.root(), &mut all);
    (all, squares)
}

fn worded(size: u32, list: &[&str]) -> String {
    let game = game(json!({"board": "blank", "size": size, "word_list": list,
        "jumps": [[3, 12], [9, 19], [17, 4], [23, 11]], "special": {"14": "forward 3 and again"},
        "label": {"14": "Railway station", "17": "Slippery slope"}}));
    on_a4(&game, |_| {}).unwrap().svg().to_owned()
}

const TWELVE_LETTERS: [&str; 7] = [
    "grandmother",
    "commemorates",
    "WOMENSWEARMM",
    "Щедрывщиками",
    "mmmmmmmmmmmm",
    "Schwämmchen",
    "I",
];

#[test]
fn no_label_overlaps_another_or_leaves_its_square() {
    let long = [
        "Who is jumping over the gypsy's quiet dog?",
        "Donaudampfschifffahrtsgesellschaft",
        "mother-in-law",
        "Ỡng Ặng gỵp Ễ jỵ Ẳng gỵp Ễ",
        &"W".repeat(70),
        &"ab ".repeat(30),
    ];
    for size in [25, 36, 100] {
        let (all, squares) = on_paper(&worded(size, &[&TWELVE_LETTERS[..], &long].concat()));
        assert_eq!(squares.len() as u32, size - 4);
        for (square, lines) in &squares {
            for line in lines {
                assert_eq!(line.ink.intersect(square), Some(line.ink), "{} on {size}", line.words);
            }
        }
        for (place, one) in all.iter().enumerate() {
            for other in &all[..place] {
                assert!(
                    one.ink.intersect(&other.ink).is_none(),
                    "{} on {}",
                    one.words,
                    other.words
                );
            }
        }
    }
}

#[test]
fn a_title_in_wide_letters_stays_on_its_picture() {
    for title in ["ШИРОКОМАСШТАБНЫЕ ЗМЕИ И ЛЕСТНИЦЫ ДЛЯ ШКОЛЬНИКОВ", &"W".repeat(60)]
    {
        let mut options = ShowOptions::default();
        options.title = Some(title.into());
        let picture = chutes::show_board(&Game::builtin("tiny").unwrap(), &options).unwrap();
        let tree = set_by_usvg(picture.svg());
        let mut lines = Vec::new();
        drawn_lines(tree.root(), &mut lines);
        for line in lines {
            assert!(line.ink.right() < tree.size().width(), "{}", line.words);
        }
    }
}

#[test]
fn on_a4_a_six_by_six_board_has_twelve_letters_whole_in_nine_points() {
    let (all, _) = on_paper(&worded(36, &TWELVE_LETTERS));
    for word in TWELVE_LETTERS {
        let sizes: Vec<f32> =
            all.iter().filter(|line| line.words == word).map(|line| line.points).collect();
        assert!(sizes.len() >= 4 && sizes.iter().all(|&points| points >= 9.0), "{word}: {sizes:?}");
    }
}

#[test]
fn words_break_only_where_their_language_allows() {
    let svg = worded(
        100,
        &["arc-en-ciel-de-printemps", "Geschwindig\u{ad}keitsbegrenzung", "请你大声读出这个词。"],
    );
    let document = Document::parse(&svg).unwrap();
    let lines = |place: usize| texts(&svg[of_class(&document, "words")[place].range()]);
    assert!(lines(0).len() > 1 && lines(0).concat() == "arc-en-ciel-de-printemps");
    assert!(lines(0).iter().rev().skip(1).all(|line| line.ends_with('-')));
    assert_eq!(lines(1), ["Geschwindig-", "keitsbegrenzung"]);
    // A full stop may not begin a line.
    assert!(lines(2).len() > 1 && lines(2).concat() == "请你大声读出这个词。");
    assert!(lines(2).iter().all(|line| !line.starts_with('。')));
}

#[test]
fn words_that_a_ladder_crosses_stand_on_a_plate() {
    // This ladder runs straight up the first column, and the last column is far from it.
    let game = game(
        json!({"board": "blank", "size": 36, "jumps": [[1, 25]], "word_list": ["grandmother"]}),
    );
    let picture = on_a4(&game, |_| {}).unwrap();
    let document = Document::parse(picture.svg()).unwrap();
    let plated: Vec<&str> = of_class(&document, "framed")
        .iter()
        .filter_map(|plate| plate.parent()?.attribute("data-square"))
        .collect();
    assert!(["12", "13", "24"].iter().all(|square| plated.contains(square)), "{plated:?}");
    assert!(!plated.contains(&"17"));
}

#[test]
fn lines_are_black_on_white_and_say_the_same() {
    let game = Game::builtin("goose").unwrap();
    let [colour, lines] = [PictureStyle::Colour, PictureStyle::Lines].map(|style| {
        on_a4(&game, |options| (options.style, options.pieces) = (style, true)).unwrap()
    });
    assert_eq!(texts(lines.svg()), texts(colour.svg()));
    for svg in [
        lines.svg(),
        lines.pieces_svg().unwrap(),
        &stdout("show --board candy-land --style lines -o -"),
    ] {
        let document = Document::parse(svg).unwrap();
        let mut inks = document
            .descendants()
            .flat_map(|node| ["fill", "stroke"].map(|name| node.attribute(name)))
            .flatten();
        assert!(inks.all(|ink| ["#000", "#fff", "none"].contains(&ink)));
    }
    assert!(run("show --style lines --heat landings -o -").stderr.contains("needs its colours"));
}

#[test]
fn lines_still_tell_a_trap_and_a_ladder_that_is_better_not_climbed() {
    // With a die of 2 alone, the ladder leads to the odd squares, which all miss the goal.
    let svg = stdout(
        "show --board blank --size 8 --die 2,2 --jump 2:5 --jump 4:6 --optional-ladders --style lines -o -",
    );
    let document = Document::parse(&svg).unwrap();
    let ladders = of_class(&document, "ladder");
    let dotted: Vec<bool> =
        ladders.iter().map(|one| one.has_attribute("stroke-dasharray")).collect();
    assert_eq!(dotted, [true, false, false, true], "two on the board, and two in the legend");

    let svg = stdout("show --board blank --size 6 --die 2,4 --jump 2:3 --style lines -o -");
    let document = Document::parse(&svg).unwrap();
    assert_eq!(of_class(&document, "trap").len(), 2 + 1, "3 and 5, and one in the legend");
}

fn pieces(die: &str) -> chutes::Result<Picture> {
    on_a4(&game(json!({"board": "blank", "rules": {"die": die}})), |options| options.pieces = true)
}

#[test]
fn a_die_is_a_net_with_each_face_as_often_as_it_comes() {
    for (die, nets, pips) in [
        ("d6", 1, [1, 2, 3, 4, 5, 6]),
        ("2d3", 2, [1, 1, 2, 2, 3, 3]),
        ("1:5, 4", 1, [1, 1, 1, 1, 1, 4]),
    ] {
        let picture = pieces(die).unwrap();
        let document = Document::parse(picture.pieces_svg().unwrap()).unwrap();
        let count =
            |side: &Node| side.children().filter(|node| node.has_tag_name("circle")).count();
        assert_eq!(
            of_class(&document, "side").iter().map(count).collect::<Vec<_>>(),
            pips.repeat(nets)
        );
    }
}

#[test]
fn a_spinner_has_sectors_as_wide_as_their_chances() {
    let picture = pieces("1:3,2,back 2:2,miss:4").unwrap();
    let svg = picture.pieces_svg().unwrap();
    let document = Document::parse(svg).unwrap();
    let spinner = of_class(&document, "spinner")[0];
    assert_eq!(texts(&svg[spinner.range()]), ["1", "2", "back 2", "miss"]);
    let sectors: Vec<&str> = spinner.children().filter_map(|node| node.attribute("d")).collect();
    assert_eq!(sectors.len(), 4);
    for (sector, chance) in sectors.iter().zip([0.3, 0.1, 0.2, 0.4]) {
        let numbers: Vec<f64> =
            sector.split(['M', 'L', 'A', 'Z', ' ']).filter_map(|n| n.parse().ok()).collect();
        let [from, to] = [2, numbers.len() - 2].map(|at| numbers[at + 1].atan2(numbers[at]));
        assert_abs_diff_eq!((to - from).rem_euclid(TAU) / TAU, chance, epsilon = 1e-4);
    }
    assert!(pieces("1:1000,2").unwrap_err().to_string().contains("sector for 2 is too thin"));
}

#[test]
fn pieces_are_a_second_page_of_a_pdf_and_are_never_dropped() {
    let picture = pieces("d6").unwrap();
    assert!(String::from_utf8_lossy(&picture.to_pdf().unwrap()).contains("/Count 2"));
    assert_eq!(picture.to_png().unwrap_err().option(), Some("pieces"));
    assert!(run("show --print a4 --pieces -o -").stderr.contains("only a PDF"));
    assert!(run("show --pieces").stderr.contains("--print"));
    let answer =
        ask(json!({"command": "show", "game": {"board": "blank"}, "print": "a4", "pieces": true}));
    assert_eq!(answer["pieces"].as_str(), picture.pieces_svg());
}

#[test]
fn a_font_of_ones_own_comes_before_the_built_in_one() {
    let fonts = |font: Option<Font>| {
        let pdf =
            on_a4(&Game::builtin("tiny").unwrap(), |options| options.font = font).unwrap().to_pdf();
        String::from_utf8_lossy(&pdf.unwrap()).matches("/FontFile2").count()
    };
    assert_eq!(fonts(None), 2);
    assert_eq!(fonts(Some(Font::from_bytes(BOLD.into()).unwrap())), 1);
    assert!(run("show --font Cargo.toml").stderr.contains("not a font"));
    // A request names no file.
    let answer = ask(json!({"command": "show", "font": "src/draw/picture/font/DejaVuSans.ttf"}));
    assert_eq!(answer["error"]["option"], "font");
}

#[test]
fn a_letter_that_no_font_has_is_refused_and_never_a_box() {
    let folder = tempfile::tempdir().unwrap();
    for (command, file) in [
        ("show --print a4 --label 5:\u{3fffd}", "a.pdf"),
        ("plot chutes --games 0 --title a\u{3fffd}", "a.png"),
    ] {
        let run = run_in(folder.path(), &words(&format!("{command} -o {file}")), b"");
        assert!(
            run.status != 0 && run.stderr.contains("U+3FFFD") && run.stderr.contains("--font"),
            "{}",
            run.stderr
        );
        assert!(!folder.path().join(file).exists());
    }
}

#[test]
fn the_pieces_have_an_ordinary_die_if_a_chance_needs_one() {
    for (die, chance, nets) in [("d4", "1/2", 1), ("d4", "1", 0), ("2d6", "1/2", 2)] {
        let game = game(json!({"board": "mini", "rules": {"die": die, "ladder_chance": chance}}));
        let picture = on_a4(&game, |options| options.pieces = true).unwrap();
        let document = Document::parse(picture.pieces_svg().unwrap()).unwrap();
        assert_eq!(of_class(&document, "net").len(), nets, "{die} {chance}");
    }
}

#[test]
fn the_pieces_have_a_spinner_for_a_number_that_must_be_drawn() {
    let game = game(json!({"board": "mini", "rules": {"chute_chance": "0.4"}}));
    let picture = on_a4(&game, |options| options.pieces = true).unwrap();
    let svg = picture.pieces_svg().unwrap();
    let document = Document::parse(svg).unwrap();
    assert_eq!(texts(&svg[of_class(&document, "spinner")[0].range()]), ["1", "2", "3", "4", "5"]);
    let crowded = self::game(json!({"rules": {"die": "d100", "chute_chance": "0.4"}}));
    assert!(on_a4(&crowded, |options| options.pieces = true).is_ok());
}

#[test]
fn beside_a_colour_to_move_to_no_other_sector_has_one() {
    let rules = json!({"die": "next red,miss,back 2"});
    let game = game(json!({"board": "mini", "paint": {"red": [5, 42]}, "rules": rules}));
    let picture = on_a4(&game, |options| options.pieces = true).unwrap();
    let document = Document::parse(picture.pieces_svg().unwrap()).unwrap();
    let sectors =
        of_class(&document, "spinner")[0].children().filter(|node| node.has_attribute("d"));
    assert_eq!(sectors.filter(|sector| sector.attribute("fill") == Some("#fff")).count(), 2);
}
