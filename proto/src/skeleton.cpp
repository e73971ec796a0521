#include "strata/proto/skeleton.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "strata/proto/file_kinds.hpp"
#include "strata/proto/model_file.hpp"
#include "strata/proto/tensor_walk.hpp"

namespace strata::proto {
namespace {

/// A smaller file is read sooner than it is walked.
constexpr std::size_t smallest_walked = std::size_t{1} << 18U;
/// Smaller data stays in the skeleton.
constexpr std::size_t smallest_left_out = 1024;

/// Reads ahead, the further the longer nothing has been skipped.
class ReadAhead {
 public:
  explicit ReadAhead(const InputFile& file) : file_(file) {}

  /// At least `least` bytes from `offset` on, unless the file ends sooner. Valid until the next call.
  ByteSpan at(std::size_t offset, std::size_t least) {
    const std::size_t end = start_ + window_.size();
    if (offset < start_ || std::min<std::size_t>(offset + least, file_.size()) > end) {
      reach_ = offset <= end + shortest ? std::min(2 * reach_, longest) : shortest;
      window_.resize(std::min<std::size_t>(reach_, file_.size() - offset));
      start_ = offset;
      file_.read(offset, std::as_writable_bytes(std::span{window_}));
    }
    return std::as_bytes(std::span{window_}).subspan(offset - start_);
  }

 private:
  static constexpr std::size_t shortest = 2048;
  static constexpr std::size_t longest = std::size_t{1} << 16U;

  const InputFile& file_;
  std::string window_;
  std::size_t start_ = 0;
  std::size_t reach_ = shortest;
};

struct Nesting {
  std::size_t depth = 0;
  /// Whether it is an attribute of a `Constant`.
  bool is_in_constant = false;
};

/// Graphs for training and the tensors of other nodes' attributes may be written back as they are, and so
/// must be whole.
bool leads_to_weights(Part parent, Part part, Nesting nesting) {
  if (part == Part::training || (parent == Part::function && part == Part::attribute)) return false;
  return parent != Part::attribute || part == Part::graph || nesting.is_in_constant;
}

/// A bit for each tensor or data that a message has once. A second would be merged into it, or replace it.
unsigned data_bit(Part part, int field) {
  using onnx::TensorProto;
  constexpr std::array<int, 6> data_fields{
      TensorProto::kRawDataFieldNumber,    TensorProto::kFloatDataFieldNumber,
      TensorProto::kDoubleDataFieldNumber, TensorProto::kInt32DataFieldNumber,
      TensorProto::kInt64DataFieldNumber,  TensorProto::kUint64DataFieldNumber};
  switch (part) {
    case Part::tensor: return std::ranges::count(data_fields, field) > 0 ? 1 : 0;
    case Part::attribute: return field == onnx::AttributeProto::kTFieldNumber ? 1 : 0;
    case Part::sparse_tensor: return part_in(part, field) ? 1U << static_cast<unsigned>(field) : 0;
    default: return 0;
  }
}

class SkeletonReader {
 public:
  explicit SkeletonReader(const InputFile& file) : file_(file), size_(file.size()) {}

  [[nodiscard]] ByteSpan head() { return file_.at(0, head_size); }

  /// Looks at the outermost fields alone, so that a cut file or another format is refused unread.
  void check_outline() {
    check_model_size(size_);
    bool is_model = false;
    for (std::size_t offset = 0; offset < size_;) {
      try {
        const FieldHeader field = header_at(offset, size_);
        is_model = is_model || field.number == onnx::ModelProto::kIrVersionFieldNumber ||
                   field.number == onnx::ModelProto::kGraphFieldNumber;
        offset += field.size + field.length;
      } catch (const Fault& fault) {
        refuse_broken_model(fault, offset, is_model || file_.at(offset, 1).front() == std::byte{0x08});
      }
    }
  }

  Skeleton read() && {
    copy_message(0, size_, Part::model, {});
    return {Bytes::owning(std::move(out_)), std::move(gaps_)};
  }

 private:
  static constexpr std::size_t head_size = 512;

