"""Work: the bytes that a job reads, repartitions, sorts, spills and writes, and its memory and processes.

It is not a run time. Where a link's rows are not known, its work is in bytes for each row of a named link, and is
never added to plain bytes.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal

from msgspec import Struct

from dstune_tui.engine.flow.layout import Certainty
from dstune_tui.engine.flow.tracing import Flow
from dstune_tui.engine.score.operators import Score
from dstune_tui.engine.score.rows import Amount
from dstune_tui.engine.score.sizing import Sizing
from dstune_tui.model.config import NodeConfig
from dstune_tui.model.job import Link, Stage
from dstune_tui.support.text import byte_size, counted, listed

Measure = Literal["read", "repartitioned", "sorted", "spilled", "written", "memory", "processes"]
BYTE_MEASURES: tuple[Measure, ...] = ("read", "repartitioned", "sorted", "spilled", "written")
MEASURES: tuple[Measure, ...] = (*BYTE_MEASURES, "memory", "processes")
NONE = Amount(0, 0)
_MAKE_NO_IO = ("row_generator", "peek", "copy", "transformer", "column_generator", "surrogate_key")
_MOST_LINKS_COMPARED = 3


class WorkItem(Struct, frozen=True):
    """One read, partitioner, sort, spill or write, or one use of memory."""

    measure: Measure
    stage: Stage
    link: Link
    amount: Amount
    # The link for each of whose rows `amount` is counted; empty for plain bytes.
    per_row_of: str = ""
    # What does it, in words: "link sort", "hash(ID)".
    cause: str = ""
    # "may": the engine may leave it out.
    certainty: Certainty = "will"


class Total(Struct, frozen=True):
    """One measure, summed."""

    # On the links whose rows are known or bounded.
    counted: Amount = NONE
    # On the others: bytes for each row of the named link.
    per_row: dict[str, Amount] = {}

    @property
    def amount(self) -> Amount:
        """With no upper bound while any link's rows are unknown."""
        return Amount(self.counted.low) if self.per_row else self.counted

    @property
    def weight(self) -> tuple[int, int, int, int]:
        """For ranking: what is sure before what is possible, and bytes before bytes a row."""
        per_row = self.per_row.values()
        lows, highs = sum(each.low for each in per_row), sum(each.high or each.low for each in per_row)
        return self.counted.low, self.counted.high or self.counted.low, lows, highs

    def __bool__(self) -> bool:
        return self.counted != NONE or bool(self.per_row)

    def text(self, most: int = 3) -> str:
        """'2.8 GB + 9 B a row of lnkProducts', naming the heaviest few links."""
        heaviest = sorted(self.per_row.items(), key=lambda pair: -(pair[1].high or pair[1].low))
        named = heaviest if len(heaviest) <= most else heaviest[: most - 1] or heaviest[:1]
        parts = [size_range(self.counted)] if self.counted != NONE else []
        parts += [f"{amount.text(byte_size)} a row of {name}" for name, amount in named]
        parts += [counted(len(heaviest) - len(named), "more link")] if len(named) < len(heaviest) else []
        return " + ".join(parts) or "none"

    def __str__(self) -> str:
        return self.text()


def compared(measure: Measure, old: Total, new: Total) -> Iterator[tuple[str, str, str]]:
    """(label, before, after): the bytes where rows are counted, then those for each row of the links that change most.

    Without a row count the spill is only "up to all that is sorted", so it is not given for each row.
    """
    label = measure.capitalize()
    if not (old.per_row or new.per_row):
        yield label, str(old), str(new)
        return
    if old.counted != NONE or new.counted != NONE:
        yield f"{label}, where counted", str(Total(old.counted)), str(Total(new.counted))
    sizes = {link: (old.per_row.get(link, NONE), new.per_row.get(link, NONE)) for link in old.per_row | new.per_row}
    changed = [link for link, (before, after) in sizes.items() if before != after and measure != "spilled"]
    changed.sort(key=lambda link: -abs((sizes[link][0].high or 0) - (sizes[link][1].high or 0)))
    for link in changed[:_MOST_LINKS_COMPARED]:
        yield f"{label}, a row of {link}", str(Total(sizes[link][0])), str(Total(sizes[link][1]))


