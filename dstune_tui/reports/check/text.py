"""What `check` prints on a terminal: what is worth doing first, and a few lines for the rest."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from rich.console import RenderableType
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from dstune_tui.advice.records import FindingRecord
from dstune_tui.advice.results import SITE, JobResult
from dstune_tui.model.knowledge import SEVERITIES, SEVERITY_MARKS, Knowledge
from dstune_tui.project.ranking import own_findings, ranked
from dstune_tui.reports.check.folded import folded_words, habits, without_folded
from dstune_tui.reports.check.priorities import priorities_text
from dstune_tui.reports.check.ranking import LEADING_JOBS, habits_text, project_text
from dstune_tui.reports.finding_text import finding_text, severity_counts
from dstune_tui.reports.job_text import job_heading
from dstune_tui.reports.layout import BLANK, heading, plain, table
from dstune_tui.reports.palette import ANSI
from dstune_tui.support.text import counted, listed, one_line, place_text

# Without --all, these limits keep a report to a screen or two.
_MOST_IN_FULL = 8
_LEADING_FINDINGS = 5
_MOST_LINES = 15
_MOST_ERROR_LINES = 30
_MOST_FOLDED_JOBS = 12
_MOST_GUIDELINES = 10


def check_text(
    results: Sequence[JobResult], knowledge: Knowledge, *, everything: bool = False
) -> Iterator[RenderableType]:
    """`everything` adds the arithmetic, and lifts the limits on the report's length."""
    shown = list(map(without_folded, results))
    first = ranked(shown)
    summary = list(_summary(results, first))
    if len(results) == 1:
        yield from _job_text(results[0], knowledge, everything)
    else:
        yield from (*summary, BLANK)
        yield from priorities_text(shown)
        yield from project_text(shown, None if everything else _MOST_GUIDELINES)
        yield from _jobs_text(results, shown, first, knowledge, everything)
        yield from habits_text(habits(results, knowledge), _MOST_GUIDELINES)
    # A terminal leaves the end in view, and a pager or a CI log the start.
    yield from summary
    if worst := next((finding for result in (*first, *shown) for finding in result.findings), None):
        yield Text(f"For the reasons and sources: dstune explain {worst.guideline}", ANSI.muted)


def first_to_tune(results: Sequence[JobResult]) -> JobResult | None:
    first = ranked(map(without_folded, results))
    return next((result for result in first if any(finding.edit for finding in result.findings)), None)


def _summary(results: Sequence[JobResult], first: Sequence[JobResult]) -> Iterator[Text]:
    findings = [finding for result in results for finding in result.findings]
    checked = "With no job" if [result.name for result in results] == [SITE] else counted(len(results), "job")
    counts = severity_counts((finding for finding in findings if not finding.folded), words=True)
    line = Text.assemble(f"{checked}: ", counts or Text("nothing to fix" if findings else "no findings", ANSI.good))
    if folded := sum(finding.folded for finding in findings):
        line.append(f"  ({folded:,} folded; --all shows {'it' if folded == 1 else 'them'})", ANSI.muted)
    yield line
    if len(names := [one_line(result.name) for result in first if own_findings(result)]) > 1:
        yield plain(f"Start with {listed(names[:3])}.")


def _jobs_text(
    results: Sequence[JobResult],
    shown: Sequence[JobResult],
    first: Sequence[JobResult],
    knowledge: Knowledge,
    everything: bool,
) -> Iterator[RenderableType]:
    """A few findings are given in full, and many as a line each."""
    whole = {id(short): result for short, result in zip(shown, results, strict=True)}
    in_full = everything or sum(len(result.findings) for result in shown) <= _MOST_IN_FULL
    shared = [finding for result in results for finding in result.findings if finding.shared]
    if in_full and not all(finding.folded for finding in shared):
        yield heading("Outside the jobs", "in the configuration, the environment or a parameter set")
        yield from _findings_text(shared, knowledge, everything)
        shared = []
    first = [result for result in first if own_findings(result)]
    leading = first[:LEADING_JOBS] if in_full else ()
    for short in leading:
        result = whole.pop(id(short))
        yield from _job_text(replace(result, findings=tuple(own_findings(result))), knowledge, everything)
    others = [finding for result in first[len(leading) :] for finding in own_findings(result)]
    if others := [*(finding for finding in shared if not finding.folded), *others]:
        title = f"The other {counted(len(first) - len(leading), 'job')}" if leading else "Findings"
        yield heading(title, "a line for each finding; --job NAME adds the fixes")
        yield from _lines(others, knowledge, everything)
    groups = [("Outside the jobs", shared), *((result.name, own_findings(result)) for result in whole.values())]
    yield from _folded_lines([(name, words) for name, findings in groups if (words := folded_words(findings))])


