"""Parses the XML of one job, resolving no entity and fetching nothing."""

import re

from lxml import etree

from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex

Element = etree._Element

# XML 1.1 allows references to control characters, and libxml2 does not. They become the export's own escapes.
_CONTROL = regex(r"&#(?:x0*([1-8BCEF]|1[0-9A-F])|0*([1-8]|1[124-9]|2\d|3[01]));", re.I)
_CAUSES = {
    "ERR_UNDECLARED_ENTITY": "it uses an XML entity, and entities are never resolved",
    "ERR_RESOURCE_LIMIT": "it nests deeper than 256 elements, or has a value larger than 10 MB",
    "ERR_TAG_NOT_FINISHED": "it is cut short",
    "ERR_TAG_NAME_MISMATCH": "a closing tag does not match the open one",
}


def parse_element(text: str, file: str, first_line: int) -> Element:
    """`text` starts at the element itself, so there is no place in it to declare an entity."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    text = _CONTROL.sub(_escape, text)
    try:
        return etree.fromstring(text, parser)
    except etree.XMLSyntaxError as error:
        # libxml2's own words quote the document, which may hold a secret.
        name = next(
            (name for name in _CAUSES if getattr(etree.ErrorTypes, name, None) == getattr(error, "code", 0)), ""
        )
        cause = _CAUSES.get(name, "its XML is not well-formed")
        raise InputError(file, f"is damaged: {cause}", first_line + max(error.lineno or 1, 1) - 1) from None


def line_of(element: Element, first_line: int) -> int:
    line: object = element.sourceline
    return first_line + line - 1 if isinstance(line, int) else first_line


def _escape(match: re.Match[str]) -> str:
    return f"\\({match[1] or format(int(match[2]), 'X')})"
