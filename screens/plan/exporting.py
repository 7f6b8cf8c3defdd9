"""The dialog that shows the plan in each form, and saves or copies it."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from dstune_tui.planner.exports.draft import Draft
from dstune_tui.planner.exports.formats import FORMATS, export, refusal
from dstune_tui.reports.layout import BLANK, plain

from ..dialogs import Dialog
from ..widgets.document import Document
from ..widgets.row_list import RowList


def file_name(draft: Draft, format_name: str) -> str:
    stem = f"{draft.profile.nodes}node" if format_name == "config" and draft.profile.nodes else draft.job
    return file_stem(stem) + FORMATS[format_name].ending


def file_stem(name: str) -> str:
    return re.sub(r"[^\w.-]+", "_", name)[:100] or "plan"


class ExportDialog(Dialog):
    DEFAULT_CSS = """
    ExportDialog > #box { width: 130; height: 100%; max-height: 44; }
    ExportDialog #box Horizontal { height: 1fr; margin-top: 1; }
    ExportDialog #box Horizontal Pane { height: 1fr; max-height: 100%; }
    ExportDialog #box Horizontal RowList { width: 13; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,s", "save", "save", priority=True),
        Binding("y", "copy", "copy"),
        Binding("pagedown", "page(1)", "scroll", priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
    ]
    AUTO_FOCUS = "RowList"

    def __init__(
        self,
        draft: Draft,
        first: str,
        save: Callable[[str], object],
        of_edits: Mapping[str, tuple[str, Callable[[], object]]],
    ) -> None:
        """`of_edits` are the forms that export edits, each with its text and the way to save it."""
        super().__init__("Export the plan")
        self.of_edits = of_edits
        self.draft, self.first, self.save = draft, first, save
        self.formats: RowList[str] = RowList(lambda name, _: Text(name))
        self.document = Document()

    @property
    def format_name(self) -> str:
        return self.formats.current or self.first

    def content(self) -> ComposeResult:
        yield Horizontal(self.formats, self.document)

    def on_mount(self) -> None:
        self.formats.set_items([*self.of_edits, *FORMATS], keep=lambda name: name == self.first)

    def on_row_list_highlighted(self) -> None:
        if self.format_name in self.of_edits:
            self.document.show(map(plain, self.of_edits[self.format_name][0].splitlines()))
            return
        if cause := refusal(self.draft, self.format_name):
            self.document.show([plain(f"✖ {cause}.", "red")])
            return
        exported = export(self.draft, self.format_name)
        purpose = plain(f"{self.format_name}: {FORMATS[self.format_name].purpose}", "bold cyan")
        lines = exported.text.splitlines()
        comments = (
            {}
            if self.format_name == "markdown"
            else {line: line.lstrip(" #") for line in lines if line.lstrip()[:1] == "#"}
        )
        # A note that the file repeats as a comment is picked out there instead.
        notes = [plain(f"▲ {note}", "yellow") for note in exported.notes if note not in comments.values()]
        styles = {line: "yellow" if comment in exported.notes else "dim" for line, comment in comments.items()}
        self.document.show([purpose, *notes, BLANK, *(plain(line, styles.get(line, "")) for line in lines)])

    def on_row_list_selected(self) -> None:
        self.action_save()

    def action_save(self) -> None:
        if self.format_name in self.of_edits:
            self.finish(self.of_edits[self.format_name][1])
        elif not refusal(self.draft, self.format_name):
            self.finish(partial(self.save, self.format_name))

    def action_copy(self) -> None:
        if self.format_name in self.of_edits:
            self.app.copy_to_clipboard(self.of_edits[self.format_name][0])
        elif not refusal(self.draft, self.format_name):
            self.app.copy_to_clipboard(export(self.draft, self.format_name).text)

    def action_page(self, step: int) -> None:
        self.document.scroll_relative(y=step * (self.document.size.height - 1), animate=False)
