#include "strata/bindings/attribute.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "strata/graph/contents.hpp"
#include "strata/graph/diagnostic.hpp"
#include "strata/proto/messages.hpp"

namespace strata::bindings {
namespace {

using onnx::AttributeProto;

/// The elements, if a `T` holds each exactly.
template <class T>
std::optional<std::vector<T>> exact_elements(const Tensor& tensor) {
  if (tensor.dtype() == data_type_of<T>()) {
    const TensorView<T> all = tensor.view<T>();
    return std::vector<T>{all.begin(), all.end()};
  }
  const Contents contents = Contents::of(tensor);
  if (!contents.elements()) return std::nullopt;
  std::vector<T> all;
  for (const Element& element : *contents.elements()) {
    if constexpr (std::integral<T>) {
      const auto number = as_dim(element).constant();
      if (!number) return std::nullopt;
      all.push_back(*number);
    } else {
      const double* number = std::get_if<double>(&element);
      if (!number || (static_cast<T>(*number) != *number && !std::isnan(*number))) return std::nullopt;
      all.push_back(static_cast<T>(*number));
    }
  }
  return all;
}

std::optional<Strings> string_elements(const Tensor& tensor) {
  if (tensor.dtype() != DataType::string) return std::nullopt;
  return Strings{tensor.strings().begin(), tensor.strings().end()};
}

template <class T>
std::optional<Datum> list_or_one(std::optional<std::vector<T>> elements, bool is_list) {
  if (!elements || (!is_list && elements->size() != 1)) return std::nullopt;
  return is_list ? Datum{*std::move(elements)} : Datum{std::move(elements->front())};
}

}  // namespace

std::optional<Datum> default_of(const proto::AttributeSignature& formal) {
  switch (formal.has_default ? formal.type : AttributeProto::UNDEFINED) {
    case AttributeProto::INT: return formal.default_int;
    case AttributeProto::FLOAT: return formal.default_float;
    case AttributeProto::STRING: return std::string{formal.default_string};
    case AttributeProto::INTS: return Ints{formal.default_ints.begin(), formal.default_ints.end()};
    default: return std::nullopt;
  }
}

Datum datum_of(const Field::Data& value) {
  return std::visit(
      []<class T>(const T& held) -> Datum {
        if constexpr (std::same_as<T, bool>) {
          return std::int64_t{held};
        } else {
          return held;
        }
      },
      value);
}

Tensor as_tensor(std::string_view name, Datum value) {
  if (auto* tensor = std::get_if<Tensor>(&value)) return std::move(*tensor);
  if (const auto* number = std::get_if<std::int64_t>(&value)) return Tensor::scalar(*number);
  if (const auto* number = std::get_if<float>(&value)) return Tensor::scalar(*number);
  if (auto* word = std::get_if<std::string>(&value)) return {Shape::scalar(), Strings{std::move(*word)}};
  if (const auto* list = std::get_if<Ints>(&value)) return Tensor::list(*list);
  if (const auto* list = std::get_if<Floats>(&value)) return Tensor::list(*list);
  auto* list = std::get_if<Strings>(&value);
  if (!list) throw Fault(Code::bad_attribute, "the attribute {} must be a tensor", name);
  Shape shape{std::ssize(*list)};
  return {std::move(shape), std::move(*list)};
}

std::optional<DataType> as_dtype(std::string_view name, const Datum& value) {
  std::int64_t number = -1;
  if (const auto* word = std::get_if<std::string>(&value)) {
    onnx::TensorProto::DataType named{};
    if (onnx::TensorProto::DataType_Parse(*word, &named)) number = named;
  } else if (const auto* given = std::get_if<std::int64_t>(&value)) {
    number = *given;
  }
  const auto dtype = data_type_numbered(number);
  if (!dtype && number != 0)
    throw UnknownValue(text("the dtype {}", number), "{} is {}, which is not one of ONNX's dtypes", name,
                       number);
  return dtype;
}

std::optional<Datum> held_by(const proto::AttributeSignature& formal, const Tensor& tensor) {
  if (formal.type == AttributeProto::TENSOR) return tensor;
  if (tensor.sparse() || !tensor.has_data() || tensor.shape().rank() > 1) return std::nullopt;
  switch (formal.type) {
    case AttributeProto::INT:
    case AttributeProto::INTS:
      return list_or_one(exact_elements<std::int64_t>(tensor), formal.type == AttributeProto::INTS);
    case AttributeProto::FLOAT:
    case AttributeProto::FLOATS:
      return list_or_one(exact_elements<float>(tensor), formal.type == AttributeProto::FLOATS);
    case AttributeProto::STRING:
    case AttributeProto::STRINGS:
      return list_or_one(string_elements(tensor), formal.type == AttributeProto::STRINGS);
    default: return std::nullopt;
  }
}

Datum held_by(const proto::AttributeSignature& formal, float number) {
  constexpr float largest_whole = 0x1p62F;
  if (formal.type != AttributeProto::INT) return number;
  return std::abs(number) < largest_whole ? static_cast<std::int64_t>(number) : 0;
}

Datum held_by(const proto::AttributeSignature& formal, DataType dtype) {
  if (formal.type == AttributeProto::STRING) return upper_case(to_string(dtype));
  return static_cast<std::int64_t>(dtype);
}

bool same_word(std::string_view a, std::string_view b) {
  return std::ranges::equal(
      a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

std::string upper_case(std::string_view word) {
  std::string upper;
  for (const unsigned char letter : word) upper += static_cast<char>(std::toupper(letter));
  return upper;
}

}  // namespace strata::bindings
