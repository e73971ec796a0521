"""Operators that ONNX's conformance tests leave out, run in ONNX Runtime and compared with the dump.

These are ONNX Runtime's own operators, and those of ai.onnx.ml. Each case is inputs and nodes in text syntax.
"""

import json

import numpy as np
import onnx
import onnxruntime as ort
import pytest

SIZES = [{"n": 1, "s": 5, "t": 3, "p": 2}, {"n": 3, "s": 8, "t": 6, "p": 7}]

Q = "float q, uint8 u, int8 i"
IMAGE = f"uint8[n, 4, s, 9] x, {Q}"
LAST = f"uint8[n, s, 9, 4] x, {Q}"
MATRICES = f"uint8[s, 4] a, int8[4, 5] b, {Q}"
TOKENS = "float[n, s, 8] x, float[8] g"
PROJECTED = "float[n, s, 8] x, float[8, 24] w, float[24] b"
PAST = "float[2, n, 2, p, 4] past"
QKV = "float[n, s, 8] q, float[n, t, 8] k, float[n, t, 8] v"
WORDS = "int32[n, s] ids, float[9, 8] words, float[16, 8] places, float[2, 8] kinds, float[8] g"
EXPERTS = "float[s, 32] x, float[s, 4] router"
# The lengths that GroupQueryAttention reads, computed as a decoder does it, from the dims of the inputs.
LENGTHS = """one = Constant <value = int32 {1}> () dims = Shape <end = 1> (q) length = Size (all)
    total = Cast <to = 6> (length) last = Sub (total, one) lengths = Expand (last, dims)"""
GROUPED = "GroupQueryAttention <num_heads = 4, kv_num_heads = 2>"

