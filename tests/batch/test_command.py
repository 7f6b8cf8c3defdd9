"""`dstune batch`, and what run history does to `check`."""

import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from dstune_tui.batch.history import History
from dstune_tui.model.history import JobRun, day, seconds_at
from tests.building.command import DEMO, run, run_json
from tests.building.exports import write_dsx
from tests.building.history import HEADER, MIDNIGHT, run_rows, runs_csv

SEQUENCE = "job {} type=sequence sequence=checkpoints,handleaborts\n"
NIGHTLY = (
    SEQUENCE.format("Nightly")
    + """
    activity runExtract target=Extract
    -> trigger=ok
    activity both as=CSequencer target=""
    activity runFacts target=Facts

    activity runDimension target=Dimension
    -> trigger=ok
    @both
    """
)
FACTS = SEQUENCE.format("Facts") + "activity runLoad target=Load\n-> trigger=ok\nactivity runMail target=Mail"
NIGHT = ("Nightly 0 1000", "Extract 2 300", "Dimension 2 100", "Facts 302 998", "Load 305 900", "Mail 960 995")
LOOP = """
    activity each as=CStartLoopActivity target=""
    activity runOne target=One
    activity next as=CEndLoopActivity target=""
    -> trigger=repeat
    @each
"""


def copying(name, *sources):
    chains = [
        f"data_set in{n} paths=/{each}.ds\n{'@' if n else 'funnel '}all\n" for n, each in enumerate(sources or "x")
    ]
    return f"job {name}\n" + "\n".join(chains) + f"\n@all\ndata_set out paths=/{name}.ds"


JOBS = copying("Extract"), copying("Dimension"), copying("Load", "Extract", "Dimension"), copying("Spare")


