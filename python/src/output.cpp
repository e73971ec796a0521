#include <sstream>

#include "bindings.hpp"
#include "strata/graph/assembler.hpp"
#include "strata/proto/output_stream.hpp"

namespace strata::python {

std::string write_to(const std::optional<std::filesystem::path>& path,
                     std::initializer_list<const Graph*> graphs,
                     const std::function<void(std::ostream&)>& write) {
  const nb::gil_scoped_release no_gil;
  std::ostringstream written;
  std::vector<std::filesystem::path> keep;
  for (const Graph* graph : graphs) {
    const auto& source = detail::Assembler::origin(*graph).source;
    if (!source) continue;
    keep.insert(keep.end(), source->weight_files.begin(), source->weight_files.end());
    if (!source->files.model.empty()) keep.push_back(source->files.model);
  }
  path ? proto::write_through_stream(*path, keep, write) : write(written);
  return std::move(written).str();
}

void warn(const std::string& message) {
  // The second level is the caller of the package's own function.
  if (PyErr_WarnEx(PyExc_UserWarning, printable(message).c_str(), 2) != 0) throw nb::python_error{};
}

}  // namespace strata::python
