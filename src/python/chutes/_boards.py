"""Turns the arguments of `Game` into the "game" of a request."""

import json
import os
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Protocol

from . import _files as files
from . import _native
from . import _values as values
from ._engine import ABOUT, Json, encode
from ._errors import Error, warn, wrong
from ._record import Record
from ._values import Whole

BUILT_IN: dict[str, str] = {board["name"]: board["description"] for board in ABOUT["boards"]}
# The keys of a game that change how its board plays.
CHANGES = ("size", "without", "jumps", "special", "paint")


class DataFrame(Protocol):
    """A table of pandas or polars, neither of which need be installed."""

    @property
    def columns(self) -> Any: ...


Size = Whole | str | tuple[Whole, Whole]
Jumps = Mapping[Any, Whole] | Iterable[Iterable[Whole]] | DataFrame
Actions = Mapping[Any, str]
Paint = Mapping[str, Whole | str | Iterable[Whole | str]]


def is_frame(value: object) -> bool:
    return hasattr(value, "columns") and (hasattr(value, "to_csv") or hasattr(value, "write_csv"))


def _frame_file(frame: Any) -> Json:
    if hasattr(frame, "write_csv"):
        table = frame.write_csv()
    else:
        # Numbered columns would be read as a jump, and a named index holds the starts.
        has_header = all(isinstance(column, str) for column in frame.columns)
        has_index = any(name is not None for name in frame.index.names)
        has_row_names = any(isinstance(row, str) for row in frame.index)
        is_one_dict = len(frame) == 1 and 0 not in frame.columns
        if not has_header and not has_index and (has_row_names or is_one_dict):
            raise Error(
                "the DataFrame could lie on its side; name its columns from and to", "board"
            )
        table = frame.to_csv(index=has_index or has_row_names, header=has_header)
    return {"file": "DataFrame", "text": values.text("the DataFrame", table)}


def board(value: Any) -> str | Json:
    """A built-in name, a file, or a board that is written out."""
    if isinstance(value, str):
        could_be_a_name = value.replace("-", "").replace(" ", "").isalnum()
        # The library refuses an unknown name, and suggests a known one.
        if value in BUILT_IN or (could_be_a_name and not os.path.exists(value)):
            return value
    if isinstance(value, str | os.PathLike):
        return files.read(files.as_path("board", value))
    if is_frame(value):
        return _frame_file(value)
    if isinstance(value, Record) and hasattr(value, "game"):
        raise Error("board is a result, and not a game; give its .game", option="board")
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, Mapping) and ("squares" in value or "rows" in value):
        try:
            written: Json = json.loads(json.dumps(dict(value), allow_nan=False))
        except (TypeError, ValueError, RecursionError) as error:
            raise Error(f"the board is not plain JSON: {error}", "board") from None
        return written
    raise wrong("board", "a name, a path or a Game (size and jumps are keywords)", value)


def size(name: str, value: Any) -> int | str:
    if type(value) is int:
        return values.whole(name, value)
    if isinstance(value, str):
        return values.text(name, value)
    if values.is_single(value):
        return values.whole(name, value)
    rows, columns = values.wholes(name, values.pair(name, value))
    return f"{rows}x{columns}"


def _column_names(column: Any) -> tuple[str, str] | None:
    """The names of a Series's index and values, if they may say that it is not a dict of ends."""
    if not hasattr(column, "rename_axis") or values.has_row_numbers(column):
        return None
    start = column.index.name if isinstance(column.index.name, str) else "from"
    end = column.name if isinstance(column.name, str) else "to"
    return None if column.name == "to" or (start, end) == ("from", "to") else (start, end)


@cache
def _puts_the_end_first(fields: tuple[str, ...]) -> bool:
    """Whether the library reads a header of these names as it reads `to,from`."""
    # `from` is a keyword, so pandas's `itertuples` calls it `_0` or `_1`.
    header = ",".join("from" if field.startswith("_") else field for field in fields)
    try:
        game = _checked({"board": {"file": "names", "text": f"{header}\n1,2"}, "size": 3})[0]
    except Error:
        return False
    return bool(game["board"]["jumps"] == [[2, 1]])


