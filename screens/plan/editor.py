"""The line in which a value is typed, under the list, so that the preview stays in view."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input, Static

from dstune_tui.planner.profile import Profile
from dstune_tui.support.errors import DstuneError
from dstune_tui.support.text import printable

from ..widgets.pane import set_title


class Editor(Vertical):
    """`trying` gets the plan at each valid keystroke, and `done` gets it at the end, or None if the user gives up."""

    DEFAULT_CSS = """
    Editor {
        height: auto; padding: 0 1; display: none;
        border: round $primary; border-title-color: $text-primary; border-title-style: bold;
        Input, Input:focus { height: 1; border: none; padding: 0 1; background: $panel; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "accept", priority=True),
        Binding("escape", "cancel", "cancel"),
    ]

    def __init__(self, trying: Callable[[Profile], None], done: Callable[[Profile | None], None]) -> None:
        super().__init__()
        self._trying, self._done = trying, done
        self._plan_with: Callable[[str], Profile] | None = None
        self._takes = ""
        self.field = Input(max_length=4096)
        self.field.cursor_blink = False
        self.status = Static()

    def compose(self) -> ComposeResult:
        yield from (self.field, self.status)

    def open(self, title: str, value: str, takes: str, plan_with: Callable[[str], Profile]) -> None:
        """`plan_with` turns the text into a plan, or raises DstuneError."""
        set_title(self, title)
        self._plan_with, self._takes = plan_with, takes
        with self.field.prevent(Input.Changed):
            self.field.value = value
        self.status.update(Text(takes, "dim"))
        self.display = True
        self.screen.set_focus(self.field)
        self.field.select_all()

    def _checked(self) -> Profile | None:
        try:
            profile = self._plan_with(self.field.value) if self._plan_with else None
        except DstuneError as error:
            # As the style of a whole Text, Textual would take it for pure red, and not the theme's.
            self.status.update(Text.styled(f"✖ {printable(str(error))}", "red"))
            return None
        self.status.update(Text(self._takes, "dim"))
        return profile

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        # Keys that came faster than the preview need only the last.
        if event.value == self.field.value and (profile := self._checked()):
            self._trying(profile)

    def on_input_blurred(self) -> None:
        if self.app.app_focus and not self.field.has_focus:
            self.action_cancel()

    def action_accept(self) -> None:
        if profile := self._checked():
            self._close(profile)

    def action_cancel(self) -> None:
        self._close(None)

    def _close(self, profile: Profile | None) -> None:
        if self._plan_with:
            self._plan_with = None
            self._done(profile)
            self.display = False
            self.refresh_bindings()
