#pragma once

#include <string>
#include <vector>

#include "strata/graph/streaming.hpp"
#include "strata/proto/wire.hpp"

namespace google::protobuf {
class MessageLite;
}

namespace strata::proto {

/// The most bytes that protobuf reads as one message.
inline constexpr std::uint64_t largest_message = std::numeric_limits<int>::max();

/// The tag and length that come before a payload.
[[nodiscard]] std::string field_header(int field, std::uint64_t length);

/// A message that is built field by field. Large tensor data stays where it is until the message is written.
class Encoding {
 public:
  void add_number(int field, std::int64_t number);
  void add_text(int field, std::string_view text);
  void add_message(int field, const Encoding& message);
  void add_message(int field, const google::protobuf::MessageLite& message);
  /// The `size` bytes of a tensor.
  void add_data(int field, const Tensor& tensor, std::uint64_t size);
  /// Fields that are encoded already.
  void append(std::string_view fields) { bytes_ += fields; }
  void append(const Encoding& fields);
  void clear();

  [[nodiscard]] std::uint64_t size() const { return bytes_.size() + deferred_bytes_; }
  void write(const detail::Sink& sink) const;

 private:
  struct Deferred {
    std::size_t offset;
    Tensor tensor;
  };

  std::string bytes_;
  std::vector<Deferred> deferred_;
  std::uint64_t deferred_bytes_ = 0;
};

}  // namespace strata::proto
