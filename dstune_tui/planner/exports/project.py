"""The dsadmin script that changes a whole project, and the same change as commands to type.

The script asks the project what it holds, so its undo does not depend on the inputs. A user-defined flag is off only
when it is deleted. A built-in one cannot be deleted: the project holds 0 for it, and jobs then start with it unset.
"""

from itertools import dropwhile
from shlex import join, quote

from dstune_tui.planner.exports.draft import Draft, Exported
from dstune_tui.planner.exports.record import RECORD_FUNCTIONS, dispatch, function, record_lines
from dstune_tui.planner.exports.runs import PROJECT_LINE, script
from dstune_tui.planner.profile import VariableChange
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import HIDDEN, is_secret_name
from dstune_tui.support.text import listed, one_line

_PROMPT = regex(r"\\\d\\(?i:Project|Design|RunTime)\\([^\\]+)")
_UNSETTERS = {"delete": "delete", "reset": "reset", "delete or reset": "delete_or_reset"}
_FUNCTIONS = r"""
undo() {
    read_record
    read_project
    for name in $recorded_names; do
        if look_up "$name" "$recorded"; then assign "$name" "$value"; else delete "$name"; fi
    done
    write_record "$title"
}

read_project() {
    listing=$(dsadmin -listenv "$project") || fail "cannot list the variables of $place. Nothing was changed"
    listing=$(printf '%s\n' "$listing" | LC_ALL=C tr -d '\r')
    case $listing in *=*) ;; *) fail "dsadmin listed no variable of $place. Nothing was changed" ;; esac
}

change() {
    dsadmin "$@" "$project" ||
        fail "stopped at: dsadmin $1 $2. Run this again to go on, or with the argument undo to restore $record"
}

# assign NAME VALUE
assign() {
    if ! look_up "$1" "$listing"; then
        change -envadd "$1" -type STRING -prompt "$(prompt_for "$1")" ${2:+-value "$2"}
    elif [ "$value" != "$2" ]; then
        change -envset "$1" -value "$2"
    fi
}

delete() {
    if look_up "$1" "$listing"; then change -envdelete "$1"; fi
}

# reset NAME DEFAULT: a built-in variable cannot be deleted. At its default, jobs start with it unset.
reset() {
    if look_up "$1" "$listing"; then assign "$1" "$2"; fi
}

# For a flag that is built into most releases, and user-defined in the others.
delete_or_reset() {
    if look_up "$1" "$listing" && ! dsadmin -envdelete "$1" "$project"; then
        assign "$1" "$2"
        echo "$1 cannot be deleted, so it was taken to be built in and set to False."
    fi
}"""


def as_dsadmin(draft: Draft) -> Exported:
    changes = [change for change in draft.profile.settings if not _is_secret(draft, change)]
    notes = draft.project_wide_notes()
    if secrets := [change.name for change in draft.profile.settings if change not in changes]:
        notes.append(f"This leaves out {listed(secrets)}: no undo can restore a password. Use Administrator.")

    def step(change: VariableChange) -> list[str]:
        if change not in changes:
            return ["# Left out."]
        today = draft.today.project_value(change.name)
        return [*([f"# DSParams has {one_line(today)} today."] if today else []), _step(draft, change)]

    steps = dropwhile(lambda line: not line, draft.commented(step))
    lines = [
        "#!/bin/sh",
        f"# {draft.title}. It changes every job in the project.",
        "# Apply it with: DS_PROJECT=name sh FILE",
        "# Undo it with:  DS_PROJECT=name sh FILE undo",
        "# It first records the project's values in FILE.name.before. Keep that file: the undo restores it.",
        *(f"# {note}" for note in notes),
        "set -eu",
        PROJECT_LINE,
        *record_lines("the project $project", "$project"),
        *function("apply", ["read_project", join(["remember", *(change.name for change in changes)]), "", *steps]),
        _FUNCTIONS,
        *function("prompt_for", _prompts(draft, changes)),
        RECORD_FUNCTIONS,
        *dispatch("apply"),
    ]
    return Exported(script(lines), tuple(notes))


