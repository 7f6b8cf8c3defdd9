"""The bytes that a reader is given: a file on disk, or a member of an archive held in memory."""

import io
from pathlib import Path
from typing import BinaryIO, Literal

from msgspec import Struct

from dstune_tui.support.errors import InputError

# What a file is, by its content.
Kind = Literal["zip", "gzip", "dsx", "xml", "isx-member", "json", "stored", "log", "history", "environment", "config"]


class Source(Struct, frozen=True):
    # As messages show it: `jobs.dsx`, or `project.zip/flows/Load.json`.
    name: str
    content: Path | bytes

    def open(self) -> BinaryIO:
        if isinstance(self.content, bytes):
            return io.BytesIO(self.content)
        try:
            return self.content.open("rb")
        except OSError as error:
            raise InputError(self.name, error.strerror or "cannot be read") from None

    @property
    def size(self) -> int:
        with self.open() as file:
            return file.seek(0, io.SEEK_END)

    def read(self, start: int = 0, length: int = -1) -> bytes:
        with self.open() as file:
            file.seek(start)
            return file.read(length)
