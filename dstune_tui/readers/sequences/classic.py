"""Adds what the records of a DSX, XML or ISX export say about a sequence's activities and triggers."""

import re

from msgspec.structs import replace

from dstune_tui.model.job import Job, Link, Property, Stage
from dstune_tui.model.parameters import is_unresolved
from dstune_tui.model.sequence import ALWAYS, Activity, ActivityRole, Ending, SequenceOptions, Trigger
from dstune_tui.model.stage_settings import Call
from dstune_tui.readers.classic.records import Fields, Record
from dstune_tui.readers.sequences.steps import count_steps, first_step_first
from dstune_tui.readers.sequences.triggers import custom_trigger, with_otherwise_settled
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import redact

# A word that is in both the stage type and the record type, either of which may be missing.
_ROLES: dict[str, ActivityRole] = {
    "JobActivity": "job", "ExecC": "command", "Routine": "routine", "Wait": "wait_for_file",
    "Notification": "notification", "Mail": "notification", "UserVars": "variables", "Sequencer": "sequencer",
    "Condition": "condition", "StartLoop": "start_loop", "EndLoop": "end_loop", "ExceptionHandler": "handler",
    "Terminator": "terminator",
}  # fmt: skip
# By ConditionType.
_STATUS_TRIGGERS: dict[str, Ending] = {"2": "ok", "3": "failed", "4": "warning"}
_UNCONDITIONAL, _OTHERWISE, _RETURN_VALUE = "0", "1", "7"
_BACK_TO_START = "4"
_LIST_LOOP = "1"
_DSJOB_RUN = regex(r"\bdsjob\b[^;&|\n]{0,500}? -run ((?:(?! \d?>)[^;&|\n]){0,4000})")


def role_of(stage_type: str) -> ActivityRole:
    return next((role for word, role in _ROLES.items() if word in stage_type), "other")


def with_activities(job: Job, records: list[Record], root: Record) -> Job:
    by_id = {record.id: record for record in records}
    owners = {record.name: record for record in records if "Partner" not in record.fields and record is not root}

    pins = {
        (name, side, by_id[pin].name): by_id[pin].fields
        for name, owner in owners.items()
        for side in ("InputPins", "OutputPins")
        for pin in owner.ids(side)
        if pin in by_id
    }

    def pin(stage: str, side: str, link: Link) -> Fields:
        return pins.get((stage, side, link.name), {})

    triggers: dict[Link, Link] = {}
    for stage in job.stages:
        links = []
        for link in stage.outputs:
            repeats = (
                role_of(stage.type) == "end_loop"
                and pin(link.target, "InputPins", link).get("LinkType") == _BACK_TO_START
            )
            trigger = Trigger("repeat") if repeats else _trigger(pin(stage.name, "OutputPins", link), link)
            links.append(replace(link, trigger=trigger))
        triggers |= zip(stage.outputs, with_otherwise_settled(links), strict=True)
    stages = [_described(stage, owners.get(stage.name, root)) for stage in job.with_links(triggers).stages]
    options = root.fields.get("JobSeqCodeGenOpts", "")
    return replace(
        job,
        stages=first_step_first(stages),
        sequence=SequenceOptions(restartable="checkpoints" in options, handles_failures="handleaborts" in options),
    )


def _trigger(pin: Fields, link: Link) -> Trigger:
    code = pin.get("ConditionType", _UNCONDITIONAL)
    if code in (_UNCONDITIONAL, _OTHERWISE):
        return ALWAYS
    if code in _STATUS_TRIGGERS:
        return Trigger("status", (_STATUS_TRIGGERS[code],))
    if code == _RETURN_VALUE and link.constraint.replace(" ", "") in ("=0", "<>0"):
        return Trigger("status", ("failed",) if "<>" in link.constraint else ("ok",))
    return custom_trigger(link.constraint, link.source)


def _described(stage: Stage, record: Record) -> Stage:
    role, fields = role_of(stage.type), record.fields
    stage = replace(
        stage, activity=Activity(role, waits_for_any=role == "sequencer" and fields.get("SequencerType") == "1")
    )
    if role == "start_loop":
        return _loop(stage, fields)
    if role == "command":
        return replace(stage, activity=Activity(role, runs=_job_run_by(stage)))
    if role == "routine" and (calls := record.items("StageTriggers")) and "Routinename" not in fields:
        return replace(stage, properties=(*stage.properties, Property("Routine", calls[0].get("RoutineName", ""))))
    if isinstance(call := stage.settings, Call):
        # ISX keeps the invocation id among the arguments, as the one with no name.
        ids = [item.get("DisplayValue") or item.get("Description", "") for item in record.items("JobInvocationID")]
        ids += [value for name, value in call.arguments if not name]
        arguments = tuple(argument for argument in call.arguments if argument[0])
        return replace(
            stage, settings=replace(call, arguments=arguments, invocation=redact(next(iter(ids), "").strip()))
        )
    return stage


def _job_run_by(command: Stage) -> str:
    """`dsjob -run` ends with the project and the job. The properties are read because their secrets are hidden."""
    line = " ".join(each.value for each in command.properties if each.name in ("Command or file", "Parameters"))
    if not (found := _DSJOB_RUN.search(line)):
        return ""
    *words, job = found[1].split() or [""]
    return job.partition(".")[0] if words and re.fullmatch(r"[A-Za-z]\w*(?:\.\S*)?", job) else ""


def _loop(stage: Stage, fields: Fields) -> Stage:
    """A Start Loop keeps the values of the kind of loop that it no longer is, and those are left out."""
    if fields.get("LoopType") == _LIST_LOOP:
        values, delimiter = fields.get("DelimitedLoopValues", ""), fields.get("Delimiter") or ","
        iterations = values.count(delimiter) + 1 if values and not is_unresolved(values) else None
        shown = [
            *(each for each in stage.properties if each.name not in ("From", "Step", "To")),
            Property("Delimiter", delimiter),
        ]
    else:
        iterations = count_steps(*(fields.get(f"NumericLoop{name}", "") for name in ("Start", "Increment", "End")))
        shown = [each for each in stage.properties if each.name != "Loop values"]
    return replace(stage, activity=Activity("start_loop", iterations=iterations), properties=tuple(shown))
