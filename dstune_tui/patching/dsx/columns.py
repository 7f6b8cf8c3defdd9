"""Writes the columns of a link, with their derivations and lookup keys."""

from dstune_tui.model.columns import Column
from dstune_tui.model.job import Link
from dstune_tui.patching.changes import Unwritable
from dstune_tui.patching.dsx.text import Block
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import HIDDEN

_COLUMN_REFERENCE = regex(r"[\w$#]+\.[\w$#]+|")
# An expression that only names a column is stored three times.
# Each field is listed with those that stand ahead of it.
_DERIVATION = {
    "Derivation": ("KeyPosition", "DisplaySize"),
    "ParsedDerivation": ("Derivation", "Group"),
    "SourceColumn": ("ParsedDerivation",),
}
_KEY_EXPRESSION = {
    "KeyExpression": ("KeyPosition", "DisplaySize", "Group", *_DERIVATION),
    "PKeyParsedDerivation": ("KeyExpression", "ExtendedPrecision", "TaggedSubrec", "OccursVarying"),
    "PKeySourceColumn": ("PKeyParsedDerivation",),
}


def write_columns(pin: Block, old: Link, new: Link) -> None:
    """An output pin holds them; so does the input pin of a few stage types."""
    before, after = ({column.name: column for column in link.columns} for link in (old, new))
    pin.remove_items("Columns", *(before.keys() - after.keys()))
    for item in pin.items("Columns"):
        if (name := item.get("Name")) in before and before[name] != after[name]:
            _write_column(item, before[name], after[name])


def _write_column(item: Block, old: Column, new: Column) -> None:
    pairs = (old.derivation, new.derivation), (old.key_expression, new.key_expression)
    changed = [now for was, now in pairs if now != was]
    if HIDDEN in new.format or not all(map(_COLUMN_REFERENCE.fullmatch, changed)):
        raise Unwritable(f"it rewrites an expression of {new.name}, which Designer also stores in parsed form")
    if new.derivation != old.derivation:
        write_derivation(item, new.derivation)
    if (new.key, new.key_expression) != (old.key, old.key_expression):
        item.set("KeyPosition", "1" if new.key else "0")
    if new.key_expression != old.key_expression:
        item.remove(*_KEY_EXPRESSION)
        for key, after in _KEY_EXPRESSION.items() if new.key_expression else ():
            item.set(key, new.key_expression, after)
    if new.format != old.format:
        item.remove("APTFieldProp")
        if new.format:
            item.set("APTFieldProp", new.format, after=("PadChar", "ColumnReference"))


def write_derivation(item: Block, source_column: str) -> None:
    item.remove(*_DERIVATION)
    for key, after in _DERIVATION.items() if source_column else ():
        item.set(key, source_column, after)
