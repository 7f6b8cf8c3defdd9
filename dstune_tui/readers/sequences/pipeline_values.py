"""The values in a pipeline: its parameters, a node's inputs, and a link's condition."""

import json

from dstune_tui.model.parameters import Parameter
from dstune_tui.readers.flows.fields import Fields
from dstune_tui.readers.flows.parameters import read_parameter_set
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import HIDDEN, Redactor, names_secret

_ARGUMENT_GROUPS = ("job_parameters", "parameter_sets", "env_variables", "variables")
_ONE_NAME = regex(r"(?:params|param_sets)\.([\w.$]+)")


def parameters_of(inputs: list[Fields]) -> tuple[Parameter, ...]:
    """They are a parameter set's members in all but the key of the default."""
    members = [each.data | {"value": each.data.get("default")} for each in inputs]
    return read_parameter_set(Fields({"parameters": members})).parameters


def inputs_of(node: Fields, hide: Redactor) -> tuple[dict[str, str], dict[str, str]]:
    """The node's own settings, and the arguments that it passes."""
    settings: dict[str, str] = {}
    arguments: dict[str, str] = {}
    for item in node.each("inputs"):
        if (name := item.text("name")) and (value := value_of(item, hide)):
            if item.text("group") not in _ARGUMENT_GROUPS:
                settings[name] = value
            else:
                # An argument is an expression, as in a sequence, so a fixed value is quoted.
                is_fixed = "value" in item and value != HIDDEN and name != "DSJobInvocationId"
                arguments[f"${name.lstrip('$')}" if item.text("group") == "env_variables" else name] = (
                    f'"{value}"' if is_fixed else value
                )
    return settings, arguments


def value_of(item: Fields, hide: Redactor) -> str:
    """One that only passes on a parameter is that parameter's name."""
    name, source = item.text("name"), item.at("value_from")
    expression = source.text("expression")
    if reference := _ONE_NAME.fullmatch(expression):
        hide.value(name, f"#{reference[1]}#")
        return reference[1]
    if passed := source.text("pipeline_input") or ".".join(part for _, part in source.at("pipeline_input").scalars()):
        return passed
    fixed = item.text("value") or ", ".join(item.texts("value"))
    text = expression or fixed or (json.dumps(source.data) if source else "")
    if name == "script":
        return hide.expression(text, command=True) if expression else hide.command(text)
    encrypted = "encrypted" in item.word("type")
    if expression and not (encrypted or names_secret(name)):
        return hide.expression(expression, name)
    return hide.value(name, text, encrypted=encrypted)


def condition_of(link: Fields) -> str:
    """As an expression; or `otherwise`; or empty."""
    return Redactor().expression(link.text("condition") or _expression(link.at("condition")))


def _expression(condition: Fields) -> str:
    if text := condition.text("expression") or condition.at("value_from").text("expression"):
        return text
    if operands := condition.each("operands"):
        return f" {condition.text('operator')} ".join(f"({_expression(each)})" for each in operands)
    return json.dumps(condition.data.get("value", condition.data)) if condition else ""
