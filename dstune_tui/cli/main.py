"""The `dstune` command. Each subcommand is a module of this package, imported only when it runs."""

import gc
import os
from importlib import import_module

import click
from click.shell_completion import CompletionItem

from dstune_tui.cli.errors import report_error, writing
from dstune_tui.cli.importing import importing
from dstune_tui.cli.stand_ins import use_stand_ins
from dstune_tui.cli.statuses import EXIT_INTERRUPTED, EXIT_UNREADABLE
from dstune_tui.support.errors import DstuneError
from dstune_tui.support.text import nearest

# Command to module; each module's command is the function of the command's name, with `_command` added.
_COMMANDS = {
    "open": "app", "demo": "app", "show": "show", "check": "check", "score": "score", "plan": "plan",
    "tune": "tune",
    "review": "review", "diff": "diff", "log": "log", "batch": "batch", "find": "find", "trace": "trace",
    "explain": "explain", "completion": "completion",
}  # fmt: skip


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        with importing():
            module = import_module(f"dstune_tui.cli.{_COMMANDS[name]}")
        command: click.Command = getattr(module, f"{name}_command")
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`dstune FILE` is short for `dstune open FILE`; a word that is neither is reported as a mistyped command."""
        first = args[0] if args else ""
        is_word = first.isalpha() and not os.path.lexists(first)
        is_completing_first_word = ctx.resilient_parsing and not args
        if not (is_word or is_completing_first_word) and first not in (*_COMMANDS, "-h", "--help", "--version"):
            args = ["open", *args]
        return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _COMMANDS and not ctx.resilient_parsing:
            hint = f" Did you mean '{name}'?" if (name := nearest(args[0], _COMMANDS)) else ""
            ctx.fail(f"No such command, file or folder: '{args[0]}'.{hint}")
        return super().resolve_command(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        """The first word may be a file."""

        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, type="file")]

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except DstuneError as error:
            report_error(error)
            ctx.exit(EXIT_UNREADABLE)
        except KeyboardInterrupt:
            ctx.exit(EXIT_INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="dstune", message="dstune %(version)s")
def dstune() -> None:
    """EXPLAIN for IBM DataStage parallel jobs.

    Give it files or folders in any order: exports, a configuration file, DSParams, job logs.

    \b
      dstune demo                            try it on a small project
      dstune jobs.dsx 4node.apt              open the app
      dstune batch jobs.dsx logs             find what holds a batch up
      dstune check jobs.dsx 4node.apt        print the findings
      dstune tune jobs.dsx logs --job Load   try the fixes on one job
      dstune review jobs --against git:main  review a change

    Exit status: 0 fine; 1 a gate failed, as check does on an error; 2 an input could not be read.
    """


def main() -> None:
    # Jobs and results pile up and stay, so frequent searches for garbage would find next to none.
    gc.set_threshold(50_000)
    use_stand_ins()
    try:
        with writing():
            dstune(prog_name="dstune")
    except DstuneError as error:
        report_error(error)
        raise SystemExit(EXIT_UNREADABLE) from None
