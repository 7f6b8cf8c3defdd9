"""A sequence's call tree."""

from collections.abc import Iterator
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from dstune_tui.advice.findings import Finding
from dstune_tui.batch.calls import CallNode
from dstune_tui.model.stage_settings import Call
from dstune_tui.reports.batch.answer import answer_sentences, summary_words
from dstune_tui.reports.batch.tables import call_remarks
from dstune_tui.reports.batch.view import BatchView
from dstune_tui.reports.finding_text import finding_text, severity_marks
from dstune_tui.reports.layout import BLANK, labelled, plain
from dstune_tui.reports.palette import ANSI
from dstune_tui.support.text import counted, duration, one_line

from ..batch_tab import BatchTab
from ..widgets.columns import columns
from ..widgets.document import Document
from ..widgets.pane import Split
from ..widgets.row_list import RowList
from ..widgets.search_box import SearchBox

_TIME_WIDTH = 10
# The sequence's own row is its name.
_Row = CallNode | str


class CallsTab(BatchTab):
    HELP = """
The jobs that this sequence runs, first step first, with those of each nested sequence under it. A time is the job's \
usual one, and a job on the critical path is bold. The activities view has the triggers, sequencers and commands too.

✖ error   ▲ warning   ● hint   ? question
"""
    DEFAULT_CSS = """
    .-narrow CallsTab RowList { height: auto; max-height: 52%; }
    """
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("6", "screen.tab('run')", "timeline", tooltip="Show a run as bars, and what is most worth doing"),
        Binding("t", "activities", "activities", tooltip="Show every activity and trigger"),
        Binding("v", "graph", "graph", tooltip="Draw the sequence as a graph"),
        Binding("g", "open_job", show=False, tooltip="Open the job that this activity runs"),
        Binding("slash", "search", "search", tooltip="Search the jobs and activities"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows: RowList[_Row] = RowList(self._draw, empty="No job matches.")
        self.details = Document()
        self.search = SearchBox(self.rows, "Search by job or activity")
        self._calls: list[CallNode] = []
        self._name_width = 0

    def compose(self) -> ComposeResult:
        yield from (Split(self.rows, self.details), self.search)

    def show(self, new_job: bool) -> None:
        batches, name = self.workspace.batches, self.analysis.job.name
        self.view = BatchView(batches, batches.named(name))
        self._calls = batches.calls.tree(name)
        self._name_width = max([len(name), *(2 * node.depth + 2 + len(node.job) for node in self._calls)])
        self.rows.set_title("Call tree, first step first", counted(len(self.view.jobs), "job"))
        if new_job:
            self.search.clear_quietly()
        self._list(None if new_job else self.rows.current)

    def reveal(self, subject: str, link: str) -> None:
        """An activity that runs no job is in the other view."""
        if not self.rows.move_to(lambda row: self._place(row) == subject) or link:
            self.action_activities(subject, link)

    @property
    def job_here(self) -> str:
        return row.job if isinstance(row := self.rows.current, CallNode) else ""

    @property
    def place_here(self) -> str:
        return self._place(self.rows.current or "")

    def _place(self, row: _Row) -> str:
        if isinstance(row, str):
            return ""
        return f"{row.sequence} › {row.activity.name}" if row.depth else row.activity.name

    def _list(self, keep: _Row | None) -> None:
        rows: list[_Row] = [node for node in self._calls if self.search.matches(node.job, node.activity.name)]
        place = self._place(keep or "")
        self.rows.set_items(
            rows if self.search.value else [self.analysis.job.name, *rows], lambda row: self._place(row) == place
        )

    def _findings(self, row: _Row) -> list[Finding]:
        """The sequence's row has those that no job's row has."""
        if isinstance(row, CallNode):
            return [each for each in self.session.findings if not row.depth and each.stage == row.activity.name]
        shown = {node.activity.name for node in self._calls if not node.depth}
        return [each for each in self.session.findings if each.stage not in shown]

    def _draw(self, row: _Row, width: int) -> Text:
        assert self.view
        job, indent = (row, 0) if isinstance(row, str) else (row.job, 2 * row.depth + 2)
        trend = self.workspace.batches.trend(job)
        is_critical = self.view.is_measured and job in self.view.schedule.critical_seconds
        name = Text.assemble(" " * indent, (one_line(job), "bold" if is_critical else ""))
        cells = [
            (severity_marks(self._findings(row), 1), 1),
            (name, max(name.cell_len, min(self._name_width, width // 2))),
        ]
        if self.workspace.batches.history.jobs:
            cells.append((Text((duration(trend.usual) if trend else "").rjust(_TIME_WIDTH)), _TIME_WIDTH))
        remarks = call_remarks(self.view, row) if isinstance(row, CallNode) else "sequence"
        return columns(*cells, (Text(one_line(remarks), ANSI.muted), 0))

    def on_row_list_highlighted(self) -> None:
        row = self.rows.current
        self.details.set_title(f"{row.activity.name} · {row.sequence}" if isinstance(row, CallNode) else row or "")
        self.details.show(self._page(row) if row else ())
        self.refresh_bindings()

    def _page(self, row: _Row) -> Iterator[RenderableType]:
        assert self.view
        if isinstance(row, str):
            first, *rest = answer_sentences(self.view)
            yield from (plain(first, "bold"), *map(plain, rest), plain(summary_words(self.view), ANSI.muted), BLANK)
        for finding in self._findings(row):
            yield from (finding_text(finding), BLANK)
        yield from self.history_rows(row if isinstance(row, str) else row.job)
        if isinstance(row, CallNode) and isinstance(call := row.activity.settings, Call):
            after = [
                f"{link.source} {link.constraint if link.trigger.kind == 'custom' else link.trigger}"
                for link in row.activity.inputs
            ]
            arguments = self.workspace.batches.calls.shown_arguments(call)
            passed = [f"{name} = {value}" for name, value in arguments.items()]
            rows = [("Runs", row.job), ("After", "\n".join(after)), ("Invocation id", call.invocation)]
            yield from (BLANK, labelled([*rows, ("Arguments", "\n".join(passed))]))
        else:
            yield from (
                plain(text, ANSI.muted) for text in (self.analysis.job.description, *self.analysis.job.notes) if text
            )

    def on_row_list_selected(self) -> None:
        if self.job_here:
            self.action_open_job()
        else:
            self.shell.zoom_or_focus(self.details)

    def on_input_changed(self) -> None:
        self._list(self.rows.current)

    def action_search(self) -> None:
        self.search.open()

    def action_graph(self) -> None:
        """A job of a nested sequence leads to the activity that runs that sequence."""
        row = self.rows.current
        above = self._calls[: self._calls.index(row) + 1] if isinstance(row, CallNode) else []
        self.session.shows_graph = True
        self.shell.jump("stages", next((node.activity.name for node in reversed(above) if not node.depth), ""))

    def action_activities(self, subject: str = "", link: str = "") -> None:
        self.session.plain_tabs.add("stages")
        self.shell.jump("stages", subject or self.place_here, link)
