#include "rows.hpp"

namespace strata::bindings {
namespace {

void bind_regex_full_match(Binder& op, RegexMatch& layer) { op.attribute("pattern", layer.pattern); }

void bind_string_normalizer(Binder& op, StringNormalizer& layer) {
  op.choice("case_change_action", layer.change);
  op.attribute("stopwords", layer.stop_words);
  op.attribute("is_case_sensitive", layer.case_sensitive);
  op.attribute("locale", layer.locale);
}

void bind_string_split(Binder& op, StringSplit& layer) {
  op.attribute("delimiter", layer.delimiter);
  op.attribute("maxsplit", layer.max_splits);
}

void bind_tf_idf(Binder& op, TfIdfVectorizer& layer) {
  op.one_of("mode", layer.mode,
            {{"TF", TermWeighting::tf}, {"IDF", TermWeighting::idf}, {"TFIDF", TermWeighting::tfidf}});
  op.attribute("min_gram_length", layer.min_gram_length);
  op.attribute("max_gram_length", layer.max_gram_length);
  op.attribute("max_skip_count", layer.max_skip_count);
  op.attribute("ngram_counts", layer.ngram_counts);
  op.attribute("ngram_indexes", layer.ngram_indexes);
  op.table(layer.pool, {"pool_strings", "pool_int64s"});
  op.attribute("weights", layer.weights);
}

}  // namespace

std::span<const Row> string_rows() {
  static constexpr auto rows = std::to_array<Row>({
      row<bind_regex_full_match>("RegexFullMatch"),
      row<bind_string_normalizer>("StringNormalizer"),
      row<bind_string_split>("StringSplit"),
      row<bind_tf_idf>("TfIdfVectorizer"),
  });
  return rows;
}

}  // namespace strata::bindings
