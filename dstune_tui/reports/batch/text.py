"""What `batch` prints on a terminal: the answer first, then the evidence."""

from collections.abc import Callable, Iterator, Sequence

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from dstune_tui.batch.batches import Batches
from dstune_tui.model.knowledge import SEVERITY_MARKS
from dstune_tui.reports.batch.actions import BatchAction, actions
from dstune_tui.reports.batch.answer import BOUND, answer_sentences, summary_words
from dstune_tui.reports.batch.bars import LEGEND, Bars
from dstune_tui.reports.batch.tables import (
    FigureTable,
    batch_notes,
    call_remarks,
    left_out,
    load_table,
    load_words,
    trend_table,
    what_if_table,
)
from dstune_tui.reports.batch.view import BatchView
from dstune_tui.reports.finding_text import finding_text, severity_counts
from dstune_tui.reports.layout import BLANK, heading, plain, table
from dstune_tui.reports.palette import ANSI
from dstune_tui.support.text import counted, duration, listed, one_line, place_text

# Without --all, these keep the report of a large batch short.
_MOST_BARS = 32
_MOST_TRENDS = 5
_MOST_CALLS = 40
_MOST_FINDINGS = 6
_MOST_BATCHES = 15
_MOST_IN_FULL = 3
_MOST_NAMES = 12
# Inputs that take more characters than this are not spelt out in a command.
_LONGEST_INPUTS = 60


def batches_text(
    views: Sequence[BatchView], what_if: Sequence[str], inputs: Sequence[str], *, everything: bool
) -> Iterator[RenderableType]:
    """Of many batches, only the longest is given in full."""
    if len(views) > 1:
        yield from _overview(views, None if everything else _MOST_BATCHES)
    named = inputs if len(" ".join(inputs)) <= _LONGEST_INPUTS else ()
    for view in views if everything or len(views) <= _MOST_IN_FULL else views[:1]:
        yield heading(one_line(view.batch.name), summary_words(view))
        yield from answer_text(view, lambda action: action.command(named))
        yield from figures_text(what_if_table(view, what_if) if what_if or everything else None)
        yield from _timeline_text(view, None if everything else _MOST_BARS)
        yield from _in_full(view) if everything else _in_brief(view)


def what_all_adds(views: Sequence[BatchView]) -> list[Text]:
    more = "the what-if table, every job's usual time, " if any(view.is_measured for view in views) else ""
    return _quiet([f"--all adds {more}what runs at once, and every finding in full."] if views else [])


def _in_full(view: BatchView) -> Iterator[RenderableType]:
    yield from (*figures_text(trend_table(view, None)), *figures_text(load_table(view)))
    if view.findings:
        yield heading("Findings in the sequences")
    for finding in view.findings:
        if finding.job != view.batch.name:
            yield plain(f"In {finding.job}:", ANSI.muted)
        yield from (finding_text(finding), BLANK)
    yield from _call_tree(view, None)


def _in_brief(view: BatchView) -> Iterator[RenderableType]:
    """What the answer and the timeline have not said."""
    if len(view.batch.runs) > 1:
        yield from figures_text(trend_table(view, _MOST_TRENDS))
    if view.planned_peaks or view.facts.site:
        yield from figures_text(load_table(view))
    elif words := load_words(view):
        yield from (plain(words), BLANK)
    yield from _other_findings(view)
    calls = view.batches.calls.tree(view.batch.name)
    if not view.is_measured or any(node.depth or node.remarks for node in calls) or len(calls) != len(view.rows):
        yield from _call_tree(view, _MOST_CALLS)


def _overview(views: Sequence[BatchView], most: int | None) -> Iterator[RenderableType]:
    yield heading(counted(len(views), "batch", "batches"), "the longest first; --job NAME shows one in full")
    rows = [
        (
            one_line(view.batch.name),
            f"{len(view.jobs):,}",
            f"{sum(bool(span.run.job) for span in view.schedule.critical_path):,}",
            "" if view.seconds is None else duration(view.seconds),
            one_line(view.holder.job) if view.holder else "",
            severity_counts(finding for finding in view.findings if not finding.folded),
        )
        for view in views[:most]
    ]
    is_timed = any(view.seconds is not None for view in views)
    yield table(
        ["Sequence", ">Jobs", ">Longest chain", *((">Time", "Held up by") if is_timed else ("", "")), "Findings"], rows
    )
    yield from (*_quiet(left_out(len(views), most)), BLANK)


