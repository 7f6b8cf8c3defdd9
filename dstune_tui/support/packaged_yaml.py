"""The YAML files that come with dstune."""

from importlib import import_module
from pathlib import Path
from typing import TypeVar

from dstune_tui.support.yaml_files import load_yaml

T = TypeVar("T")


def packaged_folder(name: str) -> Path:
    return Path(next(iter(import_module(f"dstune_tui.{name}").__path__)))


def knowledge_folder() -> Path:
    return packaged_folder("knowledge")


def load_packaged(path: Path, name: str, shape: type[T]) -> T:
    return load_yaml(path.read_text("utf-8"), name, shape)
