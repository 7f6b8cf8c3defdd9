"""Tells the files that hold environment variables from all others, by content."""

from dstune_tui.support.regex import regex

PROJECT_SECTION = regex(r"(?mi)^[ \t]*\[(?:EnvVarDefns|EnvVarValues|parallelonly-functions)\][ \t]*$")
SHELL_LINE = regex(
    r"(?m)^(?:[^#\n]*(?:[;&|]|\bthen))?[ \t]*(?:export|unset|declare -x|typeset -x)[ \t]+[A-Za-z_]|\A#!.*sh\b"
)
VALUE_LINE = regex(r"(?P<name>(?:[A-Za-z_]\w*\.)?\$?[A-Za-z_]\w*)[ \t]*=(?P<value>.*)")
_ENGINE_LINE = regex(r"(?m)^[ \t]*(?:(?:export|declare -x|typeset -x)[ \t]+|(?:\w+\.)?\$)?(?:APT|OSH)_\w+[ \t]*=")
_ENGINE_HOME = regex(r"(?m)^[ \t]*(?:export[ \t]+)?(?:DSHOME|APT_ORCHHOME)=")
# A script that runs a job sets variables for that job alone.
_RUNS_A_JOB = regex(r"(?m)^[^#\n]*\b(?:dsjob|dsadmin|orchadmin|osh)[ \t]")
_PLAN_HEADER = regex(r"\s*(?:#!.*\s+)?# dstune plan\b")
_RUN_VARIABLE = regex(r"(?:\w+\.)?\$\w+=")


def is_plan_export(head: str) -> bool:
    return bool(_PLAN_HEADER.match(head))


def is_for_one_run(head: str, file: str) -> bool:
    """A file for `dsjob -paramfile`, as `dstune plan` writes one. The format has no room for a header."""
    lines = [line for line in map(str.strip, head.splitlines()) if line]
    variables = sum(_RUN_VARIABLE.match(line) is not None for line in lines)
    return variables > 0 and (variables == len(lines) or file.lower().endswith(".params"))


def looks_like_environment(head: str, named: bool) -> bool:
    """In a folder, a file counts only if it sets the engine's own variables and does little else."""
    head = head.replace("\r", "\n")
    if PROJECT_SECTION.search(head):
        return True
    sets_engine = bool(_ENGINE_LINE.search(head) or _ENGINE_HOME.search(head))
    if SHELL_LINE.search(head):
        return named or (sets_engine and not _RUNS_A_JOB.search(head))
    return (named or sets_engine) and looks_like_values(head)


def looks_like_values(head: str) -> bool:
    """Whether at least half of the lines are NAME=value."""
    lines = [line for line in map(str.strip, head.splitlines()) if line and not line.startswith("#")]
    values = sum(VALUE_LINE.match(line) is not None for line in lines)
    return values > 0 and 2 * values >= len(lines)
