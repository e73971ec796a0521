// A function for each kind of layer. targets/engines/litert-*.json says which forms come here, and the
// legalizer has made them so: none of these functions checks or refuses anything.

#include "operators.hpp"

#include <algorithm>
#include <bit>

#include "strata/layers/layers.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/tensors.hpp"

namespace strata::litert {
namespace {

/// The layer that is being written.
struct Site {
  Builder& out;
  const Layer& layer;

  /// Codes that are only moved are on the grid of the result.
  [[nodiscard]] Grid grid(std::size_t slot) const {
    if (const auto own = quantization_of(layer, slot)) return Grid::of(own);
    return layer.input(slot)->dtype() == layer.output()->dtype() ? Grid::of(quantization_of(*layer.output()))
                                                                 : Grid{};
  }
  [[nodiscard]] Id input(std::size_t slot, const Ints& order = {}) const {
    return out.read(*layer.input(slot), grid(slot), order);
  }
  /// The inputs that are no scales or zero points.
  [[nodiscard]] std::size_t operands() const {
    return layer.descriptor().traits().quantized_operands.value_or(layer.inputs().size());
  }
  [[nodiscard]] bool has(std::size_t slot) const { return slot < operands() && layer.input(slot); }
  [[nodiscard]] Ids inputs() const {
    Ids all;
    while (all.size() < operands()) all.push_back(input(all.size()));
    return all;
  }
  [[nodiscard]] const Shape& from() const { return layer.input(0)->shape(); }
  [[nodiscard]] const Shape& to() const { return layer.output()->shape(); }
  [[nodiscard]] std::int32_t axis() const { return narrow(normalized_axes(layer).value().front()); }
  [[nodiscard]] Id axes() const {
    const Ints all = normalized_axes(layer).value();
    return out.integers({all.begin(), all.end()});
  }
  [[nodiscard]] Id scalar(const Dim& number) const { return out.integers({number}, Shape::scalar()); }
  /// A tensor for a step on the way to the result.
  [[nodiscard]] Id temporary(DataType dtype, const Grid& grid = {}) const {
    return out.add_tensor(text("{}:step", layer.output()->name()), {dtype, to()}, grid);
  }

