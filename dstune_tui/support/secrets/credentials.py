"""Finds the credentials in SQL, URLs, connection strings and prose: whatever follows a word for one."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from string import ascii_lowercase

from dstune_tui.support.regex import regex
from dstune_tui.support.secrets.names import (
    CREDENTIAL_WORDS,
    ENCRYPTED,
    HIDDEN,
    PASSWORD_WORDS,
    Span,
    is_reference,
    is_switch,
    names_secret,
)

# A quotation that is never closed runs to the end of the text.
_QUOTED = (
    r"""(?:[NEUX]?'(?:[^'\\]++|''|\\.?)*+'?|"(?:[^"\\]++|""|\\.?)*+"?|\{(?:[^}]++|\}\})*+\}?|\$\$.*?(?:\$\$|\Z))"""
)
# Punctuation belongs to a bare value, unless it ends the value or starts the next `name=`.
_BARE = r"""(?:[^\s;,&)}"']|[,&](?![\w.-]{1,64}=)(?=[^\s,&])|[)}"'](?=\w))++"""
_VALUE = rf"(?P<value>{_QUOTED}|\w{{1,64}}\((?:{_QUOTED}|[^)'\"])*+\)?|{_BARE})"
_ASSIGN = r"""\\?["'\]]?\s{0,40}+(?:=>|:=|==?|<>|!=|:(?!:)|\blike\b)\s{0,40}+\\?"""
_CLUES = (
    "pass", "pw", "psw", "secret", "cred", "token", "key", "kennwort", "senha", "contrase", "mdp", "пароль", "auth",
)  # fmt: skip
# A whole name that holds one of the clues. Whether it names a secret is decided afterwards.
_NAME = rf"(?<![\w-])(?=[\w-]{{0,64}}?(?:{'|'.join(_CLUES)}))(?P<name>[\w-]{{1,128}}+)"
_ORACLE_TOOLS = ("sqlplus", "sqlldr", "expdp", "impdp", "rman", "userid", "connect", "conn ")
_USER = r"[\w#$.{}]{1,128}+"
# What SQL or prose puts after the word "password" when no password follows.
_ORDINARY = (
    "from|as|is|in|not|null|and|or|like|on|where|when|then|else|end|asc|desc|to|for|of|the|has|was|must|will|with|"
    "group|order|union|having|set|values|file|expired?|changed?|required|authentication|n?(?:var)?char2?|text"
)
# Each way to write a credential, under the clues of which it holds one. Most text has no clue, which is quick to see.
_FORMS: list[tuple[tuple[str, ...], str]] = [
    (("enc}",), rf"(?P<value>{ENCRYPTED}[\w+/=]*)"),
    (("private key-",), r"PRIVATE KEY-+\s*(?P<value>.+?)(?=\s*-----END|\Z)"),
    (("bearer",), rf"\bbearer\s+(?!(?:{_ORDINARY})\b)(?P<value>{_BARE})"),
    (("authorization",), rf"authorization{_ASSIGN}[\"']?(?:basic|token|digest|negotiate|ntlm)\s+(?P<value>{_BARE})"),
    # In a connection string only a semicolon ends a value.
    (("pass", "pwd"), rf"(?:^|;) ?(?:{PASSWORD_WORDS})=(?P<value>[^\s;'\"{{][^;\n'\"]{{0,256}}+)(?=;|\Z)"),
    # A column that is compared with one of the same name, or with a column of the link, is no secret.
    (_CLUES, rf"{_NAME}{_ASSIGN}(?!\w{{1,128}}\.\w{{0,128}}(?P=name)\b|orchestrate\.|null\b|bearer\s|basic\s){_VALUE}"),
    (_CLUES, rf"{_NAME}(?:\s{{1,40}}(?:(?:is|to|by|in)\s{{1,8}})?|\s{{0,8}}\(\s{{0,8}})(?=[NE]?'|\"|\$\$|\('){_VALUE}"),
    (_CLUES, rf"(?<!\S)(?=-){_NAME}[ \t]{{1,8}}(?![-<>|]){_VALUE}"),
    (_CLUES, rf"<{_NAME}[^<>]{{0,200}}+>(?:<!\[CDATA\[)?(?P<value>[^<]+?)(?:\]\]>)?</"),
    (("key",), rf"\b(?:api|access|private|encryption|secret|master) key{_ASSIGN}{_VALUE}"),
    (("key",), rf"\b(?:api|access|private|encryption|secret|master) key (?=['\"]){_VALUE}"),
    (("cookie",), r"\bcookie: ?(?P<value>\w+=[^\n'\"]+)"),
    # A variable's declaration, with its type before the value.
    (_CLUES, rf"{_NAME}\s+(?:constant\s+)?n?(?:var)?char\w*+ ?(?:\([\w ]+\))?\s*(?::?=|default)\s*{_VALUE}"),
    (("sig=", "signature=", "code=", "auth="), rf"[?&](?:sig|[\w-]{{0,20}}signature|code|auth)=(?P<value>{_BARE})"),
    (("key=",), rf"(?:[?&;]\w{{0,20}}key|\baccountkey)=(?P<value>{_BARE})"),
    (("identified",), rf"\bidentified\s+(?:with\s+\w+\s+(?:by|as)|by)\s+(?:(?:values|password)\s+(?=['\"]))?{_VALUE}"),
    (("identified",), rf"\bidentified\s+by\s+(?:{_QUOTED}|\S{{1,256}})\s+replace\s+{_VALUE}"),
    (("using",), rf"\buser\s{{1,8}}\S{{1,128}}\s{{1,8}}using\s{{1,8}}(?!\(){_VALUE}"),
    (("confirm",), rf"\b(?:new(?=\s+\S{{1,256}}\s+confirm\s)|confirm(?=\s+\S{{1,256}}\s*(?:;|\Z)))\s+{_VALUE}"),
    # A password may hold an @ of its own, so the last one ends it.
    (("://",), r"://[^/\s:@]{0,128}:(?!\d{1,5}[/;?])(?P<value>\S{1,256})@"),
    (("://",), r"https?://(?P<value>[^/\s:@]{1,256})@"),
    (("@",), rf"(?<![\w#$./\\-]){_USER}/(?P<value>\"[^\"\n]{{1,256}}\"|[^\s/][^\s/]{{0,256}})@[\w#$(/]"),
    (
        _ORACLE_TOOLS,
        rf"\b(?:{'|'.join(_ORACLE_TOOLS).strip()})(?:\s{{1,8}}-\w{{1,16}}){{0,4}}[\s=]{{1,8}}[\"']?{_USER}/"
        r"(?P<value>[^\s@\"';]++)(?!@)",
    ),
    (("logon",), r"(?:\.logon\s{1,8}[^,\s]{1,256}, ?|\blogon\s{1,8}[^,\s/]{1,256}/[^,\s]{1,256},)(?P<value>[^\s;]+)"),
    # Clients whose password option is a letter. To mysql, -P is the port.
    ((" -p",), rf"\b(?:sqlcmd|bcp|[oi]sql)\b[^\n;|]{{0,400}}? (?-i:-P) ?{_VALUE}"),
    ((" -p",), rf"\b(?:mysql\w*|sshpass|istool|beeline|cpdctl)\b[^\n;|]{{0,400}}? (?-i:-p) ?(?!-){_VALUE}"),
    ((" -p",), rf"(?<!\S)-u ?\S{{1,128}}+ {{1,8}}-p ?(?!-|\d{{1,5}}\b){_VALUE}"),
    (("curl",), r"\s(?:-u|--user) {0,8}[\"']?[^\s:]{1,128}+:(?P<value>[^\s\"']+)"),
]  # fmt: skip
# These are hidden too, but are no proof of a password.
_LIKELY_FORMS: list[tuple[tuple[str, ...], str]] = [
    (("@",), rf"(?<![\w#$./\\:-])(?!mailto:){_USER}:(?P<value>[^\s/:@'\"][^\s:'\"]{{0,256}})@\w"),
    (_CLUES, rf"(?<![\w.-])(?:{PASSWORD_WORDS})[ \t]{{1,8}}(?:is[ \t]{{1,8}})?(?!(?:{_ORDINARY})\b)(?=[\w#]){_VALUE}"),
    # After the other words, only what has a digit in it, and is too long for a table's alias.
    (_CLUES, rf"{_NAME}[ \t]{{1,8}}(?!n?varchar2)(?=[\w+/-]{{0,64}}?\d)(?=[\w+/-]{{5}}){_VALUE}"),
]
# Where the credential is one of several arguments, every literal in the rest of the statement is hidden.
_TAKES_CREDENTIAL = (
    r"(?:\b(?:sp_addlogin|sp_password|sp_addlinkedsrvlogin|xp_cmdshell|openrowset|opendatasource)\b"
    r"|(?:en|de)crypt\w{0,32}\s{0,8}\(|\b(?:from|to)\s{1,8}program(?=\s{1,8}')"
    rf"|[(,]\s{{0,40}}\w{{0,64}}(?:{PASSWORD_WORDS})\b[\w\s,]{{0,2000}}+\)\s{{0,40}}values\b)"
    rf"(?P<rest>(?:{_QUOTED}|;(?=')|[^;'\"])*+)"
)
_TAKES_CLUES = ("sp_", "xp_", "openrowset", "opendatasource", "crypt", "program", *_CLUES)
_ANY_CLUE = tuple({clue: None for clues, _ in _FORMS for clue in (*clues, *_TAKES_CLUES)})
# In SQL these name columns, whatever they may name elsewhere.
_COLUMN_NAME = regex(r"(?:key|auth|authorization|pin|logon)$", re.IGNORECASE)
_CREDENTIAL = regex(CREDENTIAL_WORDS, re.IGNORECASE)
_QUALIFIED_COLUMN = regex(r"([A-Za-z_]\w{0,127})\.[A-Za-z_]\w*")
_STATEMENT = regex(r"\b(?:select|update|merge|delete)\s", re.IGNORECASE)
_TABLES = regex(r"\b(?:from|join|using|update|into)\s++([^'=;]{1,2000})", re.IGNORECASE)


