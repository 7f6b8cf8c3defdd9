"""Tuned jobs as terminal text."""

import shlex
from collections.abc import Callable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from dstune_tui.engine.score.saving import Saving
from dstune_tui.engine.score.work import BYTE_MEASURES
from dstune_tui.model.facts import Ask
from dstune_tui.planner.edits.tuned import TunedJob
from dstune_tui.planner.edits.tuning import TuningStep
from dstune_tui.planner.edits.worklist import outcome_of
from dstune_tui.reports.layout import BLANK, heading, labelled, plain, table
from dstune_tui.reports.palette import ANSI, Palette
from dstune_tui.reports.work import NOT_A_RUN_TIME, work_table
from dstune_tui.support.secrets import redact
from dstune_tui.support.text import counted, listed

Lines = Iterator[RenderableType]
_MOST_OTHERS = 8
_MOST_JOBS = 30


def tuned_text(
    job: TunedJob, how_to_answer: Callable[[Ask], str], *, after_safe: bool, everything: bool = False
) -> Lines:
    """`after_safe`: the fixes that remain are those of the job with its safe edits."""
    palette, applied = ANSI, job.applied
    yield heading(job.name, f"{counted(len(applied), 'edit')} tried" if applied else "no edit tried")
    yield from (plain(sentence, "bold") for sentence in _answer(job))
    yield from (plain(note, palette.muted) for note in job.notes)
    yield BLANK
    yield from lost_text(job, palette)
    if job.corrections:
        yield heading("Wrong rows: decide on these first", "they change the output, so they are not applied")
        for step in job.corrections:
            yield _entry("✖", step, step.message, step.fix.text, f"Try it with --apply {shlex.quote(step.fix.id)}")
        yield BLANK
    if applied:
        yield heading("Edits", "in order; each saving is after those above it")
        for number, step in enumerate(applied, 1):
            yield _entry(f"{number:>2}.", step, step.fix.text, Text(outcome_of(step), palette.good))
        yield BLANK
    yield from harms_text(job, palette)
    yield heading("Work", NOT_A_RUN_TIME)
    yield work_table(job.before, job.after if applied else None, "With the edits", palette)
    if job.uncounted:
        yield plain(f"For totals, give the rows of {listed(job.uncounted, 4)}: --rows LINK=N.", palette.muted)
    yield BLANK
    start = "--apply safe " if after_safe and applied else ""
    yield from _others(job, how_to_answer, start) if everything else _others_in_brief(job, start)
    yield from _variables(job)


def _answer(job: TunedJob) -> Iterator[str]:
    change = job.saving
    # Bytes for each row of several links are too long for a headline; the table has them.
    if change.is_in_bytes and not any(total.per_row for total in (change.spread, *change.less.values())):
        yield f"That {change.text(brief=True)} (predicted)."
    if job.corrections:
        yield f"Today's rows are wrong: {counted(len(job.corrections), 'edit')} would correct them."


def lost_text(job: TunedJob, palette: Palette = ANSI) -> Lines:
    for planned, why in job.lost:
        yield plain(f"▲ The profile's edit '{'; '.join(planned.edits)}' is not made: {why}.", palette.warning)
    yield from [BLANK] if job.lost else ()


def harms_text(job: TunedJob, palette: Palette = ANSI) -> Lines:
    for severity, harm in job.harms:
        yield plain(f"This plan brings a new {severity}, {harm}", f"bold {palette.warning}")
    yield from [BLANK] if job.harms else ()


def _entry(mark: str, step: TuningStep, *lines: str | Text) -> RenderableType:
    detail = f"  {step.guideline or 'your edit'}, {step.fix.safety}"
    head = Text.assemble(plain(step.place, "bold"), plain(detail, ANSI.muted))
    return labelled([(mark, Group(head, *(plain(each) if isinstance(each, str) else each for each in lines if each)))])


