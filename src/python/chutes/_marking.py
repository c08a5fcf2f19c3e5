"""Checking someone's games, and sets of boards for a class."""

from __future__ import annotations

import base64
import csv
import io
import os
import re
from collections.abc import Iterable, Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal

from ._display import Picture
from ._engine import Json
from ._errors import Error, wrong
from ._files import FilePath, as_path
from ._held import Held
from ._record import Key, Record, Row
from ._results import Result, WarnedResult
from ._studies import Design
from ._table import table_of
from ._values import holds_counts, is_single, items, text, wholes

Games = Iterable[Any] | FilePath

_LENGTH = r"[1-9]\d*(\.0)?"


def _plain(cells: Any) -> list[Any]:
    return items("turns", cells.tolist() if hasattr(cells, "tolist") else cells)


def _names_turns(name: object) -> bool:
    return any(word in str(name).lower() for word in ("turn", "roll", "length", "move", "spin"))


def _counts_from_one(index: Any) -> bool:
    return set(index) == set(range(1, len(index) + 1))


def _is_tally(turns: Any) -> bool:
    """Whether the lengths are keys or an index, which the library would never see."""
    if not hasattr(turns, "reset_index"):
        return isinstance(turns, Mapping) and any(map(is_single, turns.values()))
    index = turns.index
    keys = str(index.names).lower()
    if _names_turns(keys):
        return True
    # pandas makes a range of any evenly spaced keys, so only one from 0 or 1 is row numbers.
    if "game" in keys or getattr(index, "start", None) in (0, 1):
        return False
    could_be_lengths = index.is_unique and all(re.fullmatch(_LENGTH, str(key)) for key in index)
    is_one_column = turns.shape[1:] == (1,)
    column = turns.iloc[:, 0] if is_one_column and could_be_lengths else turns
    # A tally is often named after what it counts, so a name only helps rows that count from 1.
    are_games = column.ndim > 1 or (_names_turns(column.name) and _counts_from_one(index))
    # A column from a Counter has some length that came only once.
    is_from_a_counter = could_be_lengths and not are_games and column.eq(1).any()
    return holds_counts(column) or bool(is_from_a_counter)


def as_file(turns: Any) -> Json:
    """Games, as the file that a request holds. Which column is which is the library's to say."""
    if isinstance(turns, str | os.PathLike):
        path = as_path("turns", turns)
        name = str(path).encode(errors="replace").decode()
        try:
            return {"file": name, "base64": base64.b64encode(path.read_bytes()).decode()}
        except (OSError, ValueError) as error:
            raise Error(f"cannot read {name!r}: {error}", "file") from error
    if is_single(turns):
        raise wrong("turns", "a list, an array, a DataFrame or a path", turns)
    if _is_tally(turns):
        way = "give the turns of each game, as list(column) if a column holds them"
        raise Error(f"turns seems to be a tally; {way}", option="turns")
    if isinstance(turns, Mapping) or hasattr(turns, "columns"):
        names = list(getattr(turns, "columns", turns))
        return _as_table([names, *zip_longest(*(_plain(turns[name]) for name in names))])
    rows = _plain(turns)
    if not rows or is_single(rows[0]):
        return {"file": "turns", "text": str(wholes("turns", rows)).replace(" ", "\n")}
    if all(isinstance(row, Mapping) for row in rows):
        return as_file({name: [row.get(name) for row in rows] for name in rows[0]})
    return _as_table(map(_plain, rows))


def _as_table(rows: Iterable[Iterable[Any]]) -> Json:
    table = io.StringIO()
    try:
        csv.writer(table, lineterminator="\n").writerows(rows)
    except (ValueError, csv.Error) as error:
        raise Error(f"turns cannot be read as a table: {error}", option="turns") from error
    return {"file": "turns", "text": text("turns", table.getvalue())}


class Impossible(Record):
    """The first game that cannot happen."""

    game = Key[int]("Its place among the games, from 1.")
    row = Key[int]("Its line in the file, from 1. A table's header is a line.")
    turns = Key[int]("Its length.")
    count = Key[int]("How many impossible games there are in all.")


