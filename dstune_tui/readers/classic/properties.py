"""The settings of a stage or a link as users see them, and how a stage connects."""

import re

from msgspec.structs import replace

from dstune_tui.model.access import TableAccess
from dstune_tui.model.job import Property, StageKind
from dstune_tui.model.parameters import is_unresolved
from dstune_tui.readers.classic.connectors import Connector
from dstune_tui.readers.classic.records import Fields, Record
from dstune_tui.readers.common import wording
from dstune_tui.readers.common.hiding import is_clear_secret, shown_command, shown_option
from dstune_tui.readers.common.options import Option, StageOptions, is_on
from dstune_tui.readers.common.tables import TableSettings
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import Redactor, names_secret

_CONNECTION = ("Server", "Database", "Data source", "Host", "URL", "User", "User name", "Password")
_EXPRESSIONS = ("where", "modifyspec", "case")
# The lists that a selector switches between. Those it does not choose linger in the export.
_ALTERNATIVES = {
    "reduce": ("reduce", ""), "rereduce": ("rereduce",), "countField": ("count",), "sample": ("period",),
    "percent": ("percent", ""), "filepattern": ("pattern", ""), "file ": ("file", ""),
}  # fmt: skip
_BULK_GROUPS = ("LoadControl/", "BulkAccess/", "BeforeLoad/", "AfterLoad/", "PartitionedConfig/")
_PARTITION_GROUPS = ("EnablePartitionedReads/", "SQL/EnablePartitionedReads/", "SQL/EnablePartitioning/")
_SHELL_ROUTINE = regex(r"Exec(?:SH|DOS|TCL)|DSExecute", re.IGNORECASE)


def shown_properties(record: Record, options: StageOptions, stage_type: str, kind: StageKind) -> list[Property]:
    """Options that are off or empty are left out, since releases differ in which of those they store."""
    shown = []
    hide = options.hide
    for name, items in options.given.items():
        if not items and name != "stable":
            continue
        items = items or [Option(name, "False")]
        label = wording.label(name, kind)
        if not label and kind in ("other", "unknown") and len(record.properties[name]) < wording.LONGEST:
            label = name
        if label and (name not in _ALTERNATIVES or options.text("selection") in _ALTERNATIVES[name]):
            shown += [_shown(label, item, stage_type, kind, hide) for item in items if item.value]
    if layout := record.meta.get("SchemaFormat"):
        shown.append(Property("Format", layout))
    if kind in ("activity", "other", "unknown", "basic_transformer"):
        shown += shown_fields(record, hide)
    return shown and wording.in_order(shown)


def unlabelled(record: Record, connector: Connector | None, kind: StageKind, prefix: str) -> list[tuple[str, str]]:
    """The settings that have no label, as they are stored. Secrets are still here."""
    if connector:
        pairs = [*connector.connection.items(), *connector.usage.items()]
        return [(prefix + path, value) for path, value in pairs if path not in wording.USAGE_LABELS]
    return [(prefix + name, value) for name, value in record.properties.items() if not wording.label(name, kind)]


def shown_fields(record: Record, hide: Redactor) -> list[Property]:
    shown = []
    for key in filter(record.fields.get, wording.FIELD_LABELS):
        label, value = wording.FIELD_LABELS[key], record.fields[key].removeprefix("DSU.")
        if key.endswith("Subr"):
            # A subroutine is stored as `DSU.Name\argument`.
            routine, separator, text = value.partition("\\")
            after = "" if _SHELL_ROUTINE.match(routine) else routine
            shown.append(shown_command(label, text, hide, after=after, prefix=f"{routine} " if separator else routine))
        elif key in ("Path", "Parameters") and "WaitToAppear" not in record.fields:
            after = (record.fields.get("Path") or "program") if key == "Parameters" else ""
            shown.append(shown_command(label, value, hide, after=after))
        elif text := wording.FIELD_WORDS.get(key, {}).get(value, value):
            shown.append(Property(label, hide.text(text)))
    return shown


def reject_rules(pin: Record) -> list[Property]:
    """Which rows a Connector sends down its reject link, and how many end the job."""
    get = pin.properties.get
    percent = is_on(get("RejectUsesPercentage", ""))
    values = {
        "Reject rows based on": get("RejectConditions", "").replace("+", " ").strip(),
        "Abort after (percent)" if percent else "Abort after (rows)": get("RejectThreshold", ""),
        "Start count after (rows)": get("RejectNumber", "") if percent else "",
    }
    return [Property(label, value) for label, value in values.items() if value not in ("", "0")]


