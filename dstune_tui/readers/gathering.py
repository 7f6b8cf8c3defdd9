"""What the reader of any kind of file is given, and where it puts what it finds."""

from abc import ABC, abstractmethod

from msgspec import Struct

from dstune_tui.model.config import NodeConfig
from dstune_tui.model.environment import EnvironmentFile
from dstune_tui.model.export import Export, Progress
from dstune_tui.model.history import RunHistory
from dstune_tui.model.run import Run
from dstune_tui.readers.files.own_files import OwnFile
from dstune_tui.readers.files.source import Kind, Source


class FoundFile(Struct, frozen=True):
    source: Source
    kind: Kind
    # The nearest zip or given folder that holds it; else the file itself.
    holder: str
    # Given by name, and not just found in a folder.
    named: bool
    progress: Progress


class Gathered(Struct):
    # The parts of each export, by its file and format.
    exports: dict[tuple[str, str], list[Export]] = {}
    named_configs: list[NodeConfig] = []
    found_configs: list[NodeConfig] = []
    environment: list[EnvironmentFile] = []
    runs: tuple[Run, ...] = ()
    history: RunHistory = RunHistory()
    own_files: list[OwnFile] = []
    # Files that dstune could read and does not use, each with the reason.
    unused: dict[str, str] = {}

    def add_export(self, export: Export) -> None:
        self.exports.setdefault((export.file, export.format), []).append(export)


class Reader(ABC):
    def __init__(self, gathered: Gathered) -> None:
        self.gathered = gathered

    @abstractmethod
    def add(self, file: FoundFile) -> None:
        """Raises InputError."""

    def finish(self) -> None:  # noqa: B027
        """Follows the last file, for a reader whose files refer to each other."""
