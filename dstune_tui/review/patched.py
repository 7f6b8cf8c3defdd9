"""The inputs as they would be once a patched export has been imported."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.model.export import Export, Progress
from dstune_tui.model.inputs import Inputs
from dstune_tui.model.job import Job
from dstune_tui.readers.inputs import load_inputs


class ImportedCopy(Struct, frozen=True):
    path: Path
    # The `file` of the export that it was made from, and the name of the job that was edited.
    original: str
    job: str
    # The copies that were imported before it was made, first to last.
    earlier: tuple["ImportedCopy", ...] = ()

    def imported_into(self, inputs: Inputs, progress: Progress) -> Inputs:
        """The other jobs stay, so that a review sees what an edit reaches. Raises InputError."""
        copy = load_inputs([self.path], progress)
        if copy.problems:
            raise copy.problems[0]
        if len(copy.jobs) == 1 and copy.jobs[0].name != self.job:
            copy = _called(copy, self.job)
        exports: list[Export] = []
        for export in inputs.exports:
            if export.file == self.original:
                rest = _without(export, copy)
                exports += (
                    [*copy.exports, rest] if rest.jobs or rest.containers or rest.parameter_sets else copy.exports
                )
            # It may have been saved in a folder of the inputs.
            elif os.path.realpath(export.file) != os.path.realpath(self.path):
                exports.append(export)
        return replace(
            inputs,
            exports=tuple(exports),
            jobs=tuple(job for export in exports for job in export.jobs),
            containers={**inputs.containers, **copy.containers},
        )


def _called(copy: Inputs, name: str) -> Inputs:
    """A flow's JSON may have no name but that of its file."""
    jobs = (replace(copy.jobs[0], name=name, load=partial(_renamed, copy.jobs[0].load, name)),)
    return replace(copy, jobs=jobs, exports=(replace(copy.exports[0], jobs=jobs),))


def _renamed(load: Callable[[], Job], name: str) -> Job:
    return replace(load(), name=name)


def _without(export: Export, copy: Inputs) -> Export:
    """A copy holds all of a DSX export, but only one flow of a folder."""
    jobs = {job.name for job in copy.jobs}
    return replace(
        export,
        jobs=tuple(job for job in export.jobs if job.name not in jobs),
        containers=tuple(each for each in export.containers if each.name not in copy.containers),
        parameter_sets=tuple(each for each in export.parameter_sets if each.name not in copy.parameter_sets),
    )
