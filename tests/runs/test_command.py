"""`dstune log`, and what a log does to the other commands."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from dstune_tui.cli.main import dstune
from dstune_tui.readers.catalogues.messages import message_catalogue
from dstune_tui.readers.knowledge import stock_knowledge
from tests.building import demo_log
from tests.building.exports import write_dsx
from tests.readers.logs.samples import (
    ENVELOPES,
    LOAD,
    MEASURES,
    RUN,
    SCORE,
    TEXT_REPORT,
    XML_REPORT,
    Entry,
    counts,
    director,
    fatal,
    run_of,
    warning,
)

DEMO = demo_log.FILE.parent


def command(*arguments, status=0):
    result = CliRunner().invoke(dstune, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def words(*arguments, status=0):
    return " ".join(command(*arguments, status=status).output.split())


def data(*arguments, status=0):
    return json.loads(command(*arguments, "--format", "json", status=status).stdout)


def saved(text, name="run.log"):
    Path(name).write_text(text, "utf-8")
    return name


def findings(*arguments, status=0):
    return {(each["guideline"], each["severity"]) for each in data("check", *arguments, status=status)["findings"]}


def test_the_real_log(corpus):
    run = data("log", corpus / "logs")["runs"][0]
    assert (run["job"], run["processes"], run["nodes"]) == ("Orders_Input", 5, 2)
    into = [each for each in run["counts"] if (each["stage"], each["direction"]) == ("XFM", "in")]
    assert [(each["port"], each["partition"], each["rows"]) for each in into] == [(0, 0, 14), (0, 1, 13)]
    assert "skewed-partitions" not in dict(findings(corpus / "logs"))


@pytest.mark.parametrize("envelope", ENVELOPES)
def test_a_log_alone(envelope):
    text = words("log", "--all", saved(envelope(RUN)))
    for expected in (
        "10 processes on 2 nodes",
        "Match › input 0 1,000,000 ▆▁ 50,000–950,000 ▲ 1.9×",
        "950,000 95%",
        "Price 1,000,000 10,000",
        "Match + Price ▆▆▆▆▆▆▆▆▆▆ 84.0 84%",
        "Add the job's export",
    ):
        assert expected in text


@pytest.mark.parametrize("options", [["log"], ["log", "--format", "json"], ["check"], ["check", "--format", "json"]])
def test_no_secret_and_no_row_is_printed(options):
    second = run_of(warning("Bad record: Lovelace"), environment="APT_X=CANARY0secret\nSITE_LOGIN=Lovelace")
    output = command(*options, saved(director([*RUN, *second]))).output
    assert "Load" in output
    assert not any(private in output for private in ("CANARY0secret", "Lovelace"))


def test_a_run_opens_with_what_slowed_it_and_keeps_the_rest_for_all():
    text = words("log", saved(director(RUN)))
    assert text.index("One partition of Match › input 0 has 1.9 times an even share") < text.index("Engine")
    assert "1,000,000" in text
    assert "from the log;" not in text
    assert "from the log; 10 processes" in words("log", "--all", "run.log")


def test_a_logs_text_is_never_markup_or_an_escape():
    output = command("log", saved(director(run_of(warning("field '[/b]\x1b[2J' is odd"))))).output
    assert "[/b]␛[2J" in output


def test_with_the_export_links_have_names_and_the_score_is_compared():
    text = words("log", "--all", write_dsx("load.dsx", LOAD), saved(director(RUN)))
    assert "from the partitioning on REGION, DAY at Match › left" in text
    assert "Match 0 to 2 inserted buffers 1 in range" in text


def test_a_plan_does_not_change_what_was_predicted_for_the_run():
    inputs = write_dsx("load.dsx", LOAD), saved(director(RUN))
    assert data("log", *inputs, "--set", "APT_NO_SORT_INSERTION") == data("log", *inputs)


def test_a_score_alone_finds_its_job_and_gives_the_node_count():
    inputs = write_dsx("jobs.dsx", "job Other\ndata_set a\ncopy b", LOAD), saved(SCORE.replace("[2p]", "[3p]"))
    (run,) = data("log", *inputs)["runs"]
    assert (run["job"], run["same_design"], run["nodes"]) == ("Load", True, 2)
    assert "assumed" not in words("score", *inputs, "--job", "Load")


def test_reports_give_counts():
    assert [each["rows"] for each in data("log", saved(XML_REPORT))["runs"][0]["counts"]] == [950000, 50000, 9000, 1000]
    total = {"stage": "Price", "direction": "in", "port": None, "partition": None, "rows": 1_000_000}
    assert data("log", saved(TEXT_REPORT))["runs"][0]["counts"][0] == total


def test_the_first_real_failure_is_on_top_with_its_setting():
    too_big = "Fatal Error: the record is too big to fit in a block; the length requested is: 200000."
    entries = [warning("Odd"), fatal("Broken pipe", "Match,0"), fatal(too_big)]
    text = words("log", saved(director(run_of(*entries, aborted=True))))
    assert text.index("✖ Price A record is larger than a block") < text.index("▲ Price")
    assert "1 message only reported" in text
    assert "dstune plan --set APT_DEFAULT_TRANSPORT_BLOCK_SIZE=262144" in text
    assert ("run-failed", "error") in findings("run.log", status=1)


def test_a_bare_log_names_what_would_fill_it_and_the_command_works():
    output = command("log", saved(director(run_of(environment="LANG=C")))).output
    assert "The log has no score, no rows per partition and no CPU times." in output
    planned = words(*output.splitlines()[-1].split()[1:])
    assert all(name in planned for name in ("APT_DUMP_SCORE", "APT_RECORD_COUNTS", "APT_PM_PLAYER_TIMING"))


def test_a_variable_that_was_set_is_not_asked_for_again():
    text = words("log", saved(director(run_of())))
    assert "no score, though APT_DUMP_SCORE was set" in text
    assert "--set APT_DUMP_SCORE" not in text


def two_runs():
    even = [Entry(SCORE, "main_program"), *counts("Match", "Input 0", 600_000, 600_000)]
    later = run_of(
        *even, environment="APT_DUMP_SCORE=1\nAPT_TSORT_STRESS_BLOCKSIZE=256\nSITE=x", times=("0:03", "0:50")
    )
    return saved(director(RUN), "a.log"), saved(director(later).replace("2024-03-05", "2024-03-06"), "b.log")


def test_two_runs_are_compared_oldest_first():
    text = words("log", *reversed(two_runs()))
    for expected in (
        "Production 1m 40s 50s -50s (50%)",
        "APT_TSORT_STRESS_BLOCKSIZE not set 256 SITE not set set",
        "Match › input 0 1,000,000 1,200,000 +200,000 (20%)",
        "Match › input 0 1.9× 1.0× -0.9",
    ):
        assert expected in text
    (compared,) = data("log", "a.log", "b.log")["comparisons"]
    assert {"name": "Production", "before": 100, "after": 50} in compared["totals"]


def test_runs_are_chosen_by_number_or_by_job():
    other = saved(director(run_of(*MEASURES, job="Other")).replace("2024-03-05", "2024-03-07"), "c.log")
    logs = (*two_runs(), other)
    assert [run["run"] for run in data("log", *logs, "--run", 1)["runs"]] == [1]
    assert [run["run"] for run in data("log", *logs, "--job", "oth*")["runs"]] == [3]
    assert words("log", *logs, "--run", 3, "--run", 1).startswith(
        "Run 3 against run 1 Other and Load Run 1 took 32s, as long as run 3 (measured). These are runs of"
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--run", 9], "no such run. Choose from 1"),
        (["--run", 1, "--run", 1], "two different runs"),
        (["--job", "Nope"], "no run of Nope, only of Load"),
    ],
)
def test_a_wrong_choice_says_what_there_is(options, message):
    assert message in words("log", saved(director(RUN)), *options, status=2)


def test_with_no_log_it_says_how_to_get_one():
    assert "dsjob -logdetail" in words("log", write_dsx("load.dsx", LOAD), status=2)
    assert "missing.log" in words("log", "missing.log", status=2)


def test_a_log_of_a_job_that_the_export_lacks_is_still_shown():
    result = command("log", write_dsx("other.dsx", "job Other\ndata_set a\ncopy b"), saved(director(RUN)))
    assert "a log of Load, which the exports do not hold" in result.stderr
    assert "10 processes" in result.stdout


def test_check_on_a_log_alone():
    assert findings(saved(director(RUN))) == {
        ("skewed-partitions", "warning"),
        ("logged-warning", "warning"),
        ("combined-bottleneck", "hint"),
    }


def test_a_log_turns_questions_into_verdicts():
    job = write_dsx("load.dsx", LOAD.replace("hash(REGION, DAY)", "hash(REGION)"))
    assert {("link-sort-memory", "question"), ("measure-first", "question")} <= findings(job)
    measured = dict(findings(job, saved(director(RUN))))
    assert measured["link-sort-memory"] != "question"
    assert "measure-first" not in measured


def test_the_runs_environment_and_configuration_outrank_the_files():
    inputs = write_dsx("load.dsx", LOAD), DEMO / "4node.apt"
    log = saved(director(run_of(environment="APT_NO_SORT_INSERTION=1")))
    (before,), (after,) = data("score", *inputs)["jobs"], data("score", *inputs, log)["jobs"]
    assert ["sort" in {each["kind"] for each in job["inserted"]} for job in (before, after)] == [True, False]
    assert ("4 nodes" in words("score", *inputs), "2 nodes" in words("score", *inputs, log)) == (True, True)


@pytest.mark.parametrize(
    "query", ["IIS-DSEE-TFOR-00074", "tfor-00074", "will partition despite the preserve-partitioning flag"]
)
def test_explain_a_message(query):
    assert "Preserve partitioning to Clear" in words("explain", query)


def test_the_catalogue_names_only_what_exists():
    knowledge = stock_knowledge()
    for facts in message_catalogue().messages:
        assert set(facts.variables) <= set(knowledge.variables.named)
        assert set(facts.guidelines) <= set(knowledge.guidelines)
        assert facts.name not in knowledge.guidelines
        assert all(message_catalogue().identify("", phrase) is facts for phrase in facts.phrases)


def test_the_demos_log_is_current_and_fits_its_job():
    assert demo_log.FILE.read_text("utf-8") == demo_log.log_text()
    failed, finished = data("log", DEMO)["runs"]
    assert (failed["status"], failed["messages"][0]["name"]) == ("aborted", "scratch-full")
    assert [each["link"] for each in finished["links"] if each["skewed"]] == ["lnkByRegion", "lnkSorted"]
    for run in (failed, finished):
        assert run["same_design"]
        assert all(each["foreseen"] for each in run["score_differences"])
    totals = {}
    assert all(totals.setdefault(each["link"], each["rows"]) == each["rows"] for each in finished["links"])


def test_the_process_that_holds_up_the_flow_is_named():
    output = words("log", demo_log.FILE)
    assert "▲ xfmParse is the bottleneck: its one process was on the CPU for 95% of its time." in output
    assert output.count("is the bottleneck") == 1


def test_a_stage_held_to_one_partition_costs_more_than_its_unused_variable():
    order = [each["guideline"] for each in data("check", DEMO, "--job", "LoadSales", "--fail-on", "never")["findings"]]
    assert order.index("same-after-file") < order.index("link-sort-memory") < order.index("unused-stage-variable")


def test_a_change_request_calls_no_planned_figure_measured():
    arguments = ["plan", str(DEMO), "--job", "LoadSales", "--recommend", "--as", "markdown"]
    assert "(measured)" not in CliRunner().invoke(dstune, arguments).stdout
