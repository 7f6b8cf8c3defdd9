import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from dstune_tui.model.job import Job
from dstune_tui.model.project import Project
from dstune_tui.project.kept_jobs import KeptJobs
from dstune_tui.project.tasks import JobTask, on_each_job
from dstune_tui.support import workers
from dstune_tui.support.errors import DstuneError, InputError
from dstune_tui.support.workers import Workers

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it forks and signals processes")


def task(name):
    def load():
        if name == "Damaged":
            raise InputError("jobs.dsx", "is damaged", 7)
        return Job(name)

    return JobTask(0, name, "jobs.dsx", 1, load, Project())


def test_a_job_that_fails_leaves_the_others_their_results():
    tasks = [task(name) for name in ("First", "Damaged", "Faulty", "Last")]
    in_this_process = Workers(SimpleNamespace(kept=KeptJobs()))
    results = on_each_job(in_this_process, lambda _, __, job, ___: 1 / (job.name != "Faulty"), tasks)
    first, damaged, faulty, last = results
    assert (first, last) == (1, 1)
    assert (damaged.cause, damaged.line) == ("is damaged", 7)
    assert "job Faulty met a fault in dstune (ZeroDivisionError)" in faulty.cause


def visit(seen, item):
    seen.append(item)
    return item, os.getpid(), seen.count(item)


def fail(_, item):
    return 1 / item


def die(_, item):
    os.kill(os.getpid(), signal.SIGKILL)


@pytest.fixture
def forking(monkeypatch):
    monkeypatch.setattr(workers, "start_method", lambda: "fork")


@on_linux
def test_an_item_returns_to_the_worker_that_had_it(forking):
    items = list(range(200))
    with Workers([], 3) as three:
        first = list(three.map(visit, items, [1] * 200, items))
        again = list(three.map(visit, items[::-3], [1] * 67, items[::-3]))
    assert [item for item, _, _ in first] == items
    assert len({process for _, process, _ in first} - {os.getpid()}) == 3
    assert again == [(item, process, 2) for item, process, _ in first[::-3]]


@on_linux
def test_a_task_raises_in_a_worker_as_it_would_here(forking):
    with Workers(None, 2) as two, pytest.raises(ZeroDivisionError):
        list(two.map(fail, [1, 0], [1, 1]))


@on_linux
def test_a_worker_that_is_ended_is_reported(forking):
    with Workers(None, 2) as two, pytest.raises(DstuneError, match="DSTUNE_WORKERS=1"):
        list(two.map(die, [1, 2], [1, 1]))


KILLED = """
import os, signal
from dstune_tui.support.workers import Workers

with Workers(None, 3):
    os.kill(os.getpid(), signal.SIGKILL)
"""


@on_linux
def test_workers_end_quietly_with_their_parent():
    # The output ends only when every process that shares it has.
    ended = subprocess.run([sys.executable, "-c", KILLED], capture_output=True, timeout=60, check=False)
    assert (ended.returncode, ended.stderr) == (-signal.SIGKILL, b"")
