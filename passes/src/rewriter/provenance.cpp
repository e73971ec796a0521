#include "rewriter/provenance.hpp"

#include <algorithm>

#include "strata/graph/assembler.hpp"
#include "strata/layers/reshaping.hpp"

namespace strata::rewriting {

void pass_on_origins(Graph& graph, std::string_view name, const Values& results, std::size_t first_new,
                     const Layer* credited, std::span<const Layer* const> died) {
  using detail::Assembler;
  // More than any fusion replaces. Without a limit, merging a long chain link by link would be quadratic.
  constexpr std::size_t most_origins = 128;
  const auto is_new = [&](const Value* value) {
    return value && value->producer() && value->producer()->index() >= first_new;
  };
  const auto is_move = [](const Layer& layer) {
    return layer.op_type().empty() &&
           (layer.as<Transpose>() || layer.descriptor().traits().use == DataUse::view);
  };
  const auto result = std::ranges::find_if(results, is_new);
  if (result == results.end()) return;
  const Layer* heir = credited ? credited : (*result)->producer();
  for (; !credited && is_move(*heir) && is_new(heir->input(0)); heir = heir->input(0)->producer())
    Assembler::relabel(graph, heir, heir->name(), {});
  for (const Layer* later : graph.layers().subspan(credited ? credited->index() + 1 : graph.layers().size()))
    Assembler::relabel(graph, later, later->name(), {});

  const std::span own = Assembler::origins(*heir);
  std::vector<detail::Origin> origins(own.begin(), own.end());
  for (const Layer* dead : died) {
    for (const detail::Origin& origin : Assembler::origins(*dead)) {
      const auto is_same = [&](const detail::Origin& other) {
        return other.node.data() == origin.node.data();
      };
      if (origins.size() < most_origins && std::ranges::none_of(origins, is_same)) origins.push_back(origin);
    }
  }
  const bool is_unnamed =
      heir->op_type().empty() || (heir->output() && heir->name() == heir->output()->name());
  Assembler::relabel(graph, heir, is_unnamed ? Assembler::keep(graph, name) : heir->name(), origins);
}

}  // namespace strata::rewriting
