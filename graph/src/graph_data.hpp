#pragma once

#include <mutex>
#include <unordered_map>
#include <unordered_set>

#include "strata/graph/graph.hpp"
#include "strata/graph/origin.hpp"
#include "strata/graph/premises.hpp"

namespace strata::detail {

/// What one run of the rules found in a graph.
struct Findings {
  std::vector<Requirement> requirements;
  std::optional<Location> incomplete_from;
  std::vector<std::string> assumptions;
  /// Locations, as text, whose errors or requirements rest on declared types.
  std::unordered_set<std::string> on_declared;
};

/// Layers, values and their names lie in an arena: a graph is built fast, and mostly dropped whole.
struct GraphData {
  GraphData() = default;
  GraphData(const GraphData&) = delete;
  GraphData& operator=(const GraphData&) = delete;
  ~GraphData();

  /// The same object, to be changed. Throws unless it belongs to this graph.
  Value& own(const Value* value) { return owned(values, value); }
  Layer& own(const Layer* layer) { return owned(layers, layer); }
  template <class T>
  static T& owned(const std::vector<const T*>& all, const T* one) {
    if (one == nullptr || one->index() >= all.size() || all[one->index()] != one) refuse_foreign();
    // NOLINTNEXTLINE(*-const-cast): the graph made it, and hands out only const pointers.
    return const_cast<T&>(*one);
  }
  [[noreturn]] static void refuse_foreign();

  Value& new_value(std::string_view value_name);
  Layer& new_layer(Descriptor descriptor);
  std::string_view keep(std::string_view text);
  template <class T>
  std::span<T> keep(std::span<const T> items, std::size_t size) {
    const std::span<T> kept{std::pmr::polymorphic_allocator<T>{&arena}.allocate(size), size};
    std::uninitialized_value_construct(std::uninitialized_copy(items.begin(), items.end(), kept.begin()),
                                       kept.end());
    return kept;
  }

  [[nodiscard]] std::span<Graph> subgraphs(const Layer* layer);
  /// Destroys all but the first layers and values. Those that stay must not read those that go.
  void truncate(std::size_t layer_count, std::size_t value_count);

  /// Destroys some of the layers or values, and numbers the others anew.
  template <class T>
  void erase_if(std::vector<const T*>& all, const auto& is_gone) {
    std::uint32_t kept = 0;
    for (const T* one : all) {
      if (is_gone(one)) {
        one->~T();
      } else {
        const_cast<T*>(one)->index_ = kept;  // NOLINT(*-const-cast): the graph owns it.
        all[kept++] = one;
      }
    }
    all.resize(kept);
  }

  /// Puts each layer after those that it reads from, or returns an error for each cycle.
  std::vector<Diagnostic> sort();

  std::pmr::monotonic_buffer_resource arena;
  std::string name;
  ModelInfo model;
  GraphOrigin origin;
  /// The models that its layers came from.
  std::map<const Source*, std::shared_ptr<const Source>> sources;
  std::vector<const Layer*> layers;
  Values values;
  Values inputs;
  Values outputs;
  bool sorted = true;

  /// The first `lasting_diagnostics` are the parser's; the others come from the rules.
  std::vector<Diagnostic> diagnostics;
  std::size_t lasting_diagnostics = 0;
  Findings findings;
  Premises premises = Premises::for_reports;
  /// Those of the graph that this one was rewritten from, whose layers may be gone.
  Strings inherited_assumptions;

  /// Covers the first `indexed` values, and grows when a name is looked up.
  std::unordered_map<std::string_view, const Value*> by_name;
  std::size_t indexed = 0;
  std::mutex indexing;
};

}  // namespace strata::detail
