"""Writes how a stage reads or writes on a link: a file's readers, and a Connector's sizes, partitioning and query."""

import re
from collections.abc import Collection

from dstune_tui.model.access import FileAccess, TableAccess
from dstune_tui.model.job import Stage
from dstune_tui.patching.changes import LinkChange, Unwritable, unseen
from dstune_tui.patching.dsx.records import Records
from dstune_tui.patching.dsx.text import Block, Field, escaped
from dstune_tui.patching.limits import checked_text
from dstune_tui.readers.classic.records import unescape
from dstune_tui.support.regex import regex

_SIZES = {"array_size": "ArraySize", "batch_size": "BatchSize", "record_count": "RecordCount"}
_PARTITIONED_READS = "EnablePartitionedReads|EnablePartitioning"
# These have a default method, so the switch is all that has to be set.
_PARTITION_BY_DEFAULT = ("OracleConnectorPX", "DB2ConnectorPX")
# The query builder's copy of the select list: `NAME,ALIAS,TABLE`.
_LISTED_COLUMN = regex(r"<Column\b[^<>]*><!\[CDATA\[[^,\]]*,([^,\]]*),[^\]]*\]\]></Column>")


def write_access(records: Records, change: LinkChange) -> None:
    old, new = change.old, change.new
    if isinstance(old.read, FileAccess) and isinstance(new.read, FileAccess) and old.read != new.read:
        file, output = new.read, records.at(change.output)
        output.set_setting("Properties", "readers", file.readers)
        records.set_link_mode(output, "Source", parallel=file.readers != "1" or file.pattern or len(file.paths) > 1)
    dropped = {column.name for column in old.columns} - {column.name for column in new.columns}
    for before, after, stage, pin in change.tables():
        _Connector(stage, records.at(stage.place), records.at(pin)).write(before, after, dropped)


class _Connector:
    """Its settings are an XML document in a property of the stage and, with several links, of each pin."""

    def __init__(self, stage: Stage, record: Block, pin: Block) -> None:
        self.stage = stage
        items = (each.item("Properties", "XMLProperties") for each in (pin, record))
        self.documents = [value for item in items if item and (value := item.find("Value"))]

    def write(self, old: TableAccess, new: TableAccess, dropped: Collection[str]) -> None:
        for setting, tag in _SIZES.items():
            if getattr(old, setting) != getattr(new, setting):
                self._set(tag, getattr(new, setting), f"the {setting.replace('_', ' ')}")
        if old.partitioned_reads != new.partitioned_reads:
            if new.partitioned_reads and self.stage.type not in _PARTITION_BY_DEFAULT:
                raise Unwritable(f"{self.stage.name} also needs a method and a column for its partitioned reads")
            self._set(_PARTITIONED_READS, "1" if new.partitioned_reads else "0", "partitioned reads")
        if old.select != new.select:
            if not old.select:
                raise Unwritable(f"{self.stage.name} generates its SQL, and would need a statement of its own")
            document, element = self._find("SelectStatement", "the query")
            query = checked_text(unescape(element["value"]), old.select, new.select)
            self._set("SelectStatement", escaped(query).replace("\n", document.line_end), "the query")
            document.raw = _LISTED_COLUMN.sub(lambda column: "" if column[1] in dropped else column[0], document.raw)

    def _find(self, tag: str, setting: str) -> tuple[Field, re.Match[str]]:
        pattern = re.compile(rf"<(?P<tag>{tag})(?P<attributes>\s[^<>]*|)><!\[CDATA\[(?P<value>.*?)\]\]>", re.DOTALL)
        for document in self.documents:
            if element := pattern.search(document.raw):
                return document, element
        raise unseen(f"{setting} of this {self.stage.type} stage")

    def _set(self, tag: str, raw: str, setting: str) -> None:
        document, element = self._find(tag, setting)
        attributes = re.sub(r"""\s+(?:modified|collapsed)=['"][01]['"]""", "", element["attributes"])
        changed = f"<{element['tag']} modified='1'{attributes}><![CDATA[{raw}]]>"
        document.raw = element.string[: element.start()] + changed + element.string[element.end() :]
