"""The list on the Plan tab: edits, the variables that matter to the job, presets, then all variables by topic."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from rich.text import Text

from dstune_tui.edits.text import edit_text
from dstune_tui.planner.edits.tuning import TuningStep
from dstune_tui.planner.planning import Planner, has_preset
from dstune_tui.planner.profile import Profile
from dstune_tui.planner.variables.settings import SettingError, settable
from dstune_tui.planner.variables.wording import current_value, shown_value
from dstune_tui.support.text import counted, one_line

from ..widgets.columns import columns

_NAME_WIDTH = 40
_LEAST_VALUE_WIDTH = 12
_MARK_AND_GAP = 4
_MARKS = {"safe": "  ", "corrects": "✖ ", "conditional": "? "}


class Row(NamedTuple):
    # edit: one that is planned. fix: one that a finding proposes. typing: the way to an edit of the user's own.
    kind: Literal["variable", "preset", "nodes", "edit", "fix", "typing"]
    # A variable's name, a preset's or a fix's id, or a planned edit's number.
    name: str = ""
    # A variable of the first section is listed under its topic too.
    first_section: bool = False

    @property
    def is_edit(self) -> bool:
        return self.kind in ("edit", "fix", "typing")


def plan_rows(
    planner: Planner, profile: Profile, relevant: Mapping[str, str], fixes: Mapping[str, TuningStep]
) -> list[Row | Text]:
    catalogue = planner.catalogue
    rows: list[Row | Text] = []
    if planner.has_design:
        rows += (
            _heading("Edits of the design"),
            *(Row("edit", str(n)) for n in range(len(profile.fixes_for(planner.job)))),
        )
        rows += (
            *(Row("fix", name) for name, step in fixes.items() if not (step.folded or step.is_variable)),
            Row("typing"),
        )
    rows.append(_heading("Variables for this job" if planner.job else "Set or planned"))
    rows += (*(Row("variable", name, True) for name in relevant), Row("nodes"))
    rows += (Row("variable", name, True) for name in profile.overrides if name not in relevant)
    rows += (_heading("Diagnostics, for one run"), *(Row("preset", preset.id) for preset in catalogue.presets))
    for topic, title in catalogue.topics.items():
        rows += (_heading(title), *(Row("variable", v.name) for v in catalogue.variables if v.topic == topic))
    return rows


def found_rows(planner: Planner, rows: list[Row | Text], typed: str, matches: Callable[..., bool]) -> list[Row | Text]:
    """Matches by name, then by description; last, the text itself where it could be a variable's name."""
    catalogue = planner.catalogue
    plain_rows = list(
        dict.fromkeys(Row(row.kind, row.name) for row in rows if isinstance(row, Row) and not row.is_edit)
    )

    def words(row: Row) -> tuple[str, ...]:
        facts = catalogue.facts(row.name)
        return row.kind, facts.effect, catalogue.topics.get(facts.topic, "")

    by_name = [r for r in plain_rows if matches(f"${r.name or r.kind}", *catalogue.facts(r.name).misspellings)]
    by_name.sort(key=lambda row: row.name != typed.strip().removeprefix("$").upper())
    found: list[Row | Text] = [*by_name, *(r for r in plain_rows if r not in by_name and matches(r.name, *words(r)))]
    try:
        own = Row("variable", settable(typed, catalogue).name)
    except SettingError:
        return found
    if own in found or (found and not own.name.isupper()):
        return found
    nearest = catalogue.nearest(own.name)
    if nearest and not found:
        found += (_heading("The nearest"), Row("variable", nearest))
    return [*found, _heading("Not recognised, but it may be set"), own]


def _heading(title: str) -> Text:
    return Text(title, "bold cyan")


def draw_edit(planner: Planner, profile: Profile, row: Row, fixes: Mapping[str, TuningStep], width: int) -> Text:
    if row.kind == "typing":
        return Text("  Type an edit…", "italic")
    if row.kind == "edit":
        planned = profile.fixes_for(planner.job)[int(row.name)]
        return Text(f"* {_fitted_edits(planned.edits, width - 2)}", "bold yellow")
    fix = fixes[row.name].fix
    return Text.assemble((_MARKS[fix.safety], "yellow"), _fitted_edits(list(map(edit_text, fix.edits)), width - 2))


def _fitted_edits(edits: Sequence[str], room: int) -> str:
    """Edits that do not fit are counted, and then an edit's columns. The preview has them all."""
    edits = list(map(one_line, edits))
    if len(whole := "; ".join(edits)) <= room:
        return whole
    others = f"; {counted(len(edits) - 1, 'more edit')}" if len(edits) > 1 else ""
    names = edits[0].split(", ")
    forms = [edits[0], *(f"{', '.join(names[:n])} and {len(names) - n} more" for n in range(len(names) - 1, 0, -1))]
    if edits[0].startswith("drop "):
        forms.append(f"{names[0].rpartition(' ')[0]} ({counted(len(names), 'column')})")
    return next((form for form in forms if len(form + others) <= room), forms[-1]) + others


def draw_row(planner: Planner, profile: Profile, row: Row, width: int) -> Text:
    """A planned row has a mark as well as a colour."""
    new: object
    if row.kind == "nodes":
        config = planner.today.config
        label, old = "Nodes", str(len(config.default_nodes)) + (" (assumed)" if config.assumption else "")
        new, is_set = profile.nodes and str(profile.nodes), not config.assumption
    elif row.kind == "preset":
        preset = planner.catalogue.preset(row.name)
        flags_on = list(map(planner.today.variables.is_on, preset.flags))
        is_set, old = any(flags_on), "on" if all(flags_on) else "partly on" if any(flags_on) else "off"
        label, new = preset.title, has_preset(profile, preset) and "on"
    else:
        facts, variables = planner.catalogue.facts(row.name), planner.today.variables
        label, is_set = one_line(row.name), variables.is_set(row.name)
        old = "read-only" if facts.read_only else current_value(variables, row.name)
        new = row.name in profile.overrides and shown_value(facts, profile.overrides[row.name])
    mark, shown = "* " if new else "  ", f"→ {new}" if new else old
    # A path is shortened instead.
    wanted, space = len(_fitted(shown, 0)), width - _MARK_AND_GAP
    if new and len(f"{label}{old} {shown}") <= space:
        wanted = len(f"{old} {shown}")
    name_width = _name_width(len(label), wanted, space)
    room = space - name_width
    if new:
        # The new value matters more than the old.
        before = f"{old} " if len(old) + len(shown) < room else ""
        value = Text.assemble((before, "dim"), (_fitted(shown, room), "bold yellow"))
    else:
        value = Text(_fitted(shown, room), "" if is_set else "dim")
    return columns((Text(mark + label, "bold" if new else ""), name_width + len(mark)), (value, 0))


def _name_width(name: int, value: int, room: int) -> int:
    """Values line up, unless the row needs the space; the name is the last to be cut."""
    usual = max(min(_NAME_WIDTH, room - _LEAST_VALUE_WIDTH), room // 2)
    return min(max(name, min(usual, room - value) if name + value <= room else usual), room - len("off"))


def _fitted(value: str, room: int) -> str:
    """The end of a path says more than its start."""
    name = value[value.rfind("/") :]
    return value if len(value) <= room or "/" not in value else f"{'→ ' if value.startswith('→') else ''}…{name}"
