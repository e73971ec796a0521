from collections.abc import Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from strata._building import Operand
from strata._editing import Edit
from strata._patterns import Pattern

__version__: str
_largest_dim: int

class Fault(RuntimeError):
    """The model is at fault: a tensor's data is absent, say, or an opset cannot state a layer."""

class Symbol:
    """A size that is fixed during one run of a model."""

    @property
    def name(self) -> str: ...
    @property
    def bounds(self) -> tuple[int | None, int | None]: ...
    @property
    def cause(
        self,
    ) -> Literal["input", "declared", "data", "unknown_operator", "fault", "gave_up", "rounding"]: ...
    @property
    def origin(self) -> str:
        """The value in whose shape a made-up symbol arose."""

class Dim:
    """A number, a formula in symbols, or unknown. It prints as a Python expression, or as `?`."""

    def __init__(self, number: int, /) -> None: ...
    @property
    def is_known(self) -> bool: ...
    @property
    def constant(self) -> int | None: ...
    @property
    def bounds(self) -> tuple[int | None, int | None]:
        """An inclusive range that surely holds the value."""
    @property
    def symbols(self) -> tuple[Symbol, ...]: ...
    def evaluate(self, sizes: Mapping[str, int] | None = None, /, **named: int) -> int | None:
        """The value at these sizes, unless a symbol has no size or the arithmetic fails."""
    def __index__(self) -> int: ...
    def __bool__(self) -> bool:
        """Like the comparisons of order, it raises `TypeError` if the answer depends on the sizes."""
    def __lt__(self, other: Dim | int, /) -> bool: ...
    def __le__(self, other: Dim | int, /) -> bool: ...
    def __gt__(self, other: Dim | int, /) -> bool: ...
    def __ge__(self, other: Dim | int, /) -> bool: ...
    def __neg__(self) -> Dim: ...
    def __add__(self, other: Dim | int, /) -> Dim: ...
    def __radd__(self, other: int, /) -> Dim: ...
    def __sub__(self, other: Dim | int, /) -> Dim: ...
    def __rsub__(self, other: int, /) -> Dim: ...
    def __mul__(self, other: Dim | int, /) -> Dim: ...
    def __rmul__(self, other: int, /) -> Dim: ...
    def __floordiv__(self, other: Dim | int, /) -> Dim: ...
    def __rfloordiv__(self, other: int, /) -> Dim: ...
    def __mod__(self, other: Dim | int, /) -> Dim: ...
    def __rmod__(self, other: int, /) -> Dim: ...
    def __eq__(self, other: object, /) -> bool:
        """Whether both are the same number or formula. Like NaN, unknown equals nothing."""
    def __hash__(self) -> int: ...

class Condition:
    """A statement about sizes. It prints as a Python expression."""

    @property
    def symbols(self) -> tuple[Symbol, ...]: ...
    def evaluate(self, sizes: Mapping[str, int] | None = None, /, **named: int) -> bool | None:
        """Whether it holds at these sizes, if they are enough to tell."""
    def __bool__(self) -> bool:
        """Raises `TypeError` if it depends on the sizes."""

class Type:
    """A tensor, or a sequence, optional or map of another type."""

    @property
    def kind(self) -> Literal["unknown", "tensor", "sequence", "optional", "map"]: ...
    @property
    def dtype(self) -> str | None:
        """The ONNX name, in lower case, for a tensor's elements or a map's keys."""
    @property
    def shape(self) -> tuple[Dim, ...] | None:
        """None unless it is a tensor of known rank."""
    @property
    def element(self) -> Type | None:
        """What a sequence, optional or map holds."""

class Tensor:
    """A constant. Its data stays in the model's file until it is read."""

    @property
    def dtype(self) -> str: ...
    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def sparse(self) -> tuple[Tensor, Tensor] | None:
        """The values and indices of a sparse tensor."""
    def numpy(self) -> NDArray[Any]:
        """A read-only array. Only strings, sparse tensors and elements under 8 bits are copied."""
    def bytes(self) -> NDArray[np.uint8]:
        """The data as it is stored, read-only. Raises `Fault` for strings and sparse tensors."""
    def _strings(self) -> tuple[str, ...]: ...

class Location:
    """A node of a model. All is empty for the model as a whole."""

    @property
    def node(self) -> str: ...
    @property
    def op_type(self) -> str: ...
    @property
    def path(self) -> str:
        """The subgraphs and function calls around the node, outermost first."""

class Diagnostic:
    @property
    def severity(self) -> Literal["note", "warning", "error"]: ...
    @property
    def code(self) -> str:
        """A stable name, such as "shape-mismatch"."""
    @property
    def message(self) -> str: ...
    @property
    def location(self) -> Location: ...

