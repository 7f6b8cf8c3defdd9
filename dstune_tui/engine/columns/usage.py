"""Which columns are still needed on each link: lineage, followed from the targets back."""

import re

from dstune_tui.engine.columns.lineage import Lineage, carries_undeclared
from dstune_tui.engine.expressions.parsing import hides_columns, names_in
from dstune_tui.engine.flow.needs import KEYED_KINDS
from dstune_tui.model.access import TableAccess
from dstune_tui.model.columns import Column
from dstune_tui.model.job import Link, Stage
from dstune_tui.model.parameters import is_unresolved
from dstune_tui.model.stage_settings import (
    AggregatorSettings,
    ChangeSettings,
    FilterSettings,
    ModifySettings,
    TransformerSettings,
)
from dstune_tui.support.regex import regex

# These stages write, print or compare whole rows.
_USE_EVERYTHING = frozenset({
    "sequential_file", "data_set", "file_set", "lookup_file_set", "database", "peek", "pivot", "compare", "change_apply"
})  # fmt: skip
_BOUND = regex(r"""(?:orchestrate\.|:)"?([\w$#]+)""", re.IGNORECASE)
_NAME_PARTS = regex(r"[^.#]+")


class Usage:
    def __init__(self, order: tuple[Stage, ...], lineage: Lineage) -> None:
        self._lineage = lineage
        self._used_here: dict[Link, set[str]] = {}
        self._needed: dict[Link, set[str]] = {}
        # Links whose undeclared columns may be used too, and links on which a guess made a column needed.
        self._open: set[Link] = set()
        self._hidden: set[Link] = set()
        for stage in reversed(order):
            if stage.inputs:
                self._visit(stage)

    def used_here(self, link: Link) -> set[str]:
        """Columns that the link's target itself uses: in keys, conditions, variables or what it writes."""
        return self._used_here.get(link, set())

    def unused(self, link: Link) -> tuple[Column, ...]:
        """Columns that provably nothing uses from this link on."""
        needed = self._needed.get(link)
        return () if needed is None else tuple([column for column in link.columns if column.name not in needed])

    def needed(self, link: Link) -> set[str] | None:
        """The names that something uses from this link on, declared on it or not. None if the link leads nowhere."""
        return self._needed.get(link)

    def may_use_undeclared(self, link: Link) -> bool:
        """Whether any column that propagation adds to the link may be used."""
        return link in self._open

    def is_hidden(self, link: Link) -> bool:
        """Whether propagation or an unknown stage may hide more unused columns."""
        return link in self._hidden or link not in self._needed

    def _visit(self, stage: Stage) -> None:
        lineage = self._lineage
        opaque = lineage.is_opaque(stage) or _hides_its_columns(stage)
        if opaque or not stage.outputs or stage.kind in _USE_EVERYTHING or _compares_everything(stage):
            for link in stage.inputs:
                self._needed[link] = self._used_here[link] = set(lineage.columns(link))
                self._open.add(link)
                if opaque:
                    self._hidden.add(link)
            return
        self._note_own_uses(stage)
        for link in stage.inputs:
            self._needed[link] = set(self._used_here[link])
        for output in stage.outputs:
            self._pull_through(stage, output)
        for link in stage.inputs:
            self._match_loosely(link)

    def _match_loosely(self, link: Link) -> None:
        """A name that fits no column may mean one in another case, a field of a subrecord, or `A#B`, for A <> B."""
        needed = self._needed[link]
        if strays := [name.lower() for name in needed.difference(self._lineage.columns(link))]:
            loose = {part for name in strays for part in (name, *_NAME_PARTS.findall(name))}
            needed.update(column.name for column in link.columns if column.name.lower() in loose)

    def _pull_through(self, stage: Stage, output: Link) -> None:
        lineage = self._lineage
        # An output that dangles, or that closes a cycle, has not been visited: all of it may be used.
        visited = output in self._needed
        wanted = self._needed[output] if visited else lineage.columns(output).keys()
        derivations = lineage.derivations(output)
        # An expression uses its columns even if its result is not needed: they cannot go while it stays.
        made = [derivation for name, derivation in derivations.items() if name in wanted or derivation.kind != "copy"]
        made += [lineage.derivation(output, name) for name in wanted - derivations.keys()]
        for derivation in made:
            for link, source in derivation.inputs:
                self._needed[link].add(source)
                if len(stage.inputs) > 1 and source not in lineage.columns(link):
                    # Any input may be the one that propagates it.
                    for other in filter(carries_undeclared, stage.inputs):
                        self._needed[other].add(source)
        # A reject is a whole row of an input, and a deletion comes from the other input than the one that is mapped.
        if output.kind == "reject":
            for link in stage.inputs[1:] if stage.kind == "merge" else stage.inputs[:1]:
                self._needed[link].update(lineage.columns(link))
                self._open.add(link)
        elif isinstance(stage.settings, ChangeSettings):
            for link in stage.inputs:
                self._needed[link].update(*(self._needed[other] for other in stage.inputs))
        passes_the_rest = carries_undeclared(output) and (output in self._open or not visited)
        if passes_the_rest and stage.kind != "aggregator":
            modification = lineage.modification(stage)
            declared = lineage.columns(output)
            for link in stage.inputs:
                rest = [name for name in lineage.columns(link) if name not in declared and modification.passes(name)]
                self._needed[link].update(rest)
                self._open.add(link)
                if rest:
                    self._hidden.add(link)
        if output in self._hidden or not visited:
            self._hidden.update(stage.inputs)

    def _note_own_uses(self, stage: Stage) -> None:
        lineage = self._lineage
        by_name = {key.name for key in stage.keys} | _named_in_settings(stage, lineage)
        expressions = [output.constraint for output in stage.outputs]
        for link in stage.inputs:
            used = self._used_here[link] = by_name | {key.name for key in link.partitioning.keys}
            if link.sort:
                used.update(key.name for key in link.sort.keys)
        if stage.kind == "lookup":
            for link in stage.inputs:
                keys = [c for c in link.columns if c.key_expression or (c.key and link.kind == "reference")]
                self._used_here[link].update(column.name for column in keys)
                # A key with no expression is matched to the stream by name.
                self._used_here[stage.inputs[0]].update(column.name for column in keys if not column.key_expression)
                if isinstance(link.read, TableAccess) and link.read.sparse:
                    self._note_bound_columns(stage.inputs[0], link, link.read.select)
                expressions += [column.key_expression for column in keys]
                expressions.append(link.lookup.condition if link.lookup else "")
        if isinstance(stage.settings, TransformerSettings):
            expressions += [stage.settings.loop_condition, *stage.settings.trigger_arguments]
        derivations = [lineage.expression(stage, text) for text in expressions if text]
        for derivation in (*derivations, *lineage.variables(stage).values()):
            for link, name in derivation.inputs:
                self._used_here[link].add(name)

    def _note_bound_columns(self, stream: Link, reference: Link, query: str) -> None:
        """A sparse lookup's query may bind any column of the stream, whether or not it is marked as a key."""
        for link in (stream, reference):
            self._used_here[link].update(_BOUND.findall(query))
        if "?" in query:
            self._used_here[stream].update(column.name for column in reference.columns)


