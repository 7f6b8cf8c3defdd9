"""Bytes into text, and users' text made safe to show."""

import io
import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import TYPE_CHECKING, BinaryIO, TextIO

from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MERGE_CONFLICT = "has a merge conflict: keep one side, and remove git's markers"
_CONFLICT_START = regex(r"^<{7}(?: |\r?$)", re.MULTILINE)
_CONFLICT_END = regex(r"^>{7}(?: |\r?$)", re.MULTILINE)
_HEAD_BYTES = 2**16
_CONTROLS = {code: 0x2400 + code for code in range(0x20) if chr(code) not in "\n\t"} | {0x7F: 0x2421}
# C1 controls start escape sequences too, bidirectional overrides reorder a line, and lone surrogates cannot be written.
_CONTROLS |= dict.fromkeys(
    [*range(0x80, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A), *range(0xD800, 0xE000)], 0xFFFD
)
_ONE_LINE = _CONTROLS | {ord("\n"): ord(" "), ord("\t"): ord(" ")}


def _best_match(data: bytes, code_page: str) -> "CharsetMatch":
    from charset_normalizer import from_bytes

    # The candidates are few and known, so the library's guesswork is turned down to "which of them decodes".
    candidates = ["utf_8", "utf_16", code_page, "latin_1"]
    return from_bytes(data, steps=1, chunk_size=8, threshold=99, cp_isolation=candidates, preemptive_behaviour=False)[0]


def open_text(binary: BinaryIO) -> TextIO:
    """A stream too long to hold, read in the encoding that `decode` picks for its first whole lines."""
    head = binary.read(_HEAD_BYTES)
    binary.seek(0)
    match = _best_match(head if len(head) < _HEAD_BYTES else head[: head.rfind(b"\n") // 2 * 2], "cp1252")
    return io.TextIOWrapper(binary, "utf_8_sig" if match.encoding == "utf_8" else match.encoding, errors="replace")


def decode(data: bytes, file: str, code_page: str = "cp1252") -> str:
    """The text of a file saved as UTF-8, as UTF-16 with a byte-order mark, or in the given code page."""
    text = str(_best_match(data, code_page))
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(file, "holds NUL bytes: it is binary, or UTF-16 with no byte-order mark", line)
    return text


class CodePageText(str):
    """Text that is written in the code page of the file that it was made from, so that its bytes are as they were."""

    code_page = "utf_8"


def code_page_of(data: bytes) -> str:
    """The one in which `decode` reads a file that declares none."""
    encoding = _best_match(data, "cp1252").encoding
    return "utf_8" if encoding == "utf_16" else encoding


def encode(text: str) -> bytes:
    return text.encode(text.code_page if isinstance(text, CodePageText) else "utf_8", "replace")


def refuse_merge_conflict(text: str, file: str) -> None:
    start = "<<<<<<<" in text and _CONFLICT_START.search(text)
    if start and _CONFLICT_END.search(text, start.end()):
        raise InputError(file, MERGE_CONFLICT, text.count("\n", 0, start.start()) + 1)


def printable(text: str) -> str:
    """The text with control characters replaced by their pictures, so that a terminal shows and never obeys them."""
    return text.translate(_CONTROLS)


def one_line(text: str) -> str:
    """As `printable`, for a name or a table cell: line breaks and tabs become spaces."""
    return text if text.isprintable() else text.translate(_ONE_LINE)


def counted(count: int, noun: str, plural: str = "") -> str:
    """'1 node', '4 nodes', '1,200 processes'."""
    return f"{count:,} {noun if count == 1 else plural or noun + ('es' if noun.endswith('s') else 's')}"


def listed(items: Iterable[str], most: int = 6) -> str:
    """'A', 'A and B', 'A, B and C'; a long list ends in 'and 4 more'."""
    names = list(items)
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def place_text(*names: str | None) -> str:
    """'Job › stage › link', without the parts that are empty."""
    return " › ".join(filter(None, names))


def nearest(name: str, names: Iterable[str]) -> str:
    """The name that was most likely meant, whatever its case; empty if none is close."""
    by_lower = {each.lower(): each for each in names}
    return next((by_lower[match] for match in get_close_matches(name.lower(), by_lower, 1)), "")


def did_you_mean(name: str) -> str:
    """The end of a message about a name that was not found. Empty if there is no name to suggest."""
    return f"; did you mean {name}?" if name else ""


def byte_size(count: float) -> str:
    """'512 B', '20 MB', '1.6 GB', in the engine's units: a KB is 1,024 bytes."""
    for unit in ("B", "KB", "MB", "GB"):
        if count < 1024:
            return f"{count:,.1f}".removesuffix(".0") + f" {unit}"
        count /= 1024
    return f"{count:,.1f}".removesuffix(".0") + " TB"


def duration(seconds: float) -> str:
    """'3s', '8m 05s', '1h 02m 03s'. With colons it would pass for a time of day."""
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60}h {minutes % 60:02}m {rest:02}s"
    return f"{minutes}m {rest:02}s" if minutes else f"{rest}s"
