"""The checks, in a folder for each topic. Each module registers its own when it is imported."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from dstune_tui.advice.registry import CHECKS, Check


@cache
def checks_of(topic: str) -> tuple[Check, ...]:
    folder = import_module(f"{__name__}.{topic}")
    modules = [import_module(module.name).__name__ for module in iter_modules(folder.__path__, f"{folder.__name__}.")]
    # The same order whichever module something else imported first.
    return tuple(check for module in modules for check in CHECKS if check.run.__module__ == module)
