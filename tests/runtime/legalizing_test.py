"""What `simplify --target` puts in place of a layer that the target lacks computes the same in ONNX Runtime.

A case is inputs and nodes as in `small_models`, and then targets. A target has every operator but those that
it names, or it avoids the forms that it gives. Inputs named `odd` hold infinities and NaNs, and those named
`i` hold indices from -3 to 2.
"""

import json

import numpy as np
import onnx
import pytest
from small_models import build, draw_inputs, run

OPSET = 19
X = "float[2, 3, 5] x"
ODD = "float[4, 6] odd, float[4, 6] odd2"
FLAGS = "bool[4, 6] mask, float[4, 6] x"
LINE = "float[2, 4, 9] x"
IMAGE = "float[2, 4, 7, 6] x"
VOLUME = "float[2, 4, 5, 6, 4] x"
RANKS = [{"rank": {"max": 3}}, {"rank": {"min": 5}}]
PADS = [{"pads.max": {"min": 1}}]


def avoids(lacks="", **forms):
    return dict.fromkeys(lacks.split()) | {
        name: each if isinstance(each, list) else [each] for name, each in forms.items()
    }


def unary(operator, *targets):
    return ODD, f"y = {operator} (odd)", *targets


ARITHMETIC = [
    unary("Neg", "Neg", "Neg Mul"),
    unary("Abs", "Abs", "Abs Max"),
    unary("Relu", "Relu", "Relu Where", "Relu Where Max"),
    unary("LeakyRelu <alpha = 1.5>", "LeakyRelu PRelu"),
    unary("HardSigmoid <alpha = 0.3>", "HardSigmoid", "HardSigmoid Clip"),
    unary("HardSwish", "HardSwish HardSigmoid"),
    unary("Reciprocal", "Reciprocal", "Reciprocal Div"),
    unary("IsNaN", "IsNaN", "IsNaN Equal LessOrEqual"),
    ("float[500] x", "a = Mul (x, #3) y = Erf (a)", "Erf"),
    unary("Ceil", "Ceil"),
    unary("Floor", "Floor"),
    *(
        (X, f"y = {name} (x)", name)
        for name in "LeakyRelu Sqrt Sign Elu Selu Sigmoid Softplus Softsign Tan".split()
    ),
    (ODD, "y = Sub (odd, odd2)", "Sub"),
    (ODD, "y = Add (odd, odd2)", "Add"),
    (ODD, "y = Div (odd, odd2)", "Div"),
    (ODD, "y = Max (odd, odd2)", "Max", "Max Min"),
    (ODD, "y = Min (odd, #0.5) y2 = Min (#0.25, odd)", "Min", "Min Clip Max"),
    (f"{X}, float[5] a, float[3, 1] c", "y = Max (x, a, c)", "Max"),
    (f"{X}, float[5] w", "y = Mul (w, x)", avoids(Mul={"A.constant": True})),
    (f"{X}, float[5] w, float[5] a", "y = PRelu (x, w) y2 = PRelu (x, a)", "PRelu"),
    (X, "y = Pow (x, #3) y2 = Pow (x, #-1.5) y3 = Pow (#10, x)", "Pow"),
    (X, "y = Clip (x, #0.1)", avoids(Clip={"max.given": False})),
    ("int64[40] i", "y = Mod (i, #[2]) y2 = Mod (i, #[-2]) y3 = Mod <fmod = 1> (i, #[2])", "Mod"),
    (X, "y, y2, y3 = DynamicQuantizeLinear (x)", "DynamicQuantizeLinear"),
]

