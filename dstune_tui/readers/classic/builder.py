"""Builds a job from its records, whichever syntax they came in."""

import re

from msgspec.structs import replace

from dstune_tui.model.job import Job, Link, Property, loose
from dstune_tui.readers.classic.links import link, pair_pins, sequential_pins
from dstune_tui.readers.classic.parameters import parameter, parameters_used
from dstune_tui.readers.classic.properties import shown_fields
from dstune_tui.readers.classic.records import Origin, Record
from dstune_tui.readers.classic.stages import Context, StageReader, description
from dstune_tui.readers.common.choices import range_test
from dstune_tui.readers.common.hiding import with_secrets_by_use
from dstune_tui.readers.common.options import whole_number
from dstune_tui.readers.common.settings import PLUG_IN_PIVOT
from dstune_tui.readers.sequences.classic import with_activities
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex
from dstune_tui.support.text import counted

_VIEW = "CContainerView"
_UNMODELLED = ("other", "unknown", "database", "pivot")
_SWITCHES = {
    "AllowMultipleInvocations": "Allow multiple instances",
    "RuntimeColumnPropagation": "Runtime column propagation for new links",
}

_ATTACHED_JOB = regex(r"""^[^*!\n]*?\bDSAttachJob\s*\(\s*["'](\w+)""", re.MULTILINE)


def build_job(records: list[Record], origin: Origin) -> Job:
    root = next((record for record in records if record.id == "ROOT"), None)
    notes = []
    if root is None:
        if not any(map(_is_stage, records)):
            raise InputError(origin.file, f"{origin.name} is damaged: it has no ROOT record", origin.line)
        # People cut a job down to a few stages before they share it.
        root = Record("ROOT", "CJobDefn", {})
        notes.append("The export lacks the job's ROOT record, so its parameters and options are not known.")
    parameters = tuple(map(parameter, root.items("Parameters")))
    names = frozenset(item.name for item in parameters)
    propagates = root.fields.get("RuntimeColumnPropagation") == "1" and origin.type == "parallel"
    context = Context(origin, _handles_nulls_the_old_way(root, origin.release), names, propagates, notes)
    design, hide = _Design(records, root, origin, context), context.hide
    top, *containers = design.canvases()
    if origin.type == "sequence":
        top = with_activities(top, records, root)
    switches = [Property(label, "Yes") for key, label in _SWITCHES.items() if root.fields.get(key) == "1"]
    options = root.meta.get("AdvancedRuntimeOptions", "")
    job = replace(
        top,
        name=origin.name,
        parameters=parameters,
        containers=tuple(containers),
        category=root.fields.get("Category", ""),
        description=description(root, hide),
        options=tuple(word for word in hide.text(options).split() if word != "#DSProjectARTOptions#"),
        properties=(*shown_fields(root, hide), *switches, *_job_control(root, context)),
        parameters_used_elsewhere=parameters_used(records, parameters, origin.type == "sequence"),
        notes=tuple(context.notes),
        seal=hide.seal(),
        line=origin.line,
    )
    return with_secrets_by_use(job, [hide, *(reader.hide for reader in design.readers)])


def _handles_nulls_the_old_way(root: Record, release: str) -> bool | None:
    """Until 8.5 there was no other way. Later releases save designs as version 56, and store the option if it is on."""
    if release.startswith(("7.", "8.0", "8.1")):
        return True
    version = root.fields.get("JobVersion") or root.fields.get("Version", "")
    return False if whole_number(version.partition(".")[0]) >= 56 else None


def _job_control(root: Record, context: Context) -> list[Property]:
    """Code may hold a password in any form, so only the jobs that it names are kept. A sequence's code is generated."""
    code = root.fields.get("JobControlCode", "").strip() if context.origin.type != "sequence" else ""
    context.hide.forget(code)
    shown = [Property("Job control", counted(len(code.splitlines()), "line"))] if code else []
    return shown + [Property("Job control runs", name) for name in dict.fromkeys(_ATTACHED_JOB.findall(code))]


