"""Errors, as the user sees them on standard error."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from dstune_tui.support.errors import OutputError
from dstune_tui.support.text import printable


def report_error(error: Exception | str) -> None:
    click.echo(f"{click.style('error:', fg='red', bold=True)} {printable(str(error))}", sys.stderr)


@contextmanager
def writing() -> Iterator[None]:
    """Turns a failure of standard output into an error for the user. click ends quietly on a closed pipe."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO):
            raise
        # Or Python would fail again on the unwritten rest as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise OutputError(f"The output could not be written: {error.strerror}") from None
