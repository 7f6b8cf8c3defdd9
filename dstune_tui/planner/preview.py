"""What a plan does to a job: the difference between two analyses."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from dstune_tui.advice.analysis import Analysis
from dstune_tui.advice.findings import Finding
from dstune_tui.edits.prediction import lost_edits
from dstune_tui.engine.flow.layout import Certainty
from dstune_tui.engine.score.rows import Amount
from dstune_tui.engine.score.work import Measure, WorkTotals, compared, count_text, size_range
from dstune_tui.planner.planning import Planner
from dstune_tui.planner.profile import Profile
from dstune_tui.support.text import byte_size, counted, listed

_NOTHING = Amount(0, 0)
_WORK: tuple[Measure, ...] = ("read", "repartitioned", "sorted")


class Totals(Struct, frozen=True):
    """The predicted size of a run."""

    nodes: int
    processes: Amount
    inserted_sorts: Amount
    order_checks: Amount
    inserted_partitioners: Amount
    buffers: Amount
    spilling_sorts: Amount
    # In bytes. A host has no name where only a node count is known.
    memory_by_host: dict[str, Amount]
    scratch: Amount
    work: WorkTotals
    # From a log's score, while the plan cannot change it.
    measured_processes: int | None = None

    @property
    def most_memory(self) -> Amount:
        return max(self.memory_by_host.values(), key=lambda amount: amount.low, default=_NOTHING)


class PlanFigure(Struct, frozen=True):
    label: str
    before: str
    after: str

    @property
    def changes(self) -> bool:
        return self.before != self.after


class FindingChanges(Struct, frozen=True):
    new: tuple[Finding, ...]
    # As they become: the same guideline at the same place, with another severity or consequence.
    changed: tuple[Finding, ...]
    gone: tuple[Finding, ...]

    def __bool__(self) -> bool:
        return bool(self.new or self.changed or self.gone)

    @property
    def headed(self) -> list[tuple[str, tuple[Finding, ...]]]:
        groups = (("appear", self.new), ("change", self.changed), ("go away", self.gone))
        return [(f"Findings that {verb}", findings) for verb, findings in groups if findings]

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in (*self.new, *self.changed) if finding.severity == "error"]


class Preview(Struct, frozen=True):
    # None when there is no design to predict from.
    before: Totals | None
    after: Totals | None
    findings: FindingChanges
    # What the plan takes beyond what the host has, and its edits that no longer fit the job.
    warnings: tuple[str, ...] = ()

    @property
    def figures(self) -> list[PlanFigure]:
        return list(_figures(self.before, self.after)) if self.before and self.after else []


def preview(planner: Planner, profile: Profile) -> Preview:
    before, after = planner.today, planner.planned(profile)
    findings = finding_changes(planner.findings(before), planner.findings(after))
    if not planner.has_design:
        return Preview(None, None, findings)
    return Preview(totals(before), totals(after), findings, (*shortages(after), *lost_edits(after)))


def totals(analysis: Analysis) -> Totals:
    score, sizing = analysis.score, analysis.sizing

    def inserted(kind: str) -> Amount:
        return _tally([each.certainty for each in score.inserted if each.kind == kind])

    real = analysis.as_run
    spilling = [sort for sort in sizing.sorts if sort.spills is not False]
    return Totals(
        len(analysis.config.default_nodes),
        Amount(score.least_processes, score.most_processes),
        inserted("sort"),
        _tally([operator.certainty for operator in score.operators if operator.role == "order check"]),
        inserted("partitioner"),
        inserted("buffer"),
        _tally([sort.operator.certainty if sort.spills else "may" for sort in spilling]),
        sizing.memory_by_host,
        sizing.scratch,
        analysis.work.totals,
        real.processes if real else None,
    )


def shortages(analysis: Analysis) -> Iterator[str]:
    if memory := analysis.facts.about_site("memory"):
        for host, needed in analysis.sizing.memory_by_host.items():
            if needed.exceeds(memory):
                yield f"The job needs {size_text(needed)} on {host or 'the host'}, which has {byte_size(memory)}."


def new_doubts(before: Analysis, after: Analysis) -> list[Finding]:
    """Questions that appear about whether the rows are right."""
    new = finding_changes(before.untried, after.untried).new
    return [each for each in new if each.severity == "question" and each.guideline.topic == "correctness"]


def finding_changes(before: Sequence[Finding], after: Sequence[Finding]) -> FindingChanges:
    old, new = ({_identity(finding): finding for finding in findings} for findings in (before, after))
    return FindingChanges(
        tuple(finding for key, finding in new.items() if key not in old),
        tuple(finding for key, finding in new.items() if key in old and _differs(old[key], finding)),
        tuple(finding for key, finding in old.items() if key not in new),
    )


def size_text(amount: Amount) -> str:
    return "none" if amount == _NOTHING else size_range(amount)


def _tally(certainties: list[Certainty]) -> Amount:
    return Amount(certainties.count("will"), len(certainties))


def _identity(finding: Finding) -> tuple[object, ...]:
    return finding.guideline.id, finding.stage, finding.link, finding.about


def _differs(old: Finding, new: Finding) -> bool:
    if (old.severity, old.latent) != (new.severity, new.latent):
        return True
    return new.severity == "error" and old.message != new.message


def _processes(size: Totals) -> str:
    return f"{size.measured_processes:,} (measured)" if size.measured_processes else count_text(size.processes)


def _figures(before: Totals, after: Totals) -> Iterator[PlanFigure]:
    def counts(label: str, old: Amount, new: Amount) -> PlanFigure:
        return PlanFigure(label, count_text(old), count_text(new))

    yield PlanFigure("Nodes", str(before.nodes), str(after.nodes))
    yield PlanFigure("Processes", _processes(before), _processes(after))
    if before.measured_processes and not after.measured_processes:
        yield counts("Processes, both predicted", before.processes, after.processes)
    for measure in _WORK:
        old, new = before.work.sizes[measure], after.work.sizes[measure]
        if old != new or (old and not old.per_row and measure != "read"):
            yield from (PlanFigure(*figure) for figure in compared(measure, old, new))
    yield counts("Inserted sorts", before.inserted_sorts, after.inserted_sorts)
    if before.order_checks.high or after.order_checks.high:
        yield counts("Order checks", before.order_checks, after.order_checks)
    yield counts("Inserted partitioners", before.inserted_partitioners, after.inserted_partitioners)
    yield counts("Buffers", before.buffers, after.buffers)
    for host in {**before.memory_by_host, **after.memory_by_host}:
        sizes = (size_text(each.memory_by_host.get(host, _NOTHING)) for each in (before, after))
        yield PlanFigure(f"Memory on {host}" if host else "Memory", *sizes)
    yield counts("Sorts that spill", before.spilling_sorts, after.spilling_sorts)
    yield PlanFigure("Spill to scratch", size_text(before.scratch), size_text(after.scratch))


def limits_of(planner: Planner) -> list[str]:
    """What the figures assume or lack, and how to supply it."""
    today = planner.today
    if not planner.has_design:
        why = today.notes[0] if planner.job and not today.is_parallel else "No job's design was given."
        return [f"{why} Effects are described, not computed."]
    notes = []
    if today.config.assumption:
        notes.append(f"{counted(len(today.config.default_nodes), 'node')} assumed: {today.config.assumption}.")
    if not today.variables.project_known:
        notes.append("No DSParams was given, so the project is taken to be at its defaults.")
    if today.measured:
        run = today.measured.run
        taken = {"rows": today.measured.rows, "score": today.as_run, "variables": run.environment}
        if facts := [name for name, found in taken.items() if found]:
            notes.append(f"The current {listed(facts)} come from the log.")
    return notes
