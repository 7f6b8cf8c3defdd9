"""Tells the classic export formats apart by their first lines."""

import re
from typing import Literal

from dstune_tui.support.regex import regex

_DSX = regex(r"(?:^|[\r\n\ufeff])[ \t]{0,200}BEGIN (?:HEADER|DSJOB|DSSHAREDCONTAINER|DSPARAMETERSETS)[ \t]*[\r\n]")
_XML = regex(r"<DSExport[\s>/]")
ISX_ROOT = regex(r"<(?:[\w.]{1,200}:)?DS(JobDef|\w{0,20}Container\w{0,20}|ParameterSet)SDO\s")


def classic_format(head: str) -> Literal["dsx", "xml", "isx-member"] | None:
    """The format whose mark comes first, since the text of one may quote another."""
    marks: dict[Literal["dsx", "xml", "isx-member"], re.Pattern[str]] = {
        "isx-member": ISX_ROOT,
        "xml": _XML,
        "dsx": _DSX,
    }
    first, end = None, len(head)
    for name, mark in marks.items():
        if match := mark.search(head, 0, end):
            first, end = name, match.start()
    return first
