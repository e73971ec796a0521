#include "strata/layers/strings.hpp"

#include "strata/graph/inference.hpp"
#include "support/dims.hpp"

namespace strata {

void RegexMatch::infer(Inference& in) const { in.set_output(0, DataType::boolean, in.shape(0)); }

void StringNormalizer::infer(Inference& in) const {
  if (!in.check_rank(0, 1, 2) || stop_words.empty()) return in.set_output(0, DataType::string, in.shape(0));
  // If no word is left, there is one empty string.
  in.set_output(0, DataType::string,
                replaced(in.shape(0).to_dims(), in.shape(0).rank() - 1, in.data_size(max(in.dim(0, -1), 1))));
}

void StringSplit::infer(Inference& in) const {
  const Shape& shape = in.shape(0);
  const Dim most = max_splits && *max_splits >= 0 ? Dim{*max_splits} + 1 : Dim{};
  in.set_output(0, DataType::string,
                shape.has_rank() ? inserted(shape.to_dims(), shape.rank(), in.data_size(most)) : Shape{});
  in.set_output(1, DataType::int64, shape);
}

void TfIdfVectorizer::infer(Inference& in) const {
  if (ngram_indexes.empty()) in.fail(Code::bad_attribute, "ngram_indexes is empty");
  if (!in.check_rank(0, 0, 2)) return in.defer(0, DataType::float32);
  const Dim width = Dim{std::ranges::max(ngram_indexes)} + 1;
  in.set_output(0, DataType::float32, in.shape(0).rank() == 2 ? Dims{in.dim(0, 0), width} : Dims{width});
}

}  // namespace strata
