"""Goes from anywhere in the app to a batch's timeline."""

from dstune_tui.batch.batches import Batch, Batches
from dstune_tui.support.text import counted, duration

from .host import Host
from .tab import HISTORY, JOBS


def open_batch(shell: Host) -> None:
    """That of the outermost sequence that runs the open job, or else of any. The longest is offered first."""
    if not (session := shell.session):
        return
    batches, entries = session.workspace.batches, {entry.name: entry for entry in reversed(session.workspace.all_jobs)}
    job = session.entry if shell.tab_name != JOBS else None
    found = (job and batches.holding(job.name)) or batches.outermost
    if not found:
        shell.notify("No sequence and no run history is among the inputs. Press + to add one.")

    def show(batch: Batch) -> None:
        if batch.name in entries:
            shell.open_job(entries[batch.name], "run")
        else:
            shell.jump(HISTORY, batch.name)

    found = sorted(found, key=lambda batch: (-(batch.trend.usual if batch.trend else 0), -len(batch.jobs)))
    shell.choose("Which batch?", [(_label(batch, batches), batch) for batch in found], show)


def _label(batch: Batch, batches: Batches) -> str:
    jobs = sum(not batches.is_sequence(job) for job in batch.jobs)
    return f"{batch.name}  {duration(batch.trend.usual) if batch.trend else counted(jobs, 'job')}"
