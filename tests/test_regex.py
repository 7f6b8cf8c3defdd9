import importlib
import pkgutil
import re

import dstune_tui
from dstune_tui.support.regex import regex


def patterns_in(value, depth=0):
    if isinstance(value, type(regex(""))):
        yield value
    elif isinstance(value, dict | list | tuple) and depth < 3:
        for each in value.values() if isinstance(value, dict) else value:
            yield from patterns_in(each, depth + 1)


def test_it_matches_as_a_compiled_pattern_does():
    word = regex(r"(?P<first>[a-z])\w*", re.IGNORECASE)
    assert word.search("1 Sort")["first"] == "S"
    assert word.findall("join Sort") == ["j", "S"]


def test_every_pattern_compiles():
    modules = [importlib.import_module(each.name) for each in pkgutil.walk_packages(dstune_tui.__path__, "dstune_tui.")]
    patterns = [each for module in modules for each in patterns_in(list(vars(module).values()))]
    assert len(patterns) > 250
    assert all(each.groups >= 0 for each in patterns)
