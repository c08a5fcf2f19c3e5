"""The methods of a game that answer with figures."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, overload

from ._analysis import Analysis, Odds
from ._errors import warn
from ._held import Held
from ._marking import BoardSet, Check, Games, as_file
from ._played import Play, Simulation, Turn
from ._studies import Comparison, Design
from ._values import (
    ByTurn,
    Deadline,
    Number,
    Roll,
    Rolls,
    Texts,
    Thresholds,
    Whole,
    Wholes,
    keys,
    whole,
    whole_or_words,
)
from ._varying import comparison_keys


class Questions(Held):
    __slots__ = ()

    def mean(self) -> float | None:
        """The mean turns of one player's game, or None if it may never end.

        It is the quick way to `analyze().turns.mean`, for a loop over many boards.
        """
        return self._handle.mean()

    def analyze(
        self,
        *,
        players: Whole | None = None,
        at_most: Thresholds | None = None,
        at_least: Thresholds | None = None,
        seconds_per_turn: Number | None = None,
        exact: bool = False,
        method: Literal["auto", "matrix", "sparse"] = "auto",
        all_effects: bool = False,
    ) -> Analysis:
        """Work out how long a game takes, and what each jump and square is worth.

        players: also who wins a game of so many, and how soon, in `race`.
        at_most, at_least: give the chance of so many turns or fewer (10), or more (100).
        seconds_per_turn: also the length in `minutes`.
        exact: also the main figures as Fractions, in `exact`.
        method: force one of the two solvers, which agree to 1e-12.
        all_effects: work out the effects even on a large board with choices.
        """
        asked = keys(Questions.analyze, locals())
        return Analysis(self._ask("analyze", words=True, **asked), self)

    def odds(
        self,
        at: Wholes | None = None,
        *,
        owed: Wholes | None = None,
        head_start: Number | None = None,
        players: Whole | None = None,
    ) -> Odds:
        """Each player's chance to win from the squares `at`. The first listed moves next.

        owed: the turns that each has still to miss.
        head_start: in place of `at`, find the square that gives the first player this chance.
        players: how many play, with `head_start` (2).
        """
        return Odds(self._ask("odds", words=True, **keys(Questions.odds, locals())), self)

    def simulate(
        self,
        games: Whole | float = 10_000,
        *,
        seed: Whole | None = None,
        players: Whole | None = None,
        seconds_per_turn: Number | None = None,
        each: bool = False,
        max_turns: Whole | None = None,
        at_most: Thresholds | None = None,
        at_least: Thresholds | None = None,
        threads: Whole | None = None,
        portable: bool = False,
    ) -> Simulation:
        """Play many games by rolling the die, and check them against the exact figures.

        seed: the same seed gives the same games. By default it is random.
        players: also play as many races of so many players, in `race`.
        seconds_per_turn: also give their length in `minutes`.
        each: keep a row for every one-player game, in `each`.
        max_turns: cut a game off after so many turns of one player.
        at_most, at_least: give the share of so many turns or fewer (10), or more (100).
        threads, portable: how many cores to use, and whether to shun AVX-512. Neither
            changes the result.
        """
        asked = keys(Questions.simulate, locals())
        return Simulation(self._ask("simulate", words=True, **asked), self)

    def check(self, turns: Games) -> Check:
        """Say whether one-player games could come from this game, and if not, name the slip.

        turns: each game's turns, as a list, an array, a DataFrame or the path of a file. A table
            may also count the uses of each jump, in columns like those of `simulate(each=True)`.

        >>> from chutes import Game
        >>> Game("classic").check([31, 6, 54]).verdict
        'differs'
        """
        return Check(self._ask("check", words=True, files=[as_file(turns)]), self, turns)

    def play(
        self,
        *,
        players: Whole | None = None,
        names: Texts | None = None,
        seed: Whole | None = None,
        at: Wholes | None = None,
        owed: Wholes | None = None,
        next: Whole | None = None,
        mid_turn: Whole | None = None,
        turn_began: Whole | None = None,
        rolls: Rolls | None = None,
        auto: bool | None = None,
    ) -> Play:
        """Play one game, and get its log and its tallies. `print` tells it roll by roll.

        players, names: how many play, or their names in seat order. By default one does.
        seed: the same seed gives the same game. By default it is random.
        at, owed: where the pieces begin, and the turns that each has still to miss.
        next: the seat that moves first, from 1.
        mid_turn: that seat is to roll again, with so many rolls counted towards three in a row.
        turn_began: where that turn began, if `three_in_a_row` is "undo".
        rolls: play these first, as in [4, "back 2", "3+3"]. Other chances come from the seed.
        auto: play on to the end. That is the default unless `rolls` is given.
        """
        asked = keys(Questions.play, locals())
        request = {"game": self._request(), "auto": rolls is None, **asked}
        return Play(self._ask("play", **request), self, request)

    def take_turn(
        self, square: Whole, roll: Roll | None = None, *, seed: Whole | None = None
    ) -> Turn:
        """Take one turn from `square`, for a piece that is alone and owes no turns.

        Any that it comes to owe are in the result's `owed`.

        roll: the turn's first roll. That by default, and any further ones, come from the seed.

        >>> from chutes import Game
        >>> Game("classic").take_turn(0, roll=4).to
        14
        """
        seeded = keys(Questions.take_turn, locals(), "square", "roll")
        start = whole("square", square)
        rolls = None if roll is None else [whole_or_words("roll", roll)]
        answer = self._ask("play", at=[start], owed=[0], rolls=rolls, turns=1, **seeded)
        moves = answer["result"]["moves"]
        end = moves[-1]["to"] if moves else start
        rolled = [move["roll"] for move in moves]
        owed = len(answer["result"]["passes"]) if moves else 0
        return Turn({"from": start, "to": end, "owed": owed, "rolls": rolled, "moves": moves})

    def compare(
        self,
        vary: Mapping[str, Any] | Iterable[tuple[str, Any]],
        *,
        players: Whole | None = None,
        seconds_per_turn: Number | None = None,
    ) -> Comparison:
        """Set variants of this game side by side, for their length and their fairness.

        vary: a list of values for each of any rules, "players", "board", "size", "without",
            "jump" (pairs) and "special" (pairs of squares and an action). Every combination
            is worked out. None leaves out a jump, an action or a rule such as "roll_again", and
            keeps this game's value of any other rule. "d2..d20" is a range.
            An "or_die" or an "opening" joins any that this game was given as a keyword.
            A "board" replaces this one, and takes its rule keywords. A name or a path also
            takes the changes that were made to a named board, such as `without`, unless this
            game is listed beside it. A Game keeps its board and its own keywords, and all its
            rules if this game is listed. A warning tells of any rule of its that is changed.
        players: the players in every variant, unless they vary.
        seconds_per_turn: also the lengths in minutes.

        >>> from chutes import Game
        >>> spinners = Game("classic").compare({"die": ["d6", "d15"]})
        >>> [round(variant.turns.mean, 2) for variant in spinners.variants]
        [39.23, 25.81]
        """
        asked = keys(Questions.compare, locals(), "vary") | comparison_keys(self, vary)
        return Comparison(self._ask("compare", words=True, **asked), self)

    @overload
    def design(self, *, count: Whole, **options: Any) -> BoardSet: ...
    @overload
    def design(
        self,
        *,
        mean: Number | None = None,
        minutes: Number | None = None,
        deadline: Deadline | None = None,
        seconds_per_turn: Number | None = None,
        shortest: bool = False,
        longest: bool = False,
        finish_by: ByTurn | None = None,
        chutes: Whole | None = None,
        ladders: Whole | None = None,
        jumps: Whole | None = None,
        edits: Whole | None = None,
        players: Whole | None = None,
        free: bool = False,
        tolerance: Number | None = None,
        seconds: Number | None = None,
        seed: Whole | None = None,
    ) -> Design: ...
    def design(  # type: ignore[misc]
        self,
        *,
        mean: Number | None = None,
        minutes: Number | None = None,
        deadline: Deadline | None = None,
        seconds_per_turn: Number | None = None,
        shortest: bool = False,
        longest: bool = False,
        finish_by: ByTurn | None = None,
        chutes: Whole | None = None,
        ladders: Whole | None = None,
        jumps: Whole | None = None,
        edits: Whole | None = None,
        count: Whole | None = None,
        players: Whole | None = None,
        free: bool = False,
        tolerance: Number | None = None,
        seconds: Number | None = None,
        seed: Whole | None = None,
    ) -> Design | BoardSet:
        """Search for a board of this size and these rules that plays as you want.

        Give one target: a `mean`, `minutes`, a `deadline`, `shortest` or `longest`.
        Then say what may change: so many `edits` to this board, or so many `chutes` and
        `ladders` (or `jumps` of either kind) on one that has none, such as `Game(size=64)`.

        deadline: minutes, or (minutes, chance), within which someone is to win (chance 0.95).
        seconds_per_turn: needed for `minutes` and `deadline`.
        finish_by: (turn, chance), to ask also that the game be over by then.
        count: find so many different boards, as a set that `save` writes with its key.
        players: count the rounds of so many players.
        free: drop the rules that keep a layout tidy.
        tolerance: how far off the mean may be (0.01).
        seconds: when to give up (10). A miss gives the best board found, and a warning.
        seed: the same seed gives the same search. By default it is random.
        """
        asked = keys(Questions.design, locals())
        answer = self._ask("design", words=True, **asked)
        if count is not None:
            boards = BoardSet(answer, self)
            if not boards.meets_target:
                warn([f"only {len(boards.boards)} of the {boards.count} boards were found"])
            return boards
        design = Design(answer, self)
        if not design.meets_target:
            figures, _, _ = str(design).partition("\n\n")
            warn([" ".join(figures.split())])
        return design
