"""Logic that depends on a row's position, or on its neighbours, while each partition sees only its own rows."""

import re
from typing import Any

from dstune_tui.advice.common.partial_results import has_only_constants, is_finished_later, sequential_steps
from dstune_tui.advice.common.phrases import order_origin, partitioning_origin, place_name
from dstune_tui.advice.common.unmatched_rows import operands_of, words_of
from dstune_tui.advice.registry import PASSED, Limits, Unchecked, Verdict, each_stage, hit
from dstune_tui.engine.columns.dependence import MAX_STEPS, follows_from
from dstune_tui.engine.columns.onward import copies_of
from dstune_tui.engine.expressions.comparisons import columns_compared, comparisons_in, expressions_in
from dstune_tui.engine.expressions.numbering import numbering_of
from dstune_tui.engine.expressions.parsing import PLAIN_NAME, expressions_of
from dstune_tui.engine.expressions.ranks import counted_within
from dstune_tui.engine.expressions.row_state import Position, Use, first_rows_only, row_state
from dstune_tui.engine.flow.proofs import is_in_one_partition, is_round_robin_of_one_stream, ranking_of
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.columns import Key, key_names
from dstune_tui.model.job import Link, Stage
from dstune_tui.model.stage_settings import SortSettings
from dstune_tui.support.regex import regex

_LAST_ROW_IN_GROUP = regex(r"LastRowInGroup\s*\(([^()]*)\)", re.IGNORECASE)
_TESTS_FOR_CHANGE = regex(r"(?<![<>])=|<>|\b(?:eq|ne|compare\w*|lastrowingroup)\b", re.IGNORECASE)
_FROM_GROUP_START = regex(r"rownum[\s)]*-[\s(]*[a-z]")


@each_stage("per-partition-state", "transformer")
def per_partition_state(prediction: Prediction, stage: Stage, limits: Limits) -> Verdict:
    if not prediction.flow.stages[stage].is_parallel or not stage.inputs:
        return None
    link = stage.inputs[0]
    positions = [each for each in row_state(stage).positions if _matters(prediction, stage, each)]
    if not positions or prediction.sizing.rows(link).exceeds(1) is False or is_in_one_partition(prediction, link):
        return PASSED
    layout = prediction.flow.links[link].received
    partitioning, order = layout.partitioning, layout.order
    values: dict[str, Any] = {"latent": partitioning.partitions == 1, "input": link}
    values |= {"partitioning": partitioning_origin(partitioning, link), "order": order_origin(order)}
    values["sequential"] = sequential_steps(prediction, stage)
    neighbours = _places(positions, "neighbour", "running")
    is_grouped = partitioning.is_keyed and bool(order.keys)
    is_unknown = partitioning.method in ("unknown", "entire") or not partitioning.certain
    is_unknown = not is_grouped and (is_unknown or (partitioning.is_keyed and order.open))
    if neighbours and not is_grouped and not is_unknown:
        return hit("unsorted" if partitioning.is_keyed else "default", what=neighbours, **values)
    if neighbours and is_grouped and (split := _split_key_break(prediction, stage, neighbours)):
        return split
    if running := _places(positions, "running"):
        return hit("running", what=running, **values)
    if neighbours and is_grouped and not _may_notice_groups(prediction, stage):
        return hit("across-groups", what=neighbours, **values)
    # Beside a key break, a row number tells the first row apart, or is counted from the start of the group.
    alone = [each for each in positions if not each.places("neighbour")]
    is_relative = _FROM_GROUP_START.search(" ".join(expressions_of(stage)).lower())
    counting = [each for each in (alone if is_relative else positions) if each.places("number")]
    counting += [each for each in alone if each.places("counter")]
    if is_grouped and not order.by_engine:
        # Within a group the numbers do follow the order, which is all that a later sort needs of them.
        counting = [each for each in counting if _is_written(prediction, each)]
    elif partitioning.is_keyed:
        counting = [each for each in counting if not _only_breaks_ties(prediction, each, partitioning.keys)]
    if counting:
        return hit("counts", what=[*_places(counting, "number"), *_places(counting, "counter")], **values)
    if tests := _places(alone, "rank"):
        ranking = ranking_of(prediction, link)
        if not neighbours and all(_sends_fixed_row(prediction, each) for each in alone if each.places("rank")):
            return hit("fixed-row", what=tests, **values)
        return hit("top-row" if ranking else "first-row", what=tests, keys=key_names(ranking), **values)
    if neighbours and is_unknown:
        return Unchecked(f"the design does not show how the rows on {link.name} are partitioned and ordered")
    return PASSED


