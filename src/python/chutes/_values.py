"""Turns what users pass into plain JSON values. Whether they make sense is the library's to say."""

import math
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any, SupportsFloat, SupportsIndex

from ._errors import Error, shown, wrong

Whole = SupportsIndex
Wholes = Whole | Iterable[Whole]
Thresholds = Wholes
# A number, or the words of a face, such as "back 2".
Roll = Whole | str
Rolls = Roll | Iterable[Roll]
Number = SupportsFloat
ByTurn = tuple[Whole, Number]
Deadline = Number | tuple[Number, Number]
Texts = Iterable[str]

# Past every limit of the library's, and short of filling the memory from an endless iterator.
_MOST_ITEMS = 2_000_000
_WHOLE_LIMIT = 2**128


def whole(name: str, value: Any) -> int:
    """A count or a square. 1e6 and 30.0 will do, since R and pandas often give floats."""
    count = value if type(value) is int else _as_int(name, value)
    if count < 0:
        raise Error(f"{name} must be 0 or more, not {shown(count)}", option=name)
    if count >= _WHOLE_LIMIT:
        raise Error(f"{name} is far too large", "limit")
    return count


def _as_int(name: str, value: Any) -> int:
    if isinstance(value, bool):
        raise wrong(name, "a whole number", value)
    if isinstance(value, Real | Decimal) and not isinstance(value, SupportsIndex):
        if not number(name, value).is_integer():
            raise wrong(name, "a whole number", value)
        return int(value)  # type: ignore[arg-type]
    try:
        return operator.index(value)
    except TypeError:
        raise wrong(name, "a whole number", value) from None


def square(name: str, value: Any) -> int:
    """As `whole`, but digits will do too, since the keys of JSON and of R's lists are text."""
    if isinstance(value, str) and value.isdecimal() and len(value) < 20:
        return int(value)
    return whole(name, value)


def number(name: str, value: Any) -> float:
    # NumPy counts a span of time as an integer, in whatever unit it has.
    is_a_time = str(getattr(value, "dtype", "")).startswith("timedelta")
    if isinstance(value, bool) or is_a_time or not isinstance(value, Real | Decimal):
        raise wrong(name, "a number", value)
    try:
        result = float(value)
    except (OverflowError, ValueError):
        result = math.inf
    if not math.isfinite(result):
        raise Error(f"{name} must be a finite number, not {shown(value)}")
    return result


def switch(name: str, value: Any) -> bool:
    is_numpy_bool = getattr(value, "dtype", None) == "bool" and is_single(value)
    if not (isinstance(value, bool) or is_numpy_bool):
        raise wrong(name, "True or False", value)
    return bool(value)


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise wrong(name, "a string", value)
    try:
        value.encode()
    except UnicodeEncodeError:
        raise Error(f"{name} has a lone surrogate, which is no character") from None
    return value


def is_single(value: Any) -> bool:
    """Whether this is one value, and not a collection."""
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return True
    return getattr(value, "ndim", None) == 0


def holds_counts(column: Any) -> bool:
    """Whether it has one of the names that pandas's `value_counts` gives."""
    return str(getattr(column, "name", "")) in ("count", "proportion")


def items(name: str, value: Any) -> list[Any]:
    """A collection as a list, and one value as a list of one."""
    if is_single(value):
        return [value]
    if isinstance(value, Mapping):
        raise wrong(name, "a list", value)
    found = list(islice(value, _MOST_ITEMS + 1))
    if len(found) > _MOST_ITEMS:
        raise Error(f"{name} has more than {_MOST_ITEMS:,} items", "limit")
    return found


def wholes(name: str, value: Any) -> list[int]:
    return [whole(name, item) for item in items(name, value)]


def whole_or_words(name: str, value: Any) -> int | str:
    """A roll or a square, or text that the library reads, such as "back 2" or "10..14"."""
    return text(name, value) if isinstance(value, str) else whole(name, value)


def wholes_or_words(name: str, value: Any) -> list[int | str]:
    listed = value.split(",") if isinstance(value, str) else items(name, value)
    return [whole_or_words(name, item) for item in listed]


def texts(name: str, value: Any) -> list[str]:
    listed = value.split(",") if isinstance(value, str) else items(name, value)
    return [text(name, item) for item in listed]


def pair(name: str, value: Any) -> tuple[Any, Any]:
    both = items(name, value)
    if len(both) != 2:
        raise wrong(name, "a pair", value)
    return both[0], both[1]


def has_row_numbers(column: Any) -> bool:
    """Whether it was taken from a frame whose index may only number the rows."""
    index: Any = getattr(column, "index", None)
    is_numbered = getattr(index, "inferred_type", "") == "integer" and index.name is None
    return is_numbered and isinstance(getattr(column, "name", None), str)


def pairs(name: str, value: Any) -> list[tuple[Any, Any]]:
    """The items of a dict or a Series, or the pairs of a list."""
    if has_row_numbers(value) and not holds_counts(value):
        ways = "list(column), or dict(column) if its index is more than row numbers"
        raise wrong(name, ways, value)
    if hasattr(value, "items") and not isinstance(value, type):
        return list(value.items())
    if is_single(value):
        raise wrong(name, "a dict or a list of pairs", value)
    return [pair(f"each item of {name}", item) for item in items(name, value)]


def _thresholds(name: str, value: Any) -> list[str]:
    # As text, since the library reads a JSON number above 2^64 as a float.
    return [str(turns) for turns in wholes(name, value)]


def _by_turn(name: str, value: Any) -> tuple[int, float]:
    turn, chance = pair(name, value)
    return whole(f"the turn of {name}", turn), number(f"the chance of {name}", chance)


def _deadline(name: str, value: Any) -> float | list[float]:
    if is_single(value):
        return number(name, value)
    return [number(name, part) for part in pair(name, value)]


# How a keyword is converted, by the first name in its annotation.
_BY_TYPE: dict[str, Callable[[str, Any], Any]] = {
    "Whole": whole,
    "Wholes": wholes,
    "Rolls": wholes_or_words,
    "Thresholds": _thresholds,
    "ByTurn": _by_turn,
    "Deadline": _deadline,
    "Number": number,
    "Texts": texts,
    "bool": switch,
    "str": text,
    "Literal": text,
}


def keys(method: Callable[..., object], arguments: Mapping[str, Any], *but: str) -> dict[str, Any]:
    """A method's arguments as the keys of its request, so that a new one is only a parameter."""
    for name in {"at", "owed", "names", "rolls"} & arguments.keys():
        if isinstance(arguments[name], set | frozenset):
            raise wrong(name, "a list, since its order matters", arguments[name])
    return {
        name: _BY_TYPE[re.split(r"\W", annotation)[0]](name, arguments[name])
        for name, annotation in method.__annotations__.items()
        if name not in ("return", *but) and arguments[name] is not None
    }
