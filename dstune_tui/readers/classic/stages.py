"""Turns a stage's record, and those of its pins, into the model's terms."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct, field

from dstune_tui.model.access import Access, TableAccess
from dstune_tui.model.columns import Column, Key
from dstune_tui.model.job import Link, Property, Stage, StageKind
from dstune_tui.model.other_settings import other_settings
from dstune_tui.model.stage_settings import Call, StageSettings
from dstune_tui.readers.catalogues.stages import stage_catalogue
from dstune_tui.readers.classic import properties
from dstune_tui.readers.classic.columns import transformer_settings
from dstune_tui.readers.classic.connectors import Connector, is_sparse, read_connector
from dstune_tui.readers.classic.legacy_databases import legacy_access, procedure_call
from dstune_tui.readers.classic.records import Origin, Record
from dstune_tui.readers.common.choices import COMBINABLE, MODES, PRESERVE
from dstune_tui.readers.common.files import FILE_KINDS, file_access
from dstune_tui.readers.common.settings import DIMENSION, keys_and_settings
from dstune_tui.readers.common.tables import TableSettings
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import Redactor

_PROCEDURE_STAGES = ("STPPX", "STP")
_CONNECTOR = "XMLProperties"
_CONSTRAINT = regex(r"\b(\w++)\s*+\(([^()]*+)\)")


class Context(Struct):
    """What the stages of one job share."""

    origin: Origin
    # Whether a Transformer that does not say handles nulls in the old way; None if that is not known.
    old_nulls: bool | None
    parameters: frozenset[str]
    # The job's own setting of runtime column propagation, for a link that has none.
    propagates: bool
    notes: list[str] = []
    hide: Redactor = field(default_factory=Redactor)


class StageReader:
    """One stage while its job is built: links ask it about their ends, and then it makes the stage."""

    def __init__(self, record: Record, name: str, pins: list[Record], context: Context) -> None:
        self.record = record
        self.name = name
        self.pins = pins
        self.context = context
        self.type = record.fields.get("StageType") or record.type
        self.hide = Redactor()
        self.options = record.options(self.hide)
        self.connector = self._connector(record) if _CONNECTOR in record.properties else None
        self.pin_connectors = {
            pin.id: found for pin in pins if _CONNECTOR in pin.properties and (found := self._connector(pin))
        }
        self.kind = self._kind()
        # The local container that it stands for, if any.
        self.local_container = ""
        self.shown_sequential = False
        # A Lookup's range, where it is set on a column of its stream.
        self.stream_range: str | None = None
        # Whatever leaves a Connector that is a target is its rejects.
        self.only_writes = self.kind == "database" and record.properties.get("Context") == "target"
        self._link_properties: list[Property] = []

    def _connector(self, record: Record) -> Connector | None:
        document = record.properties[_CONNECTOR]
        connector = read_connector(document) if document else None
        if document and connector is None:
            self.context.notes.append(
                f"The Connector properties of {self.name} are not well-formed, and were not read."
            )
        return connector

    def _kind(self) -> StageKind:
        if self.record.type == "CContainerStage":
            return "container"
        if self.context.origin.type == "sequence" or self.record.type.startswith("CJS"):
            return "activity"
        kind = stage_catalogue().type_facts(self.type).kind
        if kind == "transformer" and self.context.origin.type == "server":
            return "basic_transformer"
        if kind == "unknown" and self.connector:
            connectors = (self.connector, *self.pin_connectors.values())
            return "database" if any(self._table_settings(each).names_table_or_sql for each in connectors) else kind
        return kind

    def _table_settings(self, connector: Connector) -> TableSettings:
        return TableSettings(self.type, connector.usage.items(), self.hide)

    def _table(self, connector: Connector, pin: Record, writes: bool) -> tuple[TableAccess, list[Property]]:
        settings = self._table_settings(connector)
        access = connector.table_access(settings, pin, writes)
        return access, properties.table_properties(settings, connector.usage, access)

    def link_end(
        self, pin: Record, columns: tuple[Column, ...], writes: bool, rejects: bool
    ) -> tuple[Access | None, tuple[Property, ...]]:
        """What the stage reads or writes on a link, and that link's own properties."""
        options = pin.options(self.hide)
        shown = properties.shown_properties(pin, options, self.type, self.kind)
        own = self.pin_connectors.get(pin.id)
        access: Access | None = None
        if rejects and not writes:
            return None, (*shown, *properties.reject_rules(pin))
        if self.kind in FILE_KINDS:
            access = file_access(options, pin.meta.get("SchemaFormat", ""), columns, writes=writes)
        elif self.kind == "database" and (connector := self.connector or own):
            if own:
                connector = Connector(connector.connection, connector.usage | own.usage)
            access, more = self._table(connector, pin, writes)
            shown += more
        elif self.kind == "database" and _CONNECTOR not in self.record.properties:
            access = legacy_access(self.type, self.options | options, columns, writes=writes, sparse=is_sparse(pin))
            self._link_properties += shown
        elif own:
            shown += properties.usage_properties(own, self.hide)
        return access, tuple(shown)

    def stage(self, inputs: tuple[Link, ...], outputs: tuple[Link, ...]) -> Stage:
        record, meta = self.record, self.record.meta
        shown = properties.shown_properties(record, self.options, self.type, self.kind)
        sql = procedure_call(self.options) if self.type in _PROCEDURE_STAGES else None
        if self.connector:
            shown += properties.connection_properties(self.connector, self.hide)
            if self.kind != "database":
                shown += properties.usage_properties(self.connector, self.hide)
            elif not self.pins:
                sql, more = self._table(self.connector, record, self.only_writes)
                shown += more
        if self.kind == "activity" and "Jobname" not in record.fields:
            shown += [Property(name, value) for name, value in self._arguments()]
        if self.kind == "transformer" and "StageTriggers" in record.collections:
            routines = (trigger.get("RoutineName") for trigger in record.items("StageTriggers"))
            shown += [Property("Trigger routine", routine) for routine in routines if routine]
        if self.kind == "lookup" or self.type == DIMENSION:
            inputs = tuple(sorted(inputs, key=lambda link: link.kind == "reference"))
        connects = self.connector or self.kind in ("database", "other")
        limits = _constraints(meta["Constraint"]) if meta.get("Constraint") else {}
        keys, settings = self._keys_and_settings(inputs, len(outputs))
        return Stage(
            self.name,
            self.type,
            self.kind,
            inputs,
            outputs,
            keys=keys,
            settings=settings,
            sql=sql,
            mode=MODES.get(meta.get("Execmode", "")),
            sequential_by_default=self.shown_sequential and not meta.get("Execmode"),
            combinable=COMBINABLE.get(meta.get("Combinability", "")),
            preserve=PRESERVE.get(meta.get("Preserve", "")),
            node_pools=limits.pop("nodepool", ()),
            node_map=limits.pop("nodemap", ()),
            resource_pools=_resource_pools(limits) if limits else (),
            properties=tuple(shown),
            clear_secrets=properties.clear_secrets(self.connector) if self.connector else (),
            literal_connection=properties.literal_connection(shown + self._link_properties) if connects else (),
            description=description(record, self.hide),
            seal=self.hide.seal(),
            place=self.context.origin.place(record),
            line=record.line,
            other_settings=other_settings(self._other_settings()),
        )

    def _other_settings(self) -> Iterator[tuple[str, str]]:
        yield from properties.unlabelled(self.record, self.connector, self.kind, "")
        yield "MaxLoopIterations", self.record.fields.get("MaxLoopIterations", "")
        for number, pin in enumerate(self.pins, 1):
            yield from properties.unlabelled(pin, self.pin_connectors.get(pin.id), self.kind, f"link {number}:")

    def _keys_and_settings(
        self, inputs: tuple[Link, ...], outputs: int
    ) -> tuple[tuple[Key, ...], StageSettings | None]:
        record = self.record
        if self.kind in ("transformer", "basic_transformer"):
            old_nulls = self.context.old_nulls if self.kind == "transformer" else None
            return (), transformer_settings(record, old_nulls, self.hide)
        if self.kind == "container":
            pairs = [(pin.name, pin.fields.get("PartnerLink") or pin.name) for pin in self.pins]
            renamed = tuple(pair for pair in pairs if pair[0] != pair[1])
            return (), Call(self.local_container or record.fields.get("ContainerName", ""), self._arguments(), renamed)
        if self.kind == "activity":
            return (), Call(record.fields["Jobname"], self._arguments()) if "Jobname" in record.fields else None
        options = self.options
        if self.kind == "row_generator" and self.pins:
            options |= self.pins[0].options(self.hide)
        return keys_and_settings(self.name, self.type, self.kind, options, inputs, outputs, self.context.notes)

    def _arguments(self) -> tuple[tuple[str, str], ...]:
        return properties.arguments(self.record, self.context.parameters, self.hide)


def description(record: Record, hide: Redactor) -> str:
    short, full = record.fields.get("Description", "").strip(), record.fields.get("FullDescription", "").strip()
    return hide.text(f"{short}\n\n{full}" if short and full and short != full else short or full)


def _constraints(text: str) -> dict[str, tuple[str, ...]]:
    """`nodepool ( a, b ) nodemap ( node1 )`, by keyword."""
    found: dict[str, list[str]] = {}
    for keyword, names in _CONSTRAINT.findall(text):
        found.setdefault(keyword.lower(), []).extend(re.findall(r"""[^\s,"']+""", names))
    return {keyword: tuple(names) for keyword, names in found.items()}


def _resource_pools(limits: dict[str, tuple[str, ...]]) -> tuple[tuple[str, str], ...]:
    """Each `disk` or `scratchdisk` with the pool that follows it."""
    words = [word for keyword, names in limits.items() for word in (keyword, *names)]
    return tuple((kind, pool) for kind, pool in pairwise(words) if kind in ("disk", "scratchdisk"))