def _places(positions: list[Position], *uses: Use) -> list[str]:
    return list(dict.fromkeys(place for position in positions for place in position.places(*uses)))


def _matters(prediction: Prediction, stage: Stage, position: Position) -> bool:
    column, output = position.column, position.output
    if prediction.contents.sent(output).is_empty:
        return False
    is_ranked = bool(ranking_of(prediction, stage.inputs[0]))
    if position.places("partition"):
        if column is None:
            # The first row of one partition is not the first of all, though any row will do to send constants.
            is_fixed = has_only_constants(prediction, output)
            is_test = bool(position.places("rank", "number")) and not is_fixed
            return is_test and is_ranked and not _is_sorted_before_round_robin(prediction, stage.inputs[0])
        return bool(position.places("number", "counter")) and numbering_of(stage, column.derivation) == "repeats"
    if column is None and (first_rows_only(output.constraint) or 0) > 1 and not is_ranked:
        # That is a limit left from a test, and row-limit reports it.
        return False
    if column is not None and (
        column in prediction.usage.unused(output) or _has_partition_beside(prediction, stage, output)
    ):
        return False
    picks_rows = any(
        each.output is output and not each.column and each.places("rank") for each in row_state(stage).positions
    )
    # What each partition sends may be a partial result, which a later stage finishes.
    return not (picks_rows and is_finished_later(prediction, stage, (output,)))


def _sends_fixed_row(prediction: Prediction, position: Position) -> bool:
    """A header or a default row, which any row can set off."""
    is_first = "".join(position.output.constraint.lower().split()).strip("()") in ("@inrownum=1", "@outrownum=1")
    return position.column is None and is_first and has_only_constants(prediction, position.output)


def _has_partition_beside(prediction: Prediction, stage: Stage, output: Link) -> bool:
    """Whether another column holds the partition number, so that the two tell rows apart together."""
    marked = [each.column for each in row_state(stage).positions if each.output is output and each.column]
    numbers = [column for column in marked if column.derivation.strip().lower() == "@partitionnum"]
    return any(column not in prediction.usage.unused(output) for column in numbers)


def _is_sorted_before_round_robin(prediction: Prediction, link: Link) -> bool:
    """Whether one sorted stream went through round robin, so that partition and row number together give the rank."""
    partitioned_on = prediction.flow.links[link].received.partitioning.set_on
    sort = prediction.flow.links[link].received.order.set_on
    return (
        partitioned_on is not None
        and is_round_robin_of_one_stream(prediction, link)
        and sort is prediction.flow.links[partitioned_on].sent.order.set_on
    )


def _is_written(prediction: Prediction, position: Position) -> bool:
    if position.column is None:
        return True
    places = copies_of(prediction.job, prediction.lineage, position.output, position.column.name)
    return any(link.write or _is_compared(prediction, link, name) for link, name in places)


