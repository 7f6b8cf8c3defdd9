"""The review of a commit, by keys."""

import shutil
from pathlib import Path

import pytest

from dstune_tui.diff.revision import load_revision
from dstune_tui.model.options import Options
from dstune_tui.review.options import ReviewOptions
from dstune_tui.review.record import DEFAULT_FILE, read_record
from dstune_tui.screens.launch import Launch
from dstune_tui.workspace import Workspace
from tests.building.command import run
from tests.review.reviewing import JOB, TWO_EDITS, answer, commit, export, three_jobs
from tests.screens.driving import launched, running

GATE = "review", "jobs", "--against", "git:HEAD~1", "--fail-unless-approved"
pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def reviewing(revision, path="jobs", size=(140, 45)):
    old = Workspace(load_revision(revision, [Path(path)]), Options())
    options = ReviewOptions(reviewer="ana", against=old, revision=revision)
    return launched(Launch((Path(path),), Options(), tab="review", review=options), size)


def commit_two_edits():
    three_jobs()
    commit()
    three_jobs(*TWO_EDITS)
    commit()


async def pass_while_in(user, job):
    while user.shell.tab.step and user.session.entry.name == job:
        await user.press("p")


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_a_commit_that_changes_two_of_three_jobs_is_reviewed_by_keys_and_exported(size):
    commit_two_edits()
    run(*GATE, status=1)
    async with reviewing("HEAD~1", size=size) as user:
        assert all(words in user.words for words in ("Incomplete", "Keys 1 change", "Match 1 change"))
        assert "Report" not in user.screen
        await user.press("space")
        assert all(words in user.words for words in ("Else «-3»", "Else «-1»", "table DW.FACTS (CUST_KEY)", "Report"))
        await pass_while_in(user, "Keys")
        assert user.session.entry.name == "Match"
        assert all(words in user.words for words in ("Unmatched rows are now dropped", "/out/matched.ds", "Incomplete"))
        await user.press("b")
        assert user.session.entry.name == "Keys"
        await user.press("space")
        await pass_while_in(user, "Match")
        assert "Approved" in user.screen
        await user.press("s", "enter", "enter")
    report = Path("change-review.md").read_text("utf-8")
    assert report.startswith("## Review of 2 jobs\n\n**✔ Approved**")
    assert all(words in report for words in ("### Keys", "### Match", "<ins>-1</ins>", "<ins>Inner</ins>", "pass (ana"))
    assert set(read_record(DEFAULT_FILE).jobs) == {"Keys", "Match"}
    assert run(*GATE, "--format", "markdown").stdout.startswith(report)


async def test_a_review_resumes_in_the_job_that_is_still_open():
    commit_two_edits()
    async with reviewing("HEAD~1") as user:
        await user.press("space")
        await pass_while_in(user, "Keys")
    async with reviewing("HEAD~1") as user:
        await user.press("space")
        assert "Unmatched rows are now dropped" in user.words
        await user.press("j")
        assert "Keys changed" in user.words
        assert "Report changed" not in user.words


async def test_a_changed_trigger_is_reviewed_in_its_sequence():
    night = (
        "job Night type=sequence\nactivity runKeys target=Keys\n-> lnkOk trigger=ok\nactivity runReport target=Report"
    )
    three_jobs()
    export(night, path="jobs/night.dsx")
    commit()
    export(night.replace("=ok", "=failed"), path="jobs/night.dsx")
    async with reviewing("HEAD") as user:
        await user.press("space")
        assert all(words in user.words for words in ("Old OK", "New failed", "table DW.FACTS"))
        await user.press("enter", "escape", "p")
        assert "Approved" in user.screen


async def test_the_walk_takes_in_a_job_that_was_removed():
    three_jobs()
    commit()
    Path("jobs/Keys.dsx").unlink()
    async with reviewing("HEAD") as user:
        await user.press("space")
        assert "The job is gone" in user.words
        await user.press("f")
        assert "Changes needed" in user.screen


async def test_a_revision_is_chosen_in_the_app():
    commit_two_edits()
    async with running("jobs", job="Report", tab="review") as user:
        await user.press("c", "down", "enter", "enter")
        assert "No job has changed" in user.words
        await user.press("c", "down", "down", "enter")
        await user.type("HEAD~1")
        await user.press("enter")
        assert "Match 1 change" in user.words


async def test_opening_the_review_stores_the_answers_that_follow_a_rename():
    export()
    answer("split-groups", "waived", "accepted")
    commit()
    export(JOB.replace("aggregator agg", "aggregator aggDay"))
    async with reviewing("HEAD", "load.dsx"):
        assert read_record(DEFAULT_FILE).jobs["Load"].answers[0].stage == "aggDay"
