#include "support/pipeline.hpp"

#include <sstream>

#include "strata/parser/parser.hpp"
#include "strata/passes/fold.hpp"
#include "strata/passes/lower.hpp"
#include "strata/report/dump.hpp"

namespace strata::test {

std::string run_pipeline(std::string_view bytes) {
  const Graph graph = parse_bytes(Bytes::owning(std::string{bytes}));
  std::ostringstream out;
  write_text(out, graph);
  write_json(out, lower(fold(graph)));
  return std::move(out).str();
}

}  // namespace strata::test
