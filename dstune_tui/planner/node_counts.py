"""The same plan on 1, 2, 4, 8 and 16 nodes."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.engine.score.rows import Amount
from dstune_tui.engine.score.work import count_text
from dstune_tui.planner.planning import Planner
from dstune_tui.planner.preview import Totals, size_text, totals
from dstune_tui.planner.profile import Profile
from dstune_tui.support.text import counted

USUAL_COUNTS = (1, 2, 4, 8, 16)
COLUMNS = ("Nodes", "Processes", "Memory/host", "Spilling sorts", "Scratch", "Notes")


class NodeCount(Struct, frozen=True):
    totals: Totals
    notes: tuple[str, ...]

    @property
    def cells(self) -> tuple[str, ...]:
        """Under COLUMNS."""
        each = self.totals
        sizes = _short(each.most_memory), count_text(each.spilling_sorts), _short(each.scratch)
        return str(each.nodes), count_text(each.processes), *sizes, "; ".join(self.notes)


def _short(size: Amount) -> str:
    return size_text(size).replace("at least", "≥").replace("at most", "≤")


def node_counts(planner: Planner, profile: Profile) -> list[NodeCount]:
    """With today's count and the planned one, where they are others."""
    today = len(planner.today.config.default_nodes)
    cores, memory = planner.today.facts.about_site("cores"), planner.today.facts.about_site("memory")
    rows = []
    for count in sorted({*USUAL_COUNTS, today, profile.nodes or today} - {0}):
        job = planner.planned(replace(profile, nodes=count))
        size = totals(job)
        errors = [each.guideline.id for each in job.findings if each.severity == "error" and not each.latent]
        on_one_host = max(Counter(node.host for node in job.config.default_nodes).values())
        notes = {
            "assumed today" if planner.today.config.assumption else "today": count == today,
            f"ran {size.measured_processes or 0:,} processes": size.measured_processes,
            "planned": count == profile.nodes,
            f"error: {errors[0]}" if len(errors) == 1 else counted(len(errors), "error"): errors,
            "more nodes than cores": cores and on_one_host > cores,
            "too little memory": memory and size.most_memory.exceeds(memory),
        }
        rows.append(NodeCount(size, tuple(note for note, holds in notes.items() if holds)))
    return rows
