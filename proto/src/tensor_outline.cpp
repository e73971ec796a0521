#include "strata/proto/tensor_outline.hpp"

#include "strata/graph/diagnostic.hpp"
#include "strata/proto/messages.hpp"
#include "strata/proto/skeleton.hpp"

namespace strata::proto {
namespace {

using onnx::TensorProto;

bool read_entry(ByteSpan entry, ExternalKeys& keys) {
  using Entry = onnx::StringStringEntryProto;
  if (entry.empty()) return false;
  const WireField key = take_field(entry);
  if (entry.empty()) return false;
  const WireField value = take_field(entry);
  keys.set(as_text(key.payload), as_text(value.payload));
  return key.delimited && key.number == Entry::kKeyFieldNumber && value.delimited &&
         value.number == Entry::kValueFieldNumber && entry.empty();
}

}  // namespace

void ExternalKeys::set(std::string_view key, std::string_view value) {
  if (key == "location") {
    location = value;
  } else if (key == "offset") {
    offset = value;
  } else if (key == "length") {
    length = value;
  } else if (key == "checksum") {
    checksum = value;
  } else if (key == DataStub::key) {
    stub = value;
  } else if (!key.starts_with("prepacked")) {  // ONNX Runtime's copies of the data, in its kernels' orders.
    unknown = key;
  }
}

bool TensorOutline::read(ByteSpan tensor) {
  name = {};
  dtype = 0;
  dims.clear();
  raw_data = {};
  external = {};
  bool is_external = false;
  try {
    while (!tensor.empty()) {
      if (const auto field = take_small_number(tensor)) {
        const auto [number, value] = *field;
        switch (number) {
          case TensorProto::kDimsFieldNumber: dims.push_back(value); break;
          case TensorProto::kDataTypeFieldNumber: dtype = value; break;
          case TensorProto::kDataLocationFieldNumber:
            if (!TensorProto::DataLocation_IsValid(value)) return false;
            is_external = value == TensorProto::EXTERNAL;
            break;
          default: return false;
        }
        continue;
      }
      const WireField field = take_field(tensor);
      switch (field.delimited ? field.number : 0) {
        case TensorProto::kNameFieldNumber: name = as_text(field.payload); break;
        case TensorProto::kRawDataFieldNumber: raw_data = field.payload; break;
        case TensorProto::kExternalDataFieldNumber:
          if (!read_entry(field.payload, external)) return false;
          break;
        case TensorProto::kDocStringFieldNumber: break;
        case TensorProto::kMetadataPropsFieldNumber: check_fields(field.payload); break;
        default: return false;
      }
    }
  } catch (const Fault&) {
    return false;
  }
  const int ways = (is_external ? 1 : 0) + (raw_data.empty() ? 0 : 1) + (external.stub ? 1 : 0);
  return ways == 1 && dtype != TensorProto::STRING;
}

}  // namespace strata::proto
