"""Each report ends with the command that comes next, and that command works as it stands."""

import shlex
from pathlib import Path

import pytest

from tests.building.command import run


@pytest.fixture(autouse=True)
def demo():
    run("demo", "--to", "my demo")


def next_command(*words):
    lines = [line for line in run(*words, status=None).output.splitlines() if not line.startswith("Used the")]
    assert lines[-1].startswith("Next, ")
    return shlex.split(lines[-1].partition(": ")[2])


def follow(*words, steps):
    for _ in range(steps):
        program, *words = next_command(*words)
        assert program == "dstune"
    return words


def test_from_the_batch_to_the_review_of_a_patched_export():
    review = follow("batch", "my demo", steps=3)
    assert review == ["review", "tuned.dsx", "--against", str(Path("my demo", "LoadSales.dsx"))]
    assert next_command(*review, "-o", "review.md") == ["gh", "pr", "comment", "--body-file", "review.md"]


def test_from_a_recommendation_to_the_administrators_script():
    script = follow("plan", "my demo", "--job", "LoadSales", "--recommend", steps=3)
    assert next_command(*script) == ["DS_PROJECT=name", "sh", "apply.sh"]
    assert "APT_TSORT_STRESS_BLOCKSIZE" in Path("apply.sh").read_text("utf-8")


def test_from_a_search_to_a_review():
    assert follow("find", "cust_id", "my demo", steps=2) == ["review", "my demo", "--against", "git:HEAD"]


@pytest.mark.parametrize("command", ["check", "log", "score", "tune"])
def test_these_lead_to_tuning(command):
    assert next_command(command, "my demo")[:3] == ["dstune", "tune", "my demo"]


def test_the_chosen_edits_and_options_are_kept_but_not_a_value_that_may_be_secret():
    options = ["--rows", "lnkProducts=5000", "--set", "APT_NO_SORT_INSERTION=0", "--set", "SITE_KEY=hunter2"]
    words = next_command("tune", "my demo", "--job", "LoadSales", "--apply", "split-groups", *options)
    assert {"split-groups", "lnkProducts=5000", "APT_NO_SORT_INSERTION=0", "SITE_KEY=VALUE"} <= set(words)


def test_a_file_on_standard_output_gets_no_such_line():
    assert "Next, " not in run("tune", "my demo", "--job", "LoadSales", "--as", "worklist").stdout
    assert "Next, " not in run("plan", "my demo", "--job", "LoadSales", "--recommend", "--as", "sh").stdout


@pytest.mark.parametrize(
    ("command", "words"), [("check", "12,480,316 rows × 204 B"), ("tune", "set Number Of Readers Per Node to 4")]
)
def test_the_detail_is_one_option_away(command, words):
    brief, full = (run(command, "my demo", "--job", "LoadSales", *more, status=None).stdout for more in ([], ["--all"]))
    assert words not in brief
    assert words in full
