"""`dstune [INPUT…]` and `dstune demo`: the commands that open the app.

Textual is slow to import, and no other command needs it, so the app is imported only when it starts.
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from dstune_tui.cli.common import common_options, inputs_argument
from dstune_tui.cli.errors import report_error
from dstune_tui.cli.importing import importing
from dstune_tui.cli.loading import load_workspace
from dstune_tui.cli.stand_ins import use_stand_ins
from dstune_tui.cli.statuses import EXIT_UNREADABLE
from dstune_tui.model.options import Options
from dstune_tui.review.options import ReviewOptions
from dstune_tui.support.demo import copy_demo
from dstune_tui.support.errors import DstuneError
from dstune_tui.support.text import one_line


@click.command("open")
@inputs_argument(required=False)
@common_options
def open_command(paths: tuple[Path, ...], options: Options) -> None:
    """Open the app. The word 'open' may be left out; with no input, it shows a file picker."""
    run_app(paths, options)


def run_app(
    paths: Sequence[Path], options: Options, *, tab: str = "stages", review: ReviewOptions | None = None
) -> None:
    from dstune_tui.screens.launch import Launch

    if not _has_terminal() and paths:
        # What is wrong with the files matters more than the lack of a terminal.
        load_workspace(paths, options)
    _run(Launch(tuple(paths), options, tab=tab, review=review or ReviewOptions()))


@click.command("demo")
@click.option("--to", "folder", type=click.Path(path_type=Path), help="Copy its files to this new folder instead.")
def demo_command(folder: Path | None) -> None:
    """Open the app on a small sample project. Nothing is saved unless you ask."""
    if folder:
        copy_demo(folder)
        click.echo(f"Copied the demo to {one_line(str(folder))}", err=True)
        return
    from dstune_tui.screens.demo import demo_launch

    with demo_launch() as launch:
        _run(launch)


def _has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _run(launch: Any) -> None:
    if not _has_terminal():
        raise DstuneError("The app needs a terminal. To print instead, use 'dstune check', 'show' or 'score'.")
    with importing():
        from dstune_tui.screens.app import Dstune

    use_stand_ins(keep_width=True)
    app = Dstune(launch)
    errors = app.run() or []
    for error in errors:
        report_error(error)
    click.get_current_context().exit(EXIT_UNREADABLE if errors else app.return_code or 0)
