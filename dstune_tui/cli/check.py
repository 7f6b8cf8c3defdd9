"""`dstune check`."""

from collections.abc import Sequence
from pathlib import Path

import click
from msgspec.structs import replace

from dstune_tui.advice.analysis import analyze
from dstune_tui.advice.results import JobResult, site_result
from dstune_tui.cli.common import FILE, anything_unreadable, common_options, inputs_argument, unreadable
from dstune_tui.cli.console import progress_bar, warn
from dstune_tui.cli.loading import load_workspace
from dstune_tui.cli.next_command import dstune, next_line
from dstune_tui.cli.output import Output, output_options
from dstune_tui.cli.statuses import EXIT_FINDINGS, EXIT_UNREADABLE
from dstune_tui.cli.used import note_used, used_sentences
from dstune_tui.model.knowledge import SEVERITIES
from dstune_tui.model.options import Options
from dstune_tui.planner.planning import NO_JOB
from dstune_tui.project.checking import ResultParts, check_jobs
from dstune_tui.project.ranking import with_shared_findings_once
from dstune_tui.reports.batch.view import measured_views
from dstune_tui.reports.check.folded import unfolded
from dstune_tui.reports.check.gate import gate_text
from dstune_tui.reports.check.json import check_json
from dstune_tui.reports.check.junit import check_junit
from dstune_tui.reports.check.sarif import check_sarif
from dstune_tui.reports.check.spreadsheet import check_csv
from dstune_tui.reports.check.text import check_text, first_to_tune
from dstune_tui.reports.documents.pages import page
from dstune_tui.reports.documents.report import check_report
from dstune_tui.review import gate
from dstune_tui.review.baseline import read_baseline, write_baseline
from dstune_tui.review.gate import GatedResult
from dstune_tui.review.record import DEFAULT_FILE, records_among
from dstune_tui.support.errors import ConflictError, DstuneError, InputError
from dstune_tui.support.text import counted, listed
from dstune_tui.workspace import Workspace

_FORMATS = ("sarif", "junit", "csv", "markdown", "html")


@click.command("check")
@inputs_argument()
@click.option(
    "--fail-on",
    type=click.Choice([*SEVERITIES, "never"], case_sensitive=False),
    default="error",
    show_default=True,
    help="Exit 1 on a finding of this severity or a higher one.",
)
@click.option(
    "--all", "everything", is_flag=True, help="Add the arithmetic, and the hints and questions that are folded."
)
@click.option("--housekeeping", is_flag=True, help="Also report passwords, paths, names and the like.")
@click.option("--baseline", type=FILE, help="Leave out the findings that this file lists.")
@click.option("--write-baseline", "new_baseline", type=FILE, help="List today's findings in this file, and pass.")
@click.option("--record", type=FILE, help="Honour this review's waivers.  [default: dstune-review.yaml]")
@output_options(*_FORMATS)
@common_options
def check_command(
    paths: tuple[Path, ...],
    fail_on: str,
    everything: bool,
    housekeeping: bool,
    baseline: Path | None,
    new_baseline: Path | None,
    record: Path | None,
    output_format: str | None,
    output_path: Path | None,
    force: bool,
    options: Options,
) -> None:
    """Print what is wrong, and what to change.

    Given only logs, or configuration and environment files by name, it checks those alone.
    """

    output = Output.chosen(output_format, output_path, force, _FORMATS)
    workspace = load_workspace(paths, options, needs_jobs=False)
    # These are read first, so that a damaged one is reported before the long part.
    waivers = gate.read_waivers(workspace.inputs, record)
    known = read_baseline(baseline) if baseline and not new_baseline else None
    _note_gate_files(workspace, record, new_baseline or baseline)
    prints_folded = everything or output.format != "text" or fail_on in ("hint", "question")
    results = _check(workspace, ResultParts(housekeeping, output.format == "html", bool(waivers), prints_folded))
    checked = gate.checked_guidelines(workspace.knowledge, housekeeping)
    gated = gate.with_waivers(gate.GatedResult(results, gate.failing_severities(fail_on)), waivers, checked)
    if new_baseline and any(isinstance(error, ConflictError) for error in anything_unreadable()):
        click.get_current_context().exit(EXIT_UNREADABLE)
    if new_baseline:
        known = write_baseline(new_baseline, gated.results, checked)
        click.echo(f"Wrote {counted(len(gated.findings), 'finding')} to {new_baseline}", err=True)
    if known:
        gated = gate.with_baseline(gated, known, str(new_baseline or baseline), checked)
    _report(gated, workspace, output, everything)
    if gated.fails and not anything_unreadable():
        click.get_current_context().exit(EXIT_FINDINGS)


