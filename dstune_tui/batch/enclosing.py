"""Tells the sequences from the jobs in a run history that does not say which is which."""

from bisect import bisect_left, bisect_right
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
# A slow job may have a short one at either end, such as an audit. Jobs run for this share of a sequence's time.
_LEAST_FILLED = 0.5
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
    """The runs that start during it; none, unless it opens with the first, closes with the last, and they fill it."""
    after = bisect_right(in_order, outer.start, key=_START)
    later = []
    for place in range(after, bisect_left(in_order, outer.end, key=_START)):
        if (run := in_order[place]).job != outer.job:
            if run.end > outer.end:
                return []
            later.append(run)
    # Jobs that a scheduler starts at once may also end together, so one that started with it proves nothing.
    if not any(outer.end - run.end <= _MARGIN for run in later):
        return []
    # Its own sequence may have started in the same second.
    with_it = in_order[bisect_left(in_order, outer.start, key=_START) : after]
    inside = [*(run for run in with_it if run.job != outer.job and run.end < outer.end), *later]
    opens = len(inside) > 1 and inside[0].start - outer.start <= _MARGIN
    return inside if opens and _busy_seconds(inside) >= _LEAST_FILLED * outer.seconds else []


def _busy_seconds(in_order: Sequence[JobRun]) -> float:
    """For how long at least one of them ran."""
    seconds, end = 0.0, in_order[0].start
    for run in in_order:
        seconds += max(run.end - max(run.start, end), 0)
        end = max(end, run.end)
    return seconds
