"""Parallel jobs that a loop starts over and over."""

from dstune_tui.advice.checks.batches.scope import whole_sequence
from dstune_tui.advice.registry import PASSED, Hit, Limits, Verdict, hit
from dstune_tui.batch.activities import ActivityGraph
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.batch import LoopedJob
from dstune_tui.model.job import Stage
from dstune_tui.support.text import duration


@whole_sequence("job-in-loop")
def job_in_loop(prediction: Prediction, limits: Limits) -> Verdict:
    graph, looped = ActivityGraph(prediction.job), prediction.scenario.project.sequence.looped
    if not graph.loops:
        return None
    hits = [
        found
        for stage in graph.calls
        for job in looped.get(stage.name, ())
        if (found := _started_often(graph, stage, job, limits))
    ]
    return hits or PASSED


def _started_often(graph: ActivityGraph, stage: Stage, job: LoopedJob, limits: Limits) -> Hit | None:
    loops = [graph.job.stage_named[start] for start, body in graph.loops.items() if stage in body]
    # A lone log says nothing of how often the job runs.
    runs = _iterations(loops) or (job.runs if job.runs > 1 else None)
    if runs is not None and runs < limits["iterations"]:
        return None
    working = []
    if job.startup is not None and job.seconds:
        if job.startup <= limits["startup_share"] * job.seconds:
            return None
        case = "default"
        working.append(f"start-up takes {duration(job.startup)} of the {duration(job.seconds)} of a run (measured)")
        working += [f"× {runs:,} runs = {duration(job.startup * runs)} of start-up"] if runs else []
    elif job.seconds is not None:
        if job.seconds > limits["short_seconds"]:
            return None
        case = "short"
        working.append(f"a run usually takes {duration(job.seconds)} (measured)")
        working += [f"× {runs:,} runs = {duration(job.seconds * runs)}"] if runs else []
    else:
        case = "untimed"
    # Started once, it would pay for one start-up.
    saved = job.startup * (runs - 1) if job.startup and runs else 0
    return hit(case, at=stage, seconds_saved=saved, about=job.job, working=working, callee=job.job, loop=loops[-1])


def _iterations(loops: list[Stage]) -> int | None:
    product = 1
    for loop in loops:
        if loop.activity is None or loop.activity.iterations is None:
            return None
        product *= loop.activity.iterations
    return product
