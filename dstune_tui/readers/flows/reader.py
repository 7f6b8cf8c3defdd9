"""Takes in Cloud Pak assets. Those of one zip or folder make one export."""

from collections import Counter

from msgspec.structs import replace

from dstune_tui.readers.flows.job import RELEASE
from dstune_tui.readers.flows.project import FlowAssets, export_home
from dstune_tui.readers.gathering import FoundFile, Gathered, Reader


class FlowReader(Reader):
    def __init__(self, gathered: Gathered) -> None:
        super().__init__(gathered)
        self._assets = FlowAssets()
        # The zip or folder that holds each project.
        self._holders: dict[str, str] = {}

    def add(self, file: FoundFile) -> None:
        """One folder may hold several projects, each with its own subflows and parameter sets."""
        name = file.source.name
        home = max(file.holder if file.named else name[: len(str(export_home(name)))], file.holder, key=len)
        self._assets.add(file.source, home, named=file.named)
        self._holders[home] = file.holder
        # The export only holds its place until all assets are in.
        self.gathered.exports.setdefault((home, RELEASE), [])

    def finish(self) -> None:
        gathered, projects = self.gathered, Counter(self._holders.values())
        for home, export in self._assets.exports().items():
            # A project that is alone in its zip or folder goes by that name.
            is_alone = projects[self._holders[home]] == 1
            gathered.exports[home, RELEASE] = [replace(export, file=self._holders[home]) if is_alone else export]
        # A partition count stands in only where no configuration file gives one.
        if all(config.assumption for config in gathered.named_configs + gathered.found_configs):
            gathered.named_configs[:0] = self._assets.configs()
