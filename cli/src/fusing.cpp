#include "fusing.hpp"

#include <iostream>

#include "backend_file.hpp"
#include "rewrite_report.hpp"
#include "strata/passes/fuse.hpp"
#include "strata/passes/layout.hpp"

namespace strata::cli {

void Fusing::declare(Arguments& arguments, const std::string& backend_help, Arguments::Need backend_need) {
  arguments.flag("--fuse", fuses_,
                 "Simplify, and make one layer of each norm, attention, quantized layer and the like");
  arguments.choice("--layout", layout_, {"channels-last", "channels-first"},
                   "Move convolutions, pooling and all between them to this layout");
  arguments.add("--backend", backend_path_, backend_help, backend_need);
  arguments.add("--skip", skipped_, "With --fuse, leave out this family of rewrites; may be repeated");
  arguments.flag("--explain", explains_,
                 "With --fuse or --layout, list each rewrite, and why any was declined");
}

void Fusing::prepare(BackendUse use) {
  if (!skipped_.empty() && !fuses_) throw UsageError("--skip needs --fuse");
  if (explains_ && !is_asked()) throw UsageError("--explain needs --fuse or --layout");
  if (!backend_path_.empty() && !is_asked() && use == BackendUse::only_here)
    throw UsageError("--backend needs --fuse or --layout");
  if (!skipped_.empty()) skipped_ = rewrite_names_in(skipped_, fusion_names());
  if (!backend_path_.empty() || use == BackendUse::needed) backend_ = load_backend(backend_path_);
}

Paths Fusing::files_read_with(const Graph& graph) const {
  Paths files = weight_files(graph);
  if (backend_) files.emplace_back(backend_path_);
  return files;
}

Graph Fusing::apply(Graph graph, std::optional<std::int64_t> opset) const {
  if (!is_asked()) return graph;
  note_absent_weights(std::cerr, graph);
  const Layout layout = layout_.empty()              ? Layout::unspecified
                        : layout_ == "channels-last" ? Layout::channels_last
                                                     : Layout::channels_first;
  std::vector<Rewrite> rewrites;
  std::vector<Rewrite>* log = explains_ ? &rewrites : nullptr;
  graph = fuses_ ? fuse(graph, {backend(), layout, opset, skipped_, log})
                 : with_layout(graph, layout, {backend(), opset, log});
  print_rewrites(std::cerr, rewrites);
  return graph;
}

}  // namespace strata::cli
