from pathlib import Path

import pytest

from dstune_tui.planner.profile import load_profile
from dstune_tui.screens.plan.adding import add_presets, add_settings
from tests.building.exports import write_dsx
from tests.planner.project_files import dsparams
from tests.screens.driving import running, running_demo

JOB = """
job Load
row_generator src
sort srt keys=NAME memory=64
-> lnkIn
remove_duplicates rd keys=ID
data_set out
"""
SORT_MEMORY = "APT_TSORT_STRESS_BLOCKSIZE"


@pytest.fixture(autouse=True)
def files(scratch_folder):
    write_dsx("job.dsx", JOB)
    Path("DSParams").write_text(dsparams(APT_OLD_BOUNDED_LENGTH="False", DB_LOGIN="CANARY0secret"))


def planning(*paths, **options):
    return running(*(paths or ("job.dsx", "DSParams")), tab="plan", **options)


async def go_to(user, words):
    await user.press("slash", "ctrl+u")
    await user.type(words)
    await user.press("enter")


def plan_of(user):
    return user.session.workspace.overrides


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_a_number_is_checked_and_previewed_as_it_is_typed(size):
    async with planning(size=size) as user:
        await go_to(user, "stress")
        await user.press("enter", "1", "x", "enter")
        assert "cannot be '1x': it takes a whole number of MB" in user.words
        await user.press("backspace", "G")
        assert "1 sort × 2 partitions × 1 GB = 2 GB" in user.words
        assert plan_of(user) == {}
        await user.press("enter")
        assert plan_of(user) == {SORT_MEMORY: "1024"}
        await user.press("enter", "5", "escape")
        assert plan_of(user) == {SORT_MEMORY: "1024"}
        assert "20 MB → 1 GB" in user.words


async def test_a_switch_names_the_harm_and_is_undone_redone_and_reset():
    async with planning() as user:
        await user.click("APT_NO_SORT_INSERTION")
        assert "If on rd would give wrong rows." in user.words
        await user.click("▌")
        assert "error rd › lnkIn unsorted-input" in user.words
        assert "unsorted-input" in [finding.guideline.id for finding in user.session.analysis.findings]
        states = []
        for key in ("u", "U", "R", "u", "d", "minus"):
            await user.press(key)
            states.append(plan_of(user).get("APT_NO_SORT_INSERTION", "-"))
        assert states == ["-", "1", "-", "1", "-", None]


async def test_a_choice_steps_through_its_other_values_and_out_of_the_plan():
    async with planning() as user:
        await go_to(user, "policy")
        states = []
        for _ in range(3):
            await user.press("enter")
            states.append(plan_of(user).get("APT_BUFFERING_POLICY"))
        assert states == ["FORCE_BUFFERING", "NO_BUFFERING", None]


async def test_an_unknown_name_offers_the_nearest_and_may_still_be_set():
    async with planning() as user:
        await go_to(user, "APT_NO_JOBMOM")
        assert "APT_NO_JOBMON" in user.screen
        await user.press("down", "enter", *"[/x", "enter")
        assert plan_of(user) == {"APT_NO_JOBMOM": "[/x"}
        assert "→ [/x" in user.words


async def test_with_no_job_a_recommendation_is_exported_with_its_undo():
    async with planning("DSParams") as user:
        await user.press("r")
        assert "Added 1 setting" in user.words
        await user.press("escape", "x", "down")
        assert "delete APT_OLD_BOUNDED_LENGTH" in user.words
        await user.press("enter", "enter")
    script = Path("plan.dsadmin.sh").read_text()
    assert "remember APT_OLD_BOUNDED_LENGTH" in script
    assert "CANARY0secret" not in script


async def test_quitting_asks_until_the_plan_is_saved_and_the_profile_reopens():
    async with planning() as user:
        await go_to(user, "nodes")
        await user.press("enter", "8", "enter")
        await go_to(user, "preset timing")
        await user.press("enter", "q")
        assert "The plan is not saved" in user.words
        await user.press("n", "s", "enter", "q")
        assert not user.app.is_running
    saved = load_profile(Path("Load.profile.yaml"))
    assert (saved.nodes, list(saved.overrides)) == (8, ["APT_PM_PLAYER_TIMING", "APT_PM_PLAYER_MEMORY"])
    async with planning("job.dsx", "Load.profile.yaml") as user:
        assert "2 (assumed) → 8" in user.words
        await user.press("q")
        assert not user.app.is_running


