"""What makes a job hard to read or to run unattended."""

from dstune_tui.advice.registry import PASSED, Limits, Verdict, each_input, each_stage, hit, whole_job
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.access import FileAccess
from dstune_tui.model.job import Link, Stage
from dstune_tui.model.stage_settings import RowCountSettings
from dstune_tui.support.regex import regex
from dstune_tui.support.text import counted

_DEFAULT_LINK = regex(r"(?:DSLink|Link_)\d+")
# Designer does not pad its counter, so Copy_01 was typed.
_COUNTER = regex(r"0|[1-9]\d*")
_PASTED = regex(r"Copy_(?:\d+_)?of_|CopyOf")
# What Designer adds to a palette's short name: Oracle_Connector_3, Surrogate_Key_Generator_7.
_PALETTE_ENDINGS = ("", "connector", "generator", "enterprise", "stage")


@whole_job("default-names")
def default_names(prediction: Prediction, limits: Limits) -> Verdict:
    canvases = (prediction.scenario.job, *prediction.scenario.job.containers)
    stages = [stage.name for canvas in canvases for stage in canvas.stages if _has_default_name(prediction, stage)]
    links = [link.name for canvas in canvases for link in canvas.links if _DEFAULT_LINK.fullmatch(link.name)]
    if not stages and not links:
        return PASSED if prediction.order else None
    counts = [counted(len(names), noun) for names, noun in ((stages, "stage"), (links, "link")) if names]
    return hit(counts=counts, names=[*stages, *links])


def _has_default_name(prediction: Prediction, stage: Stage) -> bool:
    stem, _, number = stage.name.rpartition("_")
    label, stem = prediction.label(stage).replace(" ", "").lower(), stem.replace("_", "").lower()
    numbered = _COUNTER.fullmatch(number) and stem.startswith(label) and stem[len(label) :] in _PALETTE_ENDINGS
    return bool(numbered or _PASTED.match(stage.name))


@whole_job("disconnected-flows")
def disconnected_flows(prediction: Prediction, limits: Limits) -> Verdict:
    # The design, since a container may well hold separate flows for its several inputs.
    named = prediction.scenario.job.stage_named
    unseen = dict(named)
    flows = []
    while unseen:
        flow = [unseen.pop(next(iter(unseen)))]
        for stage in flow:
            neighbours = (*(link.source for link in stage.inputs), *(link.target for link in stage.outputs))
            flow += [unseen.pop(name) for name in neighbours if name in unseen]
        flows.append(flow)
    if len(flows) < 2:
        return PASSED if flows else None
    # A Surrogate Key Generator stands alone when it creates or deletes its key source, and so does a container's call.
    loose = [
        stage
        for stage in named.values()
        if not stage.inputs and not stage.outputs and stage.kind not in ("surrogate_key", "container")
    ]
    starts = [next((stage for stage in flow if not stage.inputs), flow[0]) for flow in flows]
    left_out = set(loose)
    starts = [stage for stage in starts if stage not in left_out]
    hits = [hit(count=len(starts), starts=starts)] if len(starts) > 1 else []
    return hits + [hit("unlinked", at=stage) for stage in loose]


@each_stage("debug-stage")
def debug_stage(prediction: Prediction, stage: Stage, limits: Limits) -> Verdict:
    if stage.kind not in ("peek", "head", "tail", "sample", "row_generator"):
        return None if stage.inputs else PASSED
    if stage.kind == "peek":
        return hit()
    rows = prediction.values.number(stage.settings.rows) if isinstance(stage.settings, RowCountSettings) else None
    if stage.kind == "row_generator":
        # One row is how a job starts a loop or a single statement.
        return PASSED if rows == 1 else hit("generator")
    ranks = stage.kind != "sample" and any(prediction.flow.links[link].received.order.keys for link in stage.inputs)
    return PASSED if ranks else hit("cut", type=prediction.label(stage))


@each_stage("silent-rejects", "sequential_file")
def silent_rejects(prediction: Prediction, stage: Stage, limits: Limits) -> Verdict:
    accesses = (*(link.read for link in stage.outputs), *(link.write for link in stage.inputs))
    # Continue is the default, and a reject link shows that it was changed.
    modes = ("continue",) if any(link.kind == "reject" for link in stage.outputs) else ("continue", "")
    if not any(isinstance(access, FileAccess) and access.rejects in modes for access in accesses):
        return PASSED
    return hit("write" if stage.inputs else "default")


@each_input("lookup-aborts", "lookup")
def lookup_aborts(prediction: Prediction, stage: Stage, link: Link, limits: Limits) -> Verdict:
    if (rules := link.lookup) is None:
        return None
    if rules.on_failure == "fail":
        return hit()
    return hit("condition") if rules.condition and rules.on_condition_not_met == "fail" else PASSED


@whole_job("no-description")
def no_description(prediction: Prediction, limits: Limits) -> Verdict:
    design = prediction.scenario.job
    if not design.stages:
        return None
    return PASSED if design.description.strip() or design.annotations else hit()
