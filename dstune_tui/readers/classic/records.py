"""A job as its export stores it: a flat list of records, under the names that DSX gives their fields."""

import re

from msgspec import Struct

from dstune_tui.model.columns import Column
from dstune_tui.model.job import JobType, Place
from dstune_tui.readers.common.options import Option, StageOptions
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import Redactor

Fields = dict[str, str]

# Code that the compiler derives from the design. It is large, may be stale, and holds copies of secrets.
GENERATED = frozenset({"OrchestrateCode", "TrxGenCode", "TrxGenWarnings", "Schema"})
# What separates a parameter set's value files, and the items of one.
FILE_MARK, ITEM_MARK = "\ufffd", "\ufffc"
# A canvas's lists, with a slot for each link.
LINK_MODE_FIELDS = ("LinkSourcePinIDs", "SourceStageRuntimeExecutionModes", "TargetStageRuntimeExecutionModes")

_PARALLEL_STAGE = regex(rb'[">]Px[A-Z]|PX["<]|TrxGenCode|RTColumnProp')
_CODE_POINT = regex(r"\\\(([0-9A-Fa-f]{1,5})\)")


class Record(Struct, gc=False):
    """A job's root, a canvas, a stage, one end of a link (a pin), or an annotation."""

    id: str
    type: str
    fields: Fields
    line: int = 0
    properties: Fields = {}
    # The engine's items in the MetaBag.
    meta: Fields = {}
    columns: list[Column] = []
    # Parameters, stage variables and their like.
    collections: dict[str, list[Fields]] = {}

    @property
    def name(self) -> str:
        return self.fields.get("Name", "")

    def ids(self, field: str) -> list[str]:
        """The records that a field lists."""
        return self.fields.get(field, "").replace("|", " ").split()

    def options(self, hide: Redactor) -> StageOptions:
        """A Connector has none, since its settings are all in one document."""
        given = self.properties
        if not given or "ConnectorName" in given or "XMLProperties" in given:
            return StageOptions({}, hide)
        return StageOptions({name: nested_items(value, name) for name, value in given.items()}, hide)

    def items(self, collection: str) -> list[Fields]:
        return self.collections.get(collection, [])


class Origin(Struct, frozen=True):
    """Where a job was found."""

    name: str
    type: JobType
    file: str
    line: int = 0
    release: str = ""

    def place(self, record: Record) -> Place | None:
        return Place(self.file, self.name, record.line, record.id) if record.id else None


def nested_items(value: str, name: str = "") -> list[Option]:
    """The tree that control characters encode in a property. A plain value is a list of one."""
    if not value.startswith("\2"):
        return [Option(name, value.strip())] if value.strip() else []
    levels: list[list[Option]] = [[]]
    for piece in value.split("\1")[1:]:
        entry = piece.lstrip("\3")
        # No stage nests its options deeper than three.
        del levels[min(max(len(piece) - len(entry), 1), 4) :]
        item_name, _, rest = entry.partition("\2")
        item_value, _, flag = rest.partition("\2")
        levels.append([])
        levels[-2].append(Option(item_name, item_value.strip(), levels[-1], flag == "1"))
    return levels[0]


def first_value(value: str) -> str:
    """The value of a property that some releases store plainly and others as a list."""
    return next((item.value for item in nested_items(value) if item.value), "")


def job_type(code: str, design: bytes) -> JobType:
    """A container may not give its type; then the types of its stages do."""
    if not code and _PARALLEL_STAGE.search(design):
        return "parallel"
    return "parallel" if code == "3" else "sequence" if code == "2" else "server"


def mark_value_files(text: str, escape: str) -> str:
    """Turns a parameter set's separators into marks. `escape` is a pattern for all that a backslash starts."""
    return re.sub(escape, lambda match: {"\\V": FILE_MARK, "\\S": ITEM_MARK}.get(match[0], match[0]), text)


def expand_code_points(text: str) -> str:
    return _CODE_POINT.sub(_character, text) if "\\(" in text else text


def _character(match: re.Match[str]) -> str:
    code = int(match[1], 16)
    return "\ufffd" if code == 0 or 0xD800 <= code < 0xE000 else chr(code)


def unescape(text: str) -> str:
    if "\\" not in text:
        return text
    # NUL, which no decoded text holds, stands for a backslash so that it cannot start another escape.
    text = text.replace("\\\\", "\0").replace('\\"', '"')
    if "\\(" in text:
        text = expand_code_points(text.replace("\\(2)", "\2").replace("\\(3)", "\3").replace("\\(1)", "\1"))
    return text.replace("\0", "\\")
