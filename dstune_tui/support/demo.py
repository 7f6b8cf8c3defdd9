"""The demo project that comes with dstune."""

from pathlib import Path

from dstune_tui.support.errors import OutputError
from dstune_tui.support.files import write_text
from dstune_tui.support.packaged_yaml import packaged_folder


def copy_demo(folder: Path) -> None:
    """The folder must be new, so that no file of the user's is replaced."""
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise OutputError(f"The folder {folder} could not be made: {error.strerror}") from None
    for file in (packaged_folder("fixtures") / "demo").iterdir():
        write_text(folder / file.name, file.read_bytes(), overwrite=False)
