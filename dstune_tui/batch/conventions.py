"""What the usual names of tables and files say about them. A name proves nothing, so it only ever raises a doubt."""

import re
from collections.abc import Iterator, Sequence

from dstune_tui.model.batch import StoreUse
from dstune_tui.support.regex import regex

_VIEW = regex(r"^(?:v|vw|mv)_|_(?:v|vw|mv|view)$", re.IGNORECASE)
_BOOKKEEPING_TABLE = regex(
    r"(?:^|_)(?:audit|control|ctl|ctrl|cntl|watermark)(?:_|$)|(?:^|_)(?:etl|job|batch|run|load)_?(?:log|status|runs?)$",
    re.IGNORECASE,
)
_FLAG_FILE = regex(r"[._](?:done|ok|flag|flg|trg|trig|trigger|ready|rdy|success|complete)$", re.IGNORECASE)
_VALUE_FILE = regex(r"[\\/]ParameterSets[\\/]", re.IGNORECASE)


def is_bookkeeping(use: StoreUse) -> bool:
    """An audit or control table, or a file that only signals."""
    if use.kind == "table":
        return bool(_BOOKKEEPING_TABLE.search(use.name.rpartition(".")[2]))
    return bool(_FLAG_FILE.search(use.name))


def doubts_from_names(uses: Sequence[StoreUse]) -> Iterator[str]:
    """Why one job's place in a sequence may matter, though it shares nothing with its neighbours."""
    writes = [use for use in uses if use.writes]
    if writes and all(map(is_bookkeeping, writes)):
        yield f"only {writes[0].name} is written, which may record that other jobs have begun or ended"
    for use in uses:
        if use.kind == "table" and _VIEW.search(use.name.rpartition(".")[2]):
            yield f"{use.name} looks like a view, whose tables are not known"
        elif use.writes and _VALUE_FILE.search(use.name):
            yield f"{use.name} is written, from which a parameter set takes its values"
