"""The Stages tab."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from dstune_tui.advice.findings import Finding
from dstune_tui.batch.activities import callee_of
from dstune_tui.model.export import JobEntry
from dstune_tui.model.facts import JobFact
from dstune_tui.model.job import Link
from dstune_tui.model.stage_settings import Call
from dstune_tui.support.text import counted

from ..finding_tab import TRY_FIX, FindingTab, finding_line, place_width
from ..link_questions import LINK_QUESTIONS, ask_about_link
from ..tab import Command, tab_shown
from ..widgets.document import Document
from ..widgets.pane import Frame, Split
from ..widgets.row_list import RowList
from ..widgets.stage_graph import StageGraph
from ..widgets.stage_tree import StageTree, TreePlace
from .page import design_part, findings_part, page_title
from .search import StageSearch
from .trace import TraceDialog, columns_on


class StagesTab(FindingTab):
    NEEDS_DESIGN = True
    HELP = """
Each stage, and between stages each link with what happens to its rows. A straight run stays flat; a branch indents.

✖ error   ▲ warning   ● hint   ? question

×4          The stage runs in 4 partitions
hash(ID)    Set in the design, as are same, entire and sort(ID)
+sort       The engine will insert it (predicted); may +sort, it might
kept        The link is Auto, and the rows stay in their partitions
sorted      The rows are still in order from an earlier sort
12.5M       Rows on the link; ≤ marks a bound
↪           The stage is drawn in full elsewhere

In the graph, ↑ and ↓ follow the links, ← and → move along a row, and shift with an arrow scrolls.

