"""Regular expressions that are compiled when they are first used."""

import re
from typing import Any, AnyStr, cast


class _Uncompiled:
    def __init__(self, pattern: AnyStr, flags: int) -> None:
        self._arguments: tuple[Any, int] = pattern, flags

    def __getattr__(self, name: str) -> Any:
        """Python asks only for what is not yet an attribute, so each method is looked up once."""
        value = getattr(re.compile(*self._arguments), name)
        setattr(self, name, value)
        return value


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """As `re.compile`, for a module's constants. There are hundreds, and one command uses few of them."""
    return cast("re.Pattern[AnyStr]", _Uncompiled(pattern, flags))
