"""Groups a run's warnings and errors as they stream by, in memory that does not grow with their number."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from dstune_tui.model.run import Conversion, MessageGroup, MessageSeverity
from dstune_tui.readers.catalogues.messages import message_catalogue
from dstune_tui.readers.logs.privacy import MAX_TEXT, without_data
from dstune_tui.readers.logs.wrapping import NO_DIGITS
from dstune_tui.support.regex import regex

MAX_GROUPS = 2000
MAX_CONVERSIONS = 20_000
_MOST_COLUMNS = 50
_MOST_REMEMBERED = 5000
_WITHHELD = "(The text is the job's own and may hold data, so it is not shown.)"
# Peek, user-written operators, and whatever a subprocess prints.
_OWN_WORDS = ("-TOPK-", "-USER-", "-USBP-")
_COLUMN = regex(r"""(?:[Ff]ield\s+["']|for\s+column\s+)([\w.$#]{0,127}[\w$#])""")
_CONVERSION = regex(
    r'binding (?P<side>input|output) interface field "(?P<source>[^"]{1,256})" to field "(?P<column>[^"]{1,256})": '
    r'Implicit conversion;? from source type "(?P<old>[^"]{1,256})" to result type "(?P<new>[^"]{1,256})"'
)


@dataclass(slots=True)
class _Group:
    text: str
    line: int
    count: int = 0
    partitions: set[int] = field(default_factory=set)
    columns: dict[str, None] = field(default_factory=dict)


class Messages:
    def __init__(self) -> None:
        self._groups: dict[tuple[MessageSeverity, str, str, str], _Group] = {}
        self._wordings: dict[str, str] = {}
        self.conversions: dict[Conversion, None] = {}
        self.ungrouped = 0

    def __bool__(self) -> bool:
        return bool(self._groups or self.conversions)

    def add(
        self, severity: MessageSeverity, id_: str, origin: str, partition: int | None, text: str, line: int
    ) -> None:
        # One id covers errors with quite different causes, and some formats have no ids.
        key = (severity, id_, origin, "" if id_ and severity == "warning" else self._wording(text))
        if (group := self._groups.get(key)) is None:
            # Errors have room of their own, so that no flood of warnings can hide them.
            if len(self._groups) >= MAX_GROUPS * (1 if severity == "warning" else 2):
                self.ungrouped += 1
                return
            group = self._groups[key] = _Group(text[: 8 * MAX_TEXT], line)
        group.count += 1
        if partition is not None:
            group.partitions.add(partition)
        if len(group.columns) < _MOST_COLUMNS and (column := _COLUMN.search(text, 0, 160)):
            group.columns[column[1]] = None

    def add_conversions(self, stage: str, text: str) -> None:
        for match in _CONVERSION.finditer(" ".join(text.split())):
            if len(self.conversions) < MAX_CONVERSIONS:
                found = (stage, match["source"], match["column"], match["old"], match["new"])
                self.conversions[Conversion(*found, "in" if match["side"] == "input" else "out")] = None

    def groups(self, secrets: Sequence[str]) -> tuple[MessageGroup, ...]:
        found = []
        for (severity, id_, origin, _), group in self._groups.items():
            facts = message_catalogue().identify(id_, group.text)
            private = facts is None and any(module in id_ for module in _OWN_WORDS)
            text = _WITHHELD if private else without_data(group.text, secrets)
            columns = () if private else tuple(group.columns)
            partitions = tuple(sorted(group.partitions))
            found.append(MessageGroup(severity, id_, origin, text, group.count, partitions, group.line, facts, columns))
        return tuple(found)

    def _wording(self, text: str) -> str:
        """The same for messages that differ only in their numbers and their data."""
        outline = text[:MAX_TEXT].translate(NO_DIGITS)
        if (wording := self._wordings.get(outline)) is None:
            if len(self._wordings) >= _MOST_REMEMBERED:
                self._wordings.clear()
            facts = message_catalogue().identify("", outline)
            wording = facts.name if facts and not facts.aftermath else without_data(outline, ())
            self._wordings[outline] = wording
        return wording
