"""The parallel engine's configuration file (`*.apt`), as the engine writes it and as people paste it."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple, NoReturn

from msgspec.structs import replace

from dstune_tui.model.config import ASSUMED_NODES, DEFAULT_POOL, Node, NodeConfig, Resource
from dstune_tui.support.errors import InputError
from dstune_tui.support.regex import regex
from dstune_tui.support.text import code_page_of, decode, refuse_merge_conflict

_CURLY_QUOTES = str.maketrans(dict.fromkeys("“”„‟″", '"'))
_TOKEN = regex(
    r"""(?P<newline>\r\n?|\n)
      | (?P<comment>/\*.*?\*/) | (?P<open_comment>/\*.*) | (?P<line_comment>(?://|\#)[^\r\n]*)
      | "(?P<string>[^"\r\n]*)" | (?P<open_string>")
      | (?P<brace>[{}])
      | (?P<word>(?:[^\s{}"/]|/(?!\*))++)""",
    re.VERBOSE | re.DOTALL,
)
_POOL_WORDS = ("pools", "pool")
_ITEM_WORDS = ("fastname", "resource", *_POOL_WORDS)
_DISK_KINDS = ("disk", "scratchdisk")
_OTHER_KINDS = ("db2", "oracle", "informix", "sas", "sasworkdisk")
_COMPUTE_POD = "$pod"


class _Token(NamedTuple):
    kind: str
    text: str
    line: int

    @property
    def symbol(self) -> str:
        """A keyword in lower case, or a brace; a quoted string is never one."""
        return self.text.lower() if self.kind in ("word", "brace") else ""


def looks_like_config(head: str) -> bool:
    """Whether the text declares a node. A log that echoes its configuration does too."""
    return "node" in head.lower() and _first_node([t for t in _tokens(head) if t.kind != "line_comment"]) is not None


def read_config_bytes(data: bytes, file: str) -> NodeConfig:
    text = decode(data, file)
    refuse_merge_conflict(text, file)
    return replace(read_config(text, file), code_page=code_page_of(data))


def read_config(text: str, file: str) -> NodeConfig:
    if not text.strip():
        raise InputError(file, "is empty", 1)
    parser = _ConfigParser(text, file)
    config = NodeConfig(parser.nodes(), file, notes=tuple(parser.notes.values()))
    return _from_template(config) if any(node.host == _COMPUTE_POD for node in config.nodes) else config


def _straightened(text: str) -> str:
    """Between straight quotes a curly one stays: in a Japanese or Chinese path it is half of a character."""

    def line(match: re.Match[str]) -> str:
        outside = re.sub(r'"[^"]*"', "", match[0])
        return match[0].translate(_CURLY_QUOTES) if '"' in outside.translate(_CURLY_QUOTES) else match[0]

    return text if text.isascii() else re.sub(r"[^\r\n]+", line, text)


def _tokens(text: str) -> Iterator[_Token]:
    line = 1
    for match in _TOKEN.finditer(_straightened(text)):
        kind = match.lastgroup or ""
        if kind in ("newline", "comment"):
            line += match[0].count("\n") or match[0].count("\r")
        else:
            yield _Token(kind, match[kind], line)


def _first_node(tokens: list[_Token]) -> int | None:
    """Where `node <name> { <item>` first stands. The name may have lost a quote."""
    for index, token in enumerate(tokens):
        if token.symbol == "node":
            following = [after.symbol for after in tokens[index + 2 : index + 9]]
            if "{" in following[:2] and any(symbol in _ITEM_WORDS for symbol in following):
                return index
    return None


def _from_template(config: NodeConfig) -> NodeConfig:
    """Cloud Pak copies a template's compute node once for each partition that the run asks for."""
    nodes = []
    for node in config.nodes:
        copies = range(1, ASSUMED_NODES + 1)
        nodes += [_numbered(node, number) for number in copies] if node.host == _COMPUTE_POD else [node]
    assumption = "the file is a Cloud Pak template, whose compute node is copied once for each partition"
    return replace(config, nodes=tuple(nodes), assumption=assumption)


def _numbered(node: Node, number: int) -> Node:
    def filled(text: str) -> str:
        return text.replace("node#", f"node{number}")

    resources = [replace(r, path=filled(r.path), pools=tuple(map(filled, r.pools))) for r in node.resources]
    name = f"{node.name.removesuffix('#')}{number}"
    return replace(node, name=name, pools=tuple(map(filled, node.pools)), resources=tuple(resources))


class _ConfigParser:
    def __init__(self, text: str, file: str) -> None:
        self.file = file
        # By subject, so that a fault which every node repeats is told once.
        self.notes: dict[str, str] = {}
        tokens = list(_tokens(text))
        self.line_comments = [token.line for token in tokens if token.kind == "line_comment"]
        self.tokens = [token for token in tokens if token.kind != "line_comment"]
        self.tokens.append(_Token("end", "", tokens[-1].line if tokens else 1))
        self.position = 0
        if text != _straightened(text):
            self.notes["quotes"] = "Curly quotes were read as straight ones, which the engine needs."

    @property
    def next(self) -> _Token:
        return self.tokens[self.position]

    def nodes(self) -> tuple[Node, ...]:
        braced = self._find_start()
        first_line = self.next.line
        nodes = []
        while self.next.symbol == "node":
            nodes.append(self._node())
        if braced or self.next.symbol == "}":
            self._expect("}", "'node', or the '}' that ends the configuration")
        if not braced:
            self.notes["braces"] = "The nodes are not inside a pair of braces, which the engine needs."
        self._check_rest()
        if line := next((line for line in self.line_comments if line >= first_line), 0):
            self.notes["comment"] = f"Line {line} was read as a comment; the documented form is /* ... */."
        return tuple(nodes)

    def _find_start(self) -> bool:
        """Move past any title to the first node, and say whether the outer brace stands before it."""
        start = _first_node(self.tokens)
        if start is None:
            self._check_closed(self.tokens)
            raise InputError(self.file, 'declares no node: expected node "name" { fastname "host" ... }', 1)
        # A damaged first node must not pass for a title.
        for index, token in enumerate(self.tokens[:start]):
            if token.symbol == "{" and any(t.symbol in _ITEM_WORDS for t in self.tokens[index + 1 : index + 2]):
                raise InputError(self.file, "expected 'node' and a name before this '{'", token.line)
        self.position = start
        self._check_closed(self.tokens[start:])
        return start > 0 and self.tokens[start - 1].symbol == "{"

    def _check_closed(self, tokens: list[_Token]) -> None:
        """A lost quote is reported first, since it upsets all that follows it."""
        last_brace = max((token.line for token in tokens if token.symbol == "}"), default=tokens[-1].line)
        for token in tokens:
            if token.kind == "open_comment":
                raise InputError(self.file, "a comment starts here and has no closing */", token.line)
            if token.kind == "open_string" and token.line <= last_brace:
                raise InputError(self.file, 'a quote (") is missing from this line', token.line)

    def _check_rest(self) -> None:
        rest = self.tokens[self.position : -1]
        if (index := _first_node(rest)) is not None:
            cause = "a node stands after the configuration's end: look for an extra '}', or a second configuration"
            raise InputError(self.file, cause, rest[index].line)
        if stray := next((token for token in rest if token.symbol in _ITEM_WORDS), None):
            raise InputError(self.file, f"'{stray.text}' stands outside any node: look for an extra '}}'", stray.line)
        if rest:
            self.notes["rest"] = f"The text after the last node, from line {rest[0].line}, was passed over."

    def _node(self) -> Node:
        line = self._take().line
        name = self._value("the node's name")
        self._expect("{", f"'{{' after node {name}")
        host, pools, resources = "", [], []
        while self.next.symbol != "}":
            if self.next.symbol == "fastname":
                self._take()
                host = self._value("a host name after 'fastname'")
            elif self.next.symbol in _POOL_WORDS:
                pools += self._pools()
            elif self.next.symbol == "resource":
                resources.append(self._resource())
            else:
                self._fail(f"'fastname', 'pools', 'resource' or the '}}' that ends node {name}")
        self._take()
        return Node(name, host, _or_default(pools), tuple(resources), line)

    def _resource(self) -> Resource:
        line = self._take().line
        if self.next.kind != "word":
            self._fail("'disk' or 'scratchdisk' after 'resource'")
        kind = self._take().symbol
        if kind == "scratch" and self.next.symbol == "disk":
            kind += " " + self._take().symbol
        path = self._value(f"a path after 'resource {kind}'")
        pools = []
        if self.next.symbol == "{":
            self._take()
            pools = self._pools() if self.next.symbol != "}" else []
            self._expect("}", "a quoted pool name, or the '}' that ends the resource")
        return Resource(self._known_kind(kind, line), path, _or_default(pools), line)

    def _known_kind(self, kind: str, line: int) -> str:
        if kind in _DISK_KINDS + _OTHER_KINDS:
            return kind

        meant = get_close_matches(kind, _DISK_KINDS, n=1, cutoff=0.7)
        outcome = (
            f"was read as '{meant[0]}'" if meant else "is not a known kind, and counts as neither disk nor scratch"
        )
        self.notes.setdefault(f"kind {kind}", f"Line {line}: resource '{kind}' {outcome}.")
        return meant[0] if meant else kind

    def _pools(self) -> list[str]:
        if self.next.symbol in _POOL_WORDS:
            self._take()
        if self.next.kind != "string":
            self._fail('a pool name in double quotes ("" is the default pool)')
        names = []
        while self.next.kind == "string":
            names.append(self._take().text)
        return names

    def _value(self, wanted: str) -> str:
        if self.next.kind not in ("string", "word") or self.next.symbol in _ITEM_WORDS:
            self._fail(wanted)
        return self._take().text

    def _expect(self, symbol: str, wanted: str) -> None:
        if self.next.symbol != symbol:
            self._fail(wanted)
        self._take()

    def _take(self) -> _Token:
        self.position += 1
        return self.tokens[self.position - 1]

    def _fail(self, wanted: str) -> NoReturn:
        token = self.next
        if token.kind == "end":
            raise InputError(self.file, f"is cut short: expected {wanted}", token.line)
        found = "a quoted string" if token.kind == "string" else f"'{token.text[:40]}'"
        raise InputError(self.file, f"expected {wanted}, but found {found}", token.line)


def _or_default(pools: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(pools)) or (DEFAULT_POOL,)
