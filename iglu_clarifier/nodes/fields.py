"""Between plain data and this package's messages that have the same fields."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from iglu_clarifier import msg
from iglu_clarifier.dialogue.requests import Ranking

_NESTED = re.compile(r"sequence<iglu_clarifier/(\w+)")


def message_from(kind: Any, fields: Mapping[str, Any]) -> Any:
    """Fields that are not given keep their defaults."""
    message, types = kind(), kind.get_fields_and_field_types()
    for name, value in fields.items():
        if nested := _NESTED.match(types[name]):
            value = [message_from(getattr(msg, nested[1]), each) for each in value]
        elif types[name].startswith("double["):
            value = [float(each) for each in value]
        setattr(message, name, list(value) if isinstance(value, tuple) else value)
    return message


def ranking_messages(ranking: Ranking | None) -> list[Any]:
    return [msg.RankedQuestion(id=r.id, text=r.text, score=r.score) for r in ranking or ()]


def fields_from(value: Any) -> Any:
    """The inverse of `message_from`, in the types that JSON has."""
    if hasattr(value, "get_fields_and_field_types"):
        names = value.get_fields_and_field_types()
        return {name: fields_from(getattr(value, name)) for name in names}
    if isinstance(value, list):
        return [fields_from(each) for each in value]
    return value.tolist() if hasattr(value, "tolist") else value
