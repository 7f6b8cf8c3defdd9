"""The few lines that stand for folded findings: one for a job, and one for each habit of a project."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.advice.findings import Finding
from dstune_tui.advice.records import FindingRecord
from dstune_tui.advice.results import JobResult
from dstune_tui.model.knowledge import SEVERITIES, Knowledge, Severity
from dstune_tui.support.text import counted, listed, one_line

# A guideline that is folded in this many jobs is a habit of the project.
_HABIT_JOBS = 3
_NAMED_LINKS = 3


class Habit(Struct, frozen=True):
    guideline: str
    severity: Severity
    jobs: int
    # The guideline's title; for a question, what a review would ask.
    words: str


def unfolded(results: Sequence[JobResult], severities: Container[Severity] = SEVERITIES) -> Sequence[JobResult]:
    """With the findings of these severities shown in full."""
    return [
        replace(result, findings=tuple(replace(f, folded=f.folded and f.severity not in severities) for f in found))
        if (found := result.findings) and any(f.folded and f.severity in severities for f in found)
        else result
        for result in results
    ]


def without_folded(result: JobResult) -> JobResult:
    return replace(result, findings=tuple(finding for finding in result.findings if not finding.folded))


def folded_counts(findings: Iterable[Finding | FindingRecord]) -> str:
    """'3 hints and 1 question'; empty if none is folded."""
    counts = Counter(finding.severity for finding in findings if finding.folded)
    return listed(counted(counts[severity], severity) for severity in SEVERITIES if counts[severity])


def folded_words(findings: Sequence[Finding] | Sequence[FindingRecord]) -> str:
    """'Folded: 3 hints and 1 question. Row counts for lnkA and lnkB would settle 3.'; empty if none is folded."""
    if not (counts := folded_counts(findings)):
        return ""
    waiting = Counter(finding.link_to_count for finding in findings if finding.folded and finding.link_to_count)
    if not (most := sorted(waiting.items(), key=lambda pair: (-pair[1], pair[0]))[:_NAMED_LINKS]):
        return f"Folded: {counts}."
    what = "Row counts" if len(most) > 1 else "A row count"
    links, settled = listed(one_line(link) for link, _ in most), sum(count for _, count in most)
    return f"Folded: {counts}. {what} for {links} would settle {settled:,}."


def habits(results: Iterable[JobResult], knowledge: Knowledge) -> list[Habit]:
    """The commonest first."""
    jobs: Counter[str] = Counter()
    hinted: set[str] = set()
    for result in results:
        jobs.update({finding.guideline for finding in result.findings if finding.folded})
        hinted.update(f.guideline for f in result.findings if f.folded and f.severity == "hint")
    return [
        Habit(name, "hint", count, knowledge.guidelines[name].title)
        if name in hinted
        else Habit(name, "question", count, knowledge.guidelines[name].question)
        for name, count in sorted(jobs.items(), key=lambda pair: (-pair[1], pair[0]))
        if count >= _HABIT_JOBS
    ]
