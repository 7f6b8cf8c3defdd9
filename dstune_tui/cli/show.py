"""`dstune show`.

A plain `--list` needs only the readers, and would spend a third of its time on loading the engine model and the
knowledge base. So the rest of the command is imported when it runs.
"""

from collections.abc import Sequence
from pathlib import Path

import click

from dstune_tui.cli.common import common_options, format_option, inputs_argument, read_inputs
from dstune_tui.cli.console import print_plain
from dstune_tui.cli.json_writing import print_json
from dstune_tui.model.export import JobEntry
from dstune_tui.model.inputs import Inputs
from dstune_tui.model.options import Options
from dstune_tui.support.text import one_line


@click.command("show")
@inputs_argument()
@click.option("--list", "only_names", is_flag=True, help="Only the jobs' names.")
@click.option("--forward", is_flag=True, help="Draw from the sources on, not from the targets back.")
@click.option("--design", is_flag=True, help="The whole design in a stable order, as git's textconv needs.")
@click.option("--graph", is_flag=True, help="Draw boxes and lines in place of the tree.")
@click.option("--compact", is_flag=True, help="The graph, with one line for each stage.")
@format_option("mermaid")
@common_options
def show_command(
    paths: tuple[Path, ...],
    only_names: bool,
    forward: bool,
    design: bool,
    graph: bool,
    compact: bool,
    output_format: str,
    options: Options,
) -> None:
    """Print the stage tree, or draw the graph."""
    if (graph or compact or output_format == "mermaid") and (only_names or design):
        raise click.UsageError(f"{'--list' if only_names else '--design'} does not draw a graph.")
    if only_names:
        _print_names(_selected(read_inputs(paths), options), output_format)
        return
    from dstune_tui.cli.show_jobs import show_designs, show_jobs

    if design and output_format == "text":
        show_designs(paths, options)
    else:
        show_jobs(paths, options, output_format, forward=forward, graph=graph, compact=compact)


def _selected(inputs: Inputs, options: Options) -> Sequence[JobEntry]:
    if inputs.jobs and options == Options():
        return inputs.jobs
    from dstune_tui.cli.loading import workspace_of

    return workspace_of(inputs, options).jobs


def _print_names(entries: Sequence[JobEntry], output_format: str) -> None:
    if output_format == "json":
        print_json(
            {"jobs": [{"name": e.name, "type": e.type, "category": e.category, "file": e.file} for e in entries]}
        )
    else:
        print_plain("\n".join(one_line(entry.name) for entry in entries))
