//! `import`, beyond the reference cases: each way of reading, and each kind of refusal.

use std::collections::BTreeMap;
use std::fs;

use chutes::{Error, Import};
use serde_json::{Value, json};

use crate::running::{ROOT, run};

const JUMPS: [(u32, u32); 6] = [(4, 25), (13, 46), (27, 5), (43, 18), (50, 69), (95, 56)];
const LADDERS: &str = "import random\nladders = {4: 25, 13: 46, 50: 69}\n";
const SNAKES: &str = "snakes = {27: 5, 43: 18, 95: 56}\n";

fn import(text: &str) -> Result<Import, Error> {
    chutes::import(text.as_bytes(), "snippet", None)
}

fn pairs(import: &Import) -> Vec<(u32, u32)> {
    import.game.board().jumps().iter().map(|jump| (jump.from.number(), jump.to.number())).collect()
}

/// A program with the usual jumps, and these lines after them.
fn with(more: &str) -> String {
    format!("{LADDERS}{SNAKES}{more}")
}

/// An item for each of the usual jumps.
fn each(item: &str) -> String {
    let written = |(index, (from, to)): (usize, &(u32, u32))| {
        item.replace("FROM", &from.to_string())
            .replace("TO", &to.to_string())
            .replace("KIND", if to > from { "Ladder" } else { "Snake" })
            .replace("COUNT", &index.to_string())
    };
    JUMPS.iter().enumerate().map(written).collect()
}

fn refusal(text: &str) -> Error {
    import(text).map(|import| pairs(&import)).expect_err(text)
}

fn assert_refused(cause: &str, texts: &[String]) {
    for text in texts {
        let said = refusal(text).to_string();
        assert!(said.contains(cause), "{text}\n{said}");
    }
}

#[test]
fn jumps_are_found_however_they_are_written() {
    let forms = [
        with(
            "colours = [(255, 0, 0), (0, 5, 0)]\nwon = p == goal\ngoal = 100\n# ladders = {6: 30, 7: 31}\n",
        ),
        with("# Snakes\nwhile p < 100:\n  p = ladders.get(p, p) if p in ladders else snakes[p]\n"),
        format!("p = 0\n{}elif p == 100:\n  won = 1\n", each("elif p == FROM:\n  p = TO\n")),
        each("if (p == FROM) {\n  puts(\"On to TO now\");\n  p = TO;\n}\n"),
        each("if (p == FROM) p = TO;\n") + "swap();\n" + &each("if (q == FROM) q = TO;\n"),
        each("case FROM: return TO;\n")
            + "}\nint menu(int key) { switch (key) { case 1: go(); case 2: stop(); } }",
        format!("int move[101];\nint n = 0;\n{}", each("move[FROM] = TO;\n")),
        each("board.addKIND(new KIND(FROM, TO));\n"),
        each("addKIND(FROM, TO)\n"),
        format!("board = new Board(10, 10);\n{}", each("board.addKIND(FROM, TO);\n")),
        format!("int board[101] = {{0}};\n{}", each("board[FROM] = TO;\n")),
        each("board(FROM) = TO; % a KIND\n") + "won = p == 100;",
        each("board[FROM] <- TO\n") + "won <- p == 100",
        format!(" {}board[95] <- 56\nwon <- p == 100", each("board[FROM] <- TO\n")),
        format!("{LADDERS}snakes[0] = new Snake(27, 5);\nsnakes[1] = new Snake(43, 18);\n\
                 snakes[2] = new Snake(95, 56);\nwon = p == 100;"),
        each("elseif p == FROM\n  p = TO;\n") + "%{\nelseif p == 99\n  p = 2;\n%}\nwon = p == 100",
        format!("return switch (p) {{\n{}}};", each("case FROM -> TO;\n")),
        format!("f();\nint[,] jumps = new int[,]\n{{{}}};\nwon = p == 100;", each("{FROM, TO},")),
        format!("f();\nint jumpTable[101] = {{{}}};", each("[FROM] = TO,")),
        format!("f();\nvar jumps = new Dictionary<int, int>()\n{{{}}};", each("{FROM, TO},")),
        each("if p == FROM:\n  p = TO\n") + "if player == 1:\n  player = 2\n",
        format!("int jumps[6][2] = {{{}}};\nbool won(int p) {{ return p == 100; }}", each("{FROM, TO},")),
        format!("var jumps = new Dictionary<int, int> {{{}}};", each("{FROM, TO},")),
        format!("run(jumps = [{}])", each("{id: COUNT, end: TO, start: FROM, type: 'KIND'},\n")),
        "f();\nladders = [{top: 25, bottom: 4}, {top: 46, bottom: 13}, {top: 69, bottom: 50}]\n\
         snakes = [{top: 27, bottom: 5}, {top: 43, bottom: 18}, {top: 95, bottom: 56}]"
            .into(),
        "f()\nladders := map[int]int{4: 25, 13: 46, 50: 69}\nsnakes := map[int]int{27: 5, 43: 18, 95: 56}".into(),
        "f()\nval ladders = mapOf(4 to 25, 13 to 46, 50 to 69)\nval snakes = mapOf(27 to 5, 43 to 18, 95 to 56)".into(),
        "from <- c(4, 13, 27, 43, 50, 95)\nplot(x)\nto <- c(25, 46, 5, 18, 69, 56)".into(),
        "disp(1)\nladders = [4 13 50; 25 46 69];\nsnakes = [27 43 95; 5 18 56];".into(),
    ];
    for form in forms {
        let import = import(&form).unwrap_or_else(|error| panic!("{form}\n{error}"));
        assert_eq!(pairs(&import), JUMPS, "{form}");
        assert_eq!(import.game.board().goal().number(), 100, "{form}");
    }
}