  /// Adds the operator that gives the layer's outputs.
  void emit(Op op, Ids operands, Options options = {}) const {
    Ids results;
    for (const Value* output : layer.outputs()) {
      if (output) results.push_back(out.define(*output));
    }
    out.add_operator(op, std::move(operands), std::move(results), std::move(options));
  }
};

schema::Padding padding_of(const Layer& layer) {
  return equivalent_auto_pad(layer) == AutoPad::valid ? schema::Padding::VALID : schema::Padding::SAME;
}

schema::ActivationFunctionType activation_of(const FusedActivation& fused) {
  using enum schema::ActivationFunctionType;
  if (fused.activation == Activation::clip) return fused.activation_beta == 6 ? RELU6 : RELU_N1_TO_1;
  return fused.activation == Activation::relu ? RELU : NONE;
}

/// The bias of a product, or zeros. That of a quantized one is in units of its sums.
Id bias_of(const Site& at) {
  Grid grid = at.grid(1);
  const Floats data_scale = at.grid(0).scales;
  for (float& scale : grid.scales) scale *= data_scale.front();
  std::ranges::fill(grid.zero_points, 0);
  grid.axis = 0;
  if (at.has(2)) return at.out.read(*at.layer.input(2), grid);
  const Tensor zero = grid.scales.empty() ? Tensor::scalar(0.0F) : Tensor::scalar(std::int32_t{0});
  return at.out.add_constant(broadcast(zero, {narrow(at.to().dims().back())}), grid);
}

void convolution(const Site& at, const Convolution& layer) {
  const ExplicitWindow window = explicit_window(at.layer).value();
  const auto common = [&]<class Table>(Table options) {
    options.padding = padding_of(at.layer);
    options.stride_h = narrow(window.strides[0]);
    options.stride_w = narrow(window.strides[1]);
    options.dilation_h_factor = narrow(window.dilations[0]);
    options.dilation_w_factor = narrow(window.dilations[1]);
    options.fused_activation_function = activation_of(layer.fused);
    return options;
  };
  const bool is_last = layer.weight_layout == Layout::channels_last;
  if (layer.groups > 1 && at.from()[3] == layer.groups) {
    return at.emit(Op::DEPTHWISE_CONV_2D,
                   {at.input(0), at.input(1, is_last ? Ints{3, 1, 2, 0} : Ints{1, 2, 3, 0}), bias_of(at)},
                   common(schema::DepthwiseConv2DOptionsT{.depth_multiplier =
                                                              narrow(floor_div(at.to()[3], layer.groups))}));
  }
  at.emit(Op::CONV_2D, {at.input(0), at.input(1, is_last ? Ints{} : Ints{0, 2, 3, 1}), bias_of(at)},
          common(schema::Conv2DOptionsT{}));
}

void transposed_convolution(const Site& at, const TransposedConvolution& layer) {
  Ids operands{at.out.integers(at.to().to_dims()), at.input(1, {1, 2, 3, 0}), at.input(0)};
  if (at.has(2)) operands.push_back(bias_of(at));
  at.emit(Op::TRANSPOSE_CONV, operands,
          schema::TransposeConvOptionsT{.padding = padding_of(at.layer),
                                        .stride_w = narrow(layer.window.stride(1)),
                                        .stride_h = narrow(layer.window.stride(0))});
}

template <class Product>
void product(const Site& at, const Product& layer) {
  const Value& b = *at.layer.input(1);
  const bool is_bare = !at.has(2) && layer.fused.activation == Activation::none;
  const bool is_stored = b.role() == Role::constant || (b.producer() && widens_weights(*b.producer()));
  if (is_bare && (!is_stored || b.shape().rank() > 2 || layer.transpose_a)) {
    return at.emit(Op::BATCH_MATMUL, {at.input(0), at.input(1)},
                   schema::BatchMatMulOptionsT{.adj_x = layer.transpose_a, .adj_y = layer.transpose_b});
  }
  at.emit(
      Op::FULLY_CONNECTED,
      {at.input(0), at.input(1, layer.transpose_b ? Ints{} : Ints{1, 0}), at.has(2) ? bias_of(at) : absent},
      schema::FullyConnectedOptionsT{.fused_activation_function = activation_of(layer.fused),
                                     .keep_num_dims = at.from().rank() != 2});
}

void pooling(const Site& at, const Pooling& layer) {
  const bool is_max = layer.op == PoolOp::max;
  if (layer.global) {
    Dims axes;
    for (std::int64_t axis = 2; axis < std::ssize(at.from().dims()); ++axis)
      axes.emplace_back(layer.layout == Layout::channels_last ? axis - 1 : axis);
    return at.emit(is_max ? Op::REDUCE_MAX : Op::MEAN, {at.input(0), at.out.integers(axes)},
                   schema::ReducerOptionsT{.keep_dims = true});
  }
  at.emit(is_max ? Op::MAX_POOL_2D : Op::AVERAGE_POOL_2D, {at.input(0)},
          schema::Pool2DOptionsT{.padding = padding_of(at.layer),
                                 .stride_w = narrow(layer.window.stride(1)),
                                 .stride_h = narrow(layer.window.stride(0)),
                                 .filter_width = narrow(layer.window.kernel[1]),
                                 .filter_height = narrow(layer.window.kernel[0])});
}

void resize(const Site& at, const Resize& layer) {
  const Ids operands{at.input(0), at.out.integers({at.to()[1], at.to()[2]})};
  if (layer.mode == Interpolation::linear) {
    return at.emit(Op::RESIZE_BILINEAR, operands,
                   schema::ResizeBilinearOptionsT{
                       .align_corners = layer.coordinates == CoordinateMode::align_corners,
                       .half_pixel_centers = layer.coordinates == CoordinateMode::half_pixel});
  }
  // Each element is repeated. Measured from its corner, a place could be rounded to the element before.
  const auto has_exact_inverse = [](float factor) {
    return std::has_single_bit(static_cast<std::uint32_t>(factor));
  };
  at.emit(Op::RESIZE_NEAREST_NEIGHBOR, operands,
          schema::ResizeNearestNeighborOptionsT{.half_pixel_centers = !std::ranges::all_of(
                                                    explicit_scales(at.layer).value(), has_exact_inverse)});
}

void unary(const Site& at, const Unary& layer) {
  using enum UnaryOp;
  static const std::map<UnaryOp, Op> plain{{abs, Op::ABS},
                                           {ceil, Op::CEIL},
                                           {cos, Op::COS},
                                           {elu, Op::ELU},
                                           {exp, Op::EXP},
                                           {floor, Op::FLOOR},
                                           {hard_swish, Op::HARD_SWISH},
                                           {log, Op::LOG},
                                           {logical_not, Op::LOGICAL_NOT},
                                           {neg, Op::NEG},
                                           {relu, Op::RELU},
                                           {round, Op::ROUND},
                                           {sigmoid, Op::LOGISTIC},
                                           {sign, Op::SIGN},
                                           {sin, Op::SIN},
                                           {sqrt, Op::SQRT},
                                           {tanh, Op::TANH}};
  switch (layer.op) {
    case atan:
      return at.emit(
          Op::ATAN2,
          {at.input(0), at.out.add_constant(broadcast(Tensor::scalar(1.0F), at.to().constants().value()))});
    case gelu:
    case gelu_tanh:
      return at.emit(Op::GELU, at.inputs(), schema::GeluOptionsT{.approximate = layer.op == gelu_tanh});
    case leaky_relu:
      return at.emit(Op::LEAKY_RELU, at.inputs(),
                     schema::LeakyReluOptionsT{.alpha = layer.alpha.value_or(0.01F)});
    default: return at.emit(plain.at(layer.op), at.inputs());
  }
}

void binary(const Site& at, const Binary& layer) {
  using enum BinaryOp;
  static const std::map<BinaryOp, Op> plain{{equal, Op::EQUAL},
                                            {greater, Op::GREATER},
                                            {greater_equal, Op::GREATER_EQUAL},
                                            {less, Op::LESS},
                                            {less_equal, Op::LESS_EQUAL},
                                            {logical_and, Op::LOGICAL_AND},
                                            {logical_or, Op::LOGICAL_OR},
                                            {logical_xor, Op::NOT_EQUAL},
                                            {max, Op::MAXIMUM},
                                            {min, Op::MINIMUM},
                                            {mod, Op::FLOOR_MOD},
                                            {pow, Op::POW},
                                            {prelu, Op::PRELU}};
  if (layer.op == pow && only_number(at.layer.input(1)) == 2 && at.from() == at.to())
    return at.emit(Op::SQUARE, {at.input(0)});
  switch (layer.op) {
    case add: return at.emit(Op::ADD, at.inputs(), schema::AddOptionsT{});
    case sub: return at.emit(Op::SUB, at.inputs(), schema::SubOptionsT{});
    case mul: return at.emit(Op::MUL, at.inputs(), schema::MulOptionsT{});
    case div: return at.emit(Op::DIV, at.inputs(), schema::DivOptionsT{});
    default: return at.emit(plain.at(layer.op), at.inputs());
  }
}

void variadic(const Site& at, const Variadic& layer) {
  at.emit(layer.op == VariadicOp::max ? Op::MAXIMUM : Op::MINIMUM, at.inputs());
}

void clip(const Site& at, const Clip& /*layer*/) {
  const DataType dtype = at.layer.output()->dtype();
  const std::pair bounds{only_number(at.layer.input(1)), only_number(at.layer.input(2))};
  if (is_floating(dtype) && bounds.first == 0 && bounds.second == 6) return at.emit(Op::RELU6, {at.input(0)});
  if (is_floating(dtype) && bounds.first == -1 && bounds.second == 1)
    return at.emit(Op::RELU_N1_TO_1, {at.input(0)});
  const Id raised = at.temporary(dtype, at.grid(0));
  at.out.add_operator(Op::MAXIMUM, {at.input(0), at.input(1)}, {raised});
  at.emit(Op::MINIMUM, {raised, at.input(2)});
}

void softmax(const Site& at, const Softmax& layer) {
  if (layer.form == SoftmaxForm::log) return at.emit(Op::LOG_SOFTMAX, at.inputs());
  at.emit(Op::SOFTMAX, at.inputs(), schema::SoftmaxOptionsT{.beta = 1});
}

void reduce(const Site& at, const Reduce& layer) {
  static const std::map<ReduceOp, Op> ops{{ReduceOp::sum, Op::SUM},
                                          {ReduceOp::mean, Op::MEAN},
                                          {ReduceOp::min, Op::REDUCE_MIN},
                                          {ReduceOp::max, Op::REDUCE_MAX},
                                          {ReduceOp::prod, Op::REDUCE_PROD}};
  at.emit(ops.at(layer.op), {at.input(0), at.axes()}, schema::ReducerOptionsT{.keep_dims = layer.keep_dims});
}

void arg_reduce(const Site& at, const ArgReduce& layer) {
  const Ids operands{at.input(0), at.scalar(at.axis())};
  if (layer.op == ReduceOp::max)
    return at.emit(Op::ARG_MAX, operands, schema::ArgMaxOptionsT{.output_type = schema::TensorType::INT64});
  at.emit(Op::ARG_MIN, operands, schema::ArgMinOptionsT{.output_type = schema::TensorType::INT64});
}

void cumulative(const Site& at, const Cumulative& layer) {
  at.emit(Op::CUMSUM, {at.input(0), at.scalar(at.axis())},
          schema::CumsumOptionsT{.exclusive = layer.exclusive, .reverse = layer.reverse});
}

void top_k(const Site& at, const TopK& /*layer*/) {
  const Id indices = at.temporary(DataType::int32);
  at.out.add_operator(Op::TOPK_V2, {at.input(0), at.scalar(at.to().dims().back())},
                      {at.out.define(*at.layer.output()), indices});
  if (const Value* wide = at.layer.output(1))
    at.out.add_operator(Op::CAST, {indices}, {at.out.define(*wide)});
}

void view(const Site& at) { at.emit(Op::RESHAPE, {at.input(0), at.out.integers(at.to().to_dims())}); }
void transpose(const Site& at) { at.emit(Op::TRANSPOSE, {at.input(0), at.axes()}); }
void expand(const Site& at) { at.emit(Op::BROADCAST_TO, {at.input(0), at.out.integers(at.to().to_dims())}); }
void tile(const Site& at) {
  at.emit(Op::TILE, {at.input(0), at.out.integers(known_integers(at.layer.input(1)).value())});
}
void concat(const Site& at) {
  at.emit(Op::CONCATENATION, at.inputs(), schema::ConcatenationOptionsT{.axis = at.axis()});
}
void gather(const Site& at) { at.emit(Op::GATHER, at.inputs(), schema::GatherOptionsT{.axis = at.axis()}); }
void where(const Site& at) { at.emit(Op::SELECT_V2, at.inputs()); }

void quantize(const Site& at) { at.emit(Op::QUANTIZE, {at.input(0)}); }
void dequantize(const Site& at) { at.emit(Op::DEQUANTIZE, {at.input(0)}); }

/// Neither side has a grid, which a delegate would apply.
void cast_elements(const Site& at) {
  at.out.add_operator(Op::CAST, {at.out.read(*at.layer.input(0), {})},
                      {at.out.define(*at.layer.output(), {})});
}

void split(const Site& at) {
  Dims sizes;
  for (const Value* part : at.layer.outputs())
    sizes.push_back(part->shape()[static_cast<std::size_t>(at.axis())]);
  const std::int32_t count = narrow(std::ssize(sizes));
  Ids parts;
  const Id data = at.input(0);
  for (const Value* part : at.layer.outputs()) parts.push_back(at.out.define(*part, at.grid(0)));
  if (std::ranges::count(sizes, sizes.front()) == count)
    return at.out.add_operator(Op::SPLIT, {at.scalar(at.axis()), data}, parts,
                               schema::SplitOptionsT{.num_splits = count});
  at.out.add_operator(Op::SPLIT_V, {data, at.out.integers(sizes), at.scalar(at.axis())}, parts,
                      schema::SplitVOptionsT{.num_splits = count});
}

void slice(const Site& at) {
  Dims starts;
  Dims ends;
  Dims steps;
  // No end stands for the place before the first.
  std::int32_t open_ends = 0;
  const std::vector slices = explicit_slice(at.layer).value();
  for (const auto& [first, step, count] : slices) {
    const Dim end = first + (count - 1) * step + (step > 0 ? 1 : -1);
    if (end == -1) open_ends |= 1 << starts.size();
    starts.push_back(first);
    ends.push_back(end);
    steps.emplace_back(step);
  }
  if (std::ranges::count(steps, 1) == std::ssize(steps))
    return at.emit(Op::SLICE, {at.input(0), at.out.integers(starts), at.out.integers(at.to().to_dims())});
  at.emit(Op::STRIDED_SLICE,
          {at.input(0), at.out.integers(starts), at.out.integers(ends), at.out.integers(steps)},
          schema::StridedSliceOptionsT{.end_mask = open_ends});
}

void pad(const Site& at, const Pad& layer) {
  const Dims pads = explicit_pads(at.layer).value();
  const std::size_t rank = pads.size() / 2;
  Dims pairs;
  for (std::size_t axis = 0; axis < rank; ++axis) pairs.insert(pairs.end(), {pads[axis], pads[rank + axis]});
  const Ids operands{at.input(0), at.out.integers(pairs, {std::ssize(pads) / 2, 2})};
  if (layer.mode == PadMode::reflect) return at.emit(Op::MIRROR_PAD, operands, schema::MirrorPadOptionsT{});
  const Grid grid = at.grid(0);
  const Tensor filler = at.has(2) ? reshaped(*at.layer.input(2)->tensor(), Shape::scalar())
                                  : cast(Tensor::scalar(0), at.layer.output()->dtype());
  // Without a value, it pads with the code for 0.
  if (numbers_of<double>(filler).front() ==
      static_cast<double>(grid.scales.empty() ? 0 : grid.zero_points.front()))
    return at.emit(Op::PAD, operands);
  at.emit(Op::PADV2, {operands[0], operands[1], at.out.add_constant(filler, grid)});
}

void depth_to_space(const Site& at, const DepthToSpace& layer) {
  at.emit(Op::DEPTH_TO_SPACE, at.inputs(), schema::DepthToSpaceOptionsT{.block_size = narrow(layer.block)});
}

void space_to_depth(const Site& at, const SpaceToDepth& layer) {
  at.emit(Op::SPACE_TO_DEPTH, at.inputs(), schema::SpaceToDepthOptionsT{.block_size = narrow(layer.block)});
}

/// Calls a function with the layer's operation, whether that is quantized or not.
template <auto Write>
void with_operation(const Site& at) {
  [&]<class Kind>(void (*write)(const Site&, const Kind&)) {
    write(at, *operation_of<Kind>(at.layer));
  }(Write);
}

}  // namespace

void add_operators(Builder& out, const Layer& layer) {
  static const std::map<std::string_view, void (*)(const Site&)> writers{
      {ArgReduce::kind, with_operation<arg_reduce>},
      {Binary::kind, with_operation<binary>},
      {Cast::kind, cast_elements},
      {Clip::kind, with_operation<clip>},
      {Concat::kind, concat},
      {Convolution::kind, with_operation<convolution>},
      {Cumulative::kind, with_operation<cumulative>},
      {DepthToSpace::kind, with_operation<depth_to_space>},
      {Dequantize::kind, dequantize},
      {Expand::kind, expand},
      {ExpandDims::kind, view},
      {Flatten::kind, view},
      {Gather::kind, gather},
      {Gemm::kind, with_operation<product<Gemm>>},
      {Identity::kind, view},
      {MatMul::kind, with_operation<product<MatMul>>},
      {Pad::kind, with_operation<pad>},
      {Pooling::kind, with_operation<pooling>},
      {Quantize::kind, quantize},
      {Quantized<Binary>::kind, with_operation<binary>},
      {Quantized<Convolution>::kind, with_operation<convolution>},
      {Quantized<Gemm>::kind, with_operation<product<Gemm>>},
      {Quantized<Identity>::kind, quantize},
      {Quantized<MatMul>::kind, with_operation<product<MatMul>>},
      {Quantized<Pooling>::kind, with_operation<pooling>},
      {Quantized<Reduce>::kind, with_operation<reduce>},
      {Quantized<Resize>::kind, with_operation<resize>},
      {Quantized<Softmax>::kind, with_operation<softmax>},
      {Quantized<TransposedConvolution>::kind, with_operation<transposed_convolution>},
      {Quantized<Unary>::kind, with_operation<unary>},
      {Reduce::kind, with_operation<reduce>},
      {Reshape::kind, view},
      {Resize::kind, with_operation<resize>},
      {Slice::kind, slice},
      {Softmax::kind, with_operation<softmax>},
      {SpaceToDepth::kind, with_operation<space_to_depth>},
      {Split::kind, split},
      {Squeeze::kind, view},
      {Tile::kind, tile},
      {TopK::kind, with_operation<top_k>},
      {Transpose::kind, transpose},
      {TransposedConvolution::kind, with_operation<transposed_convolution>},
      {Unary::kind, with_operation<unary>},
      {Variadic::kind, with_operation<variadic>},
      {Where::kind, where}};
  if (!widens_weights(layer)) writers.at(layer.kind())({out, layer});
}

}  // namespace strata::litert
