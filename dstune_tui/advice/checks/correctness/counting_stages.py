"""Head, Tail, Column Generator and odd or even rows, all of which count the rows of each partition apart."""

import re
from typing import Any

from dstune_tui.advice.common.partial_results import is_finished_later, sequential_steps
from dstune_tui.advice.common.phrases import place_name
from dstune_tui.advice.registry import PASSED, Limits, Verdict, each_stage, hit
from dstune_tui.engine.contents.sources import generator_cycle
from dstune_tui.engine.flow.proofs import is_in_one_partition, is_round_robin_of_one_stream, ranking_of
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.columns import key_names
from dstune_tui.model.job import Stage
from dstune_tui.model.stage_settings import GeneratedColumns, RowCountSettings
from dstune_tui.support.regex import regex

_ODD_OR_EVEN = regex(r"\bmod[\s(]+@inrownum[\s)]*,\s*2\s*\)", re.IGNORECASE)


@each_stage("per-partition-state", "head", "tail")
def first_rows_of_each_partition(prediction: Prediction, stage: Stage, limits: Limits) -> Verdict:
    own = stage.settings
    if not isinstance(own, RowCountSettings) or not own.rows or not stage.inputs:
        return None
    link = stage.inputs[0]
    layout = prediction.flow.links[link].received
    ranking, partitioned_on = ranking_of(prediction, link), layout.partitioning.set_on
    # The first rows of one stream are as well defined as those of a sort.
    is_from_one_stream = (
        partitioned_on is not None
        and prediction.flow.links[partitioned_on].exchange == "partition"
        and layout.order.open
    )
    rows = prediction.values.resolve(own.rows)
    if is_in_one_partition(prediction, link) or not (ranking or is_from_one_stream or rows == "1"):
        return PASSED
    if prediction.sizing.rows(link).exceeds(1) is False or is_finished_later(prediction, stage, stage.outputs):
        return PASSED
    values: dict[str, Any] = {"latent": layout.partitioning.partitions == 1, "rows": rows}
    values["sequential"] = sequential_steps(prediction, stage)
    if not ranking:
        return hit("one-row" if rows == "1" else "first-rows", **values)
    sort = layout.order.set_on or (layout.order.lost and layout.order.lost.set_on)
    return hit("top-rows", sort=place_name(sort) if sort else "the query", keys=key_names(ranking), **values)


@each_stage("per-partition-state", "column_generator")
def generated_in_each_partition(prediction: Prediction, stage: Stage, limits: Limits) -> Verdict:
    if not isinstance(stage.settings, GeneratedColumns) or not stage.inputs or not stage.outputs:
        return None
    cycles = {c.name: generator_cycle(c) for c in stage.outputs[0].columns if c.name in stage.settings.names}
    # With a limit, the numbers are meant to repeat.
    counters = [name for name, cycle in cycles.items() if cycle.get("incr") == ["1"] and "limit" not in cycle]
    link = stage.inputs[0]
    if not counters or is_in_one_partition(prediction, link) or prediction.sizing.rows(link).exceeds(1) is False:
        return PASSED
    latent = prediction.flow.stages[stage].partitions == 1
    return hit("generated", latent=latent, what=counters, sequential=sequential_steps(prediction, stage))


@each_stage("per-partition-state", "transformer")
def odd_and_even_rows(prediction: Prediction, stage: Stage, limits: Limits) -> Verdict:
    """Every nth row of each partition is a fair sample, but the odd rows of one stream are particular rows."""
    odd_or_even = [link for link in stage.outputs if _ODD_OR_EVEN.search(link.constraint)]
    if not odd_or_even or len(stage.outputs) < 2 or not is_round_robin_of_one_stream(prediction, stage.inputs[0]):
        return None
    latent = prediction.flow.stages[stage].partitions == 1
    return hit("odd-or-even", latent=latent, links=odd_or_even, sequential=sequential_steps(prediction, stage))
