"""The score that APT_DUMP_SCORE prints. Whitespace means nothing in it, and it may stop anywhere."""

import re
from collections.abc import Iterator
from itertools import pairwise

from dstune_tui.model.real_score import RealScore, ScoreDataSet, ScoreEnd, ScoreOperator, key_columns, member_named
from dstune_tui.model.run import COMBINED
from dstune_tui.support.regex import regex

_OP = r"op(?P<number>\d{1,9}) ?\[(?P<partitions>\d{1,6})p\] ?"
_ENTRY = regex(rf"\bds(?P<data_set>\d{{1,9}}): ?\{{|\b{_OP}\{{ ?\((?P<mode>sequential|parallel) ")
_END = regex(rf"\b{_OP}\((?:sequential|parallel) ")
_ARROW = regex(r"<>|=>|#>|->|>>|>")
_CONTROLLER = regex(rf"({COMBINED}(?:\(\d+\))?) ?: ?")
_NODE = regex(r"(?<=[ (])([^\s()\[\]]+)\[op\d+, ?p\d+\]")
_TOTALS = regex(r"It runs (\d{1,9}) process(?:es)? on (\d{1,9}) node")
_PARTITIONER = regex(r"\be(Same|Entire|RoundRobin|Random)\b|APT_(\w{1,40}?)Partitioner")


def read_score(text: str) -> RealScore | None:
    """None if no entry can be read, or if it is the score of the licence check that old releases run first."""
    text = " ".join(text.split())
    if "APT_License" in text:
        return None
    entries = [
        (entry, text[entry.end() : following.start() if following else len(text)])
        for entry, following in pairwise([*_ENTRY.finditer(text), None])
        if entry
    ]
    controllers: dict[int, str] = {}
    data_sets = [_data_set(int(entry["data_set"]), body, controllers) for entry, body in entries if entry["data_set"]]
    operators = [_operator(entry, body, controllers) for entry, body in entries if entry["mode"]]
    if not data_sets and not operators:
        return None
    totals = _TOTALS.search(text)
    if not totals:
        operators = _with_operators_of(data_sets, operators, controllers, text)
    processes, nodes = (int(totals[1]), int(totals[2])) if totals else (None, None)
    return RealScore(tuple(data_sets), tuple(each for each in operators if each.members), processes, nodes)


def _with_operators_of(
    data_sets: list[ScoreDataSet], listed: list[ScoreOperator], controllers: dict[int, str], text: str
) -> list[ScoreOperator]:
    """The list of operators comes last, so a score that is cut short may name one only at the ends of data sets."""
    operators = {each.number: each for each in listed if each.members}
    parallel = {int(end["number"]) for end in _END.finditer(text) if end[0].endswith("parallel ")}
    ends: dict[int, list[ScoreEnd]] = {}
    for end in (end for each in data_sets for end in (each.producer, each.consumer) if end):
        ends.setdefault(end.operator, []).append(end)
    for number in ends.keys() - operators.keys():
        members = tuple(dict.fromkeys(end.member for end in ends[number]))
        partitions, controller = ends[number][0].partitions, controllers.get(number, "")
        operators[number] = ScoreOperator(number, partitions, number in parallel, members, (), controller)
    return [operators[number] for number in sorted(operators)]


def _data_set(number: int, body: str, controllers: dict[int, str]) -> ScoreDataSet:
    ends: list[tuple[int, ScoreEnd]] = []
    between = ""
    position = 0
    while len(ends) < 2 and (match := _END.search(body, position)):
        between += body[position : match.start()]
        position = _closing(body, match.end()) + 1
        if position > len(body):
            # The score stops inside the name.
            break
        name = body[match.end() : position - 1].strip()
        if controller := _CONTROLLER.match(name):
            controllers[int(match["number"])] = controller[1]
            name = name[controller.end() :]
        ends.append((len(between), ScoreEnd(int(match["number"]), int(match["partitions"]), member_named(name))))
    if len(ends) < 2:
        between += body[position:]
    arrow = _ARROW.search(between)
    split = arrow.start() if arrow else len(between)
    partitioner = _PARTITIONER.search(between, 0, split)
    return ScoreDataSet(
        number,
        producer=next((end for offset, end in ends if offset <= split), None),
        consumer=next((end for offset, end in ends if offset > split), None),
        partitioner=(partitioner[1] or partitioner[2]).lower() if partitioner else "auto",
        keys=key_columns(between[:split]),
    )


def _operator(entry: re.Match[str], body: str, controllers: dict[int, str]) -> ScoreOperator:
    close = _closing(body, 0)
    names = [body[:close].strip()] if close < len(body) else []
    number = int(entry["number"])
    if controller := _CONTROLLER.match(body):
        names = list(_bracketed(body[controller.end() : close]))
    return ScoreOperator(
        number,
        int(entry["partitions"]),
        entry["mode"] == "parallel",
        tuple(map(member_named, names)),
        tuple(_NODE.findall(body, close)),
        controllers.get(number, controller[1]) if controller else "",
    )


def _bracketed(text: str) -> Iterator[str]:
    position = 0
    while (start := text.find("(", position) + 1) and (position := _closing(text, start)) < len(text):
        yield text[start:position].strip()


_BRACKET = regex(r"[()]")


def _closing(text: str, start: int) -> int:
    """Where the bracket that opened just before `start` closes; the end of the text if it never does."""
    depth = 1
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return bracket.start()
    return len(text)
