"""What a change of design does: the difference between two analyses."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.advice.analysis import Analysis, analyze
from dstune_tui.advice.records import FindingRecord
from dstune_tui.advice.results import JobResult, job_result
from dstune_tui.diff.matching import Matching
from dstune_tui.diff.recognition import Identity, identity, recognise
from dstune_tui.engine.flow.layout import Certainty
from dstune_tui.engine.score.rows import Amount
from dstune_tui.engine.score.saving import Saving, saving_of_version
from dstune_tui.engine.score.work import WorkTotals
from dstune_tui.model.columns import key_names

Place = tuple[str | None, str | None]


class RowOperation(Struct, frozen=True):
    """A costly step that the engine performs on rows, such as a sort or a repartitioning."""

    kind: Literal["sort", "partitioner", "buffer"]
    stage: str | None
    link: str | None
    # The keys, the method or the reason.
    detail: str
    # The engine adds it; the design does not ask for it.
    inserted: bool
    certainty: Certainty = "will"


class Consequences(Struct, frozen=True):
    # None where the job is on one side only.
    before: JobResult | None
    after: JobResult | None
    gained: tuple[FindingRecord, ...]
    lost: tuple[FindingRecord, ...]
    work_added: tuple[RowOperation, ...] = ()
    work_removed: tuple[RowOperation, ...] = ()
    # Before and after.
    sorts: tuple[int, int] = (0, 0)
    # Before and after, where the volumes are known.
    scratch: tuple[Amount, Amount] | None = None
    # Before and after, for a parallel job.
    work: tuple[WorkTotals, WorkTotals] | None = None
    saving: Saving = Saving()

    @property
    def matter(self) -> bool:
        processes = {side and (side.least_processes, side.most_processes) for side in (self.before, self.after)}
        return bool(
            self.gained or self.lost or self.work_added or self.work_removed or self.saving or len(processes) > 1
        )


def consequences(old: Analysis | None, new: Analysis | None, *, housekeeping: bool = False) -> Consequences:
    old, new = _predicted(old), _predicted(new)
    before, after = (job_result(side, housekeeping=housekeeping) if side else None for side in (old, new))
    if not (old and new and before and after):
        return Consequences(before, after, after.findings if after else (), before.findings if before else ())
    place_now = Matching(old.job, new.job).place

    pairs = recognise(
        [_identity(finding, _same_place) for finding in after.findings],
        [_identity(finding, place_now) for finding in before.findings],
    )
    kept = {now: was for now, was in pairs.items() if after.findings[now].severity == before.findings[was].severity}
    work_before, work_after = list(_work(old)), list(_work(new))
    is_parallel = old.is_parallel and new.is_parallel
    scratch = old.sizing.scratch, new.sizing.scratch
    return Consequences(
        before,
        after,
        tuple(finding for index, finding in enumerate(after.findings) if index not in kept),
        tuple(before.findings[index] for index in sorted(set(range(len(before.findings))) - set(kept.values()))),
        _only_in(work_after, _same_place, work_before, place_now),
        _only_in(work_before, place_now, work_after, _same_place),
        (_sure_sorts(work_before), _sure_sorts(work_after)),
        scratch if scratch[0] != scratch[1] and all(amount.high is not None for amount in scratch) else None,
        (old.work.totals, new.work.totals) if is_parallel else None,
        saving_of_version(old, new) if is_parallel else Saving(),
    )


def _identity(finding: FindingRecord, place: Callable[[str | None, str | None], Place]) -> Identity:
    stage, link = (None, None) if finding.asked_once else place(finding.stage, finding.link)
    return identity(finding)._replace(stage=stage, link=link)


def _predicted(analysis: Analysis | None) -> Analysis | None:
    """A log's score fits one design at most, and would make its side differ from the other for no edit."""
    if not analysis or not (run := analysis.scenario.run) or not run.score:
        return analysis
    return analyze(replace(analysis.scenario, run=replace(run, score=None)))


def _work(analysis: Analysis) -> Iterator[RowOperation]:
    for stage in analysis.order:
        for link in stage.inputs:
            flow = analysis.flow.links[link]
            if flow.exchange not in ("none", "collect") and flow.inserted_partitioner == "no":
                yield RowOperation("partitioner", stage.name, link.name, str(flow.moved.partitioning), False)
            if link.sort:
                yield RowOperation("sort", stage.name, link.name, key_names(link.sort.keys), False)
        if stage.kind == "sort" and not all(key.presorted for key in stage.keys):
            yield RowOperation("sort", stage.name, None, key_names(stage.keys), False)
    for each in analysis.score.inserted:
        yield RowOperation(each.kind, each.link.target, each.link.name, each.detail, True, each.certainty)


def _sure_sorts(work: list[RowOperation]) -> int:
    return sum(each.kind == "sort" and each.certainty == "will" for each in work)


def _same_place(stage: str | None, link: str | None) -> Place:
    return stage, link


def _only_in(
    work: list[RowOperation],
    place: Callable[[str | None, str | None], Place],
    others: list[RowOperation],
    place_of_others: Callable[[str | None, str | None], Place],
) -> tuple[RowOperation, ...]:
    """Work that stays where it was is not listed, even if its keys changed: the edit says that."""
    there = Counter((w.kind, w.inserted, w.certainty, place_of_others(w.stage, w.link)) for w in others)
    return tuple(w for w in work if not there[w.kind, w.inserted, w.certainty, place(w.stage, w.link)])
