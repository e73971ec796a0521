// What follows a convolution or matrix product moves into it, in its own order: bias, residual, activation.

#include <algorithm>
#include <cmath>

#include "strata/layers/convolution.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/normalization.hpp"
#include "transforms/fuse/families.hpp"
#include "transforms/fuse/values.hpp"

namespace strata::fusion {
namespace {

constexpr std::size_t bias_slot = 2;
constexpr std::size_t residual_slot = 3;
/// A bias, a residual and an activation.
constexpr int most_steps = 3;

/// The field of a kind that takes these steps; null for other kinds.
const FusedActivation* activation_field(const Descriptor& descriptor) {
  if (const auto* layer = descriptor.as<Convolution>()) return &layer->fused;
  if (const auto* layer = descriptor.as<MatMul>()) return &layer->fused;
  if (const auto* layer = descriptor.as<Gemm>()) return &layer->fused;
  return nullptr;
}

std::optional<FusedActivation> as_fused(const Draft& function) {
  if (function.descriptor.as<Clip>()) {
    const auto bound = [&](std::size_t slot, double absent) {
      const Value* given = slot < function.inputs.size() ? function.inputs[slot] : nullptr;
      return given ? only_number(given) : absent;
    };
    const auto low = bound(1, -HUGE_VAL);
    const auto high = bound(2, HUGE_VAL);
    if (!low || !high) return std::nullopt;
    if (low == 0 && high == HUGE_VAL) return FusedActivation{Activation::relu};
    return FusedActivation{Activation::clip, static_cast<float>(*low), static_cast<float>(*high)};
  }
  const auto* unary = function.descriptor.as<Unary>();
  const auto has_its_name = [&](Activation each) { return to_string(each) == to_string(unary->op); };
  const auto named = unary ? detail::enumerator<Activation>(has_its_name) : std::nullopt;
  return named ? std::optional{FusedActivation{*named, unary->alpha, unary->beta}} : std::nullopt;
}

/// How often the layers that make a value, and nothing else, read `x`.
std::size_t reads_of(const Rewriter& r, const Value* x, const Value& value) {
  std::size_t count = 0;
  for (const Value* input : value.producer()->inputs()) {
    if (input == x) ++count;
    if (input && input != x && input->producer() && r.readers(input) == 1) count += reads_of(r, x, *input);
  }
  return count;
}

/// Builds a draft from its last step back to the product.
class Epilogue {
 public:
  Epilogue(Rewriter& r, const Strings& skipped) : r_(r), skipped_(skipped) {}

  std::optional<Draft> of(const Value* value, int steps_left) {
    const Layer* layer = value ? value->producer() : nullptr;
    if (!layer || layer->output() != value || !is_fusable(*layer) || !value->shape().has_rank())
      return std::nullopt;
    if (activation_field(layer->descriptor())) return Draft::of(*layer);
    if (steps_left == 0) return std::nullopt;
    // A backend may have an activation only as a part of a product, so that it is still decomposed.
    if (const auto function = decomposed_activation(r_, *layer, skipped_))
      return of_function(*function, *value, steps_left - 1);
    if (binary_op_of(*layer) == BinaryOp::add) return of_sum(*layer, steps_left - 1);
    return of_function(Draft::of(*layer), *value, steps_left - 1);
  }

  /// The family of the last step that was taken in.
  [[nodiscard]] std::string_view family() const { return family_; }

 private:
  [[nodiscard]] bool skips(std::string_view family) const { return std::ranges::count(skipped_, family) > 0; }

  /// The draft for an operand of the step that makes `result`, if it can take another step.
  std::optional<Draft> open_product(const Value* operand, const Value& result, std::size_t readers,
                                    int steps_left) {
    auto product = r_.readers(operand) == readers ? of(operand, steps_left) : std::nullopt;
    if (!product || activation_field(product->descriptor)->activation != Activation::none ||
        !have_one_shape(*operand, result))
      return std::nullopt;
    return product;
  }

