"""Batches as HTML: a page of their own, or a part of the check's report."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from jinja2 import Template
from markupsafe import Markup

from dstune_tui.model.history import moment_at
from dstune_tui.model.knowledge import SEVERITY_MARKS
from dstune_tui.reports.batch import answer, tables
from dstune_tui.reports.batch.actions import actions
from dstune_tui.reports.batch.view import BatchView
from dstune_tui.reports.documents.templates import load_template
from dstune_tui.support.text import duration


def batches_page(views: Sequence[BatchView], what_if: Sequence[str], remarks: Sequence[tuple[str, str]]) -> str:
    return _template().render(views=views, what_if=what_if, remarks=remarks, is_page=True)


def timelines_html(views: Sequence[BatchView]) -> Markup:
    """Each batch's answer and timeline."""
    return Markup(_template().render(views=views, is_page=False)) if views else Markup()


@cache
def _template() -> Template:
    names = {"answer": answer, "tables": tables, "duration": duration, "moment_at": moment_at, "marks": SEVERITY_MARKS}
    return load_template(files(__package__) / "batch.html.jinja", names | {"actions_of": actions})
