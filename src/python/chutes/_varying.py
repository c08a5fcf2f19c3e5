"""Turns the `vary` of `Game.compare` into a request's keys."""

import os
from collections.abc import Callable, Mapping
from typing import Any

from . import _boards as boards
from . import _values as values
from ._engine import Json
from ._errors import warn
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
        return ",".join(map(str, values.wholes(name, value)))
    # The library refuses the name, and lists those that can vary.
    return ""


def _rules_beside(board: Any, game: Held, listed: list[Any], asked: Json) -> Mapping[str, str]:
    """The keywords of `game`, whose rules are `asked`, that hold for a board in its comparison."""
    if not isinstance(board, Held):
        return game._origin.rules
    # A game that is set beside other games is one of them, and not their setting.
    if any(isinstance(other, Held) and other == game for other in listed):
        return {}
    own = board.to_dict()
    taken = {
        key: rule for key, rule in game._origin.rules.items() if key not in board._origin.rules
    }
    changed = ", ".join(f"{key}={taken[key]}" for key in taken if asked[key] != own["rules"][key])
    if changed:
        cause = (
            f"{own['board']['name']!r} is compared with {changed}, as the game that is asked has"
        )
        warn([f"{cause}; to keep its own rules, ask Game() instead"])
    return taken


def _name_board(board: Any, make_game: Callable[[Any], Held], games: dict[str, Json]) -> str:
    """Add a board to `games`, under a name that no other has."""
    game = (board if isinstance(board, Held) else make_game(board)).to_dict()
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
    for name, given in values.pairs("vary", vary):
        values.text("each name of vary", name)
        listed = values.items(f"the values of {name}", given)
        if name == "board":
            names = [_name_board(board, type(game), games) for board in listed]
            for own_name, board in zip(names, listed, strict=True):
                games[own_name]["rules"].update(_rules_beside(board, game, listed, base["rules"]))
            axes.append((name, names))
        else:
            axes.append((name, [_value_text(name, value, base["rules"]) for value in listed]))
    # As on the command line, a varied die joins one that was given, but replaces a board's own.
    varied = {name.replace("-", "_") for name, _ in axes}
    given = {key: rule for key, rule in game._origin.rules.items() if key in varied}
    if games:
        return {"vary": axes, "boards": games, "game": {"rules": given}}
    fixed = {key: rule for key, rule in base["rules"].items() if key not in varied}
    return {"vary": axes, "game": {**base, "rules": fixed | given}}
