"""A DSX file: its designs, and a copy in which some are patched and their compiled code is gone."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from shlex import quote

from dstune_tui.model.export import JobEntry, no_progress
from dstune_tui.model.job import Job
from dstune_tui.patching.changes import Changes
from dstune_tui.patching.dsx.adding import add_stage
from dstune_tui.patching.dsx.links import write_link
from dstune_tui.patching.dsx.records import Records
from dstune_tui.patching.dsx.stages import write_parameter, write_stage
from dstune_tui.patching.dsx.text import Field
from dstune_tui.patching.originals import Encoded, PatchedCopy, StoredDesign
from dstune_tui.readers.classic.document import ExportFile
from dstune_tui.readers.classic.dsx import SYNTAX, index_dsx
from dstune_tui.readers.classic.sections import Scanner, Section
from dstune_tui.readers.files.source import Source
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex

_DESIGNS = (b"DSJOB", b"DSSHAREDCONTAINER")
_IDENTIFIER = regex(rb'Identifier[ \t]+("[^\r\n]*")')
_CALL = regex(rb'\bContainerName[ \t]+("[^\r\n]*")')
_LINE_END = regex(rb"[ \t]*(?:\r\n|\r|\n)?")


@dataclass(frozen=True, eq=False)
class DsxDesign:
    file: str
    # It names the code page and the release.
    header: bytes
    content: bytes

    def read(self) -> Job:
        line_end = b"\n" if b"\n" in self.content else b"\r"
        export = index_dsx(Source(self.file, line_end.join((self.header, self.content, b""))))
        if export.problems:
            raise export.problems[0]
        return (*export.jobs, *export.containers)[0].load()

    def patched(self, changes: Changes) -> "DsxDesign":
        records = Records(self.content.decode("latin-1"))
        for addition in changes.added:
            add_stage(records, addition)
        for stage in changes.stages:
            write_stage(records, stage)
        for link in changes.links:
            write_link(records, link)
        for parameter in changes.parameters:
            write_parameter(records, parameter)
        return DsxDesign(self.file, self.header, records.section.text.encode("latin-1"))


class DsxOriginal:
    def __init__(self, file: str, data: bytes) -> None:
        self._file = file
        self._encoded = Encoded.of(data)
        self._content = self._encoded.content
        self._sections = list(Scanner(ExportFile(Source(file, self._content)), SYNTAX).sections(no_progress))
        self._designs: dict[StoredDesign, Section] = {}
        self._at_line: dict[int, DsxDesign] = {}
        # Exports are sometimes joined end to end, so each design has the header that came last before it.
        self._with_header: dict[int, tuple[Section, bytes]] = {}
        header = b""
        for section in self._sections:
            if section.name == b"HEADER":
                header = self._text(section)
            elif section.name in _DESIGNS:
                self._with_header[section.line] = section, header

    def job(self, job: Job) -> StoredDesign:
        if job.line not in self._with_header:
            raise InputError(self._file, "has changed since it was opened; load it again")
        if job.line not in self._at_line:
            section, header = self._with_header[job.line]
            design = self._at_line[job.line] = DsxDesign(self._file, header, self._text(section))
            self._designs[design] = section
        return self._at_line[job.line]

    def container(self, container: Job) -> StoredDesign | None:
        return self.job(container) if container.file == self._file else None

    def copy(self, designs: Mapping[StoredDesign, StoredDesign], target: Path) -> PatchedCopy:
        patched = {self._designs[old].start: new.content for old, new in designs.items() if isinstance(new, DsxDesign)}
        stale = self._stale_jobs([self._designs[old] for old in designs])
        names = dict.fromkeys(map(self._identifier, stale))
        patched |= {each.start: _without_osh(patched.get(each.start) or self._text(each)) for each in stale}
        pieces: list[bytes] = []
        copied = 0
        for section in self._sections:
            if section.start in patched:
                pieces += self._content[copied : section.start], patched[section.start]
                copied = section.end
            elif section.name == b"DSEXECJOB" and self._identifier(section) in names:
                pieces.append(self._content[copied : section.start])
                rest = _LINE_END.match(self._content, section.end)
                copied = rest.end() if rest else section.end
        content = self._encoded.restored(b"".join((*pieces, self._content[copied:])))
        jobs = [Field("", name.decode("latin-1")).value for name in names]
        return PatchedCopy(content, _commands(str(target), jobs))

    def read_back(self, file: Path) -> Callable[[StoredDesign], Job]:
        """No design moves or goes, so each is known by its position."""
        export = index_dsx(Source(self._file, file))
        entries: dict[int, JobEntry] = {}
        for name, found in zip(_DESIGNS, (export.jobs, export.containers), strict=True):
            starts = [each.start for each in self._sections if each.name == name and each.opened and each.closed]
            if len(starts) != len(found):
                raise InputError(str(file), "it holds a damaged job or container")
            entries |= zip(starts, found, strict=True)
        return lambda design: entries[self._designs[design].start].load()

    def _stale_jobs(self, patched: list[Section]) -> list[Section]:
        """The patched jobs, and every job that a patched shared container is compiled into."""
        stale = {section.start: section for section in patched}
        containers = [section for section in patched if section.name != b"DSJOB"]
        for container in containers:
            for section in self._sections:
                calls = _CALL.findall(self._content, section.start, section.end) if section.name in _DESIGNS else []
                if self._identifier(container) in calls and section.start not in stale:
                    stale[section.start] = section
                    containers += [section] if section.name != b"DSJOB" else []
        return [stale[start] for start in sorted(stale) if stale[start].name == b"DSJOB"]

    def _text(self, section: Section) -> bytes:
        return self._content[section.start : section.end]

    def _identifier(self, section: Section) -> bytes:
        found = _IDENTIFIER.search(self._content, section.start, section.end)
        return found[1] if found else b""


def _without_osh(content: bytes) -> bytes:
    records = Records(content.decode("latin-1"))
    if root := records.by_id.get("ROOT"):
        root.remove("OrchestrateCode")
    return records.section.text.encode("latin-1")


def _commands(file: str, jobs: list[str]) -> tuple[tuple[str, tuple[str, ...]], ...]:
    engine = f"DSXImportService.sh -ISAuthFile AUTHFILE -DSProject PROJECT -DSXFile {quote(file)} -Overwrite"
    return (
        ("Import it, on a Windows client", (f"dscmdimport /AF=AUTHFILE PROJECT {_for_cmd(file)} /NUA",)),
        ("Or on the engine's host", (engine,)),
        (
            "Then compile, on a Windows client",
            tuple(f"dscc /af AUTHFILE PROJECT /j {_for_cmd(job)} /f" for job in jobs),
        ),
    )


def _for_cmd(word: str) -> str:
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else '"' + word.replace('"', "") + '"'
