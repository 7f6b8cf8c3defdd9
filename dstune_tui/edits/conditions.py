"""What an edit of each kind needs to be true, besides what `same_rows` proves of partitioning and order."""

import re
from collections.abc import Iterator

from msgspec import Struct

from dstune_tui.edits.columns import column_path, lineage_of
from dstune_tui.edits.filters import Move, plan_move, routines_in
from dstune_tui.edits.places import find_link
from dstune_tui.edits.same_rows import layout_condition
from dstune_tui.edits.setting_conditions import of_sizes, of_sorting_less
from dstune_tui.edits.trial import Trial
from dstune_tui.engine.columns.lineage import Lineage, carries_undeclared
from dstune_tui.engine.columns.nulls import may_be_null
from dstune_tui.engine.containers import shared_container_of
from dstune_tui.engine.expressions.functions import NULL_HANDLERS, NULL_TESTS, SIMPLE_TEXT, is_pure
from dstune_tui.engine.expressions.parsing import calls_in, expressions_of, tokens_of
from dstune_tui.engine.prediction import Prediction
from dstune_tui.engine.score.rows import Amount
from dstune_tui.engine.score.sizing import MB
from dstune_tui.model import edits
from dstune_tui.model.columns import Column
from dstune_tui.model.edits import Edit
from dstune_tui.model.facts import Ask, link_subject
from dstune_tui.model.job import Job, Link, Stage
from dstune_tui.model.stage_settings import TransformerSettings
from dstune_tui.support.regex import regex
from dstune_tui.support.text import byte_size, listed

# Any host has room for this much more.
_LITTLE_MEMORY = 256 * MB
# A Filter's "Nulls value", which a new Filter does not have.
_NULLS_LAST = regex("last|greater", re.IGNORECASE)
# The rest of a host's memory is for the processes themselves, the file cache and other jobs.
HOST_SHARE = 0.5


class Condition(Struct, frozen=True):
    # It follows "make sure that".
    clause: str
    # The fact that would settle it, if dstune can take one.
    ask: Ask | None = None


def conditions_of(trial: Trial, *, layout: bool = True) -> Iterator[Condition]:
    """None at all for edits that give the same rows. Without `layout`, rows may meet and arrive differently."""
    for job, edit in zip(trial.jobs, trial.edited.edits, strict=True):
        yield from map(Condition, _of_edit(trial.before, job, edit))
    if layout and (clause := layout_condition(trial)):
        yield Condition(clause)
    yield from _of_memory(trial)
    design = trial.before.scenario.job
    for container in sorted({shared_container_of(design, name) for name in trial.edited.changed} - {""}):
        yield Condition(f"the edit suits every other job that uses the shared container {container}")


def _of_edit(before: Prediction, job: Job, edit: Edit) -> Iterator[str]:
    if isinstance(edit, edits.DeclareVariable):
        facts = before.knowledge.variables.facts(edit.name)
        if edit.default != "$PROJDEF" and facts.risk not in ("none", "speed"):
            yield f"the job still runs, and gives the same results, with {edit.name} at {edit.default}"
        return
    stage, lineage = job.stage_named[edit.stage], before.lineage if job is before.job else lineage_of(job)
    match edit:
        case edits.JoinToLookup() | edits.LookupToJoin():
            yield from _of_matching(before, job, lineage, stage, edit)
        case edits.DropColumns():
            yield from _of_dropping(before, job, lineage, edit)
        case edits.MoveFilter(into_sql=True):
            yield "the database compares text, blanks and nulls in that test as the job does"
        case edits.MoveFilter():
            yield from _of_moving(job, lineage, plan_move(job, lineage, edit))
        case edits.RemoveSort() | edits.MarkPresorted() | edits.RemoveLinkSort():
            yield from of_sorting_less(job, stage, edit)
        case edits.SetSize():
            yield from of_sizes(stage, edit)
        case edits.SetPartitionedReads(on=True):
            yield "the method and column that you choose give each row to one partition, and the query allows that"
        case edits.SetPartitionedReads():
            yield f"the query of {stage.name} returns every row when it runs once"
        case edits.SetReaders(count=count) if count > 1:
            yield f"the format of the file lets {stage.name} divide it, and no field holds a record delimiter"
        case edits.SetExecutionMode() if not (stage.inputs and stage.outputs) or stage.kind == "database":
            yield f"{stage.name} handles each row once when it is {edit.mode}"