def _others_in_brief(job: TunedJob, start: str) -> Lines:
    if not job.others:
        return
    yield heading("Edits that were not made", f"? needs a fact; try one with {start}--apply ID; --all says more")
    for step in job.others[:_MOST_OTHERS]:
        saves = outcome_of(step) if step.fix.saving.is_in_bytes else ""
        line = Text.assemble(plain(shlex.quote(step.fix.id), "bold"), plain(f"  {saves}", ANSI.good))
        yield labelled([("?" if step.fix.safety == "conditional" else "-", line)])
    if len(job.others) > _MOST_OTHERS:
        yield plain(f"and {len(job.others) - _MOST_OTHERS} more, which --format json lists", ANSI.muted)
    yield BLANK


def _others(job: TunedJob, how_to_answer: Callable[[Ask], str], start: str) -> Lines:
    groups = (
        ("Edits that need a fact", [step for step in job.others if step.fix.safety == "conditional"]),
        ("Safe edits that were left out", [step for step in job.others if step.fix.safety == "safe"]),
    )
    for title, steps in groups:
        if not steps:
            continue
        yield heading(title)
        for step in steps[:_MOST_OTHERS]:
            asks = dict.fromkeys(each.ask for each in step.fix.conditions if each.ask)
            saves = Text(outcome_of(step), ANSI.good) if step.fix.saving.is_in_bytes else ""
            how = "\n".join([*map(how_to_answer, asks), f"Try it with {start}--apply {shlex.quote(step.fix.id)}"])
            yield _entry(
                "?" if step.fix.conditions else "-", step, step.fix.text, step.why_not, saves, plain(how, ANSI.muted)
            )
        if len(steps) > _MOST_OTHERS:
            yield plain(f"and {len(steps) - _MOST_OTHERS} more, which --format json lists", ANSI.muted)
        yield BLANK


def _variables(job: TunedJob) -> Lines:
    if job.advice is None:
        return
    proposed = [change for change in job.advice.profile.settings if change.name in job.advice.proposed]
    rows = [(f"{c.name}={redact(c.value)}" if c.value else f"{c.name} unset", redact(c.reason)) for c in proposed]
    rows += [(each.name, f"Not proposed. {each.why}") for each in job.advice.withheld if not each.ask]
    if rows:
        yield from (heading("Variables", "for the job as edited; not in the figures above"), labelled(rows), BLANK)


def ranked_text(jobs: Sequence[TunedJob]) -> Lines:
    """`jobs` are in order of saving."""
    worth = [job for job in jobs if job.applied or job.corrections or job.others]
    yield heading(f"{counted(len(jobs), 'job')}, {sum(bool(job.applied) for job in jobs)} with edits", NOT_A_RUN_TIME)

    rows = [
        (job.name, *(str(len(each) or "") for each in (job.applied, job.corrections, job.others)), _chief(job.saving))
        for job in worth[:_MOST_JOBS]
    ]
    if rows:
        yield table(("Job", ">Edits", ">Wrong rows", ">Open", "The edits save"), rows)
    if len(worth) > _MOST_JOBS:
        yield plain(f"and {len(worth) - _MOST_JOBS:,} more, which --format json lists", ANSI.muted)
    yield BLANK
    for job in jobs:
        if job.harms or job.lost:
            yield from (plain(job.name, "bold"), *harms_text(job), *lost_text(job))
    if rows:
        yield plain(
            "Wrong rows: edits that correct the output, which are never applied unasked. Open: edits that need a "
            "fact, or were left out. --job NAME shows one job's edits.",
            ANSI.muted,
        )


def _chief(change: Saving) -> str:
    """The bytes sorted, or else the measure that falls most."""
    measures = [measure for measure in BYTE_MEASURES if measure in change.less]
    if not measures:
        return ""
    measure = "sorted" if "sorted" in measures else max(measures, key=lambda each: change.less[each].weight)
    return f"{change.less[measure].text(1)} {measure}"
