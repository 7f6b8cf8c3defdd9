"""Takes the row values out of a logged message.

Messages quote rows in many ways, and sometimes not at all, so a word stays only if it is known to be no value: an
ordinary word of such messages, an error code, a path, a measurement, or the name of a stage, a column or a table.
"""

import re
from collections.abc import Container
from itertools import groupby

from dstune_tui.support.regex import regex
from dstune_tui.support.secrets.names import HIDDEN
from dstune_tui.support.secrets.redactor import redact, redact_command

REMOVED = "…"

_NAMED = "field|column|component|link|stage|operator|table|constraint|index|job|routine|function|relation"
_NAMING_WORDS = (
    f"{_NAMED}|type|file|dataset|data.set|port|format|(?:in|out)put.of|node|parameter|variable|directory|library"
    "|object|sort|partitioner|defaulting"
)
_QUOTED_NAME = rf"""\b(?:{_NAMING_WORDS}):?\ (?:"[^"]{{0,200}}"(?:\."\w+")*|'[^']{{0,200}}')"""
_DRIVER = r"(?:\[[\w .-]{1,60}\]){2,6}"
_QUOTED = regex(rf"""{_QUOTED_NAME}|{_DRIVER}|(?P<open>["{{]|(?<![^\W\d])'|(?<!\w)\[)""", re.IGNORECASE)
_CLOSERS = {"{": "}", "[": "]"}
_CODES = (
    "sqlstate|sqlcode|state|status|code|errno|error|rc|retries|max|variable_max|socket|size|length|step|node|op|ptn"
)
# All that follows one of these may be a row.
_ROW_FOLLOWS = rf"""(?ix)
         \b(?:data|values?|row|record|keys?|string|input|text|tuple|detail|contents?|buffer)
           (?:\ (?:is|are|was|were|read|contains)\b\ ?[:=(]|\ ?[:=]|\ ?\((?!s\)|\)))
       | \b(?:value(?:\ of\ the\ row)?\ (?:is|was)|values?(?=\ [-+]?\d)|got|but\ found|for\ input\ string)\b:?
       | \b(?:invalid|illegal|bad|malformed|unparseable|duplicate|rejected)(?:\ \w{{1,20}}){{0,3}}:
       | (?P<code>\b(?:{_CODES})\ ?=)
       | =
       | \b[^\W\d]\w{{0,127}}:(?=[^\s:/\\])(?<!::)(?!APT_)"""
# Job control names the job and the activity or subroutine that logged the message.
_SPEAKER = r"^[\w.]{1,256}\.\.\w{1,64}\ \([@\w.]{1,128}\):"
_COMMAND_FOLLOWS = regex(r"\b(?:executed|(?:execut\w+|running|the|shell) command|command (?:line|was)): ?", re.I)
_MEASURED = (
    f"{_CODES}|record|offset|partition|port|line|input|output|dataset|set|signal|player|leader|position|limit|block"
    "|precision|scale|pid|process|reason|version|count|maximum|space|found|expected|actual|requested|msg|level"
)
_NUMBER = r"\d{1,12}+(?:[,.]\d{1,3}){0,4}+(?!\d)"
_UNITS = r"bytes?|[kmg]b|records?|rows?|seconds?|minutes?|characters?|nodes?|partitions?|times|columns?|warnings?"
_KNOWN = rf"""(?x)
         (?i:{_QUOTED_NAME}|{_DRIVER}|{_SPEAKER}
         | \b(?:{_MEASURED})(?:[ :=(]{{1,3}}(?:is|was|of|number|requested)\b){{0,2}}
           [ :=(\#]{{1,3}}-?{_NUMBER}(?![\w/-]|:\d)
         | (?<![\w.-]){_NUMBER}\ (?:{_UNITS})\b
         | \bsqlstate[ =:]{{1,3}}\w{{5}}\b
         | \b(?:{_NAMED})\ (?!(?:for|with|of|in|value|key|is|record)\b)[a-z_][\w.$\#]*+
         | \bconstraint\ \([\w.$\#]++\))
       | \b(?:ORA|PLS|TNS|OCI|SQL|CLI|DIA|UDA|RDBMS|IIS(?:-[A-Z0-9]{{1,8}}){{1,3}})-?\d{{3,6}}[A-Z]?\b
       | \b(?:APT|OSH|DS|CC|OCI|SQL)_\w++(?:::\w++|\.cpp)*+ | \b(?:OCI|SQL)[A-Z][a-z]\w++
       | \bDS[A-Z][a-z]\w++(?:\([\w.]*+\))?
       | \b\w++(?:::\w++)++ | \b\w++\(\) | \b[a-z]++(?:_[a-z]++)*?_from_[a-z]\w*+ | \bnode_\w++
       | \b(?:java|javax|com|org)(?:\.\w++){{2,}}+ | \b\w+\.(?:C|cpp|java)\b
       | (?<![\w/])(?:/|[A-Z]:\\)[\w./\\\#$-]++ | {re.escape(HIDDEN)} | \(s\)"""
_WORD = regex(r"\w++(?:['’./:@,+-]++\w++)*+")
_ENDINGS = ("", "s", "es", "d", "ed", "ing", "ly", "r", "er", "st", "est")


def without_row_values(text: str, words: Container[str]) -> str:
    """`text` is one line, and `words` are the ordinary words of messages, in lower case."""
    if command := _COMMAND_FOLLOWS.search(text):
        return without_row_values(text[: command.end() - 1].removesuffix(":"), words) + _echo(text[command.end() :])
    text = _without_quotations(redact(text))
    if row := next((match for match in re.finditer(_ROW_FOLLOWS, text) if not match["code"]), None):
        text = f"{text[: row.end()]} {REMOVED}"
    kept, place = [], 0
    for known in (*re.finditer(_KNOWN, text), None):
        between = text[place : known.start() if known else None]
        kept += [_WORD.sub(lambda word: word[0] if _is_ordinary(word[0], words) else REMOVED, between)]
        kept += [known[0]] if known else []
        place = known.end() if known else place
    return " ".join(w for word, run in groupby("".join(kept).split(" ")) for w in ([word] if word == REMOVED else run))


def _echo(text: str) -> str:
    """What the command printed follows it, and may hold anything."""
    command, *printed = re.split(r" (?:\*\*\* )?(?:Output from command|Reply=)", text, maxsplit=1)
    return f": {redact_command(command)} {REMOVED}" if printed else f": {redact_command(command)}"


def _without_quotations(text: str) -> str:
    kept = []
    position = 0
    while match := _QUOTED.search(text, position):
        if opener := match["open"]:
            # The value may hold its own closing mark, so only the last one is sure to end it.
            closer = _CLOSERS.get(opener, opener)
            close = text.rfind(closer, match.end())
            kept.append(text[position : match.end()] + REMOVED + closer)
            position = close + 1 if close >= 0 else len(text)
        else:
            kept.append(text[position : match.end()])
            position = match.end()
    return "".join(kept) + text[position:]


def _is_ordinary(word: str, words: Container[str]) -> bool:
    parts = re.split(r"[/-]", word.lower())
    stems = ([part.removesuffix(ending) for ending in _ENDINGS] + [part.removesuffix("ing") + "e"] for part in parts)
    return all(any(stem in words and (len(stem) > 2 or stem in parts) for stem in each) for each in stems)
