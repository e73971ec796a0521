"""Seeded random graphs with named dims, in ONNX text syntax. Each runs at the sizes that it was grown at."""

import os
import random
from functools import cache

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # For the scripts that run without pytest.

import numpy as np
import onnx.parser
import onnxruntime
from onnx import TensorProto, helper

DIMS = ("a", "b", "c")
LONGEST = 2**63 - 1
MOST_ELEMENTS = 20_000
HEADER = '<ir_version: 10, opset_import: ["" : {}]>\n'


class Refused(Exception):
    """ONNX Runtime cannot load or run a graph."""


def load(source):
    """A function that runs the graph in ONNX Runtime, without optimizations, and returns its outputs."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = options.enable_mem_reuse = False
    options.log_severity_level = 4
    model = onnx.parser.parse_model(source) if isinstance(source, str) else source
    names = [output.name for output in model.graph.output]

    def attempt(action, *arguments):
        try:
            return action(*arguments)
        except Exception as error:  # Its exceptions share no narrower base.
            raise Refused(str(error)) from error

    session = attempt(onnxruntime.InferenceSession, model.SerializeToString(), options)
    return lambda feeds: dict(zip(names, attempt(session.run, names, feeds), strict=True))


@cache
def dtype_name(dtype):
    return TensorProto.DataType.Name(helper.np_dtype_to_tensor_dtype(dtype)).lower()


def attribute(value):
    return f'"{value}"' if isinstance(value, str) and not value.endswith("}") else str(value)


def any_applies(exclusions, arrays):
    return any(test(*map(arrays.get, names)) for test, names in exclusions if arrays.keys() >= set(names))


class RandomGraph:
    """Grows by one move at a time. A move that ONNX Runtime refuses is taken back.

    The shapes of the float inputs start with the dims in `batch`. Without `with_assumptions`, runs count that
    break what a report may assume, as they must for a saved model.
    """

    def __init__(self, seed, moves, batch=(), with_assumptions=True):
        self.with_assumptions = with_assumptions
        self.random = random.Random(seed)
        self.opset = self.pick(13, 17, 18, 19, 21, 22)
        self.sizes = {name: self.pick(2, 3, 4, 6, 8, 12) for name in DIMS}
        self.inputs = {
            f"x{i}": [self.pick(*DIMS, *DIMS, 1, 2, 4) for _ in range(rank)]
            for i, rank in enumerate((self.pick(3, 4, 4), self.pick(1, 2, 2, 3)))
        }
        self.inputs["x0"][-1] = "a"
        self.inputs = {name: [*batch, *shape[len(batch) :]] for name, shape in self.inputs.items()}
        self.tensors = list(self.inputs)
        # Only its length is read, so it can be long enough for floats to round.
        self.inputs["long"] = ["n"]
        self.sizes["n"] = self.between(1, 300) * 10
        self.dims = sorted({dim for shape in self.inputs.values() for dim in shape if dim in self.sizes})
        self.arrays = self.feeds(self.sizes)
        self.lines = []
        self.outputs = []
        self.exclusions = []
        self.count = 0
        wanted = len(self.tensors) + self.between(2, 6)
        for _ in range(30):
            if len(self.tensors) < wanted:
                self.try_move(self.pick(*moves))

    def feeds(self, sizes, numbers=(0, 1, 2)):
        data = np.random.default_rng(list(sizes.values()))
        return {
            name: np.float32(numbers)[data.integers(0, len(numbers), [sizes.get(dim, dim) for dim in shape])]
            for name, shape in self.inputs.items()
        }

    def source(self, outputs=None):
        inputs = [f"float[{', '.join(map(str, shape))}] {name}" for name, shape in self.inputs.items()]
        return self.model(inputs, self.lines, outputs or self.outputs)

    def model(self, inputs, lines, outputs):
        body = "".join(f"  {line}\n" for line in lines)
        return f"{HEADER.format(self.opset)}g ({', '.join(inputs)}) => ({', '.join(outputs)}) {{\n{body}}}\n"

    def try_move(self, move):
        self.new_lines, self.new_outputs, self.new_exclusions = [], [], []
        recent = self.tensors[-1] if self.chance(0.6) else self.tensor()
        result = move(self, recent)
        if result is None:
            return
        feeds = {name: self.arrays[name] for name in [*self.tensors, "long"]}
        inputs = [f"float[{', '.join('?' * array.ndim)}] {name}" for name, array in feeds.items()]
        inputs = [declaration.replace("[]", "") for declaration in inputs]
        watched = {name for _, names in self.new_exclusions for name in names if name in self.new_outputs}
        try:
            results = load(self.model(inputs, self.new_lines, sorted({result, *watched})))(feeds)
        except Refused:
            return
        if any_applies(self.new_exclusions, feeds | results):
            return
        array = results[result]
        if array.size <= MOST_ELEMENTS and array.ndim <= 6 and (array.size or self.chance(0.2)):
            self.arrays[result] = array
            self.tensors.append(result)
            self.lines += self.new_lines
            self.outputs += self.new_outputs
            self.exclusions += self.new_exclusions

    # What moves are written with.

    def exclude(self, test, *names):
        """Runs in which `test` holds of these values are not compared. docs/shapes.md lists the reasons."""
        self.new_exclusions.append((test, names))

    def assume_not(self, test, *names):
        """The same, where the reason is an assumption that a report prints."""
        if self.with_assumptions:
            self.exclude(test, *names)

    def pick(self, *choices):
        return self.random.choice(choices)

    def between(self, low, high):
        return self.random.randint(low, high)

    def chance(self, probability):
        return self.random.random() < probability

    def tensor(self):
        return self.pick(*self.tensors)

    def shape(self, name):
        return self.arrays[name].shape

    def rank(self, name):
        return self.arrays[name].ndim

    def axis(self, name, extra=0):
        rank = max(self.rank(name) + extra, 1)
        return self.between(-rank, rank - 1)

    def axes(self, name, least=1):
        rank = self.rank(name)
        chosen = self.random.sample(range(rank), self.between(min(least, rank), min(rank, 2)))
        return [axis - self.pick(0, rank) for axis in chosen]

    def name(self):
        self.count += 1
        return f"v{self.count}"

    def op(self, op_type, *inputs, outputs=1, **attributes):
        """Adds a node. An input that is a number or a list becomes a constant."""
        inputs = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        names = [self.name() for _ in range(outputs)]
        listed = ", ".join(f"{key} = {attribute(value)}" for key, value in attributes.items())
        call = f"{op_type} <{listed}>" if listed else op_type
        arguments = ", ".join(name or '""' for name in inputs)
        self.new_lines.append(f"{', '.join(names)} = {call} ({arguments})")
        if op_type != "Constant":
            self.new_outputs += names
        return names[0] if outputs == 1 else names

    def constant(self, value):
        array = np.asarray(value)
        dtype = "float" if array.dtype.kind == "f" and array.size else "int64"
        dims = str(list(array.shape)) if array.ndim else ""
        return self.op("Constant", value=f"{dtype}{dims} {{{', '.join(map(str, array.flat))}}}")

    def subgraph(self, inputs, build):
        outer = self.new_lines, self.new_outputs
        self.new_lines, self.new_outputs = [], []
        results = [self.op("Identity", result) for result in build()]
        body = f"{self.name()} ({inputs}) => ({', '.join(results)}) {{ {'  '.join(self.new_lines)} }}"
        self.new_lines, self.new_outputs = outer
        return body
