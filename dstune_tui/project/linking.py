"""One pass over all jobs, which parses each of them once and links them."""

import pickle
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from dstune_tui.engine.prediction import Prediction
from dstune_tui.engine.scenario import Scenario
from dstune_tui.model.export import JobEntry, Progress, no_progress
from dstune_tui.model.job import Job
from dstune_tui.model.project import Project
from dstune_tui.project.batches.sequences import (
    Invocation,
    SequenceSummary,
    invocations_of_jobs,
    summarise_sequence,
)
from dstune_tui.project.dependencies.index import ProjectIndex
from dstune_tui.project.dependencies.summary import JobSummary, summarise
from dstune_tui.project.tasks import JobKeeper, JobTask, job_of, on_each_job
from dstune_tui.support.errors import InputError
from dstune_tui.support.workers import Workers

# A job that no worker keeps is pickled, at a fifteenth of its exported size. Past this many bytes it is parsed again.
MAX_PICKLED_BYTES = 96 * 2**20
# Partitioning, order, lookups and tests are followed through this many jobs that only pass them on.
MAX_CHAIN = 6

# A parsed job's file, line and name, by which its entry is found.
JobKey = tuple[str, int, str]
# With the job itself, pickled, unless its worker keeps it or it came pickled.
_Summarised = tuple[JobKey, bytes, JobSummary | SequenceSummary]


class ScenarioSource(JobKeeper, Protocol):
    def scenario(self, job: Job, project: Project | None = None, *, strict: bool = True) -> Scenario: ...


S = TypeVar("S", bound=ScenarioSource)


class LinkedJobs:
    def __init__(self, entries: Sequence[JobEntry] = ()) -> None:
        self.index = ProjectIndex({}, {})
        self.sequences: dict[JobEntry, SequenceSummary] = {}
        # Jobs that could not be read, so that their files and tables are unknown.
        self.failures: dict[JobEntry, InputError] = {}
        # Adds the batch facts of the job of this name.
        self.with_batches: Callable[[Project, str], Project] = lambda project, _: project
        self._numbers = {entry: number for number, entry in enumerate(entries)}
        self._entries: dict[JobKey, JobEntry] = {}
        self._named: dict[str, JobEntry] = {}
        self._designs: dict[JobEntry, bytes] = {}
        self._pickled_bytes = 0

    def project_of(self, job: Job) -> Project:
        """An earlier version of a job is linked as today's job of that name is."""
        entry = self._entries.get((job.file, job.line, job.name)) or self._named.get(job.name)
        return self.with_batches(self.index.project_of(entry), entry.name) if entry else Project()

    def task(self, entry: JobEntry, invocations: Sequence[Invocation] = ()) -> JobTask:
        design = self._designs.get(entry, entry.load)
        project = self.with_batches(self.index.project_of(entry), entry.name)
        return JobTask(self._numbers.get(entry, -1), entry.name, entry.file, entry.size, design, project, invocations)

    def job(self, entry: JobEntry) -> Job:
        """As `entry.load()`, which it spares where the job was pickled."""
        return job_of(self._designs.get(entry, entry.load))

    def keep(self, entry: JobEntry, key: JobKey, design: bytes) -> None:
        self._entries[key] = entry
        self._named.setdefault(entry.name, entry)
        if design and self._pickled_bytes < MAX_PICKLED_BYTES:
            self._designs[entry] = design
            self._pickled_bytes += len(design)


def link_jobs(
    entries: Sequence[JobEntry],
    workers: Workers[S],
    progress: Progress = no_progress,
) -> LinkedJobs:
    """Sequences come first, since the values that they pass decide which files the other jobs read and write."""
    linked = LinkedJobs(entries)
    invocations: dict[str, list[Invocation]] = {}
    summaries: dict[JobEntry, JobSummary] = {}
    total, done = sum(entry.size for entry in entries), 0

    def visit(chosen: list[JobEntry]) -> None:
        nonlocal done
        tasks = [linked.task(entry, invocations.get(entry.name, ())) for entry in chosen]
        for entry, result in zip(chosen, on_each_job(workers, _summarise, tasks), strict=True):
            done = min(done + entry.size, total)
            progress(done, total)
            if isinstance(result, InputError):
                linked.failures[entry] = result
                continue
            key, design, summary = result
            linked.keep(entry, key, design)
            if isinstance(summary, SequenceSummary):
                linked.sequences[entry] = summary
            else:
                summaries[entry] = summary

    visit([entry for entry in entries if entry.type == "sequence"])
    invocations = invocations_of_jobs(list(linked.sequences.values()))
    linked.index = ProjectIndex({}, invocations)
    pending = [entry for entry in entries if entry.type != "sequence"]
    received: dict[JobEntry, object] = {}
    for _ in range(MAX_CHAIN + 1):
        before = dict(summaries)
        visit(pending)
        if summaries == before:
            break
        commands = [text for sequence in linked.sequences.values() for text in sequence.commands]
        index = linked.index = ProjectIndex(dict(summaries), invocations, None if linked.failures else commands)
        now = {entry: index.received_by(job) for entry, job in summaries.items() if index.hands_on(job)}
        pending = [entry for entry, facts in now.items() if facts != received.get(entry, ({}, {}))]
        received = dict(now)
    return linked


def _summarise(site: ScenarioSource, task: JobTask, job: Job, earlier: Prediction | None) -> _Summarised:
    key = job.file, job.line, job.name
    prediction = Prediction(site.scenario(job, task.project, strict=False), earlier)
    if job.type == "sequence":
        # The first process needs every sequence, for the graph of calls.
        return key, pickle.dumps(job), summarise_sequence(prediction)
    summary = summarise(prediction, task.invocations)
    is_held = site.kept.keep(task.number, task.size, prediction) or isinstance(task.design, bytes)
    return key, b"" if is_held else pickle.dumps(job), summary
