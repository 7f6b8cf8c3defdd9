import os
from pathlib import Path

import pytest

from dstune_tui.model.options import Options
from dstune_tui.review.options import ReviewOptions
from dstune_tui.review.record import DEFAULT_FILE, read_record
from dstune_tui.screens.launch import Launch
from dstune_tui.workspace import open_workspace
from tests.building.command import DEMO, run, run_json
from tests.review.reviewing import JOB, MENDED, OTHERWISE_WRONG, answer, export
from tests.screens.driving import launched, running, running_demo

LOAD_SALES = [DEMO / name for name in ("LoadSales.dsx", "4node.apt", "DSParams")]


def reviewing(*paths, size=(140, 45), against=None):
    old = open_workspace([Path(against)], Options()) if against else None
    options = ReviewOptions(reviewer="ana", against=old)
    return launched(Launch(tuple(paths or [Path("load.dsx")]), Options(), tab="review", review=options), size)


def answers(job="Load"):
    return {each.guideline: each for each in read_record(DEFAULT_FILE).jobs[job].answers}


async def enter(user, key, text):
    await user.press(key)
    await user.type(text)
    await user.press("enter")


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_a_whole_review_by_keys_interrupted_resumed_and_exported(size):
    async with reviewing(*LOAD_SALES, size=size) as user:
        for shown in ("0 of ", "jnCustomer works on CUST_ID", "choose Hash on CUST_ID", "lnkClean (left)"):
            assert shown in user.words
        await enter(user, "t", "<script> | =cmd()")
        await enter(user, "w", "Each file holds one day")
        await user.press("p", "n", "f")
        left_at = user.shell.tab.step.identity
    assert len(read_record(DEFAULT_FILE).jobs["LoadSales"].answers) == 4

    async with reviewing(*LOAD_SALES, size=size) as user:
        assert user.shell.tab.step.identity == left_at
        assert "4 of " in user.screen
        total = user.shell.tab.review.progress[1]
        await user.type("p" * (total - 4))
        assert f"{total} of {total} answered" in user.screen
        assert "Reviewed by ana" in user.screen
        assert "Changes needed" in user.screen
        await user.press("s", "enter", "enter", "s", "down", "enter", "enter")
    markdown = Path("LoadSales-review.md").read_text("utf-8")
    assert run("review", *LOAD_SALES, "--format", "markdown").stdout.startswith(markdown)
    assert "To change (1)" in markdown
    assert "Each file holds one day" in markdown
    assert "Still open" not in markdown
    assert "&lt;script&gt; | =cmd()" in Path("LoadSales-review.html").read_text("utf-8")
    assert run_json("check", *LOAD_SALES)["waived"][0]["guideline"] == "split-groups"


async def test_skip_back_and_undo():
    export()
    async with reviewing() as user:
        await user.press("space")
        assert not DEFAULT_FILE.exists()
        await user.press("b", "p", "b")
        assert answers()["split-groups"].answer == "pass"
        assert "pass, overruling the error" in user.words
        await user.press("u")
        assert read_record(DEFAULT_FILE).jobs == {}
        assert "error from the inputs" in user.words


async def test_a_waiver_is_refused_without_a_reason():
    export()
    async with reviewing() as user:
        await user.press("w", "enter")
        assert "A waiver needs a reason" in user.screen
        await user.press("escape")
    assert not DEFAULT_FILE.exists()


async def test_steps_that_lack_the_same_input_are_answered_together():
    export()
    async with reviewing() as user:
        await user.click("Did the latest run finish?")
        await user.press("N")
    assert {"run-failed", "logged-warning"} <= set(answers())
    assert {each.evidence for each in answers().values()} == {"Could not check: no job log was given."}


async def test_a_proved_pass_is_folded_away_and_can_be_overruled():
    export(MENDED)
    async with reviewing() as user:
        assert "Does every parallel keyed stage" not in user.screen
        await user.click("passed on the evidence")
        assert "Nothing found in agg." in user.words
        await user.press("enter", "down", "f")
    assert answers()["split-groups"].answer == "fail"


