"""Gathers Cloud Pak assets, which refer to each other, and makes an export of those in each zip or folder."""

import re
from collections import ChainMap, defaultdict
from collections.abc import Mapping
from functools import partial
from pathlib import PureWindowsPath

from msgspec import Struct

from dstune_tui.model.config import NodeConfig, counted_config
from dstune_tui.model.export import Export, JobEntry
from dstune_tui.model.parameters import Parameter, ParameterSet
from dstune_tui.readers.files.recognise import NotAnInput, whole_text
from dstune_tui.readers.files.source import Source
from dstune_tui.readers.flows.fields import MAX_JSON, Fields, parse_json
from dstune_tui.readers.flows.graph import is_boundary
from dstune_tui.readers.flows.job import RELEASE, RelatedAssets, flow_in, load_flow, primary_pipeline
from dstune_tui.readers.flows.parameters import (
    JobSettings,
    applicable,
    plain_names,
    read_job_settings,
    read_parameter_set,
    read_parameters,
)
from dstune_tui.readers.sequences.pipeline_assets import PipelineAssets
from dstune_tui.readers.sequences.pipelines import is_pipeline
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex
from dstune_tui.support.text import counted, listed

MAX_PARTITIONS = 4096
_ID_LENGTH = 36
_SEARCHED_BYTES = 16 * 2**20
_CLUES = regex(r'"(?:primary_pipeline|pipelines|parameter_set|asset_ref_type|num_partitions|data_intg_(?:sub)?flow)"')
# Even a part of a file shows these; other products have pipelines too.
_OUR_DAMAGE = regex(
    r'"(?:primary_pipeline|parameter_set|datastage|data_intg_flow)"|pipeline-flow-v\d|"doc_type"\s*:\s*"(?:sub)?pipeline"'
)
_OUR_STAGES = regex(r"Px[A-Z]|CTransformerStage|\w+PX$")
_ASSET_FOLDERS = ("data_intg_flow", "data_intg_subflow", "parameter_set", "job", "environment", ".METADATA")
_NOT_AN_ASSET = "is JSON, but not a DataStage flow, subflow, parameter set, job or environment"


class _Flow(Struct, frozen=True):
    source: Source
    holder: str
    # Empty where the file's name has to serve.
    name: str
    is_subflow: bool
    pipeline_id: str
    # The (pipeline id, name) of each external subflow that it calls. The name may be missing.
    calls: tuple[tuple[str, str], ...]
    parameters: tuple[Parameter, ...]


class _CloudJob(Struct, frozen=True):
    name: str
    # The export that it belongs to; None when it was given by name, and so applies to any.
    home: PureWindowsPath | None
    settings: JobSettings


