"""The forms of operators, from onnx's schemas and from runtime_operators.toml."""

import re
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import onnx
from onnx.defs import OpSchema

UNBOUNDED = 2**31 - 1
DTYPE_FAMILIES = {
    "floats": "float,float16,bfloat16,double",
    "bytes": "int8,uint8",
    "any": "float,float16,bfloat16,double,int8,int16,int32,int64,uint8,uint16,uint32,uint64,bool,string,"
    "complex64,complex128,float8e4m3fn,float8e4m3fnuz,float8e5m2,float8e5m2fnuz",
}


@dataclass(frozen=True)
class Slot:
    name: str
    optional: bool
    variadic: bool
    # Slots with the same constraint have the same dtype.
    constraint: str | None
    # As onnx spells them, such as "seq(tensor(float))".
    types: frozenset[str]


@dataclass(frozen=True)
class Attribute:
    name: str
    type: int
    required: bool
    default: onnx.AttributeProto | None


@dataclass(frozen=True)
class Form:
    domain: str
    name: str
    since: int
    deprecated: bool
    input_counts: tuple[int, int]
    output_counts: tuple[int, int]
    inputs: list[Slot]
    outputs: list[Slot]
    attributes: list[Attribute]


def all_forms() -> list[Form]:
    rows = tomllib.loads(Path(__file__).with_name("runtime_operators.toml").read_text())
    forms = [form_of_schema(schema) for schema in onnx.defs.get_all_schemas_with_history()]
    for key, row in rows.items():
        withdrawn = row.pop("withdrawn", None)
        forms.append(form_of_row(key.rpartition(".")[2], **row))
        if withdrawn:
            forms.append(replace(forms[-1], since=withdrawn, deprecated=True))
    return sorted(forms, key=lambda form: (form.domain, form.name, form.since))


def form_of_schema(schema: OpSchema) -> Form:
    def slot(formal: OpSchema.FormalParameter) -> Slot:
        optional = formal.option == OpSchema.FormalParameterOption.Optional
        variadic = formal.option == OpSchema.FormalParameterOption.Variadic
        constraint = formal.type_str if formal.is_homogeneous or not variadic else None
        return Slot(formal.name, optional, variadic, constraint, frozenset(formal.types))

    def attribute(formal: OpSchema.Attribute) -> Attribute:
        default = formal.default_value if formal.default_value.type else None
        return Attribute(formal.name, formal.type.value, formal.required, default)  # type: ignore[attr-defined]

    return Form(
        schema.domain,
        schema.name,
        schema.since_version,
        schema.deprecated,
        (schema.min_input, schema.max_input),
        (schema.min_output, schema.max_output),
        [slot(formal) for formal in schema.inputs],
        [slot(formal) for formal in schema.outputs],
        [attribute(formal) for formal in schema.attributes.values()],
    )


def form_of_row(
    name: str, inputs: str, outputs: str, attributes: str = "", types: str = "", domain: str = "com.microsoft"
) -> Form:
    keys = dict(entry.split("=") for entry in types.split())
    input_slots = [read_slot(entry, keys) for entry in inputs.split()]
    output_slots = [read_slot(entry, keys) for entry in outputs.split()]
    formals = [read_attribute(entry) for entry in attributes.split()]
    return Form(
        domain, name, 1, False, counts(input_slots), counts(output_slots), input_slots, output_slots, formals
    )


def read_slot(entry: str, keys: dict[str, str]) -> Slot:
    name, mark, key = fields_of(r"(\w+)([?*]?):([\w,]+)", entry)
    words = keys.get(key, key).split(",")
    types = {f"tensor({dtype})" for word in words for dtype in DTYPE_FAMILIES.get(word, word).split(",")}
    return Slot(name, mark == "?", mark == "*", key if key in keys else None, frozenset(types))


def read_attribute(entry: str) -> Attribute:
    name, type_name, mark, value = fields_of(r"(\w+):(\w+)([!=]?)(.*)", entry)
    number = onnx.AttributeProto.AttributeType.Value(type_name.upper())
    if mark != "=":
        return Attribute(name, number, mark == "!", None)
    read = {"int": int, "float": float, "string": str}[type_name.removesuffix("s")]
    default = [read(each) for each in value.split(",")] if type_name.endswith("s") else read(value)
    return Attribute(name, number, False, onnx.helper.make_attribute(name, default))


def fields_of(pattern: str, entry: str) -> tuple[Any, ...]:
    match = re.fullmatch(pattern, entry)
    if not match:
        raise ValueError(f"runtime_operators.toml: cannot read the entry {entry!r}")
    return match.groups()


def counts(slots: list[Slot]) -> tuple[int, int]:
    least = max((index + 1 for index, slot in enumerate(slots) if not slot.optional), default=0)
    return least, UNBOUNDED if slots[-1].variadic else len(slots)