NO_BOOLEANS = avoids("Where And Or Xor Not", Cast={"dtype": "bool"})
LOGIC = [
    (
        "int64[40] i",
        "m = Cast <to = 9> (i) y = Cast <to = 6> (m)",
        avoids("Where", Cast=[{"dtype": "bool"}, {"dtype": "float"}]),
    ),
    (
        "int64[5, 8] i, float[8] w",
        """m = Cast <to = 9> (i) t = Transpose (m) u = Unsqueeze (t, #[1]) c = LessOrEqual (i, #[1]) e = Equal (i, #[-2])
        n = Not (e) a = And (c, n) o = Or (m, c) d = Xor (a, m) y = Where (a, w, #-3.4e38) y2 = Cast <to = 1> (u)
        y3 = Cast <to = 7> (o) y4 = Cast <to = 1> (d)""",
        NO_BOOLEANS,
    ),
    (ODD, "y = Less (odd, odd2)", "Less"),
    (ODD, "y = GreaterOrEqual (odd, odd2)", "GreaterOrEqual Or"),
    (ODD, "y = Equal (odd, odd2)", "Equal"),
    ("int64[40] i", "y = Less (i, #[1]) y2 = Greater (i, #[1])", "Less Greater"),
    ("int64[40] i", "y = Equal (i, #[1])", "Equal LessOrEqual"),
    (FLAGS, "y = Not (mask)", "Not", "Not Xor"),
    (FLAGS, "c = Less (x, #0) y = And (mask, c) y2 = Or (mask, c) y3 = Xor (mask, c)", "And Or Xor"),
    (FLAGS, "y = Cast <to = 1> (mask) r = Relu (x) y2 = Cast <to = 9> (r)", "Cast"),
    (f"{ODD}, bool[6] mask", "y = Where (mask, odd, odd2) y2 = Where (mask, #-inf, odd)", "Where"),
    (f"{ODD}, float[4, 1] w", "c = Less (w, #0) y = Where (c, odd, odd2)", "Where"),
    (f"{FLAGS}, float[6] w", "y = Where (mask, w, #-3.4e38) y2 = Where (mask, #-inf, w)", "Where Gather"),
    ("bool[40] mask, int64[40] i", "y = Where (mask, i, #[7])", "Where Gather"),
]

REDUCTIONS = [
    *(
        (X, f"y = Reduce{name} <keepdims = 0> (x, #[0, -1])", f"Reduce{name}")
        for name in "L1 L2 SumSquare LogSumExp Sum Mean Min Max Prod".split()
    ),
    (X, "a = Abs (x) y = ReduceLogSum (a)", "ReduceLogSum"),
    (X, "y = ReduceMean (x, #[1])", "ReduceMean ReduceSum", "ReduceMean ReduceSum GlobalAveragePool"),
    (X, "y = ReduceMax (x, #[1, 2])", "ReduceMax ReduceMin", "ReduceMax ReduceMin GlobalMaxPool"),
    (
        X,
        "y = ReduceProd <keepdims = 0> (x, #[0, 2])",
        avoids("Mul", ReduceProd={"keep_dims": False}),
        avoids("Mul", ReduceProd={"along.min": 0}),
    ),
    (X, "y = ArgMin <axis = 1> (x)", "ArgMin", avoids("ArgMax", ArgMin={"keep_dims": True})),
    *(
        (
            f"{ODD}, int32[3, 7] i",
            f"""a = Constant <value = int64 {{1}}> () f = Cast <to = 1> (i)
            y = CumSum <{form}> (odd, a) y2 = CumSum <{form}> (f, a) y3 = CumSum <{form}> (i, a)""",
            "CumSum",
        )
        for form in ["reverse = 0", "reverse = 1", "exclusive = 1", "exclusive = 1, reverse = 1"]
    ),
    (X, "y = Softmax <axis = 1> (x) y2 = LogSoftmax (x)", "Softmax LogSoftmax"),
    (f"{IMAGE}, float[4] w, float[4] w2", "y = InstanceNormalization (x, w, w2)", "InstanceNormalization"),
    (f"{X}, float[5] w", "y = LayerNormalization (x, w)", "LayerNormalization Pow ReduceMean Sub"),
    ("float[9, 2] x", "r = Relu (x) y = LpNormalization (r)", "LpNormalization"),
    (IMAGE, "y = GlobalAveragePool (x)", "GlobalAveragePool", "GlobalAveragePool ReduceMean"),
    (IMAGE, "y = GlobalMaxPool (x) y2 = GlobalLpPool (x)", "GlobalMaxPool GlobalLpPool"),
]

