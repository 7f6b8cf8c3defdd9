"""What `dsjob -report` prints, as text and as XML: the job monitor's rows and CPU."""

import re
from collections.abc import Iterator
from typing import Any

from dstune_tui.model.run import Direction, LinkCount, Port, Run, RunStatus, Timing
from dstune_tui.readers.logs.privacy import Settings
from dstune_tui.readers.logs.times import DURATION, seconds, timestamp
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex

# The job status codes of DataStage's API.
_STATUSES: dict[str, RunStatus] = {"1": "finished", "2": "finished", "3": "aborted", "96": "aborted", "97": "stopped"}
_ROWS = regex(r"(?<!\S)(Stage|Link): ?([^,:]{1,512}), ?(\d{1,18}) rows?\b")
_PARTITION = regex(r"(.+)\.(\d{1,5})")
_JOB_TAG = regex(r"<Job\s")
_ENCRYPTED_TYPES = ("1", "Encrypted")
_SIDES: tuple[tuple[str, Direction], ...] = (("InputLinks", "in"), ("OutputLinks", "out"))


def read_text_report(text: str, file: str, line: int) -> Run:
    """Its line breaks may have been lost or moved, so they count for nothing."""
    text = " ".join(text.split())

    def field(pattern: str) -> str:
        match = re.search(pattern, text)
        return match[1].strip() if match else ""

    counts = []
    stage, partition = "", None
    for kind, name, rows in _ROWS.findall(text):
        if kind == "Stage":
            numbered = _PARTITION.fullmatch(name)
            stage, partition = (numbered[1], int(numbered[2])) if numbered else (name, None)
        else:
            counts.append(LinkCount(stage, name.strip(), partition, int(rows)))
    job, _, invocation = field(r"FOR JOB:(.{0,512}?)(?: Generated:| Job start time=|$)").partition(".")
    elapsed = field(rf"Job elapsed time=({DURATION})")
    started = timestamp(field(r"Job start time=([^=]{0,40})"))
    return Run(
        file, job, invocation, line, started.moment,
        _STATUSES.get(field(r"Job status=(\d+) "), ""),
        elapsed=seconds(elapsed) if elapsed else None,
        possible_starts=started.readings,
        link_counts=tuple(counts),
        logged=False,
    )  # fmt: skip


def read_xml_reports(text: str, file: str) -> Iterator[Run]:
    """Each Job element is parsed alone: scripts append one report to another, and `Status code = 0` to each."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    position, line = 0, 1
    while opening := _JOB_TAG.search(text, position):
        line += text.count("\n", position, opening.start())
        close = text.find("</Job>", opening.start())
        position = len(text) if close < 0 else close + len("</Job>")
        try:
            job = etree.fromstring(text[opening.start() : position], parser)
        except etree.XMLSyntaxError as error:
            cause = "the XML report is cut short" if close < 0 else "the report is not well-formed XML"
            raise InputError(file, cause, line + (error.lineno or 1) - 1) from None
        yield _from_xml(job, file, line)
        line += text.count("\n", opening.start(), position)


def _from_xml(job: Any, file: str, line: int) -> Run:
    ports: list[Port] = []
    counts: list[LinkCount] = []
    timings: list[Timing] = []
    for stage in job.iterfind("ComponentSet/Stage"):
        name = stage.get("Name", "")
        for tag, direction in _SIDES:
            for number, link in enumerate(stage.iterfind(f"{tag}/Link")):
                source = link.get("Stage", "") if direction == "in" else name
                ports.append(Port(name, direction, number, link.get("Name", ""), source))
        for partition, instance in enumerate(stage.iterfind("InstanceSet/Instance")):
            if (cpu := _number(instance.get("CPU"))) is not None:
                timings.append(Timing(name, partition, cpu))
            for link in instance.iterfind("Link"):
                if (rows := _number(link.get("RowCount"))) is not None:
                    counts.append(LinkCount(name, link.get("Name", ""), partition, int(rows)))
    settings = Settings()
    parameters = settings.public(
        (each.get("Name", ""), each.get("Value", ""))
        for each in job.iterfind("ParamSet/Param")
        if each.get("Type") not in _ENCRYPTED_TYPES
    )
    name, _, invocation = job.get("Name", "").partition(".")
    started = timestamp(job.get("StartDateTime"))
    return Run(
        file, name, invocation, line, started.moment, _STATUSES.get(job.get("Status"), ""),
        elapsed=_number(job.get("ElapsedSecs")),
        parameters=settings.cleaned(parameters),
        possible_starts=started.readings,
        link_counts=tuple(counts),
        ports=tuple(ports),
        timings=tuple(timings),
        logged=False,
    )  # fmt: skip


def _number(text: str | None) -> float | None:
    return float(text) if text and re.fullmatch(r"\d{1,15}(?:\.\d*)?", text.strip()) else None
