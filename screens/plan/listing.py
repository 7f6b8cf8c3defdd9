"""What the Plan tab shows: the plan with its history, its list of rows, and the preview."""

from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from dstune_tui.planner.editing import PlanHistory
from dstune_tui.planner.edits.replaying import proposed, with_step
from dstune_tui.planner.edits.tuning import TuningStep
from dstune_tui.planner.planning import NO_JOB, Planner
from dstune_tui.planner.profile import Profile
from dstune_tui.planner.variables.relevance import relevant
from dstune_tui.support.text import counted

from ..tab import Tab
from ..widgets.pane import Split
from ..widgets.row_list import RowList
from ..widgets.search_box import SearchBox
from .editor import Editor
from .preview import PreviewPanes, cursor_effect
from .rows import Row, draw_edit, draw_row, found_rows, plan_rows


class PlanListing(Tab):
    planner: Planner
    history: PlanHistory

    def __init__(self) -> None:
        super().__init__()
        self.rows: RowList[Row] = RowList(self._draw)
        self.search = SearchBox(self.rows, "Search by name or effect")
        self.editor = Editor(self._try, self._edited)
        self.panes = PreviewPanes()
        self._relevant: dict[str, str] = {}
        # The fixes that the planned job calls for, by id.
        self._fixes: dict[str, TuningStep] = {}
        # The plan with what is being typed.
        self._trial: Profile | None = None
        self._own_change = False
        self._next_row: Row | None = None
        self._saved_as: Path | None = None

    def compose(self) -> ComposeResult:
        self.history = PlanHistory(self._workspace_plan)
        with Split():
            yield Vertical(self.rows, self.search, self.editor, id="variables")
            yield Vertical(self.panes.about, self.panes.outcome, id="previews")

    @property
    def profile(self) -> Profile:
        return self.history.current

    @property
    def _in_view(self) -> Profile:
        return self._trial or self.profile

    @property
    def _workspace_plan(self) -> Profile:
        return self.workspace.profile.with_overrides(self.workspace.overrides)

    def show(self, new_job: bool) -> None:
        if not self._own_change:
            workspace, analysis = self.workspace, self.session.analysis
            self.planner = Planner(workspace.unplanned(analysis.scenario if analysis else workspace.scenario(NO_JOB)))
            self._relevant = relevant(self.planner)
            if self._workspace_plan != self.profile:
                # A profile was opened.
                self.history.record(self._workspace_plan)
                self.history.mark_saved()
                self._saved_as = None
        self._list(None if new_job else self._next_row or self.rows.current)
        self._next_row = None

    def reveal(self, subject: str, link: str) -> None:
        """A fix's id tries that fix."""
        self.search.action_close()
        if subject in self._fixes:
            self._add(with_step(self.planner, self.profile, self._fixes[subject]))
            return
        is_preset = any(preset.id == subject for preset in self.planner.catalogue.presets)
        self._list(Row("preset", subject) if is_preset else Row("variable", subject, True))

    def unsaved(self) -> str:
        return "The plan is not saved." if self.history.is_unsaved else ""

    def change(self, profile: Profile) -> None:
        self.history.record(profile)
        self._publish()

    def _add(self, profile: Profile) -> None:
        """Leaves the cursor on the last edit, whose effect is then in view."""
        self._next_row = Row("edit", str(len(profile.fixes_for(self.planner.job)) - 1))
        self.change(profile)

    def _publish(self) -> None:
        self.workspace.profile, self.workspace.overrides = self.profile, self.profile.overrides
        self._own_change = True
        self.session.planned = self.planner.planned(self.profile)
        try:
            self.shell.reanalyse()
        finally:
            self._own_change = False

    def _list(self, keep: Row | None) -> None:
        self._fixes = {step.fix.id: step for step in proposed(self.planner, self.profile)}
        rows = plan_rows(self.planner, self.profile, self._relevant, self._fixes)
        if self.search.value.strip():
            rows = found_rows(self.planner, rows, self.search.value, self.search.matches)
        same = [row for row in rows if isinstance(row, Row) and keep and row[:2] == keep[:2]]
        wanted = keep if keep in same else next(iter(same), None)
        line_on_screen, had_rows = self.rows.index - self.rows.scroll_offset.y, self.rows.current == wanted
        self.rows.empty = "No variable matches."
        self.rows.set_items(rows, keep=lambda row: row == wanted)
        if had_rows and self.rows.scroll_offset.y:
            # A row that joins the first section must not move the one under the pointer.
            self.rows.scroll_to(y=self.rows.index - line_on_screen, animate=False, immediate=True)
        count = len(self.profile.settings) + len(self.profile.fixes_for(self.planner.job)) + bool(self.profile.nodes)
        state = counted(count, "change") + (", not saved" if self.history.is_unsaved else "") if count else ""
        is_for_all = self.profile.settings and self.session.has_many_jobs
        self.rows.set_title("Plan", f"{state} · A previews it on all jobs" if is_for_all else state)

    def _draw(self, row: Row, width: int) -> Text:
        if row.is_edit:
            return draw_edit(self.planner, self.profile, row, self._fixes, width)
        return draw_row(self.planner, self._in_view, row, width)

    def _preview(self) -> None:
        row = self.rows.current
        effect = cursor_effect(self.planner, self.profile, self._in_view, row, self._fixes) if row else []
        self.panes.show(self.planner, self._in_view, row, effect, self._relevant)

    def on_row_list_highlighted(self) -> None:
        self._preview()

    def on_resize(self) -> None:
        if self.shown:
            self.call_after_refresh(self._preview)

    def on_input_changed(self) -> None:
        self._list(None if self.search.value else self.rows.current)

    def _try(self, profile: Profile) -> None:
        self._trial = profile
        self.rows.refresh()
        self._preview()

    def _edited(self, profile: Profile | None) -> None:
        self._trial = None
        if self.editor.field.has_focus:
            self.screen.set_focus(self.rows)
        if profile and len(profile.edits) > len(self.profile.edits):
            self._add(profile)
        elif profile:
            self.change(profile)
        else:
            self._list(self.rows.current)
