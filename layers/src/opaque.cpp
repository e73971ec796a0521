#include "strata/layers/opaque.hpp"

#include "strata/graph/subgraphs.hpp"

namespace strata {

using detail::Subgraphs;

void Opaque::infer(Inference& in) const {
  Subgraphs graphs{in};
  for (std::size_t index = 0; index < graphs.size() && !faulty; ++index) {
    const std::size_t inputs = graphs[index].inputs().size();
    graphs.adopt(graphs.infer(index, std::vector<Facts>(inputs - std::min(inputs, captures)), captures),
                 Condition::unknown());
  }
  in.defer_all(faulty ? Cause::fault : Cause::unknown_operator);
}

void CompiledGraph::infer(Inference& in) const { in.defer_all(Cause::unknown_operator); }

}  // namespace strata
