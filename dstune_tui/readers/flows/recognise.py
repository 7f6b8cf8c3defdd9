"""Tells JSON from other text, cheaply. Which asset it holds is known only once it is parsed."""

from dstune_tui.support.regex import regex

# Up to three lines of title, then an object or a list of objects. A configuration file's brace has no key after it.
_START = regex(r"""\s*+(?:[^\s{\[][^\n{]{0,200}+\n\s*+){0,3}(?=(?:\[\s*+)*+\{\s*+"[^"\n]*+"\s*+:|\[{8})""")
_PIPELINES = regex(r'"(?:pipelines|primary_pipeline)"\s*+:')


def looks_like_flow(head: str) -> bool:
    """Plainly a flow or a pipeline: JSON from its first character, with one of their keys."""
    return head.startswith(("{", "[")) and json_start(head) == 0 and _PIPELINES.search(head) is not None


def json_start(text: str) -> int | None:
    match = _START.match(text)
    return match.end() if match else None
