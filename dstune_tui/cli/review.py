"""`dstune review`."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import click
from msgspec.structs import replace

from dstune_tui.cli.app import run_app
from dstune_tui.cli.common import FILE, anything_unreadable, common_options, inputs_argument, read_inputs, unreadable
from dstune_tui.cli.console import print_rich, progress_bar, warn
from dstune_tui.cli.diff import old_job_option, read_revision
from dstune_tui.cli.json_writing import json_text
from dstune_tui.cli.loading import analyses, link_jobs, load_workspace
from dstune_tui.cli.next_command import dstune, next_line
from dstune_tui.cli.output import Output, output_options
from dstune_tui.cli.statuses import EXIT_FINDINGS, EXIT_UNREADABLE
from dstune_tui.cli.used import note_used
from dstune_tui.diff.pairing import old_job_named
from dstune_tui.diff.revision import revision_in
from dstune_tui.model.options import Options
from dstune_tui.project.rows import nearest_links, refuse_unused_rows
from dstune_tui.reports.documents.pages import page
from dstune_tui.reports.layout import BLANK
from dstune_tui.reports.review.document import review_report
from dstune_tui.reports.review.json import review_json
from dstune_tui.reports.review.text import review_text
from dstune_tui.review.change import Change
from dstune_tui.review.opening import answered_jobs, open_record
from dstune_tui.review.options import ReviewOptions
from dstune_tui.review.record import RecordFile, with_reviewed_inputs
from dstune_tui.review.session import Review, ReviewSet
from dstune_tui.support.errors import DstuneError, InputError
from dstune_tui.support.text import counted, listed
from dstune_tui.workspace import Workspace

_FORMATS = ("markdown", "html")


@click.command("review")
@inputs_argument()
@click.option(
    "--against", metavar="OLD", type=click.Path(), help="Only what changed since this export, folder or git:REV."
)
@old_job_option
@click.option("--record", type=FILE, help="Where the answers are kept.  [default: dstune-review.yaml]")
@click.option("--reviewer", metavar="NAME", envvar="DSTUNE_REVIEWER", default="", help="[default: your login name]")
@click.option("--fail-unless-approved", is_flag=True, help="Report, and exit 1 unless the verdict is approved.")
@output_options(*_FORMATS)
@common_options
def review_command(
    paths: tuple[Path, ...],
    against: str | None,
    old_job: str | None,
    record: Path | None,
    reviewer: str,
    fail_unless_approved: bool,
    output_format: str | None,
    output_path: Path | None,
    force: bool,
    options: Options,
) -> None:
    """Review a job or a change step by step, and keep the answers.

    It opens the app. With --format, -o or --fail-unless-approved, or with no terminal, it reports the review as it
    stands.
    """
    if old_job and not against:
        raise click.UsageError("--old-job goes with --against.")
    output = Output.chosen(output_format, output_path, force, _FORMATS)
    paths = with_reviewed_inputs(paths)
    old = _load_earlier(against, paths, old_job) if against is not None else None
    chosen = ReviewOptions(record, reviewer, old, old_job, revision_in(against or "") or "")
    is_report = output_format or output_path or fail_unless_approved
    if not is_report and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        if record:
            RecordFile(record)
        run_app(paths, options, tab="review", review=chosen)
        return
    if record and not record.exists():
        warn(f"{record} does not exist yet, so there are no answers.")
    workspace = load_workspace(paths, options, needs_jobs=not old)
    reviews = _of_change(old, workspace, chosen) if old else _of_jobs(workspace, chosen, every_job=fail_unless_approved)
    note_used(("record", each.record.path) for each in reviews if each.record.path.exists())
    result = ReviewSet(reviews, anything_unreadable())
    _report(result, workspace, output)
    command = _command(paths, against, chosen, options)
    if fail_unless_approved and result.verdict != "approved" and not result.unread:
        warn(f"The review is not approved. To answer its steps: {command}")
        click.get_current_context().exit(EXIT_FINDINGS)
    if output.format == "markdown" and output.path:
        post = shlex.join(["gh", "pr", "comment", "--body-file", str(output.path)])
        click.echo(next_line("post it, as on GitHub", post).plain, err=True)
    elif output.format == "text" and not output.path and result.reviews:
        is_open = "open" in result.counts
        step = ("answer its steps in the app", command) if is_open else ("write it up", f"{command} -o review.md")
        print_rich(BLANK, next_line(*step))


def _command(paths: Sequence[Path], against: str | None, review: ReviewOptions, options: Options) -> str:
    """The same review, for the app."""
    pairs = [("against", against), ("old-job", review.old_job), ("record", review.record)]
    pairs += [("job", name) for name in options.jobs]
    return dstune(
        ["review"], paths, options, *(word for name, value in pairs if value for word in (f"--{name}", value))
    )


def _load_earlier(against: str, paths: tuple[Path, ...], old_job: str | None) -> Workspace:
    revision = revision_in(against)
    old = Workspace(read_inputs([Path(against)]) if revision is None else read_revision(revision, paths), Options())
    # A job that could not be read would pass for a new one.
    if old.inputs.problems:
        click.get_current_context().exit(EXIT_UNREADABLE)
    if revision is None and not _has_designs(old):
        raise DstuneError(old.why_no_jobs())
    if old_job:
        old_job_named(old, old_job)
    return old


def _has_designs(side: Workspace) -> bool:
    return side.inputs.has_designs


def _of_change(old: Workspace, new: Workspace, options: ReviewOptions) -> Sequence[Review]:
    if not _has_designs(new):
        if new.inputs.problems:
            click.get_current_context().exit(EXIT_UNREADABLE)
        if not (options.revision and _has_designs(old)):
            raise DstuneError(new.why_no_jobs())
    with progress_bar("Comparing") as progress:
        change = Change(old, new, options, progress)
        change.analyse(progress)
    result = change.reviews()
    unreadable(error for error in result.unread if isinstance(error, InputError))
    if change.unchanged and not new.options.jobs:
        warn(f"Left out: {counted(change.unchanged, 'job')} that did not change. --job '*' reports all.")
    if change.not_given:
        warn(f"Left out: {listed(change.not_given)}, which only OLD holds.")
    if any(review.has_moved_answers for review in result.reviews):
        warn("Some answers follow a rename. Open this review in the app once, to store them under the new names.")
    analysed = [review.analysis for review in result.reviews if review.analysis]
    if analysed and not (change.unchanged or result.unread):
        refuse_unused_rows(new.rows, [(each.job.name, nearest_links(new.rows, each.job)) for each in analysed])
    return result.reviews


def _of_jobs(workspace: Workspace, options: ReviewOptions, *, every_job: bool) -> Sequence[Review]:
    if not (every_job or workspace.options.jobs) and (names := _answered(workspace, options)):
        workspace = Workspace(workspace.inputs, replace(workspace.options, jobs=tuple(sorted(names))))
    link_jobs(workspace)
    reviews, record = [], None
    for analysis in analyses(workspace):
        if analysis.is_parallel:
            record = open_record(workspace, analysis.job.name, options, known=record)
            reviews.append(Review(analysis, record, options.reviewer))
    if not reviews:
        raise DstuneError("There is no parallel job to review. With --against, a change to any job can be reviewed.")
    return reviews


def _answered(workspace: Workspace, options: ReviewOptions) -> set[str]:
    """Of several jobs, those that have answers. Empty for all."""
    names = {entry.name for entry in workspace.jobs if entry.type == "parallel"}
    wanted = names & answered_jobs(workspace, options) if len(names) > 1 else names
    if wanted == names or not wanted:
        return set()
    warn(f"Left out: {counted(len(names) - len(wanted), 'job')} that nobody has reviewed. --job '*' reports all.")
    return wanted


def _report(reviews: ReviewSet, workspace: Workspace, output: Output) -> None:
    if output.format == "text":
        output.write_rich(review_text(reviews))
    elif output.format == "json":
        output.write(json_text(review_json(reviews)))
    else:
        output.write(page(review_report(reviews), output.format, workspace.knowledge))
