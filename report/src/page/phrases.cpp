#include "page/phrases.hpp"

#include <utility>

#include "strata/graph/expression.hpp"
#include "strata/layers/resolved.hpp"

namespace strata::report {
namespace {

/// A leaf is its text, so that no number is rounded. Any other tree is its operator and its operands.
void write_tree(JsonWriter& json, const detail::Expression& tree) {
  constexpr std::array signs{"", "neg", "+", "-", "*", "//", "%", "min", "max"};
  if (tree.op == detail::Expression::Op::leaf) return void(json.value(to_string(tree.leaf)));
  json.array().value(signs.at(static_cast<std::size_t>(tree.op)));
  for (const detail::Expression& operand : tree.operands) write_tree(json, operand);
  json.end();
}

}  // namespace

PageId Phrases::formula(const Dim& dim) {
  if (!dim.is_known()) return no_id;
  const std::string& printed = texts_(dim);
  return formulas_
      .find_or_add(printed, [&] { return std::pair{printed, std::pair{std::ssize(formulas_), dim}}; })
      .first;
}

PageId Phrases::list(std::string opening, std::span<const Dim> dims, std::string_view closing) {
  std::string whole = opening;
  for (const Dim& dim : dims) whole.append(&dim == dims.data() ? "" : ", ").append(texts_(dim));
  const auto make = [&] {
    Phrase phrase;
    for (const Dim& dim : dims) {
      opening += &dim == dims.data() ? "" : ", ";
      if (dim.is_constant() || !dim.is_known()) {
        opening += to_string(dim);
      } else {
        phrase.emplace_back(std::exchange(opening, ""));
        phrase.emplace_back(formula(dim));
      }
    }
    phrase.emplace_back(opening.append(closing));
    return std::pair{whole, std::pair{std::ssize(phrases_), std::move(phrase)}};
  };
  return phrases_.find_or_add(whole.append(closing), make).first;
}

PageId Phrases::type(const Type& type) {
  if (type.shape().rank() == 0 || type.dtype() == DataType::undefined) return list(to_string(type), {}, "");
  return list(text("{}[", type.dtype()), type.shape().dims(), "]");
}

PageId Phrases::contents(const Value& value) {
  const Contents known = short_contents(value);
  if (!known.is_complete()) return no_id;
  const bool is_list = value.shape().rank() > 0;
  if (const auto dims = known_integers(&value)) return list(is_list ? "[" : "", *dims, is_list ? "]" : "");
  return list(is_list ? text("{}", *known.elements()) : join(*known.elements()), {}, "");
}

void Phrases::write(JsonWriter& json) const {
  json.key("formulas").array();
  for (const auto& [printed, entry] : formulas_) {
    write_tree(json.array().value(printed), detail::expression_of(entry.second));
    json.end();
  }
  json.end().key("phrases").array();
  for (const auto& [whole, entry] : phrases_) {
    json.array();
    for (const auto& piece : entry.second) std::visit([&](const auto& each) { json.value(each); }, piece);
    json.end();
  }
  json.end();
}

}  // namespace strata::report
