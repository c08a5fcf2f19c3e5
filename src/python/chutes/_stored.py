"""Games that release 1.1 pickled."""

from typing import Any

from ._engine import Json, answer_to


def migrated(game: Json) -> Json:
    """The same game, with what that release assumed written out."""
    rules = dict(game.get("rules", {}))
    for key in rules.keys() & {"die", "or_die"}:
        rules[key] = _with_plain_commas(rules[key])
    game = {**game, "rules": rules}
    # It kept a file that gave a warning, and gave 100 squares to any that stated no size.
    answer = answer_to("game", {"game": game})
    said = [answer["error"]] if "error" in answer else answer["notices"]
    if any(message.get("option") == "size" for message in said):
        game.setdefault("size", "10x10")
    return game


def _with_plain_commas(dice: Any) -> Any:
    """No comma in its dice was a decimal comma."""
    if isinstance(dice, str):
        return dice.replace(",", ", ")
    return [_with_plain_commas(die) for die in dice]
