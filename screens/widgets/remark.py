"""A sentence above a tab's panes, for as long as it is true."""

from rich.text import Text
from textual.widgets import Static


class Remark(Static):
    DEFAULT_CSS = "Remark { display: none; padding: 0 1; }"

    def say(self, sentence: str, key: str, action: str) -> None:
        self.update(Text.assemble((sentence, "yellow"), " ", (key, "bold blue"), f" {action}"))
        self.display = True
