"""The last line of a report: the command that comes next, ready to paste."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath

from rich.text import Text

from dstune_tui.model.options import Options
from dstune_tui.reports.palette import ANSI
from dstune_tui.support.secrets import redact
from dstune_tui.support.text import one_line

# Inputs that take more characters than this are not spelt out.
_LONGEST_INPUTS = 120
_HIDDEN = "=VALUE"
# These names mean nothing to the next command.
_PIPES = ("/dev/stdin", "/dev/fd/", "/proc/self/fd/")


def next_line(purpose: str, command: str) -> Text:
    """It is never wrapped, since a line break would be pasted too."""
    purpose += " (fill in VALUE)" if _HIDDEN in command else ""
    return Text.assemble(f"Next, {purpose}: ", (one_line(command), ANSI.accent), no_wrap=True, overflow="ignore")


def dstune(start: Sequence[str], paths: Sequence[Path], options: Options, *more: str | Path) -> str:
    """`start` is the command's name, and any argument ahead of the inputs. --job is the caller's to add."""
    inputs = shlex.join(map(_word, paths))
    rest = shlex.join(map(_word, [*_kept(options), *more]))
    words = shlex.join(["dstune", *start]), inputs if len(inputs) <= _LONGEST_INPUTS else "INPUT…", rest
    return " ".join(filter(None, words))


def _word(word: str | PurePath) -> str:
    # A backslash would be put in single quotes, which cmd.exe does not know. Windows takes slashes as well.
    text = word.as_posix() if isinstance(word, PurePath) else word
    return "INPUT" if text.startswith(_PIPES) else text


def _kept(options: Options) -> Iterator[str | Path]:
    """Those that shape the results. A site's own variable may hold a password, so its value is left to the user."""
    files = {"config": options.config, "facts": options.facts, "settings": options.settings, "profile": options.profile}
    pairs: list[tuple[str, Path | str | None]] = [
        *files.items(),
        *(("rows", each) for each in options.rows),
        *(("unset", each) for each in options.unset),
    ]
    for setting in options.set:
        is_plain = setting.lstrip("$").startswith("APT_") and redact(setting) == setting
        pairs.append(("set", setting if is_plain else setting.partition("=")[0] + _HIDDEN))
    return (word for name, value in pairs if value for word in (f"--{name}", value))
