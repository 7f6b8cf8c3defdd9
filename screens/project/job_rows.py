"""A job's row in the project view: its counts of findings, its measured time, and what runs it."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from dstune_tui.advice.records import FindingRecord
from dstune_tui.advice.results import JobResult
from dstune_tui.batch.batches import Batches
from dstune_tui.model.export import JobEntry
from dstune_tui.model.knowledge import SEVERITIES, SEVERITY_MARKS
from dstune_tui.project.ranking import own_findings, tally
from dstune_tui.reports.check.folded import folded_counts
from dstune_tui.reports.check.priorities import run_by_words, stake_words, time_words
from dstune_tui.reports.job_text import JOB_TYPES
from dstune_tui.reports.layout import plain
from dstune_tui.reports.palette import ANSI
from dstune_tui.support.errors import ConflictError
from dstune_tui.support.text import duration, one_line

_TIME_WIDTH = 10
_COUNT_WIDTH = 5
MARKS_WIDTH = len(SEVERITIES) * _COUNT_WIDTH


def severity_marks(job: JobEntry, result: JobResult | Exception | None, findings: Sequence[FindingRecord]) -> Text:
    """`findings` are those that pass the filters. `result` is None until the job has been checked."""
    if isinstance(result, Exception):
        return Text("inputs conflict" if isinstance(result, ConflictError) else "unreadable", ANSI.severity("error"))
    if result is None or (job.type != "parallel" and not findings):
        return Text("…" if job.type == "parallel" else JOB_TYPES[job.type], "dim")
    if not findings:
        is_folded = folded_counts(own_findings(result))
        return Text("nothing to fix", "dim") if is_folded else Text("no findings", ANSI.good)
    return Text().join(
        Text((f"{SEVERITY_MARKS[severity]} {count}" if count else "").ljust(_COUNT_WIDTH), ANSI.severity(severity))
        for severity, count in zip(SEVERITIES, tally(findings), strict=True)
    )


def last_cells(
    result: JobResult | Exception | None, folder: str, batches: Batches, room: int
) -> list[tuple[Text, int]]:
    """The job's time and sequence, or else its folder."""
    cells = _batch_cells(result, batches, room) if isinstance(result, JobResult) else []
    return cells or [(Text(one_line(folder) if len(folder) + 4 <= room else "", "dim"), 0)]


def _batch_cells(result: JobResult, batches: Batches, room: int) -> list[tuple[Text, int]]:
    """As many as there is room for, of those that the inputs give."""
    batch_role, cells = result.batch_role, []
    if batches.history.jobs:
        time = "" if batch_role.seconds is None else duration(batch_role.seconds)
        cells.append((Text(time.rjust(_TIME_WIDTH), "bold" if batch_role.is_critical else ""), _TIME_WIDTH))
        room -= _TIME_WIDTH + 2
    run_by = f"run by {words}" if (words := run_by_words(result)) else ""
    remark = stake_words(result) or run_by
    return [*cells, (Text(remark, "dim"), 0)] if remark and len(remark) + 4 <= room else cells


def batch_lines(result: JobResult) -> Iterator[Text]:
    run_by = run_by_words(result)
    time = time_words(result)
    if parts := list(filter(None, (time and f"usually takes {time}", run_by and f"run by {run_by}"))):
        yield plain(" · ".join(parts))
