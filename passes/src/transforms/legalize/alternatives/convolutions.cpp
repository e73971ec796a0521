// Convolutions by simpler ones.

#include <algorithm>

#include "strata/layers/blocks.hpp"
#include "strata/layers/convolution.hpp"
#include "strata/layers/operands.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/legalize/adapters/adapters.hpp"
#include "transforms/legalize/alternatives/windows.hpp"

namespace strata::decomposition {
namespace {

/// Whether its channels come first, and nothing but a bias is fused into it.
template <class Kind>
bool is_bare(const Site& at, const Kind& layer) {
  if constexpr (std::same_as<Kind, Convolution>) {
    if (at.input(3) || layer.fused.activation != Activation::none ||
        layer.weight_layout == Layout::channels_last)
      return false;
  }
  return layer.layout != Layout::channels_last;
}

Operand plus_bias(const Site& at, const Operand& sums) {
  if (!at.input(2)) return sums;
  Dims dims(static_cast<std::size_t>(sums.rank()), 1);
  dims[1] = sums.dim(1);
  return sums + reshaped_weights(at, at.input(2), dims);
}

template <class Kind>
Outcome bias_by_itself(const Site& at, const Kind& layer) {
  if (!is_bare(at, layer) || !at.input(2)) return no_match;
  return plus_bias(at, if_supported(at, layer, {at.input(0), at.input(1)}));
}

template <class Kind>
Outcome group_by_group(const Site& at, const Kind& layer) {
  if (!is_bare(at, layer) || layer.groups == 1 || layer.groups > most_pieces) return no_match;
  Kind single = layer;
  single.groups = 1;
  const auto share = [&](const Dim& size) { return fixed(size) / layer.groups; };
  const std::int64_t channels = share(at.input(0).dim(1));
  const std::int64_t rows = share(at.input(1).dim(0));
  const std::int64_t filters = share(at.output().dim(1));
  std::vector<Operand> parts;
  for (const std::int64_t group : counting(0, layer.groups)) {
    parts.push_back(if_supported(at, single,
                                 {at.input(0).slice(1, group * channels, (group + 1) * channels),
                                  rows_of_weights(at, at.input(1), group * rows, rows),
                                  rows_of_weights(at, at.input(2), group * filters, filters)}));
  }
  return concatenated(parts, 1);
}

/// The sum, over the depth of the kernel, of convolutions whose batch holds the planes.
Outcome volume_by_planes(const Site& at, const Convolution& layer) {
  const Operand x = at.input(0);
  if (!is_bare(at, layer) || x.rank() != 5) return no_match;
  const Window window = plain_window(at);
  const Convolution flat{window_along(window, {1, 2}), layer.groups};
  const Dims result = at.output().dims();
  const Operand weights = at.input(1);
  const Operand by_depth = transposed_weights(at, weights, {2, 0, 1, 3, 4});
  const Operand planes = padded(x.reshape({x.dim(0), x.dim(1), x.dim(2), x.dim(3) * x.dim(4)}), 2,
                                window.pad_before(0), window.pad_after(0))
                             .transpose({0, 2, 1, 3});
  Operand sum;
  for (const std::int64_t tap : counting(0, fixed(window.kernel[0], most_pieces))) {
    const std::int64_t first = tap * window.dilation(0);
    const Operand kernel = reshaped_weights(at, rows_of_weights(at, by_depth, tap, 1),
                                            {weights.dim(0), weights.dim(1), weights.dim(3), weights.dim(4)});
    sum = planes.slice(1, first, first + (result[2] - 1) * window.stride(0) + 1, window.stride(0))
              .reshape({x.dim(0) * result[2], x.dim(1), x.dim(3), x.dim(4)})
              .through(flat, {kernel, tap == 0 ? at.input(2) : Operand{}})
              .plus_any(sum);
  }
  return sum.reshape({x.dim(0), result[2], result[1], result[3] * result[4]})
      .transpose({0, 2, 1, 3})
      .reshape(result);
}

/// `x`, with its spatial axes starting these amounts earlier, and as long as `sizes`.
Operand framed(Operand x, const Ints& before, const Dims& sizes) {
  for (const std::int64_t axis : counting(2, x.rank())) {
    const std::int64_t amount = nth(before, axis - 2);
    x = padded(x, axis, amount, nth(sizes, axis) - x.dim(axis) - amount);
  }
  return x;
}

Outcome transposed_then_cropped(const Site& at, const TransposedConvolution& layer) {
  Window window = plain_window(at);
  Ints before;
  for (std::size_t axis = 0; axis < window.kernel.size(); ++axis) before.push_back(-window.pad_before(axis));
  std::ranges::fill(window.pads, 0);
  const Operand whole =
      if_supported(at, TransposedConvolution{window, layer.groups}, {at.input(0), at.input(1)});
  return plus_bias(at, framed(whole, before, at.output().dims()));
}

/// `x`, with zeros after each element along an axis.
Operand spaced_out(const Operand& x, std::int64_t axis, std::int64_t stride) {
  if (stride == 1) return x;
  const Operand apart =
      x.reshape({1, count_between(x, 0, axis + 1), 1, count_between(x, axis + 1, x.rank())});
  return padded(apart, 2, 0, stride - 1).reshape(dims_with(x, axis, x.dim(axis) * stride));
}

/// A convolution of the spaced-out data with the mirrored kernel.
Outcome transposed_by_convolution(const Site& at, const TransposedConvolution& layer) {
  const Window window = plain_window(at);
  const Operand weights = at.input(1);
  const Tensor* stored = readable_numbers(weights.value());
  if (!stored || !is_finite(weights)) return no_match;
  const std::int64_t taps = fixed(product(dims_of(window.kernel)));
  const Dim channels = floor_div(weights.dim(0), layer.groups);
  const Tensor mirrored =
      map_rows(reshaped(*stored, {layer.groups, channels, weights.dim(1), taps}), weights.dtype(), taps,
               [](std::span<const double> row, std::span<double> results) {
                 std::ranges::reverse_copy(row, results.begin());
               });
  Dims filters = dims_with(weights, 1, channels);
  filters[0] = weights.dim(1) * layer.groups;

  Operand x = at.input(0);
  Ints before;
  Dims sizes = at.output().dims();
  for (std::size_t axis = 0; axis < window.kernel.size(); ++axis) {
    const std::int64_t reach = (window.kernel[axis] - 1) * window.dilation(axis);
    x = spaced_out(x, static_cast<std::int64_t>(axis) + 2, window.stride(axis));
    before.push_back(reach - window.pad_before(axis));
    sizes[axis + 2] = sizes[axis + 2] + reach;
  }
  return framed(x, before, sizes)
      .through(Convolution{{.kernel = window.kernel, .dilations = window.dilations}, layer.groups},
               {at.constant(reshaped(transposed(mirrored, {0, 2, 1, 3}), filters)), at.input(2)});
}

/// The other rules rearrange weights, which they cannot while those are codes.
Outcome with_real_weights(const Site& at, const TransposedConvolution& layer) {
  const Layer* maker = made_by<Dequantize>(at.layer.input(1));
  if (!maker) return adaptation::with_computed_operands(at);
  const Quantization given = quantization_of(*maker, 0).value();
  if (given.block_size) return no_match;
  const auto numbers = [&](const Value* value, std::int64_t later_axes) {
    const Tensor* tensor = readable_numbers(value);
    if (!tensor) throw Decline("{} is no constant", *value);
    Dims dims = tensor->shape().to_dims();
    dims.insert(dims.end(), static_cast<std::size_t>(later_axes), 1);
    return reshaped(cast(*tensor, at.input(1).dtype()), dims);
  };
  const std::int64_t later = given.axis ? at.input(1).rank() - 1 - *given.axis : 0;
  Tensor weights = numbers(maker->input(0), 0);
  if (given.zero_point) weights = elementwise(BinaryOp::sub, weights, numbers(given.zero_point, later));
  weights = elementwise(BinaryOp::mul, weights, numbers(given.scale, later));
  return at.replace_by(layer, {at.input(0), at.constant(weights), at.input(2)});
}

/// A pixel shuffle in the other order, after a convolution that gives its channels in that order.
Outcome blocks_ordered_by_convolution(const Site& at, const DepthToSpace& layer) {
  const Layer* maker = made_by<Convolution>(at.layer.input(0));
  if (layer.order != BlockOrder::crd || !maker || maker->as<Convolution>()->groups != 1 || maker->input(3) ||
      at.r.readers(maker->output()) != 1 || maker->as<Convolution>()->layout != layer.layout)
    return no_match;
  const auto reordered = [&](const Value* filters) -> Operand {
    if (!filters) return {};
    const Tensor* stored = readable_numbers(filters);
    if (!stored) throw Decline("{} is no constant", *filters);
    const std::int64_t places = layer.block * layer.block;
    const std::int64_t count = fixed(filters->shape()[0]);
    if (count == 0) throw Decline("{} is empty", *filters);
    const Tensor rows = reshaped(*stored, {count / places, places, stored->count() / count});
    return at.constant(reshaped(transposed(rows, {1, 0, 2}), stored->shape()));
  };
  DepthToSpace other = layer;
  other.order = BlockOrder::dcr;
  const Operand data{at.r, maker->input(0)};
  return if_supported(
      at, other,
      {data.through(maker->descriptor(), {reordered(maker->input(1)), reordered(maker->input(2))})});
}

}  // namespace

std::span<const Rule> convolution_rules_in_place() {
  static constexpr std::array all{in_place<blocks_ordered_by_convolution>()};
  return all;
}

std::span<const Rule> convolution_alternatives() {
  static constexpr std::array all{rule<bias_by_itself<Convolution>>(),
                                  rule<bias_by_itself<TransposedConvolution>>(),
                                  rule<volume_by_planes>(),
                                  rule<group_by_group<Convolution>>(),
                                  rule<transposed_then_cropped>(),
                                  rule<transposed_by_convolution>(),
                                  rule<group_by_group<TransposedConvolution>>(),
                                  rule<with_real_weights>()};
  return all;
}

}  // namespace strata::decomposition
