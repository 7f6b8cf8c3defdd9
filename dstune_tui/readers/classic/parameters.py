"""Job parameters and parameter sets, without their secrets."""

from dstune_tui.model.parameters import Parameter, ParameterSet, ParameterType
from dstune_tui.readers.classic.records import FILE_MARK, ITEM_MARK, Fields, Record
from dstune_tui.readers.common.hiding import safe_parameter, safe_parameter_set
from dstune_tui.support.references import REFERENCE
from dstune_tui.support.regex import regex

_TYPES: dict[str, ParameterType] = {
    "1": "encrypted", "2": "integer", "3": "float", "4": "path", "5": "list", "6": "date", "7": "time", "13": "set",
}  # fmt: skip
_WORD = regex(r"[\w$][\w$.]*")


def parameter(fields: Fields) -> Parameter:
    kind, default = _TYPES.get(fields.get("ParamType", ""), "string"), fields.get("Default", "")
    # A set's default reads "(As pre-defined)" unless a value file is chosen.
    default = "" if kind == "set" and default.startswith("(") else default
    return safe_parameter(fields.get("Name", ""), kind, default, fields.get("Prompt", ""))


def parameter_set(record: Record) -> ParameterSet:
    files = (file.split(ITEM_MARK) for file in record.fields.get("ParamValues", "").split(FILE_MARK) if file)
    values = {name: dict(item.partition("=")[::2] for item in items) for name, *items in files}
    return safe_parameter_set(record.id, map(parameter, record.items("Parameters")), values)


def parameters_used(records: list[Record], parameters: tuple[Parameter, ...], in_sequence: bool) -> frozenset[str]:
    """Those named between # marks anywhere in the design, or plainly in code that the model does not keep."""
    if not parameters:
        return frozenset()
    texts: list[str] = []
    code = []
    for record in records:
        if record.type in ("CAnnotation", "CContainerView"):
            continue
        texts += record.properties.values()
        texts += record.meta.values()
        if record.id == "ROOT":
            texts += record.fields.get("BeforeSubr", ""), record.fields.get("AfterSubr", "")
            # A sequence's job control code is generated.
            code.append("" if in_sequence else record.fields.get("JobControlCode", ""))
            continue
        written = code if in_sequence else texts
        written += record.fields.values()
        code.append(record.meta.get("JobParameterNames", ""))
        for items in record.collections.values():
            code += [value for item in items for key, value in item.items() if key != "Name"]
    marked = "\n".join([text for text in texts if "#" in text])
    names = {*REFERENCE.findall(marked), *_WORD.findall("\n".join(code))}
    return frozenset({name.partition(".")[0] for name in names} & {parameter.name for parameter in parameters})
