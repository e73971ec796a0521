// The parameters in the constants of kinds that pack them, or that have none.

#include "strata/layers/layers.hpp"
#include "traits/experts.hpp"

namespace strata {
namespace {

Dim unpacked_count(const Layer& layer, std::size_t slot, std::int64_t bits) {
  return floor_div(layer.input(slot)->type().byte_size() * 8, bits);
}

}  // namespace

std::optional<Dim> Fill::weights_in(const Layer& /*layer*/, std::size_t /*slot*/) const { return 0; }
std::optional<Dim> Resize::weights_in(const Layer& /*layer*/, std::size_t /*slot*/) const { return 0; }

std::optional<Dim> BlockQuantizedMatMul::weights_in(const Layer& /*layer*/, std::size_t slot) const {
  if (slot == 1) return Dim{depth} * columns;
  return slot >= 2 && slot <= 4 ? std::optional<Dim>{0} : std::nullopt;
}

std::optional<Dim> BlockScaledMatMul::weights_in(const Layer& layer, std::size_t slot) const {
  if (slot == 1) return unpacked_count(layer, slot, bit_width(weight_dtype));
  return slot >= 2 && slot <= 4 ? std::optional<Dim>{0} : std::nullopt;
}

std::optional<Dim> DequantizePacked::weights_in(const Layer& /*layer*/, std::size_t /*slot*/) const {
  return product(Dims(shape.begin(), shape.end()));
}

std::optional<Dim> BlockQuantizedGather::weights_in(const Layer& layer, std::size_t slot) const {
  if (slot != 0) return 0;
  const Value& table = *layer.input(0);
  return table.dtype() == DataType::uint8 ? unpacked_count(layer, 0, bits) : table.shape().count();
}

std::optional<Dim> MixtureOfExperts::weights_in(const Layer& layer, std::size_t slot) const {
  if (!weight_bits) return std::nullopt;
  for (const auto [matrix, bits] : expert_matrices(*this)) {
    if (slot == matrix) return unpacked_count(layer, slot, bits);
    if (slot == matrix + 2) return layer.input(slot)->shape().count();
  }
  return 0;
}

}  // namespace strata