def count_text(amount: Amount) -> str:
    """'3', or '3–5' where the engine may or may not."""
    return f"{amount.low:,}" if amount.is_exact else f"{amount.low:,}–{amount.high:,}"


def size_range(amount: Amount) -> str:
    is_narrow = amount.high and not amount.is_exact and byte_size(amount.low) == byte_size(amount.high)
    return f"about {byte_size(amount.low)}" if is_narrow else amount.text(byte_size)


class WorkTotals(Struct, frozen=True):
    """A whole job's work, without the arithmetic."""

    sizes: dict[Measure, Total]
    processes: Amount


def total_of(items: Iterable[WorkItem]) -> Total:
    sums: dict[str, Amount] = {}
    for item in items:
        sums[item.per_row_of] = sums.get(item.per_row_of, NONE).plus(item.amount)
    return Total(sums.pop("", NONE), sums)


class Work:
    def __init__(self, flow: Flow, score: Score, sizing: Sizing, config: NodeConfig) -> None:
        self._flow = flow
        self._score = score
        self._sizing = sizing
        self._config = config
        self.processes = Amount(score.least_processes, score.most_processes)

    @cached_property
    def items(self) -> tuple[WorkItem, ...]:
        found = (*self._reads_and_writes(), *self._repartitions(), *self._sorts(), *self._memory())
        return tuple(item for item in found if item.amount != NONE)

    def total(self, measure: Measure) -> Total:
        """Of any measure in bytes; see `processes` for the other."""
        return total_of(item for item in self.items if item.measure == measure)

    @property
    def totals(self) -> WorkTotals:
        return WorkTotals({measure: self.total(measure) for measure in MEASURES[:-1]}, self.processes)

    def at(self, place: Stage | Link) -> list[WorkItem]:
        """A stage's work includes that on its inputs. A link's includes that of the Sort stage that it enters."""
        return self._by_place.get(place, [])

    def bytes_at(self, place: Stage | Link) -> Total:
        """Read, repartitioned, sorted, spilled and written together. Compare two by their `weight`."""
        return total_of(item for item in self.at(place) if item.measure in BYTE_MEASURES)

    def spread_by(self, after: "Work") -> Total:
        """The most bytes that a stage handles on one partition here, and on several after a change."""
        parallel = {stage.name for stage, placed in after._flow.stages.items() if placed.partitions > 1}
        stages = [s for s, placed in self._flow.stages.items() if placed.partitions == 1 and s.name in parallel]
        loads = [total_of(self._item("read", s, link, "") for link in s.inputs or s.outputs[:1]) for s in stages]
        return max(loads, key=lambda load: load.weight, default=Total())

    def working(self, item: WorkItem) -> str:
        """The arithmetic behind an item."""
        if item.measure == "memory":
            return f"{item.cause}: {item.amount.text(byte_size)} over all partitions"
        volume, cause = self._sizing.volume(item.link), item.cause
        cause += ", which the engine may leave out" if item.certainty == "may" else ""
        if item.per_row_of:
            return f"{cause}: {total_of([item])}; the rows are not known"
        return f"{cause}: {volume.working}"

    @cached_property
    def uncounted(self) -> list[str]:
        """The links whose row counts would turn bytes a row into bytes, the heaviest first."""
        per_row = total_of(self.items).per_row
        return sorted(per_row, key=lambda name: -(per_row[name].high or 0))

    @cached_property
    def _by_place(self) -> dict[Stage | Link, list[WorkItem]]:
        found: dict[Stage | Link, list[WorkItem]] = {}
        for item in self.items:
            found.setdefault(item.stage, []).append(item)
            found.setdefault(item.link, []).append(item)
        return found

    def _item(
        self, measure: Measure, stage: Stage, link: Link, cause: str, certainty: Certainty = "will", copies: int = 1
    ) -> WorkItem:
        volume, is_sure, per_row_of = self._sizing.volume(link), certainty == "will", ""
        if not (volume.rows.is_unknown and volume.row_bytes):
            amount = volume.bytes
        else:
            basis = self._sizing.row_basis(link)
            amount, per_row_of = Amount(volume.row_bytes, volume.row_bytes), basis.link
            is_sure = is_sure and not basis.at_most
        if copies > 1:
            amount = amount.times(copies)
        return WorkItem(
            measure, stage, link, amount if is_sure else Amount(0, amount.high), per_row_of, cause, certainty
        )

    def _reads_and_writes(self) -> Iterator[WorkItem]:
        for stage in self._flow.stages:
            if stage.kind not in _MAKE_NO_IO:
                reads = [link for link in stage.outputs if not stage.inputs and link.kind != "reject"]
                yield from (self._item("read", stage, link, "read") for link in reads)
                writes = [link for link in stage.inputs if link.write or not stage.outputs]
                yield from (self._item("written", stage, link, "written") for link in writes)

    def _repartitions(self) -> Iterator[WorkItem]:
        """Partitioning the rows of a sequential stage is not counted: any parallel job has to."""
        inserted = {each.link: each.certainty for each in self._score.inserted if each.kind == "partitioner"}
        for stage, placed in self._flow.stages.items():
            for link in stage.inputs if placed.partitions > 1 else ():
                flow = self._flow.links[link]
                gets = flow.moved.partitioning
                if flow.inserted_partitioner != "no":
                    certainty = inserted.get(link, "no")
                else:
                    is_dealt = flow.exchange == "partition" and gets.method == "roundrobin"
                    certainty = "will" if flow.exchange in ("partition", "repartition") and not is_dealt else "no"
                if certainty == "no":
                    continue
                cause, copies = str(gets), 1
                if gets.method == "entire":
                    # The partitions on a host share one copy of a lookup table.
                    hosts = {self._config.nodes[node].host for node in placed.nodes}
                    copies = len(hosts) if link.kind == "reference" else placed.partitions
                    cause += f", {counted(copies, 'copy', 'copies')}" if copies > 1 else ""
                yield self._item("repartitioned", stage, link, cause, certainty, copies)

    def _sorts(self) -> Iterator[WorkItem]:
        for sort in self._sizing.sorts:
            operator, link = sort.operator, sort.volume.link
            cause: str = "Sort stage" if operator.role == "stage" else operator.role
            item = self._item("sorted", operator.stage, link, cause, operator.certainty)
            yield item
            spilled = Amount(0, item.amount.high) if item.per_row_of else sort.scratch
            cause += f" in {byte_size(sort.memory)} a partition"
            yield WorkItem("spilled", operator.stage, link, spilled, item.per_row_of, cause, operator.certainty)
        for stage in self._flow.stages:
            is_sub_sort = stage.kind == "sort" and stage.inputs and stage.keys and stage.keys[0].presorted
            if is_sub_sort and (rest := [key.name for key in stage.keys if not key.presorted]):
                yield self._item("sorted", stage, stage.inputs[0], f"sorted on {listed(rest)}, a group at a time")

    def _memory(self) -> Iterator[WorkItem]:
        sizing = self._sizing
        for sort in sizing.sorts:
            operator, size = sort.operator, sort.memory * sort.operator.partitions
            amount = Amount(size if operator.certainty == "will" else 0, size)
            yield WorkItem("memory", operator.stage, sort.volume.link, amount, "", "sort", operator.certainty)
        kinds = {
            "lookup table": sizing.lookups,
            "hash table": sizing.aggregators,
            "buffer": sizing.buffers,
        }
        for cause, uses in kinds.items():
            for use in uses:
                amount = use.memory.times(len(use.nodes))
                amount = amount if use.certainty == "will" else Amount(0, amount.high)
                yield WorkItem("memory", use.stage, use.link, amount, "", cause, use.certainty)
