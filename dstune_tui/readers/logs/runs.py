"""Reads a log or a report into runs."""

import io
import re
from collections.abc import Iterable, Iterator

from dstune_tui.model.export import Progress, no_progress
from dstune_tui.model.run import Run, RunStatus
from dstune_tui.readers.files.source import Source
from dstune_tui.readers.logs.builder import RunBuilder, split_origin
from dstune_tui.readers.logs.combine import combine_runs
from dstune_tui.readers.logs.events import BLOCK, Event, read_events
from dstune_tui.readers.logs.listed import listed_lines
from dstune_tui.readers.logs.recognise import (
    LISTED_LOG,
    XML_REPORT,
    has_lost_line_breaks,
    looks_like_message,
    translated_label,
)
from dstune_tui.readers.logs.reports import read_text_report, read_xml_reports
from dstune_tui.readers.logs.times import DateOrder
from dstune_tui.support.errors import InputError
from dstune_tui.support.files import MAX_SMALL_FILE
from dstune_tui.support.regex import regex
from dstune_tui.support.text import byte_size, open_text

_EVENTS_PER_REPORT = 4096
_STARTING = regex(r"Starting (?:Job (?P<classic>[\w.-]+?)\.?(?= |$)|job (?P<cloud>.+))", re.MULTILINE)
_ENDING = regex(r"Finished Job ([\w.-]+?)\.?(?:\s|$)|Job ([\w.-]+) (?:has been )?(aborted|stopped)")
_TITLE = regex(r"(?:Log for job|Job [Nn]ame):[ \t]*([\w.-]+)")
_BANNER = regex(r"(?:IBM|Ascential)[\w ]{1,20}DataStage")
_OVERLAP = (
    "Another invocation ran at the same time, and this format does not say which wrote each message, so counts and "
    "timings are left out. Print the log of one invocation."
)


def read_runs(source: Source, progress: Progress = no_progress) -> tuple[Run, ...]:
    """The runs in a file, oldest first."""
    size = source.size
    with source.open() as file, open_text(file) as stream:
        head = stream.read(BLOCK)
        stream.seek(0)
        is_report, listed = _is_xml_report(head), LISTED_LOG.match(head)
        if (is_report or listed) and size > MAX_SMALL_FILE:
            kind = "a report" if is_report else "a log in JSON"
            raise InputError(source.name, f"is larger than the limit of {byte_size(MAX_SMALL_FILE)} for {kind}")
        if is_report:
            return tuple(read_xml_reports(stream.read(), source.name))
        if not listed:
            _refuse_unreadable(head, source.name)
        lines = listed_lines(stream.read()[listed.start("start") :], source.name) if listed else stream
        splitter = _Splitter(source.name)
        for index, event in enumerate(read_events(lines)):
            if not index % _EVENTS_PER_REPORT:
                progress(file.tell(), size)
            splitter.add(event)
    progress(size, size)
    if runs := splitter.runs():
        return runs
    raise InputError(source.name, "looks like a job log, but holds no event, score or report that can be read", 1)


def _refuse_unreadable(head: str, file: str) -> None:
    """Guessing at these would give wrong stages and miss warnings."""
    if header := translated_label(head):
        cause = (
            f"is a job log in another language than English (its times are labelled '{header['label'].strip()}'), "
            "and only English logs are read: print it again from an English client"
        )
        raise InputError(file, cause, head.count("\n", 0, header.start("label")) + 1)
    if has_lost_line_breaks(head):
        raise InputError(file, "is a job log that has lost its line breaks: save it to a file again", 1)


def _is_xml_report(head: str) -> bool:
    return XML_REPORT.search(head) is not None and not any(event.line for event in read_events(io.StringIO(head)))


