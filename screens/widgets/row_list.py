"""A list with a cursor. A row is drawn when it comes into view, so 100,000 rows open as fast as ten."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size, clamp
from textual.message import Message
from textual.strip import Strip

from .columns import shorten
from .pane import Pane

T = TypeVar("T")
# Rows kept in view above and below the cursor.
_CONTEXT = 2


class _RowMessage(Message):
    def __init__(self, rows: "RowList[Any]") -> None:
        super().__init__()
        self.rows = rows
        self.item: Any = rows.current

    @property
    def control(self) -> "RowList[Any]":
        return self.rows


class RowList(Pane, Generic[T]):
    """`draw(item, width)` gives a row's one line. A `Text` among the items is a heading, which the cursor skips."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"row-list--cursor"}
    DEFAULT_CSS = """
    RowList > .row-list--cursor { background: $panel; }
    RowList:focus > .row-list--cursor, RowList.-searching > .row-list--cursor { background: $primary 25%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "edge(-1)", show=False),
        Binding("end", "edge(1)", show=False),
    ]

    class Highlighted(_RowMessage):
        """The cursor moved, or the rows changed."""

    class Selected(_RowMessage):
        """Enter, or a click on the row that the cursor is on."""

    def __init__(
        self, draw: Callable[[T, int], Text], *, empty: str = "", id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.draw = draw
        # Shown while there are no rows.
        self.empty = empty
        self.items: Sequence[T | Text] = ()
        self.index = 0

    @property
    def current(self) -> T | None:
        item = self.items[self.index] if self.index < len(self.items) else None
        return None if isinstance(item, Text) else item

    def set_items(self, items: Sequence[T | Text], keep: Callable[[T], bool] | None = None) -> None:
        """The cursor goes to the first item that `keep` accepts, or else to the top."""
        self.items = items
        self.virtual_size = Size(0, len(items))
        self.refresh(layout=True)
        if not (keep and self.move_to(keep)):
            self.move(0)

    def move_to(self, wanted: Callable[[T], bool]) -> bool:
        for index, item in enumerate(self.items):
            if not isinstance(item, Text) and wanted(item):
                self.move(index)
                return True
        return False

    def move(self, index: int, step: int = 1) -> None:
        """To that row; from a heading, on in the direction of `step`, or else back."""
        count = len(self.items)
        index = clamp(index, 0, max(count - 1, 0))
        ways = (range(index, count), range(min(index, count - 1), -1, -1))[::step]
        self.refresh_line(self.index)
        self.index = next((at for way in ways for at in way if not isinstance(self.items[at], Text)), 0)
        self._follow_cursor()
        self.refresh_line(self.index)
        self.post_message(self.Highlighted(self))

    def _follow_cursor(self) -> None:
        if height := self.scrollable_content_region.height:
            context = min(_CONTEXT, (height - 1) // 2)
            top = clamp(self.scroll_offset.y, self.index + context - height + 1, self.index - context)
            self.scroll_to(y=top, animate=False, immediate=True, force=True)

    def fit(self) -> None:
        super().fit()
        self._follow_cursor()

    def action_move(self, step: int) -> None:
        self.move(self.index + step, step)

    def action_page(self, step: int) -> None:
        self.move(self.index + step * self.scrollable_content_region.height, step)

    def action_edge(self, step: int) -> None:
        self.move(len(self.items) if step > 0 else 0, step)

    def key_enter(self, event: events.Key) -> None:
        """Not a binding, so that a tab's own binding for Enter can say in the key bar what it does."""
        event.stop()
        self.action_select()

    def action_select(self) -> None:
        if self.current is not None:
            self.post_message(self.Selected(self))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and (index := offset.y + self.scroll_offset.y) < len(self.items):
            if index == self.index:
                self.action_select()
            elif not isinstance(self.items[index], Text):
                self.move(index)

    def render_line(self, y: int) -> Strip:
        width, index, style = self.line_width, y + self.scroll_offset.y, self.line_style
        if index >= len(self.items):
            return self.strip(Text.styled(f" {self.empty}" if index == 0 else "", "dim"), width, style)
        item = self.items[index]
        on_cursor = index == self.index and not isinstance(item, Text)
        if on_cursor:
            style += Style(bgcolor=self.get_component_rich_style("row-list--cursor").bgcolor)
        line = Text.assemble(
            ("▌", "blue") if on_cursor else " ", item if isinstance(item, Text) else self.draw(item, max(width - 2, 1))
        )
        shorten(line, max(width - 1, 1))
        return self.strip(line, width, style)
