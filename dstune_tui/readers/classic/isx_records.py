"""Parses one document of an ISX archive into the records that DSX would hold for it."""

from dstune_tui.readers.classic.columns import add_column
from dstune_tui.readers.classic.isx_columns import attribute, link_columns, stage_variables
from dstune_tui.readers.classic.records import GENERATED, LINK_MODE_FIELDS, Fields, Record
from dstune_tui.readers.classic.xml_parsing import Element, line_of, parse_element
from dstune_tui.support.regex import regex

_TYPE = "{http://www.w3.org/2001/XMLSchema-instance}type"
_ID = "{http://www.omg.org/XMI}id"
# Attributes, by the field that they are in DSX.
_FIELDS = {
    "name": "Name", "shortDescription": "Description", "longDescription": "FullDescription", "category": "Category",
    "jobControlCode": "JobControlCode", "paramValues": "ParamValues", "stageType": "StageType", "jobname": "Jobname",
    "containerName": "ContainerName", "inputPins": "InputPins", "outputPins": "OutputPins", "linkType": "LinkType",
    "lookupFail": "LookupFail", "conditionNotMet": "ConditionNotMet", "condition": "Condition",
    "annotationText": "AnnotationText", "runtimeColumnPropagation": "RuntimeColumnPropagation",
    "allowMultipleInvocations": "AllowMultipleInvocations", "version": "JobVersion",
    "jobSeqCodeGenOpts": "JobSeqCodeGenOpts",
}  # fmt: skip
# What DSX keeps as fields of a pin, and ISX among a link's properties.
_PIN_FIELDS = frozenset(
    {"Reject", "ErrorPin", "RowLimit", "PartnerLink", "ConditionType", "TriggerExpression", "Condition",
     "LinkMinimised", "MultiRow", "SourceID", "RoutineTransforms"}
)  # fmt: skip
_PARAMETER_TYPES = {
    "Encrypted": "1", "Int32": "2", "Int64": "2", "Sfloat": "3", "Dfloat": "3", "Pathname": "4", "Stringlist": "5",
    "Date": "6", "Time": "7", "Parameterset": "13",
}  # fmt: skip
_LINK_MODES = regex(
    r"OutputPinID=(\w++)(?:\|LI=(?!OutputPinID)[^|]*+){0,20}?\|LI=SourceStageRuntimeExecutionModes=(\d)"
    r"(?:\|LI=(?!OutputPinID)[^|]*+){0,20}?\|LI=TargetStageRuntimeExecutionModes=(\d)"
)
_PINS = {"InputPins": "has_InputPin", "OutputPins": "has_OutputPin"}


def read_records(text: str, file: str, first_line: int) -> list[Record]:
    """The root's record comes first."""
    return _Translator(first_line).translate(parse_element(text, file, first_line))