#[test]
fn code_that_only_looks_the_jumps_up_is_no_obstacle() {
    for code in [
        "if (ladders.find(p) != ladders.end()) p = ladders.at(p);",
        "k = find(snakes(:,1) == p);",
        "text = 'Down to ' + snakes[p] + '!';",
        "if (p + roll in snakes) p += roll;",
        "p += (int)(Math.random() * 6 + 1);",
        "game = SnakesAndLadders(100, 2)",
        "plt.title('Turns', size=12)",
        "name = 'Player ' + (i + 1);",
        "rolls = randint(1, 7, size=150)",
        "if (turn == 3) turn = FIRST_PLAYER;",
        "p = snakes.get(p, p)\n  return GOAL - p",
    ] {
        let text = with(&format!("for p < 100 {{\n  {code}\n}}"));
        let import = import(&text).unwrap_or_else(|error| panic!("{code}\n{error}"));
        assert_eq!((pairs(&import), import.game.board().goal().number()), (JUMPS.to_vec(), 100));
    }
    let chain = |name, first, second| {
        format!("def {name}(p):\n if p == {first}\n elif p == {second}\n else: return p\n")
    };
    let text = "import random\n".to_owned()
        + &chain("ladder", "4: return 25", "80: return 100")
        + &chain("snake", "27: return 5", "43: return 18");
    assert_eq!(pairs(&import(&text).unwrap()), [(4, 25), (27, 5), (43, 18), (80, 100)]);
}

