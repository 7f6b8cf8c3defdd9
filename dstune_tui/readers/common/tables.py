"""What a database connector reads or writes. Cloud Pak's names for its settings are the classic ones in lower case."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from dstune_tui.model.access import TableAccess, WriteMode
from dstune_tui.model.parameters import is_unresolved
from dstune_tui.readers.common.options import is_on
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import Redactor

# Each write mode: what it does, and the statements that it runs, in order.
_MODES: dict[str, tuple[WriteMode, tuple[str, ...]]] = {
    **dict.fromkeys(("insert", "insertonly", "insertnewrowsonly", "insertoverwrite"), ("insert", ("insert",))),
    "update": ("update", ("update",)),
    "delete": ("delete", ("delete",)),
    **dict.fromkeys(("insertthenupdate", "insertupdate"), ("upsert", ("insert", "update"))),
    "updatetheninsert": ("upsert", ("update", "insert")),
    "merge": ("upsert", ()),
    **dict.fromkeys(("deletetheninsert", "deleteinsert"), ("delete-insert", ("delete", "insert"))),
    **dict.fromkeys(("bulkload", "loadfromfile", "load"), ("bulk", ())),
    "pl.sql": ("custom", ("plsql",)),
    **dict.fromkeys(("userdefinedsql", "custom"), ("custom", ("userdefined", "custom"))),
    **dict.fromkeys(("updatestatement", "updatestatementtableaction"), ("custom", ("update",))),
    "staticstatement": ("custom", ("static",)),
    **dict.fromkeys(("call", "callstatement"), ("custom", ("call",))),
}
_WRITE_VERBS = ("insert", "update", "delete", "userdefined", "plsql", "custom")
# Designer's words for the modes that are stored as numbers.
_NUMBERED = ("Insert", "Update", "Delete", "Insert then update", "Update then insert", "Delete then insert")
_BULK, _USER_SQL, _NEW_ROWS = "Bulk load", "User-defined SQL", "Insert new rows only"
_FURTHER_NUMBERS = {
    "ODBCConnector": {"7": _USER_SQL, "8": _NEW_ROWS},
    "DB2Connector": {"6": _BULK, "7": _USER_SQL, "8": _NEW_ROWS},
    "TeradataConnector": {"7": _USER_SQL},
    "OracleConnector": {"6": _BULK, "8": "PL/SQL", "9": _NEW_ROWS},
}
TABLE_ACTIONS: dict[str, Literal["append", "create", "replace", "truncate"]] = {
    "0": "append", "1": "create", "2": "replace", "3": "truncate",
    "append": "append", "create": "create", "replace": "replace", "truncate": "truncate",
}  # fmt: skip
PARTITIONED_READS = ("enablepartitionedreads", "enablepartitioning")
_PARTITION_COLUMN = regex(r"enablepartition.*\.(?:columnname\w*|keyfield)$|readstrategycolumnname")
_AROUND = ("{}", "{}sql", "static{}sql", "{}sqlfile", "{}node", "{}sqlnode", "static{}partitionsql")
_GROUP = regex(r"(?:sql|session|transaction|beforeafter(?:sql)?)\.")


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """`Session/ArraySize` and `_session._array_size` are both `arraysize`."""
    name = re.sub(r"[ _-]", "", name.lower()).replace("/", ".")
    return name[group.end() :] if (group := _GROUP.match(name)) else name


class TableSettings:
    """A connector's settings for one link, by their plain names. Secrets are still here."""

    def __init__(self, stage_type: str, settings: Iterable[tuple[str, str]], hide: Redactor) -> None:
        self.type = stage_type.removesuffix("PX")
        self.given = {plain_name(name): value for name, value in settings if value}
        self.hide = hide
        self._files: list[str] = []

    def text(self, *names: str) -> str:
        return next(filter(None, map(self.given.get, names)), "")

    @property
    def names_table_or_sql(self) -> bool:
        return bool(self.text("tablename") or self._statements(("select", *_WRITE_VERBS))) and not self.text("filename")

    @property
    def write_mode(self) -> str:
        """In Designer's words if it is stored as a number that is known, and otherwise as it is stored."""
        stored = self.text("writemode") or "0"
        if stored == "0" or (self.type in _FURTHER_NUMBERS and stored in ("1", "2", "3", "4", "5")):
            return _NUMBERED[int(stored)]
        return _FURTHER_NUMBERS.get(self.type, {}).get(stored, stored)

    def access(self, database: str, *, writes: bool, sparse: bool = False) -> TableAccess:
        self._files = []
        return replace(
            self._written() if writes else self._read(sparse),
            before_sql=self._around("before"),
            after_sql=self._around("after"),
            database=database,
            array_size=self.text("arraysize"),
            record_count=self.text("recordcount"),
            sql_files=tuple(self._files),
        )

    def _read(self, sparse: bool) -> TableAccess:
        mode = plain_name(self.text("readmode"))
        verb = {"call": "call", "callstatement": "call"}.get(mode, "select")
        verb = "plsql" if (self.type, mode) == ("OracleConnector", "1") else verb
        stated = self.text("generatesql")
        generates = is_on(stated) if stated else mode == "general" or not self.text("selectstatement")
        generates = generates and verb == "select"
        switch = self.text(*PARTITIONED_READS)
        partitioned = is_on(switch) if switch and not is_unresolved(switch) else None
        columns = (value for name, value in self.given.items() if _PARTITION_COLUMN.match(name))
        limits = ("limitrows.limit", "limit") if is_on(self.text("limitrows")) else ("rowlimit", "limitsettings.endrow")
        return TableAccess(
            table=self._table() if generates else "",
            select="" if generates or mode == "call" else "".join(self._statements((verb,))),
            procedure=self.text("procedurename") if mode == "call" else "",
            fetch_size=self.text("fetchsize"),
            partitioned_reads=partitioned,
            partition_column=next(columns, "") if partitioned else "",
            sparse=sparse,
            row_limit=next(filter(is_on, map(self.text, limits)), ""),
        )

    def _written(self) -> TableAccess:
        name = plain_name(self.write_mode)
        mode, verbs = _MODES.get(name, ("unknown", _WRITE_VERBS))
        stated, table = self.text("generatesql"), self._table()
        # A connector with no Generate SQL option generates whatever is not custom.
        generates = is_on(stated) if stated else bool(table) and mode != "unknown"
        generates = (generates and mode != "custom") or not verbs
        statements = () if generates or name == "call" else self._statements(verbs)
        action = TABLE_ACTIONS.get(plain_name(self.text("tableaction")))
        unsure = mode == "unknown" and not (stated or statements)
        loads = self.type == "TeradataConnector" and self.text("accessmethod").lower() in ("2", "bulk")
        return TableAccess(
            table=table if generates or unsure or action not in (None, "append") else "",
            write_statements=statements,
            procedure=self.text("procedurename") if name == "call" else "",
            write_mode="bulk" if loads else mode,
            update_first=verbs == ("update", "insert"),
            table_action=action or "",
            batch_size=self.text("batchsize"),
        )

    def _table(self) -> str:
        schema, table = self.text("schemaname"), self.text("tablename")
        return self.hide.text(f"{schema}.{table}" if schema and table and not table.startswith(f"{schema}.") else table)

    def _statements(self, verbs: tuple[str, ...]) -> tuple[str, ...]:
        found = []
        for verb in verbs:
            # Some connectors keep a choice between statements and a file where others keep the statements.
            names = [
                f"{verb}{ending}" for ending in ("statement", "statements", "sql.statements", ".statements", "sql")
            ]
            if self.text(f"{verb}sql", verb).lower() == "file":
                self._files.append(self.hide.text(self.text(f"{verb}sql.file", f"{verb}.file")))
            elif name := next((n for n in names if not re.fullmatch(r"\d*|statements", self.text(n))), ""):
                found.append(self._sql(name, verb))
        return tuple(filter(None, found))

    def _sql(self, name: str, subject: str) -> str:
        """Empty where the setting is not SQL, but the name of a file that holds it."""
        text = self.hide.text(self.text(name))
        switches = (f"{name}.read", f"readfromfile{subject}")
        if name.endswith("file") or any(key.startswith(switches) and is_on(on) for key, on in self.given.items()):
            self._files.append(text)
            return ""
        return text

    def _around(self, when: str) -> str:
        """Before SQL or After SQL: the statements that run once, then those that run on each node."""
        if not is_on(self.text("beforeafter", "beforeaftersql") or "on"):
            return ""
        names = (form.format(when) for form in _AROUND)
        parts = [sql for name in names if name in self.given and (sql := self._sql(name, name))]
        return "\n".join([part if part.endswith(";") else f"{part};" for part in parts[:-1]] + parts[-1:])
