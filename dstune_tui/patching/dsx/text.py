"""A DSX section as a tree that prints back exactly as it was read, but for what is changed in it.

The text is the file's bytes taken one to a character, so it suits any code page. Only ASCII is added to it.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from dstune_tui.patching.changes import Unwritable
from dstune_tui.readers.classic.records import unescape
from dstune_tui.support.regex import regex

_FENCE = "=+=+=+="
_STEP = "   "
_ENTRY = regex(
    r"(?P<indent>[ \t]*+)(?P<key>\w*+)[ \t]*+"
    r"(?:=\+=\+=\+=[ \t]*+(?P<end>\r\n|\r|\n)(?P<block>.*?)(?:\r\n|\r|\n)??(?<=[\r\n])[ \t]*+=\+=\+=\+=[ \t]*+"
    r"|(?P<rest>[^\r\n]*+))(?P<last>\r\n|\r|\n|\Z)",
    re.DOTALL,
)
_LINE_END = regex(r"\r\n|\r|\n")
# The fields that stand ahead of each collection, where a record has them.
_PROPERTIES_AFTER = ("Partner", "LinkType", "RoutineTransforms", "ConditionNotMet", "LookupFail", "StageType")
_COLLECTIONS = {
    "Properties": ("CCustomProperty", (*_PROPERTIES_AFTER, "AllowColumnMapping")),
    "MetaBag": ("CMetaProperty", (*_PROPERTIES_AFTER, "OutputPins", "AllowColumnMapping", "Properties", "Columns")),
    "Parameters": ("CParameters", ("Container", "FullDescription", "JobVersion", "ControlAfterSubr")),
}


def escaped(text: str) -> str:
    """As a multi-line value has it. A one-line value escapes its quotes too."""
    if not text.isascii():
        raise Unwritable("it would write text that is not ASCII, whose form depends on the code page")
    return re.sub(r"[\0-\x09\x0b-\x1f]", lambda match: f"\\({ord(match[0]):X})", text.replace("\\", "\\\\"))


@dataclass(eq=False)
class Field:
    key: str
    text: str

    @property
    def raw(self) -> str:
        """The value as a multi-line value spells it, with its own line ends."""
        match = self._match()
        if match["block"] is not None:
            return match["block"]
        return re.sub(r"\\.", lambda pair: pair[0].replace('\\"', '"'), match["rest"].strip()[1:-1])

    @raw.setter
    def raw(self, raw: str) -> None:
        match = self._match()
        start, end = f"{match['indent']}{self.key} ", match["end"] or match["last"]
        if match["block"] is not None or _LINE_END.search(raw):
            self.text = f"{start}{_FENCE}{end}{raw}{end}{_FENCE}{match['last']}"
        else:
            self.text = start + '"' + raw.replace('"', '\\"') + '"' + end

    @property
    def value(self) -> str:
        return unescape(_LINE_END.sub("\n", self.raw))

    @property
    def line_end(self) -> str:
        return self._match()["last"]

    def _match(self) -> re.Match[str]:
        match = _ENTRY.match(self.text)
        assert match
        return match


@dataclass(eq=False)
class Block:
    """From BEGIN to END: the section, a record or a subrecord. A collection is a field and the blocks after it."""

    begin: str
    parts: list["Field | Block"] = field(default_factory=list)
    end: str = ""

    @property
    def text(self) -> str:
        return "".join((self.begin, *(part.text for part in self.parts), self.end))

    @property
    def blocks(self) -> list["Block"]:
        return [part for part in self.parts if isinstance(part, Block)]

    @property
    def fields(self) -> list[Field]:
        return [part for part in self.parts if isinstance(part, Field) and part.key]

    def find(self, key: str) -> Field | None:
        return next((part for part in self.parts if isinstance(part, Field) and part.key == key), None)

    def get(self, key: str) -> str:
        found = self.find(key)
        return found.value if found else ""

    def set(self, key: str, value: str, after: tuple[str, ...] = ()) -> None:
        """A new field follows the last of `after` that the block has, or else all its fields."""
        found = self.find(key)
        if found is None:
            found = Field(key, f'{self._indent}{key} ""{self._line_end}')
            self.parts.insert(self._end_of(after), found)
        elif found.value == value:
            return
        found.raw = escaped(value)

    def remove(self, *keys: str) -> None:
        for key in keys:
            if found := self.find(key):
                del self.parts[self.parts.index(found) : self._end_of((key,))]

    def items(self, collection: str) -> list["Block"]:
        found = self.find(collection)
        following = self.parts[self.parts.index(found) + 1 : self._end_of((collection,))] if found else []
        return [part for part in following if isinstance(part, Block)]

    def item(self, collection: str, name: str) -> "Block | None":
        return next((item for item in self.items(collection) if item.get("Name") == name), None)

    def add_item(self, collection: str, fields: Mapping[str, str]) -> "Block":
        if not self.find(collection):
            self.set(collection, *_COLLECTIONS[collection])
        begin, end = (f"{self._indent}{word} DSSUBRECORD{self._line_end}" for word in ("BEGIN", "END"))
        item = Block(begin, [], end)
        for key, value in fields.items():
            item.set(key, value)
        self.parts.insert(self._end_of((collection,)), item)
        return item

    def remove_items(self, collection: str, *names: str) -> None:
        unwanted = [item for item in self.items(collection) if item.get("Name") in names]
        self.parts = [part for part in self.parts if part not in unwanted]
        if unwanted and not self.items(collection):
            self.remove(collection)

    def setting(self, collection: str, name: str) -> str:
        """The value of a property, or of an item in the MetaBag."""
        item = self.item(collection, name)
        return item.get("Value") if item else ""

    def set_setting(self, collection: str, name: str, value: str) -> None:
        owner = {"Owner": "APT"} if collection == "MetaBag" else {}
        (self.item(collection, name) or self.add_item(collection, owner | {"Name": name})).set("Value", value)

    @property
    def _indent(self) -> str:
        sample = self.fields[0].text if self.fields else _STEP + self.begin
        return sample[: len(sample) - len(sample.lstrip(" \t"))]

    @property
    def _line_end(self) -> str:
        return self.begin[len(self.begin.rstrip("\r\n")) :]

    def _end_of(self, keys: tuple[str, ...]) -> int:
        """The place just after the last of these fields, and after its subrecords."""
        places = [at for at, part in enumerate(self.parts) if isinstance(part, Field) and part.key in keys]
        if not places:
            return len(self.parts)
        later = (at for at in range(places[-1] + 1, len(self.parts)) if _is_field(self.parts[at]))
        return next(later, len(self.parts))


def _is_field(part: Field | Block) -> bool:
    return isinstance(part, Field) and bool(part.key)


def parse_section(text: str) -> Block:
    """Of a section that the reader has accepted, so its markers pair up."""
    top = Block("")
    opened = [top]
    for match in _entries(text):
        if match["key"] == "BEGIN":
            opened[-1].parts.append(block := Block(match[0]))
            opened.append(block)
        elif match["key"] == "END" and len(opened) > 1:
            opened.pop().end = match[0]
        else:
            opened[-1].parts.append(Field(match["key"], match[0]))
    return top.blocks[0]


def _entries(text: str) -> Iterator[re.Match[str]]:
    return (match for match in _ENTRY.finditer(text) if match[0])