def _of_moving(job: Job, lineage: Lineage, move: Move) -> Iterator[str]:
    risky = {name for test in move.tests for name in test.functions} - SIMPLE_TEXT - NULL_TESTS - NULL_HANDLERS
    if risky and len(move.path) > 1:
        yield f"the test cannot fail on a row of {move.link.name} that today never reaches {move.stage.name}"
    if move.stage.kind == "filter" and any(
        p.name.startswith("Nulls") and _NULLS_LAST.search(p.value) for p in move.stage.properties
    ):
        nullable = [name for name in move.names.values() if may_be_null(job, lineage, move.link, name)]
        if nullable:
            yield f"{listed(nullable)} is never null, as {move.stage.name} takes a null as greater than any value"
    for link in move.path[1:]:
        stage = job.stage_named[link.source]
        if twice := _hidden_by_an_earlier_input(lineage, stage, move):
            yield f"{stage.name} takes {listed(twice)} from the input that it maps, though an earlier one has it too"
        if link.row_limit:
            yield f"{stage.name} need not count the discarded rows towards Abort After Rows on {link.name}"
    for link in move.path:
        stage = job.stage_named[link.target]
        if not isinstance(own := stage.settings, TransformerSettings):
            continue
        # The stage that makes the test works out only its variables for a row that fails.
        variables = [each.column.derivation for each in (*own.variables, *own.loop_variables)]
        if routines := routines_in(variables if stage is move.stage else expressions_of(stage)):
            yield f"{stage.name} need not call {listed(routines)} for the rows that are discarded"


def _hidden_by_an_earlier_input(lineage: Lineage, stage: Stage, move: Move) -> list[str]:
    found = _taken_from_a_later_input(lineage, stage) if stage.kind == "join" else ()
    return [name for earlier, name in found if earlier not in move.path and name in move.names.values()]


def _taken_from_a_later_input(lineage: Lineage, stage: Stage) -> Iterator[tuple[Link, str]]:
    """Columns that an output maps from one input, and the earlier input that has one of the same name.

    A Join or a Merge keeps the earlier input's column, whatever the mapping says.
    """
    keys = {key.name for key in stage.keys}
    made = (how for output in stage.outputs for how in lineage.derivations(output).values())
    for link, name in dict.fromkeys(place for how in made for place in how.inputs):
        for earlier in stage.inputs[: stage.inputs.index(link)] if name not in keys else ():
            if name in lineage.columns(earlier):
                yield earlier, name


def _of_matching(before: Prediction, job: Job, lineage: Lineage, stage: Stage, edit: Edit) -> Iterator[str]:
    reference = find_link(job, stage.name, edit.link) if edit.link else stage.inputs[1]
    stream = next(link for link in stage.inputs if link is not reference)
    names = [key.name for key in stage.keys] or [column.name for column in reference.columns if column.key]
    pairs = {name: (lineage.columns(stream).get(name), lineage.columns(reference)[name]) for name in names}
    if nullable := [name for name in names if may_be_null(job, lineage, stream, name)]:
        yield f"{listed(nullable)} on {stream.name} is never null: a Join and a Lookup treat a null key differently"
    if unlike := [name for name, (one, other) in pairs.items() if not _holds(other, one)]:
        yield f"{listed(unlike)} has the same type on {stream.name} and {reference.name}"
    if any_case := [key.name for key in stage.keys if key.ignore_case]:
        yield f"the Lookup is set to match {listed(any_case)} in any case"
    if reference is stage.inputs[0] and any(map(carries_undeclared, stage.outputs)):
        yield f"{stream.name} and {reference.name} propagate no column of the same name, apart from the keys"
    if twice := [name for _, name in _taken_from_a_later_input(lineage, stage) if name not in names]:
        yield f"{listed(twice)} may come from another input: where both have a column, a Join keeps its left one"
    if rules := reference.lookup:
        if not rules.multiple_rows and not before.contents.received(reference).is_unique_on(names):
            yield f"no key repeats on {reference.name}: a Join gives a row for each match"
        if rules.on_failure == "fail":
            yield f"a row with no match may be dropped, where today {stage.name} aborts the job"


