"""Moments, durations and statuses, as databases, schedulers and spreadsheets write them in a cell."""

import re
from datetime import datetime
from functools import lru_cache
from typing import Literal

from dstune_tui.model.history import seconds_at
from dstune_tui.model.sequence import Ending
from dstune_tui.readers.logs.times import timestamp
from dstune_tui.support.regex import regex

DAY = 86_400
# A moment read with the month first, and with the day first. None is an impossible date.
Readings = tuple[float | None, float | None]

# Db2 and Oracle put dots between hours and minutes, and a spreadsheet may drop the seconds.
_CLOCK = regex(
    r"(?:^|(?<=[\sT])|(?<=\d{4}-\d\d-\d\d-))(\d\d?)(?::(\d\d)(?::(\d\d))?|\.(\d\d)\.(\d\d)(?!\d))([.,]\d+)?"
    r"\s*(?:([AP])\.?M\b\.?)?",
    re.IGNORECASE,
)
_NUMBER = regex(r"\d{1,15}(?:[.,]\d+)?")
# 1,200 and 1.200 may each be over a thousand, or a little over one.
_EITHER_NUMBER = regex(r"[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = regex(r"(\d{1,3}([.,'’\s])\d{3}(?:\2\d{3}){0,3})(?:(?!\2)[.,](\d+))?")
_EXPONENT = regex(r"\d(?:[.,]\d+)?[eE][+-]?0?\d")
_COMPACT = regex(r"(\d{4})(\d\d)(\d\d)[ T_-]?(\d\d)(\d\d)(\d\d)")
_TWO_PARTS = regex(r"(\d{1,6}):(\d\d)")
_SPAN = regex(r"(?:(\d{1,4})(?: days?,? | |\.))?(\d{1,6}):(\d\d):(\d\d)(?:[.,]\d+)?")
_WORDED = regex(r"(\d{1,9}(?:\.\d+)?) ?(ms|[dhms])[a-z]*[ ,]*")
_WORDED_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": DAY}
# A spreadsheet counts days from the last but one of 1899.
_SPREADSHEET_EPOCH = seconds_at(datetime(1899, 12, 30))
# The years 1990 to 2100.
_EARLIEST, _LATEST = 631_152_000, 4_102_444_800
_ENDINGS: dict[Ending, str] = {
    "ok": "fok 1 runok finishedok completed endedok success succeeded successful succ su ok",
    "warning": "fww rnw 2 runwithwarnings finishedwithwarnings finishedseelog completedwithwarnings warning warnings",
    "failed": "fwf rnf rns cra stp syn 3 96 97 runfailed aborted finishedaborted abortedrestartable failed "
    "failure fa error crashed stopped canceled cancelled completedwitherrors endednotok abend terminated te",
}
_ENDING_OF = {word: ending for ending, words in _ENDINGS.items() for word in words.split()}
_UNFINISHED = frozenset({"running", "run", "ru", "starting", "queued", "paused", "executing"})


def readings(text: str) -> Readings:
    if len(text) > 15 and text[10] in " T":
        try:
            moment = _in_range(seconds_at(datetime.fromisoformat(text)))
        except ValueError:
            pass
        else:
            return moment, moment
    if compact := _COMPACT.fullmatch(text):
        return readings("{}-{}-{} {}:{}:{}".format(*compact.groups()))
    if _NUMBER.fullmatch(text):
        moment = _numbered(text)
        return moment, moment
    # A date such as 14.03.24 looks like a time of day too.
    clock = max(_CLOCK.finditer(text), key=lambda each: (bool(each[2]), each.start()), default=None)
    if not clock or (time := _time_of_day(clock)) is None:
        return None, None
    month_first, day_first = _day(f"{text[: clock.start()].rstrip('-T')} {text[clock.end() :]}")
    return month_first and month_first + time, day_first and day_first + time


def iso_span(start: str, end: str) -> tuple[float, float] | None:
    """The start, and the seconds to the end, which allow for a change of time zone. None unless both are ISO's."""
    try:
        began, ended = datetime.fromisoformat(start), datetime.fromisoformat(end)
        seconds = (ended - began).total_seconds()
    except (ValueError, TypeError):
        return None
    moment = _in_range(seconds_at(began))
    return (moment, seconds) if moment and start[10:11] in (" ", "T") and end[10:11] in (" ", "T") else None


def time_of_day(text: str) -> float | None:
    """For a cell that holds nothing else."""
    return _time_of_day(clock) if (clock := _CLOCK.fullmatch(text)) else None


def _time_of_day(clock: re.Match[str]) -> float | None:
    hour, minute, second = int(clock[1]), int(clock[2] or clock[4]), int(clock[3] or clock[5] or 0)
    if clock[7]:
        hour = hour % 12 + (12 if clock[7] in "Pp" else 0)
    # `15:33.0` is what Excel shows of a timestamp with fractions of a second: it has lost the date and the hour.
    is_whole = clock[3] or clock[5] or not clock[6]
    return hour * 3600 + minute * 60 + second if hour < 24 and minute < 60 and is_whole else None


@lru_cache(maxsize=4096)
def _day(date: str) -> Readings:
    date = re.sub(r"^(\d{4})(\d\d)(\d\d) ", r"\1-\2-\3 ", date)
    month_first, day_first = (_in_range(seconds_at(each)) if each else None for each in timestamp(f"{date} 00:00:00"))
    return month_first, day_first


def _numbered(text: str) -> float | None:
    """A spreadsheet's count of days, or seconds or milliseconds since 1970."""
    number = float(text.replace(",", "."))
    return _in_range(round(_SPREADSHEET_EPOCH + number * DAY)) or _in_range(number) or _in_range(number / 1000)


def _in_range(moment: float) -> float | None:
    return moment if _EARLIEST <= moment < _LATEST else None


def unclear_mark(text: str) -> str:
    """The comma or the dot of a number in which it could mark thousands or decimals."""
    return number[1] if (number := _EITHER_NUMBER.fullmatch(text)) else ""


def duration(text: str, unit: float, marks_thousands: bool = False) -> float | None:
    """`marks_thousands` settles an `unclear_mark`. None also for `12:30`, which could be hours or minutes."""
    # Db2 writes a decimal as +00001200.
    text = text.removeprefix("+").removesuffix(".")
    if (_NUMBER.fullmatch(text) and not marks_thousands) or _EXPONENT.fullmatch(text):
        return float(text.replace(",", ".")) * unit
    if grouped := _GROUPED.fullmatch(text):
        return float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}") * unit
    if text.upper().endswith(("AM", "PM")):
        # A spreadsheet's format for a time of day.
        return time_of_day(text)
    if span := _SPAN.fullmatch(text):
        days, hours, minutes, seconds = (int(part or 0) for part in span.groups())
        return float(days * DAY + hours * 3600 + minutes * 60 + seconds)
    if _WORDED.sub("", text.lower()) in ("", "pt") and (parts := _WORDED.findall(text.lower())):
        return sum(float(number) * _WORDED_UNITS[name] for number, name in parts)
    return None


def two_part_duration(text: str, unit: float) -> float | None:
    """`12:30`, under a header that says hh:mm or mm:ss. `unit` is that of its second part."""
    return (int(parts[1]) * 60 + int(parts[2])) * unit if (parts := _TWO_PARTS.fullmatch(text)) else None


@lru_cache(maxsize=256)
def ending_of(status: str) -> Ending | Literal["", "unfinished"]:
    word = re.sub(r"(?<=.)\(\d+\)|[\W_]", "", status.lower())
    return "unfinished" if word in _UNFINISHED else _ENDING_OF.get(word, "")
