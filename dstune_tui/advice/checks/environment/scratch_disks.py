"""Where the configuration file puts scratch space, and whether there is enough of it."""

import re
from collections import Counter

from dstune_tui.advice.findings import Bytes
from dstune_tui.advice.registry import PASSED, Hit, Limits, Unchecked, Verdict, hit, whole_job
from dstune_tui.engine.prediction import Prediction
from dstune_tui.engine.score.sizes import SortSize
from dstune_tui.model.config import DEFAULT_POOL, Node, Resource
from dstune_tui.model.facts import Ask
from dstune_tui.support.regex import regex
from dstune_tui.support.text import byte_size, counted

NO_CONFIGURATION = Unchecked("no configuration file was given")
_UNKNOWN_SPILL = Unchecked("without row counts, it is not known whether a sort spills")
_NETWORK_PATH = regex(r"//[^/]+/|[\w.-]{2,}:/")
_NETWORK_NAME = regex(r"/(nfs|nas|efs|cifs)[\d_-]*(/|$)", re.IGNORECASE)


def working_nodes(prediction: Prediction) -> list[Node]:
    """The nodes that run this job's stages; with no stages to go by, the default pool."""
    used = {node for placed in prediction.flow.stages.values() for node in placed.nodes}
    return [node for index, node in enumerate(prediction.config.nodes) if index in used or DEFAULT_POOL in node.pools]


def _folder(disk: Resource) -> str:
    path = disk.path.replace("\\", "/").rstrip("/")
    is_windows = path[1:2] == ":"
    return path.lower() if is_windows else path


def _first_for_sorts(node: Node) -> Resource | None:
    return next((disk for pool in ("sort", DEFAULT_POOL) for disk in node.scratch_disks if pool in disk.pools), None)


def _spilling(prediction: Prediction) -> list[SortSize]:
    return [sort for sort in prediction.sizing.sorts if sort.spills and sort.operator.certainty == "will"]


def _stages_of(sorts: list[SortSize]) -> list[str]:
    return list(dict.fromkeys(sort.operator.stage.name for sort in sorts))


def _working(sorts: list[SortSize]) -> list[str]:
    return [f"{sort.operator.stage.name} › {sort.volume.link.name}: {sort.volume.working}" for sort in sorts]


def _no_spill(prediction: Prediction) -> Verdict:
    sorts = prediction.sizing.sorts
    return _UNKNOWN_SPILL if any(sort.spills is not False for sort in sorts) else PASSED if sorts else None


@whole_job("shared-scratch")
def shared_scratch(prediction: Prediction, limits: Limits) -> Verdict:
    if not prediction.config.detailed:
        return NO_CONFIGURATION
    sharing: dict[tuple[str, str], list[tuple[Node, Resource]]] = {}
    for node in working_nodes(prediction):
        # In a Cloud Pak template, `$pod` stands for a different host each time.
        if (disk := _first_for_sorts(node)) and "$" not in node.host:
            sharing.setdefault((node.host.lower(), _folder(disk)), []).append((node, disk))
    crowd = max(sharing.values(), key=len, default=[])
    if len(crowd) < 2:
        return PASSED
    nodes, disk = [node for node, _ in crowd], crowd[1][1]
    spilling = [sort for sort in _spilling(prediction) if sort.surely_spills]
    has_others = len({_folder(each) for node in nodes for each in node.scratch_disks}) > 1
    return hit(
        "spills" if spilling else "default",
        shared=not spilling,
        file=prediction.config.file,
        line=disk.line,
        about=disk.path,
        nodes=[node.name for node in nodes],
        disk=disk.path,
        sorts=_stages_of(spilling),
        remedy="rotate each node's scratchdisk lines, so that each starts on a different disk"
        if has_others
        else "if the host has several disks, give each node its own first scratchdisk; another folder on the same disk "
        "gains nothing",
    )


