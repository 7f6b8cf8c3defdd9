"""A flow's parameters, parameter sets, and the values that a job gives them."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.model.parameters import Parameter, ParameterSet, ParameterType
from dstune_tui.readers.common.hiding import safe_parameter, safe_parameter_set
from dstune_tui.readers.flows.fields import Fields
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import is_secret_prompt

_TYPES: dict[str, ParameterType] = {
    "encrypted": "encrypted", "int64": "integer", "integer": "integer", "sfloat": "float", "float": "float",
    "path": "path", "enum": "list", "list": "list", "date": "date", "time": "time",
}  # fmt: skip
# Unlike Designer, Cloud Pak allows spaces in a set's name.
_MENTION = regex(r"#(\$?[A-Za-z_][\w.$ ]{0,200}+)(?=#)")


class JobSettings(Struct, frozen=True):
    """What a Cloud Pak job, which is a flow's saved run settings, changes."""

    overrides: tuple[Parameter, ...] = ()
    # (parameter set, value set)
    value_sets: tuple[tuple[str, str], ...] = ()


def read_parameter_set(fields: Fields) -> ParameterSet:
    value_sets = {
        value_set.text("name"): {item.text("name"): _value(item) for item in value_set.each("values") if _value(item)}
        for value_set in fields.each("value_sets")
    }
    return safe_parameter_set(fields.text("name"), _parameters(fields.each("parameters")), value_sets)


def read_job_settings(job: Fields) -> JobSettings:
    assignments = (line.partition("=") for line in job.at("configuration").texts("env_variables"))
    variables = [Fields({"name": f"${name.lstrip('$')}", "value": value}) for name, _, value in assignments]
    chosen = ((item.text("name"), item.text("value_set")) for item in job.each("parameter_sets"))
    return JobSettings(_parameters(variables + job.each("job_parameters")), tuple(pair for pair in chosen if all(pair)))


def read_parameters(flow: Fields, settings: JobSettings) -> tuple[Parameter, ...]:
    """The flow's own, with a job's values in place of their defaults."""
    found = {parameter.name: parameter for parameter in _parameters(flow.at("parameters").each("local_parameters"))}
    by_job = dict(settings.value_sets)
    for item in flow.each("external_paramsets"):
        if name := item.text("name"):
            chosen = by_job.get(name) or flow.at("app_data", "datastage", "valueSetSelected", name).text("label")
            found[name] = Parameter(name, "set", None if chosen in ("", "Default") else chosen)
    for override in settings.overrides:
        declared = found.get(override.name, override)
        secret = override.secret or declared.secret
        found[override.name] = replace(declared, default=override.default, secret=secret, seal=override.seal)
    return tuple(found.values())


def plain_names(parameters: Iterable[Parameter], prefix: str = "") -> dict[str, bool]:
    """Whether each parameter's value may be kept."""
    return {
        prefix + parameter.name: not (
            parameter.type == "encrypted" or parameter.secret or is_secret_prompt(parameter.prompt, "")
        )
        for parameter in parameters
    }


def applicable(settings: JobSettings, plain: Mapping[str, bool]) -> JobSettings:
    """A job does not say which of its values are secrets, so only declared parameters and variables keep theirs."""
    kept = (value for value in settings.overrides if plain.get(value.name, value.name.startswith("$")))
    return replace(settings, overrides=tuple(kept))


def mentioned_parameters(text: str) -> frozenset[str]:
    """Every `#name#` anywhere in a flow's text, and the set of each `#Set.member#`."""
    names = set(_MENTION.findall(text))
    return frozenset(names | {name.partition(".")[0] for name in names})


def _parameters(items: list[Fields]) -> tuple[Parameter, ...]:
    return tuple(
        safe_parameter(name, _TYPES.get(item.word("type"), "string"), _value(item), item.text("prompt"))
        for item in items
        if (name := item.text("name"))
    )


def _value(item: Fields) -> str:
    return "$PROJDEF" if item.text("value") == "PROJDEF" else item.text("value")
