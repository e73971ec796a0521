#include "support/pipeline.hpp"

#include <sstream>

#include "strata/parser/parser.hpp"
#include "strata/passes/fold.hpp"
#include "strata/passes/free_batch.hpp"
#include "strata/passes/fuse.hpp"
#include "strata/passes/lower.hpp"
#include "strata/passes/memory_plan.hpp"
#include "strata/passes/simplify.hpp"
#include "strata/report/dump.hpp"
#include "strata/writer/save.hpp"

namespace strata::test {

namespace {

// These are the ways in which the library may refuse a graph. Any other exception is a finding.
void unless_refused(const auto& work) {
  try {
    (void)work();
  } catch (const Fault&) {
    return;
  } catch (const std::invalid_argument&) {
    return;
  } catch (const std::overflow_error&) {
    return;
  }
}

}  // namespace

std::string run_pipeline(std::string_view bytes) {
  const Graph graph = parse_bytes(Bytes::owning(std::string{bytes}));
  std::ostringstream out;
  write_text(out, graph);
  write_outline(out, graph);
  write_json(out, lower(fold(graph)));
  unless_refused([&] { return to_bytes(graph); });
  unless_refused([&] { return to_bytes(graph, {.opset = 13, .fold = true, .lower = true}); });
  unless_refused([&] { return to_bytes(simplify(graph, {.opset = 23}), {.opset = 23}); });
  unless_refused([&] { return free_batch(graph); });
  unless_refused([&] { return plan_memory(fuse(graph, {.layout = Layout::channels_last})); });
  return std::move(out).str();
}

}  // namespace strata::test
