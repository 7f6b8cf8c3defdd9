"""Findings as terminal text."""

from collections import Counter
from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from dstune_tui.advice.findings import Finding
from dstune_tui.advice.records import FindingRecord, finding_record
from dstune_tui.model.knowledge import SEVERITIES, SEVERITY_MARKS
from dstune_tui.reports.layout import plain, working_lines
from dstune_tui.reports.palette import ANSI, Palette
from dstune_tui.reports.work import fix_line
from dstune_tui.support.text import counted, one_line


def severity_counts(
    findings: Iterable[Finding | FindingRecord], palette: Palette = ANSI, *, words: bool = False
) -> Text:
    """'✖ 1  ▲ 2', or '✖ 1 error  ▲ 2 warnings'."""
    counts = Counter(finding.severity for finding in findings)
    return Text("  ").join(
        Text(f"{SEVERITY_MARKS[name]} {counted(count, name) if words else count}", palette.severity(name))
        for name in SEVERITIES
        if (count := counts[name])
    )


def severity_marks(findings: Iterable[Finding], most: int, palette: Palette = ANSI) -> Text:
    """'✖▲': one mark for each severity among them."""
    severities = list(dict.fromkeys(finding.severity for finding in findings))[:most]
    return Text().join(Text(SEVERITY_MARKS[name], palette.severity(name)) for name in severities)


def finding_text(
    finding: Finding | FindingRecord, palette: Palette = ANSI, *, answer_with: str = "", arithmetic: bool = True
) -> RenderableType:
    """`answer_with` tells how to give the fact that a question asks for."""
    record = finding_record(finding) if isinstance(finding, Finding) else finding
    colour = palette.severity(record.severity)
    head = Text.assemble(
        (f"{SEVERITY_MARKS[record.severity]} {record.severity}", f"bold {colour}"),
        (f"  {one_line(record.place)}" if record.place else "", "bold"),
        (f"  {record.guideline}", palette.muted),
    )
    body: list[RenderableType] = [plain(record.message)]
    if record.prompt:
        body.append(Text.assemble(("Ask: ", colour), plain(record.prompt), plain(f" {answer_with}", palette.muted)))
    body.append(Text.assemble(("Fix: ", palette.good), plain(record.fix)))
    body += [plain(fix_line(record.edit), palette.muted)] if record.edit else []
    body += working_lines(record.working, palette) if arithmetic else []
    return Group(head, Padding(Group(*body), (0, 0, 0, 2), expand=False))
