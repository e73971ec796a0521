#include "strata/writer/annotation.hpp"

#include <algorithm>

namespace strata::writer {
namespace {

namespace fs = std::filesystem;

std::string link_advice(const std::string& file) {
  return text(
      "the external data '{}' is a link that leads out of the result's folder, which readers refuse; "
      "`strata convert` copies it",
      file);
}

/// Whether the file in the output's folder really lies elsewhere, as in a download cache.
bool leads_elsewhere(const std::string& file, const fs::path& output) {
  const fs::path folder = fs::weakly_canonical(fs::absolute(output).parent_path());
  const fs::path real = fs::weakly_canonical(folder / file);
  return std::ranges::mismatch(folder, real).in1 != folder.end();
}

/// Whether the output's folder lacks the file. Refuses an output that is that file.
bool is_stranded(const std::string& file, const fs::path& model, const fs::path& output) {
  const fs::path original = model.parent_path() / file;
  const fs::path needed = output.parent_path() / file;
  std::error_code absent;
  if (fs::equivalent(original, output, absent) || needed.lexically_normal() == output.lexically_normal())
    throw OptionError(
        text("{} is where the model's external data belongs; choose another output", output.string()));
  // A file of that name but another size is some other model's.
  const bool is_there =
      fs::exists(needed, absent) && fs::file_size(needed, absent) == fs::file_size(original, absent);
  return !is_there && fs::weakly_canonical(fs::absolute(needed), absent) !=
                          fs::weakly_canonical(fs::absolute(original), absent);
}

}  // namespace

void check_annotation_options(const ParseOptions& options) {
  if (!options.shapes.empty())
    throw OptionError(
        "annotate cannot replace a shape, which other declared types may contradict; use --dim");
  for (const auto& [name, bounds] : options.dims) {
    if (bounds.low != bounds.high)
      throw OptionError(text("an ONNX file cannot state a range; give '{}' one size", name));
  }
}

Strings annotation_warnings(const fs::path& model, const fs::path& output) {
  Strings warnings;
  for (const std::string& file : external_files(model)) {
    if (is_stranded(file, model, output))
      warnings.push_back(text("its external data '{}' is not in its folder; copy that file from beside {}",
                              file, model.string()));
    if (!leads_elsewhere(file, output)) continue;
    if (std::error_code absent; fs::equivalent(model, output, absent) && fs::is_symlink(output))
      throw OptionError(link_advice(file));
    warnings.push_back(link_advice(file));
  }
  return warnings;
}

}  // namespace strata::writer
