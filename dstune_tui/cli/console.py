"""Results to standard output; progress and warnings to standard error."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

import click
from rich.console import Console, RenderableType
from rich.text import Text

from dstune_tui.cli.errors import writing
from dstune_tui.cli.used import files_used, used_sentences
from dstune_tui.model.export import Progress
from dstune_tui.support.text import encode, printable

PIPED_WIDTH = 120
# Work that ends sooner shows no progress bar.
_PATIENCE_SECONDS = 0.4


def warn(message: str) -> None:
    click.echo(f"{click.style('note:', fg='yellow')} {printable(message)}", sys.stderr)


def _console(for_file: bool = False) -> Console:
    width = None if sys.stdout.isatty() and not for_file else PIPED_WIDTH
    return Console(markup=False, emoji=False, highlight=False, width=width, color_system=None if for_file else "auto")


def print_rich(*renderables: RenderableType) -> None:
    """Plain strings are never read as markup. Pass users' text through `printable` or `one_line` first."""
    _write(rendered(renderables))


def rendered(renderables: Iterable[RenderableType], *, for_file: bool = False) -> str:
    console = _console(for_file)
    with writing(), console.capture() as captured:
        for renderable in renderables:
            # Rich forgets a text's own wish not to be wrapped.
            is_whole = isinstance(renderable, Text) and bool(renderable.no_wrap) and renderable.overflow == "ignore"
            console.print(renderable, crop=False, soft_wrap=is_whole)
    # Rich pads wrapped lines to the full width, which would end up in files and pasted text.
    return "\n".join(line.rstrip(" ") for line in captured.get().split("\n"))


def print_lines(*lines: Text) -> None:
    """As `print_rich`, for lines that are never wrapped or cut."""
    console = _console()
    with writing(), console.capture() as captured:
        for line in lines:
            console.print(line, soft_wrap=True)
    _write(captured.get())


def print_plain(text: str) -> None:
    """Lines for another program to read, such as a list of names. Nothing is added to them."""
    with writing():
        click.echo(text, sys.stdout)


def used_lines() -> list[Text]:
    """The last line of a text report."""
    return [Text(sentence, "dim", no_wrap=True, overflow="ignore") for sentence in used_sentences()]


def end_report() -> None:
    """Ends a text report on standard output with the files that it used."""
    if (files := files_used()) and files.is_due:
        print_lines(*used_lines())
        files.is_due = False


def _write(text: str) -> None:
    if files := files_used():
        files.is_due = True
    # Rich has decided on colour already; click's part is to make the codes work in an old Windows console.
    # Left to choose the stream, click would send UTF-8 to one that is ASCII.
    with writing():
        click.echo(text, sys.stdout, nl=False, color=True)


def print_document(text: str) -> None:
    """A file's content (JSON, CSV, a script): UTF-8 whatever the console's encoding, and with its own line ends."""
    with writing():
        sys.stdout.flush()
        sys.stdout.buffer.write(encode(text))
        sys.stdout.buffer.flush()


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """A bar on standard error, once the work has proved slow and if someone is watching."""
    started = time.monotonic()
    show: list[Progress] = []
    with ExitStack() as stack:

        def advance(done: int, total: int) -> None:
            if not show and time.monotonic() - started > _PATIENCE_SECONDS and sys.stderr.isatty():
                show.append(_start_bar(description, stack))
            if show:
                show[0](done, total)

        yield advance


def _start_bar(description: str, stack: ExitStack) -> Progress:
    from rich.progress import Progress as Bar

    bar = stack.enter_context(Bar(console=Console(stderr=True), transient=True, redirect_stdout=False))
    task = bar.add_task(description)
    return lambda done, total: bar.update(task, completed=done, total=total)
