"""A finding as plain data, with its text filled in."""

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.advice.findings import Finding
from dstune_tui.edits.fixes import Fix
from dstune_tui.model.facts import Ask
from dstune_tui.model.knowledge import Severity
from dstune_tui.support.text import place_text


class FindingRecord(Struct, frozen=True, gc=False):
    guideline: str
    severity: Severity
    job: str
    stage: str | None
    link: str | None
    message: str
    fix: str
    file: str
    line: int
    working: tuple[str, ...] = ()
    latent: bool = False
    shared: bool = False
    seconds_saved: float = 0
    edit: Fix | None = None
    ask: Ask | None = None
    prompt: str = ""
    about: str = ""
    # Changes when the evidence does.
    fingerprint: str = ""
    folded: bool = False
    link_to_count: str = ""
    # See Guideline.asked_once.
    asked_once: bool = False
    # For a shared finding that is reported once: the number of jobs that its guideline reaches.
    jobs_reached: int = 0

    @property
    def place(self) -> str:
        return place_text(self.stage, self.link)


def finding_record(finding: Finding, fingerprint: str = "") -> FindingRecord:
    return FindingRecord(
        finding.guideline.id,
        finding.severity,
        finding.job,
        finding.stage,
        finding.link,
        finding.message,
        finding.fix,
        finding.file,
        finding.line,
        tuple(finding.working),
        finding.latent,
        finding.shared,
        finding.seconds_saved,
        # Only a later analysis of the same job can use a fix's basis.
        finding.edit and replace(finding.edit, basis=None),
        finding.ask,
        finding.prompt if finding.ask else "",
        finding.about,
        fingerprint,
        folded=finding.folded,
        link_to_count=finding.link_to_count,
        asked_once=finding.guideline.asked_once and finding.severity == "question",
    )
