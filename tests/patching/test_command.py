"""`dstune tune --as export`."""

import os
import re
from pathlib import Path

import pytest

from tests.building.command import DEMO, run, run_json
from tests.building.exports import write_dsx

JOB = "job Load\nsequential_file a\n-> one\nsort s keys=ID\n-> two\ndata_set b"
EDITS = ("--edit", "sort-memory s 64", "--edit", "stable-off s")


def test_it_prints_what_was_written_what_is_left_and_how_to_import_it():
    output = run("tune", write_dsx("in.dsx", JOB), *EDITS, "--as", "export", "-o", "my jobs.dsx").stdout
    assert re.search(
        r"(?s)by hand +stable-off s: no real export shows.*Written into Load\n +sort-memory s 64\n", output
    )
    assert 'dscmdimport /AF=AUTHFILE PROJECT "my jobs.dsx" /NUA' in output
    assert "dscc /af AUTHFILE PROJECT /j Load /f" in output
    assert "No import of a patched export has been tried on DataStage" in output
    assert ("set Stable Sort to False" in output, "Restrict Memory" in output) == (True, False)


def test_json_says_which_edits_are_in_the_file():
    (job,) = run_json("tune", write_dsx("in.dsx", JOB), *EDITS, "--as", "export", "-o", "out.dsx")["jobs"]
    assert [edit["written"] for edit in job["edits"] if edit["applied"]] == [True, False]


@pytest.mark.parametrize("output", [(), ("-o", "-"), ("-o", "in.dsx", "--force"), ("-o", "old", "--force")], ids=str)
def test_it_is_never_printed_and_replaces_no_file(output):
    Path("old").write_text("mine")
    before = write_dsx("in.dsx", JOB).read_bytes()
    assert not run("tune", "in.dsx", *EDITS, "--as", "export", *output, status=2).stdout
    assert (sorted(os.listdir()), Path("in.dsx").read_bytes(), Path("old").read_text()) == (
        ["in.dsx", "old"],
        before,
        "mine",
    )


def places(report, **wanted):
    edits = [(job["name"], edit) for job in report["jobs"] for edit in job["edits"]]
    return {(name, edit["id"]) for name, edit in edits if wanted.items() <= edit.items()}


def check_only_the_work_list_is_left(export, target):
    first = run_json("tune", export, "--as", "export", "-o", target)
    written = places(first, written=True)
    if written:
        assert places(run_json("tune", target), applied=True) <= places(first, applied=True, written=False), export
    return len(written)


def test_the_demo_job_needs_only_its_work_list_once_it_is_patched():
    assert check_only_the_work_list_is_left(DEMO / "LoadSales.dsx", "out.dsx") >= 3


def test_real_jobs_need_only_their_work_lists_once_they_are_patched(corpus):
    exports = [path for path in sorted((corpus / "dsx").rglob("*.dsx")) if b'JobType "3"' in path.read_bytes()]
    assert sum(check_only_the_work_list_is_left(path, path.name) for path in exports) > 10
