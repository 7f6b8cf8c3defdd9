"""What is open: the workspace, the chosen job and its analysis. It holds no widget."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from dstune_tui.advice.analysis import Analysis, analyze
from dstune_tui.advice.findings import Finding
from dstune_tui.model.export import JobEntry
from dstune_tui.model.inputs import Inputs
from dstune_tui.support.errors import DstuneError
from dstune_tui.workspace import Workspace

if TYPE_CHECKING:
    from dstune_tui.review.change import Change


class Session:
    def __init__(self, workspace: Workspace, folder: Path) -> None:
        self.workspace = workspace
        # Where a file goes that the user did not name: the working folder, or the demo's temporary one.
        self.folder = folder
        self.entry: JobEntry | None = None
        self.analysis: Analysis | None = None
        # What went wrong while opening, and left the rest usable.
        self.problems: list[DstuneError] = list(workspace.inputs.problems)
        self.unfolded = False
        # The job with the plan, where the Plan tab has analysed that already. The next `reanalyse` takes it.
        self.planned: Analysis | None = None
        # What differs from the older version, in a review with --against.
        self.change: Change | None = None
        # The patched export that stands in for its original.
        self.patched: Path | None = None
        # The Stages tab shows the drawn graph in place of a tree.
        self.shows_graph = False
        # The tabs that show a sequence as they would a job, and not as a call tree or a timeline.
        self.plain_tabs: set[str] = set()

    @property
    def findings(self) -> Sequence[Finding]:
        """Those that the app lists, marks and counts."""
        if not self.analysis:
            return ()
        return self.analysis.findings if self.unfolded else self.analysis.shown

    def analyse(self, entry: JobEntry) -> Analysis:
        """All the slow work of opening a job, for a worker thread. Raises InputError if the job is damaged."""
        analysis = self.workspace.analyze(entry)
        _ = analysis.shown, analysis.score
        return analysis

    def reanalyse(self) -> None:
        """After a change to the workspace's facts, overrides or profile. The job is not read again."""
        planned, self.planned = self.planned, None
        if self.analysis:
            self.analysis = planned or analyze(self.workspace.scenario(self.analysis.scenario.job, strict=False))

    @property
    def is_demo(self) -> bool:
        return self.folder != Path()

    @property
    def has_many_jobs(self) -> bool:
        """Whether a variable can be previewed on more than one parallel job."""
        return bool(self.workspace.inputs.jobs) and sum(entry.type == "parallel" for entry in self.workspace.jobs) > 1

    @property
    def why_useless(self) -> list[DstuneError]:
        """Empty if there is something to show."""
        workspace, inputs = self.workspace, self.workspace.inputs
        if self.analysis or (workspace.all_jobs and len(workspace.jobs) > 1):
            return []
        if not self.problems and inputs.history.runs and workspace.batches.outermost:
            return []
        if self.problems or inputs.exports or not (inputs.configs or inputs.environment.files or inputs.stored):
            return self.problems or [DstuneError(workspace.why_no_jobs())]
        return []

    @property
    def input_files(self) -> set[Path]:
        """The DataStage files that were read. dstune's own files are not among them."""
        inputs = self.workspace.inputs
        files = [
            each.file
            for kind in (inputs.exports, inputs.configs, inputs.environment.files, inputs.runs)
            for each in kind
        ]
        named = (*inputs.paths, *filter(None, [self.workspace.options.config]))
        return {*named, *map(Path, [*files, *inputs.history.files])} - {path for _, path in inputs.stored}

    def adds_to(self, other: "Session") -> bool:
        def amounts(inputs: Inputs) -> list[int]:
            parts = inputs.jobs, inputs.containers, inputs.parameter_sets, inputs.configs, inputs.environment.files
            return [len(each) for each in (*parts, inputs.runs, inputs.history.runs, inputs.stored)]

        return amounts(self.workspace.inputs) != amounts(other.workspace.inputs)

    def holds_all_of(self, other: "Session") -> bool:
        return self.input_files >= other.input_files and bool(self.analysis or not other.analysis)
