#include "rewriter/empty_axes.hpp"

#include "strata/layers/joining.hpp"
#include "strata/layers/resolved.hpp"

namespace strata::rewriting {

EmptyAxes::EmptyAxes(const Graph& model) { read(model); }

void EmptyAxes::read(const Graph& graph) {
  const auto note = [&](const Dim& size) {
    if (size.is_constant()) return;
    for (const Symbol* symbol : size.symbols()) joined_.insert(symbol->name);
  };
  for (const Layer* layer : graph.layers()) {
    for (const Graph& subgraph : layer->subgraphs()) read(subgraph);
    if (const Concat* concat = layer->as<Concat>()) {
      for (const Value* part : layer->inputs()) {
        const auto rank = part ? std::ssize(part->shape().dims()) : 0;
        const std::int64_t axis = concat->axis < 0 ? concat->axis + rank : concat->axis;
        if (axis >= 0 && axis < rank) note(part->shape()[static_cast<std::size_t>(axis)]);
      }
    } else if (layer->outputs().size() > 1) {
      // Attention appends to its cache itself, and gives the longer one as a further output.
      for (const Value* output : layer->outputs().subspan(1)) {
        for (const Dim& size : output ? output->shape().dims() : std::span<const Dim>{}) {
          if (!size.is_constant() && size.symbols().size() > 1) note(size);
        }
      }
    }
  }
}

bool EmptyAxes::may_refuse_zero(const Dim& size) const {
  const auto from_one = [&](Symbol symbol) -> std::optional<Dim> {
    if (symbol.low_end != detail::LowEnd::lowered || joined_.contains(symbol.name)) return std::nullopt;
    symbol.bounds.low = 1;
    return Dim{std::move(symbol)};
  };
  return surely_at_least(size, 1) || surely_at_least(size.substitute(from_one), 1);
}

}  // namespace strata::rewriting
