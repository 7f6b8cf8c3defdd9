"""A run as terminal text: its summary, its messages, and what to set for the next one."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from dstune_tui.engine.measured.diagnosis import Diagnosis, Remedy
from dstune_tui.model.knowledge import SEVERITY_MARKS
from dstune_tui.model.run import Run
from dstune_tui.model.variable_catalogue import ENGINE_PREFIXES
from dstune_tui.reports.layout import BLANK, heading, labelled, plain, table
from dstune_tui.reports.palette import ANSI, Palette
from dstune_tui.reports.run.figures import against_prediction, cpu_text, kept_text, rows_text, score_text, slow_lines
from dstune_tui.runs.view import RunView
from dstune_tui.support.text import counted, duration, listed

HOW_TO_GET_A_LOG = (
    "Save one with 'dsjob -logdetail -full PROJECT JOB > run.log', or from Director's log view with "
    "Project › Print › Full details › Print to file."
)
_MOST_MESSAGES = 40
_LEADING_OPERATORS = 5


def run_text(view: RunView, palette: Palette = ANSI, *, everything: bool = False) -> RenderableType:
    """Without `everything`, the score shows only if it is all that the log measured."""
    shows_score = everything or not (view.measured.counted_links or view.measured.cpu_uses)
    return sections(
        [
            summary_text(view, palette),
            messages_text(view, palette),
            rows_text(view, palette, with_bars=everything),
            kept_text(view, palette) if everything else (),
            cpu_text(view, palette) if everything else cpu_text(view, palette, most=_LEADING_OPERATORS),
            score_text(view, palette) if shows_score else (),
            against_prediction(view, palette) if not shows_score and view.differences is not None else (),
            next_run_text(view, palette),
        ]
    )


def sections(parts: Iterable[Iterable[RenderableType]]) -> RenderableType:
    """A blank line between those that have anything to show."""
    lines = [line for part in map(list, parts) if part for line in (BLANK, *part)]
    return Group(*lines[1:])


def started(run: Run) -> str:
    return f"{run.started:%Y-%m-%d %H:%M:%S}" if run.started else ""


def outcome(run: Run, palette: Palette = ANSI) -> Text:
    if run.status == "finished":
        warnings = run.message_count("warning")
        if warnings:
            return Text(f"{SEVERITY_MARKS['warning']} finished, {counted(warnings, 'warning')}", palette.warning)
        return Text("✔ finished", palette.good)
    if run.status:
        return Text(f"{SEVERITY_MARKS['error']} {run.status}", palette.error)
    return Text("end not shown", palette.muted)


def run_list(views: Sequence[RunView], palette: Palette = ANSI) -> RenderableType:
    rows = [
        (
            str(view.number),
            view.name,
            started(view.run),
            outcome(view.run, palette),
            "" if view.run.elapsed is None else duration(view.run.elapsed),
            f"{PurePath(view.run.file).name}:{view.run.line}",
        )
        for view in views
    ]
    return table([">Run", "Job", "Started", "Outcome", ">Elapsed", "File"], rows, palette)


def summary_text(view: RunView, palette: Palette = ANSI) -> Iterator[RenderableType]:
    run = view.run
    yield Text.assemble(heading(view.name, started(run), palette), "  ", outcome(run, palette))
    yield from slow_lines(view, palette)
    times = {"in all": run.elapsed, "start-up": run.startup, "production": run.production}
    nodes = run.score.nodes if run.score and run.score.nodes else run.node_count
    size = [counted(run.score.processes, "process")] if run.score and run.score.processes else []
    size += [counted(nodes, "node")] if nodes else []
    design = "" if not view.design.stages else view.design.file
    yield labelled(
        [
            ("Time", " · ".join(f"{duration(time)} {name}" for name, time in times.items() if time is not None)),
            ("Engine", " · ".join(filter(None, (" on ".join(size), run.release and f"release {run.release}")))),
            ("Log", f"{run.file}:{run.line}"),
            ("Design", design or plain("not among the inputs", palette.muted)),
        ],
        palette,
    )
    for note in view.measured.notes:
        yield plain(note, palette.warning)


def messages_text(view: RunView, palette: Palette = ANSI) -> Iterator[RenderableType]:
    if not (found := view.diagnoses):
        return
    counts = {"error": view.run.message_count("fatal"), "warning": view.run.message_count("warning")}
    detail = listed(counted(count, name) for name, count in counts.items() if count)
    yield heading("Messages", f"{detail}, by id and stage", palette)
    own = telling_messages(view)
    explained = set()
    for each in own[:_MOST_MESSAGES]:
        yield message_line(each, palette)
        # The same advice is given once.
        body = message_body(each, palette, advise=(each.group.kind, each.advice) not in explained)
        yield Padding(body, (0, 0, 0, 2), expand=False)
        explained.add((each.group.kind, each.advice))
    if rest := own[_MOST_MESSAGES:]:
        yield plain(f"{counted(len(rest), 'more group')}: --format json lists them all.", palette.muted)
    if wake := sum(each.group.count for each in found if each.is_aftermath and each not in own[:1]):
        yield plain(f"{counted(wake, 'message')} only reported that something else had failed.", palette.muted)


def telling_messages(view: RunView) -> list[Diagnosis]:
    """Without those that only follow from a failure, unless the first of them is all that the log says of it."""
    own = [each for each in view.diagnoses if not each.is_aftermath]
    wake = [each for each in view.diagnoses if each.is_aftermath and each.group.severity == "fatal"]
    return own if any(each.is_failure for each in own) else [*wake[:1], *own]


def message_mark(diagnosis: Diagnosis, palette: Palette = ANSI) -> Text:
    if diagnosis.is_aftermath:
        return Text("·", palette.muted)
    if diagnosis.is_failure:
        return Text(SEVERITY_MARKS["error"], palette.error)
    return Text(SEVERITY_MARKS["warning"], palette.warning)


def message_line(diagnosis: Diagnosis, palette: Palette = ANSI) -> Text:
    title = f"  {diagnosis.facts.title}" if diagnosis.facts else ""
    return Text.assemble(
        message_mark(diagnosis, palette),
        plain(f" {diagnosis.place}", "bold"),
        plain(title),
        (f"  ×{diagnosis.group.count:,}" if diagnosis.group.count > 1 else "", palette.muted),
    )


def message_body(diagnosis: Diagnosis, palette: Palette = ANSI, *, advise: bool = True) -> RenderableType:
    group, facts = diagnosis.group, diagnosis.facts if advise else None
    partitions = f"partition{'s' if len(group.partitions) > 1 else ''} {listed(map(str, group.partitions))}"
    where = filter(None, (group.id, f"line {group.line:,}", partitions if group.partitions else ""))
    return labelled(
        [
            ("Log", Text.assemble(plain(group.text), "\n", plain(" · ".join(where), palette.muted))),
            ("Columns", listed(group.columns, 12) if len(group.columns) > 1 else ""),
            ("Cause", facts.cause if facts else ""),
            ("Fix", diagnosis.advice if facts else ""),
        ],
        palette,
    )


def settings_text(view: RunView, palette: Palette = ANSI) -> Iterator[RenderableType]:
    """Other variables are the site's own, and may hold a secret under a harmless name."""
    run = view.run
    engine = {name: value for name, value in (run.environment or {}).items() if name.startswith(ENGINE_PREFIXES)}
    if run.parameters:
        yield heading("Parameters", "secrets are left out", palette)
        yield labelled(((name, value or "(empty)") for name, value in run.parameters.items()), palette)
        yield BLANK
    if engine:
        yield heading("Engine variables", "as the run had them", palette)
        yield labelled(((name, engine[name] or "(empty)") for name in sorted(engine)), palette)


