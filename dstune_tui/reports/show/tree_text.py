"""The words on each row of the stage tree."""

from collections.abc import Iterator
from functools import cached_property

from rich.text import Text

from dstune_tui.advice.analysis import Analysis
from dstune_tui.advice.findings import Finding
from dstune_tui.advice.heaviest_path import HeaviestPath, heaviest_path
from dstune_tui.engine.flow.exchange import is_auto, is_sparse
from dstune_tui.engine.flow.layout import Certainty, LinkFlow
from dstune_tui.engine.measured.real_score import AdditionKind
from dstune_tui.model.columns import key_names
from dstune_tui.model.job import Link, Stage
from dstune_tui.model.stage_settings import Call, JoinSettings
from dstune_tui.reports.finding_text import severity_marks
from dstune_tui.reports.palette import ANSI, Palette
from dstune_tui.reports.show.sequences import activity_words
from dstune_tui.reports.show.tree import Direction, TreeRow, tree_rows
from dstune_tui.support.regex import regex
from dstune_tui.support.text import one_line

LEGEND = "×N partitions · + the engine inserts it (predicted, unless marked) · ↪ drawn elsewhere"
_PORTS = {
    "merge": ("master", "update"),
    **dict.fromkeys(("change_capture", "difference", "compare"), ("before", "after")),
    "change_apply": ("before", "change"),
}
_KEYS, _LATER_KEYS = regex(r"\(.*\)"), regex(r", .*\)")
_MOST_MARKS = 3
_WIDEST_NAME = 56


def port_role(stage: Stage | None, link: Link) -> str:
    """'left', 'reference', 'reject' and so on; `stage` is the one that the link enters."""
    if link.kind != "stream":
        return "sparse reference" if is_sparse(link) else link.kind
    if stage is None or len(stage.inputs) < 2:
        return ""
    if stage.kind == "join":
        return "left" if link is stage.inputs[0] else "right" if link is stage.inputs[-1] else "intermediate"
    return _PORTS.get(stage.kind, ("", ""))[link is not stage.inputs[0]]


def rows_of(analysis: Analysis, direction: Direction) -> list[TreeRow]:
    """Where row counts show which source is the main one, the tree starts there."""
    path = heaviest_path(analysis) if direction == "forward" else HeaviestPath()
    return tree_rows(analysis.job, direction, path.links[0].source if path.is_counted and path.links else "")


def _rounded(count: int) -> str:
    """'9,500', '128k', '12.5M'."""
    for unit, size in (("B", 10**9), ("M", 10**6), ("k", 10**3)):
        if count >= max(size * 0.9995, 10_000):
            return f"{count / size:,.{0 if count >= 100 * size else 1}f}".removesuffix(".0") + unit
    return f"{count:,}"


