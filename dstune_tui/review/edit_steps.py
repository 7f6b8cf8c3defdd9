"""The steps that a change's edits give, and which guidelines' steps it brings in."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from dstune_tui.advice.analysis import Analysis
from dstune_tui.advice.evidence import short_digest
from dstune_tui.diff.comparison import DesignComparison
from dstune_tui.diff.difference import DesignChange
from dstune_tui.diff.matching import Matching
from dstune_tui.diff.recognition import Identity
from dstune_tui.diff.rules import Affects, EditRule, edit_rules, rule_for
from dstune_tui.model.export import JobEntry
from dstune_tui.review.checklist import ChecklistStep
from dstune_tui.review.downstream import Downstream
from dstune_tui.review.record import Answer
from dstune_tui.support.regex import regex
from dstune_tui.support.text import counted

# In the order of the walk.
EDIT_TOPICS: dict[Affects, str] = {
    "rows": "Can change which rows come out",
    "values": "Can change values",
    "delivery": "Changes where or when rows go",
    "unknown": "May change the output",
    "nothing": "Cannot change the rows",
}
_HARMLESS = "change-harmless"
_WORDING = ("change-wording", "change-inner-name")
_QUALIFIER = regex(r"""'[^']*'|"[^"]*"|(?<![\w.$#])([\w$#]+)(?=\.)""")
_MOST_QUOTED = 3


class ReviewedChange(Struct, frozen=True):
    """What a review knows of the change to one job."""

    comparison: DesignComparison
    downstream: Downstream
    # The job as it is now.
    entry: JobEntry | None = None
    # These two are None unless the job is on both sides. Containers are expanded.
    earlier: Analysis | None = None
    matching: Matching | None = None
    # The job's earlier name, if it no longer goes by it.
    renamed_from: str = ""
    # Stands for what the edits cannot show: a whole new design, or the files that hold a changed password.
    stamp: str = ""


def is_edit_answer(answer: Answer) -> bool:
    return answer.guideline == _HARMLESS or any(rule.id == answer.guideline for rule in edit_rules())


def edit_steps(change: ReviewedChange) -> list[ChecklistStep]:
    steps = [_step(rule, edits, change) for rule, edits in _groups(change.comparison.changes)]
    return sorted(steps, key=lambda step: list(EDIT_TOPICS.values()).index(step.topic))


def _groups(changes: Sequence[DesignChange]) -> Iterator[tuple[EditRule, list[DesignChange]]]:
    """One edit in Designer is often many in the export, and those are asked about once."""
    whole: dict[tuple[str, str], DesignChange] = {
        (c.stage or "", c.edit.kind): c for c in changes if c.edit.part == "stage" and not c.edit.setting
    }
    groups: dict[object, tuple[EditRule, list[DesignChange]]] = {}
    for change in changes:
        lead = _stage_behind(change, whole) or change
        rule, edit = rule_for(lead), lead.edit
        key: object = rule.id, lead.stage, lead.link, edit.what
        if rule.affects == "nothing" or rule.together:
            key = rule.affects == "nothing" or rule.id
        elif edit.part == "column":
            key = rule.id, edit.member, edit.before, edit.after
        edits = groups.setdefault(key, (rule, []))[1]
        edits.insert(0 if change.edit.part == "stage" and not change.edit.setting else len(edits), change)
    return iter(groups.values())


def _stage_behind(change: DesignChange, whole: dict[tuple[str, str], DesignChange]) -> DesignChange | None:
    """The stage that came or went, for a link that came or went with it, or that moved to it or from it."""
    edit = change.edit
    if edit.part != "link" or edit.kind == "renamed":
        return None
    moved = [(edit.after, "added"), (edit.before, "removed")]
    ends = moved if edit.kind == "changed" else [(change.source or "", edit.kind), (change.stage or "", edit.kind)]
    return next((whole[end] for end in ends if end in whole), None)


