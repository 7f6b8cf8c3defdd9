"""Which runs make a night: restarts, reruns by hand, shared jobs, instances and timers."""

from datetime import timedelta
from pathlib import Path

import pytest

from tests.building.command import run, run_json
from tests.building.exports import write_dsx
from tests.building.history import HEADER, MIDNIGHT, run_rows

WHOLE = ("A 0 600", "B 600 2400", "C 2400 2700")
RESTARTED = ("Nightly 0 900 FWF", "A 0 600", "B 600 900 FWF", "Nightly 4000 6100", "B 4000 5800", "C 5800 6100")


def chain(name, *jobs):
    activities = [f"activity run{place} target={job}" for place, job in enumerate(jobs)]
    return f"job {name} type=sequence sequence=checkpoints,handleaborts\n" + "\n-> trigger=ok\n".join(activities)


NIGHTLY = chain("Nightly", "A", "B", "C")


def inputs(sequences, *nights):
    """Each night starts ten minutes before midnight."""
    starts = (MIDNIGHT + timedelta(days=day, minutes=-10) for day in range(len(nights)))
    rows = [row for start, night in zip(starts, nights, strict=True) for row in run_rows(*night, night=start)]
    Path("runs.csv").write_text("\n".join([HEADER, *rows]))
    return [write_dsx("jobs.dsx", *sequences), "runs.csv"] if sequences else ["runs.csv"]


def report(sequences, *nights):
    found = run_json("batch", *inputs(sequences, *nights))
    return found["batches"][0], {job["name"]: job["usual"] for job in found["jobs"]}


def test_a_restart_is_neither_shown_nor_counted_as_the_usual_time():
    batch, usual = report([NIGHTLY], ("Nightly 0 2700", *WHOLE), RESTARTED)
    assert (batch["seconds"], usual["Nightly"]) == (2700, 2700)


def test_the_only_night_is_shown_with_its_restart():
    batch, _ = report([NIGHTLY], RESTARTED)
    assert (batch["seconds"], batch["critical_path"]) == (6100, ["A", "B", "B", "C"])
    assert (batch["actions"][0]["saves"], "had failed" in batch["actions"][0]["detail"]) == (3100, True)


def test_a_job_that_is_run_again_by_hand_is_no_part_of_the_batch():
    batch, usual = report([NIGHTLY], (*WHOLE, "A 40000 40600"), (*WHOLE, "B 4000 5800"), WHOLE, ("A 0 600",))
    assert (len(batch["runs"]), usual["Nightly"]) == (3, 2700)
    assert report([NIGHTLY], (*WHOLE, "B 4000 5800"))[0]["seconds"] == 2700


def test_a_job_that_every_batch_runs_makes_no_run_by_itself():
    night = ("Audit 0 10", "A 10 900", "Audit 5000 5010", "B 5010 5200", "Audit 9000 9010", "C 9010 9100")
    _, usual = report([chain(f"Run{job}", "Audit", job) for job in "ABC"], night, night)
    assert [usual[f"Run{job}"] for job in "ABC"] == [900, 200, 100]


def test_an_hourly_job_does_not_join_a_schedulers_nights_into_one():
    night = (*WHOLE, *(f"Poll {hour * 3600} {hour * 3600 + 20}" for hour in range(24)))
    batch, _ = report([], *[night] * 4)
    assert (len(batch["runs"]), batch["seconds"]) == (4, 2700)


def test_instances_of_a_sequence_keep_their_own_jobs():
    night = ("Both.west 0 900", "A.west 0 100", "B.west 100 900", "Both.east 1 300", "A.east 1 90", "B.east 101 300")
    batch, _ = report([chain("Both", "A", "B")], night)
    assert [bar["invocation"] for bar in batch["timeline"]] == ["east", "east"]


def test_instances_of_a_job_side_by_side_are_not_added_up():
    sequence = chain("Nightly") + "activity e target=A invocation=east\n\nactivity w target=A invocation=west"
    text = run("batch", *inputs([sequence], ("A.east 0 500", "A.west 0 600"))).stdout
    assert "for 10m 00s of the batch's 10m 00s (100%)" in text


def test_one_bad_night_is_called_unusual():
    text = run("batch", *inputs([NIGHTLY], *[WHOLE] * 4, ("A 0 600", "B 600 9000", "C 9000 9300"))).stdout
    assert "That is unusual: B usually takes 30m 00s." in text


def test_a_wait_that_may_be_needless_is_asked_about_if_it_is_long():
    jobs = [f"job {name}\nparameter Dir\ndata_set src\ndata_set out paths=#Dir#/{name}.ds" for name in "AB"]
    batch, _ = report([chain("Nightly", "A", "B"), *jobs], ("A 0 600", "B 600 2400"))
    assert ("Look into Nightly › run1", 600) in [(each["title"], each["saves"]) for each in batch["actions"]]


def test_a_sequence_that_only_the_history_has_is_not_blamed_after_its_restart():
    batch, _ = report([], ("Retired 4000 4100",), *[("Nightly 0 2700", *WHOLE)] * 3, RESTARTED)
    assert (batch["name"], batch["seconds"], batch["critical_path"]) == ("Nightly", 2700, ["A", "B", "C"])


def test_nested_and_successive_sequences_are_left_off_the_timeline():
    night = ("Nightly 0 2702", "Inner 0 2400", *WHOLE, "Later 3000 3303", "D 3002 3100", "E 3100 3300")
    batch, _ = report([], *[night] * 3)
    assert batch["critical_path"] == ["A", "B", "C", "D", "E"]
    assert "Nightly, Inner and Later are taken for sequences" in " ".join(run("batch", "runs.csv").stdout.split())


def test_a_long_job_beside_a_chain_of_short_ones_is_no_sequence():
    for long_job in "Long 0 2420", "Long 0 2800":
        batch, _ = report([], *[(long_job, *WHOLE)] * 4)
        assert "Long" in [bar["job"] for bar in batch["timeline"]]


@pytest.mark.parametrize(
    "night",
    [
        ("Slow 0 7200", "AuditStart 2 6", "AuditEnd 7190 7195"),
        ("Slow 0 3600", "LoadB 0 3570", "LoadC 1 500"),
        ("Slow 0 3600", "Twin 0 3600", "Small 0 60"),
        ("Slow 0 50", "B 0 5", "C 1 9"),
    ],
)
def test_a_slow_job_that_others_only_start_and_end_with_is_no_sequence(night):
    batch, _ = report([], *[night] * 4)
    assert "Slow" in [bar["job"] for bar in batch["timeline"]]


def test_a_sequence_that_starts_all_its_jobs_at_once_is_one():
    batch, _ = report([], *[("Nightly 0 3604", "A 2 3600", "B 2 900")] * 4)
    assert (batch["name"], batch["critical_path"]) == ("Nightly", ["A"])
