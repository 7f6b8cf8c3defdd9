"""Counts, sizes and yes-or-no answers as people type them."""

import re

from dstune_tui.support.errors import DstuneError
from dstune_tui.support.regex import regex

_LARGEST = 10**18
_QUANTITY = regex(r"(\d{1,3}(?:[,_ ]\d{3}){1,6}|\d{1,19})(\.\d{1,9})? ?([a-z]{0,8})")
_COUNT_UNITS = {"": 1, "k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6, "b": 10**9, "billion": 10**9}
SIZE_UNITS = {"b": 1, "bytes": 1} | {
    prefix + suffix: 1024**power for power, prefix in enumerate("kmgt", 1) for suffix in ("", "b", "ib")
}
_ANSWERS = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


def parse_count(text: str) -> int:
    return _parse(text, _COUNT_UNITS, "a count such as 2500000, 2,500,000 or 2.5M")


def parse_size(text: str) -> int:
    return _parse(text, {"": 1, **SIZE_UNITS}, "a size such as 512M or 64G")


def parse_yes_no(text: str) -> bool:
    answer = _ANSWERS.get(text.strip().lower())
    if answer is None:
        raise DstuneError(f"'{text}' is not yes or no")
    return answer


def _parse(text: str, units: dict[str, int], example: str) -> int:
    match = _QUANTITY.fullmatch(text.strip().lower())
    # With no unit, 1.500 could be one and a half or fifteen hundred.
    if match and match[3] in units and not (match[2] and units[match[3]] == 1):
        whole = int(re.sub(r"\D", "", match[1]))
        value = whole * units[match[3]] + round(float(match[2] or 0) * units[match[3]])
        if value <= _LARGEST:
            return value
    raise DstuneError(f"'{text}' is not {example}")
