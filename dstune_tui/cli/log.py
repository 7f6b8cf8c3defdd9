"""`dstune log`."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

import click
from rich.text import Text

from dstune_tui.cli.common import common_options, format_option, inputs_argument, unreadable
from dstune_tui.cli.console import print_lines, print_rich
from dstune_tui.cli.json_writing import print_json
from dstune_tui.cli.loading import load_workspace
from dstune_tui.cli.next_command import dstune, next_line
from dstune_tui.model.options import Options
from dstune_tui.reports.layout import BLANK, heading, plain
from dstune_tui.reports.palette import ANSI
from dstune_tui.reports.run.comparison import comparison_text
from dstune_tui.reports.run.json import comparison_json, run_json
from dstune_tui.reports.run.text import HOW_TO_GET_A_LOG, plan_command, run_list, run_text
from dstune_tui.runs.view import RunView, latest_pairs, run_views
from dstune_tui.support.errors import DstuneError
from dstune_tui.support.text import counted, listed

_Pair = tuple[RunView | None, RunView]


@click.command("log")
@inputs_argument()
@click.option(
    "--run", "numbers", type=int, metavar="N", multiple=True, help="Only run N of the list. Give two to compare them."
)
@click.option("--all", "everything", is_flag=True, help="Add each partition, every operator, the score and more.")
@format_option()
@common_options
def log_command(
    paths: tuple[Path, ...], numbers: tuple[int, ...], everything: bool, output_format: str, options: Options
) -> None:
    """Print what a run measured.

    Shows each job's latest run, and what changed since the run before it. With the job's export among the inputs,
    the run is joined to its stages and links, and its score is set against the predicted one.
    """

    workspace = load_workspace(paths, options, needs_jobs=False)
    views, damaged = run_views(workspace)
    unreadable(damaged)
    if not views:
        if workspace.inputs.problems:
            return
        raise DstuneError(f"No job log is in {listed(map(str, paths))}. {HOW_TO_GET_A_LOG}")
    views = _numbered(_of_jobs(views, options.jobs), numbers)
    pairs: list[_Pair] = [(views[0], views[1])] if len(numbers) == 2 else latest_pairs(views)
    if output_format == "json":
        comparisons = [comparison_json(before, after) for before, after in pairs if before]
        print_json({"runs": [run_json(view) for view in views], "comparisons": comparisons})
    else:
        _print_text(views, pairs, only_compare=len(numbers) == 2, everything=everything)
        print_lines(*_next(pairs[-1], paths, options))


def _next(pair: _Pair, paths: tuple[Path, ...], options: Options) -> Iterator[Text]:
    before, view = pair
    job = "--job", view.design.name
    if view.remedies and not before:
        # The report ends with the command that plans them.
        return
    if not view.design.stages:
        if view.run.is_parallel:
            yield next_line("tune the job, given its export", dstune(["tune", "EXPORT"], paths, options))
    elif view.design.type == "sequence":
        yield next_line("find what holds the batch up", dstune(["batch"], paths, options, *job))
    elif view.design.type == "parallel" and _is_comparable(before, view):
        yield next_line("plan its variables", dstune(["plan"], paths, options, *job, "--recommend"))
    elif view.design.type == "parallel":
        yield next_line("try the fixes", dstune(["tune"], paths, options, *job))


def _is_comparable(before: RunView | None, view: RunView) -> bool:
    return bool(before and not (before.run.is_cut_off or view.run.is_cut_off))


def _of_jobs(views: list[RunView], patterns: tuple[str, ...]) -> list[RunView]:
    """A log's job need not be in an export, so names are matched here."""
    chosen = set() if patterns else set(views)
    for pattern in patterns:
        found = {v for v in views if any(fnmatchcase(n.lower(), pattern.lower()) for n in (v.name, v.design.name))}
        if not found:
            jobs = listed(dict.fromkeys(view.design.name for view in views))
            raise DstuneError(f"The logs hold no run of {pattern}, only of {jobs}")
        chosen |= found
    return [view for view in views if view in chosen]


def _numbered(views: list[RunView], numbers: tuple[int, ...]) -> list[RunView]:
    by_number = {view.number: view for view in views}
    if len(numbers) > 2 or len(set(numbers)) < len(numbers):
        raise DstuneError("--run takes one run to show, or two different runs to compare")
    for number in numbers:
        if number not in by_number:
            raise DstuneError(f"--run {number}: there is no such run. Choose from {listed(map(str, by_number))}")
    return [by_number[number] for number in numbers] or views


def _print_text(views: list[RunView], pairs: "list[_Pair]", *, only_compare: bool, everything: bool) -> None:
    if len(views) > 1 and not only_compare:
        hint = "--run N shows another; two of them compare any pair"
        print_rich(heading(counted(len(views), "run"), hint), run_list(views), BLANK)
    for index, (before, view) in enumerate(pairs):
        if index:
            print_rich(BLANK)
        # Of two whole runs, what changed is the answer.
        leads = only_compare or _is_comparable(before, view)
        if before and leads:
            print_rich(comparison_text(before, view), *([] if only_compare else [BLANK]))
        if not only_compare:
            print_rich(run_text(view, everything=everything))
            if view.remedies:
                print_lines(plain(plan_command(view.remedies), ANSI.accent))
        if before and not leads:
            print_rich(BLANK, comparison_text(before, view))
    if not (only_compare or everything) and any(
        view.measured.counted_links or view.measured.cpu_uses for _, view in pairs
    ):
        print_rich(
            BLANK, plain("--all adds each partition, the rows that stages keep, the score and more.", ANSI.muted)
        )
