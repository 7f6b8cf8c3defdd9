"""What a derivation, a constraint, a Where clause or a Modify specification mentions, and how it is built."""

import re
from collections.abc import Iterator

from msgspec import Struct

from dstune_tui.model.job import Stage
from dstune_tui.model.stage_settings import TransformerSettings
from dstune_tui.support.regex import regex

_NAME = r"[\w$#@]+(?:\.[\w$#]+)*"
_STRING = r""""[^"]*"|'[^']*'"""
_COMMENT = r"/\*.*?(?:\*/|\Z)"
_NAMES = regex(rf"({_NAME})|{_STRING}|{_COMMENT}", re.DOTALL)
_TOKENS = regex(rf"{_COMMENT}|({_NAME}|{_STRING}|[<>!]=|<>|\S)", re.DOTALL)
PLAIN_NAME = regex(r"[^\W\d][\w$#]*(?:\.[\w$#]+)*")

# Names, literals with their quotes, and operators.
Tokens = tuple[str, ...]
# A call of more tokens is not compared as a whole, which keeps the work linear however deep the brackets go.
LONGEST_CALL = 200

# Of the Transformer's expressions, and of the Filter's Where clauses.
KEYWORDS = frozenset({
    "if", "then", "else", "and", "or", "not", "eq", "ne", "lt", "le", "gt", "ge", "matches",
    "like", "between", "is", "null", "true", "false", "@true", "@false",
})  # fmt: skip
_COMPARISONS = frozenset({"=", "<>", "!=", "<", ">", "<=", ">=", "like", "between"})

# These give another value for the same input row, or depend on the rows around it.
_ROW_DEPENDENT = frozenset({
    "@inrownum", "@outrownum", "@partitionnum", "@iteration", "nextsurrogatekey", "nextskchain", "prevskchain",
    "lastrow", "lastrowingroup", "saveinputrecord", "getsavedinputrecord", "rand", "random", "rnd",
    "currenttime", "currenttimems", "currenttimestamp", "currenttimestampms",
})  # fmt: skip


def output_expressions(stage: Stage) -> list[str]:
    """All that decides what leaves a Transformer: its expressions, but for those of its variables."""
    texts = [column.derivation for link in stage.outputs for column in link.columns]
    texts += [link.constraint for link in stage.outputs]
    if isinstance(settings := stage.settings, TransformerSettings):
        texts += settings.loop_condition, *settings.trigger_arguments
    return texts


def expressions_of(stage: Stage) -> list[str]:
    """All that a Transformer evaluates for its rows."""
    settings = stage.settings
    variables = (*settings.variables, *settings.loop_variables) if isinstance(settings, TransformerSettings) else ()
    return [variable.column.derivation for variable in variables] + output_expressions(stage)


def names_in(expression: str) -> list[str]:
    """Every word outside quotes and comments, dotted names whole: columns, variables, functions and keywords."""
    return list(filter(None, _NAMES.findall(expression)))


def tokens_of(expression: str) -> Tokens:
    return tuple(filter(None, _TOKENS.findall(expression)))


def is_name(token: str) -> bool:
    """Whether the token is a column, a variable, a parameter or a function."""
    return (token[0].isalpha() or token[0] in "_$#@") and token.lower() not in KEYWORDS


def spelt(tokens: Tokens, most: int = 90) -> str:
    """The tokens on one line, cut short if it is long."""
    text = ""
    for previous, token in zip(("(", *tokens), tokens, strict=False):
        joined = previous in "([" or token in ")],[" or (token == "(" and is_name(previous))
        text += token if joined else f" {token}"
    return text if len(text) <= most else text[: most - 1] + "…"


def hides_columns(where: str) -> bool:
    """Whether a parameter in a Where clause may stand for more than a value that something is compared with."""
    words = ("", "", "", *tokens_of(where.lower())) if "#" in where or "[&" in where else ()
    return any(
        word.startswith(("#", "&")) and words[at - 1] not in _COMPARISONS and words[at - 3] != "between"
        for at, word in enumerate(words)
    )


def conjuncts(condition: Tokens) -> list[Tokens]:
    """The tests that must all hold. A condition with an outer OR or If is one test."""
    terms: list[Tokens] = []
    pending = [condition]
    # Deeper brackets than people write stay whole, which bounds the work.
    for _ in range(8):
        split = [_split_at_and(term) for term in pending]
        terms += [parts[0] for term, parts in zip(pending, split, strict=True) if parts == [term]]
        pending = [part for term, parts in zip(pending, split, strict=True) if parts != [term] for part in parts]
    return [term for term in (*terms, *pending) if term]


def _split_at_and(tokens: Tokens) -> list[Tokens]:
    """One level: the outer brackets come off, or the outer ANDs split."""
    parts, start, depth, outer_tokens, in_between = [], 0, 0, 0, False
    for position, token in enumerate(tokens):
        outer_tokens += not depth
        depth += (token == "(") - (token == ")")
        word = "" if depth else token.lower()
        if word in ("or", "!", "if"):
            return [tokens]
        if word in ("and", "&") and not in_between:
            parts.append(tokens[start:position])
            start = position + 1
        elif word in ("between", "and"):
            in_between = word == "between"
    return [tokens[1:-1]] if outer_tokens == 1 and tokens[0] == "(" else [*parts, tokens[start:]]


def calls_in(tokens: Tokens) -> Iterator[tuple[int, int]]:
    """Where each function call starts and ends; inner calls come first."""
    opened = []
    for position, token in enumerate(tokens):
        if token == "(":
            opened.append(position - 1)
        elif token == ")" and opened and (start := opened.pop()) >= 0 and is_name(tokens[start]):
            yield start, position + 1


def is_row_dependent(name: str) -> bool:
    return name.lower() in _ROW_DEPENDENT


class Modification(Struct):
    """What a Modify stage's specifications do to column names."""

    # New column to (old column, whether a function converts it).
    assigned: dict[str, tuple[str, bool]] = {}
    # By DROP, or by an assignment, which takes the old column's place.
    dropped: set[str] = set()
    kept: set[str] | None = None
    # A specification is a parameter, or has a form that is not understood.
    opaque: bool = False

    def passes(self, name: str) -> bool:
        """Whether a column that no assignment makes goes through under its own name."""
        return name not in self.dropped and (self.kept is None or name in self.kept)


_COLUMN_LIST = regex(r"(keep|drop)\s+(.*)", re.IGNORECASE | re.DOTALL)
_NEW_COLUMN = regex(r"[\w$]+")
_FIRST_ARGUMENT = regex(r"\(\s*([\w$.]+)")
_BRACKETED = regex(r"\[[^\[\]]*\]")


def parse_modification(specifications: tuple[str, ...]) -> Modification:
    modification = Modification()
    for statement in (part.strip() for text in specifications for part in text.split(";")):
        if not statement or statement.lower() == "nowarn":
            continue
        new, equals, old = _BRACKETED.sub("", statement).partition("=")
        name = _NEW_COLUMN.match(new)
        argument = _FIRST_ARGUMENT.search(old)
        if "#" in statement or "[&" in statement:
            modification.opaque = True
        elif not equals and (listing := _COLUMN_LIST.fullmatch(statement)):
            if listing[1].lower() == "drop":
                modification.dropped.update(names_in(listing[2]))
            else:
                modification.kept = {*(modification.kept or ()), *names_in(listing[2])}
        elif name and (argument or PLAIN_NAME.fullmatch(old.strip())):
            modification.assigned[name[0]] = (argument[1], True) if argument else (old.strip(), False)
            modification.dropped.add(modification.assigned[name[0]][0])
        else:
            modification.opaque = True
    return modification