class TreeText:
    def __init__(self, analysis: Analysis, palette: Palette = ANSI, *, unfolded: bool = False) -> None:
        self._analysis = analysis
        self._unfolded = unfolded
        self._palette = palette

    @cached_property
    def _found(self) -> dict[tuple[str | None, str | None], list[Finding]]:
        found: dict[tuple[str | None, str | None], list[Finding]] = {}
        for finding in self._analysis.findings if self._unfolded else self._analysis.shown:
            found.setdefault((finding.stage, None), []).append(finding)
            if finding.link:
                found.setdefault((finding.stage, finding.link), []).append(finding)
        return found

    @cached_property
    def _buffers(self) -> dict[Link, Certainty]:
        return {each.link: each.certainty for each in self._analysis.score.inserted if each.kind == "buffer"}

    def findings(self, row: TreeRow) -> list[Finding]:
        """A stage's row has those of its input links too."""
        if row.kind == "link" and row.link:
            return self.link_findings(row.link)
        return self.stage_findings(row.stage.name) if row.kind == "stage" else []

    def stage_findings(self, name: str) -> list[Finding]:
        return self._found.get((name, None), [])

    def link_findings(self, link: Link) -> list[Finding]:
        return self._found.get((link.target or link.source, link.name), [])

    def marks(self, row: TreeRow) -> Text:
        return severity_marks(self.findings(row), _MOST_MARKS, self._palette)

    def name(self, row: TreeRow, direction: Direction) -> Text:
        """The guide lines and the name."""
        muted = self._palette.muted
        if row.kind == "link" and row.link:
            role = port_role(self._analysis.target(row.link), row.link)
            arrow = " " if row.branch else "↑ " if direction == "back" else "↓ "
            role = f" ({role})" if role not in ("", row.link.name) else ""
            return Text(f"{row.guide}{arrow}{one_line(row.link.name)}{role}", muted)
        if row.kind == "jump":
            return Text.assemble((row.guide, muted), (f"↪ {one_line(row.stage.name)}", "italic"))
        return Text.assemble((row.guide, muted), (one_line(row.stage.name), "bold"))

    def stage_type(self, stage: Stage) -> str:
        label = one_line(self._analysis.label(stage))
        if isinstance(stage.settings, JoinSettings):
            return f"{label} ({stage.settings.type})"
        if stage.activity:
            return label + one_line(activity_words(stage))
        if isinstance(call := stage.settings, Call) and call.target not in ("", stage.name):
            return f"{label}: {one_line(call.target)}"
        return f"{label} (unknown type)" if stage.kind == "unknown" and self._analysis.is_parallel else label

    def partitions(self, stage: Stage) -> str:
        """'×4'; empty outside a parallel job."""
        placed = self._analysis.flow.stages.get(stage)
        return f"×{placed.partitions}" if placed else ""

    def rows(self, link: Link, *, brief: bool = False) -> Text:
        """Empty while the count is unknown."""
        rows = self._analysis.sizing.rows(link)
        if brief and not rows.is_unknown:
            count = rows.text(_rounded).replace("at most ", "≤").replace("at least ", "≥").replace(" to ", "–")
            return Text(count, self._palette.good if rows.origin in ("given", "measured") else self._palette.muted)
        measured = " (measured)" if rows.origin == "measured" else ""
        return Text("" if rows.is_unknown else f"{rows} rows{measured}", self._palette.good)

    def link_summary(self, link: Link, room: int | None = None) -> Text:
        """What happens to the rows on a link, and their partitioning and order after it.

        To fit `room`, it leaves out what only carries over, then any buffer, then keys.
        """
        flow = self._analysis.flow.links.get(link)
        if flow is None:
            return Text(one_line(link.constraint), self._palette.muted)
        for parts in self._ever_briefer(flow):
            summary = Text(" · ", self._palette.muted).join(Text(one_line(t), f"not dim {style}") for t, style in parts)
            if room is None or summary.cell_len <= room:
                break
        return summary

    def _ever_briefer(self, flow: LinkFlow) -> Iterator[list[tuple[str, str]]]:
        yield self._parts(flow, brief=False)
        yield (parts := self._parts(flow, brief=True))
        yield (parts := [part for part in parts if not part[0].endswith("+buffer")])
        # The partitioner's keys matter most, and come first.
        for index, (text, style) in reversed(list(enumerate(parts))):
            for keys, stand_in in ((_LATER_KEYS, ", …)"), (_KEYS, "(…)")):
                parts[index] = keys.sub(stand_in, text), style
                yield parts

    def _parts(self, flow: LinkFlow, *, brief: bool) -> list[tuple[str, str]]:
        link = flow.link
        parts = [self._partitioning(flow, brief), *self._order(flow, brief)]
        parts += self._inserted("buffer", link, "buffer", self._buffers.get(link, "no"), brief)
        if self._analysis.source(link) is None or self._analysis.target(link) is None:
            parts = [("not connected", self._palette.error)]
        return parts

    def _inserted(
        self, what: str, link: Link, kind: AdditionKind, predicted: Certainty, brief: bool
    ) -> list[tuple[str, str]]:
        """Empty if the engine adds none. A log's score outranks the prediction."""
        shown = self._analysis.logged(link, kind)
        certainty = predicted if shown == "may" else shown
        text = f"{'may ' if certainty == 'may' else ''}+{what}{' (measured)' if shown == 'will' and not brief else ''}"
        return [] if certainty == "no" else [(text, self._palette.inserted)]

    def _partitioning(self, flow: LinkFlow, brief: bool) -> tuple[str, str]:
        link, partitioning, muted = flow.link, flow.moved.partitioning, self._palette.muted
        if flow.exchange == "collect":
            is_designed = link.partitioning.method in ("sortmerge", "ordered", "roundrobin")
            return (f"collect: {link.partitioning}", self._palette.accent) if is_designed else ("collect", muted)
        if not partitioning.is_parallel:
            return "sequential", muted
        if inserted := self._inserted(str(partitioning), link, "partitioner", flow.inserted_partitioner, brief):
            return inserted[0]
        kept = f": {partitioning}" if not brief and (partitioning.is_keyed or partitioning.method == "entire") else ""
        if not is_auto(link):
            return f"{link.partitioning}{kept if link.partitioning.method == 'same' else ''}", self._palette.accent
        return f"kept{kept}" if flow.exchange == "none" else f"auto: {partitioning}", muted

    def _order(self, flow: LinkFlow, brief: bool) -> Iterator[tuple[str, str]]:
        link, order = flow.link, flow.received.order
        target = self._analysis.target(link)
        needed = self._analysis.flow.needs[target].keys if target else ()
        # Keys that the partitioner has just named are not repeated.
        named = [key.name for key in flow.moved.partitioning.keys]

        def sort_on(keys: str) -> str:
            return "sort" if keys == ", ".join(named) else f"sort({keys})"

        if link.sort:
            yield ("unique " if link.sort.unique else "") + sort_on(key_names(link.sort.keys)), self._palette.accent
        # A score prints an order check as an inserted sort.
        checks = flow.inserted_check != "no"
        inserted = self._inserted(sort_on(key_names(needed)), link, "sort", flow.inserted_sort, brief)
        if inserted and not checks:
            yield from inserted
        elif order.keys and not link.sort:
            yield "sorted" if brief else str(order), self._palette.muted
        if checks:
            yield from self._inserted("order check", link, "sort", flow.inserted_check, brief)


def tree_lines(analysis: Analysis, direction: Direction = "back", palette: Palette = ANSI) -> Iterator[Text]:
    """The whole tree, for printing: a blank line parts one root from the next."""
    words = TreeText(analysis, palette)
    rows = rows_of(analysis, direction)
    names = [words.name(row, direction) for row in rows]
    width = min(max((name.cell_len for name in names), default=0), _WIDEST_NAME)
    for index, (row, name) in enumerate(zip(rows, names, strict=True)):
        if index and row.parent < 0:
            yield Text()
        if row.kind == "link" and row.link:
            detail = Text(" · ").join(filter(None, (words.link_summary(row.link), words.rows(row.link))))
        else:
            detail = Text(f"{words.stage_type(row.stage)} {words.partitions(row.stage)}".rstrip())
        line = Text.assemble(name, " " * (max(width - name.cell_len, 0) + 2), detail, " ", words.marks(row))
        line.rstrip()
        yield line