class _Design:
    def __init__(self, records: list[Record], root: Record, origin: Origin, context: Context) -> None:
        self.origin = origin
        self.context = context
        self.by_id = {record.id: record for record in records}
        if len(self.by_id) < len(records):
            first = next(record for record in records if self.by_id[record.id] is not record)
            cause = f"{origin.name} is damaged: two of its records have one identifier"
            raise InputError(origin.file, cause, self.by_id[first.id].line)
        self.unclaimed = dict(self.by_id)
        self.readers: list[StageReader] = []
        self.called: set[str] = set()
        views = [record for record in records if record.type == _VIEW]
        top = self.by_id.get(root.fields.get("Container") or root.fields.get("View", ""))
        self.top = top or (views[0] if views else Record("", _VIEW, {}))
        self.local_views = {view.id: view for view in views if view is not self.top}
        self.view_named = {view.name: view for view in self.local_views.values()}

    def canvases(self) -> list[Job]:
        """The job's own canvas, then each local container's."""
        view_of = {member: view.id for view in self.local_views.values() for member in view.ids("StageList")}
        members: dict[str, list[Record]] = {view_id: [] for view_id in (self.top.id, *self.local_views)}
        for record in self.by_id.values():
            if record.type == "CAnnotation" or _is_stage(record):
                members[view_of.get(record.id, self.top.id)].append(record)
        canvases = [self._canvas(view, members[view.id]) for view in (self.top, *self.local_views.values())]
        for local in canvases[1:]:
            if local.name not in self.called:
                self.context.notes.append(f"No stage calls the local container {local.name}, so it is not analysed.")
        return canvases

    def _canvas(self, view: Record, members: list[Record]) -> Job:
        records = [record for record in members if record.type != "CAnnotation"]
        # The view owns the pins on a container's boundary.
        pins = {
            owner.id: (self._pins(owner, "InputPins"), self._pins(owner, "OutputPins")) for owner in (*records, view)
        }
        readers = self._readers(records, pins)
        self.readers += readers
        owners = {pin.id: reader for reader in readers for pin in reader.pins}
        inputs, outputs = ([(owner, pin) for owner, sides in pins.items() for pin in sides[side]] for side in (0, 1))
        links: list[Link] = []
        link_at: dict[str, Link] = {}
        pairs = pair_pins(outputs, inputs)
        for output, input in pairs:
            if (owner := owners.get(input.id)) and owner.kind == "lookup" and input.fields.get("LinkType") != "2":
                owner.stream_range = range_test(column.key_expression for column in output.columns)
        for output, input in pairs:
            links.append(link(output, input, owners.get(output.id), owners.get(input.id), self.context))
            link_at[output.id] = link_at[input.id] = links[-1]
        if unmodelled := [reader for reader in readers if reader.kind in _UNMODELLED and not reader.connector]:
            sequential = sequential_pins(view, pairs)
            for reader in unmodelled:
                reader.shown_sequential = any(pin.id in sequential for pin in reader.pins)
        stages = [
            reader.stage(*[tuple([link_at[pin.id] for pin in side]) for side in pins[reader.record.id]])
            for reader in readers
        ]
        texts = (record.fields.get("AnnotationText", "").strip() for record in members)
        return Job(
            self._container_name(view),
            self.origin.type,
            tuple(stages),
            loose(links),
            annotations=tuple(sorted(self.context.hide.text(text) for text in texts if text)),
            release=self.origin.release,
            file=self.origin.file,
            line=view.line,
        )

    def _pins(self, owner: Record, field: str) -> list[Record]:
        if field not in owner.fields:
            return []
        ids = owner.ids(field)
        pins = [self.unclaimed.pop(pin_id) for pin_id in ids if pin_id in self.unclaimed]
        if len(pins) < len(ids):
            self.context.notes.append(f"{owner.name} lists a link that the export does not hold.")
        return pins

    def _readers(self, records: list[Record], pins: dict[str, tuple[list[Record], list[Record]]]) -> list[StageReader]:
        readers: dict[str, StageReader] = {}
        for record in records:
            # A link that dangles ends at a nameless stub.
            if not record.name or "Unattached" in record.type:
                continue
            name = record.name
            while name in readers:
                name = f"{name} ({record.id})"
                self.context.notes.append(f"Two stages are called {record.name}; one is shown as {name}.")
            inputs, outputs = pins[record.id]
            reader = readers[name] = StageReader(record, name, inputs + outputs, self.context)
            if reader.kind == "container" and (self._named_view(record) or not record.fields.get("ContainerName")):
                reader.local_container = self._local_container(record)
                self.called.add(reader.local_container)
            elif reader.kind == "pivot" and reader.type != PLUG_IN_PIVOT:
                self.context.notes.append(f"The columns that {name} groups and pivots were not read.")
        return list(readers.values())

    def _local_container(self, call: Record) -> str:
        """The container whose view the call names, by id or by sharing its name."""
        view = self._named_view(call) or self.view_named.get(call.name)
        if view is None:
            self.context.notes.append(f"The export does not say which container {call.name} stands for.")
        return self._container_name(view) if view else ""

    def _named_view(self, call: Record) -> Record | None:
        return next((self.local_views[value] for value in call.fields.values() if value in self.local_views), None)

    def _container_name(self, view: Record) -> str:
        return view.name if view.name and self.view_named.get(view.name) is view else view.id


def _is_stage(record: Record) -> bool:
    fields = record.fields
    if "Partner" in fields:
        return False
    has_pins = "InputPins" in fields or "OutputPins" in fields
    return (
        record.type != _VIEW
        and record.id != "ROOT"
        and (has_pins or "StageType" in fields or record.type.endswith("Stage"))
    )
