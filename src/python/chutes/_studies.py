"""Results that are about many boards."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ._analysis import Minutes, RaceSummary
from ._display import Picture, counted
from ._errors import Error
from ._files import FilePath
from ._held import Origin
from ._record import Key, Record
from ._results import GameResult, Jump, Result, Spread

if TYPE_CHECKING:
    import pandas as pd


class VariantRace(RaceSummary):
    """A variant's game of several players."""

    total_turns = Key("Its length in all players' turns.", Spread)


class Variant(Record):
    """One game of a comparison. If it was refused, it has only `values` and `error`."""

    values = Key[dict[str, str]]("The value of each setting that varies, as text.")
    finish_probability = Key[float | None]("The chance that one player's game ends.")
    turns = Key[Spread | None]("The turns of one player alone.", Spread)
    race = Key[VariantRace | None]("With players: who wins, and how soon.", VariantRace)
    minutes = Key[Minutes | None]("With `seconds_per_turn`: the length in minutes.", Minutes)
    warnings = Key[list[str] | None]("What was assumed, ignored or left out.")
    error = Key[str | None]("Why it was refused.")


def _flattened(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flattened(f"{name}.{key}", inner)
    elif name == "race.win_probability":
        yield from _flattened(name, dict(enumerate(value, start=1)))
    else:
        yield name, value


class Comparison(Result):
    """The answer of `Game.compare`."""

    variants = Key[list[Variant]](
        "Each combination of values, the last setting changing fastest.",
        lambda variants: list(map(Variant, variants)),
    )

    def plot(self, *, font: FilePath | None = None) -> Picture:
        """The distributions of up to six variants, or else the mean of each."""
        if self._answer["svg"] is None:
            raise Error("every variant was refused, so there is nothing to draw")
        return Picture(self._answer["svg"], self._asked_of._origin.files, font=font)

    def to_pandas(self) -> pd.DataFrame:
        """A row for each variant, with columns like "die" and "turns.mean". This needs pandas."""
        import pandas as pd

        rows = []
        for variant in self.to_dict()["variants"]:
            row = variant.pop("values")
            for name, value in variant.items():
                row.update(_flattened(name, value))
            rows.append(row)
        return pd.DataFrame(rows)

    def _gist(self) -> str:
        return counted(len(self.variants), "variant")


class Edit(Record):
    """A jump that was added, removed or moved."""

    removed = Key[Jump | None]("The jump as it was.", Jump)
    added = Key[Jump | None]("The jump as it is now.", Jump)


class Design(GameResult):
    """The answer of `Game.design`. Its `game` is the board that was found."""

    edits = Key[list[Edit]]("What was changed.", lambda edits: list(map(Edit, edits)))
    mean = Key[float]("The mean turns, or rounds with several players, by quickest play.")
    mean_before = Key[float | None]("The same for the board that was given.")
    minutes = Key[float | None]("With `seconds_per_turn`: the mean minutes.")
    all_finish_minutes = Key[float | None]("The same until everyone is home.")
    finish_chance = Key[float | None]("With `finish_by`: the chance of being over in time.")
    deadline_chance = Key[float | None]("With `deadline`: the chance of a win in time.")
    meets_target = Key[bool]("Whether it does all that was asked.")
    ran_out_of_time = Key[bool]("Whether more time might find a better board.")
    was_cancelled = Key[bool]("Always False here, since Ctrl-C raises KeyboardInterrupt.")
    players = Key[int]("How many players the figures are for.")
    seed = Key[int]("The seed of the search.")

    def _origin(self) -> Origin:
        origin = super()._origin()._replace(changes=None)
        return origin if self.meets_target else origin._replace(may_replace_files=False)

    def _gist(self) -> str:
        whose = f"{self.players} players, mean rounds" if (self.players or 1) > 1 else "mean"
        return f"{whose} {self.mean}, meets_target {self.meets_target}"