══          The heaviest path
╔╗ or « »   The costliest stage
╌╌          A reference, a reject, or a trigger after a failure
─│─         Two links cross; links never join
"""
    DEFAULT_CSS = """
    StagesTab #left { width: 57%; }
    StagesTab #ranking { height: auto; max-height: 30%; }
    .-narrow StagesTab #left { width: 1fr; height: auto; max-height: 67%; }
    StagesTab.-graph #left { width: 64%; }
    .-narrow StagesTab.-graph #left { width: 1fr; height: 76%; max-height: 76%; }
    StagesTab.-graph #ranking { display: none; }
    .-narrow StagesTab #left > StageTree { height: auto; max-height: 100%; }
    .-narrow StagesTab #ranking, .-short StagesTab #ranking, StagesTab #ranking.-empty { display: none; }
    """
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "finding(1)", "next finding", tooltip="Go to the next finding, the most severe first"),
        Binding("p,N", "finding(-1)", show=False, tooltip="Go to the previous finding"),
        Binding("v", "graph", "graph", tooltip="Draw the job as a graph"),
        Binding("v", "tree", "tree", tooltip="Go back from the graph to the tree"),
        Binding("slash", "search", "search", tooltip="Search stages, links, columns, tables and files"),
        Binding("g", "call", "open job", tooltip="Open the job that this activity runs"),
        # Only a parallel job has fixes to try, and only a sequence has a call tree.
        TRY_FIX,
        Binding("t", "calls", "call tree", tooltip="Show the sequence's call tree"),
        Binding("enter,right", "read", show=False, tooltip="Read the details; on a ↪ row, go to that stage"),
        Binding("r", "give('rows')", "rows", tooltip="Give a link's row count"),
        Binding("c", "trace", "columns", tooltip="Trace a column: where it comes from and where it goes, across jobs"),
        Binding("f", "fold", show=False, tooltip="Shorten each finding in the details to a line, or show it in full"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.stage_tree = StageTree()
        # Mounted when it is first asked for.
        self.graph: StageGraph | None = None
        self.view: StageTree | StageGraph = self.stage_tree
        self.ranking: RowList[Finding] = RowList(self._draw_finding, id="ranking")
        self.details = Document()
        self._described: TreePlace | None = None
        self._place_width = 0
        self._is_folded = False

    def compose(self) -> ComposeResult:
        yield Split(Frame(self.stage_tree, self.ranking, id="left"), self.details)

    def show(self, new_job: bool) -> None:
        findings, self.stage_tree.unfolded = self.session.findings, self.session.unfolded
        # A reload brings the same job anew.
        new_job &= not (self.stage_tree.analysis and self.stage_tree.analysis.job.name == self.analysis.job.name)
        self.stage_tree.show(self.analysis, keep_cursor=not new_job)
        if self.graph and self.view is self.graph:
            self.graph.show(self.analysis, unfolded=self.session.unfolded)
        self._match_session()
        if new_job:
            self.view.go_to("")
        self._place_width = place_width(findings)
        self.ranking.set_items(findings)
        self.ranking.set_title("Findings, the most severe first")
        self.ranking.set_class(not findings, "-empty")
        if new_job and findings:
            self._go_to_finding(findings[0])
        self._describe()

    def reveal(self, subject: str, link: str) -> None:
        self._match_session()
        self.view.go_to(subject, link)
        self.last_focused = self.view

    def _match_session(self) -> None:
        """Shows the graph or the tree, whichever the session asks for, with the cursor where it was."""
        if self.session.shows_graph == (self.view is self.graph):
            return
        names = self.place.names
        if self.graph is None:
            self.graph = StageGraph()
            self.query_one("#left").mount(self.graph, after=self.stage_tree)
        self.view = self.last_focused = self.graph if self.session.shows_graph else self.stage_tree
        self.set_class(self.view is self.graph, "-graph")
        self.graph.display, self.stage_tree.display = self.view is self.graph, self.view is self.stage_tree
        if self.view is self.graph:
            self.graph.show(self.analysis, unfolded=self.session.unfolded)
        self.view.go_to(*names)

    @property
    def place(self) -> TreePlace:
        return self.view.current or TreePlace()

    @property
    def findings_here(self) -> Sequence[Finding]:
        return self.stage_tree.findings(self.place) if self.stage_tree.analysis else ()

    @property
    def links_here(self) -> Sequence[Link]:
        place = self.place
        return [place.link] if place.link else (*place.stage.outputs, *place.stage.inputs) if place.stage else ()

    @property
    def _traceable(self) -> Sequence[Link]:
        analysis = self.stage_tree.analysis
        return self.links_here or (analysis.job.links if analysis else ())

    def commands(self) -> Iterable[Command]:
        for fact, (name, _) in LINK_QUESTIONS.items():
            if fact != "rows" and self.check_action("give", ()):
                yield Command(f"Give a link's {name}", partial(self.action_give, fact))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        analysis = self.stage_tree.analysis
        if action in ("give", "trace"):
            links = self.links_here if action == "give" else [link for link in self._traceable if link.columns]
            return bool(analysis and analysis.is_parallel and links)
        if action in ("graph", "tree"):
            return (action == "tree") == (self.view is self.graph)
        if action == "calls":
            return bool(analysis and analysis.job.type == "sequence")
        if action == "fold":
            return bool(self.findings_here)
        if action == "finding":
            return bool(analysis and self.session.findings)
        return bool(self._called_job()) if action == "call" else super().check_action(action, parameters)

    def _draw_finding(self, finding: Finding, width: int) -> Text:
        return finding_line(finding, min(self._place_width, width * 2 // 5))

    def _go_to_finding(self, finding: Finding) -> None:
        if not self.view.go_to(finding.stage or "", finding.link or ""):
            self.view.go_to("")

    def _describe(self) -> None:
        analysis, place = self.analysis, self.place
        if place is self._described:
            return
        self._described = place
        title = page_title(analysis, place, self.details.outer_size.width or self.app.size.width)
        parts = design_part(analysis, place, unfolded=self.session.unfolded)
        findings = self.findings_here
        self.details.set_title(title, f"{counted(len(findings), 'finding')} · f shortens" if len(findings) > 1 else "")
        self.details.show([*findings_part(findings, shortened=self._is_folded), *parts])
        if findings and self.ranking.current not in findings:
            self.ranking.move_to(lambda finding: finding is findings[0])
        self.refresh_bindings()

    def on_row_list_highlighted(self, event: RowList.Highlighted) -> None:
        if event.control is self.stage_tree:
            self._describe()
        elif self.ranking.has_focus and (finding := self.ranking.current):
            self._go_to_finding(finding)

    def on_stage_graph_moved(self) -> None:
        self._describe()

    def on_stage_graph_chosen(self) -> None:
        self.action_read()

    def on_row_list_selected(self, event: RowList.Selected) -> None:
        if event.control is self.ranking:
            self._go_to_finding(event.item)
        self.action_read()

    def on_document_clicked(self, event: Document.Clicked) -> None:
        kind, stage, name, *column = event.target
        if kind == "link":
            self.view.go_to(stage, name)
        elif self.analysis.is_parallel:
            self._trace([link for link in self.links_here if link.name == name], *column)

    def action_finding(self, step: int) -> None:
        """Findings at one place are shown together, so each place is one stop."""
        firsts: dict[tuple[str, str], Finding] = {}
        for finding in self.session.findings:
            known = finding.stage in self.analysis.job.stage_named
            firsts.setdefault((finding.stage or "", finding.link or "") if known else ("", ""), finding)
        stops = list(firsts.values())
        keys, here = list(firsts), self.place.names
        at = keys.index(here) if here in keys else -1 if step > 0 else 0
        for _ in stops:
            at = (at + step) % len(stops)
            self._go_to_finding(stops[at])
            if self.place.names != here:
                break

    def action_graph(self) -> None:
        self.session.shows_graph = True
        self.shell.jump("stages", *self.place.names)

    def action_tree(self) -> None:
        """A sequence's call tree has rows only for the activities that run a job."""
        self.session.shows_graph, stage = False, self.place.stage
        if tab_shown("stages", self.session) == "stages":
            self.shell.jump("stages", *self.place.names)
        else:
            self.shell.jump("stages", stage.name if stage and callee_of(stage) else None)

    def action_fold(self) -> None:
        self._is_folded, self._described = not self._is_folded, None
        self._describe()

    def action_give(self, fact: JobFact) -> None:
        choices = [(f"{link.name}  ({link.source} → {link.target})", link) for link in self.links_here]
        self.shell.choose("On which link?", choices, partial(ask_about_link, self.shell, fact))

    def action_read(self) -> None:
        self.shell.zoom_or_focus(self.details)

    def action_trace(self) -> None:
        self._trace(self._traceable)

    def _trace(self, links: Sequence[Link], column: str = "") -> None:
        if entry := self.session.entry:
            self.app.push_screen(TraceDialog(self.shell, entry, columns_on(links), column, self.view.go_to))

    def action_search(self) -> None:
        self.app.push_screen(StageSearch(self.analysis, self._go_to_match))

    def _go_to_match(self, stage: str, link: str, word: str) -> None:
        self.view.go_to(stage, link)
        self._describe()
        self.details.bring_into_view(word)

    def _called_job(self) -> JobEntry | None:
        stage = self.place.stage
        if not stage or stage.kind != "activity" or not isinstance(call := stage.settings, Call):
            return None
        return next((entry for entry in self.workspace.all_jobs if entry.name == call.target), None)

    def action_calls(self) -> None:
        self.session.shows_graph = False
        self.session.plain_tabs.discard("stages")
        self.shell.jump("stages")

    def action_call(self) -> None:
        if entry := self._called_job():
            self.shell.open_called_job(entry, self.place.names[0])
