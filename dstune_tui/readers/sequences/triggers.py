"""Works out after which endings of its activity a custom trigger can fire."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from dstune_tui.model.job import Link
from dstune_tui.model.sequence import ENDINGS, Ending, Trigger
from dstune_tui.support.regex import regex

# Longer expressions are taken to turn on something other than the activity's status.
_LONGEST = 2000
_STATUSES: dict[str, Ending | None] = {
    "1": "ok", "dsjs.runok": "ok", "completed": "ok",
    "2": "warning", "dsjs.runwarn": "warning", "completedwithwarnings": "warning",
    "3": "failed", "dsjs.runfailed": "failed", "failed": "failed",
    # Rarer ways to fail. A test for one of them does not catch a job that aborts.
    "96": None, "dsjs.crashed": None, "97": None, "dsjs.stopped": None, "canceled": None, "completedwitherrors": None,
}  # fmt: skip
_OR = regex(r"\bor\b|\|\|")
_AND = regex(r"\band\b|&&")
_INNERMOST = regex(r"\(([^()]*)\)")
_COMPARISON = regex(r"""(status|[\w."']+) *(==|=|<>|!=|#|<=|>=|<|>) *(status|[\w."']+)""")
_SETTLED = {"true": True, "false": False}


def custom_trigger(expression: str, activity: str) -> Trigger:
    """`activity` is the link's source, by the name that expressions use for it."""
    name = re.escape(activity.lower())
    own_status = (
        rf"(?<![\w.]){name}\.\$jobstatus|ds\.getjobstatus\( *tasks\.{name} *\)|tasks\.{name}\.results\.status\b"
    )
    text = " ".join(
        re.sub(own_status, "status", re.sub(r"\bstatus\b(?<!results\.status)", "_", expression.lower())).split()
    )
    results = {ending: _evaluate(text, ending) if len(text) <= _LONGEST else None for ending in ENDINGS}
    endings = tuple(ending for ending, fires in results.items() if fires is not False)
    return Trigger("custom", endings, True) if None in results.values() else Trigger("status", endings)


def with_otherwise_settled(outputs: Sequence[Link]) -> list[Link]:
    """An Otherwise link fires when none of the activity's other tests does."""
    tests = [link.trigger for link in outputs if link.trigger.kind in ("status", "custom")]
    taken = {ending for test in tests if not test.is_conditional for ending in test.endings}
    left = tuple(ending for ending in ENDINGS if ending not in taken)
    otherwise = Trigger("otherwise", left, any(test.is_conditional for test in tests))
    return [replace(link, trigger=otherwise) if link.otherwise else link for link in outputs]


def _evaluate(text: str, ending: Ending) -> bool | None:
    """None where the result turns on anything but the status."""
    while group := _INNERMOST.search(text):
        before = text[: group.start()]
        value = _alternatives(group[1], ending)
        negated = re.search(r"(?:\bnot *|!)$", before)
        if negated:
            before, value = before[: negated.start()], None if value is None else not value
        text = f"{before} {str(value).lower()} {text[group.end() :]}"
    return _alternatives(text, ending)


def _alternatives(text: str, ending: Ending) -> bool | None:
    results = []
    for alternative in _OR.split(text):
        terms = [_term(term.strip(), ending) for term in _AND.split(alternative)]
        results.append(False if False in terms else None if None in terms else True)
    return True if True in results else None if None in results else False


def _term(text: str, ending: Ending) -> bool | None:
    if not (comparison := _COMPARISON.fullmatch(text)):
        return _SETTLED.get(text)
    left, operator, right = comparison.groups()
    status = (right if left == "status" else left).strip("\"'")
    if "status" not in (left, right) or status not in _STATUSES:
        return None
    if operator in ("=", "==", "<>", "!=", "#"):
        return (_STATUSES[status] == ending) == (operator in ("=", "=="))
    # The codes of the three endings are 1, 2 and 3, and those of the rarer ones are higher.
    compared = _STATUSES[status]
    difference = ENDINGS.index(ending) - (ENDINGS.index(compared) if compared else len(ENDINGS))
    difference = difference if left == "status" else -difference
    return {"<": difference < 0, "<=": difference <= 0, ">": difference > 0, ">=": difference >= 0}[operator]
