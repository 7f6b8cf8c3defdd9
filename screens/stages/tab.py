"""The Stages tab, with the job as a tree."""

from rich.text import Text
from textual.app import ComposeResult

from dstune_tui.advice.findings import Finding

from ..finding_tab import finding_line, place_width
from ..widgets.pane import Frame, Split
from ..widgets.row_list import RowList
from ..widgets.stage_tree import StageTree
from .design_tab import MARKS, DesignTab


class StagesTab(DesignTab):
    HELP = f"""
Each stage, and between stages each link with what happens to its rows. A straight run stays flat; a branch indents.
{MARKS}↪           The stage is drawn in full elsewhere
"""
    DEFAULT_CSS = """
    StagesTab #left { width: 57%; }
    StagesTab #ranking { height: auto; max-height: 30%; }
    .-narrow StagesTab #left { width: 1fr; height: auto; max-height: 67%; }
    .-narrow StagesTab #left > StageTree { height: auto; max-height: 100%; }
    .-narrow StagesTab #ranking, .-short StagesTab #ranking, StagesTab #ranking.-empty { display: none; }
    """
    SCOPED_CSS = False

    def __init__(self) -> None:
        self.stage_tree = StageTree()
        super().__init__(self.stage_tree)
        self.ranking: RowList[Finding] = RowList(self._draw_finding, id="ranking")
        self._place_width = 0

    def compose(self) -> ComposeResult:
        yield Split(Frame(self.stage_tree, self.ranking, id="left"), self.details)

    def draw_job(self, new_job: bool) -> None:
        findings, self.stage_tree.unfolded = self.session.findings, self.session.unfolded
        self.stage_tree.show(self.analysis, keep_cursor=not new_job)
        self._place_width = place_width(findings)
        self.ranking.set_items(findings)
        self.ranking.set_title("Findings, the most severe first")
        self.ranking.set_class(not findings, "-empty")

    def _draw_finding(self, finding: Finding, width: int) -> Text:
        return finding_line(finding, min(self._place_width, width * 2 // 5))

    def describe(self) -> None:
        super().describe()
        if (findings := self.findings_here) and self.ranking.current not in findings:
            self.ranking.move_to(lambda finding: finding is findings[0])

    def on_row_list_highlighted(self, event: RowList.Highlighted) -> None:
        if event.control is self.stage_tree:
            self.describe()
        elif self.ranking.has_focus and (finding := self.ranking.current):
            self.go_to_finding(finding)

    def on_row_list_selected(self, event: RowList.Selected) -> None:
        if event.control is self.ranking:
            self.go_to_finding(event.item)
        self.action_read()

    def action_graph(self) -> None:
        self.session.shows_graph = True
        self.shell.jump("stages", *self.place.names)
