// How two models differ: as summaries, or layer by layer.

#include <nanobind/stl/filesystem.h>

#include "bindings.hpp"
#include "strata/report/html.hpp"

namespace strata::python {
namespace {

using namespace nb::literals;

/// A difference points into its graphs, so the three have one owner.
struct OwnedDiff : LayerDiff {
  Handle<Graph> before;
  Handle<Graph> after;
};

using DiffHandle = Handle<OwnedDiff>;
using ChangeHandle = Handle<LayerChange>;

DiffHandle align(const Handle<Graph>& before, const Handle<Graph>& after, bool ignore_weights) {
  return {std::make_shared<const OwnedDiff>(
      OwnedDiff{diff_layers(*before, *after, {ignore_weights}), before, after})};
}

nb::str page_of(const DiffHandle& diff, const std::optional<std::filesystem::path>& path) {
  return decode(write_to(path, {&*diff->before, &*diff->after},
                         [&](std::ostream& out) { write_html(out, *diff->before, *diff->after, *diff); }));
}

void bind_change(nb::module_& module) {
  const auto side = [](std::string Change::* member) {
    return [member](const Change& self) {
      return (self.*member).empty() ? std::nullopt : std::optional{decode(self.*member)};
    };
  };
  printed_class<Change>(module, "Change")
      .def_prop_ro("subject", [](const Change& self) { return decode(self.subject); })
      .def_prop_ro("before", side(&Change::before))
      .def_prop_ro("after", side(&Change::after))
      .def_ro("percent", &Change::percent)
      .def("exceeds", &Change::exceeds, "tolerance_percent"_a);
}

void bind_layer_change(nb::module_& module) {
  const auto changes = [](std::vector<Change> LayerChange::* member) {
    return [member](const ChangeHandle& self) { return tuple_of(*self.*member); };
  };
  const auto print = [](const ChangeHandle& self) {
    return text("{} '{}'", self->edit(), (self->after ? self->after : self->before)->name());
  };
  printed_class<ChangeHandle>(module, "LayerChange", print)
      .def_prop_ro("edit", [](const ChangeHandle& self) { return self->edit(); })
      .def_prop_ro("before", [](const ChangeHandle& self) { return self.to(self->before); })
      .def_prop_ro("after", [](const ChangeHandle& self) { return self.to(self->after); })
      .def_prop_ro("fields", changes(&LayerChange::fields))
      .def_prop_ro("wiring", changes(&LayerChange::wiring))
      .def_prop_ro("weights", changes(&LayerChange::weights));
}

}  // namespace

void bind_differences(nb::module_& module) {
  bind_change(module);
  bind_layer_change(module);
  const auto print = [](const DiffHandle& self) {
    return decode(write_to(std::nullopt, {}, [&](std::ostream& out) { write_text(out, *self); }));
  };
  const auto layers = [](const DiffHandle& self) {
    return tuple_of(self->layers, [&](const LayerChange& change) { return self.to(&change); });
  };
  nb::class_<DiffHandle>(module, "LayerDiff")
      .def("__str__", print)
      .def("__bool__", [](const DiffHandle& self) { return !self->empty(); })
      .def_prop_ro("interface", [](const DiffHandle& self) { return tuple_of(self->interface); })
      .def_prop_ro("layers", layers)
      .def_prop_ro("absent_weights", [](const DiffHandle& self) { return self->absent_weights; })
      .def("_page", page_of, "path"_a.none())
      .def("_repr_html_", [](const DiffHandle& self) { return in_notebook(page_of(self, std::nullopt)); });

  module.def("diff_layers", align, "before"_a, "after"_a, nb::kw_only(), "ignore_weights"_a = false,
             WithoutGil{});
  module.def("_diff", [](std::string_view before, std::string_view after) {
    try {
      return nb::list{tuple_of(diff_info_json(before, after))};
    } catch (const BaselineError& error) {
      throw std::invalid_argument(error.what());
    }
  });
}

}  // namespace strata::python
