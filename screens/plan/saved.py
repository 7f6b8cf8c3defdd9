"""The dialog that says what was saved, with a key for each thing that may come next."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple

from rich.console import RenderableType
from rich.table import Column, Table
from textual.binding import Binding, BindingType

from dstune_tui.reports.layout import BLANK

from ..dialogs import Notice
from ..host import Host


class NextStep(NamedTuple):
    # One of those that `Saved` binds.
    key: str
    sentence: str
    run: Callable[[], object]


class Saved(Notice):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v", "go_on('v')", "review"),
        Binding("plus", "go_on('+')", "compare runs"),
        Binding("A", "go_on('A')", "all jobs"),
        Binding("c", "go_on('c')", "trace"),
        Binding("x", "go_on('x')", "export"),
    ]

    def __init__(self, title: str, steps: Sequence[NextStep], *details: RenderableType) -> None:
        keys = Table.grid(Column(style="bold blue"), Column(), padding=(0, 2))
        for step in steps:
            keys.add_row(step.key, step.sentence)
        super().__init__(title, BLANK, keys, *details, classes="-large" if details else "")
        self._steps = {step.key: step.run for step in steps}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "go_on" or parameters[0] in self._steps

    def action_go_on(self, key: str) -> None:
        self.finish(self._steps[key])


def show_saved(shell: Host, steps: Sequence[NextStep], path: Path) -> None:
    """Once the dialog that asked for the name has closed."""
    shell.app.call_later(shell.app.push_screen, Saved(f"Saved {path.name}", steps))
