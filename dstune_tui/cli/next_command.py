"""The last line of a report: the command that comes next, ready to paste."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.text import Text

from dstune_tui.model.options import Options
from dstune_tui.reports.palette import ANSI
from dstune_tui.support.secrets import redact
from dstune_tui.support.text import one_line

# Inputs that take more characters than this are not spelt out.
_LONGEST_INPUTS = 120


def next_line(purpose: str, command: str) -> Text:
    """It is never wrapped, since a line break would be pasted too."""
    return Text.assemble(f"Next, {purpose}: ", (one_line(command), ANSI.accent), no_wrap=True, overflow="ignore")


def dstune(start: Sequence[str], paths: Sequence[Path], options: Options, *more: str | Path) -> str:
    """`start` is the command's name, and any argument ahead of the inputs. --job is the caller's to add."""
    inputs = shlex.join(map(str, paths))
    rest = shlex.join([*_kept(options), *map(str, more)])
    words = shlex.join(["dstune", *start]), inputs if len(inputs) <= _LONGEST_INPUTS else "INPUT…", rest
    return " ".join(filter(None, words))


def _kept(options: Options) -> Iterator[str]:
    """Those that shape the results. A site's own variable may hold a password, so its value is left to the user."""
    files = {"config": options.config, "facts": options.facts, "settings": options.settings, "profile": options.profile}
    pairs: list[tuple[str, Path | str | None]] = [
        *files.items(),
        *(("rows", each) for each in options.rows),
        *(("unset", each) for each in options.unset),
    ]
    for setting in options.set:
        is_plain = setting.lstrip("$").startswith("APT_") and redact(setting) == setting
        pairs.append(("set", setting if is_plain else f"{setting.partition('=')[0]}=VALUE"))
    return (word for name, value in pairs if value for word in (f"--{name}", str(value)))
