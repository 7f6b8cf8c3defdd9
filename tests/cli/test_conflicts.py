"""Several copies of a container, a parameter set, DSParams or the configuration among the inputs."""

import json
from pathlib import Path

import pytest

from dstune_tui.model.parameters import Parameter, ParameterSet
from tests.building.command import run, run_json
from tests.building.exports import dsx_text
from tests.readers.flows.flow_builder import simple_flow
from tests.readers.test_inputs import write
from tests.screens.driving import running

GOOD = "job Totals\n@outside\n-> lnkIn hash(ID)\naggregator agg keys=ID\n-> lnkOut\n@outside"
BAD = GOOD.replace("hash(ID)", "hash(ID, DAY)")
PLAIN = "job Plain\ndata_set src\n-> hash(ID)\nsort srt keys=ID\ndata_set out"


def caller(name):
    return f"job {name}\ndata_set src\n-> lnkIn\ncontainer call target=Totals\n-> lnkOut\ndata_set out"


def failing_jobs(*arguments, status):
    findings = run_json("check", *arguments, status=status)["findings"]
    return [finding["job"] for finding in findings if finding["severity"] == "error"]


def config(nodes):
    return "{\n" + "".join(f' node "n{n}" {{ fastname "etl" pools "" }}\n' for n in range(nodes)) + "}\n"


def dsparams(**values):
    return "[PROJECT]\n[EnvVarValues]\n" + "".join(f'"{name}"\\1\\"{value}"\n' for name, value in values.items())


def nodes(*arguments):
    heading = run("score", *arguments).stdout
    return int(heading.partition(" node")[0].split()[-1])


def write_pair(folder, second, *, joined):
    texts = dsx_text(caller("A"), containers=[GOOD]), dsx_text(caller("B"), containers=[second])
    for name, text in [("all", "".join(texts))] if joined else zip("AB", texts, strict=True):
        write(f"{folder}/{name}.dsx", text)


@pytest.mark.parametrize("joined", [False, True], ids=["two files", "joined"])
@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_job_uses_the_container_that_was_exported_with_it(joined, workers, monkeypatch):
    monkeypatch.setenv("DSTUNE_WORKERS", workers)
    write_pair("old", GOOD, joined=joined)
    write_pair("new", BAD, joined=joined)
    assert failing_jobs("new", status=1) == ["B"]
    assert [change["job"] for change in run_json("diff", "old", "new")["changes"]] == ["Totals"]
    assert run_json("diff", "new", "new")["changes"] == []
    reviews = run_json("review", "new", "--against", "old")["reviews"]
    assert [(review["job"], review["verdict"]) for review in reviews] == [("B", "changes needed")]


def test_copies_that_differ_stop_only_the_jobs_that_have_none():
    write("site/jobs.dsx", dsx_text(caller("A"), caller("B"), PLAIN))
    write("site/dev.dsx", dsx_text(containers=[GOOD]))
    write("site/prod.dsx", dsx_text(PLAIN.replace("Plain", "Padding"), containers=[GOOD]))
    run("check", "site")
    prod = write("site/prod.dsx", dsx_text(containers=[BAD]))
    result = run("check", "site", "--format", "json", status=2)
    assert result.stderr.count(f"{Path('site/dev.dsx')} and {prod} hold different copies") == 1
    assert [job["name"] for job in json.loads(result.stdout)["jobs"]] == ["Plain"]
    assert failing_jobs("site", prod, status=1) == ["A", "B"]


def site_set(folder, unused="x"):
    return ParameterSet("ps", (Parameter("Dir", default=folder), Parameter("Unused", default=unused)))


def test_a_job_uses_its_own_parameter_set_and_a_rival_matters_only_if_its_values_do():
    job = "job {}\nparameter ps type=set\ndata_set src\ndata_set out paths=#ps.Dir#/a.ds"
    reader = "job Reader\ndata_set src paths=/b/a.ds\n-> hash(ID) sort(ID)\nsort srt keys=ID\ndata_set out"
    write("site/a.dsx", dsx_text(job.format("A"), parameter_sets=[site_set("/a")]))
    write("site/b.dsx", dsx_text(job.format("B"), reader, parameter_sets=[site_set("/b")]))
    upstream = run_json("trace", "ID", "site", "--job", "Reader")["upstream"]
    assert {step["job"] for step in upstream} - {"Reader"} == {"B"}
    write("site/c.dsx", dsx_text(job.format("C")))
    assert "different copies of the parameter set ps" in run("score", "site", "--job", "C", status=2).stderr
    write("site/a.dsx", dsx_text(job.format("A"), parameter_sets=[site_set("/b", unused="y")]))
    run("score", "site", "--job", "C")


