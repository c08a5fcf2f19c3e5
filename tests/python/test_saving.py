"""`save` has the guards of the command line's `-o`."""

import pickle
from fractions import Fraction

import pytest

import chutes
from chutes import Game

BOARD = "squares = 30\njumps = [[3, 22], [17, 4]]\n"


@pytest.fixture
def ours(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(BOARD)
    return path


def test_no_result_is_saved_over_the_file_that_was_read(tmp_path):
    table = tmp_path / "ours.csv"
    table.write_text("size,30\nfrom,to\n3,22\n")
    (tmp_path / "link.svg").symlink_to(table)
    game = pickle.loads(pickle.dumps(Game(table).replace(die="d4")))
    for result, name in [
        (game.export("jumps"), "ours.csv"),
        (game.analyze().game.export("matrix"), "ours.csv"),
        (game.show(), "link.svg"),
    ]:
        with pytest.raises(chutes.Error, match="would be lost"):
            pickle.loads(pickle.dumps(result)).save(tmp_path / name)
    assert table.read_text() == "size,30\nfrom,to\n3,22\n"


def test_a_guess_or_a_missed_design_does_not_replace_its_board(ours):
    with pytest.warns(chutes.GameWarning, match="missed"):
        missed = Game(ours).design(edits=1, mean=1.0, seed=1)
    for result in [chutes.import_board(ours), missed]:
        with pytest.raises(chutes.Error, match="would be lost"):
            result.game.export("board").save(ours)
    assert ours.read_text() == BOARD
    Game(ours, jumps={5: 9}).export("board").save(ours)
    assert Game(ours).jumps == {3: 22, 5: 9, 17: 4}


def test_a_board_does_not_replace_a_file_with_a_comment(ours):
    ours.write_text("# For Fridays\n" + BOARD)
    with pytest.raises(chutes.Error, match="line 1: a comment"):
        Game(ours, jumps={5: 9}).export("board").save(ours)
    assert ours.read_text() == "# For Fridays\n" + BOARD


def test_a_file_keeps_its_permissions_and_needs_a_fitting_extension(ours):
    ours.chmod(0o640)
    Game("tiny").export("board").save(ours)
    assert ours.stat().st_mode & 0o777 == 0o640
    with pytest.raises(chutes.Error, match=r"use \.csv"):
        Game("tiny").export("matrix").save(ours)
    assert Game(ours) == Game("tiny")


def test_weights_may_carry_the_rounding_of_floats():
    assert Game(die={1: 0.1 + 0.2, 2: 0.7}) == Game(die={1: 3, 2: 7})
    assert Game(ladder_chance=1 - 0.9) == Game(ladder_chance=Fraction(1, 10))
    # On one square, the turns are geometric.
    root = 2**-0.5
    mean = Game(size=1, die={0: 1 - root, 1: root}).mean()
    assert mean == pytest.approx(1 / root, rel=1e-12)


def test_a_varied_board_keeps_its_own_rules():
    rows = Game("goose").compare({"board": ["goose", "classic"]}).variants
    assert rows[1].turns.mean == pytest.approx(39.22512230823489)
    with_d15 = Game("goose", die="d15", opening="").compare({"board": ["classic"]}).variants
    assert with_d15[0].turns.mean == pytest.approx(25.81, abs=0.005)


def test_games_that_are_compared_keep_their_rules():
    def means(game, boards):
        return [variant.turns.mean for variant in game.compare({"board": boards}).variants]

    four, eight, plain = Game("mini", die="d4"), Game("mini", die="d8"), Game("mini")
    each = [game.mean() for game in (four, eight, plain)]
    assert means(four, [four, eight, plain]) == pytest.approx(each)
    with pytest.warns(chutes.GameWarning, match="'mini' is compared with die=d4"):
        assert means(four, ["mini", eight, plain]) == pytest.approx([each[0], each[1], each[0]])
    # A rule that varies is not taken, so there is nothing to warn of.
    [row] = four.compare({"board": [plain], "die": ["d8"]}).variants
    assert row.turns.mean == pytest.approx(each[1])


def test_a_varied_opening_replaces_the_boards_own():
    goose = Game("goose", without=[31, 52])
    rows = goose.compare({"opening": [None, "9:26"]}).variants
    for row, opening in zip(rows, ["", "9:26"], strict=True):
        assert row.turns.mean == pytest.approx(goose.replace(opening=opening).mean())
        assert row.turns.mean != pytest.approx(goose.mean())
    joined = Game("mini", or_die="d12").compare({"or_die": ["d4"]}).variants[0]
    assert joined.turns.mean == pytest.approx(Game("mini", or_die=["d12", "d4"]).mean())


def test_an_error_says_what_it_is_about():
    with pytest.raises(chutes.Error) as refusal:
        Game(size=30, jumps={5: 5})
    assert (refusal.value.square, refusal.value.line) == (5, None)
    with pytest.raises(chutes.Error) as refusal:
        Game().analyze(players=0)
    assert refusal.value.option == "players"
