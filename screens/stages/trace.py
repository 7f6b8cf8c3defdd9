"""Following a column back to its sources and on to its targets, across jobs."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Lock
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from dstune_tui.engine.columns.trace import ColumnTrace
from dstune_tui.model.export import JobEntry, Progress
from dstune_tui.model.job import Link
from dstune_tui.project.lineage.across_jobs import ProjectLineage
from dstune_tui.project.lineage.starts import place_at
from dstune_tui.project.lineage.steps import TraceStep
from dstune_tui.project.lineage.tracing import Trace, traces
from dstune_tui.reports.layout import heading
from dstune_tui.support.errors import DstuneError
from dstune_tui.support.text import one_line

from ..dialogs import Dialog
from ..host import Host
from ..widgets.pane import Split
from ..widgets.row_list import RowList
from ..widgets.search_box import SearchBox
from .trail import TrailList

_WAIT_SECONDS = 0.1
_STEPS = 100


class LinkColumn(NamedTuple):
    # Either end of the link.
    stage: str
    link: str
    name: str


def columns_on(links: Sequence[Link]) -> list[LinkColumn]:
    return [LinkColumn(link.source, link.name, column.name) for link in links for column in link.columns]


class TraceDialog(Dialog):
    DEFAULT_CSS = """
    TraceDialog.-large > #box { width: 150; height: 40; }
    TraceDialog #box Split { layout: horizontal; }
    TraceDialog #box #columns { max-width: 30%; min-width: 16; height: 1fr; max-height: 100%; }
    TraceDialog #box #trail { width: 1fr; height: 1fr; max-height: 100%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "open"),
        Binding("left", "columns", "columns", priority=True),
        Binding("right", "trail", "trail", priority=True),
        Binding("slash", "search", "search"),
        Binding("c", "retrace", "trace from here"),
        Binding("v", "review", "review a change"),
        Binding("s", "source", "source"),
        Binding("u", "last_use", "last use"),
        Binding("y", "copy", "copy"),
    ]

    def __init__(
        self, host: Host, entry: JobEntry, choices: Sequence[LinkColumn], first: str, go: Callable[[str, str], object]
    ) -> None:
        """`go` is called with a stage and a link of this job. Any other job is opened."""
        super().__init__("Trace a column", "-large")
        self.host, self.entry, self.choices, self.first, self.go = host, entry, choices, first, go
        self.rows: RowList[LinkColumn] = RowList(
            lambda item, _: Text(one_line(item.name)), empty="No column matches.", id="columns"
        )
        self.search = SearchBox(self.rows, "Search the columns")
        self.trail = TrailList()
        self._lineage: ProjectLineage | None = None
        self._start: TraceStep | None = None
        # A trace that was cancelled may still be at its last step.
        self._lock = Lock()

    def content(self) -> ComposeResult:
        yield Split(self.rows, self.trail)
        yield self.search

    def on_mount(self) -> None:
        self.rows.styles.width = max((len(name) for each in self.choices for name in each[1:]), default=0) + 4
        self.on_input_changed()
        if len(self.choices) > 1:
            self.action_columns()
        else:
            self.action_trail()

    def on_input_changed(self) -> None:
        by_link: dict[str, list[LinkColumn]] = {}
        for each in self.choices:
            if self.search.matches(each.name):
                by_link.setdefault(each.link, []).append(each)
        groups: list[list[LinkColumn | Text]] = [[heading(one_line(link)), *own] for link, own in by_link.items()]
        self.rows.set_items([item for group in groups for item in group], keep=lambda item: item.name == self.first)

    def on_row_list_highlighted(self, event: RowList.Highlighted) -> None:
        if event.control is self.trail:
            self.refresh_bindings()
        elif column := self.rows.current:
            self._follow(lambda lineage: place_at(lineage, self.entry, *column))
        else:
            self.trail.show(None)

    def _follow(self, start: Callable[[ProjectLineage], TraceStep]) -> None:
        assert self.host.session
        workspace = self.host.session.workspace
        overview = self.host.project.overview(workspace) if workspace.awaits_linking else None

        def work(progress: Progress) -> Trace:
            while overview and workspace.awaits_linking and not overview.has_ended(_WAIT_SECONDS):
                progress(int(_STEPS * overview.share_done), _STEPS)
            with self._lock:
                self._lineage = self._lineage or ProjectLineage(workspace)
                return next(traces(self._lineage, [start(self._lineage)], partial(progress, 0, _STEPS)))

        self.trail.empty = "Reading the other jobs…" if overview else ""
        self.trail.show(None)
        self.host.loader.start("Tracing", work, self._show, self._failed)

    def _show(self, trace: Trace) -> None:
        if self.is_attached:
            self._start = trace.start
            self.trail.show(trace)

    def _failed(self, error: DstuneError) -> None:
        self.trail.empty = one_line(str(error))
        self.trail.refresh()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        row, in_trail = self.trail.current, self.trail.has_focus
        is_offered = {
            "open": in_trail and row and row.step.job,
            "retrace": in_trail and row and row.step.has_value and row.step != self._start,
            "columns": in_trail and len(self.choices) > 1,
            "trail": self.rows.has_focus,
            "search": len(self.choices) > 1,
        }
        return bool(is_offered.get(action, True))

    def on_row_list_selected(self, event: RowList.Selected) -> None:
        if event.control is self.rows:
            self.action_trail()
        else:
            self.action_open()

    def action_columns(self) -> None:
        self.rows.display = True
        self.set_focus(self.rows)

    def action_trail(self) -> None:
        """The tree then has the whole width."""
        self.rows.display = False
        self.set_focus(self.trail)

    def action_search(self) -> None:
        self.rows.display = True
        self.search.open()

    def action_open(self) -> None:
        if (row := self.trail.current) and row.step.job:
            self._open(row.step.job, row.step.stage, row.step.link if row.step.kind == "column" else "")

    def _open(self, job: JobEntry, stage: str, link: str = "") -> None:
        go = self.go if job is self.entry else partial(self.host.open_job, job, "stages")
        self.finish(partial(go, stage, link))

    def action_retrace(self) -> None:
        if row := self.trail.current:
            self._follow(lambda _: row.step)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.trail.text)

    def action_review(self) -> None:
        is_comparing = self.host.launch.review.against is not None
        self.finish(partial(self.host.hand_over, "review", "" if is_comparing else "compare", self.entry))

    def _within_job(self) -> tuple[JobEntry, ColumnTrace] | None:
        start = self._start
        if not (self._lineage and start and start.job and start.kind == "column"):
            return None
        columns = self._lineage.columns(start.job)
        return start.job, columns.prediction.trace(columns.link_of(start), start.column)

    def action_source(self) -> None:
        if (found := self._within_job()) and found[1].origins:
            self._open(found[0], found[1].origins[-1].stage)
        else:
            self.notify("Its source in this job is not known.")

    def action_last_use(self) -> None:
        if (found := self._within_job()) and found[1].last_uses:
            self._open(found[0], found[1].last_uses[-1].stage)
        else:
            self.notify("No use of it was found in this job.")