class Rewrite:
    """A rewrite that was made, or declined."""

    @property
    def pattern(self) -> str: ...
    @property
    def location(self) -> Location: ...
    @property
    def reason(self) -> str:
        """Why it was declined; empty if it was made."""

class Requirement:
    """What must hold for a run to succeed, and the layer that needs it."""

    @property
    def condition(self) -> Condition: ...
    @property
    def location(self) -> Location: ...

class Value:
    """An input, a constant, or an output of a layer.

    Arithmetic on it adds layers to its pattern or edit; for a value of a graph, to the latest edit of that.
    """

    @property
    def name(self) -> str: ...
    @property
    def role(self) -> Literal["undefined", "input", "constant", "formula", "computed"]: ...
    @property
    def type(self) -> Type: ...
    @property
    def dtype(self) -> str | None: ...
    @property
    def shape(self) -> tuple[Dim, ...] | None: ...
    @property
    def producer(self) -> Layer | None: ...
    @property
    def consumers(self) -> tuple[Layer, ...]: ...
    @property
    def tensor(self) -> Tensor | None:
        """The data of a constant, or the default of an input."""
    @property
    def elements(self) -> tuple[Dim | float, ...] | None:
        """The elements of a small tensor in row-major order, if Strata tracks them."""
    @property
    def number(self) -> float | None:
        """The element of a constant that has just one."""
    __array_ufunc__: None
    def __neg__(self) -> Value: ...
    def __pos__(self) -> Value: ...
    def __abs__(self) -> Value: ...
    def __add__(self, other: Operand, /) -> Value: ...
    def __radd__(self, other: Operand, /) -> Value: ...
    def __sub__(self, other: Operand, /) -> Value: ...
    def __rsub__(self, other: Operand, /) -> Value: ...
    def __mul__(self, other: Operand, /) -> Value: ...
    def __rmul__(self, other: Operand, /) -> Value: ...
    def __truediv__(self, other: Operand, /) -> Value: ...
    def __rtruediv__(self, other: Operand, /) -> Value: ...
    def __floordiv__(self, other: Operand, /) -> Value: ...
    def __rfloordiv__(self, other: Operand, /) -> Value: ...
    def __mod__(self, other: Operand, /) -> Value: ...
    def __rmod__(self, other: Operand, /) -> Value: ...
    def __pow__(self, other: Operand, /) -> Value: ...
    def __rpow__(self, other: Operand, /) -> Value: ...
    def __matmul__(self, other: Operand, /) -> Value: ...
    def __rmatmul__(self, other: Operand, /) -> Value: ...
    @property
    def quantization(self) -> Quantization | None:
        """What its codes stand for: as it was quantized or, for an input or a constant, as it is first read."""

class Quantization:
    """Codes stand for `(code - zero_point) * scale`."""

    @property
    def scale(self) -> Value | None: ...
    @property
    def zero_point(self) -> Value | None: ...
    @property
    def axis(self) -> int | None:
        """The axis with a scale for each position or block, counted from the front."""
    @property
    def block_size(self) -> int | None: ...

class AxisSlice:
    """The places `first`, `first + step`, ... of one axis, `count` in all."""

    @property
    def first(self) -> Dim: ...
    @property
    def step(self) -> int: ...
    @property
    def count(self) -> Dim: ...

class Window:
    """A window that needs neither `auto_pad` nor `ceil_mode`. Each tuple covers every spatial axis."""

    @property
    def kernel(self) -> tuple[Dim, ...]: ...
    @property
    def strides(self) -> tuple[int, ...]: ...
    @property
    def dilations(self) -> tuple[int, ...]: ...
    @property
    def pads(self) -> tuple[Dim, ...]:
        """The start of each axis, then the ends."""
    @property
    def overhang(self) -> tuple[Dim, ...]:
        """How much of each end pad is there only to complete the last window."""

