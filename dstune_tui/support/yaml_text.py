"""YAML as people write it: scalars stay text, so `no`, `010` and `11.70` are never misread, and a fault has a line."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from dstune_tui.support.errors import InputError
from dstune_tui.support.text import MERGE_CONFLICT

MAX_DEPTH = 32
# What pasting leaves in a file, and the parser's own message does not name.
_UNSEEN_MISTAKES = {
    r"(?m)^ *\t": "it is indented with a tab; use spaces",
    "\u00a0": "this line or the one before has a no-break space; use a plain one",
    r"(?m)^```": "remove the ``` lines around it",
}
_LOADER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_DUMPER: Any = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def parse(text: str, file: str) -> Any:
    try:
        events = yaml.parse(text, Loader=_LOADER)
        documents = [_value(next(events), events, file, 0) for e in events if isinstance(e, yaml.DocumentStartEvent)]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        if conflict := re.search(r"(?m)^<{7} ", text):
            raise InputError(file, MERGE_CONFLICT, text.count("\n", 0, conflict.start()) + 1) from None
        nearby = "\n".join(text.split("\n")[max(line - 2, 0) : line]) if line else ""
        cause = next((cause for sign, cause in _UNSEEN_MISTAKES.items() if re.search(sign, nearby)), error.problem)
        raise InputError(file, f"is not valid YAML: {cause}", line) from None
    except (yaml.YAMLError, UnicodeError):
        raise InputError(file, "is not valid YAML: it holds a control character") from None
    documents = [document for document in documents if document is not None]
    if len(documents) > 1:
        raise InputError(file, "holds more than one YAML document")
    return documents[0] if documents else {}


def _value(event: Any, events: Iterator[Any], file: str, depth: int) -> Any:
    if type(event) is yaml.ScalarEvent:
        return None if not event.style and event.value in ("", "~", "null") else event.value
    line = _line(event)
    if depth > MAX_DEPTH:
        raise InputError(file, f"is nested deeper than the limit of {MAX_DEPTH} levels", line)
    if type(event) is yaml.SequenceStartEvent:
        items = []
        while type(item := next(events)) is not yaml.SequenceEndEvent:
            items.append(_value(item, events, file, depth + 1))
        return items
    if type(event) is not yaml.MappingStartEvent:
        raise InputError(file, "uses a YAML alias; write the value out", line)
    return _mapping(events, file, depth, in_braces=bool(event.flow_style))


def _mapping(events: Iterator[Any], file: str, depth: int, *, in_braces: bool) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    while type(key := next(events)) is not yaml.MappingEndEvent:
        if type(key) is not yaml.ScalarEvent:
            raise InputError(file, "has a key that is not plain text", _line(key))
        value = _value(next(events), events, file, depth + 1)
        if value is None and in_braces and not key.style:
            _mend_bare_entry(mapping, key, file)
        elif key.value in mapping:
            raise InputError(file, f"repeats the key '{key.value}'", _line(key))
        elif value is not None:
            mapping[key.value] = value
    return mapping


def _mend_bare_entry(mapping: dict[str, Any], key: Any, file: str) -> None:
    """Between braces a comma ends a value, so YAML reads `{rows: 2,500,000}` as 2 and two keys with no value."""
    last = next(reversed(mapping), "")
    if key.value[:1].isdigit() and isinstance(before := mapping.get(last), str) and before[-1:].isdigit():
        mapping[last] = f"{before},{key.value}"
    elif re.search(r"[:=]|\s\d", key.value):
        raise InputError(file, f"'{key.value}' needs a colon and a space between the name and the value", _line(key))


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def locate(text: str, path: list[str]) -> tuple[int, str]:
    node = next(yaml.compose_all(text, Loader=_LOADER), None)
    line, names = 1, []
    for step in path:
        if isinstance(node, yaml.SequenceNode) and step.isdigit():
            node = node.value[int(step)]
            line = node.start_mark.line + 1
            fields = node.value if isinstance(node, yaml.MappingNode) else []
            names.append(next((str(v.value) for k, v in fields if k.value in ("id", "name")), f"item {int(step) + 1}"))
        elif isinstance(node, yaml.MappingNode) and (pair := next((p for p in node.value if p[0].value == step), None)):
            line, node = pair[0].start_mark.line + 1, pair[1]
            names.append(step)
        else:
            break
    return line, " › ".join(names)


def dump(data: object) -> str:
    return str(yaml.dump(data, Dumper=_DUMPER, sort_keys=False, allow_unicode=True, width=100))
