"""Brings files that record the same runs to one clock: DSODB and Cloud Pak keep UTC, and logs the local time."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Sequence
from operator import attrgetter
from pathlib import PurePath

from msgspec.structs import replace

from dstune_tui.model.history import JobRun, day, moment_at, seconds_at
from dstune_tui.support.text import duration

# Time zones are a whole number of these apart, and no more than 14 hours from UTC.
_QUARTER_HOUR, _FARTHEST = 900, 14 * 3600
# Two files' starts and durations of one run differ by no more than this many seconds.
_CLOSE = 10
_COMPARED = 200
_START = attrgetter("start")


def on_one_clock(runs: dict[str, list[JobRun]], ambiguous: Collection[str]) -> list[str]:
    """Moves the runs of other files to the clock of the file with the most, and gives notes for the user.

    `runs` are by job, oldest first. In the `ambiguous` files, the day and the month may be the wrong way round.
    """
    by_file: dict[str, list[JobRun]] = {}
    for own in runs.values():
        for run in own:
            by_file.setdefault(run.file, []).append(run)
    main = max(by_file, key=lambda file: (file not in ambiguous, len(by_file[file])), default="")
    notes, moves = [], {}
    for file, own in by_file.items():
        sample = [run for run in own if run.job][-_COMPARED:] if file != main else []
        offset = _offset(sample, runs, main)
        swap = False
        if file in ambiguous and offset is None:
            offset = _offset([_swapped(run) for run in sample], runs, main)
            swap = offset is not None
        if file in ambiguous and offset is None:
            notes.append(
                f"The dates in {file} are ambiguous: the day or the month could be first. The last is taken as "
                f"{day(max(map(_START, own)))}. No duration depends on that."
            )
        if offset:
            notes.append(
                f"{PurePath(file).name} has the same runs as {PurePath(main).name}, {duration(abs(offset))} "
                f"{'earlier' if offset > 0 else 'later'}, so it is in another time zone. The latter's is used."
            )
        if offset or swap:
            moves[file] = swap, offset or 0
    for job, own in runs.items() if moves else ():
        runs[job] = sorted((_moved(run, *moves[run.file]) if run.file in moves else run for run in own), key=_START)
    return notes


def _offset(sample: Sequence[JobRun], runs: dict[str, list[JobRun]], main: str) -> int | None:
    """What to add to these runs' starts to meet the main file's. None unless most of those near its runs agree."""
    votes: Counter[int] = Counter()
    compared = 0
    for run in sample:
        own = runs[run.job]
        near = own[
            bisect_left(own, run.start - _FARTHEST, key=_START) : bisect_right(own, run.start + _FARTHEST, key=_START)
        ]
        near = [each for each in near if each.file == main]
        compared += bool(near)
        gaps = [each.start - run.start for each in near if abs(each.seconds - run.seconds) <= _CLOSE]
        whole = [(round(gap / _QUARTER_HOUR) * _QUARTER_HOUR, gap) for gap in gaps]
        votes.update({offset for offset, gap in whole if abs(gap - offset) <= _CLOSE})
    best = min(votes, key=lambda offset: (-votes[offset], abs(offset)), default=None)
    return best if best is not None and votes[best] > compared / 2 else None


def _swapped(run: JobRun) -> JobRun:
    moment = moment_at(run.start)
    if moment.day > 12:
        return run
    return replace(run, start=seconds_at(moment.replace(month=moment.day, day=moment.month)))


def _moved(run: JobRun, swap: bool, offset: int) -> JobRun:
    return replace(run, start=(_swapped(run) if swap else run).start + offset)
