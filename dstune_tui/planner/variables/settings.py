"""Values as people type them, checked and turned into what the engine reads."""

import re
from collections.abc import Iterable, Sequence

from dstune_tui.engine.environment.variable_values import engine_number, valid_range
from dstune_tui.model.environment import reads_as_off
from dstune_tui.model.variable_catalogue import ENGINE_PREFIXES, VariableCatalogue, VariableFacts
from dstune_tui.support.errors import DstuneError
from dstune_tui.support.regex import regex
from dstune_tui.support.text import one_line

_NAME = regex(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)?", re.ASCII)
_TRUE_WORDS = ("1", "true", "yes", "on")


class SettingError(DstuneError):
    """A name or a value that cannot go into a plan."""


def parse_overrides(
    set_options: Sequence[str], unset_options: Sequence[str], catalogue: VariableCatalogue
) -> dict[str, str | None]:
    """From `--set NAME=VALUE` and `--unset NAME`. None means unset."""
    overrides: dict[str, str | None] = {}
    for option in set_options:
        typed_name, equals, typed_value = option.partition("=")
        facts = settable(typed_name, catalogue)
        if not equals and not facts.is_switch:
            unknown = "".join(f"{warning}. " for warning in unrecognised([facts.name], catalogue))
            raise SettingError(f"{unknown}--set {facts.name} needs a value: write --set {facts.name}=VALUE")
        overrides[facts.name] = parse_value(facts, typed_value if equals else "1")
    for option in unset_options:
        name = settable(option, catalogue).name
        if overrides.get(name) is not None:
            raise SettingError(f"{name} is given to both --set and --unset")
        overrides[name] = None
    return overrides


def settable(typed_name: str, catalogue: VariableCatalogue) -> VariableFacts:
    """The variable that a name means, with or without its `$` and in either case."""
    name = typed_name.strip().removeprefix("$")
    if not _NAME.fullmatch(name):
        hint = "" if name else "; in a shell, put single quotes round a name that starts with $"
        raise SettingError(f"'{one_line(name)}' is not a variable's name: use letters, digits and underscores{hint}")
    facts = catalogue.named.get(name.upper()) if name.upper().startswith(ENGINE_PREFIXES) else None
    facts = facts or catalogue.facts(name)
    if facts.read_only:
        raise SettingError(f"{facts.name} is read-only: the engine sets it while a job runs")
    return facts


def parse_value(facts: VariableFacts, typed: str) -> str | None:
    """The value in the variable's own unit. None means unset, which is how a flag is turned off."""
    word = typed.strip().lower()
    if word == "$unset" or (facts.type == "flag" and reads_as_off(word)):
        return None
    if facts.is_switch:
        value = "1" if word in _TRUE_WORDS else "0" if reads_as_off(word) else None
    elif facts.type == "choice":
        value = next((choice for choice in facts.choices if choice.lower() == word), None)
    elif facts.type in ("integer", "decimal"):
        value = engine_number(facts, word)
    elif not typed.isprintable():
        raise SettingError(f"{facts.name} cannot hold a line break or a control character")
    else:
        value = typed if word else None
    if value is None:
        shown = f"'{one_line(typed)}'" if word else "empty"
        raise SettingError(f"{facts.name} cannot be {shown}: it takes {valid_range(facts)}")
    return value


def unrecognised(names: Iterable[str], catalogue: VariableCatalogue) -> list[str]:
    """A warning for each name that the catalogue lacks. It is not a list of all real variables, so none is refused."""
    warnings = []
    for name in names:
        if name not in catalogue.named:
            nearest = catalogue.nearest(name)
            warnings.append(f"{name} is not recognised" + (f"; the nearest is {nearest}" if nearest else ""))
    return warnings
