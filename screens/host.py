"""What tabs and dialogs may ask of the main screen. `Shell` provides it, and none of them imports `Shell`."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from rich.text import Text
from textual.screen import Screen
from textual.widget import Widget

from dstune_tui.model.export import JobEntry
from dstune_tui.model.facts import Ask

from .dialogs import Choose, Failure
from .launch import Launch
from .loading import Loader
from .project_watch import ProjectWatch
from .saving import SaveAs
from .session import Session

T = TypeVar("T")


class Host(Screen[None]):
    def __init__(self, launch: Launch) -> None:
        super().__init__()
        # What is open now: it changes when the user opens or adds a file.
        self.launch = launch
        self.session: Session | None = None
        self.tab_name = launch.tab
        self.loader = Loader()
        self.project = ProjectWatch(self, self.reanalyse)

    def save(self, title: str, name: str, text: str, then: Callable[[Path], object] | None = None) -> None:
        """Asks where to save `text`. It replaces a file only after asking, and an input never."""
        self.app.push_screen(SaveAs(title, name, text, self.session.input_files if self.session else (), then))

    def choose(self, title: str, choices: Sequence[tuple[str | Text, T]], then: Callable[[T], object]) -> None:
        """Asks only if there is more than one."""
        if len(choices) > 1:
            self.app.push_screen(Choose(title, choices, then))
        elif choices:
            then(choices[0][1])

    def fail(self, title: str, *errors: Exception | str) -> None:
        self.app.push_screen(Failure(title, *errors))

    @abstractmethod
    def jump(self, tab: str, subject: str | None = None, link: str = "") -> None:
        """To a stage (and link) on "stages", a guideline on "guide", a variable on "plan". Escape comes back."""

    @abstractmethod
    def hand_over(self, tab: str, action: str, entry: JobEntry | None = None) -> None:
        """Goes to a tab, of that job or else of the open one, and does what one of its keys does."""

    @abstractmethod
    def review_patched(self, path: Path) -> None:
        """Opens a patched export of the open job, in review against the original. Escape comes back to the plan."""

    @abstractmethod
    def action_add(self) -> None:
        """Asks for another input. A new log of the open job is then compared with the run before."""

    @abstractmethod
    def reanalyse(self) -> None:
        """Call after changing `workspace.overrides`, `workspace.profile` or `workspace.facts`."""

    @abstractmethod
    def open_job(self, entry: JobEntry, tab: str = "stages", stage: str = "", link: str = "") -> None:
        """Escape comes back to the list of jobs."""

    @abstractmethod
    def open_called_job(self, entry: JobEntry, caller: str, tab: str = "stages") -> None:
        """Escape comes back to the calling stage."""

    @abstractmethod
    def answer(self, ask: Ask, prompt: str) -> None:
        """Asks the user for a fact, saves it, and analyses again."""

    @abstractmethod
    def explain(self, subject: str) -> None:
        """A guideline, variable or message, in a dialog."""

    @abstractmethod
    def zoom_or_focus(self, pane: Widget) -> None:
        """For Enter on a list: its details take the keys, and on a narrow screen all the room. Escape returns."""

    @abstractmethod
    async def adopt(self, session: Session, tab: str) -> None: ...

    @abstractmethod
    async def action_tab(self, name: str) -> None: ...
