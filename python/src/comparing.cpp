// What `compare` takes from the command: its reading of `--dim` and `--shape`, and of text syntax.

#include <algorithm>

#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "strata/proto/file_kinds.hpp"
#include "strata/proto/text_syntax.hpp"
#include "strata/report/arguments.hpp"

namespace strata::python {
namespace {

Strings encode_words(const std::vector<nb::str>& words) {
  Strings encoded(words.size());
  std::ranges::transform(words, encoded.begin(), encode);
  return encoded;
}

/// Gives the `dims` and `shapes` that `parse` takes.
nb::tuple read_sizes(const std::vector<nb::str>& dim_arguments, const std::vector<nb::str>& shape_arguments) {
  const ParseOptions options =
      report::read_size_arguments(encode_words(dim_arguments), encode_words(shape_arguments));
  nb::dict dims;
  for (const auto& [name, range] : options.dims) dims[decode(name)] = nb::make_tuple(range.low, range.high);
  nb::dict shapes;
  for (const auto& [name, entries] : options.shapes) shapes[decode(name)] = tuple_of(entries, decode);
  return nb::make_tuple(dims, shapes);
}

/// The binary form of a model in text syntax, which has not been through the writer; None for any other.
std::optional<nb::bytes> compile_if_text(const nb::bytes& model) {
  const std::span bytes{static_cast<const std::byte*>(model.data()), model.size()};
  if (!proto::is_text(bytes)) return std::nullopt;
  const Bytes binary = proto::compile_text(proto::as_text(bytes));
  return nb::bytes{binary.span.data(), binary.span.size()};
}

}  // namespace

void bind_comparing(nb::module_& module) {
  module.def("_read_size_arguments", read_sizes);
  module.def("_compile_text", compile_if_text);
}

}  // namespace strata::python
