"""Which job and which tab the main screen shows, and the way back."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.widget import Widget

from dstune_tui.advice.analysis import Analysis
from dstune_tui.model.export import JobEntry
from dstune_tui.model.facts import Ask

from ..answering import ask_for_fact
from ..header import JobLine, TabBar
from ..host import Host
from ..launch import Launch
from ..no_job import NoJob
from ..opening.opener import Opener
from ..session import Session
from ..tab import HISTORY, JOBS, Tab, tab_class, tab_shown
from ..widgets.pane import Frame

_Return = Callable[[], Awaitable[None] | None]


class _SetAside(NamedTuple):
    """What was open before the review of a patched export."""

    launch: Launch
    session: Session
    # Still mounted, but hidden. The Plan tab holds the plan's undo history.
    tabs: dict[str, Tab]


class Navigation(Host):
    def __init__(self, launch: Launch) -> None:
        super().__init__(launch)
        self.tabs: dict[str, Tab] = {}
        self.opener = Opener(self)
        self._job_line, self._tab_bar = JobLine(), TabBar()
        self._body, self._no_job = Frame(), NoJob()
        # What Escape does next, last first.
        self._came_from: list[_Return] = []
        self._set_aside: list[_SetAside] = []
        self._zoomed_from: Widget | None = None
        self._revision = 0
        # The tab that was asked for before any job was chosen.
        self._tab_awaiting_job = ""

    @property
    def tab(self) -> Tab | None:
        """The tab in view."""
        return next((tab for tab in self.tabs.values() if tab.display), None)

    def jump(self, tab: str, subject: str | None = None, link: str = "") -> None:
        if tab != self.tab_name:
            self._came_from.append(partial(self.show_tab, self.tab_name))
        self.app.call_next(self.show_tab, tab, subject, link)

    def hand_over(self, tab: str, action: str, entry: JobEntry | None = None) -> None:
        if entry and self.session and entry is not self.session.entry:
            self._open(entry, tab, "", "", [partial(self.show_tab, JOBS)], action)
        else:
            self.jump(tab)
            self.app.call_next(self._act, action)

    async def _act(self, action: str) -> None:
        if action and self.tab:
            await self.app.run_action(action, self.tab)

    def review_patched(self, path: Path) -> None:
        self.opener.review_patched(path, self._put_aside)

    def _put_aside(self) -> None:
        assert self.session
        self._set_aside.append(_SetAside(self.launch, self.session, self.tabs))
        for tab in self.tabs.values():
            tab.display = False
        self.tabs = {}

    async def _take_up_again(self) -> None:
        leaving = list(self.tabs.values())
        self.launch, session, self.tabs = self._set_aside.pop()
        await self._body.remove_children(leaving)
        await self.adopt(session, "plan")

    def reanalyse(self) -> None:
        if self.session:
            self.session.reanalyse()
            self._revision += 1
            self._job_line.refresh()
            if self.tab:
                self._bring_up_to_date(self.tab)

    def open_job(self, entry: JobEntry, tab: str = "stages", stage: str = "", link: str = "") -> None:
        if tab == "stages" and self._tab_awaiting_job not in ("", tab):
            tab, stage, link = self._tab_awaiting_job, "", ""
        self._open(entry, tab, stage, link, [partial(self.show_tab, JOBS)])

    def open_called_job(self, entry: JobEntry, caller: str, tab: str = "stages") -> None:
        if self.tab_name == HISTORY:
            self._open(entry, tab, "", "", [partial(self.show_tab, HISTORY, caller)])
        elif self.session and self.session.entry:
            back = partial(self._open, self.session.entry, self.tab_name, caller, "", self._came_from)
            self._open(entry, tab, "", "", [back])

    def _open(
        self, entry: JobEntry, tab: str, stage: str, link: str, came_from: list[_Return], action: str = ""
    ) -> None:
        if not (session := self.session):
            return

        async def opened(analysis: Analysis) -> None:
            session.entry, session.analysis = entry, analysis
            self._came_from, self._tab_awaiting_job = came_from, ""
            await self.show_tab(tab, stage or None, link)
            await self._act(action)

        failed = partial(self.opener.job_failed, entry.name, tab)
        self.loader.start(f"Analysing {entry.name}", lambda _: session.analyse(entry), opened, failed)

    def answer(self, ask: Ask, prompt: str) -> None:
        ask_for_fact(self, ask, prompt)

    def explain(self, subject: str) -> None:
        from ..guide.entries import explain  # The Guide tab.

        explain(self, subject)

    def zoom_or_focus(self, pane: Widget) -> None:
        if not pane.has_focus:
            self._zoomed_from = self.focused
        self.minimize()
        self.set_focus(pane)
        if self.has_class("-narrow"):
            self.maximize(pane, container=False)
        self.refresh_bindings()

    async def adopt(self, session: Session, tab: str) -> None:
        self.session = self._job_line.session = session
        self._came_from.clear()
        self.project.follow(session.workspace)
        await self.show_tab(tab)

    async def show_tab(self, name: str, subject: str | None = None, link: str = "") -> None:
        session = self.session
        if session and not session.analysis and session.workspace.all_jobs and tab_class(name).NEEDS_JOB:
            if self.tab_name == JOBS and self.tab and self.tab.shown and self.tab.shown[0] is session:
                self.notify(f"{name.title()} shows one job: choose it, and press enter.")
            name, self._tab_awaiting_job = JOBS, name
        if leaving := self.tab:
            leaving.last_focused = self.focused
        self.tab_name = self._tab_bar.active = name
        self._tab_bar.refresh()
        self._job_line.refresh()
        if not self.session:
            return
        self.minimize()
        self.set_focus(None)
        self._zoomed_from = None
        name = tab_shown(name, self.session)
        kind = tab_class(name)
        lacks_job = not kind.can_show(self.session)
        with self.app.batch_update():
            for other_name, other in self.tabs.items():
                other.display = other_name == name and not lacks_job
            self._no_job.display = lacks_job
            if lacks_job:
                self._no_job.explain(self.session)
            else:
                if name not in self.tabs:
                    self.tabs[name] = kind()
                    await self._body.mount(self.tabs[name])
                self._enter(self.tabs[name], subject, link)
        self.refresh_bindings()

    def _enter(self, tab: Tab, subject: str | None, link: str) -> None:
        self._bring_up_to_date(tab)
        # On "stages", the empty subject is the job's own row.
        if subject or (subject is not None and self.tab_name == "stages"):
            tab.reveal(subject, link)
        self._focus_within(tab)

    def _focus_within(self, tab: Tab) -> None:
        """A tab's keys work only while the focus is in it."""
        tab.can_focus = False
        chain = self.focus_chain
        tab.can_focus = not chain
        if self.focused not in chain:
            self.set_focus(tab.last_focused if tab.last_focused in chain else chain[0] if chain else tab)

    def _bring_up_to_date(self, tab: Tab) -> None:
        assert self.session
        before, tab.shown = tab.shown, (self.session, self.session.entry, self._revision)
        if before != tab.shown:
            tab.show(new_job=before is None or before[:2] != tab.shown[:2])
            self.refresh_bindings()

    async def action_tab(self, name: str) -> None:
        entry = self.tab.job_under_cursor if self.tab and self.session and not self.session.analysis else None
        # A plan can do without a job, but previews nothing then.
        if entry and (name == "plan" or tab_class(name).NEEDS_JOB):
            self._tab_awaiting_job = ""
            self.open_job(entry, name)
            return
        is_detour = name == JOBS != self.tab_name and self.session and self.session.analysis
        self._came_from = [partial(self.show_tab, self.tab_name)] if is_detour else []
        await self.show_tab(name)
