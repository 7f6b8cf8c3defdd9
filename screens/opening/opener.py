"""Opening, adding and reloading inputs. Whatever fails, what was open stays open."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from dstune_tui.engine.measured.run_names import is_run_of
from dstune_tui.model.options import Options
from dstune_tui.review.patched import ImportedCopy
from dstune_tui.support.errors import ConflictError, DstuneError
from dstune_tui.support.text import listed
from dstune_tui.workspace import Workspace

from ..conflict import AskWhichFile
from ..host import Host
from ..launch import Launch
from ..session import Session
from ..tab import HISTORY, RUN_COMPARISON
from .reading import open_session, session_of


class Opener:
    def __init__(self, shell: Host) -> None:
        self.shell = shell

    def start(self) -> None:
        """If nothing that the command line named is of use, the app ends with the reasons as its result."""
        shell, launch = self.shell, self.shell.launch

        def again(preferred: Launch) -> None:
            shell.launch = preferred
            self.start()

        def failed(*errors: DstuneError) -> None:
            if not self._asks(errors, launch, again, lambda: shell.app.exit(list(errors))):
                shell.app.exit(list(errors))

        async def opened(session: Session) -> None:
            if launch.paths and (reasons := session.why_useless):
                failed(*reasons)
                return
            await self._adopt(launch, session, shell.tab_name, ())
            if not launch.paths:
                self.pick(adding=False)

        shell.loader.start(
            _reading(launch.paths),
            partial(open_session, launch, launch.job, None),
            opened,
            failed,
        )

    def pick(self, *, adding: bool) -> None:
        from ..file_picker import FilePicker  # The open and add commands.

        last = self.shell.launch.paths[-1] if self.shell.launch.paths and self.shell.launch.folder == Path() else Path()
        title = "Add a file or folder" if adding else "Open a file or folder"
        self.shell.app.push_screen(FilePicker(title, last, self.add if adding else self.open))

    def open(self, path: Path) -> None:
        """In place of all that is open. The options that named its jobs and links go with it, as does the demo."""
        options = (
            replace(self.shell.launch.options, jobs=(), rows=(), preferred=())
            if self.shell.launch.folder == Path()
            else Options()
        )
        self._load(Launch((path,), options), "stages", "")

    def add(self, path: Path) -> None:
        self._load(
            replace(self.shell.launch, paths=(*self.shell.launch.paths, path)),
            self.shell.tab_name,
            f"Added {path.name}",
        )

    def reload(self) -> None:
        self._load(self.shell.launch, self.shell.tab_name, "Reloaded")

    def review_patched(self, path: Path, set_aside: Callable[[], object]) -> None:
        """Opens the open job's patched export against what is open, which `set_aside` is told to keep."""
        shell, previous = self.shell, self.shell.session
        if not (previous and (entry := previous.entry)):
            return
        inputs = previous.workspace.inputs
        original = next(export.file for export in inputs.exports if entry in export.jobs)
        review = replace(shell.launch.review, against=Workspace(inputs, Options()), old_job=None, revision="")
        earlier = (*last.earlier, last) if (last := shell.launch.patched) else ()
        launch = replace(shell.launch, review=review, patched=ImportedCopy(path, original, entry.name, earlier))

        async def opened(session: Session) -> None:
            set_aside()
            await self._adopt(launch, session, "review", [str(problem) for problem in previous.problems])

        failed = partial(shell.fail, f"{path.name} could not be reviewed")
        shell.loader.start(_reading([path]), partial(session_of, inputs, launch, entry.name, None), opened, failed)

    def job_failed(self, job: str, tab: str, error: DstuneError) -> None:
        """A conflict is put to the user, and the job then opens."""
        if not self._asks([error], self.shell.launch, lambda launch: self._load(launch, tab, "Chosen", job)):
            self.shell.fail(f"{job} could not be read", error)

    def _asks(
        self,
        errors: Sequence[DstuneError],
        launch: Launch,
        again: Callable[[Launch], object],
        declined: Callable[[], object] | None = None,
    ) -> bool:
        """Whether one of the errors is a conflict that the user is now asked to settle."""
        conflict = next((each for each in errors if isinstance(each, ConflictError) and len(each.files) > 1), None)
        if conflict is None:
            return False

        def chosen(file: str) -> None:
            others = (each for each in launch.options.preferred if each not in conflict.files)
            again(replace(launch, options=replace(launch.options, preferred=(*others, file))))

        self.shell.app.push_screen(AskWhichFile(conflict, chosen, declined))
        return True

    def _load(self, launch: Launch, tab: str, done: str, job: str = "") -> None:
        shell, previous = self.shell, self.shell.session
        job = job or (previous.entry.name if done and previous and previous.entry else "")
        known = [str(problem) for problem in previous.problems] if done and previous else []

        def failed(*errors: DstuneError) -> None:
            if not self._asks(errors, launch, lambda preferred: self._load(preferred, tab, done, job)):
                shell.fail("Nothing was opened" if not done else "Nothing has changed", *errors)

        def is_no_better(session: Session, previous: Session) -> bool:
            return not session.holds_all_of(previous) or (
                launch is not self.shell.launch and not session.adds_to(previous)
            )

        async def opened(session: Session) -> None:
            news = [problem for problem in session.problems if str(problem) not in known]
            in_conflict = any(isinstance(problem, ConflictError) for problem in news)
            if launch.paths and (reasons := session.why_useless):
                failed(*reasons)
            elif in_conflict or (news and done and previous and is_no_better(session, previous)):
                failed(*news)
            else:
                await self._adopt(launch, session, tab, known)
                if done and previous and _gains_run_to_compare(previous, session):
                    shell.jump("run", RUN_COMPARISON)
                elif done and not news:
                    shell.notify(done)

        shell.loader.start(
            _reading(launch.paths),
            partial(open_session, launch, job, previous),
            opened,
            failed,
        )

    async def _adopt(self, launch: Launch, session: Session, tab: str, known: Sequence[str]) -> None:
        shell, workspace = self.shell, session.workspace
        old_warnings = shell.session.workspace.warnings if shell.session else []
        self.shell.launch = launch
        if tab == "stages" and not workspace.inputs.jobs:
            tab = "run" if workspace.inputs.runs else "config" if workspace.inputs.configs else tab
            tab = HISTORY if not workspace.inputs.runs and workspace.batches.outermost else tab
        await shell.adopt(session, tab)
        if warnings := [warning for warning in workspace.warnings if warning not in old_warnings]:
            shell.notify("\n".join(warnings[:3]), severity="warning", timeout=10)
        if problems := [problem for problem in session.problems if str(problem) not in known]:
            shell.fail("Some of the input could not be read", *problems)


def _gains_run_to_compare(before: Session, after: Session) -> bool:
    if not (before.analysis and after.analysis and after.analysis.is_parallel):
        return False
    job = after.analysis.job
    had, has = (sum(is_run_of(job, run) for run in each.workspace.inputs.runs) for each in (before, after))
    return has > max(had, 1)


def _reading(paths: Sequence[Path]) -> str:
    return f"Reading {listed((path.name or str(path) for path in paths), 3)}"
