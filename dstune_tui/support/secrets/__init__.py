"""Keeps passwords, keys and row values out of the model, for every reader. docs/secrets.md states what holds."""

from dstune_tui.support.secrets.credentials import holds_password
from dstune_tui.support.secrets.names import (
    HIDDEN,
    is_encrypted,
    is_reference,
    is_secret_name,
    is_secret_prompt,
    is_typed_secret,
    names_secret,
)
from dstune_tui.support.secrets.redactor import (
    NO_SEAL,
    SHORTEST_SECRET,
    Redactor,
    Seal,
    redact,
    redact_command,
    redact_value,
    replace_secrets,
)

__all__ = [
    "HIDDEN",
    "NO_SEAL",
    "SHORTEST_SECRET",
    "Redactor",
    "Seal",
    "holds_password",
    "is_encrypted",
    "is_reference",
    "is_secret_name",
    "is_secret_prompt",
    "is_typed_secret",
    "names_secret",
    "redact",
    "redact_command",
    "redact_value",
    "replace_secrets",
]
