#include "strata/layers/opaque.hpp"

#include "strata/graph/inference.hpp"

namespace strata {

void Opaque::infer(Inference& in) const {
  for (std::size_t index = 0; index < in.subgraph_count() && !faulty; ++index) {
    const std::size_t inputs = in.subgraph(index).inputs().size();
    in.adopt(in.infer_subgraph(index, std::vector<Facts>(inputs - std::min(inputs, captures)), captures),
             equal({}, 0));
  }
  in.defer_all(faulty ? Cause::fault : Cause::unknown_operator);
}

}  // namespace strata
