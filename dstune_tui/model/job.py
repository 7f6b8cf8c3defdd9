"""A job's design: stages and the links between them.

Stages and links compare by identity, so they are cheap dictionary keys.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.model.access import Access, TableAccess
from dstune_tui.model.columns import Column, Key, key_names
from dstune_tui.model.other_settings import NO_OTHER_SETTINGS, OtherSettings
from dstune_tui.model.parameters import Parameter
from dstune_tui.model.sequence import ALWAYS, Activity, SequenceOptions, Trigger
from dstune_tui.model.stage_settings import StageSettings
from dstune_tui.support.secrets import NO_SEAL, Seal

JobType = Literal["parallel", "server", "sequence"]

# What a stage does, whatever the export calls it. knowledge/stages.yaml maps types to kinds and describes each kind.
StageKind = Literal[
    "sort", "join", "merge", "lookup", "aggregator", "remove_duplicates",
    "change_capture", "change_apply", "difference", "compare", "funnel",
    "transformer", "basic_transformer", "copy", "filter", "switch", "modify",
    "sequential_file", "data_set", "file_set", "lookup_file_set", "database",
    "row_generator", "column_generator", "surrogate_key", "peek", "head", "tail", "sample", "pivot",
    "container", "activity",
    "other",    # A known type whose effect on the rows is not modelled.
    "unknown",  # A type that the knowledge base lacks.
]  # fmt: skip

# The last two, and round robin ahead of a sequential stage, are collectors.
Method = Literal[
    "auto", "same", "hash", "modulus", "range", "entire", "roundrobin", "random", "db2", "other",
    "ordered", "sortmerge",
]  # fmt: skip

LookupAction = Literal["fail", "continue", "drop", "reject"]

JsonPath = tuple[str | int, ...]


class Place(Struct, frozen=True, gc=False):
    """Where a stage, or one end of a link, is stored."""

    file: str
    # The job, shared container or subflow that holds it. A local container's stages are stored with their job.
    design: str
    # The first line of its record, element or JSON object.
    line: int
    # A DSX or XML record's `Identifier` (`V0S3`, or `V0S3P1` for a pin), ISX's `internalID`, or a flow's `id`.
    id: str
    # In a flow: the keys and positions that lead from the top of the file to the node or the port.
    path: JsonPath = ()


class Property(Struct, frozen=True, gc=False):
    """A setting as Designer words it, for display and for comparison. A secret's value is `HIDDEN`."""

    name: str
    value: str
    # It is a command in which a password was typed in clear.
    holds_password: bool = False


class Partitioning(Struct, frozen=True):
    method: Method = "auto"
    keys: tuple[Key, ...] = ()

    def __str__(self) -> str:
        name = {"roundrobin": "round robin", "sortmerge": "sort merge"}.get(self.method, self.method)
        return f"{name}({key_names(self.keys)})" if self.keys else name


AUTO = Partitioning()


class LinkSort(Struct, frozen=True):
    keys: tuple[Key, ...]
    stable: bool = False
    unique: bool = False


class Buffering(Struct, frozen=True):
    """A link's own buffering, which outranks the environment. Sizes are bytes, as designed."""

    mode: Literal["auto", "buffer", "none"]
    memory: str = ""


class LookupRules(Struct, frozen=True):
    """How a Lookup uses one reference link. Its keys are the link's columns that have `key` set."""

    on_failure: LookupAction = "fail"
    condition: str = ""
    on_condition_not_met: LookupAction = "fail"
    multiple_rows: bool = False
    range: bool = False
    # The `Range(…)` test, whether it is set on a column of the stream or of this link. Empty if it was not found.
    range_expression: str = ""


class Link(Struct, frozen=True, eq=False):
    name: str
    # Stage names. One is empty where the link dangles, or crosses a container's boundary.
    source: str
    target: str
    kind: Literal["stream", "reference", "reject"] = "stream"
    columns: tuple[Column, ...] = ()
    # As designed on the target's input.
    partitioning: Partitioning = AUTO
    sort: LinkSort | None = None
    # Runtime column propagation: the link may carry more columns than it declares.
    propagates: bool = False
    # None: (Default).
    buffering: Buffering | None = None
    # On a Transformer's output. In a sequence, the constraint is the trigger.
    constraint: str = ""
    otherwise: bool = False
    # "Abort After Rows" on a parallel Transformer's output.
    row_limit: int = 0
    # On a Lookup's reference input.
    lookup: LookupRules | None = None
    # What the source reads onto this link, and what the target writes from it.
    read: Access | None = None
    write: Access | None = None
    source_properties: tuple[Property, ...] = ()
    target_properties: tuple[Property, ...] = ()
    # The output pin and the input pin. None at an end that dangles.
    source_place: Place | None = None
    target_place: Place | None = None
    # The line to report, as for a stage.
    line: int = 0
    # In a sequence.
    trigger: Trigger = ALWAYS

    @property
    def marked_keys(self) -> tuple[Key, ...]:
        """The columns that are ticked as Key."""
        return tuple(Key(column.name) for column in self.columns if column.key)


