"""Each report ends with the command that comes next, and that command works as it stands."""

import shlex
from pathlib import Path, PureWindowsPath

import pytest

from dstune_tui.cli.next_command import dstune
from dstune_tui.model.options import Options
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
    assert review == ["review", "tuned.dsx", "--against", "my demo/LoadSales.dsx"]
    assert next_command(*review, "-o", "review.md") == ["gh", "pr", "comment", "--body-file", "review.md"]


def test_from_a_recommendation_to_the_administrators_script():
    script = follow("plan", "my demo", "--job", "LoadSales", "--recommend", steps=3)
    assert next_command(*script) == ["DS_PROJECT=name", "sh", "apply.sh"]
    assert "APT_TSORT_STRESS_BLOCKSIZE" in Path("apply.sh").read_text("utf-8")


def test_from_a_search_to_a_review():
    assert follow("find", "cust_id", "my demo", steps=2) == ["review", "NEW_EXPORT", "--against", "OLD_EXPORT"]


def test_in_a_repository_the_review_is_against_its_last_commit():
    Path(".git").mkdir()
    assert follow("trace", "CUST_ID", "my demo", steps=1) == ["review", "my demo", "--against", "git:HEAD"]


@pytest.mark.parametrize("command", ["check", "log", "score", "tune"])
def test_these_lead_to_tuning(command):
    assert next_command(command, "my demo")[:3] == ["dstune", "tune", "my demo"]


def test_the_chosen_edits_and_options_are_kept_but_not_a_value_that_may_be_secret():
    options = ["--rows", "lnkProducts=5000", "--set", "APT_NO_SORT_INSERTION=0", "--set", "SITE_KEY=hunter2"]
    words = next_command("tune", "my demo", "--job", "LoadSales", "--apply", "split-groups", *options)
    assert {"split-groups", "lnkProducts=5000", "APT_NO_SORT_INSERTION=0", "SITE_KEY=VALUE"} <= set(words)


def test_a_value_that_was_left_out_is_asked_for():
    assert "(fill in VALUE): dstune plan" in run("plan", "my demo", "--set", "SITE_DIR=/data").stdout


@pytest.mark.parametrize("words", [["check"], ["score"], ["find", "cust_id"], ["trace", "CUST_ID"]])
def test_a_long_command_stays_on_one_line(words):
    Path(".git").mkdir()
    folder = Path("my demo").rename("a long name " * 8 + "demo").name
    assert {folder, "APT_NO_SORT_INSERTION=0"} <= set(next_command(*words, folder, "--set", "APT_NO_SORT_INSERTION=0"))


def test_a_folder_with_a_commands_name_is_opened():
    Path("my demo").rename("demo")
    assert next_command("find", "lnkOrders", "demo")[:3] == ["dstune", "open", "demo"]


def test_a_pipe_is_not_named_again():
    paths = [Path("/dev/fd/63"), Path("/dev/stdin"), Path("4node.apt")]
    assert dstune(["tune"], paths, Options()) == "dstune tune INPUT INPUT 4node.apt"
    assert dstune(["review"], [], Options(), "--against", "/dev/fd/63") == "dstune review --against INPUT"


def test_a_windows_path_needs_no_quotes():
    assert dstune(["review"], [], Options(), PureWindowsPath(r"C:\jobs\a.dsx")) == "dstune review C:/jobs/a.dsx"


def test_a_saved_report_gets_no_such_line():
    run("check", "my demo", "-o", "report.txt", status=None)
    assert "Next, " not in Path("report.txt").read_text("utf-8")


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
