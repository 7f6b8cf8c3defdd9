"""A job's stages and links as boxes and lines, under one row for the job itself."""

from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size, Spacing
from textual.message import Message
from textual.strip import Strip

from dstune_tui.advice.analysis import Analysis
from dstune_tui.advice.drawing import Drawing, drawn_links
from dstune_tui.advice.findings import Finding
from dstune_tui.advice.heaviest_path import PARTLY_COUNTED
from dstune_tui.reports.finding_text import severity_marks
from dstune_tui.reports.graph.canvas import COSTLY_NAME_STYLE, NAME_STYLE, GraphCanvas
from dstune_tui.reports.graph.cursor import CursorStop, CursorStops
from dstune_tui.reports.graph.layers import TooLargeToDraw
from dstune_tui.reports.graph.layout import Box, GraphLayout, Route, lay_out, turned_round
from dstune_tui.reports.graph.text import legend_lines, marked_drawing
from dstune_tui.reports.graph.wording import line_width
from dstune_tui.reports.job_text import JOB_TYPES
from dstune_tui.reports.show.tree import TreeRow
from dstune_tui.reports.show.tree_text import TreeText
from dstune_tui.support.text import counted, one_line

from ..widgets.pane import Pane
from ..widgets.stage_tree import TreePlace, job_findings

# Rows above the drawing: the job's own, and a blank one.
_TOP = 2
# Cells kept in view around the cursor.
_CONTEXT = Spacing(3, 2, 3, 2)
# A job starts in the compact zoom if the other is wider than the pane, or longer than this many panes.
_MOST_PAGES = 2
_NOTHING = Drawing((), ())
_MOVES = {
    "up": "follow(-1)", "down": "follow(1)", "left": "beside(-1)", "right": "beside(1)",
    "pageup": "page(-1)", "pagedown": "page(1)", "home": "edge(-1)", "end": "edge(1)",
    "shift+up": "pan(0, -1)", "shift+down": "pan(0, 1)", "shift+left": "pan(-1, 0)", "shift+right": "pan(1, 0)",
}  # fmt: skip