def test_two_cloud_pak_projects_in_one_folder_keep_their_own_sets():
    for project, size in (("dev", 6), ("prod", 12)):
        member = {"name": "$APT_BUFFER_MAXIMUM_MEMORY", "type": "string", "value": str(size * 2**20)}
        flow = simple_flow() | {"external_paramsets": [{"name": "ps"}]}
        write(f"site/{project}/data_intg_flow/{project}.json", json.dumps(flow))
        write(
            f"site/{project}/parameter_set/ps.json",
            json.dumps({"parameter_set": {"name": "ps", "parameters": [member]}}),
        )
    assert "6 MB" in run("plan", "site", "--job", "dev").stdout
    assert "12 MB" in run("plan", "site", "--job", "prod").stdout


def write_environments(**prod):
    write("site/job.dsx", dsx_text(PLAIN))
    return write("site/dev/DSParams", dsparams(DB="dev")), write("site/prod/DSParams", dsparams(DB="prod", **prod))


@pytest.mark.parametrize("command", ["check", "score", "plan", "plan --set APT_BUFFER_MAXIMUM_MEMORY=6M --as dsadmin"])
def test_dev_and_prod_variables_conflict_until_one_is_named(command):
    dev, prod = write_environments(APT_BUFFER_MAXIMUM_MEMORY="9000000")
    for paths in (["site"], ["site/job.dsx", dev, prod]):
        result = run(*command.split(), *paths, status=2)
        assert f"{dev} and {prod} disagree on APT_BUFFER_MAXIMUM_MEMORY" in result.stderr
        assert "dsadmin" not in result.stdout
    of_folder, of_job = (run(*command.split(), path, dev).stdout for path in ("site", "site/job.dsx"))
    assert of_folder.partition("Next, ")[0] == of_job.partition("Next, ")[0]


def test_a_part_of_a_projects_variables_that_is_named_is_laid_over_the_rest():
    write("site/job.dsx", dsx_text(PLAIN))
    write("site/DSParams", dsparams(APT_BUFFER_MAXIMUM_MEMORY=6 * 2**20, APT_DUMP_SCORE=1))
    part = write("part.env", dsparams(APT_BUFFER_MAXIMUM_MEMORY=12 * 2**20).removeprefix("[PROJECT]\n"))
    today = run("plan", part, "site").stdout
    assert ("12 MB" in today, "APT_DUMP_SCORE" in today, "6 MB" in today) == (True, True, False)


def test_variables_that_do_not_reach_the_job_are_no_conflict():
    write_environments()
    run("check", "site")
    run("plan", "site", "--set", "DB=test", "--as", "dsadmin", status=2)
    write("site/job.dsx", dsx_text(PLAIN.replace("\n", "\nparameter $DB default=$PROJDEF\n", 1)))
    assert "disagree on DB" in run("check", "site", status=2).stderr
    run("show", "--list", "site")


def test_a_difference_that_does_not_matter_leaves_the_jobs_linked_as_with_one_project():
    for name in ("dev", "prod"):
        write(f"site/{name}/DSParams", dsparams(DB=name, APT_CONFIG_FILE="/etc/4node.apt"))
    for count in (1, 4):
        write(f"site/{count}node.apt", config(count))
    writer = "job Writer\ndata_set src\n-> hash(ID)\ndata_set out paths=/a.ds"
    write("site/jobs.dsx", dsx_text(writer, "job Reader\ndata_set src paths=/a.ds\n-> same\ndata_set out"))
    tree = run("show", "site", "--job", "Reader").stdout
    assert "same: hash(ID)" in tree
    assert tree == run("show", "site", "site/dev/DSParams", "--job", "Reader").stdout


def test_no_baseline_is_written_from_inputs_that_conflict():
    write_environments(APT_DUMP_SCORE="1")
    run("check", "site", "--write-baseline", "known.yaml", status=2)
    assert not Path("known.yaml").exists()


def test_the_job_or_its_environment_chooses_the_configuration():
    for count in (1, 4, 8):
        write(f"site/conf/{count}node.apt", config(count))
    write("site/job.dsx", dsx_text(PLAIN))
    assert "4node.apt and" in run("score", "site", status=2).stderr
    assert nodes("site", "--config", "site/conf/4node.apt") == nodes("site", "site/conf/4node.apt") == 4
    write("site/DSParams", dsparams(APT_CONFIG_FILE="/opt/IBM/Configurations/4node.apt"))
    assert nodes("site") == 4
    write("site/job.dsx", dsx_text(PLAIN.replace("\n", "\nparameter $APT_CONFIG_FILE default=/etc/8node.apt\n", 1)))
    assert nodes("site") == 8
    assert nodes("site", "--set", "APT_CONFIG_FILE=C:\\IBM\\1NODE.APT") == 1


