"""The rows that enter the job from a file, a query or a Row Generator."""

from collections.abc import Iterable

from dstune_tui.engine.contents.link_contents import UNKNOWN_CONTENTS, LinkContents, Unmatched
from dstune_tui.engine.flow.layout import StageFlow
from dstune_tui.model.access import FileAccess, TableAccess
from dstune_tui.model.columns import Column
from dstune_tui.model.job import Link, Stage
from dstune_tui.model.stage_settings import RowCountSettings
from dstune_tui.sql.query import read_query
from dstune_tui.sql.results import result_of
from dstune_tui.support.regex import regex
from dstune_tui.support.text import counted

_CYCLE = regex(r"\bcycle\s*=\s*\{([^{}]*)\}")
_SETTING = regex(r"""(\w+)\s*=\s*('[^']*'|"[^"]*"|[^\s,]+)""")


def literal_count(text: str) -> int | None:
    """A parameter proves nothing, since a run may give it any value."""
    digits = text.strip()
    return int(digits) if digits.isdecimal() and len(digits) < 19 else None


def generator_cycle(column: Column) -> dict[str, list[str]]:
    """The settings of a generated column's cycle, such as init and incr; `value` may have several."""
    found: dict[str, list[str]] = {}
    if cycle := _CYCLE.search(column.format):
        for name, value in _SETTING.findall(cycle[1]):
            found.setdefault(name, []).append(value)
    return found


def generated_constants(columns: Iterable[Column]) -> dict[str, str]:
    """Those whose cycle has one value, or an increment of 0."""
    found = {}
    for column in columns:
        cycle = generator_cycle(column)
        if len(cycle.get("value", ())) == 1:
            found[column.name] = cycle["value"][0]
        elif cycle.get("incr") == ["0"] and cycle.get("init") != ["part"]:
            found[column.name] = cycle.get("init", ["0"])[0]
    return found


def _is_null_device(paths: tuple[str, ...]) -> bool:
    return len(paths) == 1 and paths[0].strip().lower() in ("/dev/null", "nul")


def source_contents(stage: Stage, link: Link, placed: StageFlow) -> LinkContents:
    if isinstance(stage.settings, RowCountSettings):
        count = literal_count(stage.settings.rows)
        total = count and count * placed.partitions
        reason = "" if total is None else f"{stage.name} generates {counted(total, 'row')}"
        return LinkContents(total, reason, generated_constants(link.columns))
    read = link.read
    if link.kind == "reject" or read is None or (isinstance(read, TableAccess) and read.sparse):
        return UNKNOWN_CONTENTS
    if isinstance(read, FileAccess) and not read.filter_command and _is_null_device(read.paths):
        return LinkContents(0, f"{stage.name} reads {read.paths[0]}")
    limits = []
    # A limit of 0 means none, and a file's limit applies to each file.
    if (count := literal_count(read.row_limit)) and not (isinstance(read, FileAccess) and read.pattern):
        files = len(read.paths) if isinstance(read, FileAccess) else 1
        limits.append((count * max(files, 1), f"{stage.name} has a row limit of {count:,}"))
    query = read_query(read.select) if isinstance(read, TableAccess) and read.select else None
    result = result_of(query, [column.name for column in link.columns]) if query else None
    if result and result.bound:
        limits.append((result.bound.rows, f"at {stage.name}, {result.bound.reason}"))
    most, reason = min(limits) if limits else (None, "")
    # In a partitioned read, each partition runs the query.
    most = most and most * placed.partitions
    if result is None:
        return LinkContents(most, reason)
    optional = [column.name for column in link.columns if column.nullable and column.name in result.optional]
    unmatched = {name: Unmatched(stage, link, name, nullable=True) for name in optional}
    return LinkContents(most, reason, result.constants, () if placed.is_parallel else result.unique_keys, unmatched)
