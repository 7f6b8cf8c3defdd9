"""`dstune find`."""

from pathlib import Path

import click

from dstune_tui.cli.common import common_options, format_option, inputs_argument, unreadable
from dstune_tui.cli.console import print_rich, progress_bar
from dstune_tui.cli.json_writing import print_json
from dstune_tui.cli.loading import load_workspace
from dstune_tui.cli.next_command import dstune, next_line
from dstune_tui.model.options import Options
from dstune_tui.project.search.finding import JobHits, find
from dstune_tui.project.search.pattern import Pattern
from dstune_tui.reports.find.json import find_json
from dstune_tui.reports.find.text import hits_text, summary
from dstune_tui.reports.layout import BLANK
from dstune_tui.support.errors import DstuneError, InputError


@click.command("find")
@click.argument("text")
@inputs_argument()
@format_option()
@common_options
def find_command(text: str, paths: tuple[Path, ...], output_format: str, options: Options) -> None:
    """Find where a column, table, file or any text is used.

    Case is ignored. ? matches one character and * any number: put such a TEXT in quotes.
    """
    pattern = Pattern(text)
    if not pattern.text:
        raise DstuneError("Give the text to find.")
    workspace = load_workspace(paths, options, needs_jobs=False)
    inputs = workspace.inputs
    if not inputs.has_designs:
        raise DstuneError(workspace.why_no_jobs())
    with workspace.workers() as workers, progress_bar("Searching") as progress:
        outcomes = list(find(workspace, pattern, workers, progress))
    unreadable(each for each in outcomes if isinstance(each, InputError))
    results = [each for each in outcomes if isinstance(each, JobHits)]
    if output_format == "json":
        print_json(find_json(results))
    else:
        print_rich(*summary(results, pattern, len(workspace.jobs)), *hits_text(results, pattern))
        places = [(each, hit) for each in results if each.kind == "job" for hit in each.hits]
        columns = (hit.column for _, hit in places if hit.column and pattern.matches(hit.column))
        if column := min(columns, key=len, default=""):
            print_rich(BLANK, next_line("see what a change would break", dstune(["trace", column], paths, options)))
        elif places:
            # Without the word, a folder called demo or log would be taken for that command.
            opening = dstune(["open"], paths, options, "--job", places[0][0].name)
            print_rich(BLANK, next_line("open the first job", opening))
