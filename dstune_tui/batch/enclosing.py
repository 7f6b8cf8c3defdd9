"""Tells the sequences from the jobs in a run history that does not say which is which."""

from bisect import bisect_left
from collections.abc import Container, Sequence
from operator import attrgetter

from dstune_tui.batch.history import History
from dstune_tui.model.history import JobRun

# A sequence starts and ends within this many seconds of its first and last job.
_MARGIN = 60
_RECENT_RUNS = 10
_MOST_RUNS = 0.8
# With fewer runs, a long job may enclose some short ones by chance.
_ENOUGH_RUNS = 3
_START = attrgetter("start")


def likely_sequences(history: History, designs: Container[str]) -> dict[str, set[str]]:
    """Each job with no design whose runs nearly always enclose those of others, with those others."""
    recent = {job: history.runs_of(job)[-_RECENT_RUNS:] for job in history.jobs}
    in_order = sorted((run for runs in recent.values() for run in runs), key=_START)
    found = {}
    for job in (job for job in recent if job not in designs):
        runs = [run for run in recent[job] if run.ending != "failed"] or recent[job]
        enclosing = [inside for run in runs if (inside := _enclosed(run, in_order))]
        jobs = {run.job for inside in enclosing for run in inside}
        if len(enclosing) >= _MOST_RUNS * len(runs) and (len(runs) >= _ENOUGH_RUNS or len(jobs) == len(recent) - 1):
            found[job] = jobs
    return found


def _enclosed(outer: JobRun, in_order: Sequence[JobRun]) -> list[JobRun]:
    """The runs that start during it; none, unless it opens with the first and closes with the last."""
    inside: list[JobRun] = []
    for place in range(bisect_left(in_order, outer.start, key=_START), len(in_order)):
        if (run := in_order[place]).start >= outer.end:
            break
        # Its own sequence may have started in the same second.
        if run.job == outer.job or (run.start == outer.start and run.end > outer.end):
            continue
        if run.end > outer.end or (not inside and run.start - outer.start > _MARGIN):
            return []
        inside.append(run)
    return inside if len(inside) > 1 and outer.end - max(run.end for run in inside) <= _MARGIN else []
