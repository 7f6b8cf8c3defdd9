"""How another tab adds to the plan. Each opens the Plan tab, where the addition can be seen and undone."""

from collections.abc import Callable, Mapping

from dstune_tui.planner.planning import with_preset
from dstune_tui.planner.profile import Profile

from ..host import Host
from .tab import PlanTab


def add_settings(shell: Host, settings: Mapping[str, str | None], reason: str) -> None:
    """Values are in the engine's unit, "1" for a flag, and None to unset."""

    def edit(profile: Profile) -> Profile:
        for name, value in settings.items():
            profile = profile.with_setting(name, value, reason)
        return profile

    _open_with(shell, edit, next(iter(settings), ""))


def add_presets(shell: Host, *ids: str) -> None:
    assert shell.session
    presets = [preset for preset in shell.session.workspace.knowledge.variables.presets if preset.id in ids]

    def edit(profile: Profile) -> Profile:
        for preset in presets:
            profile = with_preset(profile, preset)
        return profile

    _open_with(shell, edit, presets[0].flags[0])


def _open_with(shell: Host, edit: Callable[[Profile], Profile], name: str) -> None:
    def apply() -> None:
        # The one that is set aside while a patched export is reviewed is hidden.
        tab = next(each for each in shell.query(PlanTab) if each.display)
        tab.change(edit(tab.profile))
        tab.reveal(name, "")

    shell.jump("plan")
    shell.app.call_next(apply)
