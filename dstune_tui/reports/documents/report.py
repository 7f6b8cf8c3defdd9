"""What a Markdown or HTML report says, whether of a check or of a review."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.advice.drawing import Drawing
from dstune_tui.advice.records import FindingRecord
from dstune_tui.advice.results import JobResult
from dstune_tui.diff.comparison import DesignComparison
from dstune_tui.diff.words import Phrase
from dstune_tui.model.knowledge import SEVERITIES, SEVERITY_MARKS, Knowledge
from dstune_tui.project.ranking import GuidelineCount, guideline_counts, own_findings, rank
from dstune_tui.reports.batch.view import BatchView
from dstune_tui.reports.check.folded import Habit, folded_counts, folded_words, habits, without_folded
from dstune_tui.reports.check.gate import baseline_words, gate_words
from dstune_tui.reports.job_text import job_summary
from dstune_tui.reports.review.text import answer_rows
from dstune_tui.review.checklist import STATUS_MARKS
from dstune_tui.review.gate import GatedResult
from dstune_tui.support.errors import InputError
from dstune_tui.support.text import counted, place_text


class ReportEntry(Struct, frozen=True):
    """A finding, or a step of a review."""

    # The heading that it comes under in a list.
    group: str
    mark: str
    status: str
    # A severity, "good" or "muted".
    tone: str
    guideline: str
    stage: str | None
    link: str | None
    text: str
    working: Sequence[str] = ()
    # (label, text): the fix, the answer, a note.
    rows: Sequence[tuple[str, str]] = ()
    # It is worth reading only on request.
    folded: bool = False
    # If not, the guideline's title would state as a fact what is only asked.
    is_fault: bool = False
    # The change under review brought it.
    is_new: bool = False
    # For an edit: (label, text), with the words that differ marked.
    edits: Sequence[tuple[str, Sequence[Phrase]]] = ()

    @property
    def place(self) -> str:
        return place_text(self.stage, self.link)


class JobReport(Struct, frozen=True):
    name: str
    summary: str
    counts: str
    tone: str
    notes: Sequence[str]
    # The most pressing first.
    entries: Sequence[ReportEntry]
    drawing: Drawing | None
    # What the inputs prove to be in order, as (title, evidence).
    passed: Sequence[tuple[str, str]] = ()
    comparison: DesignComparison | None = None
    # What the change under review does to the findings.
    effect: str = ""
    # The line that stands for its folded findings.
    folded: str = ""


class Report(Struct, frozen=True):
    title: str
    headline: str
    tone: str
    remarks: Sequence[str]
    jobs: Sequence[JobReport]
    # For a check of several jobs.
    commonest: Sequence[GuidelineCount] = ()
    habits: Sequence[Habit] = ()
    # Those with a measured run.
    batches: Sequence[BatchView] = ()


def check_report(gated: GatedResult, errors: Sequence[InputError], knowledge: Knowledge) -> Report:
    of_job: dict[str, list[ReportEntry]] = {}
    for each in gated.waived:
        finding, rows = each.finding, answer_rows(each.waiver)
        place = finding.guideline, finding.stage, finding.link
        entry = ReportEntry(
            "Waived", STATUS_MARKS["waived"], "waived", "muted", *place, finding.message, (), rows, True
        )
        of_job.setdefault(finding.job, []).append(entry)
    results, findings = gated.results, gated.findings
    if len(results) > 1:
        results = [replace(result, findings=tuple(own_findings(result))) for result in results]
    results = sorted(results, key=lambda result: rank(result, without_folded(result).findings))
    jobs = [_checked_job(result, of_job.pop(result.name, [])) for result in results]
    subject = jobs[0].name if len(jobs) == 1 else counted(len(jobs), "job")
    if len(results) > 1 and (shared := [finding for finding in findings if finding.shared]):
        jobs.insert(0, _outside_the_jobs(shared))
    remarks = [
        *(f"Could not be read: {error}" for error in errors),
        gate_words(gated),
        *baseline_words(gated),
        *map(str, gated.stale),
    ]
    commonest = guideline_counts(map(without_folded, gated.results)) if len(results) > 1 else ()
    if len(results) > 1 and (folded := folded_counts(findings)):
        remarks.append(f"Folded: {folded}. --all shows them.")
    tone = "error" if errors else _highest_severity(findings)
    headline, remarks = _severity_counts(findings), list(filter(None, remarks))
    return Report(f"Check of {subject}", headline, tone, remarks, jobs, commonest, habits(results, knowledge))


def _outside_the_jobs(findings: list[FindingRecord]) -> JobReport:
    entries = [finding_entry(f) for f in sorted(findings, key=lambda f: SEVERITIES.index(f.severity)) if not f.folded]
    where = "In the configuration, the environment or a parameter set"
    counts, folded = _severity_counts(findings), folded_words(findings)
    return JobReport("Outside the jobs", where, counts, _highest_severity(findings), (), entries, None, folded=folded)


def _highest_severity(findings: Sequence[FindingRecord]) -> str:
    return min((finding.severity for finding in findings if not finding.folded), key=SEVERITIES.index, default="good")


def _severity_counts(findings: Sequence[FindingRecord]) -> str:
    counts = Counter(finding.severity for finding in findings if not finding.folded)
    parts = [f"{SEVERITY_MARKS[name]} {counted(counts[name], name)}" for name in SEVERITIES if counts[name]]
    return " · ".join(parts) or f"{STATUS_MARKS['pass']} {'Nothing to fix' if findings else 'No findings'}"


def _checked_job(result: JobResult, waived: list[ReportEntry]) -> JobReport:
    found = result.findings
    entries = [*(finding_entry(finding) for finding in found if not finding.folded), *waived]
    words = job_summary(result), _severity_counts(found), _highest_severity(found)
    return JobReport(result.name, *words, result.notes, entries, result.drawing, folded=folded_words(found))


def finding_entry(finding: FindingRecord) -> ReportEntry:
    severity = finding.severity
    return ReportEntry(
        f"{severity.capitalize()}s",
        SEVERITY_MARKS[severity],
        severity,
        severity,
        finding.guideline,
        finding.stage,
        finding.link,
        finding.message,
        finding.working,
        [row for row in (("Fix", finding.fix), ("Ask", finding.prompt)) if row[1]],
        folded=finding.folded,
        is_fault=severity != "question",
    )
