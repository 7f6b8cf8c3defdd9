"""Tells run history from other files by its first bytes."""

import re

from dstune_tui.readers.flows.recognise import json_start
from dstune_tui.readers.history.headers import find_columns
from dstune_tui.support.regex import regex

_JOB_RUN = regex(
    r'"job_run"\s*:\s*\{(?:(?!"job_name").){0,4000}+"job_name"|"entity"\s*:\s*\{\s*"job_run"\s*:', re.DOTALL
)
_TIME = regex(r"\d:\d\d|-\d\d\.\d\d\.\d\d")
_SAMPLED_ROWS = 10


def is_cloud_runs(head: str) -> bool:
    return json_start(head) is not None and _JOB_RUN.search(head) is not None


def is_pasted_summary(head: str) -> bool:
    return "(@Coordinator): Summary of sequence run" in head


def looks_like_history(head: str, named: bool) -> bool:
    """A table that was only found in a folder must have every column that it needs, speak of jobs, and give times."""
    if json_start(head) is not None:
        return is_cloud_runs(head)
    if named and is_pasted_summary(head):
        return True
    if (columns := find_columns(head)) is None or named:
        return columns is not None
    header, *rows = head.lower().splitlines()[columns.line - 1 :] or [""]
    has_times = "timestamp" in header or any(_TIME.search(row) for row in rows[:_SAMPLED_ROWS])
    return not columns.lacks and "job" in header and has_times
