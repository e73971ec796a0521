#include "transforms/legalize/search.hpp"

#include <algorithm>

#include "transforms/legalize/adapters/adapters.hpp"

namespace strata::decomposition {
namespace {

using adaptation::Adapter;

/// How many adapters one layer may pass through.
constexpr std::size_t most_adapters = 3;

/// Why the target lacks the layer, in words that do not change with its values.
std::string cause_of_refusal(const Target& target, const Layer& layer) {
  std::string reason = target.supports(layer).reason;
  if (reason.find('\'') == std::string::npos) return reason;
  for (const std::span values : {layer.inputs(), layer.outputs()}) {
    for (const Value* value : values) {
      const std::string named = value ? to_string(*value) : "";
      if (const std::size_t place = reason.find(named); place != std::string::npos)
        reason.erase(place, named.size());
    }
  }
  return reason;
}

bool has_channels_last(const Layer& layer) {
  const LayerTraits traits = layer.descriptor().traits();
  const auto is_last = [](const Layout* layout) { return layout && *layout == Layout::channels_last; };
  return traits.operands.listed().empty() && (is_last(traits.layout) || is_last(traits.weight_layout));
}

/// Its parts would read them too, so no search helps it in an engine that fixes the size of every tensor.
bool reads_dynamic_sizes(const Layer& layer) {
  return std::ranges::any_of(layer.inputs(), [](const Value* input) {
    return input && input->type().is_tensor() && !input->shape().is_static();
  });
}

/// The rules and adapters that are at work inside each other. It keeps the search out of circles, and short.
class Trail {
 public:
  /// The search has come to a layer that the target lacks.
  void arrive(std::string cause) { causes_.at(steps_.size()) = std::move(cause); }

  Outcome follow(const Rule& rule, const Site& at) {
    // A rule for any kind would lose the subgraphs. Parts are adapted one by one, and not all together.
    if ((rule.kind.empty() && !at.layer.subgraphs().empty()) || is_adapted(at.layer)) return no_match;
    // The rules of a kind are for its channels first, where a general rule takes it.
    if (!rule.kind.empty() && has_channels_last(at.layer)) return no_match;
    const bool is_quantized = !at.layer.descriptor().traits().operands.listed().empty();
    if (rule.form == Form::kept && !is_quantized && !has_channels_last(at.layer)) return no_match;
    if (rule.form == Form::given_up && std::ranges::any_of(steps_, &Step::keeps_form)) return no_match;
    return take({.rule = &rule, .kind = at.layer.kind(), .keeps_form = rule.form == Form::kept}, 2,
                [&] { return rule.apply(at); });
  }

  /// Tries the adapter as the first of `count`.
  Outcome follow(const Adapter& adapter, std::size_t count, const Site& at) {
    if (!at.layer.subgraphs().empty() || !may_adapt(at.layer, count)) return no_match;
    return take({&adapter, at.layer.kind(), count, adapter.prepares}, 1, [&] { return adapter.apply(at); });
  }

  /// Nothing helped a part, so whatever made that part is dropped.
  void note_dead_end(const Layer& layer) { dead_ends_ += is_adapted(layer) ? 0 : 1; }

 private:
  static constexpr std::size_t longest = 12;
  static constexpr std::size_t most_dead_ends = 200;

  struct Step {
    const void* rule;
    std::string_view kind;
    /// This one and those that are to follow it; 0 for a rule.
    std::size_t adapters = 0;
    bool prepares = false;
    bool keeps_form = false;
  };

  /// Whether it is what an adapter has just made of a layer, and not a conversion around that.
  [[nodiscard]] bool is_adapted(const Layer& layer) const {
    return !steps_.empty() && steps_.back().adapters > 0 && steps_.back().kind == layer.kind();
  }

  [[nodiscard]] bool may_adapt(const Layer& layer, std::size_t count) const {
    const std::size_t depth = steps_.size();
    // An adapter that has left the cause as it was is of no use, so a hopeless layer fails at once.
    if (is_adapted(layer))
      return steps_.back().adapters == count + 1 &&
             (steps_.back().prepares || causes_.at(depth) != causes_.at(depth - 1));
    // A conversion may need conversions, but those may not.
    const auto outer = std::ranges::find_if(steps_, &Step::adapters);
    return std::all_of(outer, steps_.end(),
                       [&](const Step& step) { return step.adapters == 0 || step.kind == outer->kind; });
  }

  template <class Function>
  Outcome take(const Step& step, std::ptrdiff_t most_repeats, const Function& apply) {
    if (steps_.empty()) dead_ends_ = 0;
    const auto repeats = [&](const Step& other) {
      return other.rule == step.rule && other.kind == step.kind;
    };
    if (steps_.size() == longest || dead_ends_ > most_dead_ends ||
        std::ranges::count_if(steps_, repeats) >= most_repeats)
      return no_match;
    steps_.push_back(step);
    const std::unique_ptr<Trail, decltype([](Trail* trail) { trail->steps_.pop_back(); })> taken{this};
    return apply();
  }

  std::vector<Step> steps_;
  /// Of the layer that each step is about, and of the one after the last.
  std::array<std::string, longest + 1> causes_;
  std::size_t dead_ends_ = 0;
};

}  // namespace

Patterns search_for_supported(const Target& target, const PipelineOptions& options) {
  const auto trail = std::make_shared<Trail>();
  const bool fixes_all_sizes =
      options.target && options.target->limits().fixed_sizes && options.target->has_own_format();
  Patterns patterns;
  const auto add = [&](std::string name, Pattern::Function rewrite) {
    const auto unless_hopeless = [=, rewrite = std::move(rewrite)](Rewriter& r, const Layer& root) {
      return fixes_all_sizes && reads_dynamic_sizes(root) ? no_match : rewrite(r, root);
    };
    patterns.push_back(on_any(std::move(name), unless_hopeless).demanding(Demand::legalized));
  };
  const auto add_rules = [&](std::span<const Rule> rules) {
    for (const Rule& rule : rules) {
      add("decompose", [=, &rule](Rewriter& r, const Layer& root) { return trail->follow(rule, {r, root}); });
      if (!rule.kind.empty()) patterns.back().kinds = {rule.kind};
    }
  };
  add("decompose", [trail, &target](Rewriter& /*r*/, const Layer& root) {
    trail->arrive(cause_of_refusal(target, root));
    return no_match;
  });
  static constexpr std::array in_place{Rule{"", adaptation::group_norm_in_place}};
  add_rules(in_place);
  if (options.fuse) std::ranges::for_each(rules_in_place(), add_rules);
  add_rules(general_rules());
  // A layer between conversions is better than its parts, and the fewer conversions the better.
  for (std::size_t count = 1; count <= most_adapters; ++count) {
    for (const Adapter& adapter : adaptation::adapters())
      add("adapt",
          [=, &adapter](Rewriter& r, const Layer& root) { return trail->follow(adapter, count, {r, root}); });
  }
  for (const std::span<const Rule> family : rules_by_kind()) add_rules(family);
  for (const std::span<const Rule> family : alternatives()) add_rules(family);
  add("decompose", [trail](Rewriter& /*r*/, const Layer& root) {
    trail->note_dead_end(root);
    return no_match;
  });
  return patterns;
}

}  // namespace strata::decomposition
