"""The tables that a script of several statements reads and writes. It reads tokens, so any dialect will do."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec import Struct

from dstune_tui.sql.statement import read_statement, sql_tokens, unquoted
from dstune_tui.support.regex import regex
from dstune_tui.support.text import listed

_SHORT_FORMS = {"sel": "select", "ins": "insert", "upd": "update", "del": "delete"}
_QUERIES = frozenset({"select", "with", "cursor", "values", "("})
_FILLS = frozenset({"insert", "update", "merge", "upsert", "replace"})
_CHANGES = _FILLS | {"delete", "truncate", "create", "drop", "alter", "rename"}
_CALLS = frozenset({"call", "exec", "execute", "{"})
# These change no row and no table.
_HARMLESS = frozenset({
    "commit", "rollback", "savepoint", "set", "use", "database", "grant", "revoke", "lock", "comment", "analyze",
    "runstats", "reorg", "collect", "generate", "groom", "vacuum", "end", "null", "raise", "return", "print", "go",
    "transaction", "tran", "bt", "et", "/",
})  # fmt: skip
# In a block, a statement may follow one of these without a semicolon.
_BLOCK_WORDS = frozenset({"begin", "atomic", "declare", "else", "exception", "loop", "try", "catch"})
_CONDITIONS = frozenset({"if", "elsif", "elseif", "when", "while", "for", "locking"})
# After one of these, INSERT, UPDATE and their like are part of a clause, and start no statement.
_NOT_A_START = frozenset({"for", "then", "on", "do", "key", "or", "grant", "revoke", "{", ",", "before", "after", "of"})
_BEFORE_THE_NAME = frozenset({"into", "from", "table", "overwrite", "ignore", "only", "if", "not", "exists", "all"})
_OBJECTS = frozenset({"table", "view", "index", "session", "procedure", "function", "sequence", "trigger", "synonym"})
_OPERATOR_SIGNS = frozenset("<>=!|:^")
_STATISTICS = regex(r"\bdbms_(?:stats|output)\.|\badmin_cmd \( '\s*(?:runstats|reorg)|\bsp_updatestats", re.IGNORECASE)
_NOT_TABLES = frozenset({"dual", "sys.dual", "sysibm.sysdummy1", "sysibm.dual"})


class Script(Struct, frozen=True):
    reads: tuple[str, ...]
    # Every table that it changes, empties, creates or drops.
    writes: tuple[str, ...]
    # Those of them that it puts values in.
    fills: tuple[str, ...]
    # Those that it truncates, drops or deletes from.
    clears: tuple[str, ...]
    # The procedures that it calls, but for those that only gather statistics.
    calls: tuple[str, ...]
    # Why it may touch other tables too, as in "calls LOAD_SALES". Empty if it cannot.
    unseen: str


def read_script(sql: str) -> Script:
    reads: dict[str, None] = {}
    writes: dict[str, bool] = {}
    clears: dict[str, None] = {}
    calls: dict[str, None] = {}
    unseen = ""
    for tokens in _statements(sql):
        verb = tokens[0].lower()
        if verb in _HARMLESS:
            continue
        targets, sources = _targets(tokens), _sources(tokens)
        fills = verb in _FILLS or verb in _QUERIES or bool(verb == "create" and sources) or "rename" in _lower(tokens)
        for table in targets:
            writes[table] = writes.get(table, False) or fills
        if verb in ("truncate", "drop", "delete") and "index" not in _lower(tokens[:2]):
            clears.update(dict.fromkeys(targets))
        reads.update(dict.fromkeys(sources))
        if called := "" if targets else _procedure(tokens):
            calls.update({} if _STATISTICS.search(" ".join(tokens)) else {called: None})
        else:
            unseen = unseen or _why_unseen(tokens, bool(targets))
    unseen = f"calls {listed(calls, 3)}" if calls else unseen
    filled = tuple(table for table, fills in writes.items() if fills)
    return Script(tuple(reads), tuple(writes), filled, tuple(clears), tuple(calls), unseen)


def split_statements(sql: str) -> list[str]:
    """Each on one line, without comments, and without the blocks and conditions around it."""
    return [_joined(tokens) for tokens in _statements(sql)]


def _joined(tokens: list[str]) -> str:
    """Tokens split `<=`, `||`, `'it''s'` and `N'text'`, which must stand together again."""
    parts = tokens[:1]
    for before, token in pairwise(tokens):
        is_operator = before in _OPERATOR_SIGNS and token[0] in _OPERATOR_SIGNS
        is_literal = token[0] == "'" and (before[-1] == "'" or before in ("N", "n", "X", "x"))
        parts.append(token if is_operator or is_literal else f" {token}")
    return "".join(parts)


def _statements(sql: str) -> Iterator[list[str]]:
    for is_end, group in groupby(sql_tokens(sql), key=";".__eq__):
        if is_end:
            continue
        for tokens in _without_block_words(list(group)):
            if _lower(tokens[:2]) == ["execute", "immediate"] and all(each[0] == "'" for each in tokens[2:]):
                yield from _statements("'".join(each[1:-1] for each in tokens[2:]))
            else:
                yield [_SHORT_FORMS.get(tokens[0].lower(), tokens[0]), *tokens[1:]]


def _lower(tokens: list[str]) -> list[str]:
    return [token.lower() for token in tokens]


def _without_block_words(tokens: list[str]) -> Iterator[list[str]]:
    """SQL Server needs no semicolons, so a verb outside brackets also starts a statement."""
    words = _lower(tokens)
    start = depth = 0
    for place, word in enumerate(words):
        depth += (word == "(") - (word == ")")
        if place < start or depth:
            continue
        first = words[start]
        if place == start and word in _BLOCK_WORDS:
            start += 1
        elif first in _CONDITIONS and word in ("then", "loop", "begin"):
            yield tokens[start:place]
            start = place + 1
        elif place > start and _starts_statement(first, words[place - 1], word, words[place + 1 : place + 2]):
            yield tokens[start:place]
            start = place
    if start < len(tokens):
        yield tokens[start:]


def _starts_statement(first: str, before: str, word: str, after: list[str]) -> bool:
    if before in _NOT_A_START or after in (["("], ["="], [","]) or first in ("with", "alter"):
        return False
    if word in ("create", "drop"):
        return bool(after) and after[0] in _OBJECTS
    if word == "delete" and first == "merge":
        return after == ["from"]
    return word in ("insert", "update", "delete", "merge", "truncate", "call", "exec") and after != ["set"]


def _name_at(tokens: list[str], place: int) -> list[str]:
    name = next((token for token in tokens[place:] if token.lower() not in _BEFORE_THE_NAME), "")
    return [unquoted(name)] if name[:1].isalpha() or (name[:1] in '_#"[`' and len(name) > 1) else []


def _targets(tokens: list[str]) -> list[str]:
    words = _lower(tokens)
    verb = words[0]
    if verb == "with":
        return next((_targets(tokens[p:]) for p, w in enumerate(words) if w in ("insert", "update", "delete")), [])
    if verb == "insert" and words[1:2] in (["all"], ["first"]):
        return [name for place, word in enumerate(words) if word == "into" for name in _name_at(tokens, place)]
    if verb in ("create", "drop", "alter"):
        place = next((place for place, word in enumerate(words[:7]) if word in _OBJECTS), 0)
        if words[place] == "index":
            return _name_at(tokens, words.index("on") + 1) if "on" in words else []
        found = _name_at(tokens, place + 1) if words[place] in ("table", "view") else []
        if "rename" in words and "column" not in words:
            return found + _name_at(tokens, len(tokens) - 1)
        others = [place for place, word in enumerate(words) if word in ("table", "with") and verb == "alter"]
        return found + [name for other in others[1:] if words[other] == "table" for name in _name_at(tokens, other)]
    if verb == "rename":
        return _name_at(tokens, 1) + _name_at(tokens, len(tokens) - 1)
    if verb not in _CHANGES:
        return []
    return [_table_of_alias(name, tokens) for name in _name_at(tokens, 1)]


def _table_of_alias(name: str, tokens: list[str]) -> str:
    """SQL Server and Teradata write `UPDATE t ... FROM SALES t`."""
    words = [word for word in _lower(tokens) if word != "as"]
    named = [token for token in tokens if token.lower() != "as"]
    for place in range(3, len(words)):
        if words[place] == name.lower() and words[place - 2] in ("from", "join", ",") and "from" in words[2:place]:
            return next(iter(_name_at(named[place - 1 : place], 0)), name)
    return name


def _sources(tokens: list[str]) -> list[str]:
    words = _lower(tokens)
    if words[0] not in _QUERIES | _CHANGES | _CONDITIONS or words[0] in ("drop", "truncate"):
        return []
    # The table after DELETE FROM is written, and that after USING is read as if it stood after FROM.
    start = 3 if words[:2] == ["delete", "from"] else 0
    is_merge = words[0] in ("merge", "delete")
    text = " ".join("from" if is_merge and token.lower() == "using" else token for token in tokens[start:])
    return [table for table in read_statement(text).tables if table.lower() not in _NOT_TABLES]


def _procedure(tokens: list[str]) -> str:
    words = _lower(tokens)
    if words[0] in _CALLS and words[1:2] != ["immediate"]:
        return next((token for token in tokens if token.lower() not in (*_CALLS, "?", "=")), "a procedure")
    is_name = words[0][0].isalpha() or ("." in words[0] and not words[0].endswith("#"))
    is_bare_call = is_name and words[0] not in _CHANGES | _QUERIES | _CONDITIONS and words[1:2] in ([], ["("])
    return tokens[0] if is_bare_call else ""


def _why_unseen(tokens: list[str], has_targets: bool) -> str:
    words = _lower(tokens)
    verb = words[0]
    if has_targets or verb in _CONDITIONS or (verb == "alter" and "session" in words[:2]):
        return ""
    if verb in _QUERIES:
        return "selects into a table or a variable" if "into" in words else ""
    if words[:2] == ["execute", "immediate"]:
        return "builds a statement when it runs"
    if verb.startswith("#"):
        return f"takes a statement from the parameter {tokens[0]}"
    return f"has a statement that dstune does not follow ({' '.join(tokens[:2])})"
