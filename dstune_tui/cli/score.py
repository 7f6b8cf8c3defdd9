"""`dstune score`."""

from pathlib import Path

import click

from dstune_tui.advice.results import job_result
from dstune_tui.cli.common import common_options, format_option, inputs_argument
from dstune_tui.cli.console import print_rich
from dstune_tui.cli.json_writing import print_json
from dstune_tui.cli.loading import analyses, load_workspace
from dstune_tui.cli.next_command import dstune, next_line
from dstune_tui.model.options import Options
from dstune_tui.reports.job_text import job_heading
from dstune_tui.reports.layout import BLANK, plain
from dstune_tui.reports.palette import ANSI
from dstune_tui.reports.score.json import score_json
from dstune_tui.reports.score.text import score_sections


@click.command("score")
@inputs_argument()
@click.option("--all", "arithmetic", is_flag=True, help="Add the arithmetic, and the work of each stage.")
@format_option()
@common_options
def score_command(paths: tuple[Path, ...], arithmetic: bool, output_format: str, options: Options) -> None:
    """Predict operators, processes, memory and scratch."""
    workspace = load_workspace(paths, options)
    if output_format == "json":
        print_json({"jobs": [score_json(analysis) for analysis in analyses(workspace)]})
        return

    names = []
    for analysis in analyses(workspace):
        names += [analysis.job.name] if analysis.is_parallel and workspace.inputs.jobs else []
        sections = score_sections(analysis, rows_hint="Give them with --rows LINK=N.", arithmetic=arithmetic)
        print_rich(job_heading(job_result(analysis)), BLANK, *(part for each in sections.values() for part in each))
    if not arithmetic:
        print_rich(plain("--all adds the arithmetic, and the work of each stage.", ANSI.muted))
    if names:
        chosen = ("--job", names[0]) if options.jobs and len(names) == 1 else ()
        print_rich(next_line("see what fixes would save", dstune(["tune"], paths, options, *chosen)))
