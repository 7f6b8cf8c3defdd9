"""What the project view says of one job, and of all of them."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from dstune_tui.advice.records import FindingRecord
from dstune_tui.advice.results import JobResult
from dstune_tui.model.export import Export, JobEntry
from dstune_tui.model.knowledge import SEVERITY_MARKS, Knowledge, Severity
from dstune_tui.project.dependencies.index import Neighbour
from dstune_tui.project.ranking import GuidelineCount, own_findings
from dstune_tui.reports.check.folded import folded_words, without_folded
from dstune_tui.reports.job_text import JOB_TYPES, job_summary
from dstune_tui.reports.layout import BLANK, heading, plain
from dstune_tui.reports.palette import ANSI
from dstune_tui.support.errors import ConflictError, InputError
from dstune_tui.support.text import counted, listed, one_line

from ..session import Session
from ..widgets.document import clickable
from .job_rows import batch_lines

# The rest are a key away.
_MOST_NEIGHBOURS = 6


def mark(severity: Severity) -> Text:
    return Text(SEVERITY_MARKS[severity], ANSI.severity(severity))


def file_names(exports: Sequence[Export]) -> dict[JobEntry, str]:
    """For a job in an archive, the archive's: the user has never seen the names inside it."""
    names: dict[JobEntry, str] = {}
    for export in exports:
        own = PurePath(export.file).name if os.path.isfile(export.file) else ""
        names |= {
            job: own if own and job.file.startswith(export.file) else PurePath(job.file).name for job in export.jobs
        }
    return names


def distinctions(jobs: Sequence[JobEntry], files: Mapping[JobEntry, str]) -> dict[JobEntry, str]:
    """What tells jobs of one name apart: the file, or else the category, or else their order."""
    namesakes: dict[str, list[JobEntry]] = {}
    for job in jobs:
        namesakes.setdefault(job.name, []).append(job)
    labels: dict[JobEntry, str] = {}
    for own in (own for own in namesakes.values() if len(own) > 1):
        numbered = [f"{number} of {len(own)}" for number in range(1, len(own) + 1)]
        ways = [files.get(job, "") for job in own], [job.category for job in own], numbered
        labels.update(zip(own, next(way for way in ways if len(set(way)) == len(own)), strict=True))
    return labels


def job_page(
    entry: JobEntry,
    file_name: str,
    result: JobResult | InputError | None,
    neighbours: dict[str, list[Neighbour]],
    session: Session,
) -> Iterator[RenderableType]:
    if isinstance(result, JobResult):
        yield plain((f"{counted(result.stages, 'stage')} · " if result.stages else "") + job_summary(result))
    elif isinstance(result, ConflictError) and len(result.files) > 1:
        yield plain(f"{listed(result.files)} {result.subject}. Press enter to choose one.")
    else:
        yield plain(f"It could not be read. {result}" if result else f"{JOB_TYPES[entry.type]} · not checked yet")
    yield plain(" · ".join(filter(None, (entry.category, file_name))), ANSI.muted)
    if isinstance(result, JobResult):
        yield from batch_lines(result)
        shown, knowledge = result if session.unfolded else without_folded(result), session.workspace.knowledge
        yield from (plain(note, ANSI.muted) for note in result.notes if result.type == "parallel")
        yield from _to_fix("To fix", own_findings(shown), knowledge)
        yield from _to_fix("Outside the job, so not ranked", [f for f in shown.findings if f.shared], knowledge)
        if not session.unfolded and (folded := folded_words(result.findings)):
            yield from (BLANK, plain(folded, ANSI.muted))
    for title, found in neighbours.items():
        if found:
            rows = [
                (clickable(Text(one_line(each.job.name), "bold"), title, str(at)), plain(each.through, ANSI.muted))
                for at, each in enumerate(found[:_MOST_NEIGHBOURS])
            ]
            yield from (BLANK, heading(title), _grid(rows, 2))
            if len(found) > _MOST_NEIGHBOURS:
                yield Text(f"and {len(found) - _MOST_NEIGHBOURS:,} more", ANSI.muted)


def _to_fix(title: str, findings: Sequence[FindingRecord], knowledge: Knowledge) -> Iterator[RenderableType]:
    places: dict[tuple[Severity, str], dict[str, None]] = {}
    for finding in findings:
        places.setdefault((finding.severity, finding.guideline), {})[finding.stage or ""] = None
    rows = [
        (mark(severity), Text.assemble(knowledge.guidelines[name].title, "  ", plain(listed(stages, 3), ANSI.muted)))
        for (severity, name), stages in places.items()
    ]
    if rows:
        yield from (BLANK, heading(title), _grid(rows, 1))


def _grid(rows: Sequence[tuple[Text, Text]], gap: int) -> RenderableType:
    grid = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, gap))
    for row in rows:
        grid.add_row(*row)
    return grid


def neighbour_line(neighbour: Neighbour) -> Text:
    return Text.assemble((one_line(neighbour.job.name), "bold"), (f"  {one_line(neighbour.through)}", ANSI.muted))


def guideline_lines(counts: Sequence[GuidelineCount]) -> list[Text]:
    width = max((len(each.guideline) for each in counts), default=0)
    return [
        Text.assemble(
            mark(each.severity),
            f" {each.guideline:{width}} {each.findings:>6,}",
            (f" in {counted(each.jobs, 'job')}", ANSI.muted),
            no_wrap=True,
        )
        for each in counts
    ]
