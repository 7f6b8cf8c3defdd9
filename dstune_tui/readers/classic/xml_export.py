"""Indexes an XML export."""

import re
from collections.abc import Iterator
from html import unescape

from dstune_tui.model.export import Export, Progress
from dstune_tui.readers.classic.contents import ExportIndex
from dstune_tui.readers.classic.document import ExportFile, declared_code_page
from dstune_tui.readers.classic.records import Fields, expand_code_points
from dstune_tui.readers.classic.sections import Marker, Scanner, Syntax
from dstune_tui.readers.classic.xml_records import read_records
from dstune_tui.readers.files.source import Source
from dstune_tui.readers.gathering import FoundFile, Reader
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex

_FREE_TEXT = regex(rb"<!(?:--|\[CDATA\[)")
_TAG = regex(rb"""<(/?)(\w{1,40}+)(?=[\s/>])(?:[^<>"']|"[^<"]*+"|'[^<']*+')*+>""")
_ROOT = regex(rb"""<Record\s[^<>]*?Identifier=["']ROOT["']""")
_INNER = (b"DSExport", b"Record", b"SubRecord", b"Property", b"Collection")


class XmlReader(Reader):
    def add(self, file: FoundFile) -> None:
        self.gathered.add_export(_index(file.source, file.progress))


def _index(source: Source, progress: Progress) -> Export:
    document = ExportFile(source)
    head = document.read(0, 2**16)
    if b"<DSExport" not in head:
        raise document.refusal("is not an XML export: it has no DSExport element")
    contents = ExportIndex(document, "XML", read_records, _summarise, declared_code_page(head))
    scanner = Scanner(document, _SYNTAX)
    whole = True
    for section in scanner.sections(progress):
        if section.name == b"Header":
            contents.release = _attribute(b"ServerVersion", section.outline[0])
        contents.add(section)
        whole = section.closed
    if whole and b"</DSExport" not in document.read(max(document.size - 4096, 0), 4096):
        contents.problems.append(InputError(source.name, "is cut short: it has no </DSExport>", scanner.last_line))
    return contents.export()


def _summarise(outline: bytes) -> Fields:
    facts = {"Identifier": _attribute(b"Identifier", outline[: outline.find(b"<", 1)])}
    if found := _ROOT.search(outline):
        root = outline[found.end() : outline.find(b"</Record>", found.end())]
        for key in ("JobType", "Category"):
            if match := re.search(rb"""Name=["']%b["'][^<>]*+>([^<]*)""" % key.encode(), root):
                facts[key] = _text(b" ".join(line.strip() for line in match[1].strip().splitlines()))
    return facts


def _attribute(name: bytes, tag: bytes) -> str:
    match = re.search(rb"""\s%b\s*+=\s*+(["'])(.*?)\1""" % name, tag)
    return _text(match[2]) if match else ""


def _text(raw: bytes) -> str:
    return expand_code_points(unescape(raw.decode(errors="replace")))


def _comments_and_cdata(buffer: bytes) -> Iterator[tuple[int, int]]:
    end = 0
    # Finding one byte is many times quicker than finding several, and this one is rare.
    while (place := buffer.find(b"!", end)) >= 0 and (opening := _FREE_TEXT.search(buffer, place and place - 1)):
        closing = buffer.find(b"-->" if opening[0] == b"<!--" else b"]]>", opening.end())
        if closing < 0:
            yield opening.start(), -1
            return
        end = closing + 3
        yield opening.start(), end


def _marker(tag: re.Match[bytes]) -> Marker:
    return Marker(tag[2], not tag[1], bool(tag[1]) or tag[0].endswith(b"/>"), *tag.span())


def _next_marker(buffer: bytes, start: int, end: int, name: bytes) -> Marker | None:
    place = start
    while (place := buffer.find(name, place + 1, end)) >= 0:
        tag = _TAG.match(buffer, max(start, place - 1 - buffer.startswith(b"/", place - 1)), end)
        if tag and tag.start(2) == place and tag[2] == name:
            return _marker(tag)
    return None


def _next_opening(buffer: bytes, start: int, end: int) -> Marker | None:
    for tag in _TAG.finditer(buffer, start, end):
        if tag[2] not in _INNER:
            return _marker(tag)
    return None


_SYNTAX = Syntax(
    job=b"Job",
    outlined=(b"Job", b"SharedContainer"),
    record=b"<Record ",
    boundary=b"<",
    free_text=_comments_and_cdata,
    next_marker=_next_marker,
    next_opening=_next_opening,
)
