"""Finds what to hide in a shell command: everything but what is known to be harmless.

That is the programs, the names of options and variables, absolute paths, references, and the shell's own punctuation.
"""

import re
from collections.abc import Iterator

from dstune_tui.support.regex import regex
from dstune_tui.support.secrets.names import HIDDEN, Span, is_secret_name, names_secret

_TOKEN = regex(
    r"(?P<gap>(?:[ \t\r]|\\\n)++)|(?P<document><<)|(?P<redirection>\d?[<>]>?(?:&\d)?)"
    rf"""|(?P<word>(?:{re.escape(HIDDEN)}|"(?:[^"\\]|\\.)*+"?|'[^']*+'?|\\.|\$(?!\()|[^\s;|&()<>`"'$])++)"""
    r"|(?P<separator>\$\(|.)",
    re.DOTALL,
)
_PARAMETER = r"#\$?[A-Za-z_][\w.$]*#"
_REFERENCE = rf"(?:{_PARAMETER}|\$[A-Z_][A-Z0-9_]*+(?![a-z])|\$\{{\w+\}}|%[A-Z_]\w*%|\$[?\d](?!\w))"
_PATH_PART = rf"(?:[\w.*?/\\-]|{_REFERENCE})"
_PROGRAM = regex(rf"(?:[A-Za-z]:\\)?{_PATH_PART}++")
_ABSOLUTE_PATH = regex(rf"(?:/|[A-Za-z]:[\\/]|\\\\){_PATH_PART}*+")
_ROOTED_PATH = regex(rf"(?P<root>{_REFERENCE})(?P<rest>{_PATH_PART}++)")
_LOOKS_LIKE_A_FOLDER = regex(r"dir|path|home|folder|root|loc", re.IGNORECASE)
_LOOKS_LIKE_A_FILE = regex(r"\.[a-z]{2,4}$|[/\\].+[/\\]")
_LOOKS_LIKE_A_USER = regex(r"(?:user|usr|login|uid|schema|owner)(?:_?(?:name|id))?\W*$", re.IGNORECASE)
# Only references, and the punctuation between them: `#User#/#Password#@#Server#`.
_REFERENCES = regex(rf"(?:{_REFERENCE}|{re.escape(HIDDEN)})(?:{_REFERENCE}|[/\\@:,._=-])*+|[-+.*\[\]]|\{{\}}|\\;")
_NAMED_VALUE = regex(r"(?P<name>\$?[A-Za-z_][\w.]*+)=")
_LONG_OPTION = regex(r"(?P<name>--[A-Za-z][A-Za-z0-9_.-]*+|-D[a-z][\w.]*+(?==)|/[A-Za-z]{1,12}(?=[=:].))[=:]?")
_SHORT_OPTION = regex(r"(?P<name>-[A-Za-z][A-Za-z_]*+)(?:[=:]|$)")

# A value may be joined to a letter, as in `-psecret`, so a word after one hyphen is an option only if it is listed.
_OPTION_WORDS = frozenset(
    """
    append archive authfile command config count database db dbname debug delete delimiter dir domain env exec
    executionpolicy file force format help host input jar job jobinfo jobstatus key local log logdetail lognewest logsum
    maxdepth mindepth mmin mode mtime name newer noprofile nowait output param paramfile pass passwd password path
    port print project pw pwd quiet report rows run schema server silent size source stop table target token type url
    user username userstatus verbose version wait warn classpath
    """.split()  # noqa: SIM905
)
# These take no password, and their letters may be run together: `rm -rf`, `ls -ltr`.
_FILE_TOOLS = frozenset(
    """
    cat cd chmod chown cp cut del find grep gunzip gzip head ln ls mkdir mv orchadmin rm rmdir sort tail tar test touch
    uniq unlink wc zcat
    """.split()  # noqa: SIM905
)
# The next word is a program, too.
_LAUNCHERS = frozenset({"sudo", "nohup", "time", "exec", "env", "xargs", "then", "else", "do", "if", "-exec", "{"})
_SUBCOMMANDS = {"orchadmin": ("rm", "del", "delete", "truncate", "copy", "cp", "describe", "dump", "check", "ll", "ls")}
# The next word is `NAME=value`.
_ASSIGNERS = frozenset({"export", "set", "-param", "--param", "-v", "-e"})
_PASSWORD_LETTERS = frozenset({"-p", "-P", "-w", "-a", "/p", "/P"})
_DSJOB_FLAGS = ("-run", "-wait", "-jobstatus", "-userstatus")


