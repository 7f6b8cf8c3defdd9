"""The bottom line: the keys that work here, as many as fit."""

from typing import Any

from rich.style import Style
from rich.text import Text
from textual.app import App
from textual.binding import Binding
from textual.events import Click

from .bar import Bar

# These stay at the right edge, since they lead out, and help lists whatever did not fit.
_PINNED = ("back", "close", "help", "quit")
# These come last, so they are the first to go where the line is short.
_LAST = ("copy", "unfold")


def key_name(app: App[Any], binding: Binding) -> str:
    spelt_out = binding.key == "enter" or binding.key.startswith("ctrl+")
    return binding.key_display or (binding.key if spelt_out else app.get_key_display(binding))


class KeyBar(Bar):
    DEFAULT_CSS = "KeyBar { dock: bottom; height: 1; background: $surface; }"

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Text:
        focused = self.screen.focused
        typing = focused is not None and focused.check_consume_key("a", "a")
        keys: dict[tuple[int, str], Text] = {}
        for key, (node, binding, enabled, _) in self.screen.active_bindings.items():
            name = key_name(self.app, binding)
            if binding.show and binding.description and enabled and not (typing and len(name) == 1):
                label = Text.assemble(" ", (name, "bold blue"), f" {binding.description} ")
                label.stylize(Style(meta={"key": key}))
                keys.setdefault((id(node), binding.action), label)
        pinned = Text().join(label for (_, action), label in keys.items() if action in _PINNED)
        line, room = Text(no_wrap=True), self.size.width - pinned.cell_len
        for (_, action), label in sorted(keys.items(), key=lambda each: each[0][1] in _LAST):
            if action not in _PINNED and line.cell_len + label.cell_len <= room:
                line.append(label)
        line.pad_right(max(room - line.cell_len, 0))
        return line.append(pinned)

    def on_click(self, event: Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
