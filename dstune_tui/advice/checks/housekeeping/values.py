"""Values that are typed into a job, and parameters that it does not use."""

import msgspec

from dstune_tui.advice.registry import PASSED, Limits, Unchecked, Verdict, hit, whole_job
from dstune_tui.engine.expressions.parsing import expressions_of, names_in
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.access import FileAccess
from dstune_tui.model.job import Job, Link, Stage
from dstune_tui.model.parameters import Parameter, is_unresolved
from dstune_tui.model.stage_settings import Call, TransformerSettings
from dstune_tui.support.references import REFERENCE
from dstune_tui.support.regex import regex

# The folder of an absolute path, on UNIX or on Windows.
_FOLDER = regex(r"(?:[A-Za-z]:)?[/\\](?:.*[/\\])?")
# As OSH writes a parameter, in a Generic stage's options: [&name] or [&"name"]. Or as a shell does: ${name}.
_OSH_REFERENCE = regex(r'(?:\[&[\\"]*|\$\{)([\w.$]+)')


@whole_job("clear-password")
def clear_password(prediction: Prediction, limits: Limits) -> Verdict:
    """The readers have left every secret out of the model, so only its place can be told."""
    hits = [hit(at=stage, properties=stage.clear_secrets) for stage in prediction.order if stage.clear_secrets]
    sets = prediction.scenario.project.parameter_sets
    for parameter in prediction.job.parameters:
        if parameter.secret == "clear":
            hits.append(hit("parameter", about=parameter.name, name=parameter.name))
        elif parameter.type == "set" and parameter.name in sets:
            names = [member.name for member in sets[parameter.name].parameters if member.secret == "clear"]
            if names:
                hits.append(hit("set", about=parameter.name, name=parameter.name, members=names, shared=True))
    commands: list[tuple[str, Link | None]] = [(p.name, None) for p in prediction.job.properties if p.holds_password]
    filters = [(link.read or link.write, link) for link in prediction.job.links]
    commands += [("Filter", link) for f, link in filters if isinstance(f, FileAccess) and f.filter_holds_password]
    for name, link in commands:
        stage = link and (prediction.source(link) if link.read else prediction.target(link))
        hits.append(hit("command", at=stage, about=name, property=name, owner=stage or "the job"))
    return hits


@whole_job("hard-coded-path")
def hard_coded_path(prediction: Prediction, limits: Limits) -> Verdict:
    by_folder: dict[str, dict[Stage, None]] = {}
    has_files = False
    for stage in prediction.order:
        for access in (*(link.write for link in stage.inputs), *(link.read for link in stage.outputs)):
            if isinstance(access, FileAccess):
                has_files = True
                for path in (*access.paths, access.schema_file):
                    folder = _FOLDER.match(path.strip())
                    if folder and not is_unresolved(folder[0]) and folder[0] != "/dev/":
                        by_folder.setdefault(folder[0], {})[stage] = None
    if not by_folder:
        return PASSED if has_files else None
    stages = list({stage: None for each in by_folder.values() for stage in each})
    return hit(at=stages[0], stages=stages, folders=list(by_folder))


@whole_job("hard-coded-connection")
def hard_coded_connection(prediction: Prediction, limits: Limits) -> Verdict:
    stages = [stage for stage in prediction.order if stage.literal_connection]
    if not stages:
        return PASSED if prediction.stages("database") else None
    names = list({name: None for stage in stages for name in stage.literal_connection})
    return hit(at=stages[0], stages=stages, properties=names)


@whole_job("unused-parameter")
def unused_parameter(prediction: Prediction, limits: Limits) -> Verdict:
    design = prediction.scenario.job
    # An environment variable does its work by being there, and so does a set that holds one.
    declared = [parameter for parameter in design.parameters if not parameter.name.startswith("$")]
    if not declared:
        return None
    used = {name.lower() for name in design.parameters_used_elsewhere}
    if any(parameter.name.lower() not in used for parameter in declared):
        used |= _names_mentioned(design)
    sets = prediction.scenario.project.parameter_sets
    unused, unseen = [], []
    for parameter in declared:
        if parameter.name.lower() in used:
            continue
        if _may_serve_a_connection(prediction, parameter) or (parameter.type == "set" and parameter.name not in sets):
            unseen.append(parameter.name)
        elif parameter.type != "set" or not any(p.name.startswith("$") for p in sets[parameter.name].parameters):
            unused.append(parameter.name)
    if unseen and not unused:
        return Unchecked(
            f"{unseen[0]} may be used through a parameter set or a connection that is not among the inputs"
        )
    return hit(names=unused, them="it" if len(unused) == 1 else "them") if unused else PASSED


def _may_serve_a_connection(prediction: Prediction, parameter: Parameter) -> bool:
    """In Cloud Pak a connection is an asset of its own, which takes its values from the flow's parameters."""
    suits = parameter.type == "set" or parameter.name.startswith("ConnProp_")
    return suits and prediction.job.release == "Cloud Pak" and bool(prediction.stages("database", "other"))


def _names_mentioned(design: Job) -> set[str]:
    """In lower case: each reference to a parameter anywhere in the design, and each word of its expressions."""
    names: list[str] = []
    for job in (design, *design.containers):
        everything = msgspec.json.encode((job.stages, job.properties, job.options)).decode()
        names += REFERENCE.findall(everything) + _OSH_REFERENCE.findall(everything)
        code = [column.key_expression for link in job.links for column in link.columns]
        code += [link.lookup.condition for link in job.links if link.lookup]
        for stage in job.stages:
            if isinstance(settings := stage.settings, TransformerSettings):
                code += expressions_of(stage)
                code += [variable.initial_value for variable in (*settings.variables, *settings.loop_variables)]
            elif isinstance(settings, Call):
                code += [value for _, value in settings.arguments]
        names += [name for text in code if text for name in names_in(text)]
    return {name.partition(".")[0].lower() for name in names}
