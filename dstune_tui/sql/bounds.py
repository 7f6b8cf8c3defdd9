"""How many rows a query can return at most, and the aggregates and limits that decide it."""

from functools import lru_cache

from msgspec import Struct

from dstune_tui.sql.query import (
    Query,
    Select,
    Terms,
    calls,
    column_name,
    conditions,
    split,
    sql_text,
    unbracketed,
)
from dstune_tui.support.regex import regex

AGGREGATES = frozenset({
    "count", "count_big", "sum", "min", "max", "avg", "stddev", "stddev_pop", "stddev_samp", "stdev", "variance",
    "var_pop", "var_samp", "median", "listagg", "string_agg", "group_concat", "array_agg", "xmlagg",
})  # fmt: skip
_ONE_ROW_TABLES = frozenset({"dual", "sysdummy1", "sysdummyu", "dummy", "_v_dual"})
_MAKE_ROWS = frozenset({"generate_series", "unnest", "explode", "regexp_split_to_table", "json_array_elements"})
SEVERAL_GROUPINGS = ("rollup", "cube", "grouping")
_LITERAL = r"(\d+|'[^'#]*')"
_NEVER = regex(rf"{_LITERAL} (=|<>|! =|<|>) {_LITERAL}")
_ROWNUM = regex(r"ROWNUM (<=|<|=) (\S+)|ROWNUM BETWEEN [01] AND (\S+)|(\S+) (>=|>) ROWNUM")


class RowBound(Struct, frozen=True):
    rows: int
    # "its query has WHERE 1 = 0"
    reason: str


def only_source(query: Query, select: Select | None = None) -> Query | None:
    """The subquery, or the query of a WITH clause, that is all of the FROM clause."""
    chosen = select or query.selects[0]
    source = chosen.clause("from")
    if (
        not chosen.sources
        or len(source) > 3
        or "," in source
        or "join" in source
        or (select is None and query.operators)
    ):
        return None
    if any(word in ("pivot", "unpivot") for word in source[1:]) or (len(source) == 3 and source[1] != "as"):
        return None
    return chosen.sources[0]


def aggregate_in(select: Select) -> str:
    """The first aggregate function that the select list calls, other than as a window function."""
    for item in select.items:
        for function, after in calls(item.expression, AGGREGATES):
            if "over" not in after[:1] and not (after[:1] in (("within",), ("filter",), ("keep",)) and "over" in after):
                return function
    return ""


def row_limit(select: Select) -> tuple[str, int | None]:
    """The clause that cuts the select to some rows, and their number if it is a plain one; else empty."""
    if select.top:
        return sql_text(select.top), _number(unbracketed(select.top[1:]))
    if limit := select.clause("limit"):
        return f"LIMIT {sql_text(limit[:3] if ',' in limit else limit[:1])}", _number(split(limit, ",")[-1][:1])
    if (fetch := select.clause("fetch"))[:1] in (("first",), ("next",)):
        count = 1 if fetch[1:2] in (("row",), ("rows",)) else _number(fetch[1:2])
        return f"FETCH {sql_text(fetch)}", None if "percent" in fetch or "ties" in fetch else count
    for test in conditions(select.clause("where")):
        if "rownum" in test and (match := _ROWNUM.fullmatch(text := sql_text(test))):
            count = _number((match[2] or match[3] or match[4],))
            return text, count and count - ((match[1] or match[5]) in ("<", ">"))
    return "", None


def _number(terms: Terms) -> int | None:
    word = terms[0] if len(terms) == 1 else ""
    return int(word) if isinstance(word, str) and word.isdecimal() and len(word) < 19 else None


@lru_cache(maxsize=64)
def bound_of(query: Query) -> RowBound | None:
    bounds = [_select_bound(query, select) for select in query.selects]
    last = query.selects[-1]
    if query.operators and (last.clause("limit") or last.clause("fetch")) and not last.top:
        clause, count = row_limit(last)
        if count is not None and "ROWNUM" not in clause:
            return RowBound(count, f"its query has {clause}")
    known = [bound for bound in bounds if bound]
    if len(known) < len(bounds):
        return None
    return RowBound(sum(bound.rows for bound in known), known[0].reason)


def _select_bound(query: Query, select: Select) -> RowBound | None:
    if any(any(calls(item.expression, _MAKE_ROWS)) for item in select.items) or _hides_clauses(select):
        return None
    groups = select.clause("group")
    if not groups and (function := aggregate_in(select)):
        return RowBound(1, f"its query has {function.upper()} and no GROUP BY")
    bounds = []
    clause, count = row_limit(select)
    if count is not None:
        bounds.append(RowBound(count, f"its query has {clause}"))
    if select.clause("connect") or any(word in groups for word in SEVERAL_GROUPINGS):
        return bounds[0] if bounds and "ROWNUM" not in clause else None
    never = [test for test in conditions(select.clause("where")) if _is_never_true(test)]
    bounds += [RowBound(0, f"its query has WHERE {sql_text(test)}") for test in never]
    source = select.clause("from")
    if not source or (len(source) < 3 and column_name(source[0]) in _ONE_ROW_TABLES):
        bounds.append(RowBound(1, "its query reads no table"))
    elif (inner := only_source(query, select)) and (within := bound_of(inner)):
        bounds.append(within)
    return min(bounds, key=lambda bound: bound.rows, default=None)


def _hides_clauses(select: Select) -> bool:
    """Whether a parameter stands where it may hold a FROM or a GROUP BY clause."""
    last = select.clause("where") or select.clause("from")
    if not last:
        return any(str(term).startswith("#") for item in select.items for term in item.expression)
    if len(last) < 2 or not str(last[-1]).startswith("#"):
        return False
    before = last[-2]
    return isinstance(before, tuple) or not (before in ("and", "or", "like", "in", "join") or before in "=<>,+-*/|")


def _is_never_true(test: Terms) -> bool:
    match = _NEVER.fullmatch(sql_text(test)) if len(test) in (3, 4) else None
    if match is None:
        return test == ("false",)
    left, sign, right = match.groups()
    if left.isdecimal() and right.isdecimal():
        one, other = float(left), float(right)
        return not {"=": one == other, "<": one < other, ">": one > other}.get(sign, one != other)
    if left.isdecimal() or right.isdecimal() or (sign in "<>" and sign != "<>"):
        return False
    return left.lower().strip("' ") != right.lower().strip("' ") if sign == "=" else left == right
