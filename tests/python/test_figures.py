"""The figures that reach Python, against published ones and closed forms."""

import pickle
import warnings
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

import chutes
from chutes import Game

# The fraction of docs/published-figures.md, which rounds to Althoen, King and Schilling's 39.2251.
CLASSIC_MEAN = Fraction(
    225837582538403273407117496273279920181931269186581786048583,
    5757472998140039232950575874628786131130999406013041613400,
)


def test_published_means(classic):
    assert classic.mean() == approx(float(CLASSIC_MEAN), rel=1e-12)
    assert classic.analyze(exact=True).exact.mean == CLASSIC_MEAN
    assert Game("classic-48", overshoot="win").mean() == approx(36.2, abs=0.05)
    race = Game("classic-48", overshoot="win").analyze(players=2).race
    assert race.total_turns.mean == approx(47.76, abs=0.005)
    assert race.win_probability == approx([0.509, 0.491], abs=0.0005)


def test_a_mean_that_takes_longer_than_a_moment():
    # A piece that moves one square with chance 1/2 takes two turns for each.
    assert Game(size=50_000, die=[0, 1]).mean() == approx(100_000, rel=1e-12)


def test_a_game_that_may_never_end_has_no_mean():
    game = Game(size=10, die=[4, 8])
    result = game.analyze(exact=True)
    assert (game.mean(), result.turns.mean, result.exact.mean) == (None, None, None)
    assert result.turns.quantiles[0.5] is None
    assert np.isnan(result.squares["turns_left"][0])
    with pytest.warns(chutes.GameWarning, match="goal cannot be reached"):
        assert game.fundamental().shape == game.fundamental(exact=True).shape == (0, 0)
    assert game.simulate(5, seed=1).turns.histogram.shape == (0, 2)


def test_a_geometric_game():
    result = Game(size=2, start=1, die="d4").analyze(at_most=range(1, 3), at_least=3, exact=True)
    turns = result.turns
    assert turns.distribution.dtype == np.float64
    assert turns.distribution[:4] == approx([0, 1 / 4, 3 / 16, 9 / 64])
    assert turns.quantiles[0.5] == turns.quantiles["0.5"] == 3
    assert result.exact.at_most == {1: Fraction(1, 4), 2: Fraction(7, 16)}
    assert result.exact.at_least["3"] == Fraction(9, 16)
    assert result.exact.variance == 12


def test_numbers_past_the_limits_of_json_and_of_int():
    game = Game(size=2, start=1)
    assert game.analyze(at_most=10**30 + 1).turns.at_most == {10**30 + 1: approx(1)}
    assert game.simulate(10, seed=2**64 - 1).seed == 2**64 - 1
    # This fraction has more than the 4,300 digits that `int` will read.
    stay = 1 - Fraction(1, 10**14)
    exact = game.replace(die={0: stay, 1: 1 - stay}).analyze(at_least=321, exact=True).exact
    assert exact.at_least[321] == stay**320
    assert "at_least" in repr(exact)


def test_the_matrices_are_the_textbook_ones(classic):
    expected = np.zeros((101, 101))
    for square in range(100):
        for landing in range(square + 1, square + 7):
            end = classic.jumps.get(landing, landing) if landing <= 100 else square
            expected[square, end] += 1 / 6
    expected[100, 100] = 1
    assert classic.matrix() == approx(expected)
    transient = classic.states(fundamental=True)["square"]
    inverse = np.linalg.inv(np.eye(len(transient)) - expected[np.ix_(transient, transient)])
    assert classic.fundamental() == approx(inverse)
    assert sum(classic.fundamental(exact=True)[0]) == CLASSIC_MEAN


def test_a_piece_that_owes_turns_has_rows_of_its_own():
    game = Game("tiny", special={1: "miss"})
    assert dict(game.states()[-1]) == {"square": 1, "owed": 1}
    exact = game.matrix(exact=True)
    assert exact[0, 10] == Fraction(1, 3)
    assert exact.sum(axis=1).tolist() == [1] * 11


def test_one_turn(classic):
    climb = classic.take_turn(0, 4)
    assert (climb.from_, climb.moves[0].landed, climb.to, climb.rolls) == (0, 4, 14, [4])
    assert classic.take_turn(97, 5).to == 97
    assert classic.take_turn(np.int64(97), 3).to == 100
    assert classic.replace(overshoot="bounce").take_turn(99, 3).to == 78
    assert {classic.take_turn(0, seed=seed).to for seed in range(60)} == {38, 2, 3, 14, 5, 6}
    again = Game(size=100, roll_again=6).take_turn(10, 6, seed=1)
    assert len(again.rolls) > 1
    assert again.to == 10 + sum(again.rolls)
    assert Game("goose").take_turn(31, seed=1).to == 31
    assert Game(size=20, die=[2, 4]).take_turn(19, seed=1).to == 19


