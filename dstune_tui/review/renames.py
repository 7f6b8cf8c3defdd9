"""Answers follow a job, a stage or a link that the change has renamed."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from dstune_tui.diff.recognition import Identity, identity
from dstune_tui.review.checklist import ChecklistStep, checklist
from dstune_tui.review.edit_steps import ReviewedChange, is_edit_answer, stages_under
from dstune_tui.review.record import Answer, RecordFile
from dstune_tui.support.regex import regex

_NAME = regex(r"[\w$#]+")


class Renames:
    def __init__(self, change: ReviewedChange, steps: Sequence[ChecklistStep]) -> None:
        self._change, self._steps = change, steps
        matching, self._job = change.matching, change.comparison.name
        pairs = [(was.name, now.name) for was, now in matching.stages.items()] if matching else []
        pairs += [(was.name, now.name) for was, now in matching.links.items()] if matching else []
        pairs += [(change.renamed_from, self._job)] if change.renamed_from else []
        # A stage in a container is `Call.Inner`, and either part may have changed.
        self._names = {
            a: b for was, now in pairs for a, b in zip(was.split("."), now.split("."), strict=False) if a != b
        }
        self._other_edits = [each for each in change.comparison.changes if each.edit.kind != "renamed"]

    def answers(self, record: RecordFile) -> Sequence[Answer]:
        """The job's answers, under today's names. One that was given under today's names wins."""
        answers = record.answers(self._job) or record.answers(self._change.renamed_from)
        if not self._names:
            return answers
        moved = [self._moved(answer) for answer in answers]
        taken = {identity(answer)[:4] for answer in answers}
        return [
            now
            for was, now in zip(answers, moved, strict=True)
            if identity(now)[:4] == identity(was)[:4] or identity(now)[:4] not in taken
        ]

    def _moved(self, answer: Answer) -> Answer:
        matching = self._change.matching
        stage, link = matching.place(answer.stage, answer.link) if matching else (answer.stage, answer.link)
        moved = replace(answer, stage=stage, link=link)
        was = None if is_edit_answer(answer) else self._earlier.get(identity(answer))
        places = (step for step in self._steps if step.identity[:4] == identity(moved)[:4])
        if was and (now := next((step for step in places if self._is_same(was, step)), None)):
            return replace(moved, fingerprint=now.identity.fingerprint, evidence=now.evidence)
        return moved

    @cached_property
    def _earlier(self) -> dict[Identity, ChecklistStep]:
        return {step.identity: step for step in checklist(self._change.earlier)} if self._change.earlier else {}

    def _is_same(self, was: ChecklistStep, now: ChecklistStep) -> bool:
        """Whether the step differs from its earlier self by names alone."""
        words = Counter(self._names.get(word, word) for word in _NAME.findall(was.evidence))
        if words != Counter(_NAME.findall(now.evidence)) or was.kind != now.kind:
            return False
        if was.finding and now.finding:
            return was.finding.severity == now.finding.severity
        return not (self._other_edits if now.kind == "team" else stages_under(self._other_edits)(now.stages))
