"""What a job's analysis needs of its batches: for a sequence, the jobs under it; for a job, when its readers run."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from statistics import median

from msgspec.structs import replace

from dstune_tui.batch.activities import callee_of
from dstune_tui.batch.batches import Batches
from dstune_tui.batch.calls import CallGraph
from dstune_tui.batch.history import History, logged_run
from dstune_tui.model.batch import LoopedJob, SequenceFacts
from dstune_tui.model.export import JobEntry
from dstune_tui.model.inputs import Inputs
from dstune_tui.model.job import Job
from dstune_tui.model.project import Project, Readers
from dstune_tui.model.run import Run
from dstune_tui.project.batches.footprints import Footprints
from dstune_tui.project.linking import LinkedJobs
from dstune_tui.readers.passwords import PasswordUses
from dstune_tui.support.errors import InputError


def batches_of(inputs: Inputs, linked: LinkedJobs | None = None) -> Batches:
    """Reads the sequences, and no other job."""
    types = {entry.name: entry.type for entry in inputs.jobs}
    runs = chain(inputs.history.runs, filter(None, map(logged_run, inputs.runs)))
    calls = CallGraph(_sequences(inputs.jobs, linked or LinkedJobs()), types, PasswordUses(inputs).arguments)
    return Batches(calls, History(runs, [*types, *calls.missing], inputs.history.ambiguous))


def _sequences(entries: Iterable[JobEntry], linked: LinkedJobs) -> Iterator[Job]:
    for entry in entries:
        try:
            yield from [linked.job(entry)] if entry.type == "sequence" else ()
        except InputError:
            # Whatever goes on to analyse it reports the damage.
            continue


class BatchFacts:
    def __init__(self, batches: Batches, linked: LinkedJobs, logs: Sequence[Run]) -> None:
        self._batches, self._linked, self._logs = batches, linked, logs

    def added_to(self, project: Project, job: str) -> Project:
        calls = self._batches.calls
        if job in calls.sequences:
            return replace(project, sequence=self._of_sequence(job))
        if job not in calls.callers or not (project.target_uses or project.earlier_work):
            return project

        def in_order(readers: Readers) -> Readers:
            """One that runs first reads what an earlier run left, so the store has to last."""
            return (
                replace(readers, kind="part") if any(calls.runs_before(each, job) for each in readers.jobs) else readers
            )

        return replace(
            project,
            target_uses={
                end: replace(use, readers=tuple(map(in_order, use.readers))) for end, use in project.target_uses.items()
            },
            earlier_work={
                end: tuple(work for work in works if not calls.runs_before(job, work.job))
                for end, works in project.earlier_work.items()
            },
        )

    def _of_sequence(self, name: str) -> SequenceFacts:
        batches, graph = self._batches, self._batches.calls.sequences[name]
        timelines = [batch.schedule.timeline for batch in batches.holding(name) if batches.history.jobs]
        trend = batches.trend(name) if batches.history.jobs else None
        return SequenceFacts(
            self._footprints.of_activities(name),
            {stage.name: tuple(self._looped(callee_of(stage))) for stage in graph.calls if stage.name in graph.loop_of},
            max((each for each in timelines if each.is_measured), key=lambda each: each.seconds, default=None),
            trend.usual if trend else None,
        )

    def _looped(self, callee: str) -> Iterator[LoopedJob]:
        calls = self._batches.calls
        for job in (job for job in (callee, *calls.under(callee)) if calls.types.get(job) == "parallel"):
            trend, runs = self._batches.trend(job), self._batches.runs_in_batch(job)
            logs = [run for run in self._logs if run.job == job and run.startup is not None and not run.is_cut_off]
            wholes = [run.elapsed or (run.startup or 0) + run.production for run in logs if run.production is not None]
            if wholes:
                yield LoopedJob(job, median(wholes), median(run.startup or 0 for run in logs), runs)
            else:
                yield LoopedJob(job, trend.usual if trend else None, None, runs)

    @cached_property
    def _footprints(self) -> Footprints:
        sequences = {summary.name: summary for summary in reversed(self._linked.sequences.values())}
        return Footprints(self._batches.calls, self._linked.index, sequences)
