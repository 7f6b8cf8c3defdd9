"""The engine model for one job: everything that checks and screens ask about it."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar, cast

from msgspec.structs import replace

from dstune_tui.engine.columns.lineage import Lineage
from dstune_tui.engine.columns.trace import ColumnTrace, trace_column
from dstune_tui.engine.columns.usage import Usage
from dstune_tui.engine.containers import expand_containers
from dstune_tui.engine.contents.tracing import Contents, trace_contents
from dstune_tui.engine.database_work import database_notes
from dstune_tui.engine.environment.variables import Variables
from dstune_tui.engine.flow.layout import Certainty
from dstune_tui.engine.flow.tracing import Flow, trace_flow
from dstune_tui.engine.graph import Graph, order_stages
from dstune_tui.engine.measured.as_run import AsRun, as_run
from dstune_tui.engine.measured.joining import Measured, match_run
from dstune_tui.engine.measured.real_score import AdditionKind
from dstune_tui.engine.rules import engine_rules
from dstune_tui.engine.scenario import Scenario
from dstune_tui.engine.score.operators import Score, predict_score
from dstune_tui.engine.score.rows import count_rows
from dstune_tui.engine.score.sizing import Sizing
from dstune_tui.engine.score.work import Work
from dstune_tui.model.facts import Ask
from dstune_tui.model.job import Job, Link, Stage, StageKind
from dstune_tui.model.stage_settings import Call

T = TypeVar("T")


class Prediction:
    """A pure function of its scenario. The costlier parts are worked out when first asked for."""

    def __init__(self, scenario: Scenario, like: "Prediction | None" = None) -> None:
        """If `like` is of the same job and containers, its results that depend only on the design are reused."""
        self.scenario = scenario
        self.knowledge = scenario.knowledge
        self.config = scenario.config
        self.facts = scenario.facts
        project = scenario.project
        is_alike = like and like.scenario.job is scenario.job and like.scenario.project.containers == project.containers
        self._like = like = like if is_alike else None
        # Containers are expanded here; `scenario.job` is the design.
        self.job: Job = like.job if like else expand_containers(scenario.job, project.containers)
        job = self.job
        self.graph: Graph = like.graph if like else order_stages(job)
        parameters = [
            replace(p, default=project.arguments[p.name]) if p.name in project.arguments and not p.secret else p
            for p in job.parameters
        ]
        # A password has no known value, wherever the value would come from.
        parameters = [replace(p, secret="encrypted") if p.name in job.password_parameters else p for p in parameters]
        catalogue = self.knowledge.variables
        self.variables = Variables(parameters, project.parameter_sets, scenario.environment, catalogue)
        self.rules = engine_rules(job, self.config, self.knowledge.stages, self.variables, project.data_sets)
        self.values = self.rules.values
        self.lineage: Lineage = like.lineage if like else Lineage(job, self.knowledge.stages)
        # Only a parallel job has a flow; for any other, this and all that rests on it are empty.
        self.is_parallel = job.type == "parallel"
        self.order = self.graph.order if self.is_parallel else ()
        self._results: dict[object, object] = {}

    def once(self, compute: Callable[["Prediction"], T]) -> T:
        """For a result about the whole job that a check needs at each of its stages."""
        if compute not in self._results:
            self._results[compute] = compute(self)
        return cast(T, self._results[compute])

    @cached_property
    def flow(self) -> Flow:
        return trace_flow(self.order, self.lineage, self.rules)

    @cached_property
    def contents(self) -> Contents:
        return trace_contents(self.job, self.order, self.flow, self.lineage)

    @cached_property
    def measured(self) -> Measured | None:
        return match_run(self.job, self.scenario.run) if self.scenario.run else None

    @cached_property
    def as_run(self) -> AsRun | None:
        return as_run(self.scenario, self.measured)

    def logged(self, link: Link, kind: AdditionKind) -> Certainty:
        """Whether a log's score shows that the engine added this to the link; "may" where no score settles it."""
        return self.as_run.inserted(link, kind, "may") if self.as_run else "may"

    @cached_property
    def usage(self) -> Usage:
        return self._like.usage if self._like else Usage(self.order, self.lineage)

    @cached_property
    def score(self) -> Score:
        score = predict_score(self.order, self.flow, self.rules)
        return self.as_run.settle(score) if self.as_run else score

    @cached_property
    def sizing(self) -> Sizing:
        measured = self.measured
        counts = measured.rows if measured else {}
        rows = count_rows(self.job, self.order, self.flow, self.contents, self.facts, counts, self.values)
        partition_rows = measured.partition_rows if measured else {}
        return Sizing(self.job, self.flow, self.score, rows, partition_rows, self.facts, self.rules)

    @cached_property
    def work(self) -> Work:
        return Work(self.flow, self.score, self.sizing, self.config)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """What limits this analysis, in words for the user."""
        notes = [*self.job.notes, *self.graph.problems]
        if not self.is_parallel:
            if self.job.type == "sequence":
                return ("This is a sequence. dstune batch shows its timeline and what it runs.", *notes)
            return ("This is a server job. Tuning advice is for parallel jobs.", *notes)
        for stage in self.stages("container"):
            if isinstance(call := stage.settings, Call) and not call.server:
                given = call.target in self.scenario.project.containers
                why = "its links do not match the call's" if given else "it is not among the inputs"
                notes.append(f"{stage.name} calls the container {call.target}, which is not analysed: {why}.")
        notes += database_notes(self.job, self.values)
        return (*notes, *(self.measured.notes if self.measured else ()))

    @cached_property
    def _by_kind(self) -> dict[StageKind, list[Stage]]:
        by_kind: dict[StageKind, list[Stage]] = {}
        for stage in self.order:
            by_kind.setdefault(stage.kind, []).append(stage)
        return by_kind

    def stages(self, *kinds: StageKind) -> list[Stage]:
        """The stages of these kinds; within a kind, upstream first."""
        return [stage for kind in kinds for stage in self._by_kind.get(kind, ())]

    def answer(self, ask: Ask) -> int | None:
        """The user's answer to a yes-or-no question about this job; None if there is none."""
        return self.facts.about(self.job.name, "answers", ask.subject)

    def source(self, link: Link) -> Stage | None:
        return self.job.stage_named.get(link.source)

    def target(self, link: Link) -> Stage | None:
        return self.job.stage_named.get(link.target)

    def label(self, stage: Stage) -> str:
        """The stage's type as Designer's palette names it."""
        return self.knowledge.stages.label(stage)

    def trace(self, link: Link, column: str) -> ColumnTrace:
        return trace_column(self.job, self.lineage, self.usage, link, column)
