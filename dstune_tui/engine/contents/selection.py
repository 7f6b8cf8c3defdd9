"""What a constraint or a Where clause proves of the rows that pass it."""

from dstune_tui.engine.expressions.constants import is_literal, is_never_true
from dstune_tui.engine.expressions.parsing import Tokens, conjuncts, tokens_of
from dstune_tui.model.job import Link, Stage
from dstune_tui.model.stage_settings import FilterSettings, TransformerSettings
from dstune_tui.support.regex import regex

_FIRST_ROWS = regex(r"@(in|out)rownum (<=|<|=) (\d{1,18})")
_ONE_PARTITION = regex(r"@partitionnum = \d+")


def tests_passed(stage: Stage, output: Link) -> list[Tokens]:
    """The tests that every row on this output has met."""
    if output.kind == "reject" or output.otherwise:
        return []
    if isinstance(stage.settings, FilterSettings):
        port = stage.outputs.index(output)
        clauses = [clause.condition for clause in stage.settings.clauses if clause.output == port]
        return conjuncts(tokens_of(clauses[0])) if len(clauses) == 1 else []
    return conjuncts(tokens_of(output.constraint)) if output.constraint else []


def rows_passed(stage: Stage, tests: list[Tokens], partitions: int) -> int | None:
    """The most rows that a constraint or a Where clause lets through, whatever comes in."""
    if any(map(is_never_true, tests)):
        return 0
    if stage.kind != "transformer" or not tests:
        return None
    loops = isinstance(stage.settings, TransformerSettings) and bool(stage.settings.loop_condition)
    texts = [" ".join(test).lower() for test in tests]
    counts = []
    for text in texts:
        if (match := _FIRST_ROWS.fullmatch(text)) and not (loops and match[1] == "in"):
            counts.append(1 if match[2] == "=" else max(int(match[3]) - (match[2] == "<"), 0))
        elif text in ("lastrow ( )", "lastrow ( ) = 1", "lastrow ( ) = @true") and not loops:
            counts.append(1)
    if not counts:
        return None
    return min(counts) * (1 if any(map(_ONE_PARTITION.fullmatch, texts)) else partitions)


def pinned_columns(source: Link, tests: list[Tokens]) -> dict[str, str]:
    """The input's columns that a test holds equal to a literal."""
    pinned = {}
    for test in tests:
        if len(test) == 3 and test[1] == "=":
            column, value = (test[2], test[0]) if is_literal(test[0]) else (test[0], test[2])
            if is_literal(value) and not is_literal(column):
                pinned[column.removeprefix(f"{source.name}.")] = value
    declared = {column.name for column in source.columns}
    return {name: value for name, value in pinned.items() if name in declared}


def present_columns(source: Link, tests: list[Tokens]) -> set[str]:
    """The input's columns that cannot be null on a row that has passed."""
    present = set()
    for test in tests:
        words = [token.lower() for token in test if token not in "()"]
        names = [token.removeprefix(f"{source.name}.") for token in test if token not in "()"]
        if words[:-1] in (["isnotnull"], ["not", "isnull"]):
            present.add(names[-1])
        elif words[1:] == ["is", "not", "null"]:
            present.add(names[0])
        elif len(test) == 3 and test[1] in ("=", "<>", "!=", "<", ">", "<=", ">="):
            present.update(names[::2])
    return present
