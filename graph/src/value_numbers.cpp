#include "value_numbers.hpp"

#include <algorithm>
#include <bit>

#include "algebra/terms.hpp"

namespace strata::detail {
namespace {

/// The type and the elements of a short tensor as one list; nothing unless all of it is known exactly.
std::optional<Dims> spelled_out(const Value& value) {
  const auto count = static_cast<std::size_t>(value.shape().count().constant().value_or(-1));
  if (count > limits::rank || (value.role() == Role::input && value.tensor())) return std::nullopt;
  const Contents contents = value.contents();
  if (!contents.is_complete()) return std::nullopt;
  Dims list{static_cast<std::int64_t>(value.dtype()), std::ssize(value.shape().dims())};
  list.insert(list.end(), value.shape().begin(), value.shape().end());
  for (const Element& element : *contents.elements()) {
    const auto* number = std::get_if<double>(&element);
    list.push_back(number ? Dim{std::bit_cast<std::int64_t>(*number)} : as_dim(element));
    if (!list.back().is_known()) return std::nullopt;
  }
  return list;
}

bool have_same_slots(const Layer& a, const Layer& b) {
  return std::ranges::equal(a.outputs(), b.outputs(),
                            [](const Value* x, const Value* y) { return !x == !y; });
}

}  // namespace

bool ValueNumbers::DimsOrder::operator()(const Dims& a, const Dims& b) const {
  return std::ranges::lexicographical_compare(
      a, b, [](const Dim& x, const Dim& y) { return algebra::compare(x, y) < 0; });
}

std::size_t ValueNumbers::of(const Value& value) {
  while (value.producer() && numbered_layers_ <= value.producer()->index())
    number(*graph_.layers[numbered_layers_++]);
  return by_layer(value);
}

bool ValueNumbers::forget_past(std::size_t count) {
  if (numbered_layers_ <= count) return false;
  numbered_layers_ = 0;
  twins_.clear();
  firsts_.clear();
  by_contents_.clear();
  return true;
}

std::size_t ValueNumbers::by_layer(const Value& value) const {
  const auto twin = twins_.find(value.index());
  return twin == twins_.end() ? value.index() : twin->second;
}

std::size_t ValueNumbers::of_input(const Value* input) {
  if (!input) return std::numeric_limits<std::size_t>::max();
  // Rules may make something else of a value whose twin is declared otherwise.
  if (input->uses_declared()) return input->index();
  auto list = spelled_out(*input);
  return list ? by_contents_.try_emplace(*std::move(list), input->index()).first->second : by_layer(*input);
}

void ValueNumbers::number(const Layer& layer) {
  if (!layer.subgraphs().empty() || !is_pure(layer)) return;
  std::vector<std::size_t> inputs;
  std::size_t hash = layer.descriptor().hash();
  for (const Value* input : layer.inputs())
    hash = (hash ^ inputs.emplace_back(of_input(input))) * 0x100000001B3U;
  for (auto [entry, end] = firsts_.equal_range(hash); entry != end; ++entry) {
    const auto& [first, its_inputs] = entry->second;
    if (its_inputs != inputs || first->descriptor() != layer.descriptor() || !have_same_slots(*first, layer))
      continue;
    for (std::size_t slot = 0; slot < layer.outputs().size(); ++slot) {
      if (layer.output(slot)) twins_[layer.output(slot)->index()] = first->output(slot)->index();
    }
    return;
  }
  firsts_.emplace(hash, std::pair{&layer, std::move(inputs)});
}

}  // namespace strata::detail