CEILED = "kernel_shape = [3, 3], strides = [2, 2], pads = [1, 1, 1, 1], ceil_mode = 1"
WINDOWS = [
    (
        f"{IMAGE}, float[6, 2, 2, 3] w, float[6] w2",
        'y = Conv <auto_pad = "SAME_LOWER", strides = [2, 2], group = 2> (x, w, w2)',
        avoids(Conv={"auto_pad": "same_lower"}),
        avoids(Conv={"symmetric_pads": False}),
        avoids("Pad", Conv=PADS),
        avoids(Conv={"B.given": True}),
        avoids(Conv={"groups": 2}),
    ),
    (f"{LINE}, float[6, 4, 3] w", "y = Conv <pads = [2, 1], dilations = [2]> (x, w)", avoids(Conv=RANKS)),
    (
        f"{VOLUME}, float[6, 2, 2, 3, 2] w, float[6] w2",
        "y = Conv <pads = [1, 0, 1, 2, 1, 0], strides = [2, 1, 2], dilations = [2, 1, 1], group = 2> (x, w, w2)",
        avoids(Conv=RANKS),
    ),
    (
        f"{LINE}, float[4, 3, 3] w",
        "y = ConvTranspose <strides = [2], pads = [1, 0], output_padding = [1]> (x, w)",
        avoids("Conv", ConvTranspose=RANKS),
    ),
    (
        f"{IMAGE}, float[4, 3, 3, 2] w, float[6] w2",
        """y = ConvTranspose <strides = [2, 3], pads = [3, 0, 0, 1], output_padding = [1, 0], dilations = [1, 2],
        group = 2> (x, w, w2)""",
        "ConvTranspose",
        avoids("Conv", ConvTranspose=PADS),
        avoids("Conv", ConvTranspose={"groups": 2}),
    ),
    (f"{VOLUME}, float[4, 3, 2, 2, 2] w", "y = ConvTranspose <strides = [2, 2, 2]> (x, w)", "ConvTranspose"),
    (LINE, "y = MaxPool <kernel_shape = [3], pads = [1, 0]> (x)", avoids(MaxPool=RANKS)),
    (IMAGE, f"y = MaxPool <{CEILED}> (x)", avoids(MaxPool=PADS)),
    (
        "float[b, 4, h, 6] x",
        "p = Pad (x, #[0, 0, 1, 1, 0, 0, 0, 1]) y = MaxPool <kernel_shape = [2, 2]> (p)",
        avoids(MaxPool={"X.made_by": "Pad"}),
    ),
    (IMAGE, f"y = AveragePool <{CEILED}> (x)", "AveragePool"),
    (
        IMAGE,
        f"y = AveragePool <{CEILED}, count_include_pad = 1> (x)",
        "AveragePool",
        avoids("Conv Concat", AveragePool=[{"count_padding": True}, {"X.made_by": "Pad"}]),
    ),
    (
        IMAGE,
        "y = MaxPool <kernel_shape = [2, 2], dilations = [2, 2], pads = [1, 1, 1, 1]> (x)",
        avoids(MaxPool=PADS),
    ),
    *(
        (IMAGE, f"y = AveragePool <{CEILED}, count_include_pad = {counts}> (x)", avoids(AveragePool=PADS))
        for counts in (0, 1)
    ),
    *(
        (
            VOLUME,
            f"y = {name} <kernel_shape = [3, 2, 2], pads = [1, 0, 1, 1, 1, 0]> (x)",
            avoids(**{name: RANKS}),
        )
        for name in ("MaxPool", "AveragePool")
    ),
]

