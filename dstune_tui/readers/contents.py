"""Hands each recognised file to its reader, and puts together what they find."""

from collections.abc import Iterable
from pathlib import Path
from pkgutil import resolve_name
from typing import TypeVar

from dstune_tui.model.environment import Environment
from dstune_tui.model.export import Export, JobEntry
from dstune_tui.model.inputs import Inputs
from dstune_tui.model.parameters import ParameterSet
from dstune_tui.readers.files.own_files import files_that_count
from dstune_tui.readers.files.source import Kind
from dstune_tui.readers.gathering import FoundFile, Gathered, Reader
from dstune_tui.readers.server_containers import with_server_calls
from dstune_tui.support.errors import InputError
from dstune_tui.support.text import counted

_Named = TypeVar("_Named", JobEntry, ParameterSet)
# As with commands and tabs, a reader is imported when it is first needed. Most sites use two or three.
READERS: dict[Kind, str] = {
    "dsx": "classic.dsx:DsxReader",
    "xml": "classic.xml_export:XmlReader",
    "isx-member": "classic.isx:IsxReader",
    "json": "flows.reader:FlowReader",
    "log": "history.files:RunReader",
    "history": "history.files:RunReader",
    "environment": "environment.files:EnvironmentReader",
    "config": "small_files:ConfigReader",
    "stored": "small_files:OwnFileReader",
}


class FilesRead:
    def __init__(self) -> None:
        # Of files that were read.
        self.count = 0
        self._named: set[str] = set()
        self._gathered = Gathered()
        self._readers: dict[str, Reader] = {}

    def add(self, file: FoundFile) -> None:
        if (name := READERS[file.kind]) not in self._readers:
            self._readers[name] = resolve_name(f"{__package__}.{name}")(self._gathered)
        self._readers[name].add(file)
        self.count += 1
        if file.named:
            self._named.add(file.source.name)

    def add_isx_remainder(self, file: str, others: int) -> None:
        """So that an ISX with no jobs can still say what it holds."""
        contents = (counted(others, "other asset"),) if others else ()
        self._gathered.add_export(Export(file, "ISX", other_contents=contents))
        self.count += 1

    def inputs(self, paths: tuple[Path, ...], problems: list[InputError], passed_over: dict[str, str]) -> Inputs:
        for reader in self._readers.values():
            reader.finish()
        gathered = self._gathered
        counting = files_that_count(gathered.own_files)
        unused = {str(file.path): file.why_unused for file in gathered.own_files if file not in counting}
        exports = list(map(_merged, gathered.exports.values()))
        containers = _by_name(container for export in exports for container in export.containers)
        return Inputs(
            paths=paths,
            exports=tuple(exports),
            jobs=with_server_calls(tuple(job for export in exports for job in export.jobs), containers),
            containers=containers,
            parameter_sets=_by_name(found for export in exports for found in export.parameter_sets),
            configs=(*gathered.named_configs, *gathered.found_configs),
            environment=Environment(tuple(gathered.environment)),
            runs=gathered.runs,
            named=frozenset(self._named),
            history=gathered.history,
            stored=tuple((file.kind, file.path) for file in counting),
            problems=(*problems, *(problem for export in exports for problem in export.problems)),
            passed_over=passed_over | gathered.unused | unused,
        )


def _merged(parts: list[Export]) -> Export:
    return Export(
        parts[0].file,
        parts[0].format,
        tuple(job for part in parts for job in part.jobs),
        tuple(container for part in parts for container in part.containers),
        tuple(found for part in parts for found in part.parameter_sets),
        tuple(dict.fromkeys(words for part in parts for words in part.other_contents)),
        tuple(problem for part in parts for problem in part.problems),
        parts[0].export_starts,
    )


def _by_name(items: Iterable[_Named]) -> dict[str, _Named]:
    named: dict[str, _Named] = {}
    for item in items:
        named.setdefault(item.name, item)
    return named
