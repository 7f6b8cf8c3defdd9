"""Gathers the events of one run."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from dstune_tui.model.config import NodeConfig
from dstune_tui.model.real_score import RealScore
from dstune_tui.model.run import Count, HeapGrowth, MessageSeverity, Port, Run, RunStatus, Timing
from dstune_tui.readers.catalogues.messages import message_catalogue
from dstune_tui.readers.config import looks_like_config, read_config
from dstune_tui.readers.logs.events import Event
from dstune_tui.readers.logs.messages import MAX_GROUPS, Messages
from dstune_tui.readers.logs.osh import read_ports
from dstune_tui.readers.logs.privacy import MAX_TEXT, Settings, hide
from dstune_tui.readers.logs.score import read_score
from dstune_tui.readers.logs.times import DURATION, DateOrder, Timestamp, seconds, seconds_between, timestamp
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex
from dstune_tui.support.text import counted

# By the first letter of the type, in any envelope.
SEVERITIES: dict[str, MessageSeverity] = {"W": "warning", "F": "fatal", "E": "fatal"}
# How dsjob -logsum and Director's summary mark a message that they have cut to its first line.
_CUT_SHORT = "(...)"
_BROKEN_TIMES = "Some CPU times are cut short or broken by line wrapping, so the CPU figures are too low."
_CLOUD_PAK_NODES = "IIS-DSEE-TFSC-00022"
_NUMBER = r"\d{1,12}(?:\.\d+)?"
_ORIGIN = regex(
    r"(?!(?:Error|Warning|Fatal|Dump|Parameters|ds\d+|APT_BadAlloc):)"
    r"(inserted\s+tsort\s+operator[^:]{0,2000}?|[\w.$()]{1,256}(?:\s+in\s+[\w.$()]{1,256})?)(?:,(\d{1,5}))?:\s+"
)
_COUNT = regex(r"\s*(?:(Input)|Output)\s+(\d{1,4})\s+(?:consumed|produced)\s+(\d{1,18})\s+records?\.?")
# What a file stage and the Oracle connector log whether or not APT_RECORD_COUNTS is set.
_OWN_COUNT = regex(
    r"Import complete[;.]\s+(?P<imported>\d{1,18})\s+records?\s+imported"
    r"|Number of rows fetched on the current node:\s+(?P<fetched>\d{1,18})(?![\d,])"
    r"|Export complete[;.]\s+(?P<exported>\d{1,18})\s+records?\s+exported\s+successfully,\s+(?P<rejected>\d{1,18})\s"
)
_PARAMETER = regex(r"^[ \t]*+(\$?[\w.$]{1,256})[ \t]?=[ \t]?(.*)", re.MULTILINE)
_VARIABLE = regex(r"^[ \t]*+([\w().]{1,256})=(.*)", re.MULTILINE)
_PARAMETER_NOTE = regex(r"\((?:Compiled-in default|From value file|Project default|From environment)\)$")
_TIMES = regex(rf"Startup time,\s+({DURATION});\s+production\s+run\s+time,\s+({DURATION})\.")
# For the text without its spaces, so that no wrapping can break a number.
_CPU = regex(rf"elapsed:({_NUMBER})[^()]{{0,200}}\(totalCPU:({_NUMBER})\)")


def split_origin(event: Event) -> tuple[str, int | None, str]:
    """The stage or operator that wrote the message, its partition, and the rest."""
    text = event.text
    if event.origin is not None:
        origin, _, partition = event.origin.rpartition(",")
        if not (partition.isdecimal() and len(partition) <= 5):
            origin, partition = event.origin, ""
    elif match := _ORIGIN.match(text):
        origin, partition, text = match[1], match[2], text[match.end() :]
    else:
        return "", None, text
    if "\n" in origin:
        origin = " ".join(origin.split())
    if origin.startswith("APT_") and " in " in origin:
        origin = origin.rpartition(" in ")[2]
    if not partition and (origin == "main_program" or origin.startswith("node_")):
        origin = ""
    return origin, int(partition) if partition else None, text


def _one_line(text: str) -> str:
    """A message may have been wrapped between any two words."""
    return " ".join(text.split()) if "\n" in text else text


def _pasted_severity(text: str) -> MessageSeverity | None:
    """A message that was pasted without its type."""
    if text.startswith("Fatal Error"):
        return "fatal"
    if facts := message_catalogue().identify("", text[:MAX_TEXT]):
        return facts.severity
    return "warning" if text.startswith("When checking operator") else None


class RunBuilder:
    def __init__(self, file: str, line: int) -> None:
        self.file = file
        self.line = line
        self.job = self.invocation = self.release = ""
        self.status: RunStatus = ""
        # Job control has logged the start, or the end.
        self.announced = self.closed = False
        # Its events cannot be told from another invocation's, so no figure from them can be trusted.
        self.mixed = False
        self.started = self.ended = Timestamp()
        self.times: tuple[float | None, float | None] = (None, None)
        self.config: NodeConfig | None = None
        self.environment: dict[str, str] | None = None
        self.parameters: dict[str, str] = {}
        self.score: RealScore | None = None
        self.ports: tuple[Port, ...] = ()
        self.counts: list[Count] = []
        self.own_counts: list[Count] = []
        self.timings: list[Timing] = []
        self.heap_growth: list[HeapGrowth] = []
        self.notes: dict[str, None] = {}
        self.messages = Messages()
        self._settings = Settings()
        self._operator_numbers: dict[tuple[str, int], int] = {}

    def add(self, event: Event, origin: str, partition: int | None, text: str) -> None:
        severity = SEVERITIES.get(event.type[:1]) if event.type else _pasted_severity(text)
        if severity:
            self.messages.add(severity, _full_id(event.id or ""), origin, partition, text, event.line)
        # A message handler may have demoted a conversion warning; it happened all the same.
        if "Implicit" in text and not (event.id and "-TOPK-" in event.id):
            self.messages.add_conversions(origin, text)
        if partition is not None:
            if not severity:
                self._add_player_report(origin, partition, _one_line(text))
        elif not origin and (read := _CONDUCTOR.get(text[:8].replace("\n", " "))):
            read(self, text, event)
        elif event.id == _CLOUD_PAK_NODES:
            self._read_config(text, event)

    def start(self, job: str, invocation: str, event: Event) -> None:
        self.job, self.invocation, self.announced, self.line = job, invocation, True, event.line
        self.started = timestamp(event.time)
        self._read_parameters(event.text, event)

    def finish(self, status: RunStatus, event: Event) -> None:
        self.status, self.ended = status, timestamp(event.time)

    def build(self, order: DateOrder) -> Run:
        secrets = self._settings.secrets
        if self.messages.ungrouped:
            extra = counted(self.messages.ungrouped, "further message")
            self.notes[f"Only the first {MAX_GROUPS:,} kinds of message are listed, which leaves out {extra}."] = None
        if self.mixed:
            self.counts, self.own_counts, self.timings, self.heap_growth, self.times = [], [], [], [], (None, None)
        started = order.settled(self.started)
        return Run(
            self.file, hide(self.job, secrets), self.invocation, self.line, started.moment, self.status, self.release,
            *self.times,
            elapsed=seconds_between(started, order.settled(self.ended)),
            possible_starts=started.readings,
            config=self.config,
            environment=None if self.environment is None else self._settings.cleaned(self.environment),
            parameters=self._settings.cleaned(self.parameters),
            score=self.score,
            counts=tuple(self.counts),
            own_counts=tuple(self.own_counts),
            ports=self.ports,
            timings=tuple(self.timings),
            heap_growth=tuple(self.heap_growth),
            conversions=tuple(self.messages.conversions),
            messages=self.messages.groups(secrets),
            notes=tuple(hide(note, secrets) for note in self.notes),
        )  # fmt: skip

    def _add_player_report(self, origin: str, partition: int, text: str) -> None:
        position = 0
        while count := _COUNT.match(text, position):
            self.counts.append(Count(origin, "in" if count[1] else "out", int(count[2]), partition, int(count[3])))
            position = count.end()
        if own := _OWN_COUNT.match(text):
            rows = sum(int(number) for number in own.groups() if number)
            self.own_counts.append(Count(origin, "in" if own["exported"] else "out", 0, partition, rows))
        elif text.startswith("Calling runLocally") and (number := re.search(r"\bop=(\d{1,9})", text)):
            self._operator_numbers[origin, partition] = int(number[1])
        elif text.startswith("Operator completed") and (cpu := _CPU.search(text.replace(" ", ""))):
            operator = self._operator_numbers.get((origin, partition))
            self.timings.append(Timing(origin, partition, float(cpu[2]), float(cpu[1]), operator))
        elif text.startswith("Operator completed") and "elapsed" in text:
            self.notes[_BROKEN_TIMES] = None
        elif text.startswith("Heap growth") and (size := re.search(r":\s+(\d{1,18})\s+byte", text)):
            self.heap_growth.append(HeapGrowth(origin, partition, int(size[1])))

    def _read_parameters(self, text: str, event: Event) -> None:
        found = _PARAMETER.findall(text.partition("\n")[2])
        pairs = ((name, _PARAMETER_NOTE.sub("", value.strip()).strip()) for name, value in found)
        self.parameters |= self._settings.public(pairs)

    def _read_environment(self, text: str, event: Event) -> None:
        pairs = [(name, value.strip()) for name, value in _VARIABLE.findall(text)]
        if pairs and not text.endswith(_CUT_SHORT):
            self.environment = self._settings.public(pairs)

    def _read_script(self, text: str, event: Event) -> None:
        self.ports = read_ports(text)

    def _read_release(self, text: str, event: Event) -> None:
        if release := re.search(r"DataStage[^\d\n]{0,60}(\d{1,3}\.\d{1,3})", text):
            self.release = release[1]

    def _read_config(self, text: str, event: Event) -> None:
        if looks_like_config(text):
            try:
                self.config = _moved(read_config(text, self.file), event.line + event.header.count("\n") - 2)
            except InputError as error:
                self.notes[f"The configuration file in the log could not be read: {error.cause}."] = None

    def _read_score(self, text: str, event: Event) -> None:
        score = read_score(text)
        # A stage may run a small step of its own beside the job's.
        if score and (self.score is None or len(score.operators) >= len(self.score.operators)):
            self.score = score
        if score and score.processes is None:
            self.notes["The score is cut short."] = None
        elif text.endswith(_CUT_SHORT):
            self.notes["This summary keeps only each message's first line: dsjob -logdetail prints the score."] = None

    def _read_step_status(self, text: str, event: Event) -> None:
        status = re.match(r"Step execution finished with status = (OK|FAILED)", _one_line(text))
        if status and not any(self.ended):
            self.status = "finished" if status[1] == "OK" and self.status != "aborted" else "aborted"

    def _read_times(self, text: str, event: Event) -> None:
        if times := _TIMES.match(_one_line(text)):
            self.times = (seconds(times[1]), seconds(times[2]))


# By their first eight characters, since only some formats have ids.
_CONDUCTOR: dict[str, Callable[[RunBuilder, str, Event], None]] = {
    "Job Para": RunBuilder._read_parameters,
    "Environm": RunBuilder._read_environment,
    "OSH scri": RunBuilder._read_script,
    "IBM Info": RunBuilder._read_release,
    "IBM WebS": RunBuilder._read_release,
    "IBM Data": RunBuilder._read_release,
    "Ascentia": RunBuilder._read_release,
    "APT conf": RunBuilder._read_config,
    "This ste": RunBuilder._read_score,
    "Step exe": RunBuilder._read_step_status,
    "Startup ": RunBuilder._read_times,
}


def _moved(config: NodeConfig, lines: int) -> NodeConfig:
    """With line numbers that count from the top of the log."""
    nodes = (
        replace(node, line=node.line + lines, resources=tuple(replace(r, line=r.line + lines) for r in node.resources))
        for node in config.nodes
    )
    return replace(config, nodes=tuple(nodes))


def _full_id(id_: str) -> str:
    """Release 7 wrote IIS-DSEE-TFOR-00074 as `TFOR 000074`."""
    return f"IIS-DSEE-{id_[:4]}-{id_[6:]}" if id_[4:5] == " " else id_
