"""Parses one section of a DSX export into records.

Most lines of an export are of no use here. The text is split at its markers and regular expressions pick the wanted
lines, so that no loop visits each line.
"""

import re
from collections.abc import Iterator
from itertools import cycle, pairwise

from dstune_tui.readers.classic.columns import add_column, column
from dstune_tui.readers.classic.records import GENERATED, Fields, Record, mark_value_files, unescape
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex

_FENCE = regex(r"=\+=\+=\+=[ \t]*+(?:\n|\Z)")
_KEY = regex(r"[ \t]*+[A-Za-z]\w*+[ \t]++")
_BEGIN, _END = "BEGIN DSRECORD\n", "END DSRECORD\n"
# What follows both the BEGIN and the END of a subrecord.
_ITEM_MARKER = " DSSUBRECORD\n"
_PADDED_MARKER = regex(r"(?<=RECORD)[ \t]++(?=\n)")
_MARKER_LINE = regex(r"^[ \t]*+(?:BEGIN|END) DS(?:SUB)?RECORD[ \t]*+$", re.MULTILINE)
_FIELD = regex(r'\n[ \t]*+([A-Za-z0-9_]++)[ \t]++"(.*)"')
# Every link and every Connector repeats these, and nothing reads them.
_BOILERPLATE = (
    "Variant|SupportedVariants|RejectFrom|DiskWriteInc|BufFreeRun|QueueUpperSize|Trace[A-Z]"
    r'|Reject(?:Threshold|Number|UsesPercentage)"\s++Value "(?:0|false)"'
)
_NAME_AND_VALUE = rf'Name "(?!{_BOILERPLATE})(.*)"(?:\s++Value "(.*)")?'
_PROPERTY = regex(_NAME_AND_VALUE, re.ASCII)
_META = regex(rf'Owner "APT"\s++{_NAME_AND_VALUE}', re.ASCII)
# Columns are half of an export. This reads in one step the fields that DataStage writes first, in its order.
_USUAL_COLUMN = regex(
    r' *+Name "([^"\\]*+)"\n(?: *+Description .*+\n++)?+'
    r' *+SqlType "(-?\d++)"\n *+Precision "(\d{1,18}+)"\n *+Scale "(\d{1,18}+)"\n'
    r' *+Nullable "([01])"\n *+KeyPosition "([01])"\n *+DisplaySize "\d*+"\n(?: *+Derivation "(.*)")?',
    re.ASCII,
)
_FORMAT = ' APTFieldProp "'
_EXTENDED = 'ExtendedPrecision "1"'
# A block is replaced by a quoted value: this escape, which no export writes, then its number.
_BLOCK = "\\\0"


def read_records(text: str, file: str, first_line: int) -> list[Record]:
    try:
        return _Parser(file, first_line).records(text)
    except InputError:
        # Looking for spaces after the markers costs a pass, and only an editor leaves them.
        return _Parser(file, first_line).records(_PADDED_MARKER.sub("", text))


def _fences(text: str) -> Iterator[re.Match[str]]:
    place = 0
    # Finding one character is many times quicker than a search.
    while (place := text.find("+", place + 1)) > 0:
        if fence := _FENCE.match(text, place - 1):
            yield fence
            place = fence.end()


def _lines_in_turn(pieces: list[str]) -> int:
    """How many lines of a record pass before a subrecord's BEGIN or END comes out of turn."""
    lines = -1
    for piece, word in zip(pieces, cycle(("BEGIN", "END"))):
        lines += piece.count("\n") + 1
        if not piece.endswith(word):
            break
    return lines