PRODUCTS = [
    (f"{X}, float[5] w", "y = MatMul (x, w)", avoids(MatMul={"B.rank": 1})),
    (f"{X}, float[5, 4] w", "y = MatMul (x, w)", avoids(MatMul={"A.rank": 3}), "MatMul", "MatMul Gemm"),
    (f"{X}, float[4, 3] w", "y = MatMul (w, x)", avoids(MatMul={"A.constant": True})),
    (f"{X}, float[4, 1, 5, 2] a", "y = MatMul (x, a)", avoids(MatMul={"rank": 4})),
    *(
        (f"{X}, float[2, 5, 4] a, float[4, 1] c", f'y = Einsum <equation = "{equation}"> ({names})', "Einsum")
        for equation, names in [
            ("bij,bjk->bki", "x, a"),
            ("...ij,...jk", "x, a"),
            ("bij->jb", "x"),
            ("bij,kl->ilk", "x, c"),
            ("bij,bjk,ki->b", "x, a, c"),
            ("bij,bij->", "x, x"),
        ]
    ),
    (
        "uint8[3, 600] x, uint8[600, 4] w, uint8 z, uint8[4] w2",
        "y = MatMulInteger (x, w, z, w2)",
        "MatMulInteger",
    ),
    (
        "uint8[1, 40, 4, 4] x, uint8[2, 40, 3, 3] w, uint8 z",
        "y = ConvInteger <pads = [1, 1, 1, 1]> (x, w, z)",
        "ConvInteger",
    ),
    ("float[2, 8, 3, 1] x", "y = DFT <onesided = 1> (x)", "DFT"),
    (
        "float[2, 3, 6, 2] x",
        "n = Constant <value = int64 {8}> () y = DFT <inverse = 1, axis = 2> (x, n)",
        "DFT",
    ),
    *(
        (
            f"float[2, 40, 1] x, float[8] {name}",
            f"n = Constant <value = int64 {{3}}> () y = STFT (x, n, {name})",
            "STFT",
        )
        for name in ("w", "a")
    ),
]

MOVES = [
    (X, "y = Pad (x, #[1, 2, -1, 0, -1, 2])", avoids("Concat", Pad={"pads.min": {"max": -1}})),
    (
        X,
        "y = Gather <axis = 2> (x, #[-1, 3, 2, 0, 1, 1])",
        "Gather",
        avoids(Gather={"indices.min": {"max": -1}}),
    ),
    (
        f"{X}, int64[2, 2] i",
        "y = Gather <axis = -2> (x, i)",
        avoids(Gather={"indices.rank": 2}),
        avoids(Gather={"along.min": {"min": 1}}),
    ),
    (f"{X}, int64[2, 4, 1] i", "y = GatherND <batch_dims = 1> (x, i)", "GatherND"),
    (
        "float[3, 4, 2] x, int64[5, 2] i",
        "y = GatherND (x, i) y2 = GatherND (x, #[[0, -1], [2, 1]])",
        "GatherND",
    ),
    (f"{X}, int64[2, 4, 3] i", "y = GatherElements <axis = 1> (x, i)", "GatherElements"),
    (X, "y = GatherElements <axis = -1> (x, #[[[-1, 0], [2, 2]]])", "GatherElements"),
    (f"{X}, float[2, 5] a", "y = ScatterND (x, #[[1, -1], [0, 1]], a)", "ScatterND"),
    (
        f"{X}, float[1, 2, 2] a",
        "y = ScatterElements <axis = 2> (x, #[[[-1, 0], [2, 1]]], a)",
        "ScatterElements",
    ),
    (X, "y = ReverseSequence <batch_axis = 0, time_axis = 1> (x, #[3, 2])", "ReverseSequence"),
    (X, "y = ReverseSequence (x, #[1, 2, 2])", "ReverseSequence"),
    ("int64[2, 3] i, float[2] w", "y = OneHot <axis = 1> (i, #[4], w)", "OneHot"),
    (
        X,
        "y = Slice (x, #[-2, 9], #[99, -99], #[1, -1], #[1, -2])",
        avoids("Gather", Slice={"starts.min": {"max": -1}}),
        avoids("Gather", Slice={"axes.length": 2}),
        avoids("Gather", Slice={"steps.min": {"max": -1}}),
        "Slice",
    ),
    (X, "y, y2 = Split <axis = 2, num_outputs = 2> (x)", "Split", "Split Slice"),
    (f"{X}, float[2, 1, 5] a", "y = Concat <axis = 1> (x, a, x)", "Concat"),
    *(
        (
            X,
            f'y = Pad <mode = "{mode}"> (x, #[1, 2, -1, 0, 1, 2], #1.5)',
            "Pad",
            "Pad Gather",
            avoids("Concat", Pad=RANKS),
        )
        for mode in ("constant", "reflect", "edge")
    ),
    (
        "float[3, 1] odd",
        "y = Expand (odd, #[2, 1, 4])",
        "Expand",
        "Expand Mul",
        avoids(Expand={"input.rank": 2}),
    ),
    (X, "y = Tile (x, #[2, 1, 3])", "Tile", "Tile Expand", "Tile Expand Concat Pad"),
    (ODD, "y = Trilu (odd)", "Trilu Where"),
    *(
        ("float[2, 8, 3, 2] x", f'y = DepthToSpace <blocksize = 2, mode = "{mode}"> (x)', target)
        for mode in ("DCR", "CRD")
        for target in (
            avoids("DepthToSpace", Transpose={"rank": {"min": 5}}),
            avoids(DepthToSpace={"order": mode.lower()}, Transpose={"rank": {"min": 5}}),
        )
    ),
    (
        "float[2, 3, 4, 6] x",
        "y = SpaceToDepth <blocksize = 2> (x)",
        avoids("SpaceToDepth", Transpose={"rank": {"min": 5}}),
    ),
]

