#include "strata/graph/contents.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "strata/graph/diagnostic.hpp"
#include "strata/graph/float16.hpp"

namespace strata {

using detail::Extent;
using detail::Ratio;

namespace {

Element decode(DataType dtype, std::span<const std::byte> bytes, std::size_t index) {
  const auto width = static_cast<std::size_t>(bit_width(dtype));
  std::uint64_t bits = 0;
  std::memcpy(&bits, &bytes[index * width / 8], std::max<std::size_t>(width / 8, 1));
  if (width < 8) bits = bits >> (index * width % 8) & ((1U << width) - 1);
  switch (dtype) {
    case DataType::boolean: return Dim{bits != 0 ? 1 : 0};
    case DataType::float64: return std::bit_cast<double>(bits);
    case DataType::float32: return double{std::bit_cast<float>(static_cast<std::uint32_t>(bits))};
    case DataType::bfloat16: return double{detail::from_bfloat16(static_cast<std::uint16_t>(bits))};
    case DataType::float16: return double{detail::from_float16(static_cast<std::uint16_t>(bits))};
    default: break;
  }
  if (is_signed_integer(dtype)) return Dim{static_cast<std::int64_t>(bits << (64 - width)) >> (64 - width)};
  const auto number = static_cast<std::int64_t>(bits);
  return number >= 0 ? Dim{number} : Dim{};
}

Elements decode_dense(const Tensor& tensor) {
  const std::span bytes = tensor.bytes();
  const auto count = static_cast<std::size_t>(tensor.count());
  Elements elements;
  elements.reserve(count);
  for (std::size_t i = 0; i < count; ++i) elements.push_back(decode(tensor.dtype(), bytes, i));
  return elements;
}

Contents decode_sparse(const Tensor& tensor, const SparseParts& parts) {
  Elements elements(static_cast<std::size_t>(tensor.count()),
                    is_floating(tensor.dtype()) ? Element{0.0} : Element{Dim{0}});
  const Dims strides = parts.indices.shape().rank() == 1 ? Dims{1} : tensor.shape().strides();
  const auto indices = parts.indices.view<std::int64_t>();
  auto index = indices.begin();
  for (const Element& value : decode_dense(parts.values)) {
    Dim offset = 0;
    for (const Dim& stride : strides) offset = offset + stride * *index++;
    const std::int64_t position = offset.constant().value_or(-1);
    if (position < 0 || position >= tensor.count()) return {};
    elements[static_cast<std::size_t>(position)] = value;
  }
  return elements;
}

Elements map_elements(Elements elements, const std::function<Dim(const Dim&)>& change) {
  for (Element& element : elements) {
    if (auto* dim = std::get_if<Dim>(&element)) *dim = change(*dim);
    if (auto* ratio = std::get_if<Ratio>(&element))
      *ratio = {change(ratio->numerator), change(ratio->denominator), ratio->accuracy, ratio->roundings};
    if (!is_known(element)) element = Dim{};
  }
  return elements;
}

}  // namespace

Contents Contents::of(const Tensor& tensor) {
  const DataType dtype = tensor.dtype();
  const bool is_decoded =
      is_integer(dtype) || dtype == DataType::boolean || (is_floating(dtype) && bit_width(dtype) >= 16);
  if (!is_decoded || static_cast<std::size_t>(tensor.count()) > limits::contents || !tensor.has_data())
    return {};
  try {
    return tensor.sparse() ? decode_sparse(tensor, *tensor.sparse()) : decode_dense(tensor);
  } catch (const Fault&) {
    return {};  // Its file has gone, or cannot be read.
  }
}

bool Contents::is_complete() const {
  return elements() != nullptr && std::ranges::all_of(*elements(), is_known);
}

bool Contents::follows_from_inputs() const {
  const auto follows = [](const Element& element) {
    if (const auto* ratio = std::get_if<Ratio>(&element))
      return ratio->numerator.follows_from_inputs() && ratio->denominator.follows_from_inputs();
    const auto* dim = std::get_if<Dim>(&element);
    return dim == nullptr || dim->follows_from_inputs();
  };
  return elements() != nullptr && std::ranges::all_of(*elements(), follows);
}

std::optional<Extent> Contents::extent() const {
  std::optional<Extent> all;
  const auto include = [&](const Extent& part) {
    all = all ? Extent{min(all->least, part.least), max(all->greatest, part.greatest),
                       all->is_tight && part.is_tight}
              : part;
  };
  if (const auto* known = elements()) {
    for (const Element& element : *known) include({as_dim(element), as_dim(element)});
  } else if (const auto* columns = extents()) {
    for (const Extent& column : *columns) include(column);
  }
  return all && all->least.is_known() && all->greatest.is_known() ? all : std::nullopt;
}

Contents Contents::map_dims(const std::function<Dim(const Dim&)>& change) const {
  if (const Items* known = items()) {
    Items changed{change(known->length)};
    for (const Type& type : known->types) changed.types.push_back(type.map_dims(change));
    changed.elements = map_elements(known->elements, change);
    return changed;
  }
  if (const auto* known = extents()) {
    std::vector<Extent> changed;
    for (const auto& [least, greatest, is_tight] : *known)
      changed.push_back({change(least), change(greatest), is_tight});
    return changed;
  }
  if (!elements()) return {};
  return map_elements(*elements(), change);
}

bool is_known(const Element& element) {
  if (const auto* ratio = std::get_if<Ratio>(&element))
    return ratio->numerator.is_known() && ratio->denominator.is_known();
  const auto* dim = std::get_if<Dim>(&element);
  return dim == nullptr || dim->is_known();
}

Dim as_dim(const Element& element) {
  const auto* dim = std::get_if<Dim>(&element);
  return dim ? *dim : Dim{};
}

std::string to_string(const Element& element) {
  if (const auto* number = std::get_if<double>(&element)) return text("{}", *number);
  const auto* ratio = std::get_if<Ratio>(&element);
  if (!ratio) return to_string(std::get<Dim>(element));
  const std::string_view about = ratio->accuracy == Ratio::Accuracy::near ? "about " : "";
  return ratio->denominator == 1 ? text("{}{}", about, ratio->numerator)
                                 : text("{}({}) / ({})", about, ratio->numerator, ratio->denominator);
}

}  // namespace strata
