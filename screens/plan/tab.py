"""The Plan tab."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace
from textual.binding import Binding, BindingType

from dstune_tui.engine.environment.variable_values import valid_range
from dstune_tui.engine.score.saving import saving
from dstune_tui.model.variable_catalogue import UNIT_BYTES
from dstune_tui.planner.editing import with_next_value, with_typed_nodes, with_typed_value
from dstune_tui.planner.edits.replaying import with_safe_edits, with_typed_edit, without_fix
from dstune_tui.planner.exports.drafting import previewed_draft
from dstune_tui.planner.exports.formats import export
from dstune_tui.planner.planning import has_preset, with_preset, without_preset
from dstune_tui.planner.profile import Profile
from dstune_tui.planner.variables.recommend import recommend
from dstune_tui.planner.variables.relevance import facts_wanted
from dstune_tui.support.secrets import HIDDEN, is_secret_name
from dstune_tui.support.text import counted

from ..dialogs import Choose
from .all_jobs import preview_on_all_jobs
from .exporting import ExportDialog, file_name
from .listing import PlanListing
from .patching import edit_exports
from .recommended import Recommended
from .rows import Row
from .saved import NextStep, show_saved


class PlanTab(PlanListing):
    NEEDS_JOB = False
    HELP = (
        "Try edits of the design, and variables, before you run the job. The preview is the difference between the job "
        "as it is today and as the plan makes it; Stages, Findings and Score show the job with the plan. "
        "* marks what is planned, ✖ an edit that corrects wrong rows, and ? an edit that needs a fact or a value that "
        "the inputs do not prove. To set a variable that is not listed, search for its name."
    )
    DEFAULT_CSS = """
    PlanTab #variables { width: 2fr; min-width: 54; max-width: 72; }
    PlanTab #previews { width: 3fr; }
    .-narrow PlanTab #variables { max-width: 100%; width: 1fr; height: 2fr; }
    .-narrow PlanTab #previews { width: 1fr; height: 3fr; }
    .-narrow PlanTab #about { display: none; }
    """
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "edit", "change", key_display="enter", tooltip="Try an edit, or change a variable"),
        Binding("t", "tune", "safe edits", tooltip="Add every safe edit, the largest saving first"),
        Binding("r", "recommend", "recommend", tooltip="Add the settings that the findings call for"),
        Binding("x", "export", "export", tooltip="Export a work list, a patched export, a script or a change request"),
        Binding("A", "all_jobs", "all jobs", tooltip="Preview the variables on every job, for an administrator"),
        Binding("u,ctrl+z", "step(True)", "undo", tooltip="Undo the last change to the plan"),
        Binding("slash", "search", "search", tooltip="Search the variables, or name one that is not listed"),
        Binding("s", "save", "save", tooltip="Save the plan as a profile"),
        Binding("d,delete", "drop", "drop", tooltip="Take this row out of the plan"),
        Binding("e", "type_edit", "edit", tooltip="Type an edit that no finding proposed"),
        Binding("a", "answer", "answer", tooltip="Give a row count, or the host's memory or cores"),
        Binding("minus", "unset", "unset", tooltip="Plan to unset this variable"),
        Binding("R", "reset", "reset", tooltip="Empty the plan"),
        Binding("U,ctrl+y", "step(False)", show=False, tooltip="Redo a change to the plan"),
    ]

    def on_row_list_selected(self) -> None:
        self.action_edit()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "all_jobs" and not (self.shown and self.session.has_many_jobs):
            return False
        return not self.editor.display and (action not in ("tune", "type_edit") or self.planner.has_design)

    def action_all_jobs(self) -> None:
        profile, remark = self.profile, ""
        if not profile.settings:
            profile = recommend(self.planner, profile).profile
            remark = f"No variable is planned, so these are the ones recommended for {self.planner.job}."
        if profile.settings:
            preview_on_all_jobs(self.shell, self.workspace, profile, remark)
        else:
            self.notify("No variable is planned, and none is recommended. Enter changes one, and A then previews it.")

    def action_search(self) -> None:
        self.search.open()

    def action_edit(self) -> None:
        row, planner, profile = self.rows.current, self.planner, self.profile
        if row is None:
            return
        if row.kind == "fix":
            self.reveal(row.name, "")
        elif row.kind == "typing":
            self.action_type_edit()
        elif row.kind == "edit":
            self.notify("This edit is in the plan. d drops it.")
        elif row.kind == "nodes":
            takes = "The number of nodes. Empty keeps today's."
            self.editor.open("Nodes", str(profile.nodes or ""), takes, partial(with_typed_nodes, profile))
        elif row.kind == "preset":
            preset = planner.catalogue.preset(row.name)
            self.change((without_preset if has_preset(profile, preset) else with_preset)(profile, preset))
        elif (facts := planner.catalogue.facts(row.name)).read_only:
            self.notify(f"{row.name} is read-only: the engine sets it while a job runs.")
        elif facts.is_switch or facts.choices:
            self.change(with_next_value(planner, profile, row.name))
        else:
            value = profile.overrides.get(row.name, planner.today.variables.text(row.name)) or ""
            value = "" if HIDDEN in value or is_secret_name(row.name) else value
            takes = f"It takes {valid_range(facts)}{'; 256M works too' if facts.unit in UNIT_BYTES else ''}."
            self.editor.open(row.name, value, takes, partial(with_typed_value, planner, profile, row.name))

    def action_type_edit(self) -> None:
        self.search.action_close()
        self._list(Row("typing"))
        self.editor.open("Edit", "", "Such as: no-sort lnkSorted", partial(with_typed_edit, self.planner, self.profile))

    def action_tune(self) -> None:
        before, profile = self.planner.planned(self.profile), with_safe_edits(self.planner, self.profile)
        if not (added := len(profile.edits) - len(self.profile.edits)):
            self.notify("No safe edit is left that saves anything.")
            return
        self._add(profile)
        saved = saving(before.work, self.planner.planned(profile).work)
        # Bytes for each row of several links are too long for a note; the table has them.
        is_short = saved.is_in_bytes and not any(total.per_row for total in (saved.spread, *saved.less.values()))
        outcome = f" That {saved.text(brief=True)} (predicted)." if is_short else ""
        self.notify(
            f"Added {counted(added, 'safe edit')}.{outcome} x exports the work list or a patched export.", timeout=15
        )

    def action_unset(self) -> None:
        row = self.rows.current
        if row and row.kind == "variable" and not self.planner.catalogue.facts(row.name).read_only:
            self.change(self.profile.with_setting(row.name, None))

    def action_drop(self) -> None:
        match self.rows.current:
            case Row("nodes"):
                self.change(replace(self.profile, nodes=None))
            case Row("edit", number):
                self.change(without_fix(self.profile, self.profile.fixes_for(self.planner.job)[int(number)]))
            case Row("preset", name):
                self.change(without_preset(self.profile, self.planner.catalogue.preset(name)))
            case Row("variable", name):
                self.change(self.profile.without(name))

    def action_reset(self) -> None:
        if not self.profile.is_empty:
            self.change(Profile())
            self.notify("The plan is empty. u brings it back.")

    def action_step(self, back: bool) -> None:
        if self.history.step(back=back):
            self._publish()
        else:
            self.notify(f"Nothing to {'undo' if back else 'redo'}.", timeout=2)

    def action_recommend(self) -> None:
        advice = recommend(self.planner, self.profile)
        self.change(advice.profile)
        if advice.proposed:
            self.reveal(advice.proposed[0], "")
        steps = {"answer": self.action_answer, "export": self.action_export}
        if self.session.has_many_jobs:
            steps["all jobs"] = self.action_all_jobs
        self.app.push_screen(Recommended(self.planner, advice, save=self.action_save, **steps))

    def action_answer(self) -> None:
        wanted = [(prompt, (ask, prompt)) for ask, prompt in facts_wanted(self.planner).items()]
        self.app.push_screen(
            Choose("Which question can you answer?", wanted, lambda chosen: self.shell.answer(*chosen))
        )

    def action_export(self, first: str = "") -> None:
        if not self._has_plan():
            return
        has_edits = bool(self.profile.fixes_for(self.planner.job))
        is_on_nodes = self.rows.current == Row("nodes") and self.profile.nodes
        first = first or ("config" if is_on_nodes else "worklist" if has_edits else "dsjob")
        of_edits = edit_exports(self.shell, self.planner, self.profile, self._next_steps) if has_edits else {}
        save = partial(self._save, then=partial(show_saved, self.shell, self._next_steps))
        self.app.push_screen(ExportDialog(previewed_draft(self.planner, self.profile), first, save, of_edits))

    @property
    def _next_steps(self) -> list[NextStep]:
        steps = []
        if self.planner.job:
            sentence = "Once the job has run again, add its log, and compare the two runs"
            steps.append(NextStep("+", sentence, self.shell.action_add))
        if self.session.has_many_jobs:
            steps.append(NextStep("A", "Preview variables on every job, for an administrator", self.action_all_jobs))
        return [*steps, NextStep("x", "Export the plan in another form", self.action_export)]

    def action_save(self) -> None:
        self._save("profile", lambda path: self.notify(f"Saved {path}"))

    def _save(self, format_name: str, then: Callable[[Path], object]) -> None:
        def saved(path: Path) -> None:
            if format_name == "profile":
                self._saved_as = path
                self.history.mark_saved()
                self._list(self.rows.current)
            then(path)

        if self._has_plan():
            draft = previewed_draft(self.planner, self.profile)
            known = format_name == "profile" and (self._saved_as or self.workspace.profile_path)
            name = str(known or file_name(draft, format_name))
            self.shell.save(f"Save as {format_name}", name, export(draft, format_name).text, saved)

    def _has_plan(self) -> bool:
        if self.profile.is_empty:
            self.notify(
                "Nothing is planned yet. Enter tries an edit or changes a variable, and r recommends variables."
            )
        return not self.profile.is_empty
