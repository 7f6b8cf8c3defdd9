import shutil
from importlib.resources import files
from pathlib import Path

import pytest

from dstune_tui.model.facts import Ask
from dstune_tui.model.options import Options
from dstune_tui.readers.facts import read_facts
from dstune_tui.readers.knowledge import read_knowledge
from dstune_tui.support.errors import DstuneError, InputError
from dstune_tui.support.yaml_files import parse
from dstune_tui.workspace import open_workspace
from tests.building.command import run, run_json
from tests.building.exports import write_dsx

JOB = "job Load\ndata_set src\n-> lnk roundrobin\naggregator agg keys=ID\ndata_set out"
SORT = "job Load\ndata_set src\n-> lnk hash(ID)\nsort srt keys=ID\ndata_set out"
FACTS_V1 = """\
dstune: facts
version: 1
site:
  cores: 8
  memory: 64G  # from the capacity plan
  scratch_space: 1G
  data_sets_on_nfs: no
jobs:
  # Month end
  Load:
    rows: {srt.lnk: 200M}
    row_bytes: {lnk: 100}
    distinct_keys: {lnk: 5000}
    table_rows: {lnk: 1M}
    answers: {sorted srt.lnk: yes}
"""
SETTINGS_V1 = """\
dstune: settings
version: 1
guidelines:
  split-groups: warning
  nfs-mmap: off
  node-count:
    severity: warning
    thresholds: {little_rows: 10}
questions:
  - {id: restartable, question: Can the job be run again after a failure?, why: Night runs are not watched.}
"""


def severities(*arguments):
    return {each["guideline"]: each["severity"] for each in run_json("check", *arguments, status=None)["findings"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_nearest_settings_change_and_silence_guidelines(encoding, monkeypatch):
    export = write_dsx("job.dsx", JOB).resolve()
    assert {"split-groups": "error", "nfs-mmap": "question"}.items() <= severities(export).items()
    Path("dstune.yaml").write_text(SETTINGS_V1, encoding, newline="\r\n")
    Path("below").mkdir()
    monkeypatch.chdir("below")
    found = severities(export)
    assert (found["split-groups"], "nfs-mmap" in found) == ("warning", False)
    assert run_json("explain", "node-count")["guidelines"][0]["thresholds"]["little_rows"] == 10
    assert open_workspace([export], Options()).knowledge.team_questions[0].why == "Night runs are not watched."


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("dstune.yaml", "guidelines:\n  split-group: off", "dstune.yaml:2: there is no guideline called split-group"),
        ("dstune.yaml", "guidelines:\n  node-count:\n    thresholds: {rows: 5}", "dstune.yaml:3: node-count has no"),
        ("dstune.yaml", "guidelines:\n  nfs-mmap: off\n  node-count: fatal", ":3: guidelines › node-count: no such"),
        ("dstune-facts.yaml", "jobs:\n  A: {}\n  B:\n    rows: [1]\n  C: 5", ":4: jobs › B › rows: expected keys"),
        ("dstune-facts.yaml", "site:\n  cores: 4\n  ram: 64G", ":3: site › ram: no such choice"),
        ("dstune.yaml", "version: 2", "has format version 2"),
        ("dstune-facts.yaml", "site:\n  cores: 4\n  memory: 64", "dstune-facts.yaml:3:"),
        ("dstune-facts.yaml", "site: [", "is not valid YAML"),
    ],
)
def test_a_mistake_in_a_stored_file_names_its_line(name, text, says):
    Path(name).write_text(text)
    assert says in run("check", write_dsx("job.dsx", JOB), status=2).stderr


def test_facts_turn_questions_into_verdicts():
    export = write_dsx("job.dsx", SORT)
    Path("volumes.yaml").write_text(FACTS_V1)
    assert severities(export, "--rows", "lnk=200M")["scratch-too-small"] == "question"
    assert severities(export, "--facts", "volumes.yaml")["scratch-too-small"] == "warning"
    assert severities(export, "volumes.yaml")["scratch-too-small"] == "warning"
    assert "scratch-too-small" not in severities(export, "volumes.yaml", "--rows", "lnk=10")


def test_an_answer_is_saved_and_the_rest_of_the_file_survives():
    path = Path("dstune-facts.yaml")
    path.write_text(FACTS_V1)
    before = read_facts(path)
    workspace = open_workspace([write_dsx("job.dsx", SORT)], Options())
    workspace.answer("Load", Ask("scratch_space"), "2T")
    workspace.answer("007", Ask("rows", "a.b"), "010")
    workspace.answer("Load", Ask("table_rows", "lnk"), "")
    assert read_facts(path) == workspace.facts != before
    assert read_facts(path).site["data_sets_on_nfs"] == "no"
    assert "# from the capacity plan" in path.read_text()
    assert "# Month end" in path.read_text()


def test_a_facts_file_damaged_meanwhile_is_not_overwritten():
    workspace = open_workspace([write_dsx("job.dsx", SORT)], Options())
    Path("dstune-facts.yaml").write_text("<<<<<<< HEAD\nsite: {cores: 2}\n")
    with pytest.raises(DstuneError):
        workspace.answer("Load", Ask("cores"), "8")
    assert Path("dstune-facts.yaml").read_text().startswith("<<<<<<< HEAD")


def test_the_knowledge_base_repeats_no_key():
    # Its own loader would take the last of two without a word.
    paths = list(Path(str(files("dstune_tui.knowledge"))).rglob("*.yaml"))
    assert len(paths) > 20
    assert all(parse(path.read_text("utf-8"), path.name) for path in paths)


def test_a_mistake_in_the_knowledge_base_names_its_file_and_entry():
    folder = Path(shutil.copytree(str(files("dstune_tui.knowledge")), "knowledge"))
    path = folder / "guidelines" / "configuration.yaml"
    path.write_text(path.read_text("utf-8").replace("severity: hint", "severity: mild", 1), "utf-8")
    with pytest.raises(InputError, match=r"configuration\.yaml:\d+: .*shared-scratch"):
        read_knowledge(folder)
