#include "support/messages.hpp"

#include <cstdlib>
#include <fstream>

#include <strata/onnx/defs/parser.h>

namespace strata::test {

onnx::ModelProto message_of(const std::string& graph) {
  onnx::ModelProto model;
  const auto status = onnx::OnnxParser::Parse(
      model, (R"(<ir_version: 10, opset_import: ["" : 21, "local" : 1]>)" + graph).c_str());
  if (!status.IsOK()) throw std::invalid_argument(status.ErrorMessage());
  return model;
}

Graph parse_serialized(std::string bytes, const ParseOptions& options) {
  return parse_bytes(Bytes::owning(std::move(bytes)), options);
}

std::string delimited(int number, const std::string& payload) {
  std::string field;
  for (std::size_t varint : {static_cast<std::size_t>(number) * 8 + 2, payload.size()}) {
    for (; varint >= 0x80; varint /= 0x80) field += static_cast<char>(varint % 0x80 + 0x80);
    field += static_cast<char>(varint);
  }
  return field + payload;
}

TemporaryFolder::TemporaryFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "strata-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TemporaryFolder::write(const std::string& name, const std::string& bytes) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream{file, std::ios::binary} << bytes;
  return file;
}

}  // namespace strata::test
