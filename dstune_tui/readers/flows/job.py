"""One flow or subflow document, as a Job."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.model.access import Access
from dstune_tui.model.columns import Key
from dstune_tui.model.job import Job, Link, LookupRules, Property, Stage, StageKind, loose
from dstune_tui.model.other_settings import other_settings
from dstune_tui.model.stage_settings import Call, StageSettings
from dstune_tui.readers.catalogues.stages import stage_catalogue
from dstune_tui.readers.common.choices import COMBINABLE, MODES, PRESERVE, buffering, lookup_rules, range_test
from dstune_tui.readers.common.hiding import safe_columns, with_secrets_by_use
from dstune_tui.readers.common.settings import keys_and_settings
from dstune_tui.readers.files.recognise import whole_text
from dstune_tui.readers.files.source import Source
from dstune_tui.readers.flows.access import names_a_table, read_access, table_access
from dstune_tui.readers.flows.columns import Schemas, read_columns, transformer_settings
from dstune_tui.readers.flows.fields import MAX_JSON, Fields, parse_json
from dstune_tui.readers.flows.graph import FlowGraph, FlowLink, FlowNode, UniqueNames, is_reference, read_graph
from dstune_tui.readers.flows.options import read_options
from dstune_tui.readers.flows.parameters import JobSettings, mentioned_parameters, read_parameters
from dstune_tui.readers.flows.partitioning import read_partitioning
from dstune_tui.readers.flows.places import FlowPlaces
from dstune_tui.readers.flows.properties import (
    clear_secrets,
    literal_connection,
    read_properties,
    table_properties,
    unlabelled,
)
from dstune_tui.support.errors import InputError
from dstune_tui.support.secrets import Redactor

RELEASE = "Cloud Pak"
_RANGE_KEY = "2"


class RelatedAssets(Struct, frozen=True):
    """What the other files of an export say about one flow."""

    name: str
    settings: JobSettings = JobSettings()
    # The names of the external subflows that it calls, by the id of their pipeline.
    subflows: Mapping[str, str] = {}
    notes: tuple[str, ...] = ()


def flow_in(document: Fields) -> Fields:
    """The flow itself, which the product's API returns inside an envelope."""
    return next(
        (flow for key in ("attachments", "pipeline_flows") if "pipelines" in (flow := document.at(key))), document
    )


def primary_pipeline(flow: Fields) -> Fields:
    pipelines = flow.each("pipelines")
    named = (pipeline for pipeline in pipelines if pipeline.text("id") == flow.text("primary_pipeline"))
    return next(named, pipelines[0] if pipelines else Fields())


def load_flow(source: Source, surroundings: RelatedAssets) -> Job:
    text = whole_text(source, MAX_JSON)
    document = parse_json(text, source.name)
    flow = flow_in(document)
    if not flow.each("pipelines"):
        raise InputError(source.name, "is damaged: it holds no pipeline")
    places = FlowPlaces(document, text, source.name, surroundings.name)
    builder = _JobBuilder(flow, source.name, surroundings.subflows, places)
    job = builder.job(surroundings.name)
    pushed_down = flow.at("app_data", "additionalProperties").word("runMode") == "elt"
    notes = (
        ("The flow's run mode is ELT, so the database may do work that is shown here as the engine's.",)
        if pushed_down
        else ()
    )
    overrides = {override.name for override in surroundings.settings.overrides if "." in override.name}
    job = replace(
        job,
        parameters=read_parameters(flow, surroundings.settings),
        properties=(Property("Run mode", "ELT"),) if pushed_down else (),
        parameters_used_elsewhere=mentioned_parameters(text) | overrides,
        notes=(*surroundings.notes, *notes, *job.notes),
        seal=builder.hide.seal(),
    )
    return with_secrets_by_use(job, [builder.hide, *(node.hide for node in builder.nodes)])


