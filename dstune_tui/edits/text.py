"""An edit as one line, which is what `--edit` takes and what a profile stores."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import astuple

from dstune_tui.edits.canvas import EditError
from dstune_tui.model import edits
from dstune_tui.model.columns import Key
from dstune_tui.model.edits import Edit
from dstune_tui.model.job import Method, Partitioning
from dstune_tui.support.errors import DstuneError
from dstune_tui.support.quantities import parse_count, parse_size
from dstune_tui.support.regex import regex
from dstune_tui.support.text import listed

T = TypeVar("T", bound=str)

_KEYED: tuple[Method, ...] = ("hash", "modulus", "range", "sortmerge")
_METHODS: tuple[Method, ...] = ("auto", "same", "entire", "roundrobin", "random", "ordered", *_KEYED)
_KEY_FLAGS = {"desc": "descending", "ci": "ignore_case", "nulls-last": "nulls_last"}
_RESERVED = (*_KEY_FLAGS, "asc", "stable", "unique")
_WORD = regex(r'(?:"[^"]*"|[^\s,()"])+')
_TWO_WORD_METHOD = regex(r"(?<=\s)(round|sort)[ _-](robin|merge)\b", re.IGNORECASE)
_VARIABLE = regex(r"\$?([A-Za-z_]\w*)\s*(?:=\s*(.*))?", re.DOTALL)
_MOST = 10**9


def parse_edit(text: str) -> Edit:
    """Raises EditError. The places that it names are looked for when the edit is made."""
    verb, _, rest = " ".join(text.split(None, 1)).partition(" ")
    verb = verb.lower()
    if verb not in FORMS:
        nearest = get_close_matches(verb, FORMS, 1)
        hint = f"the nearest is {nearest[0]}" if nearest else f"an edit starts with one of {', '.join(FORMS)}"
        raise EditError(f"'{verb}' is not an edit; {hint}")
    words = _Words(verb, rest)
    edit = FORMS[verb].read(words)
    if words.left:
        raise words.misfit()
    return edit


class _Words:
    """What is left of the line. A word in double quotes is always a name."""

    def __init__(self, verb: str, text: str) -> None:
        self._verb = verb
        self.text = text
        text = _TWO_WORD_METHOD.sub(r"\1\2", re.sub(r"\s*›\s*", ".", text))
        self.left: list[str] = _WORD.findall(re.sub(r"(?<=\d),(?=\d{3}\b)", "", text))

    def misfit(self) -> EditError:
        return EditError(f"write it as '{self._verb} {FORMS[self._verb].usage}'")

    def name(self) -> str:
        if not self.left or not (name := self.left.pop(0).replace('"', "")):
            raise self.misfit()
        return name

    def optional(self) -> str:
        return self.name() if self.left else ""

    def names(self) -> tuple[str, ...]:
        return tuple(self.name() for _ in self.left[:])

    def link(self) -> tuple[str, str]:
        stage, _, link = self.name().rpartition(".")
        return stage, link

    def choice(self, *choices: T) -> T:
        word = self.name().lower()
        if found := next((choice for choice in choices if choice == word), None):
            return found
        raise EditError(f"'{word}' is not {listed(choices, len(choices)).replace(' and ', ' or ')}")

    def number(self, parse: Callable[[str], int] = parse_count, least: int = 1) -> int:
        text = "".join((self.name(), *self.names()))
        try:
            value = parse(text)
        except DstuneError as error:
            raise EditError(str(error)) from None
        if not least <= value <= _MOST:
            raise EditError(f"'{text}' is not between {least} and {_MOST:,}")
        return value

    def keys(self) -> tuple[Key, ...]:
        keys: list[Key] = []
        while not keys or (self.left and self.left[0].lower() not in ("stable", "unique")):
            name, flags = self.name(), []
            while self.left and self.left[0].lower() in (*_KEY_FLAGS, "asc"):
                flags.append(self.left.pop(0).lower())
            keys.append(Key(name, "desc" in flags, "ci" in flags, "nulls-last" in flags))
        return tuple(keys)


def _megabytes(text: str) -> int:
    return parse_count(text) if text.isdecimal() else parse_size(text) // 2**20


def _partitioning(words: _Words) -> Edit:
    place, method = words.link(), words.choice(*_METHODS)
    return edits.SetPartitioning(*place, Partitioning(method, words.keys() if method in _KEYED else ()))


def _link_sort(words: _Words) -> Edit:
    place, keys = words.link(), words.keys()
    flags = [words.choice("stable", "unique") for _ in words.left[:]]
    return edits.SetLinkSort(*place, keys, "stable" in flags, "unique" in flags)


def _declaration(words: _Words) -> Edit:
    match = _VARIABLE.fullmatch(words.text.strip())
    if match is None:
        raise words.misfit()
    words.left.clear()
    return edits.DeclareVariable("", "", match[1], match[2] or "$PROJDEF")


def _filter(words: _Words, *, into_sql: bool) -> Edit:
    stage = words.name()
    return edits.MoveFilter(*words.link(), stage, into_sql)


class Form(NamedTuple):
    # LINK is [STAGE.]LINK, and KEYS is a list such as `DAY desc, NAME ci`.
    usage: str
    summary: str
    read: Callable[[_Words], Edit]


_AGGREGATOR_METHODS: tuple[Literal["hash", "sort"], ...] = ("hash", "sort")
_MODES: tuple[Literal["parallel", "sequential"], ...] = ("parallel", "sequential")
_PRESERVE: tuple[Literal["set", "clear", "propagate"], ...] = ("set", "clear", "propagate")
FORMS = {
    "partition": Form("LINK METHOD [KEYS]", "Set a link's partitioning or collector", _partitioning),
    "sort": Form("LINK KEYS [stable] [unique]", "Add or change a link sort", _link_sort),
    "no-sort": Form("LINK", "Remove a link sort", lambda w: edits.RemoveLinkSort(*w.link())),
    "remove-sort": Form("STAGE", "Remove a Sort stage", lambda w: edits.RemoveSort(w.name(), "")),
    "dont-sort": Form(
        "STAGE [KEYS]", "Mark a Sort's leading keys Don't Sort", lambda w: edits.MarkPresorted(w.name(), "", w.names())
    ),
    "stable-off": Form("STAGE [LINK]", "Turn off Stable Sort", lambda w: edits.StableOff(w.name(), w.optional())),
    "sort-memory": Form(
        "STAGE MB", "Set Restrict Memory Usage", lambda w: edits.SetSortMemory(w.name(), "", w.number(_megabytes))
    ),
    "to-lookup": Form(
        "STAGE [REFERENCE]", "Replace a Join with a Lookup", lambda w: edits.JoinToLookup(w.name(), w.optional())
    ),
    "to-join": Form("STAGE", "Replace a Lookup with a Join", lambda w: edits.LookupToJoin(w.name(), "")),
    "method": Form(
        "STAGE hash|sort",
        "Set an Aggregator's method",
        lambda w: edits.SetAggregatorMethod(w.name(), "", w.choice(*_AGGREGATOR_METHODS)),
    ),
    "drop": Form(
        "LINK COLUMNS", "Drop columns from here on", lambda w: edits.DropColumns(*w.link(), (w.name(), *w.names()))
    ),
    "move-filter": Form("STAGE LINK", "Move a stage's filter to an earlier link", partial(_filter, into_sql=False)),
    "filter-in-sql": Form("STAGE LINK", "Move it into the query that feeds the link", partial(_filter, into_sql=True)),
    "array-size": Form("STAGE ROWS", "Set Array size", lambda w: edits.SetSize(w.name(), "", "array_size", w.number())),
    "batch-size": Form("STAGE ROWS", "Set Batch size", lambda w: edits.SetSize(w.name(), "", "batch_size", w.number())),
    "record-count": Form(
        "STAGE ROWS", "Set Record count", lambda w: edits.SetSize(w.name(), "", "record_count", w.number(least=0))
    ),
    "partitioned-reads": Form(
        "STAGE on|off",
        "Turn partitioned reads on or off",
        lambda w: edits.SetPartitionedReads(w.name(), "", w.choice("on", "off") == "on"),
    ),
    "readers": Form("STAGE COUNT", "Set readers per node", lambda w: edits.SetReaders(w.name(), "", w.number())),
    "mode": Form(
        "STAGE parallel|sequential",
        "Set the execution mode",
        lambda w: edits.SetExecutionMode(w.name(), "", w.choice(*_MODES)),
    ),
    "preserve": Form(
        "STAGE set|clear|propagate",
        "Set Preserve partitioning",
        lambda w: edits.SetPreserve(w.name(), "", w.choice(*_PRESERVE)),
    ),
    "declare": Form("VARIABLE[=VALUE]", "Make a variable a job parameter", _declaration),
}
_VERBS: dict[type[Edit], str] = {
    edits.SetPartitioning: "partition", edits.SetLinkSort: "sort", edits.RemoveLinkSort: "no-sort",
    edits.RemoveSort: "remove-sort", edits.MarkPresorted: "dont-sort", edits.StableOff: "stable-off",
    edits.SetSortMemory: "sort-memory", edits.JoinToLookup: "to-lookup", edits.LookupToJoin: "to-join",
    edits.SetAggregatorMethod: "method", edits.DropColumns: "drop", edits.SetPartitionedReads: "partitioned-reads",
    edits.SetReaders: "readers", edits.SetExecutionMode: "mode", edits.SetPreserve: "preserve",
}  # fmt: skip


def edit_text(edit: Edit) -> str:
    """`parse_edit` gives the same edit back."""
    place = _quoted(".".join(filter(None, (edit.stage, edit.link))))
    match edit:
        case edits.SetPartitioning(partitioning=partitioning):
            words = [place, partitioning.method, _keys(partitioning.keys)]
        case edits.SetLinkSort():
            words = [place, _keys(edit.keys), "stable" if edit.stable else "", "unique" if edit.unique else ""]
        case edits.MarkPresorted(keys=names) | edits.DropColumns(columns=names):
            words = [place, ", ".join(map(_quoted, names))]
        case edits.StableOff() | edits.JoinToLookup():
            words = [_quoted(edit.stage), _quoted(edit.link)]
        case edits.SetPartitionedReads():
            words = [place, "on" if edit.on else "off"]
        case edits.MoveFilter():
            return f"{'filter-in-sql' if edit.into_sql else 'move-filter'} {_quoted(edit.from_stage)} {place}"
        case edits.SetSize():
            return f"{edit.setting.replace('_', '-')} {place} {edit.rows}"
        case edits.DeclareVariable():
            return f"declare {edit.name}" + ("" if edit.default == "$PROJDEF" else f"={edit.default}")
        case _:
            words = [place, *map(str, astuple(edit)[2:])]
    return " ".join(filter(None, (_VERBS[type(edit)], *words)))


def _keys(keys: tuple[Key, ...]) -> str:
    return ", ".join(
        " ".join([_quoted(key.name), *(word for word, field in _KEY_FLAGS.items() if getattr(key, field))])
        for key in keys
    )


def _quoted(name: str) -> str:
    return f'"{name}"' if name.lower() in _RESERVED or re.search(r"[\s,()]", name) else name
