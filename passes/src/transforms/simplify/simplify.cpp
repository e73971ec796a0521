#include "strata/passes/simplify.hpp"

#include <algorithm>

#include "rewriter/common_subexpressions.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/passes/formulas.hpp"
#include "strata/targets/opset.hpp"
#include "transforms/fuse/fusions.hpp"
#include "transforms/simplify/simplifications.hpp"

namespace strata {
namespace rewriting {

Patterns simplifications() {
  // A constant that is passed on keeps its data, so that comes before `constants`.
  Patterns all{formulas_to_layers()};
  for (const auto family : {control_flow_rewrites, constant_rewrites, no_op_rewrites, algebra_rewrites,
                            move_rewrites, hoisting_rewrites, broadcast_rewrites, join_rewrites,
                            slice_rewrites, scale_rewrites, pad_rewrites, product_rewrites})
    std::ranges::move(family(), std::back_inserter(all));
  all.push_back(size_computations());
  return all;
}

}  // namespace rewriting

namespace {

/// The simplifications, and the fusions that give an operator.
std::vector<Pattern> built_in_rewrites() {
  std::vector<Pattern> patterns = rewriting::simplifications();
  std::ranges::move(fusion::formula_fusions(fusion::Consumer::opset), std::back_inserter(patterns));
  return patterns;
}

Graph with_frozen_defaults(Graph graph) {
  Values frozen;
  std::ranges::copy_if(graph.inputs(), std::back_inserter(frozen), &Value::tensor);
  for (const Value* input : frozen) {
    const Value* constant = graph.add_constant(input->name(), *input->tensor());
    graph.replace_uses(input, constant);
  }
  detail::Assembler::erase_values(graph, frozen);
  return graph;
}

}  // namespace

Strings simplification_names() {
  Strings names{std::string{rewriting::equal_layers}};
  for (const Pattern& pattern : built_in_rewrites()) {
    if (std::ranges::find(names, pattern.name) == names.end()) names.push_back(pattern.name);
  }
  return names;
}

Graph simplify(const Graph& graph, const SimplifyOptions& options) {
  std::vector<Pattern> patterns = options.patterns;
  std::ranges::move(built_in_rewrites(), std::back_inserter(patterns));
  for (const std::string& name : options.skip) {
    if (name != rewriting::equal_layers &&
        std::ranges::find(patterns, name, &Pattern::name) == patterns.end())
      throw std::invalid_argument(
          text("no rewrite is called '{}'; there are {}", printable(name), join(simplification_names())));
  }
  const auto is_skipped = [&](std::string_view name) {
    return std::ranges::find(options.skip, name) != options.skip.end();
  };
  std::erase_if(patterns, [&](const Pattern& pattern) { return is_skipped(pattern.name); });
  const OpsetTarget target{graph, options.opset};
  const RewriteOptions how{.merge = !is_skipped(rewriting::equal_layers),
                           .opset = options.opset,
                           .target = &target,
                           .log = options.log};
  if (options.freeze_defaults && graph.ok()) return rewrite(with_frozen_defaults(graph), patterns, how);
  return rewrite(graph, patterns, how);
}

}  // namespace strata