class _JobBuilder:
    def __init__(self, flow: Fields, file: str, subflows: Mapping[str, str], places: FlowPlaces) -> None:
        self.places = places
        self.file = file
        self.hide = Redactor()
        self.subflows = subflows
        self.primary = primary_pipeline(flow)
        self.main = read_graph(self.primary, file)
        others = (pipeline for pipeline in flow.each("pipelines") if pipeline.data is not self.primary.data)
        self.pipelines = {pipeline.text("id"): pipeline for pipeline in others if pipeline.text("id")}
        # The local subflows that are called, however deeply: each one's name and graph, by its pipeline's id.
        self.local: dict[str, tuple[str, FlowGraph]] = {}
        self.nodes, names, schemas = list(self.main.nodes), UniqueNames(), []
        for node in self.nodes:
            called = node.fields.at("subflow_ref").text("pipeline_id_ref")
            if node.is_call and called in self.pipelines and called not in self.local:
                self.local[called] = names.take(node.name), read_graph(self.pipelines[called], file)
                self.nodes += self.local[called][1].nodes
            # When stages are made into a subflow, the columns of the links around them may move into its call.
            kept = node.fields.at("app_data", "datastage", "internalLinks")
            schemas += kept.each("schemas") + kept.each("output_schemas")
        schemas += flow.each("schemas")
        self.schemas: Schemas = {schema.text("id"): schema.each("fields") for schema in schemas if schema.text("id")}

    def job(self, name: str) -> Job:
        containers = [self._job(*named, self.pipelines[key]) for key, named in self.local.items()]
        return replace(self._job(name, self.main, self.primary), containers=tuple(containers))

    def _job(self, name: str, graph: FlowGraph, pipeline: Fields) -> Job:
        kinds = {node: _kind(node) for node in graph.nodes}
        links = {link: self._link(link, kinds) for link in graph.links}
        comments = (comment.text("content") for comment in pipeline.at("app_data", "ui_data").each("comments"))
        return Job(
            name,
            stages=tuple(self._stage(node, kinds[node], links, graph.notes) for node in graph.nodes),
            loose_links=loose(links.values()),
            description=self.hide.text(pipeline.text("description")),
            annotations=tuple(map(self.hide.text, filter(None, comments))),
            notes=tuple(graph.notes),
            release=RELEASE,
            file=self.file,
            line=self.places.line(pipeline),
        )

    def _stage(self, node: FlowNode, kind: StageKind, links: dict[FlowLink, Link], notes: list[str]) -> Stage:
        given = node.parameters
        connection = node.connection
        inputs = tuple(links[link] for link in node.inputs)
        keys, settings = ((), self._call(node)) if node.is_call else _keys_and_settings(kind, node, inputs, notes)
        sql = None
        if kind == "database" and not (node.inputs or node.outputs):
            sql = table_access(node, Fields(), writes="write_mode" in connection and "read_mode" not in connection)
        return Stage(
            node.name,
            node.op or ("super_node" if node.is_call else ""),
            kind,
            inputs,
            tuple(links[link] for link in node.outputs),
            keys=keys,
            settings=settings,
            sql=sql,
            mode=MODES.get(given.word("execmode")),
            sequential_by_default=kind in ("other", "unknown") and given.word("execmode") == "default_seq",
            combinable=COMBINABLE.get(given.word("combinability")),
            preserve=PRESERVE.get(given.text("preserve")),
            properties=read_properties(kind, node, given | connection) + table_properties(sql, connection, node.hide),
            clear_secrets=clear_secrets(given | connection),
            literal_connection=literal_connection(connection),
            description=node.hide.text(given.text("stageDescription") or connection.text("stageDescription")),
            seal=node.hide.seal(),
            place=self.places.of(node.fields),
            line=self.places.line(node.fields),
            other_settings=other_settings(unlabelled(kind, node)),
        )

    def _call(self, node: FlowNode) -> Call:
        reference = node.fields.at("subflow_ref")
        called = reference.text("pipeline_id_ref")
        # In a local subflow, each of the call's ports names the entry or exit that it stands for.
        inside: dict[str, str] = {}
        if called in self.local:
            target, graph = self.local[called]
            inside = {end: link.name for link in graph.links for end in link.ends if end}
        else:
            target = self.subflows.get(called) or reference.text("name") or node.name
        ends = [(link, link.target_port, "partner_link_in") for link in node.inputs]
        ends += [(link, link.source_port, "partner_link_out") for link in node.outputs]
        pairs = (
            (link.name, inside.get(port.text("subflow_node_ref")) or link.fields.at("app_data", "datastage").text(key))
            for link, port, key in ends
        )
        arguments = node.parameters.at("external_parameters").scalars()
        return Call(
            target,
            tuple((name, node.hide.value(name, value)) for name, value in arguments),
            tuple((outer, inner) for outer, inner in pairs if inner not in ("", outer)),
        )

    def _link(self, link: FlowLink, kinds: dict[FlowNode, StageKind]) -> Link:
        source, target = link.source, link.target
        output, feed = link.source_port.at("parameters"), link.target_port.at("parameters")
        reference = is_reference(link)
        reject = link.fields.word("type_attr") == "reject" or output.flag("is_reject_output")
        reject = reject or bool(source and source.inputs and source.connection.flag("has_reject_output"))
        hide = source.hide if source else self.hide
        columns = safe_columns(read_columns(link, self.schemas), hide, target.hide if target else hide)
        transformed = output if source and kinds[source] == "transformer" else Fields()
        partitioning, sort = read_partitioning(link)
        # What leaves a stage that writes is its rejects, not a read.
        read = write = None
        if source and not reject and not source.inputs:
            read = read_access(kinds[source], source, link.source_port, columns, writes=False, reference=reference)
        if target:
            write = read_access(kinds[target], target, link.target_port, columns, writes=True)
        return Link(
            link.name,
            source.name if source else "",
            target.name if target else "",
            "reference" if reference else "reject" if reject else "stream",
            columns,
            partitioning,
            sort,
            propagates=feed.flag("runtime_column_propagation"),
            buffering=buffering(output.text("buf_mode"), output.text("max_mem_buf_size")),
            constraint=hide.expression(transformed.text("TransformerConstraint")),
            otherwise=transformed.flag("Reject") and not reject,
            row_limit=transformed.number("RowLimit"),
            lookup=_lookup_rules(link, target) if target and kinds[target] == "lookup" and reference else None,
            read=read,
            write=write,
            source_properties=_port_properties(kinds[source], source, link.source_port, read) if source else (),
            target_properties=_port_properties(kinds[target], target, link.target_port, write) if target else (),
            source_place=self.places.of(link.source_port),
            target_place=self.places.of(link.target_port),
            line=self.places.line(link.target_port) or self.places.line(link.source_port),
        )


