#pragma once

#include <deque>

#include "strata/graph/flat_map.hpp"
#include "types.hpp"

namespace strata::writer {

/// Hands out names, each once.
class NamePool {
 public:
  /// No name of `outer` is handed out either, other than those that it lends.
  explicit NamePool(const NamePool* outer = nullptr, std::vector<std::string_view> lent = {})
      : outer_(outer), lent_(std::move(lent)) {}

  void reserve(std::size_t count) { taken_.reserve(count); }
  /// Whether the name was free. It must outlive the pool.
  bool claim(std::string_view name);
  /// The name or, if that is taken, one like it.
  std::string_view claim_like(std::string_view name);

 private:
  [[nodiscard]] bool is_taken_outside(std::string_view name) const;

  const NamePool* outer_;
  std::vector<std::string_view> lent_;
  detail::FlatSet<std::string_view> taken_;
  std::deque<std::string> made_;
  std::size_t last_suffix_ = 1;
};

/// The values of one graph as a file sees them. ONNX has no captures: a subgraph reads an outer value by its
/// name, which none of its own may have.
class Scope {
 public:
  /// Of the main graph. Throws an `OptionError` if a new name is taken.
  Scope(const Graph& graph, const NewNames& names);
  /// Of a subgraph of `owner`.
  Scope(const Graph& subgraph, const Scope& outer, const Layer& owner);

  /// Empty for null.
  [[nodiscard]] std::string_view name(const Value* value) const {
    return value ? names_[value->index()] : "";
  }
  [[nodiscard]] bool is_captured(const Value& value) const {
    return !captured_.empty() && captured_[value.index()];
  }
  /// The outer constant that a captured value stands for; otherwise the value itself.
  [[nodiscard]] const Value* resolved(const Value* value) const;
  /// A name for something that has no value in the graph.
  std::string_view invent(std::string_view stem) { return pool_.claim_like(stem); }

 private:
  void name_the_rest(const Graph& graph);

  NamePool pool_;
  std::vector<std::string_view> names_;
  /// For each captured value, what it stands for in the outermost graph that has it.
  Values captured_;
};

}  // namespace strata::writer
