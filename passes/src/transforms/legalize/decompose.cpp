#include <algorithm>

#include "strata/passes/spelling.hpp"
#include "transforms/legalize/decompositions.hpp"

namespace strata {
namespace spelling {
namespace {

Values without_trailing_gaps(Values values) {
  while (!values.empty() && !values.back()) values.pop_back();
  return values;
}

Outcome spell(const Site& at) {
  for (const auto family :
       {general_spellings, attention_spellings, elementwise_spellings, linear_spellings, movement_spellings,
        normalization_spellings, quantization_spellings, reduction_spellings, resampling_spellings}) {
    for (const Spelling& each : family()) {
      if (!each.kind.empty() && each.kind != at.layer.kind()) continue;
      if (Outcome outcome = each.spell(at); !outcome.values.empty()) return outcome;
    }
  }
  return no_match;
}

}  // namespace

std::vector<Operand> Site::inputs() const {
  std::vector<Operand> all;
  for (const Value* value : layer.inputs()) all.emplace_back(r, value);
  return all;
}

std::vector<Operand> Site::add(const Descriptor& descriptor, const std::vector<Operand>& operands) const {
  std::vector<Operand> results;
  for (const Value* value :
       r.add(descriptor, without_trailing_gaps(values_of(operands)), layer.outputs().size()))
    results.emplace_back(r, value);
  return results;
}

Outcome Site::restate(const Descriptor& descriptor, const std::vector<Operand>& operands) const {
  const bool is_same = descriptor == layer.descriptor() && without_trailing_gaps(values_of(operands)) ==
                                                               without_trailing_gaps(values_of(inputs()));
  return is_same ? no_match : values_of(add(descriptor, operands));
}

}  // namespace spelling

Pattern spell_out(Vocabulary vocabulary, std::vector<Pattern> own) {
  return on_any("spell-out",
                [vocabulary = std::move(vocabulary), own = std::move(own)](Rewriter& r, const Layer& root) {
                  if (vocabulary.has(root)) return no_match;
                  for (const Pattern& pattern : own) {
                    if (!pattern.kinds.empty() && std::ranges::count(pattern.kinds, root.kind()) == 0)
                      continue;
                    if (Outcome outcome = pattern.rewrite(r, root); !outcome.values.empty()) return outcome;
                  }
                  return root.subgraphs().empty() ? spelling::spell({r, root, vocabulary.opset}) : no_match;
                });
}

}  // namespace strata
