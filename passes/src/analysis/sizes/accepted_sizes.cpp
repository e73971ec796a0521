#include "strata/passes/accepted_sizes.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "analysis/sizes/implication.hpp"
#include "analysis/sizes/input_dims.hpp"
#include "analysis/sizes/wording.hpp"

namespace strata {
namespace {

using namespace sizes;

/// What a step of symbolic reasoning costs, in evaluations of a formula.
constexpr std::int64_t reasoning = 10;

/// Its comparisons. A long one counts as many, since the candidates of a maximum are compared in pairs.
std::int64_t cases_in(const Condition& condition) {
  std::int64_t cases = 0;
  for (const auto& [dim, sign] : condition.alternatives()) {
    const auto parts = static_cast<std::int64_t>(detail::length_of(dim) / 8);
    cases += 1 + parts * parts;
  }
  return cases;
}

/// Solves what concerns one dim exactly, and uses that to simplify what relates several.
/// Every step keeps the set of sizes at which all requirements hold.
class Simplifier {
 public:
  explicit Simplifier(const Graph& graph) {
    for (const Symbol* symbol : input_dims(graph)) {
      places_.emplace(symbol->name, dims_.size());
      dims_.push_back(
          {Dim{*symbol}, SizeSet::can_hold(symbol->bounds) ? SizeSet{symbol->bounds} : SizeSet{}});
    }
  }

  /// False if it speaks of a size that is not an input's.
  bool add(const Requirement& requirement) {
    const auto is_input = [&](const Symbol* symbol) { return places_.contains(symbol->name); };
    if (!std::ranges::all_of(requirement.condition.symbols(), is_input)) return false;
    const Condition condition = in_true_ranges(requirement.condition);
    add_clauses({condition.is_known() ? condition : requirement.condition, requirement.location});
    return true;
  }

  std::vector<Requirement> finish() {
    // A relation can shrink to a condition on one dim, which may then simplify other relations.
    for (bool again = true; again && budget_.spend(std::ssize(relations_) + 1);) {
      learned_ = false;
      for (const Requirement& relation : std::exchange(relations_, {}))
        add_clauses({given_solved(relation.condition), relation.location});
      again = learned_;
    }
    std::vector<Requirement> all;
    for (const Solved& solved : dims_) std::ranges::move(in_words(solved, budget_), std::back_inserter(all));
    if (relations_.empty()) return all;
    std::ranges::move(relations_, std::back_inserter(all));
    join_opposites(all);
    apply_definitions(all);
    return without_implied(std::move(all));
  }

 private:
  Solved& solved(const Symbol& symbol) { return dims_[places_.at(symbol.name)]; }

  Condition in_true_ranges(const Condition& condition) {
    return condition.substitute([&](const Symbol& symbol) {
      const Dim& dim = solved(symbol).dim;
      return dim.bounds() == symbol.bounds ? std::nullopt : std::optional{dim};
    });
  }

  void add_clauses(const Requirement& requirement) {
    if (requirement.condition.is_true()) return;
    if (!budget_.spend(reasoning * cases_in(requirement.condition))) return relations_.push_back(requirement);
    for (Condition& clause : detail::clauses_of(requirement.condition)) {
      if (clause.symbols().size() > 1 && budget_.spend(reasoning * cases_in(clause) * (cases_in(clause) - 1)))
        clause = without_special_cases(clause);
      Requirement part{std::move(clause), requirement.location};
      if (!solve(part)) relations_.push_back(std::move(part));
    }
  }

  bool solve(const Requirement& requirement) {
    const auto symbols = requirement.condition.symbols();
    if (symbols.size() != 1) return false;
    Solved& one = solved(*symbols.front());
    auto parts = one.sizes.empty() ? std::nullopt : one.sizes.split(requirement.condition, budget_);
    if (parts && !parts->refused.empty()) {
      one.sizes = std::move(parts->kept);
      one.needs.push_back(requirement);
      learned_ = true;
    }
    return parts.has_value();
  }

  /// The dim as `first + step * index`, a form in which its bounds and remainders decide comparisons.
  Dim as_progression(const Symbol& symbol) {
    const Solved& one = solved(symbol);
    if (one.sizes.empty() || one.needs.empty()) return one.dim;
    const Progression hull = one.sizes.hull();
    return hull.first + hull.step * Dim::named(symbol.name, {0, hull.count - 1});
  }