class Layer:
    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> str:
        """The name of its descriptor, such as "Convolution"."""
    @property
    def op_type(self) -> str:
        """The ONNX operator that it came from."""
    @property
    def location(self) -> Location: ...
    @property
    def sources(self) -> tuple[Location, ...]:
        """The ONNX nodes that it came from: one, or all that a rewrite made it of."""
    @property
    def fields(self) -> Mapping[str, Any]:
        """Its parameters: numbers, strings, lists of those, tensors or None. Enums are their names."""
    @property
    def attributes(self) -> Mapping[str, Any]:
        """Those of its ONNX operator, by ONNX's names and with the defaults."""
    @property
    def window(self) -> Window | None:
        """Of a pooling or a convolution whose rank is known."""
    @property
    def pads(self) -> tuple[Dim, ...] | None:
        """The starts, then the ends: of a window's spatial axes, or of all axes of a `Pad`."""
    @property
    def auto_pad(self) -> Literal["valid", "same_upper", "notset"]:
        """The one that would give the same windows as its pads do."""
    @property
    def slices(self) -> tuple[AxisSlice, ...] | None:
        """What a `Slice` takes of each axis."""
    @property
    def scales(self) -> tuple[float, ...] | None:
        """The factor of a `Resize` for each axis, whether it is given scales or sizes."""
    def input(self, name: str) -> Value | None:
        """The slot of this name, such as "bias". Raises `KeyError` if its kind has none."""
    def output(self, name: str) -> Value | None: ...
    def quantization(self, name: str) -> Quantization | None:
        """That of the input of this name, as this layer reads it."""
    @property
    def axes(self) -> list[int] | None:
        """Those that it works along, counted from the front, whether they are a field, an input or a default."""
    @property
    def macs(self) -> Dim: ...
    @property
    def inputs(self) -> tuple[Value | None, ...]:
        """An omitted slot is None."""
    @property
    def outputs(self) -> tuple[Value | None, ...]: ...
    @property
    def subgraphs(self) -> tuple[Graph, ...]: ...

class Graph:
    """Layers and the values between them. It never changes, and any part of it keeps it alive."""

    @property
    def name(self) -> str: ...
    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        """Each comes after those that it reads from."""
    @cached_property
    def values(self) -> tuple[Value, ...]: ...
    @property
    def inputs(self) -> tuple[Value, ...]: ...
    @property
    def outputs(self) -> tuple[Value, ...]: ...
    def value(self, name: str) -> Value:
        """Raises `KeyError` if no value has this name."""
    def layer(self, name: str) -> Layer:
        """The first with this name. Raises `KeyError` if there is none."""
    def find(self, name: str = "*", *, kind: str = "*", op: str = "*") -> tuple[Layer, ...]:
        """The layers whose name, kind and ONNX operator match. In each, `*` is any text and `?` one character."""
    @property
    def metadata(self) -> Mapping[str, str]:
        """The model's `metadata_props`."""
    def edit(self) -> Edit:
        """Begins changes, of which `commit` makes a new graph. Raises `Fault` if this one has errors."""
    def _repr_html_(self) -> str: ...
    def to_onnx(self, **options: Any) -> Any:
        """The graph as an `onnx.ModelProto`, with the options of `to_bytes`. It needs the onnx package."""
    @property
    def ok(self) -> bool:
        """Whether no diagnostic is an error."""
    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]: ...
    @property
    def requirements(self) -> tuple[Requirement, ...]:
        """Each as a rule stated it; `accepted_sizes` simplifies them."""
    @property
    def assumptions(self) -> tuple[str, ...]:
        """What the shapes rest on, beyond the model itself."""
    @property
    def symbols(self) -> tuple[Symbol, ...]: ...

class AcceptedSizes:
    @property
    def requirements(self) -> tuple[Requirement, ...]: ...
    @property
    def incomplete_from(self) -> Location | None:
        """The first layer that may need more than the requirements say."""

class Part:
    """Layers that run together, on the backend or off it."""

    @property
    def supported(self) -> bool: ...
    @property
    def layers(self) -> tuple[Layer, ...]: ...
    @property
    def inputs(self) -> tuple[Value, ...]:
        """What it reads of the graph's inputs and of earlier parts."""
    @property
    def outputs(self) -> tuple[Value, ...]:
        """What it makes for later parts and for the graph's outputs."""

class Partition:
    @property
    def parts(self) -> tuple[Part, ...]:
        """Each reads only from those before it."""
    @property
    def crossing(self) -> tuple[Value, ...]:
        """The values that one part makes and another reads."""
    @property
    def unsupported(self) -> dict[Layer, str]:
        """The reason for each layer that the backend refuses."""

class MemoryPlan:
    """A place in one arena for each activation, if the layers run in order."""

    @property
    def arena_bytes(self) -> int: ...
    @property
    def offsets(self) -> dict[Value, int]: ...
    @property
    def unplanned(self) -> tuple[Value, ...]:
        """The activations whose size is not known."""

class Verdict:
    """What `check` found. It is true if the model passes."""

    @property
    def ok(self) -> bool: ...
    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]: ...
    @property
    def requirements_complete(self) -> bool | None:
        """With `all_sizes`: whether the model needs no more of its sizes than Strata can tell."""
    def __bool__(self) -> bool: ...

