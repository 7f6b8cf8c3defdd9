"""Whether two activities may touch the same file, data set or table, with one of them writing it."""

from fnmatch import fnmatchcase
from posixpath import normpath

from dstune_tui.model.batch import Footprint, StoreUse
from dstune_tui.support.regex import regex

_ABSOLUTE = regex(r"[\\/]|[A-Za-z]:")


class SharedStores:
    """What a group of activities touch. In doubt, two names count as one store, so that no real need is missed."""

    def __init__(self) -> None:
        # By the last part of the name: a file's without its folder, and a table's without its schema.
        self._uses: dict[str, list[StoreUse]] = {}
        self._patterns: list[StoreUse] = []

    def add(self, footprint: Footprint) -> None:
        for use in footprint.uses:
            (self._patterns if use.is_pattern else self._uses.setdefault(_last_part(use), [])).append(use)

    def clashes_with(self, footprint: Footprint) -> bool:
        return any(self._clashes(use) for use in footprint.uses)

    def _clashes(self, use: StoreUse) -> bool:
        if use.is_pattern:
            return any(other.writes and covers(use, other) for alike in self._uses.values() for other in alike)
        alike = self._uses.get(_last_part(use), ())
        return any((use.writes or other.writes) and _may_be_same(use, other) for other in alike) or (
            use.writes and any(covers(pattern, use) for pattern in self._patterns)
        )


def covers(pattern: StoreUse, file: StoreUse) -> bool:
    """Whether a pattern that is read may take in the file."""
    if _is_vague(pattern) or _is_vague(file):
        return file.kind != "table" and fnmatchcase(_last_part(file), _last_part(pattern))
    return fnmatchcase(_whole_name(file), _whole_name(pattern))


def _may_be_same(one: StoreUse, other: StoreUse) -> bool:
    """A database is left out of it, since it may go by several names."""
    return one.key == other.key or _is_vague(one) or _is_vague(other) or _whole_name(one) == _whole_name(other)


def _is_vague(use: StoreUse) -> bool:
    return use.is_unresolved or ("." not in use.name if use.kind == "table" else not _ABSOLUTE.match(use.name))


def _whole_name(use: StoreUse) -> str:
    return (
        ".".join(use.name.lower().split(".")[-2:])
        if use.kind == "table"
        else normpath(use.name.replace("\\", "/")).lower()
    )


def _last_part(use: StoreUse) -> str:
    return (
        f"table {use.name.rpartition('.')[2].lower()}" if use.kind == "table" else _whole_name(use).rpartition("/")[2]
    )