def _shown(label: str, item: Option, stage_type: str, kind: StageKind, hide: Redactor) -> Property:
    name, value = item.name, item.value
    if (name in wording.CHOICES or "\\" in name) and value in wording.WORDS:
        shown = Property(label, wording.WORDS[value])
    elif value == name and value not in wording.COLUMN_NAMES:
        shown = Property(label, "True")
    elif name in _EXPRESSIONS or name == "key":
        shown = Property(label, hide.expression(value))
    else:
        shown = (
            Property(label, hide.whole(value))
            if item.encrypted
            else shown_option(label, name, value, stage_type, kind, hide)
        )
    options = []
    for child in item.children:
        if child.name in wording.KEY_OPTIONS and child.value in wording.OPTION_WORDS:
            options.append(wording.OPTION_WORDS[child.value])
        elif child.value:
            # A Generic stage keeps an option's name and its value apart.
            child = replace(child, encrypted=True) if child.name == "value" and names_secret(value) else child
            text = _shown("", child, stage_type, kind, hide).value
            title = wording.LABELS.get(child.name, child.name).lower()
            options.append(title if text == "True" else f"{title} = {text}")
    return replace(shown, value=f"{shown.value} ({', '.join(filter(None, options))})") if any(options) else shown


def connection_properties(connector: Connector, hide: Redactor) -> list[Property]:
    shown = []
    for path, value in connector.connection.items():
        name, protected = path.rpartition("/")[2], path in connector.protected
        if name in wording.CONNECTION_LABELS:
            if value:
                shown.append(Property(wording.CONNECTION_LABELS[name], hide.value(name, value, encrypted=protected)))
        elif value not in ("", "0", "1") and (protected or names_secret(name)):
            shown.append(Property(wording.spelt_out(name), hide.whole(value)))
        elif "#" in value:
            # It is not shown, but a parameter may stand for a password in it.
            hide.text(value)
    return shown


def clear_secrets(connector: Connector) -> tuple[str, ...]:
    named = (
        (path.rpartition("/")[2], v) for path, v in connector.connection.items() if path not in connector.protected
    )
    found = (name for name, value in named if value and is_clear_secret(name, value))
    return tuple(wording.CONNECTION_LABELS.get(name) or wording.spelt_out(name) for name in found)


def literal_connection(shown: list[Property]) -> tuple[str, ...]:
    names = [item.name for item in shown if item.name in _CONNECTION and not is_unresolved(item.value)]
    for item in shown:
        if item.name == "DB options":
            options = re.findall(r"(user|password) = ([^,]*)", item.value)
            names += [name.capitalize() for name, value in options if not is_unresolved(value)]
    return tuple(dict.fromkeys(names))


def table_properties(settings: TableSettings, usage: Fields, access: TableAccess) -> list[Property]:
    values = [
        ("Table name", access.table),
        ("Select statement", access.select),
        ("Write mode", settings.write_mode if access.write_mode else ""),
        *(("Statement", statement) for statement in access.write_statements),
        ("Table action", access.table_action.capitalize()),
        ("Before SQL", access.before_sql),
        ("After SQL", access.after_sql),
        ("Lookup type", "Sparse" if access.sparse else ""),
        ("Limit number of returned rows", access.row_limit),
    ]
    values += [("SQL file", file) for file in access.sql_files] + [("Procedure", access.procedure)]
    # The options of a bulk load and of partitioned reads linger when those are off.
    active = _BULK_GROUPS if access.write_mode == "bulk" else _PARTITION_GROUPS if access.partitioned_reads else ()
    hide = settings.hide
    for path, value in usage.items():
        if value and path.startswith(active):
            group, *_, name = path.removeprefix("SQL/").split("/")
            values.append((f"{wording.spelt_out(group)} › {wording.spelt_out(name)}", hide.value(name, value)))
        elif path in wording.USAGE_LABELS:
            values.append((wording.USAGE_LABELS[path], value if value.isdecimal() else hide.text(value)))
        elif path in wording.USAGE_SWITCHES:
            values.append((wording.USAGE_SWITCHES[path], {"0": "No", "1": "Yes"}.get(value) or hide.text(value)))
    return [Property(name, value) for name, value in values if value]


def usage_properties(connector: Connector, hide: Redactor) -> list[Property]:
    """For a Connector that is not a database's: its text settings. Its numbers are mostly undocumented codes."""
    shown = []
    for path, value in connector.usage.items():
        name = path.rpartition("/")[2]
        is_code = len(value) < 2 or (path.startswith("Java/") and name != "HeapSize")
        if not is_code and len(value) < wording.LONGEST and not value.startswith("<"):
            text = hide.setting(name, value, encrypted=path in connector.protected)
            shown.append(Property(wording.spelt_out(name), text))
    return shown


def arguments(record: Record, parameters: frozenset[str], hide: Redactor) -> tuple[tuple[str, str], ...]:
    """A call's arguments, or a User Variables activity's variables, whose expression is their Description."""
    runs_command = _SHELL_ROUTINE.search(record.fields.get("Routinename", "")) is not None
    found = []
    for item in record.items("ParameterValues") + record.items("Variables"):
        name, value = item.get("Name", ""), (item.get("DisplayValue") or item.get("Description", "")).strip()
        if value.strip("#").partition(".")[0] in parameters:
            # One of the job's own parameters is no secret, but its default may be.
            hide.value(name, f"#{value.strip('#')}#")
        elif value.startswith(("'", '"')) and not names_secret(name):
            value = hide.text(hide.expression(value, name, command=runs_command))
        else:
            value = hide.command(value) if runs_command else hide.value(name, value)
        found.append((name, value))
    return tuple(found)
