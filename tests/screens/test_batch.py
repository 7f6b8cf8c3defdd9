"""A sequence in the app: its call tree, its timeline and its findings."""

from pathlib import Path

import pytest

from tests.building.exports import write_dsx
from tests.building.history import runs_csv
from tests.project.designs import write_chain
from tests.readers.history.test_logs_and_json import EVENTS, write_log
from tests.screens.driving import running, running_demo


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_from_the_demos_job_to_its_batch_and_back(size):
    async with running_demo(size) as user:
        await user.press("B")
        assert "LoadSales holds the batch up" in user.words
        assert any("BuildProducts" in line and "▂" in line for line in user.lines)
        await user.press("down")
        assert "Slack 4m 52s" in user.details
        await user.press("h")
        assert (user.session.entry.name, user.shell.tab_name) == ("LoadSales", "findings")
        await user.press("escape")
        assert "BuildProducts" in user.cursor
        await user.press("r", "down", "enter")
        assert "failed run of 2024-03-05" in user.screen
        await user.press("2")
        assert "Jobs that share nothing run one after another" in user.screen


async def test_the_call_tree_opens_a_nested_job_and_gives_way_to_the_activities():
    outer = 'job Outer type=sequence\nactivity go as=CSequencer target=""\nactivity runInner target=Inner'
    inner = "job Inner type=sequence\nactivity runLoad target=Load\nactivity runGone target=Gone"
    path = write_dsx("jobs.dsx", outer, inner, "job Load\ndata_set src\ndata_set out")
    async with running(path, jobs=("Outer",)) as user:
        assert "Gone" in user.screen
        assert "not among the inputs" in user.screen
        await user.press("down", "down", "enter")
        assert user.session.entry.name == "Load"
        assert "Data Set" in user.screen
        await user.press("escape")
        assert "Load" in user.cursor
        await user.press("6")
        assert "The longest chain is 2 jobs" in user.words
        await user.press("1", "t")
        assert "Sequencer" in user.screen
        await user.press("t")
        assert "Call tree" in user.screen


async def test_the_project_view_shows_time_and_what_runs_a_job():
    async with running_demo((80, 24)) as user:
        await user.press("j")
        assert user.cursor.split()[-5:] == ["8m", "32s", "run", "by", "NightlySales"]


async def test_a_large_batch_is_analysed_on_request():
    names = [f"Job{number}" for number in range(70)]
    sequence = "job Nightly type=sequence\n" + "\n\n".join(f"activity run{name} target={name}" for name in names)
    jobs = [f"job {name}\ndata_set src\ndata_set out paths=/{name}.ds" for name in names[:2]]
    Path("runs.csv").write_text(runs_csv(*(f"{name} 0 {60 + n}" for n, name in enumerate(names))))
    async with running(write_dsx("jobs.dsx", sequence, *jobs), "runs.csv", job="Nightly", tab="run") as user:
        assert "What runs at once" not in user.details
        await user.press("l")
        assert "What runs at once" in user.details
        await user.press("h")
        assert user.toasts == ["Job69 is not among the inputs. Press + to add its export."]


async def test_a_sequences_log_alone_has_a_timeline_and_its_messages():
    async with running(write_log(enumerate(EVENTS)), tab="run") as user:
        assert "Load holds the batch up" in user.words
        await user.press("m")
        assert "finished" in user.screen
        assert "holds the batch up" not in user.words
        await user.press("t")
        assert "Load.east" in user.screen


async def test_a_csv_alone_has_a_timeline():
    Path("runs.csv").write_text(runs_csv("Extract 0 60", "Load 62 500"))
    async with running("runs.csv") as user:
        assert "Load holds the batch up" in user.words
        await user.press("1", "B", "h")
        assert user.toasts == ["Load is not among the inputs. Press + to add its export."]


async def test_jobs_that_a_scheduler_runs_have_a_timeline_that_leads_to_them():
    Path("runs.csv").write_text(runs_csv("Extract 0 60", "Sort 62 100", "Report 101 500"))
    async with running(write_chain(), "runs.csv") as user:
        assert "B batch" in user.screen
        await user.press("B", "down", "h")
        assert (user.session.entry.name, user.shell.tab_name) == ("Report", "findings")
        await user.press("escape")
        assert "Extract" in user.cursor


@pytest.mark.parametrize(
    ("text", "where"), [("CUST_ID", "partitioning key"), ("NET_AMOUNT", "Column for calculation"), ("SPENT", "SQL")]
)
async def test_a_column_is_traced_from_wherever_a_search_finds_it(text, where):
    async with running_demo((80, 24)) as user:
        await user.press("j")
        await user.type(f"/{text}")
        await user.until("Found in")
        await user.press("down", "up")
        for _ in range(4):
            if where not in user.cursor:
                await user.press("down")
        assert where in user.cursor
        await user.press("c")
        await user.until("Comes from")
        assert f"A change to {text} reaches" in user.words
