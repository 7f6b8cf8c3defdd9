"""What `dstune show` prints of each job: its design, its tree or its graph."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from rich.cells import cell_len
from rich.text import Text

from dstune_tui.advice.analysis import Analysis
from dstune_tui.advice.results import job_result
from dstune_tui.cli.common import unreadable
from dstune_tui.cli.console import print_document, print_lines, print_rich
from dstune_tui.cli.json_writing import print_json
from dstune_tui.cli.loading import analyses, load_workspace
from dstune_tui.cli.stand_ins import ONE_CELL
from dstune_tui.cli.textconv import damage_text, is_textconv
from dstune_tui.diff.design import design_text, parameter_set_text
from dstune_tui.model.export import JobEntry
from dstune_tui.model.inputs import Inputs
from dstune_tui.model.options import Options
from dstune_tui.readers.inputs import load_inputs
from dstune_tui.readers.passwords import PasswordUses
from dstune_tui.reports.graph.layers import TooLargeToDraw
from dstune_tui.reports.graph.mermaid import mermaid_text
from dstune_tui.reports.graph.text import graph_lines, marked_drawing
from dstune_tui.reports.job_text import job_heading
from dstune_tui.reports.layout import BLANK, plain
from dstune_tui.reports.palette import ANSI
from dstune_tui.reports.show.json import show_json
from dstune_tui.reports.show.tree_text import LEGEND, TreeText, tree_lines
from dstune_tui.support.errors import InputError
from dstune_tui.support.text import printable
from dstune_tui.workspace import Workspace

_GRAPH_LEGEND = "×N partitions · a link shows its partitioner and its sort"


def show_designs(paths: Sequence[Path], options: Options) -> None:
    if options == Options() and is_textconv(paths):
        inputs = load_inputs(paths)
        text, errors = _designs(inputs, inputs.jobs, whole=True)
        print_document(text + printable(damage_text(paths[0], [*inputs.problems, *errors])))
        return
    workspace = load_workspace(paths, options, needs_jobs=False)
    text, errors = _designs(workspace.inputs, workspace.jobs, whole=not options.jobs)
    unreadable(errors)
    print_document(text)


def show_jobs(
    paths: Sequence[Path], options: Options, output_format: str, *, forward: bool, graph: bool, compact: bool
) -> None:
    workspace = load_workspace(paths, options)
    if output_format == "json":
        print_json({"jobs": [show_json(analysis) for analysis in analyses(workspace)]})
    elif output_format == "mermaid":
        drawings = [(each.job.name, marked_drawing(each, TreeText(each))) for each in analyses(workspace)]
        print_document(mermaid_text(drawings))
    elif graph or compact:
        _print_jobs(workspace, partial(_graph, compact=compact), _GRAPH_LEGEND)
    else:
        _print_jobs(workspace, partial(_tree, forward=forward), LEGEND)


def _designs(inputs: Inputs, jobs: Sequence[JobEntry], *, whole: bool) -> tuple[str, list[InputError]]:
    """Copies of a shared container or a parameter set are shown once for each way in which they differ."""
    errors, passwords = [], PasswordUses(inputs)

    def texts(entries: Sequence[JobEntry], noun: str) -> Iterator[str]:
        for entry in sorted(entries, key=lambda entry: entry.name):
            try:
                yield design_text(passwords.job(entry.load()), noun=noun)
            except InputError as error:
                errors.append(error)

    shown = list(texts(jobs, "job"))
    if whole:
        shown += dict.fromkeys(texts(inputs.every_container, "container"))
        sets = sorted(inputs.every_parameter_set, key=lambda each: each.name)
        shown += dict.fromkeys(parameter_set_text(passwords.parameter_set(each)) for each in sets)
    return printable("\n".join(shown)), errors


def _tree(analysis: Analysis, *, forward: bool) -> Iterable[Text]:
    return tree_lines(analysis, "forward" if forward or analysis.job.sequence else "back")


def _graph(analysis: Analysis, *, compact: bool) -> Iterable[Text]:
    try:
        return map(_for_console, graph_lines(analysis, compact=compact))
    except TooLargeToDraw as error:
        return [plain(str(error)), *_tree(analysis, forward=True)]


def _for_console(line: Text) -> Text:
    """Lines must still meet, so each stand-in is as wide as its symbol. A console that lacks one gets ASCII for all."""
    encoding = sys.stdout.encoding or "utf-8"

    def can_show(text: str) -> bool:
        return text.encode(encoding, "ignore").decode(encoding) == text

    def stand_in(char: str) -> str:
        return ONE_CELL.get(char) or (char if can_show(char) else "?" * cell_len(char))

    if can_show("╭╌═▼✖") and can_show(line.plain):
        return line
    return Text().join(
        Text("".join(map(stand_in, part.plain)), part.spans[0].style if part.spans else "")
        for part in line.divide(sorted({at for span in line.spans for at in span[:2]}))
    )


def _print_jobs(workspace: Workspace, lines_of: Callable[[Analysis], Iterable[Text]], legend: str) -> None:
    any_parallel = False
    for analysis in analyses(workspace):
        any_parallel |= analysis.is_parallel
        print_rich(job_heading(job_result(analysis)), *(plain(note, ANSI.muted) for note in analysis.notes), BLANK)
        print_lines(*lines_of(analysis), BLANK)
    if any_parallel:
        print_rich(
            plain(f"{legend}\n✖ error · ▲ warning · ● hint · ? question: 'dstune check' prints them", ANSI.muted)
        )