#[test]
fn a_jump_that_may_be_switched_off_is_not_taken() {
    let rest = each("move[FROM] = TO;\n") + "won = p == 100;";
    for first in [
        "if hard:\n  move[99] = 2",
        "if (hard) move[99] = 2;",
        "if (hard) { move[99] = 2; }",
        "if (hard) {\nwarn()\nmove[99] <- 2\n}",
        "if hard:\n  warn()\n  move[99] = 2",
        "#if 0\nmove[99] = 2;\n#endif",
        "#= too hard\nmove[99] = 2\n=#",
        "' old: move[99] = 2",
        "! move[99] = 2",
        "--move[99] = 2",
        "Rem move[99] = 2",
        "If hard Then move[99] = 2",
        "n = 0 ' move[99] = 2",
        "N = 100\nmove[2] = N",
    ] {
        assert!(refusal(&format!("{first}\n{rest}")).line().is_some(), "{first}");
    }
    let pascal = each("move[FROM] := TO;\n") + "{ move[99] := 2; }\nwhile p < 100 do";
    assert_refused("with other chutes", &[pascal]);
    for first in ["if __name__ == '__main__':", "if ready:", "if seed: random.seed(seed)"] {
        assert_eq!(pairs(&import(&format!("{first}\n{rest}")).unwrap()), JUMPS, "{first}");
    }
}

#[test]
fn a_jump_is_not_dropped_or_kept_against_the_code() {
    let chain = each("if p == FROM: p = TO\n") + "won = p == 100";
    let cases = each("case FROM: return TO;\n");
    assert_refused(
        "could hold a jump",
        &[
            format!("WIN = 100\nif p == 2: p = WIN\n{chain}"),
            format!("if (p == 2) {{ climbs++; p = 100; }}\n{chain}"),
            format!("switch (p) {{\n{cases}case 2: return WIN;\n}}\nwon = p == 100"),
        ],
    );
    let with_a_die = format!("{chain}\ndef again(p):\n  if p == 6: return True");
    assert_eq!(pairs(&import(&with_a_die).unwrap()), JUMPS);
    assert_refused("disagree", &[with("def random_game(size=100): pass\nrandom_game(size=120)")]);
    for first in ["if hard:\n  if p == 99: p = 2", "if (hard)\n  if (p == 99) p = 2;"] {
        assert_refused("with other chutes", &[format!("{first}\n{chain}")]);
    }
    let guarded =
        format!("if (p < 100)\n{} won = p == 100;", each("if (p == FROM) p = TO;\nelse "));
    assert_eq!(pairs(&import(&guarded).unwrap()), JUMPS);
    assert_eq!(pairs(&import(&format!("size = 100\n{chain}")).unwrap()), JUMPS);
    refusal("size: 100\n4 -> 25\n27 -> 5\nelif p == 2: p = 38");
    refusal(&format!("size = 100\n{}", each("IF P = FROM THEN P = TO\n")));
    let twice = "snakes[0] = Snake(27, 5)\nsnakes[0] = Snake(43, 18)\nwon = p == 100";
    assert_refused("replaces an earlier jump", &[format!("{LADDERS}{twice}")]);
    assert_refused("by its length", &[with("won = p == 100\nn = snakes[p]\nreturn p - n")]);
}

#[test]
fn the_size_is_found_by_name_or_by_the_test_for_a_win() {
    let sizes = [
        ("BOARD_SIZE = 11\nCELL_SIZE = 500", (11, 11)),
        ("rows = 8\ncolumns = 12", (8, 12)),
        ("num_cells = 10 * 12", (10, 12)),
        ("board = Board(120)", (10, 12)),
        ("play(size=120)", (10, 12)),
        ("if new_pos >= 120: stop()", (10, 12)),
        ("META = 110\nif p == META: stop()", (10, 11)),
        ("size = 101\nwhile p < 100: go()", (10, 10)),
    ];
    for (lines, shape) in sizes {
        let grid = import(&with(lines)).unwrap().game.board().grid();
        assert_eq!((grid.rows(), grid.columns()), shape, "{lines}");
    }
}