def credential_spans(text: str, *, sure: bool = False) -> list[Span]:
    """Spans may overlap, and may hold only a reference to a parameter. `sure` leaves out what is merely likely."""
    present = _clues_in(text)
    return list(_spans(text, present, sure)) if present else []


# The stages of a job repeat the same few values: "false", a server's name, a format.
@lru_cache(maxsize=256)
def _clues_in(text: str) -> frozenset[str]:
    lower = text.lower()
    # No value follows a word that ends the text, as in the prompt "Database password".
    followed = lower.rstrip(ascii_lowercase)
    return frozenset(clue for clue in filter(lower.__contains__, _ANY_CLUE) if clue in followed or clue not in _CLUES)


def _spans(text: str, present: frozenset[str], sure: bool) -> Iterator[Span]:
    for clues, pattern in _FORMS if sure else _FORMS + _LIKELY_FORMS:
        if not present.isdisjoint(clues):
            yield from (match.span("value") for match in _compiled(pattern).finditer(text) if _is_credential(match))
    if not sure and not present.isdisjoint(_TAKES_CLUES):
        for call in _compiled(_TAKES_CREDENTIAL).finditer(text):
            literals = _compiled(_QUOTED).finditer(text, *call.span("rest"))
            yield from (literal.span() for literal in literals if literal[0][0] != '"')


