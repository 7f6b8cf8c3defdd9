"""Small changes to a query, made only where they plainly keep its meaning."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from dstune_tui.sql.select_list import rows_depend_on_columns, works_across_rows
from dstune_tui.sql.statement import sql_tokens, unquoted
from dstune_tui.support.regex import regex

_SELECT_LIST = regex(r"(\s*sel(?:ect)?\s+)(.*?)(\s+from\s.*)", re.IGNORECASE | re.DOTALL)
# Some databases refuse these in a subquery, and others drop the order.
_ONLY_OUTERMOST = frozenset({"order", "with", "for", "optimize", "option", ";"})
_LAST_WORD = regex(r"(?:^|[\w)']\s+|\.)([\w$]+|\*)$")
_SET_OPERATORS = frozenset({"union", "intersect", "except", "minus"})
# A table may have a column of such a name, but a query has to quote it. A link spells `#` and `$` as `__035__`.
_NEEDS_QUOTES = regex(
    r".*__\d{3}__.*|.*\W.*|access|check|column|comment|date|default|desc|end|file|from|group|index|key|level|limit|mode"
    r"|number|order|rank|row|rows|select|session|size|start|table|time|timestamp|to|uid|user|values?|view",
    re.IGNORECASE,
)
_PLAIN_ITEM = regex(r"""((?:[\w$]+|"[^"]*")(?:\.(?:[\w$]+|"[^"]*"))*)(?:\s+(?:as\s+)?([\w$]+|"[^"]*"))?""", re.I)


def without_columns(query: str, columns: Sequence[str], dropped: Collection[str]) -> str | None:
    """The query with a shorter select list; None unless it surely gives the same rows. `columns` are its link's."""
    match = _SELECT_LIST.fullmatch(query)
    if match is None or rows_depend_on_columns(query) or "--" in match[2] or "/*" in match[2]:
        return None
    head, listing, rest = match.groups()
    later = [unquoted(token).lower() for token in sql_tokens(rest)]
    if not _SET_OPERATORS.isdisjoint(later) or _names_by_position(later):
        return None
    # ORDER BY looks in the select list first, and a parameter there may be a position.
    ordering = later[later.index("order") :] if "order" in later else []
    if any("#" in word or word in map(str.lower, dropped) for word in ordering):
        return None
    if listing.strip() == "*":
        # With several tables, a bare name may fit more than one.
        tables = later[: later.index("where")] if "where" in later else later
        kept = [name for name in columns if name not in dropped]
        is_unsure = "join" in tables or "," in tables or '"' in rest or any(map(_NEEDS_QUOTES.fullmatch, kept))
        return None if is_unsure else f"{head}{', '.join(kept)}{rest}"
    unwanted, items = {name.lower() for name in dropped}, []
    # Some databases let one item use another's alias.
    mentions = Counter(unquoted(token).lower() for token in sql_tokens(listing))
    named = [name.lower() for name in columns]
    is_misplaced = False
    for position, item in enumerate(_items(listing)):
        plain = _PLAIN_ITEM.fullmatch(item.strip())
        name = unquoted(plain[2] or plain[1].rpartition(".")[2]).lower() if plain else ""
        if plain and name in unwanted and not (plain[2] and (name in later or mentions[name] > 1)):
            unwanted.remove(name)
            is_misplaced = is_misplaced or named[position : position + 1] != [name]
        else:
            items.append(item)
    # Where the names do not all match, a Connector pairs the items with the link's columns by position.
    if is_misplaced and not {word.rpartition(".")[2] for word in mentions}.issuperset(named):
        return None
    return None if unwanted or not items else f"{head}{','.join(items).strip()}{rest}"


def with_condition(query: str, columns: Sequence[str], condition: str) -> str:
    """`condition` names the query's output columns, so anything but the plainest query goes inside another."""
    query = query.strip().removesuffix(";")
    words = [token.lower() for token in sql_tokens(query)]
    match = _SELECT_LIST.fullmatch(query)
    names_only = match and all(re.fullmatch(r"\s*(\w+|\*)\s*", item) for item in _items(match[2]))
    if names_only and len(words) - words.index("from") == 2 and not works_across_rows(query):
        return f"{query}\nWHERE {condition}"
    return f"SELECT {', '.join(columns) or '*'} FROM (\n{query}\n) t WHERE {condition}"


def takes_a_condition(query: str, columns: Sequence[str]) -> bool:
    """Whether any database would run what `with_condition` gives, and find the link's columns in it by name."""
    match, words = _SELECT_LIST.fullmatch(query), {token.lower() for token in sql_tokens(query.strip().rstrip(";"))}
    if match is None or not words.isdisjoint(_ONLY_OUTERMOST) or any(map(_NEEDS_QUOTES.fullmatch, columns)):
        return False
    names = [_LAST_WORD.findall(item.strip().lower())[:1] for item in _items(match[2])]
    return names == [["*"]] or sorted(names) == sorted([name.lower()] for name in columns)


def _names_by_position(words: list[str]) -> bool:
    return "by" in words and any(word.isdecimal() or word == "all" for word in words[words.index("by") :])


def _items(listing: str) -> list[str]:
    """Split at the commas that are outside brackets and quotes."""
    items, start, depth = [], 0, 0
    for match in re.finditer(r"""'[^']*'|"[^"]*"|[(),]""", listing):
        depth += (match[0] == "(") - (match[0] == ")")
        if match[0] == "," and not depth:
            items.append(listing[start : match.start()])
            start = match.end()
    return [*items, listing[start:]]
