"""Turns the `vary` of `Game.compare` into a request's keys."""

import os
from collections.abc import Callable, Mapping
from typing import Any

from . import _boards as boards
from . import _values as values
from ._engine import Json
from ._errors import Error, warn
from ._held import Held
from ._rules import TABLE, rule_text


def _value_text(name: str, value: Any, rules: Json) -> Any:
    if isinstance(value, str):
        return values.text(name, value)
    key = name.replace("-", "_")
    if key in TABLE:
        # A rule that cannot be left out stays as it is.
        if value is None and TABLE[key]["default"]:
            return rules[key]
        return "" if value is None else rule_text(key, value)
    if value is None:
        return "none"
    if key == "size":
        return str(boards.size(name, value))
    if key == "jump":
        return ":".join(map(str, values.wholes(name, values.pair(name, value))))
    if key == "special":
        [(squares, action)] = boards.by_square(name, [value]).items()
        return f"{squares}:{action}"
    if key == "paint":
        [(colour, painted)] = boards.by_colour(name, [value]).items()
        return f"{colour}:{','.join(map(str, painted))}"
    if key in ("players", "without"):
        return ",".join(map(str, values.wholes(name, value))) or "none"
    # The library refuses the name, and lists those that can vary.
    return ""


def _rules_beside(board: Held, own: Json, game: Held, varied: set[str]) -> Mapping[str, str]:
    """The rule keywords of `game` that hold for another game, whose keys are `own`."""
    asked = game.to_dict()["rules"]
    kept = varied.union(board._origin.rules)
    taken = {key: rule for key, rule in game._origin.rules.items() if key not in kept}
    changed = ", ".join(f"{key}={taken[key]}" for key in taken if asked[key] != own["rules"][key])
    if changed:
        cause = (
            f"{own['board']['name']!r} is compared with {changed}, as the game that is asked has"
        )
        warn([f"{cause}; to keep its own rules, ask Game() instead"])
    return taken


def _board_keys(board: Any, game: Held, is_listed: bool, varied: set[str]) -> Json:
    """One board of a comparison. A game that is listed is one of them, and not their setting."""
    rules, changes = game._origin.rules, game._origin.changes
    if isinstance(board, Held):
        keys = board.to_dict()
        rules = {} if is_listed else _rules_beside(board, keys, game, varied)
    elif isinstance(board, str | os.PathLike) and changes and not is_listed:
        try:
            return boards.changed({"board": boards.board(board), "rules": rules}, changes)
        except Error as error:
            error.args = (f"board {os.fspath(board)} is refused: {error}",)
            raise
    else:
        make_game: Callable[[Any], Held] = type(game)
        keys = make_game(board).to_dict()
    keys["rules"].update(rules)
    return keys


def _name_board(board: Any, game: Json, games: dict[str, Json]) -> str:
    """Add a board to `games`, under a name that no other has."""
    is_named = isinstance(board, str | os.PathLike)
    stem = values.text("board", os.fspath(board)) if is_named else game["board"]["name"]
    name = stem
    count = 1
    while name in games:
        count += 1
        name = f"{stem} ({count})"
    games[name] = game
    return name


def comparison_keys(game: Held, vary: Any) -> Json:
    axes = []
    base = game.to_dict()
    games: dict[str, Json] = {}
    settings = values.pairs("vary", vary)
    varied = {values.text("each name of vary", name).replace("-", "_") for name, _ in settings}
    for name, given in settings:
        listed = values.items(f"the values of {name}", given)
        if name == "board":
            is_listed = any(isinstance(board, Held) and board == game for board in listed)
            each = [(board, _board_keys(board, game, is_listed, varied)) for board in listed]
            names = [_name_board(board, keys, games) for board, keys in each]
            axes.append((name, names))
        else:
            axes.append((name, [_value_text(name, value, base["rules"]) for value in listed]))
    # As on the command line, a varied die joins one that was given, but replaces a board's own.
    given = {key: rule for key, rule in game._origin.rules.items() if key in varied}
    if games:
        return {"vary": axes, "boards": games, "game": {"rules": given}}
    fixed = {key: rule for key, rule in base["rules"].items() if key not in varied}
    return {"vary": axes, "game": {**base, "rules": fixed | given}}
