"""What a file's name suggests. Content decides what a file is; the name decides whether failing to read it matters."""

import re

from dstune_tui.support.regex import regex

_PACKED = r"(?:\.(?:gz|bz2|xz|zst|z|zip|7z|rar|tar|tgz))*$"
# A name that starts with a dot or with ~$ is an editor's lock file, or macOS's record of attributes.
_STEM = r"(?:^|[/\\])(?![.]|~\$)[^/\\]*"
_EXPORT = regex(
    rf"{_STEM}\.(?:dsx|isx|pjb1?|qjb|sjb){_PACKED}"
    r"|(?:^|[/\\])(?:data_intg_(?:sub)?flow|orchestration_flow|parameter_set)[/\\][^/\\.][^/\\]*\.json$",
    re.I,
)
_SITE_FILE = regex(rf"{_STEM}\.apt$|(?:^|[/\\])(?:DSParams|dsenv)$", re.I)
_SHARED_SUFFIX = regex(rf"{_STEM}\.(xml|json|zip|7z|rar|tar|tgz|tbz2?|txz){_PACKED}", re.I)
_DOCUMENT = regex(
    r"\.(?:md|markdown|rst|adoc|html?|ipynb|py|java|groovy|go|rs|cs|[ch](?:pp)?|[jt]s|pl|rb|awk|(?:ba|k)?sh|ps1|bat|cmd"
    r"|xslt?|xsd|dtd|patch|diff|ya?ml|j2|tf)$|(?:Docker|Jenkins|Make)file$",
    re.I,
)


def is_export_name(name: str) -> bool:
    return bool(_EXPORT.search(name))


def is_input_name(name: str) -> bool:
    """Named as only an export, a configuration file, DSParams or dsenv is."""
    return bool(_EXPORT.search(name) or _SITE_FILE.search(name))


def shared_suffix(name: str) -> str:
    """The extension, if exports have it and so do other programs' files: xml, json or an archive's."""
    match = _SHARED_SUFFIX.search(name)
    return match[1].lower() if match else ""


def is_document_name(name: str) -> bool:
    """Documentation or source code, which may quote an input without being one."""
    return bool(_DOCUMENT.search(name))
