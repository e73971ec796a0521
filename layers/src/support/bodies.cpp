#include "support/bodies.hpp"

#include "support/dims.hpp"
#include "support/merging.hpp"

namespace strata {

using detail::SubgraphResult;
using detail::Subgraphs;

namespace {

/// Whether `wider`, which is what `type` and another type agree on, has lost anything.
bool has_lost(const Type& wider, const Type& type) {
  const auto known = [](const Type& each) {
    const Shape& shape = each.innermost().shape();
    return std::ranges::count_if(shape, &Dim::is_known) + (shape.has_rank() ? 1 : 0);
  };
  return known(wider) < known(type);
}

}  // namespace

std::size_t own_inputs(const Inference& in, std::size_t captures, std::size_t least) {
  if (captures > in.input_count() || in.input_count() - captures < least)
    in.fail(Code::arity, "it needs at least {} inputs", least);
  return in.input_count() - captures;
}

void check_output_count(Inference& in, std::size_t index, std::size_t expected) {
  const Graph& subgraph = Subgraphs{in}[index];
  if (subgraph.outputs().size() != expected) {
    in.fail(Code::bad_subgraph, "its subgraph '{}' has {} outputs, but must have {}", subgraph.name(),
            subgraph.outputs().size(), expected);
  }
}

SubgraphResult run_until_stable(Inference& in, std::vector<Facts>& inputs, std::size_t first_input,
                                std::size_t first_output, std::size_t carried, std::size_t captures) {
  const std::span states = std::span{inputs}.subspan(first_input, carried);
  for (Facts& state : states) {
    // That a sequence starts empty is kept for one round, which shows what its items will be.
    if (!holds_nothing(state)) state.contents = {};
  }
  while (true) {
    const bool last_round = !Subgraphs{in}.may_repeat();
    if (last_round) std::ranges::for_each(states, [](Facts& state) { state = {without_shape(state.type)}; });
    SubgraphResult result = Subgraphs{in}.infer(0, inputs, captures);
    bool stable = true;
    for (std::size_t i = 0; i < carried && !result.fails; ++i) {
      const Facts& next = result.outputs[first_output + i];
      const Type wider = either(in, states[i], next).type;
      stable = stable && !states[i].contents && !has_lost(wider, states[i].type);
      states[i] = {wider};
    }
    if (stable || last_round) return result;
  }
}

Type stacked(const Inference& in, const Type& each, std::int64_t axis, const Dim& count) {
  const Shape& shape = each.shape();
  if (each.kind() > TypeKind::tensor)
    in.fail(Code::dtype_mismatch, "the body gives a {}, but only tensors can be stacked", each);
  return {each.dtype(),
          shape.has_rank() ? inserted(shape.to_dims(), in.axis(axis, shape.rank() + 1), count) : Shape{}};
}

}  // namespace strata
