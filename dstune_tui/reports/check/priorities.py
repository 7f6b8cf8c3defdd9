"""The five things most worth doing in a project."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from dstune_tui.advice.records import FindingRecord
from dstune_tui.advice.results import JobResult
from dstune_tui.model.knowledge import SEVERITY_MARKS
from dstune_tui.project.ranking import own_findings, priorities, seconds_at_stake
from dstune_tui.reports.batch.actions import NO_FAULT
from dstune_tui.reports.layout import BLANK, heading, plain
from dstune_tui.reports.palette import ANSI
from dstune_tui.support.text import duration, listed, one_line, place_text

MOST_PRIORITIES = 5


def priorities_text(results: Sequence[JobResult]) -> Iterator[RenderableType]:
    if not (first := priorities(results, MOST_PRIORITIES)):
        return
    grid = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for number, (result, finding) in enumerate(first, 1):
        grid.add_row(str(number), _finding_text(result, finding) if finding else _slow_job_text(result))
    yield from (heading("Most worth doing"), grid, BLANK)


def time_words(result: JobResult) -> str:
    """'41m 02s, critical path'; empty without run history."""
    if result.batch_role.seconds is None:
        return ""
    return duration(result.batch_role.seconds) + (", critical path" if result.batch_role.is_critical else "")


def order_words(*, is_timed: bool) -> str:
    """How `rank` orders the jobs."""
    return "errors first, then by time on the critical path" if is_timed else "errors first, then most to fix"


def stake_words(result: JobResult) -> str:
    """A sequence is ranked by what its own fixes would save, and not by its time, which is that of its jobs."""
    seconds = seconds_at_stake(result, own_findings(result)) if result.type == "sequence" else 0
    return f"fix saves ≤{duration(seconds)}" if seconds else ""


def run_by_words(result: JobResult) -> str:
    return "no sequence" if result.batch_role.is_uncalled else one_line(listed(result.batch_role.run_by, 2))


def _finding_text(result: JobResult, finding: FindingRecord) -> Text:
    place = place_text("Outside the jobs" if finding.shared else finding.job, finding.stage)
    stake = "" if finding.shared else time_words(result)
    if result.type == "sequence":
        stake = f"saves at most {duration(finding.seconds_saved)}" if finding.seconds_saved else ""
    return Text.assemble(
        (f"{SEVERITY_MARKS[finding.severity]} ", ANSI.severity(finding.severity)),
        (one_line(place), "bold"),
        (f"  {finding.guideline}", ANSI.muted),
        f"  {stake}\n" if stake else "\n",
        plain(finding.fix),
    )


def _slow_job_text(result: JobResult) -> Text:
    return Text.assemble((one_line(result.name), "bold"), f"  {time_words(result)}\n", NO_FAULT)