def _holds(column: Column, value: Column | None) -> bool:
    """Whether a value keeps its identity when it is converted to the column's type."""
    if value and (column.type, value.type, column.extended) == ("VarChar", "VarChar", value.extended):
        return not column.length or 0 < value.length <= column.length
    return value is not None and (column.type_text, column.extended) == (value.type_text, value.extended)


def _of_dropping(before: Prediction, job: Job, lineage: Lineage, edit: edits.DropColumns) -> Iterator[str]:
    start = find_link(job, edit.stage, edit.link)
    if start.propagates and _uses_undeclared(before, job, lineage, start):
        yield f"no later stage needs a column that {start.name} only propagates"
    for link, dropped in column_path(job, lineage, start, edit.columns).items():
        settings, target = job.stage_named[link.source].settings, job.stage_named[link.target]
        for other in target.inputs if target.kind == "funnel" else ():
            if carries_undeclared(other) and not dropped <= lineage.columns(other).keys():
                yield f"{other.name} does not propagate those columns: the inputs of {target.name} must match"
        hiding = _taken_from_a_later_input(lineage, target) if target.kind in ("join", "merge") else ()
        if twice := [name for earlier, name in hiding if earlier is link and name in dropped]:
            yield f"{listed(twice)} may come from another input: today {target.name} keeps that of {link.name}"
        if not isinstance(settings, TransformerSettings):
            continue
        for column in (column for column in link.columns if column.name in dropped):
            made, tokens = lineage.derivation(link, column.name), tokens_of(column.derivation)
            calls = {tokens[at].lower() for at, _ in calls_in(tokens)}
            if not all(is_pure(name) or name.startswith("current") for name in calls):
                yield f"the derivation of {column.name} on {link.name} does nothing but give a value"
                return
            takes_nulls = column.nullable and (made.kind == "copy" or settings.legacy_null_handling is False)
            is_guarded = len(made.inputs) == 1 and not calls.isdisjoint(NULL_HANDLERS | NULL_TESTS)
            if not (takes_nulls or is_guarded) and any(may_be_null(job, lineage, *place) for place in made.inputs):
                yield f"{link.source} drops no row today for a null in the derivation of {column.name}"
                return


def _uses_undeclared(before: Prediction, job: Job, lineage: Lineage, link: Link) -> bool:
    stage, declared = job.stage_named[link.target], lineage.columns(link)
    if job is not before.job or not stage.outputs or any(map(carries_undeclared, stage.outputs)):
        return True
    made = [how for output in stage.outputs for how in lineage.derivations(output).values()]
    used = {name for how in made for source, name in how.inputs if source is link} | before.usage.used_here(link)
    return not used <= declared.keys()


def _of_memory(trial: Trial) -> Iterator[Condition]:
    before, more = trial.before, trial.saving.more.get("memory")
    # An edit that does nothing but take memory always waits for the host's size.
    free = 0 if any(isinstance(edit, edits.SetSortMemory) for edit in trial.edited.edits) else _LITTLE_MEMORY
    if more is None or more.counted.exceeds(free) is False:
        return
    extra, memory = more.counted, before.facts.about_site("memory")
    if extra.high is None:
        yield _unbounded_memory(trial)
        return
    hosts = before.sizing.memory_by_host
    each = Amount(extra.low // len(hosts), extra.high // len(hosts))
    taken = max(amount.high or amount.low for amount in hosts.values())
    if memory is None or taken + (each.high or 0) > memory * HOST_SHARE:
        yield Condition(f"each host can spare {each.text(byte_size)} more memory", None if memory else Ask("memory"))


def _unbounded_memory(trial: Trial) -> Condition:
    for edit in trial.edited.edits:
        if isinstance(edit, edits.JoinToLookup):
            link = trial.edited.origin(find_link(trial.job, edit.stage, edit.link))
            return Condition(f"{edit.link} fits in memory", Ask("rows", link_subject(link)))
        if isinstance(edit, edits.SetAggregatorMethod):
            link = trial.before.job.stage_named[edit.stage].inputs[0]
            return Condition(f"the groups of {edit.stage} fit in memory", Ask("distinct_keys", link_subject(link)))
    return Condition("each host has the memory for it")
