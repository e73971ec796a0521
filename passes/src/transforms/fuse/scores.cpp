#include "transforms/fuse/scores.hpp"

#include <algorithm>
#include <cmath>

#include "strata/layers/linear.hpp"
#include "strata/layers/reduction.hpp"
#include "strata/layers/reshaping.hpp"
#include "transforms/fuse/values.hpp"
#include "transforms/support/value_range.hpp"

namespace strata::fusion {
namespace {

/// More layers than any exporter puts on either side of the softmax.
constexpr std::size_t longest_path = 8;

/// The matrices that these are a view of, under other leading dims; or null.
const Value* regrouped_matrices(const Value* value) {
  const Value* source = viewed_value(value);
  if (!source || source->shape().rank() < 2 || value->shape().rank() < 2) return nullptr;
  return are_equal(source->shape().dims().last(2), value->shape().dims().last(2)) ? source : nullptr;
}

/// The inputs that could be the scores before the layer that makes these.
Values earlier_scores(const Value* scores) {
  const Layer* layer = scores->producer();
  if (!layer) return {};
  if (layer->as<Where>()) return {layer->input(1), layer->input(2)};
  if (made_by(BinaryOp::add, scores) || made_by(BinaryOp::mul, scores) || made_by(BinaryOp::max, scores))
    return {layer->input(0), layer->input(1)};
  const bool takes_first = made_by(BinaryOp::sub, scores) || made_by(BinaryOp::div, scores) ||
                           layer->as<Cast>() || regrouped_matrices(scores);
  return takes_first ? Values{layer->input(0)} : Values{};
}

/// Appends the scores from a product on, up to these.
bool follow_to_product(const Value* scores, std::size_t steps_left, Values& path) {
  const auto leads_there = [&](const Value* earlier) {
    return follow_to_product(earlier, steps_left - 1, path);
  };
  if (scores->shape().rank() < 2) return false;
  if (!made_by<MatMul>(scores) &&
      (steps_left == 0 || std::ranges::none_of(earlier_scores(scores), leads_there)))
    return false;
  path.push_back(scores);
  return true;
}

/// `p`, if the value is `isnan(p) ? 0 : p`; else null.
const Value* before_nan_guard(const Value* value) {
  using namespace match;
  if (!made_by<Where>(value)) return nullptr;
  const Any p;
  const bool is_guard = has_form(value, Made<Where>{}(unary(UnaryOp::is_nan, p), 0, p));
  if (!is_guard || !have_one_shape(*value, *p)) return nullptr;
  return p;
}

/// Whether two terms that are added one by one round the scores away, while their sum would not.
bool may_cancel(const Value& first, const Value& second, bool is_subtracted) {
  constexpr double large = 256;
  const rewriting::ValueRange a = rewriting::range_of(first);
  const rewriting::ValueRange b = rewriting::range_of(second);
  const double low = is_subtracted ? -b.high : b.low;
  const double high = is_subtracted ? -b.low : b.high;
  return a.is_finite() && b.is_finite() && (std::min(a.high, -low) > large || std::min(-a.low, high) > large);
}

/// Turns the layers of a path, one by one, into changes of the scale and the mask.
class ScoringBuilder {
 public:
  ScoringBuilder(Rewriter& r, const Layer& product)
      : r_(r), product_(*product.output()), scoring_{product.input(0), product.as<MatMul>()->alpha} {}

  void take(const Value* before, const Value* after) {
    const Layer& layer = *after->producer();
    if (regrouped_matrices(after)) return;
    if (layer.as<Cast>()) throw Decline("the scores change their dtype on the way, at {}", *after);
    // The keys need no test: the values are as many, so a mask that made more of them would be an error.
    const std::span dims = before->shape().dims();
    if (after->shape().rank() != dims.size() ||
        !are_equal(dims.first(dims.size() - 1), after->shape().dims().first(dims.size() - 1)))
      throw Decline("the scores {} may widen to {}", *before, after->shape());
    // Adding the lowest number would take the place of replacing by it only for scores that are not too
    // large.
    if (scoring_.mask.hides_by_lowest || made_by(BinaryOp::max, after))
      throw Decline("{} has scores that were replaced by a finite number, which no mask can stand for",
                    *after);
    const Dims batch = batch_of(*after);
    const Value* mask = scoring_.mask.value ? mask_for(r_, scoring_.mask, batch) : nullptr;
    const Value* changed = changed_mask(layer, before, mask);
    if (changed != mask) scoring_.mask = {changed, batch, scoring_.mask.hides_by_lowest};
  }

  [[nodiscard]] const Scoring& scoring() const { return scoring_; }

