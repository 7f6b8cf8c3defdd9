"""The Review tab."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType

from dstune_tui.reports.documents.pages import page
from dstune_tui.reports.review.document import review_report
from dstune_tui.review.record import Result
from dstune_tui.review.session import Review
from dstune_tui.support.text import counted

from ..dialogs import AskText
from ..widgets.row_list import RowList
from .checklist import Checklist
from .rows import PassedSteps, is_same
from .walk import next_stop, previous_stop

_EXPORTS = (("Markdown, for a pull request", ("markdown", "md")), ("HTML, one page with the graph", ("html", "html")))


class ReviewTab(Checklist):
    HELP = """
A checklist for this job. What the inputs prove is filled in, and you may overrule it. Each answer is saved at once, \
and moves on to the next step that nobody has answered. Skipping leaves a step as it stands.

In the review of a change, each edit that can change the output is a step, and the walk goes on into the next job.

✖ ▲ fails   ? open: it needs you   ● hint: it holds nothing up   ≈ waived   ✔ passes   – not applicable
✎ a person answered it   ↺ reopened: its evidence has changed since the answer
"""
    DEFAULT_CSS = """
    ReviewTab #steps { width: 42%; }
    ReviewTab StageTree { height: 40%; }
    .-narrow ReviewTab #steps { width: 1fr; height: 30%; min-height: 3; }
    .-narrow ReviewTab StageTree, ReviewTab StageTree.-idle { display: none; }
    """
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "answer('pass')", "pass", tooltip="The job passes this step"),
        Binding("f", "answer('fail')", "fail", tooltip="The job fails this step"),
        Binding("n", "answer('not applicable')", "n/a", tooltip="This step does not apply"),
        Binding("w", "answer('waived')", "waive", tooltip="Accept it as it is, with a reason; check honours that"),
        Binding("space", "skip", "skip", tooltip="On to the next step, leaving this one as it stands"),
        Binding("t", "note", "note", tooltip="Type a note on this step"),
        Binding("b", "previous", "back", tooltip="Back to the step before"),
        Binding("a", "give_fact", "answer", tooltip="Give the fact that settles this question"),
        Binding("u", "withdraw", "undo", tooltip="Take back the answer to this step"),
        Binding("v", "summary", "verdict", tooltip="Go to the summary and the verdict"),
        Binding("s", "export", "export", tooltip="Export the review as Markdown or HTML"),
        Binding(
            "c",
            "compare",
            "compare",
            tooltip="Review only what changed since an older export or a git revision, or all again",
        ),
        Binding("x", "patch", "patched export", tooltip="Save the plan's edits in a patched export, to review that"),
        Binding("e", "explain", "explain", tooltip="Explain this step's guideline"),
        Binding("P", "answer('pass', True)", show=False, tooltip="Pass this step, and the unanswered ones like it"),
        Binding("F", "answer('fail', True)", show=False, tooltip="Fail them all"),
        Binding("N", "answer('not applicable', True)", show=False, tooltip="None of them applies"),
        Binding("W", "answer('waived', True)", show=False, tooltip="Waive them all, for one reason"),
    ]

    def on_row_list_selected(self, event: RowList.Selected) -> None:
        if event.control is self.stages:
            self.shell.jump("stages", *event.item.names)
        elif isinstance(event.item, PassedSteps):
            self._unfolded ^= {event.item.topic}
            self._list()
        elif isinstance(event.item, Review) and event.item is not self.review:
            self._visit(event.item, event.item)
        elif (step := self.step) and step.stages and step.stages[0] in self.analysis.job.stage_named:
            self.shell.jump("stages", step.stages[0], step.identity.link or "")
        else:
            self.shell.zoom_or_focus(self.details)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        step = self.step
        if action in ("answer", "note"):
            return bool(step and step.kind != "gone")
        if action == "give_fact":
            return bool(step and step.finding and step.finding.ask)
        if action == "withdraw":
            return bool(step and step.saved)
        if action == "explain":
            return bool(step and step.guideline)
        if action == "patch":
            return bool(self.analysis.scenario.edits)
        if action == "compare":
            return self.reviews is not None or not self.analysis.is_parallel
        return self.reviews is not None and (action != "summary" or self.rows.current != "Summary")

    def action_answer(self, result: Result, whole_guideline: bool = False) -> None:
        if not (review := self.review) or not (step := self.step):
            return
        steps = review.like(step) if whole_guideline else [step]

        def answer(reason: str = "") -> None:
            self._change(lambda: review.answer(steps, result, reason))
            self.action_skip()

        if result == "waived":
            subject = counted(len(steps), "step") if len(steps) > 1 else step.place or "this"
            prompt = f"{step.headline}\nWhy may {subject} stay as {'they are' if len(steps) > 1 else 'it is'}?"
            self.app.push_screen(AskText("Waive", prompt, answer, value=step.saved.reason if step.saved else ""))
        else:
            self._or_fail(answer)

    def action_note(self) -> None:
        if (review := self.review) and (step := self.step):
            shown = step.saved.note if step.saved else ""

            def note(text: str) -> None:
                # The field has one line, and would flatten a longer note that the user left alone.
                if text.split() != shown.split():
                    self._change(lambda: review.note(self.step or step, text))

            self.app.push_screen(AskText("Note", step.place or step.question, note, value=shown))

    def action_withdraw(self) -> None:
        if (review := self.review) and (step := self.step):
            self._or_fail(lambda: self._change(lambda: review.withdraw(step)))

    def _change(self, save: Callable[[], None]) -> None:
        """Even a save that fails may have brought in another copy's answers."""
        index, current = self.rows.index, self.rows.current
        try:
            save()
        finally:
            self._list()
            if not is_same(self.rows.current, current):
                self.rows.move(index)

    def action_skip(self) -> None:
        if self.reviews:
            self._visit(*next_stop(self.reviews, self.review, self.rows.items[: self.rows.index + 1]))

    def action_previous(self) -> None:
        if stop := previous_stop(self.review, self.rows.items[: self.rows.index]):
            self._visit(*stop)

    def action_summary(self) -> None:
        self._go_to("Summary")

    def action_give_fact(self) -> None:
        if (step := self.step) and step.finding and step.finding.ask:
            self.shell.answer(step.finding.ask, step.finding.prompt)

    def action_explain(self) -> None:
        if step := self.step:
            self.shell.explain(step.identity.guideline)

    def action_export(self) -> None:
        def save(choice: tuple[str, str]) -> None:
            every = self.reviews.reviews if self.reviews else ()
            name = re.sub(r"[^\w.-]+", "_", every[0].job)[:100] if len(every) == 1 else "change"
            self.shell.save("Export the review", f"{name}-review.{choice[1]}", self._page(choice[0]), saved)

        def saved(path: Path) -> None:
            self.notify(f"Saved {path}. Post it on the pull request or the ticket.", timeout=15)

        self.shell.choose("Export the review", _EXPORTS, save)

    def _page(self, page_format: str) -> str:
        assert self.reviews
        return page(review_report(self.reviews), page_format, self.analysis.knowledge)

    def text_to_copy(self) -> str:
        return self._page("markdown") if self.reviews and self.rows.current == "Summary" else self.details.text

    def action_patch(self) -> None:
        self.shell.hand_over("plan", "export('export')")

    def action_compare(self) -> None:
        self.comparing.choose()
