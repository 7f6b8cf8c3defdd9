"""What a sequence does when a job fails, and whether it can carry on from there."""

from dstune_tui.advice.checks.batches.scope import whole_sequence
from dstune_tui.advice.registry import PASSED, Limits, Verdict, hit
from dstune_tui.batch.activities import ActivityGraph, call_of, callee_of, role_of, waits_for_any
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.job import Job, Stage
from dstune_tui.model.sequence import ENDINGS, SequenceOptions
from dstune_tui.support.text import duration


@whole_sequence("unhandled-failure")
def unhandled_failure(prediction: Prediction, limits: Limits) -> Verdict:
    graph, options = ActivityGraph(prediction.job), prediction.job.sequence or SequenceOptions()
    calls = [stage for stage in graph.calls if stage.name not in graph.after_failure and role_of(stage) == "job"]
    if not calls:
        return None
    expressions = _expressions(prediction.job)
    unhandled = [stage for stage in calls if not options.handles_failures and not _is_handled(stage, expressions)]
    if not unhandled:
        return PASSED
    suffix = "-pipeline" if options.is_pipeline else ""
    for stage in unhandled:
        if follower := _runs_regardless(graph, stage):
            return hit(f"goes-on{suffix}", at=stage, callee=callee_of(stage), follower=callee_of(follower))
    return hit(f"unnoticed{suffix}", at=unhandled[0], activities=unhandled)


def _expressions(job: Job) -> str:
    """All the places where a later activity could look at how an earlier one ended."""
    texts = [link.constraint for link in job.links if link.trigger.is_conditional]
    for stage in job.stages:
        texts += [each.value for each in stage.properties]
        texts += [value for _, value in call_of(stage).arguments]
    return "\n".join(text for text in texts if "Status" in text or "tasks." in text)


def _is_handled(stage: Stage, expressions: str) -> bool:
    """A trigger that names all three endings ignores a failure on purpose."""
    tested = any("failed" in link.trigger.endings and link.trigger.kind != "always" for link in stage.outputs)
    stops = stage.activity is not None and stage.activity.stops_on_failure
    return tested or stops or f"{stage.name}.$JobStatus" in expressions or "tasks." in expressions


def _runs_regardless(graph: ActivityGraph, failed: Stage) -> Stage | None:
    """The first job that an unconditional trigger starts after it."""
    reached, seen = [failed], {failed}
    for stage in reached:
        for link in graph.outputs(stage):
            target = graph.target(link)
            fires = link.trigger.endings == ENDINGS if stage is failed else link.trigger.follows_success
            if fires and not link.trigger.is_conditional and target not in seen:
                if callee_of(target):
                    return target
                is_held = not waits_for_any(target) and any(
                    k.source == failed.name and k.trigger.endings != ENDINGS for k in target.inputs
                )
                if role_of(target) != "terminator" and not is_held:
                    reached.append(target)
                    seen.add(target)
    return None


@whole_sequence("no-restart")
def no_restart(prediction: Prediction, limits: Limits) -> Verdict:
    graph, options = ActivityGraph(prediction.job), prediction.job.sequence or SequenceOptions()
    calls = [stage for stage in graph.calls if stage.name not in graph.after_failure]
    if len(calls) < 2 and not any(stage.name in graph.loop_of for stage in calls):
        return None
    if options.restartable:
        return PASSED
    seconds = prediction.scenario.project.sequence.usual_seconds
    is_long = len(calls) >= limits["many_jobs"] if seconds is None else seconds >= 60 * limits["minutes"]
    return hit(
        "pipeline" if options.is_pipeline else "long" if is_long else "default",
        working=[] if seconds is None else [f"a whole run usually takes {duration(seconds)}"],
        handling="" if options.handles_failures else ' and "Automatically handle activities that fail"',
    )