 private:
  const Value* changed_mask(const Layer& layer, const Value* scores, const Value* mask) {
    Values inputs{layer.inputs().begin(), layer.inputs().end()};
    const auto own = std::find(inputs.end() - 2, inputs.end(), scores);
    const Value* other = own == inputs.end() - 1 ? own[-1] : own[1];
    if (made_by(BinaryOp::add, layer.output()) && !mask) return other;
    if (made_by(BinaryOp::sub, layer.output()) && !mask) return r_.add(Unary{UnaryOp::neg}, {other});
    if (layer.as<Where>()) {
      (own == inputs.end() - 1 ? own[-1] : own[1]) = hidden_score(*other, mask);
    } else if (made_by(BinaryOp::mul, layer.output()) || made_by(BinaryOp::div, layer.output())) {
      scale(layer, other);
      if (!mask) return nullptr;
    } else if (may_cancel(*mask, *other, made_by(BinaryOp::sub, layer.output()))) {
      throw Decline("{} cancels an earlier term of the scores", *other);
    }
    *own = mask ? mask : r_.scalar(0, scores->dtype());
    return r_.add(layer.descriptor(), inputs);
  }

  /// A key whose score is replaced weighs nothing only if no other score can be lower.
  const Value* hidden_score(const Value& fill, const Value* earlier_mask) {
    const double lowest = -rewriting::largest_number(fill.dtype());
    const double number = only_number(&fill).value_or(0);
    if (number > lowest ||
        (number == lowest && earlier_mask && rewriting::range_of(*earlier_mask).low < lowest / 2))
      throw Decline("{} replaces scores, and others may be as low", fill);
    r_.assume(std::string{no_nan});
    scoring_.mask.hides_by_lowest = number == lowest;
    return r_.scalar(-HUGE_VAL, fill.dtype());
  }

  void scale(const Layer& layer, const Value* factor) {
    const bool divides = made_by(BinaryOp::div, layer.output()) != nullptr;
    if (const double number = only_number(factor).value_or(0); std::isnormal(number) && number > 0) {
      scoring_.scale *= divides ? 1 / number : number;
    } else if (dim_from_end(*factor, -1) == 1 && have_one_shape(*layer.output(), product_)) {
      scoring_.query = r_.add(layer.descriptor(), {scoring_.query, factor});
    } else {
      throw Decline("the factor {} may differ from key to key", *factor);
    }
  }

  Rewriter& r_;
  const Value& product_;
  Scoring scoring_;
};

}  // namespace

std::optional<ScorePath> score_path(const Rewriter& r, const Value* probabilities) {
  ScorePath path;
  const DataType dtype = probabilities->dtype();
  const auto is_precise = [&](const Value* value) {
    return value->dtype() == dtype || value->dtype() == DataType::float32;
  };
  const Value* value = probabilities;
  std::size_t own_readers = 1;
  for (std::size_t steps = 0; value && steps < longest_path && is_precise(value); ++steps) {
    if (r.readers(value) > own_readers) path.shared = value;
    if (made_by<Softmax>(value)) {
      path.softmax = value->producer();
      break;
    }
    const Value* guarded = before_nan_guard(value);
    path.zeroes_nan = path.zeroes_nan || guarded;
    own_readers = guarded ? 2 : 1;
    value = guarded                ? guarded
            : made_by<Cast>(value) ? value->producer()->input(0)
                                   : regrouped_matrices(value);
  }
  if (!path.softmax || !follow_to_product(path.softmax->input(0), longest_path, path.scores))
    return std::nullopt;
  path.product = path.scores.front()->producer();
  for (const Value* scores : path.scores) {
    if (r.readers(scores) > 1) path.shared = scores;
  }
  // `Attention` has a dtype of its own for the softmax.
  if (path.scores.size() > 1 && made_by<Cast>(path.scores.back())) path.scores.pop_back();
  return path;
}

Scoring scoring_of(Rewriter& r, const ScorePath& path) {
  ScoringBuilder builder{r, *path.product};
  for (std::size_t step = 1; step < path.scores.size(); ++step)
    builder.take(path.scores[step - 1], path.scores[step]);
  return builder.scoring();
}

Dims batch_of(const Value& matrices) { return {matrices.shape().begin(), matrices.shape().end() - 2}; }

const Value* mask_for(Rewriter& r, const Mask& mask, const Dims& batch) {
  if (are_equal(mask.batch, batch)) return mask.value;
  Dims dims = mask.value->shape().to_dims();
  while (dims.size() > 2 && dims.front() == 1) dims.erase(dims.begin());
  const std::size_t varying = std::max<std::size_t>(dims.size(), 2) - 2;
  if (varying <= batch.size() &&
      are_equal(std::span{mask.batch}.last(varying), std::span{batch}.last(varying)))
    return r.view(mask.value, dims);
  Dims whole = mask.batch;
  whole.insert(whole.end(), {1, 1});
  Dims regrouped = batch;
  regrouped.insert(regrouped.end(), dims.end() - 2, dims.end());
  const bool is_whole = are_equal(batch_of(*mask.value), mask.batch);
  return r.view(is_whole ? mask.value : r.add(Expand{}, {mask.value, r.integers(whole)}), regrouped);
}

}  // namespace strata::fusion
