"""`dstune trace`."""

from pathlib import Path

import click

from dstune_tui.cli.common import common_options, format_option, inputs_argument, unreadable
from dstune_tui.cli.console import print_rich
from dstune_tui.cli.json_writing import print_json
from dstune_tui.cli.loading import link_jobs, load_workspace
from dstune_tui.cli.next_command import dstune, next_line
from dstune_tui.diff.revision import is_in_repository
from dstune_tui.model.options import Options
from dstune_tui.project.lineage.across_jobs import ProjectLineage
from dstune_tui.project.lineage.starts import first_places, places_named, why_not_found
from dstune_tui.project.lineage.tracing import follow, traces
from dstune_tui.reports.layout import BLANK
from dstune_tui.reports.trace.json import trace_json
from dstune_tui.reports.trace.text import trace_text
from dstune_tui.support.errors import DstuneError


@click.command("trace")
@click.argument("name", metavar="[TABLE.]COLUMN")
@inputs_argument()
@format_option()
@common_options
def trace_command(name: str, paths: tuple[Path, ...], output_format: str, options: Options) -> None:
    """Follow a column to its sources and its targets, across jobs.

    TABLE can also be a file, a job, a stage or a link. --job chooses where the trail starts.
    """
    workspace = load_workspace(paths, options)
    link_jobs(workspace)
    lineage = ProjectLineage(workspace)
    unreadable(lineage.failures)
    if not (places := places_named(lineage, name)):
        raise DstuneError(why_not_found(lineage, name))
    if output_format == "json":
        upstream, downstream = (follow(lineage, way, places, set()) for way in (lineage.sources, lineage.targets))
        print_json(trace_json(upstream, downstream))
    else:
        print_rich(*trace_text(list(traces(lineage, first_places(lineage, places)))))
        print_rich(BLANK, next_line("review the change once it is made", _review(paths, options)))


def _review(paths: tuple[Path, ...], options: Options) -> str:
    if any(map(is_in_repository, paths)):
        return dstune(["review"], paths, options, "--against", "git:HEAD")
    return dstune(["review", "NEW_EXPORT"], (), options, "--against", "OLD_EXPORT")
