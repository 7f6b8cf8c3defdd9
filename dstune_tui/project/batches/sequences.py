"""The parameter values with which sequences run their jobs."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from dstune_tui.batch.activities import role_of
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.parameters import INDIRECT_VALUES, Parameter, ParameterSet, default_values, is_unresolved
from dstune_tui.model.stage_settings import Call
from dstune_tui.project.dependencies.column_use import commands_of
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import HIDDEN

# A job that is run in more ways than this is taken to have no known value for any parameter.
MAX_INVOCATIONS = 64
_MAX_VALUE_LENGTH = 2000
_TERM = regex(r"""\s*+(?:"([^"]*)"|'([^']*)'|(-?\d++(?:\.\d+)?)|#?(\$?[A-Za-z_][\w.$]*+)#?)\s*+(?::(?!\Z)|\Z)""")


class SequenceSummary(Struct, frozen=True):
    name: str
    # Of its own parameters, where known.
    values: Mapping[str, str]
    # Its own copy of each parameter set that it has.
    sets: Mapping[str, ParameterSet]
    # `Activity.variable` and its expression, in the order in which they are set.
    variables: tuple[tuple[str, str], ...]
    calls: tuple[Call, ...]
    commands: tuple[str, ...] = ()


class Invocation(Struct, frozen=True):
    # The outermost sequence.
    root: str
    # A part of a value that is not known stands as `#name#`, under the name that it has in the sequence.
    values: Mapping[str, str]


def summarise_sequence(sequence: Prediction) -> SequenceSummary:
    job = sequence.job
    variables = [
        (f"{stage.name}.{item.name}", item.value)
        for stage in sequence.graph.order
        if role_of(stage) == "variables"
        for item in stage.properties
    ]
    sets = {p.name: p.default for p in job.parameters if p.type == "set"}
    values = {name: value_file for name, value_file in sets.items() if value_file} | dict(sequence.values.values)
    calls = [stage.settings for stage in job.stages if stage.kind == "activity" and isinstance(stage.settings, Call)]
    own = {name: each for name, each in sequence.scenario.project.parameter_sets.items() if name in sets}
    return SequenceSummary(job.name, values, own, tuple(variables), tuple(calls), commands_of(job))


def invocations_of_jobs(sequences: Sequence[SequenceSummary]) -> dict[str, list[Invocation]]:
    """By the name of the job or sequence that is run, each different set of values once."""
    named: dict[str, list[SequenceSummary]] = {}
    for sequence in sequences:
        named.setdefault(sequence.name, []).append(sequence)
    called = {call.target for sequence in sequences for call in sequence.calls}
    pending = deque((each, Invocation(each.name, {})) for each in sequences if each.name not in called)
    found: dict[str, list[Invocation]] = {}
    while pending:
        sequence, outer = pending.popleft()
        known = values_within(sequence, outer.values)
        for call in sequence.calls:
            values = values_passed(call, known)
            seen = found.setdefault(call.target, [])
            if len(seen) == MAX_INVOCATIONS:
                values = {name: f"#{name}#" for name in values}
            if len(seen) <= MAX_INVOCATIONS and all(values != each.values for each in seen):
                seen.append(Invocation(outer.root, values))
                pending.extend((inner, seen[-1]) for inner in named.get(call.target, ()))
    return found


def common_arguments(invocations: Iterable[Invocation]) -> dict[str, str]:
    """What holds for every run. A value that is unknown or varies hides the job's default, which no such run uses."""
    passed = [each.values for each in invocations]
    arguments = {}
    for name in dict.fromkeys(name for values in passed for name in values):
        value, *others = {values.get(name, f"#{name}#") for values in passed}
        if not others and not is_unresolved(value):
            arguments[name] = value
        elif not name.startswith("$"):
            # Any text at all would turn an environment variable's flag on.
            arguments[name] = f"#{name}#"
    return arguments


def values_passed(call: Call, known: Mapping[str, str]) -> dict[str, str]:
    return {name: _evaluate(text, known) or f"#{name}#" for name, text in call.arguments if text not in ("", HIDDEN)}


def values_within(sequence: SequenceSummary, passed: Mapping[str, str]) -> dict[str, str]:
    chosen = [Parameter(name, "set", passed[name]) for name in sequence.sets if name in passed]
    given = {**default_values(chosen, sequence.sets), **passed}
    known = {**sequence.values, **{name: value for name, value in given.items() if value not in INDIRECT_VALUES}}
    for name, expression in sequence.variables:
        if expression != HIDDEN and (value := _evaluate(expression, known)):
            known[name] = value
    return known


def _evaluate(expression: str, known: Mapping[str, str]) -> str:
    """Literals and names, joined by `:`. Empty for anything else, such as the call of a routine."""
    value, place = "", 0
    while place < len(expression):
        if not (term := _TERM.match(expression, place)) or len(value) > _MAX_VALUE_LENGTH:
            return ""
        value += known.get(term[4], f"#{term[4]}#") if term[4] else term[1] or term[2] or term[3] or ""
        place = term.end()
    return value
