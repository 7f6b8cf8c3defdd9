"""The batches of a project: each outermost sequence, with its runs."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from dstune_tui.batch.calls import CallGraph
from dstune_tui.batch.enclosing import likely_sequences
from dstune_tui.batch.history import History
from dstune_tui.batch.nights import latest_whole, pieced_together, restarts
from dstune_tui.batch.planned import planned_timeline
from dstune_tui.batch.timeline import measured_timeline
from dstune_tui.batch.trends import Trend, trend_of
from dstune_tui.batch.what_if import Schedule
from dstune_tui.model.batch import BatchRole, Timeline
from dstune_tui.model.history import JobRun

# Stands for the sequence where a scheduler runs the jobs.
ALL_RUNS = "(all runs)"
_DAY = 24 * 3600


class Batch:
    def __init__(self, name: str, jobs: Sequence[str], calls: CallGraph, history: History) -> None:
        self.name = name
        # All that it runs, nested sequences included.
        self.jobs = jobs
        self._calls, self._history = calls, history

    @property
    def has_design(self) -> bool:
        return self.name in self._calls.sequences

    @cached_property
    def planned(self) -> Timeline:
        return planned_timeline(self._calls, self.name)

    @cached_property
    def runs(self) -> list[JobRun]:
        """Oldest first. A scheduler's export may list only the jobs."""
        if own := self._history.runs_of(self.name):
            return own
        counts = Counter(span.run.job for span in self.planned.spans)
        looped = {span.run.job for span in self.planned.spans if span.is_in_loop}
        opening = [span.run.job for span in self.planned.spans if not span.run.start and span.run.job not in looped]
        own_sequences = {self.name, *self.jobs}
        shared = {job for job in self.jobs if not own_sequences.issuperset(self._calls.callers.get(job, ()))}
        return pieced_together(self._history, self.name, self.jobs, {job: counts[job] for job in opening}, shared)

    @cached_property
    def _restarts(self) -> dict[JobRun, JobRun]:
        return restarts(self._history, self.runs, self.jobs)

    @cached_property
    def _from_the_start(self) -> list[JobRun]:
        """A restart does only part of the work, so its time does not count."""
        return [run for run in self.runs if run not in self._restarts]

    @cached_property
    def trend(self) -> Trend | None:
        return trend_of(self._from_the_start) or trend_of(self.runs)

    @cached_property
    def shown_run(self) -> JobRun | None:
        """If no run went through at once, the last that a restart finished, from its first attempt."""
        if not self.runs:
            return None
        run = latest_whole(self._history, self._from_the_start, self.jobs)
        if run.ending == "failed" and self._restarts:
            last, first = list(self._restarts.items())[-1]
            return replace(last, start=first.start, seconds=last.end - first.start)
        return run

    @cached_property
    def schedule(self) -> Schedule:
        """Of the run that is shown by default or, with no run of any job, of the design."""
        return self.schedule_of(self.shown_run)

    def schedule_of(self, run: JobRun | None) -> Schedule:
        if run is None:
            return Schedule(self.planned)
        members = self.jobs if self.has_design else self._history.callees.get(self.name, self.jobs)
        timeline = measured_timeline(self._calls, self._history, run, members)
        return Schedule(timeline if timeline.spans or not self.has_design else self.planned)


