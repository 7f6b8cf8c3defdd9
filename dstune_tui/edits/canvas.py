"""A job while one edit is being made to it, and the result."""

from collections.abc import Container, Mapping
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.model.edits import Edit
from dstune_tui.model.job import Job, Link, Property, Stage
from dstune_tui.support.errors import DstuneError


class EditError(DstuneError):
    """An edit is misspelt, names a place that the job lacks, or cannot be made there."""


class MovedFilter(Struct, frozen=True):
    """Rows that are now discarded earlier. Its links are those of the job before any edit."""

    stage: str
    # Into and out of the stage that made the test; `kept` is None unless the test was all that the stage did.
    tested: Link
    kept: Link | None
    # No stage between this link and `tested` adds or removes rows.
    same_rows: bool


class EditedJob(Struct, frozen=True, eq=False):
    job: Job
    # As they were made, with their places spelt in full.
    edits: tuple[Edit, ...] = ()
    # The names of the stages that were changed or added, or that have a changed link.
    changed: frozenset[str] = frozenset()
    # For each new or changed link, the link of the job before any edit whose rows it carries.
    origins: Mapping[Link, Link] = {}
    # Where a stage was removed: the other link that it stands for.
    merged: Mapping[Link, Link] = {}
    # The links that now carry fewer rows.
    filtered: Mapping[Link, tuple[MovedFilter, ...]] = {}

    def origin(self, link: Link) -> Link:
        return self.origins.get(link, link)

    def former_input(self, link: Link) -> Link | None:
        """The link that entered the same stage before any edit; None where the stage is new."""
        old = self.merged.get(link) or self.origin(link)
        return old if old.target == link.target else None


class EditCanvas:
    """Links are addressed as `job` holds them, however often they are changed."""

    def __init__(self, before: EditedJob) -> None:
        self.before = before
        self.job = before.job
        self.stages = self.job.stage_named.copy()
        self.parameters = self.job.parameters
        self.merged: dict[Link, Link] = dict(before.merged)
        self.filtered: dict[Link, tuple[MovedFilter, ...]] = dict(before.filtered)
        self._links: dict[Link, Link] = {}
        self._changed: set[str] = set()
        self._origins = dict(before.origins)

    def link(self, held: Link) -> Link:
        return self._links.get(held, held)

    def set_link(self, held: Link, **changes: Any) -> None:
        self._links[held] = replace(self.link(held), **changes)

    def set_stage(self, stage: Stage, **changes: Any) -> None:
        self.stages[stage.name] = replace(self.stages[stage.name], **changes)
        self._changed.add(stage.name)

    def set_properties(self, stage: Stage, values: Mapping[str, str | None]) -> None:
        self.set_stage(stage, properties=with_properties(self.stages[stage.name].properties, values))

    def replace_input(self, stage: Stage, old: Link, new: Link) -> None:
        self.set_stage(stage, inputs=tuple(new if link is old else link for link in self.stages[stage.name].inputs))

    def split(self, held: Link, stage: Stage) -> Link:
        """Puts a stage at the start of a link, and returns the new link that feeds it.

        The old link keeps its name and all that its target sets, so no expression downstream changes.
        """
        old, source = self.link(held), self.stages[held.source]
        name = unused_name(f"{old.name}_all", {link.name for link in (*source.inputs, *source.outputs)})
        is_reference = old.kind == "reference"
        plain = tuple(replace(c, key=c.key and not is_reference, key_expression="") for c in old.columns)
        feed = replace(
            Link(name, old.source, stage.name, "stream" if is_reference else old.kind, plain),
            **{field: getattr(old, field) for field in _SET_AT_SOURCE},
        )
        copies = tuple(replace(column, derivation=f"{name}.{column.name}") for column in old.columns)
        blank = Link("", "", "")
        self.set_link(
            held,
            source=stage.name,
            kind="reference" if is_reference else "stream",
            columns=copies,
            **{field: getattr(blank, field) for field in _SET_AT_SOURCE if field not in ("propagates", "line")},
        )
        self.set_stage(source, outputs=tuple(feed if link is held else link for link in source.outputs))
        self.stages[stage.name] = replace(stage, inputs=(feed,), outputs=(held,), line=old.line)
        self._origins[feed] = self.before.origin(held)
        if held in self.filtered:
            self.filtered[feed] = self.filtered[held]
        return feed

    def finish(self, edit: Edit) -> EditedJob:
        """Only the stages at the ends of a changed link are rebuilt, so the cost follows the edit, not the job."""
        for held, link in self._links.items():
            self._origins[link] = self._origins.pop(held, held)
            self._changed |= {link.source, link.target}
        changed = {name for name in self._changed if name in self.stages}
        for stage in map(self.stages.__getitem__, changed):
            ends = tuple(map(self.link, stage.inputs)), tuple(map(self.link, stage.outputs))
            self.stages[stage.name] = replace(stage, inputs=ends[0], outputs=ends[1])
        return EditedJob(
            replace(self.job, parameters=self.parameters).with_stages(self.stages),
            (*self.before.edits, edit),
            self.before.changed | changed,
            self._origins,
            {self.link(held): other for held, other in self.merged.items()},
            {self.link(held): filters for held, filters in self.filtered.items()},
        )


_SET_AT_SOURCE = (
    "propagates", "constraint", "otherwise", "row_limit", "read", "source_properties", "source_place", "line",
)  # fmt: skip


def unused_name(wanted: str, taken: Container[str]) -> str:
    return next(name for number in count() if (name := f"{wanted}{number or ''}") not in taken)


def with_properties(shown: tuple[Property, ...], values: Mapping[str, str | None]) -> tuple[Property, ...]:
    """Each property keeps its place in the list; None removes it."""
    wanted = {name.lower(): value for name, value in values.items()}
    kept = [(each.name, wanted.get(each.name.lower(), each.value)) for each in shown]
    present = {each.name.lower() for each in shown}
    added = [(name, value) for name, value in values.items() if name.lower() not in present]
    return tuple(Property(name, value) for name, value in (*kept, *added) if value is not None)
