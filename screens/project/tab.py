"""The project view: the jobs, in the order in which to fix them."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from dstune_tui.model.knowledge import SEVERITIES
from dstune_tui.project.dependencies.index import Neighbour

from ..batch_choice import open_batch
from ..stages.trace import LinkColumn, TraceDialog
from ..widgets.document import Document
from .listing import FED_BY, FEEDS, JobListing
from .pages import guideline_lines, neighbour_line
from .searching import HitRow


class ProjectTab(JobListing):
    NEEDS_JOB = False
    HELP = """
The jobs in the inputs: those with errors first; then by measured time, with the critical path (in bold) ahead; then \
by what there is to fix. One job feeds another if it writes a file, data set or table that the other reads.

A search lists the jobs that have those words in their name, and then every place in any job that holds the text: \
names, columns, derivations, tables, files, SQL, parameters and commands. * and ? match. Move to a hit with the \
arrows: Enter opens it at its stage, and c traces a column.

✖ errors   ▲ warnings   ● hints   ? questions
"""
    DEFAULT_CSS = """
    ProjectTab #guidelines { height: auto; max-height: 45%; }
    .-narrow ProjectTab RowList { height: 3fr; }
    .-narrow ProjectTab Vertical { height: 2fr; }
    .-narrow ProjectTab #guidelines { display: none; }
    """
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open_job", "open", tooltip="Open the job"),
        Binding("B", "batch", "batch", tooltip="Show a batch's timeline, and the job that holds it up"),
        Binding("slash", "search", "search", tooltip="Search the jobs, and every name, column, table and file in them"),
        Binding("c", "trace", "trace", tooltip="Trace the column that was found, across jobs"),
        Binding("g", "guideline", "by guideline", tooltip="Counts by guideline; choose one to list only its jobs"),
        Binding("f", "filter", "filter", tooltip="List only the jobs with errors, with warnings and so on, in turn"),
        Binding("left", f"follow('{FED_BY}')", "fed by", tooltip="Go to a job that feeds this one", priority=True),
        Binding("right", f"follow('{FEEDS}')", "feeds", tooltip="Go to a job that this one feeds", priority=True),
        Binding("s", "sort", "sort", tooltip="Sort by name, or with the jobs that matter most first"),
        Binding("u", "unfold", "unfold", tooltip="Count the folded hints and questions too, or fold them again"),
    ]

    def action_unfold(self) -> None:
        self.session.unfolded = not self.session.unfolded
        self.shell.reanalyse()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "follow":
            return bool(self._neighbours.get(str(parameters[0]))) and not self.search.has_focus
        row, job = self.rows.current, self.job_under_cursor
        if action == "batch":
            inputs = self.workspace.inputs
            has_batch = inputs.history.runs or any(each.type == "sequence" for each in inputs.jobs)
            return bool(has_batch) and not isinstance(row, HitRow)
        is_column = isinstance(row, HitRow) and row.group[0].column
        return bool({"open_job": job, "guideline": self._counts, "trace": job and is_column}.get(action, True))

    def on_row_list_selected(self) -> None:
        self.action_open_job()

    def on_document_clicked(self, event: Document.Clicked) -> None:
        if len(event.target) == 1:
            self._only("" if event.target[0] == self.guideline else event.target[0])
        else:
            self._go_to(self._neighbours[event.target[0]][int(event.target[1])])

    def action_open_job(self) -> None:
        row, job = self.rows.current, self.job_under_cursor
        if job and isinstance(row, HitRow):
            hit = row.group[0]
            self.shell.open_job(job, "stages", hit.stage, "" if hit.is_stage_setting else hit.link)
        elif job:
            first = next(iter(self._findings(job)), None) if self.guideline else None
            self.shell.open_job(job, "stages", (first and first.stage) or "", (first and first.link) or "")

    def action_trace(self) -> None:
        if (job := self.job_under_cursor) and isinstance(row := self.rows.current, HitRow):
            columns = [LinkColumn(hit.stage, hit.link, hit.column) for hit in row.group[:1]]
            self.app.push_screen(TraceDialog(self.shell, job, columns, "", partial(self.shell.open_job, job, "stages")))

    def action_batch(self) -> None:
        open_batch(self.shell)

    def action_search(self) -> None:
        self.search.open()

    def action_guideline(self) -> None:
        choices = zip(guideline_lines(self._counts), (each.guideline for each in self._counts), strict=True)
        self.shell.choose("List the jobs that have", [(Text("any finding, or none"), ""), *choices], self._only)

    def _only(self, guideline: str) -> None:
        self.guideline, self.severity = guideline, None
        self._list(None)

    def action_filter(self) -> None:
        present = {each.severity for each in self._counts if self.guideline in ("", each.guideline)}
        turns = [None, *(severity for severity in SEVERITIES if severity in present or severity == self.severity)]
        self.severity = turns[(turns.index(self.severity) + 1) % len(turns)]
        self._list(None)

    def action_sort(self) -> None:
        self.by_name = not self.by_name
        self._list(self.rows.current)

    def action_follow(self, way: str) -> None:
        self.shell.choose(way, [(neighbour_line(each), each) for each in self._neighbours[way]], self._go_to)

    def _go_to(self, neighbour: Neighbour) -> None:
        if neighbour.job not in self.workspace.jobs:
            self.shell.open_job(neighbour.job, "stages", neighbour.stage)
        elif not self.rows.move_to(lambda job: job is neighbour.job):
            self._clear_filters()
            self._list(neighbour.job)