def test_copies_of_one_configuration_are_no_conflict():
    write("site/a.apt", config(4))
    write("site/b.apt", f"/* A copy. */\n{config(4)}")
    write("site/job.dsx", dsx_text(PLAIN))
    assert nodes("site") == 4


async def test_the_app_asks_which_variables_and_which_configuration_are_meant():
    _, prod = write_environments(APT_DUMP_SCORE="1")
    write("site/a.apt", config(1))
    write("site/b.apt", config(4))
    async with running("site", size=(80, 24)) as user:
        assert "These files disagree on APT_DUMP_SCORE" in user.words
        await user.press("down", "enter")
        assert "These files are different configuration files" in user.words
        await user.press("down", "enter")
        assert "Plain · 4 nodes" in user.words
        assert [file.file for file in user.session.analysis.scenario.environment.files] == [str(prod)]


async def test_the_app_ends_with_the_conflict_if_no_file_is_chosen():
    write_environments(APT_DUMP_SCORE="1")
    async with running("site") as user:
        await user.press("escape")
    assert "disagree on" in str(user.app.return_value[0])


async def test_the_app_asks_for_a_container_when_its_job_is_opened():
    write("site/jobs.dsx", dsx_text(caller("A"), caller("B")))
    write("site/dev.dsx", dsx_text(containers=[GOOD]))
    write("site/prod.dsx", dsx_text(containers=[BAD]))
    async with running("site") as user:
        await user.press("enter")
        assert "different copies of the shared container Totals" in user.words
        await user.press("down", "enter")
        assert "split-groups" in {finding.guideline.id for finding in user.session.analysis.findings}


async def test_a_large_project_is_marked_while_the_app_still_reads_it(monkeypatch):
    monkeypatch.setattr("dstune_tui.project.loaded.LINKED_AT_ONCE_BYTES", 1)
    monkeypatch.setattr("dstune_tui.screens.project_watch.ProjectWatch.follow", lambda *_: None)
    async with running(write("two.dsx", dsx_text(PLAIN, caller("A"))), job="Plain", size=(80, 24)) as user:
        assert "still reading" in user.lines[0]
        user.session.workspace.link()
        user.shell.reanalyse()
        await user.settle()
        assert "still reading" not in user.lines[0]


def test_each_differing_copy_is_shown_and_searched():
    for name, container, folder in ("A", GOOD, "/dev"), ("B", BAD, "/prod"), ("C", BAD, "/prod"):
        members = ParameterSet("psSite", (Parameter("Work", default=folder),))
        write(f"all/{name}.dsx", dsx_text(PLAIN, containers=[container], parameter_sets=[members]))
    design = run("show", "--design", "all").stdout
    assert (design.count("container Totals"), design.count("parameter set psSite")) == (2, 2)
    assert [hit["text"] for hit in run_json("find", "Work", "all")["hits"]] == ["Work = /dev", "Work = /prod"]
    hits = run_json("find", "DAY", "all")["hits"]
    assert [Path(hit["file"]).name for hit in hits if hit["where"] == "partitioning key"] == ["B.dsx"]


def test_sites_that_differ_only_in_their_installation_are_no_conflict():
    for site in "dev", "prod":
        write(f"all/{site}/DSParams", dsparams(APT_ORCHHOME=f"/{site}/PXEngine", APT_DBNAME=site))
    write("all/job.dsx", dsx_text(PLAIN))
    run("check", "all")
    run("plan", "all", "--set", "APT_DBNAME=other", "--as", "dsparams", status=2)


def test_a_batch_names_the_configurations_that_its_load_turns_on():
    write(
        "all/jobs.dsx",
        dsx_text(PLAIN.replace("->", "-> lnkIn")) + dsx_text("job Night type=sequence\nactivity first target=Plain"),
    )
    for count in 2, 8:
        write(f"all/{count}.apt", config(count))
    assert "are different configuration files" in run("batch", "all", status=2).stderr
    run("batch", "all", "all/8.apt")
    assert "did you mean lnkIn?" in run("batch", "all", "all/8.apt", "--rows", "lnkI=5M", status=2).stderr
