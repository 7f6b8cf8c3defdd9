"""Finds where a flow's nodes and ports stand in its text, which the JSON parser does not report."""

import json
from collections.abc import Iterator
from itertools import count
from typing import Any

from dstune_tui.model.job import JsonPath, Place
from dstune_tui.readers.flows.fields import Fields
from dstune_tui.readers.flows.recognise import json_start
from dstune_tui.support.regex import regex

DECODER = json.JSONDecoder(strict=False)
_SEPARATORS = regex(r"[\s,:]*")
# The keys that lead from a document to its ports.
_ROUTE = ("attachments", "pipeline_flows", "pipelines", "nodes", "inputs", "outputs")
_PORT_LISTS = ("inputs", "outputs")


def members(text: str, start: int) -> dict[str | int, tuple[int, int]]:
    """The start and end of each value in the valid JSON object or list at `start`, by key or by position."""
    spans: dict[str | int, tuple[int, int]] = {}
    positions = count()
    place = _next_token(text, start + 1)
    while text[place] not in "]}":
        key, end = DECODER.raw_decode(text, place) if text[start] == "{" else (next(positions), place)
        place = _next_token(text, end)
        _, end = DECODER.raw_decode(text, place)
        spans[key] = place, end
        place = _next_token(text, end)
    return spans


def _next_token(text: str, place: int) -> int:
    separators = _SEPARATORS.match(text, place)
    return separators.end() if separators else place


def _walk(text: str, start: int, path: JsonPath, starts: dict[JsonPath, int]) -> int:
    """Notes where the value at `start` begins, and each in it on the way to a port. Returns where it ends."""
    starts[path] = start
    if text[start] not in "[{" or (text[start] == "{" and _is_port(path)):
        return DECODER.raw_decode(text, start)[1]
    positions = count()
    place = _next_token(text, start + 1)
    while text[place] not in "]}":
        key, end = DECODER.raw_decode(text, place) if text[start] == "{" else (next(positions), place)
        place = _next_token(text, end)
        is_on_route = isinstance(key, int) or key in _ROUTE
        end = _walk(text, place, (*path, key), starts) if is_on_route else DECODER.raw_decode(text, place)[1]
        place = _next_token(text, end)
    return place + 1


def _is_port(path: JsonPath) -> bool:
    return len(path) > 1 and path[-2] in _PORT_LISTS


def _objects(value: Any, path: JsonPath) -> Iterator[tuple[dict[str, Any], JsonPath]]:
    if isinstance(value, dict):
        yield value, path
        for key in () if _is_port(path) else filter(value.__contains__, _ROUTE):
            yield from _objects(value[key], (*path, key))
    elif isinstance(value, list):
        for position, item in enumerate(value):
            yield from _objects(item, (*path, position))


class FlowPlaces:
    """The place of each pipeline, node and port of one parsed document."""

    def __init__(self, document: Fields, text: str, file: str, design: str) -> None:
        start = json_start(text) or _next_token(text, 0)
        # A platform export wraps the document in a list.
        root = [document.data] if text[start] == "[" else document.data
        starts: dict[JsonPath, int] = {}
        _walk(text, start, (), starts)
        self._places: dict[int, Place] = {}
        line, counted = 1, 0
        for found, path in sorted(_objects(root, ()), key=lambda pair: starts[pair[1]]):
            line, counted = line + text.count("\n", counted, starts[path]), starts[path]
            self._places[id(found)] = Place(file, design, line, Fields(found).text("id"), path)

    def of(self, fields: Fields) -> Place | None:
        return self._places.get(id(fields.data))

    def line(self, fields: Fields) -> int:
        place = self.of(fields)
        return place.line if place else 0
