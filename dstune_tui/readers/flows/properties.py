"""A stage's settings as people read them: in Designer's words, and without the editor's own state."""

from collections.abc import Iterator
from functools import lru_cache

from dstune_tui.model.access import Access, TableAccess
from dstune_tui.model.job import Property, StageKind
from dstune_tui.readers.common import wording
from dstune_tui.readers.common.hiding import is_clear_secret, shown_option
from dstune_tui.readers.flows.fields import Fields
from dstune_tui.readers.flows.graph import FlowNode
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import Redactor, is_typed_secret

# Flows keep most of the engine's names for settings. These are their own.
_LABELS = {
    "file +": "File", "delim": "Delimiter", "delim_string": "Delimiter string", "quote": "Quote",
    "final_delim": "Final delimiter", "record_delim": "Record delimiter", "record_length": "Record length",
    "null_field": "Null field value", "SurKeyStateFile": "Surrogate key state file", "pivot_type": "Pivot type",
    "OldNullHandling": "Legacy null processing", "input_key": "Input column name",
}  # fmt: skip
_CONNECTION = {
    "database": "Database", "data_source": "Data source", "oracle_service_name": "Server", "server": "Server",
    "hostname": "Host", "host": "Host", "oracle_db_host": "Host", "url": "URL", "username": "User name",
    "password": "Password",
}  # fmt: skip
_WORDS = wording.WORDS | {"nonStable": "False", "countField": "Count rows", "verticalpivot": "Vertical"}
_LISTS = ("key", "field", "value", "where", "modifyspec", "reduce", "rereduce", "countField")
_EDITOR_STATE = regex(
    r"show|hide|enable(?:Flow|Schema)|allow_column_mapping|(?:in|out)put(?:_count|Name|Acp|LinkDesc)|num-(?:in|out)puts"
    r"|is(?:In|Out)putLink|is_reject|current|flow_dirty|node_number|stageDescription|db2\w+Select|sortInstr|java\."
    r"|execmode|combinability|preserve$|part_|coll_|perform_sort|keyColSelect|buf_|max_mem|queue_upper|disk_write"
    r"|runtime_column|auto_column|registerDataAsset|dataAssetName"
)


def read_properties(kind: StageKind, node: FlowNode, given: Fields) -> tuple[Property, ...]:
    """Options that are off are left out. A kind that is not modelled shows the settings that have no label too."""
    hide = node.hide
    if kind == "database":
        for key, value in given.scalars():
            # Most are not shown, but a parameter may stand for a password in any.
            hide.setting(key, value)
        shown = [Property(label, hide.value(k, given.text(k))) for k, label in _CONNECTION.items() if given.text(k)]
        return tuple(wording.in_order(shown))
    shown = []
    for key in given.data:
        name = key.replace("-", "\\")
        label = _label(key, kind)
        if not label and kind in ("other", "unknown") and not _EDITOR_STATE.match(key):
            label = wording.spelt_out(key) if len(given.text(key)) < wording.LONGEST else ""
        if label and (given.flag(key) or isinstance(given.data[key], list) or key.endswith("Code")):
            is_choice = name in wording.CHOICES or name in ("stable", "pivot_type") or "\\" in name
            for text in given.texts(key):
                word = (is_choice and _WORDS.get(text)) or (text == name and "True")
                shown.append(Property(label, word) if word else shown_option(label, name, text, node.op, kind, hide))
    return tuple(wording.in_order([*shown, *_listed(kind, given, hide)]))


@lru_cache(maxsize=4096)
def _label(key: str, kind: StageKind) -> str:
    return _LABELS.get(key) or wording.label(key.replace("-", "\\"), kind)


def unlabelled(kind: StageKind, node: FlowNode) -> Iterator[tuple[str, str]]:
    """The settings of a stage and of its ports that have no label, as they are stored. Secrets are still here."""
    ports = [*(link.target_port for link in node.inputs), *(link.source_port for link in node.outputs)]
    own = dict((node.parameters | node.connection).scalars())
    stored = [("", key, value) for key, value in own.items()]
    for number, port in enumerate(ports, 1):
        stored += [(f"link {number}:", k, v) for k, v in node.settings_at(port).scalars() if own.get(k) != v]
    for prefix, key, value in stored:
        if not (_EDITOR_STATE.match(key) or (kind != "database" and _label(key, kind))):
            yield prefix + key, value


def table_properties(access: Access | None, settings: Fields, hide: Redactor) -> tuple[Property, ...]:
    if not isinstance(access, TableAccess):
        return ()
    partitioned = {True: "Yes", False: "No", None: ""}[access.partitioned_reads]
    # These linger under a bulk load.
    batched = TableAccess() if access.write_mode == "bulk" else access
    values = {
        "Table name": access.table, "Select statement": access.select, "Statement": "\n".join(access.write_statements),
        "Write mode": access.write_mode.capitalize(), "Table action": access.table_action.capitalize(),
        "Before SQL": access.before_sql, "After SQL": access.after_sql, "Array size": batched.array_size,
        "Batch size": batched.batch_size, "Record count": batched.record_count,
        "Enable partitioned reads": partitioned,
        "Lookup type": "Sparse" if access.sparse else "", "Limit number of returned rows": access.row_limit,
        "Where clause": hide.text(settings.text("where_clause")) if access.table else "",
        "Key columns": settings.text("key_column_names", "key_columns"), "Procedure": access.procedure,
        "SQL file": "\n".join(access.sql_files),
    }  # fmt: skip
    return tuple(Property(name, value) for name, value in values.items() if value)


def clear_secrets(given: Fields) -> tuple[str, ...]:
    found = (k for k, v in given.scalars() if (k in _CONNECTION or is_typed_secret(k, v)) and is_clear_secret(k, v))
    return tuple(dict.fromkeys(_CONNECTION.get(key) or wording.spelt_out(key) for key in found))


def literal_connection(given: Fields) -> tuple[str, ...]:
    labels = (label for key, label in _CONNECTION.items() if given.text(key) and "#" not in given.text(key))
    return tuple(dict.fromkeys(labels))


def _listed(kind: StageKind, given: Fields, hide: Redactor) -> Iterator[Property]:
    """Keys and their like, each with its options. The lists of other aggregation types linger."""
    for name in _LISTS:
        if name in ("reduce", "rereduce", "countField") and name != (given.text("selection") or "reduce"):
            continue
        for group in given.groups(f"{name}Properties"):
            pairs = [pair for item in group for pair in item.scalars() if pair[0] != "specsuffix"]
            value = hide.expression(dict(pairs).get(name, ""))
            options = ", ".join(filter(None, (_option(key, text, hide) for key, text in pairs if key != name)))
            if value:
                yield Property(wording.label(name, kind), f"{value} ({options})" if options else value)


def _option(key: str, text: str, hide: Redactor) -> str:
    if key.endswith(("asc-desc", "ci-cs", "nulls", "sorted-clustered")):
        return wording.OPTION_WORDS.get("desc" if text == "dsc" else text, "")
    return f"{wording.LABELS.get(key, key).lower()} = {hide.value(key, text)}"
