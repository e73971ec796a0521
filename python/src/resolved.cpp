// What a backend asks of a layer or a value: slots by name, resolved parameters, and scales.

#include "strata/layers/resolved.hpp"

#include "bindings.hpp"
#include "strata/layers/operands.hpp"

namespace strata::python {
namespace {

using namespace nb::literals;

struct HeldQuantization {
  std::optional<Handle<Value>> scale;
  std::optional<Handle<Value>> zero_point;
  std::optional<std::int64_t> axis;
  std::optional<std::int64_t> block_size;
};

template <class Owner>
std::optional<HeldQuantization> held_by(const Handle<Owner>& owner,
                                        const std::optional<Quantization>& found) {
  if (!found) return std::nullopt;
  return HeldQuantization{owner.to(found->scale), owner.to(found->zero_point), found->axis,
                          found->block_size};
}

template <class Ask>
auto with_key_error(const Ask& ask) {
  try {
    return ask();
  } catch (const std::out_of_range& error) {
    throw nb::key_error(error.what());
  }
}

template <class List>
std::optional<nb::tuple> tuple_if_any(const std::optional<List>& list) {
  return list ? std::optional{tuple_of(*list)} : std::nullopt;
}

}  // namespace

void bind_resolved(nb::module_& module) {
  using Self = const Handle<Layer>&;
  const auto print_slice = [](const AxisSlice& self) {
    return text("first={} step={} count={}", self.first, self.step, self.count);
  };
  printed_class<AxisSlice>(module, "AxisSlice", print_slice)
      .def_ro("first", &AxisSlice::first)
      .def_ro("step", &AxisSlice::step)
      .def_ro("count", &AxisSlice::count);
  nb::class_<HeldQuantization>(module, "Quantization")
      .def_prop_ro("scale", [](const HeldQuantization& self) { return self.scale; })
      .def_prop_ro("zero_point", [](const HeldQuantization& self) { return self.zero_point; })
      .def_ro("axis", &HeldQuantization::axis)
      .def_ro("block_size", &HeldQuantization::block_size);

  nb::borrow<nb::class_<Handle<Value>>>(module.attr("Value"))
      .def_prop_ro("quantization",
                   [](const Handle<Value>& self) { return held_by(self, quantization_of(*self)); });
  nb::borrow<nb::class_<Handle<Layer>>>(module.attr("Layer"))
      .def(
          "input",
          [](Self self, std::string_view name) {
            return with_key_error([&] { return self.to(self->input(name)); });
          },
          "name"_a)
      .def(
          "output",
          [](Self self, std::string_view name) {
            return with_key_error([&] { return self.to(self->output(name)); });
          },
          "name"_a)
      .def(
          "quantization",
          [](Self self, std::string_view name) {
            return with_key_error([&] { return held_by(self, quantization_of(*self, name)); });
          },
          "name"_a)
      .def_prop_ro("pads", [](Self self) { return tuple_if_any(explicit_pads(*self)); })
      .def_prop_ro("auto_pad", [](Self self) { return to_string(equivalent_auto_pad(*self)); })
      .def_prop_ro("slices", [](Self self) { return tuple_if_any(explicit_slice(*self)); })
      .def_prop_ro("scales", [](Self self) { return tuple_if_any(explicit_scales(*self)); });
}

}  // namespace strata::python
