"""`dstune tune`."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace
from rich.console import RenderableType
from rich.text import Text

from dstune_tui.cli.common import FILE, anything_unreadable, common_options, format_option, inputs_argument
from dstune_tui.cli.console import print_document, print_lines, print_rich, warn
from dstune_tui.cli.json_writing import print_json
from dstune_tui.cli.loading import load_workspace
from dstune_tui.cli.next_command import dstune, next_line
from dstune_tui.cli.planning import each_job, how_to_answer, save
from dstune_tui.cli.statuses import EXIT_UNREADABLE
from dstune_tui.cli.used import used_sentences
from dstune_tui.edits.canvas import EditError
from dstune_tui.edits.text import FORMS, parse_edit
from dstune_tui.model.edits import Edit
from dstune_tui.model.export import JobEntry
from dstune_tui.model.options import Options
from dstune_tui.patching.originals import file_on_disk
from dstune_tui.patching.writing import PatchedExport, check_target, write_patched
from dstune_tui.planner.edits.tuned import SAFE_SET, Request, TunedJob, tune, with_steps
from dstune_tui.planner.edits.worklist import worklist
from dstune_tui.planner.profile import Profile, dump_profile
from dstune_tui.reports.layout import BLANK, plain
from dstune_tui.reports.tune.json import tuned_json
from dstune_tui.reports.tune.patched import PATCHED_ENDINGS, patched_json, patched_text
from dstune_tui.reports.tune.text import ranked_text, tuned_text
from dstune_tui.support.errors import DstuneError
from dstune_tui.support.secrets import redact
from dstune_tui.support.text import one_line
from dstune_tui.workspace import Workspace

_EDITS = "\b\nEdits, for --edit. LINK is [STAGE.]LINK, and KEYS is a list such as DAY desc, NAME ci:\n" + "\n".join(
    f"  {f'{verb} {form.usage}':<37} {form.summary}" for verb, form in FORMS.items()
)
_ENDINGS = {".yaml": "profile", ".yml": "profile", ".dsx": "export", ".json": "export", ".zip": "export"}


@click.command("tune", epilog=_EDITS)
@inputs_argument()
@click.option("--apply", "fixes", metavar="ID", multiple=True, help="Try this fix, a guideline's fixes, or 'safe'.")
@click.option("--edit", "edits", metavar="TEXT", multiple=True, help="Try an edit of your own.")
@click.option("--as", "form", type=click.Choice(("worklist", "export", "profile"), False), help="Hand the edits back.")
@click.option("-o", "--output", type=FILE, help="Write that here.")
@click.option("--force", is_flag=True, help="Replace a work list or a profile that exists.")
@click.option("--all", "everything", is_flag=True, help="Add the Designer steps of the edits that were not made.")
@format_option()
@common_options
def tune_command(
    paths: tuple[Path, ...],
    fixes: tuple[str, ...],
    edits: tuple[str, ...],
    form: str | None,
    output: Path | None,
    force: bool,
    everything: bool,
    output_format: str,
    options: Options,
) -> None:
    """Try fixes, see what they save, and take them to DataStage.

    With no --apply or --edit, it tries every safe edit. No input is changed.

    \b
      dstune tune job.dsx 4node.apt job.log
      dstune tune job.dsx --apply safe --apply lookup-or-join --as worklist
      dstune tune job.dsx --edit "partition lnkSales hash CUST_ID"
      dstune tune job.dsx --as export -o tuned.dsx
    """
    form = form or (_ENDINGS.get(output.suffix.lower(), "worklist") if output else None)
    if form == "export":
        output = check_target(output)
    output = None if output == Path("-") else output
    typed = {_parsed(text): text for text in edits}
    request = Request(tuple(map(_parsed, edits)), fixes or (() if edits else (SAFE_SET,)), recommends=True)
    workspace = load_workspace(paths, options)
    profile = workspace.profile.with_overrides(workspace.overrides)
    tuned = each_job(workspace, partial(tune, profile=profile, request=request))
    if anything_unreadable() and (form or not tuned):
        click.get_current_context().exit(EXIT_UNREADABLE)
    tuned.sort(key=lambda pair: pair[1].saving.weight, reverse=True)
    jobs = [job for _, job in tuned]
    _refuse_misfits(jobs, typed)
    patched = _patched(workspace, tuned, output) if form == "export" and output else None
    written = {job.name: job.written for job in patched.jobs} if patched else {}
    text = dump_profile(_profile(profile, jobs)) if form == "profile" else worklist(jobs, written) if form else ""
    if form == "worklist":
        text += "".join(f"\n{sentence}\n" for sentence in used_sentences())
    if output and not patched:
        save(workspace, output, text, force)
    if output_format == "json":
        exported = form and {"format": form, "text": text, **(patched_json(patched) if patched else {})}
        print_json({"jobs": [tuned_json(job, written.get(job.name, ())) for job in jobs], "export": exported})
    elif patched:
        print_lines(*patched_text(patched, text))
    elif form and not output:
        print_document(text)
        for job in jobs:
            for planned, why in job.lost:
                warn(f"In {job.name}, the profile's edit '{'; '.join(planned.edits)}' is not made: {why}.")
    else:
        print_rich(*_report(workspace, jobs, request, saved=bool(output), everything=everything))
    if output and (not patched or patched.file):
        click.echo(f"Wrote {one_line(str(output))}", err=True)
    if output_format == "text" and patched and patched.file:
        entry = next(entry for entry, job in tuned if written.get(job.name))
        # A flow's JSON may have no name but that of its file.
        old_job = ("--old-job", entry.name) if patched.file.suffix.lower() == ".json" else ()
        review = dstune(["review"], [patched.file], Options(), "--against", file_on_disk(entry.file), *old_job)
        print_lines(BLANK, next_line("review the copy", review))
    elif output_format == "text" and (output or not form) and not patched:
        chosen = [*(("--apply", fix) for fix in fixes), *(("--edit", redact(text)) for text in edits)]
        print_lines(*_next(workspace, tuned, form, output, [word for pair in chosen for word in pair]))


def _next(
    workspace: Workspace,
    tuned: Sequence[tuple[JobEntry, TunedJob]],
    form: str | None,
    output: Path | None,
    chosen: Sequence[str],
) -> Iterator[Text]:
    """`chosen` are the options that chose the edits."""
    paths, options = workspace.inputs.paths, workspace.options
    entry, job = next((pair for pair in tuned if pair[1].applied or pair[1].corrections or pair[1].others), tuned[0])
    named = ("--job", entry.name) if len(workspace.inputs.jobs) > 1 else ()
    if form == "profile":
        yield next_line("preview the profile", dstune(["plan"], paths, replace(options, profile=output)))
    elif form and job.applied:
        yield next_line("compare the runs before and after", "dstune log before.log after.log")
    elif len(tuned) > 1 and (job.applied or job.corrections or job.others):
        yield next_line("tune the first", dstune(["tune"], paths, options, *named))
    elif job.applied:
        kind = next(export.format for export in workspace.inputs.exports if entry in export.jobs)
        way = ("export", "-o", f"tuned{PATCHED_ENDINGS[kind]}") if kind in PATCHED_ENDINGS else ("worklist",)
        yield next_line("take the edits back", dstune(["tune"], paths, options, *named, *chosen, "--as", *way))


def _parsed(text: str) -> Edit:
    try:
        return parse_edit(text)
    except EditError as error:
        raise EditError(f"--edit '{text}': {error}") from None


def _refuse_misfits(jobs: Sequence[TunedJob], typed: Mapping[Edit, str]) -> None:
    """With many jobs, an edit or an id has to fit one of them."""
    for wanted, why in jobs[0].misfits.items():
        if all(wanted in job.misfits for job in jobs):
            if isinstance(wanted, Edit):
                raise EditError(f"--edit '{typed[wanted]}': {why}")
            ids = [step.fix.id for job in jobs for step in job.steps if step.guideline]
            nearest = get_close_matches(wanted, [*ids, *(each.partition(":")[0] for each in ids), SAFE_SET], 1, 0.5)
            hint = f"the nearest is {nearest[0]}" if nearest else "dstune tune with no --apply lists the fixes"
            raise DstuneError(
                f"--apply {wanted}: no finding has such an edit; {hint}. "
                "For one that the safe edits uncover, put --apply safe ahead of it"
            )


def _profile(profile: Profile, jobs: Sequence[TunedJob]) -> Profile:
    """One job's recommended variables go in too. Those of several would reach each other's jobs."""
    if len(jobs) == 1:
        profile = replace(jobs[0].advice.profile if jobs[0].advice else profile, job=jobs[0].name)
    for job in jobs:
        profile = with_steps(profile, job.name, job.steps)
    return profile


def _patched(workspace: Workspace, tuned: Sequence[tuple[JobEntry, TunedJob]], target: Path) -> PatchedExport:
    edited = [replace(workspace.scenario(entry.load()), edits=job.edits) for entry, job in tuned if job.edits]
    return write_patched(edited, target)


def _report(
    workspace: Workspace, jobs: Sequence[TunedJob], request: Request, *, saved: bool, everything: bool
) -> Iterator[RenderableType]:
    if len(jobs) > 1:
        yield from ranked_text(jobs)
    else:
        answer = partial(how_to_answer, workspace, jobs[0].name)
        yield from tuned_text(jobs[0], answer, after_safe=SAFE_SET in request.fixes, everything=everything)
    if not any(job.applied or job.corrections or job.others for job in jobs):
        yield plain("No edit is called for. --edit tries one of your own, and dstune check lists the other findings.")
    elif any(job.applied for job in jobs) and not saved:
        yield plain(
            "--as worklist gives the steps for a ticket, --as export a patched copy, and --as profile a saved plan.",
            "dim",
        )
