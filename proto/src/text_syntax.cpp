#include "strata/proto/text_syntax.hpp"

#include <algorithm>

#include <strata/onnx/defs/parser.h>

#include "strata/graph/diagnostic.hpp"
#include "strata/proto/file_kinds.hpp"
#include "strata/proto/messages.hpp"

namespace strata::proto {
namespace {

/// onnx's parser recurses once for each open bracket.
void check_nesting(std::string_view source) {
  constexpr std::size_t brackets_per_level = 3;
  std::size_t depth = 0;
  for (std::size_t i = 0; i < source.size(); ++i) {
    const char c = source[i];
    if (c == '#') i = std::min(source.find('\n', i), source.size());
    if (c == '"') {
      for (++i; i < source.size() && source[i] != '"'; ++i) i += source[i] == '\\' ? 1 : 0;
    }
    if (c == '(' || c == '[' || c == '{' || c == '<') ++depth;
    if ((c == ')' || c == ']' || c == '}' || (c == '>' && i > 0 && source[i - 1] != '=')) && depth > 0)
      --depth;
    if (depth > brackets_per_level * limits::nesting)
      throw Fault(Code::limit, "the text nests deeper than the limit of {} levels", limits::nesting);
  }
}

/// onnx's message, which spans lines and quotes a line of any length, as one short line.
std::string on_one_line(std::string_view message) {
  constexpr std::size_t longest_part = 160;
  std::vector<std::string_view> parts;
  for (std::size_t start = 0;
       (start = message.find_first_not_of(" \r\n", start)) != std::string_view::npos;) {
    const std::size_t end = std::min(message.find_first_of("\r\n", start), message.size());
    parts.push_back(message.substr(start, std::min(end - start, longest_part)));
    start = end;
  }
  return join(parts, "; ");
}

}  // namespace

Bytes compile_text(std::string_view source) {
  source = without_bom(source);
  if (source.find('\0') != std::string::npos)
    throw Fault(Code::not_onnx, "this is not an ONNX model: it starts as text, but goes on as binary data");
  check_nesting(source);
  onnx::ModelProto model;
  const onnx::Common::Status status = onnx::OnnxParser::Parse(model, source);
  if (!status.IsOK())
    throw Fault(Code::syntax, "this is not valid ONNX text syntax: {}", on_one_line(status.ErrorMessage()));
  return Bytes::owning(model.SerializeAsString());
}

}  // namespace strata::proto
