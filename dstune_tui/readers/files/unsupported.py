"""Files that stand where an export should, and that dstune cannot read."""

import tarfile

from dstune_tui.readers.classic.recognise import classic_format
from dstune_tui.readers.files.file_names import is_export_name, shared_suffix
from dstune_tui.readers.files.source import Source
from dstune_tui.support.regex import regex

LFS_POINTER = "is a Git LFS pointer, not the file itself: run 'git lfs pull'"
ZEROED = "holds nothing but NUL bytes: it was damaged in a copy or a crash"
_ARCHIVES = {
    b"7z\xbc\xaf\x27\x1c": "a 7-Zip archive", b"Rar!\x1a\x07": "a RAR archive", b"\xfd7zXZ\0": "an xz file",
    b"\x28\xb5\x2f\xfd": "a Zstandard file", b"\x1f\x9d": "a Unix compress file",
}  # fmt: skip
_BZIP2 = regex(rb"BZh[1-9]1AY&SY")
_LFS = regex(rb"(?:\xef\xbb\xbf)?version https://\S*(?:git-lfs|hawser)\S*/spec/v1\r?\n")
_MEMBER_HEAD = 4096
_MOST_MEMBERS = 20_000


def unsupported_cause(start: bytes) -> str:
    """Why a file that starts so cannot be read; empty if it is none of these."""
    if _LFS.match(start):
        return LFS_POINTER
    if start and not start.strip(b"\0"):
        return ZEROED
    archive = next((noun for magic, noun in _ARCHIVES.items() if start.startswith(magic)), "")
    archive = "a tar archive" if start[257:262] == b"ustar" else "a bzip2 file" if _BZIP2.match(start) else archive
    return archive and f"is {archive}, which dstune does not open: unpack it, and give the folder"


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
