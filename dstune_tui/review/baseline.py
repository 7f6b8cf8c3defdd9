"""The baseline: the findings that a project had on some day, one line each, so that only new ones fail."""

from collections.abc import Container, Sequence
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from dstune_tui.advice.records import FindingRecord
from dstune_tui.advice.results import JobResult
from dstune_tui.model.facts import ANY_JOB
from dstune_tui.model.knowledge import SEVERITIES
from dstune_tui.support.files import read_text, write_text
from dstune_tui.support.yaml_files import dump_stored, load_stored

KIND = "baseline"
VERSION = 1

Line = Annotated[str, Meta(pattern=f"^({'|'.join(SEVERITIES)}) [a-z]")]


class Baseline(Struct, frozen=True, forbid_unknown_fields=True):
    # A finding whose cause lies outside the jobs is filed under `*`.
    jobs: dict[str, list[Line]] = {}


def read_baseline(path: Path) -> Baseline:
    return load_stored(read_text(path), str(path), Baseline, KIND, VERSION)


def write_baseline(path: Path, results: Sequence[JobResult], checked: Container[str]) -> Baseline:
    """Lines about jobs or guidelines that were not checked this time stay. Another kind of file is left alone."""
    earlier = read_baseline(path).jobs if path.exists() and path.stat().st_size else {}
    names = {ANY_JOB, *(result.name for result in results)}
    jobs = {
        job: [line for line in lines if job not in names or line.split()[1] not in checked]
        for job, lines in earlier.items()
    }
    for result in results:
        for finding in result.findings:
            lines, line = jobs.setdefault(_owner(finding), []), f"{finding.severity} {_subject(finding)}"
            if not (finding.shared and line in lines):
                lines.append(line)
    ordered = {job: sorted(jobs[job], key=lambda line: line.split()[1:]) for job in sorted(jobs) if jobs[job]}
    write_text(path, dump_stored(Baseline(ordered), KIND, VERSION), overwrite=True)
    return Baseline(ordered)


class KnownFindings:
    """Each line of a baseline excuses one finding whose severity has not risen."""

    def __init__(self, baseline: Baseline) -> None:
        self._ranks: dict[tuple[str, str], list[int]] = {}
        for job, lines in baseline.jobs.items():
            for line in lines:
                severity, _, subject = line.partition(" ")
                self._ranks.setdefault((job, subject), []).append(SEVERITIES.index(severity))

    def excuses(self, finding: FindingRecord) -> bool:
        ranks = self._ranks.get((_owner(finding), _subject(finding)), [])
        fitting = [rank for rank in ranks if rank <= SEVERITIES.index(finding.severity)]
        if fitting and not finding.shared:
            ranks.remove(max(fitting))
        return bool(fitting)

    def unused(self, jobs: Container[str], checked: Container[str]) -> int:
        """How many of these jobs' lines excused nothing: their findings have been fixed."""
        left = self._ranks.items()
        return sum(len(ranks) for (job, subject), ranks in left if job in jobs and subject.split()[0] in checked)


def _owner(finding: FindingRecord) -> str:
    return ANY_JOB if finding.shared else finding.job


def _subject(finding: FindingRecord) -> str:
    """'split-groups at jnCustomer/lnkClean'. It is only ever compared whole, so names need no quoting."""
    place = "/".join(name for name in (finding.stage, finding.link) if name)
    return finding.guideline + (f" at {place}" if place else "") + (f" about {finding.about}" if finding.about else "")
