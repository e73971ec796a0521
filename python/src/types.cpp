// Types, and the constant tensors that have them.

#include <nanobind/ndarray.h>

#include "bindings.hpp"

namespace strata::python {
namespace {

using ByteArray = nb::ndarray<nb::numpy, const std::uint8_t, nb::ndim<1>>;

/// The tensor's own memory. The array holds the Python tensor, which holds the memory.
ByteArray bytes_of(const Tensor& tensor) {
  const std::span bytes = tensor.bytes();
  return {bytes.data(), {bytes.size()}, nb::find(tensor)};
}

std::optional<nb::tuple> sparse_parts_of(const Tensor& tensor) {
  const SparseParts* parts = tensor.sparse();
  if (!parts) return std::nullopt;
  return tuple_of(std::initializer_list<Tensor>{parts->values, parts->indices});
}

}  // namespace

std::optional<std::string_view> dtype_name(DataType dtype) {
  return dtype == DataType::undefined ? std::nullopt : std::optional{to_string(dtype)};
}

std::optional<nb::tuple> dims_of(const Shape& shape) {
  return shape.has_rank() ? std::optional{tuple_of(shape)} : std::nullopt;
}

void bind_types(nb::module_& module) {
  with_equality(printed_class<Type>(module, "Type"))
      .def_prop_ro("kind", [](const Type& self) { return to_string(self.kind()); })
      .def_prop_ro("dtype", [](const Type& self) { return dtype_name(self.dtype()); })
      .def_prop_ro("shape", [](const Type& self) { return dims_of(self.shape()); })
      .def_prop_ro("element", [](const Type& self) {
        return self.kind() > TypeKind::tensor ? std::optional{self.element()} : std::nullopt;
      });

  printed_class<Tensor>(module, "Tensor", [](const Tensor& self) { return to_string(self.type()); })
      .def_prop_ro("dtype", [](const Tensor& self) { return to_string(self.dtype()); })
      .def_prop_ro("shape", [](const Tensor& self) { return tuple_of(*self.shape().constants()); })
      .def_prop_ro("sparse", sparse_parts_of)
      .def("bytes", bytes_of)
      .def("_strings", [](const Tensor& self) { return tuple_of(self.strings(), decode); })
      .def("numpy", [](nb::handle_t<Tensor> self) {
        return nb::module_::import_("strata._arrays").attr("to_numpy")(self);
      });
}

}  // namespace strata::python
