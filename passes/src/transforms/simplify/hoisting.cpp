// A view or transpose of pointwise layers is those layers on the moved operands. That pays where the move
// then meets another, which it merges with or undoes.

#include <map>
#include <ranges>
#include <utility>

#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/tensors.hpp"
#include "strata/passes/views.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/arrangement.hpp"
#include "transforms/support/queries.hpp"

namespace strata::rewriting {
namespace {

constexpr std::size_t most_pointwise_layers = 12;

class Hoisting {
 public:
  Hoisting(Rewriter& r, const Layer& root)
      : r_(r),
        from_(root.input(0)->shape()),
        to_(root.output()->shape()),
        permutation_(root.as<Transpose>() ? normalized_axes(root) : std::nullopt) {
    add_nonzero_sizes(root, nonzero_);
    collect(root.input(0));
  }

  /// Whether moving the operands adds no layer, so that the root is saved.
  [[nodiscard]] bool pays() const {
    std::ptrdiff_t cost = 0;
    bool meets_move = false;
    for (const auto& [operand, reads] : operands_) {
      if (operand->role() == Role::constant || operand->shape() == Shape::scalar()) {
        if (!can_move_for_free(*operand, reads)) return false;
        continue;
      }
      const bool fits =
          permutation_ ? operand->shape().rank() == from_.rank() : same_dims(operand->shape(), from_);
      // Runtimes move the dtypes under 8 bits, and 8-bit floats, in few ways.
      if (!fits || !is_number(operand->dtype())) return false;
      const Layer* move = move_behind(*operand);
      meets_move = meets_move || move;
      cost += move && r_.readers(operand) == reads ? -1 : 0;
      cost += static_cast<std::ptrdiff_t>(cost_of_moving(*operand, move));
    }
    return meets_move && cost <= 0;
  }

  const Value* add() {
    std::map<const Value*, const Value*> moved{{nullptr, nullptr}};
    for (const auto& [operand, reads] : operands_) moved[operand] = add_moved(operand);
    for (const Layer* layer : layers_ | std::views::reverse) {
      Values inputs;
      for (const Value* input : layer->inputs()) inputs.push_back(moved.at(input));
      moved[layer->output()] = r_.add_copy(*layer, inputs).front();
    }
    return moved.at(layers_.front()->output());
  }

 private:
  /// Takes layers from the last to the first, so that it has seen all of a value's readers that it will take.
  void collect(const Value* last) {
    const auto is_later = [](const Value* a, const Value* b) { return a->index() > b->index(); };
    std::map<const Value*, std::size_t, decltype(is_later)> reads{{last, 1}};
    while (!reads.empty()) {
      const auto [value, count] = *reads.begin();
      reads.erase(reads.begin());
      const Layer* layer = value->producer();
      if (!layer || !is_pointwise(*layer) || r_.readers(value) != count ||
          !same_dims(value->shape(), from_) || layers_.size() == most_pointwise_layers) {
        operands_.emplace_back(value, count);
        continue;
      }
      layers_.push_back(layer);
      for (const Value* input : layer->inputs()) {
        if (input) ++reads[input];
      }
    }
  }

  [[nodiscard]] const Layer* move_behind(const Value& operand) const {
    const Layer* layer = operand.producer();
    if (!layer || (permutation_ ? !layer->as<Transpose>() : !is_view(*layer))) return nullptr;
    return layer->input(0)->shape().has_rank() ? layer : nullptr;
  }

  [[nodiscard]] std::size_t cost_of_moving(const Value& operand, const Layer* move) const {
    if (!permutation_)
      return ViewPlan{r_, (move ? *move->input(0) : operand).shape(), to_.to_dims(), nonzero_}.cost();
    return move && std::ranges::is_sorted(permuted(normalized_axes(*move).value(), *permutation_)) ? 0 : 1;
  }

  /// A view leaves a constant fit only if that runs along the last axis, and the axis stays.
  [[nodiscard]] bool can_move_for_free(const Value& operand, std::size_t reads) const {
    const Shape& shape = operand.shape();
    if (shape == Shape::scalar()) return true;
    const Tensor* tensor = readable_numbers(&operand);
    if (!tensor || (r_.readers(&operand) > reads && std::cmp_greater(tensor->count(), limits::contents)))
      return false;
    return permutation_ || tensor->count() == 1 ||
           (shape.dims().back() == tensor->count() && size_from_end(to_, 1) == tensor->count() &&
            size_from_end(from_, 1) == tensor->count());
  }

  const Value* add_moved(const Value* operand) {
    if (operand->shape() == Shape::scalar()) return operand;
    if (operand->role() != Role::constant) {
      if (permutation_) return r_.transpose(operand, *permutation_);
      const Layer* move = move_behind(*operand);
      const Value* source = move ? move->input(0) : operand;
      return ViewPlan{r_, source->shape(), to_.to_dims(), nonzero_}.add(source);
    }
    const Tensor& tensor = *operand->tensor();
    if (tensor.count() == 1) return r_.constant(reshaped(tensor, Shape::scalar()));
    if (!permutation_) return r_.constant(reshaped(tensor, {tensor.count()}));
    Dims dims = tensor.shape().to_dims();
    dims.insert(dims.begin(), from_.rank() - dims.size(), 1);
    return r_.constant(transposed(reshaped(tensor, dims), *permutation_));
  }

  Rewriter& r_;
  const Shape& from_;
  const Shape& to_;
  std::optional<Ints> permutation_;
  Dims nonzero_;
  /// Last first.
  std::vector<const Layer*> layers_;
  /// What they read, and how often.
  std::vector<std::pair<const Value*, std::size_t>> operands_;
};

Outcome move_before_pointwise(Rewriter& r, const Layer& root) {
  const Layer* last = private_maker(r, root.input(0));
  if (!last || !is_pointwise(*last) || !root.input(0)->shape().has_rank() ||
      !root.output()->shape().has_rank() || computes_sizes(root))
    return no_match;
  Hoisting hoisting{r, root};
  return hoisting.pays() ? hoisting.add() : no_match;
}

}  // namespace

Patterns hoisting_rewrites() {
  return {
      on<Reshape, Flatten, Squeeze, ExpandDims, Transpose>("cancelling-moves", move_before_pointwise),
  };
}

}  // namespace strata::rewriting
