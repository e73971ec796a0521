#include <algorithm>

#include "strata/passes/legalize.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata {
namespace decomposition {
namespace {

Values connected(const std::vector<Operand>& operands) {
  Values values = values_of(operands);
  while (!values.empty() && !values.back()) values.pop_back();
  return values;
}

Outcome apply_rules(const Site& at) {
  std::vector families = rules_by_kind();
  families.insert(families.begin(), general_rules());
  for (const std::span<const Rule> family : families) {
    for (const auto& [kind, apply, form] : family) {
      // A rule for any kind would lose the subgraphs.
      if (kind.empty() ? !at.layer.subgraphs().empty() : kind != at.layer.kind()) continue;
      if (Outcome outcome = apply(at); !outcome.values.empty()) return outcome;
    }
  }
  return no_match;
}

}  // namespace

std::vector<std::span<const Rule>> rules_by_kind() {
  return {attention_rules(),     elementwise_rules(),  linear_rules(),    movement_rules(),
          normalization_rules(), quantization_rules(), reduction_rules(), resampling_rules()};
}

std::vector<Operand> Site::inputs() const {
  std::vector<Operand> all;
  for (const Value* value : layer.inputs()) all.emplace_back(r, value);
  return all;
}

bool Site::supports(const Descriptor& descriptor, const std::vector<Operand>& operands) const {
  return r.supports(descriptor, connected(operands), layer.outputs().size()).supported;
}

std::vector<Operand> Site::add(const Descriptor& descriptor, const std::vector<Operand>& operands) const {
  std::vector<Operand> results;
  for (const Value* value : r.add(descriptor, connected(operands), layer.outputs().size()))
    results.emplace_back(r, value);
  return results;
}

Outcome Site::replace_by(const Descriptor& descriptor, const std::vector<Operand>& operands) const {
  const bool is_same = descriptor == layer.descriptor() && connected(operands) == connected(inputs());
  return is_same ? no_match : values_of(add(descriptor, operands));
}

Outcome Site::offer(const Descriptor& descriptor, const std::vector<Operand>& operands) const {
  return supports(descriptor, operands) ? replace_by(descriptor, operands) : no_match;
}

}  // namespace decomposition

Pattern decompositions(const Target& target, std::vector<Pattern> own) {
  return on_any("decompose", [&target, own = std::move(own)](Rewriter& r, const Layer& root) {
    if (target.supports(root)) return no_match;
    for (const Pattern& pattern : own) {
      if (!pattern.kinds.empty() && std::ranges::count(pattern.kinds, root.kind()) == 0) continue;
      if (Outcome outcome = pattern.rewrite(r, root); !outcome.values.empty()) return outcome;
    }
    return decomposition::apply_rules({r, root});
  });
}

}  // namespace strata
