// Identities of single elements.

#include "strata/layers/recurrent.hpp"
#include "strata/layers/slicing.hpp"
#include "strata/passes/match.hpp"
#include "strata/passes/views.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/queries.hpp"

namespace strata::rewriting {
namespace {

/// The operand in this slot that leaves the other as it is, but for the sign of a zero.
std::optional<double> neutral_number(BinaryOp op, std::size_t slot) {
  using enum BinaryOp;
  if (op == add || op == logical_or || op == logical_xor || (slot == 1 && op == sub)) return 0;
  if (op == mul || op == logical_and || (slot == 1 && (op == div || op == pow))) return 1;
  return std::nullopt;
}

/// The value in place of the layer's output, if it has that shape or lacks only axes of size 1.
Outcome unless_widened(Rewriter& r, const Layer& root, const Value* value) {
  const Shape& from = value->shape();
  const Shape& to = root.output()->shape();
  const auto is_scalar = [&](const Value* input) {
    return input == value || input->shape() == Shape::scalar();
  };
  if (same_dims(from, to) || std::ranges::all_of(root.inputs(), is_scalar)) return value;
  if (from.has_rank() && from.rank() < to.rank() &&
      same_dims(from, Dims(to.end() - std::ssize(from.dims()), to.end())) &&
      std::ranges::all_of(to.dims().first(to.rank() - from.rank()), is_one))
    return r.view(value, to.to_dims());
  return r.decline("it widens {} to {}", *value, to);
}

/// The bits that hold a number's magnitude exactly.
int exact_bits(DataType dtype) {
  switch (dtype) {
    case DataType::boolean: return 1;
    case DataType::bfloat16: return 8;
    case DataType::float16: return 11;
    case DataType::float32: return 24;
    case DataType::float64: return 53;
    default:
      return is_integer(dtype) && bit_width(dtype) >= 8
                 ? bit_width(dtype) - (is_signed_integer(dtype) ? 1 : 0)
                 : 0;
  }
}

bool holds_all_of(DataType wide, DataType narrow) {
  if (exact_bits(narrow) == 0 || exact_bits(wide) < exact_bits(narrow)) return false;
  if (is_floating(narrow))
    return wide == narrow || (is_floating(wide) && bit_width(wide) > bit_width(narrow));
  return !is_signed_integer(narrow) || is_signed_integer(wide) || is_floating(wide);
}

/// x + 0, x * 1 and their like are x.
Outcome neutral_operand(Rewriter& r, const Layer& root) {
  const Binary& binary = *root.as<Binary>();
  for (const std::size_t slot : {1U, 0U}) {
    const auto number = binary.align_axis ? std::nullopt : neutral_number(binary.op, slot);
    if (!number || !is_all(root.input(slot), *number)) continue;
    if (binary.op == BinaryOp::add && root.output()->depends_on_data() && r.rounding_matters())
      return r.decline("it makes 0 of -0, which a later step may tell apart");
    return unless_widened(r, root, root.input(1 - slot));
  }
  return no_match;
}

/// A `Where` that always takes one side is that side, and one on a negation swaps its sides.
Outcome known_choice(Rewriter& r, const Layer& root) {
  const Value* condition = root.input(0);
  if (root.input(1) == root.input(2) || is_all(condition, 1)) return unless_widened(r, root, root.input(1));
  if (is_all(condition, 0)) return unless_widened(r, root, root.input(2));
  const Layer* negation = private_maker<Unary>(r, condition);
  if (!negation || negation->as<Unary>()->op != UnaryOp::logical_not) return no_match;
  return r.add_copy(root, {negation->input(0), root.input(2), root.input(1)});
}

/// A recurrent layer starts from zeros by itself. Constant zeros cost no layer, and some engines need them.
Outcome zero_states(Rewriter& r, const Layer& root) {
  Values inputs{root.inputs().begin(), root.inputs().end()};
  const SlotNames names = root.descriptor().traits().inputs;
  for (const std::string_view name : {"state", "cell state"}) {
    const std::size_t slot = names.find(name).value();
    const Value* state = root.input(slot);
    if (!state || state->role() == Role::constant) continue;
    // Exporters cut each layer's state from one tensor of zeros.
    while (made_by<Slice>(state)) state = state->producer()->input(0);
    if (is_all(state, 0)) inputs[slot] = nullptr;
  }
  while (!inputs.back()) inputs.pop_back();
  const auto is_given = [](const Value* input) { return input != nullptr; };
  if (std::ranges::count_if(inputs, is_given) == std::ranges::count_if(root.inputs(), is_given))
    return no_match;
  return r.add_copy(root, inputs);
}

/// A cast after one that loses nothing can start from the first dtype. A known dtype needs no example.
Outcome cast_of_cast(Rewriter& r, const Layer& root) {
  const DataType to = root.output()->dtype();
  if (Cast plain = *root.as<Cast>(); !plain.to) {
    plain.to = to;
    return to == DataType::undefined ? no_match : r.add(plain, {root.input(0)});
  }
  const Layer* inner = made_by<Cast>(root.input(0));
  if (!inner || exact_bits(to) == 0) return no_match;
  const DataType from = inner->input(0)->dtype();
  const DataType between = root.input(0)->dtype();
  if (!holds_all_of(between, from)) return r.decline("{} does not hold every {}", between, from);
  // An integer that is out of range wraps, but a float need not.
  if (!is_floating(from) && is_floating(between) && is_integer(to) && !holds_all_of(to, from))
    return r.decline("{} does not hold every {}", to, from);
  return add_with_input(r, root, 0, inner->input(0));
}

/// x * (1 / y) is x / y, with one rounding less.
Outcome product_with_reciprocal(Rewriter& r, const Layer& root) {
  using namespace match;
  const DataType dtype = root.output()->dtype();
  if (root.as<Binary>()->op != BinaryOp::mul || !is_floating(dtype) || bit_width(dtype) < 32) return no_match;
  const auto may_invert = [&](const Value* factor) {
    const Layer* maker = private_maker(r, factor);
    return maker && ((maker->as<Unary>() && maker->as<Unary>()->op == UnaryOp::reciprocal) ||
                     binary_op_of(*maker) == BinaryOp::div);
  };
  if (std::ranges::none_of(root.inputs(), may_invert)) return no_match;
  const Any x{};
  const Any y{};
  if (!r.match(root, x / y)) return no_match;
  const Value* quotient = r.add(Binary{BinaryOp::div}, {x, y});
  return same_dims(quotient->shape(), root.output()->shape()) ? quotient : r.decline("the 1 widens {}", *y);
}

}  // namespace

Patterns algebra_rewrites() {
  return {
      on<Binary>("neutral-operands", neutral_operand),
      on<Where>("neutral-operands", known_choice),
      on<Recurrent>("neutral-operands", zero_states),
      on<Cast>("casts", cast_of_cast),
      on<Binary>("reciprocals", product_with_reciprocal).inexact(),
  };
}

}  // namespace strata::rewriting