SCALES = "s = Constant <value = float[4] {1, 1, %s}> ()"
RESIZING = [
    *(
        (
            f"{IMAGE}, float[2, 3, 5, 2] a",
            f'y = GridSample <align_corners = {aligns}, padding_mode = "{mode}"> (x, a)',
            "GridSample",
        )
        for aligns in (0, 1)
        for mode in ("zeros", "border")
    ),
    *(
        (
            IMAGE,
            f'{SCALES % "1.7, 0.6"} y = Resize <{form}> (x, "", s) y2 = Resize <{form}> (x, "", "", #[2, 4, 3, 9])',
            "Resize",
        )
        for mode in ("nearest", "linear", "cubic")
        for coordinates in ("half_pixel", "asymmetric", "align_corners", "pytorch_half_pixel")
        for form in [f'mode = "{mode}", coordinate_transformation_mode = "{coordinates}"']
    ),
    (IMAGE, 'y = Resize <mode = "cubic", exclude_outside = 1> (x, "", "", #[2, 4, 9, 9])', "Resize"),
    (IMAGE, 'y = Resize <mode = "linear"> (x, "", "", #[2, 4, 9, 4])', "Resize Gather Slice"),
    (
        IMAGE,
        f'{SCALES % "2, 3"} y = Resize (x, "", s)',
        avoids("Gather Slice MatMul", Resize={"scales.given": True}),
        avoids("Gather Slice MatMul", Resize={"coordinates": "half_pixel"}),
    ),
    (
        IMAGE,
        f'{SCALES % "1.5, 1.5"} y = Resize <mode = "linear"> (x, "", s)',
        avoids(Resize={"scales.given": True}),
    ),
    (
        LINE,
        'y = Resize <mode = "linear"> (x, "", "", #[2, 4, 14])',
        avoids("Gather Slice MatMul", Resize=RANKS),
    ),
]


