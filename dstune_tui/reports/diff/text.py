"""What `diff` prints on a terminal, and the words that its other formats share."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import unified_diff
from itertools import groupby, islice

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from dstune_tui.advice.records import FindingRecord
from dstune_tui.advice.results import JobResult
from dstune_tui.diff.comparison import DesignComparison
from dstune_tui.diff.consequences import Consequences, RowOperation
from dstune_tui.diff.difference import CHANGE_MARKS, DesignChange, Difference
from dstune_tui.diff.rules import rule_for
from dstune_tui.engine.score.saving import Saving
from dstune_tui.engine.score.work import BYTE_MEASURES, NONE, Measure, Total, size_range
from dstune_tui.model.knowledge import SEVERITIES, SEVERITY_MARKS
from dstune_tui.project.ranking import tally
from dstune_tui.reports.finding_text import finding_text
from dstune_tui.reports.layout import BLANK, heading, labelled, plain
from dstune_tui.reports.palette import ANSI, Palette
from dstune_tui.support.regex import regex
from dstune_tui.support.text import byte_size, counted, listed, one_line, place_text

# Aligning two texts takes time that grows with the product of their lengths.
_MOST_ALIGNED_LINES = 2000
# Two longer values are easier to compare one above the other.
_LONGEST_ON_ONE_LINE = 40
_REMOVED_COLUMN = regex("Column (.*) removed")


def edit_rows(changes: Iterable[DesignChange]) -> Iterator[tuple[str, str, list[str]]]:
    """The changes at one place as (mark, what, details). Columns that were removed together share a row."""
    for removal, run in groupby((c.edit for c in changes), lambda edit: bool(_REMOVED_COLUMN.fullmatch(edit.what))):
        edits = list(run)
        if removal and len(edits) > 1:
            names = [_REMOVED_COLUMN.sub(r"\1", edit.what) for edit in edits]
            yield "-", f"Columns removed: {', '.join(names)}", []
            continue
        for edit in edits:
            details = _details(edit)
            yield CHANGE_MARKS[edit.kind], edit.subject if details and edit.subject else edit.what, details


def _details(edit: Difference) -> list[str]:
    """What `edit.what` leaves out, each line marked as in a unified diff."""
    is_long = edit.subject and min(len(edit.before), len(edit.after)) > _LONGEST_ON_ONE_LINE
    if not (edit.is_abridged or is_long):
        return []
    before, after = edit.before.splitlines(), edit.after.splitlines()
    if not before or not after or min(len(before), len(after)) > _MOST_ALIGNED_LINES:
        return [*(f"- {line}" for line in before), *(f"+ {line}" for line in after)]
    lines = islice(unified_diff(before, after, n=2, lineterm=""), 3, None)
    return ["  …" if line.startswith("@@") else f"{line[0]} {line[1:]}" for line in lines]


def work_words(work: RowOperation) -> str:
    """'sort on ID at jn › lnk, inserted by the engine'."""
    what = {"sort": f"sort on {work.detail}", "partitioner": f"partitioner {work.detail}", "buffer": "buffer"}
    place = place_text(work.stage, work.link)
    how = ", inserted by the engine" if work.certainty == "will" else ", which the engine may insert"
    return f"{what[work.kind]} at {place}{how if work.inserted else ''}"


def consequence_rows(effects: Consequences | None) -> list[tuple[str, list[str]]]:
    """(label, lines). New findings are only counted, since they deserve their whole text."""
    if not effects or not (after := effects.after) or after.type != "parallel":
        return []
    nodes = counted(after.partitions, "node") + (" (assumed)" if after.assumption else "")
    processes = _moved(_processes(effects.before), _processes(after)) if effects.before else _processes(after)
    rows = [
        ("Processes", [f"{processes} on {nodes}"]),
        ("Sorts", [_moved(*map(str, effects.sorts))] if any(effects.sorts) else []),
        ("Scratch", [_moved(*(amount.text(byte_size) for amount in effects.scratch))] if effects.scratch else []),
        *_work_rows(effects),
        ("Work added", list(map(work_words, effects.work_added))),
        ("Work removed", list(map(work_words, effects.work_removed))),
        ("Findings", [f"{len(effects.gained):,} new, {len(effects.lost):,} gone"]),
        ("Gone", _lost_lines(effects.lost)),
    ]
    return [row for row in rows if row[1]]


def _work_rows(effects: Consequences) -> Iterator[tuple[str, list[str]]]:
    """Each measure that the change moves: in bytes where the rows are counted, and else for each row of a link."""
    if not effects.work:
        return
    saving = effects.saving
    for measure in (*BYTE_MEASURES, "memory"):
        if any(side.get(measure, Total()).counted != NONE for side in (saving.less, saving.more)):
            totals = [work.sizes[measure] for work in effects.work]
            sizes = _moved(*(str(Total(total.counted)) for total in totals))
            is_partial = any(total.per_row for total in totals)
            yield measure.capitalize(), [f"{sizes}, where the rows are counted" if is_partial else sizes]
    per_row = _per_row_lines(saving)
    yield "Per row", per_row
    if spread := saving.spread:
        what = [size_range(spread.counted)] if spread.counted != NONE else []
        what += [f"the rows of {listed(spread.per_row, 4)}"] if spread.per_row else []
        yield "Now parallel", [" and ".join(what)]
    yield "For totals", ["give a job log, or --rows LINK=N"] if per_row else []
    if not any(measure in side for side in (saving.less, saving.more) for measure in BYTE_MEASURES):
        yield "Work", ["the same bytes are sorted, repartitioned and spilled"]


def _per_row_lines(saving: Saving) -> list[str]:
    """'lnkIn: 355 B less read and sorted'. Without a row count the spill is only "up to all that is sorted"."""
    by_link: dict[str, dict[str, list[Measure]]] = {}
    for way, side in (("less", saving.less), ("more", saving.more)):
        for measure in (each for each in BYTE_MEASURES if each in side and each != "spilled"):
            for link, amount in side[measure].per_row.items():
                by_link.setdefault(link, {}).setdefault(f"{amount.text(byte_size)} {way}", []).append(measure)
    return [
        f"{link}: " + "; ".join(f"{change} {listed(measures)}" for change, measures in changes.items())
        for link, changes in by_link.items()
    ]


def effect_words(effects: Consequences | None) -> str:
    """'The change adds 2 warnings, and clears 1 error.' Of a job that is on both sides."""
    if not (effects and effects.before and effects.after):
        return ""
    new, gone = _by_severity(effects.gained), _by_severity(effects.lost)
    return f"The change adds {new or 'no finding'}" + (f", and clears {gone}" if gone else "") + "."


def _by_severity(findings: Sequence[FindingRecord]) -> str:
    return listed(counted(count, name) for count, name in zip(tally(findings), SEVERITIES, strict=True) if count)


def _lost_lines(findings: Sequence[FindingRecord]) -> list[str]:
    """Beside an error or a warning, hints and questions are only counted."""
    grave = [finding for finding in findings if finding.severity in ("error", "warning")]
    slight = _by_severity([finding for finding in findings if finding not in grave])
    return [*map(_lost, grave), f"and {slight}"] if grave and slight else list(map(_lost, findings))


def _lost(finding: FindingRecord) -> str:
    place = (f" at {finding.place}" if finding.place else "") + (f" ({finding.about})" if finding.about else "")
    return f"{SEVERITY_MARKS[finding.severity]} {finding.severity} {finding.guideline}{place}"


def _processes(result: JobResult) -> str:
    least, most = result.least_processes, result.most_processes
    return f"{most:,}" if least == most else f"{least:,}–{most:,}"


def _moved(before: str, after: str) -> str:
    return f"still {after}" if before == after else f"{before} → {after}"


def status_words(compared: DesignComparison) -> str:
    noun = "" if compared.noun == "job" else f"{compared.noun}, "
    if compared.status == "unchanged":
        return f"{noun}its own design is unchanged"
    return noun + (counted(len(compared.changes), "change") if compared.status == "changed" else compared.status)


def is_worth_a_section(compared: DesignComparison) -> bool:
    effects = compared.consequences
    return compared.status == "changed" or bool(effects and (effects.gained or compared.status == "unchanged"))


def closing_lines(comparisons: Sequence[DesignComparison]) -> list[str]:
    lines = []
    for noun in ("job", "shared container", "parameter set"):
        for status in ("added", "removed"):
            if names := [c.name for c in comparisons if (c.noun, c.status) == (noun, status)]:
                lines.append(f"{counted(len(names), noun)} {status}: {listed(names, 20)}.")
    jobs = [compared for compared in comparisons if compared.noun == "job"]
    changed = sum(compared.status == "changed" for compared in jobs)
    same = sum(compared.status == "unchanged" for compared in jobs)
    if all(compared.status == "unchanged" for compared in comparisons):
        return [f"No change of design in {counted(same, 'job')}." if same else "No change of design."]
    return [*lines, f"{counted(changed, 'job')} changed, {same:,} unchanged."] if len(jobs) > 1 else lines


def diff_text(comparisons: Sequence[DesignComparison]) -> Iterator[RenderableType]:
    for compared in filter(is_worth_a_section, comparisons):
        yield heading(one_line(compared.name), status_words(compared))
        if compared.status == "changed":
            yield plain(_answer(compared))
        yield from (plain(note, ANSI.muted) for note in compared.notes)
        if compared.status == "changed":
            yield from (BLANK, changes_text(compared.changes))
        if compared.consequences and consequence_rows(compared.consequences):
            yield from (BLANK, consequences_text(compared.consequences))
        yield BLANK
    yield from map(plain, closing_lines(comparisons))


def risk_words(risky: int, total: int) -> str:
    edits = f"{risky:,} of {total:,} edits" if 0 < risky < total else counted(total, "edit") if risky else "No edit"
    return f"{edits} can change the output."


def _answer(compared: DesignComparison) -> str:
    risky = sum(rule_for(change).affects != "nothing" for change in compared.changes)
    return f"{risk_words(risky, len(compared.changes))} {effect_words(compared.consequences)}".strip()


def changes_text(changes: Sequence[DesignChange], palette: Palette = ANSI) -> RenderableType:
    colours = {"+": palette.good, "-": palette.error, "~": palette.accent, " ": palette.muted}
    parts: list[RenderableType] = []
    for place, own in groupby(changes, lambda change: change.place):
        grid = Table.grid(padding=(0, 1))
        grid.add_column(no_wrap=True)
        grid.add_column(overflow="fold")
        for mark, what, details in edit_rows(own):
            grid.add_row(Text(mark, colours[mark]), Text(one_line(what)))
            for line in details:
                grid.add_row("", plain(line.expandtabs(4), colours[line[0]]))
        parts += [Text(one_line(place), "bold"), Padding(grid, (0, 0, 0, 2), expand=False)]
    return Group(*parts)


def consequences_text(effects: Consequences, palette: Palette = ANSI) -> RenderableType:
    rows = [(label, "\n".join(map(one_line, values))) for label, values in consequence_rows(effects)]
    parts: list[RenderableType] = [heading("Consequences", "predicted", palette), labelled(rows, palette)]
    if effects.gained:
        parts += [BLANK, heading("New findings", palette=palette)]
        parts += [finding_text(finding, palette) for finding in effects.gained]
    return Group(*parts)
