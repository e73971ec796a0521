#pragma once

#include <variant>

#include "strata/graph/descriptor.hpp"
#include "strata/graph/diagnostic.hpp"
#include "strata/proto/signatures.hpp"

namespace strata::bindings {

/// The value of an attribute. `std::monostate` stands for a graph, and for what no layer holds.
using Datum =
    std::variant<std::monostate, std::int64_t, float, std::string, Ints, Floats, Strings, Tensor, Type>;

struct Attribute {
  std::string_view name;
  Datum value;
};

/// A word or a dtype in an attribute that Strata has not heard of. A later opset or runtime may have it.
struct UnknownValue : Fault {
  template <class... Arguments>
  UnknownValue(std::string what_is_unknown, std::string_view pattern, const Arguments&... arguments)
      : Fault(Code::bad_attribute, pattern, arguments...), subject(std::move(what_is_unknown)) {}

  /// Such as "the mode 'sharp'".
  std::string subject;
};

/// The default that a form gives for an attribute. Layers leave lists of floats and of strings empty for it.
[[nodiscard]] std::optional<Datum> default_of(const proto::AttributeSignature& formal);

[[nodiscard]] Datum datum_of(const Field::Data& value);
/// A number, a string or a list as a tensor. Throws a `Fault` for anything else.
[[nodiscard]] Tensor as_tensor(std::string_view name, Datum value);
/// The dtype that a number or, in the first `Cast`, a word stands for. Nothing for 0.
[[nodiscard]] std::optional<DataType> as_dtype(std::string_view name, const Datum& value);

/// The elements of a tensor as a value of this attribute, if it can hold each exactly.
[[nodiscard]] std::optional<Datum> held_by(const proto::AttributeSignature& formal, const Tensor& tensor);
/// A number or a dtype's name, as the type of this attribute.
[[nodiscard]] Datum held_by(const proto::AttributeSignature& formal, float number);
[[nodiscard]] Datum held_by(const proto::AttributeSignature& formal, DataType dtype);

[[nodiscard]] bool same_word(std::string_view a, std::string_view b);
[[nodiscard]] std::string upper_case(std::string_view word);

}  // namespace strata::bindings
