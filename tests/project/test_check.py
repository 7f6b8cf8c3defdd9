import os
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from dstune_tui.project import loaded
from dstune_tui.readers.classic import contents
from dstune_tui.support import workers
from tests.building.command import DEMO, run, run_json
from tests.building.exports import write_dsx
from tests.project.designs import APART, EXTRACT, REPORT, SORT, write_chain


def places(content):
    return {(finding["job"], finding["guideline"]) for finding in content["findings"]}


def test_jobs_are_linked_across_files():
    Path("jobs").mkdir()
    for number, job in enumerate((REPORT, SORT, EXTRACT)):
        write_dsx(f"jobs/{number}.dsx", job)
    assert places(run_json("check", "jobs", status=1)) >= {
        ("Extract", "intermediate-file"),
        ("Report", "dataset-resorted"),
    }


def test_one_job_of_a_project_has_the_findings_that_it_has_in_the_whole():
    whole = run_json("check", write_chain(), status=1)["findings"]
    alone = run_json("check", "chain.dsx", "--job", "Report", status=1)["findings"]
    assert [f for f in alone if not f["shared"]] == [f for f in whole if f["job"] == "Report" and not f["shared"]]


def test_a_project_leads_with_its_ranking():
    ranking = run_json("check", write_chain(), status=1)["ranking"]
    assert [(each["job"], each["errors"]) for each in ranking] == [("Report", 1), ("Extract", 0), ("Sort", 0)]
    lines = run("check", "chain.dsx", status=1).stdout.splitlines()
    assert lines[0].startswith("4 jobs: ✖ 1 error")
    assert lines[1].startswith("Start with Report")


def test_jobs_past_the_first_ten_take_a_line_for_each_finding():
    write_dsx("many.dsx", *(REPORT.replace("job Report", f"job Report{number}") for number in range(12)))
    text = run("check", "many.dsx", "--all", status=1).stdout
    assert text.count("split-groups") == 12 + 10 + 5 + 2
    assert "✖ error  Report11 › agg › to_agg  split-groups  " in text


def test_a_fault_of_the_configuration_is_reported_once():
    findings = run_json("check", write_chain(), DEMO / "4node.apt", status=1)["findings"]
    shared = [finding["message"] for finding in findings if finding["shared"]]
    assert shared
    assert len(shared) == len(set(shared))


def test_the_stored_partitioning_reaches_the_tree_of_the_reader():
    assert (
        "same: hash(ID)"
        in run(
            "show", write_dsx("two.dsx", SORT, REPORT.replace("-> hash(ID) sort(ID)", "-> same")), "--job", "Report"
        ).stdout
    )


@pytest.mark.parametrize("command", ["show", "score", "plan", "check"])
def test_one_job_of_a_project_has_the_same_result_at_any_size(monkeypatch, command):
    write_dsx("two.dsx", SORT, REPORT.replace("-> hash(ID) sort(ID)", "-> same"))
    small = run(command, "two.dsx", "--job", "Report", status=None).output
    monkeypatch.setattr(loaded, "LINKED_AT_ONCE_BYTES", 1)
    assert run(command, "two.dsx", "--job", "Report", status=None).output == small


def test_a_damaged_job_costs_only_its_own_results():
    path = write_chain()
    path.write_text(path.read_text().replace("END DSRECORD", "END DSRECROD", 1))
    content = run_json("check", path, status=2)
    assert [job["name"] for job in content["jobs"]] == ["Extract", "Report", "Sort"]
    assert [each["file"] for each in content["unreadable"]] == ["chain.dsx"]


@pytest.mark.parametrize("method", ["spawn", *["fork"] * (sys.platform == "linux")])
def test_any_number_of_workers_gives_the_same_output(method, monkeypatch):
    arguments = ("check", write_chain(), DEMO, "--housekeeping", "--rows", "to_agg=5M", "--format", "sarif")
    alone = run(*arguments, status=1).stdout
    monkeypatch.setattr(workers, "start_method", lambda: method)
    monkeypatch.setenv(workers.COUNT_VARIABLE, "2")
    assert run(*arguments, status=1).stdout == alone


@pytest.mark.parametrize("room", [0, 9000, loaded.MAX_KEPT_BYTES])
def test_each_job_is_parsed_once_with_the_same_result_however_many_the_workers_keep(room, monkeypatch):
    arguments = ("check", write_chain(), *sorted(Path(DEMO).glob("*.dsx")), "--housekeeping")
    expected, parsed, build_job = run_json(*arguments, status=1), Counter(), contents.build_job

    def counting(records, origin):
        parsed[origin.name] += 1
        return build_job(records, origin)

    monkeypatch.setattr(contents, "build_job", counting)
    monkeypatch.setattr(loaded, "MAX_KEPT_BYTES", room)
    assert run_json(*arguments, status=1) == expected
    assert set(parsed.values()) == {1}


def test_spawned_workers_read_every_real_format(corpus, monkeypatch):
    arguments = ("check", *(corpus / folder for folder in ("dsx", "xml", "isx", "flows")))
    alone = run_json(*arguments, status=None)
    monkeypatch.setattr(workers, "start_method", lambda: "spawn")
    monkeypatch.setenv(workers.COUNT_VARIABLE, "2")
    assert run_json(*arguments, status=None) == alone


def test_a_bad_worker_count_is_refused(monkeypatch):
    monkeypatch.setenv(workers.COUNT_VARIABLE, "many")
    assert "give a number from 1 to" in run("check", write_chain(), status=2).stderr


INTERRUPTED = """
import os, signal
from dstune_tui.__main__ import main
from dstune_tui.project.linking import LinkedJobs

LinkedJobs.keep = lambda *_: os.killpg(0, signal.SIGINT)
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it signals a process group")
def test_ctrl_c_ends_all_processes_quietly():
    ended = subprocess.run(
        [sys.executable, "-c", INTERRUPTED, "check", write_dsx("jobs.dsx", APART, EXTRACT, SORT)],
        env={**os.environ, workers.COUNT_VARIABLE: "2"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        start_new_session=True,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (ended.returncode, ended.stdout, ended.stderr) == (130, "", "")
