"""Indexes a DSX export."""

from collections.abc import Iterator

from dstune_tui.model.export import Export, Progress, no_progress
from dstune_tui.readers.classic.contents import ExportIndex
from dstune_tui.readers.classic.document import ExportFile, code_page_named
from dstune_tui.readers.classic.dsx_records import read_records
from dstune_tui.readers.classic.records import Fields, unescape
from dstune_tui.readers.classic.sections import Marker, Scanner, Syntax, find_word
from dstune_tui.readers.files.source import Source
from dstune_tui.readers.gathering import FoundFile, Reader
from dstune_tui.support.regex import regex

# A fence, `=+=+=+=`, is sought from its second character, which is the rarer.
_FENCE = regex(rb"\+=\+=\+=[ \t\r]*+(?=\n|\Z)")
_KEY = regex(rb"[ \t]*+[A-Za-z]\w*+[ \t]++=")
# How far a marker's line may be indented.
_REACH = 256
# A byte-order mark ahead of a marker is left by joining files.
_MARKER = regex(rb"(?:\xef\xbb\xbf|\?)?[ \t]*+((BEGIN|END) (HEADER|DS[A-Z]{1,40}+))[ \t\r]*+(?=\n|\Z)")
_ROOT = regex(rb'Identifier[ \t]+"ROOT"')
_END_RECORD = regex(rb"END DSRECORD[ \t\r]*+\n")
_FIELDS = {
    key: regex(rb'%b[ \t]++"(?<![\w"]%b ")(.*)"' % (key.encode(), key.encode()))
    for key in ("Identifier", "JobType", "Category", "CharacterSet", "ServerVersion")
}


class DsxReader(Reader):
    def add(self, file: FoundFile) -> None:
        self.gathered.add_export(index_dsx(file.source, file.progress))


def index_dsx(source: Source, progress: Progress = no_progress) -> Export:
    document = ExportFile(source)
    contents = ExportIndex(document, "DSX", read_records, _summarise)
    recognised = False
    for section in Scanner(document, SYNTAX).sections(progress):
        recognised = True
        if section.name == b"HEADER":
            header = b"".join(section.outline)
            contents.code_page = code_page_named(_field("CharacterSet", header))
            contents.release = _field("ServerVersion", header)
        contents.add(section)
    if not recognised:
        raise document.refusal("is not a DSX export: it has no BEGIN HEADER line")
    return contents.export()


def _summarise(outline: bytes) -> Fields:
    root = b""
    if found := _ROOT.search(outline):
        end = _END_RECORD.search(outline, found.end())
        root = outline[found.end() : end.start() if end else None]
    name = _field("Identifier", outline[: outline.find(b"BEGIN DSRECORD")])
    return {"Identifier": name, "JobType": _field("JobType", root), "Category": _field("Category", root)}


def _field(key: str, text: bytes) -> str:
    match = _FIELDS[key].search(text)
    return unescape(match[1].decode(errors="replace")) if match else ""


def _line_start(buffer: bytes, place: int) -> int:
    earliest = place - _REACH if place > _REACH else 0
    return buffer.rfind(b"\n", earliest, place) + 1 or earliest


def _blocks(buffer: bytes) -> Iterator[tuple[int, int]]:
    """Multi-line values. One that lost its closing fence counts as ordinary lines, so later jobs are still found."""
    opened = -1
    # Finding one byte is many times quicker than a search.
    place = buffer.find(b"+")
    while place >= 0 and (fence := _FENCE.search(buffer, place)):
        start, end = fence.span()
        line = buffer.rfind(b"\n", 0, start) + 1
        if start - line > 1 and _KEY.fullmatch(buffer, line, start):
            opened = line
        elif opened >= 0 and buffer[line:start].lstrip() == b"=":
            yield opened, end
            opened = -1
        place = buffer.find(b"+", end)
    if opened >= 0:
        yield opened, -1


def _next_marker(buffer: bytes, start: int, end: int, name: bytes) -> Marker | None:
    # Without its DS, a name starts with a rarer letter, which is quicker to seek.
    tail = name[2:]
    while (found := find_word(buffer, tail, start, end)) >= 0:
        start = found + len(tail)
        match = _MARKER.match(buffer, _line_start(buffer, found))
        if match and match.end(3) == start and match[3] == name:
            return Marker(name, match[2] == b"BEGIN", match[2] == b"END", *match.span(1))
    return None


def _next_opening(buffer: bytes, start: int, end: int) -> Marker | None:
    while (place := buffer.find(b"BEGIN ", start, end)) >= 0:
        match = _MARKER.match(buffer, _line_start(buffer, place))
        if match and match.start(1) == place:
            return Marker(match[3], True, False, *match.span(1))
        start = place + 1
    return None


SYNTAX = Syntax(
    job=b"DSJOB",
    outlined=(b"DSJOB", b"DSSHAREDCONTAINER", b"HEADER"),
    record=b"BEGIN DSRECORD",
    boundary=b"\n",
    free_text=_blocks,
    next_marker=_next_marker,
    next_opening=_next_opening,
)