def _is_secret(draft: Draft, change: VariableChange) -> bool:
    return is_secret_name(change.name) or draft.today.project_value(change.name) == HIDDEN


def _step(draft: Draft, change: VariableChange) -> str:
    if change.value is not None:
        return join(["assign", change.name, change.value])
    how = draft.unsetting(change)
    return join([_UNSETTERS[how], change.name, *([] if how == "delete" else [draft.resting_value(change)])])


def _prompt(draft: Draft, change: VariableChange) -> str:
    definition = draft.definition(change)
    found = _PROMPT.search(definition.text) if definition else None
    return found[1] if found else change.name


def _prompts(draft: Draft, changes: list[VariableChange]) -> list[str]:
    """dsadmin does not list prompts, so a variable that the undo adds again gets its own only from DSParams."""
    deleted = [change for change in changes if change.unset and draft.unsetting(change) == "delete"]
    cases = [f"    {change.name}) printf %s {quote(_prompt(draft, change))} ;;" for change in deleted]
    return ["case $1 in", *cases, '    *) printf %s "$1" ;;', "esac"]


def dsadmin_notes(draft: Draft) -> list[str]:
    """For the commands that are typed."""
    unknown = "No DSParams was given, so the old values are not known. Note what the first command prints."
    return draft.project_wide_notes() + ([unknown] if not draft.today.project_loaded else [])


def dsadmin_commands(draft: Draft) -> tuple[list[str], list[str]]:
    """Those that apply the plan and those that undo it, to be typed with `project` set. A failure stops the rest."""
    settings = draft.profile.settings
    names = "|".join(change.name for change in settings)
    show = f"{_dsadmin('-listenv')} | grep -E {quote(f'^({names})=')}"
    apply = _chained([_typed_change(draft, change) for change in settings])
    return [show, *apply], _chained([_typed_undo(draft, change) for change in reversed(settings)])


def _chained(lines: list[str]) -> list[str]:
    comments = [line for line in lines if line.startswith("#")]
    commands = [line for line in lines if line not in comments]
    return [*comments, *(f"{command} &&" for command in commands[:-1]), *commands[-1:]]


def _dsadmin(*arguments: str) -> str:
    return f'dsadmin {join(arguments)} "$project"'


def _add(draft: Draft, change: VariableChange, value: str) -> str:
    optional = ["-value", value] if value else []
    return _dsadmin("-envadd", change.name, "-type", "STRING", "-prompt", _prompt(draft, change), *optional)


def _is_defined(draft: Draft, change: VariableChange) -> bool:
    return draft.definition(change) is not None or draft.today.project_value(change.name) is not None


def _typed_change(draft: Draft, change: VariableChange) -> str:
    name, is_defined = change.name, _is_defined(draft, change)
    if change.value is not None:
        return _dsadmin("-envset", name, "-value", change.value) if is_defined else _add(draft, change, change.value)
    if draft.today.project_loaded and not is_defined:
        return f"# The project does not define {name}."
    delete, reset = _dsadmin("-envdelete", name), _dsadmin("-envset", name, "-value", draft.resting_value(change))
    return {"delete": delete, "reset": reset, "delete or reset": f"{{ {delete} || {reset}; }}"}[draft.unsetting(change)]


def _typed_undo(draft: Draft, change: VariableChange) -> str:
    name, today = change.name, draft.today
    old, definition = today.project_value(name), today.project_definition(name)
    if old is None and definition:
        old = definition.default
    if old is None and draft.knows_definitions:
        return f"# {name} was not defined, and is not now." if change.unset else _dsadmin("-envdelete", name)
    if old is None or HIDDEN in old:
        return f"# {name}: set it back to the value that was printed first, or delete it if none was."
    put_back = _dsadmin("-envset", name, "-value", old)
    if not change.unset or draft.unsetting(change) == "reset":
        return put_back
    add = _add(draft, change, old)
    return add if draft.unsetting(change) == "delete" else f"{{ {put_back} || {add}; }}"
