"""A run's rows, CPU time and score, as terminal text."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from dstune_tui.advice.common.phrases import place_name
from dstune_tui.engine.measured.cpu import CpuUse
from dstune_tui.engine.measured.joining import PortRows
from dstune_tui.engine.measured.run_names import RunNames
from dstune_tui.engine.measured.skew import Skew
from dstune_tui.model.job import Stage
from dstune_tui.model.knowledge import SEVERITY_MARKS
from dstune_tui.reports.layout import BLANK, heading, plain, table
from dstune_tui.reports.palette import ANSI, Palette
from dstune_tui.reports.run.bars import bar, profile
from dstune_tui.runs.kept import rows_kept
from dstune_tui.runs.view import RunView
from dstune_tui.support.text import byte_size, counted, duration, listed

_BAR = 28
_MOST_BARS = 16
_MOST_CAUSES = 3
# With fewer rows than this to a partition, the ratio is chance.
_FEWEST_FOR_SKEW = 10


def slow_lines(view: RunView, palette: Palette = ANSI) -> Iterator[Text]:
    """What the run's figures show to be slowing it."""
    yield from bottleneck_lines(view, palette)
    for skew in view.skews[:_MOST_CAUSES]:
        port = skew.ports[0]
        cause = _cause(skew).removesuffix(f" at {port.place}")
        words = f"One partition of {port.place} has {port.skew:.1f} times an even share{cause}."
        yield plain(f"{SEVERITY_MARKS['warning']} {words}", palette.warning)


def bottleneck_lines(view: RunView, palette: Palette = ANSI) -> Iterator[Text]:
    for use in view.bottlenecks[:_MOST_CAUSES]:
        where = "its one process" if len(use.seconds) == 1 else "its busiest process"
        words = f"{use.label} is the bottleneck: {where} was on the CPU for {_share(use.busy_share)} of its time."
        yield plain(f"{SEVERITY_MARKS['warning']} {words}", palette.warning)


def rows_text(view: RunView, palette: Palette = ANSI, *, with_bars: bool = True) -> Iterator[RenderableType]:
    if not (ports := view.measured.counted_links):
        return
    detail = (
        "up to where the run stopped" if view.run.is_cut_off else "measured; skew = largest partition ÷ the average"
    )
    yield heading("Rows", detail, palette)
    rows = []
    for port in ports:
        skewed = skew_of(view, port) is not None
        partitioning = profile(port.rows, palette.warning if skewed else palette.muted)
        rows.append((port.place, f"{port.total:,}", partitioning, _range(port), skew_cell(view, port, palette)))
    yield table(["Stage › link", ">Rows", "Partitions", ">Fewest–most", ">Skew"], rows, palette)
    for skew in view.skews if with_bars else ():
        yield BLANK
        yield from partition_bars(view, skew.ports[0], palette)


def skew_of(view: RunView, port: PortRows) -> Skew | None:
    return next((skew for skew in view.skews if port in skew.ports), None)


def skew_cell(view: RunView, port: PortRows, palette: Palette) -> Text:
    if skew_of(view, port):
        return Text(f"{SEVERITY_MARKS['warning']} {port.skew:.1f}×", palette.warning, no_wrap=True)
    telling = 1 < len(port.rows) <= port.total / _FEWEST_FOR_SKEW
    return Text(f"{port.skew:.1f}×" if telling else "", palette.muted)


def _range(port: PortRows) -> str:
    if len(port.rows) < 2:
        return ""
    least, most = min(port.rows), max(port.rows)
    return f"{most:,} each" if least == most else f"{least:,}–{most:,}"


def partition_bars(view: RunView, port: PortRows, palette: Palette = ANSI) -> Iterator[RenderableType]:
    skew = skew_of(view, port)
    verb = "read" if port.direction == "in" else "written"
    yield heading(port.place, f"{counted(port.total, 'row')} {verb}", palette)
    if not port.rows:
        yield plain("The report gives only the total.", palette.muted)
        return
    most = max(port.rows)
    shown = sorted(sorted(range(len(port.rows)), key=lambda index: -port.rows[index])[:_MOST_BARS])
    yield table(
        [">Partition", "", ">Rows", ">Share"],
        (
            (
                str(index),
                bar(
                    port.rows[index], most, _BAR, palette.warning if skew and index == port.fullest else palette.accent
                ),
                f"{port.rows[index]:,}",
                f"{port.rows[index] / (port.total or 1):.0%}",
            )
            for index in shown
        ),
        palette,
    )
    if len(shown) < len(port.rows):
        yield plain(f"These are the fullest of {len(port.rows)} partitions.", palette.muted)
    if skew:
        yield plain(f"{SEVERITY_MARKS['warning']} {port.skew:.1f} times an even share{_cause(skew)}.", palette.warning)


def _cause(skew: Skew) -> str:
    keys = f" on {', '.join(skew.keys)}" if skew.keys else ""
    if skew.origin is None:
        return keys and f", from the partitioning{keys}"
    if isinstance(skew.origin, Stage):
        return f", as the rows leave {skew.origin.name}"
    return f", from the partitioning{keys} at {place_name(skew.origin)}"


