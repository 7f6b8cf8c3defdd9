"""Finds the top-level sections of a DSX or XML export in one pass, without parsing them."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from dstune_tui.model.export import Progress
from dstune_tui.readers.classic.document import MAX_JOB_SIZE, TOO_LARGE, ExportFile
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex
from dstune_tui.support.text import MERGE_CONFLICT

CHUNK = 2**19
_NEARBY = 2**10
_CONFLICT_MARKER = regex(rb"(?:<{7}|>{7})(?: |\r?$)", re.MULTILINE)


class Marker(Struct, gc=False):
    name: bytes
    opens: bool
    closes: bool
    start: int
    end: int


class Syntax(Struct, frozen=True):
    job: bytes
    # The sections whose outline is kept.
    outlined: tuple[bytes, ...]
    # What starts each item of any other section.
    record: bytes
    # A buffer that ends just ahead of this byte splits no marker.
    boundary: bytes
    # The spans of free text, in which markers mean nothing. One that does not close in the buffer ends at -1.
    free_text: Callable[[bytes], Iterator[tuple[int, int]]]
    # Within a span of a buffer: the next marker of a named section, and the next that opens any section.
    next_marker: Callable[[bytes, int, int, bytes], Marker | None]
    next_opening: Callable[[bytes, int, int], Marker | None]


class Section(Struct):
    name: bytes
    start: int
    line: int
    end: int = 0
    last_line: int = 0
    opened: bool = True
    closed: bool = False
    # The section's text without its free text.
    outline: list[bytes] = []
    records: int = 0


class Scanner:
    """Jobs are found first and the other sections between them, so damage elsewhere never hides a job."""

    def __init__(self, document: ExportFile, syntax: Syntax) -> None:
        self.document = document
        self.syntax = syntax
        self._open: Section | None = None
        self._buffer = b""
        self._offset = 0
        # The line at a place in the buffer, which only moves forwards.
        self.line = 1
        self._counted = 0
        # The line of a `<<<<<<<` that git may have left.
        self._conflict_line = 0

    def sections(self, progress: Progress) -> Iterator[Section]:
        syntax = self.syntax
        for start, end in self._spans(progress):
            while marker := syntax.next_marker(self._buffer, start, end, syntax.job):
                yield from self._between_jobs(start, marker.start)
                yield from self._meet(marker)
                start = marker.end
            if self._open and self._open.name == syntax.job:
                self._keep(self._open, start, end)
            else:
                yield from self._between_jobs(start, end)
        if self._open:
            self._open.end = self._offset
            self._open.last_line = self.last_line
            yield self._open

    @property
    def last_line(self) -> int:
        """The file's, once it has been scanned."""
        return self.line - self._buffer.endswith(b"\n")

    def _spans(self, progress: Progress) -> Iterator[tuple[int, int]]:
        """The spans between free text, a buffer at a time. A buffer never starts inside free text."""
        length = CHUNK
        while self._offset < self.document.size:
            self._buffer = buffer = self.document.read(self._offset, length)
            last = len(buffer) < length or self._offset + len(buffer) >= self.document.size
            limit = len(buffer) if last else max(buffer.rfind(self.syntax.boundary), 0)
            self._refuse_conflict(buffer)
            start = 0
            for text_start, text_end in self.syntax.free_text(buffer):
                if not 0 <= text_end <= limit:
                    limit = limit if last else min(limit, text_start)
                    break
                yield start, text_start
                start = text_end
            yield start, limit
            self._line_at(limit)
            self._offset += limit
            self._counted = 0
            progress(self._offset, self.document.size)
            if last:
                return
            if not limit and length >= MAX_JOB_SIZE:
                raise InputError(self.document.source.name, f"a value that starts here {TOO_LARGE}", self.line)
            length = CHUNK if limit else length * 4

    def _refuse_conflict(self, buffer: bytes) -> None:
        """The whole export is refused, since either side may be the right one and a conflict may span jobs."""
        start = 0
        if not self._conflict_line and (start := _conflict_marker(buffer, b"<", 0)) >= 0:
            self._conflict_line = self.line + buffer.count(b"\n", 0, start)
        if self._conflict_line and _conflict_marker(buffer, b">", start) >= 0:
            raise InputError(self.document.source.name, MERGE_CONFLICT, self._conflict_line)

    def _between_jobs(self, start: int, end: int) -> Iterator[Section]:
        syntax = self.syntax
        while True:
            section = self._open
            if section is None:
                marker = syntax.next_opening(self._buffer, start, end)
            else:
                in_job = section.name == syntax.job
                marker = None if in_job else syntax.next_marker(self._buffer, start, end, section.name)
                self._keep(section, start, marker.start if marker else end)
            if marker is None:
                return
            yield from self._meet(marker)
            start = marker.end

    def _keep(self, section: Section, start: int, end: int) -> None:
        if section.name not in self.syntax.outlined:
            section.records += self._buffer.count(self.syntax.record, start, end)
        elif self._offset + start - section.start < MAX_JOB_SIZE:
            section.outline.append(self._buffer[start:end])

    def _meet(self, marker: Marker) -> Iterator[Section]:
        line, start = self._line_at(marker.start), self._offset + marker.start
        if self._open and (marker.opens or marker.name != self._open.name):
            self._open.end, self._open.last_line = start, line
            yield self._open
            self._open = None
        section = self._open = self._open or Section(marker.name, start, line, opened=marker.opens)
        section.outline.append(self._buffer[marker.start : marker.end])
        if marker.closes:
            section.end, section.last_line, section.closed = self._offset + marker.end, line, True
            self._open = None
            yield section

    def _line_at(self, place: int) -> int:
        self.line += self._buffer.count(b"\n", self._counted, place)
        self._counted = place
        return self.line


def _conflict_marker(buffer: bytes, sign: bytes, start: int) -> int:
    """Where the next line starts that holds seven of the sign, as git writes them; else -1."""
    while (start := find_word(buffer, sign * 7, start, len(buffer))) >= 0:
        if buffer[start - 1 : start] in (b"", b"\n") and _CONFLICT_MARKER.match(buffer, start):
            break
        start += 7
    return start


def find_word(buffer: bytes, word: bytes, start: int, end: int) -> int:
    """As `buffer.find`, and ten times as quick where the word's first byte is rare, since one byte is quick to find."""
    while (start := buffer.find(word[0], start, end)) >= 0:
        if (found := buffer.find(word, start, min(start + _NEARBY + len(word), end))) >= 0:
            return found
        start += _NEARBY
    return -1
