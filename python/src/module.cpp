// The extension module. Its interface is documented in strata/_core.pyi.

#include "bindings.hpp"
#include "strata/graph/version.hpp"
#include "strata/os/process.hpp"

NB_MODULE(_core, module) {
  using namespace strata::python;
  strata::os::use_utf8_paths();  // On Windows the module has a C library of its own.
  module.attr("__version__") = strata::version();
  bind_comparing(module);
  bind_dims(module);
  bind_types(module);
  bind_findings(module);
  bind_graph(module);
  bind_editing(module);
  bind_resolved(module);
  bind_parser(module);
  bind_passes(module);
  bind_partition(module);
  bind_reports(module);
  bind_differences(module);
  bind_pipeline(module);
  bind_engines(module);
  bind_memory_plan(module);
  bind_writer(module);
}
