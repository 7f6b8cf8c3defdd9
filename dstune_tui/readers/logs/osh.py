"""Which link each port is, from the OSH script that a log may echo. Nothing else in the script is kept."""

import re

from dstune_tui.model.run import Port
from dstune_tui.support.regex import regex

_PART = regex(
    r"""\[ident\('(?P<stage>[^'\n]{1,512})'\)
      | ^[ \t]*+(?P<port>\d{1,4})(?P<direction>[<>])
      | '(?P<source>[^':\n]{1,512}):(?P<link>[^':\n]{1,512})\.v'""",
    re.VERBOSE | re.MULTILINE,
)
_LINK_OPERATORS = ("_Sort", "_Part")


def read_ports(script: str) -> tuple[Port, ...]:
    ports = []
    stage = ""
    opened = None
    for part in _PART.finditer(script):
        if part["stage"]:
            stage, opened = part["stage"], None
        elif part["port"]:
            opened = part
        elif opened:
            inward = opened["direction"] == "<"
            ports.append(Port(stage, "in" if inward else "out", int(opened["port"]), part["link"], part["source"]))
            opened = None
    # A link's partitioner and sort are operators named Stage.Link_Part and Stage.Link_Sort, and so is their output.
    on_links = {
        port.stage: port.link
        for port in ports
        if port.direction == "out" and port.stage.endswith(_LINK_OPERATORS) and port.stage.endswith(f".{port.link}")
    }
    renamed = {link: link.rpartition("_")[0] for link in on_links.values()}
    return tuple(
        Port(port.stage, port.direction, port.port, renamed.get(port.link, port.link), port.source)
        for port in ports
        if port.stage not in on_links
    )
