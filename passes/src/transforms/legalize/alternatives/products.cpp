// Matrix products, and what comes down to them.

#include <algorithm>

#include "strata/layers/convolution.hpp"
#include "strata/layers/einsum.hpp"
#include "strata/layers/kinds.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/operands.hpp"
#include "strata/layers/reshaping.hpp"
#include "transforms/legalize/alternatives/alternatives.hpp"

namespace strata::decomposition {
namespace {

bool is_bare(const Site& at, const MatMul& layer) {
  return Descriptor{layer} == MatMul{} && at.layer.inputs().size() == 2;
}

Outcome vectors_as_matrices(const Site& at, const MatMul& layer) {
  const Operand a = at.input(0);
  const Operand b = at.input(1);
  if (!is_bare(at, layer) || (a.rank() > 1 && b.rank() > 1)) return no_match;
  return (a.rank() == 1 ? reshaped_weights(at, a, {1, a.dim(0)}) : a)
      .through(layer, {b.rank() == 1 ? reshaped_weights(at, b, {b.dim(0), 1}) : b})
      .reshape(at.output().dims());
}

/// With one matrix on the right, all axes on the left but the last are rows.
Outcome product_of_rows(const Site& at, const MatMul& layer) {
  const Operand a = at.input(0);
  const Operand b = at.input(1);
  if (!is_bare(at, layer) || b.rank() < 2 || count_between(b, 0, b.rank() - 2) != 1) return no_match;
  const Operand rows = a.reshape({count_between(a, 0, a.rank() - 1), a.dim(-1)});
  const Operand matrix = reshaped_weights(at, b, {b.dim(-2), b.dim(-1)});
  const Dims result = at.output().dims();
  for (const Descriptor& product : {Descriptor{layer}, Descriptor{Gemm{}}}) {
    if (at.supports(product, {rows, matrix})) return rows.through(product, {matrix}).reshape(result);
  }
  const Operand filters = transposed_weights(at, matrix, {1, 0});
  if (const Gemm by_rows{.transpose_b = true}; at.supports(by_rows, {rows, filters}))
    return rows.through(by_rows, {filters}).reshape(result);
  return if_supported(at, Convolution{{.kernel = {1, 1}}},
                      {rows.reshape({rows.dim(0), rows.dim(1), 1, 1}),
                       reshaped_weights(at, filters, {b.dim(-1), b.dim(-2), 1, 1})})
      .reshape(result);
}

/// Both operands get the whole batch, on one axis.
Outcome product_of_one_batch(const Site& at, const MatMul& layer) {
  if (!is_bare(at, layer) || std::min(at.input(0).rank(), at.input(1).rank()) < 2) return no_match;
  const Operand result = at.output();
  const auto batched = [&](const Operand& x) {
    Dims dims = dims_with(result, -1, x.dim(-1));
    nth(dims, result.rank() - 2) = x.dim(-2);
    const Dims flat{count_between(result, 0, result.rank() - 2), x.dim(-2), x.dim(-1)};
    if (product(dims) == product(x.dims())) return reshaped_weights(at, x, flat);
    return x.through(Expand{}, {x.integers(dims)}).reshape(flat);
  };
  return if_supported(at, layer, {batched(at.input(0)), batched(at.input(1))}).reshape(result.dims());
}

/// Weights on the left go to the right.
Outcome product_transposed(const Site& at, const MatMul& layer) {
  const Operand a = at.input(0);
  const Operand b = at.input(1);
  if (!is_bare(at, layer) || a.value()->role() != Role::constant || b.value()->role() == Role::constant ||
      a.rank() != 2 || b.rank() < 2)
    return no_match;
  return b.move_axis(-1, -2).through(layer, {transposed_weights(at, a, {1, 0})}).move_axis(-1, -2);
}

/// An operand of an `Einsum`, with a label for each axis.
struct Term {
  Operand x;
  Ints labels;