async def test_an_answer_sharpens_the_preview_and_keeps_the_plan():
    async with planning(set=(f"{SORT_MEMORY}=1G",)) as user:
        await user.press("a", "enter", *"1500M", "enter")
        assert "The job needs 2.1 GB on the host, which has 1.5 GB." in user.words


async def test_other_tabs_add_to_the_plan():
    async with running("job.dsx") as user:
        add_presets(user.shell, "score")
        await user.settle()
        add_settings(user.shell, {"APT_MAX_DELIMITED_READ_SIZE": "500000"}, "A record was too long.")
        await user.settle()
        assert "Reason A record was too long." in user.words
        await user.press("u")
        assert plan_of(user) == {"APT_DUMP_SCORE": "1"}
        await user.press("q")
        assert "The plan is not saved" in user.words


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (160, 45)])
async def test_the_list_cuts_no_name(size):
    async with planning(size=size) as user:
        await go_to(user, "one_node")
        assert "▌  APT_NO_ONE_NODE_COMBINING_OPTIMIZATION  " in user.screen
        await go_to(user, "buffering_policy")
        assert "APT_BUFFERING_POLICY AUTOMATIC_BUFFERING" in user.words


@pytest.mark.parametrize(("key", "title"), [("x", "Export the plan"), ("s", "Save as profile")])
async def test_a_recommendation_leads_straight_to_its_export(key, title):
    async with planning() as user:
        await user.press("r", key)
        assert title in user.screen


TWICE = """
job Load
data_set src
-> lnkIn hash(ID)
sort srt keys=ID stable=false
-> lnkAgain same sort(ID)
aggregator agg keys=ID method=sort aggregates="sum(AMOUNT) TOTAL; max(NAME) LAST; max(DAY) LATEST"
database out
"""


def guidelines(user):
    return [finding.guideline.id for finding in user.session.analysis.findings]


async def test_one_key_tries_a_fix_and_every_tab_shows_it_until_it_is_undone():
    write_dsx("twice.dsx", TWICE)
    async with running("twice.dsx", tab="findings") as user:
        await user.press("t")
        assert "no-sort agg.lnkAgain" in user.cursor
        assert "Saves 59 B a row of lnkIn sorted" in user.words
        assert "with plan" in user.lines[0]
        assert "redundant-sort" not in guidelines(user)
        await user.press("3")
        assert "link sort" not in user.words
        await user.press("4", "u")
        assert "redundant-sort" in guidelines(user)
        await user.press("U")
        assert "redundant-sort" not in guidelines(user)


async def test_a_typed_edit_is_checked_saved_and_handed_back():
    write_dsx("twice.dsx", TWICE)
    async with planning("twice.dsx") as user:
        await user.press("e")
        await user.type("no-sort lnkAgian")
        assert "the nearest is agg.lnkAgain" in user.words
        await user.press("ctrl+u")
        await user.type("no-sort lnkAgain")
        await user.press("enter", "s", "enter")
        assert load_profile(Path("Load.profile.yaml")).edits[0].edits == ("no-sort agg.lnkAgain",)
        await user.press("x", "enter", "enter")
        assert "clear Perform sort" in Path("Load.worklist.txt").read_text("utf-8")
        await user.press("x", "down", "enter", "enter")
        assert "1 edit written" in user.words
        assert Path("Load.tuned.dsx").exists()


async def test_an_edit_whose_place_is_gone_is_reported_and_can_be_dropped():
    Path("old.yaml").write_text("dstune: profile\nversion: 2\nedits:\n- edit: [remove-sort srtOld]\n")
    async with planning("job.dsx", "old.yaml") as user:
        assert "It is not made: Load has no stage called srtOld" in user.words
        await user.press("d")
        assert not user.session.workspace.profile.edits


async def test_the_header_calls_no_count_measured_under_a_plan():
    async with running_demo() as user:
        await user.press("4")
        assert "(measured)" in user.lines[0]
        await go_to(user, "APT_IO_NOMAP")
        await user.press("enter")
        assert "with plan" in user.lines[0]
        assert "(measured)" not in user.lines[0]
