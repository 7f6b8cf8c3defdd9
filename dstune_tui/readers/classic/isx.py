"""Indexes one document of an ISX archive: a job, a shared container or a parameter set."""

from functools import partial
from html import unescape as expand_references

from msgspec.structs import replace

from dstune_tui.model.export import Export, JobEntry
from dstune_tui.readers.classic.contents import load_job
from dstune_tui.readers.classic.document import MAX_JOB_SIZE, TOO_LARGE, ExportFile, declared_code_page
from dstune_tui.readers.classic.isx_records import read_records
from dstune_tui.readers.classic.parameters import parameter_set
from dstune_tui.readers.classic.recognise import ISX_ROOT
from dstune_tui.readers.classic.records import Origin, Record, job_type, unescape
from dstune_tui.readers.files.source import Source
from dstune_tui.readers.gathering import FoundFile, Reader
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex

# Jobs beyond this many bytes are kept compressed until they are parsed.
MAX_UNPACKED_BYTES = 96 * 2**20
_JOB_CODES = {"Server": "0", "Sequence": "2", "Parallel": "3"}
_ATTRIBUTE = regex(r"""\s*+([\w.:-]++)\s*+=\s*+(?:"([^"<]*+)"|'([^'<]*+)')""")


class IsxReader(Reader):
    """The members of one zip or folder make one export."""

    _bytes = 0

    def add(self, file: FoundFile) -> None:
        self._bytes += file.source.size
        member = _index(file.source, packed=self._bytes > MAX_UNPACKED_BYTES)
        self.gathered.add_export(replace(member, file=file.holder))


def _index(source: Source, *, packed: bool) -> Export:
    """A member of an archive stays in memory until it is parsed; `packed` trades time for room."""
    document = ExportFile(source)
    if document.size > MAX_JOB_SIZE:
        raise InputError(source.name, f"{TOO_LARGE} for one job")
    excerpt = document.excerpt(0, document.size, 1, declared_code_page(document.read(0, 4096)))
    text = excerpt.text()
    root = ISX_ROOT.search(text)
    if root is None:
        raise document.refusal("is not a job, a shared container or a parameter set from an ISX archive")
    if root[1] == "ParameterSet":
        return Export(source.name, "ISX", parameter_sets=(parameter_set(_read_records(text, source.name, 1)[0]),))
    attributes = _root_attributes(text, root.end())
    line = text.count("\n", 0, root.start()) + 1
    if not attributes.get("name"):
        raise InputError(source.name, "is damaged: its root element has no name", line)
    code = attributes.get("dSJobType") or _JOB_CODES.get(attributes.get("jobType", ""), "")
    kind = job_type(code, b"" if code else text.encode())
    excerpt = excerpt.packed() if packed else excerpt
    load = partial(load_job, _read_records, excerpt, Origin(attributes["name"], kind, source.name, line))
    entries = (
        JobEntry(
            attributes["name"], kind, attributes.get("category", ""), source.name, document.size, load, excerpt.text
        ),
    )
    return Export(source.name, "ISX", entries) if root[1] == "JobDef" else Export(source.name, "ISX", (), entries)


def _root_attributes(text: str, place: int) -> dict[str, str]:
    attributes = {}
    while match := _ATTRIBUTE.match(text, place):
        if match[1] in ("name", "category", "dSJobType", "jobType"):
            attributes[match[1]] = unescape(expand_references(match[2] or match[3] or ""))
        place = match.end()
    return attributes


def _read_records(text: str, file: str, first_line: int) -> list[Record]:
    root = ISX_ROOT.search(text)
    start = root.start() if root else 0
    return read_records(text[start:], file, first_line + text.count("\n", 0, start))
