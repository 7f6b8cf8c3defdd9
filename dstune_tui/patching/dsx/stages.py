"""Writes a stage's settings, its type or its removal, and a job's parameters."""

import re
from collections.abc import Iterable

from dstune_tui.model.columns import Key
from dstune_tui.model.environment import reads_as_off
from dstune_tui.model.job import Stage
from dstune_tui.model.parameters import INDIRECT_VALUES, Parameter
from dstune_tui.model.stage_settings import (
    AggregatorSettings,
    FilterSettings,
    JoinSettings,
    ModifySettings,
    SortSettings,
)
from dstune_tui.patching.changes import StageChange, Unwritable, unseen
from dstune_tui.patching.dsx.records import Records
from dstune_tui.patching.dsx.text import Block
from dstune_tui.patching.limits import WRITTEN_JOINS, check_mode, checked_text
from dstune_tui.readers.catalogues.variables import variable_catalogue
from dstune_tui.readers.classic.records import nested_items
from dstune_tui.support.regex import regex

_PRESERVE = {"clear": "0", "set": "1"}
_PARAMETER_TYPES = {"integer": "2", "path": "4", "text": "0"}
_ENCRYPTED, _LIST = "1", "5"
_PRESORTED = regex("\1\3\3sorted\\\\clustered\2[^\2]*\0020")
# What a canvas says of a link's far end.
_TARGET_LISTS = (
    "TargetStageIDs", "TargetStageEffectiveExecutionModes", "TargetStageRuntimeExecutionModes",
    "LinkIsSingleOperatorLookup",
)  # fmt: skip


def write_stage(records: Records, change: StageChange) -> None:
    old, new, record = change.old, change.new, records.at(change.place)
    if new is None:
        _remove(records, record)
    elif new.type != old.type:
        _replace(records, record, new)
    else:
        if new.mode != old.mode and new.mode:
            check_mode(new)
            _write_mode(records, record, new.mode)
        if new.preserve != old.preserve:
            if new.preserve not in _PRESERVE:
                raise unseen("Preserve partitioning = Propagate")
            record.set_setting("MetaBag", "Preserve", _PRESERVE[new.preserve])
        if isinstance(old.settings, SortSettings) and isinstance(new.settings, SortSettings):
            _write_sort(record, old.settings, new.settings, new.keys if new.keys != old.keys else ())
        elif isinstance(new.settings, AggregatorSettings) and new.settings != old.settings:
            record.set_setting("Properties", "method", new.settings.method)
        elif isinstance(old.settings, ModifySettings) and isinstance(new.settings, ModifySettings):
            _write_specifications(record, old.settings.specifications, new.settings.specifications)
        elif new.settings != old.settings:
            raise Unwritable(f"it rewrites the clauses of {new.name}")


def _write_specifications(record: Block, old: tuple[str, ...], new: tuple[str, ...]) -> None:
    if new != old:
        stored = " ".join(item.value for item in nested_items(record.setting("Properties", "modifyspec")))
        checked_text(stored, " ".join(old), " ".join(new))
        record.set_setting("Properties", "modifyspec", _listed("modifyspec", new, "\1\3\3specsuffix\2;\0020"))


def _listed(name: str, values: Iterable[str], options: str = "") -> str:
    """A property that repeats, as `nested_items` reads it."""
    return "\2\0020" + "".join(f"\1\3{name}\2{value}\0020{options}" for value in values)


def _write_mode(records: Records, record: Block, mode: str) -> None:
    parallel = mode == "parallel"
    record.set_setting("MetaBag", "Execmode", "par" if parallel else "seq")
    for pin in records.pins(record, "OutputPins"):
        records.set_link_mode(pin, "Source", parallel=parallel)
    for pin in records.pins(record, "InputPins"):
        records.set_link_mode(records.partner(pin), "Target", parallel=parallel)


def _write_sort(record: Block, old: SortSettings, new: SortSettings, keys: tuple[Key, ...]) -> None:
    if new.stable != old.stable:
        raise unseen("Stable Sort = False")
    if new.unix:
        raise unseen("this option of a UNIX sort")
    if new.memory != old.memory:
        record.set_setting("Properties", "memory", new.memory)
    if keys:
        head, *items = re.split("(?=\1\3key\2)", record.setting("Properties", "key"))
        if len(items) != len(keys):
            raise unseen("this list of keys")
        marked = (_with_presorted(item, key) for item, key in zip(items, keys, strict=True))
        record.set_setting("Properties", "key", "".join((head, *marked)))


