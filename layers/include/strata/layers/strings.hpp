#pragma once

#include "strata/graph/descriptor.hpp"

namespace strata {

/// Whether the whole of each string matches `pattern`.
struct RegexMatch {
  std::string pattern{};
  STRATA_LAYER(RegexMatch, pattern);
  [[nodiscard]] LayerTraits traits() const { return {.use = DataUse::elementwise}; }
};

STRATA_ENUM(CaseChange, none, lower, upper);

/// Drops stop words and changes case.
struct StringNormalizer {
  CaseChange change = CaseChange::none;
  Strings stop_words{};
  bool case_sensitive = false;
  std::string locale{};
  STRATA_LAYER(StringNormalizer, change, stop_words, case_sensitive, locale);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

/// Splits each string. The parts are padded along a new last axis.
struct StringSplit {
  /// Empty for any run of white space.
  std::string delimiter{};
  std::optional<std::int64_t> max_splits{};
  STRATA_LAYER(StringSplit, delimiter, max_splits);
  [[nodiscard]] LayerTraits traits() const { return {.outputs = "parts, counts"}; }
};

STRATA_ENUM(TermWeighting, tf, idf, tfidf);

/// Counts the n-grams of `pool` in each row.
struct TfIdfVectorizer {
  TermWeighting mode{};
  std::int64_t min_gram_length = 1;
  std::int64_t max_gram_length = 1;
  std::int64_t max_skip_count = 0;
  Ints ngram_counts{};
  Ints ngram_indexes{};
  std::optional<Tensor> pool{};
  Floats weights{};
  STRATA_LAYER(TfIdfVectorizer, mode, min_gram_length, max_gram_length, max_skip_count, ngram_counts,
               ngram_indexes, pool, weights);
  [[nodiscard]] LayerTraits traits() const { return {}; }
};

}  // namespace strata