def save(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def project():
    return write_dsx("project.dsx", NIGHTLY, FACTS, *JOBS)


def batch_of(*jobs, runs):
    (batch,) = run_json("batch", write_dsx("jobs.dsx", *jobs), save("runs.csv", runs_csv(*runs)))["batches"]
    return batch


def test_a_measured_run_has_its_critical_path_slack_and_waits():
    report = run_json("batch", project(), save("runs.csv", runs_csv(*NIGHT)))
    (batch,) = report["batches"]
    assert (batch["name"], batch["seconds"], batch["held_up_by"]) == ("Nightly", 1000, "Load")
    assert sorted(batch["jobs"]) == ["Dimension", "Extract", "Load", "Mail"]
    assert batch["critical_path"] == ["Extract", "Load", "Mail"]
    assert {bar["job"]: (bar["wait"], bar["slack"]) for bar in batch["timeline"]} == {
        "Extract": (2, 0), "Dimension": (2, 200), "Load": (5, 0), "Mail": (60, 0),
    }  # fmt: skip
    assert {"job": "Extract", "seconds": 800, "saves": 200, "limited_by": "Dimension"} in batch["what_if"]
    assert report["uncalled"] == ["Spare"]
    assert report["missing"] == [{"job": "Mail", "run_by": ["Facts"]}]
    assert {job["name"]: job["run_by"] for job in report["jobs"]}["Load"] == ["Facts"]


def test_what_if_takes_a_job_or_a_whole_sequence():
    inputs = project(), save("runs.csv", runs_csv(*NIGHT)), "--what-if", "Dimension", "--what-if", "Facts"
    assert [each["saves"] for each in run_json("batch", *inputs)["batches"][0]["what_if"]] == [0, 595 + 35]


def test_a_run_with_few_times_says_so():
    assert "times for only 1 of the 4 jobs" in run("batch", project(), save("runs.csv", runs_csv("Load 0 9"))).stdout


def test_no_report_replaces_the_history():
    run("batch", save("runs.csv", runs_csv(*NIGHT)), "-o", "runs.csv", "--format", "text", "--force", status=2)
    assert Path("runs.csv").read_text() == runs_csv(*NIGHT)


def test_the_text_leads_with_the_answer_and_labels_its_bounds():
    text = run("batch", project(), save("runs.csv", runs_csv(*NIGHT))).stdout
    assert text.splitlines()[1].startswith("Load holds the batch up")
    for words in (
        "Shorten the wait of 1m 00s before Mail",
        "assumes that the host has room",
        "A scheduler or a script",
    ):
        assert words in " ".join(text.split())


def test_without_history_it_gives_the_longest_chain_and_how_to_get_times():
    (batch,) = run_json("batch", project())["batches"]
    assert (batch["seconds"], batch["critical_path"][1:]) == (None, ["Load", "Mail"])
    assert "dsjob -logdetail" in run("batch", project()).stdout


def test_job_takes_in_everything_under_a_sequence():
    assert [job["name"] for job in run_json("check", project(), "--job", "Nightly")["jobs"]] == [
        "Nightly", "Facts", "Extract", "Dimension", "Load",
    ]  # fmt: skip
    inputs = project(), save("runs.csv", runs_csv(*NIGHT))
    assert [(b["name"], b["seconds"]) for b in run_json("batch", *inputs, "--job", "facts")["batches"]] == [
        ("Facts", 696)
    ]
    assert [each["name"] for each in run_json("batch", *inputs, "--job", "Load")["batches"]] == ["Nightly"]
    assert "No batch is called Spare or runs it" in run("batch", *inputs, "--job", "Spare", status=2).stderr


def test_a_cycle_of_calls_is_reported():
    pair = (SEQUENCE.format(own) + f"activity a target=Load\nactivity b target={other}" for own, other in ("AB", "BA"))
    inputs = (
        write_dsx("cycle.dsx", *pair, copying("Load")),
        save("runs.csv", runs_csv("A 0 50", "Load 1 20", "B 21 49")),
    )
    report = run_json("batch", *inputs)
    assert (report["cycles"], [each["name"] for each in report["batches"]]) == ([["A", "B", "A"]], ["A"])
    assert "A → B → A" in run("batch", *inputs).stdout
    run("check", *inputs)


def test_sequences_that_each_run_the_next_twice_do_not_take_for_ever():
    levels = [SEQUENCE.format(f"S{n}") + f"activity a target=S{n + 1}\nactivity b target=S{n + 1}" for n in range(24)]
    assert run_json("batch", write_dsx("deep.dsx", *levels))["batches"][0]["jobs"] == ["S24"]


def test_nights_are_found_without_the_sequences_own_runs_and_a_failed_one_is_not_shown():
    nights = [NIGHT[1:], [*NIGHT[1:5], "Mail 960 1100"], ["Extract 2 300", "Dimension 2 9 FWF"]]
    rows = [row for n, runs in enumerate(nights) for row in run_rows(*runs, night=MIDNIGHT + timedelta(days=n))]
    inputs = project(), save("runs.csv", "\n".join([HEADER, *reversed(rows)]))
    (batch,) = run_json("batch", *inputs)["batches"]
    assert (batch["start"], batch["seconds"], len(batch["runs"])) == ("2024-03-05T00:00:02", 1098, 3)
    assert run_json("batch", *inputs, "--run", "2024-03-04")["batches"][0]["seconds"] == 996
    assert "The runs are from 2024-03-04" in run("batch", *inputs, "--run", "2023", status=2).stderr


def test_a_loops_runs_count_together():
    design = SEQUENCE.format("Files") + LOOP + "\n@next\nactivity runLast target=Last"
    batch = batch_of(design, runs=[*(f"One.f{n} {10 * n} {10 * n + 9}" for n in range(20)), "Last 200 300"])
    assert (batch["held_up_by"], batch["what_if"][0]["saves"]) == ("One", 180)
    assert "One ×20" in run("batch", "jobs.dsx", "runs.csv").stdout


def test_invocation_ids_tell_one_jobs_runs_apart():
    design = SEQUENCE.format("Regions") + (
        "activity east target=Load invocation=east\nactivity runMail target=Mail\n\n"
        "activity west target=Load invocation=west"
    )
    batch = batch_of(design, runs=["Load.west 0 500", "Load.east 1 100", "Mail 101 200"])
    assert [(bar["invocation"], bar["slack"]) for bar in batch["timeline"]] == [("west", 0), ("east", 300), (None, 300)]


def test_a_branch_that_was_not_taken_does_not_fire_an_any_sequencer():
    design = SEQUENCE.format("Choice") + (
        'activity which as=CCondition target=""\n-> constraint="Full = 1"\nactivity runFull target=Full\n'
        'activity either as=CSequencer target="" activity=any\nactivity runLast target=Last\n\n'
        "@which\n-> otherwise\n@either"
    )
    assert batch_of(design, runs=["Full 0 100", "Last 101 150"])["critical_path"] == ["Full", "Last"]


def test_a_run_of_an_earlier_design_keeps_its_own_order():
    design = SEQUENCE.format("Pair") + "activity runA target=A\nactivity runB target=B"
    batch = batch_of(design, runs=["A 0 100", "B 0 60"])
    assert (batch["seconds"], batch["critical_path"]) == (100, ["A"])
    assert "B started earlier than the triggers allow" in " ".join(batch["notes"])


def test_a_job_that_failed_and_was_run_again_shows_both_runs():
    design = SEQUENCE.format("Pair") + "activity runA target=A\nactivity runB target=B"
    batch = batch_of(design, runs=["A 0 100 FWF", "A 700 800", "B 800 900", "Pair 0 1500"])
    assert [(bar["job"], bar["status"], bar["wait"]) for bar in batch["timeline"]] == [
        ("A", "failed", 0), ("A", "ok", 600), ("B", "ok", 0),
    ]  # fmt: skip
    assert "Shorten the 10m 00s that pass after the last job" in [action["title"] for action in batch["actions"]]


def test_a_csv_alone_gives_a_timeline():
    runs = save("runs.csv", runs_csv("Nightly 0 500", "A 2 100", "B 2 40", "C 101 498"))
    (batch,) = run_json("batch", runs)["batches"]
    assert (batch["name"], batch["seconds"], batch["critical_path"]) == ("Nightly", 500, ["A", "C"])
    assert "inferred from the times" in " ".join(batch["notes"])


def test_what_runs_at_once_is_summed_against_the_host_and_under_a_plan():
    sorts = [f"job {n}\ndata_set src\n-> hash(ID)\nsort srt keys=ID\ndata_set out paths=/{n}.ds" for n in "ABC"]
    design = SEQUENCE.format("Sorts") + "activity a target=A\nactivity c target=C\n\nactivity b target=B"
    inputs = write_dsx("jobs.dsx", design, *sorts), save("runs.csv", runs_csv("A 0 60", "B 0 50", "C 60 90"))
    plan = "--set", "APT_TSORT_STRESS_BLOCKSIZE=512"
    (batch,) = run_json("batch", *inputs, DEMO / "4node.apt", *plan)["batches"]
    assert sorted(batch["peak"]["memory"]["jobs"]) == ["A", "B"]
    assert (batch["peak"]["memory"]["min"], batch["planned_peak"]["memory"]["min"]) == (
        2 * 4 * 20 << 20,
        2 * 4 * 512 << 20,
    )
    save("dstune-facts.yaml", "dstune: facts\nversion: 1\nsite: {memory: 2G}\n")
    assert "2 GB: too little" in run("batch", *inputs, DEMO / "4node.apt", *plan).stdout


def test_check_ranks_errors_then_the_critical_path_then_time():
    wrong = "job Wrong\ndata_set src\n-> roundrobin\naggregator agg keys=ID\ndata_set out"
    runs = save("runs.csv", runs_csv(*NIGHT, "Spare 0 14400", "Wrong 0 4"))
    ranking = run_json("check", write_dsx("jobs.dsx", NIGHTLY, FACTS, *JOBS, wrong), runs, status=1)["ranking"]
    assert [(each["job"], each["seconds"]) for each in ranking][:5] == [
        ("Wrong", 4), ("Load", 595), ("Extract", 298), ("Spare", 14400), ("Dimension", 98),
    ]  # fmt: skip


def test_among_equals_a_job_that_no_batch_runs_comes_last():
    jobs = [f"job {n}\ndata_set src\n-> roundrobin\naggregator agg keys=ID\ndata_set out paths=/{n}" for n in "AB"]
    ranking = run_json("check", write_dsx("jobs.dsx", *jobs, SEQUENCE.format("S") + "activity b target=B"), status=1)
    assert [(each["job"], each["seconds"]) for each in ranking["ranking"]] == [("B", None), ("A", None)]


@pytest.mark.parametrize("command", ["batch", "check"])
def test_html_draws_the_timeline_and_keeps_names_as_text(command):
    design = SEQUENCE.format("Nightly") + "activity a target=<b>x"
    inputs = write_dsx("jobs.dsx", design, copying("Spare")), save("runs.csv", runs_csv("<b>x 0 90"))
    page = run(command, *inputs, "--format", "html").stdout
    assert '<table class="timeline">' in page
    assert "&lt;b&gt;x holds the batch up" in page
    assert "<b>" not in page


def test_the_demo_has_a_slow_job_a_needless_wait_and_a_regression():
    report = run_json("batch", DEMO)
    (batch,) = report["batches"]
    assert batch["held_up_by"] == "LoadSales"
    assert [each["guideline"] for each in batch["findings"]] == ["needless-wait"]
    slower = {job["name"]: job["since"][:10] for job in report["jobs"] if job["trend"] == "slower"}
    assert slower == {"LoadCustomers": "2024-02-20", "NightlySales": "2024-02-20"}
    # The log and the CSV tell of the same last run.
    assert {job["name"]: job["runs"] for job in report["jobs"]}["LoadSales"] == 30
    assert "made-up" in run("batch", DEMO).stdout


def test_check_opens_with_the_five_things_most_worth_doing():
    lines = run("check", DEMO, status=1).stdout.splitlines()
    first = lines[
        lines.index("Most worth doing") : next(
            n for n, line in enumerate(lines) if "errors first, then by time" in line
        )
    ]
    numbered = [line for line in first if line[:1].isdigit()]
    assert len(numbered) == 5
    assert "LoadSales › jnCustomer  split-groups" in numbered[0]
    assert any("needless-wait  saves at most" in line for line in numbered)


@pytest.mark.parametrize("hours", [-5, 5.5])
def test_runs_that_two_files_give_in_two_time_zones_count_once(hours):
    other = runs_csv(*NIGHT[1:], night=MIDNIGHT + timedelta(hours=hours))
    result = run("batch", project(), save("local.csv", runs_csv(*NIGHT)), save("utc.csv", other), "--format", "json")
    assert {job["runs"] for job in json.loads(result.stdout)["jobs"] if job["name"] != "Spare"} == {1}
    assert "another time zone" in result.stderr


def test_a_later_run_in_another_file_is_no_time_zone():
    later = save("later.csv", runs_csv("Load 7505 8000"))
    report = run_json("batch", project(), save("runs.csv", runs_csv(*NIGHT)), later)
    assert [job["runs"] for job in report["jobs"] if job["name"] == "Load"] == [2]


def test_a_csv_settles_the_day_and_the_month_of_a_log():
    history = History(
        [
            JobRun("Load", seconds_at(datetime(2024, 4, 3, 1)), 60, file="log"),
            JobRun("Load", seconds_at(MIDNIGHT) + 3600, 61, file="csv"),
        ],
        ambiguous=["log"],
    )
    assert ([day(each.start) for each in history.runs_of("Load")], history.notes) == (["2024-03-04"], [])
