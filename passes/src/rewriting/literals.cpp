#include "rewriting/literals.hpp"

#include <algorithm>
#include <bit>

namespace strata::rewriting {
namespace {

bool can_hold(DataType dtype, const Element& element) {
  if (dtype == DataType::float32 || dtype == DataType::float64)
    return std::holds_alternative<double>(element);
  const bool is_whole = is_integer(dtype) || dtype == DataType::boolean;
  return is_whole && bit_width(dtype) >= 8 && as_dim(element).follows_from_inputs();
}

/// The bits of a number in this dtype, or nothing for a formula.
std::optional<std::uint64_t> bits_of(const Element& element, DataType dtype) {
  const auto* number = std::get_if<double>(&element);
  if (!number) return as_dim(element).constant();
  if (dtype == DataType::float64) return std::bit_cast<std::uint64_t>(*number);
  return std::bit_cast<std::uint32_t>(static_cast<float>(*number));
}

}  // namespace

bool are_in_input_dims(std::span<const Dim> dims) {
  return std::ranges::all_of(dims, &Dim::follows_from_inputs);
}

bool is_literal(const Value& value) {
  const Contents contents = value.contents();
  return value.type().is_tensor() && contents.elements() != nullptr && bit_width(value.dtype()) > 0 &&
         std::ranges::all_of(*contents.elements(),
                             [&](const Element& element) { return can_hold(value.dtype(), element); });
}

const Value* add_literal(Graph& graph, std::string_view name, const Type& type, const Elements& elements) {
  std::string bytes;
  for (const Element& element : elements) {
    const auto bits = bits_of(element, type.dtype());
    if (!bits) {
      Dims formulas;
      std::ranges::transform(elements, std::back_inserter(formulas), as_dim);
      return graph.add_formula(name, type, formulas);
    }
    for (int shift = 0; shift < bit_width(type.dtype()); shift += 8)
      bytes.push_back(static_cast<char>(*bits >> shift));
  }
  return graph.add_constant(name, {type.dtype(), type.shape(), std::move(bytes)});
}

}  // namespace strata::rewriting
