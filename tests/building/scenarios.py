"""An analysis from a few lines of text."""

from msgspec.structs import replace

from dstune_tui.advice.analysis import analyze
from dstune_tui.engine.scenario import Scenario
from dstune_tui.model.config import counted_config
from dstune_tui.model.environment import Environment
from dstune_tui.model.export import JobEntry
from dstune_tui.model.facts import ANY_JOB, Facts
from dstune_tui.model.parameters import ParameterSet
from dstune_tui.model.project import Project
from dstune_tui.planner.variables.settings import parse_overrides
from dstune_tui.project.batches.facts import BatchFacts, batches_of
from dstune_tui.project.kept_jobs import KeptJobs
from dstune_tui.project.linking import link_jobs
from dstune_tui.readers.config import read_config
from dstune_tui.readers.environment.files import read_environment
from dstune_tui.readers.files.source import Source
from dstune_tui.readers.knowledge import stock_knowledge
from dstune_tui.readers.logs.runs import read_runs
from dstune_tui.support.workers import Workers
from tests.building.history import history_inputs
from tests.building.jobs import build_job


def scenario_of(
    job,
    *,
    nodes=4,
    config=None,
    set=(),
    files=None,
    log=None,
    site=None,
    containers=(),
    thresholds=None,
    parameter_sets=(),
    others=(),
    runs="",
    logs=(),
    **job_facts,
):
    """`config`, `log` and the values of `files` are files' text; `set` is a list of NAME=VALUE.

    `site` and `job_facts` (rows, row_bytes, distinct_keys, table_rows, answers) are as in a facts file.
    `thresholds` replace those of that name in any guideline. A parameter set is written as a job with only parameters.
    `others` are the project's other jobs, `runs` is a CSV of their runs, and `logs` are their logs.
    """
    knowledge = _with_thresholds(stock_knowledge(), thresholds) if thresholds else stock_knowledge()
    sets = {each.name: ParameterSet(each.name, each.parameters) for each in map(build_job, parameter_sets)}
    environment = Environment(
        tuple(read_environment(text, name) for name, text in (files or {}).items()),
        parse_overrides(set, (), knowledge.variables),
    )
    run = read_runs(Source("run.log", log.encode()))[-1] if log else None
    facts = Facts(_as_text(site or {}), {ANY_JOB: {fact: _as_text(values) for fact, values in job_facts.items()}})
    scenario = Scenario(
        build_job(job),
        knowledge,
        read_config(config, "nodes.apt") if config else counted_config(int(nodes)),
        replace(environment, logged=run and run.environment),
        facts,
        Project({container.name: container for container in map(build_job, containers)}, sets),
        run,
    )
    return (
        _Site(scenario).among(map(build_job, others), [text for text in (runs, *logs) if text]) if others else scenario
    )


class _Site:
    def __init__(self, lone):
        self.lone = lone
        self.kept = KeptJobs()

    def scenario(self, job, project, strict=True):
        own = self.lone.project
        project = replace(project, containers=own.containers, parameter_sets=own.parameter_sets)
        return replace(self.lone, job=job, project=project)

    def among(self, others, history):
        job = self.lone.job
        entries = [JobEntry(each.name, each.type, "", "", 1, lambda each=each: each) for each in (job, *others)]
        linked = link_jobs(entries, Workers(self))
        inputs = replace(history_inputs(history), jobs=tuple(entries))
        linked.with_batches = BatchFacts(batches_of(inputs), linked, inputs.runs).added_to
        assert not linked.failures
        return self.scenario(job, linked.project_of(job))


def analysis_of(job, **circumstances):
    return analyze(scenario_of(job, **circumstances))


def link_named(analysis, name):
    return next(link for link in analysis.job.links if link.name == name)


def _with_thresholds(knowledge, thresholds):
    changed = {
        name: replace(
            guideline,
            thresholds={key: float(thresholds.get(key, value)) for key, value in guideline.thresholds.items()},
        )
        for name, guideline in knowledge.guidelines.items()
    }
    return replace(knowledge, guidelines=changed)


def _as_text(values):
    return {name: str(value) for name, value in values.items()}
