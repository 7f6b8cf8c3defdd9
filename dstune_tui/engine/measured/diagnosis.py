"""Turns a run's warnings and errors into causes, the stage to edit, and the settings that they call for."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from dstune_tui.engine.flow.tracing import Flow
from dstune_tui.engine.measured.cpu import combined_operator
from dstune_tui.engine.measured.run_names import RunNames, link_named
from dstune_tui.engine.score.sizing import DEFAULT_SORT_MB
from dstune_tui.model.job import Job, Link, Stage
from dstune_tui.model.message_catalogue import MessageFacts
from dstune_tui.model.real_score import OperatorPart
from dstune_tui.model.run import COMBINED, MessageGroup, Run
from dstune_tui.support.regex import regex
from dstune_tui.support.text import listed

_DEFAULT_MAX_BLOCK = 2**20
_LARGEST_BLOCK = 2**28
_PORT = regex(r"\b(?:on input(?: port)?|[Ii]nput data ?set) '?(\d{1,3})\b")
_KIND_BY_CLASS = {"APT_Transform": "transformer", "APT_LUT": "lookup"}


class Remedy(Struct, frozen=True):
    variable: str
    # None: unset it.
    value: str | None
    reason: str
    # For one run, to learn more.
    diagnostic: bool = False


class Diagnosis(Struct, frozen=True):
    group: MessageGroup
    # The stage that wrote it; several where a combined process hides which, and none for the conductor.
    suspects: tuple[str, ...]
    # The input that it is about, if the message or the design shows which.
    link: Link | None
    # The stage to edit, which may be upstream; empty if that is not known, or no stage is at fault.
    culprit: str
    remedies: tuple[Remedy, ...]

    @property
    def facts(self) -> MessageFacts | None:
        return self.group.facts

    @property
    def title(self) -> str:
        return self.facts.title if self.facts else self.group.text

    @property
    def place(self) -> str:
        if len(self.suspects) > 1:
            return f"one of {listed(self.suspects)}"
        return "".join(self.suspects) or self.group.origin or "the job"

    @property
    def advice(self) -> str:
        """The catalogue's fix, with the stage to edit where that is not the one that reported."""
        if self.facts is None:
            return ""
        upstream = self.culprit and self.facts.culprit != "reporter" and self.culprit not in self.suspects
        return self.facts.fix + (f" Here the earlier stage is {self.culprit}." if upstream else "")

    @property
    def is_failure(self) -> bool:
        """An error that is not just the result of another."""
        return self.group.severity == "fatal" and not self.is_aftermath

    @property
    def is_harmless(self) -> bool:
        return self.facts is not None and self.facts.harmless

    @property
    def is_aftermath(self) -> bool:
        return self.facts is not None and self.facts.aftermath


def diagnose(job: Job, flow: Flow, run: Run) -> tuple[Diagnosis, ...]:
    """Failures in the order logged, then warnings with the commonest first, then the errors that they caused."""
    names = RunNames(job)
    found = []
    for group in run.messages:
        facts = group.facts
        members = _writers(group, facts, run, names)
        suspects = tuple(dict.fromkeys(member.stage for member in members if member.stage))
        stage = names.stage(suspects[0]) if len(suspects) == 1 else None
        link = _input(stage, members[0], group) if stage else None
        culprit = _culprit(facts, suspects, stage, link, flow)
        hidden = group.origin.startswith(COMBINED) and len(suspects) != 1 and not (facts and facts.aftermath)
        found.append(Diagnosis(group, suspects, link, culprit, tuple(_remedies(group, run, hidden))))
    return tuple(sorted(found, key=_urgency))


def _urgency(diagnosis: Diagnosis) -> tuple[int, int]:
    if diagnosis.is_failure:
        return 0, 0
    return (2, 0) if diagnosis.is_aftermath else (1, -diagnosis.group.count)


def _writers(group: MessageGroup, facts: MessageFacts | None, run: Run, names: RunNames) -> list[OperatorPart]:
    if not group.origin.startswith(COMBINED):
        return [names.member(group.origin)] if group.origin else []
    operator = combined_operator(run, group.origin)
    members = [names.member(member.name) for member in operator.members] if operator else []
    likely = [member for member in members if facts and _kind(member, names) in facts.written_by]
    return likely or members


