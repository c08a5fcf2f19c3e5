"""What a game's methods are built on."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ._engine import Json, ask, encode
from ._errors import Error, warn
from ._native import Handle


class Origin(NamedTuple):
    """Where a game came from, which is no part of its value."""

    # The file that it was read from. No `save` may write over that.
    files: tuple[Path, ...] = ()
    # But a board may, unless it is a guess or a design that missed its target.
    may_replace_files: bool = True
    # The rules that were given as keywords, which hold for other boards in a comparison too.
    rules: Mapping[str, str] = {}
    # So do the changes to a named board, a call at a time. None where they make the whole board.
    changes: tuple[Json, ...] | None = None
    # The game that its labels and printed rules were written for, if they no longer fit.
    worded_for: Json | None = None


H = TypeVar("H", bound="Held")


class Draft(dict[str, Any]):
    """A game to be changed, which need not be valid until all its changes are made."""

    def __init__(self, game: "Held") -> None:
        super().__init__(game.to_dict())
        self.origin = game._origin
        self.source = game


class Held:
    """A game that the library has checked."""

    __slots__ = ("_handle", "_origin", "_source", "_warnings")

    _handle: Handle
    _origin: Origin
    _source: Json | None
    _warnings: list[str]

    def _hold(self, game: Json, origin: Origin) -> None:
        self._handle = Handle(encode(game))
        self._origin = origin
        self._warnings = self._handle.warnings()
        # A result repeats the warnings about a file, so its request has to hold that file.
        self._source = game if self._warnings else None

    @classmethod
    def _restore(cls: type[H], game: Json, origin: Origin) -> H:
        """A game whose warnings have been given before."""
        restored = cls.__new__(cls)
        restored._hold(game, origin)
        return restored

    def to_dict(self) -> dict[str, Any]:
        """The `board` and the `rules`, as in any result's JSON."""
        game: Json = json.loads(self._handle.to_json())
        return game

    def _note_old_words(self, source: "Held | Json", asked: Json) -> None:
        """Remember the game that this was made from, if this keeps words that were true of that."""
        board = self.to_dict()["board"]
        if not board["labels"] and not board["rules_text"]:
            return
        # A file may make no game without the changes.
        with suppress(Error):
            given = source.to_dict() if isinstance(source, Held) else source
            # Words that are given anew are meant for this game.
            anew: Json = {"label": dict.fromkeys(asked.get("label", ()), "")}
            if "rules_text" in asked:
                anew["rules_text"] = ""
            before = Handle(encode((self._origin.worded_for or given) | anew))
            worded_for = json.loads(before.to_json()) if self._handle.old_words(before) else None
            self._origin = self._origin._replace(worded_for=worded_for)

    def _warn_of_old_words(self) -> None:
        """For a game that is about to be printed or saved."""
        if self._origin.worded_for is not None:
            warn(self._handle.old_words(Handle(encode(self._origin.worded_for))))

    def _request(self) -> Json:
        return self._source or self.to_dict()

    def _ask(self, command: str, **keys: Any) -> Json:
        return ask(command, {"game": self._request(), **keys}, self._warnings)