def test_back_to_start_follows_a_replaced_start():
    game = Game(size=20, special={7: "back to start"})
    assert game.take_turn(5, roll=2).to == 0
    assert game.replace(start=3).take_turn(5, roll=2).to == 3


def test_a_turn_is_taken_in_a_trap_too():
    game = Game(size=20, die=[2, 4], jumps={4: 7})
    assert game.take_turn(7, roll=2).to == 9
    assert {game.take_turn(7, seed=seed).to for seed in range(20)} == {9, 11}
    again = game.replace(roll_again=4).take_turn(0, roll=4, seed=1)
    assert (again.rolls[0], again.rolls[-1], again.to) == (4, 2, 3 + sum(again.rolls))


def test_one_game_has_its_log_and_tallies(classic):
    play = classic.play(rolls=[1, 6, 6, 1, 4, 6, 3])
    assert play.move_log == [38, 44, 50, 67, 91, 97, 100]
    assert play.ladder_tally == [1, 0, 0, 0, 0, 0, 1, 1, 0]
    assert (play.turns, play.winner, sum(play.chute_tally)) == (7, 1, 0)
    assert classic.play(rolls=[1]).winner is None
    assert classic.play().winner == 1


def test_the_words_of_an_unseeded_game_tell_that_game(classic):
    play = classic.play()
    assert str(play) == str(classic.play(seed=play.seed))


def test_a_simulation_gives_minutes():
    game = chutes.Game(size=5, die="d1")
    assert game.simulate(10, players=3, seconds_per_turn=30).minutes.mean == 6.5
    assert game.simulate(10).minutes is None


def test_the_rows_of_a_simulation_add_up_to_its_totals(classic):
    simulation = classic.simulate(1e3, seed=1, each=True)
    games = simulation.each
    assert games["game"].tolist() == list(range(1, 1001))
    assert games["turns"].mean() == approx(simulation.turns.mean)
    assert games.to_pandas()["chute_3"].sum() == simulation.chutes[2].uses
    assert games[-1]["turns"] == games[-1].turns == games["turns"][-1]
    assert simulation.turns.histogram[:, 1].sum() == 1000
    assert len(classic.simulate(1, seed=1, each=True).each) == 1
    with pytest.raises(chutes.Error, match="each=True"):
        _ = classic.simulate(10, seed=1).each


@pytest.mark.parametrize(
    ("game", "flags"),
    [
        (Game("classic", without=28), "--without 28"),
        (Game(special={7: "wait 8"}, die="d8"), "--special 7:wait_8 --die d8"),
        (Game("classic", size=110), "--size 110"),
        (
            Game("classic", jumps={7: 12}).replace(special={8: "miss"}),
            "--jump 7:12 --special 8:miss",
        ),
        (Game("classic", special={7: "miss"}).replace(special={8: "miss"}), "--special 8:miss"),
    ],
)
def test_changes_to_a_board_hold_for_each_that_is_named(game, flags, command_json):
    boards = ["classic", "classic-48", "mini"]
    flags = [flag.replace("_", " ") for flag in flags.split()]
    expected = command_json("compare --vary board", *boards, *flags)["variants"]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        rows = pickle.loads(pickle.dumps(game)).compare({"board": boards}).to_dict()["variants"]
    assert [row.get("turns") for row in rows] == [row.get("turns") for row in expected]
    assert rows[0]["turns"]["mean"] == approx(game.mean())


def test_a_board_that_cannot_take_an_earlier_change_is_named():
    with pytest.raises(chutes.Error, match=r"board mini is refused.*square 28"):
        Game("classic", without=28).replace(without=80).compare({"board": ["classic", "mini"]})


def test_a_board_of_ones_own_or_one_that_is_listed_changes_no_other(classic):
    changed = Game("classic", without=28)
    for game, boards in [
        (changed, ["classic", changed]),
        (changed, [classic]),
        (Game(size=30, jumps={3: 22}), ["classic"]),
        (classic.replace(jumps={3: 22}), ["classic"]),
    ]:
        assert game.compare({"board": boards}).variants[0].turns.mean == approx(float(CLASSIC_MEAN))


def test_each_board_of_a_comparison_keeps_its_own_rules(classic, tmp_path):
    classic.export("board").save(tmp_path / "saved.toml")
    boards = ["tiny", Game(size=20), Game(size=30), tmp_path / "saved.toml"]
    with pytest.warns(chutes.GameWarning, match="is compared with overshoot=win") as heard:
        compared = Game(overshoot="win").compare({"board": boards})
    assert len(heard) == 2
    means = [Game(board, overshoot="win").mean() for board in boards]
    assert compared.to_pandas()["turns.mean"].tolist() == approx(means)


