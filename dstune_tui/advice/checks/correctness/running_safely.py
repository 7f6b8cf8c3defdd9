"""Jobs that can hang, answer the wrong request, or leave data files behind."""

import re

from dstune_tui.advice.registry import PASSED, Limits, Verdict, each_stage, hit, whole_job
from dstune_tui.engine.columns.dependence import MAX_STEPS
from dstune_tui.engine.prediction import Prediction
from dstune_tui.engine.score.buffers import buffering_mode, links_closing_forks
from dstune_tui.model.access import FileAccess
from dstune_tui.model.job import Link, Stage
from dstune_tui.model.stage_settings import AggregatorSettings, FunnelSettings
from dstune_tui.support.regex import regex

_POLICY = "APT_BUFFERING_POLICY"
_COMMANDS = regex(r"[;&|\n]")
_REMOVES = regex(r"(?:^|[\s/\\\"'`(])(?:rm|del|erase|unlink)\s|\s-delete\b", re.IGNORECASE)
# By its name, or as the verb after a variable that holds its path.
_ORCHADMIN = regex(r"orchadmin|[$#]\{?[\w.]*orch\w*[}#]?\s+(?:rm|del)\s", re.IGNORECASE)
_DESCRIPTOR = regex(r"\.[df]s$", re.IGNORECASE)


@whole_job("unbuffered-fork-join")
def unbuffered_fork_join(prediction: Prediction, limits: Limits) -> Verdict:
    unbuffered = {link for link in prediction.flow.links if buffering_mode(link, prediction.rules) == "none"}
    closing = links_closing_forks(prediction.order) if unbuffered else set()
    hits = []
    for stage in prediction.order if closing else ():
        # A continuous Funnel takes rows from whichever input has some, and a Lookup reads all of a reference first.
        if isinstance(stage.settings, FunnelSettings) and stage.settings.type == "continuous":
            continue
        inputs = [link for link in stage.inputs if link in closing and link in unbuffered and link.kind != "reference"]
        stuck = [link for link in inputs if not _has_room(prediction, link)]
        if stuck and prediction.sizing.rows(stuck[0]).exceeds(1) is not False:
            case = "link" if stuck[0].buffering else "default"
            hits.append(hit(case, at=stage, links=stuck, origin=prediction.variables.origin(_POLICY)))
    return hits or PASSED


def _has_room(prediction: Prediction, link: Link) -> bool:
    """Whether the branch can take any number of rows while its end waits: it has a buffer, or holds all its rows."""
    for _ in range(MAX_STEPS):
        stage = prediction.source(link)
        if link.sort or buffering_mode(link, prediction.rules) == "buffer":
            return True
        if stage is None or len(stage.inputs) != 1 or len(stage.outputs) != 1:
            break
        is_hashed = isinstance(stage.settings, AggregatorSettings) and stage.settings.method == "hash"
        if is_hashed or (stage.kind == "sort" and not any(key.presorted for key in stage.keys)):
            return True
        link = stage.inputs[0]
    return False


@each_stage("service-on-several-nodes", "other")
def service_on_several_nodes(prediction: Prediction, stage: Stage, limits: Limits) -> Verdict:
    if stage.type != "PxRTIInput":
        return None
    partitions = max(placed.partitions for placed in prediction.flow.stages.values())
    if partitions == 1:
        return PASSED
    return hit(nodes="is assumed to run on several" if prediction.config.assumption else f"runs on {partitions:,}")


@whole_job("data-set-removed-as-file", sequences=True)
def data_set_removed_as_file(prediction: Prediction, limits: Limits) -> Verdict:
    job, resolve = prediction.job, prediction.values.resolve
    stored = prediction.stages("data_set", "file_set")
    accesses = [link.write for stage in stored for link in stage.inputs]
    accesses += [link.read for stage in stored for link in stage.outputs]
    paths = {resolve(path) for access in accesses if isinstance(access, FileAccess) for path in access.paths}
    scripts: list[tuple[Stage | None, str, str]] = [
        (None, f"The {each.name.lower()}", each.value) for each in job.properties if "subroutine" in each.name
    ]
    scripts += [(stage, stage.name, _command_text(stage)) for stage in job.stages if _runs_commands(stage)]
    hits = [
        hit(at=stage, about=place, place=place, path=path)
        for stage, place, script in scripts
        if (path := _removed_descriptor(resolve(script), paths))
    ]
    return hits or (PASSED if scripts else None)


def _runs_commands(stage: Stage) -> bool:
    if stage.activity:
        return stage.activity.role in ("command", "routine", "variables")
    return stage.type in ("CExecCommandActivity", "PxExternalSource", "PxExternalFilter", "PxExternalTarget")


def _command_text(stage: Stage) -> str:
    """A command's arguments are properties of their own, while each user variable may hold a whole command."""
    separator = "\n" if stage.activity and stage.activity.role == "variables" else " "
    return separator.join(each.value for each in stage.properties)


def _removed_descriptor(script: str, paths: set[str]) -> str:
    # `find … | xargs rm` names the files ahead of the pipe.
    for command in _COMMANDS.split(re.sub(r"\|\s*xargs", " ", script)):
        if _REMOVES.search(f"{command} ") and not _ORCHADMIN.search(command):
            words = [word.strip("\"'`()") for word in command.split()]
            for before, word in zip(("", "", *words), words, strict=False):
                if (_DESCRIPTOR.search(word) or word in paths) and before not in ("!", "-not"):
                    return word
    return ""
