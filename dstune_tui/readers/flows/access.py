"""What a file stage or a database connector reads or writes on one link."""

from dstune_tui.model.access import Access, TableAccess
from dstune_tui.model.columns import Column
from dstune_tui.model.job import StageKind
from dstune_tui.readers.common.files import FILE_KINDS, file_access
from dstune_tui.readers.common.tables import TableSettings
from dstune_tui.readers.flows.fields import Fields
from dstune_tui.readers.flows.graph import FlowNode
from dstune_tui.readers.flows.options import read_options

_DATABASE = ("database", "data_source", "oracle_service_name", "sid", "server", "url", "hostname", "host")


def read_access(
    kind: StageKind, node: FlowNode, port: Fields, columns: tuple[Column, ...], *, writes: bool, reference: bool = False
) -> Access | None:
    if kind not in FILE_KINDS:
        return table_access(node, port, writes=writes, reference=reference) if kind == "database" else None
    given = node.parameters | port.at("parameters")
    # The record's format, which a flow keeps as separate options.
    layout = [key for key in ("null_field", "null_length") if given.text(key)]
    layout += ["record_length"] if given.flag("record_length") else []
    layout += [] if given.text("delim_string") else [f"delim={given.word('delim')}"]
    return file_access(read_options(given, node.hide), ", ".join(layout), columns, writes=writes)


def table_access(node: FlowNode, port: Fields, *, writes: bool, reference: bool = False) -> TableAccess:
    settings, connection = node.settings_at(port), node.fields.at("connection")
    shared = connection.text("name") or connection.at("connData").text("connectionName") or connection.text("ref")
    database = node.hide.text(settings.text(*_DATABASE) if connection.text("ref") in ("", "local") else shared)
    sparse = reference and settings.word("lookup_type") in ("pxbridge", "sparse")
    return TableSettings(node.op, settings.scalars(), node.hide).access(database, writes=writes, sparse=sparse)


def names_a_table(node: FlowNode) -> bool:
    return TableSettings(node.op, node.connection.scalars(), node.hide).names_table_or_sql
