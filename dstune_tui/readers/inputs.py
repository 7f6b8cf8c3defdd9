"""Loads whatever the user gave: files, folders, pipes and archives, in any order and any mix."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from dstune_tui.model.export import Progress, no_progress
from dstune_tui.model.inputs import Inputs
from dstune_tui.readers.contents import FilesRead
from dstune_tui.readers.files.file_names import is_input_name, shared_suffix
from dstune_tui.readers.files.paths import InputFile, Listing, unreadable
from dstune_tui.readers.files.recognise import EMPTY, HEAD_BYTES, LimitError, NotAnInput, Unsupported, recognise
from dstune_tui.readers.files.source import Source
from dstune_tui.readers.gathering import FoundFile
from dstune_tui.readers.passwords import with_safe_runs
from dstune_tui.readers.team_settings import FILE_NAME as SETTINGS_FILE
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex

if TYPE_CHECKING:
    from dstune_tui.readers.files.archives import ArchiveMember, Unpacker

_ISX_MANIFEST = "/META-INF/IS-MANIFEST.MF"
# In an archive's name or first bytes, these make its damage worth reporting though it was only found in a folder.
_OUR_NAMES = regex(rb"\.(?:dsx|isx|pjb)|IS-MANIFEST|data_intg_", re.IGNORECASE)
_MOST_ALIKE_PROBLEMS = 10


def load_inputs(paths: Sequence[Path], progress: Progress = no_progress) -> Inputs:
    """Find the jobs and read all else. What cannot be read becomes a problem, and the rest still loads."""
    listing = Listing(paths)
    loader = _Loader(listing.problems, listing.passed_over)
    loader.read_files(listing.files, progress)
    passed_over = dict(loader.passed_over)
    for folder, files in listing.folders.items():
        if all(file.source.name in passed_over for file in files):
            loader.problems.append(InputError(folder, "is a folder with no DataStage files in it"))
    return with_safe_runs(_with_empty_exports(loader.contents.inputs(tuple(paths), loader.problems, passed_over)))


def load_files(files: Sequence[InputFile], progress: Progress = no_progress) -> Inputs:
    """For files that are not on disk, such as those of a git revision."""
    loader = _Loader([], {})
    loader.read_files(files, progress)
    return loader.contents.inputs((), loader.problems, dict(loader.passed_over))


def _with_empty_exports(inputs: Inputs) -> Inputs:
    """An empty XML, JSON or zip file is a failed export where its neighbours of that kind are exports."""
    empty = [name for name, reason in inputs.passed_over.items() if reason == EMPTY and shared_suffix(name)]
    if not empty:
        return inputs
    files = [export.file for export in inputs.exports] + [job.file for job in inputs.jobs]
    kinds = {(os.path.dirname(file), shared_suffix(file)) for file in files}
    failed = {name for name in empty if (os.path.dirname(name), shared_suffix(name)) in kinds and not _is_output(name)}
    return replace(
        inputs,
        problems=(*inputs.problems, *(InputError(name, EMPTY, 1) for name in sorted(failed))),
        passed_over={name: reason for name, reason in inputs.passed_over.items() if name not in failed},
    )


def _is_output(name: str) -> bool:
    """The shell makes `> report.xml` before the command starts."""
    try:
        return os.path.samestat(os.stat(name), os.fstat(1))
    except OSError:
        return False


def _part(progress: Progress, start: int, size: int, total: int) -> Progress:
    """Progress through one part of the work, shown as progress through all of it."""
    return lambda done, whole: progress(start + size * min(done, whole) // max(whole, 1), total)


class _Place(NamedTuple):
    """How a file was found: named by the user, or inside a folder or an archive."""

    # The nearest zip or given folder that holds it; else the file itself.
    holder: str
    named: bool
    progress: Progress
    unpacker: "Unpacker | None" = None
    depth: int = 0


class _Loader:
    def __init__(self, problems: list[InputError], passed_over: dict[str, str]) -> None:
        self.contents = FilesRead()
        self.problems = problems
        self.passed_over = list(passed_over.items())

    def read_files(self, files: Sequence[InputFile], progress: Progress) -> None:
        total, done = sum(file.size for file in files), 0
        for file in files:
            self.read_file(file, _part(progress, done, file.size, total))
            done += file.size
            progress(done, total)

    def read_file(self, file: InputFile, progress: Progress) -> None:
        source = file.source
        place = _Place(source.name if file.named else file.root, file.named, progress)
        with self._recording(source.name, place):
            if isinstance(source.content, Path) and source.content.name.lower() == SETTINGS_FILE:
                self.contents.add(FoundFile(source, "stored", place.holder, place.named, progress))
            else:
                self._read(source.name, source.read(0, HEAD_BYTES), lambda: source.content, place)

    @contextmanager
    def _recording(self, name: str, place: _Place) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if isinstance(error, LimitError) and place.depth:
                raise
            if isinstance(error, NotAnInput) and not place.named and not is_input_name(name):
                self.passed_over.append((name, error.cause))
            else:
                self.problems.append(error)
        except OSError as error:
            self.problems.append(unreadable(name, error))

    def _read(self, name: str, start: bytes, content: Callable[[], Path | bytes], place: _Place) -> None:
        try:
            kind = recognise(start, name, named=place.named)
        except Unsupported as error:
            from dstune_tui.readers.files.tar_archives import may_hide_exports  # It loads tarfile.

            if not place.named and shared_suffix(name) and may_hide_exports(Source(name, content())):
                raise InputError(name, error.cause) from None
            raise
        if kind == "dsx" and not place.named and name.endswith(".bin") and b"BEGIN DSJOB" not in start:
            raise NotAnInput(name, "is a compiled job")
        source = Source(name, content())
        if kind not in ("zip", "gzip"):
            self.contents.add(FoundFile(source, kind, place.holder, place.named, place.progress))
            return
        known = len(self.problems), len(self.passed_over), self.contents.count
        try:
            self._read_archive(source, kind == "zip", place)
        except NotAnInput:
            raise
        except InputError as error:
            if isinstance(error, LimitError) and place.depth:
                raise
            self.problems.append(error)
        if self.contents.count == known[2]:
            # A spreadsheet, a jar or a backup: its members and its damage are of no interest.
            del self.passed_over[known[1] :]
            damaged = [problem.file for problem in self.problems[known[0] :]]
            may_be_ours = any(is_input_name(each) or shared_suffix(each) for each in damaged)
            if not (place.named or may_be_ours or _OUR_NAMES.search(name.encode(errors="replace") + start)):
                del self.problems[known[0] :]
            if len(self.problems) == known[0]:
                raise NotAnInput(name, "is an archive with no DataStage files in it")

    def _read_archive(self, source: Source, zipped: bool, place: _Place) -> None:
        from dstune_tui.readers.files.archives import Unpacker  # It loads the zip and gzip libraries.

        unpacker = place.unpacker or Unpacker(source.name)
        inside = place._replace(unpacker=unpacker, depth=place.depth + 1)
        if zipped:
            with unpacker.zip_members(source, inside.depth) as members:
                self._read_zip(source.name, members, inside._replace(holder=source.name, named=False))
        else:
            # A gzip file stands for the one file in it.
            member = unpacker.gzip_member(source, inside.depth)
            self._read(source.name, member.head(HEAD_BYTES), member.read, inside)

    def _read_zip(self, file: str, members: Sequence["ArchiveMember"], place: _Place) -> None:
        known = len(self.problems), len(self.passed_over)
        total, done = sum(member.size for member in members), 0
        for member in members:
            with self._recording(member.name, place):
                part = place._replace(progress=_part(place.progress, done, member.size, total))
                self._read(member.name, member.head(HEAD_BYTES), member.read, part)
            done += member.size
            place.progress(done, total)
        if any(member.name == file + _ISX_MANIFEST for member in members):
            others = [name for name, _ in self.passed_over[known[1] :] if not name.endswith((".bin", _ISX_MANIFEST))]
            self.contents.add_isx_remainder(file, len(others))
            # They are parts of the export, which says what it holds.
            del self.passed_over[known[1] :]
        problems = self.problems[known[0] :]
        if len(problems) > _MOST_ALIKE_PROBLEMS and len({problem.cause for problem in problems}) == 1:
            self.problems[known[0] :] = [InputError(file, f"each of {len(problems):,} files in it {problems[0].cause}")]
