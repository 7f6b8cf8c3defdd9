"""Work on jobs, in any process, in which one job's failure leaves the others alone."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Protocol, TypeVar

from msgspec import Struct

from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.job import Job
from dstune_tui.model.project import Project
from dstune_tui.project.batches.sequences import Invocation
from dstune_tui.project.kept_jobs import KeptJobs
from dstune_tui.support.errors import InputError
from dstune_tui.support.workers import Workers

# A job that is pickled, or else the way to parse it.
StoredJob = bytes | Callable[[], Job]


def job_of(design: StoredJob) -> Job:
    job: Job = pickle.loads(design) if isinstance(design, bytes) else design()
    return job


class JobTask(Struct, frozen=True):
    # The job's place among the inputs.
    number: int
    name: str
    file: str
    size: int
    design: StoredJob
    project: Project
    invocations: Sequence[Invocation] = ()


class JobKeeper(Protocol):
    kept: KeptJobs


K = TypeVar("K", bound=JobKeeper)
T = TypeVar("T")
# The last argument is an earlier prediction of the same job, if the worker has kept one.
JobWork = Callable[[K, JobTask, Job, Prediction | None], T]


def on_each_job(workers: Workers[K], work: JobWork[K, T], tasks: Sequence[JobTask]) -> Iterator[T | InputError]:
    """In order. A job that a worker has had before goes back to that worker."""
    sizes, numbers = [task.size for task in tasks], [task.number for task in tasks]
    return workers.map(partial(_attempt, work), tasks, sizes, numbers)


def _attempt(work: JobWork[K, T], keeper: K, task: JobTask) -> T | InputError:
    """One job's failure, even through a fault of ours, must not cost the user the results of a thousand others."""
    try:
        earlier = keeper.kept.take(task.number)
        return work(keeper, task, earlier.scenario.job if earlier else job_of(task.design), earlier)
    except InputError as error:
        return error
    except Exception as error:
        cause = f"job {task.name} met a fault in dstune ({type(error).__name__}); please report it"
        return InputError(task.file, cause)