def _kind(member: OperatorPart, names: RunNames) -> str:
    if member.role in ("link_sort", "inserted_sort"):
        return "sort"
    if stage := names.stage(member.stage):
        return stage.kind
    return next((kind for prefix, kind in _KIND_BY_CLASS.items() if member.name.startswith(prefix)), "")


def _input(stage: Stage, writer: OperatorPart, group: MessageGroup) -> Link | None:
    if writer.link:
        return link_named(stage.inputs, writer.link)
    port = _PORT.search(group.text)
    return stage.inputs[int(port[1])] if port and int(port[1]) < len(stage.inputs) else None


def _culprit(
    facts: MessageFacts | None, suspects: tuple[str, ...], stage: Stage | None, link: Link | None, flow: Flow
) -> str:
    rule = facts.culprit if facts else "reporter"
    if rule == "reporter":
        return suspects[0] if len(suspects) == 1 else ""
    if rule == "none" or stage is None:
        return ""
    inputs = [flow.links[each] for each in ((link,) if link else stage.inputs)]
    if rule == "preserver":
        found = {each.preserved_by.name for each in inputs if each.preserved_by}
        # A partitioner sets the flag too, and it can always be cleared on the stage just before.
        found = found or {each.link.source for each in inputs if each.exchange != "none"}
    else:
        orders = (each.sent.order for each in inputs if not each.link.sort and not each.sent.order.by_engine)
        places = [order.set_on for order in orders if order.set_on] + [each.link for each in inputs if each.link.sort]
        found = {place.name if isinstance(place, Stage) else place.target for place in places}
    return found.pop() if len(found) == 1 else ""


def _remedies(group: MessageGroup, run: Run, hidden: bool) -> Iterator[Remedy]:
    environment = run.environment or {}
    if group.kind == "record-too-big":
        yield from _larger_blocks(group.text, environment)
    elif group.kind == "fork-failed" and "APT_DISABLE_COMBINATION" in environment:
        yield Remedy("APT_DISABLE_COMBINATION", None, "The host ran out of processes, and combination saves some.")
    elif group.kind == "heap-allocation":
        if _number(environment, "APT_TSORT_STRESS_BLOCKSIZE", 0) > DEFAULT_SORT_MB:
            reason = "A process ran out of memory, and every sort takes this much on every partition."
            yield Remedy("APT_TSORT_STRESS_BLOCKSIZE", None, reason)
        if not run.heap_growth:
            yield Remedy("APT_PM_PLAYER_MEMORY", "1", "Shows which players' memory grows.", diagnostic=True)
    elif group.kind == "type-converted":
        yield Remedy("OSH_PRINT_SCHEMAS", "1", "Shows the types on both sides of each conversion.", diagnostic=True)
    if hidden:
        reason = "A combined process hides the stage behind a message."
        yield Remedy("APT_DISABLE_COMBINATION", "1", reason, diagnostic=True)


def _larger_blocks(text: str, environment: Mapping[str, str]) -> Iterator[Remedy]:
    length = re.search(r"length requested is: (\d{1,12})", text)
    if not length or (block := 1 << int(length[1]).bit_length()) > _LARGEST_BLOCK:
        return
    reason = f"A record of {int(length[1]):,} bytes did not fit in a block; this is the next power of two."
    stored = "File data set" in text
    yield Remedy(
        "APT_PHYSICAL_DATASET_BLOCK_SIZE" if stored else "APT_DEFAULT_TRANSPORT_BLOCK_SIZE", str(block), reason
    )
    if block > _number(environment, "APT_MAX_TRANSPORT_BLOCK_SIZE", _DEFAULT_MAX_BLOCK):
        yield Remedy("APT_MAX_TRANSPORT_BLOCK_SIZE", str(block), "No block may be larger than this limit.")


def _number(environment: Mapping[str, str], name: str, default: int) -> int:
    value = environment.get(name, "")
    return int(value) if re.fullmatch(r"[0-9]{1,18}", value) else default