#[test]
fn a_size_in_doubt_is_asked_for() {
    let doubts = [
        (with("print(np.mean(results > 120))"), "no size is clear"),
        (with("if player_turns > 120: stop()"), "no size is clear"),
        (with("print(np.mean(results == 120))"), "no size is clear"),
        (format!("{LADDERS}snakes = {{27: 5, 43: 18}}"), "highest square named is 69"),
        (with("plt.title('Turns', size=12)"), "could make the size 144"),
        (with("size = 101"), "could count square 0"),
        (with("size: int = 100\nsize = 144"), "line 5 (`size = 144`) disagree"),
        (with("n = 120"), "line 4: `n = 120` could make the size 120"),
        (with("# 12x12"), "could make the size 144"),
        (with("BOARD_SIZE = 15"), "may give one"),
    ];
    for (text, cause) in doubts {
        let error = refusal(&text);
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(error.option(), Some("size"));
        let sized = chutes::import(text.as_bytes(), "snippet", "110".parse().ok());
        assert_eq!(sized.unwrap().game.board().goal().number(), 110);
    }
}

#[test]
fn what_is_left_over_and_could_be_a_jump_is_refused() {
    let chain = each("if (p == FROM) p = TO;\n");
    assert_refused(
        "could hold a jump",
        &[
            with("more = '33:77'"),
            with("bonus = {33: 77}"),
            with("bonus = {5: 100}"),
            with("wormholes = [(33, 77), (61, 20)]"),
            with("hard_snakes = [88, 2, 77, 9]"),
            with("if pos == 33:\n  pos -= 1"),
            with("if x in (88, 91): x = 50"),
            format!("{chain}if (p == 62 || p == 66) p = 12;"),
        ],
    );
    for text in [
        with("snakes[99] = 2"),
        with("if pos == 5:\n  pos = 100"),
        format!("f()\nladders = {{FOOT: TOP, 4: 25, 13: 46}}\n{SNAKES}"),
        format!("f()\nladders = {{4: 25, 13: 46, **more}}\n{SNAKES}"),
        format!("if (p == FOOT) p = 38;\n{chain}"),
        format!("if (p == FOOT) p = TOP;\n{chain}"),
        format!("switch (p) {{\ncase 2:\n{}", each("case FROM: return TO;\n")),
        format!("addLadder(a, b);\n{}", each("addKIND(FROM, TO);\n")),
    ] {
        assert!(refusal(&text).line().is_some(), "{text}");
    }
    assert_refused("no chutes were found", &[format!("{LADDERS}snakes = load()")]);
}

#[test]
fn rows_of_starts_and_ends_may_be_read_but_not_changed() {
    let rows = |code: &str| {
        format!(
            "import random\nstarts = [{}]\nends = [{}]\nwhile p < 100:\n  {code}\n",
            each("FROM,"),
            each("TO,")
        )
    };
    let changes = [
        "random.shuffle(ends)",
        "if hard: shuffle(ends)",
        "ends.reverse()",
        "ends.pop()",
        "ends[2] = 1",
        "ends(2) = 1",
        "ends = sorted(ends)",
        "ends -= 1",
        "ends *= 2",
        "ends[i] //= 2",
        "ends[i]++",
        "del ends[0]",
        "starts, ends = ends, starts",
    ];
    assert_refused("seems to change jumps", &changes.map(rows));
    for code in [
        "p = ends[starts.index(p)]",
        "p = ends(i)",
        "plt.hist(ends)",
        "both = starts ++ ends ++ more",
        "is_long = ends[i] * 2 >= goal",
        "f(p, ends = 1)",
        "ends = np.array(ends)",
        "self.ends = ends",
        "gain = ends[i] - starts[i]",
    ] {
        let import = import(&rows(code)).unwrap_or_else(|error| panic!("{code}\n{error}"));
        assert_eq!(pairs(&import), JUMPS, "{code}");
    }
}

