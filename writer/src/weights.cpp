#include "weights.hpp"

#include "strata/proto/messages.hpp"

namespace strata::writer {

using onnx::AttributeProto;
using onnx::SparseTensorProto;
using onnx::TensorProto;

namespace {

/// Runtimes infer shapes only from tensors that lie inside the model.
constexpr std::uint64_t least_outside = 1024;

void add_key(proto::Encoding& tensor, std::string_view key, std::string_view value) {
  proto::Encoding entry;
  entry.add_text(onnx::StringStringEntryProto::kKeyFieldNumber, key);
  entry.add_text(onnx::StringStringEntryProto::kValueFieldNumber, value);
  tensor.add_message(TensorProto::kExternalDataFieldNumber, entry);
}

}  // namespace

std::filesystem::path path_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  std::filesystem::path relative = path.lexically_relative(folder);
  return relative.empty() || *relative.begin() == ".." || relative == "." ? std::filesystem::path{}
                                                                          : relative;
}

void Weights::encode(const Tensor& tensor, std::string_view name, proto::Encoding& message) {
  if (const SparseParts* parts = tensor.sparse()) {
    proto::Encoding values;
    proto::Encoding indices;
    encode(parts->values, name, values);
    encode(parts->indices, "", indices);
    message.add_message(SparseTensorProto::kValuesFieldNumber, values);
    message.add_message(SparseTensorProto::kIndicesFieldNumber, indices);
    for (const Dim& dim : tensor.shape())
      message.add_number(SparseTensorProto::kDimsFieldNumber, *dim.constant());
    return;
  }
  for (const Dim& dim : tensor.shape()) message.add_number(TensorProto::kDimsFieldNumber, *dim.constant());
  message.add_number(TensorProto::kDataTypeFieldNumber, static_cast<std::int64_t>(tensor.dtype()));
  if (!name.empty()) message.add_text(TensorProto::kNameFieldNumber, name);
  if (tensor.dtype() == DataType::string) {
    for (const std::string& each : tensor.strings())
      message.add_text(TensorProto::kStringDataFieldNumber, each);
    return;
  }
  const auto size = static_cast<std::uint64_t>(tensor.type().byte_size().constant().value_or(0));
  const std::optional<Reference> reference = place(tensor, size);
  // ONNX Runtime crashes on loading its own `ExpandDims` with the axis in `raw_data`.
  if (!reference && tensor.dtype() == DataType::int32 && size == sizeof(std::int32_t))
    return message.add_number(TensorProto::kInt32DataFieldNumber, tensor.view<std::int32_t>()[0]);
  if (!reference) return message.add_data(TensorProto::kRawDataFieldNumber, tensor, size);
  add_key(message, "location", reference->location);
  add_key(message, "offset", std::to_string(reference->offset));
  add_key(message, "length", std::to_string(size));
  if (!reference->checksum.empty()) add_key(message, "checksum", reference->checksum);
  message.add_number(TensorProto::kDataLocationFieldNumber, TensorProto::EXTERNAL);
}

proto::Encoding Weights::attribute(std::string_view name, const Tensor& tensor) {
  proto::Encoding value;
  encode(tensor, "", value);
  proto::Encoding message;
  message.add_text(AttributeProto::kNameFieldNumber, name);
  message.add_message(
      tensor.sparse() ? AttributeProto::kSparseTensorFieldNumber : AttributeProto::kTFieldNumber, value);
  message.add_number(AttributeProto::kTypeFieldNumber,
                     tensor.sparse() ? AttributeProto::SPARSE_TENSOR : AttributeProto::TENSOR);
  return message;
}

std::optional<Weights::Reference> Weights::place(const Tensor& tensor, std::uint64_t size) {
  using enum Placement::Rule;
  const detail::StoredBytes* stored = detail::stored_bytes(tensor);
  const detail::WeightsFile* file = stored ? stored->storage->file() : nullptr;
  const Placement::Rule rule = placement_.rule;
  if (file && !tensor.has_data()) return Reference{file->location, stored->offset, file->checksum};
  if (rule == inside || size == 0) return std::nullopt;
  if (file && rule != outside) {
    const std::filesystem::path shared = path_within(file->path, placement_.folder);
    if (!shared.empty()) {
      shared_.insert(shared);
      return Reference{shared.generic_string(), stored->offset, file->checksum};
    }
  }
  const bool goes_outside = file || rule == outside || (stored && rule == as_before_with_computed);
  return goes_outside && size >= least_outside ? std::optional{put_outside(tensor, size)} : std::nullopt;
}

Weights::Reference Weights::put_outside(const Tensor& tensor, std::uint64_t size) {
  // Runtimes map a tensor that starts on a page. Smaller ones are not worth the gap.
  constexpr std::uint64_t page = 4096;
  const std::uint64_t alignment = size >= 16 * page ? page : 64;
  const std::uint64_t offset = (file_size_ + alignment - 1) / alignment * alignment;
  if (const detail::StoredBytes* stored = detail::stored_bytes(tensor)) {
    const auto [known, is_new] = offsets_.try_emplace({stored->storage.get(), stored->offset, size}, offset);
    if (!is_new) return {placement_.file.generic_string(), known->second};
  }
  outside_.emplace_back(offset, tensor);
  file_size_ = offset + size;
  return {placement_.file.generic_string(), offset};
}

void Weights::write_file(const detail::Sink& sink) const {
  std::uint64_t written = 0;
  const detail::Sink counted = [&](proto::ByteSpan block) {
    sink(block);
    written += block.size();
  };
  for (const auto& [offset, tensor] : outside_) {
    counted(std::vector<std::byte>(offset - written));
    detail::stream(tensor, counted);
  }
}

}  // namespace strata::writer
