#include "strata/proto/encoding.hpp"

#include <array>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message_lite.h>
#include <google/protobuf/wire_format_lite.h>

namespace strata::proto {
namespace {

using Wire = google::protobuf::internal::WireFormatLite;

void append_tagged(std::string& bytes, int field, Wire::WireType type, std::uint64_t number) {
  std::array<std::uint8_t, 16> buffer{};
  const std::uint8_t* end = google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(
      number, Wire::WriteTagToArray(field, type, buffer.data()));
  bytes.append(reinterpret_cast<const char*>(buffer.data()), static_cast<std::size_t>(end - buffer.data()));
}

}  // namespace

std::string field_header(int field, std::uint64_t length) {
  std::string header;
  append_tagged(header, field, Wire::WIRETYPE_LENGTH_DELIMITED, length);
  return header;
}

void Encoding::add_number(int field, std::int64_t number) {
  append_tagged(bytes_, field, Wire::WIRETYPE_VARINT, static_cast<std::uint64_t>(number));
}

void Encoding::add_text(int field, std::string_view text) {
  append_tagged(bytes_, field, Wire::WIRETYPE_LENGTH_DELIMITED, text.size());
  bytes_ += text;
}

void Encoding::add_message(int field, const Encoding& message) {
  append_tagged(bytes_, field, Wire::WIRETYPE_LENGTH_DELIMITED, message.size());
  append(message);
}

void Encoding::add_message(int field, const google::protobuf::MessageLite& message) {
  append_tagged(bytes_, field, Wire::WIRETYPE_LENGTH_DELIMITED, message.ByteSizeLong());
  bytes_ += message.SerializePartialAsString();
}

void Encoding::add_data(int field, const Tensor& tensor, std::uint64_t size) {
  constexpr std::uint64_t small = 64;
  append_tagged(bytes_, field, Wire::WIRETYPE_LENGTH_DELIMITED, size);
  if (size <= small) return detail::stream(tensor, [&](ByteSpan block) { bytes_ += as_text(block); });
  deferred_.push_back({bytes_.size(), tensor});
  deferred_bytes_ += size;
}

void Encoding::append(const Encoding& fields) {
  for (const auto& [offset, tensor] : fields.deferred_) deferred_.push_back({bytes_.size() + offset, tensor});
  deferred_bytes_ += fields.deferred_bytes_;
  bytes_ += fields.bytes_;
}

void Encoding::clear() {
  bytes_.clear();
  deferred_.clear();
  deferred_bytes_ = 0;
}

void Encoding::write(const detail::Sink& sink) const {
  const ByteSpan bytes = std::as_bytes(std::span{bytes_});
  std::size_t done = 0;
  for (const auto& [offset, tensor] : deferred_) {
    sink(bytes.subspan(done, offset - done));
    detail::stream(tensor, sink);
    done = offset;
  }
  sink(bytes.subspan(done));
}

}  // namespace strata::proto
