"""A JSON document in which single values are changed, while all other text stays as it was."""

import json
from collections.abc import Container
from typing import Any

from dstune_tui.model.job import JsonPath
from dstune_tui.readers.flows.places import DECODER, members
from dstune_tui.readers.flows.recognise import json_start
from dstune_tui.support.regex import regex

_COLON = regex(r'"(\s*:\s*)')


class JsonText:
    def __init__(self, text: str) -> None:
        self.text = text
        self._start = json_start(text) or len(text) - len(text.lstrip())
        self._document = DECODER.raw_decode(text, self._start)[0]
        colon = _COLON.search(text, self._start)
        self._colon = colon[1] if colon else ": "

    def get(self, path: JsonPath) -> Any:
        """None where the path leads nowhere."""
        value = self._document
        for key in path:
            try:
                value = value[key]
            except (KeyError, IndexError, TypeError):
                return None
        return value

    def set(self, path: JsonPath, value: Any) -> None:
        """Makes the objects on the way that are missing. The position after a list's last adds to it."""
        parent, key = self.get(path[:-1]), path[-1]
        if not isinstance(parent, dict | list):
            self.set(path[:-1], [value] if isinstance(key, int) else {key: value})
            return
        start, end = self._span(path[:-1])
        spans = members(self.text, start)
        spelt = json.dumps(value, separators=("," if self._colon == ":" else ", ", self._colon))
        if key in spans:
            if self.get(path) != value:
                self._replace(*spans[key], spelt)
        else:
            entry = spelt if isinstance(key, int) else json.dumps(key) + self._colon + spelt
            indent = self.text[start + 1 : end].removesuffix(self.text[start + 1 : end].lstrip())
            last = max((end for _, end in spans.values()), default=start + 1)
            self._replace(last, last, f",{indent}{entry}" if spans else entry)
        if isinstance(parent, dict):
            parent[key] = value
        else:
            parent[int(key) : int(key) + 1] = [value]

    def append(self, path: JsonPath, value: Any) -> None:
        self.set((*path, len(self.get(path) or ())), value)

    def remove(self, path: JsonPath) -> None:
        parent = self.get(path[:-1])
        if not isinstance(parent, dict | list):
            return
        start, _ = self._span(path[:-1])
        spans = members(self.text, start)
        if path[-1] not in spans:
            return
        end = spans[path[-1]][1]
        earlier = max((each for _, each in spans.values() if each < end), default=None)
        if earlier is None and len(spans) > 1:
            end = self.text.index(",", end) + 1
        self._replace(earlier or start + 1, end, "")
        del parent[path[-1]]  # type: ignore[arg-type]

    def remove_items(self, path: JsonPath, key: str | None, unwanted: Container[str]) -> None:
        """From a list: the objects whose `key` is unwanted or, with no key, those values themselves."""
        items = self.get(path)
        for position in reversed(range(len(items) if isinstance(items, list) else 0)):
            value = self.get((*path, position, key) if key else (*path, position))
            if isinstance(value, str) and value in unwanted:
                self.remove((*path, position))

    def positions(self, path: JsonPath, key: str, wanted: object) -> list[JsonPath]:
        """The objects of a list whose `key` has this value."""
        items = self.get(path)
        count = len(items) if isinstance(items, list) else 0
        return [(*path, position) for position in range(count) if self.get((*path, position, key)) == wanted]

    def _span(self, path: JsonPath) -> tuple[int, int]:
        span = self._start, len(self.text)
        for key in path:
            span = members(self.text, span[0])[key]
        return span

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
