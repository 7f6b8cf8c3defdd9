"""Tells one kind of input from another by its first bytes."""

import re

from dstune_tui.readers.classic.recognise import classic_format
from dstune_tui.readers.config import looks_like_config
from dstune_tui.readers.environment.recognise import looks_like_environment
from dstune_tui.readers.files.file_names import is_document_name, is_input_name
from dstune_tui.readers.files.source import Kind, Source
from dstune_tui.readers.files.unsupported import unsupported_cause
from dstune_tui.readers.flows.recognise import json_start, looks_like_flow
from dstune_tui.readers.history.recognise import looks_like_history
from dstune_tui.readers.logs.recognise import looks_like_log, looks_like_message
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex
from dstune_tui.support.text import byte_size, decode, refuse_merge_conflict
from dstune_tui.support.yaml_files import stored_kind

HEAD_BYTES = 64 * 1024
STORED_KINDS = ("facts", "profile", "review", "baseline", "settings")
NOT_AN_INPUT = "is not a DataStage export, configuration file, environment file or job log"
EMPTY = "is empty"
_OSH = regex(r"^(?:#### STAGE: |# OSH / orchestrate script|## Operator\s*$)", re.MULTILINE)
_MARKDOWN = regex(r"^(?:```|~~~)", re.MULTILINE)
_CONFIG_START = regex(r"""^[ \t]*(?:\{|/\*|node\s+\S+\s*\{)""", re.MULTILINE | re.IGNORECASE)
_MAX_TITLE_LINES = 2
_OPENING_LINES = 8
_DSX_RECORD = regex(r"^[ \t]*(?:BEGIN|END) DS(?:SUB)?RECORD[ \t\r]*$", re.MULTILINE)
_XML_ROOT_LINE = regex(r"(?:^|[>\r])[ \t]*<(?:DSExport|[\w.:]*SDO)\b", re.MULTILINE)


class NotAnInput(InputError):
    """The file is something else: an error if it was named, and passed over if it was found."""


class Unsupported(NotAnInput):
    """The file's content is out of reach, so it may be an export."""


class LimitError(InputError):
    """An archive passed a limit, so the rest of it is not read."""


def recognise(start: bytes, file: str, *, named: bool) -> Kind:
    """Raises NotAnInput. `named`: the user gave the file by name, and it was not just found in a folder."""
    if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    if start.startswith(b"\x1f\x8b"):
        return "gzip"
    if cause := unsupported_cause(start):
        raise Unsupported(file, cause)
    return _text_kind(head_text(start, file), file, named or is_input_name(file))


def head_text(start: bytes, file: str) -> str:
    if len(start) >= HEAD_BYTES:
        # Stop at a whole character, in UTF-8 and UTF-16 alike.
        end = next((end for end in range(HEAD_BYTES, 0, -2) if start[end - 2 : end].isascii()), 0)
        start = start[:end]
    try:
        return decode(start, file)
    except InputError as error:
        # A Peek may print a row that is padded with NULs.
        if looks_like_log(text := decode(start.replace(b"\0", b" "), file)):
            return text
        if classic_format(_opening(start.replace(b"\0", b"").decode("latin-1"))):
            raise
        raise NotAnInput(file, error.cause, error.line) from None


def whole_bytes(source: Source, limit: int) -> bytes:
    if source.size > limit:
        raise InputError(source.name, f"is larger than the limit of {byte_size(limit)} for this kind of file")
    return source.read()


def whole_text(source: Source, limit: int) -> str:
    text = decode(whole_bytes(source, limit), source.name)
    refuse_merge_conflict(text, source.name)
    return text


def _text_kind(head: str, file: str, named: bool) -> Kind:
    """Documents and programs quote inputs, so one that was only found must start as an input does."""
    may_quote = not named and (is_document_name(file) or head.startswith("#!"))
    # A project has thousands of these, and to rule out every kind of log takes longer than to parse one.
    if not may_quote and looks_like_flow(head):
        return "json"
    # An export may quote anything, dstune's files may quote a log, and a log echoes the kinds that follow it.
    kind = classic_format(_opening(head) if may_quote else head)
    if kind and (named or kind == "dsx" or _XML_ROOT_LINE.search(head)):
        return kind
    if may_quote and _MARKDOWN.search(head):
        raise NotAnInput(file, NOT_AN_INPUT)
    if stored_kind(head) in STORED_KINDS:
        return "stored"
    if looks_like_log(head):
        return "log"
    if looks_like_history(head, named):
        return "history"
    if json_start(head) is not None:
        return "json"
    if not may_quote and _DSX_RECORD.search(head):
        raise InputError(file, "is a part of a DSX export: its start is missing", 1)
    return _plain_kind(head, file, named, may_quote)


def _opening(head: str) -> str:
    """The first few lines, up to any quotation."""
    lines = head.lstrip().split("\n", _OPENING_LINES)[:_OPENING_LINES]
    return _MARKDOWN.split("\n".join(lines))[0] + "\n"


def _plain_kind(head: str, file: str, named: bool, may_quote: bool) -> Kind:
    if _OSH.search(head):
        cause = "is an OSH script, which is compiled from a job: give the job's export (DSX, XML, ISX or flow JSON)"
        raise NotAnInput(file, cause, 1)
    config = looks_like_config(head)
    if config and _is_only_a_config(head):
        return "config"
    if looks_like_environment(head, named):
        return "environment"
    # Below a long title it is still the file's content; with text after it too, it is only quoted.
    if config and (named or (not may_quote and head.rstrip().rstrip("`").rstrip().endswith("}"))):
        return "config"
    if named and looks_like_message(head):
        return "log"
    raise NotAnInput(file, NOT_AN_INPUT if head.strip() else EMPTY, 1)


def _is_only_a_config(head: str) -> bool:
    """Not a script that writes a configuration, or a page that quotes one."""
    start = _CONFIG_START.search(head)
    title = [line for line in head[: start.start() if start else None].splitlines() if line.strip()]
    return not title or (len(title) <= _MAX_TITLE_LINES and head.rstrip().endswith("}"))
