"""What the tests of edits share: models in text syntax, and running a graph."""

import numpy as np
import onnx
import onnxruntime as ort

import strata


def model(text, opset=18, **weights):
    """`text` is `(inputs) => (outputs) { nodes }`. A weight that is a tuple is random, with that shape."""
    made = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["" : {opset}, "acme" : 1]> g {text}')
    random = np.random.default_rng(0)
    for name, data in weights.items():
        array = random.standard_normal(data, np.float32) / 2 if isinstance(data, tuple) else np.asarray(data)
        made.graph.initializer.append(onnx.numpy_helper.from_array(array, name))
    return made


def graph_of(text, opset=18, **weights):
    graph = strata.parse(model(text, opset, **weights))
    assert graph.ok, graph.diagnostics
    return graph


def inputs_for(graph, **sizes):
    """Integers are 1 or 2. A dim without a size is 3."""
    random, feed = np.random.default_rng(1), {}
    for value in graph.inputs:
        shape = [dim.evaluate({each.name: 3 for each in dim.symbols} | sizes) for dim in value.shape]
        is_float = value.dtype == "float"
        data = random.standard_normal(shape) if is_float else random.integers(1, 3, shape)
        feed[value.name] = np.asarray(data, np.float32 if is_float else value.dtype)
    return feed


def run(graph, feed):
    """The outputs by name, of a model that must pass onnx's checker. It takes from `feed` what it needs."""
    saved = graph.to_onnx() if isinstance(graph, strata.Graph) else graph
    onnx.checker.check_model(saved, full_check=True)
    options = ort.SessionOptions()
    options.log_severity_level, options.intra_op_num_threads = 3, 1
    session = ort.InferenceSession(saved.SerializeToString(), options)
    results = session.run(None, {each.name: feed[each.name] for each in session.get_inputs()})
    return dict(zip((each.name for each in session.get_outputs()), results, strict=True))


def assert_close(actual, expected):
    assert np.shape(actual) == np.shape(expected)
    np.testing.assert_allclose(actual, expected, rtol=1e-4, atol=1e-5)


def names(values):
    return [each.name for each in values]


def operators(graph):
    return " ".join(node.op_type for node in graph.to_onnx().graph.node)


def decoder(blocks=4):
    """It has a cache for each block, a mask that all share, and a table that is tied to its head."""
    inputs, outputs, weights = ["int64[batch, seq] ids", "float[batch, total] mask"], ["logits"], {}
    nodes = """h0 = Gather (table, ids)  wide = Unsqueeze (mask, one)  bias = Log (wide)
        sizes = Shape (ids)  back = Concat <axis = 0> (sizes, eight)"""
    for i in range(blocks):
        inputs.append(f"float[batch, past, 8] past{i}")
        outputs.append(f"present{i}")
        weights[f"w{i}"] = (8, 8)
        nodes += f"""
            k{i} = MatMul (h{i}, w{i})  all{i} = Concat <axis = 1> (past{i}, k{i})  present{i} = Identity (all{i})
            t{i} = Transpose <perm = [0, 2, 1]> (all{i})  s{i} = MatMul (h{i}, t{i})  m{i} = Add (s{i}, bias)
            p{i} = Softmax (m{i})  a{i} = MatMul (p{i}, all{i})  r{i} = Reshape (a{i}, back)
            h{i + 1} = Add (h{i}, r{i})"""
    nodes += f" head = Transpose (table)  logits = MatMul (h{blocks}, head)"
    text = f"({', '.join(inputs)}) => ({', '.join(outputs)}) {{ {nodes} }}"
    return graph_of(text, table=(5, 8), one=[1], eight=[8], **weights)
