"""What the tree and the graph share: the details of the place under the cursor, and the keys that act on it."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar, Protocol

from textual.binding import Binding, BindingType

from dstune_tui.advice.analysis import Analysis
from dstune_tui.advice.findings import Finding
from dstune_tui.model.export import JobEntry
from dstune_tui.model.facts import JobFact
from dstune_tui.model.job import Link
from dstune_tui.model.stage_settings import Call
from dstune_tui.support.text import counted

from ..finding_tab import TRY_FIX, FindingTab
from ..link_questions import LINK_QUESTIONS, ask_about_link
from ..tab import Command
from ..widgets.document import Document
from ..widgets.stage_tree import TreePlace
from .page import design_part, findings_part, page_title

MARKS = """
✖ error   ▲ warning   ● hint   ? question

×4          The stage runs in 4 partitions
hash(ID)    Set in the design, as are same, entire and sort(ID)
+sort       The engine will insert it (predicted); may +sort, it might
kept        The link is Auto, and the rows stay in their partitions
sorted      The rows are still in order from an earlier sort
12.5M       Rows on the link; ≤ marks a bound
"""


class DesignView(Protocol):
    @property
    def current(self) -> TreePlace | None: ...

    def go_to(self, stage: str, link: str = "") -> bool: ...

    def findings(self, place: TreePlace) -> list[Finding]: ...


class DesignTab(FindingTab):
    NEEDS_DESIGN = True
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

    def __init__(self, view: DesignView) -> None:
        super().__init__()
        self.view = view
        self.details = Document()
        self._drawn: Analysis | None = None
        self._described: TreePlace | None = None
        self._is_folded = False

    def draw_job(self, new_job: bool) -> None:
        raise NotImplementedError

    def show(self, new_job: bool) -> None:
        # A reload brings the same job anew.
        new_job &= not (self._drawn and self._drawn.job.name == self.analysis.job.name)
        self._drawn = self.analysis
        self.draw_job(new_job)
        if new_job and self.session.findings:
            self.go_to_finding(self.session.findings[0])
        elif new_job:
            self.view.go_to("")
        self.describe()

    def reveal(self, subject: str, link: str) -> None:
        self.view.go_to(subject, link)
        self.last_focused = self.query_one("#left").children[0]

    @property
    def place(self) -> TreePlace:
        return self.view.current or TreePlace()

    @property
    def findings_here(self) -> Sequence[Finding]:
        return self.view.findings(self.place) if self._drawn else ()

    @property
    def links_here(self) -> Sequence[Link]:
        place = self.place
        return [place.link] if place.link else (*place.stage.outputs, *place.stage.inputs) if place.stage else ()

    @property
    def _traceable(self) -> Sequence[Link]:
        analysis = self._drawn
        return self.links_here or (analysis.job.links if analysis else ())

    def commands(self) -> Iterable[Command]:
        for fact, (name, _) in LINK_QUESTIONS.items():
            if fact != "rows" and self.check_action("give", ()):
                yield Command(f"Give a link's {name}", partial(self.action_give, fact))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        analysis = self._drawn
        if action in ("give", "trace"):
            links = self.links_here if action == "give" else [link for link in self._traceable if link.columns]
            return bool(analysis and analysis.is_parallel and links)
        if action in ("graph", "tree"):
            return (action == "tree") == self.session.shows_graph
        if action == "calls":
            return bool(analysis and analysis.job.type == "sequence")
        if action == "fold":
            return bool(self.findings_here)
        if action == "finding":
            return bool(analysis and self.session.findings)
        return bool(self._called_job()) if action == "call" else super().check_action(action, parameters)

    def go_to_finding(self, finding: Finding) -> None:
        if not self.view.go_to(finding.stage or "", finding.link or ""):
            self.view.go_to("")

    def describe(self) -> None:
        analysis, place = self.analysis, self.place
        if place is self._described:
            return
        self._described = place
        title = page_title(analysis, place, self.details.outer_size.width or self.app.size.width)
        parts = design_part(analysis, place, unfolded=self.session.unfolded)
        findings = self.findings_here
        self.details.set_title(title, f"{counted(len(findings), 'finding')} · f shortens" if len(findings) > 1 else "")
        self.details.show([*findings_part(findings, shortened=self._is_folded), *parts])
        self.refresh_bindings()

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
            self.go_to_finding(stops[at])
            if self.place.names != here:
                break

    def action_fold(self) -> None:
        self._is_folded, self._described = not self._is_folded, None
        self.describe()

    def action_give(self, fact: JobFact) -> None:
        choices = [(f"{link.name}  ({link.source} → {link.target})", link) for link in self.links_here]
        self.shell.choose("On which link?", choices, partial(ask_about_link, self.shell, fact))

    def action_read(self) -> None:
        self.shell.zoom_or_focus(self.details)

    def action_trace(self) -> None:
        self._trace(self._traceable)

    def _trace(self, links: Sequence[Link], column: str = "") -> None:
        from .trace import TraceDialog, columns_on  # The trace command.

        if entry := self.session.entry:
            self.app.push_screen(TraceDialog(self.shell, entry, columns_on(links), column, self.view.go_to))

    def action_search(self) -> None:
        from .search import StageSearch  # The find command.

        self.app.push_screen(StageSearch(self.analysis, self._go_to_match))

    def _go_to_match(self, stage: str, link: str, word: str) -> None:
        self.view.go_to(stage, link)
        self.describe()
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
