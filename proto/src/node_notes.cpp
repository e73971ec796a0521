#include "strata/proto/node_notes.hpp"

#include "strata/proto/messages.hpp"

namespace strata::proto {
namespace {

std::string_view text_field(ByteSpan message, int number) {
  std::string_view last;
  while (!message.empty()) {
    if (const WireField field = take_field(message); field.number == number) last = as_text(field.payload);
  }
  return last;
}

}  // namespace

std::string_view node_metadata(ByteSpan node, std::string_view key) {
  using Entry = onnx::StringStringEntryProto;
  while (!node.empty()) {
    const WireField field = take_field(node);
    if (field.number == onnx::NodeProto::kMetadataPropsFieldNumber &&
        text_field(field.payload, Entry::kKeyFieldNumber) == key)
      return text_field(field.payload, Entry::kValueFieldNumber);
  }
  return {};
}

}  // namespace strata::proto
