"""Replaces secrets with `HIDDEN`, and remembers enough for a diff to tell that one was edited."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256

from dstune_tui.support.references import REFERENCE
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets.commands import CommandLine
from dstune_tui.support.secrets.credentials import credential_spans
from dstune_tui.support.secrets.names import HIDDEN, Span, is_encrypted, is_reference, is_switch, names_secret

# A shorter secret would match ordinary words and numbers.
SHORTEST_SECRET = 4
_COMMAND_NAME = regex(r"(?:cmd|command)(?:_?line)?\d*$", re.IGNORECASE)
_RUNS_COMMAND = regex(r"\b(?:DSExecute|Exec(?:SH|DOS|TCL)\w*|System)\s*\(", re.IGNORECASE)
# Among a connection's settings these are secrets too, though a column or a parameter may be called so.
_CONNECTION_SECRET = regex(r"(?:master|app|consumer|client)_?key$|_?pem$|auth_?header$|cert(?:ificate)?$", re.I)
_LITERAL = regex(r"""(?:(?<![\w.])([\w.]++)\s*+(?:=|<>)\s*+)?(["'])(.*?)\2""")
# What is joined to the end of a literal: `"password=" : pSecret`. A pipeline joins with a plus.
_JOINED = regex(r"""\s*+[:+]\s*+(?:(?P<name>[\w.$]++)|(?P<quote>["'])(?P<literal>.*?)(?P=quote))""")


@dataclass(frozen=True)
class Seal:
    """Tells whether two sets of hidden values differ.

    Never print or store its digest, since a password could be guessed from it.
    It takes no part in `==`, so two copies of a parameter set that differ only in a password are still one set.
    """

    digest: bytes = field(default=b"", repr=False, compare=False)

    def differs(self, other: "Seal") -> bool:
        return self.digest != other.digest


NO_SEAL = Seal()


class Redactor:
    """Hides the secrets of one stage, job or parameter."""

    def __init__(self) -> None:
        # What was hidden, for each text that held anything.
        self.removed: set[tuple[str, ...]] = set()
        # The parameters that were met in the place of a password, and in the place of a program.
        self.password_parameters: set[str] = set()
        self.command_parameters: set[str] = set()

    def __repr__(self) -> str:
        return "Redactor()"

    def seal(self, earlier: Seal = NO_SEAL) -> Seal:
        """`earlier` is that of what had already been hidden in the same thing."""
        return Seal(sha256(earlier.digest + ascii(sorted(self.removed)).encode()).digest()) if self.removed else earlier

    def forget(self, text: str) -> None:
        """For text that is left out of the model altogether, so that an edit of it still shows."""
        self._masked(text, [(0, len(text))] if text else [])

    def whole(self, value: str) -> str:
        """A value that is known to be a secret. A parameter that stands for one is none."""
        return self._masked(value, self._credentials(value, [(0, len(value))])) if value else ""

    def text(self, text: str) -> str:
        """SQL, a URL, a connection string, a path or a note."""
        spans = text and credential_spans(text)
        return self._masked(text, self._credentials(text, spans)) if spans else text

    def command(self, text: str, *, after: str = "") -> str:
        """A shell command. If the text holds only arguments, `after` is the start of their command."""
        whole = f"{after} {text}" if after else text
        line, offset = CommandLine(whole), len(whole) - len(text)
        self.password_parameters.update(name for word in line.passwords for name in REFERENCE.findall(word))
        self.command_parameters.update(found[1] for word in line.programs if (found := REFERENCE.fullmatch(word)))
        spans = line.hidden + self._credentials(whole, credential_spans(whole, sure=True))
        return self._masked(text, [(max(start - offset, 0), end - offset) for start, end in spans if end > offset])

    def value(self, name: str, value: str, *, encrypted: bool = False) -> str:
        """A property, an argument or a variable, by what its name says that it holds."""
        if encrypted or is_encrypted(value.strip('"')) or (names_secret(name) and not is_switch(value)):
            return self.whole(value)
        return self.command(value) if _COMMAND_NAME.search(name) else self.text(value)

    def setting(self, name: str, value: str, *, encrypted: bool = False) -> str:
        """As `value`, for a setting of a stage that connects to something."""
        return self.value(name, value, encrypted=encrypted or _CONNECTION_SECRET.search(name) is not None)

    def expression(self, expression: str, target: str = "", *, command: bool = False) -> str:
        """Only string literals are touched, so that the columns and variables that an expression reads stay plain."""
        if '"' not in expression and "'" not in expression:
            return expression
        command = command or bool(_RUNS_COMMAND.search(expression) or _COMMAND_NAME.search(target))
        whole = _LITERAL.fullmatch(expression) is not None
        kept: list[str] = []
        place, secret_at = 0, -1
        for match in _LITERAL.finditer(expression):
            text, (start, end) = match[3], match.span(3)
            if start == secret_at:
                text = self.whole(text)
            elif command:
                continues = expression[place:start].rstrip("\"' ").endswith((":", "+"))
                text = self.command(text, after="program" if continues else "")
            # One character is a flag or a separator.
            elif len(text) > 1:
                text = self.value(match[1] or (target if whole else ""), text)
            if (joined := _JOINED.match(expression, match.end())) and _ends_before_credential(match[3]):
                self.password_parameters.add(re.sub(r"^param(?:s|_sets)\.", "", joined["name"] or ""))
                secret_at = joined.start("literal")
            kept += expression[place:start], text
            place = end
        return "".join(kept) + expression[place:]

    def _credentials(self, text: str, spans: Iterable[Span]) -> list[Span]:
        """Those that hold more than a reference."""
        found = []
        for start, end in spans:
            self.password_parameters.update(REFERENCE.findall(text, start, end))
            if not is_reference(text[start:end]):
                found.append((start, end))
        return found

    def _masked(self, text: str, spans: list[Span]) -> str:
        if not spans:
            return text
        merged: list[list[int]] = []
        for start, end in sorted(spans):
            if merged and start <= merged[-1][1]:
                merged[-1][1] = max(merged[-1][1], end)
            else:
                merged.append([start, end])
        self.removed.add(tuple(text[start:end].replace("\r\n", "\n") for start, end in merged))
        edges = [0, *(edge for span in merged for edge in span), len(text)]
        return HIDDEN.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _ends_before_credential(text: str) -> bool:
    return any(start >= len(text) for start, _ in credential_spans(text + "value", sure=True))


def redact(text: str) -> str:
    return Redactor().text(text)


def redact_command(text: str) -> str:
    return Redactor().command(text)


def redact_value(name: str, value: str) -> str:
    return Redactor().value(name, value)


def replace_secrets(text: str, secrets: Iterable[str]) -> str:
    for secret in secrets:
        text = text.replace(secret, HIDDEN)
    return text