async def test_the_summary_leads_to_what_is_open_and_approves_when_nothing_is():
    export(MENDED)
    async with reviewing() as user:
        await user.press("v")
        assert "Still open" in user.screen
        await user.press("space")
        assert user.shell.tab.step.status == "open"
        await user.press("home")
        await user.type("p" * user.shell.tab.review.progress[1])
        assert "Approved" in user.screen
        await user.press("y")
        assert user.app.clipboard.startswith("## Review of Load")


async def test_a_new_export_reopens_an_answer_and_says_why():
    export()
    answer("split-groups", "waived", "accepted")
    export(OTHERWISE_WRONG)
    async with reviewing() as user:
        assert "↺" in user.screen
        assert "It was answered 'waived'" in user.words


async def test_a_fact_settles_its_question_and_the_walk_goes_on():
    export(JOB.replace("data_set src", "sequential_file src"))
    async with reviewing() as user:
        tab = user.shell.tab
        await user.click("Is every large file read")
        await enter(user, "a", "100")
        assert {s.status for s in tab.review.steps if s.identity.guideline == "serial-file-read"} == {"pass"}
        assert tab.step.is_walked


async def test_against_opens_on_what_changed():
    export(MENDED, path="old.dsx")
    export()
    async with reviewing(against="old.dsx") as user:
        assert "hash(ID), sort(ID) → hash(ID, DAY), sort(ID)" in user.words
        await user.press("space")
        assert "hash(ID«, DAY»), sort(ID)" in user.screen
        await user.press("space")
        assert "Changed here" in user.screen
        assert "Did the latest run finish?" not in user.screen
        await user.press("c", "enter")
        assert "Did the latest run finish?" in user.screen


async def test_another_job_can_be_chosen_as_the_older_version():
    async with running(DEMO / "LoadSales.dsx", DEMO / "LoadSalesTuned.dsx", job="LoadSalesTuned", tab="review") as user:
        await user.press("c", "end", "enter")
        assert "Enable partitioned reads: No → Yes" in user.words


async def test_a_step_leads_to_its_stage_and_back():
    export()
    async with reviewing() as user:
        await user.press("enter")
        assert user.shell.tab_name == "stages"
        await user.press("escape", "f")
    assert list(answers()) == ["split-groups"]


async def test_an_answer_that_cannot_be_saved_says_so_and_stays_open(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    export()
    async with reviewing() as user:
        monkeypatch.setattr(os, "fsync", full)
        await user.press("p")
        assert "No space left on device" in user.words
        await user.press("escape")
        assert "0 of " in user.screen
        assert user.shell.tab.step.identity.guideline == "split-groups"


async def test_a_damaged_record_is_reported_and_keys_leave_it_alone():
    export()
    DEFAULT_FILE.write_text(damaged := "dstune: review\nversion: 1\njobs: [\n")
    async with reviewing() as user:
        assert "dstune-review.yaml:4" in user.words
        await user.press("p", "f", "u", "s", "space")
        assert DEFAULT_FILE.read_text() == damaged
        DEFAULT_FILE.unlink()
        await user.press("ctrl+r")
        assert "Checklist" in user.screen


async def test_a_name_or_a_note_is_never_markup():
    export(JOB.replace("aggregator agg", "aggregator [/red]agg"))
    async with reviewing() as user:
        await enter(user, "t", "[bold]note[/]")
        assert "[/red]agg › lnkIn" in user.screen
        assert "[bold]note[/]" in user.screen


async def test_a_sequence_has_no_review():
    async with running(DEMO / "retail.dsx", job=sequence_name(), tab="review") as user:
        assert "A review is for a parallel job" in user.screen


def sequence_name():
    return next(job["name"] for job in run_json("show", DEMO / "retail.dsx")["jobs"] if job["type"] == "sequence")


async def test_the_demo_leaves_no_record_behind():
    async with running_demo() as user:
        await user.press("5", "f")
        assert "1 of " in user.screen
    assert os.listdir() == []
