"""The rows of a description that ONNX Runtime's own list of kernels gives."""

from typing import Any

import onnx

import strata

Row = dict[str, Any]
NO_END = 2**31 - 1


def dtypes_in(types: list[str]) -> set[str]:
    """Of `tensor(float)` and `seq(tensor(float))`. The runtime computes float16 as float where it must."""
    names = {each.rstrip(")").rpartition("(")[2].rpartition(",")[2] for each in types}
    known = {name.lower() for name in onnx.TensorProto.DataType.keys()}
    return (names | ({"float16"} if "float" in names else set())) & known


def schemas_of(domain: str, name: str) -> list[onnx.defs.OpSchema]:
    return [each for each in SCHEMAS if (each.domain, each.name) == (domain, name)]


SCHEMAS = sorted(onnx.defs.get_all_schemas_with_history(), key=lambda each: each.since_version)


def slot_dtypes(schema: onnx.defs.OpSchema, kernels: list[dict[str, list[str]]]) -> dict[str, list[str]]:
    """For the first slot of each group that shares a dtype, unless the kernels take all that the schema does."""
    found = {}
    for constraint in schema.type_constraints:
        group = constraint.type_param_str
        slot = next((each.name for each in [*schema.inputs, *schema.outputs] if each.type_str == group), None)
        if slot and all(group in kernel for kernel in kernels):
            taken = dtypes_in([each for kernel in kernels for each in kernel[group]])
            if not taken >= dtypes_in(list(constraint.allowed_type_strs)):
                found[slot] = sorted(taken)
    return found


def without_bfloat16(name: str, row: Row) -> Row:
    """The runtime expands a function for a dtype that its kernel lacks. The parts have none for bfloat16."""
    takes_bfloat16 = any(
        "tensor(bfloat16)" in constraint.allowed_type_strs
        for schema in schemas_of("", name)
        if schema.since_version in row.get("versions", ()) and is_function(schema)
        for constraint in schema.type_constraints
    )
    if not takes_bfloat16 or name == "CastLike":
        return row
    return row | {"avoid": [*row.get("avoid", []), {"dtype": "bfloat16"}]}


def is_function(schema: Any) -> bool:
    return bool(schema.has_function or schema.has_context_dependent_function)


def operator_rows(registry: list[Any], greatest_opset: int) -> dict[str, list[Row]]:
    """A kernel whose range has no end serves only the version at which it starts."""
    kernels: dict[tuple[str, str], list[tuple[int, int, Any]]] = {}
    for domain, name, first, last, types in registry:
        kernels.setdefault((domain, name), []).append((first, first if last == NO_END else last, types))
    rows = {}
    for operator in strata.operators():
        own = kernels.get((operator.domain, operator.name), [])
        schemas = {each.since_version: each for each in schemas_of(operator.domain, operator.name)}
        by_dtypes: dict[str, Row] = {}
        for version in operator.opsets:
            schema: Any = schemas.get(version)
            matching = [types for first, last, types in own if first <= version <= last]
            expands = schema is not None and is_function(schema)
            if version <= greatest_opset and (matching or (expands and not own)):
                dtypes = slot_dtypes(schema, matching) if schema and matching and not expands else {}
                row = by_dtypes.setdefault(
                    str(dtypes), {"versions": []} | ({"dtypes": dtypes} if dtypes else {})
                )
                row["versions"].append(version)
        if by_dtypes and operator.name != "Constant":
            rows[f"{operator.domain}.{operator.name}".lstrip(".")] = list(by_dtypes.values())
    known = {(operator.domain, operator.name) for operator in strata.operators()}
    return rows | {
        f"{domain}.{name}": [{}] for domain, name in sorted(kernels) if domain and (domain, name) not in known
    }
