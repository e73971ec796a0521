#include "strata/proto/wire.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

#include "strata/graph/diagnostic.hpp"

namespace strata::proto {

using google::protobuf::internal::WireFormatLite;

FieldHeader read_field_header(ByteSpan start, std::size_t left) {
  google::protobuf::io::CodedInputStream stream(reinterpret_cast<const std::uint8_t*>(start.data()),
                                                static_cast<int>(start.size()));
  const std::uint32_t tag = stream.ReadTagNoLastTag();
  const int number = WireFormatLite::GetTagFieldNumber(tag);
  const auto wire_type = WireFormatLite::GetTagWireType(tag);
  const bool delimited = wire_type == WireFormatLite::WIRETYPE_LENGTH_DELIMITED;
  const bool tag_is_cut = tag == 0 && left < 5 && start.back() >= std::byte{0x80};
  if (!tag_is_cut && (number == 0 || wire_type == WireFormatLite::WIRETYPE_END_GROUP ||
                      wire_type > WireFormatLite::WIRETYPE_FIXED32)) {
    throw Fault(Code::malformed, "a field has the invalid tag {}", tag);
  }
  const int tag_bytes = stream.CurrentPosition();
  std::uint64_t length = 0;
  if (tag_is_cut || !(delimited ? stream.ReadVarint64(&length) : WireFormatLite::SkipField(&stream, tag))) {
    // A number takes at most ten bytes, so with more left the field is broken rather than cut.
    throw Fault(left > 15 ? Code::malformed : Code::truncated, "a field breaks off");
  }
  const auto header = static_cast<std::size_t>(stream.CurrentPosition());
  constexpr int longest_prefix = 5;
  if (tag_bytes > longest_prefix || (delimited && stream.CurrentPosition() - tag_bytes > longest_prefix))
    throw Fault(Code::malformed, "a field has a tag or a length of more than {} bytes", longest_prefix);
  if (length > left - header)
    throw Fault(Code::truncated, "a field needs {} bytes, but only {} are left", length, left - header);
  return {number, delimited, header, length};
}

WireField take_any_field(ByteSpan& message) {
  const auto [number, delimited, header, length] = read_field_header(message, message.size());
  const WireField field{number, delimited, message.first(header + length), message.subspan(header, length)};
  message = message.subspan(field.whole.size());
  return field;
}

}  // namespace strata::proto