def _step(rule: EditRule, edits: list[DesignChange], change: ReviewedChange) -> ChecklistStep:
    first, topic = edits[0], EDIT_TOPICS[rule.affects]
    stages = tuple(dict.fromkeys(name for each in edits for name in (each.stage, each.source) if name))
    quoted = [each.edit.what for each in edits]
    evidence = "; ".join(list(dict.fromkeys(quoted))[:_MOST_QUOTED])
    evidence += f" ({counted(len(edits), 'edit')} in all)" if len(edits) > 1 else ""
    fingerprint = _fingerprint(edits, change)
    if rule.affects == "nothing":
        whole, title = Identity(_HARMLESS, None, None, "", fingerprint), counted(len(edits), "harmless edit")
        question = "Are these only names, descriptions and tuning?"
        return ChecklistStep("edit", whole, topic, title, question, evidence, edits=tuple(edits), affects="nothing")
    if rule.together:
        identity = Identity(rule.id, None, None, "", fingerprint)
    else:
        about = " ".join(filter(None, (first.edit.member, first.edit.setting)))
        identity = Identity(rule.id, first.stage, first.link, about, fingerprint)
    title = first.edit.what + (f", and {counted(len(edits) - 1, 'more edit')}" if len(edits) > 1 else "")
    return ChecklistStep(
        "edit", identity, topic, title, rule.question, evidence, stages, edits=tuple(edits), affects=rule.affects
    )


def _fingerprint(edits: Sequence[DesignChange], change: ReviewedChange) -> str:
    """Stages and links go by their earlier names, so that an answer outlasts a rename later in the same change."""
    matching = change.matching
    stages = {now.name: was.name for was, now in matching.stages.items()} if matching else {}
    links = {now.name: was.name for was, now in matching.links.items()} if matching else {}
    lines = []
    for each in edits:
        edit = each.edit
        place = [stages.get(each.stage or "", each.stage), stages.get(each.source or "", each.source)]
        values = [_QUALIFIER.sub(lambda m: links.get(m[1] or "", m[0]), text) for text in (edit.before, edit.after)]
        is_opaque = edit.is_opaque or (edit.part, edit.kind) == ("job", "added")
        link, rest = links.get(each.link or "", each.link), change.stamp if is_opaque else ""
        # Designer's word for a stage's type is only in `what`.
        rest += edit.what if edit.part == "stage" and edit.setting in ("", "type") else ""
        lines.append(repr([*place, link, edit.kind, edit.setting, edit.member, *values, rest]))
    return short_digest("\n".join(sorted(lines)))


def is_wording(change: DesignChange) -> bool:
    return rule_for(change).id in _WORDING


def stages_under(changes: Sequence[DesignChange]) -> Callable[[Sequence[str]], bool]:
    """Tells whether any of some stages was edited, or is inside a container whose call was."""
    names = {name for change in changes for name in (change.stage, change.source) if name}
    calls = tuple(f"{c.stage}." for c in changes if c.stage_kind == "container" and not c.link)
    return lambda stages: any(stage in names or stage.startswith(calls) for stage in stages)


def scope_of(comparison: DesignComparison) -> Callable[[ChecklistStep], bool]:
    """A step about a stage that was edited, or a finding that the edit caused, however far downstream.

    A new name or description raises no question, and only shows the answers that the stage already has. Nor does a
    hint that was there before.
    """
    edited = [change for change in comparison.changes if not is_wording(change)]
    is_edited, is_named = stages_under(edited), stages_under(comparison.changes)
    is_renamed = any((each.edit.part, each.edit.kind) == ("job", "renamed") for each in comparison.changes)

    def in_scope(step: ChecklistStep) -> bool:
        if step.edits or comparison.status == "added":
            return True
        if step.kind == "team":
            return bool(edited)
        if step.is_new or (step.proved != "hint" and is_edited(step.stages)):
            return True
        return step.saved is not None and (is_renamed or is_named(step.stages))

    return in_scope
