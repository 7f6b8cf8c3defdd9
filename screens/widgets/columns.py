"""Cells lined up on one row of a list."""

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text


class OneLine:
    """In a document, a line that is shortened where another would wrap."""

    def __init__(self, text: Text) -> None:
        self._text = text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield columns((self._text, options.max_width))


def columns(*cells: tuple[Text, int]) -> Text:
    """Each cell is shortened or padded to its width, with two spaces between; a width of 0 leaves the cell as it is."""
    line = Text()
    for number, (text, width) in enumerate(cells):
        cell = text.copy()
        if width > 0:
            shorten(cell, width)
            cell.pad_right(width - cell.cell_len)
        line.append("  " if number else "").append(cell)
    return line


def shorten(text: Text, width: int) -> None:
    """Leaves out whole words, since part of a name reads as another name. Only a word that is most of it is cut."""
    if text.cell_len <= width:
        return
    text.rstrip()
    if text.cell_len <= width:
        return
    head = text.copy()
    head.truncate(max(width - 1, 0))
    kept = head.plain.rpartition(" ")[0].rstrip(" ·›→")
    if len(kept.strip()) > width // 4:
        text.right_crop(len(text) - len(kept))
        text.append(" …", "dim")
    else:
        text.truncate(width, overflow="ellipsis")