class Misfit(Row):
    """A test of the right game that the games fail."""

    test = Key[str]('"mean", "at_most", "exactly", "used" or "finished".')
    turns = Key[int | None]('For "at_most" and "exactly": so many turns.')
    column = Key[str | None]('For "used": the column that counts the uses.')
    square = Key[int | None]('For "used": the square that they are of.')
    seen = Key[float]("The figure in these games.")
    exact = Key[float | None]("Its exact value; None for the mean if no game can end.")
    p_value = Key[float]("A bound on the chance of so large a gap.")


class CheckedFile(Record):
    """What some games show."""

    file = Key[str]("Their name.")
    games = Key[int]("How many there are.")
    mean = Key[float | None]("The mean turns of those that finished.")
    verdict = Key[Literal["agrees", "differs"]]("Whether they could come from this game.")
    suspects = Key[list[str]]("If they differ, the slips that fit them, the likeliest first.")
    alike = Key[int]("How many of the first suspects fit about equally well.")
    not_ruled_out = Key[list[str]]("If they agree, the slips that fit them too.")
    impossible = Key[Impossible | None]("The first game that cannot happen.", Impossible)
    misfits = Key("The tests that they fail.", table_of(Misfit))
    turns_column = Key[str | None]("The heading of the turns, if there were other numbers.")
    jump_columns = Key[list[str]]("The columns of jumps that were used.")
    notes = Key[list[str]]("What was left out.")
    error = Key[None]("Always None here, since games that cannot be read raise Error.")


class Check(WarnedResult):
    """The answer of `Game.check`."""

    mean = Key[float | None]("The exact mean turns.")
    false_alarm_rate = Key[float]("At most this share of right programs are said to differ.")
    slips = Key[list[str]]("The slips that were tried.")
    files = Key[list[CheckedFile]](
        "All that the games show, as a list of one.", lambda files: list(map(CheckedFile, files))
    )

    def __init__(self, answer: Json, asked_of: Held, turns: Games) -> None:
        super().__init__(answer, asked_of)
        if self.files[0].error is not None:
            raise Error(self.files[0].error, option="turns")
        is_a_file = isinstance(turns, str | os.PathLike)
        self._inputs: list[Path] = [as_path("turns", turns).absolute()] if is_a_file else []

    @property
    def verdict(self) -> Literal["agrees", "differs"]:
        """Whether the games could come from this game."""
        return self.files[0].verdict

    @property
    def suspects(self) -> list[str]:
        """If the games differ, the slips that fit them, the likeliest first."""
        return self.files[0].suspects

    @property
    def not_ruled_out(self) -> list[str]:
        """If the games agree, the slips that fit them too."""
        return self.files[0].not_ruled_out

    def plot(self, *, font: FilePath | None = None) -> Picture:
        """The games, under the right curve and that of the likeliest slip."""
        return Picture(
            self._answer["svg"], [*self._asked_of._origin.files, *self._inputs], font=font
        )


class BoardSet(Result):
    """The answer of `Game.design` with a `count`."""

    count = Key[int]("How many boards were asked for.")
    meets_target = Key[bool]("Whether all of them were found.")
    was_cancelled = Key[bool]("Always False here, since Ctrl-C raises KeyboardInterrupt.")
    seed = Key[int]("The seed of the whole set.")

    @property
    def boards(self) -> list[Design]:
        """Those that were found. Each has its `game`."""

        def design(board: Json) -> Design:
            players = board.get("players", 1)
            unit = f"rounds with {players} players" if players > 1 else "turns"
            words = f"{board['board']['name']} has a mean of {board['mean']:.6g} {unit}."
            return Design({"result": board, "text": words}, self._asked_of)

        return list(map(design, self._data["boards"]))

    def save(self, folder: FilePath) -> None:
        """Write each board and key.csv into a folder, unless one of them is there already."""
        place = as_path("folder", folder)
        files = {place / file["file"]: file["text"] for file in self._answer["files"]}
        try:
            for path in filter(os.path.lexists, files):
                raise FileExistsError(f"{path.name} is there already, and would be lost")
            place.mkdir(parents=True, exist_ok=True)
            for path, content in files.items():
                with path.open("xb") as file:
                    file.write(content.encode())
        except (OSError, ValueError) as error:
            raise Error(f"cannot write to {str(place)!r}: {error}", "file") from error
