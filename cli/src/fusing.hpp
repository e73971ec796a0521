#pragma once

#include "output.hpp"
#include "strata/passes/backend.hpp"
#include "verb.hpp"

namespace strata::cli {

/// `--fuse`, and the arguments that go wherever it does.
class Fusing {
 public:
  enum class BackendUse : std::uint8_t { only_here, also_by_the_verb, needed };

  void declare(
      Arguments& arguments,
      const std::string& backend_help = "With --fuse or --layout, make only what this description supports",
      Arguments::Need backend_need = Arguments::Need::optional);
  /// Checks the arguments, and reads the backend's description.
  void prepare(BackendUse use = BackendUse::only_here);

  [[nodiscard]] bool is_asked() const { return fuses_ || !layout_.empty(); }
  /// Null without `--backend`.
  [[nodiscard]] const Backend* backend() const { return backend_.get(); }
  /// The files, besides the model, that no output may replace.
  [[nodiscard]] Paths files_read_with(const Graph& graph) const;

  /// The graph as the arguments want it, to be saved in `opset`. What `--explain` says goes to stderr.
  [[nodiscard]] Graph apply(Graph graph, std::optional<std::int64_t> opset = {}) const;

 private:
  bool fuses_ = false;
  bool explains_ = false;
  std::string layout_;
  Strings skipped_;
  std::string backend_path_;
  std::unique_ptr<Backend> backend_;
};

}  // namespace strata::cli
