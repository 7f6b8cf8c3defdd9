"""Where the engine puts buffers. IBM publishes only the aim, which is to prevent deadlock, so most say "may"."""

from dstune_tui.engine.flow.exchange import is_sparse
from dstune_tui.engine.flow.layout import Certainty
from dstune_tui.engine.flow.tracing import Flow
from dstune_tui.engine.rules import EngineRules
from dstune_tui.model.job import Link, Stage
from dstune_tui.support.regex import regex

_POLICIES = {"FORCE_BUFFERING": "buffer", "NO_BUFFERING": "none"}
_DECIMAL = regex(r"\d{1,9}(?:\.\d*)?")
_DEFAULT_FREE_RUN = 0.5


def buffering_mode(link: Link, rules: EngineRules) -> str:
    """auto, buffer or none. The link's own setting outranks the environment's."""
    if link.buffering:
        return link.buffering.mode
    return _POLICIES.get(rules.variables.text("APT_BUFFERING_POLICY") or "", "auto")


def free_run_multiple(link: Link, rules: EngineRules) -> float:
    """Above 1, a buffer holds this multiple of its memory size before it writes to disk."""
    text = "" if link.buffering else rules.variables.text("APT_BUFFER_FREE_RUN") or ""
    return float(text) if _DECIMAL.fullmatch(text) else _DEFAULT_FREE_RUN


def links_closing_forks(order: tuple[Stage, ...]) -> set[Link]:
    """The inputs that reach a stage from the same fork as another of its inputs."""
    closing: set[Link] = set()
    # One bit for each fork upstream of a link.
    forks: dict[Link, int] = {}
    next_bit = 1
    for stage in order:
        upstream = shared = 0
        for link in stage.inputs:
            shared |= upstream & forks.get(link, 0)
            upstream |= forks.get(link, 0)
        closing.update(link for link in stage.inputs if shared & forks.get(link, 0))
        if len(stage.outputs) > 1:
            upstream |= next_bit
            next_bit <<= 1
        for link in stage.outputs:
            forks[link] = upstream
    return closing


def place_buffers(order: tuple[Stage, ...], flow: Flow, rules: EngineRules) -> dict[Link, tuple[Certainty, str]]:
    """Each buffered link, with how sure that is and why."""
    buffers: dict[Link, tuple[Certainty, str]] = {}
    closing = links_closing_forks(order)
    for stage in order:
        for link in stage.inputs:
            mode = buffering_mode(link, rules)
            if mode == "buffer":
                buffers[link] = "will", "set on the link" if link.buffering else "APT_BUFFERING_POLICY forces it"
            elif mode == "auto" and (found := _automatic(stage, link, link in closing, flow, rules)):
                buffers[link] = found
    return buffers


def _automatic(
    stage: Stage, link: Link, closes_fork: bool, flow: Flow, rules: EngineRules
) -> tuple[Certainty, str] | None:
    if len(stage.inputs) < 2:
        return None
    fork = "a fork-join: branches that split earlier meet here"
    if stage.kind == "lookup":
        if link.kind == "reference" or any(is_sparse(other) for other in stage.inputs):
            return None
        if closes_fork:
            return "will", fork
        return (
            None
            if rules.variables.is_on("APT_NO_LOOKUP_BUFFER")
            else ("may", "the stream waits for the reference to load")
        )
    if stage.kind == "funnel":
        return ("may", fork) if closes_fork and not rules.variables.is_on("APT_DISABLE_ROOT_FORKJOIN") else None
    if closes_fork:
        return "will" if flow.needs[stage].order else "may", fork
    if flow.needs[stage].order and flow.links[link].received.partitioning.set_on:
        return "may", "partitioned inputs are read side by side"
    return None
