"""When two jobs mean the same file or table, though parameters stand for parts of its name."""

import re
from collections.abc import Container, Iterable
from typing import Literal

from msgspec import Struct

from dstune_tui.model.parameters import ParameterValues, is_unresolved
from dstune_tui.sql.statement import unquoted
from dstune_tui.support.references import REFERENCE
from dstune_tui.support.regex import regex

StoreKind = Literal["file", "data set", "file set", "table"]

_SEPARATORS = regex(r"[\\/]+(?:\.[\\/]+)*")
_FOLDER = regex(rf".*[\\/]|{REFERENCE.pattern}|", re.DOTALL)
_SCHEMA = regex(r"(?:(?:#[^#]*+#|[^#.])*+\.)*+")


class Address(Struct, frozen=True, gc=False):
    kind: StoreKind
    # For people: the path or the table, as far as it is known.
    name: str
    # Equal keys mean the same store.
    key: str
    # The key with its folder, or its database and schema, as designed. Empty unless a parameter is in that part.
    designed: str
    # The parameters in the key that have no known value.
    unknown: tuple[str, ...]
    # For a table, as far as it is known.
    database: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"


def file_address(kind: StoreKind, path: str, values: ParameterValues, scope: str) -> Address:
    """`scope` names the job or the sequence within which a name that is all parameter still means one thing."""
    path = path.strip()
    name = values.resolve(path)
    key = _tidy(name)
    if "#" not in path:
        return Address(kind, name, key, "", ())
    folder = _leading(_FOLDER, path)
    rest = values.resolve(path[len(folder) :])
    designed = _tidy(folder + rest) if is_unresolved(folder) and _has_own_stem(rest) else ""
    return Address(kind, name, key if _has_own_stem(name) else f"{scope}:{key}", designed, _parameters_in(name))


def table_address(database: str, table: str, values: ParameterValues, scope: str) -> Address:
    table = unquoted(table)
    name = values.resolve(table)
    whole = f"{values.resolve(database)}/{name}"
    schema = _leading(_SCHEMA, table)
    rest = values.resolve(table[len(schema) :])
    is_named = _is_literal(rest)
    designed = f"{database}/{schema}{rest}".lower() if is_named and is_unresolved(database + schema) else ""
    key = whole.lower() if is_named else f"{scope}:{whole.lower()}"
    return Address("table", name, key, designed, _parameters_in(whole), values.resolve(database))


def store_keys(addresses: Iterable[Address], logged: Container[Address] = ()) -> dict[Address, str]:
    """A key for each, which all addresses of one store share.

    Addresses that are designed alike are one store if a value is missing, unless the known values differ. The
    `logged` ones take a value from a log in place of the design's, so they are compared only with each other: a log
    from production must not separate its job from those that have only the defaults of development.
    """
    distinct = dict.fromkeys(addresses)
    alike: dict[str, list[Address]] = {}
    for address in distinct:
        if address.designed:
            alike.setdefault(f"{address.kind}:{address.designed}", []).append(address)
    leaders: dict[str, str] = {}

    def leader(address: Address) -> str:
        key = f"{address.kind}:{address.key}"
        while key in leaders:
            # Halving the path keeps later searches short.
            leaders[key] = leaders.get(leaders[key], leaders[key])
            key = leaders[key]
        return key

    for group in alike.values():
        known = {(address in logged, address.key) for address in group if not address.unknown}
        agree = len(known) == len({is_logged for is_logged, _ in known})
        joined = [address for address in group if agree or address.unknown]
        for address in joined[1:]:
            if (own := leader(address)) != (first := leader(joined[0])):
                leaders[own] = first
    return {address: leader(address) for address in distinct}


def _parameters_in(text: str) -> tuple[str, ...]:
    return tuple(match[0] for match in REFERENCE.finditer(text))


def _leading(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return match[0] if match else ""


def _tidy(path: str) -> str:
    path = _SEPARATORS.sub("/", path)
    return path.lower() if path[1:2] == ":" else path


def _has_own_stem(path: str) -> bool:
    """Whether the file's name, less its extension, is more than parameters."""
    base = REFERENCE.sub("", path).replace("\\", "/").rpartition("/")[2]
    return _is_literal(base.rpartition(".")[0] if "." in base else base)


def _is_literal(name: str) -> bool:
    return any(map(str.isalnum, REFERENCE.sub("", name)))
