"""YAML into typed structs and back, with errors that name the file, the line and the entry."""

import io
import re
from bisect import bisect_left
from functools import partial
from typing import Any, TypeVar

import msgspec

from dstune_tui.support.errors import InputError

T = TypeVar("T")
_PLAIN_WORDS = {
    "Object contains unknown field": "unknown key", "Object missing required field": "lacks the key",
    "Invalid enum value": "no such choice as", "Expected": "expected", "`object`": "keys with values",
    "`array`": "a list", "`str`": "text", "`int`": "a whole number", "`float`": "a number", "`bool`": "true or false",
}  # fmt: skip


def parse(text: str, file: str) -> Any:
    """Every scalar is text, and a key with no value counts as absent."""
    from dstune_tui.support import yaml_text  # It loads PyYAML.

    return yaml_text.parse(text, file)


def locate(text: str, path: list[str]) -> tuple[int, str]:
    """The line at a path into the document, and the path with list items called by their id or name."""
    from dstune_tui.support import yaml_text  # It loads PyYAML.

    return yaml_text.locate(text, path)


def load_stored(text: str, file: str, shape: type[T], kind: str, version: int, *, hand_written: bool = False) -> T:
    """Load a file that users keep: it starts `dstune: <kind>` and `version: <n>`.

    A kind of file that people write by hand may leave both out, which means version 1.
    """
    data = parse(text, file)
    if hand_written and isinstance(data, dict):
        data = {"dstune": kind, "version": "1", **data}
    if not isinstance(data, dict) or str(data.pop("dstune", "")).lower() != kind:
        raise InputError(file, f"is not a dstune {kind} file: it lacks the line 'dstune: {kind}'", 1)
    found = data.pop("version", "(none)")
    if found != str(version):
        cause = f"has format version {found}; this dstune reads 'version: {version}'"
        raise InputError(file, cause, locate(text, ["version"])[0])
    return convert(data, text, file, shape)


def dump_stored(value: msgspec.Struct, kind: str, version: int) -> str:
    from dstune_tui.support import yaml_text  # It loads PyYAML.

    return yaml_text.dump({"dstune": kind, "version": version, **msgspec.json.decode(msgspec.json.encode(value))})


def keeping_comments(old: str, new: str) -> str:
    """The content of `new`, with the comments and the order that a person gave `old`."""
    from ruamel.yaml import YAML

    editor = YAML()
    edited = editor.load(old)
    if not isinstance(edited, dict):
        return f"{old.rstrip()}\n{new}".lstrip()
    _update(edited, parse(old, ""), editor.load(new), parse(new, ""))
    editor.dump(edited, text := io.StringIO())
    return text.getvalue()


def _update(edited: Any, old: Any, fresh: Any, new: Any) -> None:
    """`old` and `new` are the same two mappings with every scalar as text, which is how they are compared."""
    for key in [key for key in edited if str(key) not in new]:
        del edited[key]
    for key, value in fresh.items():
        before, after = old.get(str(key)), new[str(key)]
        if isinstance(before, dict) and isinstance(after, dict) and key in edited:
            _update(edited[key], before, value, after)
        elif before != after or key not in edited:
            edited[key] = value


def stored_kind(text: str) -> str | None:
    """The kind that a stored file declares, without parsing it."""
    match = re.search(r"""(?m)^["']?dstune["']?[ \t]*:[ \t]*["']?(\w+)""", text)
    return match[1].lower() if match else None


def convert(data: Any, text: str, file: str, shape: type[T]) -> T:
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        cause, _, where = str(error).partition(" - at `")
        path = _named_path(re.findall(r"\w+|\.\.\.", where.partition("$")[2]), data, shape, str(error))
        path += re.findall(r"unknown field `(.*)`", cause) or (
            re.findall(r"value '(.*)'", cause) if "key" in where[:4] else []
        )
        line, entry = locate(text, path)
        for jargon, words in _PLAIN_WORDS.items():
            cause = cause.replace(jargon, words)
        raise InputError(file, f"{entry}: {cause}" if entry else cause, line) from None


def _named_path(steps: list[str], data: Any, shape: type, complaint: str) -> list[str]:
    """msgspec writes `...` for a mapping's key. The key is the first that brings the same complaint back."""
    path, node = [], data
    for step in steps:
        if step == "...":
            keys = list(node)
            step = keys[bisect_left(keys, True, key=partial(_fails_up_to, node, data, shape, complaint))]
        path.append(step)
        node = node[int(step)] if isinstance(node, list) else node[step]
    return path


def _fails_up_to(mapping: dict[str, Any], data: Any, shape: type, complaint: str, last: str) -> bool:
    keys = list(mapping)
    later = {key: mapping.pop(key) for key in keys[keys.index(last) + 1 :]}
    try:
        msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        return str(error) == complaint
    finally:
        mapping.update(later)
    return False
