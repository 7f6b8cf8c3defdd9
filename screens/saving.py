"""The dialog that asks where to save something."""

from collections.abc import Callable, Iterable
from pathlib import Path

from dstune_tui.readers.files.replacing import refuse_other_kind
from dstune_tui.support.errors import DstuneError
from dstune_tui.support.files import write_text

from .dialogs import AskText, Confirm


class SaveAs(AskText):
    """Writes `text` where the user says, and asks before it replaces a file. A file in `protected` is never written."""

    def __init__(
        self, title: str, name: str, text: str, protected: Iterable[Path], then: Callable[[Path], object] | None = None
    ) -> None:
        super().__init__(title, f"File name, in {Path.cwd()}", self._write, value=name)
        self.text = text
        self.protected = protected
        self.then = then

    def action_accept(self) -> None:
        if not self.is_active or not self.attempt(self._path):
            return
        if self._path(self.field.value.strip()).exists():
            question = f"{self.field.value.strip()} already exists. Replace it?"
            self.app.push_screen(Confirm("Replace the file?", question, lambda: self._save(overwrite=True)))
        else:
            self._save(overwrite=False)

    def _path(self, name: str) -> Path:
        try:
            path = Path(name).expanduser()
            if not name or path.is_dir():
                raise DstuneError("Give the name of a file")
            if path.exists() and any(other.exists() and path.samefile(other) for other in self.protected):
                raise DstuneError(f"{name} is one of the inputs, which dstune never changes")
        except (OSError, RuntimeError, ValueError):
            raise DstuneError(f"{name} cannot be the name of a file") from None
        return path

    def _save(self, *, overwrite: bool) -> None:
        if self.attempt(lambda name: self._write(name, overwrite)):
            self.finish()

    def _write(self, name: str, overwrite: bool = False) -> None:
        path = self._path(name)
        refuse_other_kind(path, self.text)
        write_text(path, self.text, overwrite=overwrite)
        if self.then:
            self.then(path)
        else:
            self.notify(f"Saved {path}")
