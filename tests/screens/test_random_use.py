"""Seeded random keys, clicks and resizes, over every tab and from the first frame on. Any exception or hang fails.

For a long run: DSTUNE_SEEDS=200 pytest tests/screens/test_random_use.py
"""

import asyncio
import os
import random
from contextlib import nullcontext
from pathlib import Path

import pytest
from textual import events
from textual.geometry import Size

from dstune_tui.model.options import Options
from dstune_tui.review.options import ReviewOptions
from dstune_tui.screens import file_picker, saving
from dstune_tui.screens.app import Dstune
from dstune_tui.screens.demo import demo_launch
from dstune_tui.screens.launch import Launch
from dstune_tui.screens.shell import Shell
from dstune_tui.workspace import open_workspace
from tests.building.history import runs_csv
from tests.project.designs import write_chain
from tests.review.reviewing import TWO_EDITS, three_jobs
from tests.screens import samples
from tests.screens.driving import User

SEEDS = range(int(os.environ.get("DSTUNE_SEEDS", "2")))
STEPS = 100
MOVES = ["up", "down", "down", "down", "left", "right", "pageup", "pagedown", "home", "end", "tab", "shift+tab"]
KEYS = [
    *"12345678j" * 2,
    *"abcdefghiklmnoprstuvwxyzNABRU/?[]+-= ",
    *MOVES * 2,
    *["enter", "escape"] * 9,
    *["backspace", "delete", "ctrl+p", "ctrl+r", "ctrl+t", "ctrl+u"],
]
WORDS = ["2.5M", "64G", "0", "-1", "yes", "sort", "[/b]", "APT_", "é漢", "9" * 30]
# Those of the project view, the call tree, the timeline, the search and the trace.
BATCH_KEYS = [*"BBBhhrtlmcccsuvj16/", *MOVES, *["enter", "escape"] * 3, "ctrl+r"]
BATCH_WORDS = ["/CUST_ID", "/net*", "/Load", "/??", "/[/b]", "/orders.ds"]
# Those that draw and walk the graph, that try edits and hand them back, and that review several jobs.
GRAPH_KEYS = [*"vv-=dnpztcr1", *MOVES * 2, "shift+left", "shift+down", "enter", "escape", "escape"]
PLAN_KEYS = [*"ttxxAAdderuUR413 ", *MOVES, *["enter", "escape"] * 4]
PLAN_WORDS = ["eno-sort lnkSorted", "eto-lookup jnCustomer", "eremove-sort srtRegion", "edrop lnkOrders [/b]", "e"]
REVIEW_KEYS = [*"ppfnwPFNWtubvsc15j  ", *MOVES, *["enter", "escape"] * 4]
# Those that lead on from what was saved, and back from the review of a patched export.
FAR_KEYS = [*"vvAAccxx+456tpyn ", *MOVES[:4], *["enter", "escape"] * 4, "ctrl+r"]
# Words on each, and the keys that lead to it in the demo.
FAR_SCREENS = {
    "Saved LoadSales.worklist.txt": [*"4tx", "enter", "enter"],
    "Saved LoadSales.tuned.dsx": [*"4tx", "down", "enter", "enter"],
    "This is the patched export": [*"4tx", "down", "enter", "enter", "v"],
    "Saved plan.dsadmin.sh": [*"4rAx", "enter", "enter"],
    "Trace a column": ["home", "c"],
    "Replace the file?": [*"4ts", "enter", "s", "enter"],
    "y yes": ["2", "end", "a"],
    "Nothing has changed": ["+", *"empty.dsx", "enter"],
}
SIZES = [(80, 24), (200, 50), (120, 34), (119, 33), (40, 12), (10, 4), (1, 1), (250, 8)]
REAL_INPUTS = [
    ("dsx/airline-9.1.dsx", "config/linux-2-nodes.apt", "environment/DSParams-with-values"),
    ("dsx/shared-container-11.5.dsx",),
    ("dsx/with-executables-11.3.dsx", "xml"),
    ("isx/project.isx",),
    ("flows",),
    ("logs",),
]


