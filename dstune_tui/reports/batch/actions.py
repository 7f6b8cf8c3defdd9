"""The few things most worth doing about a batch."""

import shlex
from collections.abc import Iterator, Sequence

from msgspec import Struct

from dstune_tui.advice.records import FindingRecord
from dstune_tui.advice.results import JobResult
from dstune_tui.batch.what_if import Bound
from dstune_tui.edits.fixes import by_saving
from dstune_tui.model.knowledge import SEVERITIES
from dstune_tui.project.ranking import own_findings, rank, tally
from dstune_tui.reports.batch.answer import change_words
from dstune_tui.reports.batch.view import BatchView
from dstune_tui.support.text import counted, duration, listed, place_text

NO_FAULT = "No finding explains its time. To see where the time goes, give its log to dstune log."
MOST_ACTIONS = 5
# Less than this share of the batch's time is not worth a line.
_LEAST_SHARE = 0.05
# A job with this share is named though it has nothing to fix.
_LARGE_SHARE = 0.15
_MOST_TUNINGS = 3
_TITLES = {
    "needless-wait": "Remove the wait before {place}",
    "concurrent-access": "Order the jobs at {place}",
    "job-in-loop": "Take the job out of the loop at {place}",
    "unhandled-failure": "Handle failures at {place}",
    "no-restart": "Make {place} restartable",
}
# These have one fix for every sequence, so they are one action.
_GATHERED = ("unhandled-failure", "no-restart")


class BatchAction(Struct, frozen=True):
    title: str
    detail: str
    # The most that it could take off the batch; None where that is not its point, or is not known.
    saves: float | None = None
    job: str = ""
    # The dstune command that goes further into the job: "tune" or "check".
    verb: str = ""
    # Those of the sequences' findings that it stands for.
    findings: Sequence[FindingRecord] = ()

    def command(self, inputs: Sequence[str] = ()) -> str:
        words = f"dstune {self.verb} --job {shlex.quote(self.job)} {shlex.join(inputs) or 'INPUT…'}"
        return words if self.verb else ""


def actions(view: BatchView) -> list[BatchAction]:
    """Those that could save most come first, then the sequences' other warnings, and last any questions."""
    timed = [*_timed_actions(view)] if view.is_measured else []
    found = [*_finding_actions(view), *timed, *([] if view.is_measured else _untimed_tunings(view))]

    def place(action: BatchAction) -> tuple[float, bool]:
        return -(action.saves or 0), any(each.severity == "question" for each in action.findings)

    return sorted(found, key=place)[:MOST_ACTIONS]


def _timed_actions(view: BatchView) -> Iterator[BatchAction]:
    least = max(_LEAST_SHARE * view.timeline.seconds, 1)
    slowed = list(_regressions(view, least))
    bounds = [
        each
        for each in view.schedule.bounds
        if each == view.holder or (each.saves >= least and all(each.job != known.job for known in slowed))
    ]
    tunings = [_tuning(view, each) for each in bounds]
    large = _LARGE_SHARE * view.timeline.seconds
    worth = [each for place, each in enumerate(tunings) if not place or each.verb or (each.saves or 0) >= large]
    yield from (*worth[:_MOST_TUNINGS], *slowed, *_waits(view, least))


def _tuning(view: BatchView, bound: Bound) -> BatchAction:
    job, result = bound.job, view.analysed.results.get(bound.job)
    in_database = [note for note in result.notes if "in the database" in note] if result else []
    detail, verb = _to_fix(result) if result else ("", "")
    if job not in view.batches.calls.types:
        detail = "Add its export and its log to the inputs, to see where the time goes."
    elif not result:
        detail, verb = "It has not been checked here.", "tune"
    limit = [f"Beyond that saving, {bound.limited_by} holds the batch up."] if bound.limited_by else []
    sentences = [*limit, *(filter(None, (*in_database, detail)) if in_database or detail else [NO_FAULT])]
    title = f"Tune {job}, which takes {duration(view.schedule.critical_seconds[job])}"
    return BatchAction(title, " ".join(sentences), bound.saves, job, verb)


