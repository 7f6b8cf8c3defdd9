"""What the tabs that show findings share: answering a question, and explaining a guideline."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.binding import Binding, BindingType

from dstune_tui.advice.findings import Finding
from dstune_tui.reports.finding_text import finding_text, severity_marks
from dstune_tui.reports.layout import BLANK
from dstune_tui.support.text import one_line

from .tab import Tab
from .widgets.columns import columns

TRY_FIX = Binding(
    "t", "try_fix", "try fix", tooltip="Try the fix: it joins the plan, and every tab shows the job with it"
)


def finding_parts(findings: Sequence[Finding]) -> Iterator[RenderableType]:
    for finding in findings:
        yield from (finding_text(finding, answer_with="Press a to answer."), BLANK)


def finding_line(finding: Finding, place_width: int) -> Text:
    """One row of a list. A long name pushes the words along; a question asks, where a title would assert."""
    place = Text.assemble(
        severity_marks([finding], 1),
        " ",
        (one_line(finding.place), "bold") if finding.place else ("whole job", "italic"),
    )
    words = finding.prompt if finding.severity == "question" and finding.ask else finding.guideline.title
    return columns((place, max(place_width + 2, place.cell_len)), (Text(one_line(words)), 0))


def place_width(findings: Sequence[Finding]) -> int:
    """Wide enough for most, so that one long name does not take the room of every title."""
    widths = sorted(len(finding.place or "whole job") for finding in findings)
    return max((width for width in widths if width <= widths[len(widths) * 3 // 4] + 8), default=0)


class FindingTab(Tab):
    BINDINGS: ClassVar[list[BindingType]] = [
        TRY_FIX,
        Binding("a", "answer", "answer", tooltip="Answer the question, and get the verdict"),
        Binding("e", "explain", "explain", tooltip="Explain the guideline behind the finding"),
        Binding("u", "unfold", "unfold", tooltip="Show the folded hints and questions too, or fold them again"),
    ]

    @property
    def findings_here(self) -> Sequence[Finding]:
        """Those in the detail pane."""
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "answer":
            return any(finding.ask for finding in self.findings_here)
        if action == "try_fix":
            return any(finding.edit for finding in self.findings_here)
        if action == "unfold":
            analysis = self.session.analysis
            return bool(analysis and analysis.folded)
        return action != "explain" or bool(self.findings_here)

    def action_try_fix(self) -> None:
        choices = [(each.guideline.title, each.edit.id) for each in self.findings_here if each.edit]
        self.shell.choose("Which fix?", choices, lambda name: self.shell.jump("plan", name))

    def action_unfold(self) -> None:
        self.session.unfolded = not self.session.unfolded
        self.shell.reanalyse()

    def action_answer(self) -> None:
        questions = {finding.ask: finding for finding in reversed(self.findings_here) if finding.ask}
        choices = [(finding.prompt, (ask, finding.prompt)) for ask, finding in reversed(questions.items())]
        self.shell.choose("Which question?", choices, lambda choice: self.shell.answer(*choice))

    def action_explain(self) -> None:
        titles = {finding.guideline.id: finding.guideline.title for finding in self.findings_here}
        self.shell.choose("Explain which?", [(title, name) for name, title in titles.items()], self.shell.explain)
