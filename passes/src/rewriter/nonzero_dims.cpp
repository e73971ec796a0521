#include "rewriter/nonzero_dims.hpp"

#include <algorithm>

#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"

namespace strata::rewriting {

void NonzeroDims::learn_from(const Layer& layer) {
  const Reshape* reshape = layer.as<Reshape>();
  const bool is_dynamic = reshape && layer.output() && !layer.output()->shape().is_static();
  const auto target = is_dynamic ? known_integers(layer.input(1)) : std::nullopt;
  if (!target || std::ranges::find(*target, Dim{-1}) == target->end()) return;
  const Shape& from = layer.input(0)->shape();
  for (std::size_t axis = 0; axis < layer.output()->shape().rank(); ++axis) {
    const Dim& size = layer.output()->shape()[axis];
    // Any other entry that is 0 copies a size that need not be.
    const bool stays_zero = reshape->allow_zero || (axis < from.rank() && from[axis] == size);
    if (size.is_constant() || (*target)[axis] == -1 || !stays_zero || !may_be_zero(size)) continue;
    for (const Symbol* symbol : size.symbols()) {
      const auto zero = [&](const Symbol& other) {
        return other.name == symbol->name ? std::optional{Dim{0}} : std::nullopt;
      };
      if (symbol->cause == Cause::input && size.substitute(zero) == 0 && names_.insert(symbol->name))
        answers_ = {};
    }
  }
}

bool NonzeroDims::may_be_zero(const Dim& size) {
  if (size.is_constant()) return size == 0;
  if (const bool* answer = answers_.find(size)) return *answer;
  const auto from_one = [&](Symbol symbol) -> std::optional<Dim> {
    if (symbol.bounds.low > 0 || symbol.bounds.high < 1 || !names_.contains(symbol.name)) return std::nullopt;
    symbol.bounds.low = 1;
    return Dim{std::move(symbol)};
  };
  return answers_[size] = !surely_at_least(size.substitute(from_one), 1);
}

}  // namespace strata::rewriting