def _only_breaks_ties(prediction: Prediction, position: Position, hashed: tuple[Key, ...]) -> bool:
    """Whether the number is only a later sort key, after the hashed ones, and so keeps the order within a group."""
    if position.column is None or _is_written(prediction, position):
        return False
    found = []
    for link, name in copies_of(prediction.job, prediction.lineage, position.output, position.column.name):
        stage = prediction.target(link)
        if stage is None or prediction.lineage.is_opaque(stage) or stage.kind in ("lookup", "aggregator"):
            return False
        if any(f"{link.name}.{name}".lower() in words_of(each.tokens) for each in expressions_in(stage)):
            return False
        for keys in (stage.keys, link.sort.keys if link.sort else ()):
            if name in (names := [key.name for key in keys]):
                is_sort = keys is not stage.keys or stage.kind == "sort"
                found.append(is_sort and {key.name for key in hashed} <= set(names[: names.index(name)]))
    return bool(found) and all(found)


def _is_compared(prediction: Prediction, link: Link, name: str) -> bool:
    stage = prediction.target(link)
    return stage is not None and name in columns_compared(stage, link)


def _may_notice_groups(prediction: Prediction, stage: Stage) -> bool:
    """Whether its logic reads a key of its input, or a column made in the job, such as a key change column."""
    link = stage.inputs[0]
    layout = prediction.flow.links[link].received
    logic = [text for text in expressions_of(stage) if not PLAIN_NAME.fullmatch(text.strip())]
    # A change in a later sort key may imply one in the hashed key.
    later_keys = layout.order.keys if any(map(_TESTS_FOR_CHANGE.search, logic)) else ()
    keys = {key.name for key in (*layout.partitioning.keys, *later_keys)}
    names = {name for text in logic for _, name in prediction.lineage.expression(stage, text).inputs}
    names |= {name for derivation in prediction.lineage.variables(stage).values() for _, name in derivation.inputs}
    return bool(layout.partitioning.dropped or names & keys) or not all(_is_as_read(prediction, link, n) for n in names)


def _is_as_read(prediction: Prediction, link: Link, name: str) -> bool:
    for _ in range(MAX_STEPS):
        derivation = prediction.lineage.derivation(link, name)
        if derivation.kind != "copy":
            return derivation.kind == "read"
        link, name = derivation.inputs[0]
    return False


def _tested_for_change(stage: Stage, variables: list[str]) -> list[str]:
    """Some of the previous row's values are only passed on, as the date that ends a history row is."""
    tests = [test for each in expressions_in(stage) for test in comparisons_in(each.tokens) if test.sign in ("=", "<>")]
    words = {word for test in tests for word in operands_of(test)}
    return [name for name in variables if name.lower() in words] or variables


def _split_key_break(prediction: Prediction, stage: Stage, neighbours: list[str]) -> Verdict:
    """Rows are hashed on a sort key that comes after every key whose change the Transformer looks for."""
    link = stage.inputs[0]
    layout = prediction.flow.links[link].received
    partitioning, sorted_on = layout.partitioning, [key.name for key in layout.order.keys]
    texts = [*_tested_for_change(stage, neighbours), *_LAST_ROW_IN_GROUP.findall("\n".join(expressions_of(stage)))]
    watched = {name for text in texts for _, name in prediction.lineage.expression(stage, text).inputs}
    group = sorted_on[: max((at + 1 for at, name in enumerate(sorted_on) if name in watched), default=0)]
    # A rank looks for a change of the last key too, but counts on through it.
    group = counted_within(stage, neighbours, group) or group
    later = [key.name for key in partitioning.keys if key.name in sorted_on[len(group) :]]
    if not group or not later or partitioning.set_on is None or not partitioning.certain or layout.order.by_engine:
        return None
    # A Sort stage's key-change column marks groups of all its keys.
    if isinstance(sort := getattr(layout.order.set_on, "settings", None), SortSettings) and sort.change_column:
        return None
    given = [*group, *prediction.contents.sent(link).constants]
    if follows_from(prediction.job, prediction.lineage, link, later, given) is not False:
        return None
    return hit(
        "split",
        latent=partitioning.partitions == 1,
        what=neighbours,
        group=", ".join(group),
        columns=later,
        input=link,
        partitioning=partitioning_origin(partitioning, link),
        place=place_name(partitioning.set_on),
    )
