"""What may make a job depend on the jobs before and after it, beyond the files and tables that it reads and writes."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from dstune_tui.engine.database_work import StageScript
from dstune_tui.model.access import Access, FileAccess, TableAccess
from dstune_tui.model.job import Job
from dstune_tui.model.parameters import ParameterValues
from dstune_tui.project.dependencies.unseen import accesses_of
from dstune_tui.sql.statement import read_statement, sql_tokens, unquoted
from dstune_tui.support.regex import regex

_UPKEEP = regex(r"\b(?:analyze|runstats|reorg|statistics|stats|groom|vacuum|dbms_stats)\b[^;]*", re.IGNORECASE)
_TEMPORARY = regex(r'\b(?:volatile|temp|temporary)\s+(?:(?:multi)?set\s+)?table\s+([\w$#."]+)', re.IGNORECASE)
_NAME = regex(r"[\w$]+")
_QUALIFIED_CALL = regex(r"\.\w++\s*+\((?!\s*\+)|\btable\s*+\(", re.IGNORECASE)
_BUILT_IN = ("dbms_", "utl_", "sys.", "sysibm.", "sysfun.", "td_sysfnlib.", "pg_catalog.")
_OPEN_CONDITION = regex(r"\b(?:where|and|or)\s++(#[\w.$]++#)\s*+(?:\Z|;|\b(?:and|or|order|group)\b)", re.IGNORECASE)
_MORE_THAN_A_NAME = regex(r"[^\s\"\[`]+(?:\s+\w|\s*[,(])")
_SHELL_WORDS = regex(r"[{`\s]|\$\(")


class Ties(Struct, frozen=True):
    # Tables that it needs, though no link or statement reads them: it gathers their statistics, say.
    tables: tuple[str, ...] = ()
    # Schema files, which another job may write.
    files: tuple[str, ...] = ()
    # Tables that only its own session sees, in lower case.
    temporary: tuple[str, ...] = ()
    # Why it may need more than is known: "src calls PKG.RATE, which may read any table".
    doubts: tuple[str, ...] = ()


def ties_of(job: Job, scripts: Sequence[StageScript], values: ParameterValues) -> Ties:
    accesses = [(stage.name, access) for stage in job.stages for access in accesses_of(stage)]
    sql = ";".join(each.sql for each in scripts)
    tables = [name for statement in _UPKEEP.findall(sql) for name in _NAME.findall(values.resolve(statement))]
    files = []
    for _, access in accesses:
        if isinstance(access, FileAccess):
            files += [values.resolve(access.schema_file)] if access.schema_file else []
        elif (resolved := values.resolve(access.select)).lower().count("from") > access.select.lower().count("from"):
            tables += read_statement(resolved).tables
    doubts = [f"{stage} {doubt}" for stage, access in accesses for doubt in _doubts(access, values)]
    doubts += [
        f"{link.target} names its files as it runs"
        for link in job.links
        if isinstance(link.write, FileAccess) and link.write.pattern
    ]
    temporary = [unquoted(name).lower() for name in _TEMPORARY.findall(sql)]
    return Ties(*(tuple(dict.fromkeys(each)) for each in (tables, files, temporary, doubts)))


def _doubts(access: Access, values: ParameterValues) -> Iterator[str]:
    if isinstance(access, TableAccess):
        if _MORE_THAN_A_NAME.match(access.table):
            yield f"has more than a name for its table ({access.table})"
        query = values.resolve(access.select)
        if condition := _OPEN_CONDITION.search(query):
            yield f"takes a condition from the parameter {condition[1]}"
        if _QUALIFIED_CALL.search(query) and (function := _own_function(query)):
            yield f"calls {function}, which may read any table"
    elif access.pattern and any(_SHELL_WORDS.search(path.strip()) for path in access.paths):
        yield "has a file pattern that the shell expands"


def _own_function(query: str) -> str:
    """One that the site wrote. The database's own have no schema or package, or a well-known one."""
    tokens = ["", *sql_tokens(query), "", ""]
    for before, name, after, later in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False):
        is_qualified = "." in name and name[0] != "'" and not name.lower().startswith(_BUILT_IN)
        if after == "(" and later != "+" and is_qualified:
            return name
        if (before.lower(), name) == ("table", "(") and later == "(":
            return after
    return ""
