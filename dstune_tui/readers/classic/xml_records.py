"""Parses one section of an XML export into records."""

from dstune_tui.readers.classic.columns import add_column
from dstune_tui.readers.classic.records import GENERATED, Fields, Record, expand_code_points, mark_value_files
from dstune_tui.readers.classic.xml_parsing import Element, line_of, parse_element
from dstune_tui.support.regex import regex

_LINE_BREAK = regex(r"(?<!\s)\s*\n\s*")


def read_records(text: str, file: str, first_line: int) -> list[Record]:
    section = parse_element(text, file, first_line)
    return [_record(element, first_line) for element in section.iterchildren("Record")]


def _record(element: Element, first_line: int) -> Record:
    # DSX starts each record type with a C.
    kind = "C" + element.get("Type", "")
    record = Record(element.get("Identifier", ""), kind, _fields(element), line_of(element, first_line))
    if "ParamValues" in record.fields:
        record.fields["ParamValues"] = mark_value_files(record.fields["ParamValues"], r"\\[VS]")
    for collection in element.iterchildren("Collection"):
        name = collection.get("Name", "")
        items = [_fields(item) for item in collection.iterchildren("SubRecord")]
        if name == "Columns":
            for item in items:
                add_column(record, item)
        elif name == "Properties":
            record.properties |= _named_values(items)
        elif name == "MetaBag":
            record.meta |= _named_values([item for item in items if item.get("Owner") == "APT"])
        else:
            record.collections.setdefault(name, []).extend(items)
    return record


def _named_values(items: list[Fields]) -> Fields:
    return {name: item.get("Value", "") for item in items if (name := item.get("Name", "")) not in GENERATED}


def _fields(element: Element) -> Fields:
    fields = {}
    for child in element.iterchildren("Property"):
        # The export writes a space at either edge as an escape, so bare space there comes from re-indenting the file.
        text = (child.text or "").strip()
        if "\n" in text and not child.get("PreFormatted") and "<Properties" not in text:
            text = _LINE_BREAK.sub(" ", text)
        fields[child.get("Name", "")] = expand_code_points(text)
    return fields
