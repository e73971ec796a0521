#include "rewriter/liveness.hpp"

namespace strata::rewriting {
namespace {

std::uint32_t& count_at(std::vector<std::uint32_t>& counts, std::size_t index) {
  if (index >= counts.size()) counts.resize(2 * index + 1);
  return counts[index];
}

}  // namespace

void Liveness::hold(const Value* value, std::uint32_t count) {
  if (!value || count == 0) return;
  add_readers(*value, count);
  revive_changed();
}

void Liveness::pin(const Layer& layer) {
  add_read_output(layer);
  revive_changed();
}

void Liveness::release(const Value* value, std::uint32_t count) {
  if (!value || count == 0) return;
  remove_readers(*value, count);
  while (!changed_.empty()) {
    died.push_back(changed_.back());
    changed_.pop_back();
    for (const Value* input : died.back()->inputs()) {
      if (input) remove_readers(*input, 1);
    }
  }
}

void Liveness::add_readers(const Value& value, std::uint32_t count) {
  std::uint32_t& readers = count_at(readers_, value.index());
  if (readers == 0 && value.producer()) add_read_output(*value.producer());
  readers += count;
}

void Liveness::add_read_output(const Layer& layer) {
  if (count_at(read_outputs_, layer.index())++ == 0) changed_.push_back(&layer);
}

void Liveness::remove_readers(const Value& value, std::uint32_t count) {
  const Layer* producer = value.producer();
  readers_[value.index()] -= count;
  if (readers_[value.index()] == 0 && producer && --read_outputs_[producer->index()] == 0)
    changed_.push_back(producer);
}

void Liveness::revive_changed() {
  while (!changed_.empty()) {
    const Layer* layer = changed_.back();
    changed_.pop_back();
    for (const Value* input : layer->inputs()) {
      if (input) add_readers(*input, 1);
    }
  }
}

}  // namespace strata::rewriting
