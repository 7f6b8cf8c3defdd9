"""Parses one statement of a job with sqlglot, after rewriting what is DataStage's or Db2's own."""

import logging
import re
from itertools import count

import sqlglot
from sqlglot import exp
from sqlglot.errors import ErrorLevel, SqlglotError

from dstune_tui.support.references import REFERENCE
from dstune_tui.support.regex import regex

# Oracle's comes first, since it keeps most function names as they were typed. Db2 has no dialect of its own.
_DIALECTS = ("oracle", "tsql", "postgres", "teradata", "snowflake", "mysql")
_STAND_IN = regex(r"dsparam(\d+)_", re.IGNORECASE)
# Db2's own clauses and Oracle's (+) name no column, and not every dialect takes them.
_LEFT_OUT = regex(
    r"('[^']*')| (?:with (?:ur|cs|rs|rr)|for (?:read|fetch) only|optimize for \d+ rows?)\b"
    r"| \( \+ \)|(?<=[\d)]) (?:day|month|year|hour|minute|second)s\b",
    re.IGNORECASE,
)
_DB2_CURRENT = regex(r"\bcurrent (date|time|timestamp)\b", re.IGNORECASE)
_QUESTION_MARK = regex(r"('[^']*')|\?")

# It warns on standard error of each statement that it does not know. The trace says so itself.
logging.getLogger("sqlglot").setLevel(logging.CRITICAL)


class ParsedStatement:
    """`tree` is None if no dialect fits. Each `?` becomes `:1`, `:2` and so on."""

    def __init__(self, statement: str, stage_type: str) -> None:
        self._parameters: list[str] = []
        markers = count(1)
        sql = REFERENCE.sub(
            self._stand_in, _QUESTION_MARK.sub(lambda match: match[1] or f":{next(markers)}", statement)
        )
        sql = _DB2_CURRENT.sub(r"CURRENT_\1", _LEFT_OUT.sub(lambda match: match[1] or "", sql))
        self.tree: exp.Expr | None = None
        for dialect in sorted(_DIALECTS, key=lambda name: name not in stage_type.lower()):
            try:
                tree = sqlglot.parse_one(sql, read=dialect)
            except (SqlglotError, RecursionError):
                continue
            if not isinstance(tree, exp.Command):
                self.tree, self._dialect = tree, dialect
                break

    def _stand_in(self, match: re.Match[str]) -> str:
        if match[0] not in self._parameters:
            self._parameters.append(match[0])
        return f"dsparam{self._parameters.index(match[0])}_"

    def as_designed(self, text: str) -> str:
        """With the job's parameters back in place."""
        return _STAND_IN.sub(lambda match: "".join(self._parameters[int(match[1]) :][:1]) or match[0], text)

    def text(self, node: exp.Expr) -> str:
        return self.as_designed(node.sql(self._dialect, unsupported_level=ErrorLevel.IGNORE))