  std::optional<Draft> of_function(const Draft& function, const Value& result, int steps_left) {
    const auto fused = as_fused(function);
    if (!fused || skips("fused-activation")) return std::nullopt;
    const Value* x = function.inputs[0];
    auto product = open_product(x, result, reads_of(r_, x, result), steps_left);
    if (!product) return std::nullopt;
    Descriptor& layer = product->descriptor;
    layer = layer.with(&activation_field(layer)->activation, fused->activation);
    layer = layer.with(&activation_field(layer)->activation_alpha, fused->activation_alpha);
    layer = layer.with(&activation_field(layer)->activation_beta, fused->activation_beta);
    family_ = "fused-activation";
    return product;
  }

  std::optional<Draft> of_sum(const Layer& sum, int steps_left) {
    // Of two products the later one takes the sum, so that the order of the layers stays.
    const auto place = [](const Value* value) { return value->producer() ? value->producer()->index() : 0; };
    const std::size_t later = place(sum.input(1)) > place(sum.input(0)) ? 1 : 0;
    for (const std::size_t slot : {later, 1 - later}) {
      auto product = open_product(sum.input(slot), *sum.output(), 1, steps_left);
      if (product && (take_bias(*product, *sum.input(1 - slot), *sum.output()) ||
                      take_residual(*product, *sum.input(1 - slot), *sum.output())))
        return product;
    }
    return std::nullopt;
  }

  static bool fill_slot(Draft& product, std::size_t slot, const Value* value) {
    if (product.inputs.size() <= slot) product.inputs.resize(slot + 1);
    return !product.inputs[slot] && (product.inputs[slot] = value);
  }

  bool take_bias(Draft& product, const Value& addend, const Value& result) {
    const auto* convolution = product.descriptor.as<Convolution>();
    const std::size_t rank = result.shape().rank();
    if (skips("fused-bias") || rank == 0 || addend.depends_on_data()) return false;
    const std::size_t axis = convolution && convolution->layout == Layout::channels_first ? 1 : rank - 1;
    if (!lies_along(addend, result.shape().dims().subspan(axis, 1), axis, rank) ||
        !fill_slot(product, bias_slot, r_.view(&addend, {result.shape()[axis]})))
      return false;
    if (const auto* gemm = product.descriptor.as<Gemm>())
      product.descriptor = product.descriptor.with(&gemm->beta, 1);
    family_ = "fused-bias";
    return true;
  }

  bool take_residual(Draft& product, const Value& addend, const Value& result) {
    if (skips("fused-residual") || !have_one_shape(addend, result) ||
        !fill_slot(product, residual_slot, &addend))
      return false;
    family_ = "fused-residual";
    return true;
  }

  Rewriter& r_;
  const Strings& skipped_;
  std::string_view family_;
};

Outcome fused_step(Rewriter& r, const Layer& root, const Strings& skipped, std::string_view family) {
  Epilogue epilogue{r, skipped};
  const auto draft = epilogue.of(root.output(), most_steps);
  return draft && epilogue.family() == family ? draft->add(r) : no_match;
}

Outcome silu_of_group_norm(Rewriter& r, const Layer& root) {
  const Layer* norm = private_maker<GroupNorm>(r, root.input(0));
  if (!norm || !made_by(UnaryOp::swish, root.output()) || root.as<Unary>()->alpha.value_or(1) != 1 ||
      norm->as<GroupNorm>()->silu)
    return no_match;
  return r.add(norm->descriptor().with(&norm->as<GroupNorm>()->silu, true), Draft::of(*norm).inputs);
}

}  // namespace

std::optional<Draft> with_epilogue(Rewriter& r, const Value* value, const Strings& skipped) {
  return Epilogue{r, skipped}.of(value, most_steps);
}

Patterns product_fusions(const Strings& skipped) {
  const auto step = [&](std::string_view family) {
    return [skipped, family](Rewriter& r, const Layer& root) { return fused_step(r, root, skipped, family); };
  };
  // A kernel may keep its sums in more bits until it has taken the last step.
  return {on<Binary, Variadic>("fused-bias", step("fused-bias")).inexact(),
          on<Binary, Variadic>("fused-residual", step("fused-residual")).inexact(),
          on<Unary, Clip, Binary>("fused-activation", step("fused-activation")).inexact(),
          on<Unary>("fused-activation", silu_of_group_norm).inexact()};
}

}  // namespace strata::fusion