class Stage(Struct, frozen=True, eq=False):
    name: str
    # As the export spells it: `PxJoin`.
    type: str
    kind: StageKind
    # In port order: left before right, master before updates, before ahead of after, and a Lookup's stream first.
    inputs: tuple[Link, ...] = ()
    outputs: tuple[Link, ...] = ()
    # Sort, join, group or change keys; a Sort Funnel's keys; a vertical Pivot's group columns.
    keys: tuple[Key, ...] = ()
    settings: StageSettings | None = None
    # What it runs apart from any link: a Stored Procedure stage's call, or the SQL of a connector that has no link.
    sql: TableAccess | None = None
    # The Advanced tab. None or empty: left at its default.
    mode: Literal["parallel", "sequential"] | None = None
    # The export's canvas shows it as sequential though `mode` is not set. Read only for types that are not modelled.
    sequential_by_default: bool = False
    combinable: bool | None = None
    preserve: Literal["set", "clear", "propagate"] | None = None
    node_pools: tuple[str, ...] = ()
    # Resource pool constraints, as (disk or scratchdisk, pool).
    resource_pools: tuple[tuple[str, str], ...] = ()
    node_map: tuple[str, ...] = ()
    properties: tuple[Property, ...] = ()
    # Names of the properties that hold a password typed in clear.
    clear_secrets: tuple[str, ...] = ()
    # Names of the connection properties (server, user, password) that hold a literal instead of a parameter.
    literal_connection: tuple[str, ...] = ()
    description: str = ""
    # Of what was hidden in the stage and at its ends of its links.
    seal: Seal = NO_SEAL
    # None for a stage that no file holds, such as one that an edit adds.
    place: Place | None = None
    # The line to report, in the job's own file: once a container is expanded, that of its call.
    line: int = 0
    # In a sequence.
    activity: Activity | None = None
    other_settings: OtherSettings = NO_OTHER_SETTINGS


class Job(Struct, frozen=True, eq=False, dict=True):
    """A job, or a container's definition, whose boundary links have no source or no target."""

    name: str
    type: JobType = "parallel"
    # Names are unique.
    stages: tuple[Stage, ...] = ()
    # Links that touch no stage, such as one that runs straight through a container. The stages hold all others.
    loose_links: tuple[Link, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    # Local containers and local subflows, by the name that their call targets.
    containers: tuple["Job", ...] = ()
    category: str = ""
    description: str = ""
    annotations: tuple[str, ...] = ()
    # Advanced runtime options, such as `-nosortinsertion`.
    options: tuple[str, ...] = ()
    # Job-level settings worth showing, such as before and after routines.
    properties: tuple[Property, ...] = ()
    # Parameters used where the model may not show it (secrets, job control code, unread properties), and perhaps more.
    parameters_used_elsewhere: frozenset[str] = frozenset()
    # Parameters that are passwords by their type, name, prompt or use. A set's member is `Set.member`.
    password_parameters: frozenset[str] = frozenset()
    # Of what was hidden in the job's own properties and notes.
    seal: Seal = NO_SEAL
    # What the reader met and could not represent, in words for the user.
    notes: tuple[str, ...] = ()
    # The product's release, such as "11.7", or "Cloud Pak"; empty if the export does not say.
    release: str = ""
    file: str = ""
    line: int = 0
    # For a sequence, whose stages are in the order in which they run.
    sequence: SequenceOptions | None = None

    @cached_property
    def stage_named(self) -> dict[str, Stage]:
        return {stage.name: stage for stage in self.stages}

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """Every link once, in the order of the stages that they leave."""
        outputs = (link for stage in self.stages for link in stage.outputs)
        entries = (link for stage in self.stages for link in stage.inputs if not link.source)
        return (*entries, *outputs, *self.loose_links)

    def with_stages(self, named: dict[str, Stage]) -> "Job":
        """A copy with these stages, which takes over their index by name."""
        job = replace(self, stages=tuple(named.values()))
        vars(job)["stage_named"] = named
        return job

    def with_links(self, changed: Mapping[Link, Link]) -> "Job":
        """A copy in which each of these links is replaced, at both of its ends."""

        def swapped(links: tuple[Link, ...]) -> tuple[Link, ...]:
            return tuple(changed.get(link, link) for link in links)

        stages = tuple(
            replace(stage, inputs=swapped(stage.inputs), outputs=swapped(stage.outputs))
            if any(link in changed for link in (*stage.inputs, *stage.outputs))
            else stage
            for stage in self.stages
        )
        return replace(self, stages=stages, loose_links=swapped(self.loose_links))


def marks_clusters(stage: Stage) -> bool:
    """Whether a Sort stage makes clusterKeyChange, which marks the groups of its Don't Sort keys."""
    return any(each.name == "Create cluster key change column" and each.value == "True" for each in stage.properties)


def loose(links: Iterable[Link]) -> tuple[Link, ...]:
    return tuple(link for link in links if not (link.source or link.target))
