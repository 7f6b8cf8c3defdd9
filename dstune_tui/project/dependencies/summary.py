"""What a job reads and writes, and how the rows that it stores are partitioned and sorted."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from dstune_tui.advice.common.stored_work import StoredWork, replaces_rows
from dstune_tui.engine.database_work import BEFORE_SQL, WRITE_SQL, StageScript, stage_scripts
from dstune_tui.engine.flow.layout import KEYED_METHODS
from dstune_tui.engine.prediction import Prediction
from dstune_tui.engine.scenario import Scenario
from dstune_tui.model.access import Access, FileAccess, TableAccess
from dstune_tui.model.job import AUTO, Link, Partitioning, Stage, StageKind
from dstune_tui.model.parameters import ParameterValues, default_values
from dstune_tui.model.project import EarlierWork, End, ReadKind, StoredDataSet
from dstune_tui.project.batches.sequences import Invocation
from dstune_tui.project.dependencies.addresses import Address, StoreKind, file_address, table_address
from dstune_tui.project.dependencies.column_use import ColumnUse, column_use, commands_of
from dstune_tui.project.dependencies.ties import Ties, ties_of
from dstune_tui.project.dependencies.unseen import unseen_access, unseen_sql
from dstune_tui.sql.statement import read_statement
from dstune_tui.support.regex import regex

_FILE_KINDS: dict[StageKind, StoreKind] = {
    "data_set": "data set",
    "file_set": "file set",
    "lookup_file_set": "file set",
}
TAKES_EVERY_ROW = ("whole", "reference")
_STOCK_CONFIG = regex(r"(.*[\\/])?default\.apt")


# The job's parameter values in one way in which it is run, and the scope of its unknown names.
_Run = tuple[ParameterValues, str]
# For each address: its name in the design, and the runs that it holds for.
_Found = dict[Address, tuple[str, tuple[int, ...]]]


class Read(Struct, frozen=True):
    end: End
    address: Address
    # The path or the table as the design has it.
    name: str
    # Which of the job's invocations read this address, by their places in the list. Empty if all do.
    runs: tuple[int, ...]
    kind: ReadKind = "part"
    columns: int = 0
    # The address holds wildcards.
    is_pattern: bool = False
    # For a data set: its path as the engine model asks for it.
    path: str = ""
    # "Before SQL", "After SQL" or "SQL" if a statement there reads it, and not the link.
    setting: str = ""
    # For a file: which of its columns are used. None if any may be.
    use: ColumnUse | None = None


class Write(Struct, frozen=True):
    end: End
    address: Address
    # As in `Read`.
    name: str
    runs: tuple[int, ...]
    # It overwrites, truncates, drops or deletes what was there.
    replaces: bool
    # This link writes nothing else, however the job is run.
    is_sole: bool = False
    # Both are known only if the write replaces all that was there.
    stored: StoredDataSet | None = None
    earlier_work: tuple[EarlierWork, ...] = ()
    # "Before SQL" or "After SQL" if a statement there changes it, and not the link.
    setting: str = ""
    # False if that statement only empties, drops or alters the table.
    fills: bool = True
    # For a file: the columns that the link declares.
    columns: tuple[str, ...] = ()


class JobSummary(Struct, frozen=True):
    name: str
    # Empty for the project's own.
    config_file: str
    reads: tuple[Read, ...]
    writes: tuple[Write, ...]
    # Why the job may touch more than these: "the After SQL of db calls LOAD_SALES".
    unseen: tuple[str, ...] = ()
    # Some of those reasons are in the database: a procedure, or SQL that is not followed.
    has_unseen_sql: bool = False
    # Commands and settings that may name a file beside those that it reads and writes.
    commands: tuple[str, ...] = ()
    ties: Ties = Ties()
    # The parameters to which a log gives another value than the design does, as `#name#` in lower case.
    logged: tuple[str, ...] = ()

    @property
    def accesses(self) -> tuple[Read | Write, ...]:
        return *self.reads, *self.writes

    @property
    def addresses(self) -> list[Address]:
        return [each.address for each in self.accesses]

    @property
    def logged_addresses(self) -> list[Address]:
        return [each for name in self.logged for each in self.addresses if name in each.designed.lower()]


def summarise(prediction: Prediction, invocations: Sequence[Invocation]) -> JobSummary:
    runs = _runs(prediction, invocations)
    scripts = list(stage_scripts(prediction.job, prediction.values))
    reads: list[Read] = []
    written: dict[Link, _Found] = {}
    for stage in prediction.job.stages:
        for link in stage.outputs:
            if link.read:
                reads += _reads(prediction, stage, link, link.read, runs)
        for link in stage.inputs:
            if link.write:
                written[link] = _addresses(stage, link.write, _written_names(link, link.write, scripts), runs)
    writes = list(_writes(prediction, written))
    for each in scripts:
        reads += _script_reads(each, runs)
        writes += _script_writes(each, runs, written.get(each.link, {}))
    config_file = prediction.variables.text("APT_CONFIG_FILE") or ""
    return JobSummary(
        prediction.job.name,
        "" if _STOCK_CONFIG.fullmatch(config_file) else config_file,
        tuple(reads),
        tuple(writes),
        tuple(unseen_access(prediction.job, scripts)),
        any(unseen_sql(prediction.job, scripts)),
        commands_of(prediction.job),
        ties_of(prediction.job, scripts, prediction.values),
        _logged(prediction.scenario, invocations),
    )


def _logged(scenario: Scenario, invocations: Sequence[Invocation]) -> tuple[str, ...]:
    if not scenario.run:
        return ()
    defaults = default_values(scenario.job.parameters, scenario.project.parameter_sets)
    designs = [{**defaults, **each.values} for each in invocations] or [defaults]
    given = scenario.run.parameters.items()
    return tuple(f"#{name.lower()}#" for name, value in given if all(each.get(name) != value for each in designs))


def _runs(prediction: Prediction, invocations: Sequence[Invocation]) -> list[_Run]:
    values = prediction.values.values
    return [
        (ParameterValues({**values, **{n: v for n, v in each.values.items() if values.get(n) == f"#{n}#"}}), each.root)
        for each in invocations
    ] or [(prediction.values, prediction.job.name)]


def _addresses(stage: Stage, access: Access, names: Sequence[str], runs: list[_Run]) -> _Found:
    found: dict[Address, tuple[str, set[int]]] = {}
    for name in names:
        for place, run in enumerate(runs):
            if isinstance(access, TableAccess):
                address = table_address(access.database, name, *run)
            else:
                address = file_address(_FILE_KINDS.get(stage.kind, "file"), name, *run)
            if address.name not in ("", "/dev/null", "NUL"):
                found.setdefault(address, (name, set()))[1].add(place)
    return {
        address: (name, () if len(places) == len(runs) else tuple(sorted(places)))
        for address, (name, places) in found.items()
    }


def _reads(prediction: Prediction, stage: Stage, link: Link, access: Access, runs: list[_Run]) -> Iterator[Read]:
    if isinstance(access, FileAccess):
        names, is_pattern, whole = access.paths, access.pattern, not (access.pattern or access.filter_command)
    elif access.select:
        statement = read_statement(access.select)
        names, is_pattern, whole = statement.tables, False, statement.reads_whole_table and not access.sparse
    else:
        has_where = any(item.name.lower() == "where clause" for item in (*stage.properties, *link.source_properties))
        names, is_pattern, whole = (access.table,), False, not (access.sparse or has_where)
    addresses = _addresses(stage, access, names, runs)
    kind: ReadKind = "other" if not prediction.is_parallel else "part"
    if prediction.is_parallel and whole and len(addresses) == 1 and not access.row_limit:
        kind = "reference" if link.kind == "reference" else "whole"
    path = prediction.values.resolve(names[0]) if stage.kind == "data_set" and kind in TAKES_EVERY_ROW else ""
    use = column_use(prediction, stage, link) if addresses else None
    for address, found in addresses.items():
        yield Read((stage.name, link.name), address, *found, kind, len(link.columns), is_pattern, path, use=use)


def _writes(prediction: Prediction, written: dict[Link, _Found]) -> Iterator[Write]:
    replacing = [link for link in written if replaces_rows(link, prediction.values)]
    sole = [link for link in replacing if len(written[link]) == 1]
    earlier_work = StoredWork(prediction).on(sole) if sole and prediction.is_parallel else {}
    for link, addresses in written.items():
        for address, found in addresses.items():
            stored = _stored(prediction, link, address) if link in earlier_work else None
            end, is_sole = (link.target, link.name), len(addresses) == 1
            work = earlier_work.get(link, ())
            yield Write(end, address, *found, link in replacing, is_sole, stored, work, columns=_plain_columns(link))


def _plain_columns(link: Link) -> tuple[str, ...]:
    """Empty unless they go into a file as they are."""
    access = link.write
    is_plain = isinstance(access, FileAccess) and not (access.filter_command or access.schema_file)
    return tuple(column.name for column in link.columns) if is_plain else ()


def _script_reads(each: StageScript, runs: list[_Run]) -> Iterator[Read]:
    for address, found in _addresses(each.stage, each.access, each.script.reads, runs).items():
        yield Read((each.stage.name, each.link.name), address, *found, setting=each.setting)


def _script_writes(each: StageScript, runs: list[_Run], own: _Found) -> Iterator[Write]:
    """Before SQL that prepares the link's own table is part of that write."""
    if each.setting == WRITE_SQL:
        return
    end, script = (each.stage.name, each.link.name), each.script
    for address, (name, places) in _addresses(each.stage, each.access, script.writes, runs).items():
        fills = name in script.fills
        if each.setting != BEFORE_SQL or address not in own or fills:
            yield Write(end, address, name, places, name in script.clears, setting=each.setting, fills=fills)


def _written_names(link: Link, access: Access, scripts: list[StageScript]) -> Sequence[str]:
    if isinstance(access, FileAccess):
        return access.paths
    statements = [each.script for each in scripts if each.link is link and each.setting == WRITE_SQL]
    return [table for script in statements for table in script.writes] or (access.table,)


def _stored(prediction: Prediction, link: Link, address: Address) -> StoredDataSet | None:
    if address.kind != "data set":
        return None
    layout = prediction.flow.links[link].received
    actual = layout.partitioning
    if not actual.is_parallel or actual.method == "entire":
        return None
    partitioning = AUTO
    if actual.method in KEYED_METHODS and not actual.dropped and (actual.certain or actual.stored_by):
        partitioning = Partitioning(actual.method, actual.keys)
    if partitioning is AUTO and not layout.order.keys:
        return None
    return StoredDataSet(prediction.job.name, actual.partitions, partitioning, layout.order.keys)
