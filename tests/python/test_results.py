"""Results say what the command says, and are pleasant to handle."""

import pickle
import re
from xml.etree import ElementTree

import pandas as pd
import pytest

import chutes
from chutes import Game
from chutes._record import Record

RICH = Game("mini", special={19: "miss"}, or_die="d4", optional_ladders=True, on_meet="bump")
FLAGS = "--board mini --special 19:miss --or-die d4 --optional-ladders --on-meet bump"

CALLS = {
    "analyze": RICH.analyze,
    "analyze --players 2 --exact --seconds-per-turn 7.5 --at-most 5 --method sparse": lambda: (
        RICH.analyze(players=2, exact=True, seconds_per_turn=7.5, at_most=5, method="sparse")
    ),
    "simulate --games 500 --seed 3 --players 2 --max-turns 900 --at-least 9": lambda: RICH.simulate(
        games=500, seed=3, players=2, max_turns=900, at_least=[9]
    ),
    "odds --at 5,12": lambda: RICH.odds(at=(5, 12)),
    "play --auto --seed 3 --names A,B --at 2,14": lambda: RICH.play(
        seed=3, names=["A", "B"], at=[2, 14]
    ),
    "compare --vary die d5..d6 d0 --vary players 1 2 --seconds-per-turn 5": lambda: RICH.compare(
        {"die": ["d5..d6", "d0"], "players": range(1, 3)}, seconds_per_turn=5
    ),
}
MORE = [
    lambda: Game("mini").design(edits=1, shortest=True),
    lambda: chutes.import_board(text="ladders = {4: 25}; snakes = {27: 5}", size=30),
]


@pytest.mark.parametrize("line", CALLS)
def test_a_result_equals_the_commands_json(line, command_json):
    assert CALLS[line]().to_dict() == command_json(f"{line} {FLAGS}")


def test_a_files_warnings_stay_in_its_results(tmp_path, command_json):
    path = tmp_path / "ours.csv"
    path.write_text("from,to\n4,95\n")
    with pytest.warns(chutes.GameWarning, match="has 100 squares") as heard:
        game = Game(path)
    assert [warning.filename for warning in heard] == [__file__]
    # They are not given again, which here would be an error.
    result = pickle.loads(pickle.dumps(game)).analyze()
    assert result.to_dict() == command_json("analyze --board", path)
    assert result.warnings == [str(heard[0].message)]


def walk(value):
    if isinstance(value, Record):
        yield value
        for key in value.to_dict():
            yield from walk(getattr(value, "from_" if key == "from" else key))
    elif isinstance(value, list | chutes.Table):
        for item in value:
            yield from walk(item)


@pytest.mark.parametrize("call", [*CALLS.values(), *MORE])
def test_every_key_is_an_attribute_and_everything_prints_and_pickles(call):
    result = call()
    records = list(walk(result))
    assert len(records) > 2
    for record in records:
        assert type(record).__name__ in repr(record)
        if record is not result:
            assert all(re.search(rf"\b{key}_?=", repr(record)) for key in record.to_dict())
        assert pickle.loads(pickle.dumps(record)) == record
    assert "\n" not in repr(result)
    assert str(pickle.loads(pickle.dumps(result))) == str(result)


def test_words_and_files_equal_the_commands(classic, command):
    assert str(classic.analyze(players=2)) == command("analyze --players 2").rstrip()
    assert classic.export("squares") == command("export squares")
    assert Game("tiny").explain("latex") == command("explain --board tiny --format latex")
    chart = classic.plot("turns", games=100, seed=1, bins=9, counts=True)
    assert chart.svg == command("plot turns --games 100 --seed 1 --bins 9 --counts")
    assert classic.report(games=100, seed=1) == command("report --games 100 --seed 1")


def test_a_result_cannot_be_spoilt(classic):
    result = classic.analyze()
    result.to_dict()["turns"].clear()
    result.shortest_game.rolls.clear()
    with pytest.raises(AttributeError):
        result.turns.mean = 1
    with pytest.raises(ValueError, match="read-only"):
        result.turns.distribution[0] = 1
    assert result == classic.analyze()


