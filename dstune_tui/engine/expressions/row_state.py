"""What a Transformer's outputs take from a row's position, or from other rows. Each partition has its own count."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from dstune_tui.engine.expressions.parsing import expressions_of, names_in, tokens_of
from dstune_tui.model.columns import Column
from dstune_tui.model.job import Link, Stage
from dstune_tui.model.stage_settings import TransformerSettings
from dstune_tui.support.regex import regex

# number: the row number as a value. counter: a variable that counts rows. rank: a test of the row number.
# neighbour: another row's values. running: a variable that builds on all earlier rows and is never reset.
# partition: @PARTITIONNUM.
Use = Literal["number", "counter", "rank", "neighbour", "running", "partition"]
# Each use, with the column, variable, constraint or function in which it arises.
Uses = dict[tuple[Use, str], None]

_LOOKS_AHEAD = ("lastrowingroup", "saveinputrecord")
_MARKS = ("rownum", "lastrow", "saveinputrecord", "partitionnum", "nextsurrogatekey")
_ROW_NUMBER = r"@(?:in|out)rownum"
_COMPARES = r"(?:=|<>|!=|<=?|>=?|eq|ne|lt|le|gt|ge)"
# A test that is always true, and taking every nth row, work as well in each partition.
_HARMLESS = regex(rf"{_ROW_NUMBER} (?:> 0|>= [01]|<> 0)\b|mod (?:\( )+{_ROW_NUMBER}")
_RANK = regex(rf"{_ROW_NUMBER}(?: \))* {_COMPARES} |(?<= ){_COMPARES} {_ROW_NUMBER}(?! [-+*/])")
_ON_FIRST_ROW = regex(rf"^if [( ]*{_ROW_NUMBER} = 1[) ]* then .*? else ")
_CONDITION = regex(r"\bif\b.*?(?:\bthen\b|$)")
_FIRST_ROWS = regex(rf"[\s(]*{_ROW_NUMBER}\s*(<=?)\s*(\d{{1,18}})[\s)]*", re.IGNORECASE)
# A value passes through no more variables than this that are read before they are set.
_MOST_PASSES = 4


class Position(Struct, frozen=True):
    """A column or a constraint whose value depends on where the row is."""

    output: Link
    # None for the output's constraint.
    column: Column | None
    uses: Uses

    def places(self, *uses: Use) -> list[str]:
        return [place for use, place in self.uses if use in uses]


class RowState(Struct, frozen=True):
    positions: tuple[Position, ...] = ()
    knows_partition: bool = False
    # True for the harmless uses too.
    depends_on_order: bool = False


_NO_STATE = RowState()


def first_rows_only(constraint: str) -> int | None:
    """N, if the constraint is just `@INROWNUM <= N`."""
    match = _FIRST_ROWS.fullmatch(constraint) if "@" in constraint else None
    return int(match[2]) - (match[1] == "<") if match else None


@lru_cache(maxsize=64)
def row_state(stage: Stage) -> RowState:
    settings = stage.settings
    if not isinstance(settings, TransformerSettings):
        return _NO_STATE
    carried = _carried(stage, settings) if settings.variables else {}
    texts = [*expressions_of(stage), *(variable.initial_value for variable in settings.variables)]
    if not carried and not _is_marked("\n".join(texts)):
        return _NO_STATE
    variables = _variable_uses(settings, carried)
    # How often a loop runs decides which rows every output gets.
    looping = _uses_in(settings.loop_condition, "the loop condition", variables)
    positions = []
    for link in stage.outputs:
        positions.append(
            Position(link, None, _uses_in(link.constraint, f"the constraint on {link.name}", variables) | looping)
        )
        positions += [Position(link, c, _uses_in(c.derivation, c.name, variables)) for c in link.columns]
    words = {word for text in texts if _is_marked(text) for word in names_in(text.lower())}
    in_order = {"@inrownum", "@outrownum", "lastrow", "nextsurrogatekey", *_LOOKS_AHEAD}
    return RowState(
        tuple(position for position in positions if position.uses),
        "@partitionnum" in words,
        bool(carried or words & in_order),
    )


def _is_marked(text: str) -> bool:
    return any(map(text.lower().__contains__, _MARKS))


def _words(text: str) -> str:
    """In lower case, one space apart, and with quoted text left out."""
    return " ".join("''" if token[0] in "'\"" else token for token in tokens_of(text.lower()))


def _uses_in(text: str, place: str, variables: dict[str, Uses]) -> Uses:
    uses: Uses = {}
    for name in names_in(text) if variables or _is_marked(text) else ():
        word = name.lower()
        uses |= variables.get(word, {})
        if word in _LOOKS_AHEAD:
            uses["neighbour", f"{name}()"] = None
        elif word == "lastrow":
            uses["rank", f"{name}()"] = None
        elif word == "@partitionnum":
            uses["partition", place] = None
    if "rownum" in text.lower():
        rest, tests = _RANK.subn("", _HARMLESS.sub("", _words(text)))
        if tests:
            uses["rank", place] = None
        if re.search(_ROW_NUMBER, rest):
            uses["number", place] = None
    return uses


def _variable_uses(settings: TransformerSettings, carried: dict[str, Use | None]) -> dict[str, Uses]:
    """By name in lower case, for the variables that have any."""
    found: dict[str, Uses] = {}
    for _ in range(_MOST_PASSES if carried else 1):
        for variable in (*settings.variables, *settings.loop_variables):
            column, name = variable.column, variable.column.name.lower()
            uses = _uses_in(variable.initial_value, column.name, {}) | _uses_in(column.derivation, column.name, found)
            if use := carried.get(name):
                uses[use, column.name] = None
            elif name in carried:
                # It is set up on the first row, and from no row's values.
                uses = {key: None for key in uses if key[0] != "rank"}
            if uses:
                found[name] = uses
    return found


def _carried(stage: Stage, settings: TransformerSettings) -> dict[str, Use | None]:
    """The stage variables that are read before they are set, and so hold the previous row's value."""
    texts = {v.column.name.lower(): v.column.derivation.lower() for v in settings.variables if v.column.derivation}
    reads = {name: set(names_in(text)) for name, text in texts.items()}
    unset, early = set(texts), set()
    for name in texts:
        early |= reads[name] & unset
        unset.remove(name)
    if not early:
        return {}
    prefixes = tuple(f"{link.name.lower()}." for link in stage.inputs)
    from_row = _with_readers({name for name in texts if any(word.startswith(prefixes) for word in reads[name])}, reads)
    # `1 - svSide` only alternates.
    steps = {name for name, text in texts.items() if "+" in text or f"{name} -" in _words(text)}
    added_to = _with_readers({name for name in steps if reads[name] & early}, reads)
    uses: dict[str, Use | None] = {}
    for name in early:
        if name in from_row:
            uses[name] = "running" if _is_never_reset(name, texts[name]) else "neighbour"
        else:
            uses[name] = "counter" if name in added_to else None
    return uses


def _with_readers(names: set[str], reads: dict[str, set[str]]) -> set[str]:
    """These variables, and all that are made from them."""
    while more := {name for name, words in reads.items() if name not in names and words & names}:
        names |= more
    return names


def _is_never_reset(name: str, derivation: str) -> bool:
    """Whether the variable's last value is part of its next, whichever way its conditions go after the first row."""
    branches = _CONDITION.sub("", _ON_FIRST_ROW.sub("", _words(derivation))).split(" else ")
    return all(name in branch.split() and "*" not in branch for branch in branches)
