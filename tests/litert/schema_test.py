"""litert/schema.fbs says what LiteRT's own schema does."""

import re
from pathlib import Path

import pytest
from litert_runtime import declaration

SCHEMA = re.sub(r"//.*", "", (Path(__file__).parents[2] / "litert/schema.fbs").read_text())
ENUMS = {
    name: (base, {word: int(number) for word, number in re.findall(r"(\w+)=(\d+)", body)})
    for name, base, body in re.findall(r"(?:enum|union) (\w+)(?: : (\w+))? {(.*?)}", SCHEMA, re.S)
}
TABLES = dict(re.findall(r"table (\w+) {(.*?)}", SCHEMA, re.S))
SCALARS = {
    "bool": "Bool",
    "byte": "Int8",
    "ubyte": "Uint8",
    "int": "Int32",
    "uint": "Uint32",
    "ulong": "Uint64",
    "float": "Float32",
}
OFFSET = "UOffsetTRelative"


def fields_of(table):
    """As `declaration` gives them. A union takes two places."""
    fields = []
    for name, kind, default in re.findall(r"(\w+): (\S+?)(?: = (\d+))?(?: \(deprecated\))?;", TABLES[table]):
        base = ENUMS[kind][0] if kind in ENUMS else kind
        if not base:
            fields.append((f"{name}type", "Uint8", 0))
        # Strata works out this offset itself.
        is_offset = base not in SCALARS or (table, name) == ("Buffer", "data")
        fields.append((name, OFFSET if is_offset else SCALARS[base], float(default or 0)))
    return {name.replace("_", ""): (place, *rest) for place, (name, *rest) in enumerate(fields)}


@pytest.mark.parametrize("name", ENUMS)
def test_each_word_has_its_number(name):
    assert ENUMS[name][1]
    assert ENUMS[name][1].items() <= declaration(name).items()


@pytest.mark.parametrize("name", TABLES)
def test_each_field_has_its_place_type_and_default(name):
    assert len(fields_of(name)) >= TABLES[name].count(";")
    known = declaration(name)
    # What LiteRT has deprecated only holds a place.
    gone = {
        each.replace("_", "") for each in re.findall(r"(\w+): \S+ \(deprecated", TABLES[name])
    } - known.keys()
    assert {
        field: form for field, form in fields_of(name).items() if field not in gone
    }.items() <= known.items()