#[test]
fn branches_about_another_name_are_not_the_boards_chutes() {
    let texts = ["if NAME == FROM: NAME = TO\n", "case FROM: NAME = TO; break;\n"].map(|form| {
        let branch =
            |(name, from, to)| form.replace("NAME", name).replace("FROM", from).replace("TO", to);
        let branches =
            [("p", "4", "25"), ("p", "13", "46"), ("p", "80", "100"), ("turn", "5", "1")];
        format!("go(p, turn)\n{}", branches.map(branch).concat())
    });
    assert_refused("for another name", &texts);
    let functions =
        "int snake(int snakeAt) { if (snakeAt == 27) return 5; if (snakeAt == 43) return 18; }
        int ladder(int ladderAt) { if (ladderAt == 80) return 100; }";
    assert_eq!(pairs(&import(functions).unwrap()), [(27, 5), (43, 18), (80, 100)]);
}

#[test]
fn a_file_that_says_it_is_python_needs_no_block_for_its_slashes_to_divide() {
    let script = with("size = 100\nhalf = n // 2; snakes[40] = 2\n");
    let notebook = |kernel: &str| {
        let cells = json!([{"cell_type": "code", "source": script}]);
        json!({"nbformat": 4, "metadata": {"kernelspec": {"name": kernel}}, "cells": cells})
            .to_string()
    };
    let read = |text: &str, name| chutes::import(text.as_bytes(), name, None);
    for (text, name) in [(&script, "game.py"), (&notebook("Python 3"), "game.ipynb")] {
        assert_eq!(read(text, name).unwrap_err().line(), Some(5), "{name}");
    }
    for (text, name) in [(&script, "game.js"), (&notebook("deno"), "game.ipynb")] {
        assert_eq!(pairs(&read(text, name).unwrap()), JUMPS, "{name}");
    }
    let halved = format!("ladders = {{4: 25}}\n{SNAKES}size = 200 // 2\n");
    assert_eq!(chutes::Setup::read(halved.as_bytes(), "game.py").unwrap_err().line(), Some(3));
}

