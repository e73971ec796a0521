#pragma once

#include "strata/graph/graph.hpp"

namespace strata::rewriting {

/// Counts the readers of the values in a growing graph. A layer is alive while any of its outputs has one,
/// and only then is it a reader of its inputs. A layer that has died can come back.
class Liveness {
 public:
  [[nodiscard]] std::size_t readers(const Value& value) const {
    return value.index() < readers_.size() ? readers_[value.index()] : 0;
  }
  [[nodiscard]] bool is_alive(const Layer& layer) const {
    return layer.index() < read_outputs_.size() && read_outputs_[layer.index()] > 0;
  }

  /// Each of these ignores null.
  void hold(const Value* value, std::uint32_t count = 1);
  void release(const Value* value, std::uint32_t count = 1);
  /// Keeps a layer alive for good.
  void pin(const Layer& layer);

  /// The layers that have died since it was last cleared, readers before what they read.
  std::vector<const Layer*> died;

 private:
  void add_readers(const Value& value, std::uint32_t count);
  void add_read_output(const Layer& layer);
  void remove_readers(const Value& value, std::uint32_t count);
  void revive_changed();

  std::vector<std::uint32_t> readers_;
  std::vector<std::uint32_t> read_outputs_;
  /// Layers whose inputs have yet to learn that they were born or have died. A chain can be very long.
  std::vector<const Layer*> changed_;
};

}  // namespace strata::rewriting
