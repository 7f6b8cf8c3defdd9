"""`dstune diff`."""

from collections.abc import Sequence
from pathlib import Path

import click

from dstune_tui.cli.common import common_options, inputs_argument, read_inputs, unreadable
from dstune_tui.cli.console import print_rich, progress_bar, warn
from dstune_tui.cli.json_writing import json_text
from dstune_tui.cli.loading import refuse_misspelt_rows
from dstune_tui.cli.next_command import dstune, next_line
from dstune_tui.cli.output import Output, output_options
from dstune_tui.cli.statuses import EXIT_UNREADABLE
from dstune_tui.cli.used import note_used
from dstune_tui.diff.comparison import compare_inputs
from dstune_tui.diff.earlier import with_earlier_runs
from dstune_tui.diff.pairing import Pair, jobs_called, old_job_named, pair_jobs
from dstune_tui.diff.revision import load_revision, revision_in
from dstune_tui.model.inputs import Inputs
from dstune_tui.model.options import Options
from dstune_tui.reports.diff.json import diff_json
from dstune_tui.reports.diff.text import diff_text
from dstune_tui.reports.documents.markdown import diff_markdown
from dstune_tui.support.errors import DstuneError, InputError
from dstune_tui.workspace import Workspace

_FORMATS = ("markdown",)
old_job_option = click.option("--old-job", metavar="NAME", help="The job's name in OLD, where it differs.")


@click.command("diff")
@click.argument("old", type=click.Path())
@click.argument("new", type=click.Path(path_type=Path))
@inputs_argument(required=False)
@old_job_option
@click.option("--housekeeping", is_flag=True, help="Also compare findings on passwords, paths, names and the like.")
@output_options(*_FORMATS)
@common_options
def diff_command(
    old: str,
    new: Path,
    paths: tuple[Path, ...],
    old_job: str | None,
    housekeeping: bool,
    output_format: str | None,
    output_path: Path | None,
    force: bool,
    options: Options,
) -> None:
    """Print what changed in a job, and what that does.

    OLD and NEW are exports, or folders of them, in any format. Each further INPUT, such as a configuration file,
    applies to both. git:REV in place of OLD reads the same paths at that revision.
    """

    output = Output.chosen(output_format, output_path, force, _FORMATS)
    before, after = _load_sides(old, new, paths, options)
    pairs = _pairs(before, after, old_job)
    if before.inputs.runs or after.inputs.runs:
        after = Workspace(with_earlier_runs(before.inputs, after.inputs, pairs), options)
    for warning in after.warnings:
        warn(warning)
    refuse_misspelt_rows(after, before)
    with progress_bar("Comparing") as progress:
        results = list(compare_inputs(before, after, pairs, housekeeping=housekeeping, progress=progress))
    unreadable(each for each in results if isinstance(each, InputError))
    comparisons = [each for each in results if not isinstance(each, InputError)]
    if output.format == "json":
        output.write(json_text(diff_json(comparisons)))
    elif output.format == "markdown":
        output.write(diff_markdown(comparisons))
    else:
        output.write_rich(diff_text(comparisons))
        if not output.path and any(each.changes for each in comparisons):
            chosen = [word for job in options.jobs for word in ("--job", job)] + (
                ["--old-job", old_job] if old_job else []
            )
            print_rich(
                next_line("review the change", dstune(["review"], [new, *paths], options, "--against", old, *chosen))
            )


def read_revision(revision: str, paths: Sequence[Path]) -> Inputs:
    with progress_bar("Reading") as progress:
        inputs = load_revision(revision, paths, progress)
    unreadable(inputs.problems)
    return inputs


def _load_sides(old: str, new: Path, shared: tuple[Path, ...], options: Options) -> tuple[Workspace, Workspace]:
    if revision_in(str(new)) is not None:
        raise click.UsageError("git:REV stands in place of OLD, and NEW is a file or a folder.")
    revision = revision_in(old)
    earlier = read_inputs([Path(old), *shared]) if revision is None else read_revision(revision, [new, *shared])
    before, after = Workspace(earlier, options), Workspace(read_inputs([new, *shared]), options)
    note_used(after.used)
    for side in (before, after):
        if not side.inputs.has_designs:
            if side.inputs.problems:
                click.get_current_context().exit(EXIT_UNREADABLE)
            # A folder may have had no export in it at that revision.
            if side is after or revision is None:
                raise DstuneError(side.why_no_jobs())
    return before, after


def _pairs(old: Workspace, new: Workspace, old_job: str | None) -> list[Pair]:
    if old_job:
        if len(new.jobs) != 1:
            raise DstuneError("--old-job needs one job in NEW to compare with: choose it with --job")
        return [(old_job_named(old, old_job), new.jobs[0])]
    wanted = new.options.jobs
    before = jobs_called(old, *wanted)
    # With no such job on either side, `new.jobs` names the nearest.
    after = jobs_called(new, *wanted) if before else new.jobs
    if not wanted or len(old.inputs.jobs) == len(new.inputs.jobs) == 1:
        return pair_jobs(old.inputs.jobs, new.inputs.jobs)
    return pair_jobs(before, after, lone_jobs_match=False)
