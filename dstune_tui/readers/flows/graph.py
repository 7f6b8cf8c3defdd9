"""A pipeline's nodes and links, joined up and in port order, but still in the flow's own terms."""

from functools import cached_property

from msgspec import Struct, field

from dstune_tui.readers.common.settings import DIMENSION
from dstune_tui.readers.flows.fields import Fields
from dstune_tui.readers.flows.options import connector_settings
from dstune_tui.support.errors import InputError
from dstune_tui.support.secrets import Redactor

_HIERARCHICAL = "XMLStagePX"
# The stages that match a stream against a reference link.
LOOKS_UP = ("PxLookup", DIMENSION)


class FlowNode(Struct, eq=False, dict=True):
    name: str
    fields: Fields
    inputs: list["FlowLink"] = field(default_factory=list)
    outputs: list["FlowLink"] = field(default_factory=list)
    hide: Redactor = field(default_factory=Redactor)

    @cached_property
    def op(self) -> str:
        # A Hierarchical Data stage keeps its assembly as if it were a subflow.
        is_assembly = self.parameters.flag("isXMLStage") or self.parameters.text("stage_type") == "XMLStage"
        return self.fields.text("op") or (_HIERARCHICAL if is_assembly else "")

    @cached_property
    def parameters(self) -> Fields:
        return self.fields.at("parameters")

    @cached_property
    def connection(self) -> Fields:
        """A connector's own settings."""
        return connector_settings(self.fields.at("connection", "properties"))

    def settings_at(self, port: Fields) -> Fields:
        """A port's settings outrank the connector's."""
        return connector_settings(self.fields.at("connection", "properties") | port.at("parameters"))

    @property
    def is_call(self) -> bool:
        return ("subflow_ref" in self.fields or self.fields.text("type") == "super_node") and self.op != _HIERARCHICAL


class FlowLink(Struct, eq=False):
    name: str
    fields: Fields
    # None at a subflow's entry or exit, and where the link dangles.
    source: FlowNode | None
    source_port: Fields
    target: FlowNode | None
    target_port: Fields
    # The ids of the nodes at both ends, an entry's or an exit's included.
    ends: tuple[str, str]


class FlowGraph(Struct):
    nodes: list[FlowNode]
    links: list[FlowLink]
    notes: list[str]


def is_boundary(node: Fields) -> bool:
    """A subflow's entry or exit."""
    return node.text("type") == "binding" and not node.text("op") and "connection" not in node


def read_graph(pipeline: Fields, file: str) -> FlowGraph:
    listed = pipeline.data.get("nodes") or []
    if not isinstance(listed, list) or not all(isinstance(node, dict) for node in listed):
        raise InputError(file, "is damaged: a pipeline's 'nodes' is not a list of stages")
    return _Joiner([Fields(node) for node in listed]).graph(pipeline)


class UniqueNames:
    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def take(self, name: str) -> str:
        """The name, with a number after it if it is taken."""
        unique = name
        while unique in self._uses:
            self._uses[name] += 1
            unique = f"{name}_{self._uses[name]}"
        self._uses[unique] = 1
        return unique


class _Joiner:
    def __init__(self, listed: list[Fields]) -> None:
        self.notes: list[str] = []
        self.links: list[FlowLink] = []
        self._names = UniqueNames()
        self.listed = [(fields, None if is_boundary(fields) else self._node(fields)) for fields in listed]
        self.by_id = {fields.text("id"): node for fields, node in reversed(self.listed) if fields.text("id")}
        # By node, and by the port's id, its link's id, or None for the node's first port.
        self.output_ports: dict[tuple[str, str | None], Fields] = {}
        for fields in listed:
            for port in fields.each("outputs"):
                for key in (port.text("id"), port.at("app_data", "datastage").text("is_source_of_link"), None):
                    self.output_ports.setdefault((fields.text("id"), key), port)

    def _node(self, fields: Fields) -> FlowNode:
        label = fields.at("app_data", "ui_data").text("label") or fields.text("name", "op", "id") or "Stage"
        name = self._names.take(label)
        if name != label:
            self.notes.append(f"Two stages are named {label}; the later one is shown as {name}.")
        return FlowNode(name, fields)

    def graph(self, pipeline: Fields) -> FlowGraph:
        for fields, node in self.listed:
            for port in fields.each("inputs"):
                for link in port.each("links"):
                    self._join(link, link.text("node_id_ref"), link.text("port_id_ref"), fields.text("id"), node, port)
        for link in pipeline.at("app_data", "ui_data").each("detached_links"):
            source_id, target_id = link.text("src_node_id"), link.text("trg_node_id")
            if source_id in self.by_id or target_id in self.by_id:
                self._join(
                    link, source_id, link.text("src_node_port_id"), target_id, self.by_id.get(target_id), Fields()
                )
        nodes = [node for _, node in self.listed if node]
        for node in nodes:
            _order_links(node)
        return FlowGraph(nodes, self.links, self.notes)

    def _join(
        self, fields: Fields, source_id: str, port_id: str, target_id: str, target: FlowNode | None, target_port: Fields
    ) -> None:
        name = fields.text("link_name") or _drawn_name(fields) or f"Link_{len(self.links) + 1}"
        if source_id and source_id not in self.by_id:
            self.notes.append(f"Link {name} comes from a stage that the flow does not hold.")
        keys = [(source_id, key) for key in (port_id, fields.text("id")) if key] + (
            [(source_id, None)] if not port_id else []
        )
        source_port = next((self.output_ports[key] for key in keys if key in self.output_ports), Fields())
        source = self.by_id.get(source_id)
        link = FlowLink(name, fields, source, source_port, target, target_port, (source_id, target_id))
        self.links.append(link)
        if source:
            source.outputs.append(link)
        if target:
            target.inputs.append(link)


def is_reference(link: FlowLink) -> bool:
    return link.fields.word("type_attr") == "reference"


def _order_links(node: FlowNode) -> None:
    inputs, outputs = _port_order(node.fields, "inputs"), _port_order(node.fields, "outputs")
    node.inputs.sort(key=lambda link: inputs.get(link.target_port.text("id"), len(inputs)))
    if node.op in LOOKS_UP:
        # The stream comes first, wherever its port stands.
        node.inputs.sort(key=is_reference)
    node.outputs.sort(key=lambda link: outputs.get(link.source_port.text("id"), len(outputs)))


def _port_order(node: Fields, side: str) -> dict[str, int]:
    """The stated order outranks that of the array."""
    stated = node.at("app_data", "datastage").text(f"{side}_order").split("|")
    ids = dict.fromkeys(filter(None, [*stated, *(port.text("id") for port in node.each(side))]))
    return {port_id: position for position, port_id in enumerate(ids)}


def _drawn_name(link: Fields) -> str:
    decorations = link.at("app_data", "ui_data").each("decorations")
    return next((label for drawn in decorations if (label := drawn.text("label"))), "")