@whole_job("scratch-placement")
def scratch_placement(prediction: Prediction, limits: Limits) -> Verdict:
    on_network = prediction.facts.about_site("scratch_on_network")
    if not prediction.config.detailed:
        return hit("told", shared=True, about="network") if on_network else NO_CONFIGURATION
    nodes = working_nodes(prediction)
    data_folders = {(node.host, _folder(disk)) for node in nodes for disk in node.disks}
    faults: dict[str, list[tuple[Node, Resource]]] = {}
    for node in nodes:
        for disk in node.scratch_disks:
            if case := _misplacement(_folder(disk), (node.host, _folder(disk)) in data_folders, on_network):
                faults.setdefault(case, []).append((node, disk))
    hits = [_misplaced(prediction, case, found) for case, found in faults.items()]
    if on_network and "network" not in faults:
        hits.append(hit("told", shared=True, about="network"))
    return hits


def _misplacement(folder: str, holds_data_sets: bool, on_network: int | None) -> str:
    if folder == "/tmp" or folder.startswith("/tmp/"):
        return "tmp"
    if _NETWORK_PATH.match(folder):
        return "network"
    if holds_data_sets:
        return "data-sets"
    return "network-name" if on_network is None and _NETWORK_NAME.search(folder) else ""


def _misplaced(prediction: Prediction, case: str, found: list[tuple[Node, Resource]]) -> Hit:
    return hit(
        case,
        shared=True,
        file=prediction.config.file,
        line=found[0][1].line,
        about=case,
        ask=Ask("scratch_on_network") if case == "network-name" else None,
        nodes=list(dict.fromkeys(node.name for node, _ in found)),
        disks=list(dict.fromkeys(disk.path for _, disk in found)),
    )


@whole_job("scratch-contention")
def scratch_contention(prediction: Prediction, limits: Limits) -> Verdict:
    is_shared = prediction.facts.about_site("scratch_shared")
    if not (spilling := _spilling(prediction)):
        return _no_spill(prediction)
    if is_shared is not None and not is_shared:
        return PASSED
    return hit(
        "shared" if is_shared else "default",
        ask=None if is_shared else Ask("scratch_shared"),
        working=_working(spilling),
        about="scratch",
        sorts=_stages_of(spilling),
        spill=Bytes(sum(sort.scratch.low for sort in spilling)),
    )


@whole_job("scratch-too-small")
def scratch_too_small(prediction: Prediction, limits: Limits) -> Verdict:
    if not (spilling := _spilling(prediction)):
        return _no_spill(prediction)
    hosts = [Counter(prediction.config.nodes[node].host for node in sort.operator.nodes) for sort in spilling]
    totals: Counter[str] = Counter()
    for sort, counts in zip(spilling, hosts, strict=True):
        totals.update({host: sort.scratch.low * count // sort.operator.partitions for host, count in counts.items()})
    host, spill = totals.most_common(1)[0]
    space, factor = prediction.facts.about_site("scratch_space"), limits["merge_factor"]
    if space and spill * factor <= space:
        return PASSED if all(sort.scratch.high is not None for sort in prediction.sizing.sorts) else _UNKNOWN_SPILL
    if space is None and spill < limits["least_mb"] * 2**20:
        return PASSED
    working = _working(spilling)
    share = f" on {host}, the fullest of {counted(len(totals), 'host')}" if len(totals) > 1 else ""
    working.append(f"{byte_size(spill)}{share} × {factor:g} for merge passes = {byte_size(spill * factor)}")
    # Only one sort's data is certain to be on disk at once, and variable-length values may be short.
    surely = max(
        sort.volume.rows.low * sort.volume.least_row_bytes * counts[host] // sort.operator.partitions
        for sort, counts in zip(spilling, hosts, strict=True)
    )
    return hit(
        "default" if space is None else "too-small" if surely > space else "tight",
        ask=Ask("scratch_space") if space is None else None,
        working=working,
        about="scratch",
        sorts=_stages_of(spilling),
        spill=Bytes(spill),
        needed=Bytes(spill * factor),
        space=Bytes(space or 0),
    )
