#include <algorithm>
#include <cmath>

#include "facts.hpp"
#include "strata/graph/kind_access.hpp"
#include "strata/layers/convolution.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/normalization.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/layers/window.hpp"

namespace strata::description {
namespace {

/// Whether the formula is allowed at every size.
bool allows_formula(const Limit& limit, const Dim& dim) {
  if (!limit.listed) {
    const auto whole = [](double bound) {
      return static_cast<std::int64_t>(std::clamp(bound, -0x1p62, 0x1p62));
    };
    return (!limit.min || surely_at_least(dim, whole(std::ceil(*limit.min)))) &&
           (!limit.max || surely_at_least(whole(std::floor(*limit.max)), dim));
  }
  // It must stay within an unbroken run of listed numbers.
  return std::ranges::any_of(*limit.listed, [&](const Field::Data& listed) {
    const auto* first = std::get_if<std::int64_t>(&listed);
    if (!first || !surely_at_least(dim, *first)) return false;
    std::int64_t last = *first;
    while (last < Bounds::no_high && allows(limit, last + 1)) ++last;
    return surely_at_least(last, dim);
  });
}

bool allows_dims(const Limit& limit, const Dims& dims) {
  if (const auto numbers = Shape{dims}.constants()) return allows(limit, *numbers);
  return std::ranges::all_of(dims, [&](const Dim& dim) { return allows_formula(limit, dim); });
}

/// What a list of a window really is, where its field may be empty or overruled by `auto_pad`.
std::optional<Dims> window_list(const Layer& layer, std::string_view name) {
  const Window* stated = layer.descriptor().traits().window;
  const auto window = explicit_window(layer);
  if (!stated || !window) return std::nullopt;
  const auto is = [&](const Ints& list) { return layer.descriptor().name_of(&list) == name; };
  if (is(stated->kernel)) return window->kernel;
  if (is(stated->pads)) return window->pads;
  if (is(stated->strides)) return Dims(window->strides.begin(), window->strides.end());
  if (is(stated->dilations)) return Dims(window->dilations.begin(), window->dilations.end());
  return std::nullopt;
}

/// Axes may be counted from either end.
bool allows_axes(const Limit& limit, const Layer& layer, Ints axes) {
  if (allows(limit, axes)) return true;
  if (!limit.listed && limit.min.value_or(0) >= 0 && limit.max.value_or(0) >= 0) return false;
  const auto rank = std::ssize(value_of_axes(layer)->shape().dims());
  for (std::int64_t& axis : axes) axis -= rank;
  return allows(limit, axes);
}

Support check_field(const Layer& layer, const Field& field, const Limit& limit) {
  const auto verdict = [&](bool is_allowed, const auto& found) {
    return is_allowed ? Support::yes()
                      : Support::no("{} is {}, but must be {}", field.name, found, allowed_by(limit));
  };
  if (const auto list = window_list(layer, field.name)) return verdict(allows_dims(limit, *list), *list);
  const auto axes_field = detail::axes_field(layer.descriptor());
  if (const auto axes =
          axes_field && axes_field->name == field.name ? normalized_axes(layer) : std::nullopt) {
    const bool is_one = std::holds_alternative<std::int64_t>(field.value) && axes->size() == 1;
    return verdict(allows_axes(limit, layer, *axes), is_one ? Field::Data{axes->front()} : *axes);
  }
  return verdict(allows(limit, field.value), field.value);
}

Support check_tensor(const Value& value, const LayerLimits& limits) {
  const Type& type = value.type().innermost();
  if (!allows(limits.dtypes, std::string{to_string(type.dtype())}))
    return Support::no("{} must have dtype {}", value, allowed_by(limits.dtypes));
  const bool limits_ranks = limits.ranks.listed || limits.ranks.min || limits.ranks.max;
  if (limits_ranks && !(type.shape().has_rank() && allows(limits.ranks, std::ssize(type.shape().dims()))))
    return Support::no("{} must have rank {}", value, allowed_by(limits.ranks));
  return Support::yes();
}

/// The steps that a layer has taken in, by the names of the key `fuses`.
std::vector<std::string_view> fused_steps(const Layer& layer) {
  if (const auto* norm = layer.as<GroupNorm>(); norm && norm->silu) return {"activation"};
  const auto* convolution = operation_of<Convolution>(layer);
  const auto* mat_mul = operation_of<MatMul>(layer);
  const auto* gemm = operation_of<Gemm>(layer);
  if (!convolution && !mat_mul && !gemm) return {};
  const auto has_operand = [&](std::size_t slot) {
    return slot < layer.descriptor().traits().quantized_operands.value_or(slot + 1) && layer.input(slot);
  };
  std::vector<std::string_view> steps;
  if (mat_mul && has_operand(2)) steps.emplace_back("bias");
  if (has_operand(3)) steps.emplace_back("residual");
  const FusedActivation& fused = convolution ? convolution->fused : mat_mul ? mat_mul->fused : gemm->fused;
  if (fused.activation != Activation::none) steps.emplace_back("activation");
  return steps;
}

/// `passed` counts the limits that the layer is within before it meets one that it is not.
Support check_limits(const LayerLimits& limits, const Layer& layer, std::size_t& passed) {
  for (const Field& field : limits.fields.empty() ? Fields{} : layer.descriptor().fields()) {
    const auto limit = limits.fields.find(field.name);
    if (limit == limits.fields.end()) continue;
    if (Support support = check_field(layer, field, limit->second); !support) return support;
    ++passed;
  }
  for (const std::string_view step : fused_steps(layer)) {
    if (std::ranges::count(limits.fused, step) == 0)
      return Support::no("the description does not ask for a {} with a fused {}", layer.kind(), step);
  }
  // To have the right fields counts for more than to have many.
  constexpr std::size_t all_fields = 1000;
  passed = all_fields;
  for (const auto slots : {layer.inputs(), layer.outputs()}) {
    for (const Value* value : slots) {
      // Weights, shapes and axes that are known beforehand are the compiler's to convert.
      if (!value || value->role() == Role::constant || value->role() == Role::formula) continue;
      if (Support support = check_tensor(*value, limits); !support) return support;
      ++passed;
    }
  }
  for (const auto& [name, fact] : limits.needs.empty() ? Fields{} : facts_of(layer, limits.needs)) {
    const auto limit = limits.needs.find(name);
    if (limit == limits.needs.end()) continue;
    if (!allows(limit->second, fact)) {
      if (name == "fixed" && fact == Field::Data{false}) return Support::no("its sizes must be fixed");
      return Support::no("{} is {}, but must be {}", name, fact, allowed_by(limit->second));
    }
    ++passed;
  }
  return Support::yes();
}

}  // namespace

Support check_layer(const LimitsByKind& kinds, const Layer& layer) {
  const auto found = kinds.find(layer.kind());
  if (found == kinds.end()) return Support::no("{} is not supported", layer.kind());
  Support closest;
  std::size_t most_passed = 0;
  for (const LayerLimits& limits : found->second) {
    std::size_t passed = 0;
    Support support = check_limits(limits, layer, passed);
    if (support) return support;
    if (closest.reason.empty() || passed > most_passed)
      std::tie(closest, most_passed) = std::pair{std::move(support), passed};
  }
  return closest;
}

}  // namespace strata::description