def _start_first(pair: Any) -> Any:
    return pair[::-1] if hasattr(pair, "_fields") and _puts_the_end_first(pair._fields) else pair


def add_jumps(game: Json, jumps: Any) -> None:
    if is_frame(jumps):
        _add_frame(game, jumps)
    elif names := _column_names(jumps):
        # Only the library can tell which way round a Series's names put it.
        try:
            _add_frame(game, jumps.rename_axis(names[0]).to_frame(names[1]))
        except Error as error:
            error.args = (f"{error}; or give dict(column) if its index holds the starts",)
            raise
    else:
        if not hasattr(jumps, "items") and not values.is_single(jumps):
            jumps = map(_start_first, jumps)
        game["jumps"] = [
            (values.square("a jump's start", start), values.square("a jump's end", end))
            for start, end in values.pairs("jumps", jumps)
        ]


def by_square(name: str, value: Any) -> dict[str, str]:
    """Actions or labels. A key is a square, several squares, or text like "5,9"."""
    texts: dict[str, str] = {}
    for squares, words in values.pairs(name, value):
        if isinstance(squares, str):
            key = values.text(name, squares)
        else:
            key = ",".join(map(str, values.wholes(f"a square of {name}", squares)))
        if key in texts:
            raise Error(f"{name} names square {key} twice", "board")
        texts[key] = values.text(f"each value of {name}", words)
    return texts


def by_colour(name: str, value: Any) -> dict[str, list[int | str]]:
    """Each colour's squares: a square, a list, a `range`, or text like "1,10..14"."""
    paint: dict[str, list[int | str]] = {}
    for colour, squares in values.pairs(name, value):
        listed = paint.setdefault(values.text(f"each colour of {name}", colour), [])
        listed.extend(values.wholes_or_words(f"a square of {name}", squares))
    return paint


def _checked(game: Json) -> tuple[Json, list[str]]:
    """The game written out, and its warnings."""
    handle = _native.Handle(encode(game))
    return json.loads(handle.to_json()), handle.warnings()


def _written_out(game: Json) -> Json:
    """Gives only the warnings of reading it, since the finished game will give its own."""
    written, warnings = _checked(game)
    lasting = _checked(written)[1] if warnings else []
    warn([warning for warning in warnings if warning not in lasting])
    return written


def _add_frame(game: Json, frame: Any) -> None:
    """Add a DataFrame's jumps, actions and labels, as the library's reader of tables finds them."""
    if len(frame) == 0:
        return
    base = _checked(game)[0]
    around = {"size": base["board"]["squares"], "paint": base["board"].get("paint", {})}
    table = _written_out({"board": _frame_file(frame), "rules": base["rules"], **around})
    game["jumps"] = table["board"]["jumps"]
    game["label"] = {**game.get("label", {}), **table["board"]["labels"]}
    actions = [*table["board"]["special"].items(), *game.get("special", {}).items()]
    game["special"] = by_square("special", actions)


def changed(game: Json, changes: Iterable[Json]) -> Json:
    """The game after each change in turn. A request holds only one, so the last is left to it."""
    for change in changes:
        game = (_written_out(game) if game.keys() & CHANGES else game) | change
    return game


def either(labels: Actions | None, label: Actions | None) -> Actions | None:
    """The one is the name in a file, and the other that of the flag."""
    if labels is not None and label is not None:
        raise Error("give labels or label, and not both", "request")
    return label if labels is None else labels


def words(name: str, value: Any) -> list[str]:
    if values.is_single(value) or is_frame(value):
        raise wrong(name, "a list of words, one column, or a path", value)
    return values.texts(name, value)


def renamed(game: Json, name: Any) -> Json:
    """The game with another name, which only a board that is written out has."""
    written = _written_out(game)
    written["board"]["name"] = values.text("name", name)
    return written
