#include <algorithm>

#include "strata/graph/assembler.hpp"
#include "strata/passes/formulas.hpp"
#include "strata/targets/opset.hpp"
#include "transforms/fuse/fusions.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/passes.hpp"

namespace strata {

Patterns rewriting::simplifications() {
  // A constant that is passed on keeps its data, so that comes before `constants`.
  Patterns all{formulas_to_layers()};
  for (const auto family : {control_flow_rewrites, constant_rewrites, no_op_rewrites, algebra_rewrites,
                            move_rewrites, hoisting_rewrites, broadcast_rewrites, join_rewrites,
                            slice_rewrites, scale_rewrites, pad_rewrites, product_rewrites})
    std::ranges::move(family(), std::back_inserter(all));
  all.push_back(size_computations());
  return all;
}

Pass simplify_pass() {
  return {"simplify", [](const Graph& graph, Context& context) {
            const OpsetTarget opset{graph, context.options().opset};
            return context.rewrite(graph,
                                   joined({context.options().patterns, rewriting::simplifications(),
                                           fusion::formula_fusions(fusion::Consumer::opset)}),
                                   {.target = &opset});
          }};
}

Pass freeze_defaults_pass() {
  return {"freeze-defaults", [](const Graph& original, Context& /*context*/) {
            Graph graph = original;
            if (!graph.ok()) return graph;
            Values frozen;
            std::ranges::copy_if(graph.inputs(), std::back_inserter(frozen), &Value::tensor);
            for (const Value* input : frozen)
              graph.replace_uses(input, graph.add_constant(input->name(), *input->tensor()));
            detail::Assembler::erase_values(graph, frozen);
            graph.infer();
            return graph;
          }};
}

}  // namespace strata
