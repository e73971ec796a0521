// What Strata finds out about a model: diagnostics and requirements.

#include "bindings.hpp"

namespace strata::python {

void bind_findings(nb::module_& module) {
  const nb::exception<Fault> fault{module, "Fault", PyExc_RuntimeError};

  with_equality(printed_class<Location>(module, "Location"))
      .def_prop_ro("node", [](const Location& self) { return decode(self.node); })
      .def_prop_ro("op_type", [](const Location& self) { return decode(self.op_type); })
      .def_prop_ro("path", [](const Location& self) { return decode(self.path); });

  with_equality(printed_class<Diagnostic>(module, "Diagnostic"))
      .def_prop_ro("severity", [](const Diagnostic& self) { return to_string(self.severity); })
      .def_prop_ro("code", [](const Diagnostic& self) { return code_name(self.code); })
      .def_prop_ro("message", [](const Diagnostic& self) { return printable(self.message); })
      .def_ro("location", &Diagnostic::location);

  const auto print = [](const Requirement& self) { return text("{} for {}", self.condition, self.location); };
  with_equality(printed_class<Requirement>(module, "Requirement", print))
      .def_ro("condition", &Requirement::condition)
      .def_ro("location", &Requirement::location);
}

}  // namespace strata::python
