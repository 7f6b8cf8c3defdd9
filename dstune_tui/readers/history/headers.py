"""Finds the header row of a table of runs, and which of its columns holds what."""

import csv
import re

from msgspec import Struct

from dstune_tui.support.regex import regex

# The header may follow a title, blank lines, or Excel's `sep=;`.
_HEADER_LINES = 12
_DELIMITERS = ",;\t|"
# Each in order of preference, in lower case and without spaces or punctuation.
_NAMES = {
    "job": "jobname jobnm dsjobname etljobname job jobmemname memname flowname flow "
    "taskname task taskid processname name",
    "start": "runstarttimestamp starttimestamp startdatetime executionstart actualstart actualstarttime starttime "
    "jobstarttime runstarttime runstart jobstart begintime started startedat startts start begin startdate",
    "end": "runendtimestamp endtimestamp enddatetime executionend actualend actualendtime endtime jobendtime "
    "runendtime runend jobend finishtime stoptime ended endedat finished finishedat endts end finish stop enddate",
    "start_date": "startdate rundate date",
    "end_date": "enddate",
    "status": "runminorstatus runminorstatusname jobstatus runstatus status state result st runmajorstatus",
    "major_status": "runmajorstatus",
    "invocation": "invocationid invocation dsjobinvocationid",
    "run_type": "runtype",
    "project": "projectname project",
    "run_id": "runid",
    "controller_id": "controllingrunid",
    "caller": "jobcontroller controller parentjob parentjobname sequence sequencename",
}
# For a header that is none of those, as in a site's own audit table: JOB_START_DTTM.
_MOMENT = "(?:etl|job|run|last|actual|exec|execution)*(?:{})(?:at|on|date|dt|dttm|time|tm|ts|tms|timestamp)*"
_LIKELY = {
    "start": regex(_MOMENT.format("start|started|begin")),
    "end": regex(_MOMENT.format("end|ended|finish")),
}
_DURATION = regex(
    r"(?:total|job|run)?(?:elapsed(?:run)?(?:time)?|duration|runtime|(?=seconds|secs|minutes))(?:in)?"
    r"(?P<unit>s|secs?|seconds|ms|millis|milliseconds|m|mins?|minutes|h|hrs?|hours|h?hmmss|h?hmm|m?mss|)"
)
_UNITS = {"s": 1, "ms": 0.001, "mil": 0.001, "m": 60, "min": 60, "h": 3600, "hr": 3600, "hrs": 3600, "hou": 3600}
_TWO_PART_UNITS = {"hhmm": 60, "hmm": 60, "mmss": 1, "mss": 1}


class RunColumns(Struct, frozen=True):
    delimiter: str
    # The header's, from 1.
    line: int
    # By the keys of `_NAMES`, and `duration`.
    places: dict[str, int]
    # Seconds for each unit of a duration that is a plain number.
    unit: float = 1
    # Seconds for each unit after the colon of 12:30; 0 unless the header says.
    two_part_unit: float = 0

    @property
    def lacks(self) -> str:
        if "start" not in self.places:
            return "a start, such as RunStartTimestamp"
        has_end = self.places.keys() & {"end", "duration"}
        return "" if has_end else "an end or a duration, such as RunEndTimestamp or ElapsedRunSecs"


def find_columns(head: str) -> RunColumns | None:
    """None unless a row near the top names a job's column, and one of a start, an end or a duration."""
    for number, line in enumerate(re.split(r"\r\n?|\n", head, maxsplit=_HEADER_LINES)[:_HEADER_LINES], 1):
        for delimiter in (each for each in _DELIMITERS if each in line and len(line) < csv.field_size_limit()):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            columns = _columns([_plain(cell) for cell in cells], delimiter, number)
            if "job" in columns.places and columns.places.keys() & {"start", "end", "duration"}:
                return columns
    return None


def _plain(header: str) -> str:
    """`jr.RunStartTimestamp` and `Start time (UTC)` are written more simply."""
    words = re.sub(r"^\w+\.(?=[A-Za-z]\w+$)", "", header.strip())
    words = re.sub(r"\((?:[A-Z]{1,3}T|(?:UTC|GMT)[+-][\d:]+)\)", "", words).lower()
    return re.sub(r"[^a-z]", "", words).removesuffix("utc").removesuffix("local")


def _columns(headers: list[str], delimiter: str, line: int) -> RunColumns:
    places = {}
    for key, names in _NAMES.items():
        if name := next((name for name in names.split() if name in headers), None):
            places[key] = headers.index(name)
    for key, pattern in _LIKELY.items():
        likely = [place for place, header in enumerate(headers) if pattern.fullmatch(header)]
        if likely and key not in places:
            # A date comes before its time of day.
            places |= {key: likely[-1]} | ({f"{key}_date": likely[0]} if len(likely) > 1 else {})
    for place, header in enumerate(headers):
        if duration := _DURATION.fullmatch(header):
            units = _UNITS.get(duration["unit"][:3], 1), _TWO_PART_UNITS.get(duration["unit"], 0)
            return RunColumns(delimiter, line, places | {"duration": place}, *units)
    return RunColumns(delimiter, line, places)
