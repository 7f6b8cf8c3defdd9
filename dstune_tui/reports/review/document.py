"""A review as the report from which Markdown and HTML are written."""

from dstune_tui.advice.drawing import drawing_of
from dstune_tui.advice.results import job_result
from dstune_tui.model.knowledge import SEVERITIES
from dstune_tui.reports.documents.report import JobReport, Report, ReportEntry
from dstune_tui.reports.job_text import job_summary
from dstune_tui.reports.review.edits import downstream_rows, edit_lines
from dstune_tui.reports.review.text import (
    GROUPS,
    NO_CHANGE,
    answer_rows,
    change_words,
    counts_words,
    fails_as_warning,
    group_of,
    scope_words,
    status_mark,
    status_words,
    subject_words,
    verdict_words,
)
from dstune_tui.review.checklist import ChecklistStep
from dstune_tui.review.session import Review, ReviewSet

_VERDICT_TONES = {"changes needed": "error", "incomplete": "question", "approved": "good"}
_STATUS_TONES = {"fail": "error", "open": "question", "hint": "hint", "waived": "muted"}


def review_report(reviews: ReviewSet) -> Report:
    if not (reviews.reviews or reviews.unread):
        return Report("Review", NO_CHANGE, "good", (), ())
    verdict = reviews.verdict
    nobody = "No step needs an answer." if verdict == "approved" else "Nobody has answered anything yet."
    remarks = [f"Could not be read: {error}" for error in reviews.unread]
    remarks.append(f"Reviewed by {'; '.join(reviews.signatures)}." if reviews.signatures else nobody)
    remarks += filter(None, [scope_words(reviews)])
    jobs = list(map(_reviewed_job, reviews.reviews))
    return Report(f"Review of {subject_words(reviews)}", verdict_words(verdict), _VERDICT_TONES[verdict], remarks, jobs)


def _reviewed_job(review: Review) -> JobReport:
    steps = sorted((step for step in review.steps if not step.is_proved_pass), key=_step_order)
    analysis, compared = review.analysis, review.comparison
    return JobReport(
        review.job,
        job_summary(job_result(analysis))
        if analysis
        else f"{compared.noun.capitalize()}, {compared.status}"
        if compared
        else "",
        counts_words(review),
        _VERDICT_TONES[review.verdict],
        analysis.notes if analysis and analysis.is_parallel else (),
        [_step_entry(step, review) for step in steps],
        drawing_of(analysis) if analysis and analysis.is_parallel else None,
        [(step.question, step.evidence) for step in review.steps if step.is_proved_pass],
        compared if compared and compared.status in ("changed", "unchanged") else None,
        change_words(review),
    )


def _step_order(step: ChecklistStep) -> tuple[int, bool, bool, int]:
    severity = SEVERITIES.index(step.finding.severity) if step.finding else len(SEVERITIES)
    return GROUPS.index(group_of(step)), not step.edits, not step.is_new, severity


def _step_entry(step: ChecklistStep, review: Review) -> ReportEntry:
    status, finding = step.status, step.finding
    rows = downstream_rows(review.downstream(step))
    rows += [("Fix", step.fix)] if step.fix and status in ("fail", "hint") else []
    rows += [("Ask", finding.prompt)] if finding and finding.prompt and status == "open" else []
    rows += [("Reopened", step.reopened)] if step.reopened else []
    text = step.evidence if finding or step.kind == "gone" else f"{step.question} {step.evidence}".strip()
    if step.edits:
        text = f"{step.title}." if step.affects == "nothing" else step.question
    return ReportEntry(
        group_of(step),
        status_mark(step).plain,
        status_words(step),
        "warning" if fails_as_warning(step) else _STATUS_TONES.get(status, "good"),
        step.identity.guideline,
        step.identity.stage,
        step.identity.link,
        text,
        finding.working if finding and status in ("fail", "open") else (),
        [*rows, *(answer_rows(step.saved, current=not step.reopened) if step.saved else ())],
        folded=status not in ("fail", "open", "waived") and not (step.edits and step.answer),
        is_fault=step.headline == step.title,
        is_new=step.is_new,
        edits=edit_lines(step),
    )
