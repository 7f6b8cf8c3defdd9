"""Which stage and link of the old design became which of the new one."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from dstune_tui.diff.design import stage_summary
from dstune_tui.model.columns import Column
from dstune_tui.model.job import Job, Link, Stage
from dstune_tui.model.parameters import Parameter
from dstune_tui.support.regex import regex

T = TypeVar("T")
_REFERENCE = regex(r"""'[^']*'|"[^"]*"|(?<![\w.$#])([\w$#]+)\.([\w$#]+)""")
_ACTIVITY = regex(r"""'[^']*'|"[^"]*"|(?<![\w.$])(\w+)(?=\.)""")


def pair_up(old: Iterable[T], new: Iterable[T], pairs: dict[T, T], old_key: Callable[[T], Hashable],
            new_key: Callable[[T], Hashable] | None = None) -> None:  # fmt: skip
    """Adds to `pairs` those still unpaired that are the only one with their key on each side. None is no key."""
    taken = set(pairs.values())
    before: dict[Hashable, list[T]] = {}
    after: dict[Hashable, list[T]] = {}
    for item in old:
        if item not in pairs:
            before.setdefault(old_key(item), []).append(item)
    for item in new:
        if item not in taken:
            after.setdefault((new_key or old_key)(item), []).append(item)
    for key, items in before.items():
        if key is not None and len(items) == 1 and len(after.get(key, ())) == 1:
            pairs[items[0]] = after[key][0]


class Matching:
    """By name; failing that, by place in the graph, which makes a rename one edit instead of many."""

    def __init__(self, old: Job, new: Job) -> None:
        self.old = old
        self.new = new
        self.stages: dict[Stage, Stage] = {}
        self.links: dict[Link, Link] = {}
        self._match_stages()
        self._match_links()
        self.renamed_columns = {link: renamed_columns(link.columns, now.columns) for link, now in self.links.items()}

    def stage_name(self, old_name: str) -> str:
        """What an old stage is called now."""
        stage = self.old.stage_named.get(old_name)
        return self.stages[stage].name if stage in self.stages else old_name

    def place(self, stage: str | None, link: str | None) -> tuple[str | None, str | None]:
        """What an old stage and one of its links are called now."""
        before = self.old.stage_named.get(stage or "")
        if before is None:
            return stage, link
        held = next((each for each in (*before.inputs, *before.outputs) if each.name == link), None)
        if held in before.inputs and held and (now := self._inputs_now(before).get(held)):
            link = now.name
        elif held in self.links and held:
            link = self.links[held].name
        return self.stage_name(before.name), link

    def translator(self, stage_name: str) -> Callable[[str], str]:
        """Rewrites an old stage's expressions as Designer does when an input or its column gets another name."""
        if self.old.type == "sequence":
            return self.with_activities_renamed
        stage = self.old.stage_named.get(stage_name)
        inputs = {
            link.name: (now.name, self.renamed_columns.get(link, {}))
            for link, now in (self._inputs_now(stage) if stage else {}).items()
            if link.name != now.name or self.renamed_columns.get(link)
        }

        def rename(match: re.Match[str]) -> str:
            if match[1] not in inputs:
                return match[0]
            link, columns = inputs[match[1]]
            return f"{link}.{columns.get(match[2], match[2])}"

        return (lambda text: _REFERENCE.sub(rename, text)) if inputs else str

    def with_activities_renamed(self, text: str) -> str:
        """A sequence's expressions name an activity's status, output and variables as `Activity.name`."""
        if self.old.type != "sequence":
            return text
        return _ACTIVITY.sub(lambda match: self.stage_name(match[1]) if match[1] else match[0], text)

    def _inputs_now(self, stage: Stage) -> dict[Link, Link]:
        """Each old input to the link that enters in its place."""
        if stage not in self.stages:
            return {}
        inputs = self.stages[stage].inputs
        kept = {link: self.links[link] for link in stage.inputs if self.links.get(link) in inputs}
        gone = [link for link in stage.inputs if link not in kept]
        come = [link for link in inputs if link not in kept.values()]
        return kept | dict(zip(gone, come, strict=True) if len(gone) == len(come) else ())

    def _match_stages(self) -> None:
        old, new = self.old.stages, self.new.stages
        pair_up(old, new, self.stages, lambda stage: stage.name)
        if len(self.stages) in (len(old), len(new)):
            return
        pair_up(old, new, self.stages, _link_names)
        pair_up(old, new, self.stages, _contents)
        # Each pair found can place its neighbours; a few rounds are enough for edits made by hand.
        for _ in range(4):
            pair_up(old, new, self.stages, lambda s: _neighbours(s, self.stage_name), lambda s: _neighbours(s, str))

    def _match_links(self) -> None:
        for fields in ((0, 1, 2), (0, 2), (0, 1), (1, 2)):

            def key(ends: tuple[str, str, str], fields: tuple[int, ...] = fields) -> Hashable:
                return tuple(ends[field] for field in fields)

            pair_up(
                self.old.links,
                self.new.links,
                self.links,
                lambda link: key((self.stage_name(link.source), link.name, self.stage_name(link.target))),
                lambda link: key((link.source, link.name, link.target)),
            )


def renamed_columns(old: Sequence[Column], new: Sequence[Column]) -> dict[str, str]:
    """A column that gives way to one of the same type and derivation, in the same position."""
    before, after = {column.name for column in old}, {column.name for column in new}
    return {
        was.name: now.name
        for was, now in zip(old, new, strict=False)
        if was.name not in after
        and now.name not in before
        and was.type_text == now.type_text
        and now.derivation in (was.derivation, was.derivation.replace(was.name, now.name))
    }


def matched_parameters(old: Sequence[Parameter], new: Sequence[Parameter]) -> dict[Parameter, Parameter]:
    pairs: dict[Parameter, Parameter] = {}
    pair_up(old, new, pairs, lambda parameter: parameter.name)
    # The name of a variable or of a parameter set is what it means, so another name is another parameter.
    old, new = ([p for p in side if not p.name.startswith("$") and p.type != "set"] for side in (old, new))
    pair_up(old, new, pairs, lambda p: (p.type, p.default, p.prompt))
    pair_up(old, new, pairs, lambda p: (p.type, p.default, p.prompt.replace(p.name, "")))
    return pairs


def _sort_of(stage: Stage) -> str:
    return stage.type if stage.kind in ("other", "unknown") else stage.kind


def _link_names(stage: Stage) -> Hashable:
    return _sort_of(stage), frozenset(k.name for k in stage.inputs), frozenset(k.name for k in stage.outputs)


def _contents(stage: Stage) -> Hashable:
    accesses = (*(link.write for link in stage.inputs), *(link.read for link in stage.outputs))
    # With no file or table to know it by, a like stage elsewhere in the job is as likely a new one.
    return (_sort_of(stage), accesses, tuple(stage_summary(stage).items())) if any(accesses) else None


def _neighbours(stage: Stage, name_now: Callable[[str], str]) -> Hashable:
    sources = frozenset(name_now(link.source) for link in stage.inputs)
    return _sort_of(stage), sources, frozenset(name_now(link.target) for link in stage.outputs)
