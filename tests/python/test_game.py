"""Making games, and games as values."""

import copy
import math
import pickle
import warnings
from collections import namedtuple
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import chutes
from chutes import Game

JUMPS = {3: 22, 17: 4, 25: 9}
PAIRS = list(JUMPS.items())
FRAME = pd.DataFrame(PAIRS, columns=["from", "to"])


@pytest.mark.parametrize(
    "jumps",
    [
        JUMPS,
        PAIRS,
        set(PAIRS),
        iter(PAIRS),
        np.array(PAIRS),
        np.array(PAIRS, dtype=float),
        {np.int8(start): np.uint64(end) for start, end in PAIRS},
        {str(start): end for start, end in PAIRS},
        pd.Series(JUMPS),
        FRAME,
        FRAME.astype(float),
        FRAME.set_index("from"),
        FRAME.set_index("from")["to"],
        FRAME.set_index("to")["from"],
        FRAME.iloc[::-1],
        FRAME.itertuples(index=False),
        FRAME[["to", "from"]].itertuples(index=False),
        [namedtuple("Jump", "end start")(end, start) for start, end in PAIRS],
        [namedtuple("Jump", "a b")(*pair) for pair in PAIRS],
        pd.DataFrame(PAIRS),
        pd.DataFrame({"End": [22, 4, 9], "Start": [3, 17, 25]}),
        pd.DataFrame(
            {"kind": ["ladder", "snake", "snake"], "top": [22, 17, 25], "bottom": [3, 4, 9]}
        ),
    ],
)
def test_every_form_of_jumps_gives_the_same_board(jumps):
    game = Game(size=30, jumps=jumps)
    assert (game.size, game.jumps) == (30, JUMPS)
    assert game.to_dict() == Game("blank", size=30, jumps=JUMPS).to_dict()


def test_a_frame_can_be_the_board_and_hold_actions():
    assert Game(FRAME, size=30).jumps == JUMPS
    frame = pd.DataFrame({"square": [9], "action": ["miss a turn"]})
    assert Game(size=30, jumps=frame, special={5: "again"}).special == {5: "again", 9: "miss"}
    with pytest.warns(chutes.GameWarning, match="colour"):
        assert Game(size=30, jumps=FRAME.assign(colour="red")).jumps == JUMPS
    assert Game(size=30, jumps=FRAME.iloc[:0]).jumps == {}


def test_a_frame_is_read_under_the_rules_of_its_game():
    chained = pd.DataFrame({"from": [3, 10], "to": [10, 20]})
    with warnings.catch_warnings(record=True) as given:
        warnings.simplefilter("always")
        assert Game(size=30, jumps=chained, chain="follow").take_turn(0, 3).to == 20
        assert not given
        Game(size=30, jumps=chained, name="ours")
        assert len(given) == 1
    actions = pd.DataFrame({"square": [9, 12], "action": ["wait 8", "back to start"]})
    rules = {"die": [1, 8, "next red"], "paint": {"red": [20]}, "start": 1}
    assert Game(size=30, jumps=actions, **rules).special == {9: "wait 8", 12: "to start"}


def test_the_board_is_blank_only_for_a_size_or_jumps(classic):
    assert Game() == classic
    assert Game(special={19: "miss"}).jumps == classic.jumps
    assert Game(jumps=JUMPS) == Game(size=100, jumps=JUMPS)
    assert Game("classic", jumps={79: 81}).jumps == {**classic.jumps, 79: 81}
    assert Game(size=(5, 6)) == Game(size="5x6")
    assert Game(size=(5, 6)).board.columns == 6


def test_a_file_is_read_once_by_its_path(tmp_path):
    path = tmp_path / "ours.csv"
    FRAME.to_csv(path)
    game = Game(path, size=30)
    assert game == Game(str(path), size=30)
    path.unlink()
    assert (game.analyze().board.name, game.jumps) == ("ours", JUMPS)


def test_a_built_in_name_wins_over_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("tiny", "ours"):
        (tmp_path / name).write_text("size: 30\n3 -> 22\n")
    assert [Game(name).size for name in ("tiny", "./tiny", "ours")] == [9, 30, 30]