def _note_gate_files(workspace: Workspace, record: Path | None, baseline: Path | None) -> None:
    records = [record] if record else records_among(workspace.inputs) or filter(Path.exists, [DEFAULT_FILE])
    note_used([*(("record", path) for path in records), *([("baseline", baseline)] if baseline else [])])
    for kind, path in workspace.inputs.stored:
        if kind == "baseline" and not baseline:
            warn(f"{path} is a baseline, which takes effect only with --baseline.")


def _check(workspace: Workspace, wanted: ResultParts) -> Sequence[JobResult]:
    if not workspace.all_jobs:
        return _check_without_jobs(workspace, wanted.housekeeping)
    inputs = workspace.inputs
    # A log stands in for its job, but a gate on an export is there to check designs.
    if not inputs.jobs and inputs.exports:
        names = listed(map(str, inputs.paths))
        raise DstuneError(f"No job's design is in {names}, only logs. To check logs alone, give only them.")
    with progress_bar("Checking") as progress:
        checked = list(check_jobs(workspace, wanted, progress))
    unreadable(conflict for _, conflicts in checked for conflict in conflicts)
    unreadable(each for each, _ in checked if isinstance(each, InputError))
    return with_shared_findings_once(each for each, _ in checked if not isinstance(each, InputError))


def _check_without_jobs(workspace: Workspace, housekeeping: bool) -> Sequence[JobResult]:
    inputs = workspace.inputs
    # A folder is where a gate expects its exports, and the step that fills it may have failed.
    expects_jobs = inputs.exports or workspace.options.jobs or any(path.is_dir() for path in inputs.paths)
    has_site_files = inputs.environment.files or inputs.configs
    if has_site_files and not expects_jobs:
        return [site_result(analyze(workspace.scenario(NO_JOB)), housekeeping=housekeeping)]
    if inputs.problems:
        click.get_current_context().exit(EXIT_UNREADABLE)
    hint = " To check configuration and variable files alone, give them by name." if has_site_files else ""
    raise DstuneError(workspace.why_no_jobs() + hint)


def _report(gated: GatedResult, workspace: Workspace, output: Output, everything: bool) -> None:
    errors = anything_unreadable()
    if output.format in ("text", "markdown", "html"):
        # Whatever fails the gate is shown.
        gated = replace(gated, results=unfolded(gated.results, SEVERITIES if everything else gated.failing))
    if output.format == "text":
        text = [*check_text(gated.results, workspace.knowledge, everything=everything), *gate_text(gated)]
        if not output.path and (job := first_to_tune(gated.results)):
            chosen = ("--job", job.name) if len(workspace.all_jobs) > 1 else ()
            text.append(
                next_line("try the fixes", dstune(["tune"], workspace.inputs.paths, workspace.options, *chosen))
            )
        output.write_rich(text)
    elif output.format == "json":
        output.write_json(check_json(gated, errors))
    elif output.format == "sarif":
        output.write(check_sarif(gated, errors, workspace.knowledge, used_sentences()))
    elif output.format == "junit":
        output.write(check_junit(gated, errors))
    elif output.format == "csv":
        output.write(check_csv(gated.findings, for_excel=output.path is not None))
    else:
        batches = measured_views(workspace.batches, gated.results) if output.format == "html" else []
        report = replace(check_report(gated, errors, workspace.knowledge), batches=batches)
        output.write(page(report, output.format, workspace.knowledge))
    if output.format != "text" or output.path:
        for stale in gated.stale:
            warn(str(stale))
