"""Gathers the runs from every file that records them."""

from dstune_tui.model.export import Progress
from dstune_tui.model.history import JobRun, RunHistory
from dstune_tui.model.run import Run
from dstune_tui.readers.files.recognise import HEAD_BYTES, head_text, whole_text
from dstune_tui.readers.files.source import Source
from dstune_tui.readers.gathering import FoundFile, Gathered, Reader
from dstune_tui.readers.history.cloud_runs import read_cloud_runs
from dstune_tui.readers.history.headers import find_columns
from dstune_tui.readers.history.recognise import is_cloud_runs, is_pasted_summary
from dstune_tui.readers.history.run_table import read_run_table
from dstune_tui.readers.history.sequence_log import read_pasted_summary, read_sequence_log
from dstune_tui.readers.logs.combine import combine_runs
from dstune_tui.readers.logs.runs import read_runs
from dstune_tui.support.errors import InputError
from dstune_tui.support.files import MAX_SMALL_FILE


class RunReader(Reader):
    def __init__(self, gathered: Gathered) -> None:
        super().__init__(gathered)
        self._measured: list[Run] = []
        self._runs: list[JobRun] = []
        self._ambiguous: list[str] = []
        self._files: list[str] = []

    def add(self, file: FoundFile) -> None:
        read = self._add_log if file.kind == "log" else self._add_history
        self._measured += read(file.source, file.progress)

    def finish(self) -> None:
        self.gathered.runs = combine_runs(self._measured)
        self.gathered.history = RunHistory(self._runs, tuple(self._ambiguous), tuple(self._files))

    def _add_history(self, source: Source, progress: Progress) -> list[Run]:
        """Reads a CSV, a pasted summary or Cloud Pak's JSON, and gives the runs whose stages were measured."""
        self._files.append(source.name)
        head = head_text(source.read(0, HEAD_BYTES), source.name)
        if is_pasted_summary(head):
            self._runs += read_pasted_summary(whole_text(source, MAX_SMALL_FILE), source.name)
            return []
        if not is_cloud_runs(head) and (columns := find_columns(head)):
            self._runs += read_run_table(source, columns, progress)
            return []
        timed, measured = read_cloud_runs(source)
        self._runs += timed
        return measured

    def _add_log(self, source: Source, progress: Progress) -> tuple[Run, ...]:
        """Takes what a sequence's log says of its jobs, and gives the log's own runs."""
        try:
            runs = read_runs(source, progress)
        except InputError:
            # The summary entry, copied by itself, tells of the sequence's jobs and is no run of its own.
            if self._add_sequence_log(source):
                return ()
            raise
        if any(run.logged and not run.is_parallel for run in runs):
            self._add_sequence_log(source)
        return runs

    def _add_sequence_log(self, source: Source) -> bool:
        found = read_sequence_log(source)
        self._runs += found.runs
        self._ambiguous += found.ambiguous
        self._files += [source.name] if found.runs else []
        return bool(found.runs)
