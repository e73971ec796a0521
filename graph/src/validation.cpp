#include <algorithm>

#include "rule_loop.hpp"
#include "strata/graph/graph.hpp"

namespace strata {

bool Graph::infer() {
  detail::RuleLoop::infer_model(*this);
  return ok();
}

std::vector<Diagnostic> Graph::validate() {
  infer();
  std::vector<Diagnostic> faults;
  std::ranges::copy_if(diagnostics(), std::back_inserter(faults),
                       [](const Diagnostic& each) { return each.severity != Severity::note; });
  for (const Value* value : values()) {
    if (find(value->name()) == value) continue;
    faults.push_back({Severity::error, Code::duplicate_name,
                      value->producer() ? value->producer()->location() : Location{},
                      text("two values are named '{}'", value->name())});
  }
  return faults;
}

}  // namespace strata
