"""What the Review tab shows for a row of its checklist."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from dstune_tui.advice.analysis import Analysis
from dstune_tui.reports.diff.text import changes_text, consequence_rows, consequences_text
from dstune_tui.reports.layout import BLANK, heading, labelled, plain
from dstune_tui.reports.review.edits import downstream_rows, edit_table
from dstune_tui.reports.review.text import (
    NO_CHANGE,
    answer_rows,
    change_words,
    job_lists,
    status_mark,
    status_words,
    verdict_lines,
)
from dstune_tui.reports.show.tree import tree_rows
from dstune_tui.reports.show.tree_text import TreeText
from dstune_tui.review.checklist import ChecklistStep
from dstune_tui.review.session import Review, ReviewSet

from ..widgets.columns import OneLine
from .rows import PassedSteps

_MOST_PLACES = 3
_SAFE_TOO = "A review goes by the kind of edit, so it asks about safe edits too."


def passed_steps_page(proved: PassedSteps) -> Iterator[RenderableType]:
    action = " folds them away." if proved.is_unfolded else " lists them, so that you can overrule one."
    yield Text.assemble("The inputs show these to be in order. ", _key("enter"), action)
    for step in proved.steps:
        yield from (BLANK, Text.assemble(status_mark(step), " ", plain(step.question)))
        yield Padding(plain(step.evidence, "dim"), (0, 0, 0, 2))


def _key(name: str) -> Text:
    return Text(name, "bold blue")


def step_page(step: ChecklistStep, review: Review, *, is_small: bool) -> Iterator[RenderableType]:
    """On a small screen, what is needed to answer comes first and close together, with the tree's rows in it."""
    if step.edits:
        yield from _edit_page(step, review, is_small=is_small)
        return
    finding, guideline = step.finding, step.guideline
    gap = [] if is_small else [BLANK]
    yield from (plain(step.question or step.title, "bold"), *gap)
    by = "by review" if step.answer else "from the inputs" if step.status != "open" and not step.reopened else ""
    status = Text.assemble(status_mark(step, status_words(step)), (f" {by}" if by else "", "dim"))
    yield Text("  " if is_small else "\n").join(filter(None, [status, plain(step.evidence)]))
    yield from (Padding(plain(line, "dim"), (0, 0, 0, 2)) for line in (finding.working if finding else ()))
    is_fault = bool(finding) or step.status == "fail"
    rows: list[tuple[str, RenderableType]] = [("Reopened", plain(step.reopened, "yellow"))]
    rows += answer_rows(step.saved, current=not step.reopened) if step.saved else ()
    if finding and finding.ask:
        rows.append(("Ask", Text.assemble(plain(finding.prompt), " Press ", _key("a"), " to answer.")))
    rows.append(("Fix", plain(step.fix if is_fault else "")))
    if any(content for _, content in rows):
        yield from (*gap, _aligned(rows))
    if remark := _remark(step, review):
        yield from (*gap, remark)
    if is_small and review.analysis and (lines := list(_in_the_tree(review.analysis, step))):
        yield from (BLANK, *lines)
    changes = review.comparison.changes if review.comparison else ()
    if here := [change for change in changes if change.stage in step.stages or change.source in step.stages]:
        yield from (BLANK, heading("Changed here"), changes_text(here))
    rows = [("Why", step.why), ("Unless", guideline.unless if guideline else ""), ("Fix", "" if is_fault else step.fix)]
    if any(content for _, content in rows):
        yield from (BLANK, _aligned(rows))


def _edit_page(step: ChecklistStep, review: Review, *, is_small: bool) -> Iterator[RenderableType]:
    gap = [] if is_small else [BLANK]
    is_harmless = step.affects == "nothing"
    words = "These edits cannot change the rows, so they have passed." if is_harmless else step.question
    yield from (Text.assemble(status_mark(step), " ", plain(words, "bold")), *gap)
    rows: list[tuple[str, RenderableType]] = [("Reopened", plain(step.reopened, "yellow"))] if step.reopened else []
    rows += answer_rows(step.saved, current=not step.reopened) if step.saved else ()
    if rows:
        yield labelled((label.ljust(len("Reaches")), content) for label, content in rows)
        yield from gap
    yield edit_table(step, downstream_rows(review.downstream(step)))
    if remark := _remark(step, review):
        yield from (BLANK, remark)