class Change:
    """One way in which two models or layers differ. A side that lacks the subject is None."""

    @property
    def subject(self) -> str: ...
    @property
    def before(self) -> str | None: ...
    @property
    def after(self) -> str | None: ...
    @property
    def percent(self) -> float | None:
        """How much an amount grew. No tolerance covers other changes."""
    def exceeds(self, tolerance_percent: float) -> bool: ...

class LayerChange:
    @property
    def edit(self) -> Literal["added", "removed", "changed"]: ...
    @property
    def before(self) -> Layer | None: ...
    @property
    def after(self) -> Layer | None: ...
    @property
    def fields(self) -> tuple[Change, ...]:
        """Its operation, its parameters, and the constants that are not weights."""
    @property
    def wiring(self) -> tuple[Change, ...]: ...
    @property
    def weights(self) -> tuple[Change, ...]: ...

class LayerDiff:
    """It is true if the graphs differ, prints as `strata diff --layers` does, and draws itself in a notebook."""

    @property
    def interface(self) -> tuple[Change, ...]: ...
    @property
    def layers(self) -> tuple[LayerChange, ...]:
        """The first difference first."""
    @property
    def absent_weights(self) -> int:
        """The constants that could not be compared, as their file is absent."""
    def __bool__(self) -> bool: ...
    def _page(self, path: str | PathLike[str] | None) -> str: ...
    def _repr_html_(self) -> str: ...

class _Request:
    def __init__(
        self,
        source: str | PathLike[str] | bytes,
        dims: Sequence[tuple[str, tuple[int, int]]],
        shapes: Sequence[tuple[str, Sequence[str]]],
        ignore_declared: bool,
        data_folder: str | PathLike[str],
        lazy: bool,
        /,
    ) -> None: ...
    def parse(self) -> Graph: ...
    def check(self, allow: Sequence[str], static: bool, all_sizes: bool, /) -> Verdict: ...
    def annotate(self, output: str | PathLike[str], share_weights: bool, /) -> list[str]: ...

class _Session:
    def op(
        self,
        op_type: str,
        inputs: list[Any],
        attributes: dict[str, Any],
        domain: str,
        version: int | None,
        name: str,
        outputs: int | None,
        types: list[Type],
        /,
    ) -> tuple[Value, ...]: ...
    def constant(self, tensor: Tensor, /) -> Value: ...

class _Edit(_Session):
    def is_open_for(self, value: Value, /) -> bool: ...
    def check_open(self) -> None: ...
    def value(self, name: str, /) -> Value: ...
    def inputs(self) -> tuple[Value, ...]: ...
    def outputs(self) -> tuple[tuple[str, Value], ...]: ...
    def add_input(self, name: str, type: Type, /) -> Value: ...
    def add_graph(self, graph: Graph, inputs: tuple[Value, ...], /) -> tuple[Value, ...]: ...
    def replace(self, pairs: list[tuple[Value, Value]], /) -> None: ...
    def set_input(self, layer: Layer, slot: int, value: Value | None, /) -> None: ...
    def set_attributes(self, layer: Layer, attributes: dict[str, Any], /) -> None: ...
    def remove(self, layer: Layer, /) -> None: ...
    def remove_input(self, value: Value, /) -> None: ...
    def set_outputs(self, outputs: list[tuple[str, Value]], /) -> None: ...
    def add_outputs(self, outputs: list[tuple[str, Value]], /) -> None: ...
    def rename(self, value: Value, name: str, /) -> None: ...
    def commit(self, metadata: list[tuple[str, str]], /) -> Graph: ...

class _Rewriting(_Session):
    def decline(self, reason: str, /) -> None: ...
    def assume(self, sentence: str, /) -> None: ...
    def readers(self, value: Value, /) -> int: ...

