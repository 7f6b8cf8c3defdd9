"""The dialogs that tabs share. Each takes plain text, and calls back only if the user goes ahead."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.events import Click
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from dstune_tui.support.errors import DstuneError
from dstune_tui.support.text import one_line, printable

from .widgets.document import Document
from .widgets.key_bar import KeyBar
from .widgets.pane import set_title
from .widgets.row_list import RowList
from .widgets.search_box import SearchBox

T = TypeVar("T")


class Dialog(ModalScreen[None]):
    """A titled box around `content`, with its keys along the bottom."""

    SCOPED_CSS = False
    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 60%; }
    Dialog > #box {
        width: 76; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
        background: $surface; border: round $primary; border-title-color: $text-primary; border-title-style: bold;
    }
    Dialog.-large > #box { width: 110; }
    Dialog.-error > #box { border: round $error; border-title-color: $text-error; }
    Dialog #box Pane { border: none; padding: 0; height: auto; max-height: 70vh; scrollbar-background: $surface; }
    Dialog #box > Static { margin-top: 1; }
    Dialog #box > #field { margin-top: 1; height: 1; border: none; padding: 0 1; background: $panel; }
    Dialog #box > #problem { margin: 0; color: $text-error; }
    Dialog #box > KeyBar { height: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "close")]

    def __init__(self, title: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.heading = title

    def content(self) -> ComposeResult:
        return ()

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            set_title(box, self.heading)
            yield from self.content()
            yield KeyBar()

    def action_close(self) -> None:
        self.finish()

    def finish(self, then: Callable[[], object] | None = None) -> None:
        """Closes first, so that `then` may open another dialog. A key that was pressed twice acts once."""
        if self.is_active:
            self.dismiss()
            if then:
                self.app.call_next(then)

    def on_click(self, event: Click) -> None:
        if event.widget is self and not self.query(Input):
            self.action_close()


class Notice(Dialog):
    """Text to read, scroll and copy."""

    DEFAULT_CSS = """
    Notice #box { max-height: 90%; }
    Notice.-short #box { max-height: 100%; }
    Notice #box Pane { max-height: 100%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,q,question_mark", "close", show=False),
        Binding("y", "copy", "copy"),
    ]

    def __init__(self, title: str, *parts: RenderableType, classes: str = "") -> None:
        super().__init__(title, classes)
        self.document = Document()
        self.parts = parts

    def content(self) -> ComposeResult:
        yield self.document

    def on_mount(self) -> None:
        self.document.show(self.parts)

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.document.text)


class Failure(Notice):
    def __init__(self, title: str, *errors: Exception | str) -> None:
        super().__init__(f"✖ {title}", *(f"\n{error}" for error in errors), classes="-error")


class Confirm(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("y", "yes", "yes"), Binding("n,escape", "close", "no")]

    def __init__(self, title: str, question: str, then: Callable[[], object]) -> None:
        super().__init__(title)
        self.question = question
        self.then = then

    def content(self) -> ComposeResult:
        yield Static(Text(printable(self.question)))

    def action_yes(self) -> None:
        self.finish(self.then)


class AskYesNo(Dialog):
    """`then` gets "yes", "no", or "" to withdraw the answer that was `given`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "answer('yes')", "yes"),
        Binding("n", "answer('no')", "no"),
        Binding("w", "answer('')", "withdraw"),
        Binding("escape", "close", "cancel"),
    ]

    def __init__(self, title: str, prompt: str, given: str, then: Callable[[str], object]) -> None:
        super().__init__(title)
        self.prompt = prompt
        self.given = given
        self.then = then

    def content(self) -> ComposeResult:
        yield Static(Text(printable(self.prompt + (f"\nYour last answer: {self.given}." if self.given else ""))))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return parameters != ("",) or bool(self.given)

    def action_answer(self, answer: str) -> None:
        self.finish(lambda: self.then(answer))


class AskText(Dialog):
    """`check` runs as the user types and `accept` on Enter; a DstuneError from either keeps the dialog open."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "accept", priority=True),
        Binding("escape", "close", "cancel"),
    ]

    def __init__(
        self,
        title: str,
        prompt: str,
        accept: Callable[[str], object],
        *,
        value: str = "",
        placeholder: str = "",
        check: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(title)
        self.prompt = prompt
        self.accept = accept
        self.check = check
        self.field = Input(one_line(value), one_line(placeholder), id="field")
        self.field.cursor_blink = False
        self.problem = Static(id="problem")

    def content(self) -> ComposeResult:
        yield Static(Text(printable(self.prompt)))
        yield self.field
        yield self.problem

    def on_input_changed(self) -> None:
        self.problem.update("")
        if self.check and self.field.value.strip():
            self.attempt(self.check)

    def action_accept(self) -> None:
        if self.is_active and (not self.check or self.attempt(self.check)) and self.attempt(self.accept):
            self.finish()

    def attempt(self, step: Callable[[str], object]) -> bool:
        try:
            step(self.field.value.strip())
        except DstuneError as error:
            self.problem.update(Text(f"✖ {printable(str(error))}"))
            return False
        return True


class Choose(Dialog, Generic[T]):
    """One of several things, each given as (label, value)."""

    DEFAULT_CSS = "Choose #box Pane { max-height: 80vh; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search", "search"),
        Binding("escape", "close", "cancel"),
    ]
    AUTO_FOCUS = "RowList"

    def __init__(self, title: str, choices: Sequence[tuple[str | Text, T]], then: Callable[[T], object]) -> None:
        super().__init__(title)
        self.choices = [(Text(one_line(label)) if isinstance(label, str) else label, value) for label, value in choices]
        self.then = then
        self.rows: RowList[tuple[Text, T]] = RowList(lambda choice, _: choice[0], empty="Nothing matches.")
        self.search = SearchBox(self.rows, "Search", selects=True)

    def content(self) -> ComposeResult:
        yield self.search
        yield self.rows

    def on_mount(self) -> None:
        self.rows.set_items(self.choices)

    def action_search(self) -> None:
        self.search.open()

    def on_input_changed(self) -> None:
        self.rows.set_items([choice for choice in self.choices if self.search.matches(choice[0].plain)])

    def on_row_list_selected(self, event: RowList.Selected) -> None:
        self.finish(lambda: self.then(event.item[1]))
