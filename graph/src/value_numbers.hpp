#pragma once

#include <map>
#include <unordered_map>

#include "graph_data.hpp"

namespace strata::detail {

/// Tells which values of a graph are equal in every run: those with the same known elements, and those that
/// equal pure layers make of equal values. It looks at no layer before it is asked.
class ValueNumbers {
 public:
  explicit ValueNumbers(const GraphData& graph) : graph_(graph) {}

  /// The index of the first value that is known to equal this one. The layers before its own must have run.
  [[nodiscard]] std::size_t of(const Value& value);
  /// Forgets all, if it has looked at layers past the first `count`. Returns whether it did.
  bool forget_past(std::size_t count);

 private:
  struct DimsOrder {
    bool operator()(const Dims& a, const Dims& b) const;
  };

  void number(const Layer& layer);
  [[nodiscard]] std::size_t of_input(const Value* input);
  [[nodiscard]] std::size_t by_layer(const Value& value) const;

  const GraphData& graph_;
  std::size_t numbered_layers_ = 0;
  /// For each value that an earlier layer computes too, the number of that layer's output.
  std::unordered_map<std::size_t, std::size_t> twins_;
  /// Layers that have no earlier twin, with the numbers of their inputs, by a hash of both.
  std::unordered_multimap<std::size_t, std::pair<const Layer*, std::vector<std::size_t>>> firsts_;
  std::map<Dims, std::size_t, DimsOrder> by_contents_;
};

}  // namespace strata::detail
