"""From a command's inputs to a workspace and its analyses."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from dstune_tui.advice.analysis import Analysis, analyze
from dstune_tui.cli.common import anything_unreadable, read_inputs, unreadable
from dstune_tui.cli.console import progress_bar, warn
from dstune_tui.cli.statuses import EXIT_UNREADABLE
from dstune_tui.cli.used import note_used
from dstune_tui.engine.containers import expand_containers
from dstune_tui.model.inputs import Inputs
from dstune_tui.model.options import Options
from dstune_tui.project.rows import nearest_links, refuse_unused_rows
from dstune_tui.readers.passwords import PasswordUses
from dstune_tui.support.errors import DstuneError, InputError
from dstune_tui.support.text import listed
from dstune_tui.workspace import Workspace


def load_workspace(paths: Sequence[Path], options: Options, *, needs_jobs: bool = True) -> Workspace:
    return workspace_of(read_inputs(paths), options, needs_jobs=needs_jobs)


def workspace_of(inputs: Inputs, options: Options, *, needs_jobs: bool = True) -> Workspace:
    workspace = Workspace(inputs, options)
    note_used(workspace.used)
    if needs_jobs and not workspace.all_jobs:
        if workspace.inputs.problems:
            click.get_current_context().exit(EXIT_UNREADABLE)
        raise DstuneError(workspace.why_no_jobs())
    for warning in workspace.warnings:
        warn(warning)
    return workspace


def link_jobs(workspace: Workspace) -> None:
    with progress_bar("Linking") as progress:
        workspace.link(progress)


def analyses(workspace: Workspace) -> Iterator[Analysis]:
    """Each selected job in turn. A damaged one is reported and passed over."""
    entries, links, passwords = workspace.jobs, [], PasswordUses(workspace.inputs)
    link_jobs(workspace)
    for entry in entries:
        try:
            scenario, conflicts = workspace.best_scenario(passwords.job(workspace.link().job(entry)))
            unreadable(conflicts)
            analysis = analyze(scenario)
        except InputError as error:
            unreadable([error])
            continue
        links.append((entry.name, nearest_links(workspace.rows, analysis.job)))
        yield analysis
    if not anything_unreadable():
        refuse_unused_rows(workspace.rows, links)


def one_analysis(workspace: Workspace) -> Analysis:
    """For a command that works on one job."""
    entries = [entry for entry in workspace.jobs if entry.type == "parallel"] or workspace.jobs
    if len(entries) > 1:
        raise DstuneError(f"The inputs hold {len(entries)} jobs: choose with --job ({listed(e.name for e in entries)})")
    link_jobs(workspace)
    analysis = workspace.analyze(entries[0])
    refuse_unused_rows(workspace.rows, [(entries[0].name, nearest_links(workspace.rows, analysis.job))])
    return analysis


def refuse_misspelt_rows(*sides: Workspace) -> None:
    """In a diff, --rows may name a link that only one side has."""
    rows, links = sides[0].rows, []
    for side in sides if rows else ():
        for entry in side.inputs.jobs:
            try:
                job = entry.load()
                links.append((entry.name, nearest_links(rows, expand_containers(job, side.shared.containers_of(job)))))
            except InputError:
                # The comparison reports it, and the link may be there.
                return
    refuse_unused_rows(rows, links)
