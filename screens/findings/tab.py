"""The Findings tab."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from dstune_tui.advice.findings import Finding
from dstune_tui.model.knowledge import SEVERITIES, Severity
from dstune_tui.reports.check.folded import folded_counts, folded_words
from dstune_tui.reports.layout import BLANK, heading, plain
from dstune_tui.support.text import counted

from ..finding_tab import FindingTab, finding_line, finding_parts, place_width
from ..session import Session
from ..tab import Command
from ..widgets.document import Document
from ..widgets.pane import Split
from ..widgets.row_list import RowList
from ..widgets.search_box import SearchBox


class FindingsTab(FindingTab):
    NEEDS_PARALLEL_JOB = True
    HELP = """
The most severe first, then the costliest.

✖ error: wrong rows or an abort   ▲ warning: a cost that the inputs prove
● hint: worth a look   ? question: a fact from you settles it

Questions, matters of taste, and hints that pay only on large data are folded into one line. u unfolds them, here and
in the stage tree; a search finds them too.
"""
    DEFAULT_CSS = """
    FindingsTab RowList { width: 55%; }
    .-narrow FindingsTab RowList { width: 1fr; height: auto; max-height: 50%; min-height: 3; }
    """
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "locate", "go to stage", tooltip="Go to the finding's stage; Escape comes back"),
        Binding("right", "read", show=False, tooltip="Read the finding in full"),
        Binding("f", "filter", "filter", tooltip="Show one severity only, each in turn"),
        Binding("slash", "search", "search", tooltip="Search the findings"),
        Binding("h", "housekeeping", "housekeeping", tooltip="Show or hide the housekeeping findings"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows: RowList[Finding] = RowList(self._draw)
        self.search = SearchBox(self.rows, "Search by stage, link, guideline, topic or words")
        self.details = Document()
        self.severity: Severity | None = None
        self.with_housekeeping = False
        self._place_width = 0

    @classmethod
    def can_show(cls, session: Session) -> bool:
        return super().can_show(session) or bool(session.analysis and session.analysis.job.sequence)

    def compose(self) -> ComposeResult:
        yield from (Split(self.rows, self.details), self.search)

    def show(self, new_job: bool) -> None:
        if new_job:
            self.severity = None
            self.search.clear_quietly()
        before, index = self.rows.current, self.rows.index
        self._list()
        if before and not new_job and not self.rows.move_to(lambda finding: _is_same(finding, before)):
            self.rows.move(index)

    @property
    def findings_here(self) -> Sequence[Finding]:
        return [self.rows.current] if self.rows.current else ()

    @property
    def _all(self) -> Sequence[Finding]:
        findings = self.analysis.findings if self.search.value else self.session.findings
        return (*findings, *(self.analysis.housekeeping if self.with_housekeeping else ()))

    @property
    def _folded_words(self) -> str:
        return "" if self.session.unfolded or self.search.value else folded_words(self.analysis.folded)

    def _list(self) -> None:
        topics, everything = self.analysis.knowledge.topics, self._all
        found = [
            f
            for f in everything
            if self.severity in (None, f.severity)
            and self.search.matches(
                f.place, f.guideline.id, f.guideline.title, topics[f.guideline.topic].title, f.message, f.prompt
            )
        ]
        self._place_width = place_width(found)
        self.rows.empty = "Nothing matches." if everything else "✔ No findings."
        items: list[Finding | Text] = [*found]
        if tidying := [index for index, finding in enumerate(found) if topics[finding.guideline.topic].on_request]:
            items.insert(tidying[0], heading("Housekeeping"))
        if self._folded_words and found:
            items.append(Text(f"+ {folded_counts(self.analysis.folded)} folded · u unfolds", "dim"))
        elif self._folded_words and not everything:
            self.rows.empty = f"✔ Nothing to fix. {folded_counts(self.analysis.folded)} folded · u unfolds"
        self.rows.set_items(items)
        share = f"{len(found):,} of " if len(found) < len(everything) else ""
        self.rows.set_title(
            share + counted(len(everything), "finding") + (f" · {self.severity}s only" if self.severity else "")
        )

    def _draw(self, finding: Finding, width: int) -> Text:
        return finding_line(finding, min(self._place_width, width * 2 // 5))

    def on_row_list_highlighted(self) -> None:
        finding = self.rows.current
        self.details.set_title(finding.guideline.title if finding else "What was checked")
        folded = [BLANK, plain(self._folded_words, "dim")] if self._folded_words else []
        self.details.show([*(_about(finding) if finding else self._coverage()), *folded])
        self.refresh_bindings()

    def _coverage(self) -> Iterable[RenderableType]:
        """With no finding to show, how many guidelines were checked."""
        yield from map(plain, self.analysis.notes)
        statuses = Counter(outcome.status for outcome in self.analysis.outcomes.values())
        yield (
            f"Of {statuses.total()} guidelines, {statuses['passed']} passed, {statuses['not applicable']} do not apply "
            f"and {statuses['could not check']} could not be checked. The Guide (8) says which."
        )

    def commands(self) -> Iterable[Command]:
        if self.rows.current:
            yield Command("Copy all that are listed", self._copy_all)

    def _copy_all(self) -> None:
        self.app.copy_to_clipboard(
            self.details.as_text(finding_parts([f for f in self.rows.items if isinstance(f, Finding)]))
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "locate":
            return bool(self.rows.current and self.workspace.inputs.jobs)
        return super().check_action(action, parameters)

    def on_input_changed(self) -> None:
        self._list()

    def on_row_list_selected(self) -> None:
        self.action_locate()

    def action_locate(self) -> None:
        if (finding := self.rows.current) and self.workspace.inputs.jobs:
            self.shell.jump("stages", finding.stage or "", finding.link or "")
        else:
            self.action_read()

    def action_read(self) -> None:
        self.shell.zoom_or_focus(self.details)

    def action_search(self) -> None:
        self.search.open()

    def action_filter(self) -> None:
        present = {finding.severity for finding in self._all} | {self.severity}
        turns = [None, *(severity for severity in SEVERITIES if severity in present)]
        self.severity = turns[(turns.index(self.severity) + 1) % len(turns)]
        self._list()

    def action_housekeeping(self) -> None:
        self.with_housekeeping = not self.with_housekeeping
        self._list()
        if self.with_housekeeping and not self.rows.move_to(lambda finding: finding in self.analysis.housekeeping):
            self.notify("No housekeeping finding to show.")


def _is_same(one: Finding, other: Finding) -> bool:
    return (one.guideline.id, one.place, one.about) == (other.guideline.id, other.place, other.about)


def _about(finding: Finding) -> Iterable[RenderableType]:
    yield from finding_parts([finding])
    yield from (heading("Why"), plain(finding.guideline.why), BLANK, heading("Unless"), plain(finding.guideline.unless))
    if finding.file:
        yield from (
            BLANK,
            plain(PurePath(finding.file).name + (f", line {finding.line:,}" if finding.line else ""), "dim"),
        )
