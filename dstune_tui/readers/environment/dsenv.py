"""Reads dsenv, a Bourne shell script, without running it. What only a shell could tell is marked as in doubt."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from dstune_tui.model.environment import NEVER_EXPORTED, Assignment, EnvironmentFile
from dstune_tui.readers.environment.values import without_secret
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import HIDDEN

# Each line of `PATH=$PATH:$PATH` doubles a value.
MAX_VALUE = 8192
_SUBSTITUTION = r"`[^`]*+`|\$\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)|\$\{(?:[^{}]++|\{[^{}]*+\})*+\}"
_QUOTED = r"""'[^']*+'|"(?:[^"\\]++|\\.)*+\""""
_TOKEN = regex(
    r"(?P<skip>[ \t]+|\\\n|#[^\n]*)|<<-?[ \t]*[\"'\\]?(?P<here>\w+)[\"']?|(?P<operator>&&|\|\||[;\n&|()])"
    rf"|(?P<word>(?:{_QUOTED}|{_SUBSTITUTION}|\\.|\$(?![({{])|[^ \t\n;&|()'\"`\\$<]++|<(?!<))++|<<)",
    re.DOTALL,
)
_PIECE = regex(
    rf"\$(?P<name>[A-Za-z_]\w*)|\$\{{(?P<braced>\w+)\}}|(?P<computed>{_SUBSTITUTION}|\$[\d$@*#?!])|\\.|.", re.DOTALL
)
_ASSIGNMENT = regex(r"([A-Za-z_]\w*)=(.*)", re.DOTALL)
_OPENERS = frozenset({"if", "case", "for", "while", "until", "{", "("})
_CLOSERS = frozenset({"fi", "esac", "done", "}", ")"})
_KEYWORDS = _OPENERS | _CLOSERS | {"then", "else", "elif", "do", "!"}
_CONDITIONAL = "it is set under a condition"
_COMPUTED = "the shell works out its value"


def read_dsenv(text: str, file: str) -> EnvironmentFile:
    shell = _Shell()
    blocks: list[str] = []
    for words, line, guarded in _commands(text, file):
        if words[0] == "function":
            del words[:2]
        while words and words[0] in _KEYWORDS:
            keyword = words.pop(0)
            if keyword in _OPENERS:
                blocks.append(keyword)
            # A case's patterns end in a bracket that nothing opened.
            elif keyword in _CLOSERS and blocks and (keyword == ")") == (blocks[-1] == "("):
                blocks.pop()
        if words:
            shell.follow(words, line, _CONDITIONAL if blocks or guarded else "")
    return EnvironmentFile(file, "shell", shell.environment())


def _commands(text: str, file: str) -> Iterator[tuple[list[str], int, bool]]:
    """Each simple command's words, its line, and whether it follows `&&` or `||`."""
    words: list[str] = []
    position, line, first_line, guarded, here = 0, 1, 1, False, ""
    text += "\n\n"
    while position < len(text):
        token = _TOKEN.match(text, position)
        if token is None:
            raise InputError(file, "a quotation mark or bracket is opened and never closed", line)
        end, operator = token.end(), token["operator"]
        here = token["here"] or here
        if token["word"]:
            first_line = first_line if words else line
            words.append(token["word"])
        elif operator:
            if words:
                yield words, first_line, guarded
            if operator in "()":
                yield [operator], line, guarded
            guarded = operator in ("&&", "||") or (guarded and not words)
            words = []
            if here and operator == "\n":
                closing = re.compile(rf"(?m)^\t*{here}$").search(text, end)
                end, here = closing.end() if closing else len(text), ""
        line += text.count("\n", position, end)
        position = end


class _Shell:
    def __init__(self) -> None:
        self._values: dict[str, Assignment] = {}
        # Each exported name, with any doubt that it is.
        self._exported: dict[str, str] = {}
        self._export_all = False

    def follow(self, words: list[str], line: int, doubt: str) -> None:
        command, arguments = words[0], words[1:]
        if command == "export" or (command in ("declare", "typeset") and "-x" in arguments):
            for word in arguments:
                self._assign(word, line, doubt)
                self._export(word.partition("=")[0], doubt)
        elif command == "unset":
            self._values.update({name: Assignment(None, line, doubt) for name in arguments if name.isidentifier()})
        elif command == "set" and arguments in (["-a"], ["+a"]):
            self._export_all = arguments == ["-a"]
        # Assignments ahead of a command are for that command alone, unless it is `export`.
        elif _ASSIGNMENT.match(command):
            count = next((index for index, word in enumerate(words) if not _ASSIGNMENT.match(word)), len(words))
            if words[count:] and words[count] != "export":
                return
            for word in words[:count]:
                self._assign(word, line, doubt)
            self.follow(words[count:] or ["export"], line, doubt)

    def environment(self) -> dict[str, Assignment]:
        environment = {}
        for name, each in self._values.items():
            unexported = "" if each.value is None else self._exported.get(name, NEVER_EXPORTED)
            environment[name] = replace(each, doubt=each.doubt or unexported)
        return environment

    def _export(self, name: str, doubt: str) -> None:
        self._exported[name] = doubt and self._exported.get(name, doubt)

    def _assign(self, word: str, line: int, doubt: str) -> None:
        if match := _ASSIGNMENT.match(word):
            value, known = self._expand(match[2])
            hidden = HIDDEN if HIDDEN in value else without_secret(match[1], value)
            self._values[match[1]] = Assignment(hidden, line, doubt or ("" if known else _COMPUTED))
            if self._export_all:
                self._export(match[1], doubt)

    def _expand(self, word: str) -> tuple[str, bool]:
        """The value with quotes removed and known variables filled in, and whether that was all of them."""
        parts, known, quote, position, length = [], True, "", 0, 0
        while piece := _PIECE.match(word, position):
            text, position = piece[0], piece.end()
            if text == "'" and not quote:
                text = word[position:].partition("'")[0]
                position += len(text) + 1
            elif text == '"':
                text, quote = "", "" if quote else text
            elif text.startswith("\\") and (not quote or text[1:] in '$`"\\\n'):
                text = text[1:].strip("\n")
            elif name := piece["name"] or piece["braced"]:
                earlier = self._values.get(name)
                if earlier and not earlier.doubt:
                    text = earlier.value or ""
                else:
                    known = False
            elif piece["computed"]:
                known = False
            parts.append(text)
            if (length := length + len(text)) > MAX_VALUE:
                return "".join(parts)[:MAX_VALUE], False
        return "".join(parts), known
