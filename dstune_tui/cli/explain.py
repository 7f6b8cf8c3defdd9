"""`dstune explain`."""

from difflib import get_close_matches
from pathlib import Path

import click

from dstune_tui.cli.common import FILE, format_option
from dstune_tui.cli.console import end_report, print_rich, warn
from dstune_tui.cli.json_writing import print_json
from dstune_tui.cli.used import note_used
from dstune_tui.model.knowledge import Knowledge
from dstune_tui.readers.catalogues.messages import message_catalogue
from dstune_tui.readers.knowledge import stock_knowledge
from dstune_tui.readers.team_settings import find_settings, with_team_settings
from dstune_tui.reports import guide
from dstune_tui.reports.run.message import explain_message, message_records
from dstune_tui.support.errors import DstuneError
from dstune_tui.support.text import listed


def _names(knowledge: Knowledge) -> list[str]:
    return [*knowledge.guidelines, *knowledge.variables.named, *message_catalogue().named]


def _complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [name for name in _names(stock_knowledge()) if name.startswith(typed)]


@click.command("explain")
@click.argument("words", nargs=-1, metavar="[ID]", shell_complete=_complete)
@click.option("--settings", type=FILE, help="The team's settings.  [default: the nearest dstune.yaml]")
@format_option()
def explain_command(words: tuple[str, ...], settings: Path | None, output_format: str) -> None:
    """Explain a guideline, a variable or a log message.

    ID is a guideline's id, a variable's name, or a message's id or words. With none, list the guidelines.
    """

    settings = settings or find_settings()
    knowledge = with_team_settings(stock_knowledge(), settings) if settings else stock_knowledge()
    note_used([("settings", settings)] if settings else [])
    query = " ".join(words).strip()
    guideline = knowledge.guidelines.get(query.lower().replace("_", "-").replace(" ", "-"))
    variable = _variable(query, knowledge)
    messages = message_records(query) if query else []
    if query and not (guideline or variable or messages):
        raise DstuneError(_not_found(query, knowledge))
    if output_format == "json":
        guidelines = [guideline] if guideline else [] if query else knowledge.guidelines.values()
        print_json(
            {
                "guidelines": [guide.guideline_json(each) for each in guidelines],
                "variables": [guide.variable_json(variable, knowledge)] if variable else [],
                "messages": messages,
            }
        )
    elif guideline:
        print_rich(guide.guideline_text(guideline, knowledge, whole_addresses=True))
    elif variable:
        print_rich(guide.variable_text(variable, knowledge, whole_addresses=True))
    else:
        print_rich(*(explain_message(query) if query else [guide.guideline_index(knowledge)]))
    end_report()


def _variable(query: str, knowledge: Knowledge) -> str:
    """The catalogue's name for what was typed, in any case and with or without a `$`."""
    name = query.removeprefix("$").upper()
    if meant := knowledge.variables.misspelt.get(name):
        warn(f"{name} is a known misspelling, which the engine ignores. The variable is {meant}.")
        return meant
    return next((known for known in knowledge.variables.named if known.upper() == name), "")


def _not_found(query: str, knowledge: Knowledge) -> str:
    names = {name.lower(): name for name in _names(knowledge)}
    typed = query.removeprefix("$").lower()[:100]
    nearest = [name for name in names if typed in name] or get_close_matches(typed, names, 3)
    hint = (
        f"Nearest: {listed(names[name] for name in nearest)}." if nearest else "'dstune explain' lists the guidelines."
    )
    return f"'{query}' is not recognised as a guideline, a variable or a log message. {hint}"
