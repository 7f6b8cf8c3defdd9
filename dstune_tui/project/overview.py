"""Checks a project in the background, for a view that fills in as the results come."""

from collections.abc import Mapping
from threading import Event, Thread

from dstune_tui.advice.results import JobResult
from dstune_tui.model.export import JobEntry
from dstune_tui.project.checking import ResultParts, check_jobs
from dstune_tui.project.loaded import LoadedProject
from dstune_tui.support.errors import DstuneError, InputError

Results = Mapping[JobEntry, JobResult | InputError]


class _CancelledError(Exception):
    pass


class Overview:
    def __init__(self, workspace: LoadedProject, earlier: Results) -> None:
        """The `earlier` results are shown until each is replaced."""
        self.workspace = workspace
        self.results = dict(earlier)
        self.share_done = 0.0
        # Why it ended before the last job.
        self.failure = ""
        self._circumstances = _circumstances(workspace)
        self._cancelled = Event()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def is_current(self) -> bool:
        """False once a fact has been given or a variable planned."""
        return self._circumstances == _circumstances(self.workspace)

    def has_ended(self, within: float = 0) -> bool:
        self._thread.join(within)
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self._cancelled.set()

    def _run(self) -> None:
        try:
            for place, (result, conflicts) in enumerate(check_jobs(self.workspace, ResultParts(), self._progress)):
                self.results[self.workspace.jobs[place]] = conflicts[0] if conflicts else result
        except _CancelledError:
            pass
        except DstuneError as error:
            self.failure = str(error)

    def _progress(self, done: int, total: int) -> None:
        if self._cancelled.is_set():
            raise _CancelledError
        self.share_done = done / total


def _circumstances(workspace: LoadedProject) -> object:
    return workspace.facts, dict(workspace.overrides), workspace.profile, list(workspace.rows)
