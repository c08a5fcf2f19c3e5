"""Checking games, and sets of boards."""

import random
from collections import Counter

import numpy as np
import pandas as pd
import pytest

import chutes


def turns_of(jumps, games, highest=6):
    dice = random.Random(1)
    for _ in range(games):
        square = turns = 0
        while square != 100:
            turns += 1
            landing = square + dice.randint(1, highest)
            square = jumps.get(landing, landing) if landing <= 100 else square
        yield turns


def test_games_come_in_any_container(classic, tmp_path):
    turns = list(turns_of(classic.jumps, 3000, highest=5))
    frame = pd.DataFrame({"game": range(3000), "n_rolls": turns})
    frame.to_csv(tmp_path / "games.csv")
    forms = [turns, iter(turns), np.array(turns, float), frame, frame["n_rolls"], frame.to_numpy()]
    forms += [pd.DataFrame(turns), frame.to_dict("list"), frame.to_dict("records")]
    forms += [frame.set_index("game")["n_rolls"].sample(frac=1), pd.Series(turns, name="count")]
    for form in [*forms, tmp_path / "games.csv"]:
        check = classic.check(form)
        assert (check.verdict, check.suspects[0]) == ("differs", "die=1..5")
        assert (check.files[0].games, check.files[0].mean) == (3000, sum(turns) / 3000)
    assert "rolls from 1 to 5" in str(check)
    assert "die=1..5" in check.plot().svg


def test_the_result_is_the_commands(classic, command_json, tmp_path):
    each = classic.simulate(500, seed=1, each=True).each
    assert len(classic.check(each).files[0].jump_columns) == 19
    each.to_pandas().to_csv(tmp_path / "games.csv")
    check = classic.check(tmp_path / "games.csv")
    assert check.to_dict() == command_json("check", tmp_path / "games.csv")
    assert check.verdict == "agrees"
    assert "count-1" in check.not_ruled_out


def test_sorted_games_are_no_tally():
    turns = pd.Series([3, 1, 7, 2, 12, 5]).sort_values()
    from_one = pd.DataFrame({"moves": [3, 1, 7, 2, 12, 5]}, index=[2, 1, 3, 4, 5, 6])
    by_pupil = turns.set_axis(list("ABCDEF"))
    picked = pd.Series([9, 4, 3, 7, 2, 12, 5])[2:]
    for games in [turns, turns.to_frame("count"), from_one, by_pupil, picked]:
        assert chutes.Game(size=6).check(games).verdict == "agrees"


def test_bad_games_are_named(classic):
    assert classic.check([0, 31, 6]).files[0].impossible.to_dict() == {
        "game": 1,
        "row": 1,
        "turns": 0,
        "count": 2,
    }
    for turns, cause in [
        ([], "no games"),
        ([31, float("nan")], "finite"),
        ([31, 20.5], "whole number"),
        (31, "a list"),
        (pd.Series([31, 20, 31]).value_counts(), "a tally"),
        (pd.DataFrame({"turns": [31, 20, 31]}).groupby("turns").size(), "a tally"),
        (Counter([31, 20, 31]), "a tally"),
        ({31: 2, 20: 1}, "a tally"),
        (pd.Series(Counter([31, 20, 31, 47])), "a tally"),
        (pd.Series([31, 20, 31]).value_counts().to_frame(), "a tally"),
        (pd.DataFrame.from_dict(Counter([31, 20, 31]), orient="index"), "a tally"),
        (pd.Series(Counter([31, 20, 31, 47]), name="frequency"), "a tally"),
        (pd.Series(Counter([31, 20, 31, 47]), name="turns"), "a tally"),
        (pd.DataFrame({"rolls": Counter([31, 20, 31, 47])}), "a tally"),
        (pd.Series([31, 20, 31]).value_counts().rename("length"), "a tally"),
        (pd.Series({20: 5, 21: 9, 22: 1}), "a tally"),
        (np.bincount([31, 20, 31]), "a tally"),
        ({"turns": [31, 10**5000]}, "as a table"),
        ("missing.csv", "cannot read"),
        (pd.DataFrame({"a": [31, 9, 12], "b": [40, 8, 9]}), "`a` or `b`"),
    ]:
        with pytest.raises(chutes.Error, match=cause):
            classic.check(turns)


def test_a_set_is_the_commands_and_spares_an_earlier_one(command, tmp_path):
    boards = chutes.Game(size=30).design(jumps=4, mean=12, count=3, seed=1, seconds=600)
    assert [found.game.mean() for found in boards.boards] == pytest.approx([12] * 3, abs=0.01)
    boards.save(tmp_path / "ours")
    command("design --size 30 --jumps 4 --mean 12 --count 3 --seed 1 -o", tmp_path / "theirs")
    ours, theirs = (
        {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()}
        for name in ("ours", "theirs")
    )
    assert ours == theirs
    assert len(ours) == 4
    with pytest.raises(chutes.Error, match="there already"):
        boards.save(tmp_path / "theirs")
    with pytest.warns(chutes.GameWarning, match="only 1 of the 2"):
        chutes.Game("classic").design(edits=1, mean=30, tolerance=1, count=2, seconds=600)
