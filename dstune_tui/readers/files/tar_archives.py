"""Looks into a tar archive, which dstune does not read, to tell whether the user should hear of it."""

import tarfile

from dstune_tui.readers.classic.recognise import classic_format
from dstune_tui.readers.files.file_names import is_export_name, shared_suffix
from dstune_tui.readers.files.source import Source

_MEMBER_HEAD = 4096
_MOST_MEMBERS = 20_000


def may_hide_exports(source: Source) -> bool:
    """For a file that cannot be read. A tar archive is looked into; of any other, only the name is known."""
    try:
        with source.open() as file, tarfile.open(fileobj=file, mode="r|*") as archive:
            for number, member in enumerate(archive):
                if number > _MOST_MEMBERS or _is_export(archive, member):
                    return True
            if archive.getmembers():
                return False
    except (tarfile.TarError, EOFError, OSError, ValueError):
        pass
    return bool(shared_suffix(source.name))


def _is_export(archive: tarfile.TarFile, member: tarfile.TarInfo) -> bool:
    stream = archive.extractfile(member) if member.isfile() else None
    head = stream.read(_MEMBER_HEAD).replace(b"\0", b"").decode("latin-1") if stream else ""
    is_flow = "pipeline-flow-v" in head or '"primary_pipeline"' in head
    return is_export_name(member.name) or shared_suffix(member.name) == "zip" or is_flow or bool(classic_format(head))
