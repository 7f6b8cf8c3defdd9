"""The little that advice needs to know of a SQL statement. It reads tokens, not a grammar, so any dialect will do."""

import re
from itertools import groupby

from msgspec import Struct

from dstune_tui.support.regex import regex

_PART = r"""(?:[\w$#]+|"[^"]*"|\[[^\[\]]*\]|`[^`]*`)+"""
_TOKEN = regex(rf"""--[^\n]*|/\*.*?(?:\*/|\Z)|('[^']*'|[:@]?{_PART}(?:\.\.?{_PART})*|\S)""", re.DOTALL)
_QUOTES = str.maketrans("", "", '"[]`')
# The words that start a clause. Only those that name tables or hold conditions matter; the others end them.
_CLAUSES = {
    **dict.fromkeys(("from", "join"), "tables"),
    "where": "condition",
    # A comma ends these, and the list of tables goes on.
    **dict.fromkeys(("on", "using"), "join condition"),
    **dict.fromkeys((
        "select", "group", "having", "order", "union", "intersect", "except", "minus", "fetch", "limit", "qualify",
        "connect", "start", "for", "with", "set", "values", "insert", "update", "delete", "option", ";",
    ), "other"),
}  # fmt: skip
_BEFORE_A_TABLE = ("from", "join", ",", "(")
# A query in more brackets does not see the aliases around it, which bounds the work.
_DEEPEST = 32
_COMPARISONS = frozenset({"=", "<", ">", "in", "between", "like"})
_NOT_COLUMNS = frozenset({
    "and", "or", "not", "null", "true", "false", "case", "when", "then", "else", "end", "any", "all", "some", "exists",
    "current", "user", "sysdate", "systimestamp", "current_date", "current_time", "current_timestamp",
    "rownum", "rowid", "level",
})  # fmt: skip
# With any of these, a query does more than return a table's rows.
_WORK = frozenset({
    "where", "join", "group", "having", "order", "distinct", "unique", "union", "intersect", "except", "minus", "top",
    "fetch", "limit", "qualify", "sample", "tablesample", "partition", "connect", "over", "count", "sum", "min", "max",
    "avg",
})  # fmt: skip


class Statement(Struct, frozen=True):
    # Named after FROM or JOIN, at any depth, without their quotes.
    tables: tuple[str, ...]
    # Compared bare in a WHERE or ON, so that an index could serve. Each has its table, where the statement says which.
    compared: tuple[str, ...]
    # It returns every row of one table, and does no work on them.
    reads_whole_table: bool


def unquoted(name: str) -> str:
    return name.translate(_QUOTES).strip()


def sql_tokens(sql: str) -> list[str]:
    """Without comments. A string literal or a dotted name is one token; any other sign is a token of its own."""
    return [token for token in _TOKEN.findall(sql) if token]


class _AliasScope(Struct, eq=False):
    """One SELECT, since each has aliases of its own."""

    outer: "_AliasScope | None" = None
    # By alias, in lower case. Empty for a subquery.
    sources: dict[str, str] = {}


def read_statement(sql: str) -> Statement:
    tokens = sql_tokens(sql)
    words = ["", "", *map(str.lower, tokens), "", ""]
    tables: dict[str, None] = {}
    compared: list[tuple[_AliasScope, str]] = []
    with_names: set[str] = set()
    # By depth, the WITH query that is open. Within it the name still means a table, unless it is recursive.
    defining: dict[int, str] = {}
    # For each open bracket: the clause that it is in, and whether it holds a query; EXTRACT(DAY FROM x) does not.
    clause, is_query, query = "other", True, _AliasScope()
    outer: list[tuple[str, bool, _AliasScope]] = []
    for place, token in enumerate(tokens):
        earlier, before, word, after, later = words[place : place + 5]
        if word == "(":
            outer.append((clause, is_query, query))
            is_query = after in ("select", "with") or (clause == "tables" and before in _BEFORE_A_TABLE)
            if before == "as":
                defining[len(outer)] = unquoted(earlier)
        elif word == ")":
            with_names.add(defining.pop(len(outer), ""))
            clause, is_query, query = outer.pop() if outer else ("other", True, query)
            if clause == "tables":
                query.sources[unquoted(later if after == "as" else after)] = ""
        elif word == "," and clause == "join condition" and is_query:
            clause = "tables"
        elif word in _CLAUSES:
            clause = _CLAUSES[word] if is_query and before != "distinct" else clause
            if word == "union":
                with_names.update(defining.values())
            if word == "select":
                query = _AliasScope(outer[-1][2] if 0 < len(outer) <= _DEEPEST else None)
        elif clause == "other" or after == "(" or not _is_name(token):
            continue
        elif clause == "tables" and is_query and before in _BEFORE_A_TABLE:
            table = "" if unquoted(word) in with_names else unquoted(token)
            tables[table] = None
            query.sources[unquoted(word).rpartition(".")[2]] = table
            query.sources[unquoted(later if after == "as" else after)] = table
        elif clause.endswith("condition") and _is_compared(word, earlier, before, after, later):
            compared.append((query, unquoted(token)))
    named = tuple(filter(None, tables))
    columns: dict[str, str] = {}
    for query, name in compared:
        column = _with_table(name, query)
        columns.setdefault(column.lower(), column)
    is_plain = len(named) == 1 and words.count("select") == 1 and _WORK.isdisjoint(words)
    return Statement(named, tuple(columns.values()), is_plain)


def tables_emptied(sql: str) -> list[str]:
    """By TRUNCATE, or by a DELETE with no condition."""
    statements = [list(tokens) for _, tokens in groupby(sql_tokens(sql), key=";".__eq__)]
    return [
        unquoted(tokens[2])
        for tokens in statements
        if len(tokens) > 2
        and " ".join(tokens[:2]).lower() in ("truncate table", "delete from")
        and "where" not in map(str.lower, tokens)
    ]


def _is_name(token: str) -> bool:
    return token[0].isalpha() or (token[0] in '_#"[`' and len(token) > 1)


def _is_compared(word: str, earlier: str, before: str, after: str, later: str) -> bool:
    if word in _NOT_COLUMNS or word in _COMPARISONS or word.startswith("orchestrate.") or word.endswith("#"):
        return False
    # As in DATE '2024-03-04', 7 DAYS and CURRENT DATE.
    if after.startswith("'") or before.startswith("'") or before.isdecimal() or before == "current":
        return False
    if after in _COMPARISONS:
        return (after, later) != ("<", ">") and before not in ("+", "-", "*", "/", "|")
    return before in ("=", "<", ">") and earlier + before not in ("<>", "!=") and after not in ("+", "-", "*", "/", "|")


def _with_table(column: str, query: _AliasScope | None) -> str:
    """An alias becomes its table. That of a subquery is left out: no index is made on one."""
    alias, _, name = column.rpartition(".")
    if not alias:
        return column
    while query and alias.lower() not in query.sources:
        query = query.outer
    table = query.sources[alias.lower()] if query else alias
    return f"{table}.{name}" if table else name
