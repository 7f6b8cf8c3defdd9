"""Transformer expressions that give text where a number is declared, or a fraction where a whole number is."""

from collections.abc import Iterator, Mapping

from dstune_tui.advice.registry import PASSED, Limits, Verdict, each_stage, hit
from dstune_tui.engine.expressions.parsing import PLAIN_NAME, Tokens, calls_in, tokens_of
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.columns import NUMBER_TYPES, Column
from dstune_tui.model.job import Stage
from dstune_tui.model.stage_settings import TransformerSettings
from dstune_tui.support.regex import regex

# Their result is some of their first argument's text.
_PASS_TEXT = frozenset({"trim", "trimb", "trimf", "trimleadingtrailing", "upcase", "downcase", "nulltoempty"})
_GIVE_TEXT = _PASS_TEXT | {"left", "right", "field", "ereplace", "change", "convert", "stripwhitespace", "padstring"}
_NO_PART_OF_A_NUMBER = regex(r"[^\d\s.,+\-eE]|^[eE]$")
# An expression is followed into no more brackets and branches than people write.
_DEEPEST = 12


@each_stage("implicit-conversion", "transformer")
def text_in_number(prediction: Prediction, stage: Stage, limits: Limits) -> Verdict:
    if not isinstance(settings := stage.settings, TransformerSettings):
        return None
    variables = [variable.column for variable in (*settings.variables, *settings.loop_variables)]
    # conversions.py checks the columns that are only mapped.
    columns = [c for link in stage.outputs for c in link.columns if c.type in NUMBER_TYPES and _is_computed(c)]
    numbers = [*(column for column in variables if column.type in NUMBER_TYPES and column.derivation), *columns]
    if not numbers:
        return PASSED
    text_names = {f"{link.name}.{c.name}".lower() for link in stage.inputs for c in link.columns if "Char" in c.type}
    text_names |= {column.name.lower() for column in variables if "Char" in column.type}
    found: dict[str, dict[str, None]] = {"not-a-number": {}, "text-again": {}, "text": {}, "fraction": {}}
    fractions = {
        f"{link.name}.{c.name}" for link in stage.inputs for c in link.columns if c.type == "Decimal" and c.scale
    }
    for column in variables:
        if column.type.endswith(("Int", "Integer")) and column.derivation.strip() in fractions:
            found["fraction"][f"{column.name} ({column.type_text})"] = None
    written_as_text = {c.derivation.strip().lower() for link in stage.outputs for c in link.columns if "Char" in c.type}
    for column in numbers:
        if kinds := set(_text_in(tokens_of(column.derivation), text_names, _DEEPEST)):
            is_text_again = column in variables and column.name.lower() in written_as_text
            case = "not-a-number" if "not-a-number" in kinds else "text-again" if is_text_again else "text"
            found[case][f"{column.name} ({column.type_text})"] = None
    return _hits(found)


def _is_computed(column: Column) -> bool:
    return bool(column.derivation) and not ("." in column.derivation and PLAIN_NAME.fullmatch(column.derivation))


def _hits(found: Mapping[str, Mapping[str, None]]) -> Verdict:
    return [hit(case, about=case, names=list(names)) for case, names in found.items() if names] or PASSED


def _text_in(tokens: Tokens, text_names: set[str], depth: int) -> Iterator[str]:
    """For each result that is text: "not-a-number" if a literal in it can be no part of one, else "text"."""
    if not tokens or not depth:
        return
    outer, first = _outside_brackets(tokens), tokens[0].lower()
    words = [tokens[at].lower() for at in outer]
    if first == "if":
        starts = [at for at, word in zip(outer, words, strict=True) if word in ("if", "then", "else")]
        for start, end in zip(starts, [*starts[1:], len(tokens)], strict=True):
            if tokens[start].lower() != "if":
                yield from _text_in(tokens[start + 1 : end], text_names, depth - 1)
    elif words == ["("]:
        yield from _text_in(tokens[1:-1], text_names, depth - 1)
    elif {"=", "<", ">", "<>", "<=", ">=", "!=", "and", "or", "not", "if", "matches", "eq", "ne"} & set(words):
        return
    elif ":" in words or (len(tokens) == 1 and first[0] in "'\""):
        literals = [tokens[at][1:-1] for at in outer if tokens[at][0] in "'\""]
        if any(_NO_PART_OF_A_NUMBER.search(literal) for literal in literals):
            yield "not-a-number"
        elif ":" in words:
            yield "text"
    elif first in text_names and words[1:] in ([], ["["]):
        yield "text"
    elif first in _GIVE_TEXT and (0, len(tokens)) in calls_in(tokens):
        if first in _PASS_TEXT and "," not in tokens:
            yield from _text_in(tokens[2:-1], text_names, depth - 1)
        elif not text_names.isdisjoint(map(str.lower, tokens)):
            yield "text"


def _outside_brackets(tokens: Tokens) -> list[int]:
    """The positions of the tokens outside all brackets. A pair of brackets leaves its opening one."""
    positions, depth = [], 0
    for at, token in enumerate(tokens):
        if not depth:
            positions.append(at)
        depth += (token in ("(", "[")) - (token in (")", "]"))
    return positions
