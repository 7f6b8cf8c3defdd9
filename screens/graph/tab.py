"""What the Stages tab shows in place of the tree, once the user asks for the graph."""

from textual.app import ComposeResult

from dstune_tui.batch.activities import callee_of

from ..stages.design_tab import MARKS, DesignTab
from ..tab import tab_shown
from ..widgets.pane import Frame, Split
from .stage_graph import StageGraph


class GraphTab(DesignTab):
    HELP = f"""
Each stage and link. ↑ and ↓ follow the links, ← and → move along a row, and shift with an arrow scrolls.
{MARKS}══          The heaviest path
╔╗ or « »   The costliest stage
╌╌          A reference, a reject, or a trigger after a failure
─│─         Two links cross; links never join
"""
    DEFAULT_CSS = """
    GraphTab #left { width: 64%; }
    .-narrow GraphTab #left { width: 1fr; height: 76%; max-height: 76%; }
    """
    SCOPED_CSS = False

    def __init__(self) -> None:
        self.graph = StageGraph()
        super().__init__(self.graph)

    def compose(self) -> ComposeResult:
        yield Split(Frame(self.graph, id="left"), self.details)

    def draw_job(self, new_job: bool) -> None:
        self.graph.show(self.analysis, unfolded=self.session.unfolded)

    def on_stage_graph_moved(self) -> None:
        self.describe()

    def on_stage_graph_chosen(self) -> None:
        self.action_read()

    def action_tree(self) -> None:
        """A sequence's call tree has rows only for the activities that run a job."""
        self.session.shows_graph, stage = False, self.place.stage
        if tab_shown("stages", self.session) == "stages":
            self.shell.jump("stages", *self.place.names)
        else:
            self.shell.jump("stages", stage.name if stage and callee_of(stage) else None)