@pytest.mark.parametrize(
    ("name", "value", "same"),
    [
        ("die", [1, 2, 3], {"die": "d3"}),
        ("roll_again", [], {}),
        ("without", [], {}),
        ("enter_on", [], {}),
        ("enter_on", None, {}),
        ("ladder_chance", Fraction(1, 2), {"ladder_chance": 0.5}),
        ("jump", (79, 81), {"jumps": {79: 81}}),
        ("jump", None, {}),
        ("special", ((5, 7), "miss"), {"special": {5: "miss", 7: "miss"}}),
        ("without", 87, {"without": 87}),
        ("size", (11, 10), {"size": 110}),
    ],
)
def test_any_setting_varies_by_python_values(classic, name, value, same):
    [variant] = classic.compare({name: [value]}).variants
    assert variant.error is None
    assert variant.turns.mean == approx(Game(classic, **same).mean())


def test_a_design_is_a_game_that_meets_its_target():
    design = Game(size=36).design(chutes=3, ladders=3, mean=18, tolerance=0.5, seed=1)
    assert design.meets_target
    assert len(design.game.jumps) == 6
    assert design.game.mean() == approx(18, abs=0.5)
    with pytest.warns(chutes.GameWarning, match="missed"):
        assert not Game("mini").design(edits=1, mean=1.5).meets_target


def test_a_design_says_whose_figures_it_has_and_which_target_it_missed():
    wanted = {"deadline": 1, "seconds_per_turn": 10, "players": 3}
    with pytest.warns(chutes.GameWarning, match=r"within 1 minute with chance .*95.00% was asked"):
        design = Game("mini").design(edits=1, seed=1, **wanted)
    assert "3 players, mean rounds" in repr(design)


def test_names_in_one_text_are_several_players():
    play = Game("mini").play(names="Red,Blue", rolls=[2, 3])
    assert [move.player for move in play.moves] == [1, 2]
    assert "Red,Blue" not in str(play)


def test_a_mask_or_a_list_of_places_picks_rows(classic):
    chutes_ = classic.analyze().chutes
    assert chutes_[chutes_["from"] > 90]["to"].tolist() == [73, 75, 78]
    assert chutes_[[-1, 0]] == [chutes_[9], chutes_[0]]
    assert len(chutes_[chutes_["from"] > 100]) == 0
    with pytest.raises(chutes.Error, match="several columns"):
        chutes_[["from", "to"]]
    games = classic.simulate(5, seed=1, each=True).each
    assert games[np.argsort(games["turns"])]["turns"].tolist() == sorted(games["turns"])


def test_each_attribute_of_a_row_is_a_column_of_its_table():
    analysis = Game("mini", optional_ladders=True).analyze()
    assert list(analysis.ladders["from_"]) == [1, 9, 20, 33]
    assert np.isnan(analysis.chutes["worth_taking"]).tolist() == [True] * 4
    misfits = Game("mini").check([1] * 100).files[0].misfits
    assert [misfit.turns for misfit in misfits if misfit.test == "exactly"] == [1]


@pytest.mark.parametrize(
    "rule",
    ["die", "overshoot", "start", "chain", "three_in_a_row", "ladder_chance", "optional_ladders"],
)
def test_none_keeps_a_rule_that_cannot_be_left_out(rule):
    game = Game("tiny", overshoot="win", start=1, ladder_chance="1/2")
    [variant] = game.compare({rule: [None]}).variants
    assert variant.turns.mean == approx(game.mean())


def test_a_table_is_an_array_of_its_values():
    states = Game(size=4).states()
    assert np.array(states)[:, states.columns.index("square")].tolist() == [0, 1, 2, 3, 4]


def test_a_turn_from_a_square_that_costs_turns_owes_none():
    assert Game(size=30, special={9: "miss"}).take_turn(9, 2).to == 11


def test_a_turn_says_what_is_owed_and_states_name_the_square_first():
    game = chutes.Game(size=8, die="d3", special={4: "miss 3"})
    assert [game.take_turn(3, roll=roll).owed for roll in [1, 2]] == [3, 0]
    assert np.array(game.states())[-3:].tolist() == [[4, 1], [4, 2], [4, 3]]
    assert np.zeros(9)[game.analyze().chutes["from"]].size == 0


def test_what_has_no_order_or_is_no_game_is_refused(classic):
    with pytest.raises(chutes.Error, match="its order matters"):
        classic.odds({15, 8})
    with pytest.raises(chutes.Error, match=r"give its \.game"):
        chutes.Game(classic.odds([15, 8]))