#[test]
fn two_slashes_divide_in_python_and_begin_a_comment_elsewhere() {
    let looping = |line: &str| with(&format!("while p < 100:  # play\n  {line}\n"));
    assert_refused("could hold a jump", &[looping("if p // 10 == 4: p = 33")]);
    assert_eq!(refusal(&looping("half = n // 2; snakes[99] = 2")).line(), Some(5));
    let commented_out = each("addKIND(FROM, TO) // addSnake(33, 2)\n");
    for text in [
        format!(
            "while p < 100:\n  go()\nhalf = n // 2; ladders = {{4: 25, 13: 46, 50: 69}}\n{SNAKES}"
        ),
        looping("row, column = p // 10, p % 10"),
        format!("import os\n{commented_out}while p < 100 {{ go() }}"),
        format!("/*\nif you land on a snake:\n*/\nwhile (p < 100) // these:\n{commented_out}"),
    ] {
        let import = import(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(pairs(&import), JUMPS, "{text}");
    }
}

#[test]
fn several_boards_are_refused_with_both_their_lines() {
    let said = refusal(&with("if hard:\n  snakes = {27: 5, 43: 18}")).to_string();
    assert!(said.starts_with("snippet, line 5: `snakes = {27: 5, 43: 18}`"), "{said}");
    assert!(said.contains("other chutes than that on line 3 (`snakes = {27: 5,"), "{said}");
    assert_refused(
        "several boards",
        &[
            each("easy.addKIND(FROM, TO);\n") + "hard.addLadder(6, 30);\nhard.addSnake(88, 2);",
            format!(
                "#ifdef EASY\n{}#else\ncase 6: return 30;\ncase 88: return 2;",
                each("case FROM: return TO;\n")
            ),
            format!("if level == 'easy':\n  {LADDERS}if level == 'hard':\n  {SNAKES}"),
            "4 25\n27 5\n\n50 69\n95 56".into(),
            "from,to,tag\n4,25,a\n13,46,a\n50,69,b\n95,56,b".into(),
            "print('Easy')\nadd_ladder(4, 25)\nadd_snake(27, 5)\n\
             print('Hard')\nadd_ladder(50, 69)\nadd_snake(95, 56)"
                .into(),
            "# easy\n4 25\n27 5\n# hard\n50 69\n95 56".into(),
            format!("if easy:\n  {LADDERS}else:\n  {SNAKES}"),
            "from,to,mode\n4,25,easy\n27,5,easy\n50,69,hard\n95,56,hard".into(),
            "from,to,mode\n4,25,easy\n50,69,hard\n27,5,easy\n95,56,hard".into(),
            "f(jumps = [{name: 'a', from: 4, to: 25}, {name: 'a', from: 27, to: 5},\n\
             {name: 'b', from: 50, to: 69}, {name: 'b', from: 95, to: 56}])"
                .into(),
        ],
    );
    let two_ends = refusal(&format!("{LADDERS}snakes = {{27: 5, 50: 18, 95: 56}}"));
    assert!(two_ends.to_string().contains("square 50"), "{two_ends}");
    for item in ["addKIND('a b', FROM, TO);\n", "addKIND(FROM, TO, 'a b');\n"] {
        refusal(&each(item).replacen("a b", "c d", 3));
    }
}

#[test]
fn squares_from_zero_are_refused() {
    assert_refused(
        "numbered from 0",
        &[
            format!("{LADDERS}snakes = {{27: 0, 95: 56}}"),
            with("SQUARES = 100\nif p == SQUARES - 1: stop()"),
            with("board = [0] * 100\nif p == len(board) - 1: stop()"),
            format!("# 0-indexed\n{}", with("")),
            format!("# Take 1 from the number on the board\n{}", with("")),
            with("SQUARES = 100\nfor i in range(SQUARES): show(i)"),
            with("p = -1"),
            with("N = 100\ngoal = N - 1\nif p >= N: p = goal"),
            with("if p > 99: stop()") + "\nsize = 100\nif p == size - 1: stop()",
            format!("int move[100];\n{}", each("move[FROM] = TO;\n")),
            "# indices\nladders = {4: 25, 50: 69}\nsnakes = {95: 56}".into(),
            format!("# Cells run from nil to ninety-nine\n{}", with("")),
            with("while p < 100:\n  p = go(p)\n  print('You are on', p + 1)"),
            with("if p == 100: stop()\nplace = p - 1"),
            with("cells[p].show()"),
            "description: cells 0 to 99\nsize: 100\njumps:\n  4: 25\n  95: 56".into(),
            r#"{"zeroBased": true, "jumps": [[4, 25], [95, 56]]}"#.into(),
            "from,to\n4,25\n95,0".into(),
        ],
    );
    // A jump to the goal shows that the goal is a square.
    assert!(import("p = 0\nladders = {4: 25, 80: 100}\nsnakes = {27: 5}\np += roll()").is_ok());
}

#[test]
fn a_second_number_that_could_be_a_length_is_refused() {
    let lists = "ladders = {4: 21, 13: 33, 25: 40}\nsnakes = {27: 22, 95: 39}\n";
    let more = [
        "while p < 100:\n  for start, n in ladders.items():\n    if p == start: p += n",
        "# how far each one takes you\nif p == 100: stop()",
    ];
    assert_refused("its length", &more.map(|more| format!("{lists}{more}")));
    assert_refused("its length", &["How far you go\n\nLadders\n4 21\nSnakes\n95 39".into()]);
    assert!(import(lists).is_ok());
    // These ladders would pass the goal if they were lengths, so only the code shows it.
    let moves = ["p -= n", "p = p - n"];
    let by_snakes = |step| format!("for head, n in snakes.items():\n  if p == head: {step}");
    assert_refused("its length", &moves.map(|step| with(&(by_snakes(step) + "\nwon = p == 100"))));
    refusal(&lists.replace("ladders", "ladder_lengths"));
    refusal(&with("if p == 100: stop()\np -= snakes[p]"));
}

#[test]
fn a_first_line_that_could_give_counts_or_the_size_is_refused() {
    let list = each("FROM TO\n");
    let firsts = ["2 6", "6 2", "2,4", "3 100", "96 6", "2 -> 20"];
    assert_refused("or give counts", &firsts.map(|first| format!("{first}\n{list}")));
    assert_eq!(pairs(&import(&list).unwrap()), JUMPS);
    assert_eq!(pairs(&import(&format!("from to\n2 6\n{list}")).unwrap()).len(), 7);
}

#[test]
fn numbers_that_need_not_be_the_ends_of_jumps_are_refused() {
    let with_snakes = |snakes: &str| [format!("{LADDERS}snakes = {snakes}")];
    assert_refused("goes up", &with_snakes("[(5, 27), (18, 43), (56, 95)]"));
    assert_refused("goes up", &with_snakes("[(27, 5), (18, 43), (95, 56)]"));
    assert_refused("has a sign", &with_snakes("[(27, -22), (43, -25), (95, -39)]"));
    let matrices = "disp(1)\nsnakes = [27 43 95; 5 18 56];\nladders = [4 13; 25 100];";
    assert_refused("a row of starts", &[matrices.into()]);
    assert_refused("`at`", &with_snakes("[{at: 27, to: 22}, {at: 95, to: 39}]"));
    let unread = [
        each("if (p == FROM) { if (ask()) p = TO; }\n"),
        each("if (p == FROM) p += TO;\n"),
        each("move[FROM] = TO * k;\n"),
        format!("start()\ndraw([{}])", each("(FROM, TO), ")),
        "x = 1\nprint(x)".into(),
    ];
    assert_refused("no jumps were found", &unread);
    assert_refused(
        "rows and columns",
        &["f()\nladders = [(2, 7), (3, 9)]\nsnakes = [(8, 1), (9, 4)]".into()],
    );
}

#[test]
fn jumps_that_code_makes_are_refused() {
    assert_refused(
        "code is not run",
        &[
            with("for head in heads:\n  snakes[head] = head // 2"),
            with("snakes.update(extra)"),
            with("del snakes[27]"),
            with("snakes |= extra"),
            with("snakes -= 1"),
            with("snakes[k] *= 2"),
            with("snakes = load()"),
            with("snakes = snakes[:2]"),
            with("snakes.pop()"),
            with("snakes(snakes(:,1) > limit, :) = [];"),
            with("ladders.attach(more)"),
            with("p = snakes[p - 1]"),
        ],
    );
}

#[test]
fn a_notebook_is_read_by_its_code_cells() {
    let notebook = json!({"cells": [
        {"cell_type": "markdown", "source": ["ladders = {6: 30, 7: 31}"]},
        {"cell_type": "code", "source": LADDERS, "outputs": [{"text": ["size = 120\n"]}]},
        {"cell_type": "code", "source": ["# Down\n", SNAKES], "outputs": []},
    ], "nbformat": 4, "nbformat_minor": 4});
    let text = serde_json::to_string_pretty(&notebook).unwrap();
    let read = import(&text).unwrap();
    assert_eq!((pairs(&read), read.game.board().goal().number()), (JUMPS.to_vec(), 100));
    assert!(read.found[1].starts_with("line 4: 3 chutes"), "{:?}", read.found);
    assert_refused("the notebook cannot be read", &[text[..text.len() - 9].into()]);
}

#[test]
fn no_file_from_the_field_is_misread() {
    let folder = format!("{ROOT}/tests/inputs/field");
    let expected = fs::read(format!("{folder}/expected.json")).unwrap();
    let expected: BTreeMap<String, Value> = serde_json::from_slice(&expected).unwrap();
    let mut read = Vec::new();
    for (name, board) in &expected {
        let bytes = fs::read(format!("{folder}/{name}")).unwrap();
        let Ok(import) = chutes::import(&bytes, name, None) else { continue };
        let jumps: BTreeMap<u32, u32> = pairs(&import).into_iter().collect();
        let got = json!({"squares": import.game.board().goal(), "jumps": jumps});
        assert_eq!(&got, board, "{name}");
        read.push(name);
    }
    assert_eq!(read, ["notebook-pair-rows.ipynb", "notebook-saved-output.ipynb"]);
}

#[test]
fn most_of_the_sample_programs_are_read() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("reference.json")).unwrap();
    let is_read = |case: &&Value| {
        let file = case["file"].as_str().unwrap();
        let size = case["size"].to_string().parse().ok();
        chutes::import(&fs::read(format!("{ROOT}/tests/{file}")).unwrap(), file, size).is_ok()
    };
    let read = cases.iter().filter(|case| case["group"] == "import").filter(is_read).count();
    assert!(read >= 21, "{read}");
}