MICROSOFT = [
    (PROJECTED, "y = Attention <num_heads = 2> (x, w, b)"),
    (
        PROJECTED,
        "y = Attention <num_heads = 2, qkv_hidden_sizes = [4, 4, 16]> (x, w, b)",
    ),
    (
        f"{PROJECTED}, {PAST}",
        'y, z = Attention <num_heads = 2, unidirectional = 1> (x, w, b, "", past)',
    ),
    (
        f"{PROJECTED}, int32[n, s] mask",
        "y, z = Attention <num_heads = 2> (x, w, b, mask)",
    ),
    (
        f"uint8[n, s, 8] x, int8[8, 24] w, float[24] b, {PAST}, {Q}",
        'y, z = QAttention <num_heads = 2, unidirectional = 1> (x, w, b, q, q, "", u, i, past)',
    ),
    (QKV, "y, pk, pv = MultiHeadAttention <num_heads = 2> (q, k, v)"),
    (
        f"{QKV}, float[n, t, 6] narrow",
        "y = MultiHeadAttention <num_heads = 2> (q, k, narrow)",
    ),
    (
        "float[n, s, 8] q, float[n, 2, t, 4] k",
        "y = MultiHeadAttention <num_heads = 2> (q, k, k)",
    ),
    (
        f"{QKV}, float[n, 2, p, 4] past",
        'y, pk, pv = MultiHeadAttention <num_heads = 2> (q, k, v, "", "", "", past, past)',
    ),
    (
        "float[n, 1, 8] q, float[n, 2, 9, 4] buffer, int32[1] used",
        'y, pk, pv = MultiHeadAttention <num_heads = 2> (q, q, q, "", "", "", buffer, buffer, used)',
    ),
    (
        "float[n, s, 32] q, float[n, s, 16] k, float[s] all",
        f'{LENGTHS} y, pk, pv = {GROUPED} (q, k, k, "", "", lengths, total)',
    ),
    (
        "float[n, 1, 64] q, float[n, 2, p, 8] past, float[p] old, float[1] new",
        f"""all = Concat <axis = 0> (old, new) {LENGTHS}
        y, pk, pv = {GROUPED} (q, "", "", past, past, lengths, total)""",
    ),
    (
        "float[n, 1, 64] q, float[n, 2, 6, 8] buffer, float[p] all",
        f'{LENGTHS} y, pk, pv = {GROUPED} (q, "", "", buffer, buffer, lengths, total)',
    ),
    (
        "float[n, s, 16] x, int64[n, s] at, float[16, 4] c",
        "y = RotaryEmbedding (x, at, c, c)",
    ),
    (
        "float[n, 2, s, 8] x, int64[1] at, float[16, 4] c",
        "y = RotaryEmbedding (x, at, c, c)",
    ),
    (
        WORDS,
        "y, index, sum = EmbedLayerNormalization (ids, ids, words, places, kinds, g, g, ids)",
    ),
    (WORDS, 'y, index = EmbedLayerNormalization (ids, "", words, places, "", g, g)'),
    (
        f"int32[n, s] ids, uint8[16, 8] e, uint8[8] g, {Q}",
        "y, index = QEmbedLayerNormalization (ids, ids, e, e, e, g, g, ids, q, q, q, q, q, u, u, u, u, u)",
    ),
    (TOKENS, 'y, "", "", sum = SkipLayerNormalization (x, x, g, g, g)'),
    (f"{TOKENS}, float[s, 8] skip", "y = SkipLayerNormalization (x, skip, g)"),
    (TOKENS, 'y, "", "", sum = SkipSimplifiedLayerNormalization (x, x, g)'),
    (
        TOKENS,
        "a = Gelu (x) b = BiasGelu (x, g) c = FastGelu (x, g) d = QuickGelu <alpha = 1.0> (x)",
    ),
    (
        f"{EXPERTS}, float[4, 32, 32] up, float[4, 32, 16] down",
        'y = MoE <k = 2, activation_type = "swiglu", swiglu_fusion = 1> (x, router, up, "", down)',
    ),
    (
        f"{EXPERTS}, uint8[4, 64, 16] up, float[4, 64] a, uint8[4, 32, 16] down, float[4, 32] b",
        'y = QMoE <k = 2, activation_type = "swiglu", swiglu_fusion = 1> (x, router, up, a, "", down, b)',
    ),
    (
        "float[s, 4] a, float[5, 4] b, float[5] c",
        'y = FusedGemm <transB = 1, activation = "Relu"> (a, b, c)',
    ),
    (
        "float[n, 4, s] a, float[t, 4] b",
        "y = FusedMatMul <transA = 1, transB = 1, alpha = 0.5> (a, b)",
    ),
    (
        "float[s, n, 4] a, float[4, n, t] b",
        "y = FusedMatMul <transBatchA = 1, transBatchB = 1> (a, b)",
    ),
    ("float[n, s, 4] a, float[t, 4] b", "y = TransposeMatMul <transB = 1> (a, b)"),
    (
        "float[n, 2, s, 9] x, float[4, 2, 3, 3] w, float[4] b",
        """c = Conv <strides = [2, 2]> (x, w)
        y = FusedConv <strides = [2, 2], activation = "Relu"> (x, w, b, c)""",
    ),
    ("float[s, 4] a, float[t, 4] b", 'y = CDist <metric = "euclidean"> (a, b)'),
    ("float[n, 3, 3] x", "y = Inverse (x)"),
    ("float[n, s, t] x, int64 k", "y = Trilu <upper = 0> (x, k)"),
    ("float[n, 2, 4, 4] x, float[n, s, t, 2] grid", "y = GridSample (x, grid)"),
    ("float[n, 6, s] x, float[6, 1, 4] w", "y, state = CausalConvWithState (x, w)"),
    (
        "float[n, s, 32] q, float[n, s, 16] k, float[n, s, 12] v",
        'y, state = LinearAttention <q_num_heads = 4, kv_num_heads = 2, update_rule = "linear"> (q, k, v)',
    ),
    (
        "float[s, 6] x, uint8[96] w, float[12] q",
        "y = MatMulBnb4 <K = 32, N = 6, block_size = 16, quant_type = 0, transB = 0> (x, w, q)",
    ),
    (
        f"float[n, 6] x, {Q}",
        "y = QuantizeLinear (x, q, i) z = DequantizeLinear (y, q, i)",
    ),
    (
        f"{IMAGE}, uint8[4, 1, 1] b",
        "y = QLinearAdd (b, q, u, x, q, u, q, u) z = QLinearMul (x, q, u, b, q, u, q)",
    ),
    (
        IMAGE,
        "y = QLinearSigmoid (x, q, u, q, u) z = QLinearLeakyRelu <alpha = 0.1> (x, q, u, q, u)",
    ),
    (
        "uint8[n, s, 9] x",
        """q = Constant <value_float = 0.5> () u = Constant <value = uint8 {0}> ()
        y = QLinearSoftmax <axis = -1, opset = 13> (x, q, u, q, u)""",
    ),
    (IMAGE, "y = QLinearConcat <axis = -2> (q, u, x, q, u, x, q, u, x, q, u)"),
    (f"{IMAGE}, bool[9] c, uint8[1] b", "y = QLinearWhere (c, b, q, u, x, q, u, q, u)"),
    (IMAGE, "y = QLinearGlobalAveragePool (x, q, u, q, u)"),
    (LAST, "y = QLinearGlobalAveragePool <channels_last = 1> (x, q, u, q, u)"),
    (
        IMAGE,
        "y = QLinearAveragePool <kernel_shape = [3, 2], strides = [2, 2], ceil_mode = 1> (x, q, u, q, u)",
    ),
    (
        LAST,
        "y = QLinearAveragePool <kernel_shape = [3, 2], channels_last = 1> (x, q, u, q, u)",
    ),
    (
        LAST,
        "y = NhwcMaxPool <kernel_shape = [3, 3], strides = [2, 2], pads = [1, 1, 1, 1]> (x)",
    ),
    (
        f"{LAST}, uint8[6, 4, 3, 2] w",
        "y = QLinearConv <channels_last = 1> (x, q, u, w, q, u, q, u)",
    ),
    (
        f"{MATRICES}, int32[5] c",
        'y = QGemm (a, q, u, b, q, i, c) z = QGemm (a, q, u, b, q, i, "", q, u)',
    ),
    (f"{MATRICES}, float[5] c", "y = MatMulIntegerToFloat (a, b, q, q, u, i, c)"),
    ("int16[n, 4] a, int16[4, s] b", "y = MatMulInteger16 (a, b)"),
    (
        f"float[n, s, 4] a, int8[4, 5] b, float[5] c, {Q}",
        "y = DynamicQuantizeMatMul (a, b, q, i, c)",
    ),
    (
        "float[s, n, 3] x, int8[2, 3, 20] w, int8[2, 5, 20] r, float[2] q, int8[2] i",
        """y, h, c = DynamicQuantizeLSTM <hidden_size = 5, direction = "bidirectional">
        (x, w, r, "", "", "", "", "", q, i, q, i)""",
    ),
    (
        "float[n, s, 32] x, uint8[6, 2, 8] w, float[6, 2] q",
        "y = MatMulNBits <K = 32, N = 6, bits = 4, block_size = 16> (x, w, q)",
    ),
    (
        "float[n, s, 32] x, uint8[96] w, float[12] q",
        "y = MatMulBnb4 <K = 32, N = 6, block_size = 16, quant_type = 1> (x, w, q)",
    ),
    (
        "uint8[9, 16] e, int64[n, s] ids, float[9, 2] q",
        "y = GatherBlockQuantized <block_size = 16> (e, ids, q)",
    ),
    (
        "uint8[9, 32] e, int32[s] ids, float[9, 2] q",
        "y = GatherBlockQuantized <block_size = 16, bits = 8> (e, ids, q)",
    ),
    (
        "float[n, 2, s, t] x, float[p, 4] boxes",
        """size = Constant <value = int32[2] {3, 5}> () count = Shape <end = 1> (boxes)
        zero = Constant <value = int32 {0}> () batches = Expand (zero, count)
        y = CropAndResize (x, boxes, batches, size)""",
    ),
    (
        "float[n, 1, 8] q, float[n, 2, t, 4] k",
        "y = DecoderMaskedMultiHeadAttention <num_heads = 2> (q, k, k)",
    ),
    ("float[s, t] x", "y = DynamicTimeWarping (x)"),
    ("float[n, s] x", "one = Constant <value = int32 {1}> () y = ExpandDims (x, one)"),
    ("float[s, t, 4] x, int64[n, 2] places", "y = GatherND (x, places)"),
    ("float[n, s] x", "pads = Constant <value_ints = [0, 1, 2, 3]> () y = Pad (x, pads)"),
    ("float[n, s] x", "one = Constant <value_int = 1> () limit = Size (x) y = Range (one, limit)"),
    ("float[n, s] x", "y = UnfoldTensor <dim = 1, size = 3, step = 2> (x)"),
    ("float[s] x", "y, places, counts = Unique (x)"),
]

