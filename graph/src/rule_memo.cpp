#include "rule_memo.hpp"

#include <algorithm>
#include <bit>

#include "algebra/terms.hpp"

namespace strata::detail {

namespace {

/// Unlike `==`, this tells a symbol from its namesake with wider bounds.
std::pair<std::uintptr_t, std::uintptr_t> identity(const Dim& dim) {
  return {static_cast<std::uintptr_t>(algebra::offset_of(dim)),
          reinterpret_cast<std::uintptr_t>(algebra::Access::terms(dim))};
}

const void* address_of_contents(const Value& value) {
  if (RuleMemo::is_weight(value)) return value.shape().dims().data();
  // Copies of a tensor share their data, and with it the object that holds their shape.
  if (value.tensor()) return &value.tensor()->shape();
  const Contents contents = value.contents();
  return contents.elements() ? static_cast<const void*>(contents.elements()) : contents.extents();
}

}  // namespace

bool RuleMemo::Key::describe(const Layer& layer, const void* descriptor) {
  if (layer.outputs().size() != 1 || !layer.output() || !layer.subgraphs().empty() ||
      layer.inputs().size() > most_inputs)
    return false;
  add(descriptor);
  for (const Value* input : layer.inputs()) {
    if (!input) {
      add(std::uintptr_t{0});
      continue;
    }
    if (!input->shape().has_rank()) return false;
    const std::array traits{static_cast<std::uint8_t>(input->dtype()),
                            static_cast<std::uint8_t>(input->type().layout()),
                            static_cast<std::uint8_t>(input->depends_on_data()), std::uint8_t{1}};
    add(std::bit_cast<std::uint32_t>(traits));
    add(input->shape().dims().data());
    add(address_of_contents(*input));
  }
  return true;
}

RuleMemo::RuleMemo(std::size_t layers) {
  const std::size_t slots = std::bit_ceil(std::clamp<std::size_t>(2 * layers, 2, 4096));
  shift_ = static_cast<unsigned>(std::countl_zero(slots) + 1);
  entries_.reserve(slots);
  by_key_.resize(slots);
  by_shape_.resize(slots);
}

void RuleMemo::clear() {
  std::ranges::fill(by_key_, nullptr);
  std::ranges::fill(by_shape_, nullptr);
  entries_.clear();
}

const Facts* RuleMemo::find(const Key& key) const {
  const Entry* entry = by_key_[slot_of(key.hash_)];
  return entry && entry->key.hash_ == key.hash_ && std::ranges::equal(entry->key.words(), key.words())
             ? &entry->facts
             : nullptr;
}

const Facts& RuleMemo::add(const Key& key, const Layer& layer) {
  const Type& type = layer.output()->type();
  std::size_t hash = 1;
  for (const Dim& dim : type.shape()) hash = mix(mix(hash, identity(dim).first), identity(dim).second);
  const Entry*& alike = by_shape_[slot_of(hash)];
  const bool is_known =
      alike && std::ranges::equal(alike->facts.type.shape(), type.shape(), {}, identity, identity);
  Entry made{.key = key,
             .facts = {{type.dtype(), is_known ? alike->facts.type.shape() : type.shape(), type.layout()},
                       layer.output()->contents()},
             .descriptor = layer.descriptor(),
             .inputs = {}};
  made.inputs.reserve(layer.inputs().size());
  for (const Value* input : layer.inputs()) {
    if (!input) continue;
    made.inputs.push_back(input->tensor() ? Input{input->shape(), {}, *input->tensor()}
                                          : Input{input->shape(), input->contents(), {}});
  }

  Entry*& entry = by_key_[slot_of(key.hash_)];
  if (entry) {
    *entry = std::move(made);
  } else {
    entry = &entries_.emplace_back(std::move(made));
  }
  alike = entry;
  return entry->facts;
}

}  // namespace strata::detail
