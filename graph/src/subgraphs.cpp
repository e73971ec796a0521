// A subgraph has a rule loop of its own. A symbol that arises in it may be another size in each of its runs,
// so none leaves it.

#include "strata/graph/subgraphs.hpp"

#include <algorithm>

#include "rule_loop.hpp"

namespace strata::detail {
namespace {

/// Faults that only a run can meet, unlike those that stop a model from loading.
bool depends_on_running(Code code) {
  return code == Code::shape_mismatch || code == Code::bad_axis || code == Code::bad_index ||
         code == Code::bad_value || code == Code::declared_type;
}

/// What was found in a subgraph, without the symbols that were made after the first `outer_symbols`.
SubgraphResult seen_from_outside(const Graph& subgraph, const MadeUpSymbols& symbols,
                                 std::size_t outer_symbols) {
  const auto is_inner = [&](const Symbol* symbol) {
    return symbol->cause == Cause::declared || symbols.is_later_than(*symbol, outer_symbols);
  };
  const auto outside = [&](const Dim& dim) {
    return std::ranges::any_of(dim.symbols(), is_inner) ? Dim{} : dim;
  };
  SubgraphResult result{.outputs = {},
                        .diagnostics = {subgraph.diagnostics().begin(), subgraph.diagnostics().end()},
                        .requirements = {},
                        .fails = !subgraph.ok(),
                        .checked = !subgraph.incomplete_from()};
  for (const Value* output : subgraph.outputs())
    result.outputs.push_back({output->type().map_dims(outside), output->contents().map_dims(outside)});
  for (const Requirement& requirement : subgraph.requirements()) {
    if (std::ranges::none_of(requirement.condition.symbols(), is_inner)) {
      result.requirements.push_back(requirement);
    } else {
      result.checked = false;
    }
  }
  return result;
}

}  // namespace

const Graph& Subgraphs::operator[](std::size_t index) const {
  if (index >= size()) in_.fail(Code::bad_subgraph, "it has {} subgraphs, but needs {}", size(), index + 1);
  return in_.layer_.subgraphs()[index];
}

SubgraphResult Subgraphs::infer(std::size_t index, std::vector<Facts> inputs, std::size_t captures) {
  const Graph& body = (*this)[index];
  if (captures > in_.input_count())
    in_.fail(Code::arity, "it captures {} values, but has {} inputs", captures, in_.input_count());
  if (body.inputs().size() != inputs.size() + captures) {
    in_.fail(Code::bad_subgraph, "its subgraph '{}' takes {} inputs, but is given {}", body.name(),
             std::ssize(body.inputs()) - static_cast<std::int64_t>(captures), inputs.size());
  }
  for (std::size_t slot = in_.input_count() - captures; slot < in_.input_count(); ++slot)
    inputs.push_back(in_.facts(slot));
  in_.cause_ = Cause::data;  // Which branch runs, or how often, is what leaves its results open.

  RuleLoop& outer = in_.loop_;
  ModelState& model = outer.model();
  const std::size_t outer_symbols = model.symbols.count();
  model.count_subgraph_steps(body.layers().size() + inputs.size());
  RuleLoop inner{model, outer.graph().subgraphs(&in_.layer_)[index], RuleLoop::Scope::subgraph,
                 body.layers().size()};
  for (std::size_t i = 0; i < inputs.size(); ++i)
    inner.give(body.inputs()[i], std::move(inputs[i]), outer.rests_on_declared());
  inner.run_all();
  if (std::ranges::any_of(body.outputs(), &Value::rests_on_declared)) outer.rest_on_declared();
  return seen_from_outside(body, model.symbols, outer_symbols);
}

void Subgraphs::adopt(SubgraphResult result, const Condition& skipped) {
  RuleLoop& loop = in_.loop_;
  for (Diagnostic& diagnostic : result.diagnostics) {
    if (depends_on_running(diagnostic.code) && !skipped.is_false()) {
      if (skipped.is_true()) continue;
      diagnostic.severity = Severity::note;
    }
    loop.graph().diagnostics.push_back(std::move(diagnostic));
  }
  if (skipped.is_true()) return;
  if (!result.checked) loop.requirements().mark_incomplete(in_.layer_);
  if (result.fails && !skipped.is_false()) loop.require(skipped);
  for (Requirement& requirement : result.requirements) {
    if (skipped.is_known()) {
      requirement.condition = std::move(requirement.condition) || skipped;
      loop.requirements().add(std::move(requirement));
    } else {
      loop.requirements().mark_incomplete(in_.layer_);
    }
  }
}

bool Subgraphs::may_repeat() const { return in_.loop_.model().may_repeat(); }
bool Subgraphs::may_unroll() const { return in_.loop_.model().may_unroll(); }

}  // namespace strata::detail
