"""Reads an export in pieces, so that memory does not grow with the file."""

import codecs
import re
import zlib
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from dstune_tui.readers.files.source import Source
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex
from dstune_tui.support.text import byte_size, decode

MAX_JOB_SIZE = 128 * 2**20
TOO_LARGE = f"is larger than the limit of {byte_size(MAX_JOB_SIZE)}"

_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
# Designer runs on Windows, whose code pages add characters to the standards that a header may name.
_WINDOWS_SUPERSETS = {
    "shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030", "euc_kr": "cp949", "big5": "cp950",
    "ascii": "cp1252", "iso8859-1": "cp1252", "iso8859-9": "cp1254", "iso8859-11": "cp874", "tis-620": "cp874",
}  # fmt: skip
_TWO_UNITS = regex("[\U00010000-\U0010ffff]")


class Excerpt(Struct, frozen=True):
    """A part of a file, to be read later and perhaps by another process."""

    source: Source
    start: int
    length: int
    line: int
    byte_order_mark: bytes
    code_page: str
    # The file's size and time when it was indexed.
    stamp: tuple[int, int] | None
    is_packed: bool = False

    def packed(self) -> "Excerpt":
        """One that is held in memory takes a tenth of the room, for a project of many archives."""
        if isinstance(self.source.content, Path):
            return self
        return replace(self, source=Source(self.source.name, zlib.compress(self.data(), 1)), is_packed=True)

    def data(self) -> bytes:
        return zlib.decompress(self.source.read()) if self.is_packed else self.source.read(self.start, self.length)

    def text(self) -> str:
        """With line ends as `\\n`."""
        name = self.source.name
        if _stamp(self.source) != self.stamp:
            raise InputError(name, "has changed since it was opened; load it again")
        data = self.byte_order_mark + self.data()
        try:
            text = decode(data, name, self.code_page)
        except InputError as error:
            raise InputError(name, error.cause, self.line + (error.line or 1) - 1) from None
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


class ExportFile:
    """An export seen as one byte to a character, whatever its encoding, which is enough to find its markers."""

    def __init__(self, source: Source) -> None:
        self.source = Source(source.name, source.content.absolute()) if isinstance(source.content, Path) else source
        self.stamp = _stamp(self.source)
        opening = source.read(0, 4096)
        self.byte_order_mark = opening[:2] if opening[:2] in _UTF_16 else b""
        self._width = 2 if self.byte_order_mark else 1
        self._first = 3 if opening.startswith(codecs.BOM_UTF8) else len(self.byte_order_mark)
        self._returns_only = b"\r" in opening and b"\n" not in opening
        self.size = (source.size - self._first) // self._width

    def read(self, start: int, length: int) -> bytes:
        data = self.source.read(self._first + start * self._width, length * self._width)
        if self.byte_order_mark:
            text = data.decode(_UTF_16[self.byte_order_mark], "replace")
            data = (text if 2 * len(text) == len(data) else _TWO_UNITS.sub("??", text)).encode("ascii", "replace")
        return data.replace(b"\r", b"\n") if self._returns_only else data

    def excerpt(self, start: int, end: int, line: int, code_page: str) -> Excerpt:
        source, offset, length = self.source, self._first + start * self._width, (end - start) * self._width
        if isinstance(source.content, bytes):
            source, offset = Source(source.name, source.content[offset : offset + length]), 0
        return Excerpt(source, offset, length, line, self.byte_order_mark, code_page, self.stamp)

    def refusal(self, cause: str) -> InputError:
        """Why this is not an export: it is empty, or binary, or else the given cause."""
        head = self.excerpt(0, min(self.size, 2**16), 1, "cp1252").text()
        blank_lines = head.count("\n", 0, len(head) - len(head.lstrip()))
        return InputError(self.source.name, *((cause, blank_lines + 1) if head.strip() else ("is empty", 1)))


def code_page_named(name: str) -> str:
    """Python's codec for a header's character set. Some headers name a language instead, such as ENGLISH."""
    try:
        codec = codecs.lookup(re.sub(r"(?i)^(?:MS|WINDOWS-)(?=\d)", "cp", re.sub("(?i)31J$", "932", name))).name
        codec = _WINDOWS_SUPERSETS.get(codec, codec)
        return codec if b"BEGIN <".decode(codec) == "BEGIN <" else "cp1252"
    except (LookupError, ValueError):
        return "cp1252"


def declared_code_page(xml: bytes) -> str:
    match = re.search(rb"""<\?xml\s[^<>]{0,100}encoding=["']([\w-]+)""", xml)
    # A file that says UTF-8 and is not was saved again by a Windows editor.
    return "cp1252" if not match or match[1].upper().startswith(b"UTF") else code_page_named(match[1].decode())


def _stamp(source: Source) -> tuple[int, int] | None:
    if isinstance(source.content, bytes):
        return None
    try:
        status = source.content.stat()
    except OSError as error:
        raise InputError(source.name, error.strerror or "cannot be read") from None
    return status.st_size, status.st_mtime_ns
