#include "strata/writer/output.hpp"

#include "strata/graph/assembler.hpp"
#include "strata/proto/output_stream.hpp"

namespace strata {

void write_file(const Graph& graph, const std::filesystem::path& path,
                const std::function<void(std::ostream&)>& write) {
  const auto& source = detail::Assembler::origin(graph).source;
  std::vector keep = source ? source->weight_files : std::vector<std::filesystem::path>{};
  if (source && !source->files.model.empty()) keep.push_back(source->files.model);
  proto::write_through_stream(path, keep, write);
}

}  // namespace strata
