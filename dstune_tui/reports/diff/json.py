"""What `diff --format json` prints."""

from collections.abc import Sequence

from dstune_tui.advice.results import JobResult
from dstune_tui.diff.comparison import DesignComparison
from dstune_tui.diff.consequences import Consequences, RowOperation
from dstune_tui.diff.difference import DesignChange
from dstune_tui.diff.rules import rule_for
from dstune_tui.reports.check.json import finding_json
from dstune_tui.reports.work import saving_json, work_json


def change_json(change: DesignChange) -> dict[str, object]:
    edit = change.edit
    return {
        "job": change.job,
        "stage": change.stage,
        "link": change.link,
        "what": edit.what,
        "kind": edit.kind,
        "before": edit.before or None,
        "after": edit.after or None,
        "affects": rule_for(change).affects,
    }


def work_change_json(effects: Consequences | None) -> dict[str, object] | None:
    if not (effects and effects.work):
        return None
    before, after = map(work_json, effects.work)
    return {"before": before, "after": after, "saves": saving_json(effects.saving)}


def diff_json(comparisons: Sequence[DesignComparison]) -> dict[str, object]:
    effects = [compared.consequences for compared in comparisons if compared.consequences]
    return {
        "changes": [change_json(change) for compared in comparisons for change in compared.changes],
        "findings_gained": [finding_json(finding) for each in effects for finding in each.gained],
        "findings_lost": [finding_json(finding) for each in effects for finding in each.lost],
        "jobs": [_job(compared) for compared in comparisons if compared.noun == "job"],
    }


def _job(compared: DesignComparison) -> dict[str, object]:
    job: dict[str, object] = {"name": compared.name, "status": compared.status, "notes": compared.notes}
    if (effects := compared.consequences) and effects.before and effects.after:
        job["processes"] = {"before": _processes(effects.before), "after": _processes(effects.after)}
        job["sorts"] = {"before": effects.sorts[0], "after": effects.sorts[1]}
        job["work"] = work_change_json(effects)
        job["work_added"] = [_work(work) for work in effects.work_added]
        job["work_removed"] = [_work(work) for work in effects.work_removed]
    return job


def _processes(result: JobResult) -> dict[str, int]:
    return {"min": result.least_processes, "max": result.most_processes}


def _work(work: RowOperation) -> dict[str, object]:
    return {
        "kind": work.kind,
        "stage": work.stage,
        "link": work.link,
        "detail": work.detail,
        "inserted": work.inserted,
        "certain": work.certainty == "will",
    }
