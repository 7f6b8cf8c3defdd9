"""The path through a job that carries most work, or through a sequence that takes longest."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from dstune_tui.batch.network import end_times
from dstune_tui.engine.prediction import Prediction
from dstune_tui.engine.score.work import WorkItem, total_of
from dstune_tui.model.job import Link, Stage
from dstune_tui.support.text import byte_size, duration

# A stage is called costliest if it has this share of the largest cost, and only a few do.
_NEARLY_AS_COSTLY = 0.8
_MOST_COSTLIEST = 3
PARTLY_COUNTED = ", on links with row counts"


class HeaviestPath(Struct, frozen=True):
    # From its source on. Empty if nothing is known to cost anything.
    links: tuple[Link, ...] = ()
    # What it is, and by which measure.
    words: str = ""
    costliest: frozenset[Stage] = frozenset()
    # Bytes of work or measured time, in words, for the stages where either is known.
    costs: Mapping[Stage, str] = {}
    # It rests on row counts.
    is_counted: bool = False


def heaviest_path(prediction: Prediction) -> HeaviestPath:
    return _by_work(prediction) if prediction.is_parallel else _by_time(prediction)


def _by_work(prediction: Prediction) -> HeaviestPath:
    """By bytes if the rows of the main stream's source are known. Otherwise by bytes a row: the two are never added.

    A wide reference usually has few rows, so without counts the path keeps to the streams.
    """
    items = [item for item in prediction.work.items if item.measure != "memory"]

    def weighed(weight: Callable[[WorkItem], int]) -> tuple[dict[Link, float], dict[Stage, float]]:
        links: dict[Link, float] = {}
        stages: dict[Stage, float] = {}
        for item in items:
            links[item.link] = links.get(item.link, 0) + weight(item)
            stages[item.stage] = stages.get(item.stage, 0) + weight(item)
        return links, stages

    def row_bytes(item: WorkItem) -> int:
        is_sure = item.certainty == "will" and item.measure != "spilled"
        return prediction.sizing.volume(item.link).row_bytes or 0 if is_sure else 0

    links, stages = weighed(row_bytes)
    path = _longest(prediction, links, lambda link: link.kind == "stream")
    on_stream = [item for link in path for item in prediction.work.at(link) if item.measure != "memory"] or items
    costs = _byte_costs(prediction)
    if on_stream and _is_counted(on_stream[0]):
        links, stages = weighed(lambda item: item.amount.high or 0 if _is_counted(item) else 0)
        path = _longest(prediction, links, lambda link: True)
        total = total_of(item for item in items if item.link in path and _is_counted(item))
        words = f"heaviest path: {total.counted.text(byte_size)} of work (predicted)"
        words += "" if all(map(_is_counted, items)) else PARTLY_COUNTED
        return HeaviestPath(path, words if path else "", _costliest(stages), costs, is_counted=True)
    on_path = {name for link in path for name in (link.source, link.target)}
    costliest = _costliest({stage: weight for stage, weight in stages.items() if stage.name in on_path})
    return HeaviestPath(path, "heaviest path, by declared row width (rows not known)" if path else "", costliest, costs)


def _is_counted(item: WorkItem) -> bool:
    return not item.per_row_of and item.amount.high is not None


def _byte_costs(prediction: Prediction) -> dict[Stage, str]:
    costs = {}
    for stage in prediction.order:
        amount = prediction.work.bytes_at(stage).amount
        if amount.high:
            costs[stage] = ("" if amount.is_exact else "≤") + byte_size(amount.high)
    return costs


def _by_time(prediction: Prediction) -> HeaviestPath:
    job, timeline = prediction.job, prediction.scenario.project.sequence.timeline
    if timeline is None:
        return HeaviestPath()
    ends = end_times(timeline.steps)
    spans = {stage: timeline.activities.get((job.name, stage.name)) for stage in job.stages}
    seconds = {stage: ends[span[1]] - ends[span[0]] for stage, span in spans.items() if span}
    path = _longest(prediction, {}, lambda link: link.trigger.follows_success, seconds)
    costs = {stage: duration(time) for stage, time in seconds.items() if time}
    return HeaviestPath(path, "longest path, by measured time" if path else "", _costliest(seconds), costs)


def _longest(
    prediction: Prediction,
    links: Mapping[Link, float],
    may_follow: Callable[[Link], bool],
    stages: Mapping[Stage, float] | None = None,
) -> tuple[Link, ...]:
    """The path with the largest sum of weights; of equal ones, that with most links. It closes no loop."""
    best: dict[str, tuple[float, int, Link | None]] = {}
    for stage in prediction.graph.order:
        ways: list[tuple[float, int, Link | None]] = [
            (best[link.source][0] + links.get(link, 0), best[link.source][1] + 1, link)
            for link in stage.inputs
            if link.source in best and may_follow(link)
        ]
        weight, length, last = max(ways, key=lambda way: way[:2], default=(0, 0, None))
        best[stage.name] = weight + (stages or {}).get(stage, 0), length, last
    positions = prediction.graph.positions

    def leads_on(link: Link) -> bool:
        is_forward = positions.get(link.target, -1) > positions[link.source]
        return is_forward and link.kind != "reject" and link.trigger.follows_success

    # A path runs to a target, so a branch that only feeds a reference is not one.
    ends = [best[stage.name] for stage in prediction.graph.order if not any(map(leads_on, stage.outputs))]
    weight, _, last = max(ends, key=lambda way: way[:2], default=(0, 0, None))
    path = []
    while last and weight:
        path.append(last)
        last = best[last.source][2]
    return tuple(reversed(path))


def _costliest(weights: Mapping[Stage, float]) -> frozenset[Stage]:
    """Empty where no stage stands out from the others."""
    costing = [weight for weight in weights.values() if weight]
    floor = max(costing, default=0) * _NEARLY_AS_COSTLY
    found = frozenset(stage for stage, weight in weights.items() if weight and weight >= floor)
    return found if len(found) <= min(_MOST_COSTLIEST, len(costing) / 2) else frozenset()
