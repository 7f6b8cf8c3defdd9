"""Reads a file of environment variables, whichever kind it is."""

from pathlib import PureWindowsPath

from msgspec.structs import replace

from dstune_tui.model.environment import EnvironmentFile
from dstune_tui.readers.environment.dsenv import read_dsenv
from dstune_tui.readers.environment.dsparams import read_dsparams
from dstune_tui.readers.environment.recognise import PROJECT_SECTION, SHELL_LINE, is_for_one_run, is_plan_export
from dstune_tui.readers.environment.values import read_values
from dstune_tui.readers.files.own_files import ONLY_WHEN_NAMED
from dstune_tui.readers.files.recognise import whole_text
from dstune_tui.readers.gathering import FoundFile, Reader
from dstune_tui.support.files import MAX_SMALL_FILE
from dstune_tui.support.regex import regex

_OTHER_SECTION = regex(r"(?mi)^[ \t]*\[(?!EnvVar)[\w -]+\][ \t]*$")


class EnvironmentReader(Reader):
    def add(self, file: FoundFile) -> None:
        name, text = file.source.name, whole_text(file.source, MAX_SMALL_FILE)
        if not file.named and is_plan_export(text):
            self.gathered.unused[name] = f"was written by 'dstune plan', and {ONLY_WHEN_NAMED}"
        elif not file.named and is_for_one_run(text, name):
            self.gathered.unused[name] = f"holds variables for one run, and {ONLY_WHEN_NAMED}"
        else:
            self.gathered.environment.append(read_environment(text, name))


def read_environment(text: str, file: str) -> EnvironmentFile:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    is_plan = is_plan_export(text)
    if PROJECT_SECTION.search(text):
        is_whole = bool(_OTHER_SECTION.search(text)) or "dsparams" in PureWindowsPath(file).name.lower()
        return replace(read_dsparams(text, file), is_whole=is_whole and not is_plan, is_plan=is_plan)
    return replace(read_dsenv(text, file) if SHELL_LINE.search(text) else read_values(text, file), is_plan=is_plan)