def _aligned(rows: list[tuple[str, RenderableType]]) -> RenderableType:
    return labelled((label.ljust(len("Unless")), content) for label, content in rows)


def _remark(step: ChecklistStep, review: Review) -> Text:
    if step.kind == "gone":
        return Text.assemble(_key("u"), (" takes it out of the record.", "dim"))
    if step.proved == "fail" and step.answer in ("pass", "not applicable"):
        return Text("'dstune check' still reports it. Only a waiver silences a finding there.", "dim")
    if step.is_walked and (others := len(review.like(step)) - 1):
        return Text.assemble(_key("P F N W"), (f" answer this step and {others:,} more like it.", "dim"))
    return Text()


def _in_the_tree(analysis: Analysis, step: ChecklistStep) -> Iterator[RenderableType]:
    """The rows around each stage concerned, for a screen with no room for the whole tree."""
    rows, words = tree_rows(analysis.job), TreeText(analysis)
    own = [index for index, row in enumerate(rows) if row.kind == "stage" and row.stage.name in step.stages]
    shown = set(own[:_MOST_PLACES])
    if len(own) == 1:
        shown |= {rows[own[0]].parent, rows[rows[own[0]].parent].parent} if rows[own[0]].parent >= 0 else set()
        for _ in range(2):
            shown |= {
                index
                for index, row in enumerate(rows)
                if index > own[0] and row.parent >= own[0] and row.parent in shown
            }
    for index in sorted(shown):
        row = rows[index]
        link = row.link if row.kind == "link" else None
        name = words.name(row, "back")
        if index in own or (link and (link.target, link.name) == (step.identity.stage, step.identity.link)):
            name.stylize("not dim bold reverse", len(row.guide))
        detail = (
            words.link_summary(link) if link else Text(f"{words.stage_type(row.stage)} {words.partitions(row.stage)}")
        )
        yield OneLine(Text.assemble(name, "  ", detail))
    if len(own) > _MOST_PLACES:
        yield Text(f"and {len(own) - _MOST_PLACES} more", "dim")


def changes_page(review: Review, *, is_patched: bool = False) -> Iterator[RenderableType]:
    if not (compared := review.comparison):
        return
    start = Text.assemble("Press ", _key("space"), " to start.") if any(s.is_walked for s in review.steps) else Text()
    yield from (Text(" ").join(filter(None, (plain(change_words(review), "bold"), start))), BLANK)
    yield from (plain(_SAFE_TOO, "dim"), BLANK) if is_patched else ()
    yield from (plain(note, "dim") for note in compared.notes)
    yield changes_text(compared.changes) if compared.changes else "The design has not changed."
    if compared.consequences and consequence_rows(compared.consequences):
        yield from (BLANK, consequences_text(compared.consequences))


def jobs_page(reviews: ReviewSet) -> Iterator[RenderableType]:
    """What changed, for several jobs or for none."""
    if not (reviews.reviews or reviews.unread):
        yield plain(NO_CHANGE)
        return
    yield from verdict_lines(reviews)
    yield Text.assemble("Press ", _key("space"), " to walk through them, or ", _key("enter"), " on a job.")


def summary_page(reviews: ReviewSet) -> Iterator[RenderableType]:
    keys = Text.assemble(_key("s"), " export   ", _key("y"), " copy as Markdown")
    if "open" in reviews.counts:
        keys = Text.assemble(keys, "   ", _key("space"), " go to what is open")
    yield from (*verdict_lines(reviews), keys, *job_lists(reviews, with_evidence=False))