class CommandLine:
    """One pass over a command's words."""

    def __init__(self, text: str) -> None:
        self.hidden: list[Span] = []
        # The words that stand for a program, and those that follow an option for a password.
        self.programs: list[str] = []
        self.passwords: list[str] = []
        self._program = self._previous = ""
        self._words: list[re.Match[str]] = []
        # A password may hold `;` or `&`, so what touches a hidden word is hidden with it.
        touches_hidden = in_backquotes = False
        for token in _TOKEN.finditer(text):
            if not (token["word"] or token["gap"]):
                self._keep_job_names()
            if token["document"]:
                self.hidden.append((token.end(), len(text)))
                break
            if token["word"]:
                spans = [token.span()] if touches_hidden else list(self._word(token[0], token.start()))
                self.hidden += spans
                self._words.append(token)
                touches_hidden = bool(spans)
            elif token["gap"] or token[0] == "\n":
                touches_hidden = False
            if token["separator"]:
                # After a closing bracket or backquote, the outer command's arguments may go on.
                in_backquotes ^= token[0] == "`"
                closes = token[0] == ")" or (token[0] == "`" and not in_backquotes)
                self._program, self._previous = token[0] if closes else "", ""
        self._keep_job_names()

    def _keep_job_names(self) -> None:
        """`dsjob -run` ends with a project and a job, unless an option that takes a value stands before them."""
        words, self._words = self._words, []
        if self._program == "dsjob" and len(words) > 3 and any(word[0] == "-run" for word in words):
            before, *names = (word[0] for word in words[-3:])
            if (before in _DSJOB_FLAGS or before[0] != "-") and all(re.fullmatch(r"[\w#$.]+", name) for name in names):
                while self.hidden and self.hidden[-1][0] >= words[-2].start():
                    self.hidden.pop()

    def _word(self, word: str, start: int) -> Iterator[Span]:
        previous, self._previous = self._previous, word
        end = start + len(word)
        if (not self._program or previous in _ASSIGNERS) and (named := _NAMED_VALUE.match(word)):
            self._previous = previous
            yield from self._value(word[named.end() :], start + named.end(), names_secret(named["name"]))
        elif self._announces_password(previous) and not _is_listed_option(word):
            yield from self._value(word, start, secret=True)
        elif not self._program and not word.startswith("-") and _PROGRAM.fullmatch(word.replace('"', "")):
            self.programs.append(word)
            self._program = "" if word in _LAUNCHERS else re.split(r"[/\\]", word)[-1].lower()
        elif word in _LAUNCHERS and self._program == "find":
            self._program = ""
        elif option := self._option(word):
            self._previous = word if option.end() == len(word) else ""
            secret = self._announces_password(option["name"])
            yield from self._value(word[option.end() :], start + option.end(), secret)
        elif word not in _SUBCOMMANDS.get(self._program, ()):
            self._program = self._program or word
            yield from self._value(word, start, secret=False) if word[0] != "-" or word == "-" else [(start, end)]

    def _option(self, word: str) -> re.Match[str] | None:
        if option := _LONG_OPTION.match(word):
            return option
        option = _SHORT_OPTION.match(word)
        is_cluster = self._program in _FILE_TOOLS and len(word) <= 6
        if option and (is_cluster or option["name"][1:].lower() in _OPTION_WORDS):
            return option
        return re.match(r"(?P<name>-[A-Za-z])", word)

    def _announces_password(self, word: str) -> bool:
        if word in _PASSWORD_LETTERS:
            return self._program not in _FILE_TOOLS
        return re.fullmatch(r"/?[\w-]+", word) is not None and word != self._program and names_secret(word)

    def _value(self, value: str, start: int, secret: bool) -> Iterator[Span]:
        # Within single quotes, `$name` is not a reference.
        plain = value.replace("'", "") if "$" not in re.sub(_PARAMETER, "", value) else value
        plain = plain.replace('"', "")
        if secret:
            self.passwords.append(plain)
        if plain and not _REFERENCES.fullmatch(plain) and (secret or not self._is_path(plain)):
            yield from _between_parameters(value, start)

    def _is_path(self, word: str) -> bool:
        if _ABSOLUTE_PATH.fullmatch(word.removeprefix("@") if self._program == "sqlplus" else word):
            return True
        # `#Folder#/orders.ds` is a path, and `#User#/tiger` is not.
        rooted = _ROOTED_PATH.fullmatch(word)
        if not rooted or _LOOKS_LIKE_A_USER.search(rooted["root"]) or is_secret_name(rooted["root"].strip("#")):
            return False
        likely = _LOOKS_LIKE_A_FOLDER.search(rooted["root"]) or _LOOKS_LIKE_A_FILE.search(rooted["rest"])
        return bool(likely) or self._program in _FILE_TOOLS


def _is_listed_option(word: str) -> bool:
    return word.startswith("-") and (len(word) == 2 or word.lstrip("-").lower() in _OPTION_WORDS)


def _between_parameters(word: str, start: int) -> Iterator[Span]:
    place = 0
    for parameter in re.finditer(rf"{_PARAMETER}|\Z", word):
        if word[place : parameter.start()].strip("\"'/@:="):
            yield start + place + (place > 0 and word[place] in "/:"), start + parameter.start()
        place = parameter.end()
