"""Two runs side by side, as terminal text."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from dstune_tui.reports.layout import heading, plain, table
from dstune_tui.reports.palette import ANSI, Palette
from dstune_tui.reports.run.text import sections, started
from dstune_tui.runs.comparison import RunComparison, RunFigure, compare_runs
from dstune_tui.runs.view import RunView
from dstune_tui.support.text import duration


def comparison_text(before: RunView, after: RunView, palette: Palette = ANSI) -> RenderableType:
    compared = compare_runs(before.measured, after.measured)
    titles = [f">Run {before.number}", f">Run {after.number}"]
    rows: list[Sequence[RenderableType]] = [
        ("Started", started(before.run), started(after.run), ""),
        ("Outcome", before.run.status or "not shown", after.run.status or "not shown", ""),
        *map(_row, compared.totals),
    ]
    names = dict.fromkeys((before.name, after.name))
    top: list[RenderableType] = [
        heading(f"Run {before.number} against run {after.number}", " and ".join(names), palette),
        *(plain(verdict, "bold") for verdict in _verdict(compared, before.number, after.number)),
        *(plain(note, palette.warning) for note in compared.notes),
        table(["", *titles, ">Change"], rows, palette),
    ]
    # Seconds are shown to a tenth, so a smaller change would read as 0.0.
    cpu = tuple(each for each in compared.cpu if abs((each.after or 0) - (each.before or 0)) >= 0.05)
    changed = {"Rows": compared.rows, "Skew": compared.skew, "CPU seconds": cpu}
    figures: Iterator[list[RenderableType]] = (
        [heading(name, "those that changed", palette), table(["", *titles, ">Change"], map(_row, found), palette)]
        for name, found in changed.items()
        if found
    )
    return sections([top, _settings(compared, titles, palette), *figures])


def _verdict(compared: RunComparison, earlier: int, number: int) -> Iterator[str]:
    for figure in compared.totals:
        if figure.name == "Elapsed" and figure.comparable and figure.before and figure.after is not None:
            change = figure.after - figure.before
            share = f"{duration(abs(change))} ({abs(change) / figure.before:.0%}) {'more' if change > 0 else 'less'}"
            against = f"{share} than" if round(change) else "as long as"
            yield f"Run {number} took {duration(figure.after)}, {against} run {earlier} (measured)."


def _settings(compared: RunComparison, titles: list[str], palette: Palette) -> Iterator[RenderableType]:
    if compared.settings:
        unset = plain("not set", palette.muted)
        rows = (
            (each.name, unset if each.before is None else each.before, unset if each.after is None else each.after)
            for each in compared.settings
        )
        yield heading("Settings", "those that changed", palette)
        yield table(["", *(title.removeprefix(">") for title in titles)], rows, palette)
    elif compared.before.environment is not None and compared.after.environment is not None:
        yield heading("Settings", "none changed", palette)


def _row(figure: RunFigure) -> tuple[str, str, str, str]:
    return figure.name, _shown(figure, figure.before), _shown(figure, figure.after), _change(figure)


def _shown(figure: RunFigure, value: float | None) -> str:
    if value is None:
        return "–"
    if figure.unit == "time":
        return duration(value)
    return {"count": "{:,.0f}", "seconds": "{:,.1f}", "ratio": "{:.1f}×"}[figure.unit].format(value)


def _change(figure: RunFigure) -> str:
    before, after = figure.before, figure.after
    if before is None or after is None or before == after or not figure.comparable:
        return ""
    size = f"{abs(after - before):.1f}" if figure.unit == "ratio" else _shown(figure, abs(after - before))
    share = abs(after / before - 1) if before and figure.unit != "ratio" else 0
    return f"{'+' if after > before else '-'}{size}" + (f" ({share:.0%})" if share >= 0.01 else "")
