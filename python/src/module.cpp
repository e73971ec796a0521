// The extension module. Its interface is documented in strata/_core.pyi.

#include "bindings.hpp"
#include "strata/graph/version.hpp"

NB_MODULE(_core, module) {
  using namespace strata::python;
  module.attr("__version__") = strata::version();
  bind_comparing(module);
  bind_dims(module);
  bind_types(module);
  bind_findings(module);
  bind_graph(module);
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
