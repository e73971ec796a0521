// `Expand` and `Fill` repeat elements, which most of their readers can do themselves.

#include "strata/layers/elementwise.hpp"
#include "strata/layers/generators.hpp"
#include "strata/layers/linear.hpp"
#include "strata/layers/resampling.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/passes/tensors.hpp"
#include "strata/passes/views.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/queries.hpp"

namespace strata::rewriting {
namespace {

/// What an `Expand` or `Fill` repeats to make the value; otherwise null.
const Value* repeated_in(const Value* value) {
  const Layer* layer = value->producer();
  const Value* source = !layer                ? nullptr
                        : layer->as<Expand>() ? layer->input(0)
                        : layer->as<Fill>()   ? layer->input(1)
                                              : nullptr;
  return source && source->shape().has_rank() && source->shape().rank() <= value->shape().rank() &&
                 value->shape().has_rank()
             ? source
             : nullptr;
}

/// Whether the other inputs give the output each size that the input in this slot would lose.
bool others_broadcast(const Layer& root, std::size_t slot, const Shape& source) {
  const Shape& expanded = root.input(slot)->shape();
  const Shape& result = root.output()->shape();
  const std::size_t matrix_axes = root.as<MatMul>() ? 2 : 0;
  const auto is_matrix = [&](const Value* input) { return input && input->shape().rank() >= matrix_axes; };
  if (source.rank() < matrix_axes || !std::ranges::all_of(root.inputs(), is_matrix)) return false;
  for (std::size_t back = 1; back <= expanded.rank(); ++back) {
    if (back <= source.rank() && surely_equal(size_from_end(source, back), size_from_end(expanded, back)))
      continue;
    const auto gives_size = [&](const Value* const& other) {
      return &other != &root.inputs()[slot] && back <= other->shape().rank() &&
             (size_from_end(expanded, back) == 1 ||
              surely_equal(size_from_end(other->shape(), back), size_from_end(result, back)));
    };
    if (back <= matrix_axes || std::ranges::none_of(root.inputs(), gives_size)) return false;
  }
  return true;
}

/// The shortest target that makes `to` of `from`: 1 for a size that is there already.
Dims lean_target(const Shape& from, const Shape& to) {
  Dims target = to.to_dims();
  for (std::size_t back = 1; back <= from.rank(); ++back) {
    if (surely_equal(size_from_end(from, back), size_from_end(to, back))) target[target.size() - back] = 1;
  }
  if (from.rank() == to.rank()) target.erase(target.begin(), std::ranges::find_if_not(target, is_one));
  return target;
}

/// An `Expand` needs only the sizes that its input lacks, and does the work of one before it.
Outcome cheaper_expand(Rewriter& r, const Layer& root) {
  const Shape& to = root.output()->shape();
  const Value* data = root.input(0);
  if (!data->shape().has_rank() || !to.has_rank() || computes_sizes(root)) return no_match;
  if (std::ranges::all_of(lean_target(data->shape(), to), is_one)) return r.view(data, to.to_dims());
  const Value* source = private_maker(r, data) ? repeated_in(data) : nullptr;
  if (!source && root.input(1)->role() == Role::constant) return no_match;
  const std::size_t budget = r.cost(root.input(1)) + (source ? 1 : 0);
  r.do_without({source ? data : nullptr});
  if (source) data = source;
  const std::array targets{lean_target(data->shape(), to), to.to_dims()};
  const Dims& best =
      *std::ranges::min_element(targets, {}, [&](const Dims& target) { return r.cost(target); });
  const bool pays = Shape{best}.is_static() || r.cost(best) < budget;
  return pays ? r.add_copy(root, {data, r.integers(best)}) : no_match;
}

/// A layer that broadcasts needs no operand expanded to sizes that another has.
Outcome implied_expand(Rewriter& r, const Layer& root) {
  if (!root.output()->shape().has_rank()) return no_match;
  for (std::size_t slot = 0; slot < root.inputs().size(); ++slot) {
    const Value* source = root.input(slot) ? repeated_in(root.input(slot)) : nullptr;
    if (!source) continue;
    const bool broadcasts =
        root.as<MatMul>() ? root.descriptor() == MatMul{} && root.inputs().size() == 2 : is_pointwise(root);
    if (broadcasts && others_broadcast(root, slot, source->shape()))
      return add_with_input(r, root, slot, source);
  }
  return no_match;
}

/// f(expand(x)) is expand(f(x)), which is less work, and brings the `Expand` to a reader that may not need
/// it.
Outcome expand_last(Rewriter& r, const Layer& root) {
  const auto is_many = [](const Value* input) { return input && !is_single(input->shape()); };
  const auto many = std::ranges::find_if(root.inputs(), is_many);
  const Value* source = many != root.inputs().end() && private_maker(r, *many) ? repeated_in(*many) : nullptr;
  if (!source || !is_pointwise(root) || std::any_of(many + 1, root.inputs().end(), is_many) ||
      computes_sizes(root))
    return no_match;
  const DataType dtype = root.output()->dtype();
  if (dtype != source->dtype() && (!is_number(dtype) || dtype == DataType::bfloat16))
    return r.decline("not every runtime can repeat a {}", dtype);
  const Layer& repeater = *(*many)->producer();
  const Value* result =
      add_with_input(r, root, static_cast<std::size_t>(many - root.inputs().begin()), source);
  if (repeater.as<Expand>()) return r.add(Expand{}, {result, repeater.input(1)});
  if (result->role() != Role::constant || !same_dims((*many)->shape(), root.output()->shape()))
    return no_match;
  return r.add(Fill{}, {repeater.input(0), r.view(result, {1})});
}

/// Sizes that are whole multiples of the input's are those scales.
Outcome resize_by_scales(Rewriter& r, const Layer& root) {
  const Resize& resize = *root.as<Resize>();
  const Shape& from = root.input(0)->shape();
  const Shape& to = root.output()->shape();
  if (!root.input(3) || root.input(3)->role() == Role::constant || !from.has_rank() || !resize.axes.empty() ||
      resize.aspect != AspectPolicy::stretch || resize.coordinates == CoordinateMode::tf_crop_and_resize)
    return no_match;
  std::vector<float> scales;
  for (std::size_t axis = 0; axis < from.rank(); ++axis) {
    constexpr std::int64_t largest = 64;
    std::int64_t scale = 1;
    while (scale <= largest && from[axis] * scale != to[axis]) ++scale;
    if (scale > largest) return no_match;
    scales.push_back(static_cast<float>(scale));
  }
  r.assume("sizes that are computed in floats have numerators below 2^24");
  return r.add_copy(root, {root.input(0), root.input(1), r.constant(Tensor::list(scales))});
}

}  // namespace

Patterns broadcast_rewrites() {
  return {
      on<Expand>("broadcasts", cheaper_expand),
      on<Binary, Where, Variadic, MatMul>("broadcasts", implied_expand),
      on<Binary, Where, Unary, Cast>("broadcasts", expand_last),
      on<Resize>("resize-scales", resize_by_scales),
  };
}

}  // namespace strata::rewriting