class _Translator:
    def __init__(self, first_line: int) -> None:
        self.first_line = first_line
        self.records: list[Record] = []
        # By `xmi:id`, which is how links name them.
        self.pins: dict[str, Record] = {}

    def translate(self, root: Element) -> list[Record]:
        is_set = root.tag.endswith("ParameterSetSDO")
        job = self._add(root, attribute(root, "name") if is_set else "ROOT", "CJobDefn")
        job.collections["Parameters"] = list(map(_parameter, root.iterchildren("has_ParameterDef")))
        job.fields |= _subroutines(root)
        job.fields["Container"] = self._canvas(root)
        for element in root.iterdescendants():
            if element.get(_TYPE, "").endswith("LocalContainerDefSDO"):
                self._canvas(element)
        for element in root.iterdescendants("contains_JobObject"):
            if element.get(_TYPE, "").endswith("DSLinkSDO"):
                self._link(element)
        # DSX lists records by id.
        return [job, *sorted(self.records[1:], key=lambda record: record.id)]

    def _add(self, element: Element, record_id: str, kind: str) -> Record:
        fields = {_FIELDS[str(name)]: attribute(element, str(name)) for name in element.attrib if name in _FIELDS}
        fields |= {
            name: "1" for name, value in fields.items() if value == "true" and name.startswith(("Runtime", "Allow"))
        }
        record = Record(record_id or element.get(_ID, ""), kind, fields, line_of(element, self.first_line))
        for bag in element.iterchildren("has_DSMetaBag", "of_DSMetaBag"):
            for item in bag:
                if item.get("owner") == "APT" and item.get("name") not in GENERATED:
                    record.meta[attribute(item, "name")] = attribute(item, "value")
        self.records.append(record)
        return record

    def _canvas(self, owner: Element) -> str:
        """Adds the view of a job or a container, with all that is on it, and gives the view's id."""
        design = owner.find("has_DSDesignView")
        view = self._add(owner, attribute(design, "internalID"), "CContainerView")
        self._add_pins(owner, view)
        modes = _LINK_MODES.findall(attribute(design, "lazyLoadInfo"))
        view.fields |= zip(LINK_MODE_FIELDS, map(",".join, zip(*modes, strict=True)), strict=False)
        members = []
        for element in owner.iterchildren("contains_JobObject"):
            if element.get(_TYPE, "").endswith("DSStageSDO"):
                members.append(self._stage(element))
        for element in owner.iterfind("has_DSDesignView/has_DSCanvasAnnotation"):
            members.append(self._add(element, attribute(element, "internalID"), "CAnnotation"))
        view.fields["StageList"] = "|".join(member.id for member in members)
        return view.id

    def _stage(self, element: Element) -> Record:
        stage = self._add(element, attribute(element, "internalID"), "C" + element.get("stageTypeClassName", "Stage"))
        stage.collections |= stage_variables(element)
        for item in element.iterchildren("has_ParameterVal"):
            name, value = _name_and_value(item)
            if item.get("paramType"):
                stage.collections.setdefault("ParameterValues", []).append({"Name": name, "DisplayValue": value})
            else:
                (stage.properties if stage.type == "CCustomStage" else stage.fields)[name] = value
        # A Transformer's triggers, and a Routine Activity's routine.
        for call in element.iterchildren("has_FunctionCall"):
            values = [_name_and_value(item)[1] for item in call.iterchildren("has_ParameterVal")]
            arguments = {f"Arg{number}Expression": value for number, value in enumerate(values, 1)}
            routine = {"RoutineName": attribute(call, "functionName")}
            stage.collections.setdefault("StageTriggers", []).append(routine | arguments)
        self._add_pins(element, stage)
        return stage

    def _add_pins(self, element: Element, owner: Record) -> None:
        for field, tag in _PINS.items():
            ids = []
            for child in element.iterchildren(tag):
                pin = self._add(child, attribute(child, "internalID"), "C" + child.get("pinType", ""))
                self.pins[child.get(_ID, "")] = pin
                ids.append(pin.id)
            # The attribute gives port order, which the elements do not.
            if ids:
                owner.fields.setdefault(field, "|".join(ids))

    def _link(self, element: Element) -> None:
        output, input = (
            self.pins.get(element.get(end, "")) or Record("", "", {}) for end in ("from_OutputPin", "to_InputPin")
        )
        output.fields["Name"] = input.fields["Name"] = attribute(element, "name")
        output.fields["Partner"] = f"|{input.id}"
        for fields in link_columns(element):
            add_column(output if output.id else input, fields)
        for item in element.iterchildren("has_ParameterVal"):
            name, value = _name_and_value(item)
            pin = input if item.get("usage", "In") == "In" else output
            is_property = pin.type.startswith("CCustom") and name not in _PIN_FIELDS
            (pin.properties if is_property else pin.fields)[name] = value
        for item in element.iterchildren("has_FilterConstraint"):
            pin, field = (output, "Constraint") if item.get("usage") == "Out" else (input, "Condition")
            pin.fields[field] = attribute(item, "filterExpression")


def _name_and_value(item: Element) -> tuple[str, str]:
    # A name that ends in a space is written with a plus after it.
    name = attribute(item, "parameterName")
    return name[:-1] if name.endswith(" +") else name, attribute(item, "valueExpression")


def _parameter(element: Element) -> Fields:
    return {
        "Name": attribute(element, "name"),
        "Default": attribute(element, "defaultValue"),
        "Prompt": attribute(element, "displayCaption"),
        "ParamType": _PARAMETER_TYPES.get(element.get("extendedType") or element.get("typeCode", ""), "0"),
    }


def _subroutines(job: Element) -> Fields:
    fields = {}
    for call in job.iterchildren("has_FunctionCall"):
        argument = attribute(call.find("has_ParameterVal"), "valueExpression")
        field = "AfterSubr" if call.get("callContext") == "After" else "BeforeSubr"
        fields[field] = attribute(call, "functionName") + (argument and f"\\{argument}")
    return fields
