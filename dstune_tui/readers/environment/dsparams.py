"""Reads a project's DSParams, and the Administrator's export, which has the same two sections."""

import re

from dstune_tui.model.environment import Assignment, Definition, EnvironmentFile
from dstune_tui.readers.environment.values import without_secret
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import HIDDEN, is_secret_prompt, redact

_SECTION = regex(r"\[([\w -]+)\]")
_VALUE = regex(r'"(?P<name>[^"\\]+)"\\[^\\]*\\"(?P<value>.*)"')
# A Windows path as the default holds backslashes of its own, so the fields after it are found by their content.
_DEFINITION = regex(
    r"(?P<name>[^\\]+)\\(?P<category>[^\\]*)\\[^\\]*\\(?P<type>[^\\]*)\\(?P<default>.*?)"
    r"\\(?P<action>\d)\\(?i:Project|Design|RunTime)(?:\\(?P<prompt>[^\\]*)|$)"
)


def read_dsparams(text: str, file: str) -> EnvironmentFile:
    definitions: dict[str, Definition] = {}
    values: dict[str, Assignment] = {}
    encrypted = set()
    section = ""
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith(("/*", "#")):
            continue
        if header := _SECTION.fullmatch(line):
            section = header[1].lower()
        elif section == "envvardefns" and (match := _DEFINITION.match(line)):
            if match["type"].lower() == "encrypted" or _asks_for_password(match):
                encrypted.add(match["name"])
            definitions[match["name"]] = _definition(match, number, match["name"] in encrypted)
        elif section == "envvarvalues" and (match := _VALUE.fullmatch(line)):
            values[match["name"]] = Assignment(without_secret(match["name"], match["value"]), number)
        elif section == "envvarvalues" and line.startswith('"'):
            raise InputError(file, 'a line of [EnvVarValues] is not "NAME"\\1\\"value": is it cut short?', number)
        elif section == "envvardefns" and re.match(r"\w+\\", line):
            raise InputError(file, "a line of [EnvVarDefns] lacks some of its fields: is it cut short?", number)
    for name in encrypted & values.keys():
        values[name] = Assignment(HIDDEN, values[name].line)
    return EnvironmentFile(file, "project", values, definitions)


def _asks_for_password(match: re.Match[str]) -> bool:
    return match["type"].lower() == "string" and is_secret_prompt(match["prompt"] or "", "")


def _definition(match: re.Match[str], line: int, encrypted: bool) -> Definition:
    written = match["default"].strip()
    default = HIDDEN if encrypted and written else without_secret(match["name"], written)
    return Definition(
        boolean=match["type"].lower() == "boolean",
        default=default,
        action=int(match["action"]),
        user_defined=match["category"].lower() == "user defined",
        text=redact(match.string) if default == written else "",
        line=line,
    )
