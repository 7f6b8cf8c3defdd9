"""Edits as numbered steps for Designer, in plain text that fits in a ticket."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from textwrap import fill

from dstune_tui.model.edits import Edit
from dstune_tui.planner.edits.tuned import TunedJob
from dstune_tui.planner.edits.tuning import TuningStep
from dstune_tui.planner.profile import VariableChange
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import HIDDEN, is_secret_name, redact
from dstune_tui.support.text import one_line

_START = regex(r" *(?:\d+\. |- )?")
_PROOF = (
    "Run the job before and after, on the same data, with $APT_DUMP_SCORE, $APT_RECORD_COUNTS and "
    "$APT_PM_PLAYER_TIMING set to True. Save both logs, and compare them with:",
    "dstune log before.log after.log",
)


def worklist(jobs: Sequence[TunedJob], written: Mapping[str, Collection[Edit]] | None = None, width: int = 100) -> str:
    """`written` are each job's edits that a patched export already holds."""
    lines = [line for job in jobs for line in _job_lines(job, (written or {}).get(job.name, ()))]
    if written and any(written.values()):
        lines.append("The work list (--as worklist) has every step's saving, and how to prove the result.")
    elif any(job.applied or job.corrections for job in jobs):
        lines += ["To prove the result", *_item(_PROOF[0], "  "), f"  {_PROOF[1]}"]
    return "".join(f"{_wrapped(line, width)}\n" for line in lines or ["No edit is called for."])


def _job_lines(job: TunedJob, written: Collection[Edit]) -> Iterator[str]:
    by_hand = [step for step in job.applied if not all(edit in written for edit in step.fix.edits)]
    if not (by_hand or job.corrections or job.variables):
        return
    yield from (f"Work list for {one_line(job.name)}", "")
    for severity, harm in job.harms:
        yield from (*_item(f"WARNING: this plan brings a new {severity}, {harm}", ""), "")
    if job.corrections:
        yield "Decide first: today's rows are wrong, and these edits change them"
        for step in job.corrections:
            yield from _item(f"{step.message} {step.fix.text}", "  - ")
        yield ""
    if by_hand:
        yield "In Designer, after the import, in this order" if written else "In Designer, in this order"
        for number, step in enumerate(by_hand, 1):
            yield from _step_lines(step, f"{number:>3}. ", written)
        yield from _item("Save and compile the job.", f"{len(by_hand) + 1:>3}. ")
        yield ""
    if job.variables:
        yield "Then add these as job parameters"
        yield from (line for change in job.variables for line in _item(_variable(change), "  - "))
        yield ""
    if job.saving and not written:
        yield from (
            *_item(f"The edits together: {job.saving.text(brief=True)}. This is predicted work, not a run time.", ""),
            "",
        )


def _step_lines(step: TuningStep, start: str, written: Collection[Edit]) -> Iterator[str]:
    fix, indent = step.fix, " " * len(start)
    yield from _item(
        " ".join(text for edit, text in zip(fix.edits, fix.steps, strict=True) if edit not in written), start
    )
    yield from _item(f"{fix.caution} {fix.remarks}", indent)
    yield from _item(outcome_of(step), indent)


def outcome_of(step: TuningStep) -> str:
    """What a step saves; for one whose gain is not in bytes, the finding that it clears."""
    change = step.fix.saving
    corrects = "Corrects the rows. " if step.fix.safety == "corrects" else ""
    if change.is_in_bytes or not step.guideline:
        words = change.text(brief=True) or "the work stays the same"
        return f"{corrects}{words[0].upper()}{words[1:]}."
    return f"{corrects}Clears {step.guideline}" + (f"; {change}." if change else ".")


def _variable(change: VariableChange) -> str:
    value = HIDDEN if is_secret_name(change.name) else redact(change.value or "$UNSET")
    return f"${change.name} = {value}. {redact(change.reason)}"


def _item(text: str, start: str) -> list[str]:
    """Nothing, if there is no text."""
    words = one_line(text).strip()
    return [start + words] if words else []


def _wrapped(line: str, width: int) -> str:
    """Further lines start under the text, past its number or dash."""
    start = _START.match(line)
    indent = " " * (start.end() if start else 0)
    return fill(line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
