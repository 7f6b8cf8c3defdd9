"""Whether a column that is declared nullable can ever hold a null."""

from dstune_tui.engine.columns.dependence import MAX_STEPS
from dstune_tui.engine.columns.lineage import Lineage
from dstune_tui.engine.expressions.parsing import names_in
from dstune_tui.model.access import FileAccess
from dstune_tui.model.columns import Column
from dstune_tui.model.job import Job, Link, Stage
from dstune_tui.model.stage_settings import AggregatorSettings, TransformerSettings
from dstune_tui.support.regex import regex

# A call that replaces a null with a literal.
_GUARDED = regex(r"""nullto(?:empty|zero|value)\s*\(\s*[\w$#.]+\s*(?:,\s*(?:'[^']*'|"[^"]*"|[-\d.]+)\s*)?\)""")
# The others may add rows that lack the column, or make it in a way that is not modelled.
_KEEP_VALUES = frozenset({
    "transformer", "copy", "filter", "switch", "sort", "remove_duplicates", "funnel", "join", "aggregator", "peek",
    "head", "tail", "sample",
})  # fmt: skip


def may_be_null(job: Job, lineage: Lineage, link: Link, name: str, *, trust_formats: bool = False) -> bool:
    """False only if every value is a literal, a count, a replaced null, or a copy of a column that is not nullable.

    With `trust_formats`, so too if it is read from a text file whose format has nothing that stands for a null.
    """
    places = [(link, name)]
    for _ in range(MAX_STEPS):
        if not places:
            return False
        link, name = places.pop()
        column, stage = lineage.columns(link).get(name), job.stage_named.get(link.source)
        if column and not column.nullable:
            continue
        if trust_formats and column and stage and _is_read_without_nulls(stage, link, column):
            continue
        if column is None or stage is None or link.kind == "reject" or stage.kind not in _KEEP_VALUES:
            return True
        derivation = lineage.derivation(link, name)
        if derivation.kind == "copy":
            places += derivation.inputs
        elif _drops_nulls(stage) and "setnull" not in column.derivation.lower():
            continue
        elif not _is_count(stage, name) and not (stage.kind == "transformer" and _gives_a_value(column.derivation)):
            return True
    return True


def _is_read_without_nulls(stage: Stage, link: Link, column: Column) -> bool:
    read = link.read
    if stage.kind != "sequential_file" or not isinstance(read, FileAccess):
        return False
    return not (read.has_null_value or column.has_null_value or read.schema_file)


def _drops_nulls(stage: Stage) -> bool:
    """With legacy null handling, a row whose null meets an expression goes no further."""
    return isinstance(stage.settings, TransformerSettings) and bool(stage.settings.legacy_null_handling)


def _is_count(stage: Stage, name: str) -> bool:
    aggregates = stage.settings.aggregates if isinstance(stage.settings, AggregatorSettings) else ()
    return any(each.output == name and each.function == "count" for each in aggregates)


def _gives_a_value(expression: str) -> bool:
    conditions = 0
    for word in names_in(_GUARDED.sub("0", expression.lower())):
        conditions += (word == "if") - (word == "then")
        if not (conditions or word in ("then", "else") or word[0].isdigit()):
            return False
    return bool(expression.strip())
