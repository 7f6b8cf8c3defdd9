"""`dstune plan`."""

import shlex
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace
from rich.console import RenderableType
from rich.text import Text

from dstune_tui.cli.common import FILE, anything_unreadable, common_options, format_option, inputs_argument
from dstune_tui.cli.console import print_document, print_lines, print_rich, warn
from dstune_tui.cli.json_writing import print_json
from dstune_tui.cli.loading import load_workspace, one_analysis
from dstune_tui.cli.next_command import dstune, next_line
from dstune_tui.cli.planning import each_job, how_to_answer, save
from dstune_tui.cli.statuses import EXIT_UNREADABLE
from dstune_tui.model.options import Options
from dstune_tui.model.project import Project
from dstune_tui.planner.exports.draft import Exported
from dstune_tui.planner.exports.drafting import previewed_draft
from dstune_tui.planner.exports.formats import export
from dstune_tui.planner.planning import NO_JOB, Planner, with_preset
from dstune_tui.planner.preview import limits_of, preview
from dstune_tui.planner.profile import Profile
from dstune_tui.planner.project_preview import JobPreview, preview_job
from dstune_tui.planner.variables.recommend import Recommendation, recommend
from dstune_tui.reports.finding_text import finding_text
from dstune_tui.reports.layout import BLANK, heading, plain
from dstune_tui.reports.plan import text as plan_text
from dstune_tui.reports.plan.json import plan_json
from dstune_tui.reports.plan.project import project_plan_json, project_plan_text
from dstune_tui.support.errors import DstuneError
from dstune_tui.workspace import Workspace

# Spelt out here, so that --help loads no knowledge.
EXPORTS = ("profile", "sh", "paramfile", "dsjob", "dsadmin", "dsparams", "cpdctl", "markdown", "config")
PRESETS = ("score", "counts", "schemas", "timing", "uncombined")
_EDITS_LEFT = "The profile's edits are not in this file: dstune tune --as worklist or --as export hands them back."
_FOR_THE_ADMINISTRATOR = "--as dsadmin writes a script with its undo, and --as markdown a change request."
_SCRIPT = "write the administrator's script"
_NOTHING_PLANNED = "Nothing is planned. Use --recommend, --set NAME=VALUE, --unset NAME, --preset or --nodes."


@click.command("plan")
@inputs_argument(required=False)
@click.option("--recommend", "recommending", is_flag=True, help="Add the settings that the findings call for.")
@click.option(
    "--preset", "presets", multiple=True, type=click.Choice(PRESETS, False), help="Add diagnostics for one run."
)
@click.option("--nodes", type=click.IntRange(1, 1024), metavar="N", help="Plan for this many nodes.")
@click.option("--as", "export_format", type=click.Choice(EXPORTS, False), help="Export the plan in this form.")
@click.option("-o", "--output", type=FILE, help="Write the export here; without --as, a profile.")
@click.option("--force", is_flag=True, help="Replace that file if it exists.")
@format_option()
@common_options
def plan_command(
    paths: tuple[Path, ...],
    recommending: bool,
    presets: tuple[str, ...],
    nodes: int | None,
    export_format: str | None,
    output: Path | None,
    force: bool,
    output_format: str,
    options: Options,
) -> None:
    """Preview variables, and write them as a profile or a script.

    \b
      dstune plan job.dsx DSParams --set APT_TSORT_STRESS_BLOCKSIZE=256M
      dstune plan job.dsx DSParams --recommend -o job.profile.yaml
      dstune plan DSParams --profile job.profile.yaml --as dsadmin -o change.sh
      dstune plan 4node.apt --nodes 8 --as config
    """

    workspace = load_workspace(paths, options, needs_jobs=False)
    if output == Path("-"):
        output, export_format = None, export_format or "profile"
    if anything_unreadable() and (output or export_format or not workspace.all_jobs):
        # An undo that was worked out without the project's values would do harm.
        click.get_current_context().exit(EXIT_UNREADABLE)
    export_format = export_format or ("profile" if output else None)
    is_project = bool(workspace.all_jobs) and sum(entry.type == "parallel" for entry in workspace.jobs) > 1
    if is_project and recommending and export_format:
        raise DstuneError("Each job gets its own recommendation: choose the one to export with --job")
    planner = _planner(workspace, is_project)
    profile = workspace.profile.with_overrides(workspace.overrides)
    profile = replace(profile, nodes=nodes or profile.nodes)
    advice = recommend(planner, profile) if recommending and not is_project else None
    profile = advice.profile if advice else profile
    for preset in (preset for preset in planner.catalogue.presets if preset.id in presets):
        profile = with_preset(profile, preset)
    advice = advice and replace(advice, profile=profile)
    jobs = _previews(workspace, profile, recommending) if is_project else []
    exported = _exported(planner, profile, jobs, export_format) if export_format else None
    if exported and output:
        save(workspace, output, exported.text, force)
    if output_format == "json":
        written = exported and {"format": export_format, "text": exported.text, "notes": exported.notes}
        content = project_plan_json(profile, jobs) if is_project else plan_json(planner, profile, advice)
        print_json({**content, "export": written})
        return
    if exported and not output:
        print_document(exported.text)
        if profile.is_empty and export_format != "config":
            warn("No finding calls for a variable that is safe to change." if advice else _NOTHING_PLANNED)
    elif is_project:
        print_rich(*_project_report(profile, jobs, recommending=recommending, saved=bool(output)))
    else:
        print_rich(*_report(planner, profile, advice, workspace, saved=bool(output)))
    for note in exported.notes if exported else ():
        warn(note)
    if output:
        click.echo(f"Wrote {click.format_filename(output)}", err=True)
    chosen = [*(["--recommend"] if recommending else []), *(word for each in presets for word in ("--preset", each))]
    chosen += ["--nodes", str(nodes)] if nodes else []
    for line in _next(workspace, profile, is_project, export_format, output, chosen):
        print_lines(line)


