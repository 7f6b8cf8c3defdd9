"""Which names and prompts announce a secret, and which values only point at one."""

import re
from functools import lru_cache

from dstune_tui.support.regex import regex

HIDDEN = "(hidden)"
Span = tuple[int, int]

ENCRYPTED = r"\{(?:iisenc|dsnextenc|dsmenc)\}"
PASSWORD_WORDS = r"passw(?:or)?d|passwrd|pass_?phrase|passcode|pwd|pswd|passwort|kennwort|senha|contrase[nñ]a"
# In SQL too these name a secret.
CREDENTIAL_WORDS = (
    rf"{PASSWORD_WORDS}|mot[_ ]?de[_ ]?passe|пароль|secret(?!ar)|credential|token(?!i[sz])"
    r"|(?:api|access|private|encryption|symmetric|subscription|signing)[_ .-]?key"
)
# The other words count only in a name: in SQL, ACCOUNT_KEY is a column.
_SECRET_NAME = regex(
    rf"{CREDENTIAL_WORDS}|(?:account|auth|crypt|sas|shared|ssh|pgp|gpg)[_ .-]?key|(?:logon|authorization)$"
    r"|(?<![a-z])(?:pass|pw|psw|pword|mdp|creds?|bearer)(?![a-z])|(?<!by)(?<!com)(?:pass|pw|psw)\d*$"
    r"|(?<![a-z])(?:pin|auth)$",
    re.IGNORECASE,
)
_ABOUT = (
    "file|dir|directory|path|folder|location|table|column|type|flag|count|length|delimiter|ur[il]|endpoint|method"
    "|mode|locator|through|date|days"
)
# Short words, which count only when they stand apart.
_ABOUT_WORDS = "cnt|dt|ts|time|expiry|status|ind|sep|separator|size|len|map|sk|fk"
# `PasswordFile` and `UseCredentials` are about a secret, and are not one. `PASS_RATE` and `TOKEN_ID` are data.
_ABOUT_A_SECRET = regex(
    rf"(?:{_ABOUT}|_(?:{_ABOUT_WORDS}))(?:_?name)?$|^use_?cred"
    r"|(?:token|credential|pass)_(?:id|no|nbr|num|number|seq)$|pass_(?:fail|mark|rate|ratio|pct|percent|score)$"
    r"|(?:first|second|last|single|multi|season|boarding|tres|over|under|sur)_?pass$",
    re.IGNORECASE,
)
_SECRET_PROMPT = regex(
    rf"\b(?:{CREDENTIAL_WORDS}|pw|psw|(?:db|database|user|ftp)[ _]pass)s?\b(?![ _](?:{_ABOUT})\b)", re.IGNORECASE
)
_PROMPT_FOR_A_PLACE = regex(r"\W*(?:file|path|dir|directory|folder|location|table|column|url)\b", re.IGNORECASE)
_CAMEL_HUMP = regex(r"(?<=[a-z])(?=[A-Z])")
_REFERENCE = regex(r"""["']?(?:#[\w.$]+#|\$[A-Z_][A-Z0-9_]*|\$\{\w+\}|%[A-Z_]\w*%|\?|\*+)["']?""")
# A switch, or the key of a default row.
_NO_SECRET = regex(r"-?\d|true|false|yes|no|[ynt]", re.IGNORECASE)


@lru_cache(maxsize=4096)
def is_secret_name(name: str) -> bool:
    """Whether a parameter, property or variable of this name may hold a secret."""
    return _SECRET_NAME.search(_CAMEL_HUMP.sub("_", name)) is not None


@lru_cache(maxsize=4096)
def names_secret(name: str) -> bool:
    """As `is_secret_name`, less the names of things that are only about a secret."""
    return is_secret_name(name) and not _ABOUT_A_SECRET.search(_CAMEL_HUMP.sub("_", name))


def is_secret_prompt(prompt: str, value: str) -> bool:
    """'Database password', but not 'Password file' or 'Folder of the tokens'."""
    asks = _SECRET_PROMPT.search(prompt.replace("_", " ")) is not None
    return asks and not _PROMPT_FOR_A_PLACE.match(prompt) and not is_switch(value)


def is_switch(value: str) -> bool:
    return _NO_SECRET.fullmatch(value) is not None


def is_typed_secret(name: str, value: str) -> bool:
    return names_secret(name) and not is_switch(value)


def is_encrypted(value: str) -> bool:
    return "enc}" in value[:64].lower() and re.match(ENCRYPTED, value.lstrip(), re.IGNORECASE) is not None


def is_reference(value: str) -> bool:
    """Whether the value only points at a secret: `#pPassword#`, `$PROJDEF`, a row of asterisks."""
    return _REFERENCE.fullmatch(value.strip()) is not None
