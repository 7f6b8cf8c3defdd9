"""A test that moves between a Filter, a Transformer and SQL, whose languages only look alike."""

import re
from collections.abc import Collection, Container, Iterable

from dstune_tui.edits.canvas import EditError
from dstune_tui.engine.expressions.parsing import Tokens, is_name, spelt
from dstune_tui.model.columns import Column
from dstune_tui.support.regex import regex

_COMPARISONS = frozenset({"=", "<>", "<", ">", "<=", ">="})
_IN_SQL = {"eq": "=", "ne": "<>", "#": "<>", "!=": "<>", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "&": "AND"}
_NULL_TESTS = {"isnull": ("IS", "NULL"), "isnotnull": ("IS", "NOT", "NULL")}
_NUMBERS = frozenset({"TinyInt", "SmallInt", "Integer", "BigInt", "Decimal", "Float", "Double"})
# Of `_shape`: comparisons and null tests, joined by AND and OR.
_VALUE = r"(?:c|s|-?n+)"
_TEST = rf"[(!]*(?:{_VALUE}={_VALUE}|ci!?0)\)*"
_PLAIN = regex(rf"{_TEST}(?:[&|]{_TEST})*")
_LETTERS = {"and": "&", "or": "|", "not": "!", "is": "i", "null": "0", "(": "(", ")": ")", "-": "-"}


def suits_a_transformer(test: Tokens, columns: Collection[Column]) -> bool:
    """Whether a Filter's test means the same as a constraint, where `#name#` is no parameter and types convert."""
    shape = _shape(test, {token for token in test if is_name(token) and "#" not in token})
    if not _is_plain(shape) or "!" in shape or "i" in shape or any("#" in token for token in test):
        return False
    return (_are_numbers(columns) and "s" not in shape) or (_are_text(columns) and "n" not in shape)


def constraint_as_sql(test: Tokens, columns: Collection[Column], parameters: Iterable[str]) -> Tokens:
    """`test` names its columns without their link. Raises EditError unless it only compares them."""
    names, known = {column.name for column in columns}, set(parameters)
    words: list[str] = []
    for token in test:
        if token == ")" and len(words) > 2 and words[-2] == "(" and words[-3].lower() in _NULL_TESTS:
            words[-3:] = words[-1], *_NULL_TESTS[words[-3].lower()]
        elif token not in names and token.partition(".")[0] in known:
            words.append(f"#{token}#" if _are_numbers(columns) else f"'#{token}#'" if _are_text(columns) else token)
        else:
            words.append(token if token in names else _IN_SQL.get(token.lower(), token))
    if not _is_plain(_shape(words, names)):
        raise EditError(f"{spelt(test)} would have to be rewritten in the database's own SQL")
    return tuple(words)


def _shape(tokens: Iterable[str], columns: Container[str]) -> str:
    def letter(token: str) -> str:
        if token in columns:
            return "c"
        if token[0] in "'\"":
            return "s"
        if re.fullmatch(r"[\d.]+|#[\w$.]+#", token):
            return "n"
        return "=" if token in _COMPARISONS else _LETTERS.get(token.lower(), "?")

    return "".join(map(letter, tokens))


def _is_plain(shape: str) -> bool:
    """A Transformer takes AND and OR from left to right, and the others take AND first, so brackets must decide."""
    joins = [""]
    for letter in shape:
        if letter == "(":
            joins.append("")
        elif letter == ")" and len(joins) > 1:
            joins.pop()
        elif letter in "&|":
            if joins[-1] not in ("", letter):
                return False
            joins[-1] = letter
    return _PLAIN.fullmatch(shape) is not None


def _are_numbers(columns: Collection[Column]) -> bool:
    return all(column.type in _NUMBERS for column in columns)


def _are_text(columns: Collection[Column]) -> bool:
    return all(column.type.endswith("Char") for column in columns)
