"""Why a batch is slow, in plain sentences."""

from dstune_tui.batch.trends import LEAST_NIGHTS, LEAST_SECONDS, Trend
from dstune_tui.model.history import day, moment_at
from dstune_tui.reports.batch.view import BatchView
from dstune_tui.support.text import counted, duration

BOUND = "Each saving is a bound: arithmetic on measured times, which assumes that the host has room."
HOW_TO_GET_TIMES = (
    "For times, add any of these to the inputs: the sequence's log (dsjob -logdetail -full PROJECT SEQUENCE), the "
    "jobs' logs or reports, Cloud Pak's runs as JSON, or a CSV with the columns JobName, RunStartTimestamp and "
    "RunEndTimestamp."
)
# From this share of the batch's time, the waits between jobs can be the answer.
_MUCH_WAITING = 0.25
# With times for fewer than this share of the jobs, the answer says so.
_MOSTLY = 0.8
# From this many times its usual time, the answer says that a job's run was unusual.
_UNUSUAL = 1.5


def day_and_time(seconds: float) -> str:
    return f"{day(seconds)} {moment_at(seconds):%H:%M}"


def summary_words(view: BatchView) -> str:
    """'run of 2024-03-04 01:00 · took 52m 10s · 9 job runs · 30 runs known'."""
    if view.run is None or view.seconds is None:
        return f"{counted(len(view.jobs), 'job')} · no run history"
    runs, job_runs = len(view.batch.runs), sum(bool(span.run.job) for span in view.timeline.spans)
    parts = [
        f"{'failed ' if view.run.ending == 'failed' else ''}run of {day_and_time(view.run.start)}",
        f"took {duration(view.seconds)}",
        counted(job_runs, "job run") if view.is_measured else "no times for its jobs",
    ]
    return " · ".join([*parts, f"{counted(runs, 'run')} known"])


def answer_sentences(view: BatchView) -> list[str]:
    """The first is the answer."""
    if not (holder := view.holder):
        chain = [span.run.job for span in view.schedule.critical_path if span.run.job]
        if not chain:
            return ["It runs no job." if not view.jobs else HOW_TO_GET_TIMES]
        shown = chain if len(chain) <= 12 else [*chain[:8], f"({len(chain) - 10:,} more)", *chain[-2:]]
        return [f"The longest chain is {counted(len(chain), 'job')}: {' → '.join(shown)}.", HOW_TO_GET_TIMES]
    total, waiting = view.timeline.seconds, view.schedule.waiting_seconds
    seconds = view.schedule.critical_seconds[holder.job]
    share = f"{duration(seconds)} of the batch's {duration(total)} ({seconds / (total or 1):.0%})"
    if waiting > max(seconds, _MUCH_WAITING * total):
        sentences = [
            "Waits hold the batch up more than any job: "
            f"{duration(waiting)} of its {duration(total)} pass between jobs.",
            f"The longest job on the critical path is {holder.job}, with {share}.",
        ]
    else:
        sentences = [f"{holder.job} holds the batch up: it is on the critical path for {share}."]
    usual = view.batches.trend(holder.job)
    is_once = sum(span.run.job == holder.job for span in view.timeline.spans) == 1
    if usual and usual.runs >= LEAST_NIGHTS and is_once and seconds > _UNUSUAL * usual.usual + LEAST_SECONDS:
        sentences.append(f"That is unusual: {holder.job} usually takes {duration(usual.usual)}.")
    timed, expected = view.timed_jobs
    if timed < _MOSTLY * expected:
        sentences.append(
            f"But this run has times for only {timed:,} of the {expected:,} jobs, so the others may matter more."
        )
    if (trend := view.batch.trend) and trend.before is not None:
        sentences.append(f"The batch {change_words(trend)}.")
    return sentences


def change_words(trend: Trend) -> str:
    """'became slower on 2024-02-20: it took 25m 00s, and now takes 41m 00s'."""
    times = f"it took {duration(trend.before or 0)}, and now takes {duration(trend.usual)}"
    if trend.since is None:
        return f"has been {trend.kind} since {day(trend.nights[0][0])}: {times}"
    return f"became {trend.kind} on {day(trend.since)}: {times}"


def trend_words(trend: Trend) -> str:
    if trend.before is None:
        return trend.kind
    return f"{trend.kind}{f' since {day(trend.since)}' if trend.since else ''}, was {duration(trend.before)}"
