"""Nulls and decimals that do not come through as they were meant to."""

import re

from dstune_tui.advice.registry import PASSED, Limits, Unchecked, Verdict, each_stage, hit, whole_job
from dstune_tui.engine.columns.nulls import may_be_null
from dstune_tui.engine.expressions.parsing import PLAIN_NAME, names_in
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.access import FileAccess
from dstune_tui.model.job import Link, Stage
from dstune_tui.model.stage_settings import AggregatorSettings, TransformerSettings
from dstune_tui.support.regex import regex
from dstune_tui.support.text import listed

_NULL_TEST = regex(r"\b(?:is(?:not)?null|nullto\w+|handlenull)[\s(]+([\w$#.]+)", re.IGNORECASE)
_THEN = regex(r"\bthen\b", re.IGNORECASE)
# A double holds 15 digits, so sums of whole numbers this short stay exact for any likely number of rows.
_EXACT_DIGITS = 10


@each_stage("null-drops-rows", "transformer")
def null_drops_rows(prediction: Prediction, stage: Stage, limits: Limits) -> Verdict:
    own = stage.settings
    if not isinstance(own, TransformerSettings) or not stage.inputs:
        return None
    legacy = own.legacy_null_handling
    if not (prediction.variables.is_on("APT_TRANSFORM_COMPILE_OLD_NULL_HANDLING") if legacy is None else legacy):
        return None
    link = stage.inputs[0]
    nullable = {f"{link.name}.{column.name}": column.name for column in link.columns if column.nullable}
    if not nullable or any(output.kind == "reject" for output in stage.outputs):
        return PASSED
    texts = [variable.column.derivation for variable in (*own.variables, *own.loop_variables)]
    for output in stage.outputs:
        # A plain copy hands a null on.
        texts += [c.derivation for c in output.columns if not PLAIN_NAME.fullmatch(c.derivation.strip())]
        texts.append(output.constraint)
    tested = {name for text in texts for name in _NULL_TEST.findall(text)}
    used = dict.fromkeys(name for text in texts for name in names_in(text) if name in nullable and name not in tested)
    columns = [nullable[name] for name in used if may_be_null(prediction.job, prediction.lineage, link, nullable[name])]
    unmatched = prediction.contents.sent(link).unmatched
    # Unmatched rows may never take the branch of an If that uses the column.
    on_every_row = {nullable.get(name) for text in texts for name in names_in(_THEN.split(text, 1)[0])}
    if certain := [name for name in columns if name in on_every_row and name in unmatched and unmatched[name].nullable]:
        return hit("unmatched", columns=certain, join=unmatched[certain[0]].origin)
    return hit(columns=columns, input=link) if columns else PASSED


@each_stage("decimal-sum-as-double", "aggregator")
def decimal_sum_as_double(prediction: Prediction, stage: Stage, limits: Limits) -> Verdict:
    own = stage.settings
    sums = [each for each in own.aggregates if each.function == "sum"] if isinstance(own, AggregatorSettings) else []
    if not sums or not stage.inputs:
        return None
    columns = [prediction.lineage.columns(stage.inputs[0]).get(each.input) for each in sums if not each.exact]
    decimals = {c.name: c for c in columns if c and c.type == "Decimal" and (c.scale or c.length > _EXACT_DIGITS)}
    if decimals:
        return hit(columns=[f"{column.name} {column.type_text}" for column in decimals.values()])
    return Unchecked(f"{stage.inputs[0].name} does not declare a column that is summed") if None in columns else PASSED


@whole_job("null-to-file", "sequential_file")
def null_to_file(prediction: Prediction, limits: Limits) -> Verdict:
    """The files of a job tend to share one format, so the job gets one finding."""
    verdict: Verdict = None
    found: list[tuple[Link, list[str]]] = []
    for link in (link for stage in prediction.stages("sequential_file") for link in stage.inputs):
        if not isinstance(link.write, FileAccess):
            continue
        if link.write.schema_file or not (link.columns or link.write.has_null_value):
            verdict = Unchecked(f"the format of {link.target} is in a schema file, or its columns are propagated")
            continue
        verdict = verdict or PASSED
        names = [column.name for column in link.columns if column.nullable and not column.has_null_value]
        names = (
            []
            if link.write.has_null_value
            else [n for n in names if may_be_null(prediction.job, prediction.lineage, link, n)]
        )
        if names:
            found.append((link, names))
    if not found:
        return verdict
    link, names = max(found, key=lambda each: _chance_of_null(prediction, *each))
    others = [other.target for other, _ in found if other is not link]
    unmatched = prediction.contents.sent(link).unmatched
    # A null that an outer join makes is no remote chance.
    if causes := [unmatched[name].origin for name in names if name in unmatched and unmatched[name].nullable]:
        return hit("unmatched", at=link, columns=[name for name in names if name in unmatched], join=causes[0])
    case = "default" if any(_chance_of_null(prediction, link, names)) else "from-file"
    return hit(case, at=link, columns=names, others=f" The same goes for {listed(others)}." if others else "")


def _chance_of_null(prediction: Prediction, link: Link, names: list[str]) -> tuple[bool, bool]:
    """Whether an outer join can leave one of these columns null, and whether a source can supply a null."""
    unmatched = prediction.contents.sent(link).unmatched
    is_supplied = any(may_be_null(prediction.job, prediction.lineage, link, n, trust_formats=True) for n in names)
    is_unmatched = not unmatched.keys().isdisjoint(names)
    return is_unmatched, is_supplied
