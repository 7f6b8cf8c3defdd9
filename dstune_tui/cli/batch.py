"""`dstune batch`."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

import click
from rich.text import Text

from dstune_tui.batch.batches import Batch, Batches
from dstune_tui.cli.common import anything_unreadable, common_options, inputs_argument, unreadable
from dstune_tui.cli.console import print_lines, progress_bar, warn
from dstune_tui.cli.json_writing import json_text
from dstune_tui.cli.loading import load_workspace
from dstune_tui.cli.next_command import dstune, next_line
from dstune_tui.cli.output import Output, output_options
from dstune_tui.model.history import JobRun, moment_at
from dstune_tui.model.options import Options
from dstune_tui.project.batches.analysis import analyse_batch_jobs
from dstune_tui.project.rows import refuse_unused_rows
from dstune_tui.reports.batch.actions import actions
from dstune_tui.reports.batch.answer import HOW_TO_GET_TIMES, day_and_time
from dstune_tui.reports.batch.json import batches_json
from dstune_tui.reports.batch.tables import trend_table
from dstune_tui.reports.batch.text import batches_text, figures_text, loose_ends, loose_ends_text, what_all_adds
from dstune_tui.reports.batch.view import BatchView
from dstune_tui.reports.layout import BLANK, plain
from dstune_tui.support.errors import DstuneError
from dstune_tui.support.text import listed, one_line

_FORMATS = ("html",)
_NO_SEQUENCE = "No sequence or pipeline is among the inputs. Export it with the jobs, or add its log."


@click.command("batch")
@inputs_argument()
@click.option("--run", "date", metavar="DATE", help="Show the run that started then: 2024-03-04, or '2024-03-04 01'.")
@click.option("--what-if", metavar="JOB", multiple=True, help="Work out the batch's end if this job took no time.")
@click.option(
    "--all", "everything", is_flag=True, help="Add the what-if table and the other figures, and shorten nothing."
)
@output_options(*_FORMATS)
@common_options
def batch_command(
    paths: tuple[Path, ...],
    date: str | None,
    what_if: tuple[str, ...],
    everything: bool,
    output_format: str | None,
    output_path: Path | None,
    force: bool,
    options: Options,
) -> None:
    """Say why a batch is slow, and what is most worth doing.

    Give it sequences or pipelines, their jobs, and any run history: a sequence's log, job logs, Cloud Pak's runs, or a
    CSV of runs. --job chooses a sequence, or the batches that run a job.
    """
    output = Output.chosen(output_format, output_path, force, _FORMATS)
    workspace = load_workspace(paths, options, needs_jobs=False)
    batches = workspace.batches
    if not (workspace.all_jobs or batches.history.jobs):
        if anything_unreadable():
            return
        raise DstuneError(workspace.why_no_jobs())
    for note in batches.history.notes:
        warn(note)
    chosen = _chosen(batches, options.jobs)
    runs = _runs_on(chosen, date) if date else dict.fromkeys(chosen)
    names = {job for batch in runs for job in (batch.name, *batch.jobs)}
    if strangers := [job for job in what_if if job not in names]:
        raise DstuneError(f"--what-if: no batch that is shown runs {listed(strangers)}")
    damaged = {
        entry.name for entry in workspace.inputs.jobs if entry.type == "sequence"
    } - batches.calls.sequences.keys()
    with progress_bar("Checking") as progress:
        analysed = analyse_batch_jobs(workspace, names | damaged, progress)
    unreadable([*analysed.failures, *analysed.conflicts])
    if not anything_unreadable():
        refuse_unused_rows(workspace.rows, analysed.links)
    views = [BatchView(batches, batch, run, analysed, workspace.facts) for batch, run in runs.items()]
    views.sort(key=lambda view: (-(view.seconds or 0), -view.timeline.seconds, -len(view.jobs)))
    _report(output, batches, views, what_if, paths, sorted(names) if options.jobs else None, everything)
    if output.format == "text" and not output.path:
        print_lines(*_next(views, paths, options))


def _next(views: Sequence[BatchView], paths: Sequence[Path], options: Options) -> list[Text]:
    if first := next((action for view in views[:1] for action in actions(view) if action.verb), None):
        return [
            next_line(f"{first.verb} {one_line(first.job)}", dstune([first.verb], paths, options, "--job", first.job))
        ]
    has_jobs = any(view.analysed.results for view in views)
    return [next_line("check every job", dstune(["check"], paths, options))] if has_jobs else []


def _chosen(batches: Batches, patterns: Sequence[str]) -> list[Batch]:
    if not patterns:
        return batches.outermost
    names = dict.fromkeys(job for batch in batches.outermost for job in (batch.name, *batch.jobs))
    chosen: dict[Batch, None] = {}
    for pattern in patterns:
        found = (
            [pattern] if pattern in names else [name for name in names if fnmatchcase(name.lower(), pattern.lower())]
        )
        if not found:
            known = listed(batch.name for batch in batches.outermost)
            raise DstuneError(
                f"No batch is called {pattern} or runs it" + (f"; the inputs hold {known}" if known else "")
            )
        for name in found:
            chosen |= dict.fromkeys([batches.named(name)] if batches.is_sequence(name) else batches.holding(name))
    return list(chosen)


def _runs_on(chosen: Sequence[Batch], date: str) -> dict[Batch, JobRun | None]:
    """The last run of each batch whose start, as 2024-03-04 01:00:00, begins with the text."""
    typed = date.strip().replace("T", " ")
    found: dict[Batch, JobRun | None] = {
        batch: run for batch in chosen for run in batch.runs if str(moment_at(run.start)).startswith(typed)
    }
    if found:
        return found
    starts = [run.start for batch in chosen for run in batch.runs]
    known = (
        f"The runs are from {day_and_time(min(starts))} to {day_and_time(max(starts))}." if starts else HOW_TO_GET_TIMES
    )
    raise DstuneError(f"--run: no run of a batch started on {date}. {known}")


def _report(
    output: Output,
    batches: Batches,
    views: Sequence[BatchView],
    what_if: Sequence[str],
    paths: Sequence[Path],
    names: Sequence[str] | None,
    everything: bool,
) -> None:
    if output.format == "json":
        output.write(json_text(batches_json(batches, views, what_if)))
    elif output.format == "html":
        # Jinja is slow to import.
        from dstune_tui.reports.batch.html import batches_page

        remarks = [*([] if views else [("No batch", _NO_SEQUENCE)]), *loose_ends(batches, names, None)]
        output.write(batches_page(views, what_if, remarks))
    else:
        lone = (
            []
            if views
            else [plain(_NO_SEQUENCE), BLANK, *figures_text(trend_table(BatchView(batches, batches.all_runs), None))]
        )
        output.write_rich(
            [
                *lone,
                *batches_text(views, what_if, list(map(str, paths)), everything=everything),
                *loose_ends_text(batches, names, everything=everything),
                *([] if everything else what_all_adds(views)),
            ]
        )
