#include "formula_names.hpp"

#include <algorithm>

#include "strata/graph/formula_reader.hpp"

namespace strata::parser {
namespace {

/// Exporters that trace a decoder on one token write `past + 1` for `past + seq`. So a number that a formula
/// adds counts only if each dim that the formula leaves out is fixed to that number too.
bool may_stand_for_a_dim(std::int64_t addend, const std::string& name, const Sizes& own, const Sizes& fixed,
                         const onnx::GraphProto& graph) {
  for (const onnx::ValueInfoProto& input : graph.input()) {
    for (const auto& dim : input.type().tensor_type().shape().dim()) {
      const std::string& other = dim.dim_param();
      if (dim.has_dim_value() || other == name || own.contains(other)) continue;
      if (const auto found = fixed.find(other); found == fixed.end() || found->second != addend) return true;
    }
  }
  return false;
}

}  // namespace

std::optional<std::int64_t> size_by_formula(const std::string& name, const onnx::GraphProto& graph,
                                            const ParseOptions& options) {
  if (options.dims.empty()) return std::nullopt;
  const Dim formula = read_formula(name);
  Sizes zeros;
  for (const Symbol* symbol : formula.symbols()) zeros[symbol->name] = 0;
  Sizes fixed;
  for (const auto& [dim, bounds] : options.dims) {
    if (bounds.low == bounds.high) fixed[dim] = bounds.low;
  }
  const std::optional<std::int64_t> size = formula.evaluate(fixed);
  if (zeros.empty() || !size || *size < 0) return std::nullopt;
  const std::int64_t addend = formula.evaluate(zeros).value_or(0);
  // A new shape may hide the dim that the number stands for.
  if (addend > 0 && (!options.shapes.empty() || may_stand_for_a_dim(addend, name, zeros, fixed, graph)))
    return std::nullopt;
  return size;
}

}  // namespace strata::parser
