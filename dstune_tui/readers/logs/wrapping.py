"""Joins the lines that a terminal or a printer broke at its margin, even in the middle of a word.

Text that was wrapped between words needs no joining: the readers take a line break for a space.
"""

import re
from itertools import pairwise

from dstune_tui.support.regex import regex

_WIDTHS = range(40, 301)
_CONTEXT = 4
_MOST_COMPARED = 50
_FEWEST_BREAKS = 3
NO_DIGITS = str.maketrans("", "", "0123456789")
# The next variable or parameter, after one that happens to end at the margin.
_SETTING = regex(r"[ \t]*(?:[A-Z][A-Z0-9_]{2,}=|[\w.$]+ = )")


def wrap_width(text: str, header: re.Pattern[str]) -> int | None:
    """The length of the longest lines, if they were cut there and go on in the next."""
    lines = text.split("\n")
    width = max(map(len, lines))
    if width not in _WIDTHS:
        return None
    breaks = {
        (len(line), line.translate(NO_DIGITS)): (line[-_CONTEXT:], following[:_CONTEXT])
        for line, following in pairwise(lines)
        if len(line) >= width - 3 and _goes_on(line, following) and not header.match(f"\n{following}")
    }
    at_margin = [sides for (length, _), sides in breaks.items() if length == width]
    # A log repeats itself, so the two sides of a break often stand elsewhere on one line, with a space or without.
    telling = [(left, right) for left, right in at_margin[:_MOST_COMPARED] if not right.startswith("  ")]
    joined = sum(left + right in text for left, right in telling)
    spaced = sum(f"{left} {right}" in text for left, right in telling)
    if joined or spaced:
        return width if joined > spaced else None
    # Wrapping between words ends about as many lines at each length near the margin.
    return width if len(at_margin) >= _FEWEST_BREAKS and 2 * len(at_margin) > len(breaks) else None


def unwrapped(text: str, width: int) -> str:
    lines = text.split("\n")
    ends = ("" if len(line) == width and _goes_on(line, following) else "\n" for line, following in pairwise(lines))
    return "".join(line + end for line, end in zip(lines, ends, strict=False)) + lines[-1]


def _goes_on(line: str, following: str) -> bool:
    # Some terminals pad every line to the margin.
    return bool(following.strip()) and not line.endswith("  ") and not _SETTING.match(following)
