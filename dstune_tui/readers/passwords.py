"""Secrets that can be recognised only from another job's design.

A member of a parameter set, a call's argument or a value in a log is a secret if the job that receives it takes it for
a password. Finding that out means reading that job, so it is done only where such a value is about to be shown.
"""

from collections.abc import Container, Iterable
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from dstune_tui.model.export import JobEntry
from dstune_tui.model.inputs import Inputs
from dstune_tui.model.job import Job, Stage
from dstune_tui.model.parameters import ParameterSet, hidden_parameter
from dstune_tui.model.run import Run
from dstune_tui.model.stage_settings import Call
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import HIDDEN, SHORTEST_SECRET, Redactor, is_secret_prompt, replace_secrets

_MAX_CALL_DEPTH = 40
_NO_VALUE = regex(r"""["']*|#?[A-Za-z_$][\w.$]*#?""")


class PasswordUses:
    def __init__(self, *sides: Inputs) -> None:
        """A diff gives both of its sides, so that neither shows what the other hides."""
        self._sides = sides
        self._passwords: dict[str, frozenset[str]] = {}
        self._depth = 0

    def job(self, job: Job) -> Job:
        """Without the arguments that are passwords to what it calls, and the defaults of parameters passed as those."""
        passed: set[str] = set()
        stages = tuple(self._call(stage, job, passed) for stage in job.stages)
        containers = tuple(map(self.job, job.containers))
        passed.update(name for container in containers for name in container.password_parameters)
        parameters = tuple(hidden_parameter(each) if each.name in passed else each for each in job.parameters)
        names = job.password_parameters | passed
        return replace(job, stages=stages, containers=containers, parameters=parameters, password_parameters=names)

    def arguments(self, call: Call) -> dict[str, str]:
        """Those of a sequence's activity, in which a fixed value is a number or is quoted."""
        passwords = self._of(call.target) if call.arguments else ()
        return {
            name: HIDDEN if name in passwords and not _NO_VALUE.fullmatch(value) else value
            for name, value in call.arguments
        }

    def parameter_set(self, members: ParameterSet) -> ParameterSet:
        has_values = members.value_files or any(member.default for member in members.parameters)
        return members.hiding(self._of_every_job) if has_values else members

    def run(self, run: Run) -> Run:
        names = self._of(run.job) | self._declared_in_sets if run.parameters or run.environment else frozenset()
        variables = {name.partition("$")[2] for name in names if "$" in name}
        names |= {f"${name}" for name in variables}
        secrets = [value for name, value in run.parameters.items() if name in names]
        secrets += [value for name, value in (run.environment or {}).items() if name in variables]
        if not secrets:
            return run
        secrets = [value for value in secrets if len(value) >= SHORTEST_SECRET]

        def public(settings: Iterable[tuple[str, str]], hidden: Container[str]) -> dict[str, str]:
            return {name: replace_secrets(value, secrets) for name, value in settings if name not in hidden}

        return replace(
            run,
            parameters=public(run.parameters.items(), names),
            environment=run.environment and public(run.environment.items(), variables),
            messages=tuple(replace(group, text=replace_secrets(group.text, secrets)) for group in run.messages),
        )

    @cached_property
    def _of_every_job(self) -> frozenset[str]:
        return frozenset(name for callee in self._by_name for name in self._of(callee))

    @cached_property
    def _declared_in_sets(self) -> frozenset[str]:
        sets = (members for inputs in self._sides for members in inputs.every_parameter_set)
        return frozenset(
            f"{members.name}.{each.name}"
            for members in sets
            for each in members.parameters
            if each.secret or each.type == "encrypted" or is_secret_prompt(each.prompt, "")
        )

    @cached_property
    def _by_name(self) -> dict[str, list[JobEntry]]:
        found: dict[str, list[JobEntry]] = {}
        for inputs in self._sides:
            for entry in (*inputs.jobs, *inputs.every_container):
                found.setdefault(entry.name, []).append(entry)
        return found

    def _of(self, name: str) -> frozenset[str]:
        """The password parameters of every job or shared container of this name."""
        if name not in self._passwords and self._depth < _MAX_CALL_DEPTH:
            # Set first, since calls may go round in a circle.
            self._passwords[name] = frozenset()
            self._depth += 1
            for entry in self._by_name.get(name, ()):
                # A damaged job is reported later, when it is analysed.
                with suppress(InputError):
                    self._passwords[name] |= self.job(entry.load()).password_parameters
            self._depth -= 1
        return self._passwords.get(name, frozenset())

    def _call(self, stage: Stage, caller: Job, passed: set[str]) -> Stage:
        if not isinstance(call := stage.settings, Call) or not call.arguments:
            return stage
        passwords, hide = self._of(call.target), Redactor()
        own = {parameter.name for parameter in caller.parameters}
        arguments = []
        for name, value in call.arguments:
            if name in passwords and value.strip("#").partition(".")[0] in own:
                passed.add(value.strip("#"))
            elif name in passwords and value.strip("\"'") and value != HIDDEN:
                value = hide.whole(value)
            arguments.append((name, value))
        passed |= hide.password_parameters
        if not hide.removed:
            return stage
        return replace(stage, settings=replace(call, arguments=tuple(arguments)), seal=hide.seal(stage.seal))


def with_safe_runs(inputs: Inputs) -> Inputs:
    return replace(inputs, runs=tuple(map(PasswordUses(inputs).run, inputs.runs))) if inputs.runs else inputs
