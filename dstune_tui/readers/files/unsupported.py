"""Files that stand where an export should, and that dstune cannot read."""

from dstune_tui.support.regex import regex

LFS_POINTER = "is a Git LFS pointer, not the file itself: run 'git lfs pull'"
ZEROED = "holds nothing but NUL bytes: it was damaged in a copy or a crash"
_ARCHIVES = {
    b"7z\xbc\xaf\x27\x1c": "a 7-Zip archive", b"Rar!\x1a\x07": "a RAR archive", b"\xfd7zXZ\0": "an xz file",
    b"\x28\xb5\x2f\xfd": "a Zstandard file", b"\x1f\x9d": "a Unix compress file",
}  # fmt: skip
_BZIP2 = regex(rb"BZh[1-9]1AY&SY")
_LFS = regex(rb"(?:\xef\xbb\xbf)?version https://\S*(?:git-lfs|hawser)\S*/spec/v1\r?\n")


def unsupported_cause(start: bytes) -> str:
    """Why a file that starts so cannot be read; empty if it is none of these."""
    if _LFS.match(start):
        return LFS_POINTER
    if start and not start.strip(b"\0"):
        return ZEROED
    archive = next((noun for magic, noun in _ARCHIVES.items() if start.startswith(magic)), "")
    archive = "a tar archive" if start[257:262] == b"ustar" else "a bzip2 file" if _BZIP2.match(start) else archive
    return archive and f"is {archive}, which dstune does not open: unpack it, and give the folder"
