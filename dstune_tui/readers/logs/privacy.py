"""Applies the rules of `support/secrets` to a log, in which a secret may turn up again after it was first met."""

import re
from collections.abc import Iterable
from functools import cache

from dstune_tui.readers.catalogues.messages import message_catalogue
from dstune_tui.support.packaged_yaml import knowledge_folder, load_packaged
from dstune_tui.support.secrets import (
    SHORTEST_SECRET,
    Redactor,
    is_encrypted,
    is_reference,
    is_secret_name,
    redact,
    redact_value,
    replace_secrets,
)
from dstune_tui.support.secrets.messages import REMOVED, without_row_values

MAX_TEXT = 600
_WORDS_FILE = "message_words.yaml"


def without_data(text: str, secrets: Iterable[str]) -> str:
    """One line of the message, with an ellipsis where a value stood."""
    text = without_row_values(replace_secrets(" ".join(text[: 8 * MAX_TEXT].split()), secrets), _ordinary_words())
    return text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + REMOVED


@cache
def _ordinary_words() -> frozenset[str]:
    listed = load_packaged(knowledge_folder() / _WORDS_FILE, _WORDS_FILE, dict[str, str])["words"]
    phrases = " ".join(phrase for facts in message_catalogue().messages for phrase in facts.phrases)
    return frozenset(re.findall(r"[a-z][\w']*", f"{listed} {phrases.lower()}"))


def hide(text: str, secrets: Iterable[str]) -> str:
    return redact(replace_secrets(text, secrets))


class Settings:
    """Sorts parameters and variables into those that can be shown and secrets, which may turn up again elsewhere."""

    MOST_SECRETS = 64

    def __init__(self) -> None:
        self.secrets: list[str] = []

    def public(self, pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
        kept = {}
        for name, value in pairs:
            if is_secret_name(name) or is_encrypted(value) or value.startswith("****"):
                # To the shell, PWD is the working directory.
                self._remember([] if name in ("PWD", "OLDPWD") else [value])
            else:
                kept[name] = value
            within = Redactor()
            within.text(value)
            self._remember(piece.strip("'\"") for pieces in within.removed for piece in pieces)
        return kept

    def _remember(self, values: Iterable[str]) -> None:
        for value in values:
            telling = len(value) >= SHORTEST_SECRET and not is_reference(value)
            if telling and value not in self.secrets and len(self.secrets) < self.MOST_SECRETS:
                self.secrets.append(value)

    def cleaned(self, settings: dict[str, str]) -> dict[str, str]:
        return {name: replace_secrets(redact_value(name, value), self.secrets) for name, value in settings.items()}
