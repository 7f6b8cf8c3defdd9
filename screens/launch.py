"""What the app is started with."""

from pathlib import Path

from msgspec import Struct

from dstune_tui.model.options import Options
from dstune_tui.review.options import ReviewOptions
from dstune_tui.review.patched import ImportedCopy


class Launch(Struct, frozen=True):
    """What the command line asked for."""

    paths: tuple[Path, ...] = ()
    options: Options = Options()
    # The job to open first, while all stay on offer.
    job: str = ""
    tab: str = "stages"
    # See Session.folder.
    folder: Path = Path()
    review: ReviewOptions = ReviewOptions()
    # It stands in for its original among the paths.
    patched: ImportedCopy | None = None
