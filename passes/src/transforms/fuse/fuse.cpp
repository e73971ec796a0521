#include "strata/passes/fuse.hpp"

#include <algorithm>
#include <set>

#include "rewriter/common_subexpressions.hpp"
#include "strata/passes/layout.hpp"
#include "strata/passes/simplify.hpp"
#include "strata/targets/opset.hpp"
#include "transforms/fuse/for_backend.hpp"
#include "transforms/fuse/fusions.hpp"
#include "transforms/simplify/simplifications.hpp"

namespace strata {
namespace fusion {
namespace {

constexpr std::string_view spell_out_name = "spell-out";

void append(std::vector<Pattern>& patterns, std::vector<Pattern> more) {
  std::ranges::move(more, std::back_inserter(patterns));
}

/// What was made, and then, once each, what no later stage made after all.
void append_log(std::vector<Rewrite> stages, std::vector<Rewrite>& log) {
  std::ranges::stable_partition(stages, [](const Rewrite& each) { return each.reason.empty(); });
  std::set<std::tuple<std::string, std::string, std::string>> told;
  for (Rewrite& each : stages) {
    const bool is_new = told.emplace(each.pattern, each.location.path, each.location.node).second;
    if (is_new || each.reason.empty()) log.push_back(std::move(each));
  }
}

}  // namespace
}  // namespace fusion

Strings fusion_names() {
  Strings names = simplification_names();
  for (const Pattern& pattern : fusion::combinations({})) {
    if (names.back() != pattern.name) names.push_back(pattern.name);
  }
  names.emplace_back(fusion::spell_out_name);
  return names;
}

Graph fuse(const Graph& graph, const FuseOptions& options) {
  using namespace fusion;
  const Strings names = fusion_names();
  for (const std::string& name : options.skip) {
    if (std::ranges::count(names, name) == 0)
      throw std::invalid_argument(
          text("no rewrite is called '{}'; there are {}", printable(name), join(names)));
  }
  const fusion::Target target{
      .backend = options.backend, .skipped = options.skip, .opset = options.opset.value_or(opset_of(graph))};
  std::vector<Rewrite> log;
  RewriteOptions how{.merge = !target.skips(rewriting::equal_layers),
                     .opset = options.opset,
                     .log = options.log ? &log : nullptr};

  std::vector<Pattern> patterns;
  for (Pattern& each : rewriting::simplifications()) {
    if (!target.skips(each.name))
      patterns.push_back(options.backend ? keeping_support(std::move(each), *options.backend)
                                         : std::move(each));
  }
  append(patterns, recognitions(target));
  Graph result = rewrite(graph, patterns, how);

  std::erase_if(patterns, [](const Pattern& each) { return each.name != "constants"; });
  std::vector<Pattern> spelling = patterns;
  if (options.layout != Layout::unspecified) {
    result = with_layout(result, options.layout, {options.backend, options.opset, how.log});
    // A norm over the channels may now be one over the last axis.
    append(patterns, recognitions(target));
  }
  append(patterns, combinations(target));
  how.most_sweeps = 1;
  result = rewrite(result, patterns, how);

  // This comes last, since a backend may have a layer only as a part of a fused one.
  if (options.backend && !target.skips(spell_out_name)) {
    spelling.push_back(spelled_for(*options.backend, options.opset.value_or(opset_of(graph))));
    result = rewrite(result, spelling, how);
  }
  if (options.log) append_log(std::move(log), *options.log);
  return result;
}

}  // namespace strata
