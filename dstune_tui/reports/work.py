"""Work and savings, as every report shows them."""

from collections.abc import Iterable, Sequence

from rich.console import RenderableType

from dstune_tui.edits.fixes import Fix
from dstune_tui.edits.text import edit_text
from dstune_tui.engine.score.rows import Amount
from dstune_tui.engine.score.saving import Saving, measures_text
from dstune_tui.engine.score.work import (
    BYTE_MEASURES,
    Total,
    Work,
    WorkItem,
    WorkTotals,
    compared,
    count_text,
    total_of,
)
from dstune_tui.reports.layout import labelled, plain, table
from dstune_tui.reports.palette import ANSI, Palette

NOT_A_RUN_TIME = "predicted from the design and the rows; it is not a run time"
_SAFETY = {"safe": "a safe edit", "corrects": "an edit that corrects the rows", "conditional": "a conditional edit"}


def fix_line(fix: Fix) -> str:
    """'A safe edit that saves 2.4 GB sorted.'"""
    saved = fix.saving.text(brief=True) if fix.saving.is_in_bytes else ""
    return _SAFETY[fix.safety].capitalize() + (f": {saved}." if saved else ".")


def work_rows(work: WorkTotals) -> list[tuple[str, str]]:
    rows = [(measure.capitalize(), str(total)) for measure, total in work.sizes.items()]
    return [*rows, ("Processes", count_text(work.processes))]


def work_table(before: WorkTotals, after: WorkTotals | None, title: str, palette: Palette = ANSI) -> RenderableType:
    """An unchanged figure is given once, so that the changes stand out."""
    if after is None:
        return labelled(work_rows(before), palette)
    figures = [
        each for measure, total in before.sizes.items() for each in compared(measure, total, after.sizes[measure])
    ]
    figures.append(("Processes", count_text(before.processes), count_text(after.processes)))
    rows = [
        (label, old, plain("same", palette.muted) if old == new else plain(new, "bold")) for label, old, new in figures
    ]
    return table(("", "Today", title), rows, palette)


def sizes_text(items: Sequence[WorkItem]) -> str:
    """'2.8 GB repartitioned and sorted, 80 MB written'."""
    totals = {measure: total_of(item for item in items if item.measure == measure) for measure in BYTE_MEASURES}
    return measures_text({measure: total for measure, total in totals.items() if total})


def item_rows(work: Work, items: Iterable[WorkItem]) -> list[tuple[str, str]]:
    """Each measure of the work at one place, then the arithmetic behind it."""
    items = list(items)
    rows = []
    for measure in (*BYTE_MEASURES, "memory"):
        if own := [item for item in items if item.measure == measure]:
            rows.append((measure.capitalize(), "\n".join([str(total_of(own)), *map(work.working, own)])))
    return rows


def fix_json(fix: Fix) -> dict[str, object]:
    return {
        "id": fix.id,
        "safety": fix.safety,
        "edits": list(map(edit_text, fix.edits)),
        "conditions": [each.clause for each in fix.conditions],
    }


def work_json(work: WorkTotals) -> dict[str, object]:
    totals = {str(measure): _total_json(total, whole=True) for measure, total in work.sizes.items()}
    return {**totals, "processes": amount_json(work.processes)}


def work_item_json(item: WorkItem) -> dict[str, object]:
    place = {"stage": item.stage.name, "link": item.link.name}
    return {"measure": item.measure, **place, **amount_json(item.amount), "per_row_of": item.per_row_of or None}


def saving_json(saving: Saving) -> dict[str, object]:
    """The measures that fall, and under `costs` those that rise."""
    less, more = (
        {str(name): _total_json(total) for name, total in side.items()} for side in (saving.less, saving.more)
    )
    return {
        **less,
        "costs": more,
        "spread": _total_json(saving.spread) if saving.spread else None,
        "text": saving.text(),
    }


def _total_json(total: Total, *, whole: bool = False) -> dict[str, object]:
    per_row = {link: amount_json(amount) for link, amount in total.per_row.items()}
    return {**amount_json(total.amount), **({"per_row": per_row} if per_row or whole else {})}


def amount_json(amount: Amount) -> dict[str, int | None]:
    return {"min": amount.low, "max": amount.high}
