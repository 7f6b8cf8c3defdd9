"""`show --design` as git's textconv."""

import hashlib
import os
import stat
from collections.abc import Iterable, Sequence
from pathlib import Path

from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex

# As newer and older releases of git name the temporary file.
_COPY_FROM_HISTORY = regex(r"/(?:git-blob-\w{6}/|(?i:te?mp|T)/[A-Za-z0-9]{6}_)[^/]+$")


def is_textconv(paths: Sequence[Path]) -> bool:
    """git sets GIT_EXEC_PATH for hooks and aliases too, and these must still fail on a damaged file."""
    if len(paths) != 1 or "GIT_EXEC_PATH" not in os.environ or not paths[0].is_file():
        return False
    if _COPY_FROM_HISTORY.search(paths[0].as_posix()):
        return True
    # git reads a textconv of a checked-out file through a pipe of its own. A hook prints to git's standard error.
    output, errors = os.fstat(1), os.fstat(2)
    is_read = stat.S_ISFIFO(output.st_mode) and not os.path.samestat(output, errors)
    return is_read and "GIT_INDEX_FILE" not in os.environ


def damage_text(path: Path, errors: Iterable[InputError]) -> str:
    """git stops its whole log if a textconv fails, so the damage becomes part of the text.

    The file's name is left out, since git makes up a new one each time. The digest shows an edit of what was not read.
    """
    lines = []
    for error in errors:
        member = error.file.removeprefix(str(path)).lstrip("/")
        place = ", ".join(filter(None, [member, f"line {error.line}" if error.line else ""]))
        lines.append(f"unreadable{f' ({place})' if place else ''}: {error.cause}\n")
    if lines:
        with path.open("rb") as file:
            lines.append(f"file digest {hashlib.file_digest(file, 'sha256').hexdigest()[:12]}\n")
    return "".join(lines)
