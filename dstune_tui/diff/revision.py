"""`git:REV`: the inputs as they were at a revision.

Only git's plumbing is run, which prints stored objects as they are: no filter, textconv or hook runs, and nothing is
written or fetched.
"""

import io
import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from dstune_tui.model.export import Progress, no_progress
from dstune_tui.model.inputs import Inputs
from dstune_tui.readers.files.paths import MAX_PIPED, InputFile, is_tool_folder
from dstune_tui.readers.files.source import Source
from dstune_tui.readers.inputs import load_files
from dstune_tui.support.errors import DstuneError
from dstune_tui.support.text import byte_size, listed

PREFIX = "git:"
_SYMLINK = b"120000"
# A hook is run with these set for the top of its own repository, and they would mislead git in any other folder.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR")
# A partial clone would otherwise fetch the objects that it lacks.
_QUIET = {"GIT_ALLOW_PROTOCOL": "none", "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}


def revision_in(text: str) -> str | None:
    return text.removeprefix(PREFIX) if text.startswith(PREFIX) else None


def is_in_repository(path: Path) -> bool:
    """By its folders alone, so that a report can suggest `git:REV` without running git."""
    place = _located(path)
    return any(os.path.exists(folder / ".git") for folder in (place, *place.parents))


def load_revision(revision: str, paths: Sequence[Path], progress: Progress = no_progress) -> Inputs:
    """The designs in those of the paths that the revision has. Raises DstuneError if it has none of them."""
    if not revision.strip() or revision.startswith("-") or not revision.isprintable():
        raise DstuneError(f"{PREFIX}{revision} names no revision. Give a branch, tag or commit, as in {PREFIX}main.")
    tops = {path: _top(path) for path in paths}
    commits = {top: _commit(top, revision) for top in dict.fromkeys(tops.values()) if top}
    if not commits:
        raise DstuneError(f"{PREFIX}{revision}: {listed(map(str, paths))} {_are(paths)} not in a git repository.")
    files: dict[Path, InputFile] = {}
    for path, top in tops.items():
        for place, file in _files(top, commits[top], path, PREFIX + revision) if top else ():
            files.setdefault(place, file).named |= file.named
    # dstune's own files, such as the facts or the record, count as they are today.
    others = [file for file in files.values() if not file.source.name.lower().endswith((".yaml", ".yml"))]
    inputs = load_files(others, progress)
    lacking = [path for path in paths if not any(place.is_relative_to(_located(path)) for place in files)]
    if lacking and not (inputs.exports or inputs.problems):
        names = listed(map(str, lacking))
        raise DstuneError(
            f"{PREFIX}{revision}: {names} {_are(lacking)} not in that revision, so nothing can be compared."
        )
    # Today's logs, configuration and variables apply to both sides.
    return replace(inputs, paths=tuple(paths), runs=())


def _are(paths: Sequence[Path]) -> str:
    return "is" if len(paths) == 1 else "are"


def _git(folder: Path, *arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES} | _QUIET
    command = ["git", "-C", str(folder), "-c", "core.fsmonitor=false", "--literal-pathspecs", *arguments]
    try:
        return subprocess.run(command, input=given, capture_output=True, env=environment)
    except OSError as error:
        raise DstuneError(f"{PREFIX}REV needs the git program, which could not be run: {error.strerror}") from None


def _output(done: subprocess.CompletedProcess[bytes]) -> bytes:
    if done.returncode:
        raise DstuneError(f"git failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def _located(path: Path) -> Path:
    """A link to a file stays a link, since it may have led to another file then."""
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _top(path: Path) -> Path | None:
    place = _located(path)
    folder = next(each for each in (place, *place.parents) if each.is_dir())
    done = _git(folder, "rev-parse", "--show-toplevel")
    if b"not a git repository" in done.stderr:
        return None
    return Path(os.fsdecode(_output(done).rstrip(b"\r\n"))).resolve()


def _commit(top: Path, revision: str) -> str:
    """The revision is sent as input, so git cannot take it for an option."""
    name = revision
    for suffix in ("", "^{commit}"):
        answer = _git(top, "cat-file", "--batch-check", given=f"{name}{suffix}\n".encode()).stdout.split()
        if not (answer and answer[-1].isdigit()):
            raise DstuneError(
                f"{PREFIX}{revision}: the repository in {top} has no such commit, branch or tag. "
                "A shallow clone may need to fetch it first."
            )
        name = answer[0].decode()
    return name


def _files(top: Path, commit: str, path: Path, label: str) -> Iterator[tuple[Path, InputFile]]:
    inside = _located(path).relative_to(top)
    listing = _output(_git(top, "ls-tree", "-r", "-l", "-z", "--full-tree", commit, "--", inside.as_posix()))
    wanted: dict[Path, bytes] = {}
    total = 0
    for row in listing.split(b"\0")[:-1]:
        fields, _, name = row.partition(b"\t")
        mode, kind, blob, size = fields.split()
        below = PurePosixPath(os.fsdecode(name)).relative_to(inside.as_posix())
        if kind == b"blob" and b"\n" not in name and not any(map(is_tool_folder, below.parts[:-1])):
            wanted[Path(below)] = commit.encode() + b":" + name if mode == _SYMLINK else blob
            if not size.isdigit():
                raise DstuneError(f"{label}: this clone does not hold {path / below} at that revision. Fetch it first.")
            total += int(size)
    if total > MAX_PIPED:
        raise DstuneError(f"{label}: {path} holds more than {byte_size(MAX_PIPED)}. Name only the folder of exports.")
    requests = b"".join(request + b"\n" for request in wanted.values())
    answers = io.BytesIO(_output(_git(top, "cat-file", "--batch", "--follow-symlinks", given=requests)))
    root = Path(label, *path.parts[1:] if path.anchor else path.parts)
    for name_below in wanted:
        # A link that leads to no file in the repository is answered with something other than a blob.
        *head, size = answers.readline().split()
        content = answers.read(int(size) + 1)[:-1] if size.isdigit() else b""
        if head[1:] == [b"blob"]:
            source = Source(str(root / name_below), content)
            yield top / inside / name_below, InputFile(source, len(content), str(root), named=not name_below.parts)
