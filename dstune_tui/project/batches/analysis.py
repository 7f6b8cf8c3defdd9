"""Analyses the jobs of some batches, on all cores: their findings, and what each asks of the host."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.advice.analysis import analyze
from dstune_tui.advice.results import JobResult, job_result
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.export import Progress, no_progress
from dstune_tui.model.job import Job
from dstune_tui.project.batches.load import Demand, demand_of
from dstune_tui.project.loaded import LoadedProject
from dstune_tui.project.rows import RowsOption, nearest_links
from dstune_tui.project.tasks import JobTask, on_each_job
from dstune_tui.support.errors import ConflictError, InputError


class BatchAnalysis(Struct):
    # All by job.
    results: dict[str, JobResult] = {}
    demands: dict[str, Demand] = {}
    # Under --set, --unset and the profile. Empty if nothing is planned.
    planned: dict[str, Demand] = {}
    failures: list[InputError] = []
    # Files that disagree on a job's configuration or variables. It is analysed without them.
    conflicts: list[ConflictError] = []
    # Each job's name, with its nearest link to each of --rows.
    links: list[tuple[str, dict[RowsOption, str]]] = []


class _JobAnalysis(Struct):
    result: JobResult
    links: dict[RowsOption, str]
    conflicts: list[ConflictError]
    demand: Demand = {}
    planned: Demand = {}


def analyse_batch_jobs(
    project: LoadedProject, names: Collection[str], progress: Progress = no_progress
) -> BatchAnalysis:
    entries = list({entry.name: entry for entry in reversed(project.inputs.jobs) if entry.name in names}.values())[::-1]
    analysed = BatchAnalysis()
    with project.workers(keep_jobs=True) as workers:
        linked = project.link(progress, workers)
        found = on_each_job(workers, _analyse_job, [linked.task(entry) for entry in entries])
        for done, (entry, each) in enumerate(zip(entries, found, strict=True), 1):
            progress(done, len(entries))
            if isinstance(each, InputError):
                analysed.failures.append(each)
                continue
            analysed.results[entry.name] = replace(each.result, batch_role=project.batches.batch_role(entry.name))
            analysed.conflicts += each.conflicts
            analysed.links.append((entry.name, each.links))
            for kept, demand in (analysed.demands, each.demand), (analysed.planned, each.planned):
                if demand:
                    kept[entry.name] = demand
    return analysed


def _analyse_job(project: LoadedProject, task: JobTask, job: Job, earlier: Prediction | None) -> _JobAnalysis:
    scenario, conflicts = project.best_scenario(job, task.project)
    analysis = analyze(scenario, earlier)
    found = _JobAnalysis(job_result(analysis, fingerprints=False), nearest_links(project.rows, analysis.job), conflicts)
    if not analysis.is_parallel:
        return found
    if not (project.overrides or project.profile.nodes):
        return replace(found, demand=demand_of(analysis))
    return replace(found, demand=demand_of(Prediction(project.unplanned(scenario))), planned=demand_of(analysis))
