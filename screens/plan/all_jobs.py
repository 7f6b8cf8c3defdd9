"""The plan's variables previewed on every job, and handed to an administrator."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual.binding import Binding, BindingType

from dstune_tui.model.export import Progress
from dstune_tui.planner.exports.draft import Draft
from dstune_tui.planner.exports.drafting import previewed_draft
from dstune_tui.planner.exports.formats import export
from dstune_tui.planner.planning import NO_JOB, Planner
from dstune_tui.planner.profile import Profile
from dstune_tui.planner.project_preview import JobPreview, preview_job
from dstune_tui.project.planning import plan_jobs
from dstune_tui.reports.layout import BLANK, plain
from dstune_tui.reports.plan.project import project_plan_text
from dstune_tui.support.errors import InputError
from dstune_tui.workspace import Workspace

from ..dialogs import Notice
from ..host import Host
from .exporting import ExportDialog, file_name
from .saved import NextStep, show_saved

_NEXT = "x exports it for the administrator: a script with its undo, or a change request."


class AllJobs(Notice):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("x", "export", "export")]

    def __init__(self, profile: Profile, jobs: list[JobPreview], remark: str, then: Callable[[], object]) -> None:
        parts = [*([plain(remark), BLANK] if remark else []), *project_plan_text(profile, jobs)]
        super().__init__("The plan on every job", BLANK, *parts, plain(_NEXT, "bold"), classes="-large")
        self._export = then

    def action_export(self) -> None:
        self.finish(self._export)


def preview_on_all_jobs(shell: Host, workspace: Workspace, profile: Profile, remark: str) -> None:
    """Edits belong to one job, so only the variables and the node count are tried."""
    profile = replace(profile, job="", edits=())

    def show(result: tuple[list[JobPreview], Draft]) -> None:
        jobs, draft = result
        shell.app.push_screen(AllJobs(profile, jobs, remark, partial(_export, shell, draft)))

    failed = partial(shell.fail, "The plan could not be previewed on every job")
    shell.loader.start("Previewing the plan on every job", partial(_previews, workspace, profile), show, failed)


def _previews(workspace: Workspace, profile: Profile, progress: Progress) -> tuple[list[JobPreview], Draft]:
    jobs = []
    for _, result in plan_jobs(workspace, partial(preview_job, profile, False), progress):
        if isinstance(result, InputError):
            # An administrator must not be told that no job is harmed while one is unread.
            raise result
        jobs.append(result)
    jobs.sort(key=lambda job: job.saving.weight, reverse=True)
    project = Planner(workspace.unplanned(workspace.scenario(NO_JOB, strict=False)))
    return jobs, previewed_draft(project, profile, jobs)


def _export(shell: Host, draft: Draft) -> None:
    steps = [NextStep("x", "Export it in another form, such as a change request", partial(_export, shell, draft))]
    if shell.session and shell.session.analysis and shell.session.analysis.is_parallel:
        trace = partial(shell.hand_over, "stages", "trace")
        steps.append(NextStep("c", "Trace a column, to find what a change to it would break", trace))

    def save(format_name: str) -> None:
        name, text = file_name(draft, format_name), export(draft, format_name).text
        shell.save(f"Save as {format_name}", name, text, partial(show_saved, shell, steps))

    shell.app.push_screen(ExportDialog(draft, "dsadmin", save, {}))