def _next(
    workspace: Workspace,
    profile: Profile,
    is_project: bool,
    export_format: str | None,
    output: Path | None,
    chosen: list[str],
) -> Iterator[Text]:
    """`chosen` are the options of this command that shaped the plan."""
    if not profile.settings or (export_format and not output):
        return
    paths, options = workspace.inputs.paths, workspace.options
    jobs = [word for name in options.jobs for word in ("--job", name)]
    if output and export_format == "dsadmin":
        apply = f"DS_PROJECT=name sh {shlex.quote(str(output))}"
        yield next_line("the administrator runs it, and adds the word undo to take it back", apply)
    elif output and export_format == "profile":
        saved = dstune(["plan"], paths, replace(options, profile=output, set=(), unset=()))
        if not is_project and sum(entry.type == "parallel" for entry in workspace.inputs.jobs) > 1:
            yield next_line("preview it on every job", saved)
        else:
            yield next_line(_SCRIPT, f"{saved} --as dsadmin -o apply.sh")
    elif not export_format and is_project and "--recommend" not in chosen:
        yield next_line(_SCRIPT, dstune(["plan"], paths, options, *jobs, *chosen, "--as", "dsadmin", "-o", "apply.sh"))
    elif not (export_format or is_project):
        yield next_line("save the plan", dstune(["plan"], paths, options, *jobs, *chosen, "-o", "plan.yaml"))


def _planner(workspace: Workspace, is_project: bool) -> Planner:
    """For many jobs, it stands for the project's variables."""
    if workspace.all_jobs and not is_project:
        return Planner(workspace.unplanned(one_analysis(workspace).scenario))
    if not is_project and (workspace.options.jobs or workspace.options.rows):
        raise DstuneError("--job and --rows need a job: add its export to the inputs")
    return Planner(workspace.unplanned(workspace.scenario(NO_JOB, Project(), strict=not is_project)))


def _previews(workspace: Workspace, profile: Profile, recommending: bool) -> list[JobPreview]:
    jobs = [job for _, job in each_job(workspace, partial(preview_job, profile, recommending))]
    return sorted(jobs, key=lambda job: job.saving.weight, reverse=True)


def _exported(planner: Planner, profile: Profile, jobs: list[JobPreview], export_format: str) -> Exported:
    if anything_unreadable():
        click.get_current_context().exit(EXIT_UNREADABLE)
    exported = export(previewed_draft(planner, profile, jobs), export_format)
    if profile.edits and export_format != "profile":
        return replace(exported, notes=(*exported.notes, _EDITS_LEFT))
    return exported


def _project_report(
    profile: Profile, jobs: list[JobPreview], *, recommending: bool, saved: bool
) -> Iterator[RenderableType]:
    yield from (*project_plan_text(profile, jobs), plain("--job NAME previews one job in full.", "dim"))
    if profile.settings and not saved:
        yield plain(_FOR_THE_ADMINISTRATOR, "dim")
    elif profile.is_empty and not recommending:
        yield plain(_NOTHING_PLANNED)


def _report(
    planner: Planner, profile: Profile, advice: Recommendation | None, workspace: Workspace, saved: bool
) -> Iterator[RenderableType]:

    result, has_plan = preview(planner, profile), not profile.is_empty
    yield heading(f"Plan for {planner.job}" if planner.job else "Plan, with no job")
    yield from (plain(note, "dim") for note in limits_of(planner))
    yield BLANK
    today = list(plan_text.today_text(planner))
    if standing := [f for f in planner.environment_findings() if f not in result.findings.gone]:
        today += [heading("Findings about today's variables"), *map(finding_text, standing), BLANK]
    yield from () if has_plan else today
    yield from plan_text.edits_text(planner, profile)
    yield from plan_text.settings_text(planner, profile)
    yield from plan_text.figures_text(result, planned=has_plan)
    yield from plan_text.finding_changes_text(result)
    yield from today if has_plan else ()
    if advice:
        yield from plan_text.recommendation_text(
            advice, partial(how_to_answer, workspace, planner.job), "--preset {id}"
        )
    if planner.has_design:
        yield from plan_text.node_counts_text(planner, profile)
    elif not (has_plan or workspace.inputs.paths):
        yield from plan_text.catalogue_text(planner)
    if not has_plan:
        yield plain(_NOTHING_PLANNED, "dim")
    elif not saved:
        yield from map(plain, planner.draft(profile).declarations())
        yield plain(f"Save it with -o FILE, or export it with --as {'|'.join(EXPORTS[1:])}.", "dim")