def _hides_its_columns(stage: Stage) -> bool:
    """Whether the stage works on columns that a parameter names, or that the model does not hold."""
    names = [key.name for key in stage.keys]
    for link in stage.inputs:
        if link.lookup and link.lookup.range:
            return True
        names += [key.name for key in (*link.partitioning.keys, *(link.sort.keys if link.sort else ()))]
    if isinstance(settings := stage.settings, AggregatorSettings):
        names += [aggregate.input for aggregate in settings.aggregates]
    elif isinstance(settings, ChangeSettings):
        names += settings.values
    elif isinstance(settings, FilterSettings):
        return (
            not settings.clauses or _any_unresolved(names) or any(hides_columns(c.condition) for c in settings.clauses)
        )
    lacks_keys = not stage.keys and (stage.kind in KEYED_KINDS or stage.kind == "sort")
    return lacks_keys or _any_unresolved(names)


def _any_unresolved(names: list[str]) -> bool:
    return any(is_unresolved(name) or "[&" in name for name in names)


def _compares_everything(stage: Stage) -> bool:
    return isinstance(stage.settings, ChangeSettings) and (stage.settings.all_values or stage.settings.all_keys)


def _named_in_properties(stage: Stage, lineage: Lineage) -> set[str]:
    """Such as a weighting column, which the model holds only as a property."""
    named = {name for each in stage.properties for name in names_in(each.value)}
    return named.intersection(lineage.columns(stage.inputs[0]))


def _named_in_settings(stage: Stage, lineage: Lineage) -> set[str]:
    settings = stage.settings
    if isinstance(settings, AggregatorSettings):
        return {aggregate.input for aggregate in settings.aggregates} | _named_in_properties(stage, lineage)
    if stage.kind == "surrogate_key":
        return _named_in_properties(stage, lineage)
    if isinstance(settings, ChangeSettings):
        return set(settings.values)
    if isinstance(settings, ModifySettings):
        return {old for old, converted in lineage.modification(stage).assigned.values() if converted}
    if isinstance(settings, FilterSettings):
        names = {name for clause in settings.clauses for name in names_in(clause.condition)}
        words = {name.lower().partition(".")[0] for name in names}
        declared = {name for name in lineage.columns(stage.inputs[0]) if name.lower().partition(".")[0] in words}
        return declared | names if carries_undeclared(stage.inputs[0]) else declared
    return set()
