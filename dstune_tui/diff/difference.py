"""One edit of a design, and how two sets of named settings give a list of them."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from dstune_tui.diff.design import Settings
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import Seal

Kind = Literal["added", "removed", "renamed", "changed"]
CHANGE_MARKS: dict[Kind, str] = {"added": "+", "removed": "-", "renamed": "~", "changed": "~"}
# What an edit belongs to. "input" and "output" are the two ends of a link, and "property" is on a stage's Properties
# tab. "read" and "write" are properties of a source and of a target. "shared" is a whole shared container or
# parameter set. "unread" is a setting that dstune knows only by the export's name for it.
Part = Literal[
    "job", "job property", "parameter", "stage", "property", "read", "write", "link", "input", "output", "column",
    "variable", "shared", "unread",
]  # fmt: skip
# narrower: the new type holds less. respaced: only white space between words differs. copied: the column is not
# computed. stored: its name may matter outside the job. unique: a sort that drops duplicates is involved.
Trait = Literal["narrower", "respaced", "copied", "stored", "unique"]
HIDDEN_VALUE, UNREAD_VALUE = "hidden value", "unread value"
_SHORT = 70
_WORD = regex(r"""(?:'[^']*'|"[^"]*"|\S)+""")
# After one of these, a line's end or a quotation mark may not mean what it seems to.
_COMMENT_OR_ESCAPE = regex(r"--|//|/\*|\\|\$\$|[`\[]|[qQ]'|(?:^|\s)#(?![\w.$]+#)")


class Difference(Struct, frozen=True):
    kind: Kind
    part: Part
    # Which of the part's settings: "Join type", "derivation", "name". Empty if the part itself came or went.
    setting: str
    # One line.
    what: str
    # The whole values, of which `what` may quote a part.
    before: str = ""
    after: str = ""
    # What was edited, in words, where `what` goes on to quote its values.
    subject: str = ""
    # The column, variable or parameter.
    member: str = ""
    traits: tuple[Trait, ...] = ()

    @property
    def is_opaque(self) -> bool:
        """Its values cannot be shown."""
        return self.setting in (HIDDEN_VALUE, UNREAD_VALUE)

    @property
    def is_abridged(self) -> bool:
        return self.kind != "renamed" and not all(text in self.what for text in (self.before, self.after))


class DesignChange(Struct, frozen=True):
    job: str
    # For a change to a link, the stage that the link enters.
    stage: str | None
    link: str | None
    edit: Difference
    # The stage that a link leaves.
    source: str | None = None
    # Of the stage that holds the setting.
    stage_kind: str = ""
    # In a review: the shared container or parameter set that holds the edit, if the job's own design does not.
    shared: str = ""

    @property
    def place(self) -> str:
        if self.link:
            return f"{self.link} ({self.source or 'nothing'} → {self.stage or 'nothing'})"
        return self.stage or self.shared or "Job"


def setting_edits(part: Part, old: Settings, new: Settings, translate: Callable[[str], str] = str) -> list[Difference]:
    pairs = {name: (translate(old.get(name, "")), new.get(name, "")) for name in (*new, *old)}
    return [changed(part, name, before, after) for name, (before, after) in pairs.items() if before != after]


def changed(part: Part, setting: str, before: str, after: str, subject: str = "", member: str = "") -> Difference:
    """Of long values, `what` quotes the part that differs."""
    subject = subject or setting
    first, second = before.split(), after.split()
    if first == second:
        is_same = _WORD.findall(before) == _WORD.findall(after) and not _COMMENT_OR_ESCAPE.search(before)
        traits: tuple[Trait, ...] = ("respaced",) if is_same else ()
        return Difference("changed", part, setting, f"{subject}: only its spacing", before, after, "", member, traits)
    start = end = 0
    if max(len(before), len(after)) > _SHORT:
        start = shared_start(first, second)
        end = shared_start(first[start:][::-1], second[start:][::-1])
        start, end = max(start - 2, 0), max(end - 2, 0)
    quoted = [
        abridged(("… " if start else "") + " ".join(words[start : len(words) - end]) + (" …" if end else ""))
        or "(not set)"
        for words in (first, second)
    ]
    return Difference("changed", part, setting, f"{subject}: {quoted[0]} → {quoted[1]}", before, after, subject, member)


def renamed(part: Part, what: str, old: str, new: str) -> list[Difference]:
    member = new if part in ("column", "variable", "parameter") else ""
    return [Difference("renamed", part, "name", what, old, new, member=member)] if old != new else []


def hidden_edits(part: Part, old: Seal, new: Seal, subject: str = "A hidden value") -> list[Difference]:
    return [Difference("changed", part, HIDDEN_VALUE, f"{subject} changed")] if old.differs(new) else []


def reordered(part: Part, noun: str, old: list[str], new: list[str]) -> list[Difference]:
    shared = set(old) & set(new)
    before, after = (", ".join(name for name in names if name in shared) for names in (old, new))
    return [changed(part, "order", before, after, f"{noun} order")] if before != after else []


def shared_start(first: list[str], second: list[str]) -> int:
    differing = (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


def abridged(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 2 * _SHORT else text[: 2 * _SHORT - 1] + "…"


def in_both(old: Settings, new: Settings) -> tuple[Settings, Settings]:
    return {name: old[name] for name in new if name in old}, {name: new[name] for name in new if name in old}
