"""One batch, with all that the reports say of it."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from dstune_tui.advice.records import FindingRecord
from dstune_tui.advice.results import JobResult
from dstune_tui.batch.batches import Batch, Batches
from dstune_tui.batch.trends import Trend
from dstune_tui.batch.what_if import Bound, Schedule
from dstune_tui.model.batch import Span
from dstune_tui.model.facts import Facts
from dstune_tui.model.history import JobRun
from dstune_tui.model.knowledge import SEVERITIES
from dstune_tui.project.batches.analysis import BatchAnalysis
from dstune_tui.project.batches.load import Peak, Resource, peaks


class TimelineRow(Struct, frozen=True, eq=False):
    """A run, or all the runs of a job that a loop starts."""

    name: str
    # Empty for a command or a routine.
    job: str
    spans: Sequence[Span]
    is_critical: bool
    slack: float

    @property
    def seconds(self) -> float:
        return sum(span.run.seconds for span in self.spans)

    @property
    def wait(self) -> float:
        return sum(span.wait for span in self.spans)

    @property
    def has_failed(self) -> bool:
        return any(span.run.ending == "failed" for span in self.spans)


class BatchView:
    def __init__(
        self,
        batches: Batches,
        batch: Batch,
        run: JobRun | None = None,
        analysed: BatchAnalysis | None = None,
        facts: Facts | None = None,
    ) -> None:
        """`run` is one of the batch's, in place of the latest whole one."""
        self.batches, self.batch = batches, batch
        self.run = run or batch.shown_run
        self.schedule: Schedule = batch.schedule_of(run) if run else batch.schedule
        self.timeline = self.schedule.timeline
        self.analysed = analysed or BatchAnalysis()
        self.facts = facts or Facts()

    @property
    def is_measured(self) -> bool:
        return self.timeline.is_measured and bool(self.timeline.spans)

    @property
    def seconds(self) -> float | None:
        """The sequence's own time may be known though no job's is."""
        return self.timeline.seconds if self.is_measured else self.run.seconds if self.run else None

    @cached_property
    def jobs(self) -> list[str]:
        """Without the nested sequences."""
        return [job for job in self.batch.jobs if not self.batches.is_sequence(job)]

    @cached_property
    def holder(self) -> Bound | None:
        """The longest job on the critical path."""
        longest = self.schedule.critical_seconds.most_common(1) if self.is_measured else []
        return self.schedule.without(longest[0][0]) if longest else None

    def what_if(self, names: Sequence[str]) -> list[Bound]:
        """For those of these jobs and sequences that the batch runs."""
        inner = {name: self.batches.named(name).jobs for name in names if self.batches.is_sequence(name)}
        return [self.schedule.without(name, inner.get(name, ())) for name in names if name in self.batch.jobs]

    @cached_property
    def timed_jobs(self) -> tuple[int, int]:
        """How many jobs have a time in this run, and how many a run that goes well can have."""
        timed = {job for span in self.timeline.spans for job in (span.run.job, *self.batches.calls.under(span.run.job))}
        expected = {span.run.job for span in self.batch.planned.spans}
        return len(expected & timed), len(expected)

    @cached_property
    def rows(self) -> list[TimelineRow]:
        critical = {span.step for span in self.schedule.critical_path}
        grouped: dict[object, list[Span]] = {}
        for span in self.timeline.spans:
            grouped.setdefault((span.run.job, span.run.activity) if span.is_in_loop else span.step, []).append(span)
        return [
            TimelineRow(
                spans[0].name if len(spans) == 1 else f"{spans[0].run.job or spans[0].run.activity} ×{len(spans):,}",
                spans[0].run.job,
                spans,
                any(span.step in critical for span in spans),
                min(self.schedule.slack[span.step] for span in spans),
            )
            for spans in grouped.values()
        ]

    def leading_rows(self, most: int | None) -> list[TimelineRow]:
        """In the order of time: the longest of the critical path, and of the rest those that come nearest to it."""
        if most is None or len(self.rows) <= most:
            return self.rows
        longest = sorted(self.rows, key=lambda row: row.slack - row.seconds - row.wait)
        kept = [row for row in longest if row.is_critical][: most * 3 // 4]
        kept += [row for row in longest if not row.is_critical][: most - len(kept)]
        return [row for row in self.rows if row in kept]

    @cached_property
    def trends(self) -> dict[str, Trend]:
        """Of each job with a run that did not fail. Those that have become slower lead, and then the longest."""
        found = [(job, trend) for job in self.jobs if (trend := self.batches.trend(job))]
        return dict(sorted(found, key=lambda pair: (-max(pair[1].added, 0), -pair[1].usual)))

    @cached_property
    def findings(self) -> list[FindingRecord]:
        """Of the batch's sequences: the most severe first, then those that would save most."""
        results = [self.analysed.results.get(name) for name in (self.batch.name, *self.batch.jobs)]
        found = [finding for each in results if each and each.type == "sequence" for finding in each.findings]
        return sorted(found, key=lambda finding: (SEVERITIES.index(finding.severity), -finding.seconds_saved))

    @cached_property
    def peaks(self) -> dict[Resource, Peak]:
        return peaks(self.timeline, self.analysed.demands)

    @cached_property
    def planned_peaks(self) -> dict[Resource, Peak]:
        return peaks(self.timeline, self.analysed.planned)


def measured_views(batches: Batches, results: Sequence[JobResult]) -> list[BatchView]:
    """The batches that were checked and have a measured run, the longest first."""
    analysed = BatchAnalysis({result.name: result for result in results})
    views = [
        BatchView(batches, batch, analysed=analysed) for batch in batches.outermost if batch.name in analysed.results
    ]
    return sorted((view for view in views if view.is_measured), key=lambda view: -view.timeline.seconds)
