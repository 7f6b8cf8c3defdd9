"""The edits to a list of columns, of variables or of parameters."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from dstune_tui.diff import design
from dstune_tui.diff.difference import (
    DesignChange,
    Difference,
    Part,
    Trait,
    abridged,
    changed,
    hidden_edits,
    renamed,
    reordered,
    setting_edits,
)
from dstune_tui.diff.matching import matched_parameters, renamed_columns
from dstune_tui.model.columns import INTEGER_TYPES, Column
from dstune_tui.model.parameters import Parameter, ParameterSet, hidden_parameter
from dstune_tui.support.regex import regex

_PLAIN_COPY = regex(r"(?:[\w$#]+\.)?([\w$#]+)")


def computed(column: Column) -> str:
    """The derivation, unless it only copies the column of the same name."""
    copy = _PLAIN_COPY.fullmatch(column.derivation)
    return "" if copy and copy[1] == column.name else column.derivation


def column_edits(
    noun: str,
    old: Sequence[Column],
    new: Sequence[Column],
    at_source: Callable[[str], str] | None,
    at_target: Callable[[str], str] = str,
) -> list[Difference]:
    if old == new:
        return []
    part: Part = "column" if noun == "Column" else "variable"
    names = renamed_columns(old, new)
    before = {names.get(column.name, column.name): column for column in old}
    after = {column.name: column for column in new}
    edits = []
    for name, column in after.items():
        was = before.get(name)
        if was is None:
            text, subject = design.column_text(column), f"{noun} {name} added"
            traits: tuple[Trait, ...] = () if computed(column) or column.key_expression else ("copied",)
            edits.append(Difference("added", part, "", f"{subject}: {abridged(text)}", "", text, subject, name, traits))
            continue
        edits += renamed(part, f"{noun} {was.name} renamed to {name}", was.name, name)
        for aspect, (first, second) in _aspects(was, column, at_source, at_target).items():
            if first != second:
                edit = changed(part, aspect, first, second, f"{noun} {name}, {aspect}", name)
                is_narrower = aspect == "type" and _holds_less(was, column)
                edits.append(replace(edit, traits=("narrower",)) if is_narrower else edit)
    edits += [
        Difference("removed", part, "", f"{noun} {name} removed", member=name) for name in before if name not in after
    ]
    return edits + reordered(part, noun, list(before), list(after))


def _aspects(
    old: Column, new: Column, at_source: Callable[[str], str] | None, at_target: Callable[[str], str]
) -> dict[str, tuple[str, str]]:
    aspects = {
        "type": (design.column_type(old), design.column_type(new)),
        "nullable": (_yes_no(old.nullable), _yes_no(new.nullable)),
        "key": (_yes_no(old.key), _yes_no(new.key)),
        "null field value": (_yes_no(old.has_null_value), _yes_no(new.has_null_value)),
        "format": (old.format, new.format),
        "key expression": (at_target(old.key_expression), new.key_expression),
        "derivation": (at_source(old.derivation), new.derivation) if at_source else (computed(old), computed(new)),
    }
    if old.key_expression != new.key_expression:
        del aspects["key"]
    if old.format != new.format:
        del aspects["null field value"]
    return {aspect: (design.tidy(first), design.tidy(second)) for aspect, (first, second) in aspects.items()}


def _holds_less(old: Column, new: Column) -> bool:
    if old.type in INTEGER_TYPES and new.type in INTEGER_TYPES:
        return INTEGER_TYPES.index(new.type) < INTEGER_TYPES.index(old.type)
    if old.type == new.type == "Decimal" and old.length and new.length:
        return new.scale < old.scale or new.length - new.scale < old.length - old.scale
    if old.type.endswith("Char") and new.type.endswith("Char"):
        # A length of 0 is no bound.
        return new.length > 0 and (new.length < old.length or not old.length)
    return False


def parameter_edits(old: Sequence[Parameter], new: Sequence[Parameter], *, prompts: bool = True) -> list[Difference]:
    before = {now: was for was, now in matched_parameters(old, new).items()}
    edits = []
    for now in new:
        was, label, text = before.get(now), f"Parameter {now.name}", design.parameter_text(now)
        if was is None:
            what, subject = f"{label} added: {abridged(text)}", f"{label} added"
            edits.append(Difference("added", "parameter", "", what, "", text, subject, now.name))
            continue
        edits += renamed("parameter", f"Parameter {was.name} renamed to {now.name}", was.name, now.name)
        if was.secret or now.secret:
            # What one side hides, the other must not show.
            was, now = hidden_parameter(was), hidden_parameter(now)
        if (texts := (design.parameter_text(was), design.parameter_text(now)))[0] != texts[1]:
            edits.append(changed("parameter", "default", *texts, label, now.name))
        elif prompts:
            hidden = hidden_edits("parameter", was.seal, now.seal, f"{label}: its hidden value")
            edits += [replace(edit, member=now.name) for edit in hidden]
        if prompts and was.name == now.name and was.prompt != now.prompt:
            edits.append(changed("parameter", "prompt", was.prompt, now.prompt, f"{label}, prompt", now.name))
    kept = set(before.values())
    gone = (was.name for was in old if was not in kept)
    return edits + [Difference("removed", "parameter", "", f"Parameter {name} removed", member=name) for name in gone]


def parameter_set_changes(old: ParameterSet, new: ParameterSet) -> list[DesignChange]:
    edits = parameter_edits(old.parameters, new.parameters)
    in_files = setting_edits("parameter", design.value_file_settings(old), design.value_file_settings(new))
    edits += [replace(edit, setting="value file", member=edit.setting.partition(" ")[0]) for edit in in_files]
    edits += hidden_edits("parameter", old.seal, new.seal, "A hidden value in a value file")
    return [DesignChange(new.name, None, None, edit) for edit in edits]


def _yes_no(flag: bool) -> str:
    return "yes" if flag else "no"
