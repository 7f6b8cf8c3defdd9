"""Whether a job can hold some words, told from its exported text without parsing it.

It may say yes wrongly, but never no. Words are runs of letters, digits and underscores, so line ends, indentation and
escaped punctuation cannot come inside one.
"""

import re
from collections.abc import Iterator, Sequence

from dstune_tui.readers.classic.document import Excerpt
from dstune_tui.readers.classic.records import expand_code_points
from dstune_tui.support.regex import regex

# What can stand inside a word in the file and not in the job: an escaped letter or digit, and XML's own markup.
# Escaped control characters and spaces are everywhere, and are no part of a word.
_CODE_POINT = regex(r"\\\((?![01]?\w\)|20\))\w{2,5}\)")
_REFERENCE = regex(r"&(?:amp;)*#(?:[xX]([0-9A-Fa-f]{1,12})|(\d{1,12}));")
_MARKUP = regex(r"<!(?:\[CDATA\[|--.*?-->)|\]\]>", re.DOTALL)
_MARKUP_IN_WORD = regex(r"<!(?:(?<=\w<!)|(?<=\]\]><!))")
_WORD_AFTER_MARKUP = regex(r"\]\]>\w")
# A Connector's XML lies inside the export's, so one escape may hide another.
_MOST_LAYERS = 3


def exported_text(excerpt: Excerpt) -> str:
    """Most jobs are ASCII, which is the same in every code page, and line ends do not matter here."""
    data = excerpt.data()
    return data.decode() if data.isascii() and not excerpt.byte_order_mark else excerpt.text()


def may_hold(text: str, words: Sequence[str]) -> bool:
    """The words are in `casefold` form."""
    missing = list(words)
    for spelling in _spellings(text):
        folded = spelling.casefold()
        if not (missing := [word for word in missing if word not in folded]):
            return True
    return False


def _spellings(text: str) -> Iterator[str]:
    yield text
    for _ in range(_MOST_LAYERS):
        before = text
        if _CODE_POINT.search(text):
            yield (text := expand_code_points(text))
        if "&" in text and _REFERENCE.search(text):
            yield (text := _REFERENCE.sub(_character, text))
        if "!" in text and (_MARKUP_IN_WORD.search(text) or _WORD_AFTER_MARKUP.search(text)):
            yield (text := _MARKUP.sub("", text))
        if text is before:
            return


def _character(match: re.Match[str]) -> str:
    code = int(match[1], 16) if match[1] else int(match[2])
    return chr(code) if code < 0x110000 else match[0]