def answer_text(view: BatchView, next_step: Callable[[BatchAction], str]) -> Iterator[RenderableType]:
    """`next_step` gives the command or the key that goes further, if there is one."""
    first, *rest = answer_sentences(view)
    yield from (plain(first, "bold"), *map(plain, rest), BLANK)
    if found := actions(view):
        yield heading("Most worth doing")
        grid = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
        for number, action in enumerate(found, 1):
            saves = "" if action.saves is None else f"  saves at most {duration(action.saves)}"
            guideline = f"  {action.findings[0].guideline}" if action.findings else ""
            title = Text.assemble(plain(action.title, "bold"), (saves, ANSI.good), (guideline, ANSI.muted))
            step = [plain(words, ANSI.accent)] if (words := next_step(action)) else []
            grid.add_row(str(number), Text("\n").join([title, plain(action.detail), *step]))
        yield grid
        yield from (*_quiet([BOUND] if any(action.saves for action in found) else []), BLANK)


def _timeline_text(view: BatchView, most: int | None) -> Iterator[RenderableType]:
    if view.is_measured:
        yield heading("Timeline", LEGEND)
        yield Bars(view.timeline, view.leading_rows(most))
        critical = (
            "The critical path is the chain of jobs that decided the end; its waits add up to "
            f"{duration(view.schedule.waiting_seconds)}. "
            "Slack is how much longer a job could take and not delay the end."
        )
        yield from (*_quiet([*left_out(len(view.rows), most), critical, *batch_notes(view)]), BLANK)


def figures_text(figures: FigureTable | None) -> Iterator[RenderableType]:
    if figures and figures.rows:
        yield heading(figures.title, figures.detail)
        yield table(figures.headers, figures.rows)
        yield from (*_quiet(figures.notes), BLANK)


def _other_findings(view: BatchView) -> Iterator[RenderableType]:
    told = {id(finding) for action in actions(view) for finding in action.findings}
    if shown := [each for each in view.findings if not each.folded and id(each) not in told]:
        yield heading("Other findings in the sequences")
        for each in shown[:_MOST_FINDINGS]:
            place = one_line(place_text(each.job, each.stage))
            mark = SEVERITY_MARKS[each.severity], ANSI.severity(each.severity)
            yield Text.assemble(mark, f" {place}", (f"  {each.guideline}  ", ANSI.muted), plain(each.message))
        yield from (*_quiet(left_out(len(shown), _MOST_FINDINGS)), BLANK)


def _call_tree(view: BatchView, most: int | None) -> Iterator[RenderableType]:
    if not (nodes := view.batches.calls.tree(view.batch.name)):
        return
    yield heading("Call tree", "first step first")
    callers = view.batches.run_by(view.batch.name)
    yield Text.assemble(
        (one_line(view.batch.name), "bold"), plain(f"  run by {listed(callers)}" if callers else "", ANSI.muted)
    )
    for node in nodes[:most]:
        line = Text.assemble("  " * (node.depth + 1), (one_line(node.job), "bold" if node.type == "sequence" else ""))
        if remarks := call_remarks(view, node):
            line.append(f"  {one_line(remarks)}", ANSI.muted)
        yield line
    yield from (*_quiet(left_out(len(nodes), most)), BLANK)


def loose_ends(batches: Batches, names: Sequence[str] | None, most: int | None) -> list[tuple[str, str]]:
    """A title and a sentence for each. `names` are the sequences that were asked for, if not all were."""
    calls, found = batches.calls, []
    limit = most or len(calls.types) + len(calls.missing)
    missing = [
        f"{job} (run by {listed(callers, 2)})"
        for job, callers in calls.missing.items()
        if names is None or job in names
    ]
    if missing:
        found.append(("Run, but not among the inputs", f"{listed(missing, max(limit, 2))}."))
    if cycles := [" → ".join(cycle) for cycle in calls.cycles if names is None or cycle[0] in names]:
        found.append(("A cycle of calls", f"{listed(cycles, max(limit, 2))}. Each is followed once."))
    if names is None and (uncalled := uncalled_jobs(batches)):
        title = f"{counted(len(uncalled), 'parallel job')} that no sequence among the inputs runs"
        found.append((title, f"{listed(uncalled, max(limit, 2))}. A scheduler or a script may do so."))
    return found


def uncalled_jobs(batches: Batches) -> list[str]:
    return [job for job in batches.calls.uncalled if not batches.run_by(job)]


def loose_ends_text(batches: Batches, names: Sequence[str] | None, *, everything: bool) -> Iterator[RenderableType]:
    for title, sentence in loose_ends(batches, names, None if everything else _MOST_NAMES):
        yield from (heading(title), plain(sentence), BLANK)


def _quiet(notes: Sequence[str]) -> list[Text]:
    return [plain(note, ANSI.muted) for note in notes]
