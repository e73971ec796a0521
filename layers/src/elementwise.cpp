#include "strata/layers/elementwise.hpp"

#include <cmath>

#include "support/arithmetic.hpp"
#include "support/dims.hpp"
#include "support/elements.hpp"
#include "support/inputs.hpp"

namespace strata {
namespace {

bool is_comparison(BinaryOp op) {
  using enum BinaryOp;
  return op == equal || op == less || op == less_equal || op == greater || op == greater_equal;
}

bool is_test(UnaryOp op) {
  using enum UnaryOp;
  return op == is_inf || op == is_nan || op == is_negative_inf || op == is_positive_inf || op == always_false;
}

/// The layout of the first input that has one and the output's rank.
Type broadcast_type(const Inference& in, DataType dtype, Shape shape) {
  for (std::size_t slot = 0; slot < in.input_count(); ++slot) {
    const Type& type = in.type(slot);
    if (type.layout() != Layout::unspecified && type.shape().rank() == shape.rank())
      return {dtype, std::move(shape), type.layout()};
  }
  return {dtype, std::move(shape)};
}

Shape broadcast_all(Inference& in) {
  Shape shape = in.shape(0);
  for (std::size_t slot = 1; slot < in.input_count(); ++slot) shape = in.broadcast(shape, in.shape(slot));
  return shape;
}

bool all_have_contents(const Inference& in) {
  for (std::size_t slot = 0; slot < in.input_count(); ++slot) {
    if (!in.has_contents(slot)) return false;
  }
  return true;
}

Elements combine(Inference& in, BinaryOp op, const Ints& dims) {
  Elements result = broadcast_elements(in, 0, dims);
  for (std::size_t slot = 1; slot < in.input_count(); ++slot) {
    const Elements other = broadcast_elements(in, slot, dims);
    for (std::size_t i = 0; i < result.size(); ++i)
      result[i] = compute(in, op, result[i], other[i], in.dtype(0));
  }
  return result;
}

/// Whether each element of one operand meets each element of the other.
bool vary_independently(const Shape& a, const Shape& b) {
  for (std::size_t back = 1; back <= std::min(a.rank(), b.rank()); ++back) {
    if (a[a.rank() - back] != 1 && b[b.rank() - back] != 1) return false;
  }
  return a.has_rank() && b.has_rank();
}

Contents combine_extents(Inference& in, BinaryOp op) {
  if (!is_signed_integer(in.dtype(0)) || bit_width(in.dtype(0)) < 32) return {};
  const auto a = in.contents(0).extent();
  const auto b = in.contents(1).extent();
  if (!a || !b) return {};
  const bool meet =
      a->least == a->greatest || b->least == b->greatest || vary_independently(in.shape(0), in.shape(1));
  const auto between = [&](const Dim& least, const Dim& greatest) {
    const auto fitted = [&](const Dim& dim) { return as_dim(convert(in, dim, in.dtype(0))); };
    return std::vector{Extent{fitted(least), fitted(greatest), a->is_tight && b->is_tight && meet}};
  };
  if (op == BinaryOp::add) return between(a->least + b->least, a->greatest + b->greatest);
  if (op == BinaryOp::sub) return between(a->least - b->greatest, a->greatest - b->least);
  if (op != BinaryOp::mul || !surely_at_least(a->least, 0) || !surely_at_least(b->least, 0)) return {};
  return between(a->least * b->least, a->greatest * b->greatest);
}

/// The second operand's shape, with axes of size 1 after it so that it starts at `axis` of the first.
Shape aligned_operand(Inference& in, std::int64_t axis) {
  if (!in.shape(0).has_rank() || !in.shape(1).has_rank() || in.shape(1).count() == 1) return {};
  const std::size_t rank = in.shape(0).rank() - in.axis(axis, in.shape(0).rank());
  Dims dims = in.shape(1).to_dims();
  in.require(dims.size() <= rank, "{} does not fit {} from axis {}", in.input(1), in.input(0), axis);
  dims.resize(rank, 1);
  return dims;
}

template <class Function>
Contents map_elements(Inference& in, Function function) {
  const Contents contents = contents_if_any(in, 0);
  if (!contents.elements()) return {};
  Elements result = *contents.elements();
  for (Element& element : result) element = function(element);
  return result;
}

Element choose(const Dim& condition, const Element& a, const Element& b) {
  if (condition == 1 || a == b) return a;
  if (condition == 0) return b;
  return as_dim(b) + condition * (as_dim(a) - as_dim(b));
}

}  // namespace

void Unary::infer(Inference& in) const {
  const Type type{is_test(op) ? DataType::boolean : in.dtype(0), in.shape(0), in.type(0).layout()};
  in.set_output(0, type, map_elements(in, [&](const Element& element) {
                  return compute(in, op, element, in.dtype(0));
                }));
}

void Binary::infer(Inference& in) const {
  if (in.input_count() != 2) in.fail(Code::arity, "it has {} inputs, but takes 2", in.input_count());
  const DataType operands = op == BinaryOp::pow ? in.dtype(0) : in.common_dtype(0, 2);
  const DataType dtype = is_comparison(op) ? DataType::boolean : operands;
  if (align_axis) {
    const bool is_per_element = op == BinaryOp::prelu && in.shape(1).rank() == in.shape(0).rank();
    in.require_broadcast(is_per_element ? in.shape(1) : aligned_operand(in, *align_axis), in.shape(0));
    return in.set_output(0, broadcast_type(in, dtype, in.shape(0)));
  }
  Shape shape = broadcast_all(in);
  Contents contents;
  if (all_have_contents(in)) {
    const auto dims = in.contents(0).extents() || in.contents(1).extents() ? std::nullopt : trackable(shape);
    contents = dims ? combine(in, op, *dims) : combine_extents(in, op);
  }
  in.set_output(0, broadcast_type(in, dtype, std::move(shape)), std::move(contents));
}

void Variadic::infer(Inference& in) const {
  const Type type = broadcast_type(in, in.common_dtype(0, in.input_count()), broadcast_all(in));
  const auto dims = op != VariadicOp::mean && all_have_contents(in) ? trackable(type.shape()) : std::nullopt;
  const BinaryOp pairwise = op == VariadicOp::sum   ? BinaryOp::add
                            : op == VariadicOp::min ? BinaryOp::min
                                                    : BinaryOp::max;
  in.set_output(0, type, dims ? combine(in, pairwise, *dims) : Contents{});
}

void Where::infer(Inference& in) const {
  const Type type = broadcast_type(in, in.common_dtype(1, 3), broadcast_all(in));
  const auto dims = in.has_contents(0) && (in.has_contents(1) || in.has_contents(2)) ? trackable(type.shape())
                                                                                     : std::nullopt;
  if (!dims) return in.set_output(0, type);
  Elements result = broadcast_elements(in, 0, *dims);
  const Elements a = broadcast_elements(in, 1, *dims);
  const Elements b = broadcast_elements(in, 2, *dims);
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = choose(as_dim(result[i]), a[i], b[i]);
  in.set_output(0, type, std::move(result));
}

void Clip::infer(Inference& in) const {
  const auto clip = [&](Element element) {
    if (in.has_input(1))
      element = compute(in, BinaryOp::max, element, convert(in, in.element(1), in.dtype(0)), in.dtype(0));
    if (in.has_input(2))
      element = compute(in, BinaryOp::min, element, convert(in, in.element(2), in.dtype(0)), in.dtype(0));
    // A bound that is omitted is finite, but how large depends on the dtype that a runtime computes in.
    const auto* number = std::get_if<double>(&element);
    return number && std::isinf(*number) ? Element{} : element;
  };
  in.set_output(0, tensor_like(in, 0), map_elements(in, clip));
}

void Cast::infer(Inference& in) const {
  const DataType dtype = to ? *to : in.dtype(1);
  const Type type{dtype, in.shape(0), in.type(0).layout()};
  const Contents contents = contents_if_any(in, 0);
  const bool keeps_extents = contents.extents() && (dtype == DataType::int64 || dtype == DataType::int32);
  if (keeps_extents && dtype == DataType::int32) {
    return in.set_output(0, type,
                         contents.map_dims([&](const Dim& dim) { return as_dim(convert(in, dim, dtype)); }));
  }
  if (keeps_extents || dtype == in.dtype(0)) return in.set_output(0, type, contents);
  in.set_output(0, type,
                map_elements(in, [&](const Element& element) { return convert(in, element, dtype); }));
}

void BitCast::infer(Inference& in) const {
  if (in.dtype(0) != DataType::undefined && bit_width(in.dtype(0)) != bit_width(to)) {
    in.fail(Code::dtype_mismatch, "{} has elements of {} bits, but {} has {}", in.input(0),
            bit_width(in.dtype(0)), to, bit_width(to));
  }
  in.set_output(0, Type{to, in.shape(0), in.type(0).layout()});
}

void Identity::infer(Inference& in) const { in.set_output(0, in.type(0), contents_if_any(in, 0)); }

void Dropout::infer(Inference& in) const {
  in.set_output(0, tensor_like(in, 0));
  in.set_output(1, numeric_mask ? in.dtype(0) : DataType::boolean, in.shape(0));
}

void BiasActivation::infer(Inference& in) const {
  if (in.has_input(1)) in.require_shape(1, {in.dim(0, -1)});
  if (in.has_input(2)) in.require_broadcast(in.shape(2), in.shape(0));
  if (!gated || !in.check_rank(0, 1)) return in.set_output(0, tensor_like(in, 0));
  const Dim width = in.dim(0, -1);
  in.require(divides(2, width), "{} must have an even last dim", in.input(0));
  in.set_output(0, in.dtype(0), replaced(in.shape(0).to_dims(), in.shape(0).rank() - 1, floor_div(width, 2)));
}

void GatedActivation::infer(Inference& in) const {
  if (in.shape(0).has_rank()) in.require_shape(1, in.shape(0).to_dims());
  in.set_output(0,
                Type{in.common_dtype(0, 2), in.shape(in.shape(0).has_rank() ? 0 : 1), in.type(0).layout()});
}

void GatedAdd::infer(Inference& in) const {
  in.require_shape(3, {{}, 1});
  if (in.check_rank(0, 1)) {
    const Dims dims = in.shape(0).to_dims();
    in.require_shape(1, dims);
    in.require_shape(2, replaced(dims, dims.size() - 1, in.has_input(3) ? in.dim(3, 0) : 1));
  }
  in.set_output(0, tensor_like(in, 0));
}

}  // namespace strata