X = "float[s, 2] x"
STUMP = """nodes_treeids = [0, 0, 0], nodes_nodeids = [0, 1, 2], nodes_featureids = [1, 0, 0],
    nodes_modes = ["BRANCH_LEQ", "LEAF", "LEAF"], nodes_values = [0.5, 0.0, 0.0],
    nodes_truenodeids = [1, 0, 0], nodes_falsenodeids = [2, 0, 0]"""
LEAVES = "class_treeids = [0, 0], class_nodeids = [1, 2], class_weights = [0.2, 0.9]"
KERNEL = 'kernel_type = "RBF", kernel_params = [1.0, 0.0, 3.0]'


def ones(count):
    return [1.0] * count


def support_vectors(classes, probabilities=False):
    pairs = ones(classes * (classes - 1) // 2)
    return f"""y, z = SVMClassifier <{KERNEL}, classlabels_ints = {list(range(classes))},
        vectors_per_class = {[1] * classes}, support_vectors = {ones(2 * classes)}, rho = {pairs},
        coefficients = {ones(classes * (classes - 1))}
        {f", prob_a = {pairs}, prob_b = {pairs}" if probabilities else ""}> (x)"""


ML = [
    ("float[n, s, 3] x, int64[t] at", "y = ArrayFeatureExtractor (x, at)"),
    ("int64[s] x, int64[n, t] at", "y = ArrayFeatureExtractor (x, at)"),
    (X, "y = Binarizer (x) z = Imputer <imputed_value_floats = [0.0, 1.0]> (x)"),
    (
        "int64[s, 2] x",
        'y = Scaler <scale = [2.0], offset = [0.0]> (x) z = Normalizer <norm = "L1"> (x)',
    ),
    (
        "int64[n, s] x",
        """y = CategoryMapper <cats_int64s = [1], cats_strings = ["a"]> (x)
        z = CategoryMapper <cats_int64s = [1], cats_strings = ["a"]> (y)""",
    ),
    (
        "int64[s] x",
        """y = LabelEncoder <keys_int64s = [1], values_strings = ["a"]> (x)
        z = LabelEncoder <keys_strings = ["a"], values_tensor = int16[1] {3},
        default_tensor = int16[1] {0}> (y)""",
    ),
    ("int64[s, 2] x", "y = OneHotEncoder <cats_int64s = [1, 2, 4]> (x)"),
    (f"{X}, float[s, 3] w", "y = FeatureVectorizer <inputdimensions = [2, 4]> (x, w)"),
    ("float[3] x", "y = FeatureVectorizer <inputdimensions = [3]> (x)"),
    ("map(int64, float) m", "y = DictVectorizer <int64_vocabulary = [1, 2, 3]> (m)"),
    (
        "map(int64, float) m",
        'y = CastMap <cast_to = "TO_STRING", map_form = "SPARSE", max_map = 4> (m)',
    ),
    (
        X,
        f"""y, z = LinearClassifier <coefficients = {ones(2)}, intercepts = [0.0],
        classlabels_strings = ["a", "b"]> (x)""",
    ),
    (
        "float[2] x",
        f"""y, z = LinearClassifier <coefficients = {ones(6)}, intercepts = {ones(3)},
        classlabels_ints = [1, 2, 3]> (x)""",
    ),
    (
        X,
        f"y = LinearRegressor <coefficients = {ones(6)}, intercepts = {ones(3)}, targets = 3> (x)",
    ),
    (
        X,
        f"""y = SVMRegressor <{KERNEL}, coefficients = [1.0], rho = [0.0],
        n_supports = 1, support_vectors = {ones(2)}> (x)""",
    ),
    *[
        (X, support_vectors(classes, probabilities))
        for classes in (2, 3, 4)
        for probabilities in (False, True)
    ],
    (
        X,
        f"""y, z = SVMClassifier <{KERNEL}, classlabels_ints = [1, 2, 3, 4],
        coefficients = {ones(8)}, rho = [0.0]> (x)""",
    ),
    (
        X,
        f"""y, z = SVMClassifier <{KERNEL}, classlabels_ints = [1, 2], coefficients = {ones(4)},
        rho = [0.0]> (x)""",
    ),
    (
        X,
        f"""y, z = TreeEnsembleClassifier <{STUMP}, {LEAVES}, class_ids = [0, 0],
        classlabels_strings = ["a", "b"]> (x)""",
    ),
    (
        X,
        f"""y, z = TreeEnsembleClassifier <{STUMP}, {LEAVES}, class_ids = [0, 2],
        classlabels_int64s = [1, 2, 3]> (x)""",
    ),
    (
        "double[s, 2] x",
        f"""y = TreeEnsembleRegressor <{STUMP}, {LEAVES.replace("class", "target")},
        target_ids = [0, 1], n_targets = 2> (x)""",
    ),
    (
        "double[s, 2] x",
        """y = TreeEnsemble <n_targets = 2, tree_roots = [0], nodes_featureids = [1],
        nodes_modes = uint8[1] {0},
        nodes_splits = double[1] {0.5}, nodes_truenodeids = [0],
        nodes_trueleafs = [1], nodes_falsenodeids = [1],
        nodes_falseleafs = [1], leaf_targetids = [0, 1], leaf_weights = double[2] {1, 2}> (x)""",
    ),
]

CASES = [("com.microsoft", *case) for case in MICROSOFT] + [("ai.onnx.ml", *case) for case in ML]


def build(domain, inputs, nodes):
    """Operators that the standard lacks are put in `domain`, and every result is made an output."""
    model = onnx.parser.parse_model(f"<ir_version: 10> model ({inputs}) => () {{{nodes}}}")
    for node in model.graph.node:
        if node.op_type not in {
            "Cast",
            "Concat",
            "Constant",
            "Conv",
            "Expand",
            "Shape",
            "Size",
            "Sub",
        }:
            node.domain = domain
        model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in node.output if name)
    # Version 5 deprecates the two older tree operators.
    ml_version = 5 if "TreeEnsemble <" in nodes else 4
    for name, version in {"": 21, "com.microsoft": 1, "ai.onnx.ml": ml_version}.items():
        model.opset_import.add(domain=name, version=version)
    return model


