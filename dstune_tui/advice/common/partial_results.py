"""What each partition works out on its own: whether a later stage finishes it, and how to do it in one process."""

from dstune_tui.engine.expressions.parsing import expressions_of
from dstune_tui.engine.expressions.row_state import row_state
from dstune_tui.engine.flow.downstream import follow
from dstune_tui.engine.flow.proofs import is_dummy_key, ranking_of
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.columns import key_names
from dstune_tui.model.job import Link, Stage
from dstune_tui.model.stage_settings import AggregatorSettings
from dstune_tui.support.regex import regex

_SKIPS_ROWS = regex(r"rownum[\s)]*(?:>|<>|!=|ne\b|g[te]\b)|\bnot[\s(]*@")


def sequential_steps(prediction: Prediction, stage: Stage) -> str:
    """One process sees every row, but gets them in their order only if that is kept on the way."""
    link = stage.inputs[0]
    order, ranking = prediction.flow.links[link].sent.order, ranking_of(prediction, link)
    start = f"{stage.name} › Stage › Advanced: set Execution mode to Sequential"
    if not prediction.flow.links[link].sent.partitioning.is_parallel:
        return f"{start}."
    if ranking and order.starts_with(ranking) and not link.sort:
        return f"{start}, and collect {link.name} with Sort Merge on {key_names(ranking)}."
    if ranking:
        return f"{start}, and sort {link.name} on {key_names(ranking)}."
    return f"{start}. If the order of the source matters, do the same on every stage back to it."


def has_only_constants(prediction: Prediction, link: Link) -> bool:
    return all(column.name in prediction.contents.sent(link).constants for column in link.columns)


def is_finished_later(prediction: Prediction, stage: Stage, links: tuple[Link, ...]) -> bool:
    """Whether each partition's few rows are only looked at, or a later stage picks from them or totals them."""
    text = " ".join(expressions_of(stage)).lower()
    if _SKIPS_ROWS.search(text):
        return False
    # In a job that writes nothing, what a Transformer sends to a Peek is the result.
    peek_counts = stage.kind == "transformer" and not any(link.write for link in prediction.flow.links)

    def judge(later: Stage, link: Link) -> bool | None:
        if isinstance(later.settings, AggregatorSettings):
            picks = {each.function for each in later.settings.aggregates} <= {"min", "max"} or "lastrow" in text
        elif later.kind == "remove_duplicates":
            picks = is_dummy_key(prediction, link, later.keys)
        else:
            is_sequential = not prediction.flow.stages[later].is_parallel
            picks = is_sequential and (later.kind in ("head", "tail") or row_state(later).depends_on_order)
        if picks or (link.kind == "reference" and has_only_constants(prediction, link)):
            return False
        is_end = not later.outputs and (peek_counts or prediction.lineage.is_opaque(later))
        return bool(link.write) or is_end or None

    return not any(answer is True for _, answer in follow(prediction, links, judge))
