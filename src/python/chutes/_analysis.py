"""Exact results."""

from fractions import Fraction

from ._record import Key, Record, Row, floats, fraction, numbered
from ._results import Mean, NumberedJump, SpecialSquare, Spread, Summary, WarnedResult
from ._table import table_of


class Lengths(Spread):
    """The turns in one player's game."""

    min = Key[int | None]("The fewest turns.")
    max = Key[int | None]("The most turns; None if there is no longest game.")
    mode = Key[float | None]("The likeliest number of turns.")


class Turns(Lengths):
    """The exact distribution of the turns in one player's game."""

    at_most = Key[dict[int, float]]("The chance of so many turns or fewer.", numbered(int))
    at_least = Key[dict[int, float]]("The chance of so many turns or more.", numbered(int))
    mean_if_finished = Key[float | None]("The mean of the games that end.")
    min_probability = Key[float | None]("The chance of the fewest turns.")
    distribution = Key("The chance of exactly 0, 1, 2, … turns, as a NumPy array.", floats)
    tail = Key[float]("The chance of finishing after the end of `distribution`.")


class ShortestGame(Record):
    """A game of the fewest turns, and then of the fewest rolls."""

    rolls = Key[list[int | str]]("Its rolls.")


class Uses(Row):
    """How much a jump or a special square matters."""

    expected_uses = Key[float]("The mean times that it is used in a game.")
    use_probability = Key[float]("The chance that it is used at least once.")
    effect = Key[float | None]("One player's mean turns with it, minus the mean without it.")


class JumpStats(NumberedJump, Uses):
    """The exact figures of a chute or a ladder."""

    share = Key[float | None]("Its part of all uses of its kind.")
    worth_taking = Key[bool | None]("With optional ladders, whether quickest play climbs it.")


class SpecialStats(SpecialSquare, Uses):
    """The exact figures of a special square."""


class SquareStats(Row):
    """The exact figures of a square."""

    square = Key[int]("Its number.")
    expected_landings = Key[float]("The mean landings on it in a game.")
    turns_left = Key[float | None]("The mean turns from it, without taking its own jump first.")
    best_die = Key[int | None]("0 for `die`, 1 for the first `or_die`; None without a choice.")


class BestPlay(Record):
    """What the choices are worth."""

    mean_without_choosing = Key[float | None]("The mean with the first die and every ladder.")
    finish_probability_without_choosing = Key[float]("The chance of finishing in that way.")
    depends_on_the_turn = Key[bool]("Whether a best choice depends on the turn so far.")


class RaceJump(NumberedJump):
    """A jump in a game of several players."""

    expected_uses = Key[float]("The mean uses by all players together.")


class Chances(Record):
    """Who wins."""

    win_probability = Key[list[float]]("Each seat's chance to win.")
    draw_probability = Key[float]("The chance of a game that no one can win any more.")
    play = Key[str | None]('How they choose: "to win", "quickest", or None without choices.')


class RaceSummary(Chances):
    """A game of several players until someone wins, in brief."""

    rounds = Key("Its length in rounds.", Summary)
    meetings = Key[float]("The mean rolls on which `on_meet` acts.")


class AllFinish(Record):
    """The game played on until everyone is home, by quickest play."""

    rounds = Key("The longest of the players' own games.", Summary)
    total_turns = Key("The sum of the players' own games.", Summary)


class Minutes(Summary):
    """The length in minutes, until someone wins."""

    all_finish = Key[Summary | None]("The same until everyone is home.", Summary)


class Race(RaceSummary):
    """A game of several players, until someone wins."""

    total_turns = Key("Its length in all players' turns.", Summary)
    chutes = Key("The uses of each chute.", table_of(RaceJump))
    ladders = Key("The uses of each ladder.", table_of(RaceJump))
    best_against_random = Key[list[float] | None]("The best chance against random play, by seat.")
    all_finish = Key[AllFinish | None]("Until everyone is home; None if they interact.", AllFinish)


class ExactUses(Row):
    """The uses of a jump or a special square, as fractions."""

    square = Key[int]("Where the jump starts, or the special square.")
    expected_uses = Key("The mean times that it is used in a game.", fraction)
    use_probability = Key("The chance that it is used at least once.", fraction)


class Exact(Record):
    """The main one-player figures, each a `fractions.Fraction`."""

    finish_probability = Key("The chance that a game ends.", fraction)
    mean = Key[Fraction | None]("The mean turns.", fraction)
    variance = Key[Fraction | None]("The variance of the turns.", fraction)
    min_probability = Key[Fraction | None]("The chance of the fewest turns.", fraction)
    at_most = Key("The chance of so many turns or fewer.", numbered(int, fraction))
    at_least = Key("The chance of so many turns or more.", numbered(int, fraction))
    chutes = Key("The uses of each chute.", table_of(ExactUses))
    ladders = Key("The uses of each ladder.", table_of(ExactUses))
    special = Key("The uses of each special square.", table_of(ExactUses))


class Analysis(WarnedResult):
    """The answer of `Game.analyze`. Outside `race` and `minutes`, it is for one player alone."""

    _sections = (
        "race",
        "alone",
        "headlines",
        "best_play",
        "game",
        "quantiles",
        "jumps",
        "fractions",
    )

    method = Key[str]('The method that ran: "matrix" or "sparse".')
    finish_probability = Key[float]("The chance that a game ends.")
    traps = Key[list[int]]("The squares from which the goal cannot be reached.")
    turns = Key("The length of a game: its mean, quantiles, distribution and more.", Turns)
    rolls = Key("The rolls in a game.", Mean)
    shortest_game = Key[ShortestGame | None]("One of the shortest games.", ShortestGame)
    chutes = Key("The uses and the effect of each chute.", table_of(JumpStats))
    ladders = Key("The uses and the effect of each ladder.", table_of(JumpStats))
    special = Key("The uses and the effect of each special square.", table_of(SpecialStats))
    squares = Key("The figures of each square, from 0.", table_of(SquareStats))
    best_play = Key[BestPlay | None]("With choices: what they are worth.", BestPlay)
    race = Key[Race | None]("With `players`: who wins, and how soon.", Race)
    minutes = Key[Minutes | None]("With `seconds_per_turn`: the length in minutes.", Minutes)
    exact = Key[Exact | None]("With `exact`: the main figures as fractions.", Exact)

    def _gist(self) -> str:
        name = repr(self.board.name)
        if self.race is None or len(self.race.win_probability) == 1:
            return f"{name}, 1 player, mean turns {self.turns.mean}, median {self.turns.median}"
        return (
            f"{name}, {len(self.race.win_probability)} players, mean rounds {self.race.rounds.mean}"
        )


class Odds(WarnedResult, Chances):
    """The answer of `Game.odds`."""

    at = Key[list[int]]("Where the pieces stand. The first moves next.")
    owed = Key[list[int] | None]("The turns that each has still to miss, if they were given.")
    rounds = Key("The rounds still to play, until someone wins.", Mean)
    best_die = Key[int | None]("The die that the first player rolls; None without a choice.")

    def _gist(self) -> str:
        return f"at {self.at}, win_probability {self.win_probability}"


class State(Row):
    """Where a turn can begin: one row, and one column, of a matrix."""

    square = Key[int]("The piece's square.")
    owed = Key[int]("The turns that it has yet to miss.")
