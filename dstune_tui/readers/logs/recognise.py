"""Tells a log, a report or a score from other files."""

import re

from dstune_tui.readers.catalogues.messages import message_catalogue
from dstune_tui.readers.logs.events import undecorated
from dstune_tui.support.regex import regex

_MOST_PASTED = 20
# Characters. A longer text that holds a message's words is a document that quotes it.
_LONGEST_MESSAGE = 4000
_SIGNS = regex(
    r"""^[ \t]{0,16}(?:
        DataStage\ Report\ -\ \w+\ Log
      | Item\ \#[ \t]*:[ \t]*\d
      | Event\ (?:I[Dd]|\#)[ \t]*:[ \t]*\d
      | \d{1,9}[ \t]+(?:STARTED|INFO|WARNING|FATAL|RESET|BATCH|REJECT)[ \t]+\w{3}\ \w{3}\ [ \d]?\d\ \d\d:
      | \#\#[IWEF]\ ?(?:[A-Z]{3}-[A-Z]+-|[A-Z]{4}\ \d)
      | (?:[\d/:.,TZ -]{8,32}(?:[AP]M\ )?)?(?:INFO|WARNING|ERROR|FATAL)[ \t]+IIS-[A-Z]+-
      | Occurred:.{1,80}Type:
      | (?:main_program|[\w.$()]{1,256},\d{1,5}):\ (?:Input\ \d|Output\ \d|Fatal\ Error|Startup\ time)
      | [\w.$()]{1,256}:\ When\ checking\ operator:
      | <[^<>\n]{1,2000},\d{1,5}>[ \t]+[A-Z][a-z]
      | <[\w.$() ]{1,512}>[ \t]+(?:When\ checking\ operator|Fatal\ Error|This\ step\ has)
      | [*\ ]{0,200}STATUS\ REPORT\ FOR\ JOB:
      | (?:main_program:\ )?This\ step\ has\ (?:\d+|no)\ data\ ?sets?
      | (?:ds\d+:\s{0,8}\{\s{0,8})?op\d+\[\d+p\]\s{0,8}\{?\((?:sequential|parallel)\b
    )""",
    re.MULTILINE | re.VERBOSE,
)
# Cloud Pak's API returns a log as a list of lines in JSON, and its Python SDK prints that list.
LISTED_LOG = regex(r"""\A[^#\[{]{0,200}(?P<start>[\[{])[^#]{0,400}["']\#\#[IWEF] ?[A-Z]{3}-""")
_LABEL = r"[^\n:：]{1,40}[:：][ \t]*+"
# An event's header, where the label of its time is not the English one.
_TRANSLATED = regex(
    rf"""^{_LABEL}\d{{1,18}}[ \t]*\n
    [ \t]*+(?!Time(?:stamp)?[ \t]*:)(?P<label>{_LABEL})[^\n:：]{{6,32}}\d:\d\d:\d\d.{{0,16}}\n
    {_LABEL}\S{{1,20}}(?:\ \S{{1,20}})?[ \t]*\n{_LABEL}""",
    re.MULTILINE | re.VERBOSE,
)
_DATASTAGE_WORDS = regex(r"\bIIS-[A-Z]+-|DataStage|main_program")
_RUN_TOGETHER = regex(r"Event I[Dd] ?: ?\d+ +Time|##[IWEF] [A-Z]{3}-[A-Z]+-")
_FROM_A_PLAYER = regex(r"^[ \t]{0,16}(?:main_program|[\w.$()]{1,256},\d{1,5}): (.{1,400})", re.MULTILINE)
XML_REPORT = regex(r"<Job\s[^<>]{0,4000}\b(?:WaveNo|ElapsedSecs|StartDateTime)\s*=")


def looks_like_log(head: str) -> bool:
    head = undecorated(head).replace("\r\n", "\n").replace("\r", "\n")
    if _SIGNS.search(head) or XML_REPORT.search(head) or LISTED_LOG.match(head) or translated_label(head):
        return True
    pasted = _FROM_A_PLAYER.findall(head)[:_MOST_PASTED]
    return any(message_catalogue().identify("", text) for text in pasted)


def looks_like_message(text: str) -> bool:
    """A known message with nothing around it. Too weak a sign for a file that was only found in a folder."""
    return len(text) <= _LONGEST_MESSAGE and message_catalogue().identify("", undecorated(text)) is not None


def translated_label(head: str) -> re.Match[str] | None:
    """The first event of a log whose labels are in another language."""
    return _TRANSLATED.search(head, 0, 2**16) if _DATASTAGE_WORDS.search(head, 0, 2**16) else None


def has_lost_line_breaks(head: str) -> bool:
    """As when a log is pasted through a spreadsheet's cell or an unquoted shell variable."""
    return head.strip().count("\n") < 3 and any(len(_RUN_TOGETHER.findall(line)) > 1 for line in head.split("\n"))
