#include "transforms/support/literals.hpp"

#include <algorithm>

#include "strata/graph/premises.hpp"
#include "strata/layers/elementwise.hpp"
#include "strata/layers/reshaping.hpp"
#include "strata/layers/resolved.hpp"
#include "strata/passes/formulas.hpp"
#include "strata/passes/tensors.hpp"

namespace strata {
namespace rewriting {
namespace {

bool is_literal(const Value& value, bool with_formulas) {
  const Contents contents = value.contents();
  if (!contents.elements() || !value.type().is_tensor() || !is_number(value.dtype())) return false;
  return std::ranges::all_of(*contents.elements(), [&](const Element& element) {
    if (is_floating(value.dtype())) return std::holds_alternative<double>(element);
    return with_formulas ? can_be_formula(as_dim(element)) : as_dim(element).is_constant();
  });
}

const Value* add_integers(Rewriter& r, const Type& type, const Dims& elements) {
  Ints numbers;
  for (const Dim& element : elements) {
    if (!element.is_constant()) return r.formula(type, elements);
    numbers.push_back(*element.constant());
  }
  return r.constant(tensor_of(type.dtype(), type.shape(), numbers));
}

const Value* add_literal(Rewriter& r, const Value& value) {
  if (!is_floating(value.dtype())) return add_integers(r, value.type(), *known_integers(&value));
  const Contents contents = value.contents();
  std::vector<double> numbers;
  for (const Element& element : *contents.elements()) numbers.push_back(std::get<double>(element));
  return r.constant(tensor_of(value.dtype(), value.shape(), numbers));
}

Outcome literals_for(Rewriter& r, const Layer& root, bool with_formulas) {
  const auto can_go = [&](const Value* output) { return !output || is_literal(*output, with_formulas); };
  if (!std::ranges::all_of(root.outputs(), can_go)) return no_match;
  Values literals;
  for (const Value* output : root.outputs()) literals.push_back(output ? add_literal(r, *output) : nullptr);
  return literals;
}

const Value* materialized(Rewriter& r, const Value& formula) {
  const Dims elements = *known_integers(&formula);
  const std::size_t rank = formula.shape().rank();
  const Value* value = rank == 0 ? r.integer(elements.front()) : r.integers(elements);
  if (rank > 1) value = r.add(Reshape{}, {value, r.integers(formula.shape().to_dims())});
  return formula.dtype() == DataType::int64 ? value : r.add(Cast{formula.dtype()}, {value});
}

Outcome materialize_formulas(Rewriter& r, const Layer& root) {
  const auto is_formula = [](const Value* input) { return input && input->role() == Role::formula; };
  if (std::ranges::none_of(root.inputs(), is_formula)) return no_match;
  Values inputs;
  for (const Value* input : root.inputs())
    inputs.push_back(is_formula(input) ? materialized(r, *input) : input);
  return root.as<Identity>() ? inputs : r.add_copy(root, inputs);
}

}  // namespace

bool can_be_formula(const Dim& dim) {
  if (dim.is_constant()) return true;
  return dim.follows_from_inputs() &&
         to_string(detail::with_ranges_for(detail::Premises::for_reports, dim)) == to_string(dim);
}

const Value* add_list(Rewriter& r, const Dims& entries) {
  return add_integers(r, {DataType::int64, {std::ssize(entries)}}, entries);
}

Outcome known_numbers(Rewriter& r, const Layer& root) { return literals_for(r, root, false); }
Outcome known_elements(Rewriter& r, const Layer& root) { return literals_for(r, root, true); }

}  // namespace rewriting

Pattern formulas_to_layers() { return on_any("formulas", rewriting::materialize_formulas); }

}  // namespace strata
