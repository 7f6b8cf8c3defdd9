"""One plan on many jobs, as terminal text and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from dstune_tui.planner.profile import Profile, VariableChange
from dstune_tui.planner.project_preview import JobPreview
from dstune_tui.reports.layout import BLANK, heading, labelled, plain, table
from dstune_tui.reports.palette import ANSI
from dstune_tui.reports.work import NOT_A_RUN_TIME, saving_json, work_json
from dstune_tui.support.secrets import HIDDEN, is_secret_name, redact
from dstune_tui.support.text import counted, listed

_MOST_JOBS = 30
_MOST_REASONS = 5


def project_plan_text(profile: Profile, jobs: Sequence[JobPreview]) -> Iterator[RenderableType]:
    """`jobs` are in order of saving."""
    reached, harmed = [job for job in jobs if job.reached], [job for job in jobs if job.harms]
    yield heading(
        f"Plan for {counted(len(jobs), 'job')}", f"it affects {len(reached):,}, and would harm {len(harmed):,}"
    )
    parts = [*map(_setting, profile.settings), *([counted(profile.nodes, "node")] if profile.nodes else [])]
    parts += [counted(len(profile.edits), "edit")] if profile.edits else []
    yield from (plain(", ".join(parts)), BLANK) if parts else (BLANK,)
    for warning in dict.fromkeys(warning for job in jobs for warning in job.warnings):
        yield from (plain(f"▲ {warning}", ANSI.warning), BLANK)
    if harmed:
        yield heading("Jobs that it would harm")
        yield from (labelled((job.name, _first_of(job.harms)) for job in harmed), BLANK)
    if changed := [job for job in jobs if job.saving or job.recommended or job.findings_gone]:
        yield heading("What it changes", NOT_A_RUN_TIME)
        headers = ["Job", "Work", ">Findings gone", *(["Recommended"] if any(j.recommended for j in jobs) else [])]
        rows = [
            (
                job.name,
                job.saving.text(brief=True),
                str(job.findings_gone or ""),
                ", ".join(map(_setting, job.recommended)),
            )
            for job in changed[:_MOST_JOBS]
        ]
        yield table(headers, [row[: len(headers)] for row in rows])
        if len(changed) > _MOST_JOBS:
            yield plain(f"and {len(changed) - _MOST_JOBS:,} more, which --format json lists", ANSI.muted)
        yield BLANK
    if reasons := Counter(reason for job in jobs for reason in job.why_not):
        yield heading("Jobs that it does not affect")
        yield from (labelled((counted(n, "job"), why) for why, n in reasons.most_common(_MOST_REASONS)), BLANK)
    if early := [(job.name, job.design_first) for job in jobs[:_MOST_JOBS] if job.design_first]:
        yield from (heading("Before more sort memory", "dstune tune tries these edits"), labelled(early), BLANK)
    if own := [f"{job.name} ({listed(job.own_values)})" for job in jobs if job.own_values]:
        yield from (plain(f"A default of the job's own overrides the project's value in {listed(own)}."), BLANK)


def project_plan_json(profile: Profile, jobs: Sequence[JobPreview]) -> dict[str, object]:
    return {
        "job": None,
        "settings": list(map(_setting_json, profile.settings)),
        "notes": list(dict.fromkeys(warning for job in jobs for warning in job.warnings)),
        "jobs": [
            {
                "name": job.name,
                "reached": job.reached,
                "harms": job.harms,
                "before": work_json(job.before),
                "after": work_json(job.after),
                "saves": saving_json(job.saving),
                "design_first": job.design_first or None,
                "own_values": job.own_values,
                "recommended": list(map(_setting_json, job.recommended)),
            }
            for job in jobs
        ],
    }


def _first_of(harms: Sequence[str]) -> str:
    return harms[0] + (f" ({len(harms) - 1} more)" if len(harms) > 1 else "")


def _value(change: VariableChange) -> str | None:
    return change.value and (HIDDEN if is_secret_name(change.name) else redact(change.value))


def _setting(change: VariableChange) -> str:
    return f"{change.name} unset" if change.unset else f"{change.name}={_value(change)}"


def _setting_json(change: VariableChange) -> dict[str, object]:
    return {"name": change.name, "value": _value(change)}
