"""Cloud Pak's runs as JSON: when each ran, and its stage metrics as a log would give them."""

from collections import Counter
from collections.abc import Iterator

from dstune_tui.model.config import counted_config
from dstune_tui.model.history import JobRun, moment_at
from dstune_tui.model.run import Direction, LinkCount, Port, Run, Timing
from dstune_tui.readers.files.recognise import whole_text
from dstune_tui.readers.files.source import Source
from dstune_tui.readers.flows.fields import MAX_JSON, Fields, parse_json
from dstune_tui.readers.flows.recognise import json_start
from dstune_tui.readers.history.cells import ending_of, readings
from dstune_tui.readers.sequences.pipelines import flow_of_job
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex

_INSERTED_SORT = "InsertedTsort:"
_PARTITIONS = regex(r"NUM_PARTITIONS=([1-9]\d{0,2})")
_SECONDS = regex(r"\d{1,9}(?:\.\d+)?")


def read_cloud_runs(source: Source) -> tuple[list[JobRun], list[Run]]:
    """Oldest first: each run that has a time, and each that has metrics."""
    text = whole_text(source, MAX_JSON)
    start = json_start(text) or 0
    is_list = text.startswith("[", start)
    document = parse_json(f'{text[:start]}{{"results": {text[start:]}}}' if is_list else text, source.name)
    items = [each for each in document.each("results") or [document] if each.at("entity", "job_run").text("job_name")]
    if not items:
        raise InputError(source.name, "looks like Cloud Pak's job runs, but holds no entity.job_run with a job_name", 1)
    timed, measured = [], []
    for item in items:
        fields = item.at("entity", "job_run")
        if run := _timed(fields, item.at("metadata"), source.name):
            timed.append(run)
            # In the older shape, the metrics are directly under the run.
            metrics = fields.at("configuration", "metrics") or fields
            if metrics.each("stage_metrics") or metrics.each("link_metrics"):
                measured.append(_measured(run, fields, metrics))
    return sorted(timed, key=lambda run: run.start), sorted(measured, key=lambda run: str(run.started))


def _timed(fields: Fields, metadata: Fields, file: str) -> JobRun | None:
    """None for a run that never started, or has not ended."""
    start = readings(fields.text("execution_start") or metadata.text("created_at"))[0]
    end, seconds = readings(fields.text("execution_end"))[0], _seconds(fields.text("duration"))
    if seconds is None and start and end and end >= start:
        seconds = end - start
    if start is None or seconds is None or (ending := ending_of(fields.text("state"))) == "unfinished":
        return None
    ids = [each.text("value") for each in fields.each("job_parameters") if each.text("name") == "DSJobInvocationId"]
    return JobRun(flow_of_job(fields.text("job_name")), round(start), seconds, ending, next(iter(ids), ""), file)


def _seconds(text: str) -> float | None:
    return float(text) if _SECONDS.fullmatch(text) else None


def _measured(run: JobRun, fields: Fields, metrics: Fields) -> Run:
    stages = {each.text("stage_name"): each for each in metrics.each("stage_metrics")}
    links = metrics.each("link_metrics")
    # An inserted sort is listed as a stage in the middle of a link.
    sorted_for = {k.text("source"): k.text("dest") for k in links if k.text("source").startswith(_INSERTED_SORT)}
    ends = list(_link_ends(links, stages, sorted_for))
    timings = [
        Timing(f"inserted tsort operator in {sorted_for[name]}" if name in sorted_for else name, 0, cpu)
        for name, stage in stages.items()
        if (cpu := _seconds(stage.text("stage_seconds_cpu"))) is not None
    ]
    sorted_links = {(sorted_for[k.text("dest")], k.text("link_name")) for k in links if k.text("dest") in sorted_for}
    variables = fields.at("configuration").texts("env_variables")
    nodes = next(filter(None, map(_PARTITIONS.fullmatch, variables)), None)
    return Run(
        run.file,
        run.job,
        run.invocation,
        line=1,
        started=moment_at(run.start),
        status="aborted" if run.ending == "failed" else "finished",
        release="Cloud Pak",
        elapsed=run.seconds,
        config=counted_config(int(nodes[1]), file=run.file) if nodes else None,
        link_counts=tuple(count for _, counts in ends for count in counts),
        ports=tuple(port for port, _ in ends),
        timings=tuple(timings),
        notes=("Cloud Pak gives each stage's CPU seconds as one total, over all its partitions.",) if timings else (),
        logged=False,
        # The older shape names no link's target, so it cannot show that there were none.
        inserted_sorts=tuple(
            port for port, _ in ends if port.direction == "in" and (port.stage, port.link) in sorted_links
        )
        if any(link.text("dest") for link in links)
        else None,
    )


def _link_ends(
    links: list[Fields], stages: dict[str, Fields], sorted_for: dict[str, str]
) -> Iterator[tuple[Port, list[LinkCount]]]:
    """Rows by partition are given for a whole stage, so they are a link's only where it is the only one on its side."""
    sides: tuple[tuple[Direction, str, str], ...] = (("out", "source", "rows_written"), ("in", "dest", "rows_read"))
    for direction, key, rows in sides:
        sharing = Counter(link.text(key) for link in links)
        numbers: Counter[str] = Counter()
        for link in links:
            listed, name, total = link.text(key), link.text("link_name"), link.number(rows)
            if not (listed and name) or link.text("source") in sorted_for:
                continue
            stage = sorted_for.get(listed, listed)
            parts = sorted(stages.get(listed, Fields()).each("instances"), key=lambda each: each.number("instance_id"))
            counts = [LinkCount(stage, name, partition, each.number(rows)) for partition, each in enumerate(parts)]
            if not counts or sharing[listed] > 1 or sum(count.rows for count in counts) != total:
                counts = [LinkCount(stage, name, None, total)]
            yield Port(stage, direction, numbers[stage], name, link.text("source")), counts
            numbers[stage] += 1
