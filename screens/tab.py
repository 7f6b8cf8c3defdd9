"""The base class of a tab, and the list of tabs."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import ClassVar, NamedTuple, cast

from textual.widget import Widget

from dstune_tui.advice.analysis import Analysis
from dstune_tui.model.export import JobEntry
from dstune_tui.workspace import Workspace

from .host import Host
from .session import Session
from .widgets.document import Document
from .widgets.pane import Frame

# Each is the class `<Name>Tab` in `<name>/tab.py`, which is imported when the tab is first opened.
TABS = ("stages", "findings", "score", "plan", "review", "run", "config", "guide")
# The list of jobs is a tab too, a level above the others.
JOBS = "project"
# So is the timeline of a batch that only the run history records.
HISTORY = "history"
# As a subject on "run": the page that compares the run with the one before. No stage has this name.
RUN_COMPARISON = "the run before"


class Command(NamedTuple):
    title: str
    run: Callable[[], object]
    key: str = ""


class Tab(Frame):
    """Mounted when first opened, and kept. Its BINDINGS fill the key bar, the help and the palette.

    A binding's description is a word or two in lower case, and its tooltip is the sentence for help and palette.
    """

    # If so, the tab is never shown without a job, and may use `analysis` freely.
    NEEDS_JOB: ClassVar[bool] = True
    # If so, a sequence or a server job gets a notice in place of the tab.
    NEEDS_PARALLEL_JOB: ClassVar[bool] = False
    # Likewise a job of which there is only a log.
    NEEDS_DESIGN: ClassVar[bool] = False
    # What the tab is for and what its marks mean, in plain text.
    HELP: ClassVar[str] = ""

    def __init__(self) -> None:
        super().__init__()
        # What the tab last showed, which tells the shell whether it is out of date.
        self.shown: tuple[Session, object, int] | None = None
        self.last_focused: Widget | None = None

    @classmethod
    def can_show(cls, session: Session) -> bool:
        if not session.analysis:
            return not cls.NEEDS_JOB
        has_design = bool(session.workspace.inputs.jobs)
        return (session.analysis.is_parallel or not cls.NEEDS_PARALLEL_JOB) and (has_design or not cls.NEEDS_DESIGN)

    @property
    def shell(self) -> Host:
        return cast(Host, self.screen)

    @property
    def session(self) -> Session:
        assert self.shell.session, "a tab is mounted only once the inputs are read"
        return self.shell.session

    @property
    def workspace(self) -> Workspace:
        return self.session.workspace

    @property
    def analysis(self) -> Analysis:
        assert self.session.analysis, "without NEEDS_JOB, use session.analysis"
        return self.session.analysis

    def show(self, new_job: bool) -> None:
        """Fill the widgets. Called while the tab is in view: at first, and after a change of inputs, job or analysis.

        `new_job` is false when the same job was only analysed again, so that the cursor should stay where it is.
        """

    def reveal(self, subject: str, link: str) -> None:
        """Move to what `shell.jump` named."""

    @property
    def job_under_cursor(self) -> JobEntry | None:
        """On a tab that lists jobs."""
        return None

    def commands(self) -> Iterable[Command]:
        """For the palette, besides the bindings."""
        return ()

    def unsaved(self) -> str:
        """What quitting would lose, as a sentence; the user is then asked first."""
        return ""

    def text_to_copy(self) -> str:
        """By default the document that has the focus, or else the first in view."""
        documents = [document for document in self.query(Document) if document.region]
        documents.sort(key=lambda document: not document.has_focus)
        return documents[0].text if documents else ""


def tab_shown(name: str, session: Session) -> str:
    """Stages may be the graph. For a sequence it is otherwise the call tree, and Run is the timeline."""
    job = session.analysis.job if session.analysis and name not in session.plain_tabs else None
    if session.analysis and name == "stages" and session.shows_graph:
        return "graph"
    if job and name == "stages" and job.type == "sequence":
        return "calls"
    return "timeline" if job and name == "run" and session.workspace.batches.is_sequence(job.name) else name


def tab_class(name: str) -> type[Tab]:
    found: type[Tab] = getattr(import_module(f".{name}.tab", __package__), f"{name.title()}Tab")
    return found