def _folded_lines(jobs: Sequence[tuple[str, str]]) -> Iterator[RenderableType]:
    if len(jobs) > _MOST_FOLDED_JOBS:
        yield plain("--job NAME says what is folded in a job, and which row counts would settle it.", ANSI.muted)
    else:
        yield from (Text.assemble((one_line(name), "bold"), plain(f"  {words}", ANSI.muted)) for name, words in jobs)
    if jobs:
        yield BLANK


def _lines(findings: list[FindingRecord], knowledge: Knowledge, everything: bool) -> Iterator[RenderableType]:
    left_out = []
    lines: list[Segment] = []
    if not everything and len(findings) > _MOST_LINES:
        findings = sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity))
        errors = sum(finding.severity == "error" for finding in findings)
        most = min(max(errors, _MOST_LINES), _MOST_ERROR_LINES)
        findings, left_out = findings[:most], findings[most:]
    for finding in findings:
        is_told = everything or finding.severity == "error"
        lines += _line(finding, finding.message if is_told else knowledge.guidelines[finding.guideline].title)
    yield Segments(lines)
    if left_out:
        yield Text.assemble("And ", severity_counts(left_out, words=True), " more. --all lists them.")
    yield BLANK


def _job_text(result: JobResult, knowledge: Knowledge, everything: bool) -> Iterator[RenderableType]:
    yield heading("Configuration and environment") if result.name == SITE else job_heading(without_folded(result))
    yield from (plain(note, ANSI.muted) for note in result.notes)
    yield from _findings_text(result.findings, knowledge, everything)


def _findings_text(
    findings: Sequence[FindingRecord], knowledge: Knowledge, everything: bool
) -> Iterator[RenderableType]:
    """They come most severe first, and then by saving. Of many, only the first and the errors are given in full."""
    full = [finding for finding in findings if not finding.folded]
    rest: list[FindingRecord] = []
    if not everything and len(full) > _MOST_IN_FULL:
        count = max(_LEADING_FINDINGS, sum(finding.severity == "error" for finding in full))
        full, rest = full[:count], full[count:]
    for finding in full:
        yield from (BLANK, finding_text(finding, answer_with=_how_to_answer(finding), arithmetic=everything))
    if rest:
        rows = [
            (
                Text(SEVERITY_MARKS[each.severity], ANSI.severity(each.severity)),
                plain(one_line(each.place), "bold"),
                plain(each.guideline, ANSI.muted),
                knowledge.guidelines[each.guideline].title,
            )
            for each in rest
        ]
        grid = table(["", "", "", ""], rows)
        grid.show_header = False
        yield from (BLANK, heading(f"{len(rest):,} more", "--all gives each in full, with its arithmetic"), grid)
    elif not everything and any(finding.working for finding in full):
        yield from (BLANK, plain("--all adds the arithmetic.", ANSI.muted))
    if words := folded_words(findings):
        how = " (--rows LINK=N)" if any(finding.folded and finding.link_to_count for finding in findings) else ""
        yield from (BLANK, plain(words + how, ANSI.muted))
    yield BLANK


def _line(finding: FindingRecord, words: str) -> Iterator[Segment]:
    """Unwrapped: it suits grep, and a large project has too many to lay out."""
    yield Segment(
        f"{SEVERITY_MARKS[finding.severity]} {finding.severity}", Style.parse(ANSI.severity(finding.severity))
    )
    place = place_text("Outside the jobs" if finding.shared else finding.job, finding.place)
    yield Segment(f"  {one_line(place)}", Style.parse("bold"))
    yield Segment(f"  {finding.guideline}", Style.parse(ANSI.muted))
    yield Segment(f"  {one_line(words)}\n")


def _how_to_answer(finding: FindingRecord) -> str:
    if finding.ask is None:
        return ""
    if finding.ask.fact == "rows":
        return f"(--rows {finding.ask.subject}=N)"
    path = (
        ("jobs", finding.job, finding.ask.fact, finding.ask.subject)
        if finding.ask.subject
        else ("site", finding.ask.fact)
    )
    return f"(in the app, or in the facts file: {' › '.join(path)})"