  [[nodiscard]] bool has(std::int64_t label) const { return std::ranges::count(labels, label) > 0; }
  [[nodiscard]] std::int64_t axis_of(std::int64_t label) const {
    return std::ranges::find(labels, label) - labels.begin();
  }
  [[nodiscard]] Dims dims_of(const Ints& some) const {
    Dims dims;
    for (const std::int64_t label : some) dims.push_back(x.dim(axis_of(label)));
    return dims;
  }
  /// With one axis for each group of labels.
  [[nodiscard]] Operand grouped(const std::vector<Ints>& groups) const {
    Ints order;
    Dims sizes;
    for (const Ints& group : groups) {
      for (const std::int64_t label : group) order.push_back(axis_of(label));
      sizes.push_back(product(dims_of(group)));
    }
    return x.transpose(order).reshape(sizes);
  }
};

Ints labels_where(Ints labels, auto holds) {
  std::erase_if(labels, [&](std::int64_t label) { return !holds(label); });
  return labels;
}

/// Axes of size 1 go, so that nothing is left to broadcast.
Term squeezed(const Operand& x, const Ints& labels) {
  Term term{x, labels};
  if (labels_where(labels, [&](std::int64_t label) { return std::ranges::count(labels, label) == 1; }) !=
      labels)
    throw Decline("it takes a diagonal");
  Ints kept = labels_where(labels, [&](std::int64_t label) { return x.dim(term.axis_of(label)) != 1; });
  return {x.reshape(term.dims_of(kept)), kept};
}

Term summed_down_to(const Term& term, auto is_needed) {
  const Ints kept = labels_where(term.labels, is_needed);
  Ints axes;
  for (const std::int64_t label : term.labels) {
    if (!is_needed(label)) axes.push_back(term.axis_of(label));
  }
  return axes.empty() ? term : Term{term.x.reduce(ReduceOp::sum, axes).reshape(term.dims_of(kept)), kept};
}

Term contracted(const Term& a, const Term& b, auto is_needed) {
  const Ints shared = labels_where(a.labels, [&](std::int64_t label) { return b.has(label); });
  if (a.dims_of(shared) != b.dims_of(shared)) throw Decline("its operands may be broadcast");
  const Ints batch = labels_where(shared, is_needed);
  const Ints inner = labels_where(shared, std::not_fn(is_needed));
  const Ints rows = labels_where(a.labels, [&](std::int64_t label) { return !b.has(label); });
  const Ints columns = labels_where(b.labels, [&](std::int64_t label) { return !a.has(label); });
  const auto matrices = [&](const Term& term, const Ints& first, const Ints& second) {
    return batch.empty() ? term.grouped({first, second}) : term.grouped({batch, first, second});
  };
  const Operand left = matrices(a, rows, inner);
  const Operand right = matrices(b, inner, columns);
  Ints labels = batch;
  labels.insert(labels.end(), rows.begin(), rows.end());
  Dims dims = a.dims_of(labels);
  labels.insert(labels.end(), columns.begin(), columns.end());
  std::ranges::copy(b.dims_of(columns), std::back_inserter(dims));
  return {(inner.empty() ? left * right : left.through(MatMul{}, {right})).reshape(dims), labels};
}

Outcome einsum_by_products(const Site& at, const Einsum& /*layer*/) {
  const auto labels = einsum_labels(at.layer);
  if (!labels || std::ssize(labels->operands) > most_pieces) return no_match;
  std::vector<Term> terms;
  for (const Ints& each : labels->operands) terms.push_back(squeezed(at.input(terms.size()), each));
  const Term output{at.output(), labels->output};
  const auto needed_from = [&](std::size_t first) {
    return [&, first](std::int64_t label) {
      return output.has(label) || std::ranges::any_of(std::span{terms}.subspan(first),
                                                      [&](const Term& term) { return term.has(label); });
    };
  };
  Term result = summed_down_to(terms[0], needed_from(1));
  for (std::size_t next = 1; next < terms.size(); ++next) {
    const auto is_needed = needed_from(next + 1);
    const Term other = summed_down_to(
        terms[next], [&](std::int64_t label) { return result.has(label) || is_needed(label); });
    result = contracted(result, other, is_needed);
  }
  Ints order;
  for (const std::int64_t label : output.labels) {
    if (result.has(label)) order.push_back(result.axis_of(label));
  }
  return result.x.transpose(order).reshape(output.x.dims());
}

/// The codes of an operand less their zero point, as floats.
Operand centered_codes(const Site& at, std::size_t slot) {
  const Operand codes = at.input(slot);
  if (!is_integer(codes.dtype()) || bit_width(codes.dtype()) != 8) throw Decline("its codes are not bytes");
  const auto quantization = quantization_of(at.layer, slot);
  const Operand numbers = codes.cast(DataType::float32);
  if (!quantization || !quantization->zero_point) return numbers;
  const Operand zero = Operand{at.r, quantization->zero_point}.cast(DataType::float32);
  if (product(zero.dims()) == 1) return numbers - zero.reshape({});
  return numbers - (quantization->axis && zero.rank() == 1
                        ? zero.with_ones_after(codes.rank() - *quantization->axis - 1)
                        : zero);
}

/// A float holds any sum of 256 products of bytes exactly, so longer sums are made in runs.
Outcome integer_product_in_floats(const Site& at) {
  constexpr std::int64_t exact_terms = 256;
  const auto plain = detail::unwrap_quantized(at.layer.descriptor());
  if (!plain || plain->result != QuantizedResult::accumulator ||
      *at.layer.descriptor().traits().quantized_operands != 2)
    return no_match;
  const auto* convolution = plain->operation.as<Convolution>();
  const bool is_plain = convolution
                            ? plain->operation == Convolution{convolution->window, convolution->groups}
                            : plain->operation == MatMul{};
  if (!is_plain) return no_match;
  const Operand a = centered_codes(at, 0);
  const Operand b = centered_codes(at, 1);
  const std::int64_t b_axis = convolution ? 1 : std::max<std::int64_t>(b.rank() - 2, 0);
  const std::int64_t depth = fixed(b.dim(b_axis));
  const std::int64_t run =
      exact_terms / std::max<std::int64_t>(convolution ? fixed(count_between(b, 2, b.rank())) : 1, 1);
  if (run >= depth) return a.through(plain->operation, {b}).cast(DataType::int32);
  if (depth > run * most_pieces || (convolution && convolution->groups > 1))
    return at.r.decline("its sums are too long");
  Operand sum;
  for (std::int64_t first = 0; first < depth; first += run) {
    const std::int64_t end = std::min(first + run, depth);
    sum = a.slice(convolution ? 1 : -1, first, end)
              .through(plain->operation, {b.slice(b_axis, first, end)})
              .cast(DataType::int32)
              .plus_any(sum);
  }
  return sum;
}

}  // namespace

std::span<const Rule> product_alternatives() {
  static constexpr std::array all{rule<vectors_as_matrices>(), rule<product_of_rows>(),
                                  rule<product_transposed>(),  rule<product_of_one_batch>(),
                                  rule<einsum_by_products>(),  Rule{"", integer_product_in_floats}};
  return all;
}

}  // namespace strata::decomposition
