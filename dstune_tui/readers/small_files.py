"""Takes in the configuration files among the inputs, and notes dstune's own files."""

from pathlib import Path

from dstune_tui.readers.config import read_config_bytes
from dstune_tui.readers.files.own_files import OwnFile
from dstune_tui.readers.files.recognise import HEAD_BYTES, NotAnInput, head_text, whole_bytes
from dstune_tui.readers.gathering import FoundFile, Reader
from dstune_tui.readers.team_settings import FILE_NAME as SETTINGS_FILE
from dstune_tui.support.files import MAX_SMALL_FILE
from dstune_tui.support.yaml_files import stored_kind


class ConfigReader(Reader):
    def add(self, file: FoundFile) -> None:
        configs = self.gathered.named_configs if file.named else self.gathered.found_configs
        configs.append(read_config_bytes(whole_bytes(file.source, MAX_SMALL_FILE), file.source.name))


class OwnFileReader(Reader):
    def add(self, file: FoundFile) -> None:
        source = file.source
        if not isinstance(source.content, Path):
            raise NotAnInput(source.name, "is one of dstune's own files, which must be given as a plain file")
        is_settings = source.content.name.lower() == SETTINGS_FILE
        kind = "settings" if is_settings else stored_kind(head_text(source.read(0, HEAD_BYTES), source.name))
        self.gathered.own_files.append(OwnFile(kind or "", source.content, None if file.named else Path(file.holder)))