  /// The dim in the narrowest range that holds its sizes.
  Dim narrowed(const Symbol& symbol) {
    const Solved& one = solved(symbol);
    return one.sizes.empty() ? one.dim : Dim::named(symbol.name, as_progression(symbol).bounds());
  }

  /// The condition without the alternatives, clamps and dims that the solved sizes decide.
  Condition given_solved(const Condition& condition) {
    const auto is_free = [&](const Symbol* symbol) { return solved(*symbol).needs.empty(); };
    if (std::ranges::all_of(condition.symbols(), is_free) ||
        !budget_.spend(3 * reasoning * cases_in(condition)))
      return condition;
    Condition rest = false;
    for (const auto& [dim, sign] : condition.alternatives()) {
      const Condition decided{dim.substitute([&](const Symbol& symbol) { return as_progression(symbol); }),
                              sign};
      if (decided.is_true()) return true;
      if (!decided.is_false())
        rest =
            rest || Condition{dim.substitute([&](const Symbol& symbol) { return narrowed(symbol); }), sign};
    }
    rest = in_true_ranges(rest);
    return rest.is_false() || !rest.is_known() ? condition : rest;
  }

  /// `a >= b` and `a <= b` become `a == b`.
  void join_opposites(std::vector<Requirement>& all) {
    const auto margin = [](const Requirement& requirement) {
      const auto cases = requirement.condition.alternatives();
      return cases.size() == 1 && cases[0].sign == Condition::Sign::not_negative ? cases[0].dim : Dim{};
    };
    for (auto next = all.begin(); next != all.end() && budget_.spend(next - all.begin() + 1); ++next) {
      const auto opposite = std::ranges::find(all.begin(), next, -margin(*next), margin);
      if (opposite != next) next->condition = equal(margin(*next), 0);
    }
  }

  /// Given `total == past + seq`, no other requirement needs to speak of `total`.
  void apply_definitions(std::vector<Requirement>& all) {
    for (const Requirement& source : all) {
      const auto definition = budget_.spend(reasoning) ? as_definition(source.condition) : std::nullopt;
      if (!definition || definition->value.is_constant()) continue;
      for (Requirement& other : all) {
        if (&other == &source) continue;
        if (!budget_.spend(reasoning * cases_in(other.condition) + 1)) return;
        const Condition applied = definition->apply(other.condition);
        if (applied.is_known() && !applied.is_false()) other.condition = applied;
      }
    }
  }

  std::vector<Requirement> without_implied(std::vector<Requirement> all) {
    std::vector<Requirement> kept;
    for (Requirement& next : all) {
      if (next.condition.is_true()) continue;
      if (budget_.spend(reasoning * cases_in(next.condition) * std::ssize(kept))) {
        const auto covers = [&](const Requirement& other) {
          return implies(other.condition, next.condition);
        };
        if (std::ranges::any_of(kept, covers)) continue;
        std::erase_if(kept,
                      [&](const Requirement& other) { return implies(next.condition, other.condition); });
      }
      kept.push_back(std::move(next));
    }
    return kept;
  }

  std::vector<Solved> dims_;
  std::unordered_map<std::string_view, std::size_t> places_;
  /// What is not solved: conditions on several dims, and those that are too hard.
  std::vector<Requirement> relations_;
  Budget budget_;
  bool learned_ = false;
};

/// Whichever comes first in the graph.
const Location& earlier(const Graph& graph, const Location& a, const Location& b) {
  const auto is_either = [&](const Layer* layer) {
    return layer->name() == a.node || layer->name() == b.node;
  };
  const auto first = std::ranges::find_if(graph.layers(), is_either);
  return first != graph.layers().end() && (*first)->name() == b.node ? b : a;
}

}  // namespace

AcceptedSizes accepted_sizes(const Graph& graph) {
  AcceptedSizes accepted;
  if (!graph.requirements().empty()) {
    Simplifier simplifier{graph};
    for (const Requirement& requirement : graph.requirements()) {
      if (!simplifier.add(requirement) && !accepted.incomplete_from)
        accepted.incomplete_from = requirement.location;
    }
    accepted.requirements = simplifier.finish();
  }
  if (const auto& unchecked = graph.incomplete_from()) {
    accepted.incomplete_from =
        accepted.incomplete_from ? earlier(graph, *unchecked, *accepted.incomplete_from) : *unchecked;
  }
  return accepted;
}

}  // namespace strata