class Batches:
    def __init__(self, calls: CallGraph, history: History) -> None:
        self.calls, self.history = calls, history
        self._batches: dict[str, Batch] = {}
        self._trends: dict[str, Trend | None] = {}

    @cached_property
    def outermost(self) -> list[Batch]:
        """Those with a design, then those that only a log or a CSV records."""
        callees = {job for jobs in self.history.callees.values() for job in jobs}
        logged = [name for name in self.history.callees if name not in callees and name not in self.calls.callers]
        names = dict.fromkeys((*self.calls.roots, *logged))
        return [self.named(name) for name in names] or self._scheduled()

    @cached_property
    def all_runs(self) -> Batch:
        """Every job in the history, as if one sequence ran them."""
        return Batch(ALL_RUNS, self.history.jobs, self.calls, self.history)

    def is_sequence(self, name: str) -> bool:
        return name in self.calls.sequences or name in self.history.callees

    def named(self, name: str) -> Batch:
        if name not in self._batches:
            jobs = self.calls.under(name) if name in self.calls.sequences else self._logged_under(name)
            self._batches[name] = Batch(name, jobs, self.calls, self.history)
        return self._batches[name]

    def holding(self, job: str) -> list[Batch]:
        """The outermost batches that run a job or a sequence."""
        return self._holders.get(job, [])

    def run_by(self, job: str) -> list[str]:
        return self.calls.callers.get(job) or self._logged_callers.get(job, [])

    def trend(self, job: str) -> Trend | None:
        if job not in self._trends:
            self._trends[job] = self.named(job).trend if self.is_sequence(job) else trend_of(self.history.runs_of(job))
        return self._trends[job]

    def batch_role(self, job: str) -> BatchRole:
        trend, run_by = self.trend(job), tuple(self.run_by(job))
        runs, critical = self._in_shown_runs
        is_uncalled = bool(self.calls.sequences) and not run_by and not self.is_sequence(job)
        return BatchRole(trend.usual * max(runs[job], 1) if trend else None, job in critical, run_by, is_uncalled)

    def runs_in_batch(self, job: str) -> int:
        return self._in_shown_runs[0][job]

    @cached_property
    def _in_shown_runs(self) -> tuple[Counter[str], set[str]]:
        """How often each job runs in one run of a batch, and the jobs that are on a measured critical path."""
        runs: Counter[str] = Counter()
        critical: set[str] = set()
        for batch in self.outermost if self.history.jobs else ():
            if (schedule := batch.schedule).timeline.is_measured:
                runs |= Counter(span.run.job for span in schedule.timeline.spans)
                # Nothing shows that a scheduler's jobs wait for each other.
                critical |= schedule.critical_seconds.keys() if batch.name != ALL_RUNS else set()
        return runs, critical

    @cached_property
    def _holders(self) -> dict[str, list[Batch]]:
        found: dict[str, list[Batch]] = {}
        for batch in self.outermost:
            for job in (batch.name, *batch.jobs):
                found.setdefault(job, []).append(batch)
        return found

    @cached_property
    def _logged_callers(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for caller, jobs in self.history.callees.items():
            for job in jobs:
                found.setdefault(job, []).append(caller)
        return found

    def _logged_under(self, name: str) -> list[str]:
        found, seen = [name], {name}
        for sequence in found:
            callees = [job for job in self.history.callees.get(sequence, ()) if job not in seen]
            found += [job for job in callees if self.history.runs_of(job)[0].job]
            seen.update(callees)
        return found[1:]

    def _scheduled(self) -> list[Batch]:
        """With no sequence at all, the runs of one night are the batch."""
        if len(self.history.jobs) < 2:
            return []
        sequences = self.likely_sequences
        jobs = [job for job in self.history.jobs if job not in sequences] or self.history.jobs
        # A job that was retired, or run by hand some time ago, is no part of today's batch.
        latest = {job: self.history.runs_of(job)[-1].start for job in jobs}
        since = max(latest.values()) - _DAY
        current = [job for job in jobs if latest[job] >= since]
        over_all = [name for name, enclosed in sequences.items() if enclosed.issuperset(current)]
        name = max(over_all, key=lambda name: len(sequences[name]), default=ALL_RUNS)
        return [Batch(name, jobs, self.calls, self.history)]

    @cached_property
    def likely_sequences(self) -> dict[str, set[str]]:
        """By their times alone, where no design and no log names a sequence."""
        is_told = self.calls.sequences or self.history.callees
        return {} if is_told else likely_sequences(self.history, self.calls.types)
