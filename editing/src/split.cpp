#include <algorithm>

#include "nodes.hpp"
#include "strata/editing/composing.hpp"
#include "strata/graph/premises.hpp"
#include "strata/passes/extract.hpp"

namespace strata {
namespace editing {
namespace {

/// What a value changes with. A stage can compute one that changes with less than data for itself.
enum class ChangesWith : std::uint8_t { nothing, sizes, data };

class Splitter {
 public:
  Splitter(const Graph& graph, const std::vector<Strings>& cuts)
      : original_(graph),
        graph_(graph),
        last_(cuts.size()),
        stages_(graph.layers().size(), last_),
        changes_(graph.values().size()),
        is_wanted_(graph.values().size()) {
    detail::infer(graph_, detail::Premises::for_saving);
    refuse_errors(graph_);
    for (const Value* input : graph_.inputs()) changes_[input->index()] = ChangesWith::data;
    for (std::size_t stage = 0; stage < last_; ++stage) {
      const Values cut = values_named(graph_, cuts[stage]);
      for (const Value* value : cut) changes_[value->index()] = ChangesWith::data;
      assign(stage, cut);
    }
    for (const Layer* layer : graph_.layers()) classify(*layer);
    for (const Value* output : graph_.outputs()) is_wanted_[output->index()] = true;
  }

  /// From the last to the first, as each must give what the later ones take.
  std::vector<Graph> run() && {
    std::vector<Graph> parts(last_ + 1);
    for (std::size_t stage = last_ + 1; stage-- > 0;) {
      const Values outputs = outputs_of(stage);
      if (std::ranges::none_of(
              outputs, [&](const Value* value) { return value->producer() && stage_of(*value) == stage; }))
        throw std::invalid_argument(
            text("stage {} of {} would compute nothing; give the cuts in the order in which they run, and "
                 "before the outputs",
                 stage + 1, last_ + 1));
      try {
        parts[stage] = part(stage, outputs, ChangesWith::data);
      } catch (const std::invalid_argument&) {
        // Its inputs do not have the dims that it would need to work out all sizes.
        parts[stage] = part(stage, outputs, ChangesWith::sizes);
      }
    }
    return parts;
  }

 private:
  [[nodiscard]] std::size_t stage_of(const Value& value) const { return stages_[value.producer()->index()]; }

  /// Marks the values that the marked ones are computed from.
  void mark_ancestors(std::vector<bool>& marks, const std::function<bool(const Value&)>& goes_on) const {
    for (std::size_t index = graph_.layers().size(); index-- > 0;) {
      const Layer& layer = *graph_.layers()[index];
      if (std::ranges::none_of(layer.outputs(), [&](const Value* each) {
            return each && marks[each->index()] && goes_on(*each);
          }))
        continue;
      for (const Value* input : layer.inputs()) {
        if (input) marks[input->index()] = true;
      }
    }
  }

  /// The stage gets what its cut needs, and what branches off that for an output, such as a part of a cache.
  void assign(std::size_t stage, const Values& cut) {
    std::vector<bool> is_before(graph_.values().size());
    for (const Value* value : cut) is_before[value->index()] = true;
    const auto any_in = [](const std::vector<bool>& marks, std::span<const Value* const> values) {
      return std::ranges::any_of(values, [&](const Value* value) { return value && marks[value->index()]; });
    };
    std::vector<bool> is_after = is_before;
    for (const Layer* layer : graph_.layers()) {
      for (const Value* output :
           any_in(is_after, layer->inputs()) ? layer->outputs() : layer->outputs().first(0)) {
        if (output) is_after[output->index()] = true;
      }
    }
    const auto always = [](const Value& /*value*/) { return true; };
    mark_ancestors(is_before, always);
    mark_ancestors(is_after, always);

    const auto is_later = [&](const Value* value) {
      return value && value->producer() && stage_of(*value) > stage;
    };
    const auto is_of_stage = [&](const Value* value) {
      return value && value->producer() && stage_of(*value) == stage;
    };
    for (const Layer* layer : graph_.layers()) {
      const bool branches_off = !any_in(is_after, layer->outputs()) &&
                                std::ranges::none_of(layer->inputs(), is_later) &&
                                std::ranges::any_of(layer->inputs(), is_of_stage);
      if (branches_off || any_in(is_before, layer->outputs()))
        stages_[layer->index()] = std::min(stages_[layer->index()], stage);
    }
  }

  void classify(const Layer& layer) {
    ChangesWith most = is_pure(layer) ? ChangesWith::nothing : ChangesWith::data;
    for (const Value* input : layer.inputs()) {
      if (input)
        most = std::max(most, input->role() == Role::formula ? ChangesWith::sizes : changes_[input->index()]);
    }
    for (const Value* output : layer.outputs()) {
      if (!output) continue;
      ChangesWith& own = changes_[output->index()];
      own =
          std::max(own, output->contents().follows_from_inputs() ? std::min(most, ChangesWith::sizes) : most);
    }
  }

  [[nodiscard]] Values outputs_of(std::size_t stage) const {
    Values outputs;
    std::vector<bool> is_listed(graph_.values().size());
    for (const std::span values : {graph_.outputs(), graph_.values()}) {
      for (const Value* value : values) {
        if (!is_wanted_[value->index()] || is_listed[value->index()] ||
            (value->producer() ? stage_of(*value) : last_) != stage)
          continue;
        is_listed[value->index()] = true;
        outputs.push_back(value);
      }
    }
    return outputs;
  }

  /// It takes the values of earlier stages that change with at least `passed`, and computes the others again.
  Graph part(std::size_t stage, const Values& outputs, ChangesWith passed) {
    const auto is_passed = [&](const Value& value) {
      return value.producer() && stage_of(value) < stage && changes_[value.index()] >= passed;
    };
    // Sizes that earlier stages measure are left to `extract`, which reads them off the part's own inputs.
    const auto is_measured = [&](const Value& value) {
      return value.producer() && stage_of(value) < stage &&
             value.producer()->descriptor().traits().use == DataUse::shape_only;
    };
    std::vector<bool> is_needed(graph_.values().size());
    Strings output_names;
    for (const Value* output : outputs) {
      is_needed[output->index()] = true;
      output_names.emplace_back(output->name());
    }
    mark_ancestors(is_needed, [&](const Value& value) { return !is_passed(value) && !is_measured(value); });

    Strings input_names;
    for (const Value* input : graph_.inputs()) {
      if (is_needed[input->index()] || (stage == 0 && input->consumers().empty()))
        input_names.emplace_back(input->name());
    }
    Values crossing;
    std::ranges::copy_if(graph_.values(), std::back_inserter(crossing),
                         [&](const Value* value) { return is_needed[value->index()] && is_passed(*value); });
    for (const Value* value : crossing) input_names.emplace_back(value->name());
    Graph result = extract(original_, input_names, output_names);
    for (const Value* value : crossing) is_wanted_[value->index()] = true;
    return result;
  }

  const Graph& original_;
  Graph graph_;
  std::size_t last_;
  /// By layer.
  std::vector<std::size_t> stages_;
  // By value.
  std::vector<ChangesWith> changes_;
  /// Whether the model or a later stage needs it as an output.
  std::vector<bool> is_wanted_;
};

}  // namespace
}  // namespace editing

std::vector<Graph> split(const Graph& graph, const std::vector<Strings>& cuts) {
  return editing::Splitter{graph, cuts}.run();
}

}  // namespace strata
