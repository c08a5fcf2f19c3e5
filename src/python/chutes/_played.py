"""Results that come from rolling the die."""

from __future__ import annotations

import io
from functools import cached_property

from ._analysis import Lengths
from ._display import counted
from ._engine import Json, ask
from ._errors import Error
from ._held import Held
from ._record import Key, Record, Row, array, numbered
from ._results import NumberedJump, SpecialSquare, Summary, WarnedResult
from ._table import Table, table_of


class SimulatedTurns(Lengths):
    """The turns in the one-player games that were played. Shares and quantiles count them all."""

    mean = Key[float | None]("The mean of the games that finished.")
    std_dev = Key[float | None]("Their standard deviation.")
    max = Key[int | None]("The most turns in any of them.")
    at_most = Key[dict[int, float | None]](
        "The share with so many turns or fewer; None if games were cut off too soon to tell.",
        numbered(int),
    )
    at_least = Key[dict[int, float | None]]("The same for so many turns or more.", numbered(int))
    min_count = Key[int]("How many games took the fewest turns.")
    histogram = Key(
        "A NumPy array with a row of turns and games for each length of a finished game.",
        lambda pairs: array(pairs).astype(int).reshape(-1, 2),
    )


class Counts(Row):
    """How often a jump or a special square was used."""

    uses = Key[int]("Its uses in all the games.")
    games_used = Key[int]("The games that used it.")


class SimulatedJump(NumberedJump, Counts):
    """The uses of a chute or a ladder."""

    share = Key[float | None]("Its part of all uses of its kind.")


class SimulatedSpecial(SpecialSquare, Counts):
    """The uses of a special square."""


class SimulatedRace(Record):
    """The games of several players. Each mean is of those that someone won."""

    wins = Key[list[int]]("Each seat's wins.")
    unfinished = Key[int]("The games that were drawn or cut off.")
    rounds = Key("Their length in rounds.", Summary)
    total_turns = Key("Their length in all players' turns.", Summary)


class CheckedFigure(Row):
    """A simulated figure beside its exact value."""

    name = Key[str]("Which figure.")
    simulated = Key[float]("Its value in these games.")
    exact = Key[float]("Its exact value.")
    p_value = Key[float]("A bound on the chance of so large a gap.")


class Check(Record):
    """The games, checked against the exact figures."""

    agrees = Key[bool]("Whether they agree.")
    false_alarm_rate = Key[float]("At most this share of sound runs disagree.")
    tests = Key("Each figure that was checked.", table_of(CheckedFigure))


class SimulatedGame(Row):
    """One game. Its uses are under keys like "chute_1", "ladder_1" and "square_19"."""

    game = Key[int]("Its number, from 1.")
    turns = Key[int]("Its length.")
    finished = Key[int]("1 if it reached the goal, and 0 if not.")


class Simulation(WarnedResult):
    """The answer of `Game.simulate`."""

    _sections = ("lead", "game", "tables", "verdict")

    games = Key[int]("How many games were played.")
    seed = Key[int]("The seed that gives these games again.")
    max_turns = Key[int | None]("Where games were cut off.")
    unfinished = Key[int]("The games that were trapped or cut off.")
    turns = Key("The length of the games: their mean, histogram and more.", SimulatedTurns)
    chutes = Key("The uses of each chute.", table_of(SimulatedJump))
    ladders = Key("The uses of each ladder.", table_of(SimulatedJump))
    special = Key("The uses of each special square.", table_of(SimulatedSpecial))
    race = Key[SimulatedRace | None]("With `players`: as many races.", SimulatedRace)
    minutes = Key[Summary | None]("With `seconds_per_turn`: the minutes until a win.", Summary)
    play = Key[str | None]('How races choose: "to win", "quickest", or None without choices.')
    check = Key("Whether the games agree with the exact figures.", Check)

    @cached_property
    def each(self) -> Table[SimulatedGame]:
        """With `each=True`: a row for every one-player game, with its turns and its uses."""
        import numpy as np

        if "each" not in self._answer:
            raise _NotKeptError("the games were not kept; call simulate with each=True")
        lines = io.StringIO(self._answer["each"])
        names = lines.readline().strip().split(",")
        columns = np.loadtxt(lines, dtype=np.int64, delimiter=",", ndmin=2, unpack=True)
        return Table(SimulatedGame, dict(zip(names, columns, strict=True)))

    def _gist(self) -> str:
        if self.race is None or len(self.race.wins) == 1:
            mean, unfinished = f"1 player, mean turns {self.turns.mean}", self.unfinished
        else:
            mean = f"{len(self.race.wins)} players, mean rounds {self.race.rounds.mean}"
            unfinished = self.race.unfinished
        left_out = f" without the {unfinished:,} unfinished" if unfinished else ""
        return f"{counted(self.games, 'game')}, seed {self.seed}, {mean}{left_out}"


class _NotKeptError(Error, AttributeError):
    """Also an AttributeError, so that tools which list attributes pass over it."""


class Pass(Row):
    """A player's turn."""

    player = Key[int]("The seat, from 1.")
    turn = Key[int]("The turn, from 1, counting all players' turns.")


class Move(Pass):
    """One roll, and what came of it."""

    roll = Key[int | str]('What was rolled: a number, or words such as "back 2" or "3+3".')
    from_ = Key[int]("Where the piece stood.")
    landed = Key[int | None]("Its last landing, before any jump; None if it did not move.")
    to = Key[int]("Where it ended.")
    die = Key[int | None]("0 for `die`, 1 for the first `or_die`; None without a choice.")
    met = Key[list[int]]("The seats that it met.")


class Play(WarnedResult):
    """The answer of `Game.play`: one game, roll by roll."""

    seed = Key[int]("The seed that gives this game again.")
    turns = Key[int]("The turns of all players.")
    winner = Key[int | None]("The seat that won, from 1, if any has.")
    play = Key[str | None]('How they choose: "to win", "quickest", or None without choices.')
    chute_tally = Key[list[int]]("The uses of each chute, in the order of their starts.")
    ladder_tally = Key[list[int]]("The uses of each ladder, in the order of their starts.")
    special_tally = Key[list[int]]("The uses of each special square, in order.")
    move_log = Key[list[int]]("The square after each roll.")
    moves = Key("Each roll, and what came of it.", table_of(Move))
    passes = Key("The turns that passed without a roll.", table_of(Pass))

    def __init__(self, answer: Json, asked_of: Held, request: Json) -> None:
        super().__init__(answer, asked_of)
        self._request = request

    def _words(self) -> Json:
        # The commentary solves the game, which a loop over many games should not pay for.
        if "text" not in self._answer:
            again = {**self._request, "seed": self.seed, "words": True}
            self._answer = ask("play", again, self._answer["warnings"])
        return self._answer

    def _gist(self) -> str:
        return f"turns of all players {self.turns}, winner {self.winner}, seed {self.seed}"


class Turn(Record):
    """The answer of `Game.take_turn`."""

    from_ = Key[int]("Where the turn began.")
    to = Key[int]("Where it ended.")
    owed = Key[int]("The turns that the piece must now miss. A loop has to count those too.")
    rolls = Key[list[int | str]]("Its rolls: one, unless a rule grants more or the turn passes.")
    moves = Key("Each roll, and what came of it.", table_of(Move))
