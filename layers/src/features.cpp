#include "strata/layers/features.hpp"

#include "support/checks.hpp"
#include "support/dims.hpp"
#include "support/inputs.hpp"
#include "support/rows.hpp"

namespace strata {
namespace {

void require_one_per_feature(Inference& in, std::string_view name, std::int64_t count) {
  if (count > 1 && in.shape(0).rank() > 0 && in.shape(0).rank() <= 2) {
    in.require(equal(in.dim(0, -1), count), "{} has {} entries, but {} has {} features", name, count,
               in.input(0), in.dim(0, -1));
  }
}

void swap_strings_and_integers(Inference& in) {
  const DataType given = in.dtype(0);
  in.set_output(0,
                given == DataType::string      ? DataType::int64
                : given == DataType::undefined ? given
                                               : DataType::string,
                in.shape(0));
}

}  // namespace

void FeatureExtractor::infer(Inference& in) const {
  if (!in.check_rank(0, 1)) return in.defer(0, in.dtype(0));
  if (const auto extent = in.contents(1).extent()) {
    in.require(Code::bad_index, at_most(extent->greatest, in.dim(0, -1) - 1),
               "index {} is out of range for {}", extent->greatest, in.input(0));
  }
  // A vector gives a matrix of one row.
  Dims dims = in.shape(0).rank() == 1 ? Dims{1, 1} : in.shape(0).to_dims();
  dims.back() = in.shape(1).count();
  in.set_output(0, in.dtype(0), std::move(dims));
}

void Binarizer::infer(Inference& in) const { in.set_output(0, tensor_like(in, 0)); }

void Scaler::infer(Inference& in) const {
  require_one_per_feature(in, "scale", std::ssize(scale));
  in.set_output(0, DataType::float32, in.shape(0));
}

void RowNormalizer::infer(Inference& in) const { in.set_output(0, DataType::float32, in.shape(0)); }

void Imputer::infer(Inference& in) const {
  needed(in, values, "values to impute");
  in.set_output(0, tensor_like(in, 0));
}

void LabelEncoder::infer(Inference& in) const {
  const Tensor& from = needed(in, keys, "keys");
  if (reverse_fallback) return swap_strings_and_integers(in);
  const Tensor& to = needed(in, values, "values");
  if (from.count() != to.count())
    in.fail(Code::bad_attribute, "it has {} keys, but {} values", from.count(), to.count());
  if (in.dtype(0) != from.dtype() && in.dtype(0) != DataType::undefined)
    in.fail(Code::dtype_mismatch, "its keys are {}, but the input is {}", from.dtype(), in.input(0));
  in.set_output(0, to.dtype(), in.shape(0));
}

void CategoryMapper::infer(Inference& in) const {
  if (strings.size() != integers.size())
    in.fail(Code::bad_attribute, "it has {} strings, but {} integers", strings.size(), integers.size());
  swap_strings_and_integers(in);
}

void OneHotEncoder::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  const Dim count = needed(in, categories, "categories").count();
  in.set_output(0, DataType::float32,
                shape.has_rank() ? inserted(shape.to_dims(), shape.rank(), count) : Shape{});
}

void FeatureVectorizer::infer(Inference& in) const {
  if (widths.size() != in.input_count())
    in.fail(Code::bad_attribute, "it has {} inputs, but the widths {}", in.input_count(), widths);
  Dim total = 0;
  for (const std::int64_t width : widths) total = total + width;
  in.set_output(0, DataType::float32, {rows_of(in, 0), total});
}

void DictVectorizer::infer(Inference& in) const {
  in.set_output(0, in.type(0).element().dtype(), {1, needed(in, vocabulary, "vocabulary").count()});
}

void CastMap::infer(Inference& in) const { in.set_output(0, to, {1, width ? *width : in.data_size()}); }

void ZipMap::infer(Inference& in) const {
  const Tensor& keys = needed(in, labels, "class labels");
  if (in.check_rank(0, 1, 2))
    in.require(equal(in.dim(0, -1), keys.count()), "{} needs a score for each of {} labels", in.input(0),
               keys.count());
  in.set_output(0, Type::sequence(Type::map(keys.dtype(), {DataType::float32, Shape::scalar()})),
                Items{rows_of(in, 0)});
}

}  // namespace strata
