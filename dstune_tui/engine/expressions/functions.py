"""The parallel Transformer's own functions, in lower case. Any other may be a routine with effects of its own."""

from dstune_tui.support.regex import regex

NULL_TESTS = frozenset({"isnull", "isnotnull"})
NULL_HANDLERS = frozenset({"nulltovalue", "nulltozero", "nulltoempty"})
VALIDATIONS = frozenset({
    "isvalid", "isvaliddate", "isvaliddecimal", "isvalidtime", "isvalidtimestamp", "isbase64", "num", "alpha", "alnum",
})  # fmt: skip
SIMPLE_TEXT = frozenset({
    "trim", "trimb", "trimf", "trimleadingtrailing", "left", "right", "len", "upcase", "downcase",
})  # fmt: skip

_TYPES = "date|time|timestamp|datetime|decimal|dfloat|string|ustring|raw"
_CONVERSION = regex(rf"(?:{_TYPES})to(?:{_TYPES})|as(?:integer|float|double)")

_OTHERS = frozenset({
    "abs", "ceil", "floor", "div", "mod", "max", "min", "neg", "pwr", "sqrt", "exp", "ln", "log10", "fabs", "llabs",
    "ldexp", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh",
    "bitand", "bitor", "bitxor", "bitcompress", "bitexpand", "setbit", "mantissafromdecimal", "mantissafromdfloat",
    "change", "char", "compactwhitespace", "compare", "comparenocase", "comparenum", "comparenumnocase", "convert",
    "count", "dcount", "dquote", "squote", "ereplace", "field", "index", "padstring", "seq", "seqat", "soundex",
    "space", "str", "stripwhitespace", "unichar", "uniseq", "rawlength", "rawnumat", "elementat", "setnull",
    "datefromcomponents", "datefromdayssince", "datefromjulianday", "dateoffsetbycomponents", "dateoffsetbydays",
    "daysinmonth", "daysinyear", "dayssincefromdate", "hoursfromtime", "juliandayfromdate", "microsecondsfromtime",
    "midnightsecondsfromtime", "minutesfromtime", "monthdayfromdate", "monthfromdate", "nextweekdayfromdate",
    "nthweekdayfromdate", "previousweekdayfromdate", "secondsfromtime", "secondssincefromtimestamp",
    "timefromcomponents", "timefrommidnightseconds", "timeoffsetbycomponents", "timeoffsetbyseconds",
    "timestampfromdatetime", "timestampfromsecondssince", "timestampfromtimet", "timestampoffsetbycomponents",
    "timestampoffsetbyseconds", "timetfromtimestamp", "weekdayfromdate", "yeardayfromdate", "yearfromdate",
    "yearweekfromdate",
})  # fmt: skip
_PURE = NULL_TESTS | NULL_HANDLERS | VALIDATIONS | SIMPLE_TEXT | _OTHERS

# They change nothing, though their value does not follow from their arguments.
_OBSERVERS = frozenset({
    "currentdate", "currenttime", "currenttimems", "currenttimestamp", "currenttimestampms", "timedate",
    "getenvironment", "lastrow", "lastrowingroup", "rand", "random",
})  # fmt: skip
_WITH_SQL_TWIN = NULL_TESTS | NULL_HANDLERS | SIMPLE_TEXT | frozenset({
    "abs", "ceil", "floor", "mod", "index", "compare", "currentdate", "yearfromdate", "monthfromdate",
    "monthdayfromdate", "dateoffsetbydays", "dayssincefromdate", "datefromdayssince",
})  # fmt: skip


def is_conversion(function: str) -> bool:
    return _CONVERSION.fullmatch(function) is not None


def is_pure(function: str) -> bool:
    """Whether equal arguments give an equal value, and nothing else happens."""
    return function in _PURE or is_conversion(function)


def is_harmless(function: str) -> bool:
    """Whether leaving the call out changes nothing but its value."""
    return function in _OBSERVERS or is_pure(function)


def has_sql_twin(function: str) -> bool:
    return function in _WITH_SQL_TWIN or is_conversion(function)
