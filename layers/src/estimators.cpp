#include "strata/layers/estimators.hpp"

#include "support/checks.hpp"
#include "support/rows.hpp"

namespace strata {
namespace {

void set_predictions(Inference& in, const std::optional<Tensor>& labels, const Dim& scores) {
  const Dim rows = rows_of(in, 0);
  if (labels) in.set_output(0, labels->dtype(), {rows});
  in.set_output(labels ? 1 : 0, DataType::float32, {rows, scores});
}

void require_features(Inference& in, const Ints& feature_ids) {
  if (feature_ids.empty() || !in.check_rank(0, 1)) return;
  const std::int64_t highest = std::ranges::max(feature_ids);
  in.require(Code::bad_index, at_most(highest, in.dim(0, -1) - 1),
             "a tree reads feature {}, but the input is {}", highest, in.input(0));
}

}  // namespace

void LinearModel::infer(Inference& in) const {
  const std::int64_t functions = !labels              ? targets
                                 : intercepts.empty() ? labels->count()
                                                      : std::ssize(intercepts);
  check_positive(in, "the number of targets", functions);
  if (in.check_rank(0, 1, 2)) {
    in.require(at_most(in.dim(0, -1) * functions, std::ssize(coefficients)),
               "{} has more features than {} coefficients cover", in.input(0), coefficients.size());
  }
  // One function between two classes gives a score for each.
  set_predictions(in, labels, labels && labels->count() == 2 && functions == 1 ? 2 : functions);
}

void SupportVectorMachine::infer(Inference& in) const {
  in.check_rank(0, 1, 2);
  const Dim classes = labels ? labels->count() : 1;
  // Without probabilities, the scores are those of each pair of classes.
  const bool by_pairs = labels && labels->count() > 2 && prob_a.empty() && !support_vectors.empty();
  set_predictions(in, labels, by_pairs ? floor_div(classes * (classes - 1), 2) : classes);
}

void TreeTables::infer(Inference& in) const {
  require_features(in, feature_ids);
  set_predictions(in, labels, labels ? labels->count() : targets ? Dim{*targets} : Dim{});
}

void TreeEnsemble::infer(Inference& in) const {
  require_features(in, feature_ids);
  in.set_output(0, in.dtype(0), {rows_of(in, 0), targets ? Dim{*targets} : Dim{}});
}

}  // namespace strata