@pytest.mark.parametrize(
    ("rule", "value", "text"),
    [
        ("die", range(1, 5), "d4"),
        ("die", np.array([1, 2, 2]), "1:1,2:2"),
        ("die", {1: Fraction(1, 3), 2: 2 / 3}, "1:1,2:2"),
        ("die", {1: 0.32, 2: Decimal("0.68")}, "1:8,2:17"),
        ("or_die", ["d4", (1, 5), {1: 1, 2: 3}], "d4; 1,5; 1:1,2:3"),
        ("roll_again", np.int64(6), "6"),
        ("roll_again", {6, 1}, "1,6"),
        ("enter_on", (), "any"),
        ("start", 1.0, "1"),
        ("ladder_chance", 1 / 3, "1/3"),
        ("ladder_chance", np.float32(0.1), "1/10"),
        ("ladder_chance", 1e-9, "1/1000000000"),
        ("chute_chance", Fraction(2, 7), "2/7"),
        ("opening", {6: [7, 9], 5: 20}, "5:20; 6:7,9"),
        ("optional_ladders", np.True_, "true"),
    ],
)
def test_a_rule_in_python_values_equals_its_text(classic, rule, value, text):
    assert Game(**{rule: value}) == Game(**{rule: text})
    assert hash(Game(**{rule: value})) == hash(Game(**{rule: text}))
    assert (Game(**{rule: value}) == classic) == (rule == "enter_on")


@pytest.mark.parametrize("name", chutes.boards())
def test_games_survive_every_round_trip(name, tmp_path):
    game = Game(name)
    game.export("board").save(tmp_path / "board.toml")
    rules = {key: getattr(game.rules, key) for key in game.rules.to_dict()}
    copies = [
        pickle.loads(pickle.dumps(game)),
        copy.deepcopy(game),
        game.replace(),
        game.replace(jumps=game.jumps, special=game.special),
        Game(game),
        Game(game.board, **rules),
        Game(game.to_dict()["board"], **game.to_dict()["rules"]),
        Game(tmp_path / "board.toml"),
        game.play(rolls=[]).game,
    ]
    assert copies == [game] * len(copies)
    assert len({game, *copies}) == 1


def test_games_compare_by_what_is_played_and_not_by_name(classic):
    assert Game(size=100, jumps=classic.jumps, name="Ours") == classic
    assert classic not in (Game("classic-48"), classic.replace(die="d8"), "classic")


def test_a_game_cannot_be_changed(classic):
    for name in ("size", "jumps", "rules", "anything"):
        with pytest.raises(AttributeError):
            setattr(classic, name, 1)
    with pytest.raises(AttributeError):
        classic.rules.die = "d4"
    classic.jumps.clear()
    classic.board.jumps.clear()
    classic.to_dict()["rules"].clear()
    assert (len(classic.jumps), classic.rules.die) == (19, "d6")


def test_what_release_1_1_pickled_opens(tmp_path):
    stored = Path(__file__).with_name("release-1.1.pickle").read_bytes()
    game, odds, picture, table = pickle.loads(stored)
    board = Game(size=30, jumps={3: 22, 17: 4}, special={9: "miss"}, labels={9: "Inn"})
    assert (game, game.board.name) == (board.replace(die="d4"), "Ours")
    assert odds.game == game
    picture.save(tmp_path / "board.svg")
    table.save(tmp_path / "jumps.csv")
    assert table == game.export("jumps")


def test_what_release_1_1_assumed_holds_for_its_pickles():
    stored = Path(__file__).with_name("release-1.1-assumed.pickle").read_bytes()
    with_no_size, named_6x8, with_commas, odds = pickle.loads(stored)
    assert with_no_size == named_6x8 == Game(size=100, jumps={4: 25, 30: 7})
    assert with_commas == odds.game == Game("mini", die=[1, 1, 3, 5], or_die=[[2, 2, 2, 7]])


@pytest.mark.parametrize("later", ["from,to\n4,25\n", "from,to\n5,95\n"])
def test_a_pickle_opens_however_its_file_is_read_later(tmp_path, later):
    path = tmp_path / "ours.csv"
    path.write_text("from,to\n4,95\n")
    with pytest.warns(chutes.GameWarning):
        game = Game(path)
    restore, arguments = game.__reduce__()
    arguments[-1]["board"] = {"file": "ours.csv", "text": later}
    assert restore(*arguments).jumps == {4: 95}