def _edit(graph: Graph, /) -> _Edit: ...
def _session_of(value: Value, /) -> _Session | None: ...
def _check_form(form: object, /) -> None: ...
def _type(dtype: str, shape: tuple[Dim | int | str | None, ...] | None, /) -> Type: ...
def _tensor(dtype: str, shape: Sequence[int], data: NDArray[np.uint8], /) -> Tensor: ...
def _string_tensor(shape: Sequence[int], words: list[str], /) -> Tensor: ...
def _merge(first: Graph, second: Graph, connections: list[tuple[str, str]] | None, /) -> Graph: ...
def _split(graph: Graph, cuts: list[list[str]], /) -> list[Graph]: ...
def _renamed(graph: Graph, names: list[tuple[str, str]], /) -> Graph: ...
def _select(
    graph: Graph,
    inputs: list[str],
    outputs: list[str],
    added_outputs: list[str],
    metadata: list[tuple[str, str]],
    opset: int | None,
    ir_version: int | None,
    /,
) -> Graph: ...
def _operators() -> list[tuple[str, str, str, tuple[int, ...]]]: ...
def _cut_at(graph: Graph, names: Sequence[str], suffix: str, /) -> Graph: ...
def _draw_errors(graph: Graph, path: str | PathLike[str], errors: Sequence[tuple[str, float]], /) -> None: ...
def _compile_text(model: bytes, /) -> bytes | None: ...
def _read_size_arguments(
    dims: list[str], shapes: list[str], /
) -> tuple[dict[str, tuple[int, int]], dict[str, tuple[str, ...]]]: ...
def _diff(before: str, after: str, /) -> list[Change]: ...
def _show(
    graph: Graph,
    path: str | PathLike[str] | None,
    format: str | None,
    outline: bool | None,
    around: str,
    depth: int | None,
    backend: dict[str, Any] | str | PathLike[str] | None,
) -> bytes: ...
def diff_layers(before: Graph, after: Graph, *, ignore_weights: bool = False) -> LayerDiff:
    """Aligns two graphs without errors by their structure, whatever their names, node order and opsets."""

def explain(graph: Graph, name: str | None = None) -> str:
    """The sizes that a model accepts, or where the dims of a tensor, or of a layer's outputs, come from."""

def run_pipeline(
    graph: Graph,
    *,
    backend: dict[str, Any] | str | PathLike[str] | None = None,
    target: dict[str, Any] | str | PathLike[str] | None = None,
    allow_unsupported: bool = False,
    layout: str | None = None,
    opset: int | None = None,
    skip: Sequence[str] = (),
    freeze_defaults: bool = False,
    log: list[Rewrite] | None = None,
    free_batch: str | None = None,
    io_dtype: Mapping[str, str] | None = None,
    io_layout: str | None = None,
    simplify: bool = False,
    fuse: bool = False,
    fold: bool = False,
    lower: bool = False,
    quantize: tuple[str, int, str] | None = None,
    dtype: str | None = None,
    ranges: dict[str, Any] | str | PathLike[str] | None = None,
    keep: Sequence[str] = (),
    for_support: bool = False,
    for_calibration: bool = False,
    patterns: tuple[Pattern, ...] = (),
) -> Graph: ...
def _weight_digests(graph: Graph) -> dict[str, str]: ...

_ranges_format_version: int

def targets() -> list[str]: ...
def description_of(name: str) -> str: ...
def format_of_target(target: dict[str, Any] | str | PathLike[str]) -> str: ...
def fitness_json(graph: Graph, target: dict[str, Any] | str | PathLike[str]) -> str: ...
def node_facts(graph: Graph, index: int) -> list[tuple[str, Any]]: ...
def lifetimes(graph: Graph) -> dict[Value, tuple[int, int]]:
    """The first and last place in `graph.layers` at which each activation must be kept."""

def plan_memory(
    graph: Graph,
    *,
    alignment: int = 64,
    alias_views: bool = False,
    in_place: bool = False,
    sizes: Mapping[str, int] = ...,
) -> MemoryPlan:
    """Activations that are alive together overlap only as views, or where a layer may work in place."""

def extract(graph: Graph, inputs: Sequence[str] = (), outputs: Sequence[str] = ()) -> Graph: ...
def save(
    graph: Graph,
    path: str | PathLike[str],
    external_data: str | PathLike[str],
    inline_data: bool,
    share_weights: bool,
    opset: int | None,
    ir_version: int | None,
    rename: dict[str, str],
    fold: bool,
    lower: bool,
) -> tuple[Path | None, tuple[str, ...]]: ...
def save_litert(graph: Graph, path: str | PathLike[str], rename: dict[str, str]) -> tuple[str, ...]: ...
def litert_bytes(graph: Graph, rename: dict[str, str]) -> bytes: ...
def to_bytes(
    graph: Graph, opset: int | None, ir_version: int | None, rename: dict[str, str], fold: bool, lower: bool
) -> bytes: ...
def partition(graph: Graph, backend: dict[str, Any] | str | PathLike[str]) -> Partition:
    """Splits a graph for a backend, given as its description or that file. A mistake is a `ValueError`."""

def accepted_sizes(graph: Graph) -> AcceptedSizes:
    """The input sizes at which the model runs."""

def nearest_sizes(graph: Graph, wanted: Mapping[str, int]) -> list[dict[str, int]]:
    """Sizes close to `wanted` that break no requirement: a smaller and a larger choice, where found."""

def info(graph: Graph) -> dict[str, Any]:
    """The interface and costs, as `strata info --format json` gives them."""
