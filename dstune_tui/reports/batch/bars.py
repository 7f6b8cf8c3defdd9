"""A timeline as bars. They differ in height, so they need no colour."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from dstune_tui.model.batch import Timeline
from dstune_tui.model.history import moment_at
from dstune_tui.reports.batch.view import TimelineRow
from dstune_tui.reports.palette import ANSI
from dstune_tui.support.text import duration, one_line

CRITICAL, OTHER, WAIT = "▆", "▂", "·"
LEGEND = f"{CRITICAL} critical path  {OTHER} has slack  {WAIT} wait before the job"
_LEAST_BAR = 10
_GAP = "  "


class Bars:
    """Lays out rows for any width. Where room is short the wait and the slack go first, and never a name."""

    def __init__(self, timeline: Timeline, rows: Sequence[TimelineRow], title: str = "") -> None:
        self._timeline, self._rows, self._title = timeline, rows, one_line(title)
        self._name_width = max(map(cell_len, [self._title, *map(_label, rows)]))
        self._figure_width = max(len(duration(timeline.seconds)), len("Slack"))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield self.header(options.max_width)
        yield from (self.line(row, options.max_width) for row in self._rows)

    def header(self, width: int) -> Text:
        figures, bar = self._widths(width)
        start, end = (f"{moment_at(self._timeline.start + at):%H:%M:%S}" for at in (0, self._timeline.seconds))
        scale = start + end.rjust(bar - len(start)) if bar > 2 * len(start) else " " * bar
        return Text(
            self._joined(set_cell_size(self._title, self._name_width), scale, ("Time", "Wait", "Slack")[:figures]),
            ANSI.muted,
        )

    def line(self, row: TimelineRow, width: int) -> Text:
        figures, bar = self._widths(width)
        name = Text(_label(row), ANSI.error if row.has_failed else "bold" if row.is_critical else "")
        name.pad_right(self._name_width - name.cell_len)
        texts = (
            duration(row.seconds),
            duration(row.wait) if row.wait else "",
            "" if row.is_critical else duration(row.slack),
        )
        line = Text.assemble(name, _GAP, self._bar(row, bar))
        for place, text in enumerate(texts[:figures]):
            line.append(_GAP + text.rjust(self._figure_width), ANSI.muted if place else "")
        line.rstrip()
        return line

    def _widths(self, width: int) -> tuple[int, int]:
        """How many figures there is room for, and what is left for the bar."""
        room, figure = width - self._name_width - len(_GAP), self._figure_width + len(_GAP)
        figures = min(max((room - _LEAST_BAR) // figure, 1), 3)
        return figures, max(room - figures * figure, 1)

    def _joined(self, name: str, bar: str, figures: Sequence[str]) -> str:
        return _GAP.join((name, bar, *(each.rjust(self._figure_width) for each in figures)))

    def _bar(self, row: TimelineRow, width: int) -> Text:
        scale = width / (self._timeline.seconds or 1)
        cells = [" "] * width
        for span in row.spans:
            start = span.run.start - self._timeline.start
            first = min(max(round(start * scale), 0), width - 1)
            last = min(max(round((start + span.run.seconds) * scale), first + 1), width)
            for at in range(max(first - round(span.wait * scale), 0), first):
                cells[at] = WAIT if cells[at] == " " else cells[at]
            cells[first:last] = [CRITICAL if row.is_critical else OTHER] * (last - first)
        return Text("".join(cells), ANSI.warning if row.is_critical else ANSI.accent)


def _label(row: TimelineRow) -> str:
    return one_line(row.name) + (" (failed)" if row.has_failed else "")
