"""What the Review tab shows: the checklist, and the page of the row under the cursor."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from dstune_tui.reports.review.text import scope_of_job
from dstune_tui.review.checklist import ChecklistStep
from dstune_tui.review.session import Review, ReviewSet
from dstune_tui.support.errors import DstuneError
from dstune_tui.support.text import listed

from ..tab import Tab
from ..widgets.document import Document
from ..widgets.empty_state import EmptyState
from ..widgets.pane import Split
from ..widgets.remark import Remark
from ..widgets.row_list import RowList
from ..widgets.stage_tree import StageTree
from .comparing import Comparing
from .pages import changes_page, jobs_page, passed_steps_page, step_page, summary_page
from .progress import ProgressLine
from .rows import PassedSteps, Row, checklist_rows, is_same, row_line


class Checklist(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.reviews: ReviewSet | None = None
        # The one whose steps are listed. None while a job is open that the change leaves alone.
        self.review: Review | None = None
        self.comparing = Comparing(self)
        # Where the cursor goes once the job that is being opened is there.
        self._arrival: Row | None = None
        self._unfolded: set[str] = set()
        self.progress = ProgressLine()
        self.rows: RowList[Row] = RowList(row_line, id="steps")
        self.details = Document()
        self.stages = StageTree()
        self.stages.can_focus = False
        self.split = Split(self.rows, Vertical(self.details, self.stages))
        self.nothing = EmptyState()
        self.remark = Remark()

    def compose(self) -> ComposeResult:
        yield from (self.remark, self.progress, self.split, self.nothing)

    @property
    def step(self) -> ChecklistStep | None:
        return self.rows.current if self.review and isinstance(self.rows.current, ChecklistStep) else None

    def show(self, new_job: bool) -> None:
        before = [] if new_job else [row for row in self.rows.items[self.rows.index :] if not isinstance(row, Text)]
        self.reviews = self.progress.reviews = self._open()
        self.split.display = self.progress.display = self.reviews is not None
        self.nothing.display = self.reviews is None
        self._remark()
        every = self.reviews.reviews if self.reviews else ()
        kept = (each for each in every if not new_job and is_same(each, self.review))
        own = (each for each in every if not each.change or each.entry is self.session.entry)
        self.review = next(kept, None) or next(own, None)
        if not self.reviews:
            return
        # With edits that were only tried, the tree is of the export too.
        judged = self.review.analysis if self.review and self.analysis.scenario.edits else None
        self.stages.show(judged or self.analysis)
        self._list()
        arrival, self._arrival = self._arrival, None
        if arrival and self._go_to(arrival):
            return
        # A question that a fact has settled is gone, and the walk goes on from where it was.
        if before and (self._go_to(before[0]) or any(self._go_to(row, walked=True) for row in before[1:])):
            return
        review = self.review
        if not review or (review.comparison and not any(step.answer for step in review.steps)):
            self._go_to("What changed")
        else:
            self._go_to(review.resume_at or "Summary")

    def _remark(self) -> None:
        self.remark.display = False
        if self.reviews and self.analysis.scenario.edits:
            self.remark.say("A review leaves out edits that are only tried.", "x", "saves a patched export.")
        elif self.session.patched:
            self.remark.say("This is the patched export.", "esc", "returns to the plan.")

    def _open(self) -> ReviewSet | None:
        try:
            reviews = self.comparing.reviews()
        except DstuneError as error:
            body = f"{error}\n\nNothing has been changed. Put the file right, or move it away to start afresh."
            self.nothing.say("The review cannot be opened", body, (("ctrl+r", "try again"),))
            return None
        if reviews is None:
            keys = ("j", "choose a job"), ("c", "review a change to this one")
            self.nothing.say("A review is for a parallel job", self.analysis.notes[0], keys)
        for review in reviews.reviews if reviews else ():
            if review.has_moved_answers:
                self._or_fail(review.keep_moved_answers)
        return reviews

    def _list(self) -> None:
        assert self.reviews
        rows, current = checklist_rows(self.reviews, self.review, self._unfolded), self.rows.current
        self.rows.set_items(rows, keep=lambda row: is_same(row, current))
        self.rows.set_title(
            "Checklist", f"{self.review.job}: {scope}" if self.review and (scope := scope_of_job(self.review)) else ""
        )
        self.progress.refresh()

    def _visit(self, review: Review | None, row: Row) -> None:
        """The other tabs follow the walk into another job, if that job is still there."""
        if review is self.review:
            self._go_to(row)
        elif review and review.entry and review.entry is not self.session.entry:
            self._arrival = row
            self.shell.open_job(review.entry, "review")
        else:
            self.review = review
            self._list()
            self._go_to(row)

    def _go_to(self, wanted: Row, *, walked: bool = False) -> bool:
        return self.rows.move_to(
            lambda row: (
                is_same(row, wanted)
                and (not walked or isinstance(row, str) or (isinstance(row, ChecklistStep) and row.is_walked))
            )
        )

    def on_row_list_highlighted(self, event: RowList.Highlighted) -> None:
        if event.control is self.rows:
            self._describe()

    def on_resize(self) -> None:
        self._describe()

    def _describe(self) -> None:
        if not (reviews := self.reviews):
            return
        review, step, row = self.review, self.step, self.rows.current
        self.stages.set_class(not (step and step.stages and review and review.analysis), "-idle")
        if step and review:
            self.details.set_title(step.topic, step.place if step.edits else step.identity.guideline)
            self.details.show(step_page(step, review, is_small=self.shell.has_class("-narrow")))
            link = step.identity.link or ""
            self.stages.emphasise({*step.stages, link} if step.stages else ())
            self.stages.go_to(next(iter(step.stages), ""), link)
        elif isinstance(row, PassedSteps):
            self.details.set_title(row.topic)
            self.details.show(passed_steps_page(row))
        elif isinstance(row, Review):
            self.details.set_title("What changed", row.job)
            self.details.show(changes_page(row))
        elif row == "What changed":
            self.details.set_title("What changed")
            if review and len(reviews.reviews) == 1:
                self.details.show(changes_page(review, is_patched=bool(self.session.patched)))
            else:
                self.details.show(jobs_page(reviews))
        else:
            files = listed(dict.fromkeys(str(each.record.path) for each in reviews.reviews))
            kept = "The demo forgets the answers" if self.session.is_demo else f"Answers are in {files}"
            self.details.set_title("Summary", kept if reviews.signatures else "")
            self.details.show(summary_page(reviews))
        self.refresh_bindings()

    def _or_fail(self, action: Callable[[], None]) -> None:
        try:
            action()
        except DstuneError as error:
            self.shell.fail("The answer was not saved", error, "The answers before it are safe.")