def recurrent(name, ways, form="", more="", operands=""):
    rows = {"RNN": 3, "GRU": 9, "LSTM": 12}[name]
    return (
        f"float[4, 2, 5] x, float[{ways}, {rows}, 5] w, float[{ways}, {rows}, 3] w2, float[{ways}, {2 * rows}] w3{more}",
        f"""n = Constant <value = int32[2] {{4, 2}}> ()
        y, y2{", y3" * (name == "LSTM")} = {name} <hidden_size = 3{form}> (x, w, w2, w3{operands})""",
    )


BOTH = ', direction = "bidirectional"'
STATES = ", float[2, 2, 3] a, float[2, 2, 3] c, float[2, 9] w4"
BRANCHES = "<then_branch = t () => (float[4, 6] p) { p = %s }, else_branch = e () => (float[4, 6] q) { q = Log (odd) }>"
REPEATING = [
    (
        f"{ODD}, bool c",
        f"d = Not (c) y = If (c) {BRANCHES % 'Neg (odd2)'} y2 = If (d) {BRANCHES % 'Abs (odd2)'}",
        "If",
    ),
    (*recurrent("RNN", 1, ', activations = ["Relu"]'), "RNN"),
    (*recurrent("GRU", 2, BOTH), "GRU"),
    (*recurrent("GRU", 1, ", linear_before_reset = 1", "", ", n"), "GRU"),
    (*recurrent("LSTM", 2, BOTH, STATES, ", n, a, c, w4"), "LSTM"),
    (
        *recurrent("LSTM", 2, BOTH),
        avoids("Tanh", LSTM={"direction": "bidirectional"}),
        avoids("Tanh", LSTM={"direction": ["bidirectional", "reverse"]}),
        avoids("Tanh", LSTM={"initial_h.given": False}),
    ),
    (
        X,
        """n = Constant <value = int64 {9}> () go = Constant <value = bool {1}> () last = Constant <value = int64 {2}> ()
        y, y2 = Loop (n, go, x) <body = b (int64 k, bool c, float[2, 3, 5] a) => (bool d, float[2, 3, 5] e, float[2, 3, 5] f)
        { d = Less (k, last) e = Mul (a, x) f = Neg (e) }>""",
        "Loop",
    ),
    (
        f"{X}, float[2, 5] a",
        """y, y2 = Scan (a, x) <num_scan_inputs = 1, scan_input_axes = [1], scan_input_directions = [1],
        scan_output_axes = [-1], scan_output_directions = [1],
        body = b (float[2, 5] p, float[2, 5] q) => (float[2, 5] e, float[2, 5] f) { e = Sub (q, p) f = Abs (e) }>""",
        "Scan",
    ),
    (
        "float x, float a",
        """n = Constant <value = int64 {9}> () go = Constant <value = bool {1}> ()
        y, y2 = Loop (n, go, x, a) <body = b (int64 k, bool c, float p, float q) => (bool d, float e, float q)
        { e = Add (p, q) d = Less (e, #1) }>""",
        avoids(Loop={"passes_on": True}),
    ),
]

# No rule would be exact.
NEAR_MISSES = [
    (ODD, "c = Less (odd, odd2) y = Cast <to = 1> (c)", NO_BOOLEANS),
    ("int64[4] a, int64[4] c", "e = Equal (a, c) y = Cast <to = 1> (e)", NO_BOOLEANS),
    (f"{ODD}, bool c, int64[4] i", f"y = If (c) {BRANCHES % 'Gather (odd, i)'}", "If"),
    (f"{ODD}, bool[6] mask", "y = Where (mask, odd, #0)", "Where Gather"),
    (ODD, "y = Less (odd, odd2)", "Less Greater"),
    (X, "d = Div (x, #3) y = Floor (d)", "Div"),
    (X, "y = Pow (x, #0.3)", "Pow"),
    (X, "y = Mod <fmod = 1> (x, #0.3)", "Mod"),
    ("float[3, 3] x", 'y = Einsum <equation = "ii->i"> (x)', "Einsum"),
    (f"{X}, float[2, 5] a", 'y = ScatterND <reduction = "add"> (x, #[[1, 1], [1, 1]], a)', "ScatterND"),
    (IMAGE, f"y, y2 = MaxPool <{CEILED}> (x)", avoids(MaxPool=PADS)),
    (IMAGE, 'y = Resize <mode = "linear", antialias = 1> (x, "", "", #[2, 4, 3, 3])', "Resize"),
    ("float[s, 2, 5] x, float[1, 3, 5] w, float[1, 3, 3] w2", "y = RNN <hidden_size = 3> (x, w, w2)", "RNN"),
    (
        "float x",
        """n = Constant <value = int64 {9}> () go = Constant <value = bool {1}> ()
        y = Loop (n, go, x) <body = b (int64 k, bool c, float a) => (bool d, float e) { e = Add (a, x) d = Less (e, #1) }>""",
        "Loop",
    ),
    (
        "float x",
        """n = Constant <value = int64 {1000000000}> () go = Constant <value = bool {1}> ()
        y = Loop (n, go, x) <body = b (int64 k, bool c, float a) => (bool d, float e) { e = Add (a, x) d = Identity (c) }>""",
        "Loop",
    ),
]


