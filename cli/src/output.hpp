#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>

#include "strata/os/process.hpp"
#include "strata/report/dump.hpp"

namespace strata::cli {

using os::is_terminal;
using os::Stream;

/// On a terminal, unless NO_COLOR is set.
bool wants_color(Stream stream);

/// The colours and the width of the terminal, if text for `output` goes to one.
TextOptions text_options(const std::string& output);

/// In lower case, and without its dot.
std::string extension_of(const std::filesystem::path& path);

/// Throws a `UsageError` if a report would replace its model, or pass for one.
void check_report_path(const std::string& path, const std::string& model);

/// Throws a `UsageError` if a binary model would pass for text.
void check_model_path(const std::string& path);

using Paths = std::vector<std::filesystem::path>;

/// The files in which the model behind a graph keeps its weights.
Paths weight_files(const Graph& graph);

/// Runs `write` on standard output if `path` is empty or "-", and otherwise on a `proto::OutputFile`, which
/// replaces none of `keep`.
void write_output(const std::string& path, const Paths& keep,
                  const std::function<void(std::ostream&)>& write);

}  // namespace strata::cli