def _with_presorted(item: str, key: Key) -> str:
    option = f"\1\3\3sorted\\clustered\2{'sorted' if key.presorted else ' '}\0020"
    marked, count = _PRESORTED.subn(lambda _: option, item)
    return marked if count or not key.presorted else item + option


def _replace(records: Records, record: Block, new: Stage) -> None:
    """The stage keeps its pins, its place on the canvas and its Advanced tab."""
    records.drop_compiled(record)
    record.set("StageType", new.type)
    records.set_stage_entry(record, "StageTypeIDs", new.type)
    record.remove("Properties")
    record.remove_items("MetaBag", "LookupOperator", "RefKeysUsed")
    inputs = records.pins(record, "InputPins")
    for pin in inputs:
        pin.remove("Properties")
        pin.remove_items("MetaBag", "LookupOptions")
        if new.kind == "lookup":
            pin.set_setting("Properties", "allow_dups", " ")
    write_properties(record, new)
    # A Lookup's stream comes first, and so does a Join's left input.
    order = [link.name for link in new.inputs]
    inputs.sort(key=lambda pin: order.index(pin.get("Name")) if pin.get("Name") in order else len(order))
    record.set("InputPins", "|".join(pin.get("Identifier") for pin in inputs))


def write_properties(record: Block, stage: Stage) -> None:
    """Of a stage that an edit makes."""
    settings = stage.settings
    if stage.kind == "copy":
        record.set_setting("Properties", "force", " ")
    elif stage.kind == "lookup":
        record.set_setting("MetaBag", "LookupOperator", "lookup")
    elif isinstance(settings, JoinSettings) and settings.type in WRITTEN_JOINS:
        record.set_setting("Properties", "operator", WRITTEN_JOINS[settings.type])
        record.set_setting("Properties", "key", _listed("key", (key.name for key in stage.keys)))
    elif isinstance(settings, FilterSettings) and len(settings.clauses) == 1:
        where = _listed("where", [checked_text("", "", settings.clauses[0].condition)])
        for name, value in {"where": where, "first": " ", "reject": " "}.items():
            record.set_setting("Properties", name, value)
    else:
        raise unseen(f"a new {stage.type} stage")


def _remove(records: Records, record: Block) -> None:
    """The link into the stage is led on to the next stage. Its name and settings are written as a link's change."""
    (into,), (out_of,) = records.pins(record, "InputPins"), records.pins(record, "OutputPins")
    output, input = records.partner(into), records.partner(out_of)
    if output is None or input is None:
        raise Unwritable("the export lacks a record that it would change")
    output.set("Partner", out_of.get("Partner"))
    input.set("Partner", into.get("Partner"))
    for name in _TARGET_LISTS:
        records.set_link_entry(output, name, records.link_entry(out_of, name))
    records.remove_stage(record)


def write_parameter(records: Records, parameter: Parameter) -> None:
    root, default = records.by_id.get("ROOT"), parameter.default or ""
    if root is None:
        raise Unwritable("the export lacks the job's ROOT record")
    item = root.item("Parameters", parameter.name) or root.add_item("Parameters", _declaration(parameter.name))
    if item.get("ParamType") == _ENCRYPTED:
        raise Unwritable(f"{parameter.name} is encrypted")
    if item.get("ListValues") == "False\tTrue" and default not in INDIRECT_VALUES:
        default = "False" if reads_as_off(default) else "True"
    item.set("Default", default, after=("Name", "Prompt"))


def _declaration(name: str) -> dict[str, str]:
    """Designer copies the type from the project's definition, where a user-defined variable is a string."""
    facts = variable_catalogue().facts(name.removeprefix("$"))
    if facts.stock_definition is None:
        typed = {"ParamType": _PARAMETER_TYPES["text"]}
    elif facts.is_switch:
        typed = {"ParamType": _LIST, "ListValues": "False\tTrue"}
    elif facts.type in _PARAMETER_TYPES:
        typed = {"ParamType": _PARAMETER_TYPES[facts.type]}
    else:
        raise unseen(f"the parameter {name}")
    return {"Name": name, "Prompt": facts.name, **typed, "ParamLength": "0", "ParamScale": "0"}
