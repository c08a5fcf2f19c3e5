"""Rules as keywords. Their names, shapes and help come from the library's table."""

import inspect
import json
import math
from collections.abc import Callable, Iterable, Mapping
from decimal import Context, Decimal
from difflib import get_close_matches
from fractions import Fraction
from numbers import Rational
from typing import Any, Literal, TypedDict

from . import _values as values
from ._engine import ABOUT, Json
from ._errors import ArgumentError, shown, warn, wrong
from ._native import Handle
from ._values import Number, Roll, Rolls, Whole, Wholes

Chance = str | Number
Die = str | Iterable[Roll] | Mapping[Any, Chance]

# A float within rounding of a fraction this simple, such as 1/3 or 0.1 + 0.2, is that fraction.
_SIMPLE_DENOMINATOR = 10**6
_ROUNDING = 1e-15
# Any other keeps so many digits, which leaves room for a die's weights to be added exactly.
_DIGITS = 13
# A weight that is far below the whole keeps fewer. To move it by more than this needs a warning.
_SLIGHT = 1e-5
_MOST_PARTS = 10**15


class RuleKeywords(TypedDict, total=False):
    """The table of rules, for type checkers."""

    die: Die
    or_die: str | Iterable[Die]
    start: Whole
    enter_on: Rolls
    overshoot: Literal["stay", "bounce", "win", "wrap"]
    chain: Literal["once", "follow"]
    roll_again: Rolls
    three_in_a_row: Literal["play", "void", "undo", "restart"]
    opening: str | Mapping[int, Wholes]
    optional_ladders: bool
    ladder_chance: Chance
    chute_chance: Chance
    on_meet: Literal["share", "bump", "swap", "block"]


def _chance(name: str, value: Any) -> str:
    if isinstance(value, str):
        return values.text(name, value)
    rounded = values.number(name, value)
    if isinstance(value, Rational):
        return _fraction(int(value.numerator), int(value.denominator))
    decimal = Decimal(str(value))
    if isinstance(value, Decimal):
        return format(decimal, "f")
    simple = Fraction(rounded).limit_denominator(_SIMPLE_DENOMINATOR)
    if decimal != simple and math.isclose(simple, rounded, rel_tol=_ROUNDING):
        return str(simple)
    return format(Context(prec=_DIGITS).normalize(decimal), "f")


def _weights(name: str, weights: list[tuple[int | str, Any]]) -> str:
    """Floats that need too many parts together are all rounded at the same decimal place."""
    about = f"a weight of {name}"
    texts = [_chance(about, size) for _, size in weights]
    numbers = {i: Fraction(texts[i]) for i, (_, size) in enumerate(weights) if _is_float(size)}
    exact = sum(
        Fraction(float(size)) for _, size in weights if isinstance(size, Rational | Decimal)
    )
    whole = sum(map(abs, numbers.values()), exact)
    if whole * math.lcm(*(number.denominator for number in numbers.values())) > _MOST_PARTS:
        place = (Decimal(whole.numerator) / whole.denominator).adjusted() - _DIGITS
        unit = Fraction(10) ** place
        moved = []
        for i, number in numbers.items():
            # A face that can be rolled stays so, since it may be the only way out of a trap.
            units = round(number / unit) or (number > 0) - (number < 0)
            texts[i] = format(Decimal(f"{units}e{place}").normalize(Context()), "f")
            if not math.isclose(units * unit, number, rel_tol=_SLIGHT):
                moved.append(weights[i][0])
        if moved:
            rounding = f"are rounded to a multiple of 1e{place}, and never to 0"
            warn([f"the tiny weights of the faces {shown(moved)} of {name} {rounding}"])
    return ",".join(f"{face}:{text}" for (face, _), text in zip(weights, texts, strict=True))


def _is_float(size: Any) -> bool:
    return not isinstance(size, str | Rational | Decimal)


def _fraction(top: int, bottom: int) -> str:
    # `str` refuses a very long int, and the library has better words for that.
    return f"{Decimal(top)}" if bottom == 1 else f"{Decimal(top)}/{Decimal(bottom)}"


