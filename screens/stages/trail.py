"""A trace as a list: what a change would reach, and then the tree. A row that is too long wraps beside the lines."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from rich.text import Text

from dstune_tui.project.lineage.tracing import Trace
from dstune_tui.reports.layout import BLANK, plain
from dstune_tui.reports.trace.rows import TraceRow, trace_rows
from dstune_tui.reports.trace.text import summary

from ..widgets.row_list import RowList

_LEAST_WIDTH = 20


class TrailList(RowList[TraceRow]):
    def __init__(self) -> None:
        super().__init__(lambda row, _: Text.assemble((row.guides, "dim"), row.text), id="trail")
        self._rows: Sequence[TraceRow | Text] = ()
        # For each line that the cursor can be on, the number of its row.
        self._row_at: dict[int, int] = {}

    def show(self, trace: Trace | None) -> None:
        self._rows = ()
        if trace:
            start, *tree = trace_rows(trace)
            answer, *more = summary([trace])
            self._rows = [start, BLANK, plain(answer, "bold"), *map(plain, more), *tree]
        self._wrap(0)

    @property
    def text(self) -> str:
        return "\n".join(row.guides + row.text.plain if isinstance(row, TraceRow) else row.plain for row in self._rows)

    def fit(self) -> None:
        super().fit()
        if self._rows:
            self._wrap(self._row_at.get(self.index, 0))

    def _wrap(self, cursor: int) -> None:
        lines: list[TraceRow | Text] = []
        self._row_at = {}
        for number, row in enumerate(self._rows):
            self._row_at[len(lines)] = number
            lines += self._lines(row)
        self.set_items(lines)
        self.move(next((line for line, number in self._row_at.items() if number == cursor), 0))

    def _lines(self, row: TraceRow | Text) -> Iterator[TraceRow | Text]:
        """The cursor stops only at the first."""
        room = self.scrollable_content_region.width - 2
        if isinstance(row, Text):
            yield from row.wrap(self.app.console, max(room, _LEAST_WIDTH))
        elif len(row.guides) + row.text.cell_len <= room:
            yield row
        else:
            room -= max(len(row.guides), len(row.wrap_guides))
            first, *rest = row.text.wrap(self.app.console, max(room, _LEAST_WIDTH))
            yield replace(row, text=first)
            yield from (Text.assemble((row.wrap_guides, "dim"), line) for line in rest)
