"""The hits of a search, for the terminal and the app."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from dstune_tui.project.search.finding import JobHits
from dstune_tui.project.search.hits import SearchHit, gathered
from dstune_tui.project.search.pattern import Pattern
from dstune_tui.reports.job_text import JOB_TYPES
from dstune_tui.reports.layout import BLANK, heading, plain
from dstune_tui.reports.palette import ANSI
from dstune_tui.support.text import counted, listed, one_line

_MATCH_STYLE = "not dim bold underline"
_NAMED_LINKS = 4
# Characters shown ahead of a match.
_LEAD = 12
_MOST_STORES = 10


def marked(text: str, pattern: Pattern) -> Text:
    line = Text(one_line(text))
    for start, end in pattern.spans(line.plain):
        line.stylize(_MATCH_STYLE, start, end)
    return line


def marked_from_match(text: str, pattern: Pattern, room: int) -> Text:
    """For a line that is cut off after `room` characters: it starts late enough to show the first match."""
    spans = pattern.spans(text)
    start = max(spans[0][0] - _LEAD, 0) if spans and spans[0][1] > room else 0
    if start:
        # At a word, or at a part of a path, if one starts before the match.
        start = next((at + 1 for at in range(start - 1, spans[0][0]) if text[at] in " /\\"), start)
    return marked(("…" if start else "") + text[start:], pattern)


def job_title(found: JobHits, *, with_file: bool = False) -> Text:
    entry = found.entry
    kind = JOB_TYPES[entry.type] if entry and found.kind == "job" and entry.type != "parallel" else found.kind
    details = (
        "" if kind == "job" else kind,
        entry.category if entry else "",
        entry.file if entry and with_file else "",
    )
    return heading(one_line(found.name), one_line(" · ".join(filter(None, details))))


def where_text(hit: SearchHit) -> Text:
    return Text(one_line(hit.where), {"read": ANSI.good, "written": ANSI.inserted, "": ANSI.muted}[hit.use])


def links_text(group: Sequence[SearchHit]) -> Text:
    """The links of an entry, where its text does not name them."""
    links = [
        hit.link for hit in group if hit.where in ("column", "derivation") or hit.where.endswith(("key", "constraint"))
    ]
    names = listed(dict.fromkeys(filter(None, links)), _NAMED_LINKS)
    return Text(f"  on {one_line(names)}" if names else "", ANSI.muted)


def hits_text(results: Sequence[JobHits], pattern: Pattern) -> Iterator[RenderableType]:
    names = Counter(found.name for found in results)
    for found in results:
        yield from (BLANK, job_title(found, with_file=names[found.name] > 1), _hit_table(found, pattern))


def _hit_table(found: JobHits, pattern: Pattern) -> RenderableType:
    grid = Table.grid(Column(overflow="fold"), Column(no_wrap=True), Column(overflow="fold", ratio=1), padding=(0, 2))
    for group in gathered(found.hits):
        hit = group[0]
        grid.add_row(plain(one_line(hit.stage)), where_text(hit), marked(hit.text, pattern) + links_text(group))
    return Padding(grid, (0, 0, 0, 2))


def summary(results: Sequence[JobHits], pattern: Pattern, searched: int) -> Iterator[RenderableType]:
    """The count, and who writes and who reads each table or file that was found."""
    count = sum(found.kind == "job" for found in results)
    others = Counter(found.kind for found in results if found.kind != "job")
    places = [f"{count:,} of {counted(searched, 'job')}", *(counted(each, kind) for kind, each in others.items())]
    nothing = f"Nothing in {counted(searched, 'job')} matches '{pattern.text}'."
    yield plain(f"Found in {listed(places)}." if results else nothing, "bold" if results else "")
    stores: dict[str, tuple[str, dict[str, dict[str, None]]]] = {}
    for found in results:
        for hit in (hit for hit in found.hits if hit.use):
            _, users = stores.setdefault(hit.text.lower(), (hit.text, {"written": {}, "read": {}}))
            users[hit.use][found.name] = None
    for name, users in stores.values() if len(stores) <= _MOST_STORES else ():
        uses = [f"{use} by {one_line(listed(jobs))}" for use, jobs in users.items() if jobs]
        yield Text.assemble((one_line(name), "bold"), f" is {', and '.join(uses)}.")
