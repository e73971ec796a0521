#include "transforms/precision/products.hpp"

#include <algorithm>

#include "strata/layers/convolution.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/normalization.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/cost.hpp"
#include "strata/passes/rewriter.hpp"
#include "strata/passes/tensors.hpp"

namespace strata::precision {
namespace {

/// Each product loosens a bound by about the root of its terms. Past this many, one that does not fit says
/// nothing of the value.
constexpr int most_products = 2;
/// A typical element is scaled down no further. Smaller ones than that still have most of their digits.
constexpr double least_scaled = 0x1p-11;

/// How a kind of product sums.
struct Form {
  /// For each factor: whether the terms of a sum lie on its last axes, if it is a matrix at all.
  std::array<std::optional<bool>, 2> sums_rows{};
  double terms = 0;
  double alpha = 1;
  double beta = 1;
  std::vector<std::size_t> addends{};
  Activation activation = Activation::none;
};

double size_of(const Dim& size) { return static_cast<double>(size.constant().value_or(0)); }

Form matrix_form(const Layer& layer, bool transpose_a, bool transpose_b) {
  const std::array sums_rows{!transpose_a, transpose_b};
  Form form{.addends = {2, 3}};
  for (std::size_t slot = 0; slot < 2; ++slot) {
    const Shape& shape = layer.input(slot)->shape();
    if (shape.rank() == 0) continue;
    form.sums_rows.at(slot) = sums_rows.at(slot) || shape.rank() == 1;
    form.terms = std::max(form.terms, size_of(shape[shape.rank() - (*form.sums_rows.at(slot) ? 1 : 2)]));
  }
  return form;
}

std::optional<Form> form_of(const Layer& layer) {
  if (const auto* product = layer.as<MatMul>()) {
    const bool moves_batch = product->transpose_batch_a || product->transpose_batch_b;
    Form form = moves_batch ? Form{.addends = {2, 3}}
                            : matrix_form(layer, product->transpose_a, product->transpose_b);
    form.alpha = product->alpha;
    form.activation = product->fused.activation;
    return form;
  }
  if (const auto* gemm = layer.as<Gemm>()) {
    Form form = matrix_form(layer, gemm->transpose_a, gemm->transpose_b);
    form.alpha = gemm->alpha;
    form.beta = gemm->beta;
    form.activation = gemm->fused.activation;
    return form;
  }
  const auto all_but = [&](std::size_t axis) {
    const Shape& weights = layer.input(1)->shape();
    return weights.rank() > 2 && size_of(weights[axis]) > 0
               ? size_of(weights.count()) / size_of(weights[axis])
               : 0;
  };
  if (const auto* convolution = layer.as<Convolution>())
    return Form{{std::nullopt, true}, all_but(0), 1, 1, {2, 3}, convolution->fused.activation};
  if (const auto* transposed = layer.as<TransposedConvolution>())
    return Form{.terms = all_but(1) / static_cast<double>(transposed->groups), .addends = {2}};
  if (const auto* packed = layer.as<BlockQuantizedMatMul>())
    return Form{{true, std::nullopt}, static_cast<double>(packed->depth), 1, 1, {5}};
  if (layer.as<Einsum>() && layer.inputs().size() == 2) {
    const auto at_two = [](const Dim& size) {
      return size_of(size.substitute([](const Symbol&) { return std::optional<Dim>{2}; }));
    };
    const Dim count = layer.output()->shape().count();
    const double terms = std::floor(at_two(macs(layer)) / std::max(at_two(count), 1.0));
    return Form{.terms =
                    terms < 0x1p40 && macs(layer) == count * static_cast<std::int64_t>(terms) ? terms : 0};
  }
  return std::nullopt;
}

/// The most that the sizes of the terms of one sum add up to.
double sum_of_sizes(const Bound& factor, double terms, bool sums_rows) {
  const double plain = terms > 0 ? terms * factor.magnitude() : HUGE_VAL;
  if (!sums_rows) return plain;
  if (!factor.channels) return std::min(plain, factor.row_sum);
  double squares = 0;
  double offsets = 0;
  for (const double gain : factor.channels->gains) squares += gain * gain;
  for (const double offset : factor.channels->offsets) offsets += offset;
  return std::min({plain, factor.row_sum, factor.channels->radius * std::sqrt(squares) + offsets});
}

/// The largest size of each sum of a constant matrix with the other factor, in one scan of the weights: by
/// Cauchy and Schwarz for the part that has a radius, and term by term for the rest.
std::optional<Floats> projected(const Layer& layer, const Form& form, std::size_t slot, KnownBounds& known) {
  const Value* weights = layer.input(slot);
  std::optional<bool> sums_rows = form.sums_rows.at(slot);
  // A tied table is read through a transpose.
  if (const Layer* turned = made_by<Transpose>(weights);
      turned && sums_rows && normalized_axes(*turned) == Ints{1, 0}) {
    weights = turned->input(0);
    sums_rows = !*sums_rows;
  }
  const Tensor* tensor = known.tensor_of(weights);
  if (!tensor || !sums_rows || tensor->count() == 0 || form.terms == 0) return std::nullopt;
  const Bound& data = known.of(layer.input(1 - slot));
  if (!data.is_proven) return std::nullopt;
  const auto terms = static_cast<std::size_t>(form.terms);
  Channels channels = (form.sums_rows.at(1 - slot) == true ? data : data.rearranged()).channels_for(terms);
  const kernels::Projection projection{
      *sums_rows ? terms : static_cast<std::size_t>(size_of(tensor->shape().dims().back())), *sums_rows,
      std::move(channels.gains), std::move(channels.offsets)};
  const kernels::Survey found = known.survey(*weights, &projection);
  Floats sizes(found.sizes.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const double size = channels.radius * std::sqrt(found.squares[i]) + found.sizes[i];
    sizes[i] = static_cast<float>(size < 1e38 ? size : 1e38);
  }
  return sizes;
}

/// The bound of the second factor, which a layer may keep in codes.
Bound second_factor(const Layer& layer, KnownBounds& known) {
  const auto* packed = layer.as<BlockQuantizedMatMul>();
  if (!packed) return known.of(layer.input(1));
  const double codes = std::ldexp(1, static_cast<int>(std::min<std::int64_t>(packed->bits, 8)));
  return product_of(known.of(layer.input(2)), Bound::between(-codes, codes, codes / 4));
}

/// An estimate through many layers drifts, so one that is near 1 is taken for 1.
double settled(double typical) { return typical >= 0x1p-5 && typical <= 0x1p5 ? 1 : typical; }

/// A batch norm has recorded how large its input is.
double typical_by_statistics(const Value& value, KnownBounds& known) {
  const Layer* norm = value.consumers().empty() ? nullptr : value.consumers().front();
  if (!norm || !norm->as<BatchNorm>() || norm->input(0) != &value || !known.tensor_of(norm->input(3)) ||
      !known.tensor_of(norm->input(4)))
    return 0;
  return (known.of(norm->input(3)).magnitude() + std::sqrt(known.of(norm->input(4)).magnitude())) / 4;
}

/// How often it must be halved to fit.
int halvings(const Bound& bound, double largest) {
  int count = 0;
  while (std::ldexp(bound.magnitude(), -count) > largest) ++count;
  return count;
}

/// How often it may be.
int spare_halvings(const Bound& bound) {
  return bound.typical > 0 ? std::max(std::ilogb(bound.typical / least_scaled), 0) : 0;
}

}  // namespace

Bound Product::activated() const {
  if (activation == Activation::none) return result;
  return activation == Activation::relu ? bound_of(Unary{UnaryOp::relu}, result)
                                        : Bound::assumed(result.typical);
}

std::optional<Product> product_at(const Layer& layer, KnownBounds& known, double largest) {
  const auto form = is_floating(layer.output() ? layer.output()->dtype() : DataType::undefined)
                        ? form_of(layer)
                        : std::nullopt;
  if (!form) return std::nullopt;
  const auto is_weight = [&](std::size_t slot) {
    return !layer.input(slot)->depends_on_data() || known.tensor_of(layer.input(slot));
  };
  const std::size_t weights = is_weight(0) && !is_weight(1) ? 0 : 1;
  std::optional<Floats> sizes = projected(layer, *form, weights, known);
  for (std::size_t slot = 0; slot < layer.inputs().size(); ++slot)
    known.check_weights(layer, layer.input(slot), slot > 1);

  Product product{.factors = {known.of(layer.input(0)), second_factor(layer, known)},
                  .terms = form->terms,
                  .activation = form->activation};
  const Value* own = layer.input(weights);
  if (known.tensor_of(own) && is_floating(own->dtype()) && !own->producer() && own->consumers().size() == 1)
    product.own_weights = weights;
  auto& [a, b] = product.factors;
  const double size = sizes ? std::ranges::max(*sizes)
                            : std::min(sum_of_sizes(a, form->terms, form->sums_rows[0] == true) *
                                           std::max(b.magnitude(), 1e-300),
                                       sum_of_sizes(b, form->terms, false) * std::max(a.magnitude(), 1e-300));
  const bool averages = form->sums_rows[0] == true && a.row_sum < HUGE_VAL;
  const double typical =
      b.typical * (averages ? a.row_sum : a.typical * std::sqrt(std::max(form->terms, 1.0)));
  const bool is_signed = a.low < 0 || b.low < 0;

  Bound& result = product.result;
  result = either(a, b).mapped(is_signed ? -size : 0, size, typical);
  result.products += is_weight(weights) ? 1 : 0;
  const bool is_too_loose =
      result.products > most_products && std::max({size, a.magnitude(), b.magnitude()}) > largest;
  if (!result.is_proven || size == HUGE_VAL || is_too_loose) {
    const int products = result.products;
    result = Bound::assumed(std::max(settled(typical), typical_by_statistics(*layer.output(), known)));
    result.low = is_signed ? result.low : 0;
    result.products = products;
    for (Bound& factor : product.factors) {
      if (!factor.is_proven || factor.products >= most_products) factor = Bound::assumed(factor.typical);
    }
  } else if (sizes && weights == 1 && form->sums_rows[0] && own->shape().rank() == 2 &&
             width_of(*layer.output()) > 0) {
    result.channels = std::make_shared<const Channels>(Channels{0, Floats(sizes->size()), *sizes});
  }

  // An engine may apply a factor before it rounds, or after.
  const auto scaled = [&](const Bound& term, double factor) {
    return factor == 1 ? term : either(term, product_of(term, Bound::exactly(factor)));
  };
  result = scaled(result, form->alpha);
  for (const std::size_t slot : form->addends) {
    if (!layer.input(slot)) continue;
    product.addends.push_back(slot);
    result = sum_of(result, scaled(known.of(layer.input(slot)), slot == 2 ? form->beta : 1),
                    form->sums_rows[0] ? width_of(*layer.output()) : 0);
  }
  if (!form->sums_rows[0]) result.channels = nullptr;
  if (form->activation == Activation::none) result = known.with_measurement(*layer.output(), result);
  return product;
}

std::optional<Shifts> shifts_for(const Product& product, double largest) {
  // The factors are rounded before they meet, and so may be a little larger.
  const int needed = halvings(product.result, largest * (1 - 0x1p-8));
  Shifts shifts{halvings(product.factors[0], largest), halvings(product.factors[1], largest)};
  if (needed == 0 && shifts == Shifts{}) return shifts;
  const Shifts spare{spare_halvings(product.factors[0]), spare_halvings(product.factors[1])};
  const std::size_t first = product.own_weights.value_or(0);
  for (const std::size_t slot : {first, 1 - first}) {
    // Codes, or a table that others read too, cannot be scaled.
    const bool is_fixed = slot == 1 && !product.own_weights && product.factors[1].products == 0;
    const int room = (is_fixed ? 0 : spare.at(slot)) - shifts.at(slot);
    if (room < 0) return std::nullopt;
    shifts.at(slot) += std::clamp(needed - shifts[0] - shifts[1], 0, room);
  }
  const int total = shifts[0] + shifts[1];
  const bool commutes = product.activation == Activation::none || product.activation == Activation::relu;
  const bool works = commutes && total >= needed && total <= spare_halvings(product.result);
  return works ? std::optional{shifts} : std::nullopt;
}

}  // namespace strata::precision
