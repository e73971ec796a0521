#pragma once

#include <deque>

#include "strata/graph/flat_map.hpp"
#include "types.hpp"

namespace strata::writer {

/// Hands out names, each once. Layers are steps, counted from 1; what is there before them is made at 0.
class NamePool {
 public:
  NamePool() = default;
  /// For a subgraph of the layer that is this step of `outer`.
  NamePool(const NamePool* outer, std::size_t step, bool sees_later_steps)
      : outer_(outer), step_(step), sees_later_steps_(sees_later_steps) {}

  void reserve(std::size_t count) { made_at_.reserve(count); }
  /// Whether the name was free: not taken here, nor in sight in a graph around. It must outlive the pool.
  bool claim(std::string_view name, std::size_t step = 0);
  /// The same, but it may hide a name of a graph around.
  bool shadow(std::string_view name) { return !name.empty() && made_at_.insert(name, 0); }
  /// The name or, if that is taken, one like it.
  std::string_view claim_like(std::string_view name);

 private:
  [[nodiscard]] bool is_in_sight(std::string_view name) const;
  [[nodiscard]] bool is_taken_anywhere(std::string_view name) const;

  const NamePool* outer_ = nullptr;
  std::size_t step_ = 0;
  bool sees_later_steps_ = false;
  detail::FlatMap<std::string_view, std::size_t> made_at_;
  std::deque<std::string> invented_;
  std::size_t last_suffix_ = 1;
};

/// The values of one graph as a file sees them. ONNX has no captures: a subgraph reads an outer value by its
/// name, which none of its own may then have. Otherwise its values keep their names wherever ONNX allows it,
/// since an operator such as `BeamSearch` finds them by those.
class Scope {
 public:
  /// Of the main graph. Throws an `OptionError` if a new name is taken.
  Scope(const Graph& graph, const NewNames& names);
  /// Of a subgraph of `owner`. ONNX Runtime may sort a later layer before that, so the names that those make
  /// are avoided too, unless the subgraph `keeps_names`.
  Scope(const Graph& subgraph, const Scope& outer, const Layer& owner, bool keeps_names);

  /// Empty for null.
  [[nodiscard]] std::string_view name(const Value* value) const {
    return value ? names_[value->index()] : "";
  }
  [[nodiscard]] bool is_captured(const Value& value) const { return outer_value(value) != nullptr; }
  /// What a captured value stands for; otherwise null.
  [[nodiscard]] const Value* outer_value(const Value& value) const {
    return captured_.empty() ? nullptr : captured_[value.index()];
  }
  /// The outer constant that a captured value stands for; otherwise the value itself.
  [[nodiscard]] const Value* resolved(const Value* value) const;
  /// A name for something that has no value in the graph.
  std::string_view invent(std::string_view stem) { return pool_.claim_like(stem); }

 private:
  void name_the_rest(const Graph& graph);

  NamePool pool_;
  std::vector<std::string_view> names_;
  Values captured_;
};

}  // namespace strata::writer
