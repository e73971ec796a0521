#include "strata/layers/generators.hpp"

#include <cmath>

#include "support/arithmetic.hpp"
#include "support/checks.hpp"
#include "support/elements.hpp"
#include "support/inputs.hpp"

namespace strata {
namespace {

Dim count_steps(Inference& in, const Dim& distance, const Dim& step) {
  if (step == 0) in.fail(Code::bad_value, "the step is 0");
  if (surely_at_least(-1, step)) return count_steps(in, -distance, -step);
  const Dim count = ceil_div(distance, step);
  return in.knows_at_least(count, 0) ? count : max(count, 0);
}

Dim count_float_steps(Inference& in, const Element& distance, const Element& step) {
  const auto* length = std::get_if<double>(&distance);
  const auto* stride = std::get_if<double>(&step);
  if (length && stride && *stride != 0) {
    return max(as_dim(convert(in, std::ceil(*length / *stride), DataType::int64)), 0);
  }
  const auto a = exact_ratio(distance);
  const auto b = exact_ratio(step);
  if (!a || !b) return {};
  assume_exact(in, *a);
  return count_steps(in, a->numerator * b->denominator, b->numerator * a->denominator);
}

}  // namespace

void Fill::infer(Inference& in) const {
  const Shape shape = shape_in(in, 0);
  const Element value = in.element(1);
  Contents contents;
  if (trackable(shape)) {
    contents = Elements(static_cast<std::size_t>(shape.count().bounds().low), value);
  } else if (as_dim(value).is_known()) {
    contents = std::vector{Extent{as_dim(value), as_dim(value)}};
  }
  in.set_output(0, in.dtype(1), shape, contents);
}

void Range::infer(Inference& in) const {
  const DataType dtype = in.common_dtype(0, 3);
  const Element start = in.element(0);
  const Element limit = in.element(1);
  const Element step = in.has_input(2) ? in.element(2) : convert(in, Dim{1}, dtype);
  const bool is_float = is_floating(dtype);
  const DataType counted_as = is_float && bit_width(dtype) == 16 ? compute_dtype : dtype;
  const Dim count = is_float
                        ? count_float_steps(in, compute(in, BinaryOp::sub, limit, start, counted_as), step)
                        : count_steps(in, as_dim(limit) - as_dim(start), as_dim(step));
  const Shape shape{count};
  if (const auto dims = trackable(shape); dims && (!is_float || (exact_ratio(start) && exact_ratio(step)))) {
    Elements elements;
    for (Element next = start; std::ssize(elements) < dims->front();
         next = compute(in, BinaryOp::add, next, step, dtype))
      elements.push_back(next);
    return in.set_output(0, dtype, shape, std::move(elements));
  }
  const Dim last = as_dim(start) + (count - 1) * as_dim(step);
  if (surely_at_least(as_dim(step), 1))
    return in.set_output(0, dtype, shape, std::vector{Extent{as_dim(start), last}});
  if (surely_at_least(-1, as_dim(step)))
    return in.set_output(0, dtype, shape, std::vector{Extent{last, as_dim(start)}});
  in.set_output(0, dtype, shape);
}

void EyeLike::infer(Inference& in) const {
  const auto [rows, columns] = in.dims<2>(0);
  in.set_output(0, dtype.value_or(in.dtype(0)), {rows, columns});
}

void Random::infer(Inference& in) const {
  if (in.has_input(0)) return in.set_output(0, dtype.value_or(in.dtype(0)), in.shape(0));
  in.set_output(0, dtype.value_or(DataType::float32), Dims(shape.begin(), shape.end()));
}

void Multinomial::infer(Inference& in) const {
  check_positive(in, "sample_size", samples);
  in.set_output(0, dtype, {in.dims<2>(0)[0], samples});
}

}  // namespace strata
