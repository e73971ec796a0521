#include "bindings.hpp"

namespace strata::python {

nb::str decode(std::string_view bytes) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size follows.
  PyObject* const decoded = PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "surrogateescape");
  if (!decoded) throw nb::python_error{};
  return nb::steal<nb::str>(decoded);
}

std::string encode(const nb::str& name) {
  const nb::bytes bytes{name.attr("encode")("utf-8", "surrogateescape")};
  return {bytes.c_str(), bytes.size()};
}

}  // namespace strata::python
