"""A project's jobs in the order in which to fix them, and its findings by guideline."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from dstune_tui.advice.results import JobResult
from dstune_tui.model.knowledge import SEVERITY_MARKS
from dstune_tui.project.ranking import guideline_counts, own_findings, ranked
from dstune_tui.reports.check.folded import Habit
from dstune_tui.reports.check.priorities import order_words, run_by_words, stake_words, time_words
from dstune_tui.reports.finding_text import severity_counts
from dstune_tui.reports.layout import BLANK, heading, table
from dstune_tui.reports.palette import ANSI
from dstune_tui.support.text import counted, one_line

LEADING_JOBS = 10


def project_text(results: Sequence[JobResult], most_guidelines: int | None = None) -> Iterator[RenderableType]:
    if first := ranked(results):
        is_timed = any(result.batch_role.seconds for result in first)
        count = f"{sum(map(bool, map(own_findings, first))):,} of {counted(len(results), 'job')} with findings"
        yield heading("Jobs" if is_timed else "Fix these first", f"{count}; {order_words(is_timed=is_timed)}")
        leading = first[:LEADING_JOBS]
        cells: dict[str, Sequence[RenderableType]] = {
            ">": [str(place) for place in range(1, len(leading) + 1)],
            "Job": [one_line(result.name) for result in leading],
            "Time": [stake_words(result) or time_words(result) for result in leading],
            "Run by": list(map(run_by_words, leading)),
            "Findings": [severity_counts(own_findings(result)) for result in leading],
            "Gravest": [next((each.guideline for each in own_findings(result)), "") for result in leading],
        }
        cells = {header: column for header, column in cells.items() if any(column)}
        yield from (table(list(cells), zip(*cells.values(), strict=True)), BLANK)
    if counts := guideline_counts(results):
        yield heading("By guideline", _share(len(counts), most_guidelines))
        yield table(
            ["", "Guideline", ">Findings", ">Jobs"],
            [
                (
                    Text(SEVERITY_MARKS[each.severity], ANSI.severity(each.severity)),
                    each.guideline,
                    f"{each.findings:,}",
                    f"{each.jobs:,}",
                )
                for each in counts[:most_guidelines]
            ],
        )
        yield BLANK


def habits_text(habits: Sequence[Habit], most: int) -> Iterator[RenderableType]:
    if habits:
        yield heading("Folded habits of the project", _share(len(habits), most))
        rows = [
            (Text(SEVERITY_MARKS[h.severity], ANSI.severity(h.severity)), h.guideline, f"{h.jobs:,}", h.words)
            for h in habits[:most]
        ]
        yield from (table(["", "Guideline", ">Jobs", ""], rows), BLANK)


def _share(count: int, most: int | None) -> str:
    return f"the first {most} of {count:,}" if most and count > most else ""
