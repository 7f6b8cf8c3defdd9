"""Two versions of a text, with the words that differ marked."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from dstune_tui.diff.difference import shared_start
from dstune_tui.support.regex import regex

# A minus sign belongs to its number, so that -3 against -1 marks both whole.
_TOKEN = regex(r"(?<![\w)])-\d[\w.]*|[\w$#@]+|[<>=!]+|\s+|.", re.DOTALL)
_SPACING = regex(r"""('[^'\n]*'|"[^"\n]*")|\s+""")
# Aligning takes time that grows with the product of the lengths.
_MOST_PAIRS = 1_000_000
# Characters of an unchanged stretch that are shown on each side of a difference.
_CONTEXT = 48


class Phrase(NamedTuple):
    text: str
    differs: bool


def marked_words(before: str, after: str) -> tuple[list[Phrase], list[Phrase]]:
    """Each on one line, unless only the spacing differs. Long stretches that are the same are shortened."""
    if before.split() == after.split():
        before, after = (text.replace("\n", "¶").replace("\t", "→") for text in (before, after))
    else:
        before, after = _flattened(before), _flattened(after)
    runs = _aligned(_TOKEN.findall(before), _TOKEN.findall(after))
    sides: tuple[list[Phrase], list[Phrase]] = [], []
    for index, (old, new) in enumerate(runs):
        for side, text in zip(sides, (old, new), strict=True):
            shown = text if old != new else _shortened(text, is_first=index == 0, is_last=index == len(runs) - 1)
            side += [Phrase(shown, old != new)] if shown else []
    return sides


def _flattened(text: str) -> str:
    """Spacing in quotation marks is data. The end of a line is kept, as ¶, where it ends an SQL comment."""
    return _SPACING.sub(lambda match: match[1] or " ", re.sub(r"(--.*)\n", r"\1 ¶ ", text)).strip()


def _aligned(old: list[str], new: list[str]) -> list[tuple[str, str]]:
    """Stretches that are the same and stretches that differ, in turn."""
    start = shared_start(old, new)
    end = shared_start(old[start:][::-1], new[start:][::-1])
    first, second = old[start : len(old) - end], new[start : len(new) - end]
    middle = [("".join(first), "".join(second))]
    if len(first) * len(second) <= _MOST_PAIRS:
        codes = SequenceMatcher(str.isspace, first, second, autojunk=False).get_opcodes()
        middle = [("".join(first[a:b]), "".join(second[c:d])) for _, a, b, c, d in codes]
    runs: list[tuple[str, str]] = []
    head, tail = "".join(old[:start]), "".join(old[len(old) - end :])
    for was, now in [(head, head), *middle, (tail, tail)]:
        # A comma or a space alone does not divide two differences.
        if was != now and len(runs) > 1 and runs[-1][0] == runs[-1][1] and len(runs[-1][0].strip()) < 2:
            (early, late), (gap, _) = runs[-2:]
            runs[-2:] = [(early + gap + was, late + gap + now)]
        elif was or now:
            runs.append((was, now))
    return runs


def _shortened(text: str, *, is_first: bool, is_last: bool) -> str:
    head = "" if is_first else text[:_CONTEXT].rpartition(" ")[0] or text[:_CONTEXT]
    tail = "" if is_last else text[-_CONTEXT:].partition(" ")[2] or text[-_CONTEXT:]
    if len(text) <= len(head) + len(tail) + _CONTEXT // 2:
        return text
    return (f"{head} " if head else "") + "…" + (f" {tail}" if tail else "")
