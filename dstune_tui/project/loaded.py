"""The jobs of the inputs, linked to each other, and the scenario in which each is analysed."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from dstune_tui.advice.analysis import Analysis, analyze
from dstune_tui.engine.measured.run_names import best_run, is_run_of
from dstune_tui.engine.scenario import Scenario
from dstune_tui.model.batch import SequenceFacts
from dstune_tui.model.config import ASSUMED_CONFIG, ASSUMED_NODES, NodeConfig, counted_config
from dstune_tui.model.environment import Environment
from dstune_tui.model.export import JobEntry, Progress, no_progress
from dstune_tui.model.facts import Facts
from dstune_tui.model.history import RunHistory
from dstune_tui.model.inputs import Inputs
from dstune_tui.model.job import Job
from dstune_tui.model.knowledge import Knowledge
from dstune_tui.model.parameters import ParameterSet
from dstune_tui.model.project import Project
from dstune_tui.model.run import Run
from dstune_tui.planner.nodes import with_node_count
from dstune_tui.planner.profile import Profile
from dstune_tui.project.kept_jobs import MAX_KEPT_BYTES, KeptJobs
from dstune_tui.project.rows import RowsOption, with_rows
from dstune_tui.project.selection import UNNAMED_JOB, jobs_among, selected_jobs
from dstune_tui.project.shared_parts import SharedParts
from dstune_tui.project.site import Site
from dstune_tui.readers.passwords import PasswordUses
from dstune_tui.support.errors import ConflictError
from dstune_tui.support.workers import Workers, worker_count

# A job that stands alone needs neither linking nor batches, so they are imported when they are asked for.
if TYPE_CHECKING:
    from dstune_tui.batch.batches import Batches
    from dstune_tui.project.linking import LinkedJobs

# The app links jobs of up to this size in all before its first screen, in about a third of a second.
LINKED_AT_ONCE_BYTES = 10 * 2**20


class LoadedProject:
    """It reads no option and saves no file: `Workspace` does both."""

    def __init__(
        self, inputs: Inputs, knowledge: Knowledge, job_patterns: Sequence[str] = (), preferred: Sequence[str] = ()
    ) -> None:
        self.inputs = inputs
        self.knowledge = knowledge
        self._job_patterns = job_patterns
        # What the user knows or plans. The app changes these as it runs.
        self.facts = Facts()
        self.rows: list[RowsOption] = []
        self.profile = Profile()
        self.overrides = self.profile.overrides
        self.chosen_config: NodeConfig | None = None
        # The data sets, tables and arguments that pass between jobs; None until all jobs have been read.
        self.linked: LinkedJobs | None = None
        # The app shows a job of a large project while it still reads the others, and asks where inputs conflict.
        self.is_in_app = False
        self._batches: Batches | None = None
        self.kept = KeptJobs()
        self.shared = SharedParts(inputs, preferred)
        self.site = Site(inputs, preferred)

    @cached_property
    def all_jobs(self) -> tuple[JobEntry, ...]:
        return jobs_among(self.inputs)

    @cached_property
    def jobs(self) -> tuple[JobEntry, ...]:
        """The jobs that --job selects, then all that their sequences run. Raises DstuneError if one is missing."""
        selected = selected_jobs(self.all_jobs, self._job_patterns)
        if not (self._job_patterns and any(entry.type == "sequence" for entry in selected)):
            return selected
        under = {name for entry in selected for name in self.batches.calls.under(entry.name)}
        return tuple(dict.fromkeys((*selected, *(entry for entry in self.all_jobs if entry.name in under))))

    @property
    def batches(self) -> "Batches":
        from dstune_tui.project.batches.facts import batches_of

        self._batches = self._batches or batches_of(self.inputs)
        return self._batches

    @cached_property
    def size(self) -> int:
        """Bytes of design."""
        return sum(entry.size for entry in self.inputs.jobs)

    @property
    def awaits_linking(self) -> bool:
        """Whether a job is analysed as if it stood alone, until `link` has read the others."""
        is_large = len(self.inputs.jobs) > 1 and self.size > LINKED_AT_ONCE_BYTES
        return self.is_in_app and is_large and self.linked is None

    def workers(self, *, keep_jobs: bool = False) -> Workers[Self]:
        """`keep_jobs` is for workers that go on from linking to analysis. The app needs its jobs after they end."""
        count = min(worker_count(self.size), max(len(self.inputs.jobs), 1))
        # Jobs come to a worker one by one, so its copy keeps only the fact that there are some.
        lean = copy(self)
        lean.inputs, lean.linked = (
            replace(self.inputs, exports=(), jobs=self.inputs.jobs[:1], history=RunHistory()),
            None,
        )
        lean._batches = None
        lean.kept = KeptJobs(MAX_KEPT_BYTES // count if keep_jobs and not self.is_in_app else 0)
        for name in ("all_jobs", "jobs"):
            vars(lean).pop(name, None)
        return Workers(lean, count)

    def link(self, progress: Progress = no_progress, workers: Workers[Self] | None = None) -> "LinkedJobs":
        """Reads every job once, selected or not, to learn which files and tables each reads and writes."""
        from dstune_tui.project.batches.facts import BatchFacts, batches_of
        from dstune_tui.project.linking import LinkedJobs, link_jobs

        if self.linked is None and len(self.inputs.jobs) < 2:
            self.linked = LinkedJobs()
        elif self.linked is None:
            with nullcontext(workers) if workers else self.workers() as running:
                linked = link_jobs(self.inputs.jobs, running, progress)
            self._batches = self._batches or batches_of(self.inputs, linked)
            linked.with_batches = BatchFacts(self._batches, linked, self.inputs.runs).added_to
            self.linked = linked
        return self.linked

    def analyze(self, entry: JobEntry) -> Analysis:
        """Raises InputError if the job is damaged."""
        return analyze(self.scenario(PasswordUses(self.inputs).job(entry.load())))

    def scenario(self, job: Job, project: Project | None = None, *, strict: bool = True) -> Scenario:
        """Raises ConflictError. Unless `strict`, configuration and variable files that conflict count as not given."""
        return self._scenario(job, project, self.shared.containers_of(job), self.shared.sets_of(job), strict)

    def best_scenario(self, job: Job, project: Project | None = None) -> tuple[Scenario, list[ConflictError]]:
        """As with a damaged configuration or DSParams, a job is analysed without those that conflict."""
        try:
            return self.scenario(job, project), []
        except ConflictError as error:
            conflicts = [error]
        # This raises again if the job's own containers or parameter sets are in doubt.
        scenario = self.scenario(job, project, strict=False)
        try:
            self._site_config(scenario, strict=job.type == "parallel")
        except ConflictError as error:
            conflicts.append(error)
        return scenario, conflicts

    def earlier_scenario(self, old: "LoadedProject", job: Job, name_now: str) -> Scenario:
        """For a job of `old` in today's circumstances. Its containers and sets are the old ones, where it has them."""
        now: Job | JobEntry = next((entry for entry in self.inputs.jobs if entry.name == name_now), None) or job
        exports = [self.shared.export_of(now)]
        containers = old.shared.containers_of(job, lambda name: self.shared.container(name, exports))
        lacking = tuple(each for each in job.parameters if each.name not in old.shared.sets)
        sets = self.shared.sets_of(replace(job, parameters=lacking, file=now.file, line=now.line))
        return self._scenario(replace(job, name=name_now), None, containers, {**sets, **old.shared.sets_of(job)}, True)

    def _scenario(
        self,
        job: Job,
        project: Project | None,
        containers: Mapping[str, Job],
        sets: Mapping[str, ParameterSet],
        strict: bool,
    ) -> Scenario:
        run = self.run_of(job)
        project = self._project_of(job) if project is None else project
        passwords = job.password_parameters.union(*(each.password_parameters for each in containers.values()))
        own_sets = {p.name: sets[p.name].hiding(passwords) for p in job.parameters if passwords and p.name in sets}
        project = replace(project, containers=containers, parameter_sets={**sets, **own_sets} if own_sets else sets)
        if run and run.parameters:
            project = replace(project, arguments={**project.arguments, **run.parameters})
        # Neither file affects a sequence or a server job.
        strict = strict and job.type == "parallel"
        environment = Environment(self.site.files, self.overrides, run.environment if run else None)
        facts = with_rows(self.facts, job, self.rows)
        scenario = Scenario(
            job, self.knowledge, ASSUMED_CONFIG, environment, facts, project, run, self.profile.edits_for(job.name)
        )
        try:
            self.site.refuse_disputes(scenario)
        except ConflictError:
            if strict:
                raise
            scenario = replace(scenario, environment=replace(environment, files=self.site.undisputed_files()))
        config = self._site_config(scenario, strict=strict)
        return replace(scenario, config=with_node_count(config, self.profile.nodes) if self.profile.nodes else config)

    def refuse_site_conflicts(self) -> None:
        """Raises ConflictError for files of variables, of which the user may plan any, so that the app asks at once."""
        self.site.refuse_disputes(self.scenario(Job(""), Project()), planned=self.site.disputed)

    def _project_of(self, job: Job) -> Project:
        if self.awaits_linking:
            return Project(sequence=SequenceFacts(is_pending=True))
        return Project() if len(self.inputs.jobs) < 2 else self.link().project_of(job)

    def run_of(self, job: Job) -> Run | None:
        if not self.inputs.jobs:
            return best_run(run for run in self.inputs.runs if (run.job or UNNAMED_JOB) == job.name)
        return best_run(run for run in self.inputs.runs if is_run_of(job, run))

    def config_for(self) -> NodeConfig:
        """For no job in particular, with the profile's node count if it has one."""
        return self.scenario(Job(""), Project(), strict=False).config

    def unplanned(self, scenario: Scenario) -> Scenario:
        """As things stand today: without --set, --unset or the profile. Raises ConflictError."""
        today = replace(scenario, environment=replace(scenario.environment, overrides={}), edits=())
        strict = scenario.job.type == "parallel"
        if strict:
            self.site.refuse_disputes(today, planned=scenario.environment.overrides)
        return replace(today, config=self._site_config(today, strict=strict and not self.is_in_app))

    def _site_config(self, scenario: Scenario, *, strict: bool) -> NodeConfig:
        """--config, else what the run used, else a file among the inputs, else the run's node count."""
        run = scenario.run
        if config := self.chosen_config or (run and run.config):
            return config
        counted = counted_config(run.node_count, file=run.file) if run and run.node_count else None
        try:
            return self.site.config(scenario) or counted or ASSUMED_CONFIG
        except ConflictError:
            # Before the app has a job open, or with a log alone, nothing turns on the choice.
            if strict and (scenario.job.stages or not self.all_jobs):
                raise
            return counted or counted_config(ASSUMED_NODES, assumption="the inputs hold several configurations")
