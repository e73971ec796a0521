#include "type_reader.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "formula_names.hpp"
#include "functions.hpp"
#include "strata/proto/signatures.hpp"

namespace strata::parser {
namespace {

bool is_word_character(char c) {
  return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool is_identifier(std::string_view name) {
  static constexpr auto python_keywords = std::to_array<std::string_view>(
      {"False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
       "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
       "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
       "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield"});
  return !name.empty() && name.front() > '9' && std::ranges::all_of(name, is_word_character) &&
         !std::ranges::binary_search(python_keywords, name);
}

/// Some exporters write one placeholder, such as "?" or "None", for every dim that is open, equal or not.
bool is_name(const std::string& name) {
  static constexpr auto placeholders = std::to_array<std::string_view>({"None", "none", "null", "-1"});
  const auto is_telling = [](char c) {
    return (is_word_character(c) && c != '_') || static_cast<unsigned char>(c) > 127;
  };
  return std::ranges::any_of(name, is_telling) && std::ranges::count(placeholders, name) == 0;
}

/// Such as `224.0` or `1..512`. As names, two of them would make their axes equal.
bool looks_like_size(std::string_view entry) {
  return entry.find_first_not_of("0123456789.+-:eExX ") == std::string_view::npos &&
         entry.find_first_of("0123456789.:") < entry.find_first_of("eExX");
}

bool is_from_later_onnx(const onnx::ModelProto& model) {
  return model.ir_version() > onnx::IR_VERSION ||
         std::ranges::any_of(model.opset_import(), [](const auto& import) {
           return canonical_domain(import.domain()).empty() && import.version() > proto::newest_opset("");
         });
}

}  // namespace

TypeReader::TypeReader(const onnx::ModelProto& model, const ParseOptions& options)
    : graph_(model.graph()), options_(options), is_from_later_onnx_(is_from_later_onnx(model)) {
  std::vector<std::string_view> input_names;
  for (const onnx::ValueInfoProto& input : model.graph().input()) {
    input_names.push_back(input.name());
    for (const auto& dim : input.type().tensor_type().shape().dim()) {
      if (is_identifier(dim.dim_param())) reserved_.insert(dim.dim_param());
    }
  }
  for (const auto& [input, entries] : options.shapes) {
    if (std::ranges::find(input_names, input) == input_names.end()) {
      throw OptionError(
          printable(text("the model has no input '{}'; its inputs are: {}", input, join(input_names))));
    }
    for (const std::string& entry : entries) {
      if (is_identifier(entry)) reserved_.insert(entry);
    }
  }
  for (const auto& [name, bounds] : options.dims) {
    if (bounds.low < 0 || bounds.high < bounds.low)
      throw OptionError(
          printable(text("the dim '{}' cannot range from {} to {}", name, bounds.low, bounds.high)));
  }
}

Type TypeReader::read_input(const onnx::ValueInfoProto& input) {
  const auto replaced = options_.shapes.find(input.name());
  if (replaced == options_.shapes.end()) {
    Type type = read(input.type(), Cause::input);
    if (!type.is_tensor() || std::ranges::all_of(type.shape(), &Dim::is_known)) return type;
    std::size_t axis = 0;
    return type.map_dims([&](const Dim& dim) {
      const std::size_t this_axis = axis++;
      if (dim.is_known()) return dim;
      const std::string identifier = unused_identifier(text("{}_{}", input.name(), this_axis));
      const auto& stated = input.type().has_tensor_type() ? input.type().tensor_type().shape()
                                                          : input.type().sparse_tensor_type().shape();
      return new_symbol(stated.dim(static_cast<int>(this_axis)).dim_param(), identifier, Cause::input);
    });
  }
  if (!input.type().has_tensor_type())
    throw OptionError(printable(text("the input '{}' is not a tensor, so it has no shape", input.name())));
  Dims dims;
  for (const std::string& entry : replaced->second) {
    std::int64_t number = -1;
    const bool is_number =
        std::from_chars(entry.data(), entry.data() + entry.size(), number).ptr == entry.data() + entry.size();
    if (is_number ? number < 0 : !is_name(entry) || looks_like_size(entry)) {
      throw OptionError(
          printable(text("'{}' in the shape of '{}' must be a size or a name; to leave an axis open "
                         "or give it a range, name it",
                         entry, input.name())));
    }
    dims.push_back(is_number ? number : named(entry, Cause::input));
  }
  if (dims.size() > limits::rank) throw OptionError(text("a shape may have at most {} dims", limits::rank));
  return {read_tensor(input.type().tensor_type().elem_type(), nullptr, Cause::input).dtype(),
          std::move(dims)};
}

Type TypeReader::read(const onnx::TypeProto& type, Cause cause) {
  const auto tensor = [&](const auto& stated) {
    return read_tensor(stated.elem_type(), stated.has_shape() ? &stated.shape() : nullptr, cause);
  };
  switch (type.value_case()) {
    case onnx::TypeProto::kTensorType: return tensor(type.tensor_type());
    case onnx::TypeProto::kSparseTensorType: return tensor(type.sparse_tensor_type());
    case onnx::TypeProto::kSequenceType: return Type::sequence(read(type.sequence_type().elem_type(), cause));
    case onnx::TypeProto::kOptionalType: return Type::optional(read(type.optional_type().elem_type(), cause));
    case onnx::TypeProto::kMapType:
      return Type::map(read_tensor(type.map_type().key_type(), nullptr, cause).dtype(),
                       read(type.map_type().value_type(), cause));
    default: return {};
  }
}

Type TypeReader::read_tensor(int dtype_number, const onnx::TensorShapeProto* shape, Cause cause) {
  const auto dtype = dtype_number == 0 || is_later_dtype(dtype_number) ? DataType::undefined
                                                                       : data_type_numbered(dtype_number);
  if (!dtype) throw Fault(Code::dtype_mismatch, "its dtype number {} is not one of ONNX's", dtype_number);
  if (!shape) return {*dtype, {}};
  if (shape->dim().empty()) return {*dtype, Shape::scalar()};
  if (std::cmp_greater(shape->dim_size(), limits::rank))
    throw Fault(Code::limit, "rank {} is past the limit of {}", shape->dim_size(), limits::rank);
  Dims dims;
  dims.reserve(static_cast<std::size_t>(shape->dim_size()));
  for (const auto& dim : shape->dim()) {
    const bool is_size = dim.has_dim_value() && dim.dim_value() >= 0;
    dims.push_back(is_size                    ? dim.dim_value()
                   : is_name(dim.dim_param()) ? named(dim.dim_param(), cause)
                                              : Dim{});
  }
  return {*dtype, std::move(dims)};
}

Dim TypeReader::named(const std::string& name, Cause cause) {
  return dims_.find_or_add(name, [&] {
    return std::pair{name,
                     new_symbol(name, reserved_.contains(name) ? name : unused_identifier(name), cause)};
  });
}

Dim TypeReader::new_symbol(const std::string& name, std::string identifier, Cause cause) {
  Symbol symbol{.name = std::move(identifier), .cause = cause};
  if (name != symbol.name) symbol.spelling = name;
  if (cause != Cause::input) return Dim{std::move(symbol)};
  input_symbols_.push_back(symbol.name);
  auto option = name.empty() ? options_.dims.end() : options_.dims.find(name);
  if (option == options_.dims.end()) option = options_.dims.find(symbol.name);
  if (option != options_.dims.end()) {
    used_options_.insert(option->first);
    symbol.low_end = detail::LowEnd::given;
  } else if (const auto size = size_by_formula(name, graph_, options_)) {
    return *size;
  }
  symbol.bounds = option == options_.dims.end() ? Bounds{1, limits::input_dim} : option->second;
  return symbol.bounds.low == symbol.bounds.high ? Dim{symbol.bounds.low} : Dim{std::move(symbol)};
}

std::string TypeReader::unused_identifier(std::string_view name) {
  std::string stem;
  for (const char c : name) {
    if (is_word_character(c) || (!stem.empty() && stem.back() != '_')) stem += is_word_character(c) ? c : '_';
  }
  if (!is_identifier(stem)) stem = stem.empty() ? "dim" : "dim_" + stem;
  std::string identifier = stem;
  while (reserved_.contains(identifier) || !identifiers_.insert(identifier, 0))
    identifier = text("{}_{}", stem, ++identifiers_[stem] + 1);
  return identifier;
}

void TypeReader::check_dims_were_used() const {
  for (const auto& [name, bounds] : options_.dims) {
    if (used_options_.contains(name)) continue;
    const std::string known =
        input_symbols_.empty() ? "its inputs have no open dims" : "its dims are: " + join(input_symbols_);
    throw OptionError(printable(text("the model has no dim '{}'; {}", name, known)));
  }
}

}  // namespace strata::parser
