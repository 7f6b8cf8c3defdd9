"""Keeps the project's check running behind the screens, and tells them when there are new results."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.timer import Timer
from textual.widget import Widget

from dstune_tui.workspace import Workspace

if TYPE_CHECKING:
    from dstune_tui.project.overview import Overview

_REFRESH_SECONDS = 0.4
_LAST_BATCH_SECONDS = 2


class ProjectWatch:
    def __init__(self, screen: Widget, reanalyse: Callable[[], object]) -> None:
        self._screen = screen
        self._reanalyse = reanalyse
        self._overview: Overview | None = None
        self._timer: Timer | None = None
        self._awaits_linking = False
        self.on_update: Callable[[], object] = lambda: None

    def follow(self, workspace: Workspace) -> None:
        """For new inputs. A large project is linked now, since even one of its jobs is incomplete without that."""
        self.stop()
        # The tab that was told may be gone. One that is shown asks again.
        self.on_update = lambda: None
        if workspace.awaits_linking:
            self.overview(workspace)

    def overview(self, workspace: Workspace) -> "Overview":
        from dstune_tui.project.overview import Overview  # The Jobs tab.

        before = self._overview
        if before and before.is_current:
            return before
        self.stop()
        self._awaits_linking = workspace.awaits_linking
        self._overview = Overview(workspace, before.results if before else {})
        self._timer = self._screen.set_interval(_REFRESH_SECONDS, self._look)
        return self._overview

    def stop(self, *, wait: bool = False) -> None:
        if self._overview and self._timer:
            self._timer.stop()
            self._overview.cancel()
            self._overview.has_ended(_LAST_BATCH_SECONDS if wait else 0)
        self._overview = None

    def _look(self) -> None:
        if not (self._overview and self._timer):
            return
        if self._overview.has_ended():
            self._timer.stop()
        if self._awaits_linking and not self._overview.workspace.awaits_linking:
            self._awaits_linking = False
            self._reanalyse()
        self.on_update()