def test_tables_give_rows_columns_and_frames(classic):
    result = classic.analyze()
    ladders = result.ladders
    assert (ladders[-1].from_, ladders[-1]["from"], ladders[-1].to) == (80, 80, 100)
    assert ladders[:2]["to"].tolist() == [38, 14]
    frame = ladders.to_pandas()
    assert frame.to_dict("records") == result.to_dict()["ladders"]
    assert frame.equals(pd.DataFrame(ladders))
    assert Game(size=100, jumps=frame[["from", "to"]]).jumps == {
        row.from_: row.to for row in ladders
    }
    assert "effect" in result.special.to_pandas()
    assert repr(result.squares).endswith("[101 rows]")
    with pytest.raises(KeyError, match="expected_uses"):
        ladders["uses"]


def test_pictures_are_saved_by_their_extension(classic, tmp_path):
    picture = classic.show(heat="after:3", title="Ours")
    for name, start in [("a.svg", b"<svg"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")]:
        picture.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert "Ours" in picture.svg
    assert "Ours" in classic.plot(games=0, title="Ours").svg
    assert classic.show(print="a4").svg != classic.show().svg
    with pytest.raises(chutes.Error, match=r"\.svg, \.png or \.pdf"):
        picture.save(tmp_path / "a.gif")
    with pytest.raises(chutes.Error, match="cannot write"):
        picture.save(tmp_path / "absent" / "a.svg")


def test_what_a_notebook_shows(classic):
    from IPython.core.formatters import DisplayFormatter

    def shown(value):
        return DisplayFormatter().format(value)[0]

    assert shown(classic)["image/svg+xml"] == classic.show().svg
    assert "<svg" in shown(classic.plot(games=0))["image/svg+xml"]
    assert "<svg" in shown(classic.compare({"die": "d4..d6"}).plot())["image/svg+xml"]
    assert "39.225122" in shown(classic.analyze())["text/html"]
    assert "39.225122" in shown(classic.analyze())["text/plain"]
    assert "<th>effect</th>" in shown(classic.analyze().chutes)["text/html"]
    assert "38" in shown(classic.play(rolls=[1]))["text/plain"]
    assert (
        "## 4. The fundamental matrix" in shown(Game("tiny").explain("markdown"))["text/markdown"]
    )
    assert shown(classic.report(games=0))["text/html"].startswith("<iframe")


def test_a_notebook_says_whose_figures_it_shows_and_of_which_game():
    game = Game("mini", on_meet="bump")
    race = game.analyze(players=2)
    html = race._repr_html_()
    assert html.index("2 players") < html.index("alone on the board") < html.index("17.402026")
    assert f"2 players, mean rounds {race.race.rounds.mean}>" in repr(race)
    played = game.simulate(100, players=2, seed=1)
    assert f"2 players, mean rounds {played.race.rounds.mean}>" in repr(played)
    for result in (race, played, game.odds([0, 5]), game.check([17] * 5)):
        assert "mini: 42 squares" in result._repr_html_()
    trapped = Game("goose").simulate(200, seed=1)
    assert repr(trapped).endswith(f"without the {trapped.unfinished} unfinished>")


def test_a_fraction_too_long_for_its_cell_is_shown_by_its_size():
    result = Game("classic").analyze(exact=True)
    assert f"≈{result.chutes[0].expected_uses:.6g}" in repr(result.exact.chutes)


def test_a_users_text_stays_text():
    name = '<script>"&'
    game = Game("tiny", name=name, labels={4: "<b>"})
    compared = game.compare({"board": [game]})
    for markup in (game._repr_svg_(), compared._repr_html_()):
        assert name in "".join(ElementTree.fromstring(markup).itertext())
    assert "<script" not in game.report(games=0)._repr_html_()
    assert "mathjax_ignore" in game.explain("markdown")._repr_markdown_()


def test_a_reports_links_stay_in_its_frame():
    frame = ElementTree.fromstring(Game("tiny").report(games=0)._repr_html_())
    links = re.findall('<a href="(.*?)#', frame.get("srcdoc"))
    assert set(links) == {"about:srcdoc"}