#[test]
fn the_guess_is_shown_with_its_lines() {
    let said = run("import tests/inputs/code/whole-program.py").stderr;
    let parts = [
        "line 8: 3 ladders, 13→46 25→29 48→56",
        "line 7: 60 squares",
        "the standard rules",
        "line 16: there = here + random.randint(1, 6)",
    ];
    assert!(parts.iter().all(|part| said.contains(part)), "{said}");
    assert!(run("import tests/inputs/code/if-chain.c").stderr.contains("--size"));
    assert!(run("import tests/inputs/code/if-chain.c --size 9x10").stdout.contains("rows = 9"));
}

#[test]
fn a_refusal_by_board_points_to_import() {
    assert!(run("analyze --board tests/inputs/code/if-chain.c").stderr.contains("chutes import"));
    assert!(!run("analyze --size 50").stderr.contains("import"));
}

#[test]
fn the_open_end_of_a_roll_is_no_square() {
    let program = |line: &str| with(&format!("while pos < 100:\n    {line}\n"));
    for roll in ["np.random.randint(1, 7)", "rng.integers(1,7)", "r.nextInt(7)"] {
        assert_eq!(pairs(&import(&program(&format!("pos += {roll}"))).unwrap()), JUMPS, "{roll}");
    }
    let others = ["if pos == 3: next = 7", "pos = hop(7)", "pos += random.randint(1, 9)"];
    assert_refused("could hold a jump", &others.map(program));
}

