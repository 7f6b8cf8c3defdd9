"""The rows of the Run tab's list: its pages, each group of messages, and each counted link."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from rich.console import RenderableType
from rich.text import Text

from dstune_tui.engine.measured.diagnosis import Diagnosis, Remedy
from dstune_tui.engine.measured.joining import PortRows
from dstune_tui.model.job import Link, Stage
from dstune_tui.reports.layout import BLANK, heading, plain
from dstune_tui.reports.palette import ANSI
from dstune_tui.reports.run import figures as run_figures
from dstune_tui.reports.run import text as run_text
from dstune_tui.reports.run.bars import profile
from dstune_tui.reports.run.comparison import comparison_text
from dstune_tui.runs.kept import rows_kept
from dstune_tui.runs.view import RunView
from dstune_tui.support.text import counted, one_line

_OVERVIEW_MESSAGES = 6
_OVERVIEW_OPERATORS = 5
_PLAN_HINT = plain("Press p to add these to the plan.", ANSI.muted)


class RunEntry(NamedTuple):
    title: str
    # What the list shows, in two columns.
    label: Text
    figure: Text
    details: Callable[[], Iterable[RenderableType]]
    # Where Enter goes, and what `e` explains.
    stage: str = ""
    link: str = ""
    topic: str = ""
    remedies: tuple[Remedy, ...] = ()
    is_comparison: bool = False


def entries(view: RunView, other: RunView | None) -> list[RunEntry | Text]:
    """`other` is the run to compare with."""
    found: list[RunEntry | Text] = list(_pages(view, other))
    if view.diagnoses:
        found += [Text("Messages", "bold cyan"), *map(_message, view.diagnoses)]
    if ports := view.measured.counted_links:
        found += [Text("Rows by partition", "bold cyan"), *(_port(view, port) for port in ports)]
    return found


def _pages(view: RunView, other: RunView | None) -> Iterator[RunEntry]:
    def page(title: str, figure: Text | str, show: Callable[[RunView], Iterable[RenderableType]]) -> RunEntry:
        figure = plain(figure, ANSI.muted) if isinstance(figure, str) else figure
        return RunEntry(title, Text(title), figure, partial(show, view), remedies=view.remedies)

    run, measured = view.run, view.measured
    yield page("Overview", run_text.outcome(run), _overview)._replace(topic="measure-first")
    if measured.ports:
        figure: Text | str = counted(len(measured.counted_links), "link")
        if skew := max((skew.ports[0] for skew in view.skews), key=lambda port: port.skew, default=None):
            figure = Text.assemble(run_figures.skew_cell(view, skew, ANSI), plain(f" skew at {skew.stage}"))
        yield page("Rows", figure, run_figures.rows_text)._replace(topic="skewed-partitions")
    if kept := rows_kept(measured):
        yield page("Read and kept", counted(len(kept), "stage"), run_figures.kept_text)
    if measured.cpu_uses or run.heap_growth:
        busiest: Text | str = f"most in {measured.cpu_uses[0].label}" if measured.cpu_uses else ""
        if view.bottlenecks:
            busiest = Text.assemble(("▲ ", ANSI.warning), plain(f"held up by {view.bottlenecks[0].label}"))
        yield page("CPU", busiest, _cpu)._replace(topic="combined-bottleneck")
    if run.score:
        surprises = sum(not each.foreseen for each in view.differences or ())
        size = counted(run.score.processes, "process") if run.score.processes else "cut short"
        yield page("Score", f"{size}, {surprises} unforeseen" if surprises else size, run_figures.score_text)
    if run.environment or run.parameters:
        yield page("Settings", "parameters and variables", run_text.settings_text)
    if other:
        before, after = sorted((other, view), key=lambda each: each.number)
        yield page(
            f"Against run {other.number}", run_text.started(other.run), lambda _: [comparison_text(before, after)]
        )._replace(is_comparison=True)
    if view.gaps or view.remedies:
        figure = counted(len(view.remedies), "setting") if view.remedies else ""
        yield page("For the next run", figure, _next_run)


def _overview(view: RunView) -> Iterator[RenderableType]:
    own = run_text.telling_messages(view)
    failure = own.pop(0) if own and own[0].group.severity == "fatal" else None
    more = [plain(f"and {len(own) - _OVERVIEW_MESSAGES:,} more", ANSI.muted)] if len(own) > _OVERVIEW_MESSAGES else []
    messages = [heading("Messages"), *map(run_text.message_line, own[:_OVERVIEW_MESSAGES]), *more]
    yield run_text.sections(
        [
            run_text.summary_text(view),
            _message_details(failure) if failure else (),
            messages if own else (),
            *(run_figures.partition_bars(view, skew.ports[0]) for skew in view.skews),
            run_figures.cpu_text(view, most=_OVERVIEW_OPERATORS),
            _next_run(view),
        ]
    )


def _cpu(view: RunView) -> Iterator[RenderableType]:
    yield from (*run_figures.bottleneck_lines(view), *run_figures.cpu_text(view))


def _next_run(view: RunView) -> Iterator[RenderableType]:
    yield from run_text.next_run_text(view)
    if view.remedies:
        yield _PLAN_HINT


def _message(diagnosis: Diagnosis) -> RunEntry:
    group, link = diagnosis.group, diagnosis.link
    stage = diagnosis.culprit or next(iter(diagnosis.suspects), "")
    title = group.text if diagnosis.is_aftermath else diagnosis.title
    count = f"×{group.count:,} " if group.count > 1 else ""
    return RunEntry(
        f"Message on line {group.line:,}",
        Text.assemble(run_text.message_mark(diagnosis), f" {one_line(diagnosis.place)}"),
        Text.assemble((count, ANSI.muted), plain(title, ANSI.muted if diagnosis.is_aftermath else "")),
        partial(_message_details, diagnosis),
        stage,
        link.name if link and link.target == stage else "",
        group.kind,
        diagnosis.remedies,
    )


def _message_details(diagnosis: Diagnosis) -> Iterator[RenderableType]:
    yield from (run_text.message_line(diagnosis), run_text.message_body(diagnosis))
    if diagnosis.remedies:
        yield from (BLANK, *run_text.remedies_text(diagnosis.remedies), _PLAN_HINT)


def _port(view: RunView, port: PortRows) -> RunEntry:
    skew = run_figures.skew_of(view, port)
    partitioning = profile(port.rows, ANSI.warning if skew else ANSI.muted)
    # A skewed link leads to where the skew can be put right.
    place: Link | Stage | None = (skew.origin if skew else None) or (port.link if port.direction == "in" else None)
    return RunEntry(
        port.place,
        Text(f"  {one_line(port.place)}"),
        Text(" ").join(
            [Text(f"{port.total:>11,}"), partitioning, run_figures.skew_cell(view, port, ANSI) if skew else Text()]
        ),
        partial(run_figures.partition_bars, view, port),
        place.target if isinstance(place, Link) else place.name if place else port.stage,
        place.name if isinstance(place, Link) else "",
        "skewed-partitions",
    )
