#include "output.hpp"

#include <algorithm>
#include <iostream>

#include "strata/graph/assembler.hpp"
#include "strata/graph/letters.hpp"
#include "strata/proto/output_stream.hpp"
#include "strata/report/formats.hpp"
#include "verb.hpp"

namespace strata::cli {

namespace fs = std::filesystem;

namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace

std::string extension_of(const fs::path& path) {
  return detail::lower_case(path.extension().string().erase(0, 1));
}

bool wants_color(Stream stream) {
  const char* refusal = std::getenv("NO_COLOR");
  return is_terminal(stream) && (refusal == nullptr || *refusal == '\0');
}

TextOptions text_options(const std::string& output) {
  if (!output.empty() && output != "-") return {};
  constexpr std::size_t narrowest = 20;
  const std::size_t width = os::terminal_width();
  return {wants_color(Stream::output), width > 0 ? std::max(width, narrowest) : 0};
}

void check_report_path(const std::string& path, const std::string& model) {
  std::error_code absent;
  if (is_among(extension_of(path), {"onnx", "tflite"}) ||
      (fs::is_regular_file(path, absent) && fs::equivalent(path, model, absent)))
    throw UsageError(
        text("{} is for a model, but this writes a report; `strata convert` writes a model", path));
}

void check_model_path(const std::string& path) {
  if (report::format_by_extension(path) ||
      is_among(extension_of(path), {"onnxtxt", "onnxtext", "textproto", "pbtxt", "ort"}))
    throw UsageError(
        text("{} is not for a binary ONNX model, which is what this writes; name it .onnx", path));
}

Paths weight_files(const Graph& graph) {
  const auto& source = detail::Assembler::origin(graph).source;
  return source ? source->weight_files : Paths{};
}

void write_output(const std::string& path, const Paths& keep,
                  const std::function<void(std::ostream&)>& write) {
  if (path.empty() || path == "-") return write(std::cout);
  proto::write_through_stream(path, keep, write);
}

}  // namespace strata::cli
