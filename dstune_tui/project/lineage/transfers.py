"""Each way in which a job moves columns into or out of a table or a file: a link's own access, or a SQL statement."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.engine.database_work import WRITE_SQL, stage_scripts
from dstune_tui.model.access import Access, FileAccess, TableAccess
from dstune_tui.model.job import Job, Link, Stage
from dstune_tui.model.parameters import ParameterValues
from dstune_tui.project.dependencies.summary import JobSummary, Read, Write
from dstune_tui.sql.column_flow import BOUND, EVERY_COLUMN, ColumnFlow, SqlColumn, SqlCondition, TableColumn
from dstune_tui.sql.script import read_script, split_statements
from dstune_tui.sql.statement import unquoted
from dstune_tui.support.references import REFERENCE
from dstune_tui.support.regex import regex

# What a flow calls the files of a link, which may be several.
_FILES = "file"
_LAST_CLAUSE = regex(rf"(?<=\S)\s+{REFERENCE.pattern}[\s;]*$")
# The columns that a Sequential File stage adds to those in the file.
_ADDED_COLUMNS = ("File name column", "Row number column")


class Transfer(Struct, frozen=True, eq=False, dict=True):
    stage: Stage
    link: Link
    # Empty for the link's own read, or its write without SQL.
    setting: str
    reads: tuple[Read, ...]
    writes: tuple[Write, ...]
    # Its columns go onto the link.
    is_query: bool
    # One statement, or else the flow of an access that has none.
    design: str | ColumnFlow
    values: ParameterValues

    @cached_property
    def flow(self) -> ColumnFlow:
        """Parsed when a trail first reaches it."""
        if isinstance(self.design, ColumnFlow):
            return self.design
        if unseen := read_script(self.design).unseen:
            return ColumnFlow(problem=unseen)
        flow = _parsed(self.design, self.stage)
        if flow.problem and (resolved := self.values.resolve(self.design)) != self.design:
            flow = _parsed(resolved, self.stage)
        if flow.problem and (clause := _LAST_CLAUSE.search(self.design)):
            doubt = f"ends in the parameter {clause[0].strip()}, which may use more columns"
            flow = _parsed(self.design[: clause.start()], self.stage)
            flow = flow if flow.problem else replace(flow, doubt=doubt)
        return _fitted(flow, self.link, self.is_query)

    @property
    def accesses(self) -> tuple[Read | Write, ...]:
        return *self.reads, *self.writes

    @property
    def subject(self) -> str:
        return f"the {self.setting or 'SQL'} of {self.stage.name}"

    @cached_property
    def layout(self) -> tuple[str, ...]:
        """A flat file's columns."""
        if self.stage.kind != "sequential_file":
            return ()
        shown = (*self.stage.properties, *self.link.source_properties) if self.is_query else ()
        added = {item.value for item in shown if item.name in _ADDED_COLUMNS}
        return tuple(column.name for column in self.link.columns if column.name not in added)

    def layout_with(self, name: str) -> tuple[str, ...]:
        return self.layout if name in self.layout else ()

    def reads_named(self, table: str) -> list[Read]:
        return [read for read in self.reads if table.lower() in self.names_of(read)]

    def names_of(self, read: Read | Write) -> set[str]:
        """What the flow may call it, in lower case."""
        if read.address.kind != "table":
            return {_FILES}
        return {unquoted(read.name).lower(), read.address.name.lower()}


