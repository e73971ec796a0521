#include "strata/passes/memory_plan.hpp"

#include <algorithm>
#include <stdexcept>

#include "analysis/memory/arena.hpp"
#include "strata/passes/data_flow.hpp"

namespace strata {
namespace {

/// The memory of one activation, or of several that share it.
struct Buffer {
  std::int64_t bytes;
  std::size_t first;
  std::size_t last;
  Values values;
};

std::optional<std::int64_t> bytes_at(const Value& value, const Sizes& sizes) {
  const auto bytes = if_decided_by_inputs(value.type().byte_size()).evaluate(sizes);
  return bytes >= 0 ? bytes : std::nullopt;
}

class Buffers {
 public:
  Buffers(const Graph& graph, const PlanOptions& options)
      : options_(options), places_(graph.values().size()) {}

  void add(const Lifetime& life, std::int64_t bytes) {
    const std::size_t place = shared_place(*life.value, bytes).value_or(buffers_.size());
    if (place == buffers_.size()) buffers_.push_back({bytes, life.first, life.last, {}});
    buffers_[place].last = std::max(buffers_[place].last, life.last);
    buffers_[place].values.push_back(life.value);
    places_[life.value->index()] = place;
  }

  /// Large blocks are the hard ones to fit, and small ones fill the gaps between them.
  std::vector<Buffer> largest_first() && {
    std::ranges::stable_sort(buffers_, std::greater{}, &Buffer::bytes);
    return std::move(buffers_);
  }

 private:
  [[nodiscard]] std::optional<std::size_t> shared_place(const Value& value, std::int64_t bytes) const {
    const Layer& layer = *value.producer();
    if (&value != layer.output()) return std::nullopt;
    const LayerTraits traits = layer.descriptor().traits();
    const auto same_size = [&](const Value* input) {
      const auto place = input ? places_[input->index()] : std::nullopt;
      const bool fits =
          place && buffers_[*place].bytes == bytes && bit_width(input->dtype()) == bit_width(value.dtype());
      return fits ? place : std::nullopt;
    };
    if (options_.alias_views && traits.use == DataUse::view) return same_size(layer.input(0));
    if (!options_.in_place ||
        (traits.use != DataUse::elementwise && traits.operand_use != DataUse::elementwise))
      return std::nullopt;
    for (const Value* input : layer.inputs()) {
      if (const auto place = same_size(input); place && buffers_[*place].last == layer.index()) return place;
    }
    return std::nullopt;
  }

  const PlanOptions& options_;
  std::vector<Buffer> buffers_;
  std::vector<std::optional<std::size_t>> places_;
};

}  // namespace

std::vector<Lifetime> lifetimes(const Graph& graph) {
  const std::vector<bool> is_weight = from_constants(graph);
  const std::vector<std::size_t> last = last_uses(graph);
  std::vector<Lifetime> lives;
  for (const Layer* layer : graph.layers()) {
    for (const Value* output : layer->outputs()) {
      if (output && !is_weight[output->index()])
        lives.push_back({output, layer->index(), last[output->index()]});
    }
  }
  return lives;
}

MemoryPlan plan_memory(const Graph& graph, const PlanOptions& options) {
  const std::int64_t alignment = options.alignment;
  if (alignment < 1)
    throw std::invalid_argument(text("the alignment is {}, but must be at least 1", alignment));
  const std::vector<Symbol> symbols = options.sizes.empty() ? std::vector<Symbol>{} : graph.symbols();
  for (const auto& [name, size] : options.sizes) {
    if (std::ranges::count(symbols, name, &Symbol::name) == 0)
      throw std::invalid_argument(printable(text("the graph has no dim '{}'", name)));
  }
  MemoryPlan plan;
  Buffers buffers{graph, options};
  for (const Lifetime& life : lifetimes(graph)) {
    const auto bytes = bytes_at(*life.value, options.sizes);
    bytes ? buffers.add(life, *bytes) : plan.unplanned.push_back(life.value);
  }
  memory::Arena arena{graph.layers().size() + 1};
  for (const Buffer& buffer : std::move(buffers).largest_first()) {
    const std::int64_t padded = memory::add_bytes(buffer.bytes, alignment - 1) / alignment * alignment;
    const std::int64_t offset = arena.take(padded, buffer.first, buffer.last);
    plan.arena_bytes = std::max(plan.arena_bytes, offset + buffer.bytes);
    for (const Value* value : buffer.values) plan.offsets.emplace(value, offset);
  }
  return plan;
}

}  // namespace strata
