"""Hash keys with too few values to fill the partitions."""

import re
from typing import Any

from dstune_tui.advice.common.phrases import place_name, steps_after_auto
from dstune_tui.advice.registry import PASSED, Limits, Unchecked, Verdict, each_stage, hit
from dstune_tui.engine.expressions.row_state import row_state
from dstune_tui.engine.flow.layout import ActualPartitioning
from dstune_tui.engine.flow.proofs import is_dummy_key, is_unique, source_behind
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.columns import Column, Key, key_names
from dstune_tui.model.facts import Ask, link_subject, link_subjects
from dstune_tui.model.job import Link, Stage
from dstune_tui.model.stage_settings import AggregatorSettings, JoinSettings
from dstune_tui.support.regex import regex

_FLAG_NAME = regex(r"(?:^|_)(?:flag|flg|ind|yn|gender|sex)$|^(?:is|has|flag|flg)_", re.IGNORECASE)


@each_stage("low-cardinality-key")
def low_cardinality_key(prediction: Prediction, stage: Stage, limits: Limits) -> Verdict:
    verdict: Verdict = None
    for link in stage.inputs:
        partitioning = prediction.flow.links[link].moved.partitioning
        if partitioning.set_on is link and partitioning.method in ("hash", "modulus") and partitioning.partitions > 1:
            verdict = _few_values(prediction, stage, link, partitioning, limits)
            # The inputs of one stage share their key, so one finding serves.
            if verdict != PASSED:
                break
    return verdict


def _few_values(
    prediction: Prediction, stage: Stage, link: Link, partitioning: ActualPartitioning, limits: Limits
) -> Verdict:
    contents = prediction.contents.sent(link)
    varying = [key.name for key in partitioning.keys if key.name not in contents.constants]
    values: dict[str, Any] = {"at": link, "keys": key_names(partitioning.keys), "partitions": partitioning.partitions}
    values["how"] = "will be hashed by Auto" if partitioning.by_engine else "is partitioned"
    if not varying:
        if is_small(prediction, link, limits) or link.kind == "reference":
            return PASSED
        gathers_rows = prediction.lineage.is_opaque(stage) or row_state(stage).depends_on_order
        if gathers_rows and not partitioning.by_engine:
            return hit("constant-on-purpose", **values)
        remedy = _remedy(prediction, stage, link, is_constant=True)
        return hit("constant", remedy=remedy, minor=_counts_one_stream(prediction, stage, link), **values)
    ask, count = distinct_values(prediction, link)
    column = prediction.lineage.columns(link).get(varying[0])
    if count is None and len(varying) > 1:
        return PASSED
    if count is None and column is None:
        return Unchecked(f"{link.name} does not declare its partitioning key")
    if count is None and column and not has_few_values(column, limits):
        return PASSED
    # With one row for each value there is nothing to spread; with a log, skewed-partitions has the real counts.
    is_measured = prediction.measured is not None and link in prediction.measured.partition_rows
    if contents.is_unique_on(varying) or is_measured or is_small(prediction, link, limits):
        return PASSED
    values["remedy"] = _remedy(prediction, stage, link, is_constant=False)
    wanted = int(partitioning.partitions * limits["values_per_partition"])
    if count is None and column:
        if is_dummy_key(prediction, link, (Key(column.name),)):
            return PASSED
        return hit(ask=ask, type=column.type_text, wanted=wanted, **values)
    if count is None or count >= wanted:
        return PASSED
    working = [
        f"{partitioning.partitions:,} partitions × {limits['values_per_partition']:g} = {wanted:,} values wanted"
    ]
    return hit("idle" if count < partitioning.partitions else "uneven", working=working, count=count, **values)


def _counts_one_stream(prediction: Prediction, stage: Stage, link: Link) -> bool:
    """One partition counts rows faster than one reader supplies them, if it need not sort them."""
    settings, source = stage.settings, source_behind(prediction, link)
    if not isinstance(settings, AggregatorSettings) or settings.method != "hash" or link.sort or source is None:
        return False
    constants = prediction.contents.sent(link).constants
    only_counts = all(each.function == "count" or each.input in constants for each in settings.aggregates)
    is_one_group = all(key.name in constants for key in stage.keys)
    return only_counts and is_one_group and not prediction.flow.links[source].sent.partitioning.is_parallel


def _remedy(prediction: Prediction, stage: Stage, link: Link, *, is_constant: bool) -> str:
    hashed = {key.name for key in prediction.flow.links[link].moved.partitioning.keys}
    known = {*hashed, *prediction.contents.sent(link).constants}
    if more := [key.name for key in prediction.flow.needs[stage].keys if key.name not in known]:
        edit = f"hash on {', '.join(more)} instead" if is_constant else f"add {', '.join(more)} to the keys"
        return f"{place_name(link)} › Partitioning: {edit}, on every input.{steps_after_auto(prediction, link)}"
    if stage.kind == "aggregator":
        last = "sequentially" if is_constant else "by key"
        return (
            "Aggregate in two steps: first with Method Hash and the input on Round robin, then the partial "
            f"results {last}. The second step sums the sums and the counts; a mean is then a sum over a count. "
            "It takes the minimum of the minimums, and the maximum of the maximums."
        )
    if isinstance(stage.settings, JoinSettings) and stage.settings.type != "full" and len(stage.inputs) == 2:
        return _lookup_remedy(prediction, stage, stage.settings)
    if is_constant and stage.keys:
        return (
            f"If {stage.name} has to see every row, {stage.name} › Stage › Advanced: set Execution mode to Sequential, "
            "so that the stages after it are parallel again."
        )
    edit = "choose Auto" if is_constant else "add a column with many values"
    return f"{place_name(link)} › Partitioning: {edit}, if no later stage needs equal keys together."


def _lookup_remedy(prediction: Prediction, stage: Stage, settings: JoinSettings) -> str:
    choices = {"inner": stage.inputs[::-1], "left": stage.inputs[1:]}.get(settings.type, stage.inputs[:1])
    small = next((link for link in choices if prediction.contents.sent(link).is_tiny), None)
    reference = small or choices[0]
    start = "Replace" if small else f"If {reference.name} fits in memory, replace"
    failure = "Drop" if settings.type == "inner" else "Continue"
    several = "" if is_unique(prediction, reference, stage.keys) else ", and have that link return multiple rows"
    settings_to_change = f"Set Lookup Failure to {failure}{several}."
    return f"{start} {stage.name} with a Lookup that has {reference.name} as its Entire reference. {settings_to_change}"


def distinct_values(prediction: Prediction, link: Link) -> tuple[Ask, int | None]:
    """How to ask for the number of values of the link's partitioning key, and the answer so far."""
    names = [key.name for key in prediction.flow.links[link].moved.partitioning.keys]
    own = {key.name for key in prediction.job.stage_named[link.target].keys}
    # Under the link's own name the fact counts the stage's groups, which may have more keys.
    is_plain = not own or own == set(names)
    subjects = link_subjects(link) if is_plain else (f"{link_subject(link)}.{'+'.join(names)}",)
    return Ask("distinct_keys", subjects[0]), prediction.facts.about(prediction.job.name, "distinct_keys", *subjects)


def has_few_values(column: Column, limits: Limits) -> bool:
    if column.type.endswith("Char") and 0 < column.length <= limits["short_code"]:
        return True
    is_digit = column.type == "Decimal" and column.length == 1
    return is_digit or column.type in ("Bit", "TinyInt") or _FLAG_NAME.search(column.name) is not None


def is_small(prediction: Prediction, link: Link, limits: Limits) -> bool:
    return prediction.sizing.rows(link).exceeds(limits["few_rows"]) is False
