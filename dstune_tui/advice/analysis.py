"""The one central function: a scenario in, an analysis out. It does no I/O and keeps no state."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache

from dstune_tui.advice.checks import checks_of
from dstune_tui.advice.findings import SAME_CAUSE, Finding, Outcome, Status
from dstune_tui.advice.fixes.trying import Tried, with_fixes
from dstune_tui.advice.folding import (
    BY_VOLUME,
    is_folded,
    is_tiny,
    is_tiny_by_design,
    is_trivial,
    link_to_count,
    when_shown,
)
from dstune_tui.advice.registry import PASSED, Check, Hit, Unchecked, Verdict
from dstune_tui.edits.prediction import EditedPrediction, without_edits
from dstune_tui.engine.prediction import Prediction
from dstune_tui.engine.scenario import Scenario
from dstune_tui.model.facts import link_subjects
from dstune_tui.model.job import Link, Stage, StageKind
from dstune_tui.model.knowledge import Guideline, Knowledge

_Answer = tuple[Guideline, Stage | None, Link | None, Verdict]


class _Schedule:
    """The enabled checks, arranged so that a job meets only those for its kinds of stage."""

    def __init__(self, knowledge: Knowledge, on_request: bool, for_sequence: bool) -> None:
        topics = [name for name, topic in sorted(knowledge.topics.items()) if topic.on_request == on_request]
        self._checks = [
            (check, guideline)
            for topic in topics
            if for_sequence or topic != "batches"
            for check in checks_of(topic)
            if (guideline := knowledge.guidelines.get(check.guideline)) and guideline.enabled
        ]
        self.job_checks = [pair for pair in self._checks if pair[0].subject == "job"]
        self.checks_at = cache(self._checks_at)

    def _checks_at(self, subject: str, kind: StageKind) -> list[tuple[Check, Guideline]]:
        return [p for p in self._checks if p[0].subject == subject and (not p[0].kinds or kind in p[0].kinds)]


_schedule = lru_cache(maxsize=8)(_Schedule)


class Analysis(Prediction):
    """The engine model of a job, and the findings that follow from it."""

    # An analysis that differs only in its edits, and whose fixes were tried.
    _earlier: Tried | None = None

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """The most severe first, then those whose edit saves most. Housekeeping is apart."""
        return self._tried(self.untried)

    @cached_property
    def untried(self) -> tuple[Finding, ...]:
        """The same findings without their edits, for a caller that needs neither a fix nor a saving."""
        return self._findings(self._answers)

    @cached_property
    def shown(self) -> tuple[Finding, ...]:
        """The findings that are worth doing as far as the inputs tell. The others are folded."""
        return self._tried([finding for finding in self.untried if not finding.folded])

    @property
    def folded(self) -> tuple[Finding, ...]:
        """Without their edits, for counting them. Most findings are folded, so this spares most trials."""
        return tuple(finding for finding in self.untried if finding.folded)

    @cached_property
    def _with_fix(self) -> dict[Finding, Finding]:
        """Each of `untried` whose fix has been tried, to the result."""
        return {}

    def _tried(self, findings: Sequence[Finding]) -> tuple[Finding, ...]:
        new = [finding for finding in findings if finding not in self._with_fix]
        self._with_fix.update(zip(new, with_fixes(self, new, self._earlier), strict=True))
        self._earlier = None
        return tuple(sorted(map(self._with_fix.__getitem__, findings), key=lambda finding: finding.rank))

    @cached_property
    def housekeeping(self) -> tuple[Finding, ...]:
        """Findings of the topics that are reported on request."""
        return self._findings(self._requested_answers)

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        """How each enabled guideline ended, housekeeping included."""
        answers: dict[str, list[_Answer]] = {name: [] for name, g in self.knowledge.guidelines.items() if g.enabled}
        found: dict[str, list[Finding]] = {name: [] for name in answers}
        contradicted: dict[str, set[str | None]] = {}
        for answer in (*self._answers, *self._requested_answers):
            answers[answer[0].id].append(answer)
        for finding in (*self.findings, *self.housekeeping):
            found[finding.guideline.id].append(finding)
            for name in (*finding.guideline.hides, *finding.guideline.contradicts, *finding.wording.contradicts):
                named = (value.name for value in finding.values.values() if isinstance(value, Stage))
                contradicted.setdefault(name, set()).update((finding.stage, *named))
        return {
            name: _outcome(self.knowledge.guidelines[name], answers[name], found[name], contradicted.get(name, set()))
            for name in answers
        }

    @cached_property
    def _answers(self) -> list[_Answer]:
        answers = self._run(on_request=False)
        return [answer if answer[3] is PASSED else self._unless_tiny(*answer) for answer in answers]

    @cached_property
    def _requested_answers(self) -> list[_Answer]:
        return list(self._run(on_request=True))

    @cached_property
    def _link_by_subject(self) -> dict[str, Link]:
        return {subject: link for link in self.job.links for subject in link_subjects(link)}

    def _run(self, *, on_request: bool) -> Iterator[_Answer]:
        schedule = _schedule(self.knowledge, on_request, self.job.sequence is not None)
        for stage in self.order:
            for check, guideline in schedule.checks_at("stage", stage.kind):
                if (verdict := check.run(self, stage, guideline.thresholds)) is not None:
                    yield guideline, stage, None, verdict
            for link in stage.inputs:
                for check, guideline in schedule.checks_at("link", stage.kind):
                    if (verdict := check.run(self, stage, link, guideline.thresholds)) is not None:
                        yield guideline, stage, link, verdict
        kinds = {stage.kind for stage in self.graph.order}
        for check, guideline in schedule.job_checks:
            applies = not check.kinds or not kinds.isdisjoint(check.kinds)
            applies = applies and (self.is_parallel or check.sequences)
            if applies and (verdict := check.run(self, guideline.thresholds)) is not None:
                yield guideline, None, None, verdict

    def _unless_tiny(self, guideline: Guideline, stage: Stage | None, link: Link | None, verdict: Verdict) -> _Answer:
        """No advice on volume is given where the design allows only a few rows."""
        if verdict and isinstance(verdict, Hit | list):
            hits = verdict if isinstance(verdict, list) else [verdict]
            verdict = [
                hit
                for hit in hits
                if (guideline.findings[hit.case].shown or guideline.shown) not in BY_VOLUME
                or not is_tiny_by_design(self, _sizing_links(hit, stage, link))
            ] or PASSED
        return guideline, stage, link, verdict

    def _findings(self, answers: list[_Answer]) -> tuple[Finding, ...]:
        findings = []
        for guideline, stage, link, verdict in answers:
            if isinstance(verdict, Hit):
                findings.append(self._finding(guideline, verdict, stage, link))
            elif isinstance(verdict, list):
                findings += [self._finding(guideline, each, stage, link) for each in verdict]
        return tuple(sorted(_one_for_each_cause(findings), key=lambda finding: finding.rank))

    def _finding(self, guideline: Guideline, hit: Hit, subject: Stage | None, subject_link: Link | None) -> Finding:
        stage, link = (hit.stage, hit.link) if hit.stage or hit.link else (subject, subject_link)
        if isinstance(link, Link):
            stage = self.target(link) or self.source(link)
        wording = guideline.findings[hit.case]
        severity = wording.severity or guideline.severity
        # A team sets the severity of verdicts; a question stays one, unless questions are what the guideline gives.
        if guideline.team_severity and (severity != "question" or guideline.severity == "question"):
            severity = guideline.team_severity
        links = _sizing_links(hit, subject, subject_link)
        shown = when_shown(guideline, wording, severity)
        if severity == "warning" and not guideline.team_severity and is_trivial(self, shown, hit.minor, links):
            severity, shown = "hint", shown if shown in BY_VOLUME else "on-request"
        folded = is_folded(self, shown, severity, links)
        waits_for_rows = folded and (hit.ask.fact == "rows" if hit.ask else shown == "if-large")
        if waits_for_rows and hit.ask:
            links = (self._link_by_subject[hit.ask.subject],)
        to_count = link_to_count(self, links) if waits_for_rows and not is_tiny(self, links) else None
        line = (isinstance(link, Link) and link.line) or (isinstance(stage, Stage) and stage.line) or self.job.line
        return Finding(
            guideline,
            severity,
            self.job.name,
            stage.name if isinstance(stage, Stage) else stage,
            link.name if isinstance(link, Link) else link,
            hit.file or self.job.file,
            hit.line if hit.file else line,
            wording,
            {"job": self.job.name, "stage": stage, "link": link, **hit.values},
            hit.seconds_saved,
            hit.ask,
            hit.working,
            hit.latent,
            hit.shared,
            hit.about,
            hit.gives_way_to,
            folded=folded,
            link_to_count=to_count.name if to_count else "",
        )


class EditedAnalysis(EditedPrediction, Analysis):
    """The findings of a job with edits."""

    def __init__(self, scenario: Scenario, like: Prediction | None = None) -> None:
        super().__init__(scenario, like)
        if isinstance(like, Analysis) and self.has_rules_of(like):
            self._earlier = Tried(like, tuple(like._with_fix.values())) if like._with_fix else like._earlier


def analyze(scenario: Scenario, like: Prediction | None = None) -> Analysis:
    """`like`, an earlier analysis of the same job, saves work and changes no result."""
    return EditedAnalysis(scenario, like) if scenario.edits else Analysis(scenario, like and without_edits(like))


def _sizing_links(hit: Hit, subject: Stage | None, subject_link: Link | None) -> tuple[Link, ...]:
    """The links whose size says whether the advice is worth following."""
    if hit.sized_by:
        return (hit.sized_by,)
    return _links_at(hit.stage, hit.link) if hit.stage or hit.link else _links_at(subject, subject_link)


def _links_at(stage: Stage | str | None, link: Link | str | None) -> tuple[Link, ...]:
    if isinstance(link, Link):
        return (link,)
    return (stage.inputs or stage.outputs) if isinstance(stage, Stage) else ()


def _one_for_each_cause(findings: list[Finding]) -> list[Finding]:
    """Keeps a guideline's first finding at each place, unless a guideline that `hides` it fired there too."""
    first: dict[tuple[str, str | None, str | None, object], Finding] = {}
    for finding in findings:
        # Findings about the whole job have no place to tell them apart.
        about = finding.about or (finding.stage is None and finding)
        first.setdefault((finding.guideline.id, finding.stage, finding.link, about), finding)
    fired = {(name, stage) for name, stage, *_ in first}
    findings = [each for each in first.values() if not any((name, each.stage) in fired for name in each.gives_way_to)]
    hiding: dict[tuple[str, str | None], set[str | None]] = {}
    for finding in findings:
        for name in finding.guideline.hides:
            hiding.setdefault((name, finding.stage), set()).add(finding.link)
    return [
        finding
        for finding in findings
        if not (links := hiding.get((finding.guideline.id, finding.stage)))
        or (finding.link is not None and None not in links and finding.link not in links)
    ]


def _outcome(
    guideline: Guideline, answers: list[_Answer], findings: list[Finding], contradicted: set[str | None]
) -> Outcome:
    """`contradicted` are the stages at which another guideline's finding says that all is not well."""
    passed: dict[str, None] = {}
    unchecked: dict[tuple[str | None, str], None] = {}
    for _, stage, _, verdict in answers:
        if isinstance(verdict, Unchecked):
            unchecked[stage.name if stage else None, verdict.why] = None
        elif (stage.name in contradicted if stage else contradicted) and (isinstance(verdict, str) or verdict == []):
            unchecked[stage.name if stage else None, SAME_CAUSE] = None
        elif stage and (isinstance(verdict, str) or verdict == []):
            passed[stage.name] = None
    if not findings and any(isinstance(v, Hit) or (isinstance(v, list) and v) for *_, v in answers):
        unchecked[None, SAME_CAUSE] = None
    for name in (*(finding.stage for finding in findings), *(name for name, _ in unchecked)):
        passed.pop(name or "", None)
    status: Status = (
        "fired" if findings else "could not check" if unchecked else "passed" if answers else "not applicable"
    )
    return Outcome(guideline, status, tuple(findings), tuple(passed), tuple(unchecked))
