#include "strata/writer/annotation.hpp"

namespace strata::writer {

void check_annotation_options(const ParseOptions& options) {
  if (!options.shapes.empty())
    throw OptionError(
        "annotate cannot replace a shape, which other declared types may contradict; use --dim");
  for (const auto& [name, bounds] : options.dims) {
    if (bounds.low != bounds.high)
      throw OptionError(text("an ONNX file cannot hold a range; give '{}' one size", name));
  }
}

}  // namespace strata::writer