def _untimed_tunings(view: BatchView) -> Iterator[BatchAction]:
    """With no times, the jobs that have an error or a warning, in the order of `check`."""
    results = [each for job in view.jobs if (each := view.analysed.results.get(job)) and any(tally(_shown(each))[:2])]
    for result in sorted(results, key=lambda each: rank(each, _shown(each)))[:MOST_ACTIONS]:
        detail, verb = _to_fix(result)
        yield BatchAction(f"{verb.title()} {result.name}", detail, None, result.name, verb)


def _shown(result: JobResult) -> list[FindingRecord]:
    return [finding for finding in own_findings(result) if not finding.folded]


def _to_fix(result: JobResult) -> tuple[str, str]:
    """What the job's findings come to, and the command that goes into them. Both are empty if it has none."""
    if not (findings := _shown(result)):
        return "", ""
    counts = [counted(count, name) for name, count in zip(SEVERITIES, tally(findings), strict=True) if count]
    edits = [finding.edit for finding in findings if finding.edit]
    safe = [edit for edit in edits if edit.safety == "safe" and edit.saving.is_in_bytes]
    if best := min(safe, key=lambda edit: by_saving([edit]), default=None):
        return f"It has {listed(counts[:2])}. Its best safe edit {best.saving.text(brief=True)} (predicted).", "tune"
    return f"It has {listed(counts[:2])}. {findings[0].message}", "tune" if edits else "check"


def _regressions(view: BatchView, least: float) -> Iterator[BatchAction]:
    for job, trend in view.trends.items():
        on_path = view.schedule.critical_seconds.get(job)
        if on_path and trend.before is not None and trend.added > 0:
            saves = view.schedule.saved_by(job, trend.before)
            if saves >= least:
                detail = f"It {change_words(trend)}. Compare its row counts, its log and its design before and after."
                yield BatchAction(f"Find what slowed {job}", detail, saves, job)


def _waits(view: BatchView, least: float) -> Iterator[BatchAction]:
    failed = {span.run.job for span in view.timeline.spans if span.run.ending == "failed"}
    for span in view.schedule.critical_path:
        if span.wait >= least:
            cause = "The cause is outside the design: a queue, a scheduler's time, or a job with no run in the history."
            if span.run.job in failed and span.run.ending != "failed":
                cause = "The job had failed, and this long passed before it was run again."
            elif span.untimed:
                cause = f"It is spent in {listed(span.untimed)}. The sequence's log times each of them."
            title = f"Shorten the wait of {duration(span.wait)} before {span.name}"
            yield BatchAction(title, cause, view.schedule.saved_without_wait(span), span.run.job)
    timeline = view.timeline
    if (tail := timeline.start + timeline.seconds - max(span.run.end for span in timeline.spans)) >= least:
        cause = "It is spent in commands, routines or jobs with no run in the history. The sequence's log times each."
        yield BatchAction(f"Shorten the {duration(tail)} that pass after the last job", cause, tail)


def _finding_actions(view: BatchView) -> Iterator[BatchAction]:
    groups: dict[object, list[FindingRecord]] = {}
    for place, finding in enumerate(view.findings):
        # A question is worth asking, though it is folded, if the answer could save much time.
        could_matter = view.is_measured and finding.seconds_saved >= max(_LEAST_SHARE * view.timeline.seconds, 1)
        if could_matter or (not finding.folded and (finding.severity in ("error", "warning") or not view.is_measured)):
            groups.setdefault(finding.guideline if finding.guideline in _GATHERED else place, []).append(finding)
    for findings in groups.values():
        first, *others = findings
        saves = first.seconds_saved if first.seconds_saved and view.run is view.batch.shown_run else None
        title = "Look into {place}" if first.severity == "question" else _TITLES.get(first.guideline, "Fix {place}")
        rest = [f"The same goes for {listed(dict.fromkeys(map(_place, others)), 4)}."] if others else []
        detail = " ".join([first.message, first.fix, *rest])
        yield BatchAction(title.format(place=_place(first)), detail, saves, first.job, findings=findings)


def _place(finding: FindingRecord) -> str:
    return place_text(finding.job, finding.stage)
