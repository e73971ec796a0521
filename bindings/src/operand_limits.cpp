#include "operand_limits.hpp"

#include <algorithm>

#include "strata/layers/layers.hpp"
#include "strata/layers/resolved.hpp"

namespace strata::bindings {
namespace {

bool has_negative(const Ints& axes) {
  return std::ranges::any_of(axes, [](std::int64_t axis) { return axis < 0; });
}

std::optional<TensorView<float>> constant_floats(const Value* value) {
  if (!value || value->role() != Role::constant || value->dtype() != DataType::float32) return std::nullopt;
  const Tensor& tensor = *value->tensor();
  return tensor.has_data() && !tensor.sparse() ? std::optional{tensor.view<float>()} : std::nullopt;
}

std::optional<double> only_float(const Value* value) {
  const Contents contents = value && value->shape().count() == 1 ? value->contents() : Contents{};
  const double* number = contents.elements() ? std::get_if<double>(&contents.elements()->front()) : nullptr;
  return number ? std::optional{*number} : std::nullopt;
}

bool broadcasts(const LimitQuery& at) {
  const Value* result = at.layer.output();
  const auto is_narrower = [&](const Value* input) {
    const auto is_kept = [](const Dim& own, const Dim& wide) { return own != 1 || wide == 1; };
    return result->shape().has_rank() && !std::ranges::equal(input->shape(), result->shape(), is_kept);
  };
  return at.layer.as<Variadic>() && result && std::ranges::any_of(at.operands, is_narrower);
}

bool shrinks(const LimitQuery& at) {
  const auto scales = at.layer.as<Resize>() ? constant_floats(at.operand(2)) : std::nullopt;
  return scales && std::ranges::any_of(*scales, [](float scale) { return scale < 1; });
}

bool has_negative_axis(const LimitQuery& at) {
  const Layer& layer = at.layer;
  // These have always counted from the back by default.
  if (layer.as<OneHot>() || layer.as<TopK>() || layer.as<LpNorm>()) return false;
  if (const auto* scan = layer.as<Scan>())
    return has_negative(scan->input_axes) || has_negative(scan->output_axes);
  const LayerTraits traits = layer.descriptor().traits();
  if (traits.axis) return *traits.axis < 0;
  if (traits.axes) return has_negative(*traits.axes);
  const auto given = traits.axes_input ? known_integers(at.operand(*traits.axes_input)) : std::nullopt;
  return given && std::ranges::any_of(*given, [](const Dim& axis) { return !surely_at_least(axis, 0); });
}

bool has_crossed_bounds(const LimitQuery& at) {
  if (!at.layer.as<Clip>()) return false;
  const auto low = only_float(at.operand(1));
  const auto high = only_float(at.operand(2));
  return low && high && *low > *high;
}

bool has_unlike_branches(const LimitQuery& at) {
  if (!at.layer.as<If>() || at.layer.subgraphs().size() != 2 || at.imports.was_before(11)) return false;
  const auto may_agree = [](const Dim& a, const Dim& b) {
    return !a.is_constant() || !b.is_constant() || a == b;
  };
  const auto are_alike = [&](const Value* a, const Value* b) {
    return !a->shape().has_rank() || !b->shape().has_rank() ||
           std::ranges::equal(a->shape(), b->shape(), may_agree);
  };
  return !std::ranges::equal(at.layer.subgraphs()[0].outputs(), at.layer.subgraphs()[1].outputs(), are_alike);
}

bool has_several_scales(const LimitQuery& at) {
  return (at.layer.as<Quantize>() || at.layer.as<Dequantize>()) && at.operand(1)->shape().count() != 1;
}

bool has_scales_in_a_grid(const LimitQuery& at) {
  const auto is_unblocked = [](const auto* layer) { return layer && !layer->block_size; };
  return (is_unblocked(at.layer.as<Quantize>()) || is_unblocked(at.layer.as<Dequantize>())) &&
         at.operand(1)->shape().rank() > 1;
}

/// Before opset 23 the precision was open, and ONNX Runtime took float.
bool would_divide_coarsely(const LimitQuery& at) {
  const auto* layer = at.layer.as<Quantize>();
  return layer && !layer->compute_dtype && at.imports.was_before(23) &&
         bit_width(at.operand(1)->dtype()) == 16;
}

bool has_scales_and_sizes(const LimitQuery& at) {
  return at.layer.as<Resize>() && at.operand(2) && at.operand(3);
}

bool samples_no_image(const LimitQuery& at) {
  return at.layer.as<GridSample>() && at.operand(0)->shape().has_rank() && at.operand(0)->shape().rank() != 4;
}

bool counts_split_heads(const LimitQuery& at) {
  const auto* layer = at.layer.as<Attention>();
  return layer && (layer->heads || layer->kv_heads) && at.operand(0)->shape().rank() == 4;
}

bool floors_floats(const LimitQuery& at) {
  const auto* layer = at.layer.as<Binary>();
  return layer && layer->op == BinaryOp::mod && is_floating(at.operand(0)->dtype());
}

/// The operator is a function, whose `Reshape` fails on an empty tensor where the fused layers did not.
bool may_group_nothing(const LimitQuery& at) {
  const auto* layer = at.layer.as<GroupNorm>();
  return layer && layer->groups && at.layer.op_type().empty() &&
         !surely_at_least(at.operand(0)->shape().count(), 1);
}

struct Limit {
  /// It holds from the first of these opsets, and ends with the second.
  std::int64_t since;
  std::int64_t until;
  bool (*is_passed)(const LimitQuery&);
  std::string_view reason;
};

constexpr std::int64_t no_end = std::numeric_limits<std::int64_t>::max();

constexpr auto operand_limits = std::to_array<Limit>({
    {1, 8, broadcasts, "it broadcasts"},
    {1, 10, shrinks, "it has a scale below 1"},
    {1, 11, has_negative_axis, "it has a negative axis"},
    {1, 11, has_crossed_bounds, "its lower bound is above its upper one"},
    {1, 11, has_unlike_branches, "its branches give different shapes"},
    {1, 13, has_several_scales, "it has several scales"},
    {1, 20, samples_no_image, "its data is no image of rank 4"},
    {1, 28, floors_floats, "it takes the floored remainder of floats"},
    {1, no_end, has_scales_in_a_grid, "its scale has several axes, but it has no blocks"},
    {13, no_end, has_scales_and_sizes, "it has scales and sizes"},
    {18, no_end, may_group_nothing, "its data may be empty"},
    {23, no_end, would_divide_coarsely, "it would divide in 16 bits"},
    {25, no_end, counts_split_heads, "it has numbers of heads at rank 4"},
});

}  // namespace

std::string_view limit_passed(const LimitQuery& query) {
  const std::int64_t opset = query.imports.opset();
  for (const auto& [since, until, is_passed, reason] : operand_limits) {
    if (opset >= since && opset < until && is_passed(query)) return reason;
  }
  return {};
}

std::string_view limit_assumed(const LimitQuery& query) {
  const bool may_shrink = query.imports.opset() < 10 && !query.imports.was_before(10) &&
                          query.layer.as<Resize>() && !constant_floats(query.operand(2));
  return may_shrink ? "no Resize is given a scale below 1, which this opset cannot express" : "";
}

}  // namespace strata::bindings