class _Splitter:
    """Deals events out to the runs that they belong to."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._title = ""
        self._builders: list[RunBuilder] = []
        self._reports: list[Run] = []
        # By invocation id, where the format gives one for each event.
        self._open: dict[str, RunBuilder] = {}
        self._numbers: list[int] = []
        self._newest_first = False
        # The first event waits until the second has shown which way the log is sorted.
        self._first: Event | None = None
        self._last: Event | None = None

    def add(self, event: Event) -> None:
        if event.number and len(self._numbers) < 2:
            self._numbers.append(int(event.number))
            if len(self._numbers) == 1:
                self._first = event
                return
            self._newest_first = self._numbers[0] > self._numbers[1]
        if self._first:
            self._release_first()
        if event.line:
            self._deal(event)
        else:
            self._read_preamble(event)

    def runs(self) -> tuple[Run, ...]:
        self._release_first()
        if self._last and self._last.type and self._last.text.startswith("Environment variable"):
            # The file stops here, so the list may be partial, and a missing variable would pass for an unset one.
            self._builder(self._last).environment = None
        order = DateOrder((builder.started, builder.ended) for builder in self._builders)
        built = [builder.build(order) for builder in self._builders if builder.announced or _holds_anything(builder)]
        return combine_runs([*(reversed(built) if self._newest_first else built), *self._reports])

    def _release_first(self) -> None:
        first, self._first = self._first, None
        if first:
            self._deal(first)

    def _read_preamble(self, event: Event) -> None:
        if title := _TITLE.search(event.text):
            self._title = title[1]
        elif "p]" in event.text:
            # A score that was pasted without its first line.
            self._deal(event._replace(line=1, text=f"This step has\n{event.text}"))
        elif looks_like_message(event.text):
            for line, message in _pasted_messages(event.text):
                self._deal(event._replace(line=line, text=message))

    def _deal(self, event: Event) -> None:
        self._last = event
        origin, partition, text = split_origin(event)
        if not origin and partition is None and self._is_boundary(event, text):
            return
        builder = self._builder(event)
        if not builder.closed:
            builder.add(event, origin, partition, text)

    def _builder(self, event: Event) -> RunBuilder:
        return self._open.get(event.invocation or "") or self._begin(event)

    def _begin(self, event: Event) -> RunBuilder:
        builder = self._open[event.invocation or ""] = RunBuilder(self._file, event.line)
        title = _TITLE.search(event.header)
        builder.job, _, builder.invocation = (title[1] if title else self._title).partition(".")
        self._builders.append(builder)
        return builder

    def _is_boundary(self, event: Event, text: str) -> bool:
        """Acts on an event that starts or ends a run, and says whether that was all there is to it."""
        if text.startswith("STATUS REPORT FOR JOB:"):
            self._reports.append(read_text_report(text, self._file, event.line))
        elif starting := _STARTING.match(text):
            self._start(starting, event)
        elif ending := _ENDING.match(text):
            self._end(ending, event)
        else:
            current = self._open.get(event.invocation or "")
            if current and not current.announced and not self._newest_first and _repeats(current, text):
                self._begin(event)
            return False
        return True

    def _start(self, starting: re.Match[str], event: Event) -> None:
        if starting["cloud"]:
            job, invocation = starting["cloud"].strip().removesuffix(".DataStage job"), ""
        else:
            job, _, invocation = starting["classic"].partition(".")
        if self._newest_first:
            self._builder(event).start(job, invocation, event)
            del self._open[event.invocation or ""]
            return
        previous = self._open.get(event.invocation or "")
        builder = self._begin(event)
        builder.start(job, invocation, event)
        if previous and previous.announced and not previous.status and previous.invocation != invocation:
            previous.notes[_OVERLAP] = builder.notes[_OVERLAP] = None
            previous.mixed = builder.mixed = True

    def _end(self, ending: re.Match[str], event: Event) -> None:
        job, _, invocation = (ending[1] or ending[2]).partition(".")
        builder = self._builder(event)
        if builder.announced and builder.invocation != invocation:
            builder = next((each for each in self._recent() if each.invocation == invocation), builder)
        # A reset that follows an abort logs a finish of its own.
        if not builder.closed:
            statuses: dict[str, RunStatus] = {"aborted": "aborted", "stopped": "stopped"}
            builder.job = builder.job or job
            builder.finish(statuses.get(ending[3], "finished"), event)
            builder.closed = not self._newest_first and not builder.mixed

    def _recent(self) -> Iterable[RunBuilder]:
        return reversed(self._builders[-64:])


def _pasted_messages(text: str) -> Iterator[tuple[int, str]]:
    """Each known message with its line: one to a line, or else a single one that was wrapped."""
    whole = [(number, line) for number, line in enumerate(text.split("\n"), 1) if looks_like_message(line)]
    return iter(whole if len(whole) > 1 else [(1, text)])


def _repeats(builder: RunBuilder, text: str) -> bool:
    """With no job control to say so, a second banner or a second score starts a second run."""
    if text.startswith("This step has"):
        return builder.score is not None and not builder.release
    return bool(builder.release and _BANNER.match(text))


def _holds_anything(builder: RunBuilder) -> bool:
    found = (builder.score, builder.counts, builder.timings, builder.heap_growth, builder.environment, builder.config)
    return any((*found, *builder.times, builder.own_counts)) or bool(
        builder.status or builder.messages or builder.release
    )
