#include "strata/passes/simplify.hpp"

#include <algorithm>

#include "rewriter/common_subexpressions.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/layers/layers.hpp"
#include "strata/passes/formulas.hpp"
#include "transforms/fuse/fusions.hpp"
#include "transforms/simplify/simplifications.hpp"
#include "transforms/support/size_code.hpp"

namespace strata {
namespace rewriting {
namespace {

struct Table {
  /// A row for each of the kinds; one for all kinds, if none is given.
  template <LayerKind... Kinds>
  void add(const char* name, Outcome (*pattern)(Rewriter&, const Layer&)) {
    if constexpr (sizeof...(Kinds) == 0) rows.push_back(on_any(name, pattern));
    (rows.push_back(on<Kinds>(name, pattern)), ...);
  }

  std::vector<Pattern> rows;
};

}  // namespace

std::vector<Pattern> simplifications() {
  Table table{{formulas_to_layers()}};
  table.add<Identity>("no-ops", passed_on);
  table.add("constants", computed_constants);
  table.add<If>("branches", known_branch);

  table.add<Dropout>("no-ops", idle_dropout);
  table.add<Cast, Expand, Tile>("no-ops", same_type);
  table.add<Concat, Variadic, Split, Clip>("no-ops", lone_operand);
  table.add<Pad>("no-ops", idle_pad);
  table.add<Gather>("no-ops", idle_gather);
  table.add<Reduce>("no-ops", idle_reduce);
  table.add<Pooling>("no-ops", idle_rounding);
  table.add<Squeeze>("no-ops", empty_axes);
  table.add<Unary>("no-ops", repeated_function);
  table.add<Binary>("neutral-operands", neutral_operand);
  table.add<Where>("neutral-operands", known_choice);
  table.add<Recurrent>("neutral-operands", zero_states);
  table.add<Cast>("casts", cast_of_cast);

  table.add<Transpose>("transposes", transpose_of_transpose);
  table.add<Reshape, Flatten, Squeeze, ExpandDims, Transpose>("reshapes", view_of_view);
  table.add<Reshape, Flatten, Squeeze, ExpandDims, Transpose>("move-chains", shorter_chain);
  table.add<Reshape, Flatten, Squeeze, ExpandDims, Transpose>("cancelling-moves", move_before_pointwise);
  table.add<Reshape, Flatten, Squeeze, ExpandDims>("kept-axes", view_of_reduce);
  table.add<Expand>("broadcasts", cheaper_expand);
  table.add<Binary, Where, Variadic, MatMul>("broadcasts", implied_expand);
  table.add<Binary, Where, Unary, Cast>("broadcasts", expand_last);
  table.add<Resize>("resize-scales", resize_by_scales);

  table.add<Slice>("slices", simpler_slice);
  table.add<Slice, Gather>("slices", part_of_concat);
  table.add<Slice>("split", slices_as_split);
  table.add<Reshape, Flatten, Squeeze>("gather", squeezed_slice);
  table.add<Concat>("concats", simpler_concat);
  table.add<SequenceAt, ConcatFromSequence>("sequences", known_items);

  table.add<Binary, BatchNorm>("scales", scale_into_weights);
  table.add<MatMul>("scales", one_scale_for_product);
  table.add<Convolution, Pooling>("pads", pad_into_window);
  table.add<Binary>("gemm", product_with_bias);
  table.add<Gemm, MatMul>("gemm", product_of_transposed);
  table.add<Reshape>("batched-product", unflattened_gemm);
  table.add<Reshape>("flat-product", flattened_product);
  table.add<Binary>("reciprocals", product_with_reciprocal);

  table.add("sizes", cheapest_sizes);
  return std::move(table.rows);
}

}  // namespace rewriting

namespace {

/// The simplifications, and the fusions that give an operator.
std::vector<Pattern> built_in_rewrites() {
  std::vector<Pattern> patterns = rewriting::simplifications();
  std::ranges::move(fusion::recognitions({.wants_operators = true}), std::back_inserter(patterns));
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
  const RewriteOptions how{
      .merge = !is_skipped(rewriting::equal_layers), .opset = options.opset, .log = options.log};
  if (options.freeze_defaults && graph.ok()) return rewrite(with_frozen_defaults(graph), patterns, how);
  return rewrite(graph, patterns, how);
}

}  // namespace strata
