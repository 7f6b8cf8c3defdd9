"""Splits a log into events, whatever envelope it was printed in, a block at a time."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from dstune_tui.readers.logs.wrapping import unwrapped, wrap_width
from dstune_tui.support.regex import regex

BLOCK = 2**21
# Characters. The OSH script of a large job is the longest real event; the rest of a longer one is passed over.
MAX_EVENT = 2**23
_LONGEST_HEADER = 2**12


class Event(NamedTuple):
    line: int
    # All that stands before the text.
    header: str
    # Director's event id.
    number: str | None
    time: str | None
    # As the envelope spells it: Warning, WARNING, W.
    type: str | None
    id: str | None
    invocation: str | None
    # Set where the envelope holds it; otherwise it starts the text.
    origin: str | None
    text: str


def _envelope(header: str) -> str:
    """A header at the start of a line. Scripts often append a report to a log, so that starts an event too."""
    absent = "".join(f"(?P<{field}>(?!))?" for field in Event._fields[2:-1] if f"<{field}>" not in header)
    return rf"(?x)\n[ \t]*+(?:{header}|(?:\*+[ \t]+)?(?=STATUS\ REPORT\ FOR\ JOB:)){absent}"


# IIS-DSEE-TFOR-00074; release 7's TFOR 000074; a Cloud Pak connector's CDICO9999E.
_ID = r"(?P<id>[A-Z]{3}-[A-Z0-9-]{4,40}|[A-Z]{4}\ \d{6}|[A-Z]{4,6}\d{4,6}[A-Z]?)"
_ORIGIN = r"(?:[^<\n]{0,64}?\n?(?<=\s)<(?P<origin>[^<>]{1,2000})>)?"
_ENVELOPES = (
    # Director's detail print, a copy of its Event Detail window, and dsjob -logdetail.
    _envelope(r"""
        (?:Item\ \#[ \t]*:[ \t]*\d+\s{1,64} | (?:Project:.*\s{1,64})? Job\ [Nn]ame:.*\s{1,64})?
        Event\ (?:I[Dd]|\#)[ \t]*:[ \t]*(?P<number>\d{1,18})
        (?:\s{1,64}+(?:
            Time(?:stamp)?[ \t]*:(?P<time>.*) | (?:Event\ [Tt]|T)ype[ \t]*:[ \t]*(?P<type>\w*)
          | User(?:\ Name)?[ \t]*:.*
          | Message\ I[Dd][ \t]*:[ \t]*(?P<id>[\w-]*) | Invocation\ I[Dd][ \t]*:[ \t]*(?P<invocation>\S*)
        )){0,8}
        (?:\s{1,64}Message[ \t]*:(?:[ \t]*+\n(?![ \t]*+Event\ I|[ \t]*+Item\ \#))?)?"""),
    # dsjob -logsum.
    _envelope(r"""
        (?P<number>\d{1,18})[ \t]+(?P<type>STARTED|INFO|WARNING|FATAL|RESET|BATCH|REJECT)[ \t]+
        (?P<time>\w{3}\ \w{3}\ [ \d]?\d\ [\d:]{8}\ \d{4})"""),
    # The engine's own output, which Cloud Pak keeps as its log.
    _envelope(rf"""
        \#\#(?P<type>[IWEF])(?:\ ?{_ID}|(?=[ \t]))[ \t]*+
        (?P<time>(?:[\d-]{{10}}\ )?\d\d:\d\d:\d\d)?(?:\(\d+\))?{_ORIGIN}"""),
    # Copied from Cloud Pak's log viewer.
    _envelope(rf"""
        (?P<time>\d[\d/:.,TZ -]{{6,32}}(?:[AP]M[ \t])?)?\t?
        (?P<type>INFO|WARNING|ERROR|FATAL)[ \t]+{_ID}{_ORIGIN}"""),
    # Director's summary print.
    _envelope(r"""
        Occurred:(?P<time>.{1,80}?)Type:[ \t]*(?P<type>\w+)\s{1,64}Event:"""),
)
# Messages or a score, pasted with no envelope.
_BARE = _envelope(r"""
    <(?P<origin>[^<>\n]{1,2000},\d{1,5} | [\w.$() ]{1,512})>(?=[ \t]+[A-Z])
  | (?=(?:main_program|node_\w{1,64}):\ | [\w.$()]{1,256}(?:,\d{1,5}:\ |:\ When\ checking)
      | This\ step\ has\ | Step\ execution\ finished | Startup\ time, | (?:Starting|Finished)\ [Jj]ob\ )
    # These messages are known to be whole, so the next line starts another.
  | (?:(?<=\ records\.\n) | (?<=\ rejected\.\n) | (?<==\ OK\.\n) | (?<==\ FAILED\.\n))(?=\S)(?!(?:In|Out)put\ )
""")
_FIELDS = ("number", "time", "type", "id", "invocation", "origin")


_COLOUR = regex(r"\x1b\[[\d;]{0,32}m")


def undecorated(text: str) -> str:
    """Without what a CI console or a web page adds to a log that is copied from it."""
    return (_COLOUR.sub("", text) if "\x1b" in text else text).replace("\xa0", " ")


def read_events(stream: TextIO) -> Iterator[Event]:
    """The events in order. Text above the first comes as an event on line 0."""
    text = "\n" + undecorated(stream.read(BLOCK))
    envelope = _first_envelope(text)
    first = envelope.search(text)
    width = wrap_width(text[first.start() if first else 0 :], envelope)

    def event(body: str) -> Event:
        if width and header[0] and "\n" in (header[0][1:] + body).rstrip():
            whole = unwrapped(header[0] + body, width)
            if joined := envelope.match(whole):
                return Event._make((line, *joined.group(0, *_FIELDS), whole[joined.end() :].strip()))
        return Event._make((line, *header, (unwrapped(body, width) if width and not line else body).strip()))

    # `text` starts with the open event, the one whose end has not been seen.
    header: tuple[str | None, ...] = ("", *[None] * 6)
    line = lines_passed = 0
    opened = False
    while True:
        start = body = 0
        for match in envelope.finditer(text):
            if match.start() or not opened:
                yield event(text[body : match.start()])
                line += text.count("\n", start, match.start()) + lines_passed + (not opened)
                lines_passed, opened = 0, True
            start, body = match.span()
            header = match.group(0, *_FIELDS)
        if not (block := stream.read(BLOCK)):
            yield event(text[body:])
            return
        text = text[start:]
        if len(text) > MAX_EVENT + _LONGEST_HEADER:
            lines_passed += text.count("\n", MAX_EVENT, -_LONGEST_HEADER)
            text = text[:MAX_EVENT] + text[-_LONGEST_HEADER:]
        text = undecorated(text + block)


def _first_envelope(text: str) -> re.Pattern[str]:
    """A message may quote another envelope, so the earliest header decides."""
    found = []
    for rank, envelope in enumerate(_ENVELOPES):
        headers = (match for match in re.finditer(envelope, text) if match["type"] or match["number"])
        if first := next(headers, None):
            found.append((first.start(), rank))
    return re.compile(_ENVELOPES[min(found)[1]] if found else _BARE)
