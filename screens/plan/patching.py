"""How the app exports edits: the work list, and the patched export."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from dstune_tui.patching.writing import check_target, write_patched
from dstune_tui.planner.edits.tuned import Request, TunedJob, tune
from dstune_tui.planner.edits.worklist import worklist
from dstune_tui.planner.planning import Planner
from dstune_tui.planner.profile import Profile
from dstune_tui.readers.flows.job import RELEASE
from dstune_tui.reports.layout import BLANK
from dstune_tui.reports.tune.patched import PATCHED_ENDINGS, patched_text

from ..dialogs import AskText
from ..host import Host
from .exporting import file_stem
from .saved import NextStep, Saved, show_saved

_PURPOSE = (
    "The patched export, ready to import\n\n"
    "A copy of the DSX export or the Cloud Pak flow, with the edits that can be written into it. The others stay on "
    "the work list. It holds the original's passwords, so it goes only to a new file that only you can read."
)
_NOT_PATCHED = "Only a DSX export or a Cloud Pak flow can be patched. Export the job as DSX, or take the work list."
# The columns that each dialog takes for its frame, scroll bar and list.
_EXPORT_MARGINS, _NOTICE_MARGINS = 20, 8


def edit_exports(
    shell: Host, planner: Planner, profile: Profile, steps: Sequence[NextStep]
) -> dict[str, tuple[str, Callable[[], object]]]:
    """Each form's text, and the way to save it. `steps` are offered once it is saved."""
    assert shell.session
    job = tune(planner, profile, Request())
    stem, saved = file_stem(job.name), partial(show_saved, shell, steps)
    copy = shell.session.folder / f"{stem}.tuned{'.json' if planner.today.job.release == RELEASE else '.dsx'}"
    patched: tuple[str, Callable[[], object]] = (
        _PURPOSE,
        partial(_ask_for_patched_export, shell, planner, job, copy, steps),
    )
    exports = shell.session.workspace.inputs.exports
    if not any(shell.session.entry in export.jobs and export.format in PATCHED_ENDINGS for export in exports):
        patched = f"✖ {_NOT_PATCHED}", partial(shell.notify, _NOT_PATCHED)
    return {
        "worklist": (
            worklist([job], width=_room(shell, _EXPORT_MARGINS)),
            partial(shell.save, "Save the work list", f"{stem}.worklist.txt", worklist([job]), saved),
        ),
        "export": patched,
    }


def _room(shell: Host, margins: int) -> int:
    return min(max(shell.app.size.width - margins, 40), 100)


def _ask_for_patched_export(
    shell: Host, planner: Planner, job: TunedJob, name: Path, steps: Sequence[NextStep]
) -> None:
    def write(typed: str) -> None:
        scenario = replace(planner.today.scenario, edits=job.edits)
        patched = write_patched([scenario], check_target(Path(typed).expanduser() if typed else None))
        left = worklist([job], {each.name: each.written for each in patched.jobs}, _room(shell, _NOTICE_MARGINS))
        title, offered = "No patched export", steps
        if patched.file:
            review = partial(shell.review_patched, patched.file)
            title = f"Saved {patched.file.name}"
            offered = [NextStep("v", "Review it against the original. The plan is kept", review), *steps]
        shell.app.call_later(shell.app.push_screen, Saved(title, offered, BLANK, *patched_text(patched, left)))

    shell.app.push_screen(AskText("Save the patched export", "The name of a new file:", write, value=str(name)))
