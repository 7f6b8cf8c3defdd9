"""Where a design keeps secrets and commands. What is hidden of them is decided in `support/secrets`."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from dstune_tui.model.columns import Column
from dstune_tui.model.job import Job, Property, StageKind
from dstune_tui.model.parameters import Parameter, ParameterSet, ParameterType, hidden_parameter, is_unresolved
from dstune_tui.model.stage_settings import Variable
from dstune_tui.support import secrets
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import Redactor

_RUNS_PROGRAMS = regex(r"PxExternal|PxEncode|PxDecode")
_PROGRAM_OPTION = regex(r"(?:source|dest(?:ination)?|program|filter)s? ?$", re.IGNORECASE)
_ARGUMENTS_OPTION = regex(r"arg(?:ument)?s?$", re.IGNORECASE)


def shown_option(label: str, name: str, value: str, stage_type: str, kind: StageKind, hide: Redactor) -> Property:
    """An option of a stage that is not a Connector."""
    runs_programs = _RUNS_PROGRAMS.match(stage_type) is not None
    if (name == "filter" and kind != "database") or (runs_programs and _PROGRAM_OPTION.match(name)):
        return shown_command(label, value, hide)
    if kind in ("other", "unknown") and _ARGUMENTS_OPTION.match(name):
        return shown_command(label, value, hide, after="program")
    return Property(label, hide.setting(name, value))


def shown_command(label: str, command: str, hide: Redactor, *, after: str = "", prefix: str = "") -> Property:
    return Property(label, prefix + hide.command(command, after=after), secrets.holds_password(f"{after} {command}"))


def is_clear_secret(name: str, value: str) -> bool:
    """Whether a connection's setting is a password that was typed in clear, or holds one."""
    if secrets.is_reference(value) or secrets.is_encrypted(value):
        return False
    typed = secrets.is_typed_secret(name, value) and not name.lower().endswith("name") and not is_unresolved(value)
    return typed or secrets.holds_password(value)


def safe_columns(columns: Iterable[Column], source: Redactor, target: Redactor) -> tuple[Column, ...]:
    """A derivation belongs to the stage that a link leaves, and a key expression to the one that it enters."""
    return tuple(
        [
            replace(
                column,
                derivation=source.expression(column.derivation, column.name),
                key_expression=target.expression(column.key_expression, column.name),
                format=source.text(column.format),
            )
            if column.format or column.key_expression or '"' in column.derivation or "'" in column.derivation
            else column
            for column in columns
        ]
    )


def safe_variable(column: Column, initial_value: str, hide: Redactor) -> Variable:
    return Variable(safe_columns([column], hide, hide)[0], hide.expression(initial_value, column.name))


def safe_parameter(name: str, kind: ParameterType, default: str, prompt: str) -> Parameter:
    """A secret by its type, its name or its prompt. `with_secrets_by_use` adds those that are used as one."""
    hide = Redactor()
    parameter = Parameter(name, kind, default or None, hide.text(prompt))
    if not default or secrets.is_reference(default):
        return parameter
    if kind == "encrypted" or secrets.is_encrypted(default):
        return hidden_parameter(parameter, "encrypted")
    named = secrets.is_typed_secret(name, default) or secrets.is_secret_prompt(prompt, default)
    if (named and kind in ("string", "list", "integer")) or secrets.holds_password(default):
        return hidden_parameter(parameter)
    return replace(parameter, default=hide.value(name, default) if kind == "string" else default, seal=hide.seal())


def safe_parameter_set(name: str, members: Iterable[Parameter], files: dict[str, dict[str, str]]) -> ParameterSet:
    """A value file's value is kept if it could have stood as the member's default."""
    declared = {member.name: member for member in members}
    hide = Redactor()
    kept: dict[str, dict[str, str]] = {file: {} for file in files}
    for file, values in files.items():
        for key, value in values.items():
            member = declared.get(key)
            safe = member and not member.secret and safe_parameter(key, member.type, value, member.prompt)
            if safe and not safe.secret and safe.type != "encrypted" and (safe.default or "") == value:
                kept[file][key] = value
            else:
                hide.forget(f"{file} {key} {value}")
    return ParameterSet(name, tuple(declared.values()), kept, hide.seal())


def with_secrets_by_use(job: Job, redactors: Iterable[Redactor]) -> Job:
    """Hides the default of each parameter that the job uses as a password, or runs as a command."""
    declared = {each.name for each in job.parameters if _asks_for_password(each)}
    used: set[str] = set()
    commands: set[str] = set()
    for hide in redactors:
        used |= hide.password_parameters
        commands |= hide.command_parameters

    if not (declared or used or commands):
        return job

    def safe(parameter: Parameter) -> Parameter:
        if parameter.name in used:
            return hidden_parameter(parameter)
        if parameter.name in commands and parameter.default:
            hide = Redactor()
            return replace(parameter, default=hide.command(parameter.default), seal=hide.seal())
        return parameter

    return replace(job, parameters=tuple(map(safe, job.parameters)), password_parameters=frozenset(declared | used))


def _asks_for_password(parameter: Parameter) -> bool:
    """A default that is still there has been judged harmless, unless it only points at a value."""
    if parameter.type == "set" or (parameter.default and not secrets.is_reference(parameter.default)):
        return False
    named = secrets.names_secret(parameter.name) or secrets.is_secret_prompt(parameter.prompt, "")
    return named or parameter.type == "encrypted" or bool(parameter.secret)
