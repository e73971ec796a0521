#include "strata/passes/match.hpp"

#include <algorithm>
#include <cmath>

#include "strata/kernels/numbers.hpp"

namespace strata::match {

using detail::Matched;
using detail::Rest;

bool Any::match(const Value* value, Matched&, Rest rest) const {
  if (!value || value_) return value != nullptr && value == value_ && rest();
  value_ = value;
  if (rest()) return true;
  value_ = nullptr;
  return false;
}

bool Constant::match(const Value* value, Matched& matched, Rest rest) const {
  return value && value->role() == Role::constant && Any::match(value, matched, rest);
}

double Scalar::number() const { return kernels::only_number(*this).value(); }

bool Scalar::match(const Value* value, Matched& matched, Rest rest) const {
  return kernels::only_number(value) && Any::match(value, matched, rest);
}

bool Number::match(const Value* value, Matched&, Rest rest) const {
  const auto held = kernels::only_number(value);
  return held && std::abs(*held - number) <= std::abs(number) * kernels::spacing_at_one(value->dtype()) / 2 &&
         rest();
}

namespace detail {
namespace {

const Layer* binary_maker(BinaryOp op, const Value* value) {
  const Layer* layer = maker_of(value);
  const Binary* binary = layer ? layer->as<Binary>() : nullptr;
  return binary && binary->op == op && !binary->align_axis ? layer : nullptr;
}

bool with_layer(const Layer& layer, Matched& matched, Rest rest) {
  matched.push_back(&layer);
  if (rest()) return true;
  matched.pop_back();
  return false;
}

bool match_in_order(std::span<const Value* const> values, std::span<const Part> parts, Matched& matched,
                    Rest rest) {
  if (parts.empty()) return rest();
  return !values.empty() && parts[0].match(parts[0].form, values[0], matched, [&] {
    return match_in_order(values.subspan(1), parts.subspan(1), matched, rest);
  });
}

/// Opens the terms from `first` on, in each way that gives one for every part, and tries each order of them.
bool match_terms(BinaryOp op, Values terms, std::size_t first, std::span<const Part> parts, Matched& matched,
                 Rest rest) {
  if (terms.size() == parts.size()) {
    std::ranges::sort(terms, {}, &Value::index);
    while (!match_in_order(terms, parts, matched, rest)) {
      if (!std::ranges::next_permutation(terms, {}, &Value::index).found) return false;
    }
    return true;
  }
  for (std::size_t i = first; i < terms.size(); ++i) {
    const Layer* layer = binary_maker(op, terms[i]);
    if (!layer) continue;
    Values opened = terms;
    opened[i] = layer->input(0);
    opened.push_back(layer->input(1));
    if (with_layer(*layer, matched, [&] { return match_terms(op, opened, i, parts, matched, rest); }))
      return true;
  }
  return false;
}

}  // namespace

const Layer* maker_of(const Value* value) {
  const Layer* layer = value ? value->producer() : nullptr;
  return layer && layer->output() == value ? layer : nullptr;
}

bool match_inputs(const Layer& layer, std::span<const Part> parts, Matched& matched, Rest rest) {
  return with_layer(layer, matched, [&] { return match_in_order(layer.inputs(), parts, matched, rest); });
}

bool match_unary(UnaryOp op, const Value* value, Part part, Matched& matched, Rest rest) {
  const Layer* layer = maker_of(value);
  const Unary* unary = layer ? layer->as<Unary>() : nullptr;
  return unary && unary->op == op && match_inputs(*layer, {&part, 1}, matched, rest);
}

bool match_binary(BinaryOp op, const Value* value, std::span<const Part> parts, Matched& matched, Rest rest) {
  const Layer* layer = binary_maker(op, value);
  if (!layer) return false;
  if (op == BinaryOp::add || op == BinaryOp::mul) return match_terms(op, {value}, 0, parts, matched, rest);
  return match_inputs(*layer, parts, matched, rest);
}

bool match_square(const Value* value, Part part, Matched& matched, Rest rest) {
  const Layer* layer = binary_maker(BinaryOp::mul, value);
  if (!layer || layer->input(0) != layer->input(1)) {
    layer = binary_maker(BinaryOp::pow, value);
    if (!layer || kernels::only_number(layer->input(1)) != 2) return false;
  }
  return match_inputs(*layer, {&part, 1}, matched, rest);
}

}  // namespace detail
}  // namespace strata::match
