"""Variables whose name or value the engine will not take as it was meant."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from dstune_tui.advice.common.variable_hits import hits_or_passed, setting_hit
from dstune_tui.advice.registry import Hit, Limits, Verdict, whole_job
from dstune_tui.engine.environment.variable_values import engine_number, valid_range, with_size
from dstune_tui.engine.environment.variables import Setting, Variables
from dstune_tui.engine.prediction import Prediction
from dstune_tui.model.parameters import is_unresolved
from dstune_tui.model.variable_catalogue import UNIT_BYTES, VariableFacts
from dstune_tui.support.regex import regex
from dstune_tui.support.secrets import HIDDEN
from dstune_tui.support.text import byte_size

_DIGITS = regex(r"\d")
_PLAIN_NUMBER = regex(r"[-+]?(?:\d{1,18}\.?\d{0,9}|\.\d{1,9})", re.ASCII)
# The first may be at most this share of the second.
_CEILINGS = (
    ("APT_BUFFER_DISK_WRITE_INCREMENT", "APT_BUFFER_MAXIMUM_MEMORY", 2, 3),
    ("APT_MIN_TRANSPORT_BLOCK_SIZE", "APT_MAX_TRANSPORT_BLOCK_SIZE", 1, 1),
    ("APT_PHYSICAL_DATASET_BLOCK_SIZE", "APT_MAX_TRANSPORT_BLOCK_SIZE", 1, 1),
)
_OPPOSITES = (
    ("APT_IO_MAP", "APT_IO_NOMAP", "IBM does not say which wins"),
    ("APT_BUFFERIO_MAP", "APT_BUFFERIO_NOMAP", "IBM does not say which wins"),
    ("APT_NO_SORT_INSERTION", "APT_SORT_INSERTION_CHECK_ONLY", "the first probably leaves no sort to do the checking"),
)


@whole_job("misspelt-variable")
def misspelt_variable(prediction: Prediction, limits: Limits) -> Verdict:
    variables = prediction.variables
    return hits_or_passed([h for name in variables.written_names if (h := _misspelt(name, variables))], variables)


def _misspelt(name: str, variables: Variables) -> Hit | None:
    catalogue = variables.catalogue
    facts = catalogue.named.get(name)
    if facts and facts.replaced_by and facts.action is not None:
        return _stock_misspelling(facts, variables)
    if facts:
        case, meant = "old", facts.replaced_by
    elif name.upper() in catalogue.misspelt:
        case, meant = "known", catalogue.misspelt[name.upper()]
    else:
        case, meant = "near", _one_slip_from(name.upper(), catalogue.engine_names)
    if not meant:
        return None
    setting, definition = variables.setting(name), variables.project_definition(name)
    if (setting.value is None and not setting.doubt) or (definition and not definition.user_defined):
        return None
    if case != "known" and variables.is_set(meant):
        return None
    real = catalogue.facts(meant)
    caution = f" {real.caution}" if real.risk in ("abort", "results") and real.caution else ""
    difference = "different only in case" if name.upper() == meant else "one letter"
    # A near miss is only a guess at what was meant.
    settings = {} if case == "near" or setting.doubt else {name: None, meant: setting.value}
    return setting_hit(case, [setting], meant=meant, caution=caution, difference=difference, settings=settings)


def _stock_misspelling(facts: VariableFacts, variables: Variables) -> Hit | None:
    """A stock project has the wrong name, which matters only once somebody changes its value."""
    setting, real = variables.setting(facts.name), variables.setting(facts.replaced_by)
    value = (setting.value or "").strip()
    if not value or value.lower() in (str(facts.default).lower(), (real.value or "").strip().lower()):
        return None
    settings = {facts.replaced_by: value}
    return setting_hit(
        "stock", [setting], meant=facts.replaced_by, value=value, caution=facts.caution, settings=settings
    )


@lru_cache(maxsize=4096)
def _one_slip_from(name: str, real_names: frozenset[str]) -> str:
    """The real name that differs by one letter added, dropped, changed or swapped. Sites number their own names."""
    if name in real_names:
        return name
    for real in sorted(real for real in real_names if abs(len(real) - len(name)) < 2):
        same = next((at for at, letter in enumerate(real) if name[at : at + 1] != letter), len(real))
        typed, meant = name[same:], real[same:]
        slipped = meant[1:] in (typed, typed[1:]) or typed[1:] == meant or typed[1::-1] + typed[2:] == meant
        if slipped and _DIGITS.sub("", name) != _DIGITS.sub("", real):
            return real
    return ""


@whole_job("variable-out-of-range")
def variable_out_of_range(prediction: Prediction, limits: Limits) -> Verdict:
    variables = prediction.variables
    hits = []
    for name in variables.written_names:
        # Only the variables that the catalogue describes have a range that is known across releases.
        if (facts := variables.catalogue.named.get(name)) and facts.effect and not facts.is_switch:
            setting = variables.setting(name)
            value = (setting.value or "").strip()
            is_known = value and not setting.doubt and not is_unresolved(value) and HIDDEN not in value
            if is_known and (found := _wrong_value(facts, setting, value, limits)):
                hits.append(found)
    if variables.written_names:
        hits += _conflicts(variables)
    return hits_or_passed(hits, variables)


def _wrong_value(facts: VariableFacts, setting: Setting, value: str, limits: Limits) -> Hit | None:
    def found(case: str, **values: object) -> Hit:
        return setting_hit(case, [setting], value=value, valid=valid_range(facts), **values)

    if facts.read_only:
        return None if setting.layer == "log" else found("read-only")
    if facts.type == "choice":
        return None if value.upper().replace(" ", "_") in map(str.upper, facts.choices) else found("default")
    if facts.type not in ("integer", "decimal"):
        return None
    if not _PLAIN_NUMBER.fullmatch(value):
        number = engine_number(facts, value)
        return found("default") if number is None else found("suffix", number=number, settings={facts.name: number})
    amount, unit = float(value), UNIT_BYTES.get(facts.unit, 1)
    if unit > 1 and amount >= (facts.maximum + 1 if facts.maximum else limits["file_buffer_kb"]):
        return found(
            "bytes",
            unit=facts.unit,
            size=byte_size(amount * unit),
            meant_size=byte_size(amount),
            number=str(ceil(amount / unit)),
            unsure="  That unit is reported by practitioners, and is not documented." if facts.unit == "MB" else "",
        )
    if not facts.allows(amount) or (facts.type == "integer" and not amount.is_integer()):
        return found("default")
    return found("percentage") if facts.name == "APT_BUFFER_FREE_RUN" and amount == 50 else None


def _conflicts(variables: Variables) -> Iterator[Hit]:
    def described(name: str, number: int) -> str:
        origin = f"in {variables.setting(name).source}" if variables.is_set(name) else "by default"
        return f"{with_size(variables.catalogue.facts(name), str(number))} {origin}"

    for first, second, parts, whole in _CEILINGS:
        small, large = variables.number(first), variables.number(second)
        if small and large and small * whole > large * parts:
            pair = [variables.setting(first), variables.setting(second)]
            if any(setting.doubt for setting in pair):
                continue
            # The finding is filed where the nearer of the two is written.
            pair.sort(key=lambda setting: (not variables.is_set(setting.name), setting.is_shared))
            proven = variables.project_known or variables.is_set(pair[1].name)
            yield setting_hit(
                "conflict" if proven else "conflict-assumed",
                pair,
                first=first,
                second=second,
                first_value=described(first, small),
                second_value=described(second, large),
                share="" if parts == whole else "two thirds of ",
                most=str(large * parts // whole),
                least=str(ceil(small * whole / parts)),
            )
    for first, second, clash in _OPPOSITES:
        if variables.is_on(first) and variables.is_on(second):
            pair = [variables.setting(first), variables.setting(second)]
            found = setting_hit("opposites", pair, clash=clash)
            found.shared = all(setting.is_shared for setting in pair)
            yield found
