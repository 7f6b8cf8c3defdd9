"""Which of a Transformer's expressions have one value throughout a run, and which columns a condition fixes."""

import operator
from collections.abc import Mapping

from dstune_tui.engine.expressions.functions import is_pure
from dstune_tui.engine.expressions.parsing import KEYWORDS, Tokens, spelt, tokens_of
from dstune_tui.model.job import Stage
from dstune_tui.model.stage_settings import TransformerSettings
from dstune_tui.support.regex import regex

# The date counts, since only a run that passes midnight sees two.
_STEADY_CALLS = frozenset({"currentdate", "getenvironment"})
_STEADY_WORDS = KEYWORDS | {"@numpartitions"}
_MACRO = regex(r"ds(?:job(?:name|start\w+|controller|invocationid|waveno)|hostname|projectname|projectmapname)")
# Row numbers start at 1.
_NEVER = regex(r"@?false|0|@inrownum (?:(?:=|<=|<) 0|< 1)|@true = @false|@false = @true")
_COMPARE = {"=": operator.eq, "<>": operator.ne, "!=": operator.ne, "<": operator.lt, ">": operator.gt}


def is_literal(token: str) -> bool:
    return token[0] in "'\"" or token[0].isdigit()


def is_never_true(test: Tokens) -> bool:
    if len(test) > 3:
        return False
    if len(test) == 3 and (compare := _COMPARE.get(test[1])):
        left, right = test[0], test[2]
        if left.isdecimal() and right.isdecimal():
            return not compare(float(left), float(right))
        if test[1] == "=" and left[0] in "'\"" and right[0] in "'\"" and "#" not in left + right:
            return left[1:-1].strip().lower() != right[1:-1].strip().lower()
    return _NEVER.fullmatch(" ".join(test).lower()) is not None


class Constants:
    """The constant expressions of one Transformer."""

    def __init__(self, stage: Stage, columns: Mapping[str, str], parameters: frozenset[str]) -> None:
        """`columns` are the input's constant ones. `parameters` are the job's, in lower case."""
        self._parameters = parameters
        self._known = {f"{link.name}.{name}".lower(): value for link in stage.inputs for name, value in columns.items()}
        self._varying = {link.name.lower() for link in stage.inputs}
        if isinstance(settings := stage.settings, TransformerSettings):
            self._varying |= {each.column.name.lower() for each in (*settings.variables, *settings.loop_variables)}
            # One that is never assigned keeps its initial value, wherever it stands in the list.
            for variable in sorted(settings.variables, key=lambda each: bool(each.column.derivation)):
                text = variable.column.derivation or variable.initial_value or "''"
                if (value := self.value(tokens_of(text))) is not None:
                    self._known[variable.column.name.lower()] = value

    def value(self, tokens: Tokens) -> str | None:
        """The value as the design spells it; empty if it is computed from columns; None if it may vary."""
        if len(tokens) == 1 and tokens[0].lower() in self._known:
            return self._known[tokens[0].lower()]
        if not tokens or not all(map(self._is_steady, tokens, (*tokens[1:], ""))):
            return None
        return "" if any(token.lower() in self._known for token in tokens) else spelt(tokens, most=10_000)

    def _is_steady(self, token: str, following: str) -> bool:
        word = token.lower()
        if is_literal(token) or word in self._known or word in _STEADY_WORDS:
            return True
        if not (token[0].isalpha() or token[0] in "_$#@"):
            return True
        if following == "(":
            return is_pure(word) or word in _STEADY_CALLS
        owner = word.strip("#").partition(".")[0]
        return owner not in self._varying and (owner in self._parameters or _MACRO.fullmatch(word) is not None)
