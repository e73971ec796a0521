"""Random nodes that work on images and other signals."""

from typing import Any

import numpy as np
from drawing import ANY, Draw, Node, Operand, forms


def image(draw: Draw, channels: int, spatial: int | None = None) -> list[int]:
    rank = spatial or draw.pick([1, 2, 2, 2, 3])
    return [draw.pick([1, 1, 2]), channels, *(draw.between(6, 9) for _ in range(rank))]


def window(draw: Draw, rank: int) -> dict[str, Any]:
    def each_axis(usual: list[int]) -> list[int]:
        return [draw.pick(usual)] * rank if draw.chance(0.7) else [draw.pick(usual) for _ in range(rank)]

    kernel = each_axis([1, 2, 3, 3])
    even = [size // 2 for size in kernel] * 2
    uneven = [draw.between(0, size - 1) for size in kernel * 2]
    automatic = {"auto_pad": draw.word("SAME_UPPER SAME_UPPER SAME_LOWER VALID")}
    paddings: list[dict[str, Any]] = [
        {},
        {"pads": even},
        {"pads": even, "auto_pad": "NOTSET"},
        {"pads": uneven},
        automatic,
    ]
    given = draw.some(strides=[each_axis([1, 2, 2, 3])], dilations=[each_axis([1, 1, 1, 2])])
    return {"kernel_shape": kernel} | given | draw.pick(paddings)


@forms("Conv ConvTranspose", variety=6)
def convolution(draw: Draw) -> Node:
    groups, channels, filters = draw.pick([1, 1, 2, 4]), draw.pick([1, 2, 3]), draw.pick([1, 2, 4])
    shape = image(draw, groups * channels)
    given: dict[str, Any] = window(draw, len(shape) - 2) | (
        {"group": groups} if groups > 1 or draw.chance(0.7) else {}
    )
    kernel = given["kernel_shape"] if draw.chance(0.8) else given.pop("kernel_shape")
    front = [groups * filters, channels] if draw.operator == "Conv" else [groups * channels, filters]
    if draw.operator == "ConvTranspose" and "strides" in given and draw.chance(0.3):
        given["output_padding"] = [stride - 1 for stride in given["strides"]]
    bias = draw.weights([groups * filters], constant=0.95) if draw.chance(0.6) else None
    return Node([draw.data(shape), draw.weights(front + kernel), bias], given)


@forms("MaxPool AveragePool LpPool", variety=8)
def pooling(draw: Draw) -> Node:
    shape = image(draw, 3)
    given = window(draw, len(shape) - 2) | draw.some(ceil_mode=[0, 0, 1])
    given |= draw.some(count_include_pad=[0, 1]) if draw.operator == "AveragePool" else {}
    has_indices = draw.operator == "MaxPool" and draw.chance(0.1)
    node = Node([draw.distinct(shape) if has_indices else draw.data(shape)], given, 1 + has_indices)
    if not has_indices and max(given["kernel_shape"]) > 1 and draw.chance(0.2):
        pads = draw.indices([0, 0, *(size // 2 for size in given["kernel_shape"])] * 2, 1)
        node.attributes = {name: given[name] for name in ("kernel_shape", "strides") if name in given}
        # Among negative numbers, every zero that is padded shows in a maximum.
        node.neighbour = "Pad", Node([draw.data(shape, None, -3, -0.5), pads])
    return node


@forms("GlobalAveragePool GlobalMaxPool")
def global_pooling(draw: Draw) -> Node:
    return Node([draw.data(image(draw, 3))])


@forms("Resize", "float32 float16 uint8", 10)
def resize(draw: Draw) -> Node:
    shape = image(draw, 2, draw.pick([1, 2, 2, 2, 2, 3]))
    mode = draw.word("nearest nearest linear linear cubic")
    coordinates = "half_pixel half_pixel pytorch_half_pixel align_corners asymmetric asymmetric"
    given: dict[str, Any] = {"mode": mode, "coordinate_transformation_mode": draw.word(coordinates)}
    if draw.chance(0.45):  # As PyTorch writes it.
        given |= {"nearest_mode": "floor"}
        given |= {"coordinate_transformation_mode": "asymmetric"} if mode == "nearest" else {}
    elif mode == "nearest":
        given |= draw.some(nearest_mode=["floor", "floor", "round_prefer_floor", "round_prefer_ceil", "ceil"])
    elif draw.chance(0.15):
        given["antialias"] = 1
    factor = draw.pick([2, 2, 2, 3, 0.5, 1.7, 1.5])
    if draw.chance(0.06):
        given["coordinate_transformation_mode"] = "half_pixel_symmetric"
    elif draw.chance(0.06):
        given["coordinate_transformation_mode"] = "tf_crop_and_resize"
        region = np.array([0, 0, *[0.25] * (len(shape) - 2), 1, 1, *[0.75] * (len(shape) - 2)], np.float32)
        return Node([draw.data(shape), Operand(region, True), None, draw.indices(shape)], given)
    if draw.chance(0.5):
        sizes = draw.indices(shape[:2] + [int(size * factor) for size in shape[2:]], 0.75)
        return Node([draw.data(shape), None, None, sizes], given)
    scales = np.array([1, 1] + [factor] * (len(shape) - 2), np.float32)
    return Node([draw.data(shape), None, Operand(scales, draw.chance(0.95))], given)


@forms("DepthToSpace SpaceToDepth", ANY, 2)
def blocks(draw: Draw) -> Node:
    block = draw.pick([2, 3])
    mode = draw.some(mode=["DCR", "CRD", "CRD"]) if draw.operator == "DepthToSpace" else {}
    return Node(
        [draw.data([draw.pick([1, 2]), draw.pick([1, 2]) * block**2, 6, 6])], {"blocksize": block} | mode
    )


@forms("GridSample", variety=2)
def grid_sample(draw: Draw) -> Node:
    shape = image(draw, 2, draw.pick([2, 2, 2, 3]))
    grid = draw.weights([shape[0], *[3] * (len(shape) - 2), len(shape) - 2], -1.2, 1.2, 0.2)
    given = draw.some(
        mode=["linear", "linear", "cubic"], padding_mode=["zeros", "zeros", "border"], align_corners=[0, 1]
    )
    return Node([draw.data(shape), grid], given)


def boxes(draw: Draw, count: int) -> Operand:
    corners = draw.numbers([count, 2], None, 0, 4)
    return Operand(np.concatenate([corners, corners + draw.numbers([count, 2], None, 1, 3)], 1), False)


@forms("RoiAlign", "float32")
def roi_align(draw: Draw) -> Node:
    given = draw.some(
        coordinate_transformation_mode=["half_pixel", "output_half_pixel"], sampling_ratio=[0, 2]
    )
    operands = [draw.data([1, 2, 8, 8]), boxes(draw, 3), draw.indices([0, 0, 0], 0.3)]
    return Node(operands, given | {"output_height": 2, "output_width": 2})


@forms("NonMaxSuppression", "float32", 3)
def suppression(draw: Draw) -> Node:
    corners = boxes(draw, 8)
    corners.array = corners.array[None]
    thresholds = [Operand(np.array([each], np.float32), draw.chance(0.9)) for each in (0.3, 1.5)]
    most = draw.indices([draw.pick([3, 2**63 - 1])])
    scores = draw.distinct([1, draw.pick([1, 1, 2]), 8])
    scores.array += 1
    return Node([corners, scores, most, *thresholds[: draw.pick([1, 2])]])
