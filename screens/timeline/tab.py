"""A run of a batch, as bars."""

from collections.abc import Iterator
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from dstune_tui.advice.results import job_result
from dstune_tui.batch.batches import Batch
from dstune_tui.model.history import JobRun, moment_at
from dstune_tui.project.batches.analysis import BatchAnalysis, analyse_batch_jobs
from dstune_tui.reports.batch.actions import BatchAction
from dstune_tui.reports.batch.answer import BOUND, answer_sentences, day_and_time, summary_words
from dstune_tui.reports.batch.bars import LEGEND, Bars
from dstune_tui.reports.batch.tables import batch_notes, load_table, trend_table, what_if_table
from dstune_tui.reports.batch.text import answer_text, figures_text
from dstune_tui.reports.batch.view import BatchView, TimelineRow
from dstune_tui.reports.layout import BLANK, labelled, plain
from dstune_tui.reports.palette import ANSI
from dstune_tui.support.text import duration, listed

from ..batch_tab import BatchTab
from ..widgets.document import Document
from ..widgets.empty_state import EmptyState
from ..widgets.row_list import RowList
from ..widgets.search_box import SearchBox

# The jobs of a batch of up to this many are analysed before it is shown. Those of a larger one, on request.
_ANALYSED_AT_ONCE = 60
_MOST_TRENDS = 20
# The batch's own row is its name.
_Row = TimelineRow | str


