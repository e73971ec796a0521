#include <algorithm>

#include "rewriter/common_subexpressions.hpp"
#include "strata/passes/pipeline.hpp"

namespace strata {
namespace {

/// A backend, with a compiler in front of it that works out whatever does not depend on data.
class CompiledFor final : public Target {
 public:
  explicit CompiledFor(const Target& backend) : Target(backend.name()), backend_(backend) {}

  [[nodiscard]] Support supports(const Layer& layer) const override {
    return depends_on_data(layer) ? backend_.supports(layer) : Support::yes();
  }
  [[nodiscard]] Support prefers(const Layer& layer) const override { return backend_.prefers(layer); }

 private:
  const Target& backend_;
};

}  // namespace

Context::Context(const PipelineOptions& options) : options_(options), backend_(options.backend) {
  const Engine* engine = options.target;
  if (!backend_ || (engine && (engine->reads_files() || engine->has_own_format()))) return;
  compiled_ = std::make_unique<CompiledFor>(*backend_);
  backend_ = compiled_.get();
}

Patterns Context::unskipped(Patterns patterns) const {
  std::erase_if(patterns,
                [&](const Pattern& each) { return std::ranges::count(options_.skip, each.name) > 0; });
  return patterns;
}

RewriteOptions Context::with_options(RewriteOptions how) {
  how.merge = how.merge && std::ranges::count(options_.skip, rewriting::equal_layers) == 0;
  how.opset = options_.opset;
  how.log = options_.log ? &log : nullptr;
  how.is_settled = &record.is_settled;
  if (!how.target) how.target = backend();
  return how;
}

Graph Context::rewrite(const Graph& graph, Patterns patterns, RewriteOptions how) {
  std::optional<BothTargets> both;
  if (how.target && backend()) how.target = &both.emplace(*how.target, *backend());
  return strata::rewrite(graph, unskipped(std::move(patterns)), with_options(how));
}

Graph Context::rewrite_for(const Target& target, const Graph& graph, Patterns patterns, RewriteOptions how) {
  how.target = &target;
  return strata::rewrite(graph, unskipped(std::move(patterns)), with_options(how));
}

Graph Context::translate(const Graph& graph, Translation& translation, Patterns patterns) {
  return strata::translate(graph, translation, unskipped(std::move(patterns)), with_options({}));
}

}  // namespace strata
