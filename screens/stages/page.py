"""The title and the contents of the detail pane, for the place under the cursor."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import RenderableType

from dstune_tui.advice.analysis import Analysis
from dstune_tui.advice.findings import Finding
from dstune_tui.reports.check.folded import folded_words
from dstune_tui.reports.layout import BLANK, plain
from dstune_tui.reports.show.tree_text import TreeText

from ..finding_tab import finding_line, finding_parts
from ..widgets.stage_tree import TreePlace
from .details import job_details, link_details, stage_details

# Cells of a pane's top edge that its title cannot use.
_TITLE_MARGIN = 6


def page_title(analysis: Analysis, place: TreePlace, width: int) -> str:
    """The name alone, where the pane's edge would cut another."""
    if link := place.link:
        name, more = link.name, f"{link.source or '?'} → {link.target or '?'}"
    elif stage := place.stage:
        name, more = stage.name, TreeText(analysis).stage_type(stage)
    else:
        return analysis.job.name
    title = f"{name} · {more}"
    return title if cell_len(title) <= width - _TITLE_MARGIN else name


def findings_part(findings: Sequence[Finding], *, shortened: bool) -> list[RenderableType]:
    if not (shortened and findings):
        return list(finding_parts(findings))
    return [*(finding_line(finding, 0) for finding in findings), plain("Press f to read them in full.", "dim"), BLANK]


def design_part(analysis: Analysis, place: TreePlace, *, unfolded: bool) -> Iterator[RenderableType]:
    if link := place.link:
        yield from link_details(analysis, link)
    elif stage := place.stage:
        yield from stage_details(analysis, stage)
    else:
        if not unfolded and (folded := folded_words(analysis.folded)):
            yield from (plain(f"{folded} Press u to see them.", "dim"), BLANK)
        yield from job_details(analysis)
