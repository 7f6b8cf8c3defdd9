"""What became of a patched export."""

from collections.abc import Iterator

from rich.text import Text

from dstune_tui.edits.text import edit_text
from dstune_tui.patching.writing import PatchedExport
from dstune_tui.reports.layout import BLANK, heading, plain
from dstune_tui.support.text import counted

# For each format that can be patched.
PATCHED_ENDINGS = {"DSX": ".dsx", "Cloud Pak": ".json"}


def patched_text(patched: PatchedExport, worklist: str) -> Iterator[Text]:
    """`worklist` is what is left to do by hand."""
    written = sum(len(job.written) for job in patched.jobs)
    if patched.file:
        yield heading(f"{counted(written, 'edit')} written to {patched.file}")
    else:
        yield heading("No file was written", "no edit can be patched" if patched.jobs else "no edit was made")
    for job in patched.jobs:
        yield from [plain(job.name, "bold")] if len(patched.jobs) > 1 and job.left else ()
        yield from (plain(f"  by hand  {edit_text(edit)}: {why}") for edit, why in job.left)
    for title, commands in patched.commands:
        yield from (BLANK, heading(title), *(plain(f"  {command}") for command in commands))
    yield from (BLANK, *map(plain, patched.notes), BLANK) if patched.notes else (BLANK,)
    yield from map(plain, worklist.splitlines())
    for job in patched.jobs:
        if job.written:
            yield from (BLANK, heading(f"Written into {job.name}"))
            yield from (plain(f"  {edit_text(edit)}") for edit in job.written)


def patched_json(patched: PatchedExport) -> dict[str, object]:
    return {
        "file": patched.file and str(patched.file),
        "left": [{"job": job.name, "edit": edit_text(e), "why": why} for job in patched.jobs for e, why in job.left],
        "commands": [{"title": title, "commands": commands} for title, commands in patched.commands],
        "notes": patched.notes,
    }
