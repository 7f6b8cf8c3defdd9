"""What a picture of a job needs, as plain data that can leave a worker process."""

from collections.abc import Iterator
from textwrap import shorten
from typing import Literal

from msgspec import Struct

from dstune_tui.advice.heaviest_path import HeaviestPath, heaviest_path
from dstune_tui.engine.flow.exchange import is_auto
from dstune_tui.engine.flow.layout import Certainty, LinkFlow
from dstune_tui.engine.measured.real_score import AdditionKind
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.columns import key_names
from dstune_tui.model.job import Link, Stage
from dstune_tui.model.stage_settings import Call

# The most characters of keys, or of a trigger's expression, beside a link. The details have the rest.
_LONGEST_KEYS, _LONGEST_TRIGGER = 24, 34


class DrawnStage(Struct, frozen=True, gc=False):
    name: str
    label: str
    # 0 outside a parallel job.
    partitions: int
    # Its work in bytes or its measured time, where that is known.
    cost: str = ""
    is_costly: bool = False
    # The severity marks of its findings, which a report adds.
    marks: str = ""


class LinkStep(Struct, frozen=True, gc=False):
    """A partitioner, a collector or a sort; in a sequence, the trigger."""

    # "hash", "+sort", "may +sort", "OK". A plus sign marks what the engine inserts.
    name: str
    detail: str = ""
    is_inserted: bool = False

    def __str__(self) -> str:
        return f"{self.name}({self.detail})" if self.detail else self.name


class DrawnLink(Struct, frozen=True, gc=False):
    name: str
    # One is empty where the link dangles.
    source: str
    target: str
    # "failure": a trigger that fires only after one.
    kind: Literal["stream", "reference", "reject", "failure"]
    steps: tuple[LinkStep, ...] = ()
    # The partitioning and the order in which the rows arrive.
    layout: str = ""
    is_heavy: bool = False
    # A report adds these two.
    rows: str = ""
    marks: str = ""


class Drawing(Struct, frozen=True):
    # Upstream first.
    stages: tuple[DrawnStage, ...]
    # As `drawn_links` lists them.
    links: tuple[DrawnLink, ...]
    # What the heavy links are; empty if there are none.
    heaviest: str = ""


def drawing_of(prediction: Prediction) -> Drawing:
    heaviest = heaviest_path(prediction)
    heavy = set(heaviest.links)
    return Drawing(
        tuple(_stage(prediction, stage, heaviest) for stage in prediction.graph.order),
        tuple(_link(prediction, link, link in heavy) for link in drawn_links(prediction)),
        heaviest.words,
    )


def drawn_links(prediction: Prediction) -> list[Link]:
    """In the order of their targets' ports, and then those with no target."""
    order = prediction.graph.order
    unused = (link for stage in order for link in stage.outputs if not prediction.target(link))
    return [*(link for stage in order for link in stage.inputs), *unused]


def _stage(prediction: Prediction, stage: Stage, heaviest: HeaviestPath) -> DrawnStage:
    placed, label = prediction.flow.stages.get(stage), prediction.label(stage)
    if stage.kind == "activity" and isinstance(call := stage.settings, Call) and call.target not in ("", stage.name):
        label = f"runs {call.target}"
    partitions = placed.partitions if placed else 0
    return DrawnStage(stage.name, label, partitions, heaviest.costs.get(stage, ""), stage in heaviest.costliest)


def _link(prediction: Prediction, link: Link, is_heavy: bool) -> DrawnLink:
    steps, layout = tuple(_trigger(link)), ""
    if flow := prediction.flow.links.get(link):
        steps = tuple(_partitioner(prediction, flow))
        steps += tuple(_sorts(prediction, flow, key_names(flow.moved.partitioning.keys) if steps else ""))
        layout = str(flow.received.partitioning) + (f", {flow.received.order}" if flow.received.order.keys else "")
    source, target = (name if name in prediction.job.stage_named else "" for name in (link.source, link.target))
    kind = link.kind if link.trigger.follows_success else "failure"
    return DrawnLink(link.name, source, target, kind, steps, layout, is_heavy)


def _trigger(link: Link) -> Iterator[LinkStep]:
    if link.trigger.kind == "custom":
        yield LinkStep("if", shorten(link.constraint, _LONGEST_TRIGGER, placeholder="…"))
    elif words := str(link.trigger):
        yield LinkStep(words)


def _partitioner(prediction: Prediction, flow: LinkFlow) -> Iterator[LinkStep]:
    """Nothing where the rows stay in their partitions, or where Auto deals out those of a sequential stage."""
    link, partitioning = flow.link, flow.moved.partitioning
    method, keys = str(partitioning).partition("(")[0], _keys(key_names(partitioning.keys))
    if flow.exchange == "collect":
        yield LinkStep("sort merge" if link.partitioning.method == "sortmerge" else "collect")
    elif partitioning.is_parallel:
        if inserted := _inserted(prediction, link, "partitioner", flow.inserted_partitioner):
            yield LinkStep(inserted + method, keys, is_inserted=True)
        elif flow.exchange != "none" and not is_auto(link):
            yield LinkStep(method, keys)
        elif flow.exchange != "none" and flow.inserted_partitioner == "no" and partitioning.method != "roundrobin":
            yield LinkStep(f"+{method}", keys, is_inserted=True)


def _sorts(prediction: Prediction, flow: LinkFlow, named: str) -> Iterator[LinkStep]:
    """The keys that the partitioner has just `named` are not repeated."""
    link, target = flow.link, prediction.target(flow.link)
    if link.sort:
        keys = key_names(link.sort.keys)
        yield LinkStep("sort", "" if keys == named else _keys(keys))
    # A score prints an order check as an inserted sort.
    inserted = _inserted(prediction, link, "sort", flow.inserted_sort) if flow.inserted_check == "no" else ""
    if inserted and target:
        keys = key_names(prediction.flow.needs[target].keys)
        yield LinkStep(f"{inserted}sort", "" if keys == named else _keys(keys), is_inserted=True)


def _inserted(prediction: Prediction, link: Link, kind: AdditionKind, predicted: Certainty) -> str:
    """'+', 'may +', or nothing. A log's score outranks the prediction."""
    shown = prediction.logged(link, kind)
    return {"will": "+", "may": "may +", "no": ""}[predicted if shown == "may" else shown]


def _keys(names: str) -> str:
    """Whole names only."""
    first, comma, _ = names.partition(", ")
    if len(names) <= _LONGEST_KEYS:
        return names
    return f"{first}, …" if comma and len(first) <= _LONGEST_KEYS else "…"