def test_replace_changes_only_what_it_is_given():
    game = Game(size=30, jumps=JUMPS, special={(5, 6): "miss"}, labels={5: "Inn"}, roll_again=6)
    assert game.special == {5: "miss", 6: "miss"}
    changed = game.replace(jumps={2: 8}, size=12, die="d8")
    assert changed == Game(
        size=12, jumps={2: 8}, special=game.special, labels={5: "Inn"}, roll_again=6, die="d8"
    )
    assert game.replace(without=[3, 5]).jumps == {17: 4, 25: 9}
    assert game.replace(special={}).special == {}
    assert game.replace(labels={6: "Well"}).board.labels == {6: "Well"}
    assert game.replace(roll_again=[]).rules.roll_again == []
    assert game.replace(name="Ours").board.name == "Ours"


def test_the_repr_names_the_rules_that_are_not_standard():
    text = repr(Game("mini", overshoot="bounce"))
    assert all(part in text for part in ("'mini'", "42 squares", "overshoot='bounce'"))
    assert "die" not in text


def test_import_guesses_from_a_file_or_text(tmp_path):
    program = (
        "int SIZE = 30;\nif (p == 3) return 22;\nif (p == 17) return 4;\nif (p == 25) return 9;\n"
    )
    (tmp_path / "game.c").write_text(program)
    guess = chutes.import_board(tmp_path / "game.c", size=30)
    assert guess.game == chutes.import_board(text=program, size=30).game
    assert guess.game.jumps == JUMPS
    assert "3→22" in guess.found[0]


def test_faces_and_paint_are_keywords():
    game = Game(
        size=12,
        die={1: 1, "next red": 2, "back 2": 1},
        roll_again=["back 2"],
        paint={"red": range(3, 13, 3), "blue": "1..2"},
    )
    assert game.board.paint == {"blue": [1, 2], "red": [3, 6, 9, 12]}
    assert game.rules.roll_again == ["back 2"]
    played = game.play(rolls=["next red", "back 2", 1])
    assert (played.move_log, played.turns) == ([3, 1, 2], 2)
    assert game.take_turn(4, roll="next red").rolls == ["next red"]
    assert game.replace(paint={"red": 12}).board.paint == {"red": [12]}
    assert pickle.loads(pickle.dumps(game)) == game != game.replace(paint={"red": 12})
    assert Game("candy-land").replace(paint={}, die="d6", special={}).board.paint == {}
    assert game.replace(size=20, paint={"red": 18}).board.paint == {"red": [18]}
    spinner = Game(size=10, die=[1, 2, 3, 4, "back 2", "back 2", "to 0"], overshoot="win")
    assert spinner.mean() == pytest.approx(15.801979299407323)


def test_a_column_is_not_taken_for_weights():
    faces = pd.Series([1, 2, 3, 2, 4, 6])
    columns = [faces, faces[3:], faces[3:].astype(float), faces / 18, faces.rename("count")]
    for column in [*columns, pd.Series(["1", "miss"], [1, 2])]:
        with pytest.raises(chutes.Error, match="for faces"):
            Game(die=column)
    for weights in [pd.Series([1, 4, 1]).value_counts(), pd.Series({1: 2 / 3, 4: "1/3"})]:
        assert Game(die=weights) == Game(die={1: 2, 4: 1})


def test_equal_weights_are_not_taken_for_one_face():
    for weights in [np.ones(6), [5, 5, 5, 5]]:
        with pytest.raises(chutes.Error, match="for equal weights"):
            Game(die=weights)
    assert Game(size=10, die=[1]).mean() == 10


def test_a_column_of_chances_is_told_to_count_its_faces_from_one():
    with pytest.raises(chutes.Error, match=r"dict\(enumerate\(column, 1\)\)"):
        Game(die=pd.Series([1 / 6] * 6))


def test_floats_are_taken_where_only_some_are_simple_fractions():
    geometric = {face: Fraction(5, 6) ** (face - 1) / 6 for face in range(1, 9)}
    rounded = Game(die={face: float(chance) for face, chance in geometric.items()})
    assert rounded.mean() == pytest.approx(Game(die=geometric).mean(), rel=1e-11)


def test_weights_of_very_different_sizes_are_taken():
    random = np.random.default_rng(1)
    for weights in [*random.dirichlet(np.ones(6), 200), np.exp(-np.arange(1.0, 7.0))]:
        game = Game(size=30, die=dict(enumerate(weights, 1)))
        assert game.matrix()[0, 1:7] == pytest.approx(weights / weights.sum(), rel=1e-8)
    rare = Game(size=30, jumps={1: 20}, ladder_chance=np.exp(-7))
    assert rare.matrix()[0, 20] == pytest.approx(np.exp(-7) / 6, rel=1e-9)


