"""Requests to the Rust library, which holds every rule and all the mathematics."""

import json
from collections.abc import Collection
from typing import Any

from . import _native
from ._errors import Error, warn

Json = dict[str, Any]

ABOUT: Json = json.loads(_native.about())["result"]

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def answer_to(command: str, keys: Json) -> Json:
    """The whole answer to a request, which may be an error."""
    given = {key: value for key, value in keys.items() if value is not None}
    answer: Json = json.loads(_native.answer(encode({"command": command, **given})))
    return answer


def ask(command: str, keys: Json, already_said: Collection[str] = ()) -> Json:
    """The whole answer to a request. Its error is raised, and its warnings are given."""
    answer = answer_to(command, keys)
    if "error" in answer:
        raise Error(*map(answer["error"].get, ["message", "kind", "option", "square", "line"]))
    warn(message for message in answer["warnings"] if message not in already_said)
    return answer