  FieldHeader header_at(std::size_t offset, std::size_t end) {
    constexpr std::size_t enough = 256;
    const ByteSpan bytes = file_.at(offset, enough);
    return read_field_header(bytes.first(std::min(bytes.size(), end - offset)), end - offset);
  }

  void copy(std::size_t offset, std::size_t end) {
    while (offset < end) {
      const std::string_view piece = as_text(file_.at(offset, 1)).substr(0, end - offset);
      out_ += piece;
      offset += piece.size();
    }
  }

  void copy_message(std::size_t start, std::size_t end, Part part, Nesting nesting) {
    const std::size_t bytes = out_.size();
    const std::size_t gaps = gaps_.size();
    if (nesting.depth <= deepest_part && copy_fields(start, end, part, nesting)) return;
    out_.resize(bytes);
    gaps_.resize(gaps);
    copy(start, end);
  }

  /// False for a message that only a decoder can judge: one that is malformed, or that gives data twice.
  bool copy_fields(std::size_t offset, std::size_t end, Part part, Nesting nesting) {
    Nesting below{nesting.depth + 1, part == Part::attribute && nesting.is_in_constant};
    unsigned seen = 0;
    while (offset < end) {
      FieldHeader field{};
      try {
        field = header_at(offset, end);
      } catch (const Fault&) {
        return false;
      }
      const unsigned data = data_bit(part, field.number);
      if ((seen & data) != 0) return false;
      seen |= data;
      const std::size_t payload = offset + field.size;
      if (part == Part::node && field.number == onnx::NodeProto::kOpTypeFieldNumber)
        below.is_in_constant = as_text(file_.at(payload, head_size)).substr(0, field.length) == "Constant";
      const bool is_large = field.length >= smallest_left_out;
      const std::optional<Part> inner = is_large ? part_in(part, field.number) : std::nullopt;
      if (is_large && part == Part::tensor && data != 0) {
        add_stub(field, payload);
      } else if (inner && leads_to_weights(part, *inner, nesting)) {
        copy(offset, payload);
        const std::size_t start = out_.size();
        copy_message(payload, payload + field.length, *inner, below);
        correct_length(start, field.size);
      } else {
        copy(offset, payload + field.length);
      }
      offset = payload + field.length;
    }
    return true;
  }

  void add_stub(const FieldHeader& field, std::size_t payload) {
    const auto value = std::bit_cast<std::array<char, sizeof(DataStub)>>(
        DataStub{static_cast<std::uint32_t>(field.number), static_cast<std::uint32_t>(payload),
                 static_cast<std::uint32_t>(field.length)});
    static const std::string start = [] {
      using Entry = onnx::StringStringEntryProto;
      const std::string entry = field_header(Entry::kKeyFieldNumber, DataStub::key.size()) +
                                std::string{DataStub::key} +
                                field_header(Entry::kValueFieldNumber, sizeof(DataStub));
      return field_header(onnx::TensorProto::kExternalDataFieldNumber, entry.size() + sizeof(DataStub)) +
             entry;
    }();
    out_.append(start).append(value.data(), value.size());
    gaps_.push_back({out_.size(), payload + field.length - out_.size()});
  }

  /// Of the message that begins at `start`. A varint may be padded, so its header keeps its size.
  void correct_length(std::size_t start, std::size_t header_size) {
    std::size_t place = start - header_size;
    while ((static_cast<unsigned char>(out_[place]) & 0x80U) != 0) ++place;  // To the tag's last byte.
    for (std::size_t length = out_.size() - start; ++place < start; length >>= 7U)
      out_[place] = static_cast<char>((length & 0x7FU) | (place + 1 < start ? 0x80U : 0U));
  }

  ReadAhead file_;
  std::size_t size_;
  std::string out_;
  std::vector<SkeletonGap> gaps_;
};

}  // namespace

Skeleton read_skeleton(const InputFile& file, bool leaves_data) {
  if (!file.is_regular() || file.size() < smallest_walked) return {file.read_all()};
  SkeletonReader reader{file};
  if (is_text(reader.head())) return {file.read_all()};
  refuse_other_formats(reader.head());
  reader.check_outline();
  return leaves_data ? std::move(reader).read() : Skeleton{file.read_all()};
}

}  // namespace strata::proto