class TimelineTab(BatchTab):
    HELP = f"""
One run of the batch: the latest whole one, until you choose another. {LEGEND}.

The critical path is the chain of jobs that decided when the batch ended. Slack is how much longer a job could take \
before the batch would end later. {BOUND}
"""
    DEFAULT_CSS = """
    TimelineTab RowList { height: auto; max-height: 55%; }
    TimelineTab Document { height: 1fr; }
    """
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "choose_run", "runs", tooltip="Show another run of the batch"),
        Binding("slash", "search", "search", tooltip="Search the jobs"),
        Binding("l", "load", "check all jobs", tooltip="Analyse every job, and sum what runs at once"),
        Binding("m", "messages", "log", tooltip="Show the messages in the sequence's own log"),
        Binding("right", "read", "read on", tooltip="Read the details", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows: RowList[_Row] = RowList(self._draw, empty="No job matches.")
        self.details = Document()
        self.empty = EmptyState()
        self.search = SearchBox(self.rows, "Search by job")
        self._bars: Bars | None = None
        self._run: JobRun | None = None
        self._analysed = BatchAnalysis()
        self._is_analysed = False

    def compose(self) -> ComposeResult:
        yield from (self.rows, self.details, self.empty, self.search)

    def show(self, new_job: bool) -> None:
        workspace, analysis = self.workspace, self.session.analysis
        if new_job:
            self._run = None
            self.search.clear_quietly()
        self._is_analysed = len(self._names) <= _ANALYSED_AT_ONCE and not workspace.awaits_linking
        self._analysed = (
            analyse_batch_jobs(workspace, self._names)
            if self._is_analysed
            else BatchAnalysis({analysis.job.name: job_result(analysis, fingerprints=False)} if analysis else {})
        )
        self._fill("" if new_job else self.place_here)

    @property
    def shown_batch(self) -> Batch:
        return self.workspace.batches.named(self.analysis.job.name)

    @property
    def _names(self) -> set[str]:
        return {self.shown_batch.name, *self.shown_batch.jobs}

    def _fill(self, place: str) -> None:
        batches, name = self.workspace.batches, self.shown_batch.name
        view = self.view = BatchView(batches, self.shown_batch, self._run, self._analysed, self.workspace.facts)
        self.rows.display = self.details.display = view.is_measured
        self.empty.display = not view.is_measured
        if view.is_measured:
            self._bars = Bars(view.timeline, view.rows, name)
            self.rows.set_title(summary_words(view))
            self._list(place)
        else:
            self.empty.say(f"No times for the jobs of {name}", "\n\n".join(answer_sentences(view)), EmptyState.ADD_FILE)
        self.refresh_bindings()

    def _list(self, place: str) -> None:
        assert self.view
        rows: list[_Row] = [row for row in self.view.rows if self.search.matches(row.name)]
        self.rows.set_items(
            rows if self.search.value else [self.view.batch.name, *rows], lambda row: _place(row) == place
        )

    def reveal(self, subject: str, link: str) -> None:
        self.rows.move_to(lambda row: _place(row) == subject)

    @property
    def job_here(self) -> str:
        return row.job if self.rows.display and isinstance(row := self.rows.current, TimelineRow) else ""

    @property
    def place_here(self) -> str:
        return _place(self.rows.current or "")

    def _draw(self, row: _Row, width: int) -> Text:
        assert self._bars
        return self._bars.header(width) if isinstance(row, str) else self._bars.line(row, width)

    def on_row_list_highlighted(self) -> None:
        row = self.rows.current
        self.details.set_title(row.name if isinstance(row, TimelineRow) else "Why it takes this long")
        self.details.show(self._row_page(row) if isinstance(row, TimelineRow) else self._overview() if row else ())
        self.refresh_bindings()

    def _overview(self) -> Iterator[RenderableType]:
        assert self.view
        yield from answer_text(self.view, self._next_step)
        for figures in (what_if_table(self.view), trend_table(self.view, _MOST_TRENDS), load_table(self.view)):
            yield from figures_text(figures)
        notes = [*batch_notes(self.view), *self.workspace.batches.history.notes]
        yield from (plain(note, ANSI.muted) for note in notes)

    def _next_step(self, action: BatchAction) -> str:
        is_holder = self.view and self.view.holder and action.job == self.view.holder.job
        return "h opens its findings, where t tries a fix." if is_holder and action.verb else ""

    def _row_page(self, row: TimelineRow) -> Iterator[RenderableType]:
        assert self.view
        first, last = row.spans[0], row.spans[-1]
        untimed = f", in {listed(first.untimed)}" if first.untimed else ""
        rows = [
            (
                "Ran",
                f"{moment_at(first.run.start):%H:%M:%S} to {moment_at(last.run.end):%H:%M:%S}, {duration(row.seconds)}",
            ),
            ("Waited", f"{duration(row.wait)}{untimed}" if row.wait else ""),
            ("Slack", "none: it is on the critical path" if row.is_critical else duration(row.slack)),
        ]
        if row.job and row.is_critical:
            bound = self.view.schedule.without(row.job)
            then = f", held up by {bound.limited_by}" if bound.limited_by else ""
            rows.append(
                ("What if", f"If it took no time, the batch would take {duration(bound.batch_seconds)} at best{then}.")
            )
        yield from (labelled(rows), BLANK, *self.history_rows(row.job))

    def on_row_list_selected(self) -> None:
        if self.job_here:
            self.action_open_job()
        else:
            self.action_read()

    def on_input_changed(self) -> None:
        if self.view and self.view.is_measured:
            self._list(self.place_here)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_drawn = bool(self.view and self.view.is_measured)
        allowed = {
            "choose_run": self.view and len(self.view.batch.runs) > 1,
            "search": is_drawn,
            "read": is_drawn and self.rows.has_focus,
            "load": is_drawn and not self._is_analysed,
            "messages": self.shell.tab_name == "run" and self.session.analysis and self.analysis.scenario.run,
        }
        return bool(allowed[action]) if action in allowed else super().check_action(action, parameters)

    def action_open_job(self) -> None:
        self.open_slow_job(self.job_here)

    def action_read(self) -> None:
        self.shell.zoom_or_focus(self.details)

    def action_search(self) -> None:
        self.search.open()

    def action_messages(self) -> None:
        self.session.plain_tabs.add("run")
        self.shell.jump("run")

    def action_choose_run(self) -> None:
        def show_run(run: JobRun) -> None:
            self._run = run
            self._fill("")

        assert self.view
        runs = reversed(self.view.batch.runs)
        choices = [(f"{day_and_time(run.start)}  {duration(run.seconds):>10}  {run.ending}", run) for run in runs]
        self.shell.choose("Show a run", choices, show_run)

    def action_load(self) -> None:
        async def finished(analysed: BatchAnalysis) -> None:
            self._analysed, self._is_analysed = analysed, True
            self._fill("")

        workspace, names = self.workspace, self._names
        self.shell.loader.start(
            "Analysing the batch's jobs",
            lambda progress: analyse_batch_jobs(workspace, names, progress),
            finished,
            lambda error: self.shell.fail("The jobs could not be analysed", error),
        )


def _place(row: _Row) -> str:
    return "" if isinstance(row, str) else str(row.spans[0].step)
