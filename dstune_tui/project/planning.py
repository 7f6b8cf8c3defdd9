"""Tunes every selected job, or previews one plan on each, on all cores."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.export import JobEntry, Progress, no_progress
from dstune_tui.model.job import Job
from dstune_tui.planner.planning import Planner
from dstune_tui.project.loaded import LoadedProject
from dstune_tui.project.rows import RowsOption, nearest_links, refuse_unused_rows
from dstune_tui.project.tasks import JobTask, on_each_job
from dstune_tui.support.errors import InputError

T = TypeVar("T")


def plan_jobs(
    workspace: LoadedProject, work: Callable[[Planner], T], progress: Progress = no_progress
) -> Iterator[tuple[JobEntry, T | InputError]]:
    """For each selected parallel job, in order. `work` and its results must be picklable."""
    entries = [entry for entry in workspace.jobs if entry.type == "parallel"]
    rows, links, damaged = list(workspace.rows), [], False
    with workspace.workers(keep_jobs=True) as workers:
        linked = workspace.link(no_progress, workers)
        results = on_each_job(workers, partial(_plan, work), [linked.task(entry) for entry in entries])
        for done, (entry, result) in enumerate(zip(entries, results, strict=True), 1):
            progress(done, len(entries))
            if isinstance(result, InputError):
                damaged = True
                yield entry, result
            else:
                links.append((entry.name, result[1]))
                yield entry, result[0]
    if not damaged:
        refuse_unused_rows(rows, links)


def _plan(
    work: Callable[[Planner], T], workspace: LoadedProject, task: JobTask, job: Job, earlier: Prediction | None
) -> tuple[T, dict[RowsOption, str]]:
    planner = Planner(workspace.unplanned(workspace.scenario(job, task.project)), earlier)
    return work(planner), nearest_links(workspace.rows, planner.today.job)
