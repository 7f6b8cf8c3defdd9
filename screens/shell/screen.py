"""The main screen: header, tabs and key bar."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.events import ScreenResume

from ..dialogs import Confirm
from ..tab import HISTORY, JOBS, TABS, Tab, tab_shown
from ..widgets.key_bar import KeyBar
from ..widgets.pane import Pane
from ..widgets.search_box import SearchBox
from .navigation import Navigation

WIDTHS = [(0, "-narrow"), (120, "-wide")]
HEIGHTS = [(0, "-short"), (34, "-tall")]


class Shell(Navigation):
    AUTO_FOCUS = ""
    ESCAPE_TO_MINIMIZE = False
    ALLOW_IN_MAXIMIZED_VIEW = "JobLine, TabBar, KeyBar, Loader"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "back", tooltip="Go back after a jump, clear a search, or stop loading"),
        Binding("j", f"tab('{JOBS}')", "jobs", tooltip="Choose another job"),
        Binding("B", "batch(True)", "batch", tooltip="Show the timeline of the batch that runs this job"),
        # With no batch among the inputs the key is not offered, but still says what is missing.
        Binding("B", "batch(False)", show=False),
        *(Binding(str(number), f"tab('{name}')", show=False) for number, name in enumerate(TABS, 1)),
        Binding("right_square_bracket", "turn(1)", show=False, tooltip="Next tab"),
        Binding("left_square_bracket", "turn(-1)", show=False, tooltip="Previous tab"),
        Binding("z", "zoom", show=False, tooltip="Zoom the pane that has the focus, or restore it"),
        Binding("y", "copy", show=False, tooltip="Copy the details"),
        Binding("o", "open", show=False, tooltip="Open another file or folder"),
        Binding("plus", "add", show=False, tooltip="Add a file: a configuration, DSParams, a log, another export"),
        Binding("ctrl+r,f5", "reload", show=False, tooltip="Read the inputs again"),
        Binding("ctrl+t", "app.toggle_theme", show=False, tooltip="Switch between dark and light"),
        Binding("ctrl+p", "palette", "commands", tooltip="Find a command by name"),
        Binding("question_mark,f1", "help", "help", tooltip="Help"),
        Binding("q", "quit", "quit", tooltip="Quit"),
    ]

    def compose(self) -> ComposeResult:
        # Textual would add these after the first layout, and then style and lay out again.
        for breakpoints, extent in zip((WIDTHS, HEIGHTS), self.app.size, strict=True):
            self.add_class(max(each for each in breakpoints if each[0] <= extent)[1], update=False)
        yield from (self._job_line, self._tab_bar, self.loader)
        with self._body:
            yield self._no_job
        yield KeyBar()

    async def on_mount(self) -> None:
        """Ordinary inputs are read before the first frame, so that the screen is styled and drawn once."""
        self.opener.start()
        await self.loader.wait_briefly()

    def on_unmount(self) -> None:
        self.project.stop(wait=True)

    def on_screen_resume(self, event: ScreenResume) -> None:
        if not self.stack_updates:
            # Each widget was styled as it was mounted, a moment ago.
            event.refresh_styles = False

    @property
    def _kept_search(self) -> SearchBox | None:
        boxes = self.tab.query(SearchBox) if self.tab else ()
        return next((box for box in boxes if box.display), None)

    @property
    def _leads_to_batch(self) -> bool:
        if not self.session or tab_shown(self.tab_name, self.session) in ("timeline", HISTORY):
            return False
        inputs = self.session.workspace.inputs
        return bool(inputs.history.runs) or any(job.type == "sequence" for job in inputs.jobs)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "back":
            is_aside = self._came_from or self._set_aside or self.maximized or self._zoomed_from or self._kept_search
            return bool(self.session and (is_aside or self.loader.is_busy))
        if (action, parameters) == ("batch", (True,)):
            return self._leads_to_batch
        if (action, parameters) == ("tab", (JOBS,)):
            return bool(self.session and self.session.workspace.all_jobs) and self.tab_name != JOBS
        return bool(self.session) or action not in ("add", "reload")

    async def action_turn(self, step: int) -> None:
        position = TABS.index(self.tab_name) + step if self.tab_name in TABS else min(step, 0)
        await self.action_tab(TABS[position % len(TABS)])

    async def action_back(self) -> None:
        if self.loader.is_busy:
            self.loader.cancel()
        elif self.maximized or self._zoomed_from:
            self.action_leave_details()
        elif search := self._kept_search:
            search.action_close()
        elif self._came_from and not (self._set_aside and self.tab_name == "review"):
            if returning := self._came_from.pop()():
                await returning
        elif self._set_aside and (losses := _losses(self.tabs)):
            self.app.push_screen(Confirm("Go back?", " ".join([*losses, "Go back anyway?"]), self._take_up_again))
        elif self._set_aside:
            await self._take_up_again()
        self.refresh_bindings()

    def action_leave_details(self) -> None:
        self.minimize()
        self.set_focus(self._zoomed_from or self.focused)
        self._zoomed_from = None
        self.refresh_bindings()

    def action_batch(self, _is_offered: bool) -> None:
        from ..batch_choice import open_batch  # The batch command.

        open_batch(self)

    def action_zoom(self) -> None:
        if self.maximized:
            self.minimize()
        elif isinstance(self.focused, Pane):
            self.maximize(self.focused, container=False)
        self.refresh_bindings()

    def action_copy(self) -> None:
        if text := self.get_selected_text() or (self.tab and self.tab.text_to_copy()):
            self.app.copy_to_clipboard(text)

    def action_open(self) -> None:
        self.opener.pick(adding=False)

    def action_add(self) -> None:
        self.opener.pick(adding=True)

    def action_reload(self) -> None:
        self.opener.reload()

    def action_help(self) -> None:
        from ..help import help_dialog  # The help command.

        self.app.push_screen(help_dialog(self, self.tab))

    def action_palette(self) -> None:
        from ..help import CommandList  # The palette command.

        self.app.push_screen(CommandList(self, self.tab))

    def action_quit(self) -> None:
        if losses := _losses(self.tabs, *(each.tabs for each in self._set_aside)):
            self.app.push_screen(Confirm("Quit?", " ".join([*losses, "Quit anyway?"]), self.app.exit))
        else:
            self.app.exit()


def _losses(*tabs: dict[str, Tab]) -> list[str]:
    return list(dict.fromkeys(loss for each in tabs for tab in each.values() if (loss := tab.unsaved())))
