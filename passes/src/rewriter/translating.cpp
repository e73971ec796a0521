// The part of a sweep that runs a translation.

#include "rewriter/provenance.hpp"
#include "rewriter/sweep.hpp"

namespace strata::rewriting {

/// Returns whether the translation took the layer.
bool Sweep::translate(const Layer& original, const Values& inputs) {
  Translation& translation = *run_.translation;
  const Pattern step = on_any(translation.name(), [&](Rewriter& r, const Layer& layer) {
    return translation.translate(r, layer, inputs);
  });
  const std::size_t first_new = graph().layers().size();
  const auto results = attempt(step, original);
  if (!results) return false;
  translation.accept(original);
  for (std::size_t slot = 0; slot < results->size(); ++slot) {
    const Value* output = original.output(slot);
    const Value* result = (*results)[slot];
    if (!output || !result) continue;
    if (naming_.of(*result) == NameIs::provisional && translation.keeps_name(*output)) {
      built().rename(result, output->name());
      naming_.set(*result, NameIs::inherited);
    }
    bindings_[output->index()].value = result;
    liveness_.hold(result, readers_to_come(output));
  }
  pass_on_origins(built(), original.name(), *results, first_new, credited_, {});
  return has_rewrites_ = true;
}

/// It takes the original's name, if the translated value has not.
const Value* Sweep::restored(const Value& original, const Value* value) {
  Translation& translation = *run_.translation;
  naming_.base = original.name();
  const Value* result = translation.restore(rewriter_, original, value);
  if (naming_.of(*result) == NameIs::provisional && !translation.keeps_name(original)) {
    built().rename(result, original.name());
    naming_.set(*result, NameIs::inherited);
  }
  return result;
}

}  // namespace strata::rewriting
