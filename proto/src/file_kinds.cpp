#include "strata/proto/file_kinds.hpp"

#include <algorithm>
#include <array>

#include "strata/graph/diagnostic.hpp"
#include "strata/graph/letters.hpp"

namespace strata::proto {
namespace {

using namespace std::string_view_literals;

struct Magic {
  std::size_t offset;
  std::string_view bytes;
  std::string_view meaning;
};

constexpr auto binary_formats = std::to_array<Magic>({
    {0, "\x1f\x8b", "a gzip archive; unpack it first"},
    {0, "PK\3\4", "a zip archive, such as a PyTorch or Keras checkpoint; unpack it, or export it to ONNX"},
    {0, "\x28\xb5\x2f\xfd", "a zstd archive; unpack it first"},
    {0,
     "\xfd"
     "7zXZ",
     "an xz archive; unpack it first"},
    {0, "BZh", "a bzip2 archive; unpack it first"},
    {257, "ustar\0"sv, "a tar archive; unpack it first"},
    {257, "ustar  \0"sv, "a tar archive; unpack it first"},
    {0, "GGUF", "a GGUF model"},
    {4, "TFL3", "a TFLite model"},
    {4, "ORTM", "a model in ONNX Runtime's own .ort format"},
    {4, "\0\0\0\0{"sv, "a safetensors file, which holds only weights"},
    {0, "\x89HDF", "an HDF5 file, such as a Keras model"},
    {0, "\x93NUMPY", "a NumPy array"},
    {0, "\x80\2\x8a", "a pickled PyTorch checkpoint"},
    {0, "\x80\4\x95", "a Python pickle"},
    {0, "\xff\xfe", "UTF-16 text; save it as UTF-8"},
    {0, "\xfe\xff", "UTF-16 text; save it as UTF-8"},
});

constexpr std::string_view web_page = "an HTML page; the download saved the page instead of the file";

constexpr auto text_formats = std::to_array<Magic>({
    {0, "version https://git-lfs", "a Git LFS pointer; fetch the real file with `git lfs pull`"},
    {0, "<!doctype html", web_page},
    {0, "<html", web_page},
    {0, "<head", web_page},
    {0, "<!--", web_page},
    {0, "<?xml", "an XML document"},
    {0, "{", "JSON"},
    {0, "[", "JSON"},
    {0, "ir_version:", "protobuf's text format, which differs from ONNX's text syntax"},
});

void refuse_matching(std::string_view start, std::span<const Magic> formats) {
  for (const auto& [offset, bytes, meaning] : formats) {
    if (start.size() > offset && start.substr(offset).starts_with(bytes))
      throw Fault(Code::not_onnx, "this is not an ONNX model: it is {}", meaning);
  }
}

}  // namespace

bool is_text(ByteSpan bytes) {
  return std::ranges::none_of(as_text(bytes).substr(0, 256),
                              [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n' && c != '\r'; });
}

bool starts_with_producer(ByteSpan bytes) {
  return bytes.size() > 2 && bytes[0] == std::byte{0x08} && bytes[2] == std::byte{0x12};
}

void refuse_other_formats(ByteSpan bytes) {
  // The name of a producer may look like any magic number.
  if (starts_with_producer(bytes)) return;
  refuse_matching(as_text(bytes), binary_formats);
  if (!is_text(bytes)) return;
  const std::string_view source = without_bom(as_text(bytes));
  const std::size_t first = source.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) throw Fault(Code::not_onnx, "the file is empty");
  refuse_matching(detail::lower_case(source.substr(first, 32)), text_formats);
}

}  // namespace strata::proto
