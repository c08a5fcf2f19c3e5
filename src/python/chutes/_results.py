"""What all results share."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, cast

from ._display import html_blocks
from ._engine import Json
from ._held import Held, Origin
from ._record import Key, Record, Row, fraction, numbered
from ._stored import migrated

if TYPE_CHECKING:
    from ._game import Game


class Board(Record):
    """The squares, and what is on them."""

    name = Key[str]("Its name.")
    description = Key[str | None]("A line about it.")
    squares = Key[int]("The number of squares. The last is the goal.")
    rows = Key[int]("The rows in its picture.")
    columns = Key[int]("The columns in its picture.")
    jumps = Key[list[tuple[int, int]]](
        "Each chute and ladder, as its start and its end.", lambda pairs: list(map(tuple, pairs))
    )
    special = Key[dict[int, str]]("The action of each special square.", numbered(int))
    labels = Key[dict[int, str]]("The words printed on squares.", numbered(int))
    paint = Key[dict[str, list[int]]]("The squares of each colour.")
    rules_text = Key[str | None]("What is printed in place of the rules.")


class Rules(Record):
    """The rules in force. `help(chutes.Game)` says what each means."""

    die = Key[str]("What is rolled.")
    or_die = Key[list[str]]("The other dice.")
    start = Key[int]("Where pieces begin.")
    enter_on = Key[list[int | str]]("The rolls that leave square 0; empty for any.")
    overshoot = Key[str]("The rule for a roll past the goal.")
    chain = Key[str]("The rule for a jump onto another.")
    roll_again = Key[list[int | str]]("The rolls that grant another.")
    three_in_a_row = Key[str]("The rule for the third of those.")
    opening = Key[dict[int, list[int]]]("Where rolls from square 0 land.", numbered(int))
    optional_ladders = Key[bool]("Whether a ladder may be declined.")
    ladder_chance = Key[Fraction]("The chance that a ladder works.", fraction)
    chute_chance = Key[Fraction]("The chance that a chute works.", fraction)
    on_meet = Key[str]("The rule for pieces that meet.")


class Mean(Record):
    """The mean of a length."""

    mean = Key[float | None]("The mean; None if it is infinite or undefined.")


class Summary(Mean):
    """A length, in brief."""

    median = Key[float | None]("Half of games end within this.")
    quantiles = Key[dict[float, float | None]](
        "The length within which each share of games ends, as in `quantiles[0.95]`.",
        numbered(float),
    )


class Spread(Summary):
    """A length, and how much it varies."""

    std_dev = Key[float | None]("The standard deviation.")


class Jump(Row):
    """A chute or a ladder."""

    from_ = Key[int]("Where it starts.")
    to = Key[int]("Where it ends.")


class NumberedJump(Jump):
    """A chute or a ladder, with its place among its kind."""

    number = Key[int]("Its number among its kind, from 1.")


class SpecialSquare(Row):
    """A square that does something."""

    square = Key[int]("Its number.")
    action = Key[str]("What it does.")


class Result(Record):
    """The answer to a question. `print` tells it in words, and a notebook shows its summary."""

    # The sections of the library's words that make the summary, in order.
    _sections: ClassVar[tuple[str, ...]] = ("all", "game")

    def __init__(self, answer: Json, asked_of: Held) -> None:
        super().__init__(answer["result"])
        self._asked_of = asked_of
        self._answer = answer

    def _words(self) -> Json:
        return self._answer

    def __str__(self) -> str:
        return str(self._words()["text"]).rstrip()

    def __repr__(self) -> str:
        return f"<chutes.{type(self).__name__}: {self._gist()}>"

    def _gist(self) -> str:
        return str(self).partition("\n")[0]

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str | None:
        sections = self._words().get("sections")
        if sections is None:
            return None
        return html_blocks(block for name in self._sections for block in sections.get(name, []))


class GameResult(Result):
    """A result that is about one game."""

    board = Key("The board.", Board)
    rules = Key("The rules in force.", Rules)

    @property
    def game(self) -> Game:
        """The board and the rules, as a Game."""
        game = {"board": self._data["board"], "rules": self._data["rules"]}
        if "_asked_of" not in vars(self):
            game = migrated(game)
        return cast("Game", self._asked_of._restore(game, self._origin()))

    def _origin(self) -> Origin:
        return self._asked_of._origin


class WarnedResult(GameResult):
    """A result that keeps its warnings."""

    warnings = Key[list[str]]("What was assumed, ignored or left out.")
