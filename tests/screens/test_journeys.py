"""The demo from end to end, by keys alone, on the smallest screen: each step names the key that leads to the next."""

from pathlib import Path

from dstune_tui.model.options import Options
from dstune_tui.screens.app import Dstune
from dstune_tui.screens.launch import Launch
from dstune_tui.support.demo import copy_demo
from dstune_tui.workspace import open_workspace
from tests.building.command import DEMO
from tests.screens import samples
from tests.screens.driving import User, running, running_demo


async def save_as(user, name):
    await user.press("enter", "ctrl+u")
    await user.type([*str(Path(name).resolve()), "enter"])


async def test_from_the_slow_batch_to_a_patched_export_and_a_script_for_every_job():
    async with running_demo(size=(80, 24)) as user:
        await user.press("3")
        assert "B batch" in user.lines[-1]
        await user.press("B")
        assert "h slow job" in user.lines[-1]
        assert "B batch" not in user.lines[-1]
        await user.press("h", "down")
        assert "t try fix" in user.lines[-1]
        await user.press("t", "t")
        assert all(words in user.toasts[-1] for words in ("That saves", "x exports the work list"))

        await user.press("x")
        assert "1. xfmParse › Output › lnkParsed › Columns: delete" in user.screen
        assert "        TILL_NOTE. Delete it" in user.screen
        await user.press("down")
        await save_as(user, "tuned.dsx")
        assert "TILL_NOTE" in Path("tuned.dsx").read_text("cp1252")
        assert "A all jobs" in user.screen
        await user.press("A")
        assert "the ones recommended for LoadSales" in user.words
        assert "Plan for 8 jobs" in user.screen
        await user.press("x")
        assert "was previewed" not in user.words
        await save_as(user, "change.sh")
        script = Path("change.sh").read_text()
        assert "assign APT_TSORT_STRESS_BLOCKSIZE" in script
        assert "sh FILE undo" in script

        assert "c trace" in user.screen
        await user.press("c")
        assert "A change to ORDER_ID reaches 1 job" in user.words
        assert "v review a change" in user.screen
        await user.press("v")
        assert user.shell.tab_name == "review"
        assert "A git revision" in user.screen


async def save_patched_export(user, name="tuned.dsx"):
    await user.press("4", "t", "x", "down")
    await save_as(user, name)


async def test_one_key_reviews_a_patched_export_and_one_comes_back_to_the_plan():
    async with running_demo(size=(80, 24)) as user:
        await save_patched_export(user)
        assert "v review" in user.screen
        await user.press("v")
        assert "This is the patched export. esc returns to the plan." in user.screen
        assert "Column TILL_NOTE removed" in user.details
        assert "with plan" not in user.lines[0]
        await user.press("space")
        assert "ExportLoyalty, ExportStock and ReportRegions" in user.details

        await user.press("ctrl+r", "s", "enter", "enter")
        assert "TILL" in Path("LoadSales-review.md").read_text("utf-8")
        await user.press("q")
        assert "The plan is not saved." in user.words

        await user.press("n", "escape")
        assert "7 changes, not saved" in user.screen
        await user.press("u")
        assert "with plan" not in user.lines[0]


async def test_a_patched_export_that_is_saved_among_the_inputs_is_reviewed_once():
    copy_demo(Path("demo"))
    async with running("demo", job="LoadSales") as user:
        await save_patched_export(user, "demo/tuned.dsx")
        await user.press("v", "ctrl+r")
        assert [job.name for job in user.session.workspace.jobs].count("LoadSales") == 1
        assert "Column TILL_NOTE removed" in user.details


async def test_a_large_project_is_reloaded_after_the_patched_exports_jobs_were_listed(monkeypatch):
    async with running_demo() as user:
        await save_patched_export(user)
        await user.press("v", "j", "escape", "escape")
        monkeypatch.setattr("dstune_tui.project.loaded.LINKED_AT_ONCE_BYTES", 0)
        await user.press("ctrl+r")
        await user.pilot.pause(1)
        assert "7 changes, not saved" in user.screen


async def test_a_copy_of_the_patched_export_outlives_a_reload():
    async with running_demo() as user:
        await save_patched_export(user)
        await user.press("v", "4", "enter", "x", "down")
        await save_as(user, "again.dsx")
        await user.press("v", "ctrl+r")
        assert user.session.entry.file.endswith("again.dsx")
        assert [job.name for job in user.session.workspace.jobs].count("LoadSales") == 1


