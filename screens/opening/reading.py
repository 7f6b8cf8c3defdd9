"""Reads the inputs into a session. It is slow, and so runs in a worker thread."""

from msgspec.structs import replace

from dstune_tui.model.export import Progress
from dstune_tui.model.inputs import Inputs
from dstune_tui.readers.inputs import load_inputs
from dstune_tui.support.errors import DstuneError
from dstune_tui.workspace import Workspace

from ..launch import Launch
from ..session import Session


def open_session(launch: Launch, job: str, previous: Session | None, progress: Progress) -> Session:
    """Reads the inputs, and opens the job of that name, or the only one. Raises DstuneError for a bad option."""
    inputs = load_inputs(launch.paths, progress)
    for copy in launch.patched.earlier if launch.patched else ():
        inputs = copy.imported_into(inputs, progress)
    return session_of(inputs, launch, job, previous, progress)


def session_of(inputs: Inputs, launch: Launch, job: str, previous: Session | None, progress: Progress) -> Session:
    options = launch.options
    workspace = Workspace(launch.patched.imported_into(inputs, progress) if launch.patched else inputs, options)
    if launch.patched:
        # The copy holds them already.
        workspace.profile = replace(workspace.profile, edits=())
    workspace.is_in_app = True
    workspace.refuse_site_conflicts()
    if previous:
        _keep_plan(previous.workspace, workspace)
    session = Session(workspace, launch.folder)
    session.patched = launch.patched.path if launch.patched else None
    session.unfolded = bool(previous and previous.unfolded)
    session.shows_graph = bool(previous and previous.shows_graph)
    entries = workspace.jobs if workspace.all_jobs else ()
    named = [entry for entry in entries if entry.name == job]
    # Two exports may each hold a job of that name.
    same = [entry for entry in named if previous and previous.entry and entry.file == previous.entry.file]
    if launch.patched and not previous:
        same = [entry for entry in named if entry.file.startswith(str(launch.patched.path))]
    # --job on a sequence selects the sequence first, and then all that it runs.
    is_chosen = len(entries) == 1 or bool(
        entries and options.jobs == (entries[0].name,) and entries[0].type == "sequence"
    )
    if entry := next(iter(same or named), entries[0] if is_chosen else None):
        try:
            session.entry, session.analysis = entry, session.analyse(entry)
        except DstuneError as error:
            session.problems.append(error)
    if launch.review.against:
        from ..review.comparing import find_change  # The Review tab.

        find_change(session, launch.review.against, launch.review, progress)
    return session


def _keep_plan(old: Workspace, new: Workspace) -> None:
    """What the user planned or answered outlives a reload, unless the new inputs bring a profile of their own."""
    new.rows = old.rows
    if new.profile_path in (None, old.profile_path):
        new.profile, new.overrides, new.profile_path = old.profile, old.overrides, old.profile_path
