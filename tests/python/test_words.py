"""A teacher's own words, and the kit that is printed from them."""

import warnings
from pathlib import Path

import pandas as pd
import pytest

import chutes
from chutes import Game

FONT = Path(__file__).parents[2] / "src/draw/picture/font/DejaVuSans-Bold.ttf"


def test_words_come_from_a_list_a_column_or_a_file(tmp_path):
    file = tmp_path / "words.csv"
    file.write_text("cat\ndog\n")
    for words in [["cat", "dog"], pd.Series(["cat", "dog"]), file, str(file)]:
        game = Game(size=6, jumps={2: 5}, die="d2", labels={0: "Go"}, word_list=words)
        assert game.board.labels == {0: "Go", 1: "cat", 3: "dog", 4: "cat", 5: "dog"}
    assert game.replace(word_list=["ox"]).board.labels == {
        0: "Go",
        1: "ox",
        3: "ox",
        4: "ox",
        5: "ox",
    }
    with pytest.raises(chutes.Error, match="would be lost"):
        game.export("jumps").save(file)
    with pytest.raises(chutes.Error, match="5 words, but the board has 4 free squares"):
        game.replace(word_list=list("abcde"))


def test_a_header_is_left_out_with_a_warning(tmp_path):
    file = tmp_path / "words.csv"
    file.write_text("word\ncat\n")
    with pytest.warns(chutes.GameWarning, match="`word` is taken as"):
        assert Game(size=2, word_list=file).board.labels == {1: "cat"}


def test_the_goals_label_goes_with_the_goal():
    game = Game(size=100, labels={60: "fish", 100: "Home!"})
    assert Game(game, size="11x11").board.labels == {60: "fish", 121: "Home!"}
    assert game.replace(size=(5, 20)).board.labels == game.board.labels
    with pytest.warns(chutes.GameWarning, match="fish"):
        assert game.replace(size=60).board.labels == {60: "Home!"}


def test_a_kit_has_its_own_rules_its_font_and_two_pages(tmp_path):
    game = Game("tiny", rules_text="Lance le dé.").replace(die="d2")
    with pytest.warns(chutes.GameWarning, match="keeps its own words for its rules"):
        kit = game.show(print="a4", style="lines", pieces=True, font=FONT)
    assert "Lance le dé." in kit.svg
    kit.save(tmp_path / "kit.pdf")
    pdf = (tmp_path / "kit.pdf").read_bytes()
    assert b"/Count 2" in pdf
    assert pdf.count(b"/FontFile2") == 1
    with pytest.raises(chutes.Error, match="only a PDF"):
        kit.save(tmp_path / "kit.png")
    kit.pieces.save(tmp_path / "pieces.svg")
    assert 'class="net"' in (tmp_path / "pieces.svg").read_text()


def test_a_letter_that_no_font_has_is_refused(tmp_path):
    with pytest.raises(chutes.Error, match=r"U\+3FFFD") as refusal:
        Game("tiny").show(title="\U0003fffd").save(tmp_path / "board.png")
    assert refusal.value.option == "font"


def test_words_that_a_change_has_outdated_are_pointed_out_until_they_are_mended(tmp_path):
    game = Game(size=30, jumps={3: 22}, labels={3: "Up"}, die="d4", rules_text="Roll a d4")
    game.export("board").save(tmp_path / "ours.toml")
    for changed in [Game(tmp_path / "ours.toml", without=3), game.replace(jumps={2: 8})]:
        with pytest.warns(chutes.GameWarning, match="square 3 keeps its label"):
            changed.replace(name="Week 2").export("board")
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            changed.analyze()
            changed.replace(labels={3: "Up"}).export("board")
            Game(game.board, die="d4").export("board")
    with pytest.warns(chutes.GameWarning, match="own words for its rules"):
        game.replace(rules_text="Roll it").replace(die="d6").export("board")


def test_a_built_in_description_goes_when_it_is_no_longer_true():
    tiny = Game("tiny")
    assert tiny.replace(roll_again=[3], name="Ours").board.description == tiny.board.description
    for changed in [tiny.replace(size=12), tiny.replace(die="d6"), Game(tiny, jumps={4: 7})]:
        assert changed.board.description is None
