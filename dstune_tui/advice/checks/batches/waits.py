"""Jobs that wait for others with which they share nothing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from dstune_tui.advice.checks.batches.scope import whole_sequence
from dstune_tui.advice.registry import PASSED, Hit, Limits, Unchecked, Verdict, hit
from dstune_tui.batch.activities import ActivityGraph, callee_of
from dstune_tui.batch.series import Series
from dstune_tui.batch.what_if import Unlinking, critical_activities, seconds_unlinked
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.batch import Timeline
from dstune_tui.model.history import day
from dstune_tui.model.job import Stage
from dstune_tui.support.text import duration, listed

_MULTIPLE_INSTANCES = " A job that then runs beside itself needs Allow multiple instances, and an invocation id."


@whole_sequence("needless-wait")
def needless_wait(prediction: Prediction, limits: Limits) -> Verdict:
    graph, facts = ActivityGraph(prediction.job), prediction.scenario.project.sequence
    if facts.is_pending:
        return Unchecked("the other jobs have not been read")
    series = Series(graph, facts.footprints)
    judge = _WaitJudge(series, prediction.job.name, facts.timeline, limits)
    chains = series.chains()
    hits = [found for chain in chains for found in judge.chain(chain)]
    hits += [found for stage in graph.calls if (found := judge.sequencer(stage))]
    if hits or not chains:
        return hits or PASSED
    return Unchecked("the jobs that it runs are not all among the inputs")


class _WaitJudge:
    def __init__(self, series: Series, sequence: str, timeline: Timeline | None, limits: Limits) -> None:
        self.series, self.sequence, self.timeline, self.limits = series, sequence, timeline, limits
        self._critical = critical_activities(timeline, sequence) if timeline else set()

    def chain(self, chain: list[Stage]) -> Iterator[Hit]:
        """One job of which not all is known does not hide what is known of its neighbours."""
        if known := [part for part in self._known_parts(chain) if len(part) > 1]:
            yield from map(self._known, known)
            return
        footprints = [self.series.footprint(stage) for stage in chain]
        missing = [name for each in footprints for name in each.missing]
        doubts = [doubt for each in footprints for doubt in each.doubts]
        doubts += [doubt for stage in chain[1:] for doubt in self.series.awaited[stage].doubts]
        if missing and len(chain) >= self.limits["many_jobs"]:
            yield self._hit("missing", chain, missing=list(dict.fromkeys(missing)))
        elif not missing:
            yield self._hit("unknown", chain, doubts=_first_few(list(dict.fromkeys(doubts))))

    def _known_parts(self, chain: list[Stage]) -> list[list[Stage]]:
        parts: list[list[Stage]] = [[]]
        for stage in chain:
            if parts[-1] and (self.series.awaited[stage].doubts or not self.series.is_known(stage)):
                parts.append([])
            if self.series.is_known(stage):
                parts[-1].append(stage)
        return parts

    def _known(self, chain: list[Stage]) -> Hit:
        saved = self._saved(_unlinked(chain))
        if saved is None:
            return self._hit("many" if len(chain) >= self.limits["many_jobs"] else "default", chain)
        return self._hit("measured" if self._matters(saved) else "little", chain)

    def sequencer(self, stage: Stage) -> Hit | None:
        """Only with times: most jobs behind a sequencer need just a few of those before it, and that costs nothing."""
        if stage.name not in self._critical or not (dropped := self.series.unneeded(stage)):
            return None
        kept = [job for job in self.series.awaited[stage].jobs if job not in dropped]
        saved = self._saved([Unlinking(stage.name, _names(dropped), _names(kept))])
        if saved is None or not self._matters(saved):
            return None
        return hit(
            "sequencer",
            at=stage,
            seconds_saved=saved,
            working=self._working(saved),
            callee=callee_of(stage),
            jobs=[callee_of(job) for job in dropped],
            dropped=dropped,
            kept=f"for {listed(_names(kept))} and " if kept else "",
        )

    def _hit(self, case: str, chain: list[Stage], **values: Any) -> Hit:
        saved, jobs = self._saved(_unlinked(chain)), [callee_of(stage) for stage in chain]
        return hit(
            case,
            at=chain[1],
            seconds_saved=saved or 0,
            working=[] if saved is None else self._working(saved),
            jobs=listed(jobs if len(set(jobs)) == len(jobs) else _names(chain), 10),
            first=chain[0],
            others=chain[1:],
            instances=_MULTIPLE_INSTANCES if len(set(jobs)) < len(jobs) else "",
            **values,
        )

    def _saved(self, changes: Sequence[Unlinking]) -> float | None:
        if self.timeline is None or (self.sequence, changes[0].activity) not in self.timeline.activities:
            return None
        if self._critical.isdisjoint(change.activity for change in changes):
            return 0
        seconds = seconds_unlinked(self.timeline, self.sequence, changes)
        return None if seconds is None else max(self.timeline.seconds - seconds, 0)

    def _matters(self, saved: float) -> bool:
        return self.timeline is not None and saved >= max(self.limits["share"] * self.timeline.seconds, 1)

    def _working(self, saved: float) -> list[str]:
        """Times stay out of the message, so that a waiver outlasts tonight's run."""
        assert self.timeline
        run, seconds = f"{self.timeline.batch} on {day(self.timeline.start)}", self.timeline.seconds
        if not saved:
            return [f"{run} took {duration(seconds)}, and would have ended no sooner: other jobs took longer"]
        return [
            f"{run} took {duration(seconds)}; without this wait, {duration(seconds - saved)} at best",
            f"saves at most {duration(saved)}: a bound from measured times, which assumes that the host has room",
        ]


def _first_few(doubts: list[str]) -> str:
    return "; ".join([*doubts[:2], f"and {len(doubts) - 2:,} more"] if len(doubts) > 3 else doubts)


def _unlinked(chain: Sequence[Stage]) -> list[Unlinking]:
    return [Unlinking(later.name, (earlier.name,)) for earlier, later in pairwise(chain)]


def _names(stages: Sequence[Stage]) -> tuple[str, ...]:
    return tuple(stage.name for stage in stages)
