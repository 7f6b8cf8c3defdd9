"""The numbers that a variable takes, and their range in words."""

import re
from decimal import Decimal

from dstune_tui.model.variable_catalogue import UNIT_BYTES, VariableFacts
from dstune_tui.support.quantities import SIZE_UNITS
from dstune_tui.support.regex import regex
from dstune_tui.support.text import byte_size, listed

_NUMBER = regex(
    r"(?P<digits>-?(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d{1,9})?|\.\d{1,9}) *(?P<unit>[a-z]*)", re.ASCII
)


def engine_number(facts: VariableFacts, typed: str) -> str | None:
    """'256M' in the variable's own unit; None if it is no number, or is out of range."""
    match = _NUMBER.fullmatch(typed.strip().lower())
    if not match:
        return None
    number = Decimal(match["digits"].replace(",", ""))
    if match["unit"] in SIZE_UNITS and facts.unit in UNIT_BYTES:
        number = number * SIZE_UNITS[match["unit"]] / UNIT_BYTES[facts.unit]
    elif match["unit"] not in ("", facts.unit):
        return None
    if (facts.type == "integer" and number != int(number)) or not facts.allows(float(number)):
        return None
    return f"{number.normalize():f}"


def valid_range(facts: VariableFacts) -> str:
    """'a whole number of KB, 8 or more'."""
    if facts.is_switch:
        return "1 or True for on, and 0 or False for off"
    if facts.type == "choice":
        return "one of " + listed(facts.choices, most=12).replace(" and ", " or ")
    if facts.type not in ("integer", "decimal"):
        return "a path" if facts.type == "path" else "any text"
    kind = ("a whole number" if facts.type == "integer" else "a number") + (f" of {facts.unit}" if facts.unit else "")
    least = facts.minimum or 0
    if facts.maximum is None:
        return f"{kind}, {with_size(facts, str(least))} or more"
    return f"{kind} from {with_size(facts, str(least))} to {with_size(facts, str(facts.maximum))}"


def with_size(facts: VariableFacts, value: str) -> str:
    """'3145728 (3 MB)': the figure to type, and its size where that reads better."""
    if facts.unit not in UNIT_BYTES or not value.isdecimal() or not 3 < len(value) < 19:
        return value
    return f"{value} ({byte_size(int(value) * UNIT_BYTES[facts.unit])})"
