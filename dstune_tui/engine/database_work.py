"""The SQL that a job's database stages run beside their own reads and writes."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from dstune_tui.model.access import TableAccess
from dstune_tui.model.job import Job, Link, Stage
from dstune_tui.model.parameters import ParameterValues
from dstune_tui.model.stage_settings import RowCountSettings
from dstune_tui.sql.script import Script, read_script
from dstune_tui.support.regex import regex
from dstune_tui.support.text import listed

BEFORE_SQL, AFTER_SQL, WRITE_SQL = "Before SQL", "After SQL", "SQL"
# Stands for the link of SQL that a stage runs apart from any.
NO_LINK = Link("", "", "")
# A Row Generator's default.
_STUB_ROWS = 10
# The end of a query that returns one row, or none.
_NO_ROWS = regex(
    r"\b(?:where\s+(?:1\s*=\s*[02]|0\s*=\s*1|rownum\s*(?:<?=\s*1|<\s*2))|limit\s+[01]|fetch\s+first\s+1\s+rows?\s+only)"
    r"[\s;]*$",
    re.IGNORECASE,
)
_TOUCHES_NOTHING = read_script("")


class StageScript(Struct, frozen=True):
    stage: Stage
    link: Link
    access: TableAccess
    # BEFORE_SQL, AFTER_SQL, or WRITE_SQL for a statement that runs for each row of the link.
    setting: str
    sql: str
    script: Script


def stage_scripts(job: Job, values: ParameterValues) -> Iterator[StageScript]:
    for stage in job.stages:
        if stage.kind != "database" and not stage.sql:
            continue
        accesses = [(link, link.read) for link in stage.outputs] + [(link, link.write) for link in stage.inputs]
        accesses.append((NO_LINK, stage.sql))
        # Each link of a stage repeats its Before and After SQL.
        seen = set()
        for link, access in accesses:
            if not isinstance(access, TableAccess):
                continue
            written = [(WRITE_SQL, sql) for sql in access.write_statements]
            for setting, sql in [(BEFORE_SQL, access.before_sql), *written, (AFTER_SQL, access.after_sql)]:
                if sql and (setting == WRITE_SQL or (setting, sql) not in seen):
                    seen.add((setting, sql))
                    yield StageScript(stage, link, access, setting, *_read(sql, values))


def _read(sql: str, values: ParameterValues) -> tuple[str, Script]:
    """Names keep their parameters, by which jobs are matched, unless a parameter holds a whole statement."""
    script = read_script(sql)
    if script.unseen and (resolved := values.resolve(sql)) != sql:
        return resolved, read_script(resolved)
    return sql, script


def database_notes(job: Job, values: ParameterValues) -> Iterator[str]:
    """Says so if Before or After SQL fills tables from others, or calls a procedure."""
    work = [
        each
        for each in stage_scripts(job, values)
        if each.setting != WRITE_SQL and ((each.script.reads and each.script.fills) or each.script.calls)
    ]
    if not work:
        return
    deeds = "; ".join(f"the {each.setting} of {each.stage.name} {_deed(each.script)}" for each in work)
    writes_nothing = all(stage.kind in ("peek", "copy") for stage in job.stages if stage.inputs)
    if writes_nothing or all(_reads_next_to_nothing(stage, values) for stage in job.stages if not stage.inputs):
        yield f"This job's time is spent in the database: {deeds}. Tune that SQL, not the stages."
    else:
        yield f"Part of this job's work is done in the database, and is in no figure here: {deeds}."


def _deed(script: Script) -> str:
    calls = [f"calls {listed(script.calls, 3)}"] if script.calls else []
    if not (script.reads and script.fills):
        return listed(calls)
    sources = [table for table in script.reads if table not in script.fills] or script.reads
    return listed([f"fills {_tables(script.fills)} from {_tables(sources)}", *calls])


def _tables(names: Sequence[str]) -> str:
    """Without the parameters that stand for a database or a schema."""
    return listed(dict.fromkeys(name.rpartition("#.")[2] for name in names), 3)


def _reads_next_to_nothing(source: Stage, values: ParameterValues) -> bool:
    """A stub's source is there only because a stage needs a link."""
    if source.kind == "row_generator" and isinstance(source.settings, RowCountSettings):
        rows = values.number(source.settings.rows or "0")
        return rows is not None and rows <= _STUB_ROWS
    queries = [link.read.select if isinstance(link.read, TableAccess) else "" for link in source.outputs]
    return all(sql and (_NO_ROWS.search(sql) or read_script(sql) == _TOUCHES_NOTHING) for sql in queries)
