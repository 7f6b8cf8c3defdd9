"""Moments and durations, as logs and reports print them."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from dstune_tui.support.regex import regex

DURATION = r"\d{1,6}(?::\d\d){1,2}"
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_TIME = regex(r"(?<![\d:])(\d\d?):(\d\d):(\d\d)(?:[.,]\d+)?(?:\s*([AP])\.?M\b)?", re.IGNORECASE)
_DATES = [
    regex(pattern, re.IGNORECASE)
    for pattern in (
        r"\b(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        r"\b(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4}|\d\d)\b",
        rf"\b(?P<day>\d\d?)\.?[ /-]{_MONTH}[ /-](?P<year>\d{{4}}|\d\d)\b",
        rf"\b{_MONTH} +(?P<day>\d\d?),?\D{{1,9}}(?P<year>\d{{4}})\b",
    )
]
_EITHER_WAY = regex(r"\b(\d\d?)[/-](\d\d?)[/-](\d{4}|\d\d)\b")
# With day and month the wrong way round, a run that passes midnight seems to last at least this long.
_SHORTEST_MONTH = timedelta(days=27)


class Timestamp(NamedTuple):
    """A date such as 01/02/2024, read both ways. Other dates read the same both ways; None is an impossible date."""

    month_first: datetime | None = None
    day_first: datetime | None = None

    @property
    def readings(self) -> tuple[datetime, ...]:
        return tuple(dict.fromkeys(filter(None, self)))

    @property
    def moment(self) -> datetime | None:
        return self.readings[0] if len(self.readings) == 1 else None


def timestamp(text: str | None) -> Timestamp:
    """Empty unless the text has both a date and a time of day."""
    if not (text and (time := _TIME.search(text))):
        return Timestamp()
    hour, minute, second = map(int, time.group(1, 2, 3))
    if time[4]:
        hour = hour % 12 + (12 if time[4] in "Pp" else 0)

    def on(year: str, month: str, day: str) -> datetime | None:
        number = int(month) if month.isdecimal() else _MONTHS.index(month.casefold()) + 1
        try:
            return datetime(int(year) + (2000 if len(year) == 2 else 0), number, int(day), hour, minute, second)
        except ValueError:
            return None

    rest = f"{text[: time.start()]} {text[time.end() :]}"
    if date := next(filter(None, (pattern.search(rest) for pattern in _DATES)), None):
        return Timestamp(*[on(*date.group("year", "month", "day"))] * 2)
    if date := _EITHER_WAY.search(rest):
        return Timestamp(on(*date.group(3, 1, 2)), on(*date.group(3, 2, 1)))
    return Timestamp()


def moment(text: str | None) -> datetime | None:
    """None for a time with no date, and for a date that could be either of two days."""
    return timestamp(text).moment


class DateOrder:
    """Whether one file writes the day or the month first, as far as the starts and ends of its runs show."""

    def __init__(self, spans: Iterable[tuple[Timestamp, Timestamp]]) -> None:
        ruled_out = {order for start, end in spans for order in _impossible_orders(start, end)}
        self._ruled_out = ruled_out.pop() if len(ruled_out) == 1 else None

    def settled(self, stamp: Timestamp) -> Timestamp:
        return stamp if self._ruled_out is None else Timestamp(*[stamp[1 - self._ruled_out]] * 2)


def _impossible_orders(start: Timestamp, end: Timestamp) -> Iterator[int]:
    for order, (began, ended) in enumerate(zip(start, end, strict=True)):
        if (
            (any(start) and not began)
            or (any(end) and not ended)
            or (began and ended and not timedelta() <= ended - began < _SHORTEST_MONTH)
        ):
            yield order


def seconds_between(start: Timestamp, end: Timestamp) -> float | None:
    """Known even where day and month are not, since both readings agree within one day."""
    spans = [(ended - began).total_seconds() for began, ended in zip(start, end, strict=True) if began and ended]
    return min((span for span in spans if span >= 0), default=None)


def seconds(duration: str) -> float:
    """`m:ss` or `h:mm:ss`."""
    return float(sum(int(part) * 60**place for place, part in enumerate(reversed(duration.split(":")))))
