"""A link's partitioning, sort order and row count, and where each was decided."""

from rich.text import Text

from dstune_tui.advice.analysis import Analysis
from dstune_tui.engine.flow.layout import LinkFlow, Order
from dstune_tui.model.job import Link, Stage
from dstune_tui.reports.layout import plain
from dstune_tui.support.text import byte_size

_EXCHANGES = {"none": "", "partition": "partitioned", "repartition": "repartitioned", "collect": "collected"}


def link_facts(analysis: Analysis, link: Link) -> list[tuple[str, str | Text]]:
    """Empty outside a parallel job."""
    flow = analysis.flow.links.get(link)
    if flow is None:
        return []
    before, after = flow.sent.partitioning.partitions, flow.received.partitioning.partitions
    keeper = flow.preserved_by
    inserted = [
        f"{'a' if each.certainty == 'will' else 'perhaps a'} {each.kind}: {each.detail}"
        for each in analysis.score.inserted
        if each.link is link
    ]
    return [
        (
            "Partitions",
            _because(str(after) if flow.exchange == "none" else f"{before} → {after}", _EXCHANGES[flow.exchange]),
        ),
        ("Method", _because(str(flow.received.partitioning), _partitioning_origin(flow))),
        ("Order", _because(str(flow.received.order), _order_origin(analysis, flow.received.order, link))),
        ("Preserve", _because("set", f"by {keeper.name}") if keeper else "clear"),
        ("Engine adds", plain("\n".join(inserted), "yellow") if inserted else ""),
        *_volume(analysis, link),
    ]


def _because(fact: str, origin: str) -> Text:
    return Text.assemble(plain(fact), plain(f"  {origin}" if origin else "", "dim"))


def _at(place: Stage | Link, here: Link) -> str:
    return "on this link" if place is here else f"{'on' if isinstance(place, Link) else 'by'} {place.name}"


def _partitioning_origin(flow: LinkFlow) -> str:
    partitioning = flow.received.partitioning
    if not partitioning.is_parallel:
        return ""
    if partitioning.stored_by:
        origin = f"as the job {partitioning.stored_by} stored the rows"
    elif partitioning.set_on is None:
        origin = "as the rows enter the job"
    elif partitioning.by_engine:
        choice = "choice" if partitioning.certain else "likely choice"
        origin = f"the engine's {choice} {_at(partitioning.set_on, flow.link)} (predicted)"
    else:
        origin = f"set {_at(partitioning.set_on, flow.link)}"
    return origin + "".join(f"; {key.name} is dropped after {key.last_link.name}" for key in partitioning.dropped)


def _order_origin(analysis: Analysis, order: Order, here: Link) -> str:
    if not order.keys:
        was = f"was {order.lost}, then " if order.lost else ""
        return f"{was}{order.lost_by} {_at(order.lost_at, here)}" if order.lost_at else ""
    if order.stored_by:
        return f"as the job {order.stored_by} stored the rows"
    if order.set_on is None:
        return ""
    where = _at(order.set_on, here)
    if not order.by_engine:
        return f"sorted {where}"
    is_logged = isinstance(order.set_on, Link) and analysis.logged(order.set_on, "sort") == "will"
    return f"the engine's sort {where} ({'measured' if is_logged else 'predicted'})"


def _volume(analysis: Analysis, link: Link) -> list[tuple[str, str | Text]]:
    volume = analysis.sizing.volume(link)
    rows = volume.rows
    counts = analysis.measured.partition_rows.get(link, ()) if analysis.measured else ()
    width = (f"{volume.row_bytes:,} B", "given") if volume.row_bytes_given else (str(volume.width), "as declared")
    return [
        ("Row width", _because(*width) if link.columns or volume.row_bytes_given else "no columns are declared"),
        ("Rows", _because(str(rows), "press r to give a count" if rows.is_unknown else rows.basis or rows.origin)),
        ("By partition", _because("  ".join(f"{count:,}" for count in counts), "measured") if counts else ""),
        ("Volume", "" if volume.bytes.is_unknown else _because(volume.bytes.text(byte_size), "rows × row width")),
    ]
