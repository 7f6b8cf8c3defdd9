"""The review record: people's answers, in a file that several copies of the app may share."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from dstune_tui.model.inputs import Inputs
from dstune_tui.model.knowledge import Severity
from dstune_tui.support.errors import InputError, OutputError
from dstune_tui.support.files import read_text, write_text
from dstune_tui.support.regex import regex
from dstune_tui.support.text import listed, place_text
from dstune_tui.support.yaml_files import dump_stored, load_stored, stored_kind

KIND = "review"
VERSION = 1
DEFAULT_FILE = Path("dstune-review.yaml")
LOCK_SECONDS = 3.0
_OPENING_COMMENT = regex(r"(?:[ \t]*(?:#.*)?\n)*+")

Result = Literal["pass", "fail", "not applicable", "waived"]


class Answer(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    # A guideline's id, or that of one of the team's questions, or of a rule in knowledge/changes.yaml.
    guideline: str
    stage: str | None = None
    link: str | None = None
    about: str = ""
    # None: there is only a note.
    answer: Result | None = None
    reason: str = ""
    note: str = ""
    reviewer: str = ""
    date: str = ""
    # What the reviewer saw. A severity means that it was a finding.
    severity: Severity | None = None
    evidence: str = ""
    # An answer with none, as one written by hand, holds whatever the evidence.
    fingerprint: str = ""

    def __post_init__(self) -> None:
        if self.answer == "waived" and not self.reason.strip():
            raise ValueError("a waiver needs a reason")

    @property
    def place(self) -> str:
        return place_text(self.stage, self.link)

    @property
    def signature(self) -> str:
        """'ana, 2024-03-05'."""
        return ", ".join(filter(None, (self.reviewer, self.date)))

    def holds_for(self, fingerprint: str) -> bool:
        return self.fingerprint in ("", fingerprint)


class JobRecord(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    # What was reviewed, relative to the record, so that the record alone can reopen it.
    inputs: tuple[str, ...] = ()
    answers: tuple[Answer, ...] = ()


class ReviewRecord(Struct, frozen=True, forbid_unknown_fields=True):
    jobs: dict[str, JobRecord] = {}


def read_record(path: Path) -> ReviewRecord:
    """Raises InputError if it is damaged."""
    return load_stored(read_text(path), str(path), ReviewRecord, KIND, VERSION)


def records_among(inputs: Inputs) -> list[Path]:
    return [path for kind, path in inputs.stored if kind == KIND]


def with_reviewed_inputs(paths: Sequence[Path]) -> tuple[Path, ...]:
    """A record that is given alone brings the files that it was made from. Raises InputError if they are gone."""
    if len(paths) != 1 or not _is_record(path := paths[0]):
        return tuple(paths)
    names = dict.fromkeys(name for job in read_record(path).jobs.values() for name in job.inputs)
    found = [each for name in names if os.path.exists(each := Path(os.path.normpath(path.parent / name)))]
    if not found:
        missing = f", and what it reviewed is no longer at {listed(names)}" if names else ""
        raise InputError(str(path), f"is a review record{missing}: give the job's export along with it")
    return (*found, path)


def _is_record(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml") and os.path.isfile(path) and stored_kind(read_text(path)) == KIND


class RecordFile:
    """The file need not exist: the first answer creates it. Raises InputError if it is damaged."""

    def __init__(self, path: Path, inputs: Sequence[Path] = ()) -> None:
        self.path = path
        self._inputs = inputs
        self._record = ReviewRecord()
        self._comment = ""
        self._reload()

    def _reload(self) -> None:
        if os.path.exists(self.path):
            text = read_text(self.path)
            self._record = load_stored(text, str(self.path), ReviewRecord, KIND, VERSION)
            opening = _OPENING_COMMENT.match(text.replace("\r\n", "\n"))
            self._comment = opening[0].lstrip() if opening else ""

    def answers(self, job: str) -> tuple[Answer, ...]:
        return self._record.jobs.get(job, JobRecord()).answers

    def update(self, job: str, answered: Callable[[], Sequence[Answer]]) -> None:
        """`answered` is called once the file has been read again, so that another copy's answers survive.

        Raises DstuneError, and then the file is as it was.
        """
        with self._locked():
            self._reload()
            answers = sorted(answered(), key=lambda a: (a.guideline, a.place, a.about, a.fingerprint))
            inputs = self._input_names() or self._record.jobs.get(job, JobRecord()).inputs
            jobs = {**self._record.jobs, job: JobRecord(inputs, tuple(answers))}
            record = ReviewRecord({name: jobs[name] for name in sorted(jobs) if jobs[name].answers})
            write_text(self.path, self._comment + dump_stored(record, KIND, VERSION), overwrite=True)
            self._record = record

    def _input_names(self) -> tuple[str, ...]:
        lasting = [p for p in self._inputs if (p.is_file() or p.is_dir()) and p.resolve() != self.path.resolve()]
        return tuple(_relative(path, self.path.parent) for path in lasting if path.parts[1:2] != ("dev",))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        target = self.path.resolve()
        lock = FileLock(target.with_name(f".{target.name}.lock"))
        try:
            lock.acquire(LOCK_SECONDS)
        except Timeout:
            raise OutputError(f"{self.path} is being written by another program; try again") from None
        except OSError as error:
            raise OutputError(f"{self.path} could not be written: {error.strerror}") from None
        try:
            yield
        finally:
            # It would be left for git to find. A waiter that wins the removed file sees so, and starts again.
            with suppress(OSError):
                os.unlink(lock.lock_file)
            lock.release()


def _relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:
        # It is on another Windows drive.
        return path.absolute().as_posix()