def for_each_target(*families):
    return pytest.mark.parametrize(
        ("inputs", "body", "target"),
        [
            pytest.param(inputs, body, each, id="-".join(each))
            for family in families
            for inputs, body, *targets in family
            for target in targets
            for each in [avoids(target) if isinstance(target, str) else target]
        ],
    )


def simplified(strata, folder, model, target):
    operators = {schema.name: {} for schema in onnx.defs.get_all_schemas() if not schema.domain}
    for name, forms in target.items():
        if forms:
            operators[name] = {"avoid": forms}
        else:
            del operators[name]
    description = {
        "format_version": 2,
        "name": "small",
        "opset": {"min": OPSET, "max": OPSET},
        "operators": operators,
    }
    (folder / "target.json").write_text(json.dumps(description))
    onnx.save(model, folder / "in.onnx")
    return strata(
        "simplify", folder / "in.onnx", "--target", folder / "target.json", "-o", folder / "out.onnx"
    )


def feed_for(model):
    feed, random = draw_inputs(model), np.random.default_rng(1)
    for name, data in feed.items():
        if name.startswith("odd"):
            odd = random.choice([np.inf, -np.inf, np.nan, 0, 1], data.shape)
            feed[name] = np.where(random.random(data.shape) < 0.5, odd, data).astype(data.dtype)
        elif name == "i":
            feed[name] = random.integers(-3, 3, data.shape, data.dtype)
        elif name == "mask":
            feed[name] = random.random(data.shape) < 0.5
    return feed


@for_each_target(ARITHMETIC, LOGIC, REDUCTIONS, WINDOWS, PRODUCTS, MOVES, RESIZING, REPEATING)
def test_the_replacement_computes_the_same(strata, tmp_path, inputs, body, target):
    model = build(inputs, body, OPSET)
    result = simplified(strata, tmp_path, model, target)
    assert result.returncode == 0, result.stderr
    assert strata("support", tmp_path / "in.onnx", "--target", tmp_path / "target.json").returncode == 1
    written = {node.op_type for node in onnx.load(tmp_path / "out.onnx").graph.node}
    assert not written & {name for name, forms in target.items() if not forms}

    feed = feed_for(model)
    for wanted, got in zip(run(tmp_path / "in.onnx", feed), run(tmp_path / "out.onnx", feed), strict=True):
        if wanted.dtype.kind == "f":
            np.testing.assert_allclose(got, wanted, rtol=1e-5, atol=1e-5, strict=True)
        else:
            np.testing.assert_array_equal(got, wanted, strict=True)


@for_each_target(NEAR_MISSES)
def test_a_near_miss_is_refused(strata, tmp_path, inputs, body, target):
    result = simplified(strata, tmp_path, build(inputs, body, OPSET), target)
    assert result.returncode == 1
    assert "small cannot run this model" in result.stderr
    assert not (tmp_path / "out.onnx").exists()
