"""PyPI's LiteRT, in a venv that is made in build/ unless STRATA_LITERT names a Python that has it.

One process, which runs this file, serves all calls.
"""

import inspect
import os
import pickle
import re
import subprocess
import sys
import tempfile
from functools import cache, wraps
from pathlib import Path


@cache
def worker():
    from newest_runtime import python_with

    python = python_with(Path(__file__).with_suffix(".txt"), "STRATA_LITERT")
    return subprocess.Popen([python, __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def in_worker(function):
    @wraps(function)
    def call(*arguments):
        pickle.dump((function.__name__, arguments), worker().stdin)
        worker().stdin.flush()
        try:
            result = pickle.load(worker().stdout)
        except EOFError:
            worker().communicate()
            result = RuntimeError(f"LiteRT ended with {worker().returncode}")
            worker.cache_clear()
        if isinstance(result, Exception):
            raise result
        return result

    return call


@in_worker
def run(model, feed):
    """The outputs by name: with the default delegate, and with the built-in kernels alone."""
    from ai_edge_litert.interpreter import Interpreter, OpResolverType

    results = []
    for resolver in (OpResolverType.AUTO, OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES):
        source = {"model_content": model} if isinstance(model, bytes) else {"model_path": str(model)}
        interpreter = Interpreter(**source, num_threads=1, experimental_op_resolver_type=resolver)
        results.append(interpreter.get_signature_runner()(**feed))
    return results


def names_in(enum):
    return {number: name for name, number in vars(enum).items() if not name.startswith("_")}


@in_worker
def contents(model):
    """What LiteRT's own schema reads: each operator's name, version and operands, and the metadata."""
    from ai_edge_litert import schema_py_generated as schema

    file = schema.ModelT.InitFromPackedBuf(model)
    (graph,) = file.subgraphs

    def tensor(index):
        found = graph.tensors[index]
        codes = found.quantization
        return {
            "name": found.name.decode(),
            "dtype": names_in(schema.TensorType)[found.type].lower(),
            "shape": list(map(int, found.shape)),
            "scales": list(map(float, codes.scale)) if codes else [],
            "zero_points": list(map(int, codes.zeroPoint)) if codes else [],
        }

    def operator(found):
        code = file.operatorCodes[found.opcodeIndex]
        inputs = [tensor(index) for index in found.inputs if index >= 0]
        return {
            "name": names_in(schema.BuiltinOperator)[code.builtinCode],
            "version": code.version,
            "inputs": inputs,
        }

    return {
        "operators": list(map(operator, graph.operators or ())),
        "inputs": list(map(tensor, graph.inputs)),
        "outputs": list(map(tensor, graph.outputs)),
        "metadata": {
            each.name.decode(): bytes(file.buffers[each.buffer].data) for each in file.metadata or ()
        },
    }


def operators(model):
    return [each["name"] for each in contents(model)["operators"]]


@in_worker
def declaration(name):
    """Of an enum or a union, its numbers by name. Of a table, each field's place, type and default."""
    from ai_edge_litert import schema_py_generated as schema

    if not hasattr(schema, f"{name}Start"):
        return {word: number for number, word in names_in(getattr(schema, name)).items()}
    fields = {}
    for function in vars(schema):
        if field := re.fullmatch(rf"{name}Add(\w+)", function):
            source = inspect.getsource(getattr(schema, function))
            kind, place, default = re.search(r"Prepend(\w+)Slot\((\d+), .*, (\S+)\)", source).groups()
            fields[field[1].lower()] = (int(place), kind, float(default))
    return fields


def serve():
    replies = os.fdopen(os.dup(1), "wb")
    # LiteRT greets each model.
    with tempfile.TemporaryFile() as chatter:
        os.dup2(chatter.fileno(), 1)
        os.dup2(chatter.fileno(), 2)
    while sys.stdin.buffer.peek(1):
        name, arguments = pickle.load(sys.stdin.buffer)
        try:
            result = globals()[name].__wrapped__(*arguments)
        except Exception as error:
            result = RuntimeError(repr(error))
        pickle.dump(result, replies)
        replies.flush()


if __name__ == "__main__":
    serve()
