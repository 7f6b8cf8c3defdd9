"""One job as it is today, and as a profile would make it."""

from msgspec.structs import replace

from dstune_tui.advice.analysis import Analysis, analyze
from dstune_tui.advice.common.variable_hits import variables_at_fault
from dstune_tui.advice.findings import Finding
from dstune_tui.engine.prediction import Prediction
from dstune_tui.engine.scenario import Scenario
from dstune_tui.model.edits import Edit
from dstune_tui.model.job import Job
from dstune_tui.model.variable_catalogue import Preset
from dstune_tui.planner.exports.draft import Draft
from dstune_tui.planner.nodes import with_node_count
from dstune_tui.planner.profile import Profile

# Stands in where there is only an environment to plan.
NO_JOB = Job("")
_KEPT_ANALYSES = 16
_Plan = tuple[frozenset[tuple[str, str | None]], int | None, tuple[Edit, ...]]


class Planner:
    """`scenario` is the job without any plan."""

    def __init__(self, scenario: Scenario, like: Prediction | None = None) -> None:
        self._scenario = scenario
        self._analyses: dict[_Plan, Analysis] = {}
        self.today = analyze(scenario, like)
        self.catalogue = scenario.knowledge.variables
        self.job = scenario.job.name
        # A log alone, a sequence or a server job has no parallel stages to predict.
        self.has_design = bool(self.today.order)

    def planned(self, profile: Profile) -> Analysis:
        overrides, nodes, edits = plan = self._plan(profile)
        if not (overrides or nodes or edits):
            return self.today
        if (analysis := self._analyses.get(plan)) is None:
            today = self._scenario
            environment = replace(today.environment, overrides=dict(sorted(overrides, key=lambda item: item[0])))
            config = with_node_count(today.config, nodes) if nodes else today.config
            latest = next(reversed(self._analyses.values()), self.today) if edits else self.today
            analysis = analyze(replace(today, environment=environment, config=config, edits=edits), like=latest)
        self.remember(profile, analysis)
        return analysis

    def remember(self, profile: Profile, analysis: Analysis) -> None:
        """The last few analyses are kept, since a preview asks for the same ones many times."""
        plan = self._plan(profile)
        self._analyses.pop(plan, None)
        self._analyses[plan] = analysis
        if len(self._analyses) > _KEPT_ANALYSES:
            del self._analyses[next(iter(self._analyses))]

    def _plan(self, profile: Profile) -> _Plan:
        return frozenset(profile.overrides.items()), profile.nodes, profile.edits_for(self.job)

    def findings(self, analysis: Analysis) -> list[Finding]:
        """With no job, those about the environment alone."""
        return [finding for finding in analysis.untried if self.job or finding.shared]

    def environment_findings(self) -> list[Finding]:
        """Today's findings about how variables are set."""
        return [finding for finding in self.findings(self.today) if variables_at_fault(finding)]

    def draft(self, profile: Profile) -> Draft:
        named = replace(profile, job=self.job or profile.job)
        return Draft(named, self.today.variables, self.today.config, self.job, self.today.job.release)


def without_preset(profile: Profile, preset: Preset) -> Profile:
    return replace(profile, settings=tuple(change for change in profile.settings if change.name not in preset.flags))


def with_preset(profile: Profile, preset: Preset) -> Profile:
    for flag in preset.flags:
        profile = profile.with_setting(flag, "1", preset.reason)
    return profile


def has_preset(profile: Profile, preset: Preset) -> bool:
    return all(profile.overrides.get(flag) for flag in preset.flags)
