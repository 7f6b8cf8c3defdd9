"""The arguments that commands share, and the reading of the inputs that they name."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from dstune_tui.cli.console import end_report, progress_bar, warn
from dstune_tui.cli.errors import report_error
from dstune_tui.cli.statuses import EXIT_UNREADABLE
from dstune_tui.cli.used import files_used, note_used
from dstune_tui.model.inputs import Inputs
from dstune_tui.model.options import Options
from dstune_tui.readers.catalogues.variables import variable_catalogue
from dstune_tui.readers.files.own_files import ONLY_WHEN_NAMED
from dstune_tui.readers.inputs import load_inputs
from dstune_tui.support.errors import InputError
from dstune_tui.support.text import counted, listed

F = TypeVar("F", bound=Callable[..., Any])
FILE = click.Path(dir_okay=False, path_type=Path)
_FAILED = "dstune.failed"
_MOST_NAMED = 3


def _job_names(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    # An option that lacks its value stops the parser, which leaves the inputs among the extra arguments.
    paths = [Path(each) for each in context.params.get("paths") or context.args]
    names = {entry.name for entry in load_inputs(paths).jobs}
    # The shell would expand or split any other name.
    return sorted(name for name in names if name.startswith(typed) and re.fullmatch(r"[\w.-]+", name))


def _variable_names(_: click.Context, option: click.Parameter, typed: str) -> list[str]:
    return [name for name in variable_catalogue().named if name.startswith(typed.upper())]


_OPTIONS = (
    click.option(
        "--job", "jobs", metavar="NAME", multiple=True, help="Only this job; * and ? match.", shell_complete=_job_names
    ),
    click.option("--config", type=FILE, help="The configuration file, in place of any among the inputs."),
    click.option("--profile", type=FILE, help="Apply a saved plan."),
    click.option("--facts", type=FILE, help="Volumes and host facts.  [default: dstune-facts.yaml]"),
    click.option("--settings", type=FILE, help="The team's settings.  [default: the nearest dstune.yaml]"),
    click.option(
        "--set",
        metavar="NAME=VALUE",
        multiple=True,
        help="Set a variable; False or 0 unsets a flag.",
        shell_complete=_variable_names,
    ),
    click.option("--unset", metavar="NAME", multiple=True, help="Unset a variable.", shell_complete=_variable_names),
    click.option("--rows", metavar="[JOB/][STAGE.]LINK=N", multiple=True, help="Rows on a link: 2500000 or 2.5M."),
)


def inputs_argument(*, required: bool = True) -> Callable[[F], F]:
    metavar = "INPUT..." if required else "[INPUT]..."
    return click.argument("paths", nargs=-1, required=required, metavar=metavar, type=click.Path(path_type=Path))


def format_option(*formats: str) -> Callable[[F], F]:
    choice = click.Choice(["text", "json", *formats], case_sensitive=False)
    return click.option("--format", "output_format", type=choice, default="text", show_default=True)


def common_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the shared options, which reach the command as `options`, and exits 2 after any `unreadable` input."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        options = Options(**{name: arguments.pop(name) for name in Options.__struct_fields__ if name in arguments})
        try:
            command(options=options, **arguments)
        finally:
            end_report()
        if anything_unreadable():
            click.get_current_context().exit(EXIT_UNREADABLE)

    decorated: Callable[..., None] = run
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def unreadable(errors: Iterable[InputError]) -> None:
    """Reports inputs or jobs that could not be read. The command goes on with the others."""
    failed: dict[str, InputError] = click.get_current_context().meta.setdefault(_FAILED, {})
    for error in errors:
        # One conflict, or one damaged container, may stop a thousand jobs.
        if str(error) not in failed:
            failed[str(error)] = error
            report_error(error)


def anything_unreadable() -> list[InputError]:
    return list(click.get_current_context().meta.get(_FAILED, {}).values())


def read_inputs(paths: Sequence[Path]) -> Inputs:
    with progress_bar("Reading") as progress:
        inputs = load_inputs(paths, progress)
    unreadable(inputs.problems)
    _note_passed_over(inputs.passed_over)
    return inputs


def _note_passed_over(passed_over: Mapping[str, str]) -> None:
    noted = files_used()
    new = {file: reason for file, reason in passed_over.items() if not (noted and file in noted.passed_over)}
    note_used((), new)
    own = [file for file, reason in new.items() if reason.endswith(ONLY_WHEN_NAMED)][:_MOST_NAMED]
    for file in own:
        warn(f"Passed over {file}: it {new.pop(file)}.")
    if new:
        names = listed((Path(file).name for file in new), _MOST_NAMED)
        warn(f"Passed over {counted(len(new), 'other file')}: {names}. --format json gives the reasons.")
