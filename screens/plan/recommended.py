"""The dialog that says what a recommendation added, and what it held back."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from dstune_tui.planner.planning import Planner
from dstune_tui.planner.variables.recommend import Recommendation
from dstune_tui.reports.layout import BLANK
from dstune_tui.reports.plan.text import recommendation_text, settings_text
from dstune_tui.support.text import counted

from ..dialogs import Notice


class Recommended(Notice):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("x", "go_on('export')", "export"),
        Binding("A", "go_on('all jobs')", "all jobs"),
        Binding("s", "go_on('save')", "save"),
        Binding("a", "go_on('answer')", "answer"),
    ]

    def __init__(self, planner: Planner, advice: Recommendation, **steps: Callable[[], object]) -> None:
        """`steps` are what the tab does for each of the keys."""
        added = settings_text(planner, advice.profile, only=advice.proposed)
        rest = recommendation_text(advice, lambda _: "Press a to answer, then r again.", "{title}")
        title = f"Added {counted(len(advice.proposed), 'setting')} to the plan" if advice.proposed else "Recommendation"
        super().__init__(title, BLANK, *added, *rest, classes="-large")
        self.steps = steps
        self.has_plan = not advice.profile.is_empty

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "go_on":
            return True
        return parameters[0] in self.steps and (self.has_plan or parameters[0] == "answer")

    def action_go_on(self, step: str) -> None:
        self.finish(self.steps[step])
