#include "transforms/legalize/signed_codes.hpp"

#include <algorithm>
#include <unordered_set>

#include "strata/layers/operands.hpp"
#include "strata/layers/pooling.hpp"
#include "strata/layers/quantization.hpp"
#include "strata/passes/operand.hpp"
#include "strata/passes/tensors.hpp"
#include "transforms/support/data_movement.hpp"

namespace strata {
namespace signing {
namespace {

/// Where a layer has uint8 codes, and their zero point.
struct Codes {
  /// Nothing for the result.
  std::optional<std::size_t> slot;
  std::size_t zero_point;
};

std::vector<Codes> unsigned_codes_of(const Layer& layer) {
  const auto is_unsigned = [](const Value* value) { return value && value->dtype() == DataType::uint8; };
  std::vector<Codes> found;
  if (layer.as<Quantize>() && is_unsigned(layer.output())) found.push_back({std::nullopt, 2});
  if (layer.as<Dequantize>() && is_unsigned(layer.input(0))) found.push_back({0, 2});
  const LayerTraits traits = layer.descriptor().traits();
  if (traits.operands.listed().empty()) return found;
  const std::size_t operands = traits.quantized_operands.value_or(0);
  for (std::size_t slot = 0; slot < operands; ++slot) {
    if (is_unsigned(layer.input(slot)) && quantization_of(layer, slot))
      found.push_back({slot, operands + 2 * slot + 1});
  }
  if (is_unsigned(layer.output()) && quantization_of_result(layer))
    found.push_back({std::nullopt, 3 * operands + 1});
  return found;
}

/// The codes with the other sign. `original` tells what they stand for, which engines keep with a tensor.
const Value* shifted(Rewriter& r, const Value* codes, const Value* original) {
  if (const Tensor* tensor = readable_numbers(codes)) return r.constant(with_other_sign(*tensor));
  const auto meaning = original ? quantization_of(*original) : std::nullopt;
  const double given_scale = meaning ? only_number(meaning->scale).value_or(0) : 0;
  const auto given_zero = meaning && meaning->zero_point ? only_number(meaning->zero_point) : 0;
  // Within these, quantizing gives back each code.
  const bool is_kept = given_scale > 1e-30 && given_scale < 1e30 && given_zero;
  const Value* scale = r.scalar(is_kept ? given_scale : 1, DataType::float32);
  const auto zero_point = [&](DataType dtype) {
    return r.scalar((is_kept ? *given_zero : 0) - (dtype == DataType::int8 ? 128 : 0), dtype);
  };
  // Whatever takes quantized layers has these two.
  const Value* real = r.add(Dequantize{}, {codes, scale, zero_point(codes->dtype())});
  return r.add(Quantize{}, {real, scale,
                            zero_point(codes->dtype() == DataType::int8 ? DataType::uint8 : DataType::int8)});
}

class SignedCodes final : public Translation {
 public:
  SignedCodes() : Translation("signed-codes") {}

  Outcome translate(Rewriter& r, const Layer& layer, const Values& given) override {
    const std::vector<Codes> all = unsigned_codes_of(layer);
    const rewriting::Slots followed = all.empty() ? followed_slots(layer) : rewriting::Slots{};
    if (all.empty() && followed.empty()) return no_match;
    Values inputs = given;
    Descriptor descriptor = layer.descriptor();
    rewriting::Slots signed_slots = followed;
    shifts_results_ = !followed.empty();
    for (const auto& [slot, zero_point] : all) {
      if (slot) signed_slots.push_back(*slot);
      shifts_results_ = shifts_results_ || !slot;
      inputs.resize(std::max(inputs.size(), zero_point + 1));
      if (!inputs[zero_point]) inputs[zero_point] = zeros_like(r, inputs[zero_point - 1]);
      signed_slots.push_back(zero_point);
    }
    for (std::size_t slot = 0; slot < inputs.size(); ++slot) {
      const bool is_to_be_signed = std::ranges::count(signed_slots, slot) > 0;
      if (is_to_be_signed != signed_.contains(layer.input(slot)))
        inputs[slot] = shifted(r, inputs[slot], layer.input(slot));
    }
    if (const auto* quantize = descriptor.as<Quantize>()) descriptor = descriptor.with(&quantize->to, {});
    return r.add(descriptor, inputs, layer.outputs().size());
  }

  void accept(const Layer& layer) override {
    for (const Value* output : layer.outputs()) {
      if (shifts_results_ && output && output->dtype() == DataType::uint8) signed_.insert(output);
    }
  }

  const Value* restore(Rewriter& r, const Value& original, const Value* value) override {
    return signed_.contains(&original) ? shifted(r, value, &original) : value;
  }

  [[nodiscard]] bool keeps_name(const Value& original) const override { return !signed_.contains(&original); }

 private:
  /// The operands of a layer that picks among codes, if they are signed by now.
  [[nodiscard]] rewriting::Slots followed_slots(const Layer& layer) const {
    const bool pools = layer.as<Pooling>() && layer.as<Pooling>()->op == PoolOp::max;
    const rewriting::Slots slots = pools ? rewriting::Slots{0} : rewriting::moved_slots(layer);
    const auto is_signed = [&](std::size_t slot) { return signed_.contains(layer.input(slot)); };
    return std::ranges::any_of(slots, is_signed) && !rewriting::adds_zeros(layer) ? slots
                                                                                  : rewriting::Slots{};
  }

  static const Value* zeros_like(Rewriter& r, const Value* scale) {
    const auto sizes = scale ? scale->shape().constants() : std::nullopt;
    if (!sizes) throw Decline("the shape of its zero point is not known");
    return r.constant(broadcast(Tensor::scalar(std::uint8_t{0}), *sizes));
  }

  /// Values of the original.
  std::unordered_set<const Value*> signed_;
  bool shifts_results_ = false;
};

}  // namespace
}  // namespace signing

bool has_unsigned_codes(const Graph& graph) {
  return std::ranges::any_of(graph.layers(),
                             [](const Layer* layer) { return !signing::unsigned_codes_of(*layer).empty(); });
}

Tensor with_other_sign(const Tensor& codes) {
  const bool is_signed = codes.dtype() == DataType::int8;
  const Tensor shift = Tensor::scalar<std::int32_t>(is_signed ? 128 : -128);
  return cast(elementwise(BinaryOp::add, cast(codes, DataType::int32), shift),
              is_signed ? DataType::uint8 : DataType::int8);
}

Graph with_signed_codes(const Graph& graph, Context& context) {
  signing::SignedCodes translation;
  return context.translate(graph, translation);
}

}  // namespace strata
