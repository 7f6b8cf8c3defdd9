"""What a run measured."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from dstune_tui.reports.run.text import outcome, started
from dstune_tui.runs.view import RunView, run_before, run_views
from dstune_tui.support.text import listed, one_line

from ..plan.adding import add_presets, add_settings
from ..tab import RUN_COMPARISON, Tab
from ..widgets.columns import columns
from ..widgets.document import Document
from ..widgets.empty_state import EmptyState
from ..widgets.pane import Split
from ..widgets.remark import Remark
from ..widgets.row_list import RowList
from ..widgets.search_box import SearchBox
from .entries import RunEntry, entries

_HOW_TO_MEASURE = (
    "A job log turns predictions into measurements: rows per partition, CPU time and the real score.\n\n"
    "1. Run the job with APT_DUMP_SCORE, APT_RECORD_COUNTS and APT_PM_PLAYER_TIMING set.\n"
    "2. Save the log: dsjob -logdetail -full PROJECT JOB > run.log\n"
    "   Or, in Director: Project › Print › Full details › Print to file.\n"
    "3. Add that file here."
)
_MEASURING_PRESETS = ("score", "counts", "timing")


class RunTab(Tab):
    HELP = (
        "What a job log shows: messages, rows per partition, CPU time and the real score. ✖ is an error, ▲ a warning "
        "or a skewed link, and · a message that only follows from a failure. Skew is the fullest partition divided by "
        "an even share. The other tabs use the job's latest run, whichever is shown here."
    )
    DEFAULT_CSS = """
    .-wide RunTab RowList { width: 2fr; max-width: 72; }
    .-wide RunTab Document { width: 3fr; }
    .-narrow RunTab RowList { height: 2fr; }
    .-narrow RunTab Document { height: 3fr; }
    """
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search", "search", tooltip="Search the messages and links"),
        Binding("e", "explain", "explain", tooltip="Explain the message or the measure"),
        Binding("p", "plan", "add to plan", tooltip="Add the settings for the next run to the plan"),
        Binding("r", "choose_run", "runs", tooltip="Show another run of this job"),
        Binding("t", "timeline", "timeline", tooltip="Show the batch's timeline"),
        Binding("c", "compare", "compare", tooltip="Compare this run with any other in the inputs"),
        Binding("A", "all_jobs", "all jobs", tooltip="Preview variables on every job, for an administrator"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows: RowList[RunEntry] = RowList(self._draw, empty="Nothing matches.")
        self.details = Document()
        self.split = Split(self.rows, self.details)
        self.search = SearchBox(self.rows, "Search by stage, link or message")
        self.empty = EmptyState()
        self.remark = Remark()
        self.views: list[RunView] = []
        self.view: RunView | None = None
        self._entries: list[RunEntry | Text] = []
        self._label_width = 0

    def compose(self) -> ComposeResult:
        yield from (self.remark, self.split, self.empty, self.search)

    def show(self, new_job: bool) -> None:
        # A plan or an answer changes nothing that a run measured.
        if new_job:
            self._show_latest()
        self.remark.display = False
        if self.view and self.analysis.scenario.edits:
            self.remark.say("Edits that are only tried change nothing here.", "+", "adds a log of the tuned job.")

    def _show_latest(self) -> None:
        scenario = self.analysis.scenario
        self.views, _ = run_views(self.workspace, scenario.job)
        self.view = next((view for view in self.views if view.run is scenario.run), None)
        self.split.display, self.empty.display = bool(self.view), not self.view
        if self.view:
            self._open(self.view)
            return
        others = listed(dict.fromkeys(run.job or "a job that they do not name" for run in self.workspace.inputs.runs))
        keys = (*EmptyState.ADD_FILE, *([("p", "add the three to the plan")] if self.analysis.is_parallel else []))
        body = (f"The logs in the inputs are of {others}.\n\n" if others else "") + _HOW_TO_MEASURE
        self.empty.say(f"No log of {scenario.job.name}", body, keys)

    def reveal(self, subject: str, link: str) -> None:
        if subject == RUN_COMPARISON:
            self.rows.move_to(lambda entry: entry.is_comparison)
        else:
            self.rows.move_to(lambda entry: entry.stage == subject and link in ("", entry.link))

    def _open(self, view: RunView, other: RunView | None = None) -> None:
        self.view = view
        self._entries = entries(view, other or run_before(view, self.views))
        self._label_width = max(entry.label.cell_len for entry in self._entries if isinstance(entry, RunEntry))
        place = f"Run {view.number}" if len(self.workspace.inputs.runs) > 1 else "Run"
        title = " · ".join(filter(None, (place, started(view.run))))
        in_use = view.run is self.analysis.scenario.run
        self.rows.set_title(title, "" if in_use else "not the run that other tabs use")
        self.search.value = ""
        self.rows.set_items(self._entries, keep=lambda entry: bool(other) and entry.is_comparison)
        self.refresh_bindings()

    def _draw(self, entry: RunEntry, width: int) -> Text:
        """Figures line up, unless the row needs the space."""
        usual, name = min(self._label_width, max(width - 24, width // 2)), entry.label.cell_len
        spare = width - entry.figure.cell_len - 2
        return columns((entry.label, max(name, min(usual, spare) if spare >= name else usual)), (entry.figure, 0))

    def on_row_list_highlighted(self) -> None:
        entry = self.rows.current
        self.details.set_title(entry.title if entry else "")
        self.details.show(entry.details() if entry else ())
        self.refresh_bindings()

    def on_row_list_selected(self, event: RowList.Selected) -> None:
        entry: RunEntry = event.item
        if entry.stage in self.analysis.job.stage_named:
            self.shell.jump("stages", entry.stage, entry.link)
        else:
            self.shell.zoom_or_focus(self.details)

    def on_input_changed(self) -> None:
        current, found = self.rows.current, self._entries
        if self.search.value:
            found = [e for e in found if isinstance(e, RunEntry) and self.search.matches(e.label.plain, e.figure.plain)]
        self.rows.set_items(found, keep=lambda entry: entry is current)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        entry = self.rows.current if self.view else None
        allowed = {
            "search": self.view,
            "explain": entry and entry.topic,
            "plan": entry.remedies if entry else not self.view and self.session.analysis and self.analysis.is_parallel,
            "timeline": self.session.analysis and self.workspace.batches.is_sequence(self.analysis.job.name),
            "all_jobs": entry and entry.is_comparison and self.session.has_many_jobs,
            "choose_run": len(self.views) > 1,
            "compare": self.view and len(self.workspace.inputs.runs) > 1,
        }
        return bool(allowed.get(action, True))

    def action_all_jobs(self) -> None:
        self.shell.hand_over("plan", "all_jobs")

    def action_timeline(self) -> None:
        self.session.plain_tabs.discard("run")
        self.shell.jump("run")

    def action_search(self) -> None:
        self.search.open()

    def action_explain(self) -> None:
        if entry := self.rows.current:
            self.shell.explain(entry.topic)

    def action_plan(self) -> None:
        if self.view and (entry := self.rows.current):
            reason = " ".join(dict.fromkeys(remedy.reason for remedy in entry.remedies))
            add_settings(self.shell, {remedy.variable: remedy.value for remedy in entry.remedies}, reason)
        else:
            add_presets(self.shell, *_MEASURING_PRESETS)

    def action_choose_run(self) -> None:
        self._choose("Show a run", self.views, self._open)

    def action_compare(self) -> None:
        if view := self.view:
            others = [each for each in run_views(self.workspace)[0] if each.number != view.number]
            self._choose(f"Compare run {view.number} with", others, lambda other: self._open(view, other))

    def _choose(self, title: str, views: Iterable[RunView], then: Callable[[RunView], object]) -> None:
        choices = [
            (Text.assemble(f"{view.number}  {one_line(view.name)}  {started(view.run)}  ", outcome(view.run)), view)
            for view in reversed(list(views))
        ]
        self.shell.choose(title, choices, then)
