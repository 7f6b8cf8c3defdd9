"""Checks every selected job, on all cores."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import asdict, replace

from dstune_tui.advice.analysis import analyze
from dstune_tui.advice.results import JobResult, job_result
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.export import Progress, no_progress
from dstune_tui.model.job import Job
from dstune_tui.project.loaded import LoadedProject
from dstune_tui.project.rows import RowsOption, nearest_links, refuse_unused_rows
from dstune_tui.project.tasks import JobTask, on_each_job
from dstune_tui.support.errors import ConflictError, InputError

# Linking parses the jobs, and takes about this share of the time.
_LINKING_SHARE = 0.6
_STEPS = 1000


class ResultParts(Struct, frozen=True):
    """What a result holds besides the findings that are shown. Each costs time."""

    housekeeping: bool = False
    drawings: bool = False
    fingerprints: bool = False
    folded_fixes: bool = True


class _Checked(Struct, frozen=True):
    result: JobResult
    nearest_links: dict[RowsOption, str]
    conflicts: list[ConflictError]


def check_jobs(
    workspace: LoadedProject, wanted: ResultParts, progress: Progress = no_progress
) -> Iterator[tuple[JobResult | InputError, Sequence[ConflictError]]]:
    """One for each of `workspace.jobs`, in order. A damaged job gives its error, and the others are still checked.

    With it come any conflicts between configuration or variable files, without which the job was checked.
    """
    entries, rows, damaged = workspace.jobs, list(workspace.rows), False
    links = []
    linking = int(_STEPS * _LINKING_SHARE)
    with workspace.workers(keep_jobs=True) as workers:
        linked = workspace.link(lambda done, total: progress(linking * done // max(total, 1), _STEPS), workers)
        results = on_each_job(workers, partial(_check, wanted), [linked.task(entry) for entry in entries])
        for done, checked in enumerate(results, 1):
            progress(linking + (_STEPS - linking) * done // len(entries), _STEPS)
            if isinstance(checked, InputError):
                damaged = True
                yield checked, ()
            else:
                links.append((checked.result.name, checked.nearest_links))
                role = workspace.batches.batch_role(checked.result.name)
                yield replace(checked.result, batch_role=role), checked.conflicts
    if not damaged:
        refuse_unused_rows(rows, links)


def _check(
    wanted: ResultParts, workspace: LoadedProject, task: JobTask, job: Job, earlier: Prediction | None
) -> _Checked:
    scenario, conflicts = workspace.best_scenario(job, task.project)
    analysis = analyze(scenario, earlier)
    return _Checked(job_result(analysis, **asdict(wanted)), nearest_links(workspace.rows, analysis.job), conflicts)
