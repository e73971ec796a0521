#include "builders/attributes.hpp"
#include "builders/builders.hpp"

namespace strata::parser {

RegexMatch parse_regex_full_match(Node& node) { return {node.find<std::string>("pattern").value_or("")}; }

StringNormalizer parse_string_normalizer(Node& node) {
  return {node.choice<CaseChange>("case_change_action"), node.get<Strings>("stopwords"),
          node.get<bool>("is_case_sensitive"), node.find<std::string>("locale").value_or("")};
}

StringSplit parse_string_split(Node& node) {
  return {node.find<std::string>("delimiter").value_or(""), node.find<std::int64_t>("maxsplit")};
}

TfIdfVectorizer parse_tf_idf(Node& node) {
  return {.mode = node.choice<TermWeighting>("mode"),
          .min_gram_length = node.get<std::int64_t>("min_gram_length"),
          .max_gram_length = node.get<std::int64_t>("max_gram_length"),
          .max_skip_count = node.get<std::int64_t>("max_skip_count"),
          .ngram_counts = node.get<Ints>("ngram_counts"),
          .ngram_indexes = node.get<Ints>("ngram_indexes"),
          .pool = tensor_among(node, {"pool_strings", "pool_int64s"}),
          .weights = node.get<Floats>("weights")};
}

}  // namespace strata::parser