def holds_password(text: str) -> bool:
    """Whether the text surely holds a credential that was typed in clear."""
    values = [text[start:end] for start, end in credential_spans(text, sure=True)]
    return any(not is_reference(value) and not re.match(ENCRYPTED, value) for value in values)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.DOTALL)


def _is_credential(match: re.Match[str]) -> bool:
    value, name = match["value"], match.groupdict().get("name")
    if value.startswith(HIDDEN[:-1]) or not value.strip("'\""):
        return False
    if name is None:
        return True
    is_column = _COLUMN_NAME.search(name) and not _CREDENTIAL.search(name) and name.lower() != "authorization"
    is_plain = is_column or is_switch(value.strip("'\"")) or re.fullmatch(r":\w+|\((?i:select)", value)
    return names_secret(name) and not is_plain and not _is_column_of_query(value, match.string)


def _is_column_of_query(value: str, text: str) -> bool:
    """`b.ID`, in a statement that has a table called b."""
    column = _QUALIFIED_COLUMN.fullmatch(value)
    return column is not None and column[1].lower() in _table_words(text)


@lru_cache(maxsize=1)
def _table_words(text: str) -> frozenset[str]:
    tables = _TABLES.findall(text) if _STATEMENT.search(text) else []
    return frozenset(re.findall(r"\w++(?![.:])", " ".join(tables).lower()))
