"""A node's or a port's parameters, as the engine's options and as a connector's settings."""

from collections.abc import Iterator

from dstune_tui.readers.common.options import Option, StageOptions
from dstune_tui.readers.common.settings import FUNCTIONS
from dstune_tui.readers.flows.fields import Fields
from dstune_tui.support.secrets import Redactor

# Where the items of a list are objects, the key of their value, if that is not the list's own name.
_VALUE_KEYS = ("file", "ColumnName")
_GROUPS = ("sql.", "session.", "transaction.", "before_after.", "before_after_sql.")


def read_options(given: Fields, hide: Redactor) -> StageOptions:
    """A flow spells `asc\\desc` as `asc-desc` and `file ` as `file +`, and lists its keys in `keyProperties`."""
    options = {}
    for key in given.data:
        name = key.replace("-", "\\").replace(" +", " ")
        options[name] = [Option(name, text) for text in given.texts(key, key, *_VALUE_KEYS)]
    for key in given.data:
        name = key.removesuffix("Properties")
        if name != key and (listed := [listed_option(name, group) for group in given.groups(key)]):
            options[name] = listed
    if groups := [item for item in given.each("pivotProperties") if item.flag("isGroupingKey")]:
        options["key"] = [Option("key", item.text("name")) for item in groups]
    return StageOptions(options, hide)


def listed_option(name: str, group: list[Fields]) -> Option:
    """An entry of a list is one object or several. In an Aggregator, each further object is a calculation."""
    value = next((text for item in group if (text := item.text(name, "keyCol"))), "")
    children = []
    for item in group:
        own = [Option(key, text) for key, text in item.scalars() if key not in (name, "keyCol")]
        children += [Option(each.name, each.value, own) for each in own if each.name in FUNCTIONS] or own
    return Option(name, value, children)


def connector_settings(given: Fields) -> Fields:
    """A connector's settings under one spelling: `_session._array_size` and `session.array_size` are `array_size`."""
    return Fields(dict(_active_settings(given)))


def _active_settings(given: Fields) -> Iterator[tuple[str, object]]:
    # Some connectors hold two sets of settings, and a switch between them.
    classic = "_use_datastage" not in given or given.flag("_use_datastage")
    for key in sorted(given.data, key=lambda key: key.startswith("_")):
        if given.data[key] not in ("", None) and (classic or not key.startswith("_")):
            name = key.lstrip("_").replace("._", ".")
            yield name.partition(".")[2] if name.startswith(_GROUPS) else name, given.data[key]