#[test]
fn two_sides_are_not_one_side_of_a_square_board() {
    let text = "import os\nladders = {3: 22, 20: 29}\nsnakes = {27: 1}\ngame = Board(5, 6)";
    assert_eq!(refusal(text).option(), Some("size"));
}

#[test]
fn a_loop_that_counts_steps_gives_no_size() {
    let error = refusal(&with("while steps < 120: step()"));
    assert!(error.to_string().contains("no size is clear"), "{error}");
    let error = refusal(&format!("{LADDERS}snakes = {{78: 5}}\nwhile games < 100: play()"));
    assert!(error.to_string().contains("no size is clear"), "{error}");
}

#[test]
fn an_author_puts_no_number_in_doubt_but_a_note_does() {
    let with = |key: &str| {
        let file =
            format!(r#"{{"size": 48, "snakes": [[27, 5]], "ladders": [[4, 25]], "{key}": "x"}}"#);
        chutes::import(file.as_bytes(), "a.json", None)
    };
    assert_eq!(pairs(&with("author").unwrap()), [(4, 25), (27, 5)]);
    assert!(with("note").unwrap_err().to_string().contains("its length"));
}

#[test]
fn a_picture_or_a_report_is_named_as_one() {
    for command in ["show", "report"] {
        let answer = crate::requests::ask(json!({"command": command, "game": {"board": "tiny"}}));
        let text = answer["result"].as_str().unwrap();
        let as_a_board = chutes::Setup::read(text.as_bytes(), "saved").unwrap_err();
        for error in [refusal(text), as_a_board] {
            assert!(error.to_string().ends_with("own file, or its link"), "{error}");
        }
    }
}
