"""Runs cases/*.yaml, and holds every guideline to having its entry, check, cases and source.

<guideline id>:
  fires:
    <what the case shows>:
      job: <text for tests/building/jobs.py>     and any other argument of scenario_of
      at: [stage, "stage link", ""]              every place where it fires; "" is the whole job
      severity: warning                          if not the guideline's own
      says: [words in the message or the fix]
  silent:
    <why>:
      job: ...
      status: could not check                    if neither passed nor not applicable
"""

from pathlib import Path

import pytest
import yaml

from dstune_tui.advice.checks import checks_of
from dstune_tui.advice.findings import SAME_CAUSE
from dstune_tui.readers.knowledge import stock_knowledge
from tests.building.scenarios import analysis_of

GUIDELINES = stock_knowledge().guidelines
CHECKS = [check for topic in {each.topic for each in GUIDELINES.values()} for check in checks_of(topic)]
CASES = [
    (guideline, verdict, name, case)
    for path in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
    for guideline, verdicts in yaml.load(path.read_text("utf-8"), yaml.CBaseLoader).items()
    for verdict, cases in verdicts.items()
    for name, case in cases.items()
]
EXPECTATIONS = ("at", "severity", "says", "status")


def cases_that(verdict):
    return [pytest.param(g, case, id=f"{g}: {name}") for g, found, name, case in CASES if found == verdict]


def outcome_of(guideline, case):
    return analysis_of(**{key: value for key, value in case.items() if key not in EXPECTATIONS}).outcomes[guideline]


@pytest.mark.parametrize(("guideline", "case"), cases_that("fires"))
def test_fires(guideline, case):
    findings = outcome_of(guideline, case).findings
    assert sorted(" ".join(filter(None, (f.stage, f.link))) for f in findings) == sorted(case["at"])
    assert findings
    assert {finding.severity for finding in findings} == {case.get("severity", GUIDELINES[guideline].severity)}
    text = " ".join(f"{f.message} {f.fix} {f.general_fix} {f.prompt} {' '.join(f.working)}" for f in findings)
    for words in case.get("says", ()):
        assert words in text
    for finding in findings:
        assert bool(finding.ask) == bool(finding.prompt)


@pytest.mark.parametrize(("guideline", "case"), cases_that("silent"))
def test_stays_silent(guideline, case):
    outcome = outcome_of(guideline, case)
    assert [finding.message for finding in outcome.findings] == []
    if "status" not in case and {why for _, why in outcome.unchecked} == {SAME_CAUSE}:
        # Only another guideline's finding keeps it from passing.
        return
    assert outcome.status in ([case["status"]] if "status" in case else ["passed", "not applicable"])


@pytest.mark.parametrize("name", sorted({*GUIDELINES, *(c.guideline for c in CHECKS), *(c[0] for c in CASES)}))
def test_guideline_is_complete(name):
    guideline = GUIDELINES[name]
    assert any(check.guideline == name for check in CHECKS)
    assert {verdict for found, verdict, *_ in CASES if found == name} == {"fires", "silent"}
    assert all(source.url or source.grade in ("logic", "unverified") for source in guideline.sources)
    contradicted = (name for each in (guideline, *guideline.findings.values()) for name in each.contradicts)
    assert {*guideline.hides, *contradicted} <= set(GUIDELINES)
    assert set(guideline.variables) <= set(stock_knowledge().variables.named)
    fired = [case for found, verdict, _, case in CASES if (found, verdict) == (name, "fires")]
    used = {finding.wording for case in fired for finding in outcome_of(name, case).findings}
    assert [case for case, wording in guideline.findings.items() if wording not in used] == []
