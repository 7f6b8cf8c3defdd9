"""Where a report goes, and in which format: the `--format`, `-o` and `--force` options."""

import html
import re
from collections.abc import Callable, Iterable
from pathlib import Path

import click
from msgspec import Struct
from rich.console import RenderableType

from dstune_tui.cli.common import FILE, F
from dstune_tui.cli.console import print_document, print_rich, rendered, used_lines, warn
from dstune_tui.cli.json_writing import json_text, print_json
from dstune_tui.cli.used import used_sentences
from dstune_tui.readers.files.replacing import refuse_other_kind
from dstune_tui.support.errors import OutputError
from dstune_tui.support.files import write_text
from dstune_tui.support.markdown import markdown_text
from dstune_tui.support.text import one_line

_SUFFIXES = {
    ".txt": "text", ".json": "json", ".sarif": "sarif", ".xml": "junit", ".csv": "csv",
    ".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html",
}  # fmt: skip


def output_options(*formats: str) -> Callable[[F], F]:
    """They reach the command as `output_format`, `output_path` and `force`, for `Output.chosen`."""
    choice = click.Choice(["text", "json", *formats], case_sensitive=False)
    options = (
        click.option("--format", "output_format", type=choice, help="[default: by the extension of -o, or text]"),
        click.option("-o", "--output", "output_path", type=FILE, help="Write to this file."),
        click.option("--force", is_flag=True, help="Replace a file that exists."),
    )

    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


class Output(Struct, frozen=True):
    format: str
    path: Path | None
    force: bool

    @classmethod
    def chosen(cls, output_format: str | None, path: Path | None, force: bool, formats: Iterable[str]) -> "Output":
        """Fails before any work is done if the file is in the way."""
        path = None if str(path) == "-" else path
        if path and not output_format:
            output_format = "sarif" if re.search(r"\.sarif\b", path.name, re.I) else _SUFFIXES.get(path.suffix.lower())
            if output_format not in ("text", "json", *formats):
                raise click.UsageError(f"The name {one_line(path.name)} does not tell the format: add --format.")
        if path and path.exists():
            refuse_other_kind(path)
            if not force:
                raise OutputError(f"{path} already exists; --force replaces it")
        return cls(output_format or "text", path, force)

    def write(self, document: str) -> None:
        document = _naming_files_used(document, self.format)
        if self.path is None:
            print_document(document)
        else:
            write_text(self.path, document, overwrite=self.force)
            click.echo(f"Wrote {one_line(str(self.path))}", err=True)

    def write_json(self, content: dict[str, object]) -> None:
        if self.path is None:
            print_json(content)
        else:
            self.write(json_text(content))

    def write_rich(self, renderables: Iterable[RenderableType]) -> None:
        if self.path is None:
            print_rich(*renderables)
        else:
            self.write(rendered([*renderables, *used_lines()], for_file=True))


def _naming_files_used(document: str, output_format: str) -> str:
    for sentence in used_sentences():
        if output_format == "markdown":
            document += f"\n{markdown_text(sentence)}\n"
        elif output_format == "html":
            body, end, rest = document.rpartition("</main>")
            document = f'{body}<p class="quiet">{html.escape(sentence)}</p>\n{end}{rest}'
        elif output_format in ("csv", "junit"):
            # These have no place for it.
            warn(sentence)
    return document
