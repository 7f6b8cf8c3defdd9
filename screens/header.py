"""The two top lines: the job with its counts, and the tabs."""

from rich.style import Style
from rich.text import Text
from textual.events import Click

from dstune_tui.advice.analysis import Analysis
from dstune_tui.reports.finding_text import severity_counts
from dstune_tui.support.text import counted, one_line

from .session import Session
from .tab import JOBS, TABS
from .widgets.bar import Bar


class _Bar(Bar):
    """A line whose parts lead to tabs."""

    async def on_click(self, event: Click) -> None:
        if tab := event.style.meta.get("tab"):
            await self.run_action(f"screen.tab('{tab}')")


def _leading_to(tab: str, text: Text) -> Text:
    text.stylize(Style(meta={"tab": tab}))
    return text


class JobLine(_Bar):
    DEFAULT_CSS = "JobLine { dock: top; height: 1; background: $panel; }"
    session: Session | None = None

    def render(self) -> Text:
        session, width = self.session, self.size.width
        if not session or not session.analysis:
            return Text.assemble((" dstune", "bold blue"), ("  EXPLAIN for DataStage parallel jobs", "dim"))
        # The wordiest form that fits.
        for brevity in range(6):
            left, right = _job(session, session.analysis, brevity), _counts(session, session.analysis, brevity)
            if left.cell_len + right.cell_len <= width:
                break
        left.truncate(max(width - right.cell_len, 1), overflow="ellipsis", pad=True)
        return left.append(right)


def _job(session: Session, analysis: Analysis, brevity: int) -> Text:
    workspace, config = session.workspace, analysis.config
    parts = [Text.styled(one_line(analysis.job.name), "bold")]
    if session.patched:
        parts.append(Text.styled("patched copy", "bold yellow"))
    if workspace.awaits_linking:
        parts.append(
            _leading_to(JOBS, Text.styled("still reading" if brevity else "still reading other jobs", "yellow"))
        )
    has_plan = workspace.overrides or workspace.profile.nodes or analysis.scenario.edits
    if has_plan:
        parts.append(_leading_to("plan", Text.styled("with plan", "bold yellow")))
    if not analysis.is_parallel:
        parts.append(Text("sequence" if analysis.job.type == "sequence" else "server job"))
    elif analysis.job.stages:
        nodes = counted(len(config.default_nodes), "node") + (" (assumed)" if config.assumption else "")
        processes = f"{analysis.score.processes} process" + ("es" if analysis.score.most_processes != 1 else "")
        basis = " (predicted)" if brevity < 3 else " (est.)"
        if analysis.as_run and analysis.as_run.processes:
            # No run had the plan: that it leaves the count alone is a prediction.
            basis = (" (as today)" if has_plan else " (measured)") if brevity < 3 else ""
            processes = counted(analysis.as_run.processes, "process")
        parts += [_leading_to("config", Text(nodes))] if brevity < 5 else []
        parts += [_leading_to("score", Text(processes + basis))] if brevity < 4 else []
    line = Text(" ", no_wrap=True)
    if len(workspace.jobs) > 1 and brevity < 2:
        line.append(_leading_to(JOBS, Text.assemble(("Jobs", "blue"), (" › ", "dim"))))
    return line.append(Text.styled(" · ", "dim").join(parts))


def _counts(session: Session, analysis: Analysis, brevity: int) -> Text:
    words = "✔ nothing to fix" if analysis.untried else "✔ no findings"
    clean = Text(words if analysis.is_parallel else "", "green")
    return _leading_to(
        "findings", Text.assemble("  ", severity_counts(session.findings, words=not brevity) or clean, " ")
    )


class TabBar(_Bar):
    DEFAULT_CSS = "TabBar { dock: top; margin-top: 1; height: 1; background: $surface; }"
    active = ""

    def render(self) -> Text:
        line = Text(no_wrap=True, overflow="crop")
        numbered = self.size.width >= sum(len(name) + 4 for name in TABS)
        for number, name in enumerate(TABS, 1):
            label = Text.assemble(
                " ", (f"{number} " if numbered else "", "" if name == self.active else "dim"), name.title(), " "
            )
            if name == self.active:
                label.stylize("bold blue reverse")
            line.append(_leading_to(name, label))
        return line
