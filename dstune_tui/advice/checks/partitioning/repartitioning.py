"""Rows that are repartitioned though they already suit."""

import re
from typing import Any

from dstune_tui.advice.checks.partitioning.hash_keys import distinct_values, has_few_values
from dstune_tui.advice.common.phrases import partitioning_origin
from dstune_tui.advice.registry import PASSED, Limits, Unchecked, Verdict, each_input, hit
from dstune_tui.engine.columns.dependence import MAX_STEPS
from dstune_tui.engine.expressions.row_state import row_state
from dstune_tui.engine.flow.downstream import follow
from dstune_tui.engine.flow.layout import ActualPartitioning
from dstune_tui.engine.flow.needs import KEYED_KINDS
from dstune_tui.engine.flow.proofs import has_constant_keys
from dstune_tui.engine.prediction import Prediction
from dstune_tui.engine.score.rows import is_one_for_one
from dstune_tui.model.columns import key_names
from dstune_tui.model.job import Link, Stage
from dstune_tui.model.stage_settings import JoinSettings
from dstune_tui.support.regex import regex
from dstune_tui.support.text import listed

_UNKEYED = ("roundrobin", "random")
_EITHER_SIDE = regex(
    r"nulltovalue\([\w.]+,[\w.]+\)|ifisnull\(([\w.]+)\)then[\w.]+else\1|ifisnotnull\(([\w.]+)\)then\2else[\w.]+"
)


@each_input("needless-repartition")
def needless_repartition(prediction: Prediction, stage: Stage, link: Link, limits: Limits) -> Verdict:
    method = link.partitioning.method
    if method not in ("hash", "modulus", *_UNKEYED) or (flow := prediction.flow.links[link]).exchange != "repartition":
        return None
    had, gets = flow.sent.partitioning, flow.moved.partitioning
    # After a hash on a constant, every row is in one partition, and the repartition is what spreads them.
    if had.set_on and has_constant_keys(
        prediction, had.set_on, prediction.flow.links[had.set_on].moved.partitioning.keys
    ):
        return PASSED
    # A data set's stored partitioning is for dataset-resorted.
    if had.stored_by or had.partitions != gets.partitions:
        return PASSED
    if gets.is_keyed and _has_no_known_key(had):
        return PASSED
    if gets.is_keyed and had.method == "unknown" and (join := _after_full_join(prediction, link, gets)):
        return join
    if "unknown" in (had.method, gets.method) or not had.certain:
        return Unchecked(f"the design does not show how the rows reach {link.name}")
    if not gets.certain:
        return Unchecked(f"{stage.name} is constrained to a pool, which may have other nodes")
    values: dict[str, Any] = {"method": link.partitioning, "partitioning": partitioning_origin(had, link)}
    if method in _UNKEYED:
        return _needless_round_robin(prediction, stage, link, had, values)
    if not had.is_keyed_within(gets.keys) or _splits_cases(had, gets):
        return PASSED
    is_same = had.matches(gets) and _types(prediction, had.set_on) == _types(prediction, link) and had.keys == gets.keys
    # Rows that will meet another input must be partitioned exactly as it is, which only a designed method guarantees.
    reliance = _who_relies(prediction, link) if had.by_engine or not is_same else []
    if any(end is link or not _is_stored(prediction, end) for end in reliance):
        return PASSED
    if not is_same and _may_be_uneven(prediction, had, limits):
        return hit("rebalances", why="they may be uneven", **values)
    if not is_same and (thinner := _thinned_by(prediction, link, had)):
        return hit("rebalances", why=f"{thinner} may have left them uneven", **values)
    keys = key_names(flow.sent.order.keys)
    loss = "hides from the engine" if is_same else "destroys"
    values["order"] = f" It also {loss} their order on {keys}." if keys else ""
    stored = listed(end.target for end in reliance)
    values["caution"] = f" First see that no job reads {stored} with Same and relies on these keys." if stored else ""
    origin = prediction.target(had.set_on) if had.set_on else None
    # Only a stage that needs its keys together binds Auto to them.
    is_sure = not had.by_engine or (origin is not None and origin.kind in KEYED_KINDS)
    return hit("default" if is_sure else "predicted", **values)


def _after_full_join(prediction: Prediction, link: Link, gets: ActualPartitioning) -> Verdict:
    """A full outer join keeps each row in its key's partition, but outputs the two sides' keys as separate columns."""
    names, later = [{key.name} for key in gets.keys], link
    join = prediction.source(link)
    while join and len(join.inputs) == 1 and prediction.flow.links[join.inputs[0]].exchange == "none":
        names = [_key_sources(prediction, later, each) for each in names]
        later, join = join.inputs[0], prediction.source(join.inputs[0])
        if not all(names):
            return None
    if join is None or not isinstance(join.settings, JoinSettings) or join.settings.type != "full":
        return None
    had = prediction.flow.links[join.inputs[0]].received.partitioning
    columns = prediction.lineage.columns(later)
    spelt = [{(columns[n].derivation if n in columns else "").rpartition(".")[2] or n for n in each} for each in names]
    keys = [{name.removeprefix("leftRec_").removeprefix("rightRec_") for name in each} for each in spelt]
    if not had.certain or had.method != gets.method or keys != [{key.name} for key in had.keys]:
        return None
    is_whole = all(len(each) == 2 for each in names)
    reliance = _who_relies(prediction, link)
    if any(not _is_stored(prediction, end) for end in reliance) or not (
        is_whole or _has_no_keyed_stage(prediction, link)
    ):
        return None
    partitioning = partitioning_origin(had, link)
    return hit("full-join" if is_whole else "one-side", method=link.partitioning, join=join, partitioning=partitioning)


