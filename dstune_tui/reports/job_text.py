"""The line that introduces a job."""

from rich.text import Text

from dstune_tui.advice.results import JobResult
from dstune_tui.reports.finding_text import severity_counts
from dstune_tui.reports.layout import heading
from dstune_tui.reports.palette import ANSI, Palette
from dstune_tui.support.text import counted, one_line

JOB_TYPES = {"parallel": "parallel job", "server": "server job", "sequence": "sequence"}


def job_summary(result: JobResult) -> str:
    """'4 nodes · 29–41 processes (predicted)'."""
    if result.type != "parallel":
        return JOB_TYPES[result.type]
    nodes = counted(result.partitions, "node") + (f" (assumed: {result.assumption})" if result.assumption else "")
    if not result.stages:
        return "no stages in the inputs"
    if result.measured_processes:
        return f"{nodes} · {counted(result.measured_processes, 'process')} (measured)"
    least, most = result.least_processes, result.most_processes
    processes = counted(most, "process") if least == most else f"{least:,}–{most:,} processes"
    return f"{nodes} · {processes} (predicted)"


def job_heading(result: JobResult, palette: Palette = ANSI) -> Text:
    title = heading(one_line(result.name), job_summary(result), palette)
    return Text("  ").join([title, severity_counts(result.findings, palette)]) if result.findings else title
