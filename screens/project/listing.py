"""What the project view shows: the jobs or the hits of a search, and the page of the row under the cursor."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from dstune_tui.advice.records import FindingRecord
from dstune_tui.advice.results import JobResult
from dstune_tui.model.export import JobEntry
from dstune_tui.model.knowledge import Severity
from dstune_tui.project.dependencies.index import Neighbour
from dstune_tui.project.overview import Overview
from dstune_tui.project.ranking import UNRANKED, GuidelineCount, guideline_counts, own_findings, rank
from dstune_tui.reports.check.folded import without_folded
from dstune_tui.reports.check.priorities import order_words
from dstune_tui.support.text import counted, one_line

from ..tab import Tab
from ..widgets.columns import columns
from ..widgets.document import Document, clickable
from ..widgets.pane import Split
from ..widgets.row_list import RowList
from .job_rows import MARKS_WIDTH, last_cells, severity_marks
from .pages import distinctions, file_names, guideline_lines, job_page
from .searching import HitRow, HitSearchBox, ProjectSearch

FED_BY, FEEDS = "Fed by", "Feeds"
# An ordinary project is ranked by then, so its list does not change under the cursor.
_PATIENCE_SECONDS = 0.5


class JobListing(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.rows: RowList[JobEntry | HitRow] = RowList(self._draw)
        self.search = HitSearchBox(self.rows, "A job, column, table, file, parameter or any text", selects=True)
        self.details, self.guidelines = Document(), Document(id="guidelines")
        self.guideline = ""
        self.severity: Severity | None = None
        self.by_name = False
        self._overview: Overview | None = None
        self._found: ProjectSearch | None = None
        self._counts: list[GuidelineCount] = []
        self._neighbours: dict[str, list[Neighbour]] = {}
        self._detailed: JobEntry | None = None
        self._name_width = 0
        self._is_timed = False
        self._files: dict[JobEntry, str] = {}
        self._distinctions: dict[JobEntry, str] = {}

    @property
    def job_under_cursor(self) -> JobEntry | None:
        row = self.rows.current
        return row if not isinstance(row, HitRow) else row.found.entry if row.found.kind == "job" else None

    def compose(self) -> ComposeResult:
        yield from (Split(self.rows, Vertical(self.details, self.guidelines)), self.search)

    def show(self, new_job: bool) -> None:
        if self._overview is None or self._overview.workspace is not self.workspace:
            self._clear_filters()
            self._files = file_names(self.workspace.inputs.exports)
            self._distinctions = distinctions(self.workspace.jobs, self._files)
        self._overview = self.shell.project.overview(self.workspace)
        self.shell.project.on_update = self._fill_in
        if not self.workspace.awaits_linking:
            self._overview.has_ended(_PATIENCE_SECONDS)
        self._name_width = max(
            (len(entry.name) + len(self._told_apart(entry)) for entry in self.workspace.jobs), default=0
        )
        self._fill_in(self.session.entry if new_job else None)

    def _fill_in(self, chosen: JobEntry | None = None) -> None:
        assert self._overview
        if self._overview.workspace is not self.workspace:
            return
        results = [each for each in list(self._overview.results.values()) if isinstance(each, JobResult)]
        self._is_timed = any(each.batch_role.seconds for each in results)
        self._counts = guideline_counts(results if self.session.unfolded else map(without_folded, results))
        lines = zip(guideline_lines(self._counts), self._counts, strict=True)
        self.guidelines.set_title("By guideline")
        self.guidelines.show([clickable(line, each.guideline) for line, each in lines] or ["None."], keep_position=True)
        # A cursor that the user has not moved stays at the top while the ranking changes.
        row = self.rows.current
        self._list(row if isinstance(row, HitRow) else chosen or (row if self.rows.index else None))

    def _findings(self, job: JobEntry) -> Sequence[FindingRecord]:
        """Those that pass the filters."""
        result = self._overview.results.get(job) if self._overview else None
        if not isinstance(result, JobResult):
            return ()
        if self.guideline:
            findings = [finding for finding in result.findings if finding.guideline == self.guideline]
        else:
            findings = list(own_findings(result))
        findings = [finding for finding in findings if self.session.unfolded or not finding.folded]
        return [finding for finding in findings if finding.severity == self.severity] if self.severity else findings

    def _list(self, keep: JobEntry | HitRow | None) -> None:
        jobs, filtered = self.workspace.jobs, bool(self.guideline or self.severity)
        if self.search.value:
            jobs = tuple(filter(self._is_named, jobs))
        found = {job: findings for job in jobs if (findings := self._findings(job)) or not filtered}
        typed = self.search.value.strip().casefold()

        def place(job: JobEntry) -> tuple[object, ...]:
            name = job.name.casefold()
            return name != typed, () if self.by_name else (self._rank(job, found[job]), job.type != "parallel"), name

        search = self._found
        hits = list(search.rows) if search else []
        self.rows.empty = "Searching…" if search and search.is_running else "Nothing matches."
        self.rows.set_items([*sorted(found, key=place), *hits], keep=lambda row: row is keep)
        if search and hits:
            found |= {each.entry: () for each in search.results if each.entry and each.kind == "job"}
        total = len(self.workspace.jobs)
        title = [
            (f"{len(found):,} of " if len(found) < total else "") + counted(total, "job"),
            self.guideline,
            f"{self.severity}s" if self.severity else "",
        ]
        self.rows.set_title(" · ".join(filter(None, title)), self._status())

    def _is_named(self, job: JobEntry) -> bool:
        by_pattern = self._found is not None and self._found.pattern.matches(job.name)
        return by_pattern or self.search.matches(job.name, job.category, job.type, self._files.get(job, ""))

    def _rank(self, job: JobEntry, findings: Sequence[FindingRecord]) -> tuple[float, ...]:
        result = self._overview.results.get(job) if self._overview else None
        return rank(result, findings) if isinstance(result, JobResult) else UNRANKED

    def _status(self) -> str:
        assert self._overview
        if self._found and self._found.is_running:
            return f"searching… {self._found.share_done:.0%}"
        if not self._overview.has_ended():
            return f"checking… {self._overview.share_done:.0%}"
        order = order_words(is_timed=self._is_timed)
        return self._overview.failure or ("by name" if self.by_name else "" if self._found else order)

    def _told_apart(self, job: JobEntry) -> str:
        status = self.session.change.statuses.get(job) if self.session.change else None
        return "".join(f"  {one_line(words)}" for words in (self._distinctions.get(job), status) if words)

    def _draw(self, job: JobEntry | HitRow, width: int) -> Text:
        if isinstance(job, HitRow):
            return self._found.draw(job, width) if self._found else Text()
        name = Text.assemble(
            (one_line(job.name), "bold" if job is self.session.entry else ""), (self._told_apart(job), "dim")
        )
        result = self._overview.results.get(job) if self._overview else None
        name_width = max(min(self._name_width, width - MARKS_WIDTH - 2), 8)
        folder = job.category or self._files.get(job, "")
        rest = last_cells(result, folder, self.workspace.batches, width - name_width - MARKS_WIDTH)
        return columns((name, name_width), (severity_marks(job, result, self._findings(job)), MARKS_WIDTH), *rest)

    def on_row_list_highlighted(self) -> None:
        job, linked = self.rows.current, self.workspace.linked
        self._neighbours = {}
        self.refresh_bindings()
        if isinstance(job, HitRow):
            self.details.set_title(job.found.name)
            self.details.show(self._found.page(job) if self._found else ())
            return
        if job and linked:
            self._neighbours = {FED_BY: linked.index.feeding(job), FEEDS: linked.index.fed_by(job)}
        result = self._overview.results.get(job) if job and self._overview else None
        page = job_page(job, self._files.get(job, ""), result, self._neighbours, self.session) if job else ()
        self.details.set_title(job.name if job else "")
        self.details.show(page, keep_position=job is self._detailed)
        self._detailed = job

    def on_input_changed(self) -> None:
        self._stop_searching()
        if self.search.value:
            self._found = ProjectSearch(self, self.workspace, self.search.value, lambda: self._list(self.rows.current))
        self._list(None)

    def on_unmount(self) -> None:
        self._stop_searching()

    def _stop_searching(self) -> None:
        if self._found:
            self._found.cancel()
        self._found = None

    def _clear_filters(self) -> None:
        self.guideline, self.severity = "", None
        self.search.clear_quietly()
        self._stop_searching()