class FlowAssets:
    def __init__(self) -> None:
        self._flows: list[_Flow] = []
        self._sets: dict[str, list[ParameterSet]] = {}
        # A flow may carry a copy of a set that it uses, which serves only if the set itself is not given.
        self._copied_sets: dict[tuple[str, str], ParameterSet] = {}
        # By the flow's name, or failing that its asset id.
        self._jobs: dict[str, list[_CloudJob]] = defaultdict(list)
        self._names_by_id: dict[str, str] = {}
        self._pipelines = PipelineAssets()
        self._partitions: dict[int, str] = {}
        self._others: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))

    def add(self, source: Source, holder: str, *, named: bool) -> None:
        """Raises NotAnInput for JSON that is not one of these assets."""
        document = _document(source, named)
        flow, entity = flow_in(document), document.at("entity") or document
        metadata = document.at("metadata")
        if "pipelines" in flow and _is_datastage(flow, source.name):
            self._add_flow(flow, source, holder, metadata.text("name"))
        elif is_pipeline(flow):
            self._pipelines.add_pipeline(source, holder, metadata.text("name") or _file_name(source.name))
        elif found := entity.at("parameter_set"):
            named_set = Fields({"name": metadata.text("name") or _file_name(source.name)}) | found
            self._sets.setdefault(holder, []).append(read_parameter_set(named_set))
        elif (job := entity.at("job")) and job.text("asset_ref_type") in ("data_intg_flow", "orchestration_flow"):
            self._pipelines.add_job(metadata, job)
            self._add_job(job, metadata.text("name"), holder, None if named else export_home(source.name))
        elif "num_partitions" in (tools := (entity.at("environment") or entity).at("tools_specification")):
            if not 0 < tools.number("num_partitions") <= MAX_PARTITIONS:
                raise InputError(source.name, f"gives a partition count that is not from 1 to {MAX_PARTITIONS:,}")
            self._partitions.setdefault(tools.number("num_partitions"), source.name)
            self._others[holder]["environment"] += 1
        elif metadata.text("asset_type") in ("data_intg_flow", "data_intg_subflow") and not named:
            self._names_by_id[metadata.text("asset_id")] = metadata.text("name")
        else:
            raise NotAnInput(source.name, _NOT_AN_ASSET, 1)
        self._sets.setdefault(holder, [])

    def _add_flow(self, flow: Fields, source: Source, holder: str, name: str) -> None:
        primary = primary_pipeline(flow)
        is_subflow = (
            flow.text("doc_type") == "subpipeline"
            or PureWindowsPath(source.name).parent.name == "data_intg_subflow"
            or any(map(is_boundary, primary.each("nodes")))
        )
        references = (node.at("subflow_ref") for pipeline in flow.each("pipelines") for node in pipeline.each("nodes"))
        calls = tuple((call.text("pipeline_id_ref"), call.text("name")) for call in references if call)
        # A copied flow keeps the original's `name`; but a pipe has no other, and calls know a subflow by it.
        if is_subflow or re.match(r"/dev/|/proc/", source.name):
            name = name or flow.text("name")
        parameters = read_parameters(flow, JobSettings())
        self._flows.append(_Flow(source, holder, name, is_subflow, primary.text("id"), calls, parameters))
        for item in flow.at("app_data", "datastage").each("parameterSetListRuntime"):
            copy = read_parameter_set(item.at("parameter_set"))
            if copy.name:
                self._copied_sets.setdefault((holder, copy.name), copy)

    def _add_job(self, job: Fields, name: str, holder: str, home: PureWindowsPath | None) -> None:
        if job.text("asset_ref_type") == "orchestration_flow":
            self._others[holder]["pipeline job"] += 1
        else:
            self._others[holder]["job setting"] += 1
            self._jobs[job.text("flow_name", "asset_ref")].append(_CloudJob(name, home, read_job_settings(job)))

    def configs(self) -> list[NodeConfig]:
        counts = listed(map(str, self._partitions))
        assumption = f"the environments differ, with {counts} partitions" if len(self._partitions) > 1 else ""
        return [counted_config(count, file=file, assumption=assumption) for count, file in self._partitions.items()]

    def exports(self) -> dict[str, Export]:
        """By holder."""
        sets = {holder: list(found) for holder, found in self._sets.items()}
        named_sets = {found.name: found for held in reversed(sets.values()) for found in reversed(held)}
        for (holder, name), copy in self._copied_sets.items():
            if name not in named_sets:
                sets[holder].append(copy)
        own_sets = {
            holder: ChainMap({found.name: found for found in held}, named_sets) for holder, held in sets.items()
        }
        subflows = [flow for flow in self._flows if flow.is_subflow]
        by_id = {flow.pipeline_id: self._name(flow) for flow in reversed(subflows) if flow.pipeline_id}
        names = set(map(self._name, subflows))
        entries: dict[tuple[str, bool], list[JobEntry]] = defaultdict(list)
        for flow in self._flows:
            # Copies of a subflow share its id, so the name counts first.
            calls = {key: by_id[key] for key, name in flow.calls if key in by_id and name not in names}
            settings, notes = self._settings(flow, own_sets[flow.holder])
            load = partial(load_flow, flow.source, RelatedAssets(self._name(flow), settings, calls, notes))
            entry = JobEntry(self._name(flow), "parallel", "", flow.source.name, flow.source.size, load)
            entries[flow.holder, flow.is_subflow].append(entry)
        return {
            holder: Export(
                holder,
                RELEASE,
                tuple(sorted(entries[holder, False] + self._pipelines.entries(holder), key=lambda entry: entry.name)),
                tuple(entries[holder, True]),
                tuple(held),
                tuple(counted(count, noun) for noun, count in self._others[holder].items()),
            )
            for holder, held in sets.items()
        }

    def _name(self, flow: _Flow) -> str:
        return self._names_by_id.get(_asset_id(flow)) or flow.name or _file_name(flow.source.name)

    def _settings(self, flow: _Flow, sets: Mapping[str, ParameterSet]) -> tuple[JobSettings, tuple[str, ...]]:
        """Those of the flow's job, if its jobs agree."""
        known = [*self._jobs.get(self._name(flow), ()), *self._jobs.get(_asset_id(flow), ())]
        jobs = [job for job in known if job.home in (None, export_home(flow.source.name)) and not flow.is_subflow]
        if len({job.settings for job in jobs}) > 1:
            names = listed(job.name for job in jobs)
            return JobSettings(), (f"The flow's jobs ({names}) set different values, so its own defaults are used.",)
        plain = plain_names(flow.parameters)
        for used in flow.parameters:
            if used.type == "set" and used.name in sets:
                plain |= plain_names(sets[used.name].parameters, f"{used.name}.")
        return applicable(jobs[0].settings, plain) if jobs else JobSettings(), ()


def _document(source: Source, named: bool) -> Fields:
    promised = PureWindowsPath(source.name).parent.name in _ASSET_FOLDERS
    try:
        text = whole_text(source, MAX_JSON)
        may_be_ours = named or promised or _CLUES.search(text) or _OUR_DAMAGE.search(text)
        return parse_json(text, source.name) if may_be_ours else Fields()
    except InputError as error:
        if _OUR_DAMAGE.search(source.read(0, _SEARCHED_BYTES).replace(b"\0", b"").decode("latin-1")):
            raise
        raise NotAnInput(error.file, error.cause, error.line) from None


def _is_datastage(flow: Fields, file: str) -> bool:
    """Pipelines, which run jobs in turn, and other products' flows share the schema."""
    if PureWindowsPath(file).parent.name in ("data_intg_flow", "data_intg_subflow") or "datastage" in flow.at(
        "app_data"
    ):
        return "pipeline_data" not in flow.at("app_data")
    pipelines = flow.each("pipelines")
    ops = (node.text("op") for pipeline in pipelines for node in pipeline.each("nodes"))
    return (
        "external_paramsets" in flow
        or any(pipeline.text("runtime_ref") == "pxOsh" for pipeline in pipelines)
        or any(map(_OUR_STAGES.match, ops))
    )


def _asset_id(flow: _Flow) -> str:
    """In a platform export, a flow's file name ends with it."""
    return flow.source.name[-_ID_LENGTH:]


def _file_name(file: str) -> str:
    return re.sub(r"(?i)(?:\.json|\.txt)?(?:\.gz)?$", "", re.split(r"[/\\]", file)[-1], count=1) or file


def export_home(file: str) -> PureWindowsPath:
    """The top of the export that holds the file. This kind of path takes either slash."""
    folder = PureWindowsPath(file).parent
    return folder.parent if folder.name in _ASSET_FOLDERS else folder