class _Parser:
    def __init__(self, file: str, first_line: int) -> None:
        self.file = file
        self.first_line = first_line
        self.blocks: list[str] = []

    def records(self, text: str) -> list[Record]:
        *bodies, rest = self._without_blocks(text).split(_END)
        records = []
        line = self.first_line
        for body in bodies:
            start = body.find(_BEGIN)
            if start < 0:
                raise self._damage("a record has no BEGIN DSRECORD", line + body.count("\n", 0, body.rfind("OLEType")))
            records.append(self._record(body[start + len(_BEGIN) - 1 :], line + body.count("\n", 0, start)))
            line += body.count("\n") + 1
        if (start := rest.find("BEGIN DSRECORD")) >= 0:
            raise self._damage("the record that starts here has no END DSRECORD", line + rest.count("\n", 0, start))
        return records

    def _without_blocks(self, text: str) -> str:
        """Each multi-line value gives way to a one-line stand-in, and blank lines that keep the count."""
        kept: list[str] = []
        copied = 0
        opening: re.Match[str] | None = None
        for fence in _fences(text):
            ahead = text[text.rfind("\n", 0, fence.start()) + 1 : fence.start()]
            if not ahead.strip():
                if opening is None:
                    raise self._damage_at("a multi-line value ends here, but its start is missing", text, fence)
                block = text[opening.end() : fence.start() - len(ahead)]
                kept += text[copied : opening.start()], f'"{_BLOCK}{len(self.blocks)}"', "\n" * (block.count("\n") + 2)
                self.blocks.append(block[:-1])
                copied, opening = fence.end(), None
            elif _KEY.fullmatch(ahead):
                if opening:
                    break
                opening = fence
        if opening:
            raise self._damage_at("the multi-line value that starts here has no closing =+=+=+=", text, opening)
        return "".join([*kept, text[copied:]])

    def _record(self, body: str, line: int) -> Record:
        record = Record("", "", {}, line)
        pieces = body.split(_ITEM_MARKER)
        own = self._without_collections(record, pieces) if len(pieces) > 1 else body
        if "RECORD" in own and _MARKER_LINE.search(own):
            raise self._damage("the record that starts here has no END DSRECORD", line)
        pairs = _FIELD.findall(own)
        record.fields = fields = self._unescaped(pairs, own)
        record.id, record.type = fields.get("Identifier", ""), fields.get("OLEType", "")
        if not record.id or not record.type:
            raise self._damage("the record that starts here has no Identifier or no OLEType", line)
        if "ParamValues" in fields:
            escaped = self._value(dict(pairs)["ParamValues"])
            fields["ParamValues"] = unescape(mark_value_files(escaped, r"\\."))
        return record

    def _without_collections(self, record: Record, pieces: list[str]) -> str:
        """Subrecords alternate with what lies between them: the record's own fields, or only the next BEGIN."""
        last = len(pieces) - 1
        starts = [0, *[place for place in range(2, last, 2) if '"' in pieces[place]], last]
        own = []
        for start, end in pairwise(starts):
            # A run of subrecords belongs to the field just ahead of it.
            fields = pieces[start].rsplit('"', 2)[0]
            if not (pieces[start].endswith("BEGIN") and pieces[end - 1].endswith("END")) or (end - start) % 2:
                raise self._damage("the subrecords here lack a BEGIN or an END", record.line + _lines_in_turn(pieces))
            self._add_collection(record, fields[fields.rfind("\n") + 1 :].strip(), pieces[start + 1 : end : 2])
            own.append(fields)
        return "\n".join([*own, pieces[last]])

    def _add_collection(self, record: Record, name: str, items: list[str]) -> None:
        if name == "Columns":
            self._add_columns(record, items)
        elif name == "Properties":
            for key, value in _PROPERTY.findall("".join(items)):
                plain = unescape(self._value(value)) if "\\" in value else value
                record.properties[key.replace("\\\\", "\\")] = plain
        elif name == "MetaBag":
            text = "".join(items)
            record.meta |= self._unescaped(_META.findall(text), text)
        else:
            record.collections.setdefault(name, []).extend(map(self._item, items))

    def _add_columns(self, record: Record, items: list[str]) -> None:
        for item in items:
            usual = _USUAL_COLUMN.match(item)
            layout = item.partition(_FORMAT)[2].partition('"\n')[0]
            if not usual or "KeyExpression" in item or "#" in layout or (not usual[7] and " Derivation" in item):
                add_column(record, self._item(item))
                continue
            name, code, length, scale, nullable, key, derivation = usual.groups("")
            if "\\" in derivation or "\\" in layout:
                derivation, layout = unescape(self._value(derivation)), unescape(self._value(layout))
            flags = nullable == "1", key == "1", _EXTENDED in item
            record.columns.append(column(name, code, int(length), int(scale), *flags, derivation, "", layout))

    def _item(self, text: str) -> Fields:
        return self._unescaped(_FIELD.findall("\n" + text), text)

    def _unescaped(self, pairs: list[tuple[str, str]], text: str) -> Fields:
        """`text` is where the pairs were found."""
        fields = dict(pairs)
        if "\\" in text:
            for key, value in pairs:
                if "\\" in value:
                    fields[key] = "" if key in GENERATED else unescape(self._value(value))
        return fields

    def _value(self, quoted: str) -> str:
        return self.blocks[int(quoted[2:])] if quoted.startswith(_BLOCK) else quoted

    def _damage(self, cause: str, line: int) -> InputError:
        return InputError(self.file, f"is damaged: {cause}", line)

    def _damage_at(self, cause: str, text: str, match: re.Match[str]) -> InputError:
        return self._damage(cause, self.first_line + text.count("\n", 0, match.start()))
