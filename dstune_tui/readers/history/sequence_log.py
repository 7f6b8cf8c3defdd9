"""The runs that a sequence's own log records: its jobs, commands and routines, and the sequence itself."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from dstune_tui.model.history import UNDATED, JobRun, RunHistory, seconds_at
from dstune_tui.readers.files.source import Source
from dstune_tui.readers.history.cells import DAY, ending_of
from dstune_tui.readers.logs.events import Event, read_events
from dstune_tui.readers.logs.times import timestamp
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex
from dstune_tui.support.text import open_text

_NAME = r"[\w.$%-]{1,512}"
_CONTROL = rf"(?P<sequence>{_NAME}?)\.?\.JobControl \([^()\n]{{1,256}}\): "
_ENTRIES = {
    "start": regex(rf"Starting Job (?P<sequence>{_NAME}?)\.?(?:\s|$)"),
    "finish": regex(rf"Finished Job (?P<sequence>{_NAME}?)\.?(?:\s|$)"),
    "abort": regex(rf"Job (?P<sequence>{_NAME}) (?:has been )?(?:aborted|stopped)"),
    "request": regex(rf"(?P<sequence>{_NAME}) -> \((?P<job>{_NAME})\): Job run requested"),
    "result": regex(rf"{_CONTROL}Job (?P<job>{_NAME}) has finished, status = (?P<status>\d{{1,3}})"),
    "summary": regex(rf"{_CONTROL}Summary of sequence run"),
}
_SUMMARY_LINE = regex(r"^[ \t]*(\d\d):(\d\d):(\d\d): (.{1,2000})", re.MULTILINE)
_ACTIVITY = regex(
    r"(?P<activity>\S+) (?:\((?:JOB (?P<job>[^\s()]+)|(?:ROUTINE|COMMAND) .*)\) )?"
    r"(?:(?P<started>started)|finished, (?:status=(?P<status>\d+)|reply=))"
)
# The summary's last line may bear a later time than the entry that holds it.
_LATE = 120


class _Entry(Struct):
    kind: str
    match: re.Match[str]
    event: Event
    time: float = 0


def read_sequence_log(source: Source) -> RunHistory:
    """Empty for the log of any other job."""
    with source.open() as file, open_text(file) as stream:
        entries = [
            _Entry(kind, match, event)
            for event in read_events(stream)
            for kind, pattern in _ENTRIES.items()
            if (match := pattern.match(event.text)) and any(timestamp(event.time))
        ]
    if not any(entry.kind in ("request", "summary") for entry in entries):
        return RunHistory()
    is_ambiguous = _settle_dates(entries)
    if entries[0].time > entries[-1].time:
        entries.reverse()
    runs: list[JobRun] = []
    current: dict[str, list[_Entry]] = {}
    for entry in entries:
        name = entry.match["sequence"].rstrip(".")
        if entry.kind == "start" and name in current:
            runs += _runs(name, current.pop(name), source.name)
        current.setdefault(name, []).append(entry)
    runs += [run for name, own in current.items() for run in _runs(name, own, source.name)]
    return RunHistory(runs, (source.name,) if is_ambiguous else ())


def read_pasted_summary(text: str, file: str) -> list[JobRun]:
    """The summary entry's text alone, as it is copied from Director. It has times of day, and no date."""
    match = _ENTRIES["summary"].search(text)
    lines = _summary_lines(text, UNDATED - _LATE)
    if match and (runs := list(_summarised(lines, match["sequence"].partition(".")[0], file))):
        return [*runs, JobRun(runs[0].caller, lines[0][0], lines[-1][0] - lines[0][0], _ending(lines), file=file)]
    raise InputError(
        file, "holds a sequence's summary, but none of its lines of 'HH:MM:SS: …': copy the whole entry", 1
    )


def _settle_dates(entries: Sequence[_Entry]) -> bool:
    """Whether the day or the month could be first. If so, the reading that keeps the entries closest is taken."""
    stamps = [timestamp(entry.event.time) for entry in entries]
    orders = [[seconds_at(moment) for moment in moments] for moments in zip(*stamps, strict=True) if all(moments)]
    if not re.search(r"[AP]M", entries[0].event.time or ""):
        # A 24-hour clock goes with the day first more often than not.
        orders.reverse()
    orders.sort(key=lambda times: sum(abs(later - earlier) for earlier, later in pairwise(times)))
    for entry, time in zip(
        entries, orders[0] if orders else [seconds_at(each.readings[0]) for each in stamps], strict=True
    ):
        entry.time = time
    return len(orders) > 1 and orders[0] != orders[1]


def _runs(name: str, entries: Sequence[_Entry], file: str) -> list[JobRun]:
    """Those of one run of the sequence. The summary names the activities, so it is preferred."""
    sequence, _, invocation = name.partition(".")
    summary = next((entry for entry in entries if entry.kind == "summary"), None)
    lines = _summary_lines(summary.event.text, summary.time) if summary else []
    runs = list(_summarised(lines, sequence, file)) or list(_awaited(entries, sequence, file))
    last = next((entry for entry in entries if entry.kind in ("finish", "abort")), summary)
    start = entries[0].time if entries[0].kind == "start" else lines[0][0] if lines else None
    if runs and last and start is not None and last.time >= start:
        failed = last.kind == "abort" or _ending(lines)
        runs.append(JobRun(sequence, start, last.time - start, "failed" if failed else "", invocation, file))
    return runs


def _ending(lines: Sequence[tuple[float, str]]) -> Literal["failed", ""]:
    return "failed" if any(text.startswith(("Sequence failed", "Sequence terminated")) for _, text in lines) else ""


def _awaited(entries: Sequence[_Entry], sequence: str, file: str) -> Iterator[JobRun]:
    requested: dict[str, float] = {}
    for entry in entries:
        if entry.kind == "request":
            requested[entry.match["job"]] = entry.time
        elif entry.kind == "result" and (start := requested.pop(entry.match["job"], None)) is not None:
            yield _job_run(entry.match, (start, entry.time), sequence, file)


def _summary_lines(summary: str, logged: float) -> list[tuple[float, str]]:
    """They have no date, so each is the latest such time of day before the line that follows it."""
    lines, later = [], logged + _LATE
    for hours, minutes, seconds, text in reversed(_SUMMARY_LINE.findall(summary)):
        later -= (later - (int(hours) * 3600 + int(minutes) * 60 + int(seconds))) % DAY
        lines.append((later, text))
    return lines[::-1]


def _summarised(lines: Sequence[tuple[float, str]], sequence: str, file: str) -> Iterator[JobRun]:
    started: dict[str, float] = {}
    for time, text in lines:
        if line := _ACTIVITY.match(text):
            if line["started"]:
                started[line["activity"]] = time
            elif (start := started.pop(line["activity"], None)) is not None:
                yield _job_run(line, (start, time), sequence, file)


def _job_run(match: re.Match[str], times: tuple[float, float], sequence: str, file: str) -> JobRun:
    fields = match.groupdict("")
    job, _, invocation = fields["job"].partition(".")
    ending = ending_of(fields["status"])
    seconds = max(times[1] - times[0], 0)
    known = "" if ending == "unfinished" else ending
    return JobRun(job, times[0], seconds, known, invocation, file, sequence, fields.get("activity", ""))
