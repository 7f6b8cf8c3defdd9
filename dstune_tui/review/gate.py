"""What is left of `check`'s findings once waivers and a baseline are applied."""

import os
from collections.abc import Container, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.advice.records import FindingRecord
from dstune_tui.advice.results import JobResult
from dstune_tui.diff.recognition import identity
from dstune_tui.model.inputs import Inputs
from dstune_tui.model.knowledge import SEVERITIES, Knowledge, Severity
from dstune_tui.review.baseline import Baseline, KnownFindings
from dstune_tui.review.record import DEFAULT_FILE, Answer, read_record, records_among
from dstune_tui.support.text import place_text

# With its job and its file.
_Waiver = tuple[str, Answer, str]


class Waived(Struct, frozen=True):
    finding: FindingRecord
    waiver: Answer


class StaleWaiver(Struct, frozen=True):
    job: str
    waiver: Answer
    file: str
    # The finding that it no longer covers; None if there is none now.
    finding: FindingRecord | None

    @property
    def why(self) -> str:
        if self.finding is None:
            return "the finding is gone"
        was = f"; it was: {self.waiver.evidence}" if self.waiver.evidence not in ("", self.finding.message) else ""
        return f"the evidence has changed, so the finding counts again{was}".rstrip(".")

    def __str__(self) -> str:
        place = place_text(self.job, self.waiver.place)
        return f"The waiver of {self.waiver.guideline} at {place} in {self.file} is stale: {self.why}."


class GatedResult(Struct, frozen=True):
    # With only the findings that count.
    results: Sequence[JobResult]
    # The severities that fail the check.
    failing: tuple[Severity, ...] = ()
    waived: Sequence[Waived] = ()
    stale: Sequence[StaleWaiver] = ()
    baseline: str = ""
    # How many findings the baseline excused, and how many of its lines have no finding now.
    known: int = 0
    fixed: int = 0

    @property
    def findings(self) -> list[FindingRecord]:
        return [finding for result in self.results for finding in result.findings]

    @property
    def fails(self) -> bool:
        return any(finding.severity in self.failing for finding in self.findings)


def checked_guidelines(knowledge: Knowledge, housekeeping: bool) -> frozenset[str]:
    enabled = (guideline for guideline in knowledge.guidelines.values() if guideline.enabled)
    return frozenset(g.id for g in enabled if housekeeping or not knowledge.topics[g.topic].on_request)


def failing_severities(fail_on: str) -> tuple[Severity, ...]:
    return SEVERITIES[: SEVERITIES.index(fail_on) + 1] if fail_on in SEVERITIES else ()


def read_waivers(inputs: Inputs, record: Path | None) -> list[_Waiver]:
    """From --record; else from the records among the inputs; else from the default one, if it exists.

    Only a waiver silences a finding, since only a waiver has to give a reason.
    """
    paths = [record] if record else records_among(inputs) or filter(os.path.exists, [DEFAULT_FILE])
    return [
        (job, answer, str(path))
        for path in paths
        for job, of_job in read_record(path).jobs.items()
        for answer in of_job.answers
        # The others answer a question that `check` does not ask.
        if answer.answer == "waived" and (answer.severity or not answer.fingerprint)
    ]


def with_waivers(gated: GatedResult, waivers: Sequence[_Waiver], checked: Container[str]) -> GatedResult:
    waivers = [each for each in waivers if each[1].guideline in checked]
    if not waivers:
        return gated
    by_place: dict[tuple[object, ...], list[FindingRecord]] = {}
    for finding in gated.findings:
        # A finding outside the jobs is waived for all of them by the review of one.
        by_place.setdefault((None if finding.shared else finding.job, *identity(finding)[:4]), []).append(finding)
    jobs = {result.name for result in gated.results}
    covering: dict[FindingRecord, Answer] = {}
    unused = []
    for job, waiver, file in waivers:
        there = [f for owner in (job, None) for f in by_place.get((owner, *identity(waiver)[:4]), ())]
        covered = {finding: waiver for finding in there if waiver.holds_for(finding.fingerprint)}
        covering |= covered
        if not covered and job in jobs:
            unused.append((job, waiver, file, there))
    return replace(
        gated,
        results=[replace(r, findings=tuple(f for f in r.findings if f not in covering)) for r in gated.results],
        waived=[Waived(finding, covering[finding]) for finding in gated.findings if finding in covering],
        stale=[
            StaleWaiver(job, waiver, file, next((f for f in there if f not in covering), None))
            for job, waiver, file, there in unused
        ],
    )


def with_baseline(gated: GatedResult, baseline: Baseline, file: str, checked: Container[str]) -> GatedResult:
    known = KnownFindings(baseline)
    results = [replace(r, findings=tuple(f for f in r.findings if not known.excuses(f))) for r in gated.results]
    for waived in gated.waived:
        known.excuses(waived.finding)
    excused = len(gated.findings) - sum(len(result.findings) for result in results)
    fixed = known.unused({result.name for result in results}, checked)
    return replace(gated, results=results, baseline=file, known=excused, fixed=fixed)
