"""What a file stage reads or writes on one link."""

from typing import Literal

from dstune_tui.model.access import FileAccess
from dstune_tui.model.columns import Column
from dstune_tui.readers.common.options import StageOptions
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import holds_password

FILE_KINDS = ("sequential_file", "data_set", "file_set", "lookup_file_set")
_REJECTS: dict[str, Literal["continue", "fail", "output"]] = {"continue": "continue", "fail": "fail", "save": "output"}
_UNDELIMITED = regex(r"\bdelim\s*=\s*'?none")


def file_access(options: StageOptions, layout: str, columns: tuple[Column, ...], *, writes: bool) -> FileAccess:
    """`layout` is the record's format in the engine's words. The options of the other direction may linger."""
    hide = options.hide
    reading = StageOptions({}, hide) if writes else options
    pattern = options.word("writemethod") == "filepattern" if writes else options.word("selection") == "pattern"
    # A reader's `file ` does end in a space.
    names = ["dataset", "fileset", *(["file", "file "] if writes else ["file ", "file"]), "table"]
    if pattern:
        names = ["filepath", "filepattern"] if writes else ["filepattern", "filepattern ", "filepath"]
    # The root of generated names may be an option of the write method.
    root = options.each("writemethod")[0].child("filepath") if pattern and writes else ""
    modes = [options.word(name) for name in options.given if name.startswith(("append\\", "create\\"))]
    # With no delimiter, a VarChar takes the rest of the line, however long that is.
    undelimited = "none" in layout and _UNDELIMITED.search(layout) and not any("Var" in each.type for each in columns)
    return FileAccess(
        paths=tuple(map(hide.text, (root,) if root else options.values(*names))),
        pattern=pattern,
        append=writes and ("append" in modes or options.text("datasetmode").startswith(">>")),
        readers=reading.text("readers"),
        multiple_nodes=reading.on("multinode"),
        keep_partitions=reading.on("keepPartitions"),
        fixed_width="record_length" in layout or bool(undelimited),
        has_null_value=gives_null_value(layout),
        schema_file=hide.text(options.text("schemafile")),
        filter_command=hide.command(command) if (command := options.text("filter")) else "",
        filter_holds_password=bool(command) and holds_password(command),
        rejects=_REJECTS.get(options.word("rejects"), ""),
        row_limit=reading.text("first") if reading.on("first") else "",
    )


def gives_null_value(layout: str) -> bool:
    return "null_field" in layout or "null_length" in layout