def _die(name: str, value: Any) -> str:
    if isinstance(value, str):
        return values.text(name, value)
    if hasattr(value, "items"):
        weights = [
            (values.whole_or_words(f"a face of {name}", face), weight)
            for face, weight in values.pairs(name, value)
        ]
        # The library would give the weight to the last of them alone.
        if any("," in str(face) for face, _ in weights):
            raise wrong(name, "a dict with one face in each key", value)
        about = f"a weight of {name}"
        numbers = [values.number(about, size) for _, size in weights if not isinstance(size, str)]
        has_fractions = any(number % 1 for number in numbers) or "/" in str(weights)
        are_weights = has_fractions or values.holds_counts(value)
        # A column's index may only number its rows, where weights have their faces.
        if not isinstance(value, Mapping) and (0 in dict(weights) or not are_weights):
            ways = (
                "list(column) for faces, dict(column) for weights of the faces in its index, "
                "or dict(enumerate(column, 1)) for weights of 1, 2, 3 and so on"
            )
            raise wrong(name, ways, value)
        return _weights(name, weights)
    # A bare 6 could mean six sides or one face.
    if values.is_single(value):
        raise wrong(name, 'a string like "d6", a list of faces or a dict of weights', value)
    faces = _listed(f"each face of {name}", value).split(",")
    if len(faces) > 1 and len(set(faces)) == 1 and faces[0].isdecimal():
        ways = f"[{faces[0]}] for one face, or dict(enumerate(weights, 1)) for equal weights"
        raise wrong(name, ways, value)
    return ",".join(faces)


def _listed(name: str, value: Any) -> str:
    return ",".join(map(str, values.wholes_or_words(name, value)))


def _dice(name: str, value: Any) -> str:
    dice = [value] if isinstance(value, Mapping) else values.items(name, value)
    return ";".join(_die(f"each die of {name}", die) for die in dice)


def _openings(name: str, value: Any) -> str:
    return ";".join(
        f"{values.square(f'a roll of {name}', roll)}:{_listed(name, squares)}"
        for roll, squares in values.pairs(name, value)
    )


# For each shape of rule: how to write a value as text, and how help describes it.
_SHAPES: dict[str, tuple[Callable[[str, Any], str], str]] = {
    "square": (lambda name, value: str(values.whole(name, value)), "a square"),
    "die": (_die, "a string, a list of faces, or a dict of weights"),
    "word": (values.text, ""),
    "rolls": (_listed, "a roll or a list of them"),
    "chance": (_chance, "a number or a Fraction"),
    "switch": (lambda name, value: str(values.switch(name, value)).lower(), "True or False"),
    "dice": (_dice, "a list of dice"),
    "openings": (_openings, "a dict from a roll to its squares"),
}

TABLE: dict[str, dict[str, Any]] = {rule["key"]: rule for rule in ABOUT["rules"]}


def rule_text(key: str, value: Any) -> str:
    """A rule's value in the text that the library reads."""
    if key not in TABLE:
        are_jumps = key in ("chutes", "snakes", "ladders")
        near = ["jumps"] if are_jumps else get_close_matches(key, TABLE, n=1)
        hint = f"did you mean {near[0]!r}?" if near else f"the rules are {', '.join(TABLE)}"
        raise ArgumentError(f"there is no rule or keyword {key!r}; {hint}", "rules")
    if isinstance(value, str):
        return values.text(key, value)
    write, _ = _SHAPES[TABLE[key]["shape"]]
    return write(key, value)


def changed_rules(rules: Json) -> Json:
    """Those of a game's rules that are not the standard ones."""
    standard = json.loads(Handle('{"board": "blank"}').to_json())["rules"]
    return {key: value for key, value in rules.items() if value != standard[key]}


def rules_help() -> str:
    """A paragraph for each rule."""
    lines = []
    for key, rule in TABLE.items():
        shape = _SHAPES[rule["shape"]][1] or " | ".join(map(repr, rule["words"]))
        standard = f" (standard: {rule['default']})" if rule["default"] else ""
        lines.append(f"{key} : {shape}{standard}")
        lines.append(f"    {rule['help']}.")
    return "\n".join(lines)


def spell_out_rules(method: Callable[..., object]) -> None:
    """Show each rule in place of `**rules`, to `help` and to completion in a notebook."""
    signature = inspect.signature(method)
    *named, _ = signature.parameters.values()
    rules = [inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=None) for key in TABLE]
    method.__dict__["__signature__"] = signature.replace(parameters=[*named, *rules])
