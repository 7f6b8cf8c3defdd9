"""JSON in which any key may be missing, and any value may have another type than usual."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from dstune_tui.readers.common.options import is_on, whole_number
from dstune_tui.readers.flows.recognise import json_start
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex

MAX_JSON = 128 * 2**20
MAX_JSON_DEPTH = 100
_STRING_OR_BRACKET = regex(r'"(?:[^"\\]++|\\.)*+"?|[][{}]')


class Fields:
    """A JSON object. What is absent, or of no usable type, reads as empty."""

    __slots__ = ("data",)

    def __init__(self, value: Any = None) -> None:
        self.data: dict[str, Any] = value if isinstance(value, dict) else {}

    def __bool__(self) -> bool:
        return bool(self.data)

    def __contains__(self, key: str) -> bool:
        return self.data.get(key) is not None

    def __or__(self, outranking: "Fields") -> "Fields":
        return Fields(self.data | outranking.data)

    def at(self, *path: str) -> "Fields":
        value: Any = self.data
        for key in path:
            value = value.get(key) if isinstance(value, dict) else None
        return Fields(value)

    def text(self, *keys: str) -> str:
        """The first of the keys that has a value."""
        for key in keys:
            if key in self.data and (value := _text(self.data[key])):
                return value
        return ""

    def word(self, *keys: str) -> str:
        return self.text(*keys).lower()

    def flag(self, *keys: str) -> bool:
        return is_on(self.text(*keys))

    def number(self, *keys: str) -> int:
        return whole_number(self.text(*keys))

    def each(self, key: str) -> list["Fields"]:
        """The objects in a list, or in a list of lists."""
        return [item for group in self.groups(key) for item in group]

    def groups(self, key: str) -> list[list["Fields"]]:
        return [
            [Fields(item) for item in _list(group) if isinstance(item, dict)] for group in _list(self.data.get(key))
        ]

    def texts(self, key: str, *inner_keys: str) -> tuple[str, ...]:
        """A list's values, which may stand bare or under one of the inner keys."""
        values = (Fields(v).text(*inner_keys) if isinstance(v, dict) else _text(v) for v in _list(self.data.get(key)))
        return tuple(filter(None, values))

    def scalars(self) -> Iterator[tuple[str, str]]:
        return ((_text(key), text) for key, value in self.data.items() if (text := _text(value)))


def parse_json(text: str, file: str) -> Fields:
    """The document's object. A platform export wraps one in a list."""
    start = json_start(text) or 0
    try:
        data = _loads(text[start:])
    except json.JSONDecodeError as error:
        cut_short = error.msg.startswith("Unterminated") or "}" not in error.doc[error.pos :]
        cause = "is cut short" if cut_short and error.msg != "Extra data" else f"is not valid JSON: {error.msg}"
        raise InputError(file, cause.removesuffix(" at"), text.count("\n", 0, start) + error.lineno) from None
    except RecursionError:
        raise _too_deep(text, file) from None
    except ValueError:
        raise InputError(file, "holds a number with too many digits") from None
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(MAX_JSON_DEPTH):
        values = (value for held in level for value in (held.values() if type(held) is dict else held))
        level = [value for value in values if type(value) is dict or type(value) is list]
        if not level:
            return Fields(next(iter(_list(data)), None))
    raise _too_deep(text, file)


def _loads(text: str) -> Any:
    """msgspec is twice as quick. The standard library allows raw line breaks in a string, and says where a fault is."""
    try:
        return msgspec.json.decode(text)
    except msgspec.MsgspecError:
        return json.loads(text, strict=False)


def _too_deep(text: str, file: str) -> InputError:
    depth = place = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth, place = depth + (token[0] in "[{") - (token[0] in "]}"), token.start()
        if depth > MAX_JSON_DEPTH:
            break
    cause = f"is nested deeper than the limit of {MAX_JSON_DEPTH} levels"
    return InputError(file, cause, text.count("\n", 0, place) + 1)


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _text(value: Any) -> str:
    if isinstance(value, str):
        # JSON can spell half a character, which no output could hold.
        return value.strip() if value.isascii() else value.encode(errors="replace").decode().strip()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value) if isinstance(value, int | float) else ""
