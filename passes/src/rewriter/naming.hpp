#pragma once

#include "strata/graph/flat_map.hpp"
#include "strata/graph/graph.hpp"

namespace strata::rewriting {

/// Names for new values, which no scope of a model has and which are each given once.
class FreshNames {
 public:
  /// The model must outlive it.
  explicit FreshNames(const Graph& model) : unread_(&model) {}

  /// `base:label`, with a number after it if that is taken.
  [[nodiscard]] std::string make(std::string_view base, std::string_view label);

 private:
  void read(const Graph& graph);

  const Graph* unread_;
  /// Only names with a colon can be in the way. Each has the number that was last put after it.
  detail::FlatMap<std::string, std::size_t> taken_;
};

/// How firmly a value of a growing graph holds its name.
enum class NameIs : std::uint8_t {
  /// It is an original's, but may give way to an output's.
  inherited,
  /// A pattern made the value, which takes the name of the first original that it stands for.
  provisional,
  /// It is an input's or an output's, or that of a constant that stands for a captured one.
  fixed,
};

/// Names the values of one growing graph.
class Naming {
 public:
  Naming(FreshNames& fresh, Graph& graph) : fresh_(fresh), graph_(graph) {}

  [[nodiscard]] NameIs of(const Value& value) const {
    return value.index() < names_.size() ? names_[value.index()] : NameIs::inherited;
  }
  void set(const Value& value, NameIs firmness);

  /// An undefined value with a provisional name.
  const Value* new_value(std::string_view label);
  const Value* new_formula(const Type& type, const Dims& elements);
  /// Frees the value's name for another.
  void take_name_from(const Value& value);

  /// What new values are named after.
  std::string_view base;

 private:
  FreshNames& fresh_;
  Graph& graph_;
  std::vector<NameIs> names_;
};

}  // namespace strata::rewriting