def kept_text(view: RunView, palette: Palette = ANSI) -> Iterator[RenderableType]:
    if not (found := rows_kept(view.measured)):
        return
    yield heading("Read and kept", "stages that write fewer rows than they read from their first input", palette)
    rows = [
        (
            each.stage,
            f"{each.read:,}",
            f"{each.kept:,}",
            bar(each.kept, each.read, 10, palette.accent),
            _share(each.kept / each.read),
            f"{each.rejected:,}" if each.rejected else "",
        )
        for each in found
    ]
    yield table(["Stage", ">Read", ">Kept", "", "", ">Rejected" if any(row[-1] for row in rows) else ""], rows, palette)


def _share(part: float) -> str:
    """Never 0% for some, nor 100% for nearly all."""
    return "<1%" if 0 < part < 0.01 else ">99%" if 0.99 < part < 1 else f"{part:.0%}"


def cpu_text(view: RunView, palette: Palette = ANSI, most: int = 30) -> Iterator[RenderableType]:
    if uses := view.measured.cpu_uses:
        total = sum(use.total for use in uses)
        yield heading("CPU", f"measured; {total:,.1f} s in all", palette)
        if not view.bottlenecks and any(use.elapsed for use in uses):
            yield plain("No process was busy enough, for long enough, to be a bottleneck.", palette.muted)
        rows = [
            (
                use.label,
                bar(use.total, uses[0].total, 10, palette.accent),
                f"{use.total:,.1f}",
                _share(use.total / (total or 1)),
                _busiest(use),
            )
            for use in uses[:most]
        ]
        yield table(["Operators", "", ">Seconds", ">Share", ">Busiest process"], rows, palette)
        if rest := uses[most:]:
            yield plain(f"{len(rest):,} more used {sum(use.total for use in rest):,.1f} s.", palette.muted)
        if any(use.combined for use in uses[:most]):
            yield plain(
                "+ joins operators that share a process. Set APT_DISABLE_COMBINATION to time each one.", palette.muted
            )
    growth: dict[str, int] = {}
    names = RunNames(view.prediction.job)
    for each in view.run.heap_growth:
        label = names.member(each.operator).label
        growth[label] = max(growth.get(label, 0), each.size)
    if largest := sorted((pair for pair in growth.items() if pair[1]), key=lambda pair: -pair[1])[:5]:
        sizes = listed(f"{label} {byte_size(size)}" for label, size in largest)
        yield Text.assemble(("Most heap growth in one process: ", palette.muted), plain(sizes))


def _busiest(use: CpuUse) -> str:
    return f"{use.busiest:,.1f} s" + (f" in {duration(use.elapsed)}" if use.elapsed else "")


def score_text(view: RunView, palette: Palette = ANSI) -> Iterator[RenderableType]:
    if (score := view.run.score) is None:
        if (sorts := view.run.inserted_sorts) is not None:
            yield heading("Inserted sorts", "from the run's metrics", palette)
            yield from [plain(f"{each.stage} › {each.link}", palette.inserted) for each in sorts] or [plain("None")]
            yield BLANK
            yield from against_prediction(view, palette)
        return
    whole = score.processes is not None and score.nodes is not None
    size = f"{counted(score.processes or 0, 'process')} on {counted(score.nodes or 0, 'node')}"
    yield heading("Score", f"from the log; {size if whole else 'cut short'}", palette)
    names = RunNames(view.prediction.job)
    arriving: dict[int, list[str]] = {}
    for data_set in score.data_sets:
        if data_set.consumer and data_set.partitioner not in ("auto", "same"):
            arriving.setdefault(data_set.consumer.operator, []).append(data_set.partitioning)
    rows = []
    for operator in score.operators:
        members = [names.member(member.name) for member in operator.members]
        labels = (plain(each.label, palette.inserted if each.is_inserted else "") for each in members)
        partitioning = "; ".join(arriving.get(operator.number, ()))
        rows.append((f"op{operator.number}", f"×{operator.partitions}", Text(" + ").join(labels), partitioning))
    yield table(["", "", "Operators", "Partitioned by" if arriving else ""], rows, palette)
    yield BLANK
    yield from against_prediction(view, palette)


def against_prediction(view: RunView, palette: Palette) -> Iterator[RenderableType]:
    yield heading("Against the prediction", palette=palette)
    if view.differences is None:
        if not view.design.stages:
            yield plain("Add the job's export to compare this score with the predicted one.", palette.muted)
        else:
            yield plain("Not compared: the score is cut short, or is of another version of the job.", palette.muted)
    elif not view.differences:
        yield plain(f"The {'score is' if view.run.score else 'inserted sorts are'} as predicted.", palette.good)
    else:
        rows = [
            (
                each.stage or "The job",
                each.predicted,
                each.real,
                Text("in range", palette.muted) if each.foreseen else Text("≠ differs", palette.warning),
            )
            for each in view.differences
        ]
        yield table(["Where", "Predicted", ">Real", ""], rows, palette)