class StageGraph(Pane):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"stage-graph--cursor"}
    DEFAULT_CSS = """
    StageGraph { overflow: auto auto; scrollbar-size-horizontal: 1; scrollbar-corner-color: $background; }
    StageGraph > .stage-graph--cursor { background: $panel; }
    StageGraph:focus > .stage-graph--cursor { background: $primary 25%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("minus,equals_sign", "zoom", "zoom", tooltip="Draw each stage as one line, or as a box again"),
        Binding("d", "flip", show=False, tooltip="Put the targets at the top, or the sources again"),
        *(Binding(key, action, show=False) for key, action in _MOVES.items()),
    ]

    class Moved(Message):
        """The cursor moved, or the drawing changed."""

    class Chosen(Message):
        """A click on what the cursor is on."""

    def __init__(self) -> None:
        super().__init__()
        self.analysis: Analysis | None = None
        # None until the user chooses: the zoom then depends on the sizes of the job and the pane.
        self._wants_compact: bool | None = None
        self._is_upward = False
        self._drawing = _NOTHING
        # By whether it is compact.
        self._layouts: dict[bool, GraphLayout] = {}
        self._job_row, self._notes = Text(), [Text()]
        self._job_place = TreePlace()
        self._places: dict[Box | Route, TreePlace] = {}
        # None: on the job's row.
        self._cursor: CursorStop | None = None
        self._canvas = GraphCanvas(lay_out(_NOTHING))
        self._spots = CursorStops(self._canvas.layout)

    @property
    def current(self) -> TreePlace:
        return self._places[self._cursor.item] if self._cursor else self._job_place

    def show(self, analysis: Analysis, *, unfolded: bool) -> None:
        """The cursor keeps to its stage or link, if this job has one of that name."""
        job = analysis.job
        self.analysis, self._job_place, self._layouts = analysis, TreePlace(), {}
        self._words, self._job_findings = TreeText(analysis, unfolded=unfolded), job_findings(analysis, unfolded)
        self._drawing = marked_drawing(analysis, self._words)
        size = f"  {JOB_TYPES[job.type]}, {counted(len(job.stages), 'stage')} "
        marks = severity_marks(self._job_findings, 2)
        self._job_row = Text.assemble((one_line(job.name), "bold blue"), (size, "dim"), marks)
        self._draw()

    def findings(self, place: TreePlace) -> list[Finding]:
        return self._words.findings(place.row) if place.row else self._job_findings

    def _layout(self, compact: bool) -> GraphLayout:
        """Empty if the job is too large."""
        if compact not in self._layouts:
            try:
                self._layouts[compact] = lay_out(self._drawing, compact=compact)
            except TooLargeToDraw:
                self._layouts[compact] = lay_out(_NOTHING, compact=compact)
        return self._layouts[compact]

    @property
    def _is_compact(self) -> bool:
        if self._wants_compact is not None:
            return self._wants_compact
        # A pane that was hidden a moment ago has no size yet.
        width, height = self.size or self._fitted_to or self.app.size
        return self._layout(False).width + 2 > width or self._layout(False).height > height * _MOST_PAGES

    def _draw(self) -> None:
        assert self.analysis
        names, layout = self.current.names, self._layout(self._is_compact)
        layout = turned_round(layout) if self._is_upward else layout
        self._notes = [Text(), *legend_lines(self._drawing, compact=layout.is_compact)]
        if self._drawing.stages and not layout.boxes:
            self._notes = [Text(str(TooLargeToDraw()))]
        self._canvas, self._spots, self._cursor = GraphCanvas(layout), CursorStops(layout), None
        stages = self.analysis.job.stage_named
        self._places = {
            box: TreePlace(TreeRow("stage", stages[box.stage.name], None, "", -1)) for box in layout.boxes if box.stage
        }
        for route, link in zip(layout.routes, drawn_links(self.analysis), strict=False):
            self._places[route] = TreePlace(
                TreeRow("link", stages[route.link.target or route.link.source], link, "", -1)
            )
        widths = (line.cell_len for line in (self._job_row, *self._notes))
        self.virtual_size = Size(max(layout.width, *widths) + 1, _TOP + layout.height + len(self._notes))
        title = "Graph, compact" if layout.is_compact else "Graph"
        heaviest = self._drawing.heaviest.removesuffix(PARTLY_COUNTED)
        self.set_title(title, f"══ {heaviest}" if heaviest else "")
        if not self.go_to(*names):
            self._move(None)
        self.scroll_to(0, 0, animate=False, immediate=True, force=True)
        self._follow_cursor()
        self.refresh()
        # The scroll bars follow the new size only with the next layout.
        self.call_after_refresh(self._follow_cursor)

    def fit(self) -> None:
        super().fit()
        if self.analysis and self._is_compact != self._canvas.layout.is_compact:
            self._draw()
        self._follow_cursor()

    def go_to(self, stage: str, link: str = "") -> bool:
        """To the link, which may be named with either of its stages, or else to the stage."""
        items = {place.names: item for item, place in self._places.items()}
        leaving = {(place.link.source, place.link.name): item for item, place in self._places.items() if place.link}
        item = items.get((stage, link)) or leaving.get((stage, link)) or items.get((stage, ""))
        if item or not stage:
            self._move(CursorStops.of(item) if item else None)
        return bool(item or not stage)

    def _move(self, spot: CursorStop | None) -> None:
        for each in (self._cursor, spot):
            rows = each.rows if each else range(-_TOP, 0)
            self.refresh_lines(rows.start + _TOP, len(rows))
        self._cursor = spot
        self._follow_cursor()
        # The cursor is drawn first, since the details take longer.
        self.call_after_refresh(self.post_message, self.Moved())

    def _follow_cursor(self) -> None:
        """Keeps to the left edge, where the main stream is, whenever the cursor can be seen from there."""
        view, spot = self.scrollable_content_region.size, self._cursor
        if not view:
            return
        if spot is None:
            region = Region(0, 0, 1, 1)
        elif isinstance(item := spot.item, Box):
            region = Region(item.x, item.y + _TOP, item.width, item.height)
        else:
            label = item.label if spot == CursorStops.of(item) else []
            region = Region(spot.x, spot.y + _TOP, 2 + max(map(line_width, label), default=0), len(label) or 1)
        wanted, (x, y) = region.grow(_CONTEXT), self.scroll_offset
        x = 0 if region.right < view.width else min(max(x, wanted.right - view.width), max(region.x - 1, 0))
        y = min(max(y, wanted.bottom - view.height), wanted.y if wanted.y > _TOP else 0)
        self.scroll_to(x, max(y, region.bottom - view.height), animate=False, immediate=True, force=True)

    def action_follow(self, step: int) -> None:
        if self._cursor:
            spot = self._spots.along(self._cursor, step)
            self._move(spot or (self._cursor if step > 0 else None))
        elif step > 0:
            self._move(self._spots.start)

    def action_beside(self, step: int) -> None:
        if self._cursor:
            self._move(self._spots.beside(self._cursor, step))

    def action_page(self, step: int) -> None:
        x, y = (self._cursor.x, self._cursor.y) if self._cursor else (0, 0)
        self._move(self._spots.nearest_stage(x, y + step * self.scrollable_content_region.height))

    def action_edge(self, step: int) -> None:
        self._move(self._spots.nearest_stage(0, self._canvas.layout.height) if step > 0 else None)
        if step > 0:
            self.scroll_to(y=self.max_scroll_y, animate=False, immediate=True)

    def action_pan(self, across: int, down: int) -> None:
        view = self.scrollable_content_region
        self.scroll_relative(across * (view.width // 4), down * (view.height // 4), animate=False, immediate=True)

    def action_flip(self) -> None:
        self._is_upward = not self._is_upward
        self._draw()

    def action_zoom(self) -> None:
        self._wants_compact = not self._canvas.layout.is_compact
        self._draw()

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is None:
            return
        x, y = offset + self.scroll_offset
        item = self._canvas.item_at(x - 1, y - _TOP)
        if y == 0 or item in self._places:
            if item is (self._cursor and self._cursor.item):
                self.post_message(self.Chosen())
            else:
                self._move(CursorStops.of(item) if item else None)

    def render_line(self, y: int) -> Strip:
        (left, top), style, height = self.scroll_offset, self.line_style, self._canvas.layout.height
        row = y + top - _TOP
        if 0 <= row < height:
            segments = [Segment(" "), *self._segments(row)]
        elif row == -_TOP:
            line = Text.assemble(("▌", "blue") if self._cursor is None else " ", self._job_row)
            segments = list(line.render(self.app.console))
        else:
            note = self._notes[row - height] if 0 <= row - height < len(self._notes) else Text()
            segments = list(Text.assemble(" ", note).render(self.app.console))
        return Strip(Segment.apply_style(segments, style)).crop_extend(left, left + self.line_width, style)

    def _segments(self, row: int) -> list[Segment]:
        """The name or the link under the cursor is in reverse video, so that it shows without colour too."""
        segments = []
        for text, style_name, item in self._canvas.runs(row):
            style = Style.parse(style_name or "none")
            if self._cursor and item is self._cursor.item:
                style += Style(bgcolor=self.get_component_rich_style("stage-graph--cursor").bgcolor, dim=False)
                if style_name in (NAME_STYLE, COSTLY_NAME_STYLE) or isinstance(item, Route):
                    style += Style(reverse=True, color="blue", bold=True)
            segments.append(Segment(text, style))
        return segments
