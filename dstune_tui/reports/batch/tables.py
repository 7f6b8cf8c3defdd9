"""The figures of a batch as rows of plain text, for the terminal and for HTML alike."""

from collections.abc import Callable, Sequence
from pathlib import PurePath

from msgspec import Struct

from dstune_tui.batch.activities import call_of
from dstune_tui.batch.calls import CallNode
from dstune_tui.batch.trends import Trend
from dstune_tui.model.facts import SiteFact
from dstune_tui.model.history import moment_at
from dstune_tui.project.batches.load import Peak, Resource
from dstune_tui.reports.batch.answer import BOUND, trend_words
from dstune_tui.reports.batch.view import BatchView
from dstune_tui.reports.run.bars import profile
from dstune_tui.support.text import byte_size, counted, duration, listed

_MOST_BOUNDS = 5
_HOST_FACTS: dict[Resource, SiteFact] = {"processes": "cores", "memory": "memory", "scratch": "scratch_space"}


class FigureTable(Struct, frozen=True):
    title: str
    detail: str
    # One that starts with '>' is aligned right.
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()


def what_if_table(view: BatchView, jobs: Sequence[str] = ()) -> FigureTable | None:
    """`jobs` are asked about by name."""
    if not view.is_measured:
        return None
    bounds = view.what_if(jobs) or sorted(view.schedule.bounds, key=lambda bound: -bound.saves)[:_MOST_BOUNDS]
    changes = [(f"{each.job} took no time", each.saves, each.limited_by) for each in bounds]
    if view.run is view.batch.shown_run:
        waits = [each for each in view.findings if each.guideline == "needless-wait" and each.seconds_saved][
            :_MOST_BOUNDS
        ]
        changes += [(f"{each.stage} did not wait", each.seconds_saved, "") for each in waits]
    rows = [(change, duration(view.timeline.seconds - saves), duration(saves), then) for change, saves, then in changes]
    then_header = "Then held up by" if any(row[3] for row in rows) else ""
    return FigureTable("What if", "", ("If", ">The batch", ">Saves at most", then_header), rows, [BOUND])


def trend_table(view: BatchView, most: int | None) -> FigureTable | None:
    if all(trend.runs < 2 for trend in view.trends.values()):
        return None
    rows = [
        (job, duration(trend.usual), f"{trend.runs:,}", sparkline(trend), trend_words(trend))
        for job, trend in list(view.trends.items())[:most]
    ]
    detail = "the median of the runs that did not fail; after a change, of those since"
    return FigureTable(
        "Usual times", detail, ("Job", ">Usual", ">Runs", "", "Trend"), rows, left_out(len(view.trends), most)
    )


def sparkline(trend: Trend) -> str:
    times = [seconds for _, seconds in trend.nights]
    return profile([round(time) for time in times], "").plain if len(times) > 3 else ""


def load_table(view: BatchView) -> FigureTable | None:
    is_crowded = any(len(peak.jobs) > 1 for peak in view.peaks.values())
    if not (view.peaks and (is_crowded or view.is_measured or view.planned_peaks or view.facts.site)):
        return None
    rows = []
    for resource, peak in view.peaks.items():
        show: Callable[[int], str] = "{:,}".format if resource == "processes" else byte_size
        planned = view.planned_peaks.get(resource)
        amounts = [each.amount.text(show) for each in (peak, planned) if each]
        rows.append(
            (resource.capitalize(), *amounts, _against_host(view, resource, planned or peak), _when(view, peak))
        )
    notes = ["Memory counts sorts, lookup tables, hash Aggregators and buffers, and not the processes' own."]
    if unknown := [
        job for job in dict.fromkeys(s.run.job for s in view.timeline.spans) if job and job not in view.analysed.demands
    ]:
        notes.append(f"Not counted, since they are not parallel jobs among the inputs: {listed(unknown)}.")
    if lacking := [fact for fact in _HOST_FACTS.values() if not view.facts.about_site(fact)]:
        notes.append(f"To compare with the host, give its {listed(lacking)} under site in the facts file.")
    detail = "predicted, on the busiest host" + ("" if view.is_measured else ", if every job took equally long")
    headers = ("", "Peak", *(["Under the plan"] if view.planned_peaks else []), "Host", "When")
    return FigureTable("What runs at once", detail, headers, rows, notes)


def load_words(view: BatchView) -> str:
    """The peaks in a sentence, for a measured run."""
    known = [
        f"{peak.amount.text('{:,}'.format)} processes"
        if resource == "processes"
        else f"{peak.amount.text(byte_size)} of {resource}"
        for resource, peak in view.peaks.items()
        if peak.amount.low
    ]
    return f"At its busiest it needs {listed(known)} (predicted)." if known and view.is_measured else ""


def _against_host(view: BatchView, resource: Resource, peak: Peak) -> str:
    if not (limit := view.facts.about_site(_HOST_FACTS[resource])):
        return "not known"
    if resource == "processes":
        return f"{counted(limit, 'core')}: {peak.amount.low / limit:,.1f} or more for each"
    verdict = {True: "too little", False: "enough", None: "may be too little"}[peak.amount.exceeds(limit)]
    return f"{byte_size(limit)}: {verdict}"


def _when(view: BatchView, peak: Peak) -> str:
    jobs = listed(peak.jobs, 4)
    return f"{moment_at(peak.start):%H:%M}, {jobs}" if view.is_measured else jobs


def call_remarks(view: BatchView, node: CallNode) -> str:
    call = call_of(node.activity)
    remarks = ["sequence" if node.type == "sequence" else "server job" if node.type == "server" else "", *node.remarks]
    if call.invocation:
        remarks.append(f"as {call.invocation}")
    if others := [name for name in view.batches.run_by(node.job) if name != node.sequence]:
        remarks.append(f"also run by {listed(others, 3)}")
    return ", ".join(filter(None, remarks))


def left_out(count: int, most: int | None) -> list[str]:
    return [f"And {count - most:,} more; --all shows them."] if most is not None and count > most else []


def batch_notes(view: BatchView) -> list[str]:
    files = dict.fromkeys(PurePath(span.run.file).name for span in view.timeline.spans if span.run.file)
    notes = [*([f"The times are from {listed(files, 3)}."] if files else []), *view.timeline.notes]
    if likely := list(view.batches.likely_sequences):
        words = "are taken for sequences, since their" if likely[1:] else "is taken for a sequence, since its"
        notes.append(f"{listed(likely)} {words} runs start and end with those of other jobs.")
    if view.timeline.is_inferred:
        where = (
            "Inside loops, and sequences that are not among the inputs,"
            if view.batch.has_design
            else "With no export of the sequence,"
        )
        notes.append(f"{where} the order is inferred from the times, so slack and savings may be too high.")
    return notes
