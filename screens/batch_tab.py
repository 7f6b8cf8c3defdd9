"""What the two tabs of a sequence share: its batch, and the way into the jobs that it runs."""

from collections.abc import Iterator
from typing import ClassVar

from rich.console import RenderableType
from textual.binding import Binding, BindingType

from dstune_tui.model.export import JobEntry
from dstune_tui.reports.batch.answer import trend_words
from dstune_tui.reports.batch.tables import sparkline
from dstune_tui.reports.batch.view import BatchView
from dstune_tui.reports.layout import labelled
from dstune_tui.support.text import counted, duration, listed

from .tab import Tab


class BatchTab(Tab):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open_job", "open job", tooltip="Open the job under the cursor"),
        Binding("h", "holder", "slow job", tooltip="Open the findings of the job that holds the batch up"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.view: BatchView | None = None

    @property
    def job_here(self) -> str:
        """The job under the cursor."""
        return ""

    @property
    def place_here(self) -> str:
        """What `reveal` takes to bring the cursor back."""
        return ""

    def entry_named(self, job: str) -> JobEntry | None:
        return next((entry for entry in self.workspace.inputs.jobs if entry.name == job), None)

    def history_rows(self, job: str) -> Iterator[RenderableType]:
        batches = self.workspace.batches
        trend = batches.trend(job)
        yield labelled(
            [
                ("Usual time", f"{duration(trend.usual)}, over {counted(trend.runs, 'run')}" if trend else ""),
                ("Trend", f"{sparkline(trend)}  {trend_words(trend)}".strip() if trend else ""),
                ("Run by", listed(batches.run_by(job))),
            ]
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "open_job":
            return bool(self.job_here)
        return bool(self.view and self.view.holder) if action == "holder" else True

    def action_open_job(self) -> None:
        self._open(self.job_here)

    def action_holder(self) -> None:
        if self.view and self.view.holder:
            self.open_slow_job(self.view.holder.job)

    def open_slow_job(self, job: str) -> None:
        """At its findings, unless it is known to have none to show."""
        entry, result = self.entry_named(job), self.view.analysed.results.get(job) if self.view else None
        has_findings = result is None or any(not finding.folded for finding in result.findings)
        self._open(job, "findings" if entry and entry.type == "parallel" and has_findings else "stages")

    def _open(self, job: str, tab: str = "stages") -> None:
        if entry := self.entry_named(job):
            self.shell.open_called_job(entry, self.place_here, tab)
        elif job:
            self.notify(f"{job} is not among the inputs. Press + to add its export.", markup=False)
