// Symbols, and the formulas and conditions over them.

#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>

#include "bindings.hpp"

namespace strata::python {
namespace {

using namespace nb::literals;
using Limit = std::optional<std::int64_t>;

std::pair<Limit, Limit> limits_of(Bounds bounds) {
  return {bounds.low == Bounds::no_low ? Limit{} : bounds.low,
          bounds.high == Bounds::no_high ? Limit{} : bounds.high};
}

/// What dims and conditions share: their symbols, and a value once those have sizes.
template <class T>
nb::class_<T> formula_class(nb::module_& module, const char* name) {
  const auto print = [](const T& self) { return to_string(self); };
  const auto evaluate = [](const T& self, const nb::object& sizes, const nb::kwargs& named) {
    nb::dict all;
    if (!sizes.is_none()) all.update(sizes);
    all.update(named);
    Sizes numbers;
    if (!nb::try_cast(all, numbers)) throw nb::type_error("sizes must map names to 64-bit integers");
    return self.evaluate(numbers);
  };
  return nb::class_<T>(module, name)
      .def("__repr__", print)
      .def("evaluate", evaluate, nb::arg() = nb::none(), "named"_a)
      .def_prop_ro("symbols", [](const T& self) {
        return tuple_of(self.symbols(), [](const Symbol* s) { return *s; });
      });
}

void bind_operator(nb::class_<Dim>& dim, std::string_view name, Dim (*apply)(const Dim&, const Dim&)) {
  const auto reflected = [apply](const Dim& self, const Dim& other) { return apply(other, self); };
  dim.def(text("__{}__", name).c_str(), apply, nb::is_operator());
  dim.def(text("__r{}__", name).c_str(), reflected, nb::is_operator());
}

bool truth_of(const Condition& condition) {
  if (condition.is_true() || condition.is_false()) return condition.is_true();
  throw nb::type_error(text("whether {} depends on the sizes; use evaluate", condition).c_str());
}

void bind_order(nb::class_<Dim>& dim, const char* name, Condition (*compare)(const Dim&, const Dim&)) {
  const auto decide = [compare](const Dim& self, const Dim& other) { return truth_of(compare(self, other)); };
  dim.def(name, decide, nb::is_operator());
}

std::int64_t number_of(const Dim& dim) {
  if (!dim.is_constant()) throw nb::type_error(text("the dim {} is not a number", dim).c_str());
  return *dim.constant();
}

/// A dim that equals an int hashes like it.
Py_hash_t hash_of(const Dim& dim) {
  return nb::hash(dim.is_constant() ? nb::cast(*dim.constant()) : nb::cast(to_string(dim)));
}

}  // namespace

void bind_dims(nb::module_& module) {
  auto symbol =
      with_equality(printed_class<Symbol>(module, "Symbol", [](const Symbol& self) { return self.name; }));
  make_picklable(symbol);
  symbol.def_ro("name", &Symbol::name)
      .def_prop_ro("bounds", [](const Symbol& self) { return limits_of(self.bounds); })
      .def_prop_ro("cause", [](const Symbol& self) { return to_string(self.cause); })
      .def_prop_ro("origin", [](const Symbol& self) { return decode(self.origin); });

  auto dim = formula_class<Dim>(module, "Dim");
  make_picklable(dim);
  dim.def(nb::init_implicit<std::int64_t>())
      .def_prop_ro("is_known", &Dim::is_known)
      .def_prop_ro("constant", &Dim::constant)
      .def_prop_ro("bounds", [](const Dim& self) { return limits_of(self.bounds()); })
      .def("__index__", number_of)
      .def("__bool__", [](const Dim& self) { return truth_of(not_equal(self, 0)); })
      .def("__neg__", [](const Dim& self) { return -self; })
      .def(
          "__eq__", [](const Dim& self, const Dim& other) { return self == other; }, nb::is_operator())
      .def("__hash__", hash_of);
  bind_operator(dim, "add", strata::operator+);
  bind_operator(dim, "sub", strata::operator-);
  bind_operator(dim, "mul", strata::operator*);
  bind_operator(dim, "floordiv", floor_div);
  bind_operator(dim, "mod", mod);

  bind_order(dim, "__le__", at_most);
  bind_order(dim, "__ge__", at_least);
  bind_order(dim, "__lt__", [](const Dim& a, const Dim& b) { return at_most(a + 1, b); });
  bind_order(dim, "__gt__", [](const Dim& a, const Dim& b) { return at_least(a, b + 1); });

  with_equality(formula_class<Condition>(module, "Condition")).def("__bool__", truth_of);
}

}  // namespace strata::python
