import asyncio
from pathlib import Path

from dstune_tui.project import loaded
from tests.building.command import run
from tests.building.exports import write_dsx
from tests.building.isx import isx_bytes
from tests.project.designs import write_chain
from tests.project.net_chain import CHAIN
from tests.screens import samples
from tests.screens.driving import running


async def checked(user):
    async with asyncio.timeout(60):
        while "checking…" in user.screen:
            await asyncio.sleep(0.05)
            await user.settle()


def listed(user):
    return [job.name for job in user.shell.tab.rows.items]


async def test_jobs_are_ranked_and_counted_by_guideline():
    async with running(write_chain()) as user:
        await checked(user)
        assert listed(user) == ["Report", "Extract", "Sort", "Apart"]
        assert "dataset-resorted 1 in 1 job" in user.words
        await user.press("s")
        assert listed(user) == ["Apart", "Extract", "Report", "Sort"]


async def test_one_key_unfolds_the_project():
    async with running(write_chain()) as user:
        await checked(user)
        assert "Folded:" in user.words
        assert "config-not-parameter" not in user.words
        await user.press("u")
        await checked(user)
        assert "config-not-parameter" in user.words
        assert "Folded:" not in user.words
        await user.press("u")
        assert "config-not-parameter" not in user.words


async def test_filters_and_search_narrow_the_list():
    async with running(write_chain(), size=(80, 24)) as user:
        await checked(user)
        await user.press("f")
        assert listed(user) == ["Report"]
        await user.press("f")
        assert set(listed(user)) == {"Report", "Extract"}
        await user.press("/", *"extr", "enter")
        assert user.session.entry.name == "Extract"


async def test_a_guideline_leads_to_its_jobs_and_their_stage():
    async with running(write_chain()) as user:
        await checked(user)
        await user.click("dataset-resorted")
        assert listed(user) == ["Report"]
        await user.press("enter")
        assert "already sorted on ID by Sort" in user.words


async def test_arrows_follow_the_data_between_jobs():
    async with running(write_chain()) as user:
        await checked(user)
        assert "Fed by Sort data set /data/orders.ds" in " ".join(user.shell.tab.details.text.split())
        await user.press("f", "left", "left")
        assert user.shell.tab.rows.current.name == "Extract"
        await user.press("right")
        assert user.shell.tab.rows.current.name == "Sort"


async def test_one_job_of_a_large_project_opens_first_and_is_linked_afterwards(monkeypatch):
    monkeypatch.setattr(loaded, "LINKED_AT_ONCE_BYTES", 1)
    async with running(write_chain(), job="Report", tab="findings") as user, asyncio.timeout(60):
        while "A data set is sorted" not in user.screen:
            await asyncio.sleep(0.05)
        assert "dataset-resorted" in {finding.guideline.id for finding in user.session.analysis.findings}


async def test_namesakes_are_told_apart_by_the_file_that_was_given():
    job = "job Load\ndata_set src\ndata_set out"
    Path("prod.isx").write_bytes(isx_bytes(job))
    async with running(write_dsx("dev.dsx", job), "prod.isx", size=(80, 24)) as user:
        await checked(user)
        assert "Load dev.dsx" in user.words
        assert "Load prod.isx" in user.words
    async with running(write_dsx("twice.dsx", job, job), size=(80, 24)) as user:
        assert "Load 2 of 2" in user.words


async def test_the_filter_passes_over_a_severity_that_no_job_has():
    jobs = (f"job Load{number}\nsequential_file src\ndata_set out" for number in range(2))
    async with running(write_dsx("jobs.dsx", *jobs)) as user:
        await checked(user)
        await user.press("f")
        assert listed(user) == ["Load0", "Load1"]
        assert "· errors" not in user.screen


async def test_a_fault_of_the_configuration_is_counted_once():
    async with running(write_chain(), samples.config(scratch="/scratch")) as user:
        await checked(user)
        assert "shared-scratch 1 in 4 jobs" in user.words


async def searched(user, text):
    await user.type(["/", *text])
    async with asyncio.timeout(60):
        while "searching…" in user.screen:
            await user.pilot.pause(0.05)


async def test_a_search_finds_a_file_in_every_job_and_a_hit_opens_at_its_stage():
    async with running(write_chain(), size=(80, 24)) as user:
        await searched(user, "orders.d?")
        assert "Report src data set read /data/orders.ds Sort out data set written /data/orders.ds" in user.words
        await user.press("down", "enter")
        assert (user.session.entry.name, user.shell.tab.place.names) == ("Sort", ("out", ""))
        await user.press("escape")
        assert "data set written" in user.cursor
        await user.press("escape")
        assert len(listed(user)) == 4


async def test_one_key_on_a_column_traces_it_and_a_step_opens_in_its_job():
    async with running(write_dsx("jobs.dsx", *CHAIN), size=(80, 24)) as user:
        await searched(user, "gross")
        await user.press("down", "c")
        assert "table SRC.ORDERS PRICE" in user.words
        while "Stub ›" not in user.cursor:
            await user.press("down")
        await user.press("enter")
        assert user.session.entry.name == "Stub"
        assert "db" in user.cursor


def test_check_counts_the_same_jobs_as_the_app_for_a_fault_of_the_configuration():
    lines = run("check", write_chain(), samples.config(scratch="/scratch"), status=1).stdout.splitlines()
    assert ["shared-scratch", "1", "4"] in [line.split()[1:] for line in lines]
