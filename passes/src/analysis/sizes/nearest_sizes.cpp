#include <algorithm>

#include "analysis/sizes/input_dims.hpp"
#include "analysis/sizes/size_set.hpp"
#include "strata/passes/accepted_sizes.hpp"

namespace strata {
namespace {

using namespace sizes;

/// The condition at these sizes, but for the dim that is left open.
Condition at_sizes(const Condition& condition, const Sizes& sizes, std::string_view open = {}) {
  return condition.substitute([&](const Symbol& symbol) {
    const auto size = sizes.find(symbol.name);
    return size == sizes.end() || symbol.name == open ? std::nullopt : std::optional{Dim{size->second}};
  });
}

class SizeSearch {
 public:
  explicit SizeSearch(const Graph& graph) : requirements_(accepted_sizes(graph).requirements) {}

  /// Moves one dim at a time: first to meet its own requirements, then those that relate it to others.
  std::optional<Sizes> from(Sizes sizes, std::span<const Symbol* const> dims, bool upward) {
    for (const bool with_others : {false, true}) {
      for (const Symbol* dim : dims) {
        const auto size = sizes.find(dim->name);
        if (size == sizes.end() || !SizeSet::can_hold(dim->bounds)) continue;
        const SizeSet choices = choices_for(*dim, with_others ? sizes : Sizes{});
        const auto below = choices.at_or_below(size->second);
        const auto above = choices.at_or_above(size->second);
        if (below || above) size->second = above && (upward || !below) ? *above : *below;
      }
    }
    const auto breaks = [&](const Requirement& each) { return at_sizes(each.condition, sizes).is_false(); };
    return std::ranges::any_of(requirements_, breaks) ? std::nullopt : std::optional{sizes};
  }

 private:
  SizeSet choices_for(const Symbol& dim, const Sizes& others) {
    SizeSet choices{dim.bounds};
    for (const Requirement& requirement : requirements_) {
      if (!budget_.spend(1)) return {};
      const auto names_dim = [&](const Symbol* symbol) { return symbol->name == dim.name; };
      if (std::ranges::none_of(requirement.condition.symbols(), names_dim)) continue;
      const Condition rest = at_sizes(requirement.condition, others, dim.name);
      if (!std::ranges::all_of(rest.symbols(), names_dim)) continue;
      if (auto parts = choices.split(rest, budget_)) choices = std::move(parts->kept);
    }
    return choices;
  }

  std::vector<Requirement> requirements_;
  Budget budget_;
};

}  // namespace

std::vector<Sizes> nearest_sizes(const Graph& graph, const Sizes& wanted) {
  std::vector<const Symbol*> dims = input_dims(graph);
  // Later dims, such as a mask's length, tend to follow from earlier ones, so they give way first.
  std::ranges::reverse(dims);
  SizeSearch search{graph};
  std::vector<Sizes> found;
  for (const bool upward : {false, true}) {
    auto sizes = search.from(wanted, dims, upward);
    if (sizes && (found.empty() || found.front() != *sizes)) found.push_back(*std::move(sizes));
  }
  return found;
}

}  // namespace strata
