"""An analysis's results as plain data, which can leave a worker process and outlive the job."""

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.advice.analysis import Analysis
from dstune_tui.advice.drawing import Drawing, drawing_of
from dstune_tui.advice.evidence import Evidence
from dstune_tui.advice.records import FindingRecord, finding_record
from dstune_tui.model.batch import BatchRole
from dstune_tui.model.job import JobType

# Stands for the job where only configuration and environment files were checked.
SITE = "(no job)"


class JobResult(Struct, frozen=True):
    name: str
    type: JobType
    category: str
    file: str
    line: int
    stages: int
    partitions: int
    least_processes: int
    most_processes: int
    findings: tuple[FindingRecord, ...]
    notes: tuple[str, ...]
    # Why the node count is an assumption; empty when an input gave it.
    assumption: str = ""
    # Only when asked for.
    drawing: Drawing | None = None
    # From a log's score of this design.
    measured_processes: int | None = None
    batch_role: BatchRole = BatchRole()


def job_result(
    analysis: Analysis,
    *,
    housekeeping: bool = False,
    drawings: bool = False,
    fingerprints: bool = True,
    folded_fixes: bool = True,
) -> JobResult:
    findings = analysis.findings if folded_fixes else (*analysis.shown, *analysis.folded)
    if housekeeping:
        findings = tuple(sorted((*findings, *analysis.housekeeping), key=lambda finding: finding.rank))
    job, score, evidence = analysis.job, analysis.score, Evidence(analysis)
    return JobResult(
        job.name,
        job.type,
        job.category,
        job.file,
        job.line,
        len(job.stages),
        analysis.flow.partitions,
        score.least_processes,
        score.most_processes,
        tuple(finding_record(finding, evidence.fingerprint(finding) if fingerprints else "") for finding in findings),
        analysis.notes,
        analysis.config.assumption,
        drawing_of(analysis) if drawings else None,
        measured_processes=analysis.as_run.processes if analysis.as_run else None,
    )


def site_result(analysis: Analysis, *, housekeeping: bool = False) -> JobResult:
    """What holds whatever the job is, from the analysis of an empty one."""
    result = job_result(analysis, housekeeping=housekeeping)
    findings = tuple(replace(finding, job=SITE) for finding in result.findings if finding.shared)
    return replace(result, name=SITE, findings=findings, notes=())
