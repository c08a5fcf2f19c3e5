"""A board and its rules, as a value."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from . import _boards as boards
from . import _values as values
from ._boards import Actions, DataFrame, Jumps, Paint, Size
from ._engine import Json, encode
from ._errors import Error, warn
from ._files import FilePath, as_path, read
from ._held import Draft, Origin
from ._native import Handle
from ._outputs import Outputs
from ._questions import Questions
from ._results import Board, Result, Rules
from ._rules import RuleKeywords, changed_rules, rule_text, rules_help, spell_out_rules
from ._stored import migrated
from ._values import Wholes

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Game(Questions, Outputs):
    """A board and its rules. A game is immutable, compares by value, and can be pickled.

    >>> game = Game("classic", overshoot="bounce", roll_again=[6])
    >>> game = Game(size=30, jumps={3: 22, 17: 4}, special={9: "miss"})
    >>> game.replace(die="d4").rules.die
    'd4'

    Parameters
    ----------
    board : a built-in name, a path, a DataFrame or a Game
        What to start from; the other arguments change it. `chutes.boards()` lists the names.
        The default is "blank" if `size` or `jumps` is given, and otherwise "classic".
    size : a number of squares, "8x8" or (8, 8)
    jumps : a dict from start to end, pairs, or a DataFrame
        Chutes and ladders to add.
    special : a dict from squares to an action
        "miss", "again", "forward 2", "back 3", "to 10", "to start", "back 3 and miss", "repeat",
        "wait 6", "hold", or chances such as "1/2 to 16, 1/4 miss". A key may be a tuple of squares.
    without : a square or a list of them
        Jumps and actions to remove, before any is added.
    labels, or label : a dict from a square to words
        What pictures print on squares. On 0 or the goal, they replace START or FINISH.
    word_list : a list of words, or the path of a file of them
        Labels for the plain squares, in order. A short list starts again.
    rules_text : a string
        What a printed board says in place of the rules, a line for each point.
    paint : a dict from a colour to its squares
        For faces such as "next red". A colour is a name from CSS.
    name : a string
        What pictures and summaries call it. It plays no part in `==`.

    Rules
    -----
    A rule that is None or not given keeps the board's value. Each may also be given as text.

    """

    __slots__ = ()

    def __init__(
        self,
        board: FilePath | Game | Board | Mapping[str, Any] | DataFrame | None = None,
        *,
        size: Size | None = None,
        jumps: Jumps | None = None,
        special: Actions | None = None,
        without: Wholes | None = None,
        labels: Actions | None = None,
        label: Actions | None = None,
        word_list: FilePath | Iterable[str] | None = None,
        rules_text: str | None = None,
        paint: Paint | None = None,
        name: str | None = None,
        **rules: Unpack[RuleKeywords],
    ) -> None:
        labels = boards.either(labels, label)
        # A loop over many boards would otherwise spend as long here as in `mean`.
        is_bare = board is None and special is None and without is None and not rules
        has_no_words = labels is None and word_list is None and rules_text is None and name is None
        if is_bare and has_no_words and paint is None:
            handle = Handle.plain(size, jumps)
            if handle is not None:
                self._handle = handle
                self._warnings = []
                self._source = None
                self._origin = Origin()
                return
        game: Json
        origin = Origin()
        if board is None:
            game = {"board": "classic" if size is None and jumps is None else "blank"}
        elif isinstance(board, Game | Draft):
            game = draft = Draft(board) if isinstance(board, Game) else board
            origin = draft.origin
        else:
            game = {"board": boards.board(board)}
            if isinstance(board, str | os.PathLike) and not isinstance(game["board"], str):
                origin = Origin(files=(as_path("board", board).absolute(),))
        if isinstance(board, str | os.PathLike | None) and game["board"] != "blank":
            origin = origin._replace(changes=())
        if rules:
            given = {key: rule_text(key, rule) for key, rule in rules.items() if rule is not None}
            game["rules"] = {**game.get("rules", {}), **given}
            origin = origin._replace(rules={**origin.rules, **given})
        if size is not None:
            game["size"] = boards.size("size", size)
        if without is not None:
            game["without"] = values.wholes("without", without)
        if special is not None:
            game["special"] = boards.by_square("special", special)
        if paint is not None:
            game["paint"] = boards.by_colour("paint", paint)
        if jumps is not None:
            boards.add_jumps(game, jumps)
        change = {key: game[key] for key in boards.CHANGES if game.get(key)}
        if change and origin.changes is not None:
            origin = origin._replace(changes=(*origin.changes, change))
        if labels is not None:
            game["label"] = {**game.get("label", {}), **boards.by_square("labels", labels)}
        if isinstance(word_list, str | os.PathLike):
            path = as_path("word_list", word_list)
            game["word_list"] = read(path)
            origin = origin._replace(files=(*origin.files, path.absolute()))
        elif word_list is not None:
            game["word_list"] = boards.words("word_list", word_list)
        if rules_text is not None:
            game["rules_text"] = values.text("rules_text", rules_text)
        if isinstance(game, Draft) and game["board"]["description"] in boards.BUILT_IN.values():
            own_rules = changed_rules(game.source.to_dict()["rules"])
            if change or any(rules.get(key) is not None for key in own_rules):
                game["board"]["description"] = None
        self._hold(game if name is None else boards.renamed(game, name), origin)
        if isinstance(game, Draft):
            self._note_old_words(game.source, game)
        elif isinstance(board, str | os.PathLike):
            self._note_old_words({"board": game["board"]}, game)
        if self._warnings:
            warn(self._warnings)

    def replace(
        self,
        *,
        size: Size | None = None,
        jumps: Jumps | None = None,
        special: Actions | None = None,
        without: Wholes | None = None,
        labels: Actions | None = None,
        label: Actions | None = None,
        word_list: FilePath | Iterable[str] | None = None,
        rules_text: str | None = None,
        paint: Paint | None = None,
        name: str | None = None,
        **rules: Unpack[RuleKeywords],
    ) -> Game:
        """A copy with these things replaced. The keywords are those of `Game`.

        `jumps`, `special`, `labels` and `paint` each replace all that there were. To add some,
        use `Game(game, jumps=...)`. `word_list` replaces the labels between start and goal.

        >>> Game("tiny").replace(jumps={4: 7}).jumps
        {4: 7}
        >>> Game(Game("tiny"), jumps={4: 7}).jumps
        {2: 6, 4: 7, 8: 3}
        """
        labels = boards.either(labels, label)
        cleared = set() if without is None else set(values.wholes("without", without))
        old = Draft(self)
        if jumps is not None:
            cleared.update(self.jumps)
            old.origin = old.origin._replace(changes=None)
        if special is not None:
            cleared.update(self.special)
        if labels is not None:
            old["board"]["labels"] = {}
        if word_list is not None:
            ends = ("0", str(self.size))
            had = old["board"]["labels"]
            old["board"]["labels"] = {square: had[square] for square in ends if square in had}
        if paint is not None:
            old["board"]["paint"] = {}
        return Game(
            old,
            size=size,
            jumps=jumps,
            special=special,
            without=sorted(cleared),
            labels=labels,
            word_list=word_list,
            rules_text=rules_text,
            paint=paint,
            name=name,
            **rules,
        )

    __replace__ = replace

    @property
    def board(self) -> Board:
        """The board: its name, size, jumps, special squares, labels and paint, but no rules."""
        return Board(self.to_dict()["board"])

    @property
    def rules(self) -> Rules:
        """The rules in force, each as an attribute."""
        return Rules(self.to_dict()["rules"])

    @property
    def size(self) -> int:
        """The number of squares. The last is the goal."""
        return self.board.squares

    @property
    def jumps(self) -> dict[int, int]:
        """The end of each chute and ladder, by its start."""
        return dict(self.board.jumps)

    @property
    def special(self) -> dict[int, str]:
        """The action of each special square."""
        return dict(self.board.special)

    def _layout(self) -> str:
        board = self.to_dict()["board"]
        del board["name"], board["description"]
        return encode(board)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._handle.has_rules_of(other._handle) and self._layout() == other._layout()

    def __hash__(self) -> int:
        return hash(self._layout())

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (self.to_dict(), self._origin, self._source)

    def __repr__(self) -> str:
        rules = changed_rules(self.to_dict()["rules"])
        changed = "".join(f", {key}={value!r}" for key, value in rules.items())
        contents = self._ask("game")["result"]["contents"]
        return f"<chutes.Game {self.board.name!r}: {contents}{changed}>"

    def _repr_svg_(self) -> str:
        return self.show().svg


def restore(game: Json, origin: Origin | None = None, source: Json | None = None) -> Game:
    """Stored pickles name this function. Those of release 1.1 give no origin."""
    if origin is None:
        return Game._restore(migrated(game), Origin())
    # The source only brings its warnings, since a later release may read a file in another way.
    if source is not None:
        with suppress(Error):
            read_again = Game._restore(source, origin)
            if read_again.to_dict() == game:
                return read_again
    return Game._restore(game, origin)


# A result that release 1.1 pickled does not hold the game that it was asked of.
Result._asked_of = restore({"board": "blank"}, Origin())


def _document_rules() -> None:
    if Game.__doc__:
        # Some versions of Python keep a docstring's indentation, and some strip it.
        text, _, margin = Game.__doc__.rpartition("\n")
        Game.__doc__ = f"{text}\n{textwrap.indent(rules_help(), margin)}"
    spell_out_rules(Game.__init__)
    spell_out_rules(Game.replace)


_document_rules()