@pytest.fixture(autouse=True)
def within_the_test_folder(monkeypatch, tmp_path):
    """Random keys must not quit, nor reach a file that the test did not make."""

    def inside(path):
        return tmp_path in (path.resolve(), *path.resolve().parents)

    take, write = file_picker.FilePicker._take, saving.SaveAs._write
    monkeypatch.setattr(Shell, "action_quit", lambda _: None)
    monkeypatch.setattr(file_picker.FilePicker, "_take", lambda self, entry: inside(entry.path) and take(self, entry))
    monkeypatch.setattr(
        saving.SaveAs, "_write", lambda self, name, *rest: inside(self._path(name)) and write(self, name, *rest)
    )
    samples.project()
    samples.config()
    (tmp_path / "empty.dsx").touch()


async def use_at_random(launch, seed, keys=KEYS, words=WORDS, opening=(), reached=""):
    dice = random.Random(seed)
    async with asyncio.timeout(120), Dstune(launch).run_test(size=dice.choice(SIZES[: 4 if reached else 5])) as pilot:
        user, app = User(pilot), pilot.app
        if opening:
            await user.settle()
            await user.press(*opening)
            assert reached in user.screen
        # With fewer keys to choose from, fewer steps reach as far.
        for _ in range(STEPS if keys is KEYS else STEPS * 2 // 3):
            roll = dice.random()
            if roll < 0.06:
                size = Size(*dice.choice(SIZES[:2] * 3 + SIZES))
                app._driver._size = size
                app.post_message(events.Resize(size, size))
            elif roll < 0.16:
                x, y = dice.randrange(app.size.width), dice.randrange(app.size.height)
                kinds = dice.choice([[events.MouseDown, events.MouseUp]] * 3 + [[events.MouseScrollDown]])
                for kind in kinds:
                    app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
            elif roll < 0.22:
                user.send(*dice.choice(words), "enter")
            else:
                user.send(dice.choice(keys))
            if dice.random() < 0.4:
                await user.settle()
        await user.settle()
        await user.resize(120, 40)
        for _ in range(8):
            await user.press("escape")
        await user.press("8")
        assert user.shell.tab_name == "guide", "the keys are dead:\n" + user.screen


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("inputs", ["demo", "nothing"])
async def test_random_use(inputs, seed):
    with demo_launch() if inputs == "demo" else nullcontext(Launch()) as launch:
        await use_at_random(launch, f"{inputs} {seed}")


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_use_of_real_files(corpus, seed):
    names = REAL_INPUTS[seed % len(REAL_INPUTS)]
    await use_at_random(Launch(tuple(corpus / name for name in names)), seed)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("opening", ["B", "j/CUST_ID"])
async def test_random_use_of_a_batch_and_a_search(opening, seed):
    with demo_launch() as launch:
        await use_at_random(launch, f"{opening} {seed}", BATCH_KEYS, BATCH_WORDS, opening)


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_use_of_runs_with_no_sequence(seed):
    Path("runs.csv").write_text(runs_csv("Extract 0 60", "Sort 62 70 FWF", "Sort 90 99", "Gone 0 0", "Report 99 500"))
    exports = [Path(write_chain("scheduled.dsx"))] if seed % 2 else []
    await use_at_random(Launch((*exports, Path("runs.csv"))), seed, BATCH_KEYS, BATCH_WORDS, "B")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("opening", "keys", "words"), [("v", GRAPH_KEYS, WORDS), ("4t", PLAN_KEYS, PLAN_WORDS)], ids=["graph", "edits"]
)
async def test_random_use_of_the_graph_and_of_edits(opening, keys, words, seed):
    with demo_launch() as launch:
        await use_at_random(launch, f"{opening} {seed}", keys, words, opening)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("reached", FAR_SCREENS)
async def test_random_use_of_screens_that_are_many_keys_away(reached, seed):
    with demo_launch() as launch:
        await use_at_random(launch, f"{reached} {seed}", FAR_KEYS, WORDS, FAR_SCREENS[reached], reached)


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_use_of_files_that_conflict(seed):
    paths = tuple(map(Path, (samples.project(), samples.config(2), samples.config(4))))
    await use_at_random(Launch(paths), seed, BATCH_KEYS, BATCH_WORDS, ["end", "enter"], "Which file")


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_use_of_a_review_of_several_jobs(seed):
    three_jobs()
    old = open_workspace([Path("jobs").rename("old")], Options())
    three_jobs(*TWO_EDITS)
    await use_at_random(Launch((Path("jobs"),), tab="review", review=ReviewOptions(against=old)), seed, REVIEW_KEYS)
