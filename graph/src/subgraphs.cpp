#include "strata/graph/subgraphs.hpp"

#include "rule_loop.hpp"

namespace strata::detail {

const Graph& Subgraphs::operator[](std::size_t index) const {
  if (index >= size()) in_.fail(Code::bad_subgraph, "it has {} subgraphs, but needs {}", size(), index + 1);
  return in_.layer_.subgraphs()[index];
}

SubgraphResult Subgraphs::infer(std::size_t index, std::vector<Facts> inputs, std::size_t captures) {
  const Graph& body = (*this)[index];
  if (captures > in_.input_count())
    in_.fail(Code::arity, "it captures {} values, but has {} inputs", captures, in_.input_count());
  if (body.inputs().size() != inputs.size() + captures) {
    in_.fail(Code::bad_subgraph, "its subgraph '{}' takes {} inputs, but is given {}", body.name(),
             std::ssize(body.inputs()) - static_cast<std::int64_t>(captures), inputs.size());
  }
  for (std::size_t slot = in_.input_count() - captures; slot < in_.input_count(); ++slot)
    inputs.push_back(in_.facts(slot));
  in_.cause_ = Cause::data;  // Which branch runs, or how often, is what leaves its results open.
  return in_.loop_.infer_subgraph(in_.layer_, index, std::move(inputs));
}

void Subgraphs::adopt(SubgraphResult result, const Condition& skipped) {
  in_.loop_.adopt(std::move(result), skipped, in_.layer_);
}

bool Subgraphs::may_repeat() const { return in_.loop_.may_repeat(); }
bool Subgraphs::may_unroll() const { return in_.loop_.may_unroll(); }

}  // namespace strata::detail
