"""The YAML files that come with dstune.

Every command reads them, and they need none of the care that users' files get. yaml12 loads them in a third of the
time that PyYAML takes.
"""

from importlib import import_module
from pathlib import Path
from typing import TypeVar

from yaml12 import parse_yaml

from dstune_tui.support.errors import InputError
from dstune_tui.support.yaml_files import convert

T = TypeVar("T")


def packaged_folder(name: str) -> Path:
    return Path(next(iter(import_module(f"dstune_tui.{name}").__path__)))


def knowledge_folder() -> Path:
    return packaged_folder("knowledge")


def load_packaged(path: Path, name: str, shape: type[T]) -> T:
    text = path.read_text("utf-8")
    try:
        return convert(parse_yaml(text), text, name, shape)
    except ValueError as error:
        raise InputError(name, str(error)) from None
