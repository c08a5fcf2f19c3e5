"""The methods of a game that answer with a picture, a document or a matrix."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

from ._analysis import State
from ._display import Document, Markdown, Page, Picture
from ._files import FilePath
from ._held import Held
from ._record import fraction
from ._table import Table, table_of
from ._values import Number, Whole, keys, switch

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Outputs(Held):
    __slots__ = ()

    def show(
        self,
        *,
        heat: str | None = None,
        print: Literal["a4", "a3", "letter"] | None = None,
        title: str | None = None,
        style: Literal["colour", "lines"] = "colour",
        pieces: bool = False,
        font: FilePath | None = None,
    ) -> Picture:
        """Draw the board.

        heat: shade the squares by "landings", by "turns-left", or by where a piece stands after
            so many turns, as in "after:10". Each is for one player alone.
        print: draw a board to play on, for this size of paper.
        title: the words at the top.
        style: "lines" is black on white, for a copier or for colouring in.
        pieces: with `print`, add a page with counters and this game's die or spinner.
        font: a font's file for PNG and PDF, tried before the built-in font and the machine's.
        """
        answer = self._ask("show", **keys(Outputs.show, locals(), "font"))
        if print is not None:
            self._warn_of_old_words()
        return Picture(answer["result"], self._origin.files, answer.get("pieces"), font)

    def plot(
        self,
        chart: Literal["turns", "cumulative", "chutes", "ladders", "effects"] = "turns",
        *,
        games: Whole | float | None = None,
        seed: Whole | None = None,
        bins: Whole | None = None,
        players: Whole | None = None,
        counts: bool = False,
        title: str | None = None,
        font: FilePath | None = None,
    ) -> Picture:
        """Draw a chart, of exact figures beside simulated ones.

        chart: the distribution of "turns", the "cumulative" chance of having finished, each
            jump's share of the uses of "chutes" or of "ladders", or their "effects" on the mean.
        games, seed: the games to simulate (10,000). With 0 it draws the exact figures alone,
            as "effects" always does.
        bins: about how many bars the histogram has (50).
        players: count the rounds and the uses of so many players. Their uses are drawn with no
            simulated games, and the effects are always one player's.
        counts: show "turns" in numbers of games, with the sample's own mean and median.
        title: the words at the top.
        font: as for `show`.
        """
        answer = self._ask("plot", **keys(Outputs.plot, locals(), "font"))
        return Picture(answer["result"], self._origin.files, font=font)

    def report(
        self,
        *,
        games: Whole | float | None = None,
        seed: Whole | None = None,
        bins: Whole | None = None,
        players: Whole | None = None,
        title: str | None = None,
        seconds_per_turn: Number | None = None,
    ) -> Document:
        """The board, the answers and every chart, as one page of HTML that needs no network.

        The keywords are those of `plot` and `analyze`.
        """
        answer = self._ask("report", **keys(Outputs.report, locals()))
        return Page(answer["result"], answer["extensions"], self._origin.files)

    def explain(self, format: Literal["text", "markdown", "latex"] = "text") -> Document:
        """Work this game through by the matrix method, with its own numbers.

        On a board as small as "tiny", every matrix is whole and in fractions. A notebook lays out
        "markdown", and "latex" is a whole document.
        """
        answer = self._ask("explain", **keys(Outputs.explain, locals()))
        kind = Markdown if format == "markdown" else Document
        return kind(answer["result"], answer["extensions"], self._origin.files)

    def export(
        self,
        what: Literal[
            "board", "matrix", "fundamental", "distribution", "jumps", "squares", "prism"
        ],
        *,
        exact: bool = False,
        players: Whole | None = None,
    ) -> Document:
        """The text of a file: "board" is TOML that `Game` reads, "prism" a model, the rest CSV.

        Every table is for one player alone, who makes any choice the quickest way.

        exact: write "matrix" or "fundamental" in fractions.
        players: make "prism" the race of so many players.
        """
        answer = self._ask("export", **keys(Outputs.export, locals()))
        if what == "board":
            self._warn_of_old_words()
        may_edit = what == "board" and self._origin.may_replace_files
        return Document(answer["result"], answer["extensions"], self._origin.files, may_edit)

    def matrix(self, *, exact: bool = False) -> NDArray[Any]:
        """The transition matrix: `P[i, j]` is the chance that one turn leads from square i to j.

        It runs from square 0 to the goal. Pieces that owe turns have more rows after that, which
        `states()` names. With `exact`, it holds Fractions. It is for one player alone, who makes
        any choice the quickest way.
        """
        return self._matrix("matrix", exact)

    def fundamental(self, *, exact: bool = False) -> NDArray[Any]:
        """N, the inverse of I - Q: the expected visits from each row's state to each column's.

        Of those of `matrix`, it has only the states where a turn can begin in a game from the
        start, traps aside. `states(fundamental=True)` names them. With `exact`, it holds Fractions.
        """
        return self._matrix("fundamental", exact)

    def states(self, *, fundamental: bool = False) -> Table[State]:
        """The `square` and the turns `owed` of each row of `matrix()`, or of `fundamental()`."""
        answer = self._ask("matrix", **keys(Outputs.states, locals()))
        return table_of(State)(answer["result"]["states"])

    def _matrix(self, what: Literal["matrix", "fundamental"], exact: bool) -> NDArray[Any]:
        import numpy as np

        if switch("exact", exact):
            lines = self.export(what, exact=True).splitlines()[1:]
            rows = [[fraction(cell) for cell in line.split(",")[1:]] for line in lines]
        else:
            rows = self._ask("matrix", fundamental=what == "fundamental")["result"]["rows"]
        return np.array(rows, dtype=object if exact else float).reshape(len(rows), len(rows))
