"""JSON a piece at a time, so that the findings of a large project are never all in memory as text."""

import json
import sys
from collections.abc import Iterator, Mapping
from itertools import islice

import msgspec

from dstune_tui.cli.errors import writing
from dstune_tui.cli.used import files_used
from dstune_tui.support.text import encode

JSON_SCHEMA = 1
_ITEMS_AT_ONCE = 200


def json_text(content: dict[str, object]) -> str:
    return "".join(_json_document(content))


def print_json(content: dict[str, object]) -> None:
    with writing():
        sys.stdout.flush()
        for piece in _json_document(content):
            sys.stdout.buffer.write(encode(piece))
        sys.stdout.buffer.flush()


def _json_document(content: dict[str, object]) -> Iterator[str]:
    files = files_used()
    return json_pieces({"schema": JSON_SCHEMA, **content, **(files.as_json() if files else {})})


def json_pieces(document: Mapping[str, object]) -> Iterator[str]:
    """A value of the document that is an iterator is written as a list."""
    yield "{"
    for place, (key, value) in enumerate(document.items()):
        yield f"{',' if place else ''}\n  {_indented(key)}: "
        yield from _list_pieces(value) if isinstance(value, Iterator) else [_indented(value)]
    yield "\n}\n"


def _list_pieces(items: Iterator[object]) -> Iterator[str]:
    opening = "["
    while some := list(islice(items, _ITEMS_AT_ONCE)):
        yield opening + _indented(some).removeprefix("[").removesuffix("\n  ]")
        opening = ","
    yield "[]" if opening == "[" else "\n  ]"


def _indented(value: object) -> str:
    """ASCII only, so that no console can garble it and no control character can reach a terminal."""
    # Asked to indent, the standard library leaves its C encoder for a far slower one.
    return msgspec.json.format(json.dumps(value)).replace("\x7f", "\\u007f").replace("\n", "\n  ")