def _key_sources(prediction: Prediction, link: Link, names: set[str]) -> set[str]:
    """The input's columns of which these are copies, or between which they choose; empty if one is anything else."""
    sources = set()
    for name in names:
        derivation, column = prediction.lineage.derivation(link, name), prediction.lineage.columns(link).get(name)
        text = re.sub(r"\s", "", column.derivation.lower()) if column else ""
        if derivation.kind != "copy" and not _EITHER_SIDE.fullmatch(text):
            return set()
        sources |= {source for _, source in derivation.inputs}
    return sources


def _has_no_keyed_stage(prediction: Prediction, start: Link) -> bool:
    def judge(stage: Stage, link: Link) -> bool | None:
        return (
            bool(prediction.flow.needs[stage].keys or (link.write and stage.kind == "database"))
            or row_state(stage).depends_on_order
            or None
        )

    return not follow(prediction, (start,), judge)


def _has_no_known_key(partitioning: ActualPartitioning) -> bool:
    """Round robin or random, or as a parallel read left them. Partitioning such rows on a key repeats nothing."""
    return partitioning.method in (*_UNKEYED, "mixed") or (
        partitioning.method == "unknown" and partitioning.known == "no"
    )


def _needless_round_robin(
    prediction: Prediction, stage: Stage, link: Link, had: ActualPartitioning, values: dict[str, Any]
) -> Verdict:
    # Ahead of a keyed stage it is an error, and split-groups says so.
    if prediction.flow.needs[stage].keys or not (had.is_keyed or had.method in _UNKEYED):
        return PASSED
    if had.is_keyed:
        return hit("rebalances", why="they may be uneven", **values)
    if thinner := _thinned_by(prediction, link, had):
        return hit("rebalances", why=f"{thinner} may have left them uneven", **values)
    return hit(order="", caution="", **values)


def _thinned_by(prediction: Prediction, link: Link, had: ActualPartitioning) -> str:
    """The last stage since the rows were partitioned that may have dropped or added some; empty if none did."""
    for _ in range(MAX_STEPS):
        source = prediction.source(link)
        if source is None or not source.inputs:
            break
        # A stage with keys leaves some rows of every key, so a hash stays about as even as it was.
        keeps_keys = had.is_keyed and source.kind in KEYED_KINDS
        if not keeps_keys and (len(source.inputs) != 1 or not is_one_for_one(source, link)):
            break
        link = source.inputs[0]
        if link is had.set_on:
            return ""
    return link.source


def _splits_cases(had: ActualPartitioning, gets: ActualPartitioning) -> bool:
    any_case = {key.name for key in gets.keys if key.ignore_case}
    return any(key.name in any_case and not key.ignore_case for key in had.keys)


def _types(prediction: Prediction, link: Link | None) -> list[str]:
    """Of the keys that the link is partitioned on: a value may hash differently once it is converted."""
    if link is None:
        return []
    columns = prediction.lineage.columns(link)
    return [
        columns[key.name].type_text
        for key in prediction.flow.links[link].moved.partitioning.keys
        if key.name in columns
    ]


def _is_stored(prediction: Prediction, link: Link) -> bool:
    stage = prediction.target(link)
    return stage is not None and stage.kind in ("data_set", "file_set", "lookup_file_set")


def _who_relies(prediction: Prediction, start: Link) -> list[Link]:
    """The links at whose ends a stage, or a later job, may rely on exactly the partitioning that this link sets."""

    def judge(stage: Stage, link: Link) -> bool | None:
        flow = prediction.flow.links[link]
        # A later repartition that is needless too may be changed to Same, on the advice of the same report.
        may_go = flow.exchange == "repartition" and flow.sent.partitioning.is_keyed_within(flow.moved.partitioning.keys)
        if link is not start and flow.exchange != "none" and not may_go:
            return False
        others = [prediction.flow.links[other].received.partitioning for other in stage.inputs if other is not link]
        leaves = prediction.lineage.is_opaque(stage) or _is_stored(prediction, link)
        return leaves or any(other.method != "entire" for other in others) or None

    return [link for link, answer in follow(prediction, (start,), judge) if answer]


def _may_be_uneven(prediction: Prediction, partitioning: ActualPartitioning, limits: Limits) -> bool:
    link = partitioning.set_on
    if link is None:
        return True
    if prediction.measured and sum(counts := prediction.measured.partition_rows.get(link, ())):
        return max(counts) * len(counts) / sum(counts) > limits["skew"]
    known = distinct_values(prediction, link)[1]
    if known is not None:
        return known < partitioning.partitions * limits["values_per_partition"]
    columns = [
        prediction.lineage.columns(link).get(key.name) for key in prediction.flow.links[link].moved.partitioning.keys
    ]
    return all(column and has_few_values(column, limits) for column in columns)