async def test_a_plan_for_the_patched_export_is_not_lost_unasked():
    async with running_demo() as user:
        await save_patched_export(user)
        await user.press("v", "4", "enter", "escape")
        assert "The plan is not saved. Go back anyway?" in user.words
        await user.press("y")
        assert "7 changes, not saved" in user.screen


async def test_a_log_that_is_added_after_the_work_list_is_compared_with_the_run_before():
    log = (DEMO / "LoadSales.log").read_bytes()
    last_run = log[log.rindex(b"Item #", 0, log.rindex(b"Starting Job")) :]
    Path("after.log").write_bytes(last_run.replace(b"2024-03-05", b"2024-03-06"))
    async with running_demo(size=(80, 24)) as user:
        await user.press("4", "t", "x")
        await save_as(user, "steps.txt")
        assert "+ compare runs" in user.screen
        await user.press("+")
        await user.type([*str(Path("after.log").resolve()), "enter"])
        assert "Run 3 took 8m 33s, as long as run 2 (measured)." in user.screen
        assert "A all jobs" in user.lines[-1]
        await user.press("A")
        assert "Plan for 8 jobs" in user.screen


async def test_long_rows_show_less_and_never_part_of_a_name():
    async with running_demo(size=(80, 24)) as user:
        await user.press("2")
        assert "Same after a file or a sequential stage keeps …" in user.screen
        await user.press("4", "t")
        assert "drop srtRegion.lnkByRegion SEGMENT, ORDER_ID, UNIT_COST and 5 more" in user.screen
        await user.press("1", "home", "c", "down", "down")
        assert "WeekdayFromDate(lnkOrders.ORDER_DATE)" in user.screen
        assert "…" not in user.screen


async def test_jobs_that_wait_for_a_choice_of_configuration_say_how_to_make_it():
    async with running(samples.project(), samples.config(2), samples.config(4), size=(80, 24)) as user:
        await user.until("inputs conflict")
        await user.click("Orders")
        assert "Press enter to choose one." in user.words
        await user.press("enter", "enter")
        assert user.session.analysis


async def test_a_note_leaves_the_details_in_view_on_a_small_screen():
    async with Dstune(Launch((samples.orders(),))).run_test(size=(80, 24), notifications=True) as pilot:
        user = User(pilot)
        await user.settle()
        before = user.lines
        user.app.notify("A note")
        await user.until("A note")
        assert user.lines[3:] == before[3:]


async def test_a_count_of_processes_is_not_called_measured_under_a_plan():
    async with running_demo() as user:
        assert "45 processes (measured)" in user.lines[0]
        await user.press("4", "r", "escape")
        assert "with plan · 4 nodes · 45 processes (as today)" in user.lines[0]


async def test_a_fix_that_was_only_tried_does_not_pass_the_review():
    async with running_demo() as user:
        await user.press("2", "t")
        assert "error" not in user.lines[0]
        await user.press("5")
        assert "✖  jnCustomer › lnkClean" in user.cursor
        assert "A review leaves out edits that are only tried. x saves a patched export." in user.screen
        await user.press("x")
        assert "The patched export, ready to import" in user.screen
        await user.press("escape", "6")
        assert "Edits that are only tried change nothing here." in user.screen
        await user.press("4", "R", "6")
        assert "only tried" not in user.screen


async def test_the_patched_job_is_told_from_its_namesake():
    other = Path("first.dsx")
    other.write_bytes((DEMO / "LoadSalesTuned.dsx").read_bytes().replace(b"LoadSalesTuned", b"LoadSales"))
    async with running(other, DEMO / "LoadSales.dsx") as user:
        await user.until("✖ 1")
        await user.press("home", "enter")
        await save_patched_export(user)
        await user.press("v")
        assert "Column TILL_NOTE removed" in user.details


async def test_a_patched_flow_is_reviewed_under_the_name_of_its_original(corpus):
    async with running(corpus / "flows", job="range-lookup") as user:
        await save_patched_export(user, "tuned.json")
        await user.press("v")
        assert "Columns removed" in user.details
        assert len(user.session.workspace.jobs) == len(open_workspace([corpus / "flows"], Options()).jobs)


async def test_an_isx_job_says_that_it_cannot_be_patched_before_a_name_is_asked_for(corpus):
    async with running(corpus / "isx/project.isx", job="ETL_LPS_DN") as user:
        await user.press("4", "t", "x", "down")
        assert "Export the job as DSX, or take the work list." in user.words
