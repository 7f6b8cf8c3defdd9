"""What the Review tab reviews: the whole job, or what changed since an older version that the user may choose."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from dstune_tui.diff.pairing import pair_jobs
from dstune_tui.diff.revision import load_revision
from dstune_tui.model.export import Progress
from dstune_tui.model.options import Options
from dstune_tui.review.change import Change
from dstune_tui.review.opening import open_record
from dstune_tui.review.options import ReviewOptions
from dstune_tui.review.session import Review, ReviewSet
from dstune_tui.workspace import Workspace, open_workspace

from ..dialogs import AskText
from ..file_picker import FilePicker
from ..session import Session
from ..tab import Tab


def find_change(session: Session, old: Workspace, options: ReviewOptions, progress: Progress) -> None:
    """Finds the jobs that changed, and opens the first unless a job is open."""
    session.change = Change(old, session.workspace, options, progress)
    session.change.analyse(progress)
    if not session.entry and (entry := session.change.first_job):
        session.entry, session.analysis = entry, session.analyse(entry)


class Comparing:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        # For each job that the user has compared with an export or another job, or with nothing.
        self._chosen: dict[str, ReviewOptions] = {}
        self._own: dict[str, Change] = {}

    @property
    def _options(self) -> ReviewOptions:
        return self._chosen.get(self._tab.analysis.job.name, self._tab.shell.launch.review)

    def reviews(self) -> ReviewSet | None:
        """None for a whole sequence or server job. Raises DstuneError."""
        tab, options = self._tab, self._options
        session, name = tab.session, tab.analysis.job.name
        if options.against and name in self._chosen:
            known = self._own.get(name)
            if not (known and known.options is options and known.new is tab.workspace):
                self._own[name] = Change(options.against, tab.workspace, options, only=session.entry)
            return self._own[name].reviews(session.folder)
        if options.against and session.change:
            return session.change.reviews(session.folder)
        if not tab.analysis.is_parallel:
            return None
        record = open_record(tab.workspace, name, options, session.folder)
        return ReviewSet([Review(tab.analysis, record, options.reviewer)])

    def choose(self) -> None:
        tab, job = self._tab, self._tab.analysis.job
        others = (each.name for each in tab.workspace.all_jobs if each.type == job.type and each.name != job.name)
        ask = "Every job that has changed since this branch, tag or commit:"
        choices: list[tuple[str, Callable[[], object]]] = [
            ("An older export…", lambda: tab.app.push_screen(FilePicker("The older export", Path(), self._read))),
            ("A git revision…", lambda: tab.app.push_screen(AskText("Compare", ask, self._read_git, value="HEAD"))),
            *((f"The job {name}", partial(self._compare, tab.workspace, name)) for name in dict.fromkeys(others)),
        ]
        if self._options.against:
            choices.insert(0, ("Nothing: review the whole job", partial(self._compare, None, None)))
        tab.shell.choose("Compare with", choices, lambda action: action())

    def _compare(self, old: Workspace | None, old_job: str | None) -> None:
        self._chosen[self._tab.analysis.job.name] = replace(self._options, against=old, old_job=old_job, revision="")
        self._tab.show(new_job=True)

    def _fail(self, *errors: Exception | str) -> None:
        self._tab.shell.fail("Nothing to compare with", *errors)

    def _read(self, path: Path) -> None:
        tab = self._tab

        def opened(old: Workspace) -> None:
            if old.inputs.problems or not old.inputs.jobs:
                self._fail(*(old.inputs.problems or [old.why_no_jobs()]))
            elif any(
                was and now is tab.session.entry for was, now in pair_jobs(old.inputs.jobs, tab.workspace.inputs.jobs)
            ):
                self._compare(old, None)
            else:
                names = [(entry.name, entry.name) for entry in old.inputs.jobs]
                tab.shell.choose("Which job is the older version?", names, partial(self._compare, old))

        tab.shell.loader.start(f"Reading {path.name}", partial(open_workspace, [path], Options()), opened, self._fail)

    def _read_git(self, typed: str) -> None:
        tab, revision = self._tab, typed.strip().removeprefix("git:")
        shell, workspace = tab.shell, tab.workspace

        def read(progress: Progress) -> Change:
            old = Workspace(load_revision(revision, workspace.inputs.paths, progress), Options())
            if old.inputs.problems:
                raise old.inputs.problems[0]
            options = replace(shell.launch.review, against=old, old_job=None, revision=revision)
            change = Change(old, workspace, options, progress)
            change.analyse(progress)
            return change

        def opened(change: Change) -> None:
            shell.launch, tab.session.change = replace(shell.launch, review=change.options), change
            self._chosen.clear()
            tab.show(new_job=True)

        shell.loader.start(f"Reading {revision}", read, opened, self._fail)
