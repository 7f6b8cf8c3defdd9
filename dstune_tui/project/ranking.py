"""Which jobs to fix first."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.advice.records import FindingRecord
from dstune_tui.advice.results import JobResult
from dstune_tui.edits.fixes import by_saving
from dstune_tui.model.knowledge import SEVERITIES, Severity

# After every rank.
UNRANKED = (2,)


class GuidelineCount(Struct, frozen=True):
    guideline: str
    severity: Severity
    findings: int
    jobs: int


def own_findings(result: JobResult) -> list[FindingRecord]:
    """Those that an edit of this job would correct."""
    return [finding for finding in result.findings if not finding.shared]


def tally(findings: Iterable[FindingRecord]) -> tuple[int, ...]:
    """Errors, warnings, hints and questions."""
    severities = [finding.severity for finding in findings]
    return tuple(map(severities.count, SEVERITIES))


def seconds_at_stake(result: JobResult, findings: Sequence[FindingRecord]) -> float:
    """A job's measured time. A sequence's time is that of its jobs, so it has only what its own findings can save."""
    if result.type == "sequence":
        return max((finding.seconds_saved for finding in findings), default=0)
    return result.batch_role.seconds or 0


def rank(result: JobResult, findings: Sequence[FindingRecord]) -> tuple[float, ...]:
    """Least for the job to fix first.

    Jobs with errors lead. Then measured time decides, the critical path ahead of the rest; then the work that fixes
    would save; then the number of findings. Among equals, a job that no batch runs comes last.
    """
    errors, *others = tally(findings)
    seconds = seconds_at_stake(result, findings)
    is_critical = result.batch_role.is_critical or (result.type == "sequence" and seconds > 0)
    return (
        not errors,
        not is_critical,
        -seconds,
        -errors,
        *by_saving(finding.edit for finding in findings if not finding.folded),
        *(-count for count in others),
        result.batch_role.is_uncalled,
    )


def ranked(results: Iterable[JobResult]) -> list[JobResult]:
    """The jobs that have something to fix, or a measured time."""
    listed = (each for each in results if own_findings(each) or seconds_at_stake(each, ()))
    return sorted(listed, key=lambda result: rank(result, own_findings(result)))


def priorities(results: Sequence[JobResult], count: int) -> list[tuple[JobResult, FindingRecord | None]]:
    """Errors; then the most severe finding of each job with a measured time; then warnings, hints and questions.

    Within each, every job has a turn before any has a second. The longest job counts though it has no finding.
    """
    first = ranked(results)
    longest = next((each for each in first if each.type != "sequence" and each.batch_role.seconds), None)
    keyed: list[tuple[tuple[int, int, int], JobResult, FindingRecord | None]] = []
    for place, result in enumerate(first):
        by_guideline: dict[str, FindingRecord] = {}
        for finding in own_findings(result):
            by_guideline.setdefault(finding.guideline, finding)
        for turn, finding in enumerate(by_guideline.values()):
            is_timed = not turn and seconds_at_stake(result, [finding]) > 0
            keyed.append(((_weight(finding, is_timed), turn, place), result, finding))
        if result is longest and not by_guideline:
            keyed.append(((1, 0, place), result, None))
    keyed += [((_weight(f, False), 0, len(first)), each, f) for each in results for f in each.findings if f.shared]
    return [(result, finding) for _, result, finding in sorted(keyed, key=lambda each: each[0])[:count]]


def _weight(finding: FindingRecord, is_timed: bool) -> int:
    return 0 if finding.severity == "error" else 1 if is_timed else 1 + SEVERITIES.index(finding.severity)


def guideline_counts(results: Iterable[JobResult]) -> list[GuidelineCount]:
    """One for each guideline and severity: the most severe first, then the commonest.

    A fault of the configuration is one finding, however many jobs it reaches.
    """
    is_first = _first_sightings()
    findings: Counter[tuple[str, Severity]] = Counter()
    jobs: Counter[tuple[str, Severity]] = Counter()
    reached: Counter[tuple[str, Severity]] = Counter()
    for result in results:
        findings.update((each.guideline, each.severity) for each in result.findings if is_first(each))
        jobs.update({(each.guideline, each.severity) for each in result.findings})
        for each in (each for each in result.findings if each.jobs_reached):
            reached[each.guideline, each.severity] = each.jobs_reached
    jobs |= reached
    counts = [GuidelineCount(*kind, findings[kind], jobs[kind]) for kind in findings]
    return sorted(counts, key=lambda each: (SEVERITIES.index(each.severity), -each.findings, each.guideline))


def with_shared_findings_once(results: Iterable[JobResult]) -> list[JobResult]:
    """A fault of the configuration or the environment stays with the first job that it touches."""
    is_first = _first_sightings()
    results = list(results)
    reached = {(each.guideline, each.severity): each.jobs for each in guideline_counts(results)}

    def counted(finding: FindingRecord) -> FindingRecord:
        return (
            replace(finding, jobs_reached=reached[finding.guideline, finding.severity]) if finding.shared else finding
        )

    return [replace(each, findings=tuple(map(counted, filter(is_first, each.findings)))) for each in results]


def _first_sightings() -> Callable[[FindingRecord], bool]:
    """A test that a job's own findings always pass, and a shared one only once."""
    seen: set[tuple[object, ...]] = set()

    def is_first(finding: FindingRecord) -> bool:
        if not finding.shared:
            return True
        key = (finding.guideline, finding.about, finding.stage, finding.link, finding.message)
        found = key not in seen
        seen.add(key)
        return found

    return is_first