def transfers_of(job: Job, summary: JobSummary, values: ParameterValues) -> Iterator[Transfer]:
    for stage in job.stages:
        for link in stage.outputs:
            if link.read:
                reads = tuple(
                    read for read in summary.reads if read.end == (stage.name, link.name) and not read.setting
                )
                yield Transfer(stage, link, "", reads, (), True, _read_design(link.read), values)
        for link in stage.inputs:
            if link.write and not (isinstance(link.write, TableAccess) and link.write.write_statements):
                writes = tuple(w for w in summary.writes if w.end == (stage.name, link.name) and not w.setting)
                yield Transfer(stage, link, "", (), writes, False, _plain_write(link, link.write), values)
    for each in stage_scripts(job, values):
        end = (each.stage.name, each.link.name)
        for sql in split_statements(each.sql):
            script = read_script(sql)
            if script.unseen or script.fills or (script.writes and "where" in sql.lower()):
                reads = tuple(r for r in summary.reads if r.end == end and r.setting and r.name in script.reads)
                writes = tuple(w for w in summary.writes if w.end == end and w.name in script.writes)
                setting = "" if each.setting == WRITE_SQL else each.setting
                writes = tuple(w for w in writes if w.setting == setting) or writes
                yield Transfer(each.stage, each.link, each.setting, reads, writes, False, sql, values)


def _parsed(sql: str, stage: Stage) -> ColumnFlow:
    from dstune_tui.sql.columns import column_flow  # It loads sqlglot.

    return column_flow(split_statements(sql)[-1], stage.type)


def _every_column_of(table: str) -> tuple[SqlColumn, ...]:
    return (SqlColumn(EVERY_COLUMN, "", (TableColumn(table, EVERY_COLUMN),)),)


def _read_design(access: Access) -> str | ColumnFlow:
    if isinstance(access, FileAccess):
        return ColumnFlow(columns=_every_column_of(_FILES))
    if split_statements(access.select):
        return access.select
    if not access.table:
        return ColumnFlow(problem=f"calls {access.procedure}" if access.procedure else "is not in the export")
    return ColumnFlow(columns=_every_column_of(unquoted(access.table)))


def _plain_write(link: Link, access: Access) -> ColumnFlow:
    """Generated SQL finds the rows to update or delete by the link's keys."""
    mode = access.write_mode if isinstance(access, TableAccess) else ""
    keys = tuple(TableColumn(BOUND, column.name) for column in link.columns if column.key)
    conditions: tuple[SqlCondition, ...] = ()
    if keys and mode in ("update", "delete", "upsert", "delete-insert"):
        conditions = (SqlCondition(f"key of the {mode}: {', '.join(key.name for key in keys)}", keys),)
    if mode == "update" and keys:
        values = [SqlColumn(c.name, "", (TableColumn(BOUND, c.name),)) for c in link.columns if not c.key]
        return ColumnFlow(columns=tuple(values), conditions=conditions)
    return ColumnFlow(columns=() if mode == "delete" else _every_column_of(BOUND), conditions=conditions)


def _fitted(flow: ColumnFlow, link: Link, is_query: bool) -> ColumnFlow:
    """With the link's names for what the stage matches by position: a `?`, and a select list of other names."""
    names = [column.name for column in link.columns]
    if is_query:
        names_differ = any(not flow.named(name) for name in names)
        if names_differ and len(names) == len(flow.columns):
            taken = {name.lower() for name in names}
            renamed = [
                column if column.name.lower() in taken or flow.named(name) else replace(column, name=name)
                for column, name in zip(flow.columns, names, strict=True)
            ]
            return replace(flow, columns=tuple(renamed))
        return flow
    if flow.conditions:
        # The markers of SET come first, and those of WHERE take the keys.
        names = [column.name for column in sorted(link.columns, key=lambda column: column.key)]
        names = names if flow.columns else [column.name for column in link.columns if column.key]
    by_number = {str(number): name for number, name in enumerate(names, 1)}

    def bound(sources: tuple[TableColumn, ...]) -> tuple[TableColumn, ...]:
        return tuple(replace(s, name=by_number.get(s.name, s.name)) if s.table == BOUND else s for s in sources)

    return replace(
        flow,
        columns=tuple(replace(c, name=by_number.get(c.name, c.name), sources=bound(c.sources)) for c in flow.columns),
        conditions=tuple(replace(each, sources=bound(each.sources)) for each in flow.conditions),
    )
