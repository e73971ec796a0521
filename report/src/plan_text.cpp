#include <iomanip>
#include <ostream>

#include "strata/report/dump.hpp"

namespace strata {

void write_plan_text(std::ostream& out, const Graph& graph, const MemoryPlan& plan) {
  const auto width = static_cast<int>(std::to_string(plan.arena_bytes).size());
  out << text("arena: {} bytes{}\n", plan.arena_bytes,
              plan.unplanned.empty() ? "" : ", without the tensors of unknown size; --dim fixes sizes");
  for (const auto& [value, first, last] : lifetimes(graph)) {
    const auto found = plan.offsets.find(value);
    out << "  at " << std::setw(width) << (found == plan.offsets.end() ? "?" : std::to_string(found->second))
        << text("  {}\n", printable(to_string(*value)));
  }
}

}  // namespace strata