def example(value_type, sizes):
    if value_type.HasField("map_type"):
        return {1: 0.5, 2: 1.5}
    tensor = value_type.tensor_type
    shape = [sizes[dim.dim_param] if dim.dim_param else dim.dim_value for dim in tensor.shape.dim]
    return np.ones(shape, onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type))


def run(model, sizes):
    """The dtype and shape of each output."""
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    session = ort.InferenceSession(model.SerializeToString(), options)
    arrays = session.run(None, {value.name: example(value.type, sizes) for value in model.graph.input})
    return {
        output.name: (
            output.type.removeprefix("tensor(").removesuffix(")"),
            list(array.shape),
        )
        for output, array in zip(session.get_outputs(), arrays, strict=True)
    }


@pytest.mark.parametrize(
    "model",
    [build(*case) for case in CASES],
    ids=lambda model: model.graph.node[-1].op_type,
)
def test_types_are_those_of_a_run(strata, tmp_path, model):
    onnx.save(model, tmp_path / "model.onnx")
    dump = strata("dump", "--format", "json", tmp_path / "model.onnx")
    assert dump.returncode == 0, dump.stderr
    graph = json.loads(dump.stdout)["graph"]
    values = {value["name"]: value for value in graph["values"]}
    of_data = {symbol["name"] for symbol in json.loads(dump.stdout)["symbols"] if symbol["cause"] == "data"}
    for sizes in SIZES:
        for name, (dtype, shape) in run(model, sizes).items():
            assert values[name]["dtype"] == dtype, name
            # A size that depends on data is whatever the run gives.
            known = sizes | {
                dim: size for dim, size in zip(values[name]["shape"], shape, strict=True) if dim in of_data
            }
            assert [eval(str(dim), {}, known) for dim in values[name]["shape"]] == shape, name
        for requirement in graph["requirements"]:
            assert eval(requirement["condition"], {}, sizes), requirement


def test_every_operator_with_a_kernel_has_a_case(strata):
    listed = {
        (row["domain"], row["name"])
        for row in json.loads(strata("ops", "--format", "json").stdout)["operators"]
    }
    kernels = {
        (kernel.domain, kernel.op_name)
        for kernel in ort.capi.onnxruntime_pybind11_state.get_all_opkernel_def()
        if kernel.domain in {"com.microsoft", "ai.onnx.ml"} and kernel.provider == "CPUExecutionProvider"
    }
    covered = {(node.domain, node.op_type) for case in CASES for node in build(*case).graph.node}
    # ZipMap gives no tensor, and so no shape to compare. A search runs only around a real decoder, and
    # SparseAttention only if its past and present share their memory.
    left_out = {"ZipMap", "BeamSearch", "GreedySearch", "Sampling", "WhisperBeamSearch", "SparseAttention"}
    assert {name for _, name in (listed & kernels) - covered} == left_out