def test_a_frame_that_lies_on_its_side_is_refused():
    upright = pd.DataFrame({"from": [3, 17], "to": [22, 4]})
    for frame in [upright.T, upright.assign(length=[19, 13]).T, pd.DataFrame([{3: 22, 17: 4}])]:
        with pytest.raises(chutes.Error, match="on its side"):
            Game(size=30, jumps=frame)
    for frame in [upright.set_axis(["Oak", "Boa"]), pd.DataFrame(upright.values)]:
        assert Game(size=30, jumps=frame).jumps == {3: 22, 17: 4}
    with pytest.raises(chutes.Error, match="goes up"):
        Game(size=30, jumps=upright.set_axis(["snake", "ladder"]))
    assert Game(size=30, jumps=pd.DataFrame([(3, 22)])).jumps == {3: 22}
    with pytest.raises(chutes.Error, match="did you mean 'jumps'"):
        Game(ladders={3: 22})


def test_a_frame_of_jumps_keeps_its_labels():
    frame = pd.DataFrame({"from": [3], "to": [22], "label": ["Rope"]})
    assert chutes.Game("blank", jumps=frame).board.labels == {3: "Rope"}


def test_a_columns_row_numbers_are_no_squares_or_faces():
    frame = pd.DataFrame({"at": [3, 17, 25], "to": [22, 4, 8], "p": [0.2, 0.3, 0.5]})[1:]
    for keywords in [{"jumps": frame["to"]}, {"die": frame["p"]}]:
        with pytest.raises(chutes.Error, match="row numbers"):
            Game(size=30, **keywords)
    assert Game(size=30, jumps=frame.set_index("at")["to"]).jumps == {17: 4, 25: 8}


def test_a_span_of_time_is_no_number():
    with pytest.raises(chutes.Error, match="must be a number"):
        Game("tiny").analyze(seconds_per_turn=np.timedelta64(10**10, "ns"))


def test_a_series_is_never_read_against_its_names():
    for index, name, column in [
        ("to", None, {22: 3, 4: 17}),
        ("there", "from", {22: 3, 4: 17}),
        (None, "from", {22.0: 3, 4.0: 17}),
        ("to", "from", {22: 3, 4: 3}),
        ("from", "length", {3: 19, 17: 10}),
        ("top", "bottom", {22: 3, 17: 4}),
    ]:
        series = pd.Series(column, name=name).rename_axis(index)
        with pytest.raises(chutes.Error, match=r"dict\(column\)"):
            Game(size=30, jumps=series)
        assert Game(size=30, jumps=dict(series)).jumps == column


@pytest.mark.parametrize(("rate", "faces"), [(1, 14), (3, 21), (3, 40)])
def test_a_long_tail_of_weights_is_rounded_and_kept(rate, faces):
    chances = np.array([math.exp(-rate) * rate**k / math.factorial(k) for k in range(faces)])
    with pytest.warns(chutes.GameWarning, match="tiny weights"):
        game = Game(size=50, die=dict(enumerate(chances)), overshoot="win")
    assert game.matrix()[0, :faces].all()
    chances /= chances.sum()
    left = np.zeros(50 + faces)
    for square in reversed(range(50)):
        left[square] = (1 + chances[1:] @ left[square + 1 : square + faces]) / (1 - chances[0])
    assert game.mean() == pytest.approx(left[0], rel=1e-11)


def test_back_to_start_follows_a_later_start():
    frame = pd.DataFrame({"square": [12], "action": ["back to start"]})
    for keywords in [{"special": {12: "back to start"}}, {"jumps": frame}]:
        assert Game(size=30, **keywords).replace(start=5).take_turn(10, roll=2).to == 5


def test_a_fraction_leaves_room_for_floats():
    weights = {1: Fraction(1, 7), 2: math.exp(-6.1)}
    assert Game(die=weights).matrix()[0, 2] == pytest.approx(weights[2] / sum(weights.values()))


def test_simple_fractions_are_kept_beside_a_long_float_if_there_is_room():
    exact = {1: Fraction(1, 3), 2: Fraction(1, 7), 3: Fraction("0.1234567890123")}
    assert Game(die={face: float(chance) for face, chance in exact.items()}) == Game(die=exact)


def test_faces_do_not_share_a_weight():
    with pytest.raises(chutes.Error, match="one face in each key"):
        Game(die={"1,2": 3, 4: 1})
