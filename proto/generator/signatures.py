"""Writes proto/src/signature_table.cpp, or with --check fails if that file is stale."""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import onnx
from forms import Attribute, Form, Slot, all_forms

PROTO = Path(__file__).resolve().parent.parent
TABLE = PROTO / "src/signature_table.cpp"
# As in strata/graph/input_signature.hpp. A type has the last wrapping that it starts with.
WRAPPINGS = ("tensor", "seq", "optional", "optional(seq", "map")
NO_GROUP, MAX_GROUPS = -1, 16


def literal(value: object) -> str:
    if isinstance(value, float):
        return re.sub(r"\.?0+p", "p", value.hex()) + "F"
    return json.dumps(value.decode() if isinstance(value, bytes) else value)


def braced(*entries: str) -> str:
    return "{" + ", ".join(entries) + "}"


class Arrays:
    """Defines each distinct array once, named after its first user."""

    def __init__(self) -> None:
        self.names: dict[tuple[str, str], str] = {}

    def add(self, element: str, name: str, entries: Iterable[str]) -> str:
        listed = ", ".join(entries)
        return self.names.setdefault((element, listed), name) if listed else "{}"

    def definitions(self) -> list[str]:
        return [f"constexpr {kind} {name}[]{{{listed}}};" for (kind, listed), name in self.names.items()]


def dtype_masks(slot: Slot) -> str:
    masks = [0] * len(WRAPPINGS)
    for type_name in slot.types:
        wrapping = max(index for index, start in enumerate(WRAPPINGS) if type_name.startswith(start))
        dtype = type_name.rpartition("(")[2].rstrip(")")
        masks[wrapping] |= 1 << onnx.TensorProto.DataType.Value(dtype.upper())
    while not masks[-1]:
        masks.pop()
    return braced(*map(hex, masks))


def groups_of(form: Form) -> dict[str | None, int]:
    """A number for each constraint that can tie two values together."""
    uses: Counter[str] = Counter()
    for slot in form.inputs + form.outputs:
        if slot.constraint:
            uses[slot.constraint] += 2 if slot.variadic else 1
    shared = [constraint for constraint, count in uses.items() if count > 1]
    if len(shared) > MAX_GROUPS:
        raise ValueError(f"{form.name} has too many type constraints")
    return {constraint: group for group, constraint in enumerate(shared)}


def slot_entry(slot: Slot, groups: dict[str | None, int]) -> str:
    group = groups.get(slot.constraint, NO_GROUP)
    return braced(literal(slot.name), literal(slot.optional), literal(group), dtype_masks(slot))


def attribute_entry(attribute: Attribute, prefix: str, arrays: Arrays) -> str:
    head = [literal(attribute.name), literal(attribute.type), literal(attribute.required)]
    value = attribute.default
    if value is None:
        return braced(*head)
    name = f"{prefix}_default_{attribute.name}"
    return braced(
        *head,
        *map(literal, (True, value.i, value.f, value.s)),
        arrays.add("std::int64_t", name, map(literal, value.ints)),
        arrays.add("float", name, map(literal, value.floats)),
        arrays.add("std::string_view", name, map(literal, value.strings)),
    )


def form_entry(form: Form, arrays: Arrays) -> str:
    prefix = f"{form.domain.rpartition('.')[2] or 'onnx'}_{form.name}_{form.since}"
    groups = groups_of(form)
    by_name = sorted(form.attributes, key=lambda attribute: attribute.name)
    attributes = [attribute_entry(attribute, prefix, arrays) for attribute in by_name]
    return braced(
        *map(literal, (form.domain, form.name, form.since, form.deprecated)),
        *map(literal, form.input_counts + form.output_counts),
        arrays.add("Slot", f"{prefix}_inputs", (slot_entry(slot, groups) for slot in form.inputs)),
        arrays.add("AttributeSignature", f"{prefix}_attributes", attributes),
        arrays.add("Slot", f"{prefix}_outputs", (slot_entry(slot, groups) for slot in form.outputs)),
    )


def table() -> str:
    arrays = Arrays()
    entries = [f"  {form_entry(form, arrays)}," for form in all_forms()]
    lines = [
        f"// Written by `./dev signatures` from onnx {onnx.__version__} and runtime_operators.toml. Do not edit.",
        "// clang-format off",
        '#include "strata/proto/signatures.hpp"',
        "",
        "namespace strata::proto {",
        "namespace table {",
        "",
        "using Slot = detail::InputSignature;",
        "",
        *arrays.definitions(),
        "",
        "constexpr Signature forms[]{",
        *entries,
        "};",
        "",
        "}  // namespace table",
        "",
        "std::span<const Signature> all_signatures() { return table::forms; }",
        "",
        "}  // namespace strata::proto",
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    is_check = parser.parse_args().check
    pinned = re.findall(r"^onnx==(\S+)", (PROTO / "onnx.txt").read_text(), re.M)[0]
    if onnx.__version__ != pinned:
        sys.exit(f"This needs onnx {pinned}, not {onnx.__version__}. Run `./dev signatures`.")
    if not is_check:
        TABLE.write_text(table())
    elif TABLE.read_text() != table():
        sys.exit(f"{TABLE} is stale. Run `./dev signatures`.")


if __name__ == "__main__":
    main()
