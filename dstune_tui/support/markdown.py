"""Users' text made safe to put in Markdown."""

import re
from collections.abc import Sequence

from dstune_tui.support.regex import regex
from dstune_tui.support.text import one_line

# An underscore inside a word starts no emphasis, so APT_DUMP_SCORE stays readable in the raw file.
_SPECIAL = regex(r"(?<!\w)@[\w/@-]*\w|[\\`*\[\]<>|#&~$!]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")
# Not every flavour of Markdown lets a backslash escape these.
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}


def markdown_text(text: str) -> str:
    """One line that renders as it is written, in a paragraph or in a table's cell."""
    return _SPECIAL.sub(_escaped, one_line(text))


def fenced(lines: Sequence[str], language: str) -> list[str]:
    """A code block that none of its lines can close."""
    fence = "`" * max([3, *(len(run) + 1 for line in lines for run in re.findall("`+", line))])
    return [f"{fence}{language}", *lines, fence]


def _escaped(match: re.Match[str]) -> str:
    # Only a code span keeps `@INROWNUM` from notifying whoever has that name on the forge.
    return f"`{match[0]}`" if match[0][0] == "@" else _ENTITIES.get(match[0], f"\\{match[0]}")