def remedy_setting(remedy: Remedy) -> str:
    return f"unset {remedy.variable}" if remedy.value is None else f"{remedy.variable}={remedy.value}"


def remedies_text(remedies: Iterable[Remedy]) -> Iterator[RenderableType]:
    by_reason: dict[str, list[str]] = {}
    for remedy in remedies:
        by_reason.setdefault(remedy.reason, []).append(remedy_setting(remedy))
    for reason, settings in by_reason.items():
        yield Text.assemble(plain(", ".join(settings), "bold"), "  ", plain(reason))


def next_run_text(view: RunView, palette: Palette = ANSI) -> Iterator[RenderableType]:
    if not (view.gaps or view.remedies):
        return
    parallel = view.run.is_parallel or bool(view.design.stages)
    yield heading("For the next run", "" if parallel else "if this is a parallel job", palette)
    yield from (plain(str(gap)) for gap in view.gaps if gap.was_asked_for)
    if lacking := [gap.what for gap in view.gaps if not gap.was_asked_for]:
        yield plain(f"The log has {listed(f'no {what}' for what in lacking)}.")
    yield from remedies_text(view.remedies)


def plan_command(remedies: Iterable[Remedy]) -> str:
    options = (f"--unset {r.variable}" if r.value is None else f"--set {remedy_setting(r)}" for r in remedies)
    return f"dstune plan {' '.join(options)}"