def _kind(node: FlowNode) -> StageKind:
    if node.is_call:
        return "container"
    kind = stage_catalogue().type_facts(node.op).kind
    return "database" if kind == "unknown" and names_a_table(node) else kind


def _port_properties(kind: StageKind, node: FlowNode, port: Fields, access: Access | None) -> tuple[Property, ...]:
    if kind == "database":
        return table_properties(access, node.settings_at(port), node.hide)
    return read_properties(kind, node, port.at("parameters"))


def _lookup_rules(link: FlowLink, lookup: FlowNode) -> LookupRules:
    given = link.target_port.at("parameters")
    # A range is set on the reference or on the stream, whichever holds the value that is tested.
    keys = given.each("lookupDerivation") + lookup.inputs[0].target_port.at("parameters").each("lookupDerivation")
    ranges = [lookup.hide.expression(key.text("parsedExpression")) for key in keys if key.text("keyType") == _RANGE_KEY]
    test = (range_test(ranges) or "") if ranges else None
    condition = lookup.hide.expression(given.text("Condition", "condition"))
    return lookup_rules(
        given.word("lookupFail"), condition, given.word("conditionNotMet"), given.flag("allow_dups"), test
    )


def _keys_and_settings(
    kind: StageKind, node: FlowNode, inputs: tuple[Link, ...], notes: list[str]
) -> tuple[tuple[Key, ...], StageSettings | None]:
    given = node.parameters
    if kind == "transformer":
        return (), transformer_settings(given, node.hide)
    if kind == "row_generator" and node.outputs:
        given |= node.outputs[0].source_port.at("parameters")
    updates = (link.name for link in node.outputs if link.source_port.at("parameters").text("outputlink") == "D")
    # A Pivot is horizontal unless it says otherwise.
    options = read_options(Fields({"pivot_type": "pivot"}) | given | Fields({"dimUpdate": list(updates)}), node.hide)
    return keys_and_settings(node.name, node.op, kind, options, inputs, len(node.outputs), notes)
