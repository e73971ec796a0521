#include "transforms/legalize/search.hpp"

#include <algorithm>

#include "transforms/legalize/decompositions.hpp"

namespace strata::decomposition {
namespace {

/// The rules that are at work inside each other. It keeps the search out of circles, and short.
class Trail {
 public:
  Outcome follow(const Rule& rule, bool is_adapter, const Site& at) {
    if (steps_.empty()) dead_ends_ = 0;
    // A rule for any kind would lose the subgraphs.
    if ((rule.kind.empty() && !at.layer.subgraphs().empty()) ||
        !may_follow(rule, is_adapter, at.layer.kind()))
      return no_match;
    steps_.push_back({&rule, at.layer.kind(), is_adapter});
    const std::unique_ptr<Trail, decltype([](Trail* trail) { trail->steps_.pop_back(); })> step{this};
    return rule.apply(at);
  }

  /// No rule helped a part, so whatever made that part is dropped.
  void note_dead_end() { ++dead_ends_; }

 private:
  static constexpr std::size_t longest = 12;
  static constexpr std::size_t most_dead_ends = 200;

  struct Step {
    const Rule* rule;
    std::string_view kind;
    bool is_adapter;
  };

  [[nodiscard]] bool may_follow(const Rule& rule, bool is_adapter, std::string_view kind) const {
    if (steps_.size() == longest || (!steps_.empty() && dead_ends_ > most_dead_ends)) return false;
    const auto repeats = [&](const Step& step) {
      return step.kind == kind && (is_adapter ? step.is_adapter && step.rule >= &rule : step.rule == &rule);
    };
    return std::ranges::count_if(steps_, repeats) < (is_adapter ? 1 : 2);
  }

  std::vector<Step> steps_;
  std::size_t dead_ends_ = 0;
};

}  // namespace

Patterns search_for_supported() {
  const auto trail = std::make_shared<Trail>();
  Patterns patterns;
  const auto add = [&](std::span<const Rule> rules, bool are_adapters) {
    for (const Rule& rule : rules) {
      Pattern pattern =
          on_any(are_adapters ? "adapt" : "decompose", [=, &rule](Rewriter& r, const Layer& root) {
            return trail->follow(rule, are_adapters, {r, root});
          });
      if (!rule.kind.empty()) pattern.kinds = {rule.kind};
      patterns.push_back(std::move(pattern).demanding(Demand::legalized));
    }
  };
  // A layer between conversions is better than its parts.
  add(general_rules(), false);
  add(adapters(), true);
  for (const std::span<const Rule> family : rules_by_kind()) add(family, false);
  for (const std::span<const Rule> family : alternatives()) add(family, false);
  patterns.push_back(on_any("decompose", [trail](Rewriter& /*r*/, const Layer& /*root*/) {
                       trail->note_dead_end();
                       return no_match;
                     }).demanding(Demand::legalized));
  return patterns;
}

}  // namespace strata::decomposition
